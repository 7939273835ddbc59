//! The table of a model's entities.

use crate::experiment::{Entity, Sheet, entities};
use crate::i18n::Locale;
use crate::language::EntityKind;
use crate::model::Document;
use crate::tr;

/// A list of blocks is cut after so many.
const MOST_BLOCKS: usize = 24;

pub(super) fn sheet(document: &Document, locale: Locale) -> Sheet {
    let mut entities = entities(document);
    entities.retain(|entity| !matches!(entity.kind, EntityKind::Block | EntityKind::RandomStream));
    entities.sort_by_key(|entity| (entity.kind == EntityKind::Parameter, entity.kind));
    let rows: Vec<[String; 5]> = entities.iter().map(|entity| row(entity, locale)).collect();
    let keys = ["name", "kind", "definition", "blocks", "comment"];
    let filled: Vec<usize> = (0..keys.len()).filter(|&column| rows.iter().any(|row| !row[column].is_empty())).collect();
    Sheet {
        title: tr!(locale, "word-entities"),
        headings: filled.iter().map(|&column| tr!(locale, format!("word-entity-{}", keys[column]))).collect(),
        is_numeric: vec![false; filled.len()],
        rows: rows.iter().map(|row| filled.iter().map(|&column| row[column].clone()).collect()).collect(),
    }
}

fn row(entity: &Entity, locale: Locale) -> [String; 5] {
    let definition = entity
        .definition
        .and_then(|statement| statement.command())
        .map(|command| format!("{} {}", command.kind.word(), command.operands.iter().collect::<Vec<_>>().join(",")));
    let blocks = entity.blocks.iter().take(MOST_BLOCKS).map(usize::to_string);
    let blocks: Vec<String> = blocks.chain((entity.blocks.len() > MOST_BLOCKS).then(|| "…".to_owned())).collect();
    [
        entity.name.clone(),
        tr!(locale, entity.kind.name_key()),
        definition.unwrap_or_default(),
        blocks.join(", "),
        entity.definition.and_then(|statement| statement.comment.clone()).unwrap_or_default(),
    ]
}

//! Names that run here but that GPSS World would refuse, and names that are not what they seem.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::checks::fix::Edit;
use crate::checks::spelling::{latin_twin, transliterated};
use crate::checks::survey::{Line, Survey};
use crate::checks::{Fix, Problem};
use crate::diagnostic::Field;
use crate::language::{CommandKind, EntityKind, OperandKind, Sna, is_reserved};
use crate::message;
use crate::model::Names;
use crate::syntax::{Address, Expr, Identifier, check_name, name_spans, split_sign};

pub(super) fn check(survey: &Survey<'_>, problems: &mut Vec<Problem>) {
    let mut seen = FxHashSet::default();
    let mut all_names = None;
    for line in survey.listing.lines() {
        for (field, name) in names_given(line) {
            let is_suspect = !name.is_ascii() || is_reserved(name);
            // The compiler reports what cannot be a name at all.
            if is_suspect && check_name(name).is_ok() && seen.insert(name.to_uppercase()) {
                let names = all_names.get_or_insert_with(|| Names::of(survey.document));
                problems.push(unusable(name, names, line, field));
            }
        }
    }
    snas_as_names(survey, problems);
    labels_of_storages(survey, problems);
}

/// Its label, and the names by which it means entities.
fn names_given<'a>(line: &'a Line<'a>) -> impl Iterator<Item = (Field, &'a str)> {
    let label = line.statement.label.as_deref().map(|label| (Field::Label, label));
    let operands = line.operands().flat_map(|(index, spec, operand)| {
        let is_entity = matches!((spec.kind, operand), (OperandKind::Entity(_), Expr::Name(_)));
        let text = line.text(index);
        let spans =
            (!is_entity && (text.contains('$') || !text.is_ascii())).then(|| name_spans(text)).into_iter().flatten();
        let inner = spans.filter(|span| text[..span.start].ends_with('$') || !text[span.clone()].is_ascii());
        let names = is_entity.then(|| split_sign(text).0).into_iter().chain(inner.map(|span| &text[span]));
        names.map(move |name| (Field::Operand(index), name))
    });
    label.into_iter().chain(operands)
}

fn unusable(name: &str, names: &Names, line: &Line<'_>, field: Field) -> Problem {
    let apart = |wanted: String| {
        Fix::new(
            message!("fix-rename-apart", old = name, new = &wanted),
            [Edit::RenameApart { old: name.into(), wanted }],
        )
    };
    let (message, fix) = match latin_twin(name).filter(|twin| names.contains(twin)) {
        _ if name.is_ascii() => (message!("check-reserved", name = name), Some(apart(format!("{name}_")))),
        Some(twin) => (message!("check-look-alike", name = name, twin = &twin), Some(Fix::rename(name, &twin))),
        None => (message!("check-not-latin", name = name), transliterated(name).map(apart)),
    };
    Problem::warning(message, line.id, field).fixed_by(fix)
}

/// `QUEUE Q1` and `SEIZE S1` name nothing: they read an SNA, and take its value for the entity's number.
fn snas_as_names(survey: &Survey<'_>, problems: &mut Vec<Problem>) {
    let mut found: FxHashMap<(EntityKind, String), (Problem, String, Vec<Edit>)> = FxHashMap::default();
    for line in survey.listing.lines() {
        for (index, spec, operand) in line.operands() {
            let OperandKind::Entity(kind) = spec.kind else { continue };
            let (text, sign) = split_sign(line.text(index));
            let Some(meant) = name_meant(kind, operand, text) else { continue };
            let retype = Edit::Retype(line.id, Field::Operand(index), meant.chars().chain(sign).collect());
            match found.entry((kind, text.to_uppercase())) {
                Entry::Occupied(mut earlier) => earlier.get_mut().2.push(retype),
                Entry::Vacant(first) => {
                    let message = message!("check-sna-as-name", text = text, meant = &meant);
                    first.insert((Problem::warning(message, line.id, Field::Operand(index)), meant, vec![retype]));
                }
            }
        }
    }
    let with_fix = |(problem, meant, edits): (Problem, String, _)| {
        problem.fixed_by(Fix::new(message!("fix-change-to", text = meant), edits))
    };
    problems.extend(found.into_values().map(with_fix));
}

/// `None` where the SNA is of a kind that models do use to choose an entity.
fn name_meant(kind: EntityKind, operand: &Expr, text: &str) -> Option<String> {
    use EntityKind::{Facility, Queue, Storage, UserChain};
    match operand {
        Expr::Attribute(Sna::M1 | Sna::C1 | Sna::Ac1) => Some(format!("{text}_")),
        Expr::Sna(sna, Address::Direct(identifier)) => {
            let read = sna.entity().filter(|read| matches!(read, Facility | Queue | Storage | UserChain))?;
            match identifier {
                Identifier::Number(number) if read == kind => Some(number.to_string()),
                Identifier::Number(_) => Some(format!("{text}_")),
                Identifier::Name(_) => text.split_once('$').filter(|_| read == kind).map(|(_, name)| name.to_owned()),
            }
        }
        _ => None,
    }
}

/// A name has one value, so a storage that is also a label takes the block's number.
fn labels_of_storages(survey: &Survey<'_>, problems: &mut Vec<Problem>) {
    for storage in survey.listing.commands_of(CommandKind::Storage) {
        let Some(name) = &storage.line.statement.label else { continue };
        let block = survey.flow.labelled(name).filter(|block| *block < survey.block_count());
        if let Some(line) = block.map(|block| survey.line(block)) {
            let fix = Fix::new(message!("fix-relabel"), [Edit::Relabel { block: line.id, with_jumps: true }]);
            problems.push(
                Problem::warning(message!("check-label-is-storage", name = name), line.id, Field::Label).fixed_by(fix),
            );
        }
    }
}

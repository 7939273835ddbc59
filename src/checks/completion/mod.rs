//! What could be typed next: verbs, operators, keywords, the model's own names, SNAs and procedures.
//!
//! The text at the cursor is half-typed, so it is scanned and never parsed.

mod line;
mod offers;

use std::ops::Range;

use crate::diagnostic::{Field, Message};
use crate::language::{CommandKind, EntityKind, OperandKind, OperandSpec, Sna};
use crate::model::Document;
use crate::syntax::Statement;
use offers::Offers;

pub use line::in_line;

/// The most completions that one request gives.
pub const MOST_COMPLETIONS: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub struct Completion {
    pub text: String,
    /// The bytes that `text` replaces.
    pub range: Range<usize>,
    /// What it means.
    pub detail: Message,
}

/// Completes `text`, which is being typed into one field of `statement`. `cursor` is a byte offset.
///
/// The likeliest come first. There are none if the word at the cursor is the only one that fits.
pub fn in_operand(
    document: &Document,
    statement: &Statement,
    field: Field,
    text: &str,
    cursor: usize,
) -> Vec<Completion> {
    let word = Word::at(text, cursor);
    let mut offers = Offers::new(document, &word);
    match field {
        Field::Operator => offers.operators(statement.block().map_or(&[], |block| block.kind.spec().operators)),
        Field::Operand(index) => {
            if let Some(spec) = statement.operand_specs().get(index) {
                let command = statement.command().map(|command| command.kind);
                offer_operand(&mut offers, spec, command.filter(|_| index == 0), word.before);
            }
        }
        Field::Point(_) => offers.values(true),
        Field::Whole | Field::Label | Field::Exit => {}
    }
    offers.finish()
}

/// The name or SNA that the cursor is in or just after.
struct Word<'a> {
    /// All the text ahead of it.
    before: &'a str,
    /// Its part up to the cursor.
    typed: &'a str,
    range: Range<usize>,
}

impl<'a> Word<'a> {
    fn at(text: &'a str, cursor: usize) -> Self {
        let (head, tail) = text.split_at(text.floor_char_boundary(cursor));
        let before = head.trim_end_matches(is_word_character);
        let end = text.len() - tail.trim_start_matches(is_word_character).len();
        Self { before, typed: &head[before.len()..], range: before.len()..end }
    }
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// `first_of` is the command whose operand A this is, and `before` is the operand's text ahead of the word.
fn offer_operand(offers: &mut Offers<'_>, spec: &OperandSpec, first_of: Option<CommandKind>, before: &str) {
    if !before.trim().is_empty() {
        return offer_within_expression(offers, before);
    }
    offers.keywords(spec);
    match (first_of, spec.kind) {
        (Some(CommandKind::Initial), _) => {
            offers.named_snas([Sna::X, Sna::Ls, Sna::Mx]);
            offers.names(EntityKind::Matrix);
        }
        (Some(CommandKind::Conduct), _) => offers.own_procedures(false),
        (_, OperandKind::Entity(kind)) => {
            offers.names(kind);
            if spec.keyword("BACK").is_some() {
                offers.named_snas([Sna::Bv]);
            }
            offers.computed_entities();
        }
        (_, OperandKind::Destination(_)) => {
            offers.names(EntityKind::Block);
            offers.computed_entities();
        }
        (_, OperandKind::SnaClass) => offers.sna_classes(),
        (_, OperandKind::Keyword) => {}
        (_, OperandKind::Expression) => offers.values(false),
        (_, OperandKind::Value | OperandKind::Time | OperandKind::Count | OperandKind::Text) => offers.values(true),
    }
}

fn offer_within_expression(offers: &mut Offers<'_>, before: &str) {
    let in_string = before.matches('"').count() % 2 == 1;
    let in_quoted_operator = before.matches('\'').count() % 2 == 1;
    let is_indirect = before.strip_suffix('*').is_some_and(|head| {
        let class = Word::at(head, head.len()).typed;
        Sna::from_word(class).is_some_and(|class| class.entity().is_some()) || class.is_empty() && !head.ends_with(')')
    });
    if is_indirect {
        offers.names(EntityKind::Parameter);
    } else if !in_string && !in_quoted_operator && !before.ends_with([')', '.']) {
        offers.values(false);
    }
}

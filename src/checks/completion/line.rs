//! Works out which field of a half-typed line the cursor is in.

use super::offers::Offers;
use super::{Completion, Word, offer_operand, offer_within_expression};
use crate::language::{BlockKind, CommandKind, OperandKind, OperandSpec};
use crate::model::Document;

/// Completes a whole line of a listing, or a command. `cursor` is a byte offset.
pub fn in_line(document: &Document, line: &str, cursor: usize) -> Vec<Completion> {
    let word = Word::at(line, cursor);
    let mut offers = Offers::new(document, &word);
    let in_comment = line.trim_start().starts_with('*') || outside_strings(word.before).any(|(_, found)| found == ';');
    if !in_comment {
        offer_in_line(&mut offers, word.before);
    }
    offers.finish()
}

fn offer_in_line(offers: &mut Offers<'_>, before: &str) {
    let is_line_number = |character: char| character.is_ascii_digit() || character == '.';
    let mut rest = before.trim_start().trim_start_matches(is_line_number);
    // The verb is the first word, or the second after a label.
    for _ in 0..2 {
        let (word, after) = first_word(rest);
        if word.is_empty() && after.is_empty() {
            return offers.verbs();
        } else if let Some(kind) = BlockKind::from_word(word) {
            return offer_in_block(offers, kind, after);
        } else if let Some(kind) = CommandKind::from_word(word) {
            return offer_in_operands(offers, kind.operands(), Some(kind), after);
        }
        rest = after;
    }
    // A line of PLUS, or of a FUNCTION's points.
    if !offers.is_untyped() {
        offer_within_expression(offers, before);
    }
}

fn offer_in_block(offers: &mut Offers<'_>, kind: BlockKind, after_verb: &str) {
    let spec = kind.spec();
    let (word, after_word) = first_word(after_verb);
    let operator = spec.operators.iter().copied().find(|operator| operator.word().eq_ignore_ascii_case(word));
    let operands = if operator.is_some() { after_word } else { after_verb };
    if after_verb.trim().is_empty() && spec.needs_operator {
        return offers.operators(spec.operators);
    }
    offer_in_operands(offers, kind.operands(operator, first_word(operands).0), None, operands);
    if after_verb.trim().is_empty() {
        offers.operators(spec.operators);
    }
}

fn offer_in_operands(offers: &mut Offers<'_>, specs: &[OperandSpec], command: Option<CommandKind>, before: &str) {
    let (mut index, mut start, mut depth) = (0, 0, 0_usize);
    let is_one_expression = specs.first().is_some_and(|spec| spec.kind == OperandKind::Expression);
    for (at, character) in outside_strings(before) {
        match character {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            ',' if depth == 0 && !is_one_expression => (index, start) = (index + 1, at + 1),
            _ => {}
        }
    }
    if let Some(spec) = specs.get(index) {
        offer_operand(offers, spec, command.filter(|_| index == 0), &before[start..]);
    }
}

/// The word that the text starts with, if any, and what follows it.
fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(Word::at(text, 0).range.end)
}

fn outside_strings(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut in_string = false;
    text.char_indices().filter(move |(_, character)| {
        in_string ^= *character == '"';
        !in_string
    })
}

//! What can be varied in a model, and how a value is put in.

use super::operand_text::{argument_after, numbers};
use crate::diagnostic::{Message, StatementId};
use crate::language::{BlockKind, CommandKind, OperandKind, operand_letter};
use crate::message;
use crate::model::experiment::Target;
use crate::model::{Document, Entry, names_in, same_name};
use crate::syntax::{Statement, print_statement};

/// Something that the user may choose to vary.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub target: Target,
    /// Its present value, as written.
    pub value: String,
    /// What it is for.
    pub meaning: Message,
    /// The statement that it stands in, without its comment.
    pub source: String,
    /// Whether it is the kind of number that experiments vary, unlike the width of a table's classes.
    pub is_likely: bool,
}

/// Everything that can be varied, in the order of the listing.
pub fn candidates(document: &Document) -> Vec<Candidate> {
    let start = last_start(document);
    document.entries()[..document.end_of_model()].iter().flat_map(|entry| candidates_of(entry, start)).collect()
}

/// What can be varied in one statement: the EQU values and STORAGE capacities that it names, then its own numbers.
pub fn candidates_in(document: &Document, id: StatementId) -> Vec<Candidate> {
    let Some(entry) = document.entry(id) else { return Vec::new() };
    let names: Vec<&str> = names_in(&entry.statement).collect();
    let is_named = |other: &&Entry| {
        other.id != id
            && (other.is_command(CommandKind::Equ) || other.is_command(CommandKind::Storage))
            && other.statement.label.as_ref().is_some_and(|label| names.iter().any(|name| same_name(name, label)))
    };
    let start = last_start(document);
    document.entries().iter().filter(is_named).chain([entry]).flat_map(|entry| candidates_of(entry, start)).collect()
}

/// The candidate behind a factor that varies a number, whose title alone says little.
pub fn number_candidate(document: &Document, target: &Target) -> Option<Candidate> {
    let Target::Number { statement, .. } = target else { return None };
    candidates_of(document.entry(*statement)?, None).into_iter().find(|found| found.target == *target)
}

fn candidates_of(entry: &Entry, last_start: Option<StatementId>) -> Vec<Candidate> {
    let statement = &*entry.statement;
    let Some(operands) = statement.operands() else { return Vec::new() };
    let specs = statement.operand_specs();
    let source = print_statement(&Statement { comment: None, ..statement.clone() });
    let source = source.lines().next().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
    let candidate = |target, value: &str, meaning, is_likely| Candidate {
        target,
        value: value.to_owned(),
        meaning,
        source: source.clone(),
        is_likely,
    };
    let whole = |target, key: &'static str| vec![candidate(target, operands.get(0), message!(key), true)];
    match (statement.command().map(|command| command.kind), &statement.label) {
        (Some(CommandKind::Storage), Some(name)) => return whole(Target::Name(name.clone()), "vary-capacity"),
        (Some(CommandKind::Equ), Some(name)) => return whole(Target::Name(name.clone()), "vary-value"),
        _ if last_start == Some(entry.id) => return whole(Target::RunLength, "vary-run-length"),
        _ => {}
    }

    let mut found = Vec::new();
    for operand in 0..specs.len() + 2 * statement.command().map_or(0, |command| command.points.len()) {
        let spec = specs.get(operand);
        let kind = spec.map_or(OperandKind::Value, |spec| spec.kind);
        if matches!(kind, OperandKind::Entity(_) | OperandKind::Destination(_) | OperandKind::Text) {
            continue;
        }
        let text = operand_text(statement, operand).unwrap_or_default();
        for (nth, span) in numbers(text).into_iter().enumerate() {
            let argument = argument_after(&text[..span.start]);
            let meaning = match (argument, spec) {
                (Some(argument), _) => message!(format!("vary-argument-{}", argument.trim_end_matches(['1', '2']))),
                (None, Some(spec)) => message!(spec.name_key()),
                (None, None) => message!("vary-point"),
            };
            let is_likely =
                argument != Some("locate") && statement.block().is_some_and(|block| block.kind != BlockKind::Terminate);
            found.push(candidate(
                Target::Number { statement: entry.id, operand, nth },
                &text[span],
                meaning,
                is_likely,
            ));
        }
    }
    found
}

/// A few values around the present one, to begin with.
pub fn suggested_values(candidate: &Candidate) -> String {
    let value = candidate.value.parse::<f64>().ok().filter(|value| value.is_finite() && *value > 0.0);
    let Some(value) = value else { return "0..4".to_owned() };
    let is_whole = value.fract() == 0.0;
    let shares: &[f64] = match candidate.target {
        Target::RunLength => &[1.0, 2.0, 5.0, 10.0],
        _ if is_whole && value <= 10.0 => return format!("{}..{}", (value - 2.0).max(1.0), (value + 3.0).max(5.0)),
        _ => &[0.8, 0.9, 1.0, 1.1, 1.2],
    };
    let rounded = |share: &f64| match value * share {
        scaled if is_whole => scaled.round(),
        scaled => format!("{scaled:.8e}").parse().unwrap_or(scaled),
    };
    shares.iter().map(|share| rounded(share).to_string()).collect::<Vec<_>>().join(", ")
}

/// What heads a factor's column in every language; `None` if what it varied has left the model.
///
/// A number is known by its statement and operand: `ADVANCE 5 A` is operand A of block 5.
pub fn target_title(document: &Document, target: &Target) -> Option<String> {
    let (id, operand, nth) = match target {
        Target::Name(name) => return Some(name.clone()),
        Target::RunLength => return Some(CommandKind::Start.word().to_owned()),
        Target::Number { statement, operand, nth } => (*statement, *operand, *nth),
    };
    let statement = document.statement(id)?;
    let count = numbers(operand_text(statement, operand)?).len();
    let which = match (&statement.label, document.blocks().position(|(entry, _)| entry.id == id)) {
        (Some(label), _) => label.clone(),
        (None, Some(index)) => (index + 1).to_string(),
        (None, None) => statement.operands()?.get(0).to_owned(),
    };
    let field = match operand.checked_sub(statement.operand_specs().len()) {
        Some(coordinate) => format!("{}{}", ['x', 'y'][coordinate % 2], coordinate / 2 + 1),
        None if count > 1 => format!("{}{}", operand_letter(operand), nth + 1),
        None => operand_letter(operand).to_string(),
    };
    (nth < count).then_some(format!("{} {which} {field}", statement.verb()?))
}

/// Whether the target is a capacity or a run length, which only a whole number can be.
pub(super) fn is_count(document: &Document, target: &Target) -> bool {
    let mut storages = document.entries().iter().filter(|entry| entry.is_command(CommandKind::Storage));
    match target {
        Target::Name(name) => {
            storages.any(|entry| entry.statement.label.as_ref().is_some_and(|label| same_name(label, name)))
        }
        Target::RunLength => true,
        Target::Number { .. } => false,
    }
}

/// The START whose run is measured.
pub(super) fn last_start(document: &Document) -> Option<StatementId> {
    let model = &document.entries()[..document.end_of_model()];
    model.iter().rfind(|entry| entry.is_command(CommandKind::Start)).map(|entry| entry.id)
}

fn operand_text(statement: &Statement, operand: usize) -> Option<&str> {
    let Some(coordinate) = operand.checked_sub(statement.operand_specs().len()) else {
        return Some(statement.operands()?.get(operand));
    };
    let point = statement.command()?.points.get(coordinate / 2)?;
    Some(if coordinate % 2 == 0 { &point.x } else { &point.y })
}

/// Writes `value` in place of the `nth` number of an operand; `None` if there is no such number.
pub(super) fn set_number(statement: &mut Statement, operand: usize, nth: usize, value: f64) -> Option<()> {
    let mut text = operand_text(statement, operand)?.to_owned();
    let span = numbers(&text).into_iter().nth(nth)?;
    let is_fraction = statement.block().is_some_and(|block| block.kind == BlockKind::Transfer)
        && operand == 0
        && text.parse::<f64>().is_ok_and(|share| share < 1.0);
    let written = match value {
        // `TRANSFER 1` would mean one part in a thousand.
        1.0 if is_fraction => "1000".to_owned(),
        _ if value < 0.0 && span.len() < text.len() => format!("({value})"),
        _ => value.to_string(),
    };
    text.replace_range(span, &written);
    match operand.checked_sub(statement.operand_specs().len()) {
        None => statement.operands_mut()?.set(operand, &text),
        Some(coordinate) => {
            let point = statement.command_mut()?.points.get_mut(coordinate / 2)?;
            *(if coordinate % 2 == 0 { &mut point.x } else { &mut point.y }) = text;
        }
    }
    Some(())
}

//! What can be measured in a run, and how it is read at the end.
//!
//! A response is an expression, or a cell of the report written `section.Name.column` with the ids that JSON uses.

use super::entities::entities;
use crate::diagnostic::Message;
use crate::engine::View;
use crate::engine::results::{Datum, Results};
use crate::language::EntityKind;
use crate::message;
use crate::model::Document;
use crate::model::experiment::report_cell;
use crate::report::{Cell, sections};
use crate::syntax::check_name;

/// Sums of the squares of larger values could overflow.
const LARGEST: f64 = 1e100;

/// The figures on offer: whose they are, the key of their words, the text before and after the entity, and the
/// column of the report that says the same. `$` stands for the sign that goes before a name and not before a number.
const FIGURES: &[(EntityKind, &str, &str, &str, &str)] = &[
    (EntityKind::Queue, "wait", "QT$", "", "queues.average_time"),
    (EntityKind::Queue, "length", "QA$", "", "queues.average_content"),
    (EntityKind::Queue, "longest", "QM$", "", "queues.maximum"),
    (EntityKind::Queue, "real-wait", "QX$", "", "queues.average_nonzero_time"),
    (EntityKind::Queue, "entries", "QC$", "", "queues.entries"),
    (EntityKind::Queue, "zero-entries", "QZ$", "", "queues.zero_entries"),
    (EntityKind::Facility, "utilization", "FR$", "/1000", "facilities.utilization"),
    (EntityKind::Facility, "time", "FT$", "", "facilities.average_time"),
    (EntityKind::Facility, "entries", "FC$", "", "facilities.entries"),
    (EntityKind::Facility, "delayed", "facilities.", ".delayed", ""),
    (EntityKind::Storage, "utilization", "SR$", "/1000", "storages.utilization"),
    (EntityKind::Storage, "content", "SA$", "", "storages.average_content"),
    (EntityKind::Storage, "most", "SM$", "", "storages.maximum"),
    (EntityKind::Storage, "time", "ST$", "", ""),
    (EntityKind::Storage, "entries", "SC$", "", "storages.entries"),
    (EntityKind::Storage, "delayed", "storages.", ".delayed", ""),
    (EntityKind::UserChain, "wait", "CT$", "", "user_chains.average_time"),
    (EntityKind::UserChain, "length", "CA$", "", "user_chains.average_content"),
    (EntityKind::UserChain, "longest", "CM$", "", "user_chains.maximum"),
    (EntityKind::UserChain, "entries", "CC$", "", "user_chains.entries"),
    (EntityKind::Table, "mean", "TB$", "", "tables.mean"),
    (EntityKind::Table, "deviation", "TD$", "", "tables.deviation"),
    (EntityKind::Table, "entries", "TC$", "", ""),
    (EntityKind::Savevalue, "value", "X$", "", "savevalues.value"),
    (EntityKind::Variable, "value", "V$", "", ""),
    (EntityKind::Block, "entries", "N$", "", ""),
];

/// A figure of the report that can be chosen as a response.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub kind: EntityKind,
    pub entity: String,
    pub expression: String,
    pub meaning: Message,
}

/// The usual figures of every entity that the model names, an entity's figures together and the waits first.
pub fn figures(document: &Document) -> Vec<Figure> {
    let mut entities = entities(document);
    entities.sort_by_key(|entity| FIGURES.iter().position(|figure| figure.0 == entity.kind));
    let mut found = Vec::new();
    for (kind, entity) in entities.iter().map(|entity| (entity.kind, entity.name.as_str())) {
        for (_, key, before, after, _) in FIGURES.iter().filter(|figure| figure.0 == kind) {
            let (expression, meaning) = (spell(before, entity, after), meaning(key, entity));
            found.push(Figure { kind, entity: entity.to_owned(), expression, meaning });
        }
    }
    found
}

/// The response that measures a cell of the report: an SNA where there is one, since formulas know those.
pub fn cell_response(section: &str, entity: &str, column: &str) -> String {
    match FIGURES.iter().find(|figure| figure.4.split_once('.') == Some((section, column))) {
        Some((_, _, before, after, _)) => spell(before, entity, after),
        None => format!("{section}.{entity}.{column}"),
    }
}

fn spell(before: &str, entity: &str, after: &str) -> String {
    format!("{}{entity}{after}", if is_number(entity) { before.trim_end_matches('$') } else { before })
}

/// What a response means, if it is one of the usual figures.
pub fn describe_response(response: &str) -> Option<Message> {
    FIGURES.iter().find_map(|(_, key, before, after, _)| {
        let response = response.trim().strip_suffix(after)?;
        let class = before.trim_end_matches('$');
        let rest = response.get(class.len()..).filter(|_| response[..class.len()].eq_ignore_ascii_case(class))?;
        let name = rest.strip_prefix(&before[class.len()..]).filter(|name| check_name(name).is_ok());
        Some(meaning(key, name.or(is_number(rest).then_some(rest))?))
    })
}

fn meaning(key: &str, entity: &str) -> Message {
    message!(format!("figure-{key}"), name = entity)
}

fn is_number(text: &str) -> bool {
    text.parse::<u32>().is_ok()
}

/// Says what is wrong with a response before any run is made.
pub(super) fn check(response: &str, view: View) -> Result<(), Message> {
    if report_cell(response).is_none() {
        view.prepare(response).map_err(|cause| at_fault(response, cause))?;
    }
    Ok(())
}

/// The values of the responses now.
pub(super) fn read(responses: &[String], view: View) -> Result<Vec<f64>, Message> {
    let mut report = None;
    let mut value = |response: &str| match report_cell(response) {
        Some(cell) => look_up(report.get_or_insert_with(|| view.results()), cell)
            .ok_or_else(|| message!("response-not-in-report")),
        None => match view.peek(&view.prepare(response)?, None)? {
            Datum::Number(number) if number.abs() <= LARGEST => Ok(number),
            _ => Err(message!("response-not-a-number")),
        },
    };
    responses.iter().map(|response| value(response).map_err(|cause| at_fault(response, cause))).collect()
}

fn look_up(report: &Results, [section, name, column]: [&str; 3]) -> Option<f64> {
    let mut table = sections(report).into_iter().find(|table| table.section.id() == section)?;
    let column = table.columns.iter().position(|known| known.id == column)?;
    let name = name.to_uppercase();
    table.rows.find(|row| row.first().map(Cell::to_string).as_ref() == Some(&name))?[column].number()
}

fn at_fault(response: &str, cause: Message) -> Message {
    message!("response-at-fault", response = response, cause = cause)
}

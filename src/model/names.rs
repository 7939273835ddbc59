//! The names of a document: where each is used, fresh ones, and renaming.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Document;
use super::experiment::{Target, report_cell};
use crate::diagnostic::{Message, StatementId};
use crate::language::{OperandSpec, is_reserved};
use crate::message;
use crate::syntax::{Body, Statement, check_name, name_spans, procedure_name_spans};

/// The names that are taken, in upper case. All names of a model share one namespace.
#[derive(Clone, Debug, Default)]
pub struct Names {
    taken: FxHashSet<String>,
    /// By stem, the last number tried, so that making many fresh names stays quick.
    last_tried: FxHashMap<String, usize>,
}

impl Names {
    pub fn of(document: &Document) -> Self {
        let taken = document.entries().iter().flat_map(|entry| names_in(&entry.statement)).map(str::to_uppercase);
        Self { taken: taken.collect(), last_tried: FxHashMap::default() }
    }

    pub fn contains(&self, name: &str) -> bool {
        self.taken.contains(&name.to_uppercase())
    }

    /// Takes `wanted` if it is free, or else the same name with the next free number.
    pub fn fresh(&mut self, wanted: &str) -> String {
        let stem = wanted.trim_end_matches(|c: char| c.is_ascii_digit());
        // `Q2` would be an SNA.
        let stem = if is_reserved(&format!("{stem}2")) { format!("{stem}_") } else { stem.to_owned() };
        let number = self.last_tried.entry(stem.to_uppercase()).or_insert(1);
        let mut name = wanted.to_owned();
        while is_reserved(&name) || !self.taken.insert(name.to_uppercase()) {
            *number += 1;
            name = format!("{stem}{number}");
        }
        name
    }
}

/// Every name in a statement as it is spelled there, its label first.
pub fn names_in(statement: &Statement) -> impl Iterator<Item = &str> {
    let specs = statement.operand_specs();
    let operands = statement.operands().into_iter().flat_map(|operands| operands.iter().enumerate());
    let operands = operands.filter(move |(index, text)| can_hold_names(text, specs.get(*index))).map(|(_, text)| text);
    let points =
        statement.command().into_iter().flat_map(|command| &command.points).flat_map(|point| [&*point.x, &*point.y]);
    let procedure = if let Body::Procedure(text) = &statement.body { Some(text.as_str()) } else { None };
    let in_operands = operands.chain(points).flat_map(|text| name_spans(text).map(move |span| &text[span]));
    let in_procedure =
        procedure.into_iter().flat_map(|text| procedure_name_spans(text).into_iter().map(move |span| &text[span]));
    statement.label.as_deref().into_iter().chain(in_operands).chain(in_procedure)
}

fn can_hold_names(text: &str, spec: Option<&OperandSpec>) -> bool {
    spec.is_none_or(|spec| !spec.is_word(text))
}

/// Replaces each name in a statement for which `new_name` gives another.
pub fn replace_names(statement: &mut Statement, new_name: &dyn Fn(&str) -> Option<String>) {
    let replaced = |text: &str| with_names_replaced(text, new_name);
    if let Some(label) = statement.label.as_deref().and_then(new_name) {
        statement.label = Some(label);
    }
    let specs = statement.operand_specs();
    if let Some(operands) = statement.operands_mut() {
        let renamed =
            |(index, text)| if can_hold_names(text, specs.get(index)) { replaced(text) } else { text.to_owned() };
        *operands = operands.iter().enumerate().map(renamed).collect();
    }
    match &mut statement.body {
        Body::Procedure(text) => *text = with_spans_replaced(text, procedure_name_spans(text), new_name),
        Body::Command(command) => {
            command
                .points
                .iter_mut()
                .flat_map(|point| [&mut point.x, &mut point.y])
                .for_each(|text| *text = replaced(text));
        }
        _ => {}
    }
}

fn with_names_replaced(text: &str, new_name: &dyn Fn(&str) -> Option<String>) -> String {
    with_spans_replaced(text, name_spans(text), new_name)
}

fn with_spans_replaced(
    text: &str,
    names: impl IntoIterator<Item = Range<usize>>,
    new_name: &dyn Fn(&str) -> Option<String>,
) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for span in names {
        if let Some(name) = new_name(&text[span.clone()]) {
            result.extend([&text[copied..span.start], &name]);
            copied = span.end;
        }
    }
    result + &text[copied..]
}

/// From each name in upper case to the way that it is first typed in these statements.
pub fn spellings<'a>(statements: impl DoubleEndedIterator<Item = &'a Statement>) -> FxHashMap<String, String> {
    statements.rev().flat_map(names_in).map(|name| (name.to_uppercase(), name.to_owned())).collect()
}

/// Whether two spellings are one name.
pub fn same_name(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_uppercase).eq(b.chars().flat_map(char::to_uppercase))
}

impl Document {
    /// The statements that define or use a name.
    pub fn uses_of(&self, name: &str) -> Vec<StatementId> {
        let uses = self.entries().iter().filter(|entry| names_in(&entry.statement).any(|used| same_name(used, name)));
        uses.map(|entry| entry.id).collect()
    }

    /// Renames a label or an entity in every use. Refuses a name that is ill-formed, reserved or taken.
    pub fn rename(&mut self, old: &str, new: &str) -> Result<(), Message> {
        check_name(new).map_err(|fault| fault.message)?;
        if is_reserved(new) {
            return Err(message!("rename-reserved", name = new));
        }
        if !same_name(old, new) && !self.uses_of(new).is_empty() {
            return Err(message!("rename-taken", name = new));
        }
        self.replace_name(old, new);
        Ok(())
    }

    /// Puts `new` for `old` in every statement and in the experiment, even if `new` is in use already.
    pub fn replace_name(&mut self, old: &str, new: &str) {
        let new_name = |name: &str| same_name(name, old).then(|| new.to_owned());
        for id in self.uses_of(old) {
            self.statement_mut(id).into_iter().for_each(|statement| replace_names(statement, &new_name));
        }
        for factor in &mut self.experiment.factors {
            if let Target::Name(name) = &mut factor.target {
                *name = with_names_replaced(name, &new_name);
            }
        }
        for response in &mut self.experiment.responses {
            *response = match report_cell(response.trim()) {
                Some([section, name, column]) => format!("{section}.{}.{column}", with_names_replaced(name, &new_name)),
                None => with_names_replaced(response, &new_name),
            };
        }
    }
}

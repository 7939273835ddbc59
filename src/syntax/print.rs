//! Writes statements as a listing that GPSS World takes.

use std::ops::Range;

use super::line::is_lone_destination;
use super::operands::standard_form;
use super::{Block, Body, FunctionPoint, Operands, Statement, UNWIRED_MARK};
use crate::diagnostic::Field;
use crate::language::{BlockKind, OperandSpec};

const VERB_COLUMN: usize = 10;
const OPERAND_COLUMN: usize = 20;
const COMMENT_COLUMN: usize = 44;
const POINTS_WIDTH: usize = 72;

/// Its line or lines, with no line end after the last.
pub fn print_statement(statement: &Statement) -> String {
    let mut text = String::new();
    match &statement.body {
        Body::Blank => {}
        Body::Comment(line) | Body::Unparsed { text: line, .. } | Body::Procedure(line) => text.push_str(line),
        Body::Block(_) | Body::Command(_) => {
            text.push_str(statement.label.as_deref().unwrap_or_default());
            append_at(&mut text, VERB_COLUMN, statement.verb().unwrap_or_default());
            append_at(&mut text, OPERAND_COLUMN, &statement.operands_text());
        }
    }
    if let Some(comment) = &statement.comment {
        append_at(&mut text, COMMENT_COLUMN, &format!("; {}", comment.replace(['\n', '\r'], " ")));
    }
    match &statement.body {
        Body::Block(block) if block.unwired && block.passes_down() => {
            text.extend(["\n", &" ".repeat(VERB_COLUMN), UNWIRED_MARK]);
        }
        Body::Command(command) => append_points(&mut text, &command.points),
        _ => {}
    }
    text
}

/// Appends a field at its column, or after one blank if the line is already past it.
fn append_at(text: &mut String, column: usize, field: &str) {
    if !field.is_empty() {
        let width = text.chars().rev().take_while(|c| *c != '\n').count();
        text.extend(std::iter::repeat_n(' ', column.saturating_sub(width).max(1)));
        text.push_str(field);
    }
}

fn append_points(text: &mut String, points: &[FunctionPoint]) {
    let mut width = POINTS_WIDTH;
    for point in points {
        let pair = format!("{},{}", point.x, standard_form(&point.y, None));
        // A line that ended in a comma would go on in the next.
        let wraps = width + pair.len() >= POINTS_WIDTH && !text.ends_with(',');
        width = if wraps { pair.len() } else { width + 1 + pair.len() };
        text.extend([if wraps { "\n" } else { "/" }, &pair]);
    }
}

fn joined(operands: &Operands, specs: &[OperandSpec]) -> String {
    let mut text = String::new();
    for (index, operand) in operands.iter().enumerate() {
        text.extend([if index == 0 { "" } else { "," }, &standard_form(operand, specs.get(index))]);
    }
    text
}

impl Block {
    /// All that follows the verb, such as `LE P7,R$Store,Spill`.
    pub fn operands_text(&self) -> String {
        let mut text = joined(&self.operands, self.operand_specs());
        if self.kind == BlockKind::Transfer && self.operands.len() == 1 && is_lone_destination(&text) {
            text.push(',');
        }
        match self.operator {
            Some(operator) if text.is_empty() => operator.word().to_owned(),
            Some(operator) => format!("{} {text}", operator.word()),
            None => text,
        }
    }
}

impl Statement {
    /// All that follows the verb on its line.
    pub fn operands_text(&self) -> String {
        match &self.body {
            Body::Block(block) => block.operands_text(),
            Body::Command(command) => joined(&command.operands, command.kind.operands()),
            _ => String::new(),
        }
    }

    /// Where a field stands in `source`, the text that this statement was read from or printed as. `None` if the
    /// field is empty, or was typed otherwise than it is kept.
    pub fn find_field(&self, source: &str, wanted: Field) -> Option<Range<usize>> {
        if let Body::Unparsed { text, .. } = &self.body {
            return source.find(text).map(|start| start..start + text.len());
        }
        let upper = source.to_ascii_uppercase();
        let operator = self.block().and_then(|block| block.operator);
        let head = [
            (Some(Field::Label), self.label.as_deref().unwrap_or_default()),
            (None, self.verb()?),
            (Some(Field::Operator), operator.map_or("", |operator| operator.word())),
        ];
        let operands = self.operands()?.iter().enumerate().map(|(index, text)| (Some(Field::Operand(index)), text));
        let points = self.command().into_iter().flat_map(|command| command.points.iter().enumerate());
        let points = points.flat_map(|(index, point)| [(None, &*point.x), (Some(Field::Point(index)), &*point.y)]);
        let mut previous = 0..0;
        for (field, text) in head.into_iter().chain(operands).chain(points).filter(|(_, text)| !text.is_empty()) {
            let start = previous.end + upper[previous.end..].find(&text.to_ascii_uppercase())?;
            let span = start..start + text.len();
            match field {
                Some(Field::Point(_)) if field == Some(wanted) => return Some(previous.start..span.end),
                _ if field == Some(wanted) => return Some(span),
                _ => previous = span,
            }
        }
        None
    }
}

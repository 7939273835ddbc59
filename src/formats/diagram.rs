//! The `.gpsd` file. Its types are its own, so that a change to the document's cannot change the format.
//!
//! Each statement is one line, field by field: even operands that would not survive as a listing come back as typed.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use strum::IntoEnumIterator;

use super::plan::Plan;
use super::{notation, text};
use crate::diagnostic::{Message, StatementId};
use crate::geometry::Point;
use crate::language::{BlockKind, CommandKind, Operator};
use crate::message;
use crate::model::{Bookmark, Document, Entry};
use crate::syntax::{self, Block, Body, Command, FunctionPoint, Statement, SyntaxError};

pub(super) const NAME: &str = "GpssDiagram";
const VERSION: u32 = 1;
/// A block that is further out than this is laid out afresh.
const FARTHEST_POSITION: f32 = 1e8;
/// Larger ids would leave the document too few for new statements.
const LARGEST_ID: u32 = u32::MAX / 2;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct GpssDiagram {
    version: u32,
    #[serde(deserialize_with = "bounded_lines")]
    statements: Vec<Line>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bookmarks: Vec<Moment>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    experiment: Option<Plan>,
}

/// One statement. With none of `block`, `command`, `plus`, `remark` and `unread` it is an empty line.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Line {
    id: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    block: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    operator: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    operands: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    points: Vec<(String, String)>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unwired: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    plus: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remark: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unread: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comment: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<(f32, f32)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Moment {
    name: String,
    time: f64,
}

pub(super) fn write(document: &Document) -> String {
    let file = GpssDiagram {
        version: VERSION,
        statements: document.entries().iter().map(Line::of).collect(),
        bookmarks: document.bookmarks.iter().map(|mark| Moment { name: mark.name.clone(), time: mark.time }).collect(),
        experiment: (!document.experiment.is_blank()).then(|| Plan::of(&document.experiment)),
    };
    notation::write(NAME, &file, 2)
}

/// `None` if `text` is not a diagram at all.
pub(super) fn read(text: &str) -> Option<Result<Document, Message>> {
    let version = notation::version(text, NAME)?;
    Some(match version.parse() {
        Ok(VERSION) | Err(_) => notation::read(text).and_then(GpssDiagram::into_document),
        Ok(_) => Err(message!("file-diagram-of-later-version", version = version)),
    })
}

/// Keeps one line more than the limit and drops the rest, since a line takes far more memory than its text.
fn bounded_lines<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Line>, D::Error> {
    struct Bounded;

    impl<'de> Visitor<'de> for Bounded {
        type Value = Vec<Line>;

        fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            formatter.write_str("a list of statements")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Line>, A::Error> {
            let mut lines = Vec::new();
            while let Some(line) = list.next_element()? {
                lines.extend((lines.len() <= text::MAX_LINES).then_some(line));
            }
            Ok(lines)
        }
    }

    deserializer.deserialize_seq(Bounded)
}

impl GpssDiagram {
    fn into_document(self) -> Result<Document, Message> {
        text::check_line_count(self.statements.len())?;
        // Merging two versions of a file, or editing one by hand, can repeat an id.
        let mut spare_id = self.statements.iter().map(|line| line.id).filter(|&id| id <= LARGEST_ID).max().unwrap_or(0);
        let mut taken = FxHashSet::default();
        let mut entry = |mut line: Line| {
            if line.id > LARGEST_ID || !taken.insert(line.id) {
                spare_id += 1;
                line.id = spare_id;
            }
            line.into_entry()
        };
        let mut document =
            Document::from_entries(self.statements.into_iter().map(&mut entry).collect::<Result<_, _>>()?);
        let moments = self.bookmarks.into_iter().filter(|moment| moment.time.is_finite());
        document.bookmarks = moments.map(|Moment { name, time }| Bookmark { name, time }).collect();
        document.experiment = self.experiment.map_or_default(Plan::into_experiment);
        Ok(document)
    }
}

impl Line {
    fn of(entry: &Entry) -> Self {
        let statement = &entry.statement;
        let mut line = Self {
            id: entry.id.0,
            label: statement.label.clone(),
            operands: statement.operands().into_iter().flat_map(|all| all.iter()).map(String::from).collect(),
            comment: statement.comment.clone(),
            at: entry.position.map(|point| (point.x, point.y)),
            ..Self::default()
        };
        match &statement.body {
            Body::Block(block) => {
                line.block = Some(block.kind.word().into());
                line.operator = block.operator.map(|operator| operator.word().into());
                line.unwired = block.unwired;
            }
            Body::Command(command) => {
                line.command = Some(command.kind.word().into());
                line.points = command.points.iter().map(|point| (point.x.clone(), point.y.clone())).collect();
            }
            Body::Procedure(text) => line.plus = Some(text.clone()),
            Body::Comment(text) => line.remark = Some(text.clone()),
            Body::Unparsed { text, .. } => line.unread = Some(text.clone()),
            Body::Blank => {}
        }
        line
    }

    fn into_entry(self) -> Result<Entry, Message> {
        let unknown = |word: &str| message!("file-diagram-unknown-word", word = word, id = self.id);
        let operands = self.operands.into_iter().collect();
        let body = if let Some(verb) = self.block {
            let kind = BlockKind::from_word(&verb).ok_or_else(|| unknown(&verb))?;
            // `I` means two things, so the block's own operators come first.
            let operators = || kind.spec().operators.iter().copied().chain(Operator::iter());
            let named = |word: String| operators().find(|known| known.word() == word).ok_or_else(|| unknown(&word));
            let operator = self.operator.map(named);
            Body::Block(Block { kind, operator: operator.transpose()?, operands, unwired: self.unwired })
        } else if let Some(verb) = self.command {
            let kind = CommandKind::from_word(&verb).ok_or_else(|| unknown(&verb))?;
            let points = self.points.into_iter().map(|(x, y)| FunctionPoint { x, y }).collect();
            Body::Command(Command { kind, operands, points })
        } else {
            let as_typed = self.plus.map(Body::Procedure).or(self.remark.map(Body::Comment));
            as_typed.or(self.unread.map(unparsed)).unwrap_or(Body::Blank)
        };
        let on_canvas = |&(x, y): &(f32, f32)| x.abs() <= FARTHEST_POSITION && y.abs() <= FARTHEST_POSITION;
        Ok(Entry {
            id: StatementId(self.id),
            statement: Arc::new(Statement { label: self.label, body, comment: self.comment }),
            position: self.at.filter(on_canvas).map(|(x, y)| Point::new(x, y)),
        })
    }
}

/// The file keeps only the text of a line that does not parse; the reason is found again.
fn unparsed(text: String) -> Body {
    let fault = match syntax::parse_statement(&text).body {
        Body::Unparsed { text: same, fault } if same == text => fault,
        _ => SyntaxError { message: message!("file-diagram-unread-line"), span: 0..text.len() },
    };
    Body::Unparsed { text, fault }
}

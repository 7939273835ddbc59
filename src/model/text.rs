//! The document as a listing, and a listing as a document.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::{Document, Entry};
use crate::diagnostic::{Field, Place, StatementId};
use crate::syntax::{Body, Statement, parse_listing, print_statement};

/// Which bytes of a listing each statement has, in the order of the document's entries.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    spans: Vec<(StatementId, Range<usize>)>,
    /// Built when first needed: most listings are read with no fault to point at.
    indices: OnceLock<FxHashMap<StatementId, usize>>,
}

impl SourceMap {
    fn new(spans: Vec<(StatementId, Range<usize>)>) -> Self {
        Self { spans, indices: OnceLock::new() }
    }

    pub fn spans(&self) -> &[(StatementId, Range<usize>)] {
        &self.spans
    }

    pub fn span(&self, id: StatementId) -> Option<Range<usize>> {
        let by_id = || self.spans.iter().enumerate().map(|(index, (id, _))| (*id, index)).collect();
        self.indices.get_or_init(by_id).get(&id).map(|index| self.spans[*index].1.clone())
    }

    /// The bytes of `text` to underline for a place: as few as can be told, and at most the statement's first line.
    pub fn locate(&self, text: &str, document: &Document, place: &Place) -> Option<Range<usize>> {
        let whole = self.span(place.statement)?;
        let source = text.get(whole.clone())?;
        let statement = document.statement(place.statement)?;
        let found = match (&statement.body, &place.span) {
            (Body::Procedure(kept), Some(span)) => in_procedure(source, kept, span),
            (_, span) => statement.find_field(source, place.field).map(|field| match span {
                Some(span) if span.end <= field.len() && !matches!(place.field, Field::Point(_)) => {
                    field.start + span.start..field.start + span.end
                }
                _ => field,
            }),
        };
        let span = found.filter(|span| source.get(span.clone()).is_some()).unwrap_or_else(|| {
            let line = source.split(['\n', '\r', ';']).next().unwrap_or_default().trim_end();
            line.len() - line.trim_start().len()..line.len()
        });
        Some(whole.start + span.start..whole.start + span.end)
    }
}

/// A procedure is kept with plain line ends and no trailing blanks, so its spans go by line and column.
fn in_procedure(source: &str, kept: &str, span: &Range<usize>) -> Option<Range<usize>> {
    let before = kept.get(..span.start)?;
    let line_start = before.rfind('\n').map_or(0, |at| at + 1);
    let line = kept[line_start..].lines().next()?;
    let source_start: usize = source.split_inclusive('\n').take(before.matches('\n').count()).map(str::len).sum();
    let start = source_start + source[source_start..].find(line)?;
    Some(start + span.start - line_start..start + (span.end - line_start).min(line.len()))
}

impl Document {
    /// Reads a listing. The blocks have no positions yet.
    pub fn from_text(text: &str) -> (Self, SourceMap) {
        Self::default().with_text(text)
    }

    /// The listing, which ends in a line end unless it is empty.
    pub fn to_text(&self) -> (String, SourceMap) {
        let mut text = String::new();
        let mut spans = Vec::with_capacity(self.entries().len());
        for entry in self.entries() {
            let start = text.len();
            text.push_str(&print_statement(&entry.statement));
            spans.push((entry.id, start..text.len()));
            text.push('\n');
        }
        (text, SourceMap::new(spans))
    }

    /// This document after its listing was edited into `text`. Statements that stayed, moved or were retyped keep
    /// their ids and positions; so does a line for as long as it is half typed.
    pub fn with_text(&self, text: &str) -> (Self, SourceMap) {
        let (statements, spans): (Vec<_>, Vec<_>) = parse_listing(text).into_iter().unzip();
        let origins = trace_origins(self.entries(), &statements);
        let mut document = self.clone();
        let entry = |(statement, origin): (Statement, Option<&Entry>)| match origin {
            Some(old) if *old.statement == statement => old.clone(),
            Some(old) => Entry { statement: Arc::new(statement), ..*old },
            None => document.new_entry(statement),
        };
        let entries: Vec<Entry> = statements.into_iter().zip(origins).map(entry).collect();
        let map = SourceMap::new(entries.iter().map(|entry| entry.id).zip(spans).collect());
        document.set_entries(entries);
        (document, map)
    }
}

/// For each new statement, the old entry that it continues.
fn trace_origins<'a>(old: &'a [Entry], new: &[Statement]) -> Vec<Option<&'a Entry>> {
    let same = |(entry, statement): &(&Entry, &Statement)| {
        *entry.statement == **statement || print_statement(&entry.statement) == print_statement(statement)
    };
    let head = old.iter().zip(new).take_while(same).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(same).count();
    let (old_middle, new_middle) = (&old[head..old.len() - tail], &new[head..new.len() - tail]);

    // From the surest likeness to the loosest: the same text, the same label, the same verb, any statement at all.
    let likenesses: [fn(&Statement) -> Option<String>; 5] = [
        |statement| (statement.body != Body::Blank).then(|| print_statement(statement)),
        |statement| statement.label.as_ref().map(|label| label.to_uppercase()),
        |statement| statement.verb().map(str::to_owned),
        |statement| (statement.body != Body::Blank).then(String::new),
        |_| Some(String::new()),
    ];
    let mut origins = vec![None; new_middle.len()];
    let mut free: Vec<Option<&Entry>> = old_middle.iter().map(Some).collect();
    let retyped_in_place = |free: &[Option<&Entry>], origins: &[Option<&Entry>]| {
        let (lost, gained) = (free.iter().flatten().count(), origins.iter().filter(|origin| origin.is_none()).count());
        lost.max(gained) <= MOST_RETYPED
    };
    for (rank, likeness) in likenesses.iter().enumerate() {
        if free.iter().all(Option::is_none) || (rank >= 2 && !retyped_in_place(&free, &origins)) {
            break;
        }
        let mut alike: FxHashMap<String, VecDeque<usize>> = FxHashMap::default();
        for (index, entry) in free.iter().enumerate() {
            if let Some(key) = entry.and_then(|entry| likeness(&entry.statement)) {
                alike.entry(key).or_default().push_back(index);
            }
        }
        for (origin, statement) in origins.iter_mut().zip(new_middle).filter(|(origin, _)| origin.is_none()) {
            *origin = likeness(statement)
                .and_then(|key| alike.get_mut(&key)?.pop_front())
                .and_then(|index| free[index].take());
        }
    }
    old[..head].iter().map(Some).chain(origins).chain(old[old.len() - tail..].iter().map(Some)).collect()
}

/// Past this many changed lines the text was replaced, not retyped, and old positions would only scatter it.
const MOST_RETYPED: usize = 4;

//! The document: the single truth from which the listing, the diagram and the program are derived.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::experiment::Experiment;
use crate::diagnostic::StatementId;
use crate::geometry::Point;
use crate::language::CommandKind;
use crate::syntax::{Block, Statement};

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub id: StatementId,
    /// Shared between copies of the document: `Arc::ptr_eq` tells cheaply that it has not changed.
    pub statement: Arc<Statement>,
    /// Where the flow enters a block: the top of its symbol, on the axis. `None` until it is laid out.
    pub position: Option<Point>,
}

impl Entry {
    pub fn is_command(&self, kind: CommandKind) -> bool {
        self.statement.command().is_some_and(|command| command.kind == kind)
    }
}

/// A named moment of the run, for demonstrations.
#[derive(Clone, Debug, PartialEq)]
pub struct Bookmark {
    pub name: String,
    pub time: f64,
}

/// Statements in the order of the listing. Copies share their statements, so they are cheap.
#[derive(Clone, Debug, Default)]
pub struct Document {
    entries: Vec<Entry>,
    next_id: u32,
    /// Built when first needed, and dropped when the order changes.
    indices: Arc<OnceLock<FxHashMap<StatementId, usize>>>,
    pub bookmarks: Vec<Bookmark>,
    pub experiment: Experiment,
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.entries == other.entries && self.bookmarks == other.bookmarks && self.experiment == other.experiment
    }
}

impl Document {
    /// A document of these entries, whose ids must differ from each other.
    pub fn from_entries(entries: Vec<Entry>) -> Self {
        let mut document = Self::default();
        document.set_entries(entries);
        document
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Replaces all entries: the way to reorder, add or remove many at once. New ones get their ids from
    /// [`Self::new_entry`].
    pub fn set_entries(&mut self, entries: Vec<Entry>) {
        self.next_id = entries.iter().map(|entry| entry.id.0.saturating_add(1)).fold(self.next_id, u32::max);
        *self.reorder() = entries;
    }

    pub fn statements(&self) -> impl DoubleEndedIterator<Item = &Statement> {
        self.entries.iter().map(|entry| &*entry.statement)
    }

    /// The blocks in the order of the listing.
    pub fn blocks(&self) -> impl Iterator<Item = (&Entry, &Block)> {
        self.entries.iter().filter_map(|entry| Some((entry, entry.statement.block()?)))
    }

    /// The place in [`Self::entries`] of the END, after which nothing counts, or else their number.
    pub fn end_of_model(&self) -> usize {
        self.entries.iter().position(|entry| entry.is_command(CommandKind::End)).unwrap_or(self.entries.len())
    }

    /// Its place in [`Self::entries`].
    pub fn index_of(&self, id: StatementId) -> Option<usize> {
        let by_id = || self.entries.iter().enumerate().map(|(index, entry)| (entry.id, index)).collect();
        self.indices.get_or_init(by_id).get(&id).copied()
    }

    pub fn entry(&self, id: StatementId) -> Option<&Entry> {
        self.index_of(id).map(|index| &self.entries[index])
    }

    pub fn statement(&self, id: StatementId) -> Option<&Statement> {
        self.entry(id).map(|entry| &*entry.statement)
    }

    pub fn statement_mut(&mut self, id: StatementId) -> Option<&mut Statement> {
        self.index_of(id).map(|index| Arc::make_mut(&mut self.entries[index].statement))
    }

    pub fn block(&self, id: StatementId) -> Option<&Block> {
        self.statement(id)?.block()
    }

    pub fn block_mut(&mut self, id: StatementId) -> Option<&mut Block> {
        self.statement_mut(id)?.block_mut()
    }

    pub fn position(&self, id: StatementId) -> Option<Point> {
        self.entry(id)?.position
    }

    pub fn set_position(&mut self, id: StatementId, position: Option<Point>) {
        if let Some(index) = self.index_of(id) {
            self.entries[index].position = position;
        }
    }

    /// An entry with a fresh id, not yet in the document.
    pub fn new_entry(&mut self, statement: Statement) -> Entry {
        // A saved plan may still vary a statement that was deleted, and must not take the new one for it.
        while self.experiment.varies(StatementId(self.next_id)) {
            self.next_id = self.next_id.wrapping_add(1);
        }
        let id = StatementId(self.next_id);
        self.next_id = self.next_id.wrapping_add(1);
        Entry { id, statement: Arc::new(statement), position: None }
    }

    pub fn insert(&mut self, index: usize, statement: Statement, position: Option<Point>) -> StatementId {
        let entry = Entry { position, ..self.new_entry(statement) };
        let id = entry.id;
        self.reorder().insert(index, entry);
        id
    }

    pub fn push(&mut self, statement: Statement, position: Option<Point>) -> StatementId {
        self.insert(self.entries.len(), statement, position)
    }

    /// Takes a statement out of the listing and mends nothing.
    pub fn remove(&mut self, id: StatementId) -> Option<Entry> {
        self.index_of(id).map(|index| self.reorder().remove(index))
    }

    /// Whether the two are the same model, however the blocks are placed.
    pub fn has_same_statements(&self, other: &Self) -> bool {
        let same = |a: &Entry, b: &Entry| {
            a.id == b.id && (Arc::ptr_eq(&a.statement, &b.statement) || a.statement == b.statement)
        };
        self.entries.len() == other.entries.len() && self.entries.iter().zip(&other.entries).all(|(a, b)| same(a, b))
    }

    fn reorder(&mut self) -> &mut Vec<Entry> {
        self.indices = Arc::default();
        &mut self.entries
    }
}

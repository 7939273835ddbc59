//! The document being edited, with its history and selection. It knows nothing of windows, keys or pixels.

mod aiming;
mod building;
mod parting;

use std::collections::BTreeSet;
use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::diagnostic::StatementId;
use crate::layout::{self, Diagram};
use crate::model::edit::Source;
use crate::model::{Document, History};

pub use aiming::{Guide, Snap};
pub use building::{MOST_STATEMENTS, Spot};

/// Every view changes the document through this, so that there is one history.
#[derive(Default)]
pub struct Editor {
    document: Document,
    diagram: Diagram,
    history: History,
    selection: BTreeSet<StatementId>,
    /// Never along with any statement.
    selected_wire: Option<Source>,
    revision: u64,
    model_revision: u64,
    /// The key of the last step, while further edits may join it.
    merging: Option<u64>,
    /// The document as it was when the gesture under way began to change it.
    before_gesture: Option<Document>,
}

impl Editor {
    pub fn new(document: Document) -> Self {
        let mut editor = Self::default();
        editor.replace(document);
        editor
    }

    /// Starts on another document, with no history. The revisions go on growing, so no cache mistakes it for the last.
    pub fn replace(&mut self, document: Document) {
        *self = Self { revision: self.revision + 1, model_revision: self.model_revision + 1, ..Self::default() };
        self.document = document;
        layout::place(&mut self.document);
        self.diagram.update(&self.document);
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn diagram(&self) -> &Diagram {
        &self.diagram
    }

    /// Grows with every change, undo included.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Grows when the statements change, but not when blocks only move.
    pub fn model_revision(&self) -> u64 {
        self.model_revision
    }

    /// Changes the document as one undo step, or as none if `change` leaves it as it was.
    pub fn edit<R>(&mut self, change: impl FnOnce(&mut Document) -> R) -> R {
        self.edit_as(None, change)
    }

    /// Like [`Self::edit`], but successive edits with the same `key`, such as keystrokes in one field, are one step.
    pub fn edit_merging<R>(&mut self, key: impl Hash, change: impl FnOnce(&mut Document) -> R) -> R {
        self.edit_as(Some(FxBuildHasher.hash_one(key)), change)
    }

    /// Makes the next edit a step of its own, whatever its key.
    pub fn end_merging(&mut self) {
        self.merging = None;
    }

    fn edit_as<R>(&mut self, key: Option<u64>, change: impl FnOnce(&mut Document) -> R) -> R {
        self.finish_gesture();
        let before = self.document.clone();
        let result = self.apply(&before, change);
        if let Some(block) = self.first_changed_block(&before) {
            self.part_from(block, |editor, change| editor.apply(&editor.document.clone(), change));
        }
        if self.document != before {
            if key.is_none() || key != self.merging {
                self.history.record(before);
            }
            self.merging = key;
        }
        result
    }

    /// Changes the document as part of a gesture, all of which is one undo step once it is finished.
    pub fn edit_in_gesture<R>(&mut self, change: impl FnOnce(&mut Document) -> R) -> R {
        let before = self.document.clone();
        let result = self.apply(&before, change);
        self.before_gesture.get_or_insert(before);
        result
    }

    /// Whether a gesture has been neither finished nor aborted. Any other edit finishes it, and undo aborts it.
    pub fn is_gesturing(&self) -> bool {
        self.before_gesture.is_some()
    }

    pub fn finish_gesture(&mut self) {
        if let Some(before) = self.before_gesture.take().filter(|before| *before != self.document) {
            self.history.record(before);
            self.merging = None;
        }
    }

    /// Takes back all that the gesture under way has changed.
    pub fn abort_gesture(&mut self) {
        if let Some(before) = self.before_gesture.take() {
            self.apply(&self.document.clone(), |document| *document = before);
        }
    }

    fn apply<R>(&mut self, before: &Document, change: impl FnOnce(&mut Document) -> R) -> R {
        let result = change(&mut self.document);
        if self.document != *before {
            layout::splice_in(&mut self.document);
            self.refresh(before);
        }
        result
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        self.travel(History::undo);
    }

    pub fn redo(&mut self) {
        self.travel(History::redo);
    }

    fn travel(&mut self, step: fn(&mut History, &mut Document) -> bool) {
        if self.is_gesturing() {
            return self.abort_gesture();
        }
        let before = self.document.clone();
        self.merging = None;
        if step(&mut self.history, &mut self.document) {
            self.refresh(&before);
        }
    }

    fn refresh(&mut self, before: &Document) {
        self.revision += 1;
        self.diagram.update(&self.document);
        if !self.document.has_same_statements(before) {
            self.model_revision += 1;
            self.selected_wire = None;
            self.selection.retain(|id| self.document.entry(*id).is_some());
        }
    }

    /// The selected statements: blocks on the canvas, or any lines of the listing.
    pub fn selection(&self) -> &BTreeSet<StatementId> {
        &self.selection
    }

    /// The selected statement, if there is exactly one.
    pub fn selected(&self) -> Option<StatementId> {
        self.selection.first().copied().filter(|_| self.selection.len() == 1)
    }

    /// The selected blocks, in the order of the listing.
    pub fn selected_blocks(&self) -> Vec<StatementId> {
        let mut blocks: Vec<_> =
            self.selection.iter().copied().filter(|id| self.document.block(*id).is_some()).collect();
        blocks.sort_by_cached_key(|id| self.document.index_of(*id));
        blocks
    }

    pub fn selected_wire(&self) -> Option<Source> {
        self.selected_wire
    }

    pub fn select_wire(&mut self, wire: Source) {
        self.selection.clear();
        self.selected_wire = Some(wire);
    }

    /// Adds a statement to the selection, or takes it out.
    pub fn toggle(&mut self, id: StatementId) {
        self.selected_wire = None;
        if !self.selection.remove(&id) && self.document.entry(id).is_some() {
            self.selection.insert(id);
        }
    }

    /// Selects these statements and no others.
    pub fn select(&mut self, ids: impl IntoIterator<Item = StatementId>) {
        self.selected_wire = None;
        self.selection = ids.into_iter().filter(|id| self.document.entry(*id).is_some()).collect();
    }
}

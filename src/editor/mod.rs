//! The document being edited, with its history and selection. It knows nothing of windows, keys or pixels.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::diagnostic::StatementId;
use crate::model::{Document, History};

/// Every view changes the document through this, so that there is one history.
#[derive(Default)]
pub struct Editor {
    document: Document,
    history: History,
    selection: BTreeSet<StatementId>,
    revision: u64,
    model_revision: u64,
    /// The key of the last step, while further edits may join it.
    merging: Option<u64>,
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
    }

    pub fn document(&self) -> &Document {
        &self.document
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
        let before = self.document.clone();
        let result = change(&mut self.document);
        if self.document != before {
            self.refresh(&before);
            if key.is_none() || key != self.merging {
                self.history.record(before);
            }
            self.merging = key;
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
        let before = self.document.clone();
        self.merging = None;
        if step(&mut self.history, &mut self.document) {
            self.refresh(&before);
        }
    }

    fn refresh(&mut self, before: &Document) {
        self.revision += 1;
        if !self.document.has_same_statements(before) {
            self.model_revision += 1;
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

    /// Selects these statements and no others.
    pub fn select(&mut self, ids: impl IntoIterator<Item = StatementId>) {
        self.selection = ids.into_iter().filter(|id| self.document.entry(*id).is_some()).collect();
    }
}

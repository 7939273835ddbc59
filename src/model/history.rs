//! Undo and redo, as whole documents: they share their statements, so a step costs little.

use std::collections::VecDeque;

use super::Document;

/// The oldest steps are forgotten once the history holds this many entries in all, about 100 MiB.
const MOST_ENTRIES: usize = 3_000_000;

/// The documents before and after the present one, which its owner holds.
#[derive(Clone, Debug, Default)]
pub struct History {
    past: VecDeque<Document>,
    future: Vec<Document>,
}

impl History {
    /// Notes the document as it was before a change.
    pub fn record(&mut self, before: Document) {
        let most_steps = (MOST_ENTRIES / before.entries().len().max(100)).max(10);
        self.future.clear();
        self.past.push_back(before);
        self.past.drain(..self.past.len().saturating_sub(most_steps));
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Returns whether there was a step to undo.
    pub fn undo(&mut self, present: &mut Document) -> bool {
        self.past.pop_back().map(|before| self.future.push(std::mem::replace(present, before))).is_some()
    }

    /// Returns whether there was a step to redo.
    pub fn redo(&mut self, present: &mut Document) -> bool {
        self.future.pop().map(|after| self.past.push_back(std::mem::replace(present, after))).is_some()
    }
}

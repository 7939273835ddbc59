//! Keeps the text of the listing pane and the document the same, whichever of them changes.

use std::ops::Range;
use std::sync::Arc;

use super::buffer::{Buffer, Caret};
use crate::diagnostic::StatementId;
use crate::editor::Editor;
use crate::layout;
use crate::model::{Document, Entry};
use crate::platform::desktop::{Job, JobState};
use crate::syntax::print_statement;
use crate::ui::analysis::QUICK_STATEMENTS;

/// How long typing must pause before a big model is read again.
const PAUSE_SECONDS: f64 = 0.3;

/// Typed text as a document, with the first line of each of its statements.
struct Reading {
    document: Document,
    first_lines: Vec<usize>,
}

impl Reading {
    fn of(text: &str, present: &Document, fullest: &Document) -> Self {
        let (mut document, map) = present.with_text(text);
        let unplaced = |entry: &Entry| entry.position.is_none() && entry.statement.block().is_some();
        if document.entries().iter().any(unplaced) && fullest.blocks().count() > present.blocks().count() {
            let (earlier, _) = fullest.with_text(text);
            let mut entries = document.entries().to_vec();
            for (entry, earlier) in entries.iter_mut().zip(earlier.entries()) {
                entry.position = entry.position.or(earlier.position);
            }
            document.set_entries(entries);
        }
        // The editor would make room for a new block by moving others.
        layout::place(&mut document);
        let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
        let line_of = |(_, span): &(StatementId, Range<usize>)| line_ends.partition_point(|end| *end < span.start);
        Self { document, first_lines: map.spans().iter().map(line_of).collect() }
    }
}

#[derive(Default)]
pub struct Mirror {
    pub buffer: Buffer,
    /// The document that the text was printed from or last read into.
    shown: Document,
    /// For each entry of `shown`.
    first_lines: Vec<usize>,
    /// The editor's revision when `shown` was its document.
    revision: u64,
    /// Whether the text is as the user typed it rather than as it prints.
    is_typed: bool,
    /// The document with the most blocks since typing began. A block that is cut and pasted back, or swallowed by a
    /// half-typed FUNCTION or PROCEDURE, finds its place again here.
    fullest: Document,
    /// When the text was last changed, while the document is behind it.
    changed_at: Option<f64>,
    reading: Option<Job<Reading>>,
}

impl Mirror {
    pub fn is_ahead(&self) -> bool {
        self.changed_at.is_some()
    }

    /// To be called after each change to the buffer.
    pub fn note_typing(&mut self, editor: &mut Editor, now: f64) {
        (self.changed_at, self.reading, self.is_typed) = (Some(now), None, true);
        if self.buffer.lines().len() <= QUICK_STATEMENTS {
            self.catch_up(editor);
        }
    }

    /// Puts what was typed into the document now.
    pub fn catch_up(&mut self, editor: &mut Editor) {
        if self.is_ahead() {
            self.apply(Reading::of(&self.buffer.text(), editor.document(), &self.fullest), editor);
        }
    }

    /// Follows the document, or lets the document follow the text.
    pub fn update(&mut self, editor: &mut Editor, now: f64) {
        if editor.revision() != self.revision {
            self.reading = None;
            self.follow(editor);
        }
        match self.reading.as_ref().map(Job::poll) {
            Some(JobState::Done(reading)) => self.apply(reading, editor),
            Some(JobState::Lost) => self.catch_up(editor),
            None if self.changed_at.is_some_and(|changed| now - changed >= PAUSE_SECONDS) => {
                let (text, present, fullest) = (self.buffer.text(), editor.document().clone(), self.fullest.clone());
                self.reading = Some(Job::spawn(move || Reading::of(&text, &present, &fullest)));
            }
            Some(JobState::Working) | None => {}
        }
    }

    /// Replaces typed text with the same statements in columns.
    pub fn align(&mut self, editor: &mut Editor) {
        self.catch_up(editor);
        if self.is_typed {
            self.print(editor.document());
        }
    }

    fn apply(&mut self, reading: Reading, editor: &mut Editor) {
        editor.edit_merging("listing", |document| *document = reading.document);
        (self.changed_at, self.reading) = (None, None);
        (self.shown, self.first_lines, self.revision) =
            (editor.document().clone(), reading.first_lines, editor.revision());
        if self.shown.blocks().count() >= self.fullest.blocks().count() {
            self.fullest = self.shown.clone();
        }
    }

    fn follow(&mut self, editor: &Editor) {
        if !self.shown.has_same_statements(editor.document()) {
            self.print(editor.document());
        }
        (self.fullest, self.revision) = (editor.document().clone(), editor.revision());
    }

    /// Prints only the stretch of statements that differs, and leaves the caret at its end.
    fn print(&mut self, document: &Document) {
        let (old, new) = (self.shown.entries(), document.entries());
        let same = |(a, b): &(&Entry, &Entry)| Arc::ptr_eq(&a.statement, &b.statement);
        let same_head = old.iter().zip(new).take_while(same).count();
        let same_tail = old[same_head..].iter().rev().zip(new[same_head..].iter().rev()).take_while(same).count();
        let differs = old.len() != new.len() || same_head < new.len();
        let (head, tail) = if self.is_typed { (0, 0) } else { (same_head, same_tail) };

        // Printed text ends in an empty line that belongs to no statement.
        let last_line = self.buffer.lines().len() - 1;
        let line_of = |index: usize| self.first_lines.get(index).copied().unwrap_or(last_line);
        let replaced = if self.is_typed { 0..last_line + 1 } else { line_of(head)..line_of(old.len() - tail) };
        let (mut lines, mut first_lines) = (Vec::new(), self.first_lines[..head].to_vec());
        for entry in &new[head..new.len() - tail] {
            first_lines.push(replaced.start + lines.len());
            lines.extend(print_statement(&entry.statement).split('\n').map(str::to_owned));
        }
        first_lines.extend(self.first_lines[old.len() - tail..].iter().map(|line| line + lines.len() - replaced.len()));
        lines.extend(self.is_typed.then(String::new));
        self.buffer.replace_lines(replaced, lines);

        (self.shown, self.first_lines) = (document.clone(), first_lines);
        (self.is_typed, self.changed_at) = (false, None);
        if differs && let Some(line) = self.first_lines.get((new.len() - same_tail).saturating_sub(1)) {
            self.buffer.place(Caret { line: *line, column: usize::MAX }, false);
        }
    }

    /// The entry that a line belongs to, and the entry's first line.
    pub fn entry_at(&self, line: usize) -> Option<(&Entry, usize)> {
        let is_closing = line + 1 == self.buffer.lines().len() && self.buffer.lines()[line].is_empty();
        let index = self.first_lines.partition_point(|first| *first <= line).checked_sub(1).filter(|_| !is_closing)?;
        Some((self.shown.entries().get(index)?, self.first_lines[index]))
    }

    pub fn first_line_of(&self, id: StatementId) -> Option<usize> {
        self.first_lines.get(self.shown.index_of(id)?).copied()
    }
}

//! What a run has said so far: reports, answers to SHOW, traces and the user's own commands.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::diagnostic::Message;
use crate::engine::Output;
use crate::engine::results::{Datum, Results};
use crate::message;

/// Older lines are forgotten, and the first says so.
const MOST_LINES: usize = 10_000;

/// Of older reports only the fact that they were made is kept.
const MOST_REPORTS: usize = 32;

/// A longer string is cut short in the answer to a SHOW.
const LONGEST_SHOWN: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub enum JournalLine {
    Typed(String),
    Said(Message),
    Shown { expression: String, value: Datum },
    Report(Arc<Results>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct JournalEntry {
    /// Counts every line of the run, from 0.
    pub number: u64,
    pub line: JournalLine,
}

#[derive(Default)]
pub(super) struct Journal {
    entries: VecDeque<JournalEntry>,
    /// The numbers of the lines that are whole reports.
    reports: VecDeque<u64>,
}

impl Journal {
    /// The lines before line `end`.
    pub fn before(&self, end: u64) -> impl DoubleEndedIterator<Item = &JournalEntry> + ExactSizeIterator {
        self.entries.range(..self.entries.partition_point(|entry| entry.number < end))
    }

    /// Ignores a line that it has had before, as in a replay.
    pub fn record(&mut self, number: u64, line: JournalLine) {
        if self.entries.back().is_some_and(|last| number <= last.number) {
            return;
        }
        if matches!(line, JournalLine::Report(_)) {
            self.reports.push_back(number);
        }
        self.entries.push_back(JournalEntry { number, line });
        if self.entries.len() > MOST_LINES {
            self.entries.pop_front();
            let first = &mut self.entries[0];
            first.line = JournalLine::Said(message!("run-lines-forgotten", count = first.number + 1));
            self.reports.retain(|&report| report > first.number);
        }
        if self.reports.len() > MOST_REPORTS
            && let Some(oldest) = self.reports.pop_front()
            && let Ok(index) = self.entries.binary_search_by_key(&oldest, |entry| entry.number)
        {
            self.entries[index].line = JournalLine::Said(message!("run-report-forgotten"));
        }
    }

    /// Forgets line `end` and all after it.
    pub fn cut(&mut self, end: u64) {
        self.entries.retain(|entry| entry.number < end);
        self.reports.retain(|&number| number < end);
    }
}

impl From<Output> for JournalLine {
    fn from(output: Output) -> Self {
        match output {
            Output::Report(results) => Self::Report(results.into()),
            Output::Journal(message) => Self::Said(message),
            Output::Shown { expression, mut value } => {
                if let Datum::Text(text) = &mut value
                    && let Some((end, _)) = text.char_indices().nth(LONGEST_SHOWN)
                {
                    *text = format!("{}…", &text[..end]);
                }
                Self::Shown { expression, value }
            }
        }
    }
}

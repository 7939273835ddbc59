//! What a run has to tell: events for its observer, and reports and lines for its caller.

use super::Audit;
use crate::engine::value::shown_time;
use crate::engine::{Event, Output};
use crate::message;

#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct Journal {
    /// Each entry is being looked at, and `events` are being kept.
    pub is_tracked: bool,
    pub is_muted: bool,
    pub events: Vec<Event>,
    pub outputs: Vec<Output>,
}

impl Journal {
    pub fn output(&mut self, audit: &mut Audit, output: Output) {
        // A line of the journal costs about as much as this many entries.
        audit.work += 64;
        if !self.is_muted {
            self.outputs.push(output);
        }
    }

    #[cold]
    #[inline(never)]
    pub fn trace(&mut self, audit: &mut Audit, transact: u64, (from, block): (u32, u32), clock: f64) {
        let clock = shown_time(clock);
        let line = message!("journal-trace", transact = transact, from = from, block = block, clock = clock);
        self.output(audit, Output::Journal(line));
    }

    /// `index` is its place among the events of this move.
    #[cold]
    #[inline(never)]
    pub fn insert(&mut self, index: usize, event: Event) {
        self.events.insert(index, event);
    }
}

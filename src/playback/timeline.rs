//! A run with its past: the present can be put at any moment, by a replay from the nearest checkpoint.

use std::collections::VecDeque;

use super::checkpoints::Checkpoints;
use super::cursor::{Cursor, Moment, Slice, Watcher};
use super::journal::{Journal, JournalEntry, JournalLine};
use super::script::{Outside, Script};
use crate::diagnostic::Diagnostic;
use crate::engine::{Event, Host, Program, Simulation, Status, View};

/// The most memory that a run's history takes, however long the run.
pub const HISTORY_BYTES: usize = 256 << 20;

/// The share of the budget that is handed out. The rest covers the journal and what the allocator adds.
const USABLE_SHARE: f64 = 0.8;

/// A transact's recent path is looked for no further back than this many block entries.
const PATH_REACH: u64 = 200_000;

/// One block on a transact's path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Visit {
    pub block: u32,
    pub clock: f64,
}

pub struct Timeline {
    present: Cursor,
    script: Script,
    checkpoints: Checkpoints,
    journal: Journal,
    host: Box<dyn Host + Send>,
    /// The model time at the script's frontier.
    length: f64,
    budget: usize,
}

impl Timeline {
    /// A run in which nothing has moved yet, whose history will keep within `history_bytes`.
    pub fn new(program: &Program, mut host: Box<dyn Host + Send>, history_bytes: usize) -> Self {
        let mut simulation = Simulation::new(program, None);
        let status = simulation.run(0, None, &mut *host);
        let present = Cursor::new(simulation, status);
        let mut timeline = Self {
            script: Script::starting_at(&present, 0),
            present,
            checkpoints: Checkpoints::default(),
            journal: Journal::default(),
            host,
            length: 0.0,
            budget: (history_bytes as f64 * USABLE_SHARE) as usize,
        };
        timeline.take_outputs();
        timeline.script = Script::starting_at(&timeline.present, 0);
        timeline
    }

    pub fn view(&self) -> View<'_> {
        self.present.simulation.view()
    }

    pub fn status(&self) -> &Status {
        &self.present.status
    }

    pub fn moment(&self) -> Moment {
        self.present.moment
    }

    /// The earliest moment that can be gone back to.
    pub fn start(&self) -> Moment {
        self.script.start().moment
    }

    /// The furthest that the run has got.
    pub fn frontier(&self) -> Moment {
        self.script.frontier
    }

    /// The model time at the start and at the frontier. It counts on through CLEAR.
    pub fn times(&self) -> std::ops::RangeInclusive<f64> {
        self.script.start().simulation.view().elapsed()..=self.length
    }

    /// Whether there is no next moment, unless a command is sent.
    pub fn is_at_end(&self) -> bool {
        self.present.is_stopped() && self.script.leg_end(self.moment().leg).is_none()
    }

    pub fn script(&self) -> &Script {
        &self.script
    }

    /// The journal up to the present.
    pub fn journal(&self) -> impl DoubleEndedIterator<Item = &JournalEntry> + ExactSizeIterator {
        self.journal.before(self.present.lines)
    }

    pub fn history_bytes(&self) -> usize {
        self.checkpoints.size_in_bytes() + self.script.size_in_bytes()
    }

    /// One slice of work. After `Interrupted` the present is at some earlier moment.
    pub(super) fn run(&mut self, until: Moment, budget: u64, watcher: Option<&mut dyn Watcher>) -> Slice {
        let from = self.moment();
        let mut outside = Outside { script: &self.script, host: Some(&mut *self.host), interrupt: None };
        let slice = self.present.run(until, budget, watcher, &mut outside);
        if slice == Slice::Interrupted {
            self.present = self.latest(|saved| saved.moment <= from).clone();
            return slice;
        }
        self.take_outputs();
        if self.moment() >= self.script.frontier {
            self.script.frontier = self.moment();
            self.length = self.view().elapsed();
            self.keep_within_budget();
        }
        if self.moment().entries > from.entries {
            let room = self.budget.saturating_sub(self.script.size_in_bytes());
            self.checkpoints.offer(&self.present, self.start().entries, room);
        }
        slice
    }

    /// Goes to the saved state from which `target` is reached soonest, unless the present is nearer.
    pub(super) fn approach(&mut self, target: Moment) {
        let nearest = self.latest(|saved| saved.moment <= target);
        if self.moment() > target || nearest.moment > self.moment() {
            self.present = nearest.clone();
        }
    }

    /// The latest moment with a saved state, or the present, that comes before model time `time`.
    pub(super) fn moment_before(&self, time: f64) -> Moment {
        let is_before = |cursor: &Cursor| cursor.simulation.view().elapsed() < time;
        let saved = self.latest(is_before).moment;
        if is_before(&self.present) { saved.max(self.moment()) } else { saved }
    }

    /// Goes to the latest saved state that comes before `moment`, or else to the start.
    pub(super) fn rewind_before(&mut self, moment: Moment) {
        self.present = self.latest(|saved| saved.moment < moment).clone();
    }

    /// Carries out typed statements at the present moment. What came after it is forgotten.
    pub(super) fn send(&mut self, text: &str) -> Result<(), Diagnostic> {
        // The trial has a tape of its own, so that a refused command leaves the recorded future as it was.
        let trial_script = Script::starting_at(&self.present, 0);
        let mut sent = self.present.clone();
        let host = Some(&mut *self.host as &mut (dyn Host + Send));
        sent.send(text, &mut Outside { script: &trial_script, host, interrupt: None })?;
        sent.answers = self.present.answers;

        let is_first_move = self.moment() == self.start();
        self.script.cut(&self.present);
        self.checkpoints.drop_after(self.moment());
        self.journal.cut(sent.lines);
        self.journal.record(sent.lines, JournalLine::Typed(text.to_owned()));
        sent.lines += 1;
        self.present = sent;
        self.take_outputs();
        if is_first_move {
            self.script = Script::starting_at(&self.present, self.script.edition + 1);
        } else {
            self.script.begin_leg(&self.present);
        }
        self.length = self.view().elapsed();
        self.keep_within_budget();
        Ok(())
    }

    /// The last blocks that a transact entered, at most `count` of them, oldest first.
    pub fn recent_path(&self, transact: u64, count: usize) -> Vec<Visit> {
        let now = self.moment();
        let is_near = |saved: &&Cursor| saved.moment <= now && now.entries - saved.moment.entries <= PATH_REACH;
        let born = self.view().transact(transact).map_or(0.0, |found| self.view().clock() - found.mark_time());
        let birth = self.view().elapsed() - born;
        let before_birth = self.saved().filter(is_near).filter(|saved| saved.simulation.view().elapsed() < birth);
        let earliest = || self.saved().filter(is_near).min_by_key(|saved| saved.moment);
        let Some(mut cursor) = before_birth.max_by_key(|saved| saved.moment).or_else(earliest).cloned() else {
            return Vec::new();
        };
        let mut tracker = PathTracker { transact, count, visits: VecDeque::new() };
        let mut outside = Outside { script: &self.script, host: None, interrupt: None };
        loop {
            let from = cursor.moment;
            cursor.run(now, PATH_REACH, Some(&mut tracker), &mut outside);
            if cursor.moment == from {
                return tracker.visits.into();
            }
        }
    }

    fn saved(&self) -> impl Iterator<Item = &Cursor> {
        self.script.leg_starts().chain(self.checkpoints.iter())
    }

    fn latest(&self, fits: impl Fn(&Cursor) -> bool) -> &Cursor {
        self.saved().filter(|saved| fits(saved)).max_by_key(|saved| saved.moment).unwrap_or(self.script.start())
    }

    fn take_outputs(&mut self) {
        for (number, output) in self.present.take_outputs() {
            self.journal.record(number, output.into());
        }
    }

    /// Checkpoints can be thinned but the script cannot: when it grows too large, history begins anew from here.
    fn keep_within_budget(&mut self) {
        let script_bytes = self.script.size_in_bytes();
        let unavoidable = self.script.start().simulation.size_in_bytes();
        if script_bytes - unavoidable > self.budget / 2 {
            self.checkpoints = Checkpoints::default();
            self.script = Script::starting_at(&self.present, self.script.edition + 1);
        } else {
            self.checkpoints.shrink(
                self.budget.saturating_sub(script_bytes),
                self.start().entries,
                self.moment().entries,
            );
        }
    }
}

struct PathTracker {
    transact: u64,
    count: usize,
    visits: VecDeque<Visit>,
}

impl Watcher for PathTracker {
    fn notify(&mut self, event: Event, view: View<'_>) {
        match event {
            Event::Entered { transact, block, .. } if transact == self.transact => {
                self.visits.push_back(Visit { block, clock: view.clock() });
                if self.visits.len() > self.count {
                    self.visits.pop_front();
                }
            }
            // Numbers are given out again after a CLEAR.
            Event::Cleared => self.visits.clear(),
            _ => {}
        }
    }

    fn pauses_at(&mut self, _moment: Moment) -> bool {
        false
    }
}

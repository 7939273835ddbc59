//! A simulation that knows which moment of the run it is at, and can be taken forward to any later one.

use super::script::{Outside, TapeHead};
use crate::diagnostic::Diagnostic;
use crate::engine::{Event, Observer, Output, Simulation, Status, View};

/// Names a state of the run. Later moments compare greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    /// How many commands the user has sent.
    pub leg: u32,
    /// Block entries so far.
    pub entries: u64,
    /// Refusals and changes of the clock since the last entry.
    pub ticks: u32,
}

impl Moment {
    pub const LAST: Self = Self { leg: u32::MAX, entries: u64::MAX, ticks: u32::MAX };

    /// The ticks of a run that has stopped: it has made all that it can, and they were not always counted.
    const ALL_TICKS: u32 = u32::MAX;
}

/// Sees the moves of a run as a cursor makes them.
pub(super) trait Watcher {
    fn notify(&mut self, event: Event, view: View<'_>);

    /// Asked after each move. `true` ends the cursor's slice of work at that moment.
    fn pauses_at(&mut self, moment: Moment) -> bool;
}

/// How a slice of work ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slice {
    Done,
    /// At the watcher's wish.
    Paused,
    /// Inside a PLUS call. The cursor's state is not one of the run's, and must be thrown away.
    Interrupted,
}

/// How often to ask for one more entry when the engine has returned between two, where ticks were not counted.
const TRIES_TO_REACH_AN_ENTRY: u32 = 8;

#[derive(Clone)]
pub(super) struct Cursor {
    pub simulation: Simulation,
    pub moment: Moment,
    /// Never `Paused`.
    pub status: Status,
    /// How many of the host's answers it has had.
    pub answers: usize,
    /// How many journal lines lie behind it.
    pub lines: u64,
}

impl Cursor {
    /// `status` is what the simulation last returned.
    pub fn new(simulation: Simulation, status: Status) -> Self {
        let mut cursor = Self { simulation, moment: Moment::default(), status: Status::Running, answers: 0, lines: 0 };
        cursor.settle(status);
        cursor
    }

    pub fn is_stopped(&self) -> bool {
        self.status != Status::Running
    }

    /// Makes at most `budget` entries, and never passes `until`.
    pub fn run(
        &mut self,
        until: Moment,
        budget: u64,
        watcher: Option<&mut dyn Watcher>,
        outside: &mut Outside<'_>,
    ) -> Slice {
        if self.moment >= until {
            return Slice::Done;
        }
        let mut limit = if until.leg == self.moment.leg { until } else { Moment::LAST };
        if let Some((end, next)) = outside.script.leg_end(self.moment.leg) {
            if self.moment >= end || self.is_stopped() {
                self.clone_from(next);
                let pauses = watcher.is_some_and(|watcher| watcher.pauses_at(self.moment));
                return if pauses { Slice::Paused } else { Slice::Done };
            }
            limit = limit.min(end);
        }
        if self.is_stopped() {
            return Slice::Done;
        }

        let entries = budget.min(limit.entries - self.moment.entries);
        let mut host = TapeHead { outside, position: &mut self.answers, was_interrupted: false };
        let mut counter =
            TickCounter { moment: self.moment, entries: self.moment.entries, limit, watcher, is_paused: false };
        let mut status;
        if entries == 0 || counter.watcher.is_some() {
            status = self.simulation.run(entries.max(1), Some(&mut counter), &mut host);
        } else {
            status = self.simulation.run(entries, None, &mut host);
            let reached = self.simulation.steps();
            let returned_early = reached < self.moment.entries + entries;
            for _ in 0..TRIES_TO_REACH_AN_ENTRY {
                if !returned_early || status != Status::Running || self.simulation.steps() > reached {
                    break;
                }
                status = self.simulation.run(1, None, &mut host);
            }
        }
        if host.was_interrupted {
            return Slice::Interrupted;
        }
        self.moment = counter.moment;
        self.settle(status);
        if counter.is_paused { Slice::Paused } else { Slice::Done }
    }

    /// Carries out statements typed by the user, and begins a new leg. If they are refused it must be thrown away.
    pub fn send(&mut self, text: &str, outside: &mut Outside<'_>) -> Result<(), Diagnostic> {
        let mut host = TapeHead { outside, position: &mut self.answers, was_interrupted: false };
        self.simulation.send(text, &mut host)?;
        let status = self.simulation.run(0, None, &mut host);
        self.moment = Moment { leg: self.moment.leg + 1, entries: self.simulation.steps(), ticks: 0 };
        self.settle(status);
        Ok(())
    }

    /// The reports and journal lines made since the last call, each with its number in the journal.
    pub fn take_outputs(&mut self) -> impl Iterator<Item = (u64, Output)> + use<> {
        let outputs = self.simulation.take_outputs();
        let first = self.lines;
        self.lines += outputs.len() as u64;
        (first..).zip(outputs)
    }

    fn settle(&mut self, status: Status) {
        if self.moment.entries != self.simulation.steps() {
            self.moment = Moment { entries: self.simulation.steps(), ticks: 0, ..self.moment };
        }
        self.status = if status == Status::Paused { Status::Running } else { status };
        if self.is_stopped() {
            self.moment.ticks = Moment::ALL_TICKS;
        }
    }
}

/// Keeps track of the moment while the engine runs.
struct TickCounter<'a> {
    moment: Moment,
    /// As of the latest event.
    entries: u64,
    limit: Moment,
    watcher: Option<&'a mut dyn Watcher>,
    is_paused: bool,
}

impl Observer for TickCounter<'_> {
    fn notify(&mut self, event: Event, view: View<'_>) {
        self.entries = view.steps();
        if let Some(watcher) = &mut self.watcher {
            watcher.notify(event, view);
        }
    }

    fn wants_pause(&mut self) -> bool {
        let ticks = if self.entries == self.moment.entries { self.moment.ticks.saturating_add(1) } else { 0 };
        self.moment = Moment { entries: self.entries, ticks, ..self.moment };
        self.is_paused = self.watcher.as_mut().is_some_and(|watcher| watcher.pauses_at(self.moment));
        self.is_paused || self.moment >= self.limit
    }
}

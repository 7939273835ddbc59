//! All that a replay needs besides a checkpoint: what the outside world answered, and where the user stepped in.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::cursor::{Cursor, Moment};
use crate::engine::{FileFault, Host};

/// A stretch of the run between two of the user's commands. A replay never sends a command again: it goes on from
/// the state that the command left.
#[derive(Clone)]
struct Leg {
    start: Arc<Cursor>,
    /// Where the next command was sent.
    end: Option<Moment>,
}

/// The recorded run, from which any number of cursors can replay it. Copies are cheap.
#[derive(Clone)]
pub struct Script {
    legs: Arc<Vec<Leg>>,
    tape: Arc<Mutex<Tape>>,
    /// The furthest that the run has got.
    pub(super) frontier: Moment,
    /// Changes when what was recorded stops being true, or is forgotten.
    pub(super) edition: u64,
}

impl Script {
    pub(super) fn starting_at(start: &Cursor, edition: u64) -> Self {
        Self {
            legs: Arc::new(vec![Leg { start: Arc::new(start.clone()), end: None }]),
            tape: Arc::new(Mutex::new(Tape { first: start.answers, answers: Vec::new(), bytes: 0 })),
            frontier: start.moment,
            edition,
        }
    }

    pub(super) fn start(&self) -> &Cursor {
        &self.legs[0].start
    }

    fn leg(&self, number: u32) -> Option<&Leg> {
        self.legs.get(number.checked_sub(self.start().moment.leg)? as usize)
    }

    pub(super) fn leg_starts(&self) -> impl Iterator<Item = &Cursor> {
        self.legs.iter().map(|leg| &*leg.start)
    }

    /// Where a leg ends and the state that the next begins with; `None` for the last leg.
    pub(super) fn leg_end(&self, number: u32) -> Option<(Moment, &Cursor)> {
        Some((self.leg(number)?.end?, &self.leg(number + 1)?.start))
    }

    /// Drops everything after `cursor`.
    pub(super) fn cut(&mut self, cursor: &Cursor) {
        if cursor.moment < self.frontier || cursor.answers < self.tape().end() {
            self.edition += 1;
            // Copies of the script keep the tape that goes with their legs.
            let mut tape = self.tape().clone();
            tape.cut(cursor.answers);
            self.tape = Arc::new(Mutex::new(tape));
        }
        let legs = Arc::make_mut(&mut self.legs);
        legs.retain(|leg| leg.start.moment.leg <= cursor.moment.leg);
        legs.last_mut().into_iter().for_each(|leg| leg.end = None);
        self.frontier = cursor.moment;
    }

    /// Ends the last leg at the frontier and goes on from `start`.
    pub(super) fn begin_leg(&mut self, start: &Cursor) {
        let legs = Arc::make_mut(&mut self.legs);
        legs.last_mut().into_iter().for_each(|leg| leg.end = Some(self.frontier));
        legs.push(Leg { start: Arc::new(start.clone()), end: None });
        self.frontier = start.moment;
    }

    pub(super) fn size_in_bytes(&self) -> usize {
        self.tape().bytes + self.leg_starts().map(|start| start.simulation.size_in_bytes()).sum::<usize>()
    }

    fn tape(&self) -> MutexGuard<'_, Tape> {
        self.tape.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Clone)]
enum Answer {
    Read(Result<Option<String>, FileFault>),
    Written(Result<(), FileFault>),
    Date(String),
}

impl Answer {
    fn size_in_bytes(&self) -> usize {
        let text = match self {
            Self::Read(Ok(Some(text))) | Self::Date(text) => text.len(),
            _ => 0,
        };
        // The vector that holds the answers may be half empty.
        2 * size_of::<Self>() + text
    }
}

/// The host's answers in the order in which they were asked for.
#[derive(Clone)]
struct Tape {
    /// How many earlier answers have been forgotten.
    first: usize,
    answers: Vec<Answer>,
    bytes: usize,
}

impl Tape {
    fn end(&self) -> usize {
        self.first + self.answers.len()
    }

    fn cut(&mut self, count: usize) {
        let kept = count.saturating_sub(self.first).min(self.answers.len());
        self.bytes -= self.answers.drain(kept..).map(|answer| answer.size_in_bytes()).sum::<usize>();
    }
}

/// The world as a cursor meets it.
pub(super) struct Outside<'a> {
    pub script: &'a Script,
    /// Asked only what the tape has no answer to. A cursor that only replays has none.
    pub host: Option<&'a mut (dyn Host + Send)>,
    /// Abandons a PLUS call that goes on for too long, where there is no host to be asked.
    pub interrupt: Option<&'a AtomicBool>,
}

/// A host that answers from the tape as far as it goes, so that a replay reads what the run read and writes nothing.
pub(super) struct TapeHead<'a, 'b> {
    pub outside: &'a mut Outside<'b>,
    pub position: &'a mut usize,
    pub was_interrupted: bool,
}

impl TapeHead<'_, '_> {
    fn answer(&mut self, ask: impl FnOnce(&mut dyn Host) -> Answer) -> Option<Answer> {
        let mut tape = self.outside.script.tape();
        let index = self.position.checked_sub(tape.first)?;
        if index == tape.answers.len() {
            let answer = ask(self.outside.host.as_deref_mut()?);
            tape.bytes += answer.size_in_bytes();
            tape.answers.push(answer);
        }
        *self.position += 1;
        tape.answers.get(index).cloned()
    }
}

impl Host for TapeHead<'_, '_> {
    fn read(&mut self, name: &str) -> Result<Option<String>, FileFault> {
        match self.answer(|host| Answer::Read(host.read(name))) {
            Some(Answer::Read(text)) => text,
            _ => Err(FileFault::Failed),
        }
    }

    fn write(&mut self, name: &str, text: &str) -> Result<(), FileFault> {
        match self.answer(|host| Answer::Written(host.write(name, text))) {
            Some(Answer::Written(outcome)) => outcome,
            _ => Err(FileFault::Failed),
        }
    }

    fn date_time(&mut self) -> String {
        match self.answer(|host| Answer::Date(host.date_time())) {
            Some(Answer::Date(date)) => date,
            _ => String::new(),
        }
    }

    fn is_cancelled(&mut self) -> bool {
        self.was_interrupted |= self.outside.interrupt.is_some_and(|flag| flag.load(Ordering::Relaxed));
        self.was_interrupted |= self.outside.host.as_mut().is_some_and(|host| host.is_cancelled());
        self.was_interrupted
    }
}

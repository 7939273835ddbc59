//! What a run hands back: its status, its journal and its error stop.

use super::results::{Datum, Results};
use super::value::shown_time;
use crate::diagnostic::{Diagnostic, Field, Message, Place, StatementId};

/// Why [`Simulation::run`](super::Simulation::run) returned.
#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// There is more to do: call it again.
    Running,
    /// The observer asked for it. There is more to do.
    Paused,
    /// Every command has been carried out.
    Finished,
    /// By HALT, the end of a STEP or a STOP condition. CONTINUE goes on.
    Halted,
    /// By EXIT or `Exit`.
    Exited,
    /// An error stop. The state is left as it was, and the remaining commands are dropped.
    Failed(Box<ErrorStop>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopCause {
    /// A statement could not be carried out, or a limit was reached.
    Fault,
    /// Both events chains are empty. The block and the transact are those of one of the waiters, if there are any.
    NothingCanMove,
    /// A loop that takes no model time.
    ClockStandsStill,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ErrorStop {
    pub cause: StopCause,
    pub message: Message,
    pub hint: Option<Message>,
    pub clock: f64,
    pub transact: Option<u64>,
    /// The block that the transact was about to enter.
    pub block: Option<u32>,
    /// Absent for a statement that is not in the document.
    pub statement: Option<StatementId>,
    /// The block or command at fault, as a listing has it. Empty if there is none.
    pub source: String,
}

impl ErrorStop {
    /// The whole story in one message: the reason, the transact, the block and the clock.
    pub fn diagnostic(&self) -> Diagnostic {
        let (reason, source) = (self.message.clone(), &self.source);
        let clock = shown_time(self.clock);
        let message = match (self.transact, self.block) {
            (Some(transact), Some(block)) => crate::message!(
                "stop-in-block",
                reason = reason,
                transact = transact,
                block = block,
                source = source,
                clock = clock
            ),
            _ if source.is_empty() => crate::message!("stop-in-run", reason = reason, clock = clock),
            _ => crate::message!("stop-in-statement", reason = reason, source = source, clock = clock),
        };
        let place = self.statement.map(|statement| Place::new(statement, Field::Whole));
        Diagnostic { hint: self.hint.clone(), place, ..Diagnostic::error(message) }
    }
}

/// Something that a run has to show.
#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    Report(Box<Results>),
    /// The answer to a SHOW.
    Shown {
        expression: String,
        value: Datum,
    },
    /// Any other line of the journal: a traced entry, a halt, a row of an ANOVA table.
    Journal(Message),
}

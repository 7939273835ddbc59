//! Watching a run move by move. Watching never changes it.

use super::View;

/// Transacts are given by their numbers. Block 0 is where a transact is before it enters its GENERATE.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// Also for a waiter that enters its SEIZE or ENTER during another's RELEASE or LEAVE.
    Entered {
        transact: u64,
        from: u32,
        block: u32,
    },
    /// When one retest stands for many like waiters, only the first of them is reported.
    Refused {
        transact: u64,
        block: u32,
    },
    /// For a GENERATE, which it has yet to enter, or in a SPLIT.
    Created {
        transact: u64,
        block: u32,
        parent: Option<u64>,
    },
    Destroyed {
        transact: u64,
        block: u32,
    },
    /// An UNLINK, DISPLACE, PREEMPT or FUNAVAIL gave it a new destination, which it has yet to enter.
    Sent {
        transact: u64,
        by: u32,
        to: u32,
    },
    ClockMoved {
        from: f64,
        to: f64,
    },
    /// RESET: statistics start again.
    Reset,
    /// CLEAR: every transact is gone and the clock is at 0.
    Cleared,
}

pub trait Observer {
    /// Called for each event in order, once the move that caused it is complete: `view` shows the state after it.
    fn notify(&mut self, event: Event, view: View<'_>);

    /// Asked after each entry, refusal and change of the clock. `true` makes the run return
    /// [`Status::Paused`](super::Status::Paused).
    fn wants_pause(&mut self) -> bool {
        false
    }
}

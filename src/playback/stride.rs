//! The sizes of a step, forward or back.

use crate::engine::{Event, View, Whereabouts};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    /// One move: a block entry, a refusal or a change of the clock.
    Block,
    /// Until the moving transact comes to rest; or, given a transact, until that one's next move.
    Transact(Option<u64>),
    /// Until the clock changes.
    Clock,
}

impl Stride {
    /// Whether a step of this size ends with the move that caused `event`.
    pub(super) fn ends_with(self, event: Event, view: View<'_>) -> bool {
        match (self, event) {
            (Self::Block, _) | (Self::Clock, Event::ClockMoved { .. } | Event::Cleared) => true,
            (Self::Transact(Some(chosen)), event) => mover(event) == Some(chosen),
            (Self::Transact(None), Event::Refused { .. }) => true,
            (Self::Transact(None), Event::Entered { transact, .. }) => {
                view.transact(transact).is_none_or(|moved| moved.whereabouts() != Whereabouts::Ready)
            }
            _ => false,
        }
    }
}

/// The transact that an event moves or stops.
pub(super) fn mover(event: Event) -> Option<u64> {
    match event {
        Event::Entered { transact, .. } | Event::Refused { transact, .. } | Event::Sent { transact, .. } => {
            Some(transact)
        }
        _ => None,
    }
}

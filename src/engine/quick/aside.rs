//! The quick forms that take the whole state, and not only its floor.

use super::Quick;
use crate::engine::blocks::{Attempt, Flow};
use crate::engine::chains::NONE;
use crate::engine::evaluate::Mover;
use crate::engine::fault::Outcome;
use crate::engine::state::Cell;
use crate::language::EntityKind;

impl Mover<'_> {
    /// Nothing, with nothing changed, if it takes the general rule.
    #[inline(never)]
    pub(in crate::engine) fn perform_aside(&mut self, attempt: Attempt) -> Option<Outcome<Flow>> {
        let slot = attempt.transact;
        Some(match self.state.blocks[attempt.here].quick {
            // Those of these two that the floor could not do.
            Quick::Terminate(count) => self.terminate(attempt, count),
            Quick::Release(facility) => {
                let facility = self.state.floor().target(EntityKind::Facility, facility, slot)?;
                self.release(attempt, facility)
            }
            Quick::Link { chain, key, exit } => Ok(self.link_quickly(attempt, chain, key, exit)?),
            Quick::Unlink { chain, destination, limit, exit } => {
                let found = self.unlink_from_front(chain, limit, (attempt.here, destination));
                Ok(if found { Flow::Onward } else { Flow::To(exit) })
            }
            _ => return None,
        })
    }

    #[inline(always)]
    fn link_quickly(&mut self, attempt: Attempt, chain: u32, key: Option<Cell>, exit: u32) -> Option<Flow> {
        let key = key.map(|key| self.state.transacts.cells.get(attempt.transact, key));
        if key.is_some_and(|key| key.is_nan() || !self.takes_key(chain, attempt.here)) {
            return None;
        }
        if !self.state.set_link_indicator(chain) && exit != NONE {
            return Some(Flow::To(exit));
        }
        match key {
            Some(key) => self.state.link_by_key(attempt.transact, chain, attempt.here, key),
            None => self.state.link_before(attempt.transact, chain, NONE),
        }
        Some(Flow::Rest)
    }
}

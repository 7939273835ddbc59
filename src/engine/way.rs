//! The moving transact's way from block to block, and the counts that it leaves behind.

use super::blocks::{Attempt, Flow};
use super::chains::NONE;
use super::state::{Floor, Turn};

/// How far the moving transact has got.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub slot: u32,
    /// The block that it is to try. As an index, it steps through the blocks at no cost.
    pub here: usize,
    /// The last block that it has entered, if it does not count there yet; otherwise `NONE`. Quick forms read no
    /// counts, so a transact that passes through them is counted only where it stops.
    pub uncounted: u32,
}

impl From<Turn> for Way {
    #[inline(always)]
    fn from(turn: Turn) -> Self {
        Self::new(turn.slot, turn.next, NONE)
    }
}

impl Way {
    #[inline(always)]
    pub fn new(slot: u32, block: u32, uncounted: u32) -> Self {
        Self { slot, here: block as usize, uncounted }
    }

    #[inline(always)]
    pub fn block(self) -> u32 {
        self.here as u32
    }

    #[inline(always)]
    pub fn attempt(self) -> Attempt {
        Attempt { transact: self.slot, here: self.block(), is_probe: false }
    }
}

/// Why a transact is not going on over the floor.
pub(super) enum Halt {
    AtRest,
    LowOnFuel,
    /// Its block takes more than the floor.
    Unable,
}

impl Floor<'_> {
    /// The transact that is to move once another has come to rest, if nothing else is to be done first.
    #[inline(always)]
    pub(super) fn next_way(&mut self) -> Option<Way> {
        if self.fuel.is_low() { None } else { self.take_next().map(Way::from) }
    }

    /// Keeps the counts after an attempt, and tells whether the transact goes on.
    #[inline(always)]
    pub(super) fn follow(&mut self, way: &mut Way, flow: Flow) -> bool {
        let (slot, here, block) = (way.slot, way.here, way.block());
        match flow {
            Flow::Onward => (way.uncounted, way.here) = (block, here + 1),
            Flow::To(next) => (way.uncounted, way.here) = (block, next as usize),
            Flow::Gone => {}
            Flow::Sent => self.recount(slot, block),
            Flow::Rest => {
                self.transact(slot).next = block + 1;
                self.recount(slot, block);
            }
            Flow::Refused => {
                self.transact(slot).was_delayed = true;
                self.stop_short(way);
                return false;
            }
        }
        self.blocks[here].entries += 1;
        self.fuel.burn();
        matches!(flow, Flow::Onward | Flow::To(_))
    }

    /// Brings the transact up to date: it is in the last block that it entered, and is about to try the next.
    #[inline(always)]
    pub(super) fn stop_short(&mut self, way: &mut Way) {
        self.transact(way.slot).next = way.block();
        if way.uncounted != NONE {
            self.recount(way.slot, std::mem::replace(&mut way.uncounted, NONE));
        }
    }
}

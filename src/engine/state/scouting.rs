//! Asks the processor for a transact some moves before its turn.
//!
//! A crowd of transacts does not fit in the cache, and on a linked chain each is found only when the one before it has
//! come from memory. So a transact that joins a chain in a crowd is named by one that joined a little earlier. This
//! is only a hint: a wrong or stale name changes nothing but the speed.

use prefetch_index::prefetch_index;

use super::Transact;
use crate::engine::chains::NONE;

/// How many moves ahead a transact is asked for.
pub(super) const LEAD: usize = 16;

#[inline(always)]
pub(super) fn fetch(pool: &[Transact], slot: u32) {
    if let Some(transact) = pool.get(slot as usize) {
        // Both halves of it.
        prefetch_index(std::slice::from_ref(transact), 0);
        prefetch_index(std::slice::from_ref(&transact.number), 0);
    }
}

/// The latest transacts to have joined a chain.
#[derive(Clone, Debug)]
pub(super) struct Trail {
    slots: [u32; LEAD],
    count: usize,
}

impl Default for Trail {
    fn default() -> Self {
        Self { slots: [NONE; LEAD], count: 0 }
    }
}

impl Trail {
    #[inline]
    pub fn add(&mut self, pool: &mut [Transact], slot: u32) {
        let earlier = std::mem::replace(&mut self.slots[self.count % LEAD], slot);
        self.count += 1;
        if let Some(earlier) = pool.get_mut(earlier as usize) {
            earlier.follower = slot;
        }
    }
}

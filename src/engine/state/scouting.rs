//! Asks the processor for a transact, and for what it will touch, some moves before its turn.
//!
//! A crowd of transacts does not fit in the cache, and on a linked chain each is found only when the one before it has
//! come from memory. So a transact that joins a chain in a crowd is named by one that joined a little earlier. All
//! this is only hints: a wrong or stale name changes nothing but the speed.

use std::hint::cold_path;

use prefetch_index::prefetch_index;

use super::extras::ExtrasPool;
use super::{Cells, Floor, Place, Transact};
use crate::engine::chains::{Families, MOST_IN_CACHE, NONE, Upcoming};

/// How many moves ahead a transact is asked for.
pub(super) const LEAD: usize = 16;

/// So many extras, or waiting families, are not worth asking for.
const MOST_AT_HAND: usize = 2048;

/// The parts of the state that a transact leads to.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Scout<'a> {
    pool: &'a [Transact],
    cells: &'a Cells,
    extras: &'a ExtrasPool,
    families: &'a Families,
}

impl Scout<'_> {
    #[inline(always)]
    pub fn sees_crowd(self) -> bool {
        is_crowd(self.pool)
    }

    /// A transact and its cells. `slot` may be `NONE`.
    #[inline(always)]
    pub fn fetch(self, slot: u32) {
        fetch_transact(self.pool, slot);
        self.cells.fetch(slot);
    }

    /// In a crowd, the one that was behind this one on the chain that it has just left.
    #[inline(always)]
    pub fn fetch_successor(self, slot: u32) {
        if self.sees_crowd() {
            cold_path();
            self.fetch(self.pool[slot as usize].links.after);
        }
    }

    /// The same where a whole chain moves at once, so that one further behind is needed.
    #[inline(always)]
    pub fn fetch_follower(self, slot: u32) {
        if self.sees_crowd() {
            cold_path();
            let Transact { place, links, follower, .. } = self.pool[slot as usize];
            if let Some(next) = self.pool.get(links.after as usize) {
                // A cohort's retest reaches as far as the next waiter but one.
                self.fetch(if matches!(place, Place::Retry(_)) { next.links.after } else { follower });
            }
        }
    }

    /// Each thing is asked for once that which leads to it has had time to come.
    #[inline(always)]
    pub fn look_ahead(self, upcoming: Upcoming) {
        self.fetch(upcoming.transact(LEAD));
        if self.extras.count().max(self.families.count()) > MOST_AT_HAND {
            follow_leads(self.pool, self.extras, self.families, upcoming);
        }
    }
}

#[inline(always)]
fn is_crowd(pool: &[Transact]) -> bool {
    pool.len() > MOST_IN_CACHE
}

#[inline(always)]
pub(super) fn fetch_transact(pool: &[Transact], slot: u32) {
    if let Some(transact) = pool.get(slot as usize) {
        // Both halves of it.
        prefetch_index(std::slice::from_ref(transact), 0);
        prefetch_index(std::slice::from_ref(&transact.number), 0);
    }
}

#[inline(never)]
fn follow_leads(pool: &[Transact], extras: &ExtrasPool, families: &Families, upcoming: Upcoming) {
    let are_families_many = families.count() > MOST_AT_HAND;
    if let Some(transact) = pool.get(upcoming.transact(LEAD * 2 / 3) as usize) {
        extras.fetch(transact);
        if are_families_many {
            families.fetch(transact.family, transact.next);
        }
    }
    if are_families_many && let Some(transact) = pool.get(upcoming.transact(LEAD / 3) as usize) {
        fetch_transact(pool, families.guess_waiter(transact.family, transact.next));
    }
}

impl Floor<'_> {
    #[inline(always)]
    pub fn scout(&self) -> Scout<'_> {
        Scout { pool: self.pool, cells: self.cells, extras: self.extras, families: &self.match_chains.families }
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
        // Followers are read only in a crowd.
        if !is_crowd(pool) {
            return;
        }
        let earlier = std::mem::replace(&mut self.slots[self.count % LEAD], slot);
        self.count += 1;
        if let Some(earlier) = pool.get_mut(earlier as usize) {
            earlier.follower = slot;
        }
    }
}

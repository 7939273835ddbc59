//! Match chains: the members of one assembly set that wait in one ASSEMBLE, GATHER or MATCH.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::scouting::{Trail, fetch};
use super::{Floor, Place, Transact};
use crate::engine::chains::List;

#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct MatchChains {
    /// By block and assembly set.
    families: FxHashMap<(u32, u64), Family>,
    trail: Trail,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Family {
    pub waiting: List,
    /// How many more must come.
    pub missing: u32,
}

/// What the coming of a transact means to its family.
#[derive(Clone, Copy)]
pub(in crate::engine) enum Coming {
    /// It is a whole family by itself.
    Alone,
    /// It is the first, and now waits.
    First,
    Awaited,
    /// Those who waited are off their chain.
    Last(List),
}

impl MatchChains {
    pub fn of(&self, transact: &Transact, block: u32) -> Option<&Family> {
        self.families.get(&(block, transact.family))
    }

    /// A transact waits in `block` with the others of its family, or else is the first, with one to come.
    pub fn wait(&mut self, pool: &mut [Transact], slot: u32, block: u32) {
        pool[slot as usize].place = Place::MatchChain;
        let entry = self.families.entry((block, pool[slot as usize].family));
        entry.or_insert(Family { waiting: List::default(), missing: 1 }).waiting.push_back(pool, slot);
        self.trail.add(pool, slot);
    }

    /// Counts the coming of a transact. `size` is that of its family, if it is the first.
    #[inline(never)]
    pub fn count(&mut self, pool: &mut [Transact], slot: u32, block: u32, size: u32) -> Coming {
        match self.families.entry((block, pool[slot as usize].family)) {
            Entry::Vacant(_) if size <= 1 => Coming::Alone,
            Entry::Vacant(entry) => {
                pool[slot as usize].place = Place::MatchChain;
                entry.insert(Family { waiting: List::of(pool, slot), missing: size - 1 });
                Coming::First
            }
            Entry::Occupied(entry) if entry.get().missing == 1 => Coming::Last(entry.remove().waiting),
            Entry::Occupied(entry) => {
                entry.into_mut().missing -= 1;
                Coming::Awaited
            }
        }
    }

    pub(super) fn leave(&mut self, pool: &mut [Transact], slot: u32) {
        let Transact { block, family, .. } = pool[slot as usize];
        let Entry::Occupied(mut entry) = self.families.entry((block, family)) else { return };
        let family = entry.get_mut();
        family.waiting.remove(pool, slot);
        family.missing = family.missing.saturating_add(1);
        if family.waiting.is_empty() {
            entry.remove();
        }
    }

    pub fn size_in_bytes(&self) -> usize {
        self.families.len() * 48
    }
}

impl Floor<'_> {
    #[inline(always)]
    pub fn release_family(&mut self, mut waiting: List) {
        while let Some(slot) = waiting.pop_front(self.pool) {
            fetch(self.pool, self.pool[slot as usize].follower);
            self.release_from_match(slot);
        }
    }

    /// Lets a transact leave a match chain, unless it is preempted.
    #[inline(always)]
    pub fn release_from_match(&mut self, slot: u32) {
        if self.transact(slot).preemptions > 0 {
            self.transact(slot).place = Place::Held;
        } else {
            self.make_ready(slot);
        }
    }
}

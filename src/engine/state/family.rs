//! Match chains: the members of one assembly set that wait in one ASSEMBLE, GATHER or MATCH.

use super::scouting::Trail;
use super::{Floor, Place, Transact};
use crate::engine::chains::{Families, Family, List};

#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct MatchChains {
    pub(super) families: Families,
    trail: Trail,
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
        self.families.get(transact.family, block)
    }

    /// A transact waits in `block` with the others of its family, or else is the first, with one to come.
    pub fn wait(&mut self, pool: &mut [Transact], slot: u32, block: u32) {
        match self.families.seat(pool[slot as usize].family, block) {
            (seat, None) => self.begin_family(seat, pool, slot, block, 1),
            (_, Some(family)) => {
                pool[slot as usize].place = Place::MatchChain;
                family.waiting.push_back(pool, slot);
            }
        }
    }

    /// The same, for those that will all leave at once.
    pub fn gather(&mut self, pool: &mut [Transact], slot: u32, block: u32) {
        self.wait(pool, slot, block);
        self.trail.add(pool, slot);
    }

    #[inline(always)]
    fn begin_family(&mut self, seat: usize, pool: &mut [Transact], slot: u32, block: u32, missing: u32) {
        pool[slot as usize].place = Place::MatchChain;
        let assembly_set = pool[slot as usize].family;
        self.families.insert(seat, Family { assembly_set, block, missing, waiting: List::of(pool, slot) });
    }

    /// Counts the coming of a transact. `size` is that of its family, if it is the first.
    #[inline(always)]
    pub fn count(&mut self, pool: &mut [Transact], slot: u32, block: u32, size: u32) -> Coming {
        match self.families.seat(pool[slot as usize].family, block) {
            (_, None) if size <= 1 => Coming::Alone,
            (seat, None) => {
                self.begin_family(seat, pool, slot, block, size - 1);
                Coming::First
            }
            (seat, Some(&mut Family { missing: 1, waiting, .. })) => {
                self.families.remove(seat);
                Coming::Last(waiting)
            }
            (_, Some(family)) => {
                family.missing -= 1;
                Coming::Awaited
            }
        }
    }

    pub(super) fn leave(&mut self, pool: &mut [Transact], slot: u32) {
        let Transact { block, family, .. } = pool[slot as usize];
        let (seat, Some(family)) = self.families.seat(family, block) else { return };
        family.waiting.remove(pool, slot);
        family.missing = family.missing.saturating_add(1);
        if family.waiting.is_empty() {
            self.families.remove(seat);
        }
    }

    pub fn size_in_bytes(&self) -> usize {
        self.families.size_in_bytes()
    }
}

impl Floor<'_> {
    #[inline(always)]
    pub fn release_family(&mut self, mut waiting: List) {
        while let Some(slot) = waiting.pop_front(self.pool) {
            self.scout().fetch_follower(slot);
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

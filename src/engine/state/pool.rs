//! The pool of transacts, their births and their deaths. A dead transact's slot is used again, so none needs an
//! allocation.

use std::ops::{Index, IndexMut};

use super::extras::{Extras, ExtrasPool};
use super::parameters::Cells;
use super::{Floor, Place, State, Transact};
use crate::engine::Event;
use crate::engine::chains::{NONE, Numbering, Slots};
use crate::engine::fault::{Fault, Outcome, fault};

/// The pool grows by no more slots than this at a time.
const LARGEST_GROWTH: usize = 256;

#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct Transacts {
    pub items: Slots<Transact>,
    pub register: Register,
    pub cells: Cells,
    pub extras: ExtrasPool,
}

/// Who is alive.
#[derive(Clone, Debug)]
pub(in crate::engine) struct Register {
    /// The first of the free slots, which are threaded through their links.
    vacancy: u32,
    last_number: u64,
    deaths: u64,
    /// Kept only once the model has asked for a transact by its number.
    by_number: Option<Numbering>,
}

impl Register {
    #[inline(always)]
    fn count(&self) -> usize {
        (self.last_number - self.deaths) as usize
    }
}

impl Default for Register {
    fn default() -> Self {
        Self { vacancy: NONE, last_number: 0, deaths: 0, by_number: None }
    }
}

impl Index<u32> for Transacts {
    type Output = Transact;

    #[inline(always)]
    fn index(&self, slot: u32) -> &Transact {
        &self.items[slot]
    }
}

impl IndexMut<u32> for Transacts {
    #[inline(always)]
    fn index_mut(&mut self, slot: u32) -> &mut Transact {
        &mut self.items[slot]
    }
}

impl Transacts {
    pub fn count(&self) -> usize {
        self.register.count()
    }

    pub fn slots(&self) -> impl Iterator<Item = u32> {
        (0..).zip(self.items.iter()).filter(|(_, transact)| transact.place != Place::Dead).map(|(slot, _)| slot)
    }

    /// Adds free slots to a full pool, up to `limit` in all.
    #[cold]
    fn grow(&mut self, limit: usize) {
        let first = self.items.len();
        let end = limit.min(first + first.clamp(4, LARGEST_GROWTH));
        self.items.extend((first + 1..=end).map(|next| {
            let mut vacant = Transact { place: Place::Dead, ..Transact::new(0, 0, 0) };
            vacant.links.after = if next == end { NONE } else { next as u32 };
            vacant
        }));
        self.cells.cover(end);
        self.register.vacancy = first as u32;
        if self.register.by_number.take_if(|by_number| by_number.capacity() < end).is_some() {
            self.index_numbers();
        }
    }

    /// Before so many are made at once. If they are a good part of the pool, the free slots are put in the order of
    /// memory, which is much quicker to go through than the order in which they were freed.
    pub fn expect_births(&mut self, count: u32) {
        if count as usize > LARGEST_GROWTH.max(self.items.len() / 8) {
            self.register.vacancy = NONE;
            for (slot, vacant) in self.items.iter_mut().enumerate().rev().filter(|(_, one)| one.place == Place::Dead) {
                vacant.links.after = std::mem::replace(&mut self.register.vacancy, slot as u32);
            }
        }
    }

    /// Destroys them all, and starts the numbers again.
    pub fn clear(&mut self) {
        self.items.clear();
        self.cells.cover(0);
        (self.register, self.extras) = Default::default();
    }

    #[inline(always)]
    pub fn extras(&self, slot: u32) -> Option<&Extras> {
        self.extras.of(&self[slot])
    }

    pub fn extras_mut(&mut self, slot: u32) -> &mut Extras {
        self.extras.own(&mut self.items[slot])
    }

    /// From now on, [`Self::find`] takes no time.
    pub fn index_numbers(&mut self) {
        if self.register.by_number.is_none() {
            let mut by_number = Numbering::new(self.items.len());
            self.slots().for_each(|slot| by_number.insert(self[slot].number, slot));
            self.register.by_number = Some(by_number);
        }
    }

    pub fn find(&self, number: u64) -> Option<u32> {
        match &self.register.by_number {
            Some(by_number) => {
                Some(by_number.candidate(number)).filter(|&slot| slot != NONE && self[slot].number == number)
            }
            None => self.slots().find(|&slot| self[slot].number == number),
        }
    }

    pub fn size_in_bytes(&self) -> usize {
        let by_number = self.register.by_number.as_ref().map_or(0, Numbering::size_in_bytes);
        size_of_val(self.items.as_slice()) + self.cells.size_in_bytes() + self.extras.size_in_bytes() + by_number
    }
}

impl Floor<'_> {
    #[inline(always)]
    pub fn has_vacancy(&self) -> bool {
        (self.register.vacancy as usize) < self.pool.len()
    }

    #[inline(always)]
    pub fn has_vacancies(&self, count: u32) -> bool {
        self.register.count() + count as usize <= self.pool.len()
    }

    /// Fills the vacancy with what `new` makes of the next number. It has its parent's cells, or empty ones.
    #[inline(always)]
    pub fn create_transact(&mut self, parent: Option<u32>, new: impl FnOnce(u64) -> Transact) -> u32 {
        let (slot, number) = (self.register.vacancy, self.register.last_number + 1);
        let (transact, vacant) = (new(number), &mut self.pool[slot as usize]);
        (self.register.vacancy, self.register.last_number) = (vacant.links.after, number);
        // A dead transact holds nothing, and the rest means nothing until it joins a chain or a queue.
        let Transact { links, follower, filed_priority, ticket, queued_at, owned, preemptions, extras, .. } = *vacant;
        *vacant =
            Transact { links, follower, filed_priority, ticket, queued_at, owned, preemptions, extras, ..transact };
        if self.cells.are_in_use() {
            match parent {
                Some(parent) => self.cells.copy(parent, slot),
                None => self.cells.empty(slot),
            }
        }
        if let Some(by_number) = &mut self.register.by_number {
            by_number.insert(number, slot);
        }
        if self.is_tracked() {
            let parent = parent.map(|parent| &self.pool[parent as usize]).map(|parent| parent.number);
            let block = if parent.is_some() { transact.block } else { transact.origin };
            self.announce(Event::Created { transact: number, block, parent });
        }
        slot
    }

    /// A SPLIT's copy, with its parent's cells, on the current events chain. There must be a vacancy.
    #[inline(always)]
    pub fn copy_transact(&mut self, parent: u32, block: u32, next: u32) -> u32 {
        let Transact { origin, priority, family, mark_time, is_traced, .. } = *self.transact(parent);
        let since = *self.clock;
        let copy = self.create_transact(Some(parent), |number| Transact {
            family,
            mark_time,
            is_traced,
            since,
            block,
            next,
            ..Transact::new(number, origin, priority)
        });
        if !self.has_stale_counts {
            std::hint::cold_path();
            self.move_count(copy, 0, block);
        }
        self.make_ready(copy);
        copy
    }

    /// It must be [bare](Transact::is_bare).
    #[inline(always)]
    pub fn destroy_transact(&mut self, slot: u32, block: u32) {
        let transact = &mut self.pool[slot as usize];
        (transact.place, transact.links.after) = (Place::Dead, std::mem::replace(&mut self.register.vacancy, slot));
        self.register.deaths += 1;
        if let Some(by_number) = &mut self.register.by_number {
            by_number.remove(transact.number, slot);
        }
        if !self.has_stale_counts {
            std::hint::cold_path();
            let Transact { number, block: from, .. } = *transact;
            self.move_count(slot, from, 0);
            self.announce(Event::Destroyed { transact: number, block });
        }
    }
}

impl State {
    /// Sees that the floor has a vacancy.
    #[inline(always)]
    pub fn make_vacancy(&mut self) -> Outcome {
        if !self.floor().has_vacancy() {
            if self.transacts.items.len() >= self.limits.transacts {
                return Err(self.too_many_transacts());
            }
            self.transacts.grow(self.limits.transacts);
        }
        Ok(())
    }

    #[cold]
    pub fn too_many_transacts(&self) -> Fault {
        fault!("run-too-many-transacts", limit = self.limits.transacts; "run-too-many-transacts-hint")
    }

    /// Takes a transact that is about to be destroyed out of its groups, and takes back its extras.
    pub fn strip(&mut self, slot: u32) {
        self.leave_groups(slot);
        self.transacts.extras.take_back(&mut self.transacts.items[slot]);
    }
}

//! The families that wait at blocks, in a hash table whose seats can be fetched before they are looked at.

use prefetch_index::prefetch_index;

use super::List;

const FEWEST_SEATS: usize = 64;
/// A family's seats for so many blocks in a row lie side by side, so that a pair of MATCHes needs one fetch.
const NEIGHBOURS: u32 = 16;

/// The members of one assembly set that wait in one block.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::engine) struct Family {
    pub assembly_set: u64,
    pub block: u32,
    /// How many more must come.
    pub missing: u32,
    /// Empty in a vacant seat.
    pub waiting: List,
}

impl Family {
    #[inline(always)]
    fn is_present(&self) -> bool {
        !self.waiting.is_empty()
    }
}

#[derive(Clone, Debug)]
pub(in crate::engine) struct Families {
    /// A power of two, at most half taken. A family is in the first vacant one from its home on.
    seats: Vec<Family>,
    count: usize,
}

impl Default for Families {
    fn default() -> Self {
        Self { seats: vec![Family::default(); FEWEST_SEATS], count: 0 }
    }
}

impl Families {
    pub fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    fn wrapped(&self, seat: usize) -> usize {
        seat & (self.seats.len() - 1)
    }

    #[inline(always)]
    fn home(&self, assembly_set: u64, block: u32) -> usize {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        let mixed = (assembly_set ^ u64::from(block / NEIGHBOURS) << 40).wrapping_mul(ODD);
        self.wrapped(((mixed ^ mixed >> 32).wrapping_mul(ODD) >> 32) as usize)
    }

    /// A family's seat, or the vacant one that it would take.
    #[inline(always)]
    pub fn seat(&mut self, assembly_set: u64, block: u32) -> (usize, Option<&mut Family>) {
        let seat = self.search(assembly_set, block);
        (seat, Some(&mut self.seats[seat]).filter(|family| family.is_present()))
    }

    #[inline(always)]
    pub fn get(&self, assembly_set: u64, block: u32) -> Option<&Family> {
        Some(&self.seats[self.search(assembly_set, block)]).filter(|family| family.is_present())
    }

    #[inline(always)]
    fn search(&self, assembly_set: u64, block: u32) -> usize {
        let mut seat = self.home(assembly_set, block);
        while let other = &self.seats[seat]
            && other.is_present()
            && (other.assembly_set, other.block) != (assembly_set, block)
        {
            seat = self.wrapped(seat + 1);
        }
        seat
    }

    /// `seat` is the vacant one that [`Self::seat`] has just given.
    #[inline(always)]
    pub fn insert(&mut self, seat: usize, family: Family) {
        self.seats[seat] = family;
        self.count += 1;
        if self.count > self.seats.len() / 2 {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let seats = vec![Family::default(); 2 * self.seats.len()];
        for family in std::mem::replace(&mut self.seats, seats).into_iter().filter(|old| old.is_present()) {
            let seat = self.search(family.assembly_set, family.block);
            self.seats[seat] = family;
        }
    }

    /// Those that had to pass the seat move back, so that no search stops short of them.
    #[inline(always)]
    pub fn remove(&mut self, mut seat: usize) {
        let mut later = self.wrapped(seat + 1);
        while let other = self.seats[later]
            && other.is_present()
        {
            let steps_from = |start: usize| self.wrapped(later.wrapping_sub(start));
            if steps_from(self.home(other.assembly_set, other.block)) >= steps_from(seat) {
                self.seats[std::mem::replace(&mut seat, later)] = other;
            }
            later = self.wrapped(later + 1);
        }
        self.seats[seat].waiting = List::default();
        self.count -= 1;
    }

    /// Asks the processor for the seats at which a search will begin.
    #[inline(always)]
    pub fn fetch(&self, assembly_set: u64, block: u32) {
        let home = self.home(assembly_set, block);
        prefetch_index(&self.seats, home);
        prefetch_index(&self.seats, home + 2);
    }

    /// The first to wait of a family in this block or near it, if it is in its home or the next seat; else anyone.
    #[inline(always)]
    pub fn guess_waiter(&self, assembly_set: u64, block: u32) -> u32 {
        let home = self.home(assembly_set, block);
        let seat = home + usize::from(self.seats[home].assembly_set != assembly_set);
        self.seats[self.wrapped(seat)].waiting.head
    }

    pub fn size_in_bytes(&self) -> usize {
        size_of_val(&self.seats[..])
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn families_are_found_as_in_a_map() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
        let (mut families, mut plain) = (Families::default(), BTreeMap::new());
        for turn in 0..60_000 {
            // More and more sets, so that the table is crowded at each of its sizes.
            let (assembly_set, block) =
                (random.random_range(0..8 + u64::from(turn) / 500), random.random_range(13..20));
            let (seat, found) = families.seat(assembly_set, block);
            assert_eq!(found.map(|family| family.waiting.head), plain.get(&(assembly_set, block)).copied());
            if plain.remove(&(assembly_set, block)).is_some() {
                families.remove(seat);
            } else {
                families
                    .insert(seat, Family { assembly_set, block, missing: 1, waiting: List { head: turn, tail: 0 } });
                plain.insert((assembly_set, block), turn);
            }
            assert_eq!(families.count(), plain.len());
        }
    }
}

//! Finds a transact by its number. Numbers are given out in order, so their last bits nearly always tell the living
//! apart.

use rustc_hash::FxHashMap;

use super::NONE;

#[derive(Clone, Debug)]
pub(in crate::engine) struct Numbering {
    /// Slots, by the last bits of the number.
    seats: Vec<u32>,
    /// Those whose seat was taken.
    standing: FxHashMap<u64, u32>,
}

impl Numbering {
    /// With room for so many transacts.
    pub fn new(capacity: usize) -> Self {
        Self { seats: vec![NONE; 2 * capacity.next_power_of_two()], standing: FxHashMap::default() }
    }

    pub fn capacity(&self) -> usize {
        self.seats.len() / 2
    }

    fn seat(&self, number: u64) -> usize {
        number as usize & (self.seats.len() - 1)
    }

    #[cold]
    #[inline(never)]
    pub fn insert(&mut self, number: u64, slot: u32) {
        let seat = self.seat(number);
        if self.seats[seat] == NONE {
            self.seats[seat] = slot;
        } else {
            self.standing.insert(number, slot);
        }
    }

    #[cold]
    #[inline(never)]
    pub fn remove(&mut self, number: u64, slot: u32) {
        let seat = self.seat(number);
        if self.seats[seat] == slot {
            self.seats[seat] = NONE;
        } else {
            self.standing.remove(&number);
        }
    }

    /// The only slot that may have this number, or `NONE`.
    pub fn candidate(&self, number: u64) -> u32 {
        self.standing.get(&number).copied().unwrap_or(self.seats[self.seat(number)])
    }

    pub fn size_in_bytes(&self) -> usize {
        size_of_val(&self.seats[..]) + self.standing.len() * 32
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn numbers_are_found_as_by_a_search() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(4);
        let (mut numbering, mut numbers) = (Numbering::new(16), [None; 16]);
        for newest in 1..3_000 {
            // The low slots are seldom freed, and so are lapped by later numbers.
            let slot = random.random_range(0..16).max(random.random_range(0..16));
            if let Some(old) = numbers[slot as usize].replace(newest) {
                numbering.remove(old, slot);
            }
            numbering.insert(newest, slot);
            for number in numbers.into_iter().flatten().chain([newest / 2, newest + 1]) {
                let found = Some(numbering.candidate(number) as usize);
                let found = found.filter(|&slot| numbers.get(slot) == Some(&Some(number)));
                assert_eq!(found, numbers.iter().position(|&other| other == Some(number)));
            }
        }
    }
}

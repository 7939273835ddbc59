//! A user chain whose members all have a fixed key: short sorted runs, so that nothing is scanned.
//!
//! Newcomers wait unsorted until the order is needed. A burst of them is then sorted at once.

use std::collections::VecDeque;

use prefetch_index::prefetch_index;

use super::{MOST_IN_CACHE, NONE};

/// A run is split when it grows past this.
const LONGEST_RUN: usize = 128;
/// Enough for the slot of any transact.
const TRANSACT_BITS: u32 = 24;
const INDEX_MASK: u64 = (1 << TRANSACT_BITS) - 1;

/// A member's place in the order: its key, then the order of its coming.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::engine) struct Rank(u128);

impl Rank {
    #[inline(always)]
    pub fn new(key: f64, ticket: u64, transact: u32) -> Self {
        // Adding zero turns -0 into 0. Flipping gives the bits the order of the numbers.
        let bits = (key + 0.0).to_bits();
        let ordered = bits ^ ((bits as i64 >> 63) as u64 | 1 << 63);
        Self(u128::from(ordered) << 64 | u128::from(ticket << TRANSACT_BITS | u64::from(transact)))
    }

    #[inline(always)]
    pub fn transact(self) -> u32 {
        (self.0 as u64 & INDEX_MASK) as u32
    }
}

#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct SortedChain {
    /// Only a sole run may be empty.
    runs: VecDeque<VecDeque<Rank>>,
    /// One between each two runs: above all of the first, and not above any of the second. A search among them
    /// touches no run.
    borders: VecDeque<Rank>,
    sorted_count: usize,
    newcomers: Vec<Rank>,
}

impl SortedChain {
    #[inline(always)]
    pub fn insert(&mut self, rank: Rank) {
        self.newcomers.push(rank);
    }

    #[inline(always)]
    pub fn pop_front(&mut self) -> Option<u32> {
        self.settle();
        let rank = self.runs.front_mut()?.pop_front()?;
        self.note_removal(0);
        Some(rank.transact())
    }

    /// The first but for any newcomers, or `NONE`.
    #[inline(always)]
    pub fn likely_first(&self) -> u32 {
        self.runs.front().and_then(VecDeque::front).map_or(NONE, |rank| rank.transact())
    }

    pub fn pop_back(&mut self) -> Option<u32> {
        self.settle();
        let rank = self.runs.back_mut()?.pop_back()?;
        self.note_removal(self.runs.len() - 1);
        Some(rank.transact())
    }

    pub fn remove(&mut self, rank: Rank) {
        self.settle();
        let index = self.run_for(rank);
        if let Ok(position) = self.runs[index].binary_search(&rank) {
            self.runs[index].remove(position);
            self.note_removal(index);
        }
    }

    #[inline(always)]
    fn note_removal(&mut self, run: usize) {
        self.sorted_count -= 1;
        if self.runs[run].is_empty() && self.runs.len() > 1 {
            self.runs.remove(run);
            self.borders.remove(run.saturating_sub(1));
        }
    }

    fn run_for(&self, rank: Rank) -> usize {
        self.borders.partition_point(|border| *border <= rank)
    }

    /// Sorts in the newcomers.
    #[inline(always)]
    pub fn settle(&mut self) {
        if !self.newcomers.is_empty() {
            self.sort_in_newcomers();
        }
    }

    #[cold]
    #[inline(never)]
    fn sort_in_newcomers(&mut self) {
        let total = self.sorted_count + self.newcomers.len();
        if self.runs.is_empty() || self.newcomers.len() > self.sorted_count.max(8) {
            self.newcomers.extend(self.runs.drain(..).flatten());
            let ranks = &self.newcomers;
            let run = |indices: &[u64]| indices.iter().map(|index| ranks[(index & INDEX_MASK) as usize]).collect();
            self.runs.extend(order_of(ranks).chunks(LONGEST_RUN).map(run));
            self.borders = self.runs.iter().skip(1).map(|run| run[0]).collect();
            self.newcomers.clear();
        }
        while let Some(rank) = self.newcomers.pop() {
            let index = self.run_for(rank);
            let run = &mut self.runs[index];
            if self.sorted_count > MOST_IN_CACHE {
                // The search would otherwise wait for one line of the cache after another.
                for part in <[_; 2]>::from(run.as_slices()) {
                    (0..part.len()).step_by(4).for_each(|index| prefetch_index(part, index));
                }
            }
            run.insert(run.partition_point(|other| *other < rank), rank);
            if run.len() > LONGEST_RUN {
                let second_half = run.split_off(LONGEST_RUN / 2);
                self.borders.insert(index, second_half[0]);
                self.runs.insert(index + 1, second_half);
            }
        }
        self.sorted_count = total;
    }

    /// Steps through a settled chain, from a cursor that starts at zeros.
    #[inline]
    pub fn next(&self, (run, position): &mut (usize, usize)) -> Option<u32> {
        if *position == self.runs.get(*run)?.len() {
            (*run, *position) = (*run + 1, 0);
        }
        *position += 1;
        self.runs.get(*run)?.get(*position - 1).map(|rank| rank.transact())
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        let mut newcomers = self.newcomers.clone();
        newcomers.sort_unstable_by(|first, second| second.cmp(first));
        let mut sorted = self.runs.iter().flatten().copied().peekable();
        std::iter::from_fn(move || {
            let is_ahead = |newcomer: &mut Rank| sorted.peek().is_none_or(|other| *newcomer < *other);
            newcomers.pop_if(is_ahead).or_else(|| sorted.next()).map(Rank::transact)
        })
    }
}

/// The indices of the ranks in ascending order, in the low bits. Words that hold the top of a key and an index sort
/// twice as fast as whole ranks do, and leave little to be settled.
fn order_of(ranks: &[Rank]) -> Vec<u64> {
    let mut order: Vec<u64> =
        (0..).zip(ranks).map(|(index, rank)| (rank.0 >> 64) as u64 & !INDEX_MASK | index).collect();
    order.sort_unstable();
    for alike in order.chunk_by_mut(|first, second| first ^ second <= INDEX_MASK).filter(|alike| alike.len() > 1) {
        alike.sort_unstable_by_key(|index| ranks[(index & INDEX_MASK) as usize]);
    }
    order
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn members_keep_the_order_of_a_sorted_vector() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
        let (mut chain, mut plain, mut count) = (SortedChain::default(), Vec::<(f64, u32)>::new(), 0);
        for turn in 0..9_000 {
            match random.random_range(0..if turn / 1500 % 2 == 0 { 9 } else { 3 }) {
                0 => assert_eq!(chain.pop_front(), (!plain.is_empty()).then(|| plain.remove(0).1)),
                1 => assert_eq!(chain.pop_back(), plain.pop().map(|entry| entry.1)),
                2 if plain.is_empty() => {}
                2 => {
                    let (key, member) = plain.remove(random.random_range(0..plain.len()));
                    chain.remove(Rank::new(key, member.into(), member));
                }
                _ => (0..if turn % 500 < 2 { 200 } else { 1 }).for_each(|_| {
                    let key = f64::from(random.random_range(-20..20)) * [0.5, -0.5, 0.5 + 1e-13][count as usize % 3];
                    chain.insert(Rank::new(key, count.into(), count));
                    plain.insert(plain.partition_point(|other| other.0 <= key), (key, count));
                    count += 1;
                }),
            }
            if turn % 53 == 0 {
                assert!(chain.iter().eq(plain.iter().map(|entry| entry.1)));
                chain.settle();
                let mut cursor = (0, 0);
                assert!(std::iter::from_fn(|| chain.next(&mut cursor)).eq(plain.iter().map(|entry| entry.1)));
            }
        }
    }
}

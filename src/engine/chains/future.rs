//! The future events chain: ascending due time, and equal times in the order of their scheduling.
//!
//! The earliest few events are a sorted vector. The rest wait unsorted in buckets, by the first digit in which the
//! bits of their time differ from the present, and a bucket is sorted or split only when its turn comes. So an
//! event costs about the same among two or among millions, and no spread of times needs tuning for.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

const DIGIT_BITS: u32 = 6;
const DIGITS: usize = 1 << DIGIT_BITS;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;
/// With more events than this, the sorted vector is given up once insertions have used up its patience.
const MOST_NEAR: usize = 96;
/// A bucket of up to this many events is sorted, not split, however few there are in all.
const MOST_SORTED: usize = 24;
/// An emptied bucket keeps its memory up to this many events.
const MOST_KEPT: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Entry {
    /// The bits of the time. Times are not negative, so they have the order of their bits.
    key: u64,
    transact: u32,
}

#[derive(Clone, Debug)]
pub(in crate::engine) struct FutureEvents {
    /// The events with keys below `limit`, the next one last.
    near: Vec<Entry>,
    limit: u64,
    /// How many more shifts of an entry a long `near` is worth.
    patience: isize,
    is_newly_near: bool,
    /// Kept for its memory.
    counts: Vec<u32>,
    /// What the buckets' digits are compared with. No key is below it.
    base: u64,
    /// `DIGITS` for each level; none until they are needed.
    buckets: Vec<Vec<Entry>>,
    /// For each level, a bit for each bucket that holds anything.
    occupied: [u64; LEVELS],
    far_count: usize,
    /// Events taken off the chain that still lie in a bucket, and how many of each.
    cancelled: FxHashMap<Entry, u32>,
    cancelled_count: usize,
}

impl Default for FutureEvents {
    fn default() -> Self {
        Self {
            near: Vec::new(),
            limit: u64::MAX,
            patience: 0,
            is_newly_near: false,
            counts: Vec::new(),
            base: 0,
            buckets: Vec::new(),
            occupied: [0; LEVELS],
            far_count: 0,
            cancelled: FxHashMap::default(),
            cancelled_count: 0,
        }
    }
}

impl FutureEvents {
    pub fn is_empty(&self) -> bool {
        self.near.is_empty() && self.far_count == self.cancelled_count
    }

    /// `now` is not after any event, and not before any time that was taken.
    #[inline(always)]
    pub fn push(&mut self, due: f64, transact: u32, now: f64) {
        let entry = Entry { key: due.to_bits(), transact };
        if entry.key >= self.limit {
            return self.push_beyond(entry);
        }
        self.near.push(entry);
        if let Some((mut hole, others)) = self.near.split_last_mut() {
            for other in others.iter_mut().rev().take_while(|other| other.key <= entry.key) {
                *hole = *other;
                hole = other;
            }
            *hole = entry;
        }
        if self.near.len() > MOST_NEAR {
            self.lose_patience(entry, now);
        }
    }

    #[cold]
    #[inline(never)]
    fn lose_patience(&mut self, inserted: Entry, now: f64) {
        self.patience -= (self.near.len() - self.near.partition_point(|other| other.key > inserted.key)) as isize;
        if self.patience < 0 {
            self.spill(now);
        }
    }

    #[cold]
    #[inline(never)]
    fn push_beyond(&mut self, entry: Entry) {
        self.push_far(entry);
    }

    #[inline(always)]
    fn push_far(&mut self, entry: Entry) {
        let level = ((entry.key ^ self.base) | 1).ilog2() / DIGIT_BITS;
        let digit = (entry.key >> (level * DIGIT_BITS)) as usize % DIGITS;
        self.buckets[level as usize * DIGITS + digit].push(entry);
        self.occupied[level as usize] |= 1 << digit;
        self.far_count += 1;
    }

    /// Moves the near events into buckets. The levels that they go to are empty, so `base` is free to move.
    #[cold]
    fn spill(&mut self, now: f64) {
        self.buckets.resize(LEVELS * DIGITS, Vec::new());
        (self.base, self.limit) = (now.to_bits(), 0);
        while let Some(entry) = self.near.pop() {
            self.push_far(entry);
        }
    }

    /// The next event, if it is at hand, before `horizon` and the only one at its time.
    #[inline(always)]
    pub fn pop_lone(&mut self, horizon: f64) -> Option<(f64, u32)> {
        let next = match self.near[..] {
            [.., second, next] if second.key != next.key => next,
            [next] => next,
            _ => return None,
        };
        (next.key < horizon.to_bits()).then(|| {
            self.near.truncate(self.near.len() - 1);
            (f64::from_bits(next.key), next.transact)
        })
    }

    /// The transacts of a bucket that has just been opened, once.
    pub fn newly_near(&mut self) -> impl Iterator<Item = u32> {
        let is_new = std::mem::take(&mut self.is_newly_near);
        self.near.iter().take(if is_new { usize::MAX } else { 0 }).map(|entry| entry.transact)
    }

    /// Takes all the events of the earliest time, in the order of their scheduling.
    pub fn pop_batch(&mut self, batch: &mut Vec<u32>) -> Option<f64> {
        while self.near.is_empty() {
            if self.is_empty() {
                return None;
            }
            self.open_bucket();
        }
        let key = self.near.last()?.key;
        while let Some(entry) = self.near.pop_if(|entry| entry.key == key) {
            batch.push(entry.transact);
        }
        Some(f64::from_bits(key))
    }

    /// The indices of the buckets that hold anything, earliest first.
    fn occupied_buckets(&self) -> impl Iterator<Item = usize> {
        self.occupied.iter().enumerate().flat_map(|(level, &mask)| {
            let masks = std::iter::successors(Some(mask), |mask| Some(mask & mask.wrapping_sub(1)));
            masks.take_while(|&mask| mask != 0).map(move |mask| level * DIGITS + mask.trailing_zeros() as usize)
        })
    }

    /// Sorts the earliest bucket into `near`, or splits it among the levels below.
    fn open_bucket(&mut self) {
        let Some(level) = self.occupied.iter().position(|&mask| mask != 0) else { return };
        let digit = self.occupied[level].trailing_zeros() as usize;
        self.occupied[level] &= !(1 << digit);
        let mut bucket = std::mem::take(&mut self.buckets[level * DIGITS + digit]);
        self.far_count -= bucket.len();
        let span = 1 << (level as u32 * DIGIT_BITS);
        self.base = bucket[0].key & !(span - 1);
        if self.cancelled_count > 0 {
            bucket.retain(|entry| !strike(&mut self.cancelled, &mut self.cancelled_count, entry));
        }
        // The more events lie beyond a bucket, the fewer new ones will have to be shifted into it.
        if bucket.len() <= MOST_SORTED.max((16 * self.far_count).isqrt()) || level == 0 {
            self.is_newly_near = true;
            self.sort_into_near(&bucket, level as u32 * DIGIT_BITS);
            (self.limit, self.patience) = (self.base + span, 32 * bucket.len() as isize);
            if self.far_count + self.near.len() <= MOST_SORTED {
                self.gather();
            }
        } else {
            self.limit = 0;
            bucket.iter().for_each(|&entry| self.push_far(entry));
        }
        if bucket.capacity() <= MOST_KEPT {
            bucket.clear();
            self.buckets[level * DIGITS + digit] = bucket;
        }
    }

    /// The keys differ only in their low `bits`. Dealing them by the highest of those nearly sorts them.
    fn sort_into_near(&mut self, bucket: &[Entry], bits: u32) {
        let pile_bits = (2 * bucket.len() + 1).ilog2().min(bits);
        let pile = |entry: &Entry| (entry.key >> (bits - pile_bits)) as usize & ((1 << pile_bits) - 1);
        let (near, counts) = (&mut self.near, &mut self.counts);
        counts.clear();
        counts.resize(1 << pile_bits, 0);
        bucket.iter().for_each(|entry| counts[pile(entry)] += 1);
        let (mut end, mut largest) = (bucket.len() as u32, 0);
        for count in counts.iter_mut() {
            largest = largest.max(*count);
            (*count, end) = (end, end - *count);
        }
        near.extend_from_slice(bucket);
        for entry in bucket {
            let end = &mut counts[pile(entry)];
            *end -= 1;
            near[*end as usize] = *entry;
        }
        if largest as usize > MOST_SORTED {
            return near.sort_by_key(|entry| Reverse(entry.key));
        }
        for mut index in 1..near.len() {
            while index > 0 && near[index - 1].key < near[index].key {
                near.swap(index - 1, index);
                index -= 1;
            }
        }
    }

    /// With few events left, goes back to the sorted vector alone.
    #[cold]
    fn gather(&mut self) {
        self.near = self.earliest_entries(usize::MAX, |entry| entry);
        self.near.reverse();
        self.patience = 0;
        for index in self.occupied_buckets().collect::<Vec<_>>() {
            self.buckets[index].clear();
        }
        self.cancelled.clear();
        (self.occupied, self.limit, self.far_count, self.cancelled_count) = ([0; LEVELS], u64::MAX, 0, 0);
    }

    /// Takes off an event that is on the chain.
    pub fn cancel(&mut self, due: f64, transact: u32) {
        let entry = Entry { key: due.to_bits(), transact };
        let first = self.near.partition_point(|other| other.key > entry.key);
        if let Some(index) = self.near[first..].iter().position(|other| *other == entry) {
            self.near.remove(first + index);
            return;
        }
        *self.cancelled.entry(entry).or_default() += 1;
        self.cancelled_count += 1;
        if self.cancelled_count > self.far_count / 2 + MOST_NEAR {
            for index in self.occupied_buckets().collect::<Vec<_>>() {
                let bucket = &mut self.buckets[index];
                self.far_count -= bucket.len();
                bucket.retain(|entry| !strike(&mut self.cancelled, &mut self.cancelled_count, entry));
                self.far_count += bucket.len();
                if bucket.is_empty() {
                    *bucket = Vec::new();
                    self.occupied[index / DIGITS] &= !(1 << (index % DIGITS));
                }
            }
        }
    }

    /// The time of the next event, with no change to the chain.
    pub fn next_time(&self) -> Option<f64> {
        let next = self.near.last().copied().or_else(|| self.earliest_entries(1, |entry| entry).pop())?;
        Some(f64::from_bits(next.key))
    }

    /// The transacts of the first `count` events.
    pub fn earliest(&self, count: usize) -> Vec<u32> {
        self.earliest_entries(count, |entry| entry.transact)
    }

    fn earliest_entries<T>(&self, count: usize, keep: impl Fn(Entry) -> T) -> Vec<T> {
        let mut earliest: Vec<T> = self.near.iter().rev().copied().map(&keep).collect();
        let (mut cancelled, mut cancelled_count) = (self.cancelled.clone(), self.cancelled_count);
        let mut bucket: Vec<Entry> = Vec::new();
        for index in self.occupied_buckets() {
            if earliest.len() >= count {
                break;
            }
            let is_live = |entry: &&Entry| cancelled_count == 0 || !strike(&mut cancelled, &mut cancelled_count, entry);
            bucket.extend(self.buckets[index].iter().filter(is_live));
            bucket.sort_by_key(|entry| entry.key);
            earliest.extend(bucket.drain(..).map(&keep));
        }
        earliest.truncate(count);
        earliest
    }

    pub fn size_in_bytes(&self) -> usize {
        (self.near.len() + self.far_count) * size_of::<Entry>() + size_of_val(&self.buckets[..])
    }
}

/// Whether an entry was cancelled; if so, its cancellation is used up. Of like entries, the earliest are the
/// cancelled ones.
fn strike(cancelled: &mut FxHashMap<Entry, u32>, total: &mut usize, entry: &Entry) -> bool {
    let Some(count) = cancelled.get_mut(entry) else { return false };
    *count -= 1;
    *total -= 1;
    if *count == 0 {
        cancelled.remove(entry);
    }
    true
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn events_come_in_the_order_of_a_sorted_vector() {
        for seed in 0..12 {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
            let (mut events, mut plain) = (FutureEvents::default(), Vec::<(f64, u32)>::new());
            let (mut now, mut idle) = (0.0, (0..3000).collect::<Vec<u32>>());
            for turn in 0..12_000 {
                // The population swells and drains, so that each form of the chain is entered and left.
                let pushes = if turn / 1500 % 2 == 0 { 85 } else { 20 };
                let roll = random.random_range(0..100);
                if let Some(transact) = idle.pop_if(|_| roll < pushes) {
                    let due = now
                        + match (seed + random.random_range(0..2)) % 4 {
                            0 => f64::from(random.random_range(0..4)),
                            1 => random.random::<f64>(),
                            2 => 10f64.powi(random.random_range(-18..6)),
                            _ => 1000.0 + random.random::<f64>() * 1e-9,
                        };
                    events.push(due, transact, now);
                    plain.insert(plain.partition_point(|other| other.0 <= due), (due, transact));
                } else if roll % 3 <= seed % 3 && roll % 7 != 0 && !plain.is_empty() {
                    let (due, transact) = plain.remove(random.random_range(0..plain.len()));
                    events.cancel(due, transact);
                    idle.push(transact);
                } else {
                    let mut batch = Vec::new();
                    let lone = events.pop_lone(f64::INFINITY).inspect(|lone| batch.push(lone.1));
                    let time = lone.map(|lone| lone.0).or_else(|| events.pop_batch(&mut batch));
                    assert_eq!(time, plain.first().map(|first| first.0));
                    now = time.unwrap_or(now);
                    let due = plain.drain(..plain.partition_point(|other| other.0 <= now));
                    assert_eq!(batch, due.map(|entry| entry.1).collect::<Vec<_>>());
                    idle.extend(batch);
                }
                assert_eq!(events.is_empty(), plain.is_empty());
                if turn % 97 == 0 {
                    assert!(events.earliest(usize::MAX).into_iter().eq(plain.iter().map(|entry| entry.1)));
                    assert_eq!(events.next_time(), plain.first().map(|first| first.0));
                }
            }
        }
    }
}

//! Future events, while there are many.
//!
//! The earliest few are a sorted vector. The rest wait unsorted in buckets, by the first digit in which the bits of
//! their time differ from the present, and a bucket is sorted or split only when its turn comes. So an event costs
//! about the same among a hundred or among millions, and no spread of times needs tuning for.

use std::cmp::Reverse;

use prefetch_index::prefetch_index;

use super::future::Entry;
use super::{NONE, set_bits};

const DIGIT_BITS: u32 = 6;
const DIGITS: usize = 1 << DIGIT_BITS;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;
/// With more events than this, the sorted vector is given up once insertions have used up its patience.
const MOST_NEAR: usize = 96;
/// A bucket of up to this many events is sorted, not split, however few there are in all.
const MOST_SORTED: usize = 24;
/// An emptied bucket keeps its memory up to this many events.
const MOST_KEPT: usize = 256;

#[derive(Clone, Debug, Default)]
pub(super) struct Buckets {
    /// The events with keys below `limit`, the next one last.
    near: Vec<Entry>,
    limit: u64,
    /// How many more shifts of an entry a long `near` is worth.
    patience: isize,
    /// Kept for its memory.
    counts: Vec<u32>,
    /// What the buckets' digits are compared with. No key is below it.
    base: u64,
    /// `DIGITS` for each level; none until they are needed.
    buckets: Vec<Vec<Entry>>,
    /// For each level, a bit for each bucket that holds anything.
    occupied: [u64; LEVELS],
    far_count: usize,
    /// Events taken off the chain still lie in their buckets, with `NONE` for a transact.
    cancelled_count: usize,
    /// By transact, the index of its event in its bucket. It is empty until an event is cancelled, and grows only
    /// to cover that one's transact.
    indices: Vec<u32>,
}

/// The next events, as far as they are sorted.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Upcoming<'a>(&'a [Entry]);

impl Upcoming<'_> {
    /// The next one first.
    #[inline(always)]
    pub fn transacts(self) -> impl Iterator<Item = u32> {
        self.0.iter().rev().map(|entry| entry.transact)
    }

    /// That of the event with `lead` others before it, or `NONE`.
    #[inline(always)]
    pub fn transact(self, lead: usize) -> u32 {
        self.0.iter().nth_back(lead).map_or(NONE, |entry| entry.transact)
    }
}

impl Buckets {
    /// Takes over from a tournament. `entries` are in order, and `now` is not after any.
    pub fn fill(&mut self, entries: Vec<Entry>, now: f64) {
        self.buckets.resize(LEVELS * DIGITS, Vec::new());
        (self.base, self.limit) = (now.to_bits(), 0);
        entries.into_iter().for_each(|entry| self.push_far(entry));
    }

    pub fn count(&self) -> usize {
        self.near.len() + self.far_count - self.cancelled_count
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Entry, now: f64) {
        if entry.key >= self.limit { self.push_far(entry) } else { self.push_near(entry, now) }
    }

    #[inline(never)]
    fn push_near(&mut self, entry: Entry, now: f64) {
        // Most are among the very next, so the search goes out from there.
        let (mut reach, count) = (4, self.near.len());
        while reach < count && self.near[count - reach].key <= entry.key {
            reach *= 4;
        }
        let first = count.saturating_sub(reach);
        let index = first + self.near[first..].partition_point(|other| other.key > entry.key);
        self.patience -= (self.near.len() - index) as isize;
        self.near.insert(index, entry);
        if self.patience < 0 && self.near.len() > MOST_NEAR {
            // The levels that they go to are empty, so `base` is free to move.
            let near = self.near.drain(..).rev().collect();
            self.fill(near, now);
        }
    }

    /// The level and the digit of a key's bucket.
    #[inline(always)]
    fn bucket_for(&self, key: u64) -> (usize, usize) {
        let level = ((key ^ self.base) | 1).ilog2() / DIGIT_BITS;
        (level as usize, (key >> (level * DIGIT_BITS)) as usize % DIGITS)
    }

    #[inline(always)]
    fn push_far(&mut self, entry: Entry) {
        let (level, digit) = self.bucket_for(entry.key);
        let bucket = &mut self.buckets[level * DIGITS + digit];
        if let Some(index) = self.indices.get_mut(entry.transact as usize) {
            *index = bucket.len() as u32;
        }
        bucket.push(entry);
        // Where the next ones will go.
        prefetch_index(&*bucket, bucket.len() + 4);
        self.occupied[level] |= 1 << digit;
        self.far_count += 1;
    }

    /// The next event, if it is at hand, before `horizon` and the only one at its time.
    #[inline(always)]
    pub fn pop_lone(&mut self, horizon: f64) -> Option<Entry> {
        let next = match self.near[..] {
            [.., second, next] if second.key != next.key => next,
            [next] => next,
            _ => return None,
        };
        (next.key < horizon.to_bits()).then(|| {
            self.near.truncate(self.near.len() - 1);
            next
        })
    }

    #[inline(always)]
    pub fn upcoming(&self) -> Upcoming<'_> {
        Upcoming(&self.near)
    }

    /// Takes all the events of the earliest time, in the order of their scheduling.
    pub fn pop_batch(&mut self, batch: &mut Vec<u32>) -> Option<f64> {
        while self.near.is_empty() {
            if self.count() == 0 {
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
        self.occupied
            .iter()
            .enumerate()
            .flat_map(|(level, &mask)| set_bits(mask).map(move |digit| level * DIGITS + digit))
    }

    /// Sorts the earliest bucket into `near`, or splits it among the levels below.
    fn open_bucket(&mut self) {
        let Some(level) = self.occupied.iter().position(|&mask| mask != 0) else { return };
        let digit = self.occupied[level].trailing_zeros() as usize;
        self.occupied[level] &= !(1 << digit);
        let mut bucket = std::mem::take(&mut self.buckets[level * DIGITS + digit]);
        self.far_count -= bucket.len();
        let first_key = bucket[0].key;
        let bits = if bucket.iter().all(|entry| entry.key == first_key) { 0 } else { level as u32 * DIGIT_BITS };
        self.base = first_key >> bits << bits;
        if self.cancelled_count > 0 {
            self.cancelled_count -= sweep(&mut bucket);
        }
        // The more events lie beyond a bucket, the fewer new ones will have to be shifted into it.
        if bucket.len() <= MOST_SORTED.max((16 * self.far_count).isqrt()) || bits == 0 {
            self.sort_into_near(&bucket, bits);
            (self.limit, self.patience) = (self.base + (1 << bits), 32 * bucket.len() as isize);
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
        if bits == 0 {
            return self.near.extend(bucket.iter().rev());
        }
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

    /// Takes out all the events, in order.
    pub fn drain(&mut self) -> Vec<Entry> {
        let entries = self.earliest(usize::MAX, |entry| entry);
        self.near.clear();
        for index in self.occupied_buckets().collect::<Vec<_>>() {
            self.buckets[index].clear();
        }
        (self.occupied, self.far_count, self.cancelled_count) = ([0; LEVELS], 0, 0);
        entries
    }

    /// Takes off an event that is on the chain.
    pub fn cancel(&mut self, entry: Entry) {
        if entry.key < self.limit {
            let first = self.near.partition_point(|other| other.key > entry.key);
            if let Some(index) = self.near[first..].iter().position(|other| *other == entry) {
                self.near.remove(first + index);
            }
            return;
        }
        let transact = entry.transact as usize;
        if transact >= self.indices.len() {
            self.indices.resize((transact + 1).next_power_of_two(), 0);
            self.tidy();
        }
        let (level, digit) = self.bucket_for(entry.key);
        let event = &mut self.buckets[level * DIGITS + digit][self.indices[transact] as usize];
        debug_assert_eq!(*event, entry);
        event.transact = NONE;
        self.cancelled_count += 1;
        if self.cancelled_count > self.far_count / 2 + MOST_NEAR {
            self.tidy();
        }
    }

    /// Drops the cancelled events, and notes where the others are.
    #[cold]
    fn tidy(&mut self) {
        self.far_count -= std::mem::take(&mut self.cancelled_count);
        for number in self.occupied_buckets().collect::<Vec<_>>() {
            let bucket = &mut self.buckets[number];
            sweep(bucket);
            for (index, entry) in (0..).zip(bucket.iter()) {
                if let Some(noted) = self.indices.get_mut(entry.transact as usize) {
                    *noted = index;
                }
            }
            if bucket.is_empty() {
                *bucket = Vec::new();
                self.occupied[number / DIGITS] &= !(1 << (number % DIGITS));
            }
        }
    }

    /// What `keep` takes of the first `count` events.
    pub fn earliest<T>(&self, count: usize, keep: impl Fn(Entry) -> T) -> Vec<T> {
        let mut earliest = Vec::with_capacity(count.min(self.count()));
        earliest.extend(self.near.iter().rev().take(count).copied().map(&keep));
        if earliest.len() == count {
            return earliest;
        }
        let mut bucket: Vec<Entry> = Vec::new();
        for index in self.occupied_buckets() {
            if earliest.len() >= count {
                break;
            }
            bucket.extend(self.buckets[index].iter().filter(|entry| entry.transact != NONE));
            bucket.sort_by_key(|entry| entry.key);
            earliest.extend(bucket.drain(..).take(count - earliest.len()).map(&keep));
        }
        earliest
    }

    pub fn size_in_bytes(&self) -> usize {
        (self.near.len() + self.far_count) * size_of::<Entry>()
            + size_of_val(&self.buckets[..])
            + size_of_val(&self.indices[..])
    }
}

/// Drops the cancelled events, and tells how many there were.
fn sweep(bucket: &mut Vec<Entry>) -> usize {
    let count = bucket.len();
    bucket.retain(|entry| entry.transact != NONE);
    count - bucket.len()
}

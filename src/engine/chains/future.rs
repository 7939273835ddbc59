//! The future events chain: ascending due time, and equal times in the order of their scheduling.
//!
//! The events are in a tournament until it is full, and then in buckets until few are left. In a small model a new
//! event is often the next or the next but one, and then it goes into neither.

use super::buckets::{Buckets, Upcoming};
use super::tournament::{Tournament, are_close};

/// With no more events than this, they go back to the tournament.
const FEW: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, packed(4))]
pub(in crate::engine) struct Entry {
    /// The bits of the time. Times are not negative, so they have the order of their bits.
    pub key: u64,
    pub transact: u32,
}

const NO_EVENT: Entry = Entry { key: u64::MAX, transact: 0 };

impl Entry {
    #[inline(always)]
    pub fn time(self) -> f64 {
        f64::from_bits(self.key)
    }
}

impl Default for Entry {
    fn default() -> Self {
        NO_EVENT
    }
}

#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct FutureEvents {
    /// None, one or two, in order, while the events are few. Each is clearly earlier than all that follow it.
    leaders: [Entry; 2],
    few: Tournament,
    many: Buckets,
    are_many: bool,
}

impl FutureEvents {
    /// `now` is not after any event, and not before any time that was taken.
    #[inline(always)]
    pub fn push(&mut self, due: f64, transact: u32, now: f64) {
        let entry = Entry { key: due.to_bits(), transact };
        let [first, second] = self.leaders;
        if self.few.is_busy() {
            if first.key != NO_EVENT.key {
                return self.push_among_leaders(entry.key, transact, now);
            }
        } else if self.few.is_after(due) {
            if second.key != NO_EVENT.key || are_close(entry.key, first.key) {
                self.push_among_leaders(entry.key, transact, now);
            } else if entry.key < first.key {
                self.leaders = [entry, first];
            } else {
                self.leaders[1] = entry;
            }
            return;
        }
        self.push_behind(entry, now);
    }

    #[cold]
    #[inline(never)]
    fn push_among_leaders(&mut self, key: u64, transact: u32, now: f64) {
        let [first, second] = std::mem::take(&mut self.leaders);
        for entry in [first, second, Entry { key, transact }].into_iter().filter(|entry| entry.key != NO_EVENT.key) {
            self.push_behind(entry, now);
        }
    }

    #[inline(always)]
    fn push_behind(&mut self, entry: Entry, now: f64) {
        if self.few.has_vacancy() { self.few.push(entry) } else { self.push_among_many(entry.key, entry.transact, now) }
    }

    /// This and the above take an entry's parts, since a whole one would be passed through memory.
    #[cold]
    #[inline(never)]
    fn push_among_many(&mut self, key: u64, transact: u32, now: f64) {
        if !self.are_many {
            self.spread_out(now);
        }
        self.many.push(Entry { key, transact }, now);
    }

    #[cold]
    #[inline(never)]
    fn spread_out(&mut self, now: f64) {
        self.many.fill(self.earliest_entries(usize::MAX, |entry| entry), now);
        (self.leaders, self.few, self.are_many) = ([NO_EVENT; 2], Tournament::closed(), true);
    }

    /// The next event, if the events are few, and it is before `horizon` and the only one at its time.
    #[inline(always)]
    pub fn pop_lone_of_few(&mut self, horizon: f64) -> Option<Entry> {
        let [first, second] = self.leaders;
        if first.key < horizon.to_bits() {
            (self.leaders[0].key, self.leaders[0].transact) = (second.key, second.transact);
            self.leaders[1].key = NO_EVENT.key;
            Some(first)
        } else if self.few.has_event_before(horizon) {
            self.few.pop_lone()
        } else {
            None
        }
    }

    /// The same if they are many, and it has been sorted out.
    #[inline(always)]
    pub fn pop_lone_of_many(&mut self, horizon: f64) -> Option<Entry> {
        self.many.pop_lone(horizon)
    }

    /// Takes all the events of the earliest time, in the order of their scheduling, once no lone one has
    /// been found with no horizon. `batch` must be empty.
    pub fn pop_batch(&mut self, batch: &mut Vec<u32>) -> Option<f64> {
        if self.are_many && self.many.count() <= FEW {
            (self.few, self.are_many) = (Tournament::default(), false);
            self.many.drain().into_iter().for_each(|entry| self.few.push(entry));
        }
        if self.are_many { self.many.pop_batch(batch) } else { self.few.pop_batch(batch) }
    }

    /// None while the events are few.
    #[inline(always)]
    pub fn upcoming(&self) -> Upcoming<'_> {
        self.many.upcoming()
    }

    /// Takes off an event that is on the chain.
    pub fn cancel(&mut self, due: f64, transact: u32) {
        let entry = Entry { key: due.to_bits(), transact };
        if let Some(index) = self.leaders.iter().position(|leader| *leader == entry) {
            self.leaders = [self.leaders[1 - index], NO_EVENT];
        } else if self.are_many {
            self.many.cancel(entry);
        } else {
            self.few.cancel(entry);
        }
    }

    /// The time of the next event, with no change to the chain.
    pub fn next_time(&self) -> Option<f64> {
        self.earliest_entries(1, Entry::time).pop()
    }

    /// The transacts of the first `count` events.
    pub fn earliest(&self, count: usize) -> Vec<u32> {
        self.earliest_entries(count, |entry| entry.transact)
    }

    fn earliest_entries<T>(&self, count: usize, keep: impl Fn(Entry) -> T) -> Vec<T> {
        if self.are_many {
            return self.many.earliest(count, keep);
        }
        let leaders = self.leaders.into_iter().filter(|leader| leader.key != NO_EVENT.key);
        leaders.chain(self.few.in_order()).take(count).map(keep).collect()
    }

    pub fn size_in_bytes(&self) -> usize {
        self.many.size_in_bytes()
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn events_come_in_the_order_of_a_sorted_vector() {
        for seed in 0..16 {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
            let (mut events, mut plain) = (FutureEvents::default(), Vec::<(f64, u32)>::new());
            let (mut now, mut idle) = (0.0, (0..3000).collect::<Vec<u32>>());
            for turn in 0..12_000 {
                // The population swells and drains, so that each form of the chain is entered and left.
                let pushes = if turn / [1500, 150, 40, 5][seed as usize / 4] % 2 == 0 { 85 } else { 20 };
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
                    let lone = events.pop_lone_of_few(f64::INFINITY).or_else(|| events.pop_lone_of_many(f64::INFINITY));
                    batch.extend(lone.map(|lone| lone.transact));
                    let time = lone.map(Entry::time).or_else(|| events.pop_batch(&mut batch));
                    assert_eq!(time, plain.first().map(|first| first.0));
                    now = time.unwrap_or(now);
                    let due = plain.drain(..plain.partition_point(|other| other.0 <= now));
                    assert_eq!(batch, due.map(|entry| entry.1).collect::<Vec<_>>());
                    idle.extend(batch);
                }
                if turn % 97 == 0 {
                    assert!(events.earliest(usize::MAX).into_iter().eq(plain.iter().map(|entry| entry.1)));
                    assert_eq!(events.next_time(), plain.first().map(|first| first.0));
                }
            }
        }
    }
}

//! Contents that are averaged over time, and queues, which are nothing else.

use super::extras::ExtrasPool;
use super::{Audit, Floor, State, Transact};
use crate::engine::chains::NONE;
use crate::engine::value::ratio;

/// How much an entity holds, with its history since the last RESET.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::engine) struct Content {
    pub now: i64,
    pub entries: i64,
    pub maximum: i64,
    /// The integral of the content up to `changed_at`.
    area: f64,
    changed_at: f64,
}

impl Content {
    #[inline(always)]
    pub fn add(&mut self, clock: f64, units: u32) {
        (self.area, self.changed_at) = (self.area(clock), clock);
        self.now = self.now.wrapping_add(units.into());
        self.entries = self.entries.wrapping_add(units.into());
        if self.now > self.maximum {
            self.maximum = self.now;
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, clock: f64, units: u32) {
        (self.area, self.changed_at) = (self.area(clock), clock);
        self.now -= i64::from(units);
    }

    #[inline(always)]
    pub fn area(&self, clock: f64) -> f64 {
        self.area + self.now as f64 * (clock - self.changed_at)
    }

    pub fn average(&self, state: &State) -> f64 {
        ratio(self.area(state.clock), state.period())
    }

    /// The average stay of a unit, those still inside included.
    pub fn average_time(&self, state: &State) -> f64 {
        ratio(self.area(state.clock), self.entries as f64)
    }

    pub fn reset(&mut self, clock: f64) {
        *self = Self { now: self.now, entries: self.now, maximum: self.now, area: 0.0, changed_at: clock };
    }
}

#[derive(Clone, Debug)]
pub(in crate::engine) struct Queue {
    pub content: Content,
    pub zero_entries: i64,
    /// The slots of its QTABLEs.
    pub tables: Vec<u32>,
    pub retry: u32,
}

impl Default for Queue {
    fn default() -> Self {
        Self { content: Content::default(), zero_entries: 0, tables: Vec::new(), retry: NONE }
    }
}

impl Queue {
    pub fn average_nonzero_time(&self, state: &State) -> f64 {
        ratio(self.content.area(state.clock), (self.content.entries - self.zero_entries) as f64)
    }
}

impl ExtrasPool {
    /// When a transact joined a queue, which it then no longer is in.
    #[inline(always)]
    fn take_joining_time(&mut self, transact: &mut Transact, queue: u32) -> Option<f64> {
        let [first, second] = &mut transact.queues;
        if *first == queue {
            *first = NONE;
            return Some(transact.queued_at[0]);
        }
        std::hint::cold_path();
        if *second == queue {
            *second = NONE;
            return Some(transact.queued_at[1]);
        }
        self.take_further_joining_time(transact, queue)
    }

    #[cold]
    #[inline(never)]
    fn take_further_joining_time(&mut self, transact: &mut Transact, queue: u32) -> Option<f64> {
        let index = self.of(transact)?.queues.iter().rposition(|joined| joined.0 == queue)?;
        Some(self.own(transact).queues.swap_remove(index).1)
    }

    /// A second joining of one queue replaces the first.
    #[inline(never)]
    fn note_further_queue(&mut self, transact: &mut Transact, queue: u32, clock: f64, audit: &mut Audit) {
        self.take_joining_time(transact, queue);
        if let Some(free) = transact.queues.iter().position(|&own| own == NONE) {
            (transact.queues[free], transact.queued_at[free]) = (queue, clock);
        } else {
            let queues = &mut self.own(transact).queues;
            queues.push((queue, clock));
            audit.growth += 64;
            audit.work += queues.len() as u64 / 16;
        }
    }
}

impl Floor<'_> {
    #[inline(always)]
    pub fn join_queue(&mut self, slot: u32, queue: u32, units: u32) {
        let entity = &mut self.queues[queue];
        entity.content.add(*self.clock, units);
        let (retry, transact) = (entity.retry, &mut self.pool[slot as usize]);
        if transact.queues[0] & transact.queues[1] & transact.extras == NONE {
            (transact.queues[0], transact.queued_at[0]) = (queue, *self.clock);
        } else {
            std::hint::cold_path();
            self.extras.note_further_queue(transact, queue, *self.clock, self.audit);
        }
        self.wake(retry);
    }

    /// False, with nothing changed, if the queue holds fewer than `units`.
    #[inline(always)]
    pub fn depart_queue(&mut self, slot: u32, queue_slot: u32, units: u32) -> bool {
        let queue = &mut self.queues[queue_slot];
        if queue.content.now < units.into() {
            return false;
        }
        queue.content.remove(*self.clock, units);
        let retry = queue.retry;
        if let Some(joined_at) = self.extras.take_joining_time(&mut self.pool[slot as usize], queue_slot) {
            if joined_at >= *self.clock {
                queue.zero_entries += i64::from(units);
            }
            for index in 0..queue.tables.len() {
                std::hint::cold_path();
                self.tabulate(self.queues[queue_slot].tables[index], *self.clock - joined_at, 1);
            }
        }
        self.wake(retry);
        true
    }
}

//! Contents that are averaged over time, and queues, which are nothing else.

use super::{State, Transacts};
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
        self.maximum = self.maximum.max(self.now);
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

impl Transacts {
    /// When a transact joined a queue, which it then no longer is in.
    #[inline(always)]
    fn take_joining_time(&mut self, slot: u32, queue: u32) -> Option<f64> {
        let transact = &mut self[slot];
        if transact.queue == queue {
            transact.queue = NONE;
            return Some(transact.queued_at);
        }
        self.take_further_joining_time(slot, queue)
    }

    #[cold]
    #[inline(never)]
    fn take_further_joining_time(&mut self, slot: u32, queue: u32) -> Option<f64> {
        let index = self.extras(slot)?.queues.iter().rposition(|joined| joined.0 == queue)?;
        Some(self.extras_mut(slot).queues.swap_remove(index).1)
    }
}

impl State {
    #[inline(always)]
    pub fn join_queue(&mut self, slot: u32, queue: u32, units: u32) {
        let transact = &mut self.transacts[slot];
        if transact.queue == NONE && transact.extras == NONE {
            (transact.queue, transact.queued_at) = (queue, self.clock);
        } else {
            self.note_further_queue(slot, queue);
        }
        let queue = &mut self.queues[queue as usize];
        queue.content.add(self.clock, units);
        let retry = queue.retry;
        self.wake(retry);
    }

    #[cold]
    #[inline(never)]
    fn note_further_queue(&mut self, slot: u32, queue: u32) {
        self.transacts.take_joining_time(slot, queue);
        let transact = &mut self.transacts[slot];
        if transact.queue == NONE {
            (transact.queue, transact.queued_at) = (queue, self.clock);
        } else {
            self.audit.growth += 64;
            let queues = &mut self.transacts.extras_mut(slot).queues;
            queues.push((queue, self.clock));
            self.audit.work += queues.len() as u64 / 16;
        }
    }

    /// False, with nothing changed, if the queue holds fewer than `units`.
    #[inline(always)]
    pub fn depart_queue(&mut self, slot: u32, queue_slot: u32, units: u32) -> bool {
        let queue = &mut self.queues[queue_slot as usize];
        if queue.content.now < units.into() {
            return false;
        }
        let (retry, clock) = (queue.retry, self.clock);
        queue.content.remove(clock, units);
        if let Some(joined_at) = self.transacts.take_joining_time(slot, queue_slot) {
            if joined_at >= clock {
                queue.zero_entries += i64::from(units);
            }
            if !queue.tables.is_empty() {
                self.tabulate_stay(queue_slot, clock - joined_at);
            }
        }
        self.wake(retry);
        true
    }

    #[cold]
    #[inline(never)]
    fn tabulate_stay(&mut self, queue: u32, stay: f64) {
        for index in 0..self.queues[queue as usize].tables.len() {
            self.tabulate(self.queues[queue as usize].tables[index], stay, 1);
        }
    }
}

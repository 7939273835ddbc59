//! Storages and their delay chains.
//!
//! A LEAVE admits waiters first fit with skip. They are kept apart by demand, so those who cannot fit are never
//! looked at.

use std::cmp::Reverse;

use super::{Content, Floor, Place, State, Transact};
use crate::engine::chains::{Line, List, NONE};

/// What a waiter asks for.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) enum Demand {
    /// It cannot change while the transact waits.
    Fixed(u32),
    /// It is evaluated at each try.
    Varying,
}

#[derive(Clone, Debug)]
pub(in crate::engine) struct Storage {
    pub capacity: u32,
    pub content: Content,
    pub minimum: i64,
    pub is_available: bool,
    pub waiter_count: u32,
    /// By ascending demand. Only a sole line may be empty.
    lines: Vec<(u32, Line)>,
    /// Waiters with varying demands, in no order.
    varying: List,
    pub retry: u32,
}

impl Default for Storage {
    fn default() -> Self {
        Self {
            capacity: 0,
            content: Content::default(),
            minimum: 0,
            is_available: true,
            waiter_count: 0,
            lines: Vec::new(),
            varying: List::default(),
            retry: NONE,
        }
    }
}

/// The order of a delay chain.
#[inline(always)]
fn turn(transact: &Transact) -> (Reverse<i32>, u64) {
    (Reverse(transact.filed_priority), transact.ticket)
}

impl Storage {
    pub(super) fn empty(&mut self) {
        *self = Self { capacity: self.capacity, retry: self.retry, ..Self::default() };
    }

    /// Never negative, though the capacity may have been lowered below the content.
    #[inline(always)]
    pub fn remaining(&self) -> i64 {
        (i64::from(self.capacity) - self.content.now).max(0)
    }

    #[inline(always)]
    pub fn admits(&self, units: u32) -> bool {
        self.is_available && i64::from(units) <= self.remaining()
    }

    pub fn utilization(&self, state: &State) -> f64 {
        self.content.average(state) / f64::from(self.capacity.max(1))
    }

    #[inline(always)]
    pub fn has_varying_demands(&self) -> bool {
        !self.varying.is_empty()
    }

    /// The delay chain, front first.
    pub fn waiters(&self, pool: &[Transact]) -> Vec<(u32, Demand)> {
        let fixed =
            (self.lines.iter()).flat_map(|(units, line)| line.iter(pool).map(|slot| (slot, Demand::Fixed(*units))));
        let varying = self.varying.iter(pool).map(|slot| (slot, Demand::Varying));
        let mut waiters: Vec<_> = fixed.chain(varying).collect();
        waiters.sort_by_key(|&(slot, _)| turn(&pool[slot as usize]));
        waiters
    }

    /// Takes off the chain the first waiter with a fixed demand that fits.
    #[inline(always)]
    fn take_first_fit(&mut self, pool: &[Transact]) -> Option<(u32, u32)> {
        let remaining = self.remaining();
        let mut first: Option<(usize, &Transact)> = None;
        for (index, (units, line)) in self.lines.iter().enumerate() {
            let Some(head) = pool.get(line.head() as usize).filter(|_| i64::from(*units) <= remaining) else { break };
            if first.is_none_or(|(_, other)| turn(head) < turn(other)) {
                first = Some((index, head));
            }
        }
        let (index, _) = first?;
        let (units, line) = &mut self.lines[index];
        let admitted = (line.pop_front(pool)?, *units);
        self.note_departure(index);
        Some(admitted)
    }

    #[inline(always)]
    fn note_departure(&mut self, line: usize) {
        self.waiter_count -= 1;
        if self.lines.len() > 1 && self.lines[line].1.is_empty() {
            self.lines.remove(line);
        }
    }

    pub(super) fn remove_waiter(&mut self, pool: &mut [Transact], slot: u32) {
        let Transact { key, filed_priority, .. } = pool[slot as usize];
        if key < 0.0 {
            self.varying.remove(pool, slot);
            self.waiter_count -= 1;
        } else {
            let index = self.lines.partition_point(|line| line.0 < key as u32);
            self.lines[index].1.remove(pool, slot, filed_priority);
            self.note_departure(index);
        }
    }

    #[inline(always)]
    fn add_waiter(&mut self, pool: &mut [Transact], slot: u32, demand: Demand) {
        self.waiter_count += 1;
        match demand {
            Demand::Fixed(units) => {
                let transact = &mut pool[slot as usize];
                transact.key = units.into();
                let priority = transact.filed_priority;
                let line = match &mut self.lines[..] {
                    [(sole_units, line)] if *sole_units == units => line,
                    _ => self.line_for(units),
                };
                line.push_back(pool, slot, priority);
            }
            Demand::Varying => {
                pool[slot as usize].key = -1.0;
                self.varying.push_back(pool, slot);
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn line_for(&mut self, units: u32) -> &mut Line {
        self.lines.pop_if(|line| line.1.is_empty());
        let index = self.lines.partition_point(|line| line.0 < units);
        if self.lines.get(index).is_none_or(|line| line.0 != units) {
            self.lines.insert(index, (units, Line::default()));
        }
        &mut self.lines[index].1
    }
}

impl Floor<'_> {
    #[inline(always)]
    pub fn take_units(&mut self, storage: u32, units: u32) {
        let storage = &mut self.storages[storage];
        storage.content.add(*self.clock, units);
        let retry = storage.retry;
        self.wake(retry);
    }

    /// False, with nothing changed, if fewer than `units` are in use. The caller serves the delay chain.
    #[inline(always)]
    pub fn return_units(&mut self, storage: u32, units: u32) -> bool {
        let storage = &mut self.storages[storage];
        let has_them = storage.content.now >= units.into();
        if has_them {
            storage.content.remove(*self.clock, units);
            storage.minimum = storage.minimum.min(storage.content.now);
        }
        has_them
    }

    #[inline(always)]
    pub fn delay_at_storage(&mut self, slot: u32, storage: u32, demand: Demand) {
        self.transact(slot).ticket = self.next_ticket();
        self.transact(slot).file(Place::StorageDelay(storage));
        self.storages[storage].add_waiter(self.pool, slot, demand);
    }

    /// Admits waiters while any fits, and wakes the retry chain. Right only when no demand varies.
    #[inline(always)]
    pub fn serve_fixed_demands(&mut self, storage: u32) {
        let entity = &self.storages[storage];
        let retry = entity.retry;
        if entity.waiter_count > 0 && entity.is_available {
            while let Some((slot, units)) = self.storages[storage].take_first_fit(self.pool) {
                self.scout().fetch_successor(slot);
                self.admit_to_storage(slot, storage, units);
            }
        }
        self.wake(retry);
    }

    /// The transact must be off the delay chain.
    #[inline(always)]
    pub fn admit_to_storage(&mut self, slot: u32, storage: u32, units: u32) {
        self.storages[storage].content.add(*self.clock, units);
        self.admit(slot);
    }
}

impl State {
    /// From now on a waiter's demand is evaluated at each try.
    pub(super) fn forget_demand(&mut self, storage: u32, slot: u32) {
        if self.transacts[slot].key >= 0.0 {
            let (storage, pool) = (&mut self.storages[storage], &mut self.transacts.items);
            storage.remove_waiter(pool, slot);
            storage.add_waiter(pool, slot, Demand::Varying);
        }
    }

    pub(super) fn forget_demands(&mut self, storage: u32) {
        for (slot, _) in self.storages[storage].waiters(&self.transacts.items) {
            self.forget_demand(storage, slot);
        }
    }
}

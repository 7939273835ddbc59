//! How transacts pass between the events chains and the others.

use std::hint::cold_path;

use super::scouting::{LEAD, Trail};
use super::{Floor, Place, State, Transact};
use crate::engine::Event;
use crate::engine::chains::shuffle;

/// A transact that has been taken off its chain to move.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Turn {
    pub slot: u32,
    pub next: u32,
}

impl Transact {
    #[inline(always)]
    fn take_turn(&mut self, slot: u32) -> Turn {
        self.place = Place::Moving;
        Turn { slot, next: self.next }
    }
}

impl Floor<'_> {
    /// Moves a transact's count from one block to another. Block 0 has no meaningful count.
    #[inline(always)]
    pub(super) fn move_count(&mut self, slot: u32, from: u32, to: u32) {
        self.kin.note_move(self.pool[slot as usize].family, from, to);
        self.blocks[from as usize].current = self.blocks[from as usize].current.wrapping_sub(1);
        self.blocks[to as usize].current = self.blocks[to as usize].current.wrapping_add(1);
    }

    /// A transact now counts in `block`.
    #[inline(always)]
    pub fn recount(&mut self, slot: u32, block: u32) {
        let transact = &mut self.pool[slot as usize];
        let from = transact.block;
        (transact.block, transact.since) = (block, *self.clock);
        if !self.has_stale_counts {
            cold_path();
            self.move_count(slot, from, block);
        }
    }

    /// Whether a more urgent transact than the moving one is ready.
    #[inline(always)]
    pub fn is_outranked(&self, slot: u32) -> bool {
        self.current_events.highest_priority() > self.pool[slot as usize].priority
    }

    /// A waiter enters the block that refused it, during the move of the transact that made room.
    #[inline(always)]
    pub fn admit(&mut self, slot: u32) {
        let transact = &mut self.pool[slot as usize];
        let Transact { block: from, next: block, .. } = *transact;
        (transact.block, transact.next, transact.since) = (block, block + 1, *self.clock);
        self.blocks[block as usize].entries += 1;
        self.make_ready(slot);
        if !self.has_stale_counts {
            cold_path();
            self.move_count(slot, from, block);
            if self.is_tracked() {
                let Transact { number, is_traced, .. } = self.pool[slot as usize];
                self.note_entry(self.journal.events.len(), number, is_traced, from, block);
            }
        }
    }

    /// Tells the observer, the journal and the waiters on both blocks of an entry. `index` is its place among the
    /// events of this move.
    #[inline(always)]
    pub fn note_entry(&mut self, index: usize, transact: u64, is_traced: bool, from: u32, block: u32) {
        self.journal.insert(index, Event::Entered { transact, from, block });
        self.wake(self.blocks[from as usize].retry);
        self.wake(self.blocks[block as usize].retry);
        if is_traced {
            self.journal.trace(self.audit, transact, (from, block), *self.clock);
        }
    }

    /// Puts a transact on the current events chain, behind its equals.
    #[inline(always)]
    pub fn make_ready(&mut self, slot: u32) {
        let priority = self.transact(slot).file(Place::Ready);
        self.current_events.push_back(self.pool, slot, priority);
    }

    #[inline(always)]
    fn come_due(&mut self, slot: u32) {
        self.transact(slot).since = *self.clock;
        self.make_ready(slot);
    }

    /// Gives a transact that is on no chain a new destination, and makes it ready.
    #[inline(always)]
    pub fn send(&mut self, slot: u32, by: u32, to: u32) {
        let transact = self.transact(slot);
        (transact.next, transact.is_choosing) = (to, false);
        self.make_ready(slot);
        if self.is_tracked() {
            self.announce(Event::Sent { transact: self.pool[slot as usize].number, by, to });
        }
    }

    #[inline(always)]
    pub fn schedule(&mut self, slot: u32, due: f64) {
        let transact = self.transact(slot);
        (transact.place, transact.key) = (Place::Future, due);
        self.future_events.push(due, slot, *self.clock);
    }

    /// Takes the front of the current events chain.
    #[inline(always)]
    pub fn take_ready(&mut self) -> Option<Turn> {
        let slot = self.current_events.pop_front(self.pool)?;
        self.scout().fetch_follower(slot);
        if let Place::Retry(cohort) = self.transact(slot).place {
            self.retry.leave_front(self.pool, cohort, slot);
        }
        Some(self.transact(slot).take_turn(slot))
    }

    /// The same, or else the next future event, if nothing more is to be done at its time than to move the clock.
    #[inline(always)]
    pub fn take_next(&mut self) -> Option<Turn> {
        if let Some(turn) = self.take_ready() {
            return Some(turn);
        }
        let (time, slot) = self.pop_lone(*self.horizon)?;
        let transact = &mut self.pool[slot as usize];
        (*self.clock, transact.since) = (time, time);
        Some(transact.take_turn(slot))
    }

    #[inline(always)]
    fn pop_lone(&mut self, horizon: f64) -> Option<(f64, u32)> {
        let next = match self.future_events.pop_lone_of_few(horizon) {
            Some(next) => next,
            None => {
                cold_path();
                self.scout().look_ahead(self.future_events.upcoming());
                self.future_events.pop_lone_of_many(horizon)?
            }
        };
        Some((next.time(), next.transact))
    }
}

impl State {
    /// Counts the transacts in each block afresh, if need be, and keeps the counts up from now on.
    pub fn refresh_counts(&mut self) {
        if std::mem::take(&mut self.has_stale_counts) {
            self.blocks.iter_mut().for_each(|block| block.current = 0);
            self.transacts.slots().for_each(|slot| self.blocks[self.transacts[slot].block].current += 1);
        }
    }

    /// Puts a transact on the current events chain, ahead of its equals.
    pub fn make_ready_ahead(&mut self, slot: u32) {
        let priority = self.transacts[slot].file(Place::Ready);
        self.current_events.level(priority).push_front(&mut self.transacts.items, slot);
    }

    /// Moves the clock to the next events and makes them ready. False if there are none.
    #[inline(never)]
    pub fn advance_clock(&mut self) -> bool {
        if let Some((time, slot)) = self.floor().pop_lone(f64::INFINITY) {
            self.move_clock(time);
            self.floor().come_due(slot);
            self.wake_clock_watchers();
            return true;
        }
        let [mut batch, mut order] = std::mem::take(&mut self.scratch);
        let time = self.future_events.pop_batch(&mut batch);
        if let Some(time) = time {
            self.move_clock(time);
            let stream = self.streams.stream(1);
            shuffle(&mut batch, |left| stream.below(left), &mut order);
            let (mut floor, mut trail) = (self.floor(), Trail::default());
            for (index, &slot) in order.iter().enumerate() {
                if let Some(&later) = order.get(index + 2 * LEAD) {
                    floor.scout().fetch(later);
                }
                floor.come_due(slot);
                trail.add(floor.pool, slot);
            }
            order.clear();
            self.wake_clock_watchers();
            let floor = self.floor();
            floor.future_events.upcoming().transacts().take(LEAD).for_each(|slot| floor.scout().fetch(slot));
        }
        self.scratch = [batch, order];
        time.is_some()
    }

    pub fn move_clock(&mut self, to: f64) {
        let from = self.clock;
        if let Some(end) = self.warm_up_end.take_if(|end| *end <= to) {
            self.clock = end.max(from);
            self.reset();
        }
        self.clock = to;
        self.update_horizon();
        self.floor().announce(Event::ClockMoved { from, to });
    }

    pub fn update_horizon(&mut self) {
        self.horizon = if self.retry.watches_clock() { 0.0 } else { self.warm_up_end.unwrap_or(f64::INFINITY) };
    }

    /// Takes a transact off whatever chain it is on, and gives the time that it still had to wait.
    pub fn withdraw(&mut self, slot: u32) -> Option<f64> {
        let Transact { place, key, filed_priority, .. } = self.transacts[slot];
        let pool = &mut self.transacts.items;
        match place {
            Place::Dead | Place::Moving | Place::Held | Place::Suspended => {}
            Place::Ready => self.current_events.remove(pool, slot, filed_priority),
            Place::Future => self.future_events.cancel(key, slot),
            Place::FacilityDelay(facility) => self.facilities[facility].delay.remove(pool, slot, filed_priority),
            Place::Pending(facility) => self.facilities[facility].pending.remove(pool, slot),
            Place::StorageDelay(storage) => self.storages[storage].remove_waiter(pool, slot),
            Place::Retry(cohort) => self.leave_cohort(cohort, slot),
            Place::UserChain(chain) => {
                self.user_chains[chain].remove(pool, slot);
                self.floor().note_unlinked(chain);
            }
            Place::MatchChain => self.match_chains.leave(pool, slot),
        }
        self.transacts[slot].place = Place::Moving;
        match place {
            Place::Future => Some(key - self.clock),
            Place::Suspended => Some(key),
            _ => None,
        }
    }

    /// Gets ready for a change of a waiting transact's attributes, on which a shortcut may rest.
    pub fn prepare_to_alter(&mut self, slot: u32) {
        match self.transacts[slot].place {
            Place::Retry(_) => self.disband_cohorts(),
            Place::UserChain(chain) => self.user_chains[chain].forget_keys(&mut self.transacts.items),
            Place::StorageDelay(storage) => self.forget_demand(storage, slot),
            _ => {}
        }
    }

    /// A transact on the current events chain is filed anew; on any other it keeps its place.
    pub fn alter_priority(&mut self, slot: u32, priority: i32) {
        let transact = &mut self.transacts[slot];
        let Transact { place, filed_priority, .. } = *transact;
        transact.priority = priority;
        if place == Place::Ready || matches!(place, Place::Retry(cohort) if self.retry.is_woken(cohort)) {
            self.current_events.remove(&mut self.transacts.items, slot, filed_priority);
            self.floor().make_ready(slot);
            self.transacts[slot].place = place;
        }
    }
}

//! How transacts come and go, and pass between the events chains and the others.

use super::{BlockState, Place, State, Transact};
use crate::engine::chains::{Line, List, NONE, shuffle};
use crate::engine::fault::{Fault, Outcome, fault};
use crate::engine::value::Value;
use crate::engine::{Event, Output};
use crate::message;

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

/// Moves a transact's count from one block to another. Block 0 has no meaningful count.
#[cold]
#[inline(never)]
fn move_count(blocks: &mut [BlockState], from: u32, to: u32) {
    blocks[from as usize].current = blocks[from as usize].current.wrapping_sub(1);
    blocks[to as usize].current = blocks[to as usize].current.wrapping_add(1);
}

/// The list of the current events chain that a transact is about to join.
#[inline(always)]
fn ready_level<'a>(current_events: &'a mut Line, transact: &mut Transact) -> &'a mut List {
    (transact.place, transact.filed_priority) = (Place::Ready, transact.priority);
    current_events.level(transact.priority)
}

impl State {
    /// A transact that has yet to enter `origin`, and is on no chain.
    #[inline(always)]
    pub fn create_transact(&mut self, origin: u32, priority: i32, shape: impl FnOnce(&mut Transact)) -> Outcome<u32> {
        match self.transacts.create(origin, priority, self.limits.transacts, shape) {
            Some(slot) => Ok(slot),
            None => Err(self.too_many_transacts()),
        }
    }

    #[cold]
    pub fn too_many_transacts(&self) -> Fault {
        fault!("run-too-many-transacts", limit = self.limits.transacts; "run-too-many-transacts-hint")
    }

    /// A SPLIT's copy, which counts in that block and is on no chain.
    #[inline(always)]
    pub fn copy_transact(&mut self, parent: u32, block: u32) -> Outcome<u32> {
        let Transact { number, origin, priority, family, mark_time, is_traced, .. } = self.transacts[parent];
        let clock = self.clock;
        let copy = self.create_transact(origin, priority, |copy| {
            (copy.family, copy.mark_time, copy.is_traced) = (family, mark_time, is_traced);
            (copy.block, copy.next, copy.since) = (block, block + 1, clock);
        })?;
        let counts = &mut self.blocks[block as usize];
        counts.current = counts.current.wrapping_add(1);
        let extras = self.transacts.copy_parameters(parent, copy);
        if extras > 0 {
            self.audit.work += extras as u64;
            self.audit.growth += extras * 256;
        }
        self.announce(|state| Event::Created { transact: state.transacts[copy].number, block, parent: Some(number) });
        Ok(copy)
    }

    /// False, with nothing changed, if the transact still has a claim on a facility.
    #[inline(always)]
    pub fn destroy_transact(&mut self, slot: u32, block: u32) -> bool {
        let transact = &mut self.transacts.items[slot as usize];
        if transact.owned | transact.preemptions != 0 {
            return false;
        }
        let has_extras = transact.extras != NONE;
        self.transacts.dead.bury(transact, slot);
        if has_extras | !self.has_stale_counts | self.transacts.has_index() {
            self.forget_transact(slot, block);
        }
        true
    }

    #[cold]
    #[inline(never)]
    fn forget_transact(&mut self, slot: u32, block: u32) {
        move_count(&mut self.blocks, self.transacts[slot].block, 0);
        self.leave_groups(slot);
        self.transacts.forget(slot);
        self.announce(|state| Event::Destroyed { transact: state.transacts[slot].number, block });
    }

    #[inline(always)]
    pub fn set_number(&mut self, slot: u32, parameter: u32, number: f64) {
        if !self.transacts.set_cell(slot, parameter, number) {
            self.set_parameter(slot, parameter, Value::Number(number));
        }
    }

    pub fn set_parameter(&mut self, slot: u32, parameter: u32, value: Value) {
        if !matches!(value, Value::Number(number) if self.transacts.set_cell(slot, parameter, number)) {
            self.audit.growth += 256 + value.text_bytes();
            self.transacts.set_extra_parameter(slot, parameter, value);
        }
    }

    #[inline(always)]
    pub fn recount(&mut self, slot: u32, block: u32) -> &mut Transact {
        let transact = &mut self.transacts[slot];
        if !self.has_stale_counts {
            move_count(&mut self.blocks, transact.block, block);
        }
        (transact.block, transact.since) = (block, self.clock);
        transact
    }

    /// Counts the transacts in each block afresh, if need be, and keeps the counts up from now on.
    pub fn refresh_counts(&mut self) {
        if std::mem::take(&mut self.has_stale_counts) {
            self.blocks.iter_mut().for_each(|block| block.current = 0);
            self.transacts.slots().for_each(|slot| self.blocks[self.transacts[slot].block as usize].current += 1);
        }
    }

    /// Whether a more urgent transact than the moving one is ready.
    #[inline(always)]
    pub fn is_outranked(&self, slot: u32) -> bool {
        self.current_events.highest_priority() > self.transacts[slot].priority
    }

    /// A waiter enters the block that refused it, during the move of the transact that made room.
    #[inline(always)]
    pub fn admit(&mut self, slot: u32) {
        let pool = &mut self.transacts.items[..];
        let transact = &mut pool[slot as usize];
        let Transact { block: from, next: block, .. } = *transact;
        (transact.block, transact.next, transact.since) = (block, block + 1, self.clock);
        self.blocks[block as usize].entries += 1;
        ready_level(&mut self.current_events, transact).push_back(pool, slot);
        if !self.has_stale_counts {
            self.note_admission(slot, from, block);
        }
    }

    #[cold]
    #[inline(never)]
    fn note_admission(&mut self, slot: u32, from: u32, block: u32) {
        move_count(&mut self.blocks, from, block);
        if self.is_tracked {
            let Transact { number, is_traced, .. } = self.transacts[slot];
            self.note_entry(self.events.len(), number, is_traced, from, block);
        }
    }

    /// Tells the observer, the journal and the waiters on both blocks of an entry. `index` is its place among the
    /// events of this move.
    #[inline(never)]
    pub fn note_entry(&mut self, index: usize, transact: u64, is_traced: bool, from: u32, block: u32) {
        self.events.insert(index, Event::Entered { transact, from, block });
        self.wake(self.blocks[from as usize].retry);
        self.wake(self.blocks[block as usize].retry);
        if is_traced {
            let clock = (self.clock * 1e6).round() / 1e6;
            let line = message!("journal-trace", transact = transact, from = from, block = block, clock = clock);
            self.output(Output::Journal(line));
        }
    }

    /// Puts a transact on the current events chain, behind its equals.
    #[inline(always)]
    pub fn make_ready(&mut self, slot: u32) {
        let pool = &mut self.transacts.items[..];
        ready_level(&mut self.current_events, &mut pool[slot as usize]).push_back(pool, slot);
    }

    /// The same, but ahead of them.
    pub fn make_ready_ahead(&mut self, slot: u32) {
        let pool = &mut self.transacts.items[..];
        ready_level(&mut self.current_events, &mut pool[slot as usize]).push_front(pool, slot);
    }

    /// Lets a transact leave a match chain, unless it is preempted.
    pub fn release_from_match(&mut self, slot: u32) {
        if self.transacts[slot].preemptions > 0 {
            self.transacts[slot].place = Place::Held;
        } else {
            self.make_ready(slot);
        }
    }

    #[inline(always)]
    pub fn schedule(&mut self, slot: u32, due: f64) {
        let transact = &mut self.transacts[slot];
        (transact.place, transact.key) = (Place::Future, due);
        self.future_events.push(due, slot, self.clock);
    }

    /// Takes the front of the current events chain.
    #[inline(always)]
    pub fn take_ready(&mut self) -> Option<Turn> {
        let pool = &mut self.transacts.items[..];
        let slot = self.current_events.pop_front(pool)?;
        if let Place::Retry(cohort) = pool[slot as usize].place {
            self.retry.leave_front(pool, cohort, slot);
        }
        Some(pool[slot as usize].take_turn(slot))
    }

    /// The same, or else the next future event, if nothing more is to be done at its time than to move the clock.
    #[inline(always)]
    pub fn take_next(&mut self) -> Option<Turn> {
        if !self.current_events.is_empty() {
            return self.take_ready();
        }
        let (time, slot) = self.future_events.pop_lone(self.horizon)?;
        let transact = &mut self.transacts[slot];
        (self.clock, transact.since) = (time, time);
        Some(transact.take_turn(slot))
    }

    /// Moves the clock to the next events and makes them ready. False if there are none.
    #[inline(never)]
    pub fn advance_clock(&mut self) -> bool {
        let [mut batch, mut order] = std::mem::take(&mut self.scratch);
        let time = self.future_events.pop_batch(&mut batch);
        if let Some(time) = time {
            self.move_clock(time);
            let stream = self.streams.stream(1);
            shuffle(&mut batch, |left| stream.below(left), &mut order);
            for slot in order.drain(..) {
                self.transacts[slot].since = time;
                self.make_ready(slot);
            }
            self.wake_clock_watchers();
            // Reading the next transacts all at once brings them into the cache side by side, not one by one.
            let upcoming = self.future_events.newly_near().map(|slot| self.transacts[slot].next);
            std::hint::black_box(upcoming.fold(0, u32::max));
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
        self.announce(|_| Event::ClockMoved { from, to });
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
            Place::FacilityDelay(facility) => {
                self.facilities[facility as usize].delay.remove(pool, slot, filed_priority)
            }
            Place::Pending(facility) => self.facilities[facility as usize].pending.remove(pool, slot),
            Place::StorageDelay(storage) => self.storages[storage as usize].remove_waiter(pool, slot),
            Place::Retry(cohort) => self.leave_cohort(cohort, slot),
            Place::UserChain(chain) => {
                self.user_chains[chain as usize].remove(pool, slot);
                self.note_unlinked(chain);
            }
            Place::MatchChain => self.leave_match_chain(slot),
        }
        self.transacts[slot].place = Place::Moving;
        match place {
            Place::Future => Some(key - self.clock),
            Place::Suspended => Some(key),
            _ => None,
        }
    }

    /// Gives a transact that is on no chain a new destination, and makes it ready.
    #[inline(always)]
    pub fn send(&mut self, slot: u32, by: u32, to: u32) {
        let transact = &mut self.transacts[slot];
        (transact.next, transact.is_choosing) = (to, false);
        self.make_ready(slot);
        self.announce(|state| Event::Sent { transact: state.transacts[slot].number, by, to });
    }

    /// Gets ready for a change of a waiting transact's attributes, on which a shortcut may rest.
    pub fn prepare_to_alter(&mut self, slot: u32) {
        match self.transacts[slot].place {
            Place::Retry(_) => self.disband_cohorts(),
            Place::UserChain(chain) => self.user_chains[chain as usize].forget_keys(&mut self.transacts.items),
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
            self.make_ready(slot);
            self.transacts[slot].place = place;
        }
    }
}

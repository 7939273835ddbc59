//! RESET and CLEAR.

use super::{Facility, NumericGroup, Queue, State, Storage, TransactGroup, UserChain};
use crate::engine::Event;
use crate::engine::chains::NONE;
use crate::engine::value::Value;

impl State {
    /// Starts a new period of measurement.
    pub fn reset(&mut self) {
        let clock = self.clock;
        self.reset_time = clock;
        let had_stale_counts = self.has_stale_counts;
        self.refresh_counts();
        self.has_stale_counts = had_stale_counts;
        self.blocks.iter_mut().for_each(|block| block.entries = block.current.into());
        for facility in self.facilities.iter_mut() {
            (facility.past_busy_time, facility.captured_at) = (0.0, clock);
            facility.captures = u64::from(facility.owner != NONE);
        }
        for queue in self.queues.iter_mut() {
            queue.content.reset(clock);
            queue.zero_entries = 0;
        }
        for storage in self.storages.iter_mut() {
            storage.content.reset(clock);
            storage.minimum = storage.content.now;
        }
        self.user_chains.iter_mut().for_each(|chain| chain.content.reset(clock));
        self.tables.iter_mut().for_each(|table| table.empty());
        self.floor().announce(Event::Reset);
    }

    /// Back to time 0 with no transacts. Entities, names, definitions and random streams stay.
    pub fn clear(&mut self, clears_values: bool) {
        self.cleared_time += self.clock;
        (self.clock, self.reset_time, self.integration_step) = (0.0, 0.0, 0.0);
        self.transacts.clear();
        self.retry.clear();
        (self.current_events, self.future_events, self.match_chains, self.kin) = Default::default();
        self.blocks.iter_mut().for_each(|block| (block.entries, block.current, block.created) = (0, 0, 0));
        self.is_primed = false;
        self.facilities.iter_mut().for_each(Facility::empty);
        for old in self.queues.iter_mut() {
            *old = Queue { retry: old.retry, tables: std::mem::take(&mut old.tables), ..Queue::default() };
        }
        self.storages.iter_mut().for_each(Storage::empty);
        self.user_chains.iter_mut().for_each(UserChain::empty);
        self.transact_groups.iter_mut().for_each(TransactGroup::empty);
        self.numeric_groups.iter_mut().for_each(|NumericGroup { members, .. }| members.clear());
        self.tables.iter_mut().for_each(|table| table.empty());
        if clears_values {
            self.switches.iter_mut().for_each(|switch| switch.value = false);
            self.savevalues.iter_mut().for_each(|savevalue| savevalue.value = Value::ZERO);
            self.matrices.iter_mut().for_each(|matrix| matrix.value.cells.fill(Value::ZERO));
        }
        self.floor().announce(Event::Cleared);
    }
}

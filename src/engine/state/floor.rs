//! The parts of the state that the common blocks work on, borrowed side by side.
//!
//! Through `&mut State`, the compiler must fetch the pool and check the moving transact's slot again after every
//! store. Through a floor it does so once for a whole move, provided that the floor never goes to memory. So every
//! method of a floor is inlined, and passes the parts that it needs, not itself, to whatever is not.

use super::extras::ExtrasPool;
use super::pool::Register;
use super::*;
use crate::engine::Event;

/// The pool cannot grow meanwhile.
pub(in crate::engine) struct Floor<'a> {
    pub clock: &'a mut f64,
    pub horizon: &'a f64,
    pub pool: &'a mut [Transact],
    pub blocks: &'a mut [BlockState],
    pub register: &'a mut Register,
    pub cells: &'a mut Cells,
    pub extras: &'a mut ExtrasPool,
    pub current_events: &'a mut Line,
    pub future_events: &'a mut FutureEvents,
    pub retry: &'a mut RetryChains,
    pub match_chains: &'a mut MatchChains,
    pub kin: &'a mut KinCounts,
    pub user_chains: &'a mut Slots<UserChain>,
    pub directories: &'a [Directory; ENTITY_KINDS],
    pub facilities: &'a mut Slots<Facility>,
    pub storages: &'a mut Slots<Storage>,
    pub queues: &'a mut Slots<Queue>,
    pub tables: &'a mut Slots<Table>,
    pub switches: &'a mut Slots<Holder<bool>>,
    pub savevalues: &'a mut Slots<Holder<Value>>,
    pub streams: &'a mut Streams,
    pub termination_count: &'a mut i64,
    pub run_has_ended: &'a mut bool,
    pub fuel: &'a mut Fuel,
    pub journal: &'a mut Journal,
    pub audit: &'a mut Audit,
    /// By value, so that the scheduler can make it a constant.
    pub has_stale_counts: bool,
    needs_attention: &'a mut bool,
    tickets: &'a mut u64,
}

impl State {
    #[inline(always)]
    pub fn floor(&mut self) -> Floor<'_> {
        Floor {
            clock: &mut self.clock,
            horizon: &self.horizon,
            pool: &mut self.transacts.items,
            blocks: &mut self.blocks,
            register: &mut self.transacts.register,
            cells: &mut self.transacts.cells,
            extras: &mut self.transacts.extras,
            current_events: &mut self.current_events,
            future_events: &mut self.future_events,
            retry: &mut self.retry,
            match_chains: &mut self.match_chains,
            kin: &mut self.kin,
            user_chains: &mut self.user_chains,
            directories: &self.directories,
            facilities: &mut self.facilities,
            storages: &mut self.storages,
            queues: &mut self.queues,
            tables: &mut self.tables,
            switches: &mut self.switches,
            savevalues: &mut self.savevalues,
            streams: &mut self.streams,
            termination_count: &mut self.termination_count,
            run_has_ended: &mut self.run_has_ended,
            fuel: &mut self.fuel,
            journal: &mut self.journal,
            audit: &mut self.audit,
            has_stale_counts: self.has_stale_counts,
            needs_attention: &mut self.needs_attention,
            tickets: &mut self.tickets,
        }
    }
}

impl Floor<'_> {
    #[inline(always)]
    pub fn transact(&mut self, slot: u32) -> &mut Transact {
        &mut self.pool[slot as usize]
    }

    #[inline(always)]
    pub fn next_ticket(&mut self) -> u64 {
        *self.tickets += 1;
        *self.tickets
    }

    /// Makes the scheduler return to its caller as soon as the moving transact allows.
    #[inline(always)]
    pub fn call_for_attention(&mut self) {
        *self.needs_attention = true;
        self.fuel.interrupt();
    }

    /// The counts are never stale while entries are tracked.
    #[inline(always)]
    pub fn is_tracked(&self) -> bool {
        !self.has_stale_counts && self.journal.is_tracked
    }

    #[inline(always)]
    pub fn announce(&mut self, event: Event) {
        if self.is_tracked() {
            self.journal.insert(self.journal.events.len(), event);
        }
    }
}

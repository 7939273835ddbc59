//! The blocks of facilities and storages.

use super::{Attempt, Flow};
use crate::engine::chains::NONE;
use crate::engine::evaluate::Mover;
use crate::engine::fault::{Fault, Outcome, fault};
use crate::engine::program::{Block, Expr, Word};
use crate::engine::state::{Capture, Demand, Fate, Outage, Subject};
use crate::language::{BlockKind, EntityKind};

impl Mover<'_> {
    pub(super) fn seize_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let facility = self.entity(EntityKind::Facility, &block.operands[0])?;
        self.seize(attempt, facility, Capture::Seize)
    }

    #[inline(always)]
    pub(in crate::engine) fn seize(&mut self, attempt: Attempt, facility: u32, capture: Capture) -> Outcome<Flow> {
        if self.state.capture_facility(attempt.transact, facility, capture) {
            return attempt.pass();
        }
        if attempt.is_probe {
            self.record(Subject::Entity(EntityKind::Facility, facility));
        } else {
            self.state.delay_at_facility(attempt.transact, facility, capture);
        }
        Ok(Flow::Refused)
    }

    /// RELEASE and RETURN.
    pub(super) fn release_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let facility = self.entity(EntityKind::Facility, &block.operands[0])?;
        self.release(attempt, facility)
    }

    #[inline(always)]
    pub(in crate::engine) fn release(&mut self, attempt: Attempt, facility: u32) -> Outcome<Flow> {
        if self.state.release_facility(attempt.transact, facility) {
            attempt.pass()
        } else {
            Err(self.not_owner(facility))
        }
    }

    #[cold]
    fn not_owner(&self, facility: u32) -> Fault {
        fault!("run-not-owner", name = self.label(EntityKind::Facility, facility); "run-not-owner-hint")
    }

    pub(super) fn preempt_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let [facility, mode, destination, remaining_time, claim] = block.operands.first();
        let slot = self.entity(EntityKind::Facility, facility)?;
        let capture = if mode.is(Word::Pr) { Capture::Priority } else { Capture::Interrupt };
        let (facility, transacts) = (&self.state.facilities[slot as usize], &self.state.transacts);
        if facility.owner == attempt.transact {
            return Err(fault!("run-preempts-itself", name = self.label(EntityKind::Facility, slot)));
        }
        if facility.owner == NONE || facility.outage.is_some() {
            return self.seize(attempt, slot, capture);
        }
        let prevails = match capture {
            Capture::Priority => transacts[attempt.transact].priority > transacts[facility.owner].priority,
            // However the owner came by it, as a report of GPSS World shows: it is enough that nobody is preempted.
            _ => facility.interrupted.is_empty(),
        };
        if prevails {
            let fate = self.fate(attempt, destination, remaining_time, claim)?;
            self.state.unseat_owner(slot, fate);
        } else if capture == Capture::Interrupt && !attempt.is_probe {
            self.state.wait_to_preempt(attempt.transact, slot);
            return Ok(Flow::Refused);
        }
        self.seize(attempt, slot, capture)
    }

    fn fate(&mut self, attempt: Attempt, destination: &Expr, remaining_time: &Expr, mode: &Expr) -> Outcome<Fate> {
        Ok(Fate {
            by: attempt.here,
            destination: destination.is_given().then(|| self.block_operand(destination)).transpose()?,
            remaining_time: self.optional_entity(EntityKind::Parameter, remaining_time)?,
            keeps_claim: !mode.is(Word::Re),
        })
    }

    pub(super) fn funavail_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let [facility, owner, owner_to, remaining_time, interrupted, interrupted_to, delayed, delayed_to] =
            block.operands.first();
        let facility = self.entity(EntityKind::Facility, facility)?;
        if self.state.facilities[facility as usize].outage.is_some() {
            return attempt.pass();
        }
        let fates = [
            self.fate(attempt, owner_to, remaining_time, owner)?,
            self.fate(attempt, interrupted_to, &Expr::Empty, interrupted)?,
            self.fate(attempt, delayed_to, &Expr::Empty, delayed)?,
        ];
        let outage = Outage {
            ticket: self.state.next_ticket(),
            interrupted_continue: interrupted.is(Word::Co),
            delayed_continue: delayed.is(Word::Co),
        };
        self.state.begin_outage(facility, outage, owner.is(Word::Co), fates);
        self.unless_sent(attempt)
    }

    pub(super) fn favail_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let facility = self.entity(EntityKind::Facility, &block.operands[0])?;
        self.state.end_outage(facility);
        attempt.pass()
    }

    pub(super) fn enter_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let storage = self.entity(EntityKind::Storage, &block.operands[0])?;
        let (units, dependence) = self.traced(|mover| mover.count(&block.operands[1], 1))?;
        self.enter_storage(attempt, storage, units, dependence.is_lasting() && !self.state.is_plain)
    }

    /// `is_fixed` tells that the demand cannot change while the transact waits.
    #[inline(always)]
    pub(in crate::engine) fn enter_storage(
        &mut self,
        attempt: Attempt,
        storage: u32,
        units: u32,
        is_fixed: bool,
    ) -> Outcome<Flow> {
        let entity = &self.state.storages[storage as usize];
        if entity.admits(units) {
            self.state.take_units(storage, units);
            return attempt.pass();
        }
        if units > entity.capacity {
            return Err(self.above_capacity(storage, units));
        }
        if attempt.is_probe {
            self.record(Subject::Entity(EntityKind::Storage, storage));
        } else {
            let demand = if is_fixed { Demand::Fixed(units) } else { Demand::Varying };
            self.state.delay_at_storage(attempt.transact, storage, demand);
        }
        Ok(Flow::Refused)
    }

    #[cold]
    fn above_capacity(&self, storage: u32, units: u32) -> Fault {
        let (name, capacity) =
            (self.label(EntityKind::Storage, storage), self.state.storages[storage as usize].capacity);
        fault!("run-above-capacity", name = name, units = units, capacity = capacity; "run-above-capacity-hint")
    }

    pub(super) fn leave_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let storage = self.entity(EntityKind::Storage, &block.operands[0])?;
        let units = self.count(&block.operands[1], 1)?;
        self.leave_storage(attempt, storage, units)
    }

    #[inline(always)]
    pub(in crate::engine) fn leave_storage(&mut self, attempt: Attempt, storage: u32, units: u32) -> Outcome<Flow> {
        if !self.state.return_units(storage, units) {
            return Err(self.not_in_use(storage, units));
        }
        self.serve_storage(storage)?;
        attempt.pass()
    }

    #[cold]
    fn not_in_use(&self, storage: u32, units: u32) -> Fault {
        let (name, used) =
            (self.label(EntityKind::Storage, storage), self.state.storages[storage as usize].content.now);
        fault!("run-storage-underflow", name = name, units = units, used = used; "run-storage-underflow-hint")
    }

    /// Admits the waiters that fit, and wakes the retry chain.
    #[inline(always)]
    pub(in crate::engine) fn serve_storage(&mut self, storage: u32) -> Outcome {
        let entity = &self.state.storages[storage as usize];
        let retry = entity.retry;
        if entity.waiter_count > 0 && entity.is_available {
            if entity.has_varying_demands() {
                self.scan_delay_chain(storage)?;
            } else {
                self.state.admit_fixed_demands(storage);
            }
        }
        self.state.wake(retry);
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn scan_delay_chain(&mut self, storage: u32) -> Outcome {
        for (waiter, demand) in self.state.storages[storage as usize].waiters(&self.state.transacts.items) {
            self.spend(1)?;
            let units = match demand {
                Demand::Fixed(units) => units,
                Demand::Varying => self.as_subject(waiter, |mover| {
                    let block = mover.block_at(mover.state.transacts[waiter].next)?;
                    let enter = mover.executed_block(block)?;
                    mover.count(&enter.operands[1], 1)
                })?,
            };
            if self.state.storages[storage as usize].admits(units) {
                self.state.withdraw(waiter);
                self.state.admit_to_storage(waiter, storage, units);
            }
        }
        Ok(())
    }

    /// SAVAIL and SUNAVAIL.
    pub(super) fn storage_availability_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let storage = self.entity(EntityKind::Storage, &block.operands[0])?;
        let is_available = block.kind == BlockKind::Savail;
        if std::mem::replace(&mut self.state.storages[storage as usize].is_available, is_available) != is_available {
            self.serve_storage(storage)?;
        }
        attempt.pass()
    }
}

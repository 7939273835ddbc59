//! The blocks of facilities and storages.

use super::{Attempt, Flow};
use crate::engine::chains::NONE;
use crate::engine::evaluate::Mover;
use crate::engine::fault::{Fault, Outcome, fault};
use crate::engine::program::{Block, Expr, Word};
use crate::engine::state::{Capture, Demand, Fate, Floor, Outage, Subject};
use crate::language::{BlockKind, EntityKind};

impl Floor<'_> {
    #[inline(always)]
    pub(in crate::engine) fn seize(&mut self, attempt: Attempt, facility: u32, capture: Capture) -> Flow {
        if self.capture_facility(attempt.transact, facility, capture) {
            return Flow::Onward;
        }
        if !attempt.is_probe {
            self.delay_at_facility(attempt.transact, facility, capture);
        }
        Flow::Refused
    }

    /// Nothing, with nothing changed, if the units are more than the storage's capacity.
    #[inline(always)]
    pub(in crate::engine) fn enter(
        &mut self,
        attempt: Attempt,
        storage: u32,
        units: u32,
        demand: Demand,
    ) -> Option<Flow> {
        let entity = &self.storages[storage];
        if entity.admits(units) {
            self.take_units(storage, units);
            return Some(Flow::Onward);
        }
        if units > entity.capacity {
            return None;
        }
        if !attempt.is_probe {
            self.delay_at_storage(attempt.transact, storage, demand);
        }
        Some(Flow::Refused)
    }
}

impl Mover<'_> {
    pub(super) fn seize_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let facility = self.entity(EntityKind::Facility, &block.operands[0])?;
        self.seize(attempt, facility, Capture::Seize)
    }

    fn seize(&mut self, attempt: Attempt, facility: u32, capture: Capture) -> Outcome<Flow> {
        let flow = self.state.floor().seize(attempt, facility, capture);
        self.note_refusal(attempt, flow, Subject::Entity(EntityKind::Facility, facility))
    }

    /// Records what a refused probe would wait for.
    fn note_refusal(&mut self, attempt: Attempt, flow: Flow, subject: Subject) -> Outcome<Flow> {
        if flow == Flow::Refused && attempt.is_probe {
            self.record(subject);
        }
        Ok(flow)
    }

    /// RELEASE and RETURN.
    pub(super) fn release_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let facility = self.entity(EntityKind::Facility, &block.operands[0])?;
        if self.state.release_facility(attempt.transact, facility) {
            Ok(Flow::Onward)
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
        let (facility, transacts) = (&self.state.facilities[slot], &self.state.transacts);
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
        if self.state.facilities[facility].outage.is_some() {
            return Ok(Flow::Onward);
        }
        let fates = [
            self.fate(attempt, owner_to, remaining_time, owner)?,
            self.fate(attempt, interrupted_to, &Expr::Empty, interrupted)?,
            self.fate(attempt, delayed_to, &Expr::Empty, delayed)?,
        ];
        let outage = Outage {
            ticket: self.state.floor().next_ticket(),
            interrupted_continue: interrupted.is(Word::Co),
            delayed_continue: delayed.is(Word::Co),
        };
        self.state.begin_outage(facility, outage, owner.is(Word::Co), fates);
        self.unless_sent(attempt)
    }

    pub(super) fn favail_block(&mut self, block: &Block, _: Attempt) -> Outcome<Flow> {
        let facility = self.entity(EntityKind::Facility, &block.operands[0])?;
        self.state.end_outage(facility);
        Ok(Flow::Onward)
    }

    pub(super) fn enter_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let storage = self.entity(EntityKind::Storage, &block.operands[0])?;
        let (units, dependence) = self.traced(|mover| mover.count(&block.operands[1], 1))?;
        let demand =
            if dependence.is_lasting() && !self.state.is_plain { Demand::Fixed(units) } else { Demand::Varying };
        let flow = self.state.floor().enter(attempt, storage, units, demand);
        let flow = flow.ok_or_else(|| self.above_capacity(storage, units))?;
        self.note_refusal(attempt, flow, Subject::Entity(EntityKind::Storage, storage))
    }

    #[cold]
    fn above_capacity(&self, storage: u32, units: u32) -> Fault {
        let (name, capacity) = (self.label(EntityKind::Storage, storage), self.state.storages[storage].capacity);
        fault!("run-above-capacity", name = name, units = units, capacity = capacity; "run-above-capacity-hint")
    }

    pub(super) fn leave_block(&mut self, block: &Block, _: Attempt) -> Outcome<Flow> {
        let storage = self.entity(EntityKind::Storage, &block.operands[0])?;
        let units = self.count(&block.operands[1], 1)?;
        if !self.state.floor().return_units(storage, units) {
            return Err(self.not_in_use(storage, units));
        }
        self.serve_storage(storage)?;
        Ok(Flow::Onward)
    }

    #[cold]
    fn not_in_use(&self, storage: u32, units: u32) -> Fault {
        let (name, used) = (self.label(EntityKind::Storage, storage), self.state.storages[storage].content.now);
        fault!("run-storage-underflow", name = name, units = units, used = used; "run-storage-underflow-hint")
    }

    /// Admits the waiters that fit, and wakes the retry chain.
    pub(in crate::engine) fn serve_storage(&mut self, storage: u32) -> Outcome {
        let entity = &self.state.storages[storage];
        if entity.has_varying_demands() && entity.is_available {
            let retry = entity.retry;
            self.scan_delay_chain(storage)?;
            self.state.wake(retry);
        } else {
            self.state.floor().serve_fixed_demands(storage);
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn scan_delay_chain(&mut self, storage: u32) -> Outcome {
        for (waiter, demand) in self.state.storages[storage].waiters(&self.state.transacts.items) {
            self.spend(1)?;
            let units = match demand {
                Demand::Fixed(units) => units,
                Demand::Varying => self.as_subject(waiter, |mover| {
                    let block = mover.block_at(mover.state.transacts[waiter].next)?;
                    let enter = mover.executed_block(block)?;
                    mover.count(&enter.operands[1], 1)
                })?,
            };
            if self.state.storages[storage].admits(units) {
                self.state.withdraw(waiter);
                self.state.floor().admit_to_storage(waiter, storage, units);
            }
        }
        Ok(())
    }

    /// SAVAIL and SUNAVAIL.
    pub(super) fn storage_availability_block(&mut self, block: &Block, _: Attempt) -> Outcome<Flow> {
        let storage = self.entity(EntityKind::Storage, &block.operands[0])?;
        let is_available = block.kind == BlockKind::Savail;
        if std::mem::replace(&mut self.state.storages[storage].is_available, is_available) != is_available {
            self.serve_storage(storage)?;
        }
        Ok(Flow::Onward)
    }
}

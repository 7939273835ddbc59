//! SPLIT, ASSEMBLE, GATHER, MATCH and ADOPT.

use super::{Attempt, Flow};
use crate::engine::chains::NONE;
use crate::engine::evaluate::Mover;
use crate::engine::fault::{Outcome, fault};
use crate::engine::program::Block;
use crate::language::{BlockKind, EntityKind};

impl Mover<'_> {
    pub(super) fn split_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let [count, destination, serial] = block.operands.first();
        let count = self.count(count, 0)?;
        let serial = self.optional_entity(EntityKind::Parameter, serial)?;
        let first_serial = self.state.transacts.number_or_zero(attempt.transact, serial.unwrap_or(NONE))? + 1.0;
        self.split(attempt, count, |mover, copy, index| {
            if let Some(parameter) = serial {
                mover.state.set_number(copy, parameter, first_serial + f64::from(index));
            }
            mover.as_subject(copy, |mover| mover.destination(destination, attempt.next()))
        })?;
        if let Some(parameter) = serial {
            self.state.set_number(attempt.transact, parameter, first_serial);
        }
        attempt.pass()
    }

    /// Makes copies. `finish` gets each with its index from 1, and gives its destination.
    #[inline(always)]
    pub(in crate::engine) fn split(
        &mut self,
        attempt: Attempt,
        count: u32,
        mut finish: impl FnMut(&mut Self, u32, u32) -> Outcome<u32>,
    ) -> Outcome {
        if self.state.transacts.count() + count as usize > self.state.limits.transacts {
            return Err(self.state.too_many_transacts());
        }
        for index in 0..count {
            self.spend(1)?;
            let copy = self.state.copy_transact(attempt.transact, attempt.here)?;
            self.state.make_ready(copy);
            self.state.transacts[copy].next = finish(self, copy, index + 1)?;
        }
        Ok(())
    }

    pub(super) fn assemble_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        self.assemble(attempt, |mover| mover.positive_count(&block.operands[0]))
    }

    /// `count` is asked only of the first of a family.
    #[inline(never)]
    pub(in crate::engine) fn assemble(
        &mut self,
        attempt: Attempt,
        count: impl FnOnce(&mut Self) -> Outcome<u32>,
    ) -> Outcome<Flow> {
        let transact = &self.state.transacts[attempt.transact];
        if transact.owned | transact.preemptions != 0
            && self.state.waiting_relative(attempt.transact, attempt.here).is_some()
        {
            // It may not be destroyed, and must fail before it is counted.
            return Err(self.still_holds(attempt.transact));
        }
        let Some(family) = self.state.count_relative(attempt.transact, attempt.here) else {
            return count(self).map(|count| self.be_first(attempt, count));
        };
        self.destroy(attempt)?;
        if family.missing == 0 {
            self.state.release_family(family);
        }
        Ok(Flow::Gone)
    }

    /// The first of a family of `count` waits, unless it is the only one.
    fn be_first(&mut self, attempt: Attempt, count: u32) -> Flow {
        if count <= 1 {
            return Flow::To(attempt.next());
        }
        self.state.wait_for_family(attempt.transact, attempt.here, count - 1);
        Flow::Rest
    }

    pub(super) fn gather_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        match self.state.count_relative(attempt.transact, attempt.here) {
            None => return self.count(&block.operands[0], 1).map(|count| self.be_first(attempt, count)),
            Some(family) if family.missing == 0 => {
                self.state.release_family(family);
                self.state.release_from_match(attempt.transact);
            }
            Some(family) => self.state.wait_for_family(attempt.transact, attempt.here, family.missing),
        }
        Ok(Flow::Rest)
    }

    pub(super) fn match_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let conjugate = self.block_operand(&block.operands[0])?;
        if self.code.program.block_kind(conjugate) != Some(BlockKind::Match) {
            return Err(fault!("run-partner-not-match", block = conjugate));
        }
        let state = &mut self.state;
        let Some(partner) = state.waiting_relative(attempt.transact, conjugate) else {
            state.wait_for_family(attempt.transact, attempt.here, 1);
            return Ok(Flow::Rest);
        };
        state.withdraw(partner);
        state.release_from_match(partner);
        if state.transacts[attempt.transact].preemptions == 0 {
            return attempt.pass();
        }
        state.release_from_match(attempt.transact);
        Ok(Flow::Rest)
    }

    pub(super) fn adopt_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let family = self.number(&block.operands[0])?;
        if family < 1.0 {
            return Err(fault!("run-count-below-one"));
        }
        self.state.transacts[attempt.transact].family = family as u64;
        attempt.pass()
    }
}

//! SPLIT, ASSEMBLE, GATHER, MATCH and ADOPT.

use super::{Attempt, Flow};
use crate::engine::chains::NONE;
use crate::engine::evaluate::Mover;
use crate::engine::fault::{Outcome, fault};
use crate::engine::program::Block;
use crate::engine::state::{Coming, Floor};
use crate::language::{BlockKind, EntityKind};

impl Floor<'_> {
    /// Unless it is the first of its family, the transact must be bare.
    #[inline(always)]
    pub(in crate::engine) fn assemble(&mut self, attempt: Attempt, size: u32) -> Flow {
        let coming = self.match_chains.count(self.pool, attempt.transact, attempt.here, size);
        match coming {
            Coming::Alone => return Flow::Onward,
            Coming::First => return Flow::Rest,
            Coming::Awaited | Coming::Last(_) => self.destroy_transact(attempt.transact, attempt.here),
        }
        if let Coming::Last(waiting) = coming {
            self.release_family(waiting);
        }
        Flow::Gone
    }
}

impl Mover<'_> {
    pub(super) fn split_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let [count, destination, serial] = block.operands.first();
        let (parent, count) = (attempt.transact, self.count(count, 0)?);
        let serial = self.optional_entity(EntityKind::Parameter, serial)?;
        let first_serial = self.state.transacts.number_or_zero(parent, serial.unwrap_or(NONE))? + 1.0;
        if self.state.transacts.count() + count as usize > self.state.limits.transacts {
            return Err(self.state.too_many_transacts());
        }
        self.state.transacts.expect_births(count);
        for index in 1..=count {
            self.spend(1)?;
            self.state.make_vacancy()?;
            let copy = self.state.floor().copy_transact(parent, attempt.here, attempt.next());
            self.state.copy_extra_parameters(parent, copy);
            if let Some(parameter) = serial {
                self.state.set_number(copy, parameter, first_serial + f64::from(index));
            }
            self.state.transacts[copy].next =
                self.as_subject(copy, |mover| mover.destination(destination, attempt.next()))?;
        }
        if let Some(parameter) = serial {
            self.state.set_number(parent, parameter, first_serial);
        }
        Ok(Flow::Onward)
    }

    /// The relative that has waited longest in `block`.
    fn waiting_relative(&self, slot: u32, block: u32) -> Option<u32> {
        self.state.match_chains.of(&self.state.transacts[slot], block).map(|family| family.waiting.head)
    }

    pub(super) fn assemble_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        // Operand A is asked only of the first of a family.
        let size = match self.waiting_relative(attempt.transact, attempt.here) {
            Some(_) => self.make_bare(attempt.transact).map(|()| 0)?,
            None => self.positive_count(&block.operands[0])?,
        };
        Ok(self.state.floor().assemble(attempt, size))
    }

    pub(super) fn gather_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let Attempt { transact: slot, here, .. } = attempt;
        let size = if self.waiting_relative(slot, here).is_some() { 0 } else { self.count(&block.operands[0], 1)? };
        let mut floor = self.state.floor();
        match floor.match_chains.count(floor.pool, slot, here, size) {
            Coming::Alone => return Ok(Flow::Onward),
            Coming::First => {}
            Coming::Awaited => floor.match_chains.gather(floor.pool, slot, here),
            Coming::Last(waiting) => {
                floor.release_family(waiting);
                floor.release_from_match(slot);
            }
        }
        Ok(Flow::Rest)
    }

    pub(super) fn match_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let conjugate = self.block_operand(&block.operands[0])?;
        if self.code.program.block_kind(conjugate) != Some(BlockKind::Match) {
            return Err(fault!("run-partner-not-match", block = conjugate));
        }
        let Some(partner) = self.waiting_relative(attempt.transact, conjugate) else {
            self.state.match_chains.wait(&mut self.state.transacts.items, attempt.transact, attempt.here);
            return Ok(Flow::Rest);
        };
        self.state.withdraw(partner);
        let mut floor = self.state.floor();
        floor.scout().fetch_successor(partner);
        floor.release_from_match(partner);
        if floor.transact(attempt.transact).preemptions == 0 {
            return Ok(Flow::Onward);
        }
        floor.release_from_match(attempt.transact);
        Ok(Flow::Rest)
    }

    pub(super) fn adopt_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let family = self.number(&block.operands[0])?;
        if family < 1.0 {
            return Err(fault!("run-count-below-one"));
        }
        self.state.change_family(attempt.transact, family as u64);
        Ok(Flow::Onward)
    }
}

//! TRANSFER, TEST, GATE, LOOP, DISPLACE and EXECUTE.

use super::{Attempt, Flow};
use crate::engine::chains::NONE;
use crate::engine::evaluate::Mover;
use crate::engine::fault::{Outcome, fault};
use crate::engine::program::{Block, Expr, Word};
use crate::engine::random::Stream;
use crate::engine::state::{Floor, Subject};
use crate::language::{BlockKind, EntityKind, Operator};

/// Whether a relation holds. With none given, it is equality.
#[inline(always)]
pub(in crate::engine) fn compares(relation: Option<Operator>, left: f64, right: f64) -> bool {
    match relation {
        Some(Operator::NotEqual) => left != right,
        Some(Operator::Greater) => left > right,
        Some(Operator::GreaterOrEqual) => left >= right,
        Some(Operator::Less) => left < right,
        Some(Operator::LessOrEqual) => left <= right,
        _ => left == right,
    }
}

impl Floor<'_> {
    /// Whether a facility, storage or switch is in the state that a GATE asks about.
    #[inline(always)]
    pub(in crate::engine) fn is_true(&self, condition: Operator, slot: u32) -> bool {
        let (facility, storage) = (|| &self.facilities[slot], || &self.storages[slot]);
        match condition {
            Operator::SwitchSet => self.switches[slot].value,
            Operator::SwitchReset => !self.switches[slot].value,
            Operator::Used => facility().owner != NONE,
            Operator::NotUsed => facility().owner == NONE,
            Operator::Interrupted => facility().is_interrupted(),
            Operator::NotInterrupted => !facility().is_interrupted(),
            Operator::FacilityAvailable => facility().outage.is_none(),
            Operator::FacilityUnavailable => facility().outage.is_some(),
            Operator::StorageEmpty => storage().content.now == 0,
            Operator::StorageNotEmpty => storage().content.now > 0,
            Operator::StorageFull => storage().remaining() == 0,
            Operator::StorageNotFull => storage().remaining() > 0,
            Operator::StorageAvailable => storage().is_available,
            Operator::StorageUnavailable => !storage().is_available,
            _ => false,
        }
    }
}

/// Operand A of a fractional TRANSFER in parts per thousand: a value of 1 or more already is.
pub(in crate::engine) fn per_thousand(share: f64) -> f64 {
    if share < 1.0 { 1000.0 * share } else { share }
}

/// Whether a fractional TRANSFER takes its operand C.
#[inline(always)]
pub(in crate::engine) fn takes_share(per_thousand: f64, stream: &mut Stream) -> bool {
    f64::from(stream.below(1000)) < per_thousand
}

/// Whether a LOOP goes round again.
#[inline(always)]
pub(in crate::engine) fn count_down(counter: &mut f64) -> bool {
    *counter -= 1.0;
    *counter > 0.0
}

impl<'a> Mover<'a> {
    pub(super) fn transfer_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let [mode, first, second] = block.operands.first();
        let (slot, next) = (attempt.transact, attempt.next());
        let destination = match mode {
            Expr::Empty => self.destination(first, next)?,
            Expr::Word(Word::Both | Word::All) => {
                self.state.transacts[slot].is_choosing = true;
                attempt.here
            }
            Expr::Word(Word::Pick) => {
                let (first, last) = self.block_range(first, second)?;
                first + self.state.streams.stream(1).below(last - first + 1)
            }
            Expr::Word(word @ (Word::Fn | Word::P)) => {
                let base = if *word == Word::Fn {
                    self.entity(EntityKind::Function, first).and_then(|function| self.function(function))?
                } else {
                    self.entity(EntityKind::Parameter, first).and_then(|parameter| self.parameter_number(parameter))?
                };
                let offset = self.number_or(second, 0.0)?;
                self.block_number(base.trunc() + offset.trunc())?
            }
            Expr::Word(Word::Sbr) => {
                let (subroutine, link) = (self.block_operand(first)?, self.entity(EntityKind::Parameter, second)?);
                self.state.set_number(slot, link, attempt.here.into());
                subroutine
            }
            Expr::Word(Word::Sim) => {
                let was_delayed = std::mem::take(&mut self.state.transacts[slot].was_delayed);
                self.destination(if was_delayed { second } else { first }, next)?
            }
            share => {
                let share = self.number(share)?;
                if share < 0.0 {
                    return Err(fault!("run-negative-share", value = share));
                }
                let takes = takes_share(per_thousand(share), self.state.streams.stream(1));
                self.destination(if takes { second } else { first }, next)?
            }
        };
        Ok(Flow::To(destination))
    }

    /// With no last block, the range is the first alone.
    fn block_range(&mut self, first: &Expr, last: &Expr) -> Outcome<(u32, u32)> {
        let first = self.block_operand(first)?;
        let last = self.destination(last, first)?;
        if last < first { Err(fault!("run-bad-range", first = first, last = last)) } else { Ok((first, last)) }
    }

    /// A transact that is in a TRANSFER BOTH or ALL enters the first block that admits it. That block is left in
    /// `self.block`.
    pub(in crate::engine) fn choose(&mut self, attempt: Attempt) -> Outcome<Flow> {
        self.reads.clear();
        let (flow, dependence) = self.traced(|mover| {
            let transfer = mover.executed_block(mover.block_at(attempt.here)?)?;
            let [mode, first, second, step] = transfer.operands.first();
            if mode.is(Word::Both) {
                let first = mover.destination(first, attempt.next())?;
                return match mover.probe(attempt, first)? {
                    Flow::Refused => {
                        mover.destination(second, attempt.next()).and_then(|second| mover.probe(attempt, second))
                    }
                    flow => Ok(flow),
                };
            }
            let ((first, last), step) = (mover.block_range(first, second)?, mover.positive_count(step)?);
            let mut flows = (first..=last).step_by(step as usize).map(|candidate| mover.probe(attempt, candidate));
            flows.find(|flow| !matches!(flow, Ok(Flow::Refused))).unwrap_or(Ok(Flow::Refused))
        })?;
        if flow == Flow::Refused { self.wait_for_reads(attempt, dependence) } else { Ok(flow) }
    }

    fn probe(&mut self, attempt: Attempt, candidate: u32) -> Outcome<Flow> {
        self.state.transacts[attempt.transact].is_choosing = false;
        self.block = candidate;
        let flow = self.perform(self.block_at(candidate)?, Attempt { here: candidate, is_probe: true, ..attempt })?;
        if flow == Flow::Refused {
            self.state.transacts[attempt.transact].is_choosing = true;
            self.block = attempt.here;
            self.spend(1)?;
        }
        Ok(flow)
    }

    pub(super) fn test_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let [left, right, exit] = block.operands.first();
        let holds = |mover: &mut Self| Ok(compares(block.operator, mover.number(left)?, mover.number(right)?));
        if exit.is_given() {
            let holds = holds(self)?;
            return self.branch(attempt, holds, exit);
        }
        if !attempt.is_probe {
            self.reads.clear();
        }
        self.is_recording = true;
        let verdict = self.traced(holds);
        self.is_recording = false;
        match verdict? {
            (true, _) => Ok(Flow::Onward),
            (false, dependence) => self.wait_for_reads(attempt, dependence),
        }
    }

    pub(super) fn gate_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let [operand, exit] = block.operands.first();
        let condition = block.operator.and_then(|condition| Some((condition, condition.entity()?)));
        let (condition, kind) = condition.ok_or_else(|| fault!("run-operand-has-no-value"))?;
        let ((holds, slot), mut dependence) = self.traced(|mover| {
            if kind == EntityKind::Block {
                let conjugate = mover.block_operand(operand)?;
                return Ok((mover.holds_relative(conjugate)? == (condition == Operator::Matched), conjugate));
            }
            let slot = mover.entity(kind, operand)?;
            Ok((mover.state.floor().is_true(condition, slot), slot))
        })?;
        if holds || exit.is_given() {
            return self.branch(attempt, holds, exit);
        }
        // Waiters whose parameters name one entity share its condition, and only they can be on the same chain.
        dependence.on_transact &= kind == EntityKind::Block || !matches!(operand, Expr::Parameter(_));
        if !attempt.is_probe {
            self.reads.clear();
        }
        self.record(Subject::Entity(kind, slot));
        self.wait_for_reads(attempt, dependence)
    }

    pub(super) fn loop_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let parameter = self.entity(EntityKind::Parameter, &block.operands[0])?;
        let mut counter = self.parameter_number(parameter)?;
        let is_over = !count_down(&mut counter);
        self.state.set_number(attempt.transact, parameter, counter);
        self.branch(attempt, is_over, &block.operands[1])
    }

    pub(super) fn displace_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let [number, destination, remaining_time, exit] = block.operands.first();
        let number = self.number(number)?;
        let Some(victim) = self.find_transact(number) else { return self.branch(attempt, false, exit) };
        let destination = self.block_operand(destination)?;
        let parameter = self.optional_entity(EntityKind::Parameter, remaining_time)?;
        let remaining = self.state.withdraw(victim);
        if let Some((parameter, remaining)) = parameter.zip(remaining) {
            self.state.set_number(victim, parameter, remaining);
        }
        self.state.floor().send(victim, attempt.here, destination);
        self.unless_sent(attempt)
    }

    pub(super) fn execute_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let executed = self.executed_block(block)?;
        self.perform(executed, attempt)
    }

    /// The block whose operation a block carries out: for all but EXECUTE, itself.
    pub(super) fn executed_block<'b>(&mut self, block: &'b Block) -> Outcome<&'b Block>
    where
        'a: 'b,
    {
        if block.kind != BlockKind::Execute {
            return Ok(block);
        }
        let executed = self.block_operand(&block.operands[0]).and_then(|number| self.block_at(number))?;
        if let BlockKind::Execute | BlockKind::Generate = executed.kind {
            return Err(fault!("run-cannot-execute", verb = executed.kind.word()));
        }
        Ok(executed)
    }
}

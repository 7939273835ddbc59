//! LINK and UNLINK.

use super::routing::compares;
use super::{Attempt, Flow};
use crate::engine::chains::NONE;
use crate::engine::evaluate::Mover;
use crate::engine::fault::Outcome;
use crate::engine::program::{Block, Expr, Word};
use crate::engine::state::UserChain;
use crate::language::{EntityKind, Sna};

impl Mover<'_> {
    pub(super) fn link_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let [chain, order, exit] = block.operands.first();
        let chain = self.entity(EntityKind::UserChain, chain)?;
        if !self.state.floor().set_link_indicator(chain) && exit.is_given() {
            return self.block_operand(exit).map(Flow::To);
        }
        match order {
            Expr::Word(Word::Fifo) => self.state.floor().link_before(attempt.transact, chain, NONE),
            Expr::Word(Word::Lifo) => self.state.floor().link_in_front(attempt.transact, chain),
            _ => self.link_in_order(attempt, chain, order)?,
        }
        Ok(Flow::Rest)
    }

    fn link_in_order(&mut self, attempt: Attempt, chain: u32, order: &Expr) -> Outcome {
        let (key, dependence) = self.traced(|mover| mover.key(order))?;
        let is_own_rule =
            self.code.program.block(attempt.here).is_some_and(|own| std::ptr::eq(&own.operands[1], order));
        if dependence.is_lasting()
            && is_own_rule
            && !self.state.is_plain
            && self.state.user_chains[chain].takes_key(&self.code.program, attempt.here)
        {
            self.state.floor().link_by_key(attempt.transact, chain, attempt.here, key);
            return Ok(());
        }
        let mut cursor = self.state.user_chains[chain].front();
        let mut successor = NONE;
        while let Some(member) = self.state.user_chains[chain].next(&self.state.transacts.items, &mut cursor) {
            self.spend(1)?;
            if self.as_subject(member, |mover| mover.key(order))? > key {
                successor = member;
                break;
            }
        }
        self.state.floor().link_before(attempt.transact, chain, successor);
        Ok(())
    }

    /// What a chain is in ascending order of.
    fn key(&mut self, order: &Expr) -> Outcome<f64> {
        let transact = &self.state.transacts[self.subject];
        match order {
            Expr::Word(Word::Pr) | Expr::Attribute(Sna::Pr) => Ok(-f64::from(transact.priority)),
            // The same order as M1 gives, but it does not change as the clock moves.
            Expr::Attribute(Sna::M1) => Ok(-transact.mark_time),
            Expr::Number(_) | Expr::Symbol(_) => self.tested_attribute(order),
            _ => self.number(order),
        }
    }

    pub(super) fn unlink_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let [chain, destination, limit, choice, reference, exit] = block.operands.first();
        let chain = self.entity(EntityKind::UserChain, chain)?;
        let route = (attempt.here, self.block_operand(destination)?);
        let limit = self.limit(limit)?.unwrap_or(u32::MAX);
        let found = match choice {
            Expr::Empty => self.state.floor().unlink(chain, limit, route, UserChain::pop_front),
            Expr::Word(Word::Back) => self.state.floor().unlink(chain, limit, route, UserChain::pop_back),
            _ => {
                let mut chosen = std::mem::take(&mut self.scratch);
                self.choose_members(block, chain, limit, (choice, reference), &mut chosen)?;
                let mut members = chosen.drain(..);
                let found = self.state.floor().unlink(chain, limit, route, |chain, pool| {
                    members.next().inspect(|&member| chain.remove(pool, member))
                });
                drop(members);
                self.scratch = chosen;
                found
            }
        };
        self.branch(attempt, found, exit)
    }

    /// The members that a conditional UNLINK removes.
    fn choose_members(
        &mut self,
        block: &Block,
        chain: u32,
        limit: u32,
        (choice, reference): (&Expr, &Expr),
        chosen: &mut Vec<u32>,
    ) -> Outcome {
        if self.state.user_chains[chain].content.now == 0 {
            return Ok(());
        }
        let is_boolean = matches!(choice, Expr::Sna(Sna::Bv, _));
        let reference = match reference {
            Expr::Empty if is_boolean => 1.0,
            Expr::Empty => self.tested_attribute(choice)?,
            _ => self.number(reference)?,
        };
        let relation = block.operator.filter(|_| !is_boolean);
        let mut cursor = self.state.user_chains[chain].front();
        while chosen.len() < limit as usize
            && let Some(member) = self.state.user_chains[chain].next(&self.state.transacts.items, &mut cursor)
        {
            self.spend(1)?;
            let value = self.as_subject(member, |mover| {
                if is_boolean { mover.number(choice) } else { mover.tested_attribute(choice) }
            })?;
            if compares(relation, value, reference) {
                chosen.push(member);
            }
        }
        Ok(())
    }

    /// A count, or none for ALL, which is also the default.
    pub(super) fn limit(&mut self, operand: &Expr) -> Outcome<Option<u32>> {
        (operand.is_given() && !operand.is(Word::All)).then(|| self.count(operand, 0)).transpose()
    }

    /// The subject's priority for `PR`, and otherwise the parameter whose number the operand gives.
    #[inline(always)]
    pub(super) fn tested_attribute(&mut self, operand: &Expr) -> Outcome<f64> {
        if operand.is(Word::Pr) {
            return self.number(&Expr::Attribute(Sna::Pr));
        }
        let parameter = self.entity(EntityKind::Parameter, operand)?;
        self.parameter_number(parameter)
    }
}

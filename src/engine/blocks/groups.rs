//! JOIN, REMOVE, EXAMINE, SCAN and ALTER.

use super::routing::compares;
use super::timing::priority;
use super::{Attempt, Flow};
use crate::engine::evaluate::Mover;
use crate::engine::fault::Outcome;
use crate::engine::program::{Block, Expr, Word};
use crate::engine::state::NumericGroup;
use crate::engine::value::Value;
use crate::language::{EntityKind, Operator};

/// Which members of a group a block is after.
struct Selection<'e> {
    operator: Option<Operator>,
    attribute: &'e Expr,
    reference: &'e Expr,
    limit: Option<u32>,
}

impl Mover<'_> {
    pub(super) fn join_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let [group, number] = block.operands.first();
        if number.is_given() {
            self.reserve(32)?;
            self.change_numeric_group(group, number, |group, key| group.members.insert(key))?;
        } else {
            let group = self.entity(EntityKind::TransactGroup, group)?;
            self.state.join_group(attempt.transact, group);
        }
        Ok(Flow::Onward)
    }

    fn numeric_operands(&mut self, group: &Expr, number: &Expr) -> Outcome<(&mut NumericGroup, u64)> {
        let (group, number) = (self.entity(EntityKind::NumericGroup, group)?, self.number(number)?);
        Ok((&mut self.state.numeric_groups[group], NumericGroup::key(number)))
    }

    fn change_numeric_group(
        &mut self,
        group: &Expr,
        number: &Expr,
        change: fn(&mut NumericGroup, u64) -> bool,
    ) -> Outcome<bool> {
        let (group, key) = self.numeric_operands(group, number)?;
        let (changed, retry) = (change(group, key), group.retry);
        self.state.wake(retry);
        Ok(changed)
    }

    pub(super) fn examine_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let [group, number, exit] = block.operands.first();
        let is_member = if number.is_given() {
            self.numeric_operands(group, number).map(|(group, key)| group.members.contains(&key))?
        } else {
            let group = self.entity(EntityKind::TransactGroup, group)?;
            self.state.is_in_group(attempt.transact, group)
        };
        self.branch(attempt, is_member, exit)
    }

    pub(super) fn remove_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let [group, limit, number, attribute, reference, exit] = block.operands.first();
        let succeeded = if number.is_given() {
            self.change_numeric_group(group, number, |group, key| group.members.remove(&key))?
        } else {
            let group = self.entity(EntityKind::TransactGroup, group)?;
            if limit.is_given() || attribute.is_given() {
                let selection = Selection { operator: block.operator, attribute, reference, limit: self.limit(limit)? };
                self.for_members(group, &selection, |mover, member| {
                    mover.state.leave_group(member, group);
                    Ok(())
                })?
            } else {
                self.state.leave_group(attempt.transact, group)
            }
        };
        self.branch(attempt, succeeded, exit)
    }

    pub(super) fn scan_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let [group, attribute, reference, fetched, result, exit] = block.operands.first();
        let group = self.entity(EntityKind::TransactGroup, group)?;
        let selection = Selection { operator: block.operator, attribute, reference, limit: Some(1) };
        let found = self.for_members(group, &selection, |mover, member| {
            let value = match fetched {
                Expr::Empty => return Ok(()),
                Expr::Word(Word::Pr) => Value::Number(mover.state.transacts[member].priority.into()),
                _ => {
                    let parameter = mover.entity(EntityKind::Parameter, fetched)?;
                    mover.as_subject(member, |mover| mover.parameter(parameter))?
                }
            };
            let result = mover.entity(EntityKind::Parameter, result)?;
            mover.state.set_parameter(attempt.transact, result, value);
            Ok(())
        })?;
        self.branch(attempt, found, exit)
    }

    pub(super) fn alter_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let [group, limit, altered, value, attribute, reference, exit] = block.operands.first();
        let (group, limit) = (self.entity(EntityKind::TransactGroup, group)?, self.limit(limit)?);
        let parameter = (!altered.is(Word::Pr)).then(|| self.entity(EntityKind::Parameter, altered)).transpose()?;
        let value = self.stored_value(value)?;
        let number = value.number()?;
        let selection = Selection { operator: block.operator, attribute, reference, limit };
        let succeeded = self.for_members(group, &selection, |mover, member| {
            mover.state.prepare_to_alter(member);
            match parameter {
                Some(parameter) => mover.state.set_parameter(member, parameter, value.clone()),
                None => mover.state.alter_priority(member, priority(number)),
            }
            Ok(())
        })?;
        self.branch(attempt, succeeded, exit)
    }

    /// Acts on the selected members in the order of their joining. Tells whether there was any, and as many as a
    /// numeric limit asks for.
    fn for_members(
        &mut self,
        group: u32,
        selection: &Selection,
        mut act: impl FnMut(&mut Self, u32) -> Outcome,
    ) -> Outcome<bool> {
        let Selection { operator, attribute, reference, limit } = *selection;
        let mut cursor = self.state.transact_groups[group].front();
        let parameter = match attribute {
            Expr::Empty | Expr::Word(_) => None,
            _ => Some(self.entity(EntityKind::Parameter, attribute)?),
        };
        let measure = |mover: &mut Self, member| match parameter {
            Some(parameter) => mover.as_subject(member, |mover| mover.parameter_number(parameter)),
            None => Ok(mover.state.transacts[member].priority.into()),
        };
        let reference = match operator {
            Some(extreme @ (Operator::Minimum | Operator::Maximum)) => {
                let (mut cursor, mut best) = (cursor, f64::NAN);
                while let Some(member) = self.state.transact_groups[group].next(&mut cursor) {
                    self.spend(1)?;
                    let value = measure(self, member)?;
                    best = if extreme == Operator::Minimum { best.min(value) } else { best.max(value) };
                }
                best
            }
            _ => self.number_or(reference, 0.0)?,
        };
        let mut count = 0;
        while Some(count) != limit
            && let Some(member) = self.state.transact_groups[group].next(&mut cursor)
        {
            self.spend(1)?;
            if !attribute.is_given() || compares(operator, measure(self, member)?, reference) {
                act(self, member)?;
                count += 1;
            }
        }
        Ok(count > 0 && limit.is_none_or(|limit| count == limit))
    }
}

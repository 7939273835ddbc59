//! COUNT and SELECT.

use super::routing::compares;
use super::{Attempt, Flow};
use crate::engine::evaluate::Mover;
use crate::engine::fault::{Outcome, fault};
use crate::engine::program::{Block, Expr};
use crate::language::{BlockKind, EntityKind, Operator};

impl Mover<'_> {
    pub(super) fn search_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let [result, first, last, reference, class, exit] = block.operands.first();
        let parameter = self.entity(EntityKind::Parameter, result)?;
        let (first, last) = (self.positive_count(first)?, self.positive_count(last)?);
        if last < first {
            return Err(fault!("run-bad-range", first = first, last = last));
        }
        let operator = block.operator.unwrap_or(Operator::Equal);
        let measure = |mover: &mut Self, number| match *class {
            Expr::Class(class) => mover.numbered_attribute(class, number),
            _ => Err(fault!("run-operand-has-no-value")),
        };
        let mut reference = if operator.sign().is_some() { self.number(reference)? } else { f64::NAN };
        // The count so far, or the number selected so far.
        let mut found = 0;
        for number in first..=last {
            self.spend(1)?;
            if let Operator::Minimum | Operator::Maximum = operator {
                let value = measure(self, number)?;
                if found == 0 || (if operator == Operator::Minimum { value < reference } else { value > reference }) {
                    (found, reference) = (number, value);
                }
                continue;
            }
            let qualifies = match operator.entity().filter(|&kind| kind != EntityKind::Block) {
                Some(kind) => {
                    self.slot_by_number(kind, number).map(|slot| self.state.floor().is_true(operator, slot))?
                }
                None => compares(Some(operator), measure(self, number)?, reference),
            };
            if qualifies && block.kind == BlockKind::Select {
                found = number;
                break;
            }
            found += u32::from(qualifies);
        }
        self.state.set_number(attempt.transact, parameter, found.into());
        self.branch(attempt, found > 0, exit)
    }
}

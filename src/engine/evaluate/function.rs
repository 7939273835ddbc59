//! The values of FUNCTIONs.

use super::{Access, Machine};
use crate::engine::code::{Function, Reading};
use crate::engine::fault::{Fault, Outcome, fault};
use crate::engine::program::Expr;
use crate::engine::value::finite;
use crate::language::EntityKind;

impl<S: Access> Machine<'_, S> {
    pub fn function(&mut self, slot: u32) -> Outcome<f64> {
        let function: &Function = &self.code.functions[slot as usize];
        self.operations += u64::from(function.xs.len().max(1).ilog2());
        let reading = match &function.random {
            Some((address, table)) => {
                let stream = self.number_by_address(EntityKind::RandomStream, *address)?;
                let stream = self.note_stream(stream)?;
                function.draw(table, self.changing()?.streams.stream(stream))
            }
            None => {
                let argument = match &function.argument.expression {
                    parameter @ Expr::Parameter(_) => self.number(parameter)?,
                    _ => self.formula(&function.argument)?,
                };
                function.reading(argument).ok_or_else(|| self.outside_list(slot, argument, function.ys.len()))?
            }
        };
        match reading {
            Reading::Point(point) if function.ys[point].is_nan() => self.formula(&function.formulas[point]),
            _ => finite(function.value(reading)),
        }
    }

    #[cold]
    fn outside_list(&self, slot: u32, value: f64, count: usize) -> Fault {
        fault!("run-outside-list", name = self.label(EntityKind::Function, slot), value = value, count = count)
    }
}

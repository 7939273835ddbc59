//! The values of FUNCTIONs.

use super::{Access, Machine};
use crate::engine::code::Function;
use crate::engine::fault::{Fault, Outcome, fault};
use crate::engine::program::{Expr, FunctionKind};
use crate::engine::value::finite;
use crate::language::EntityKind;

impl<S: Access> Machine<'_, S> {
    pub fn function(&mut self, slot: u32) -> Outcome<f64> {
        let function: &Function = &self.code.functions[slot as usize];
        let Function { kind, xs, ys, .. } = function;
        let point = match &function.random {
            Some((address, table)) => {
                let stream = self.number_by_address(EntityKind::RandomStream, *address)?;
                let stream = self.note_stream(stream)?;
                let stream = self.changing()?.streams.stream(stream);
                if *kind == FunctionKind::Continuous {
                    return finite(table.interpolate(stream, ys));
                }
                table.pick(stream)
            }
            None => {
                let argument = match &function.argument.expression {
                    parameter @ Expr::Parameter(_) => self.number(parameter)?,
                    _ => self.formula(&function.argument)?,
                };
                match kind {
                    FunctionKind::List => {
                        function.list_point(argument).ok_or_else(|| self.outside_list(slot, argument, ys.len()))?
                    }
                    _ => match xs.partition_point(|&x| x < argument) {
                        beyond if beyond == xs.len() => beyond - 1,
                        end @ 1.. if *kind == FunctionKind::Continuous => {
                            let (x, y) = (xs[end - 1], ys[end - 1]);
                            return finite(y + (argument - x) * (ys[end] - y) / (xs[end] - x));
                        }
                        point => point,
                    },
                }
            }
        };
        if ys[point].is_nan() { self.formula(&function.formulas[point]) } else { Ok(ys[point]) }
    }

    #[cold]
    fn outside_list(&self, slot: u32, value: f64, count: usize) -> Fault {
        fault!("run-outside-list", name = self.label(EntityKind::Function, slot), value = value, count = count)
    }
}

//! The library procedures that are not distributions.

use super::{Access, Machine};
use crate::engine::fault::{Outcome, fault};
use crate::engine::program::{Expr, operand};
use crate::engine::value::{Value, finite};
use crate::language::{Builtin, EntityKind};

impl<S: Access> Machine<'_, S> {
    pub(super) fn library(&mut self, builtin: Builtin, arguments: &[Expr]) -> Outcome<Value> {
        use Builtin::*;
        self.operations += 3;
        match builtin {
            Abs | Exp | Int | Log | Sqr | Sin | Cos | Tan | Atn => {
                let argument = self.number(operand(arguments, 0))?;
                mathematics(builtin, argument).map(self::Value::Number)
            }
            QueryXnExist | QueryXnParameter | QueryXnPriority | QueryXnAssemSet | QueryXnm1 => {
                self.query(builtin, arguments)
            }
            Open | Close | Read | Write | Seek => self.stream_procedure(builtin, arguments),
            DataType => self.value(operand(arguments, 0)).map(|value| data_type(&value)),
            Anova => self.anova(arguments),
            DoCommand => Err(fault!("run-command-outside-experiment")),
            Exit => {
                let state = self.changing()?;
                (state.has_exited, state.needs_attention) = (true, true);
                Ok(self::Value::ZERO)
            }
            _ => self.string_procedure(builtin, arguments),
        }
    }

    /// The slot of the transact with this number.
    pub fn find_transact(&mut self, number: f64) -> Option<u32> {
        if let Some(state) = self.state.live() {
            state.transacts.index_numbers();
        }
        self.state.get().transacts.find(number as u64)
    }

    #[inline(never)]
    fn query(&mut self, builtin: Builtin, arguments: &[Expr]) -> Outcome<Value> {
        let number = self.number(operand(arguments, 0))?;
        let slot = self.find_transact(number);
        self.dependence.on_world = true;
        if builtin == Builtin::QueryXnExist {
            return Ok(Value::Number(slot.is_some().into()));
        }
        let slot = slot.ok_or_else(|| fault!("run-no-such-transact", transact = number))?;
        let transact = &self.state.get().transacts[slot];
        Ok(Value::Number(match builtin {
            Builtin::QueryXnPriority => transact.priority.into(),
            Builtin::QueryXnAssemSet => transact.family as f64,
            Builtin::QueryXnm1 => transact.mark_time,
            _ => {
                let parameter = self.entity(EntityKind::Parameter, operand(arguments, 1))?;
                return self.as_subject(slot, |machine| machine.parameter(parameter));
            }
        }))
    }
}

/// The experiments that GPSS World generates use it to skip the runs that already have a result.
fn data_type(value: &Value) -> Value {
    let name = match value {
        Value::Number(number) if number.fract() == 0.0 => "INTEGER",
        Value::Number(_) => "REAL",
        Value::Text(_) => "STRING",
        Value::Unspecified => "UNSPECIFIED",
    };
    Value::Text(name.to_owned().into())
}

fn mathematics(builtin: Builtin, x: f64) -> Outcome<f64> {
    finite(match builtin {
        Builtin::Log if x <= 0.0 => return Err(fault!("run-bad-logarithm", value = x)),
        Builtin::Sqr if x < 0.0 => return Err(fault!("run-bad-root", value = x)),
        Builtin::Abs => x.abs(),
        Builtin::Exp => x.exp(),
        Builtin::Int => x.trunc() + 0.0,
        Builtin::Log => x.ln(),
        Builtin::Sqr => x.sqrt(),
        Builtin::Sin => x.sin(),
        Builtin::Cos => x.cos(),
        Builtin::Tan => x.tan(),
        _ => x.atan(),
    })
}

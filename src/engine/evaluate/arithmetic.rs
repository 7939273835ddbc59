//! Operators and random draws.

use super::{Access, Machine};
use crate::engine::fault::{Outcome, fault};
use crate::engine::program::{Expr, operand};
use crate::engine::random::Sampler;
use crate::engine::value::finite;
use crate::language::{Distribution, EntityKind};
use crate::syntax::BinaryOperator;

#[inline(always)]
pub(in crate::engine) fn apply(operator: BinaryOperator, left: f64, right: f64) -> Outcome<f64> {
    let divisor = |value: f64| if value == 0.0 { Err(fault!("run-division-by-zero")) } else { Ok(value) };
    let truth = match operator {
        BinaryOperator::Add => return finite(left + right),
        BinaryOperator::Subtract => return finite(left - right),
        BinaryOperator::Multiply => return finite(left * right),
        BinaryOperator::Divide => return finite(left / divisor(right)?),
        BinaryOperator::IntegerDivide => return finite((left / divisor(right)?).trunc()),
        BinaryOperator::Remainder => return remainder(left, right),
        BinaryOperator::Power => return power(left, right),
        BinaryOperator::Greater => left > right,
        BinaryOperator::GreaterOrEqual => left >= right,
        BinaryOperator::Less => left < right,
        BinaryOperator::LessOrEqual => left <= right,
        BinaryOperator::Equal => left == right,
        BinaryOperator::NotEqual => left != right,
        BinaryOperator::And => left != 0.0 && right != 0.0,
        BinaryOperator::Or => left != 0.0 || right != 0.0,
    };
    Ok(truth.into())
}

/// Both sides are truncated, and the sign follows the left one.
fn remainder(left: f64, right: f64) -> Outcome<f64> {
    // The remainder of whole numbers is several times quicker than that of floats.
    if left.abs().max(right.abs()) < 1e18 {
        let remainder = (left as i64).checked_rem(right as i64);
        return remainder.map(|whole| whole as f64).ok_or_else(|| fault!("run-division-by-zero"));
    }
    if right.abs() < 1.0 { Err(fault!("run-division-by-zero")) } else { Ok(left.trunc() % right.trunc()) }
}

#[inline(never)]
fn power(base: f64, exponent: f64) -> Outcome<f64> {
    let power = base.powf(exponent);
    if power.is_nan() || (base == 0.0 && exponent < 0.0) {
        return Err(fault!("run-bad-power", base = base, exponent = exponent));
    }
    finite(power)
}

impl<S: Access> Machine<'_, S> {
    #[inline(never)]
    pub(super) fn fold(&mut self, first: &Expr, others: &[(BinaryOperator, Expr)]) -> Outcome<f64> {
        self.operations += others.len() as u64;
        let mut value = self.number(first)?;
        for (operator, other) in others {
            value = apply(*operator, value, self.number(other)?)?;
        }
        Ok(value)
    }

    #[inline(never)]
    pub(super) fn draw(&mut self, distribution: Distribution, arguments: &[Expr]) -> Outcome<f64> {
        self.operations += 4;
        let stream = self.stream_number(operand(arguments, 0))?;
        let mut values = [f64::NAN; 4];
        for (value, argument) in values.iter_mut().zip(arguments.iter().skip(1)) {
            *value = self.number(argument)?;
        }
        let sampler = Sampler::new(distribution, &values)?;
        if matches!(distribution, Distribution::Poisson | Distribution::Binomial | Distribution::NegBinom) {
            // These take a draw for each event, up to a bound.
            self.spend(values[0].min(10_000.0) as u64 / 4)?;
        }
        finite(sampler.sample(self.changing()?.streams.stream(stream)))
    }

    #[inline(always)]
    fn stream_number(&mut self, operand: &Expr) -> Outcome<u32> {
        let number = self.entity_number(EntityKind::RandomStream, operand)?;
        self.note_stream(number)
    }

    /// A stream with a high number may be new, and take memory.
    #[inline(always)]
    pub(super) fn note_stream(&mut self, number: u32) -> Outcome<u32> {
        if number > 1000 {
            self.reserve(256)?;
        }
        Ok(number)
    }
}

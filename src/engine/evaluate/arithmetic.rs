//! Operators and random draws.

use super::{Access, Machine};
use crate::engine::fault::{Outcome, fault};
use crate::engine::program::{Expr, operand};
use crate::engine::random::Sampler;
use crate::engine::value::finite;
use crate::language::{Distribution, EntityKind};
use crate::syntax::BinaryOperator;

/// Below this, a remainder is taken of whole numbers, which is many times quicker than of floats.
const LARGEST_QUICK_DIVIDEND: f64 = 1e18;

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
    if left.abs().max(right.abs()) < LARGEST_QUICK_DIVIDEND {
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

/// About how many additions it takes as long as, and likewise the next.
#[inline(always)]
fn operations_in(operator: BinaryOperator, left: f64) -> u64 {
    match operator {
        BinaryOperator::Power => 4,
        BinaryOperator::Remainder if left.abs() >= LARGEST_QUICK_DIVIDEND => 256,
        _ => 1,
    }
}

fn operations_in_a_draw(distribution: Distribution) -> u64 {
    match distribution {
        Distribution::Exponential | Distribution::Uniform | Distribution::DUniform | Distribution::Normal => 4,
        Distribution::Gamma | Distribution::Pearson5 => 16,
        Distribution::Beta | Distribution::Pearson6 => 32,
        _ => 7,
    }
}

impl<S: Access> Machine<'_, S> {
    #[inline(never)]
    pub(super) fn fold(&mut self, first: &Expr, others: &[(BinaryOperator, Expr)]) -> Outcome<f64> {
        let mut value = self.number(first)?;
        for (operator, other) in others {
            self.operations += operations_in(*operator, value);
            value = apply(*operator, value, self.number(other)?)?;
        }
        Ok(value)
    }

    #[inline(never)]
    pub(super) fn draw(&mut self, distribution: Distribution, arguments: &[Expr]) -> Outcome<f64> {
        self.operations += operations_in_a_draw(distribution);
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

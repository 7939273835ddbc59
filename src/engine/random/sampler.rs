//! The library's 24 distributions: what their arguments must satisfy, and how each is made from a standard variate.

use super::stream::Stream;
use crate::diagnostic::Message;
use crate::language::Distribution::{self, *};
use crate::message;

/// A distribution with arguments that have been checked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sampler {
    distribution: Distribution,
    arguments: [f64; 4],
}

impl Sampler {
    /// `given` are the arguments that follow the stream number.
    #[inline(always)]
    pub fn new(distribution: Distribution, given: &[f64]) -> Result<Self, Message> {
        let arguments = std::array::from_fn(|index| given.get(index).copied().unwrap_or(f64::NAN));
        let sampler = Self { distribution, arguments };
        match sampler.check() {
            Ok(()) => Ok(sampler),
            Err((index, rule)) => Err(sampler.fault(index, rule)),
        }
    }

    /// Fails with the index of the first argument at fault and the key of the rule that it breaks.
    #[inline(always)]
    fn check(&self) -> Result<(), (usize, &'static str)> {
        let values @ [first, second, third, _] = self.arguments;
        let require = |index, holds: bool, rule| holds.ok_or((index, rule));
        let positive = |index: usize| require(index, values[index] > 0.0, "random-must-be-positive");
        let not_negative = || require(0, first >= 0.0, "random-must-not-be-negative");
        let probability =
            |index: usize| require(index, (0.0..=1.0).contains(&values[index]), "random-must-be-fraction");
        let ordered = || require(1, second >= first, "random-must-reach-minimum");
        match self.distribution {
            Exponential | Normal | ExtValA | ExtValB | Laplace | Logistic => positive(1),
            Gamma | InvGauss | InvWeibull | LogLaplace | LogLogis | Pearson5 | Weibull => positive(1).and(positive(2)),
            LogNormal => positive(2),
            Pearson6 => positive(1).and(positive(2)).and(positive(3)),
            Pareto => positive(0).and(positive(1)),
            Uniform => ordered(),
            DUniform => ordered().and(require(1, second - first < f64::from(u32::MAX - 1), "random-must-be-nearer")),
            Beta => ordered().and(positive(2)).and(positive(3)),
            Triangular => require(2, (first..=second).contains(&third), "random-must-lie-between"),
            Poisson => not_negative().and(require(0, first.is_finite(), "random-must-be-finite")),
            Binomial => not_negative().and(require(0, first.is_finite(), "random-must-be-finite")).and(probability(1)),
            Geometric => positive(0).and(probability(0)),
            NegBinom => not_negative().and(positive(1)).and(probability(1)),
        }
    }

    #[cold]
    fn fault(&self, index: usize, rule: &'static str) -> Message {
        let (word, names) = (self.distribution.word(), self.distribution.arguments());
        message!(
            "random-bad-argument",
            call = format!("{word}({})", names.join(", ")),
            argument = names[index + 1],
            value = self.arguments[index],
            rule = message!(rule),
        )
    }

    /// One value. With extreme arguments it can overflow, like any other arithmetic.
    #[inline(always)]
    pub fn sample(&self, stream: &mut Stream) -> f64 {
        let [first, second, ..] = self.arguments;
        match self.distribution {
            Exponential => first + second * stream.exponential(),
            Uniform => first + (second - first) * stream.fraction(),
            _ => self.sample_any(stream),
        }
    }

    #[inline(never)]
    fn sample_any(&self, stream: &mut Stream) -> f64 {
        let [first, second, third, fourth] = self.arguments;
        let scaled = |standard: f64| first + second * standard;
        let in_range = |standard: f64| first + (second - first) * standard;
        match self.distribution {
            Exponential | Uniform => self.sample(stream),
            Normal => scaled(stream.normal()),
            Gamma => scaled(stream.gamma(third)),
            ExtValA => scaled(stream.exponential().ln()),
            ExtValB => scaled(-stream.exponential().ln()),
            InvGauss => scaled(stream.inverse_gaussian(third / second)),
            InvWeibull => scaled(stream.exponential().powf(-1.0 / third)),
            Weibull => scaled(stream.exponential().powf(1.0 / third)),
            Laplace => scaled(stream.laplace()),
            LogLaplace => scaled((stream.laplace() / third).exp()),
            Logistic => scaled(stream.logistic()),
            LogLogis => scaled((stream.logistic() / third).exp()),
            Pearson5 => scaled(1.0 / stream.gamma(third)),
            Pearson6 => scaled(stream.gamma(third) / stream.gamma(fourth)),
            LogNormal => first + (second + third * stream.normal()).exp(),
            Pareto => first * stream.positive_fraction().powf(-1.0 / second),
            Beta => in_range(stream.beta(third, fourth)),
            Triangular => in_range(stream.triangular((third - first) / (second - first).max(f64::MIN_POSITIVE))),
            DUniform => first.trunc() + stream.discrete_uniform((second.trunc() - first.trunc()) as u32 + 1),
            Poisson => stream.poisson(first),
            Binomial => stream.binomial(first.trunc(), second),
            Geometric => stream.geometric(first),
            NegBinom => stream.negative_binomial(first.trunc(), second),
        }
    }
}

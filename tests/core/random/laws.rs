//! Each distribution against its distribution function, by the Kolmogorov-Smirnov distance.

use gpss_canvas::engine::random::{Sampler, Streams};
use gpss_canvas::language::Distribution::{self, *};
use statrs::function::beta::beta_reg;
use statrs::function::erf::erfc;
use statrs::function::gamma::{gamma_lr, gamma_ur};

const DRAWS: usize = 4000;

struct Law {
    distribution: Distribution,
    arguments: &'static [f64],
    /// The chance of a value up to and including the argument.
    function: fn(f64) -> f64,
}

fn law(distribution: Distribution, arguments: &'static [f64], function: fn(f64) -> f64) -> Law {
    Law { distribution, arguments, function }
}

fn normal(x: f64) -> f64 {
    erfc(-x / 2f64.sqrt()) / 2.0
}

fn laplace(x: f64) -> f64 {
    if x < 0.0 { x.exp() / 2.0 } else { 1.0 - (-x).exp() / 2.0 }
}

fn continuous_laws() -> Vec<Law> {
    vec![
        law(Exponential, &[1.0, 2.0], |x| 1.0 - (-(x - 1.0) / 2.0).exp()),
        law(Uniform, &[1.0, 5.0], |x| (x - 1.0) / 4.0),
        law(Normal, &[1.0, 2.0], |x| normal((x - 1.0) / 2.0)),
        law(Triangular, &[1.0, 5.0, 2.0], |x| match x <= 2.0 {
            true => (x - 1.0).powi(2) / 4.0,
            false => 1.0 - (5.0 - x).powi(2) / 12.0,
        }),
        law(Gamma, &[1.0, 2.0, 3.0], |x| gamma_lr(3.0, (x - 1.0) / 2.0)),
        law(Gamma, &[0.0, 2.0, 1.0], |x| 1.0 - (-x / 2.0).exp()),
        law(Gamma, &[0.0, 2.0, 0.4], |x| gamma_lr(0.4, x / 2.0)),
        law(Gamma, &[0.0, 1.0, 1e14], |x| normal((x - 1e14) / 1e7)),
        law(Beta, &[1.0, 5.0, 2.0, 0.5], |x| beta_reg(2.0, 0.5, (x - 1.0) / 4.0)),
        law(ExtValA, &[1.0, 2.0], |x| 1.0 - (-((x - 1.0) / 2.0).exp()).exp()),
        law(ExtValB, &[1.0, 2.0], |x| (-(-(x - 1.0) / 2.0).exp()).exp()),
        law(InvGauss, &[1.0, 2.0, 3.0], |x| {
            let (root, ratio) = ((3.0 / (x - 1.0)).sqrt(), (x - 1.0) / 2.0);
            normal(root * (ratio - 1.0)) + 3f64.exp() * normal(-root * (ratio + 1.0))
        }),
        law(InvWeibull, &[1.0, 2.0, 3.0], |x| (-((x - 1.0) / 2.0).powi(-3)).exp()),
        law(Laplace, &[1.0, 2.0], |x| laplace((x - 1.0) / 2.0)),
        law(Logistic, &[1.0, 2.0], |x| 1.0 / (1.0 + (-(x - 1.0) / 2.0).exp())),
        law(LogLaplace, &[1.0, 2.0, 3.0], |x| laplace(3.0 * ((x - 1.0) / 2.0).ln())),
        law(LogLogis, &[1.0, 2.0, 3.0], |x| 1.0 / (1.0 + ((x - 1.0) / 2.0).powi(-3))),
        law(LogNormal, &[1.0, -2.0, 0.5], |x| normal(((x - 1.0).ln() + 2.0) / 0.5)),
        law(Pareto, &[2.0, 3.0], |x| 1.0 - (2.0 / x).powi(3)),
        law(Pearson5, &[1.0, 2.0, 3.0], |x| gamma_ur(3.0, 2.0 / (x - 1.0))),
        law(Pearson6, &[1.0, 2.0, 3.0, 4.0], |x| beta_reg(3.0, 4.0, (x - 1.0) / (x + 1.0))),
        law(Weibull, &[1.0, 2.0, 3.0], |x| 1.0 - (-((x - 1.0) / 2.0).powi(3)).exp()),
    ]
}

/// The large arguments take the shortcuts, and are held to the normal law that they approach.
fn discrete_laws() -> Vec<Law> {
    vec![
        law(DUniform, &[-2.0, 3.0], |x| (x + 3.0) / 6.0),
        law(DUniform, &[1.0, 3e9], |x| x / 3e9),
        law(Poisson, &[4.0], |x| if x < 0.0 { 0.0 } else { gamma_ur(x + 1.0, 4.0) }),
        law(Poisson, &[1e6], |x| normal((x - 1e6) / 1e3)),
        law(Binomial, &[20.0, 0.3], |x| if x < 0.0 { 0.0 } else { beta_reg(20.0 - x, x + 1.0, 0.7) }),
        law(Binomial, &[1e9, 0.1], |x| normal((x - 1e8) / 9e7f64.sqrt())),
        law(Geometric, &[0.2], |x| 1.0 - 0.8f64.powf(x + 1.0)),
        law(NegBinom, &[3.0, 0.4], |x| if x < 0.0 { 0.0 } else { beta_reg(3.0, x + 1.0, 0.4) }),
        law(NegBinom, &[1e6, 0.5], |x| normal((x - 1e6) / 2e6f64.sqrt())),
    ]
}

/// `step` is the distance between neighbouring values: 1 for counts, 0 for a continuous law.
fn assert_follows(law: &Law, step: f64, seed: Option<u64>) {
    let sampler = Sampler::new(law.distribution, law.arguments).unwrap();
    let mut streams = Streams::new(seed);
    let draws = if step > 0.0 && law.arguments[0] > 1e3 { DRAWS / 8 } else { DRAWS };
    let mut values: Vec<f64> = (0..draws).map(|_| sampler.sample(streams.stream(3))).collect();
    values.sort_by(f64::total_cmp);
    // A sample of the right law is further off than this once in a thousand.
    let allowed = 1.95 / (draws as f64).sqrt();
    for (rank, &value) in values.iter().enumerate() {
        let above = (rank + 1) as f64 / draws as f64 - (law.function)(value);
        let below = (law.function)(value - step) - rank as f64 / draws as f64;
        let is_whole = step == 0.0 || value.fract() == 0.0;
        assert!(above < allowed && below < allowed && is_whole, "{:?}{:?} at {value}", law.distribution, law.arguments);
    }
}

#[test]
fn every_distribution_follows_its_law_on_both_kinds_of_stream() {
    let (continuous, discrete) = (continuous_laws(), discrete_laws());
    assert!(Distribution::all().all(|one| continuous.iter().chain(&discrete).any(|law| law.distribution == one)));
    for seed in [None, Some(1)] {
        continuous.iter().for_each(|law| assert_follows(law, 0.0, seed));
        discrete.iter().for_each(|law| assert_follows(law, 1.0, seed));
    }
}

#[test]
fn a_fraction_of_zero_gives_a_finite_logarithm() {
    let mut streams = Streams::new(None);
    // This multiplier's next state is 2^24, whose three low bytes are zero.
    streams.reseed(1, 1_241_972_915);
    assert_eq!(streams.clone().stream(1).fraction(), 0.0);
    assert_eq!(Sampler::new(Exponential, &[0.0, 1.0]).unwrap().sample(streams.stream(1)), -0.5e-6f64.ln());
}

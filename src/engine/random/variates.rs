//! Standard variates, by the algorithms of Law and Kelton that GPSS World follows.
//!
//! Some of those take time in proportion to an argument. Past the limits below, a large argument is first cut down
//! by an exact identity, so that no call can run for long.

use std::f64::consts::{E, LN_2};

use super::stream::Stream;

/// Beyond this mean, e^-mean is too close to the smallest float.
const LARGEST_DIRECT_POISSON_MEAN: f64 = 700.0;
/// The most trials, or successes, that are drawn one by one.
const MOST_DIRECT_TRIALS: f64 = 10_000.0;
/// Beyond this shape the gamma law is normal to six digits, and rounding would spoil Cheng's test.
const LARGEST_DIRECT_SHAPE: f64 = 1e12;
/// With more values than this, a million fractions would favour some of them noticeably.
const MOST_VALUES_BY_FRACTION: u32 = 10_000;

impl Stream {
    /// The polar method, which makes two values at a time.
    pub(super) fn normal(&mut self) -> f64 {
        if let Some(spare) = self.spare_normal.take() {
            return spare;
        }
        loop {
            let first = 2.0 * self.fraction() - 1.0;
            let second = 2.0 * self.fraction() - 1.0;
            let square = first * first + second * second;
            if square <= 1.0 && square > 0.0 {
                let factor = (-2.0 * square.ln() / square).sqrt();
                self.spare_normal = Some(second * factor);
                return first * factor;
            }
        }
    }

    pub(super) fn laplace(&mut self) -> f64 {
        let fraction = self.positive_fraction();
        if fraction <= 0.5 { (2.0 * fraction).ln() } else { -(2.0 * (1.0 - fraction)).ln() }
    }

    pub(super) fn logistic(&mut self) -> f64 {
        let fraction = self.positive_fraction();
        (fraction / (1.0 - fraction)).ln()
    }

    /// On 0..1, with the peak at `mode`.
    pub(super) fn triangular(&mut self, mode: f64) -> f64 {
        let fraction = self.fraction();
        if fraction <= mode { (mode * fraction).sqrt() } else { 1.0 - ((1.0 - mode) * (1.0 - fraction)).sqrt() }
    }

    pub(super) fn gamma(&mut self, shape: f64) -> f64 {
        if shape > LARGEST_DIRECT_SHAPE {
            shape + shape.sqrt() * self.normal()
        } else if shape > 1.0 {
            self.gamma_by_cheng(shape)
        } else if shape == 1.0 {
            self.exponential()
        } else {
            self.gamma_by_ahrens_dieter(shape)
        }
    }

    /// Algorithm GB, in its author's letters.
    fn gamma_by_cheng(&mut self, shape: f64) -> f64 {
        let a = 1.0 / (2.0 * shape - 1.0).sqrt();
        loop {
            let (u1, u2) = (self.positive_fraction(), self.positive_fraction());
            let v = a * (u1 / (1.0 - u1)).ln();
            let y = shape * v.exp();
            let z = u1 * u1 * u2;
            let w = shape - 2.0 * LN_2 + (shape + 1.0 / a) * v - y;
            if w + 1.0 + 4.5f64.ln() - 4.5 * z >= 0.0 || w >= z.ln() {
                return y;
            }
        }
    }

    /// Algorithm GS, in its authors' letters.
    fn gamma_by_ahrens_dieter(&mut self, shape: f64) -> f64 {
        let b = (E + shape) / E;
        loop {
            let p = b * self.positive_fraction();
            let (y, bound) = if p <= 1.0 {
                let y = p.powf(1.0 / shape);
                (y, (-y).exp())
            } else {
                let y = -((b - p) / shape).ln();
                (y, y.powf(shape - 1.0))
            };
            if self.fraction() <= bound {
                return y;
            }
        }
    }

    pub(super) fn beta(&mut self, first_shape: f64, second_shape: f64) -> f64 {
        let (first, second) = (self.gamma(first_shape), self.gamma(second_shape));
        if first + second > 0.0 {
            return 1.0 / (1.0 + second / first);
        }
        // Shapes so small that both variates underflow put all the weight at the two ends.
        f64::from(self.fraction() < first_shape / (first_shape + second_shape))
    }

    /// The method of Michael, Schucany and Haas, for a mean of 1.
    pub(super) fn inverse_gaussian(&mut self, shape: f64) -> f64 {
        let half = self.normal().powi(2) / (2.0 * shape);
        let larger_root = 1.0 + half + (half * (half + 2.0)).sqrt();
        if self.fraction() * (1.0 + larger_root) <= larger_root { 1.0 / larger_root } else { larger_root }
    }

    /// A whole number from 0 to `count - 1`.
    pub(super) fn discrete_uniform(&mut self, count: u32) -> f64 {
        if count <= MOST_VALUES_BY_FRACTION {
            (self.fraction() * f64::from(count)).floor()
        } else {
            self.below(count).into()
        }
    }

    pub(super) fn geometric(&mut self, probability: f64) -> f64 {
        (self.positive_fraction().ln() / (-probability).ln_1p()).floor()
    }

    pub(super) fn negative_binomial(&mut self, successes: f64, probability: f64) -> f64 {
        if successes <= MOST_DIRECT_TRIALS {
            return (0..successes as u32).map(|_| self.geometric(probability)).sum();
        }
        let mean = self.gamma(successes) * (1.0 - probability) / probability;
        if mean.is_finite() { self.poisson(mean) } else { mean }
    }

    pub(super) fn binomial(&mut self, mut trials: f64, mut probability: f64) -> f64 {
        let mut successes = 0.0;
        while trials > MOST_DIRECT_TRIALS {
            // The median of the trials' fractions follows a beta law, and settles half of the trials at once.
            let rank = (trials / 2.0).ceil();
            let median = self.beta(rank, trials + 1.0 - rank);
            if median <= probability {
                successes += rank;
                (trials, probability) = (trials - rank, (probability - median) / (1.0 - median));
            } else {
                (trials, probability) = (rank - 1.0, probability / median);
            }
        }
        let hits = (0..trials as u32).filter(|_| self.fraction() <= probability && probability > 0.0).count();
        successes + hits as f64
    }

    pub(super) fn poisson(&mut self, mut mean: f64) -> f64 {
        let mut events = 0.0;
        while mean > LARGEST_DIRECT_POISSON_MEAN {
            // The time of the n-th event follows a gamma law, and settles n events at once.
            let rank = (mean * 0.875).floor();
            let time = self.gamma(rank);
            if time >= mean {
                return events + self.binomial(rank - 1.0, mean / time);
            }
            events += rank;
            mean -= time;
        }
        let floor = (-mean).exp();
        let mut product = self.fraction();
        while product >= floor {
            product *= self.fraction();
            events += 1.0;
        }
        events
    }
}

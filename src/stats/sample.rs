//! The mean of independent observations and its Student confidence interval.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// The confidence level of every interval.
pub const CONFIDENCE: f64 = 0.95;

/// A summary of independent observations. Collect it from an iterator of `f64`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    count: usize,
    mean: f64,
    /// Squared deviations from the mean, summed by Welford's method so that a large mean cancels nothing.
    squares: f64,
    min: f64,
    max: f64,
}

/// A mean and how far the true one may lie from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub mean: f64,
    pub half_width: f64,
}

impl Default for Sample {
    fn default() -> Self {
        Self { count: 0, mean: 0.0, squares: 0.0, min: f64::INFINITY, max: f64::NEG_INFINITY }
    }
}

impl Sample {
    pub fn add(&mut self, value: f64) {
        self.count += 1;
        let step = value - self.mean;
        self.mean += step / self.count as f64;
        self.squares += step * (value - self.mean);
        self.min = self.min.min(value);
        self.max = self.max.max(value);
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Zero for an empty sample.
    pub fn mean(&self) -> f64 {
        self.mean
    }

    pub fn min(&self) -> f64 {
        self.min
    }

    pub fn max(&self) -> f64 {
        self.max
    }

    /// The sum of squared deviations from the mean.
    pub fn squares(&self) -> f64 {
        self.squares
    }

    /// The interval at [`CONFIDENCE`]. One observation says nothing about the spread, so it takes two.
    pub fn interval(&self) -> Option<Interval> {
        let freedom = self.count.checked_sub(1).filter(|&freedom| freedom > 0)?;
        let standard_error = (self.squares / freedom as f64 / self.count as f64).sqrt();
        Some(Interval { mean: self.mean, half_width: student_quantile(freedom) * standard_error })
    }
}

impl FromIterator<f64> for Sample {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut sample = Self::default();
        values.into_iter().for_each(|value| sample.add(value));
        sample
    }
}

impl Interval {
    pub fn low(&self) -> f64 {
        self.mean - self.half_width
    }

    pub fn high(&self) -> f64 {
        self.mean + self.half_width
    }

    /// The half-width in percent of the mean.
    pub fn percent(&self) -> f64 {
        if self.half_width == 0.0 { 0.0 } else { 100.0 * self.half_width / self.mean.abs() }
    }

    pub fn covers(&self, value: f64) -> bool {
        (self.low()..=self.high()).contains(&value)
    }
}

/// How many standard errors a two-sided interval at [`CONFIDENCE`] reaches each way.
pub(super) fn student_quantile(freedom: usize) -> f64 {
    StudentsT::new(0.0, 1.0, freedom as f64).map_or(f64::INFINITY, |law| law.inverse_cdf(0.5 + CONFIDENCE / 2.0))
}

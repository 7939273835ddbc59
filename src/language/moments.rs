//! The means and variances of the common distributions. `arguments` are those after the stream.

use super::Distribution::{self, *};

impl Distribution {
    pub fn mean(self, arguments: &[f64]) -> Option<f64> {
        Some(match (self, arguments) {
            (Exponential, [locate, scale]) => locate + scale,
            (Uniform | DUniform, [least, most]) => f64::midpoint(*least, *most),
            (Normal | Poisson, [mean, ..]) => *mean,
            (Triangular, [least, most, mode]) => (least + most + mode) / 3.0,
            (Gamma, [locate, scale, shape]) => locate + scale * shape,
            _ => return None,
        })
    }

    pub fn variance(self, arguments: &[f64]) -> Option<f64> {
        Some(match (self, arguments) {
            (Exponential | Normal, [_, deviation]) => deviation * deviation,
            (Uniform, [least, most]) => (most - least).powi(2) / 12.0,
            (Triangular, [a, b, c]) => (a * a + b * b + c * c - a * b - a * c - b * c) / 18.0,
            (Gamma, [_, scale, shape]) => scale * scale * shape,
            _ => return None,
        })
    }
}

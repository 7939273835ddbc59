//! What a name, parameter, savevalue or matrix cell holds, and the conversions between numbers and strings.

use std::sync::Arc;

use super::fault::{Outcome, fault};
use super::results::Datum;

/// A number is always finite.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Value {
    Number(f64),
    Text(Arc<String>),
    #[default]
    Unspecified,
}

impl Value {
    pub const ZERO: Self = Self::Number(0.0);

    #[inline(always)]
    pub fn number(&self) -> Outcome<f64> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Text(text) => Ok(leading_number(text)),
            Self::Unspecified => Err(fault!("run-unspecified-value")),
        }
    }

    pub fn text(self) -> Outcome<Arc<String>> {
        match self {
            Self::Text(text) => Ok(text),
            // Adding zero turns -0 into 0.
            other => Ok(Arc::new((other.number()? + 0.0).to_string())),
        }
    }

    pub fn text_bytes(&self) -> usize {
        if let Self::Text(text) = self { size_of::<String>() + text.len() } else { 0 }
    }

    pub fn datum(&self) -> Datum {
        match self {
            Self::Number(number) => Datum::Number(*number),
            Self::Text(text) => Datum::Text(text.to_string()),
            Self::Unspecified => Datum::Unspecified,
        }
    }
}

/// The number with which a string begins, or 0.
#[inline(never)]
pub(super) fn leading_number(text: &str) -> f64 {
    let text = text.trim_start();
    let bytes = text.as_bytes();
    let digits_end = |from: usize| from + bytes[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let sign_end = |from: usize| from + usize::from(matches!(bytes.get(from), Some(b'+' | b'-')));
    let mut end = digits_end(sign_end(0));
    if bytes.get(end) == Some(&b'.') {
        end = digits_end(end + 1);
    }
    if matches!(bytes.get(end), Some(b'e' | b'E')) && digits_end(sign_end(end + 1)) > sign_end(end + 1) {
        end = digits_end(sign_end(end + 1));
    }
    text[..end].parse().map_or(0.0, |number: f64| number.clamp(f64::MIN, f64::MAX))
}

#[inline(always)]
pub(super) fn finite(number: f64) -> Outcome<f64> {
    if number.is_finite() { Ok(number) } else { Err(fault!("run-overflow")) }
}

/// A time as messages give it, to six decimals.
pub(super) fn shown_time(clock: f64) -> f64 {
    (clock * 1e6).round() / 1e6
}

/// A ratio whose divisor is zero is 0, in SNAs and in reports.
pub(super) fn ratio(dividend: f64, divisor: f64) -> f64 {
    if divisor == 0.0 { 0.0 } else { dividend / divisor }
}

/// The whole part of a number if that is from 1 to `u32::MAX`, and otherwise 0. Read off the bits, it is ready sooner
/// than by `as`.
#[inline(always)]
pub(super) fn ordinal(number: f64) -> u32 {
    let bits = number.to_bits();
    let exponent = (bits >> 52).wrapping_sub(1023);
    if exponent >= 32 {
        std::hint::cold_path();
        return 0;
    }
    ((bits >> 21) as u32 | 1 << 31) >> (31 - exponent)
}

//! Decimal figures, rounded as GPSS World prints them.

use core::fmt::NumBuffer;

use crate::engine::results::Datum;
use crate::syntax::{Expr, parse_expression};

/// `value` with a fixed number of decimals.
///
/// Microsoft's C library of GPSS World's time takes 17 significant digits and then rounds halves away from zero, so
/// 0.0625 prints as 0.063, where Rust would round to the even digit. No real report at hand has such a tie.
pub fn decimal(value: f64, decimals: u32) -> String {
    let Some(units) = clear_units(value.abs(), decimals).or_else(|| units_by_digits(value.abs(), decimals)) else {
        return format!("{value:.*}", decimals as usize);
    };
    let mut buffer = NumBuffer::new();
    let digits = units.format_into(&mut buffer);
    let (whole, fraction) = digits.split_at(digits.len().saturating_sub(decimals as usize));
    let mut text = String::with_capacity(24);
    text.extend((value < 0.0).then_some('-'));
    text += if whole.is_empty() { "0" } else { whole };
    text.extend((decimals > 0).then_some('.'));
    text.extend(std::iter::repeat_n('0', decimals as usize - fraction.len()));
    text + fraction
}

/// How many units of the last decimal a size has, if it is so far from a tie that plain arithmetic tells.
fn clear_units(size: f64, decimals: u32) -> Option<u64> {
    let scaled = size * 10u64.checked_pow(decimals)? as f64;
    let whole = scaled as u64;
    let rest = scaled - whole as f64;
    (scaled < 1e12 && (rest - 0.5).abs() > 0.01).then(|| whole + u64::from(rest > 0.5))
}

/// The same for any size. `None` where there is nothing to round: it is huge, tiny or not finite.
fn units_by_digits(size: f64, decimals: u32) -> Option<u64> {
    let scientific = format!("{size:.16e}");
    let (mantissa, exponent) = scientific.split_once('e')?;
    let digits: u64 = mantissa.replace('.', "").parse().ok()?;
    let dropped = u32::try_from(16 - exponent.parse::<i64>().ok()? - i64::from(decimals)).ok()?;
    let divisor = 10u64.checked_pow(dropped)?;
    Some((digits + divisor / 2) / divisor)
}

/// The answer to a SHOW: a whole number as it is, any other with GPSS World's seven decimals. Experiments show
/// constants to log their runs, and those are not said twice.
pub fn shown(expression: &str, value: &Datum) -> String {
    let value = match value {
        Datum::Number(number) => decimal(*number, if number.fract() == 0.0 { 0 } else { 7 }),
        Datum::Text(text) => text.clone(),
        Datum::Unspecified => "UNSPECIFIED".into(),
    };
    let is_constant = matches!(parse_expression(expression), Ok(Expr::Number(_) | Expr::Text(_)));
    if is_constant { value } else { format!("{expression} = {value}") }
}

//! Decimal figures, rounded as GPSS World prints them.

use crate::engine::results::Datum;
use crate::syntax::{Expr, parse_expression};

/// `value` with a fixed number of decimals.
///
/// Microsoft's C library of GPSS World's time takes 17 significant digits and then rounds halves away from zero, so
/// 0.0625 prints as 0.063, where Rust would round to the even digit. No real report at hand has such a tie.
pub fn decimal(value: f64, decimals: u32) -> String {
    rounded(value, decimals).unwrap_or_else(|| format!("{value:.*}", decimals as usize))
}

/// `None` where there is nothing to round: the value is huge, tiny or not finite.
fn rounded(value: f64, decimals: u32) -> Option<String> {
    let scientific = format!("{:.16e}", value.abs());
    let (mantissa, exponent) = scientific.split_once('e')?;
    let digits: u64 = mantissa.replace('.', "").parse().ok()?;
    let dropped = u32::try_from(16 - exponent.parse::<i64>().ok()? - i64::from(decimals)).ok()?;
    let divisor = 10u64.checked_pow(dropped)?;
    let units = (digits + divisor / 2) / divisor;
    let (sign, one) = (if value < 0.0 { "-" } else { "" }, 10u64.checked_pow(decimals)?);
    Some(match decimals as usize {
        0 => format!("{sign}{units}"),
        width => format!("{sign}{}.{:0width$}", units / one, units % one),
    })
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

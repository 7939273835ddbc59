//! Figures short enough to stand beside a transact.

use crate::engine::results::Datum;

/// A longer string is cut short.
const LONGEST_TEXT: usize = 24;

/// A time or any other figure to two decimals, or to three digits if it is small, without trailing zeros.
pub fn figure_text(value: f64) -> String {
    let size = value.abs();
    if size != 0.0 && !(1e-4..1e12).contains(&size) {
        return format!("{value:.2e}");
    }
    let decimals = if size == 0.0 { 2 } else { (2.0 - size.log10().floor()).max(2.0) as usize };
    format!("{:.decimals$}", value + 0.0).trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// A figure whose width stays the same while it runs.
pub fn clock_text(clock: f64) -> String {
    if clock == 0.0 || (0.1..1e9).contains(&clock) { format!("{clock:.2}") } else { figure_text(clock) }
}

pub fn datum_text(datum: &Datum) -> String {
    match datum {
        Datum::Number(number) => figure_text(*number),
        Datum::Text(text) => match text.char_indices().nth(LONGEST_TEXT) {
            Some((end, _)) => format!("\"{}…\"", &text[..end]),
            None => format!("\"{text}\""),
        },
        Datum::Unspecified => "UNSPECIFIED".to_owned(),
    }
}

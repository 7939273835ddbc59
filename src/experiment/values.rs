//! The values of a factor, as users write them: `1,2,5`, `1..5`, `0.5..2:0.25`, or a list that mixes them.

use super::MAX_VARIANTS;
use crate::diagnostic::Message;
use crate::message;

/// The values in the order given.
pub fn parse_values(text: &str) -> Result<Vec<f64>, Message> {
    if text.trim().is_empty() {
        return Err(message!("values-missing"));
    }
    let mut values = Vec::new();
    for item in text.split(',') {
        match item.split_once("..") {
            Some((first, rest)) => values.extend(range(first, rest)?),
            None => values.push(number(item)?),
        }
        if values.len() > MAX_VARIANTS {
            return Err(too_many());
        }
    }
    let mut sorted = values.clone();
    sorted.sort_by(f64::total_cmp);
    match sorted.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(message!("values-repeated", value = pair[0])),
        None => Ok(values),
    }
}

pub(super) fn too_many() -> Message {
    message!("experiment-too-many-variants", limit = MAX_VARIANTS)
}

fn number(text: &str) -> Result<f64, Message> {
    let text = text.trim();
    let value = text.parse::<f64>().ok().filter(|value| value.is_finite());
    value.map(|value| value + 0.0).ok_or_else(|| message!("values-not-a-number", text = text))
}

fn range(first: &str, rest: &str) -> Result<impl Iterator<Item = f64>, Message> {
    let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let (first, last, step) = (number(first)?, number(last)?, number(step)?);
    if step <= 0.0 || last < first {
        return Err(message!("values-bad-range"));
    }
    let steps = ((last - first) / step + 1e-9).floor();
    if steps >= MAX_VARIANTS as f64 {
        return Err(too_many());
    }
    // Three steps of 0.1 are to be 0.3, so values keep no more decimals than were written.
    let decimals = |value: f64| value.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let decimals = decimals(first).max(decimals(step));
    Ok((0..=steps as u32).map(move |index| {
        let value = first + f64::from(index) * step;
        format!("{value:.decimals$}").parse().unwrap_or(value) + 0.0
    }))
}

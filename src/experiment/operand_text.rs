//! Finds the numbers and names in an operand's text, so that one of them can be replaced.

use std::ops::Range;

use crate::language::Distribution;
use crate::syntax::{name_spans, number_spans};

/// Where numbers are written, but for those that address an entity or give the stream of a distribution.
pub(super) fn numbers(text: &str) -> Vec<Range<usize>> {
    number_spans(text).filter(|span| argument_after(&text[..span.start]) != Some("stream")).collect()
}

/// The name of the distribution's argument that goes on after `before`, if one does.
pub(super) fn argument_after(before: &str) -> Option<&'static str> {
    let (mut depth, mut commas) = (0, 0);
    for (at, character) in before.char_indices().rev() {
        match character {
            '(' if depth == 0 => {
                return Distribution::from_word(last_word(before[..at].trim_end()))?.arguments().get(commas).copied();
            }
            '(' => depth -= 1,
            ')' => depth += 1,
            ',' if depth == 0 => commas += 1,
            _ => {}
        }
    }
    None
}

/// Puts a number in place of each name for which `value_of` has one. The entity of an SNA is left alone.
pub(super) fn with_values(text: &str, value_of: impl Fn(&str) -> Option<f64>) -> String {
    let mut replaced = text.to_owned();
    let spans: Vec<_> = name_spans(text).filter(|span| !text[..span.start].ends_with('$')).collect();
    for span in spans.into_iter().rev() {
        if let Some(value) = value_of(&text[span.clone()]) {
            replaced.replace_range(span, &format!("({value})"));
        }
    }
    replaced
}

fn last_word(text: &str) -> &str {
    text.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default()
}

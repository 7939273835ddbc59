//! The string procedures. Positions count characters, from 1.

use std::sync::Arc;

use super::{Access, Machine};
use crate::engine::fault::{Outcome, fault};
use crate::engine::limits::MAX_TEXT_BYTES;
use crate::engine::program::{Expr, operand};
use crate::engine::value::{Value, leading_number};
use crate::language::Builtin;

impl<S: Access> Machine<'_, S> {
    pub fn text(&mut self, expression: &Expr) -> Outcome<Arc<String>> {
        let text = self.value(expression)?.text()?;
        self.spend(2 + text.len() as u64 / 16)?;
        Ok(text)
    }

    #[inline(never)]
    pub(super) fn string_procedure(&mut self, builtin: Builtin, arguments: &[Expr]) -> Outcome<Value> {
        let (mut texts, mut numbers) = (Vec::new(), Vec::new());
        let count = if builtin == Builtin::PolyCatenate { arguments.len() } else { builtin.arguments().len() };
        for index in 0..count {
            match builtin.arguments().get(index) {
                Some(&("position" | "count" | "number")) => {
                    numbers.push(self.number(operand(arguments, index))? as usize)
                }
                _ => texts.push(self.text(operand(arguments, index))?),
            }
        }
        if let Some(number) = measure(builtin, &texts) {
            return Ok(Value::Number(number));
        }
        let text = if builtin == Builtin::Datetime {
            self.changing()?;
            self.host.date_time()
        } else {
            compose(builtin, &texts, &numbers)?
        };
        fits(text.len())?;
        self.reserve(text.len() + 64)?;
        Ok(Value::Text(Arc::new(text)))
    }
}

fn fits(bytes: usize) -> Outcome {
    (bytes <= MAX_TEXT_BYTES).ok_or_else(|| fault!("run-text-too-long", limit = MAX_TEXT_BYTES))
}

/// The procedures that give a number.
fn measure(builtin: Builtin, texts: &[Arc<String>]) -> Option<f64> {
    Some(match (builtin, texts) {
        (Builtin::Find, [needle, text]) => {
            text.find(needle.as_str()).map_or(0, |at| text[..at].chars().count() + 1) as f64
        }
        (Builtin::Length, [text]) => text.chars().count() as f64,
        (Builtin::Value, [text]) => leading_number(text),
        (Builtin::StringCompare, [first, second]) => (first.cmp(second) as i8).into(),
        _ => return None,
    })
}

/// The procedures that give a string.
fn compose(builtin: Builtin, texts: &[Arc<String>], numbers: &[usize]) -> Outcome<String> {
    let text = |index: usize| texts.get(index).map_or("", |text| text.as_str());
    let number = |index: usize| numbers.get(index).copied().unwrap_or(0);
    let (first, length) = (text(0), || text(0).chars().count());
    Ok(match builtin {
        Builtin::Catenate | Builtin::PolyCatenate => {
            fits(texts.iter().map(|text| text.len()).sum())?;
            texts.iter().map(|text| text.as_str()).collect()
        }
        Builtin::Copies => {
            fits(first.len().saturating_mul(number(0)))?;
            first.repeat(number(0))
        }
        Builtin::Place => overwrite(text(1), number(0).saturating_sub(1), first.chars())?,
        Builtin::Align => {
            let cut = length().saturating_sub(number(0));
            overwrite(text(1), number(0).saturating_sub(length()), first.chars().skip(cut))?
        }
        Builtin::Left => first.chars().take(number(0)).collect(),
        Builtin::Right => first.chars().skip(length().saturating_sub(number(0))).collect(),
        Builtin::Substring => first.chars().skip(number(0).saturating_sub(1)).take(number(1)).collect(),
        Builtin::Lowercase => first.to_lowercase(),
        Builtin::Uppercase => first.to_uppercase(),
        Builtin::Trim => first.trim().to_owned(),
        Builtin::Word => first.split_whitespace().nth(number(0).wrapping_sub(1)).unwrap_or_default().to_owned(),
        _ => first.to_owned(),
    })
}

/// `text` with `insert` written over it after `skip` characters, padded with blanks as needed.
fn overwrite(text: &str, skip: usize, insert: impl Iterator<Item = char> + Clone) -> Outcome<String> {
    fits(skip)?;
    let front = text.chars().chain(std::iter::repeat(' ')).take(skip);
    Ok(front.chain(insert.clone()).chain(text.chars().skip(skip + insert.count())).collect())
}

//! Splits the operands of a line, and tells them from a remark that has no semicolon.
//!
//! People separate operands with blanks, leave out parentheses and write remarks with nothing before them. Each is
//! accepted where its meaning is plain, and refused where it is not.

use std::borrow::Cow;

use super::characters::{is_name_character, outside_strings};
use super::expression::Parser;
use super::{Expr, name_spans, parse_expression, split_sign};
use crate::diagnostic::Message;
use crate::language::{OperandKind, OperandSpec, is_library_procedure};
use crate::message;

const OPERATOR_MARKS: [char; 13] = ['+', '-', '#', '*', '/', '\\', '@', '^', '<', '>', '=', '&', '|'];

/// The operands of one verb, read with what is known of the rest of the listing.
pub(super) struct OperandReader<'a> {
    /// The catalogue's operands, given operand A.
    pub specs: &'a dyn Fn(&str) -> &'static [OperandSpec],
    /// Whether some statement has this name as its label.
    pub is_label: &'a dyn Fn(&str) -> bool,
}

impl OperandReader<'_> {
    /// The operands and the remark after them, which may be empty.
    pub fn read<'t>(&self, text: &'t str) -> Result<(Vec<&'t str>, &'t str), Message> {
        let text = text.trim();
        let (operands, tail) = split_at_blank(text);
        let specs = (self.specs)(operands[0]);
        let Some(first_spec) = specs.first() else { return Ok((Vec::new(), text)) };
        if first_spec.kind == OperandKind::Expression {
            let (expression, remark) = split_expression(text);
            return Ok((vec![expression], remark));
        }
        if !first_spec.required && operands.len() == 1 && self.is_prose(operands[0], tail, first_spec) {
            return Ok((Vec::new(), text));
        }
        if tail.is_empty() {
            return Ok((operands, tail));
        }
        self.read_past_blank(text, operands, tail, specs)
    }

    /// `TERMINATE customer leaves`: a word that means nothing in the model, where the operand is mostly left out.
    fn is_prose(&self, word: &str, tail: &str, spec: &OperandSpec) -> bool {
        let more_words = tail.starts_with(char::is_alphabetic);
        let mostly_given = matches!(spec.kind, OperandKind::Time) || spec.keyword("BOTH").is_some();
        !mostly_given && (more_words || !word.is_ascii()) && is_bare_name(word) && !self.fits(word, spec)
    }

    fn read_past_blank<'t>(
        &self,
        text: &'t str,
        operands: Vec<&'t str>,
        tail: &'t str,
        specs: &[OperandSpec],
    ) -> Result<(Vec<&'t str>, &'t str), Message> {
        let last = operands[operands.len() - 1];
        // In `SAVEVALUE Total+ 1` and `SAVEVALUE Total -1`, operand B follows.
        let is_negative = tail.starts_with('-') && !tail[1..].starts_with([' ', '\t', ',']);
        let is_sign = specs[0].signed && operands.len() == 1 && (last.ends_with(['+', '-']) || is_negative);
        let lacks_indices = || parse_expression(last).is_err() && parse_expression(&format!("{last}(1,1)")).is_ok();
        let calls = tail.starts_with('(') && (self.is_known(last) || lacks_indices());
        if !is_sign && (calls || tail.starts_with(OPERATOR_MARKS) || last.ends_with(OPERATOR_MARKS)) {
            let whole = split_outside_parentheses(text, ',');
            let parses = |(index, operand): (usize, &&str)| {
                let operand = if index == 0 && specs[0].signed { split_sign(operand).0 } else { operand };
                operand.is_empty() || parse_expression(operand).is_ok()
            };
            // People open remarks with these, but with no other operator.
            let may_be_remark = tail.starts_with(['-', '*', '#', '/', '<', '=', '(']);
            if whole.iter().enumerate().all(parses) && (!may_be_remark || self.knows_all_names(tail)) {
                return Ok((whole, ""));
            }
            let (after_mark, _) = split_at_blank(tail.trim_start_matches(OPERATOR_MARKS).trim_start());
            let numeric = |text| matches!(parse_expression(text), Ok(Expr::Number(_) | Expr::Sna(..) | Expr::Group(_)));
            if numeric(last) && numeric(after_mark[0]) && tail.starts_with(OPERATOR_MARKS) {
                return Err(message!("syntax-operand-or-remark", text = tail));
            }
            return Ok((operands, tail));
        }

        let (mut all, mut rest) = (operands.clone(), tail);
        while !rest.is_empty() {
            let (more, after) = split_at_blank(rest);
            let slots = specs.get(all.len()..all.len() + more.len());
            if !slots.is_some_and(|slots| more.iter().zip(slots).all(|(operand, spec)| self.fits(operand, spec))) {
                break;
            }
            all.extend(more);
            rest = after;
        }
        let first_is_optional = specs.get(operands.len()).is_some_and(|spec| !spec.required);
        let opens_with_word = tail.starts_with(char::is_alphabetic);
        match (rest.is_empty() || all.len() == operands.len(), first_is_optional) {
            (true, _) | (false, false) => Ok((all, rest)),
            // `ADVANCE 5 Server works`: a remark may well start with one of the model's names.
            (false, true)
                if opens_with_word && is_bare_name(all[operands.len()]) && !is_destination(&specs[operands.len()]) =>
            {
                Ok((operands, tail))
            }
            (false, true) => Err(message!("syntax-operand-or-remark", text = tail)),
        }
    }

    /// Whether text after a blank makes sense as this operand.
    fn fits(&self, text: &str, spec: &OperandSpec) -> bool {
        if text.is_empty() || spec.keyword(text).is_some() {
            return true;
        }
        let text = if spec.signed { split_sign(text).0 } else { text };
        match (parse_expression(text), spec.kind) {
            (Err(_), _) | (_, OperandKind::Keyword) => false,
            (Ok(Expr::Name(name)), OperandKind::SnaClass) => crate::language::Sna::from_word(&name).is_some(),
            (Ok(_), _) => spec.required || self.knows_all_names(text),
        }
    }

    fn knows_all_names(&self, text: &str) -> bool {
        name_spans(text).all(|span| text[..span.start].ends_with('$') || self.is_known(&text[span]))
    }

    fn is_known(&self, name: &str) -> bool {
        is_library_procedure(name) || (self.is_label)(name)
    }
}

fn is_bare_name(text: &str) -> bool {
    matches!(parse_expression(text), Ok(Expr::Name(_)))
}

fn is_destination(spec: &OperandSpec) -> bool {
    matches!(spec.kind, OperandKind::Destination(_))
}

/// The characters that are in no string, parentheses or brackets.
pub(super) fn at_top_level(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0_usize;
    outside_strings(text).filter(move |(_, c)| {
        match c {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ => return depth == 0,
        }
        false
    })
}

/// The trimmed pieces between separators. There is always one.
pub fn split_outside_parentheses(text: &str, separator: char) -> Vec<&str> {
    let mut start = 0;
    let ends = at_top_level(text).filter(|(_, c)| *c == separator).map(|(at, _)| at).chain([text.len()]);
    ends.map(|end| text[std::mem::replace(&mut start, end + 1)..end].trim()).collect()
}

/// The operands up to the first blank that is not beside a comma, and the text after it.
fn split_at_blank(text: &str) -> (Vec<&str>, &str) {
    let ends_operands = |&(at, c): &(usize, char)| {
        let opens_gap = c.is_whitespace() && !text[..at].ends_with(|c: char| c == ',' || c.is_whitespace());
        opens_gap && !text[at..].trim_start().starts_with(',')
    };
    let end = at_top_level(text).find(ends_operands).map_or(text.len(), |(at, _)| at);
    (split_outside_parentheses(&text[..end], ','), text[end..].trim_start())
}

/// An expression that takes the rest of the line, and any words after it.
fn split_expression(text: &str) -> (&str, &str) {
    let mut parser = Parser::new(text);
    let complete = parser.expression().is_ok();
    let (expression, rest) = text.split_at(parser.read_to);
    let remark = rest.trim_start();
    let first_word = remark.split_whitespace().next().unwrap_or_default();
    let is_value = !is_bare_name(first_word) && parse_expression(first_word).is_ok();
    let is_remark = remark.len() < rest.len() && remark.starts_with(char::is_alphabetic) && !is_value;
    if complete && is_remark { (expression, remark) } else { (text, "") }
}

/// An operand as GPSS World takes it: `#` multiplies, and arithmetic and calls have outer parentheses.
pub(super) fn standard_form<'t>(text: &'t str, spec: Option<&OperandSpec>) -> Cow<'t, str> {
    if text.chars().all(|c| is_name_character(c) || matches!(c, '$' | '.')) {
        return Cow::Borrowed(text);
    }
    let (value, sign) = if spec.is_some_and(|spec| spec.signed) { split_sign(text) } else { (text, None) };
    let mut parser = Parser::new(value);
    let Ok(expression) = parser.whole_expression() else { return Cow::Borrowed(text) };
    let mut form = value.to_owned();
    for star in parser.multiplying_stars.into_iter().rev() {
        form.replace_range(star, "#");
    }
    let compound =
        matches!(expression, Expr::Binary(..) | Expr::Call(..) | Expr::Cell(..) | Expr::Negate(_) | Expr::Not(_));
    if compound && spec.is_none_or(|spec| spec.kind != OperandKind::Expression) && parser.read_to == value.len() {
        form = format!("({form})");
    }
    form.extend(sign);
    Cow::Owned(form)
}

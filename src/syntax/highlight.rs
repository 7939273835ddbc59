//! Colours a line of a listing, however faulty, without looking at its neighbours.

use std::ops::Range;

use super::characters::{is_blank, leading_word, split_comment};
use super::head::{Verb, after_line_number, read_head, read_operator};
use super::lexer::{TokenKind, tokens};
use super::line::is_comment_line;
use super::{UNWIRED_MARK, plus};
use crate::language::{BlockKind, CommandKind, Sna};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    Label,
    Block(BlockKind),
    Command,
    /// An operator of TEST and the like, or a word of PLUS.
    Keyword,
    Sna,
    Number,
    String,
    Comment,
    Fault,
}

/// The coloured stretches of one line, in order. The rest is plain.
pub fn highlight(line: &str) -> Vec<(Range<usize>, Highlight)> {
    let unnumbered = after_line_number(line);
    let start = line.len() - unnumbered.len();
    if is_comment_line(unnumbered) {
        return vec![(start..line.len(), Highlight::Comment)];
    }
    if unnumbered.trim_end() == UNWIRED_MARK {
        return vec![(start..line.len(), Highlight::Fault)];
    }
    let (code, _) = split_comment(unnumbered);
    let is_plus = |verb| line.trim_end().ends_with(';') || verb == Verb::Command(CommandKind::End);
    let Some(head) = read_head(code).filter(|head| !is_plus(head.verb)) else { return values(line, 0).collect() };

    let code_end = start + code.len();
    let verb_end = code_end - head.rest.len();
    let (verb, colour, operands) = match head.verb {
        Verb::Block(kind) => (kind.word(), Highlight::Block(kind), read_operator(kind, head.rest).1),
        Verb::Command(kind) => (kind.word(), Highlight::Command, head.rest.trim_start_matches(is_blank)),
    };
    let operator_start = code_end - head.rest.trim_start_matches(is_blank).len();
    let operands_start = code_end - operands.len();
    let head = [
        (start..start + head.label.map_or(0, str::len), Highlight::Label),
        (verb_end - verb.len()..verb_end, colour),
        (operator_start..operator_start + line[operator_start..operands_start].trim_end().len(), Highlight::Keyword),
    ];
    let comment = (code_end..line.len(), Highlight::Comment);
    head.into_iter()
        .chain(values(operands, operands_start))
        .chain([comment])
        .filter(|(span, _)| !span.is_empty())
        .collect()
}

fn values(text: &str, offset: usize) -> impl Iterator<Item = (Range<usize>, Highlight)> {
    tokens(text).filter_map(move |token| {
        let word = leading_word(&text[token.span.clone()]);

        let is_class = |sna: Sna| sna.entity().is_none() || text[token.span.end..].starts_with(['$', '*']);
        let colour = match token.kind {
            TokenKind::Number => Highlight::Number,
            TokenKind::String => Highlight::String,
            TokenKind::UnclosedString => Highlight::Fault,
            TokenKind::Comment => Highlight::Comment,
            TokenKind::Word if text[..token.span.start].ends_with('$') => return None,
            TokenKind::Word if plus::is_plus_keyword(word) => Highlight::Keyword,
            TokenKind::Word if Sna::from_word(word).is_some_and(is_class) || Sna::numbered(word).is_some() => {
                Highlight::Sna
            }
            _ => return None,
        };
        Some((offset + token.span.start..offset + token.span.end, colour))
    })
}

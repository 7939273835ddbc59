//! The tokens of expressions and of PLUS.

use std::ops::Range;

use super::BinaryOperator;
use super::characters::{is_blank, leading_word, plain, string_length};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    Number,
    String,
    UnclosedString,
    Word,
    Binary(BinaryOperator),
    Not,
    /// Indirection or multiplication: its place tells which.
    Star,
    /// Any other character.
    Mark(char),
    Comment,
    End,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Token {
    pub kind: TokenKind,
    pub span: Range<usize>,
}

/// Every token of a text, comments included.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token> {
    std::iter::successors(Some(token_at(text, 0)), move |token| Some(token_at(text, token.span.end)))
        .take_while(|token| token.kind != TokenKind::End)
}

/// The first token at or after `offset`.
pub(super) fn token_at(text: &str, offset: usize) -> Token {
    let rest = text[offset..].trim_start_matches(is_blank);
    let start = text.len() - rest.len();
    let (kind, length) = read(rest);
    Token { kind, span: start..start + length }
}

fn read(text: &str) -> (TokenKind, usize) {
    use BinaryOperator::*;
    let mut characters = text.chars();
    let Some(first) = characters.next() else { return (TokenKind::End, 0) };
    let second = characters.next().unwrap_or(' ');
    let rest_of_line = || text.find('\n').unwrap_or(text.len());
    let one = |operator| (TokenKind::Binary(operator), first.len_utf8());
    let two = |operator| (TokenKind::Binary(operator), first.len_utf8() + 1);
    match (plain(first), second) {
        ('0'..='9', _) | ('.', '0'..='9') => (TokenKind::Number, number_length(text)),
        ('"', _) => match string_length(text) {
            Some(length) => (TokenKind::String, length),
            None => (TokenKind::UnclosedString, rest_of_line()),
        },
        ('/', '*') => (TokenKind::Comment, text[2..].find("*/").map_or(text.len(), |end| end + 4)),
        ('/', '/') => (TokenKind::Comment, rest_of_line()),
        ('>', '=') => two(GreaterOrEqual),
        ('<', '=') => two(LessOrEqual),
        ('!' | '/', '=') | ('<', '>') => two(NotEqual),
        ('=', '=') => two(Equal),
        ('&', '&') => two(And),
        ('|', '|') => two(Or),
        ('≥', _) => one(GreaterOrEqual),
        ('≤', _) => one(LessOrEqual),
        ('≠', _) => one(NotEqual),
        ('>', _) => one(Greater),
        ('<', _) => one(Less),
        ('=', _) => one(Equal),
        ('&', _) => one(And),
        ('|', _) => one(Or),
        ('^', _) => one(Power),
        ('#', _) => one(Multiply),
        ('/', _) => one(Divide),
        ('\\', _) => one(IntegerDivide),
        ('@', _) => one(Remainder),
        ('+', _) => one(Add),
        ('-', _) => one(Subtract),
        ('~', _) => (TokenKind::Not, 1),
        ('*', _) => (TokenKind::Star, first.len_utf8()),
        ('\'', _) => quoted_operator(text, first.len_utf8()).unwrap_or((TokenKind::Mark('\''), first.len_utf8())),
        (letter, _) if letter.is_alphabetic() => (TokenKind::Word, leading_word(text).len()),
        (other, _) => (TokenKind::Mark(other), first.len_utf8()),
    }
}

fn number_length(text: &str) -> usize {
    let digits_from = |at: usize| at + text[at..].bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits_from(0);
    if text[end..].starts_with('.') {
        end = digits_from(end + 1);
    }
    if let Some(exponent) = text[end..].strip_prefix(['E', 'e']) {
        let first_digit = end + 1 + usize::from(exponent.starts_with(['+', '-']));
        if digits_from(first_digit) > first_digit {
            end = digits_from(first_digit);
        }
    }
    end
}

fn quoted_operator(text: &str, opening: usize) -> Option<(TokenKind, usize)> {
    let word = leading_word(&text[opening..]);
    let closing = text[opening + word.len()..].chars().next().filter(|c| plain(*c) == '\'')?;
    Some((operator_named(word)?, opening + word.len() + closing.len_utf8()))
}

pub(super) fn operator_named(word: &str) -> Option<TokenKind> {
    use BinaryOperator::*;
    const NAMED: [(&str, TokenKind); 9] = [
        ("G", TokenKind::Binary(Greater)),
        ("GE", TokenKind::Binary(GreaterOrEqual)),
        ("L", TokenKind::Binary(Less)),
        ("LE", TokenKind::Binary(LessOrEqual)),
        ("E", TokenKind::Binary(Equal)),
        ("NE", TokenKind::Binary(NotEqual)),
        ("AND", TokenKind::Binary(And)),
        ("OR", TokenKind::Binary(Or)),
        ("NOT", TokenKind::Not),
    ];
    NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, kind)| *kind)
}

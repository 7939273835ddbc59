//! What can be a name, and where names and numbers stand in a text.

use std::ops::Range;

use super::SyntaxError;
use super::characters::{is_name_character, string_content};
use super::expression::Parser;
use super::head::{Verb, read_head, read_operator};
use super::lexer::{Token, TokenKind, tokens};
use super::plus::is_plus_keyword;
use crate::language::{Builtin, Sna, is_library_procedure};
use crate::message;

/// Checks a label, or a new name for something.
pub fn check_name(name: &str) -> Result<(), SyntaxError> {
    if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_name_character) {
        return Err(SyntaxError { message: message!("syntax-bad-name", name = name), span: 0..name.len() });
    }
    if is_whole_sna(name) {
        return Err(SyntaxError { message: message!("syntax-sna-as-name", name = name), span: 0..name.len() });
    }
    check_alphabet(name, 0)
}

fn is_whole_sna(word: &str) -> bool {
    Sna::from_word(word).is_some_and(|sna| sna.entity().is_none()) || Sna::numbered(word).is_some()
}

/// A word of two alphabets looks like another word and is not, so the letter that is in the minority is named.
pub(super) fn check_alphabet(word: &str, offset: usize) -> Result<(), SyntaxError> {
    if word.is_ascii() {
        return Ok(());
    }
    let letters = word.char_indices().filter(|(_, c)| c.is_alphabetic());
    let (latin, other): (Vec<_>, Vec<_>) = letters.partition(|(_, c)| c.is_ascii());
    let (Some(&first_latin), Some(&first_other)) = (latin.first(), other.first()) else { return Ok(()) };
    let mostly_latin = latin.len() >= other.len();
    let (at, letter) = if mostly_latin { first_other } else { first_latin };
    let code = format!("U+{:04X}", u32::from(letter));
    let message = if mostly_latin {
        message!("syntax-foreign-letter", name = word, letter = letter, code = code)
    } else {
        message!("syntax-latin-letter", name = word, letter = letter, code = code)
    };
    Err(SyntaxError { message, span: offset + at..offset + at + letter.len_utf8() })
}

/// Where an operand has names: `Line` in `Q$Line`, but not `Q`, `P1`, `Normal` in a call, or anything in a string.
pub fn name_spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    tokens(text).filter(|token| token.kind == TokenKind::Word && is_name_at(text, &token.span)).map(|token| token.span)
}

/// Where a PLUS definition has names, also in the statements that it may give to `DoCommand` as strings.
pub fn procedure_name_spans(text: &str) -> Vec<Range<usize>> {
    let spelling = |token: &Token| &text[token.span.clone()];
    let sends_commands = tokens(text).any(|token| Builtin::from_word(spelling(&token)) == Some(Builtin::DoCommand));
    let mut spans = Vec::new();
    for token in tokens(text) {
        let (word, start) = (spelling(&token), token.span.start);
        match token.kind {
            TokenKind::Word if is_plus_keyword(word) && !text[..start].ends_with('$') => {}
            TokenKind::Word if is_name_at(text, &token.span) => spans.push(token.span),
            TokenKind::String if sends_commands => {
                let start = start + word.ceil_char_boundary(1);
                // Operands may be joined on, and only they tell the label in "Buffer STORAGE " from a verb.
                let content = string_content(word);
                let statement = format!("{content}{}", if content.ends_with(' ') { "1" } else { "" });
                spans.extend(statement_name_spans(&statement).map(|span| start + span.start..start + span.end));
            }
            _ => {}
        }
    }
    spans
}

/// The label and the names in the operands, if `text` is a statement.
fn statement_name_spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    let code = text.trim_start();
    let spans = read_head(code).map(|head| {
        let (specs, operands) = match head.verb {
            Verb::Block(kind) => (kind.spec().operands, read_operator(kind, head.rest).1),
            Verb::Command(kind) => (kind.operands(), head.rest),
        };
        let (label_start, operands_start) = (text.len() - code.len(), text.len() - operands.len());
        let label = head.label.map(|label| label_start..label_start + label.len());
        let is_keyword =
            move |span: &Range<usize>| specs.iter().any(|spec| spec.keyword(&operands[span.clone()]).is_some());
        let names = name_spans(operands).filter(move |span| !is_keyword(span));
        label.into_iter().chain(names.map(move |span| operands_start + span.start..operands_start + span.end))
    });
    spans.into_iter().flatten()
}

fn is_name_at(text: &str, span: &Range<usize>) -> bool {
    let (word, after) = (&text[span.clone()], &text[span.end..]);
    let is_class = after.starts_with(['$', '*']) && Sna::from_word(word).is_some();
    let is_library_call = || after.trim_start().starts_with('(') && is_library_procedure(word);
    text[..span.start].ends_with('$') || !(is_class || is_whole_sna(word) || is_library_call())
}

/// Where an operand has numbers that are values: `5` in `(P1+5)`, but not `3` in `Q*3`.
pub fn number_spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut parser = Parser::new(text);
    let _ = parser.whole_expression();
    parser.numbers.into_iter()
}

//! What can be a name, and where names and numbers stand in a text.

use std::ops::Range;

use super::SyntaxError;
use super::characters::is_name_character;
use super::expression::Parser;
use super::lexer::{TokenKind, tokens};
use crate::language::Sna;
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

/// Where an operand or a PLUS text has names: `Line` in `Q$Line`, but not `Q`, `P1` or anything in a string.
pub fn name_spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    tokens(text).filter(|token| token.kind == TokenKind::Word).map(|token| token.span).filter(|span| {
        let (word, after) = (&text[span.clone()], &text[span.end..]);
        let is_class = after.starts_with(['$', '*']) && Sna::from_word(word).is_some();
        text[..span.start].ends_with('$') || !(is_class || is_whole_sna(word))
    })
}

/// Where an operand has numbers that are values: `5` in `(P1+5)`, but not `3` in `Q*3`.
pub fn number_spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut parser = Parser::new(text);
    let _ = parser.whole_expression();
    parser.numbers.into_iter()
}

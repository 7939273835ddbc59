//! Characters as people type them, and as Word and PDF readers leave them.

use std::borrow::Cow;

/// Takes no room on the page, so nobody knows that it is there.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\0' | '\u{1a}')
}

pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

pub(super) fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The name or number that `text` starts with.
pub(super) fn leading_word(text: &str) -> &str {
    &text[..text.find(|c| !is_name_character(c)).unwrap_or(text.len())]
}

/// The keyboard character that a typographic one stands for.
pub(super) fn plain(c: char) -> char {
    match c {
        _ if c.is_ascii() => c,
        '‘' | '’' | '‛' | '′' | '´' => '\'',
        '“' | '”' | '«' | '»' | '″' => '"',
        '‐'..='—' | '−' => '-',
        '×' | '·' | '⋅' => '#',
        '∗' => '*',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// The length of the string that opens `text`, with its quotes, if it is closed on this line.
pub(super) fn string_length(text: &str) -> Option<usize> {
    let typographic = !text.starts_with('"');
    let mut characters = text.char_indices().skip(1).take_while(|(_, c)| *c != '\n').peekable();
    while let Some((at, c)) = characters.next() {
        let closes = if typographic { plain(c) == '"' } else { c == '"' };
        if closes && characters.next_if(|(_, next)| *next == '"').is_none() {
            return Some(at + c.len_utf8());
        }
    }
    None
}

/// What stands between the quotes of a closed string.
pub(super) fn string_content(string: &str) -> &str {
    let mut characters = string.chars();
    characters.next();
    characters.next_back();
    characters.as_str()
}

/// The characters outside strings, with their offsets. A string shows as its opening quote alone.
pub(super) fn outside_strings(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut resume, mut unclosed) = (0, false);
    text.char_indices().filter(move |&(at, c)| {
        let outside = at >= resume;
        if outside && !unclosed && plain(c) == '"' {
            let length = string_length(&text[at..]);
            (resume, unclosed) = (at + length.unwrap_or(0), length.is_none());
        }
        outside
    })
}

/// Splits a line at the semicolon that opens its comment.
pub(super) fn split_comment(line: &str) -> (&str, Option<&str>) {
    match outside_strings(line).find(|(_, c)| *c == ';') {
        Some((at, _)) => (&line[..at], Some(line[at + 1..].trim_matches(is_blank))),
        None => (line, None),
    }
}

/// The code of a line as it would have been typed. Strings keep their content.
pub(super) fn retyped(code: &str) -> Cow<'_, str> {
    if code.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\t')) {
        return Cow::Borrowed(code);
    }
    let mut typed = String::with_capacity(code.len());
    let mut characters = outside_strings(code).peekable();
    while let Some((at, c)) = characters.next() {
        let piece = &code[at..characters.peek().map_or(code.len(), |(next, _)| *next)];
        match c {
            _ if piece.len() > c.len_utf8() => typed.extend(["\"", string_content(piece), "\""]),
            // TeX sets two commas as a low quote.
            '„' => typed.push_str(",,"),
            '≤' => typed.push_str("<="),
            '≥' => typed.push_str(">="),
            '≠' => typed.push_str("!="),
            'ﬀ'..='ﬄ' => typed.push_str(["ff", "fi", "fl", "ffi", "ffl"][c as usize - 'ﬀ' as usize]),
            _ if is_invisible(c) => {}
            _ => typed.push(plain(c)),
        }
    }
    Cow::Owned(typed)
}

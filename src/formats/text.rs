//! The text that a file holds, whatever wraps or encodes it.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::{Kind, rtf, world};
use crate::diagnostic::Message;
use crate::message;

/// The most lines in a listing or an included file, and the most statements in a diagram.
pub const MAX_LINES: usize = 500_000;
/// The most text in a model or an included file, less its blanks. Compiling takes up to a hundred times as much memory.
pub const MAX_LISTING_BYTES: usize = 8 << 20;

/// The text of a data file, with `\n` for every line end.
pub fn read_text(bytes: &[u8]) -> Result<String, Message> {
    Ok(decode(bytes)?.0)
}

/// Refuses a listing that is past a limit.
pub fn check_listing(text: &str) -> Result<(), Message> {
    // Saving lines up the columns, and what is saved must open again.
    if text.bytes().filter(|byte| !matches!(byte, b' ' | b'\t')).count() > MAX_LISTING_BYTES {
        return Err(message!("file-listing-too-large", limit = MAX_LISTING_BYTES >> 20));
    }
    // Its lines may also end as they do in Word.
    check_line_count(text.matches(['\n', '\u{b}', '\u{85}', '\u{2028}', '\u{2029}']).count())
}

pub(super) fn check_line_count(count: usize) -> Result<(), Message> {
    if count > MAX_LINES { Err(message!("file-too-many-lines", limit = MAX_LINES)) } else { Ok(()) }
}

pub(super) fn decode(bytes: &[u8]) -> Result<(String, Kind), Message> {
    let (text, kind) = match world::read(bytes) {
        Some(text) => (text?.into(), Kind::World),
        None if rtf::starts(bytes) => (rtf::read(bytes)?.into(), Kind::World),
        None => (plain_text(bytes), Kind::Listing),
    };
    // DOS editors end a file with Ctrl+Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
    if text.contains('\0') {
        return Err(message!("file-is-not-text"));
    }
    Ok((text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"), kind))
}

fn plain_text(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map(Cow::from).unwrap_or_else(|_| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        // A byte-order mark overrules the guess.
        detector.guess(Some(b"ru"), Utf8Detection::Deny).decode(bytes).0
    })
}

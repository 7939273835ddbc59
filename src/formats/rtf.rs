//! The text of the RTF that Windows' rich edit control writes, and such RTF from text. Formatting is dropped.

use std::fmt::Write;

use encoding_rs::{Encoding, WINDOWS_1251, WINDOWS_1252};
use rustc_hash::FxHashMap;

use crate::diagnostic::Message;
use crate::message;

/// The deepest nesting of RTF groups. Real files have three or four levels.
pub const MAX_RTF_DEPTH: usize = 256;

pub(super) fn starts(bytes: &[u8]) -> bool {
    bytes.starts_with(br"{\rtf") || bytes.starts_with(br"{\urtf")
}

/// The text of the document with which `bytes` start. Whatever follows its closing brace is ignored.
pub(super) fn read(mut bytes: &[u8]) -> Result<String, Message> {
    let mut reader = Reader { default_encoding: Some(WINDOWS_1252), ..Reader::default() };
    let mut outer_groups = Vec::new();
    loop {
        // A file that stops short would otherwise open as a smaller model, and give other results.
        let token = next_token(&mut bytes).ok_or_else(|| message!("file-rtf-cut-short"))?;
        match token {
            Token::Open if outer_groups.len() == MAX_RTF_DEPTH => {
                return Err(message!("file-rtf-too-deep", limit = MAX_RTF_DEPTH));
            }
            Token::Open => outer_groups.push(reader.group),
            Token::Close => {
                reader.decode_pending();
                reader.group = outer_groups.pop().unwrap_or_default();
                if outer_groups.is_empty() {
                    return Ok(String::from_utf16_lossy(&reader.text));
                }
            }
            Token::Byte(_) | Token::Word(..) if reader.stand_ins_left > 0 => reader.stand_ins_left -= 1,
            Token::Byte(byte) if reader.group.destination == Destination::Text => reader.pending.push(byte),
            Token::Byte(_) => {}
            Token::Word(word, number) => reader.obey(word, number),
        }
    }
}

enum Token<'a> {
    Open,
    Close,
    /// A byte of text, in the current font's encoding.
    Byte(u8),
    /// A control word or control symbol, with its number.
    Word(&'a [u8], i32),
}

fn next_token<'a>(bytes: &mut &'a [u8]) -> Option<Token<'a>> {
    take_while(bytes, |byte| matches!(byte, b'\r' | b'\n'));
    Some(match *bytes.split_off_first()? {
        b'{' => Token::Open,
        b'}' => Token::Close,
        b'\\' if bytes.first()?.is_ascii_alphabetic() => {
            let word = take_while(bytes, u8::is_ascii_alphabetic);
            let number = take_while(bytes, |byte| byte.is_ascii_digit() || *byte == b'-');
            *bytes = bytes.trim_prefix(b" ");
            Token::Word(word, str::from_utf8(number).ok()?.parse().unwrap_or(0))
        }
        b'\\' => match bytes.split_off(..1)? {
            b"'" => Token::Byte(u8::from_str_radix(str::from_utf8(bytes.split_off(..2)?).ok()?, 16).ok()?),
            &[byte @ (b'\\' | b'{' | b'}')] => Token::Byte(byte),
            symbol => Token::Word(symbol, 0),
        },
        byte => Token::Byte(byte),
    })
}

fn take_while<'a>(bytes: &mut &'a [u8], wanted: impl Fn(&u8) -> bool) -> &'a [u8] {
    let (taken, rest) = bytes.split_at(bytes.iter().take_while(|byte| wanted(byte)).count());
    *bytes = rest;
    taken
}

#[derive(Default)]
struct Reader {
    /// UTF-16, because `\u` gives a character outside the basic plane in two halves.
    text: Vec<u16>,
    /// Bytes in the current font that are not yet decoded.
    pending: Vec<u8>,
    group: Group,
    default_font: i32,
    default_encoding: Option<&'static Encoding>,
    font_encodings: FxHashMap<i32, &'static Encoding>,
    /// Characters still to skip that stand in for the last `\u`.
    stand_ins_left: i32,
}

/// What a closing brace restores.
#[derive(Clone, Copy, Default)]
struct Group {
    destination: Destination,
    font: Option<i32>,
    stand_ins: Option<i32>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Destination {
    #[default]
    Text,
    Elsewhere,
}

impl Reader {
    fn obey(&mut self, word: &[u8], number: i32) {
        self.decode_pending();
        match word {
            b"*" | b"fonttbl" | b"colortbl" | b"stylesheet" | b"info" | b"pict" | b"object" | b"pntext"
            | b"listtext" | b"header" | b"headerl" | b"headerr" | b"headerf" | b"footer" | b"footerl" | b"footerr"
            | b"footerf" => self.group.destination = Destination::Elsewhere,
            b"ansicpg" => self.default_encoding = code_page(number),
            b"deff" => self.default_font = number,
            b"f" => self.group.font = Some(number),
            b"plain" => self.group.font = None,
            b"fcharset" => self.font_encodings.extend(self.group.font.zip(character_set(number))),
            b"uc" => self.group.stand_ins = Some(number),
            b"u" => {
                self.push(number as u16);
                self.stand_ins_left = self.group.stand_ins.unwrap_or(1);
            }
            _ => named_character(word).into_iter().for_each(|character| self.push(character as u16)),
        }
    }

    fn push(&mut self, unit: u16) {
        if self.group.destination == Destination::Text {
            self.text.push(unit);
        }
    }

    fn decode_pending(&mut self) {
        let of_font = self.font_encodings.get(&self.group.font.unwrap_or(self.default_font)).copied();
        let encoding = of_font.or(self.default_encoding).unwrap_or(WINDOWS_1252);
        self.text.extend(encoding.decode_without_bom_handling(&self.pending).0.encode_utf16());
        self.pending.clear();
    }
}

fn named_character(word: &[u8]) -> Option<char> {
    Some(match word {
        b"par" | b"line" | b"page" | b"sect" | b"row" | b"\n" | b"\r" => '\n',
        b"tab" | b"cell" => '\t',
        b"~" | b"emspace" | b"enspace" => ' ',
        b"_" => '-',
        b"endash" => '–',
        b"emdash" => '—',
        b"lquote" => '‘',
        b"rquote" => '’',
        b"ldblquote" => '“',
        b"rdblquote" => '”',
        b"bullet" => '•',
        _ => return None,
    })
}

/// The encoding of a font's `\fcharset`; `None` leaves it to the document's code page.
fn character_set(number: i32) -> Option<&'static Encoding> {
    code_page(match number {
        0 => 1252,
        128 => 932,
        129 => 949,
        134 => 936,
        136 => 950,
        161 => 1253,
        162 => 1254,
        163 => 1258,
        177 => 1255,
        178 => 1256,
        186 => 1257,
        204 => 1251,
        222 => 874,
        238 => 1250,
        _ => return None,
    })
}

fn code_page(number: i32) -> Option<&'static Encoding> {
    match number {
        932 => Some(encoding_rs::SHIFT_JIS),
        936 => Some(encoding_rs::GBK),
        950 => Some(encoding_rs::BIG5),
        65001 => Some(encoding_rs::UTF_8),
        _ => Encoding::for_label(format!("windows-{number}").as_bytes()),
    }
}

/// `text` as GPSS World saves it: Courier New, with its tab stops, and Cyrillic in a font of its own.
pub(super) fn write(text: &str) -> String {
    let mut rtf = String::from(concat!(
        r"{\rtf1\ansi\ansicpg1251\deff0\deflang1033{\fonttbl{\f0\fnil\fcharset0 Courier New;}",
        r"{\f1\fnil\fcharset204{\*\fname Courier New;}Courier New CYR;}}",
        "\r\n",
        r"\viewkind4\uc1\pard\tx1200\tx2400\tx4440\tx5280\tx6000\f0\fs20 ",
    ));
    let mut in_cyrillic_font = false;
    for character in text.chars() {
        match character {
            '\n' => rtf.push_str("\\par\r\n"),
            '\t' => rtf.push_str(r"\tab "),
            '\\' | '{' | '}' => rtf.extend(['\\', character]),
            ' '..='~' => rtf.push(character),
            _ => {
                // The Cyrillic font has the Latin letters too, so there is no need to switch back.
                if !std::mem::replace(&mut in_cyrillic_font, true) {
                    rtf.push_str(r"\f1 ");
                }
                let written = match WINDOWS_1251.encode(character.encode_utf8(&mut [0; 4])) {
                    (bytes, _, false) => write!(rtf, r"\'{:02x}", bytes[0]),
                    _ => character
                        .encode_utf16(&mut [0; 2])
                        .iter()
                        .try_for_each(|&unit| write!(rtf, r"\u{}?", unit as i16)),
                };
                written.expect("a string can be written to");
            }
        }
    }
    rtf + "}\r\n"
}

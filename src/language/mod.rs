//! The one catalogue of GPSS World: its blocks, commands, SNAs and library procedures.
//!
//! Everything that needs to know what an operand is reads it here. The words that explain each item are in
//! `blocks.ftl`, under the keys that the `*_key` methods give.

/// Gives an enum of the catalogue its list and its spelling. `$read` reads a word in any letter case.
macro_rules! spelled {
    ($kind:ty, $read:expr) => {
        impl $kind {
            pub fn all() -> impl Iterator<Item = Self> {
                <Self as strum::IntoEnumIterator>::iter()
            }

            /// Takes the word in any letter case.
            pub fn from_word(word: &str) -> Option<Self> {
                $read(word)
            }

            /// As a listing spells it.
            pub fn word(self) -> &'static str {
                self.into()
            }
        }
    };
}

mod block;
mod block_table;
mod command;
mod library;
mod moments;
mod operand;
mod operator;
mod sna;

pub use block::{BlockKind, BlockSpec, Family, TransferMode};
pub use command::CommandKind;
pub use library::{Builtin, Distribution};
pub use operand::{EntityKind, Jump, OperandKind, OperandSpec, operand_letter};
pub use operator::Operator;
pub use sna::Sna;

const KEYWORDS: [&str; 49] = [
    "BEGIN",
    "DO",
    "ELSE",
    "END",
    "EXPERIMENT",
    "GOTO",
    "IF",
    "PROCEDURE",
    "TEMPORARY",
    "THEN",
    "WHILE",
    "AND",
    "OR",
    "NOT",
    "ALL",
    "BACK",
    "BOTH",
    "BU",
    "CO",
    "E",
    "FIFO",
    "FNV",
    "G",
    "GE",
    "I",
    "L",
    "LE",
    "LIFO",
    "LR",
    "M",
    "MAX",
    "MIN",
    "NE",
    "NI",
    "NM",
    "NOW",
    "NP",
    "NU",
    "OFF",
    "ON",
    "PICK",
    "RE",
    "SBR",
    "SIM",
    "SNE",
    "SNF",
    "SNV",
    "U",
    "UNSPECIFIED",
];

/// Whether GPSS World keeps this word for itself, so that it cannot be a name there.
pub fn is_reserved(word: &str) -> bool {
    KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
        || BlockKind::from_word(word).is_some()
        || CommandKind::from_word(word).is_some()
        || Sna::from_word(word).is_some()
        || Sna::numbered(word).is_some()
}

/// Whether it is a distribution, or another procedure that comes with PLUS.
pub fn is_library_procedure(word: &str) -> bool {
    Distribution::from_word(word).is_some() || Builtin::from_word(word).is_some()
}

/// Reads an upper-case catalogue word written in any case, without allocating.
fn from_any_case<T: std::str::FromStr>(word: &str) -> Option<T> {
    let mut buffer = [0; 24];
    let upper = buffer.get_mut(..word.len())?;
    upper.copy_from_slice(word.as_bytes());
    upper.make_ascii_uppercase();
    str::from_utf8(upper).ok()?.parse().ok()
}

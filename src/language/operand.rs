//! What an operand stands for.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoStaticStr};

/// A class of things that have numbers or names. Each class has its own numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, EnumIter, IntoStaticStr, Serialize, Deserialize)]
#[strum(serialize_all = "kebab-case")]
pub enum EntityKind {
    Block,
    Parameter,
    Facility,
    Storage,
    Queue,
    Table,
    UserChain,
    LogicSwitch,
    Savevalue,
    Matrix,
    Function,
    Variable,
    BooleanVariable,
    TransactGroup,
    NumericGroup,
    RandomStream,
    DataStream,
    /// A name that has its value from EQU or PLUS.
    UserVariable,
}

impl EntityKind {
    /// Whether a command must define it. The others come into being when first used.
    pub fn needs_definition(self) -> bool {
        use EntityKind::*;
        matches!(self, Storage | Table | Matrix | Function | Variable | BooleanVariable)
    }

    /// The key of its name, such as `entity-user-chain`.
    pub fn name_key(self) -> String {
        format!("entity-{}", <&str>::from(self))
    }
}

/// Who takes the wire from an operand that names a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Jump {
    /// The transact that entered.
    Own,
    /// Others: copies, or unlinked, preempted or displaced transacts. Drawn dashed.
    Others,
    /// Nobody: it joins two MATCH blocks.
    Partner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperandKind {
    /// Any number, string, SNA or expression.
    Value,
    /// A stretch of model time.
    Time,
    /// A whole number.
    Count,
    /// The name or number of an entity, a parameter or a block that is not a destination.
    Entity(EntityKind),
    /// A block that is wired to.
    Destination(Jump),
    /// One of the operand's `keywords` and nothing else.
    Keyword,
    /// A bare SNA class such as `Q`.
    SnaClass,
    /// A string.
    Text,
    /// The rest of the line, with no need of outer parentheses.
    Expression,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OperandSpec {
    /// What the operand is for. Operands with the same meaning share it.
    pub role: &'static str,
    pub kind: OperandKind,
    pub required: bool,
    /// What an empty operand amounts to, where a listing could spell it out.
    pub default: Option<&'static str>,
    /// Words that it takes, besides what `kind` allows.
    pub keywords: &'static [&'static str],
    /// Whether it may end in `+` or `-`.
    pub signed: bool,
}

impl OperandSpec {
    pub(super) const fn or(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }

    pub(super) const fn words(self, keywords: &'static [&'static str]) -> Self {
        Self { keywords, ..self }
    }

    pub(super) const fn signed(self) -> Self {
        Self { signed: true, ..self }
    }

    /// The keyword that this text spells, in upper case.
    pub fn keyword(&self, text: &str) -> Option<&'static str> {
        self.keywords.iter().copied().find(|keyword| keyword.eq_ignore_ascii_case(text))
    }

    /// Whether this text is a word of the language here, such as `FIFO` or a function's `D2`, and not an expression.
    pub fn is_word(&self, text: &str) -> bool {
        self.keyword(text).is_some()
            || matches!(self.kind, OperandKind::Keyword | OperandKind::SnaClass)
            || self.role == "function-type"
    }

    /// The key of its plain name, such as `operand-mean-interval`.
    pub fn name_key(&self) -> String {
        format!("operand-{}", self.role)
    }

    /// The key of a sentence about it.
    pub fn hint_key(&self) -> String {
        format!("operand-{}-hint", self.role)
    }
}

pub(super) const fn optional(role: &'static str, kind: OperandKind) -> OperandSpec {
    OperandSpec { role, kind, required: false, default: None, keywords: &[], signed: false }
}

pub(super) const fn required(role: &'static str, kind: OperandKind) -> OperandSpec {
    OperandSpec { required: true, ..optional(role, kind) }
}

pub(super) const fn on_or_off(role: &'static str) -> OperandSpec {
    optional(role, OperandKind::Keyword).words(&["ON", "OFF"]).or("ON")
}

/// `A` for operand 0, and so on.
pub fn operand_letter(index: usize) -> char {
    ('A'..='Z').nth(index).unwrap_or('Z')
}

//! The 53 blocks, and what the catalogue says of each.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoStaticStr};

use super::{OperandSpec, Operator, block_table, from_any_case};

/// In the order of the palette: by family, the common ones first.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    EnumIter,
    EnumString,
    IntoStaticStr,
    Serialize,
    Deserialize,
)]
#[strum(serialize_all = "UPPERCASE")]
pub enum BlockKind {
    Generate,
    Advance,
    Terminate,
    Transfer,
    Test,
    Gate,
    Loop,
    Select,
    Count,
    Displace,
    Execute,
    Link,
    Unlink,
    Seize,
    Release,
    Enter,
    Leave,
    Preempt,
    Return,
    Funavail,
    Favail,
    Sunavail,
    Savail,
    Queue,
    Depart,
    Tabulate,
    Mark,
    Assign,
    Logic,
    Savevalue,
    Priority,
    Buffer,
    Msavevalue,
    Index,
    Plus,
    Integration,
    Split,
    Assemble,
    Gather,
    Match,
    Adopt,
    Join,
    Remove,
    Examine,
    Scan,
    Alter,
    Open,
    Close,
    Read,
    Write,
    Seek,
    Trace,
    Untrace,
}

spelled!(BlockKind, from_any_case);

impl BlockKind {
    pub fn spec(self) -> &'static BlockSpec {
        block_table::spec(self)
    }

    /// The operands as they are for one block: GATE's depend on its operator, and TRANSFER's on its operand A.
    pub fn operands(self, operator: Option<Operator>, operand_a: &str) -> &'static [OperandSpec] {
        match self {
            Self::Transfer => block_table::transfer_operands(TransferMode::of(operand_a)),
            Self::Gate => block_table::gate_operands(operator.and_then(Operator::entity)),
            _ => self.spec().operands,
        }
    }

    /// The key of a few words for the palette, such as `block-generate`.
    pub fn summary_key(self) -> String {
        format!("block-{}", self.word().to_lowercase())
    }

    /// The key of its help text.
    pub fn help_key(self) -> String {
        self.summary_key() + "-help"
    }
}

#[derive(Clone, Copy, Debug)]
pub struct BlockSpec {
    pub family: Family,
    /// The operators that it takes; none for most blocks.
    pub operators: &'static [Operator],
    pub needs_operator: bool,
    /// The most general form. [`BlockKind::operands`] is exact.
    pub operands: &'static [OperandSpec],
    /// What follows the verb in a block fresh from the palette. Destinations are left to be wired.
    pub starter: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Family {
    Flow,
    Routing,
    UserChains,
    Resources,
    Statistics,
    Values,
    Families,
    Groups,
    Data,
}

impl Family {
    /// The key of its heading, such as `family-user-chains`.
    pub fn name_key(self) -> String {
        format!("family-{}", <&str>::from(self))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum TransferMode {
    Unconditional,
    Fractional,
    Both,
    All,
    Pick,
    Function,
    Parameter,
    Subroutine,
    Simultaneous,
}

impl TransferMode {
    /// The mode that operand A selects.
    pub fn of(operand_a: &str) -> Self {
        let spelled = |mode: &Self| mode.word().is_some_and(|word| word.eq_ignore_ascii_case(operand_a));
        <Self as strum::IntoEnumIterator>::iter().find(spelled).unwrap_or(Self::Fractional)
    }

    /// Operand A in this mode; `None` where it is a number.
    pub fn word(self) -> Option<&'static str> {
        Some(match self {
            Self::Unconditional => "",
            Self::Fractional => return None,
            Self::Both => "BOTH",
            Self::All => "ALL",
            Self::Pick => "PICK",
            Self::Function => "FN",
            Self::Parameter => "P",
            Self::Subroutine => "SBR",
            Self::Simultaneous => "SIM",
        })
    }

    /// The key of its meaning, such as `transfer-mode-both`.
    pub fn name_key(self) -> String {
        format!("transfer-mode-{}", <&str>::from(self))
    }
}

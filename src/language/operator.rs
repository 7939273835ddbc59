//! The word between a verb and its operands, as in `TEST LE` or `GATE SNF`.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoStaticStr};

use super::EntityKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, IntoStaticStr, Serialize, Deserialize)]
#[strum(serialize_all = "kebab-case")]
pub enum Operator {
    Equal,
    NotEqual,
    Greater,
    GreaterOrEqual,
    Less,
    LessOrEqual,
    Used,
    NotUsed,
    Interrupted,
    NotInterrupted,
    FacilityAvailable,
    FacilityUnavailable,
    StorageEmpty,
    StorageNotEmpty,
    StorageFull,
    StorageNotFull,
    StorageAvailable,
    StorageUnavailable,
    SwitchSet,
    SwitchReset,
    Matched,
    NotMatched,
    Minimum,
    Maximum,
    Set,
    Reset,
    Invert,
}

impl Operator {
    /// As a listing has it. `I` means two things, so look a word up among one block's operators.
    pub fn word(self) -> &'static str {
        match self {
            Self::Equal => "E",
            Self::NotEqual => "NE",
            Self::Greater => "G",
            Self::GreaterOrEqual => "GE",
            Self::Less => "L",
            Self::LessOrEqual => "LE",
            Self::Used => "U",
            Self::NotUsed => "NU",
            Self::Interrupted | Self::Invert => "I",
            Self::NotInterrupted => "NI",
            Self::FacilityAvailable => "FV",
            Self::FacilityUnavailable => "FNV",
            Self::StorageEmpty => "SE",
            Self::StorageNotEmpty => "SNE",
            Self::StorageFull => "SF",
            Self::StorageNotFull => "SNF",
            Self::StorageAvailable => "SV",
            Self::StorageUnavailable => "SNV",
            Self::SwitchSet => "LS",
            Self::SwitchReset => "LR",
            Self::Matched => "M",
            Self::NotMatched => "NM",
            Self::Minimum => "MIN",
            Self::Maximum => "MAX",
            Self::Set => "S",
            Self::Reset => "R",
        }
    }

    /// The mathematical sign of a relation; `None` for every other operator.
    pub fn sign(self) -> Option<&'static str> {
        Some(match self {
            Self::Equal => "=",
            Self::NotEqual => "≠",
            Self::Greater => ">",
            Self::GreaterOrEqual => "≥",
            Self::Less => "<",
            Self::LessOrEqual => "≤",
            _ => return None,
        })
    }

    /// The class of entity whose state it asks about.
    pub fn entity(self) -> Option<EntityKind> {
        use Operator::*;
        match self {
            Used | NotUsed | Interrupted | NotInterrupted | FacilityAvailable | FacilityUnavailable => {
                Some(EntityKind::Facility)
            }
            StorageEmpty | StorageNotEmpty | StorageFull | StorageNotFull | StorageAvailable | StorageUnavailable => {
                Some(EntityKind::Storage)
            }
            SwitchSet | SwitchReset => Some(EntityKind::LogicSwitch),
            Matched | NotMatched => Some(EntityKind::Block),
            _ => None,
        }
    }

    /// The key of its meaning, such as `operator-storage-not-full`.
    pub fn name_key(self) -> String {
        format!("operator-{}", <&str>::from(self))
    }
}

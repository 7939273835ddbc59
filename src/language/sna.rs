//! System numerical attributes.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoStaticStr};

use super::{EntityKind, from_any_case};

/// An SNA class, spelled as GPSS spells it. Those up to `Xn1` stand alone; the rest take an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, EnumString, IntoStaticStr, Serialize, Deserialize)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Sna {
    Ac1,
    C1,
    Tg1,
    Z1,
    A1,
    M1,
    Pr,
    Xn1,
    P,
    Mp,
    Mb,
    N,
    W,
    F,
    Fc,
    Fi,
    Fr,
    Ft,
    Fv,
    S,
    R,
    Sa,
    Sc,
    Se,
    Sf,
    Sm,
    Sr,
    St,
    Sv,
    Q,
    Qa,
    Qc,
    Qm,
    Qt,
    Qx,
    Qz,
    Ch,
    Ca,
    Cc,
    Cm,
    Ct,
    Tb,
    Tc,
    Td,
    Ls,
    X,
    Mx,
    Gn,
    Gt,
    Fn,
    V,
    Bv,
    Rn,
}

spelled!(Sna, from_any_case);

impl Sna {
    /// Splits a word such as `Q12` into its class and its digits.
    pub fn numbered(word: &str) -> Option<(Self, &str)> {
        let (class, digits) = word.split_at(word.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let class = Self::from_word(class).filter(|class| class.entity().is_some() && !digits.is_empty())?;
        Some((class, digits))
    }

    /// What the number or name after it stands for; `None` for an SNA that stands alone.
    pub fn entity(self) -> Option<EntityKind> {
        use Sna::*;
        Some(match self {
            Ac1 | C1 | Tg1 | Z1 | A1 | M1 | Pr | Xn1 => return None,
            P | Mp => EntityKind::Parameter,
            Mb | N | W => EntityKind::Block,
            F | Fc | Fi | Fr | Ft | Fv => EntityKind::Facility,
            S | R | Sa | Sc | Se | Sf | Sm | Sr | St | Sv => EntityKind::Storage,
            Q | Qa | Qc | Qm | Qt | Qx | Qz => EntityKind::Queue,
            Ch | Ca | Cc | Cm | Ct => EntityKind::UserChain,
            Tb | Tc | Td => EntityKind::Table,
            Ls => EntityKind::LogicSwitch,
            X => EntityKind::Savevalue,
            Mx => EntityKind::Matrix,
            Gn => EntityKind::NumericGroup,
            Gt => EntityKind::TransactGroup,
            Fn => EntityKind::Function,
            V => EntityKind::Variable,
            Bv => EntityKind::BooleanVariable,
            Rn => EntityKind::RandomStream,
        })
    }

    /// Whether it has a value only for a transact.
    pub fn needs_transact(self) -> bool {
        matches!(self, Self::A1 | Self::M1 | Self::Pr | Self::Xn1 | Self::P | Self::Mp | Self::Mb)
    }

    /// The key of its meaning, such as `sna-qa`.
    pub fn name_key(self) -> String {
        format!("sna-{}", self.word().to_lowercase())
    }
}

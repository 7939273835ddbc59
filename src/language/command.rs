//! The commands: definitions, and control of the run.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoStaticStr};

use super::OperandKind::{Count, Destination, Entity, Expression, Keyword, Text, Value};
use super::operand::{on_or_off, optional, required};
use super::{EntityKind, Jump, OperandSpec, from_any_case};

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
pub enum CommandKind {
    Storage,
    Equ,
    Function,
    Table,
    Qtable,
    Variable,
    Fvariable,
    Bvariable,
    Matrix,
    Initial,
    Integrate,
    Include,
    Rmult,
    Start,
    Reset,
    Clear,
    Report,
    Show,
    Conduct,
    Continue,
    Halt,
    Step,
    Stop,
    Exit,
    /// From older dialects; does nothing.
    Simulate,
    /// From older dialects; what follows it is not part of the model.
    End,
}

spelled!(CommandKind, from_any_case);

impl CommandKind {
    /// What its label names. A command that defines something needs a label.
    pub fn defines(self) -> Option<EntityKind> {
        Some(match self {
            Self::Storage => EntityKind::Storage,
            Self::Equ | Self::Integrate => EntityKind::UserVariable,
            Self::Function => EntityKind::Function,
            Self::Table | Self::Qtable => EntityKind::Table,
            Self::Variable | Self::Fvariable => EntityKind::Variable,
            Self::Bvariable => EntityKind::BooleanVariable,
            Self::Matrix => EntityKind::Matrix,
            _ => return None,
        })
    }

    pub fn operands(self) -> &'static [OperandSpec] {
        macro_rules! list {
            ($($operand:expr),*) => { const { &[$($operand),*] } };
        }
        const FIRST_LIMIT: OperandSpec = required("first-limit", Value);
        const WIDTH: OperandSpec = required("class-width", Value);
        const CLASSES: OperandSpec = required("class-count", Count);
        const SIZE: OperandSpec = optional("further-size", Count);
        const SEED: OperandSpec = optional("seed", Count);
        const UNUSED: OperandSpec = optional("unused", Value);
        const THRESHOLD: OperandSpec = optional("threshold", Value);
        const CROSSING: OperandSpec = optional("threshold-block", Destination(Jump::Others));
        match self {
            Self::Storage => list![required("capacity", Count)],
            Self::Equ | Self::Variable | Self::Fvariable | Self::Bvariable | Self::Show => {
                list![required("expression", Expression)]
            }
            Self::Function => list![required("function-argument", Value), required("function-type", Value)],
            Self::Table => list![required("tabulated-value", Value), FIRST_LIMIT, WIDTH, CLASSES],
            Self::Qtable => list![required("queue", Entity(EntityKind::Queue)), FIRST_LIMIT, WIDTH, CLASSES],
            Self::Matrix => list![UNUSED, required("rows", Count), optional("columns", Count), SIZE, SIZE, SIZE, SIZE],
            Self::Initial => {
                list![required("initial-target", Value), optional("value", Value).words(&["UNSPECIFIED"]).or("1")]
            }
            Self::Integrate => list![required("derivative", Value), THRESHOLD, CROSSING, THRESHOLD, CROSSING],
            Self::Include => list![required("file-name", Text)],
            Self::Rmult => &[SEED; 7],
            Self::Start => list![
                required("run-length", Count),
                optional("no-report", Keyword).words(&["NP"]),
                UNUSED,
                optional("print-chains", Count)
            ],
            Self::Clear => list![on_or_off("clear-values")],
            Self::Report => list![UNUSED, optional("report-now", Keyword).words(&["NOW"])],
            Self::Conduct => list![optional("experiment-call", Expression)],
            Self::Step => list![required("step-count", Count)],
            Self::Stop => list![
                optional("transact-number", Count),
                optional("stop-block", Entity(EntityKind::Block)),
                on_or_off("stop-state")
            ],
            Self::Exit | Self::Simulate => &[UNUSED],
            Self::Reset | Self::Continue | Self::Halt | Self::End => &[],
        }
    }

    /// The key of a few words about it, such as `statement-storage`.
    pub fn summary_key(self) -> String {
        format!("statement-{}", self.word().to_lowercase())
    }

    /// The key of its help text.
    pub fn help_key(self) -> String {
        self.summary_key() + "-help"
    }
}

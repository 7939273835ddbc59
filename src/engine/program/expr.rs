//! Operands and expressions with their names resolved, and PLUS procedures as flat lists of steps.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::EnumString;

use super::Source;
use crate::language::{Builtin, Distribution, Sna};
use crate::syntax::BinaryOperator;

/// An index into the program's names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct NameId(pub u32);

impl NameId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An entity or a parameter, as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Id {
    Number(u32),
    Name(NameId),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Address {
    Direct(Id),
    /// The number is in this parameter.
    Indirect(Id),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum MatrixId {
    Global(NameId),
    Temporary(u32),
}

/// A keyword that stands as an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, Serialize, Deserialize)]
#[strum(serialize_all = "UPPERCASE")]
pub(crate) enum Word {
    All,
    Back,
    Both,
    #[strum(serialize = "BU", serialize = "BUFFER")]
    Bu,
    Co,
    Fifo,
    Fn,
    Lifo,
    Now,
    Np,
    Off,
    On,
    P,
    Pick,
    Pr,
    Re,
    Sbr,
    Sim,
    Unspecified,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[repr(u8)]
pub(crate) enum Expr {
    /// An operand that is left out.
    Empty,
    Word(Word),
    /// The bare SNA class of COUNT and SELECT.
    Class(Sna),
    Number(f64),
    Text(Arc<String>),
    /// A name that is a whole operand: if it has no value, it gets a system number.
    Symbol(NameId),
    /// A name inside an expression: it must have a value.
    Name(NameId),
    /// An argument or a temporary of the running procedure.
    Local(u32),
    Parameter(Id),
    /// An SNA that stands alone, such as `AC1`.
    Attribute(Sna),
    Sna(Sna, Address),
    MatrixSna(Address, Box<[Expr; 2]>),
    /// With no indices, the matrix as a whole.
    Cell(MatrixId, Box<[Expr]>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    /// Each operator is applied to the value so far, from left to right.
    Fold(Box<Expr>, Box<[(BinaryOperator, Expr)]>),
    Library(Builtin, Box<[Expr]>),
    Draw(Distribution, Box<[Expr]>),
    Call(NameId, Box<[Expr]>),
}

impl Expr {
    #[inline(always)]
    pub fn is_given(&self) -> bool {
        !matches!(self, Self::Empty)
    }

    #[inline(always)]
    pub fn is(&self, word: Word) -> bool {
        matches!(self, Self::Word(own) if *own == word)
    }

    fn for_each_part<'a>(&'a self, mut visit: impl FnMut(&'a Self)) {
        match self {
            Self::MatrixSna(_, pair) => pair.iter().for_each(visit),
            Self::Cell(_, list) | Self::Library(_, list) | Self::Draw(_, list) | Self::Call(_, list) => {
                list.iter().for_each(visit);
            }
            Self::Negate(inner) | Self::Not(inner) => visit(inner),
            Self::Fold(first, others) => {
                visit(first);
                others.iter().for_each(|(_, other)| visit(other));
            }
            _ => {}
        }
    }

    /// Visits it and everything inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.for_each_part(|part| part.walk(visit));
    }

    /// How many levels it has.
    pub fn depth(&self) -> u32 {
        let mut deepest = 0;
        self.for_each_part(|part| deepest = deepest.max(part.depth()));
        deepest + 1
    }

    /// The name that this node itself refers to.
    pub fn name(&self) -> Option<NameId> {
        match *self {
            Self::Symbol(name) | Self::Name(name) | Self::Call(name, _) => Some(name),
            Self::Parameter(Id::Name(name)) | Self::Cell(MatrixId::Global(name), _) => Some(name),
            Self::Sna(_, address) | Self::MatrixSna(address, _) => match address {
                Address::Direct(Id::Name(name)) | Address::Indirect(Id::Name(name)) => Some(name),
                _ => None,
            },
            _ => None,
        }
    }
}

/// A PLUS procedure or experiment. Calls to other procedures are steps of their own, so that recursion needs no
/// machine stack and an experiment can be suspended anywhere.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Routine {
    pub name: NameId,
    pub is_experiment: bool,
    /// The first so many locals.
    pub arguments: u32,
    /// The name of each local; none for the intermediate values of an expression.
    pub locals: Vec<Option<NameId>>,
    pub matrices: Vec<NameId>,
    pub steps: Vec<Step>,
    pub source: Source,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Step {
    SetLocal(u32, Expr),
    SetGlobal(NameId, Expr),
    SetCell(MatrixId, Vec<Expr>, Expr),
    /// TEMPORARY MATRIX, with its sizes.
    Declare(u32, Vec<Expr>),
    Call {
        routine: NameId,
        arguments: Vec<Expr>,
        result: u32,
    },
    DoCommand(Expr),
    Jump(u32),
    JumpUnless(Expr, u32),
    Return(Expr),
}

impl Step {
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let (list, last): (&[Expr], _) = match self {
            Self::SetLocal(_, last) | Self::SetGlobal(_, last) | Self::JumpUnless(last, _) => (&[], Some(last)),
            Self::DoCommand(last) | Self::Return(last) => (&[], Some(last)),
            Self::SetCell(_, list, last) => (list, Some(last)),
            Self::Declare(_, list) | Self::Call { arguments: list, .. } => (list, None),
            Self::Jump(_) => (&[], None),
        };
        list.iter().chain(last)
    }
}

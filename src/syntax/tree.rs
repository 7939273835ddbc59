//! Expressions and PLUS procedures as trees. Every name in them is in upper case.

use std::ops::Range;

use crate::language::Sna;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(f64),
    Text(String),
    /// Also a keyword such as `FIFO`, or a bare SNA class: the operand's place tells which.
    Name(String),
    /// An SNA that stands alone, such as `AC1`.
    Attribute(Sna),
    /// An SNA of one entity, other than `MX`. `*3` is read as `P3`.
    Sna(Sna, Address),
    /// `MX$Grid(row,column)`.
    MatrixSna(Address, Box<[Expr; 2]>),
    /// `Grid[i,j,…]`.
    Cell(String, Vec<Expr>),
    Call(String, Vec<Expr>),
    /// In parentheses, which matters for `ADVANCE 5,(FN$F)`.
    Group(Box<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary(BinaryOperator, Box<[Expr; 2]>),
}

/// How an SNA names its entity.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Address {
    /// `Q3` or `Q$Line`.
    Direct(Identifier),
    /// `Q*3` or `Q*Kind`: the number is in this parameter.
    Indirect(Identifier),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Identifier {
    Number(u32),
    Name(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum BinaryOperator {
    Power,
    Multiply,
    Divide,
    IntegerDivide,
    Remainder,
    Add,
    Subtract,
    Greater,
    GreaterOrEqual,
    Less,
    LessOrEqual,
    Equal,
    NotEqual,
    And,
    Or,
}

impl Expr {
    /// Without its outer parentheses.
    pub fn ungrouped(&self) -> &Self {
        if let Self::Group(inner) = self { inner.ungrouped() } else { self }
    }

    /// The expressions directly inside it, left to right.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::MatrixSna(_, pair) | Self::Binary(_, pair) => &pair[..],
            Self::Cell(_, list) | Self::Call(_, list) => list,
            Self::Group(inner) | Self::Negate(inner) | Self::Not(inner) => std::slice::from_ref(inner),
            _ => &[],
        }
    }

    /// Visits it and everything inside it, left to right.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        for part in self.parts() {
            part.walk(visit);
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Procedure {
    pub name: String,
    pub is_experiment: bool,
    pub arguments: Vec<String>,
    pub body: PlusStatement,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlusStatement {
    pub action: PlusAction,
    /// Its bytes in the text of the procedure.
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PlusAction {
    /// `BEGIN … END`. A lone semicolon is an empty one.
    Sequence(Vec<PlusStatement>),
    Temporary(Vec<String>),
    TemporaryMatrix {
        name: String,
        sizes: Vec<Expr>,
    },
    /// To a variable if there are no indices.
    Assign {
        name: String,
        indices: Vec<Expr>,
        value: Expr,
    },
    /// Always an [`Expr::Call`].
    Call(Expr),
    If {
        condition: Expr,
        then: Box<PlusStatement>,
        otherwise: Option<Box<PlusStatement>>,
    },
    While {
        condition: Expr,
        body: Box<PlusStatement>,
    },
    Goto(String),
    Labelled(String, Box<PlusStatement>),
    Return(Option<Expr>),
}

impl PlusStatement {
    /// Visits it and every statement inside it, in the order of the text.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match &self.action {
            PlusAction::Sequence(list) => list.iter().for_each(|inner| inner.walk(visit)),
            PlusAction::If { then, otherwise, .. } => {
                std::iter::once(then).chain(otherwise).for_each(|inner| inner.walk(visit));
            }
            PlusAction::While { body, .. } | PlusAction::Labelled(_, body) => body.walk(visit),
            _ => {}
        }
    }
}

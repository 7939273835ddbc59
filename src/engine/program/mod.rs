//! The engine's internal form of a model: numbered blocks, commands and procedures, with every name resolved.

mod ending;
mod expr;
mod validate;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub(crate) use ending::reached_blocks;
pub(crate) use expr::{Address, Expr, Id, MatrixId, NameId, Routine, Step, Word};

use crate::diagnostic::StatementId;
use crate::language::{BlockKind, CommandKind, Operator};

/// A compiled model. Copies are cheap. Deserialising checks it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Arc<Parts>", into = "Arc<Parts>")]
pub struct Program(pub(crate) Arc<Parts>);

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Parts {
    pub names: Names,
    /// The first is block 1.
    pub blocks: Vec<Block>,
    /// In the order in which they are carried out.
    pub commands: Vec<Arc<Command>>,
    pub routines: Vec<Arc<Routine>>,
}

impl From<Program> for Arc<Parts> {
    fn from(program: Program) -> Self {
        program.0
    }
}

impl Program {
    pub fn block_count(&self) -> u32 {
        self.0.blocks.len() as u32
    }

    pub fn block_kind(&self, block: u32) -> Option<BlockKind> {
        self.block(block).map(|block| block.kind)
    }

    /// The statement of the document that a block came from: the INCLUDE, for a block of another file.
    pub fn block_statement(&self, block: u32) -> Option<StatementId> {
        self.block(block)?.source.statement
    }

    /// Whether any command makes transacts move: START, STEP or CONDUCT.
    pub fn has_start(&self) -> bool {
        let moves = |kind| matches!(kind, CommandKind::Start | CommandKind::Step | CommandKind::Conduct);
        self.0.commands.iter().any(|command| moves(command.kind))
    }

    #[inline(always)]
    pub(crate) fn block(&self, number: u32) -> Option<&Block> {
        self.0.blocks.get((number as usize).wrapping_sub(1))
    }
}

/// Every name of a model, in upper case. They all share one namespace. Copies are cheap until they gain one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Arc<str>>", into = "Vec<Arc<str>>")]
pub(crate) struct Names {
    texts: Arc<Vec<Arc<str>>>,
    ids: Arc<FxHashMap<Arc<str>, NameId>>,
}

impl Names {
    pub fn intern(&mut self, text: &str) -> NameId {
        self.find(text).unwrap_or_else(|| {
            let (text, id) = (Arc::<str>::from(text), NameId(self.texts.len() as u32));
            Arc::make_mut(&mut self.texts).push(text.clone());
            Arc::make_mut(&mut self.ids).insert(text, id);
            id
        })
    }

    pub fn find(&self, text: &str) -> Option<NameId> {
        self.ids.get(text).copied()
    }

    pub fn text(&self, name: NameId) -> &str {
        self.texts.get(name.index()).map_or("", |text| text)
    }

    pub fn count(&self) -> usize {
        self.texts.len()
    }
}

impl From<Vec<Arc<str>>> for Names {
    fn from(texts: Vec<Arc<str>>) -> Self {
        Self { ids: Arc::new(texts.iter().cloned().zip((0..).map(NameId)).collect()), texts: Arc::new(texts) }
    }
}

impl From<Names> for Vec<Arc<str>> {
    fn from(names: Names) -> Self {
        Arc::unwrap_or_clone(names.texts)
    }
}

/// Where a block, command or procedure came from, for error stops.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Source {
    pub text: String,
    #[serde(skip)]
    pub statement: Option<StatementId>,
}

/// A program is the same whichever document it was compiled from.
impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

/// Operands A, B and so on. Indexing past the last gives an empty one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Operands(pub Vec<Expr>);

impl std::ops::Index<usize> for Operands {
    type Output = Expr;

    #[inline(always)]
    fn index(&self, index: usize) -> &Expr {
        operand(&self.0, index)
    }
}

impl Operands {
    /// The first `N` of them.
    #[inline(always)]
    pub fn first<const N: usize>(&self) -> [&Expr; N] {
        std::array::from_fn(|index| &self[index])
    }
}

/// One of a list of operands or arguments, which may be too short.
#[inline(always)]
pub(crate) fn operand(list: &[Expr], index: usize) -> &Expr {
    list.get(index).unwrap_or(&Expr::Empty)
}

/// What the `+` or `-` after operand A of ASSIGN, SAVEVALUE or MSAVEVALUE asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Sign {
    Plus,
    Minus,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Block {
    pub source: Source,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<NameId>,
    pub kind: BlockKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub operator: Option<Operator>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sign: Option<Sign>,
    pub operands: Operands,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Command {
    pub source: Source,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<NameId>,
    pub kind: CommandKind,
    pub operands: Operands,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub function: Option<FunctionPoints>,
    /// A block that is given between runs and used once. Its command is SIMULATE, which does nothing else.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub manual: Option<Block>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FunctionPoints {
    pub kind: FunctionKind,
    pub points: Vec<(Expr, Expr)>,
}

/// Types D and E differ only in what their y values may be, and so do L and M.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum FunctionKind {
    Continuous,
    Discrete,
    List,
}

impl Command {
    pub fn manual(block: Block) -> Self {
        let (source, kind, operands) = (block.source.clone(), CommandKind::Simulate, Operands::default());
        Self { source, label: None, kind, operands, function: None, manual: Some(block) }
    }

    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let points = self.function.iter().flat_map(|function| &function.points);
        let manual = self.manual.iter().flat_map(|block| &block.operands.0);
        self.operands.0.iter().chain(points.flat_map(|(x, y)| [x, y])).chain(manual)
    }
}

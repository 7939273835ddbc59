//! Statements as a listing has them. Operands stay text, so a faulty one can be kept and mended.

use super::SyntaxError;
use crate::language::{BlockKind, CommandKind, OperandSpec, Operator, TransferMode};

#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    /// In the letter case that was typed.
    pub label: Option<String>,
    pub body: Body,
    /// What follows the semicolon, trimmed.
    pub comment: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    Block(Block),
    Command(Command),
    /// A PLUS procedure or experiment as typed, over any number of lines. See [`super::parse_procedure`].
    Procedure(String),
    /// A whole line, with its `*` or `;`.
    Comment(String),
    Blank,
    /// A line kept as typed. The fault's span counts in `text`.
    Unparsed {
        text: String,
        fault: SyntaxError,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub kind: BlockKind,
    pub operator: Option<Operator>,
    pub operands: Operands,
    /// Its way on to the next block leads nowhere, whatever stands next in the listing, which shows this as
    /// a line of [`super::UNWIRED_MARK`].
    pub unwired: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Command {
    pub kind: CommandKind,
    pub operands: Operands,
    /// The points of a FUNCTION.
    pub points: Vec<FunctionPoint>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FunctionPoint {
    pub x: String,
    pub y: String,
}

/// The texts of operands A, B and so on. One that is left out is the empty string.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Operands(Vec<String>);

impl Operands {
    pub fn get(&self, index: usize) -> &str {
        self.0.get(index).map_or("", String::as_str)
    }

    pub fn set(&mut self, index: usize, text: &str) {
        if self.0.len() <= index {
            self.0.resize(index + 1, String::new());
        }
        self.0[index] = text.trim().to_owned();
        self.drop_empty_tail();
    }

    /// How many there are, up to the last that is given.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    fn drop_empty_tail(&mut self) {
        while self.0.pop_if(|last| last.is_empty()).is_some() {}
    }
}

impl<T: Into<String>> FromIterator<T> for Operands {
    fn from_iter<I: IntoIterator<Item = T>>(texts: I) -> Self {
        let mut operands = Self(texts.into_iter().map(Into::into).collect());
        operands.drop_empty_tail();
        operands
    }
}

impl From<Body> for Statement {
    fn from(body: Body) -> Self {
        Self { label: None, body, comment: None }
    }
}

impl Statement {
    pub fn block(&self) -> Option<&Block> {
        if let Body::Block(block) = &self.body { Some(block) } else { None }
    }

    pub fn block_mut(&mut self) -> Option<&mut Block> {
        if let Body::Block(block) = &mut self.body { Some(block) } else { None }
    }

    pub fn command(&self) -> Option<&Command> {
        if let Body::Command(command) = &self.body { Some(command) } else { None }
    }

    pub fn command_mut(&mut self) -> Option<&mut Command> {
        if let Body::Command(command) = &mut self.body { Some(command) } else { None }
    }

    /// The verb of a block or command.
    pub fn verb(&self) -> Option<&'static str> {
        self.block().map(|block| block.kind.word()).or_else(|| self.command().map(|command| command.kind.word()))
    }

    pub fn operands(&self) -> Option<&Operands> {
        self.block().map(|block| &block.operands).or_else(|| self.command().map(|command| &command.operands))
    }

    pub fn operands_mut(&mut self) -> Option<&mut Operands> {
        match &mut self.body {
            Body::Block(block) => Some(&mut block.operands),
            Body::Command(command) => Some(&mut command.operands),
            _ => None,
        }
    }

    /// What the catalogue says of the operands that it can have.
    pub fn operand_specs(&self) -> &'static [OperandSpec] {
        match &self.body {
            Body::Block(block) => block.operand_specs(),
            Body::Command(command) => command.kind.operands(),
            _ => &[],
        }
    }
}

impl Block {
    pub fn new(kind: BlockKind, operands: &[&str]) -> Self {
        Self { kind, operator: None, operands: operands.iter().copied().collect(), unwired: false }
    }

    /// What the catalogue says of its operands, given its operator and mode.
    pub fn operand_specs(&self) -> &'static [OperandSpec] {
        self.kind.operands(self.operator, self.operands.get(0))
    }

    /// `None` for every block but TRANSFER.
    pub fn transfer_mode(&self) -> Option<TransferMode> {
        (self.kind == BlockKind::Transfer).then(|| TransferMode::of(self.operands.get(0)))
    }

    /// Whether a transact can go on from it to the next block of the listing, so that it has a lower port.
    pub fn passes_down(&self) -> bool {
        let empty = |index| self.operands.get(index).is_empty();
        match self.transfer_mode() {
            Some(TransferMode::Unconditional) => empty(1),
            Some(TransferMode::Fractional | TransferMode::Both | TransferMode::Simultaneous) => empty(1) || empty(2),
            // The subroutine returns to the block after its call.
            Some(TransferMode::Subroutine) => true,
            Some(_) => false,
            None => !matches!(self.kind, BlockKind::Terminate | BlockKind::Link),
        }
    }
}

impl Command {
    pub fn new(kind: CommandKind, operands: &[&str]) -> Self {
        Self { kind, operands: operands.iter().copied().collect(), points: Vec::new() }
    }
}

/// Splits the `+` or `-` off operand A of ASSIGN, SAVEVALUE or MSAVEVALUE.
pub fn split_sign(operand: &str) -> (&str, Option<char>) {
    match operand.chars().next_back() {
        Some(sign @ ('+' | '-')) => (operand[..operand.len() - 1].trim_end(), Some(sign)),
        _ => (operand, None),
    }
}

//! The statements that count, with their operands parsed once for all checks.

use crate::diagnostic::StatementId;
use crate::language::{CommandKind, OperandSpec};
use crate::model::Document;
use crate::syntax::{
    Block, Body, Command, Expr, Operands, PlusAction, Procedure, Statement, parse_expression, parse_procedure,
    split_sign,
};

/// A block or a command.
pub struct Line<'a> {
    pub id: StatementId,
    pub statement: &'a Statement,
    pub specs: &'static [OperandSpec],
    texts: &'a Operands,
    /// `None` for one that is empty, a keyword, or faulty.
    operands: Vec<Option<Expr>>,
}

pub struct BlockLine<'a> {
    pub line: Line<'a>,
    pub block: &'a Block,
}

pub struct CommandLine<'a> {
    pub line: Line<'a>,
    pub command: &'a Command,
    /// In upper case.
    pub label: Option<String>,
    /// The x and y of a FUNCTION's points.
    pub points: Vec<[Option<Expr>; 2]>,
}

pub struct Listing<'a> {
    /// Numbered as `Flow` numbers them.
    pub blocks: Vec<BlockLine<'a>>,
    pub commands: Vec<CommandLine<'a>>,
    pub procedures: Vec<Procedure>,
    /// Whether this is all of the model: nothing is in another file, or cannot be read.
    pub is_whole: bool,
}

impl<'a> Listing<'a> {
    pub fn of(document: &'a Document) -> Self {
        let mut listing = Self { blocks: Vec::new(), commands: Vec::new(), procedures: Vec::new(), is_whole: true };
        for entry in document.entries() {
            let line = |texts| Line::new(entry.id, &entry.statement, texts);
            match &entry.statement.body {
                Body::Block(block) => listing.blocks.push(BlockLine { line: line(&block.operands), block }),
                Body::Command(command) if command.kind == CommandKind::End => break,
                Body::Command(command) => {
                    listing.is_whole &= command.kind != CommandKind::Include;
                    let label = entry.statement.label.as_deref().map(str::to_uppercase);
                    let points =
                        command.points.iter().map(|point| [&point.x, &point.y].map(|text| parse_expression(text).ok()));
                    let line = line(&command.operands);
                    listing.commands.push(CommandLine { line, command, label, points: points.collect() });
                }
                Body::Procedure(text) => match parse_procedure(text) {
                    Ok(procedure) => listing.procedures.push(procedure),
                    Err(_) => listing.is_whole = false,
                },
                Body::Unparsed { .. } => listing.is_whole = false,
                Body::Comment(_) | Body::Blank => {}
            }
        }
        listing
    }

    /// The blocks, then the commands.
    pub fn lines(&self) -> impl Iterator<Item = &Line<'a>> {
        self.blocks.iter().map(|block| &block.line).chain(self.commands.iter().map(|command| &command.line))
    }

    pub fn commands_of(&self, kind: CommandKind) -> impl Iterator<Item = &CommandLine<'a>> {
        self.commands.iter().filter(move |command| command.command.kind == kind)
    }

    pub fn walk_plus<'b>(&'b self, mut visit: impl FnMut(&'b PlusAction)) {
        for procedure in &self.procedures {
            procedure.body.walk(&mut |statement| visit(&statement.action));
        }
    }
}

impl<'a> Line<'a> {
    fn new(id: StatementId, statement: &'a Statement, texts: &'a Operands) -> Self {
        let specs = statement.operand_specs();
        let parse = |(text, spec): (&str, &OperandSpec)| {
            let text = if spec.signed { split_sign(text).0 } else { text };
            if text.is_empty() || spec.is_word(text) { None } else { parse_expression(text).ok() }
        };
        Self { id, statement, specs, texts, operands: texts.iter().zip(specs).map(parse).collect() }
    }

    pub fn text(&self, operand: usize) -> &'a str {
        self.texts.get(operand)
    }

    pub fn has(&self, operand: usize) -> bool {
        !self.text(operand).is_empty()
    }

    pub fn operand(&self, operand: usize) -> Option<&Expr> {
        self.operands.get(operand)?.as_ref()
    }

    /// Those that are expressions, each with its index.
    pub fn operands(&self) -> impl Iterator<Item = (usize, &'static OperandSpec, &Expr)> {
        let specs = self.specs;
        self.operands
            .iter()
            .enumerate()
            .filter_map(move |(index, operand)| Some((index, &specs[index], operand.as_ref()?)))
    }
}

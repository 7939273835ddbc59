//! Tells before a run that it can never end.

use super::{Block, Expr, Program, Word};
use crate::diagnostic::{Diagnostic, Field, Place};
use crate::language::{BlockKind, Builtin, CommandKind, OperandKind};
use crate::message;

impl Program {
    /// An error if it has a START but no transact can ever lower the termination count.
    pub fn endless_run(&self) -> Option<Diagnostic> {
        let commands = &self.0.commands;
        let start = commands.iter().find(|command| command.kind == CommandKind::Start)?;
        if commands.iter().any(|command| command.kind == CommandKind::Stop) || self.can_exit() {
            return None;
        }
        let ends = |block: &Block| {
            block.kind == BlockKind::Terminate && !matches!(block.operands[0], Expr::Empty | Expr::Number(..1.0))
        };
        let reached = self.reached_blocks();
        let mut blocks = self.0.blocks.iter().zip(&reached[1..]);
        if blocks.any(|(block, &is_reached)| is_reached && ends(block)) {
            return None;
        }
        let message = if self.0.blocks.iter().any(ends) {
            message!("endless-terminate-unreached")
        } else {
            message!("endless-no-terminate")
        };
        let place = start.source.statement.map(|statement| Place::new(statement, Field::Whole));
        Some(Diagnostic { place, ..Diagnostic::error(message).with_hint(message!("endless-hint")) })
    }

    fn can_exit(&self) -> bool {
        let parts = &self.0;
        let steps = parts.routines.iter().flat_map(|routine| &routine.steps);
        let expressions = (parts.blocks.iter().flat_map(|block| &block.operands.0))
            .chain(parts.commands.iter().flat_map(|command| command.expressions()))
            .chain(steps.flat_map(|step| step.expressions()));
        let mut exits = false;
        expressions.for_each(|whole| whole.walk(&mut |part| exits |= matches!(part, Expr::Library(Builtin::Exit, _))));
        exits
    }

    /// By block number. Where a destination is computed, every block may be reached.
    fn reached_blocks(&self) -> Vec<bool> {
        let everything = vec![true; self.0.blocks.len() + 1];
        if self.0.commands.iter().any(|command| command.kind == CommandKind::Integrate) {
            return everything;
        }
        let mut reached = vec![false; everything.len()];
        let generates = |&number: &u32| self.block_kind(number) == Some(BlockKind::Generate);
        let mut frontier: Vec<u32> = (1..=self.block_count()).filter(generates).collect();
        while let Some(number) = frontier.pop() {
            let Some(block) = self.block(number).filter(|_| !reached[number as usize]) else { continue };
            reached[number as usize] = true;
            let Some(exits) = exits(block, number) else { return everything };
            frontier.extend(exits);
        }
        reached
    }
}

/// The blocks to which a block may send transacts, if they are known before the run.
fn exits(block: &Block, number: u32) -> Option<Vec<u32>> {
    let mut exits = Vec::new();
    let [mode, first, second] = block.operands.first();
    let passes_down = match (block.kind, mode) {
        (BlockKind::Execute, _) | (BlockKind::Transfer, Expr::Word(Word::All | Word::Pick | Word::Fn | Word::P)) => {
            return None;
        }
        (BlockKind::Transfer, Expr::Empty | Expr::Word(Word::Sbr)) => !first.is_given(),
        (BlockKind::Transfer, _) => !first.is_given() || !second.is_given(),
        (kind, _) => !matches!(kind, BlockKind::Terminate | BlockKind::Link),
    };
    exits.extend(passes_down.then_some(number + 1));
    for (spec, operand) in block.kind.spec().operands.iter().zip(&block.operands.0) {
        match (spec.kind, operand) {
            (OperandKind::Destination(_), Expr::Number(destination)) => exits.push(*destination as u32),
            (OperandKind::Destination(_), computed) if computed.is_given() => return None,
            _ => {}
        }
    }
    Some(exits)
}

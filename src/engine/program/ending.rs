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
        let reached = reached_blocks(&self.0.blocks);
        let has_thresholds = commands.iter().any(|command| command.kind == CommandKind::Integrate);
        let mut blocks = self.0.blocks.iter().zip(&reached[1..]);
        if blocks.any(|(block, &is_reached)| (is_reached || has_thresholds) && ends(block)) {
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
}

/// Whether a transact can get to each block from a GENERATE, by block number. Where a destination is computed, every
/// block may be reached.
pub(crate) fn reached_blocks(blocks: &[Block]) -> Vec<bool> {
    let mut reached = vec![false; blocks.len() + 1];
    let generates = (1..).zip(blocks).filter(|(_, block)| block.kind == BlockKind::Generate);
    let mut frontier: Vec<usize> = generates.map(|(number, _)| number).collect();
    while let Some(number) = frontier.pop() {
        let Some(block) = blocks.get(number.wrapping_sub(1)).filter(|_| !reached[number]) else { continue };
        reached[number] = true;
        if add_exits(block, number, &mut frontier).is_none() {
            return vec![true; reached.len()];
        }
    }
    reached
}

/// Adds the blocks to which a block may send transacts, if they are known before the run.
fn add_exits(block: &Block, number: usize, exits: &mut Vec<usize>) -> Option<()> {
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
            (OperandKind::Destination(_), Expr::Number(destination)) => exits.push(*destination as usize),
            (OperandKind::Destination(_), computed) if computed.is_given() => return None,
            _ => {}
        }
    }
    Some(())
}

//! Checks a program that was read from a file. The engine checks operands as it meets them, so only what it takes
//! on trust is looked at here: indices of names, locals and steps, finite numbers and the depth of expressions.

use std::sync::Arc;

use super::{Expr, MatrixId, NameId, Parts, Program, Routine, Step};
use crate::engine::limits::MAX_EVALUATION_DEPTH;

impl TryFrom<Arc<Parts>> for Program {
    type Error = String;

    fn try_from(parts: Arc<Parts>) -> Result<Self, String> {
        let check = Check { names: parts.names.count(), routine: None };
        let blocks = (parts.blocks.iter())
            .map(|block| (&block.source, check.names(block.label) && check.expressions(&block.operands.0)));
        let commands = (parts.commands.iter())
            .map(|command| (&command.source, check.names(command.label) && check.expressions(command.expressions())));
        let routines = (parts.routines.iter())
            .map(|routine| (&routine.source, Check { routine: Some(routine), ..check }.routine(routine)));
        let damaged = blocks.chain(commands).chain(routines).find(|(_, is_sound)| !is_sound);
        match damaged.map(|(source, _)| source.text.clone()) {
            Some(source) => Err(source),
            None => Ok(Self(parts)),
        }
    }
}

#[derive(Clone, Copy)]
struct Check<'a> {
    names: usize,
    routine: Option<&'a Routine>,
}

impl Check<'_> {
    fn names(self, names: impl IntoIterator<Item = NameId>) -> bool {
        names.into_iter().all(|name| name.index() < self.names)
    }

    fn local(self, index: u32) -> bool {
        self.routine.is_some_and(|routine| (index as usize) < routine.locals.len())
    }

    fn matrix(self, matrix: MatrixId) -> bool {
        match matrix {
            MatrixId::Global(name) => self.names([name]),
            MatrixId::Temporary(index) => self.routine.is_some_and(|routine| (index as usize) < routine.matrices.len()),
        }
    }

    fn expressions<'e>(self, expressions: impl IntoIterator<Item = &'e Expr>) -> bool {
        expressions.into_iter().all(|expression| {
            let mut is_sound = expression.depth() <= MAX_EVALUATION_DEPTH;
            expression.walk(&mut |part| {
                is_sound &= match *part {
                    Expr::Number(number) => number.is_finite(),
                    Expr::Local(index) => self.local(index),
                    Expr::Cell(matrix, _) => self.matrix(matrix),
                    _ => self.names(part.name()),
                }
            });
            is_sound
        })
    }

    fn routine(self, routine: &Routine) -> bool {
        let step_is_sound = |step: &Step| match *step {
            Step::SetLocal(index, _) => self.local(index),
            Step::SetGlobal(name, _) => self.names([name]),
            Step::SetCell(matrix, ..) => self.matrix(matrix),
            Step::Declare(index, _) => self.matrix(MatrixId::Temporary(index)),
            Step::Call { routine, result, .. } => self.names([routine]) && self.local(result),
            Step::Jump(target) | Step::JumpUnless(_, target) => target as usize <= routine.steps.len(),
            Step::DoCommand(_) | Step::Return(_) => true,
        };
        self.names([routine.name])
            && routine.arguments as usize <= routine.locals.len()
            && routine.steps.iter().all(|step| step_is_sound(step) && self.expressions(step.expressions()))
    }
}

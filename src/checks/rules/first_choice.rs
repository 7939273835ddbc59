//! A TRANSFER BOTH whose first choice admits everybody, as when it points at the QUEUE before a SEIZE.

use crate::checks::Problem;
use crate::checks::survey::Survey;
use crate::diagnostic::Field;
use crate::language::BlockKind::{Advance, Enter, Execute, Funavail, Gate, Preempt, Seize, Test, Transfer};
use crate::language::TransferMode;
use crate::message;

pub(super) fn check(survey: &Survey<'_>, problems: &mut Vec<Problem>) {
    let choosers =
        survey.blocks_of(&[Transfer]).filter(|block| survey.block(*block).transfer_mode() == Some(TransferMode::Both));
    for block in choosers {
        let line = survey.line(block);
        let first = if line.has(1) { survey.flow.labelled(line.text(1)) } else { survey.flow.below(block) };
        if let Some(first) = first.filter(|first| *first < survey.block_count() && !can_refuse(survey, *first)) {
            let message = message!("check-first-never-refuses", block = survey.block(first).kind.word());
            problems.push(Problem::warning(message, line.id, Field::Operand(1)));
        }
    }
}

fn can_refuse(survey: &Survey<'_>, block: usize) -> bool {
    match survey.block(block).kind {
        Seize | Preempt | Enter | Execute => true,
        Test => !survey.line(block).has(2),
        Gate => !survey.line(block).has(1),
        // It refuses a transact that is preempted.
        Advance => survey.has_block(Preempt) || survey.has_block(Funavail),
        _ => false,
    }
}

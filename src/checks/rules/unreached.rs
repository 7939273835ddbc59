//! Blocks that no transact can get to. A run of them is one problem.

use crate::checks::fix::Edit;
use crate::checks::survey::{Graph, Survey};
use crate::checks::{Fix, Problem};
use crate::diagnostic::Field;
use crate::language::BlockKind;
use crate::message;

pub(super) fn check(survey: &Survey<'_>, graph: &Graph, problems: &mut Vec<Problem>) {
    let blocks: Vec<_> = (0..survey.block_count()).collect();
    let is_reached = |block: usize| graph.nodes[block].is_reached;
    let has_source = survey.has_block(BlockKind::Generate);
    for run in blocks.chunk_by(|a, b| is_reached(*a) == is_reached(*b)).filter(|run| !is_reached(run[0])) {
        let first = survey.line(run[0]);
        // A labelled block is more likely waiting for its wire, and may be named elsewhere.
        let is_litter = has_source && run.iter().all(|block| survey.line(*block).statement.label.is_none());
        let delete = || Edit::Delete(run.iter().map(|block| survey.line(*block).id).collect());
        let fix = is_litter.then(|| Fix::new(message!("fix-delete-blocks", count = run.len()), [delete()]));
        let message = match has_source {
            true => message!("check-unreached", count = run.len()),
            false => message!("check-no-generate"),
        };
        problems.push(Problem::warning(message, first.id, Field::Whole).fixed_by(fix));
    }
}

//! A user chain that only its own members could unlink, so that nobody ever does.

use rustc_hash::FxHashSet;

use crate::checks::survey::{Graph, Key, Survey};
use crate::checks::{Fix, Problem};
use crate::diagnostic::Field;
use crate::language::BlockKind::{Generate, Link, Unlink};
use crate::message;

pub(super) fn check<'a>(survey: &'a Survey<'a>, graph: &'a Graph, problems: &mut Vec<Problem>) {
    problems.extend(survey.subjects_of(&[Link]).into_iter().filter_map(|(chain, _)| all_parked(survey, graph, chain)));
}

fn all_parked<'a>(survey: &Survey<'a>, graph: &Graph, chain: Key<'a>) -> Option<Problem> {
    let is_reached = |block: &usize| graph.nodes[*block].is_reached;
    let link = survey.actors(&[Link], Some(chain)).filter(is_reached).find(|link| !survey.line(*link).has(2))?;
    let shelf = graph.own_exits(link).find(|node| survey.kind(*node).is_none())?;
    let mut waiting: Vec<usize> = survey.actors(&[Unlink], Some(chain)).filter(is_reached).collect();
    let unlink = survey.line(*waiting.first()?);

    // Searches back from the UNLINK blocks for a transact that has not been on the chain.
    let mut seen = FxHashSet::from_iter([shelf]);
    while let Some(node) = waiting.pop() {
        let entries = &graph.nodes[node].entries;
        if survey.kind(node) == Some(Generate) || graph.nodes[node].is_landing || !survey.effort.spend(entries.len()) {
            return None;
        }
        waiting.extend(entries.iter().map(|edge| edge.from).filter(|from| seen.insert(*from)));
    }
    let line = survey.line(link);
    let problem = Problem::warning(message!("check-all-parked", name = line.text(0)), line.id, Field::Operand(2));
    Some(problem.fixed_by(unlink.has(1).then(|| Fix::set_operand(line.id, 2, unlink.text(1)))))
}

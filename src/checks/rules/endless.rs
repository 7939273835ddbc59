//! A run that cannot end: the termination count never gets to 0, or the clock never moves.

use crate::checks::fix::Edit;
use crate::checks::survey::{Graph, Survey};
use crate::checks::{Fix, Problem};
use crate::diagnostic::Field;
use crate::language::BlockKind::{self, Generate, Split, Terminate};
use crate::language::CommandKind;
use crate::message;
use crate::model::Target;

/// The length of the run that the fix with a timer gives.
const TIMER_LENGTH: f64 = 1000.0;

pub(super) fn check<'a>(survey: &'a Survey<'a>, graph: &'a Graph, problems: &mut Vec<Problem>) {
    problems.extend(count_never_runs_out(survey, graph));
    for block in survey.blocks_of(&[Generate]) {
        let line = survey.line(block);
        if line.has(0) && !line.has(3) && survey.constant_operand(line, 0) == Some(0.0) {
            problems.push(Problem::warning(message!("check-zero-interval"), line.id, Field::Operand(0)));
        }
    }
    timeless_loops(survey, graph, problems);
}

fn count_never_runs_out<'a>(survey: &Survey<'a>, graph: &Graph) -> Option<Problem> {
    let start = &survey.listing.commands_of(CommandKind::Start).next()?.line;
    let mut exits = survey.flow.blocks.iter().flat_map(|block| &block.exits);
    if survey.block_count() == 0 || exits.any(|exit| exit.target == Target::Unwired) {
        return None;
    }
    let ends: Vec<_> = survey.blocks_of(&[Terminate]).filter(|block| graph.nodes[*block].is_reached).collect();
    let amount = |block: usize| survey.constant_operand(survey.line(block), 0).map(f64::trunc);
    let counting: Vec<_> =
        ends.iter().copied().filter(|block| amount(*block).is_none_or(|amount| amount >= 1.0)).collect();
    let wanted = survey.constant_operand(start, 0)?.trunc();
    if counting.is_empty() {
        let fix = match ends[..] {
            [only] if wanted > 1.0 => Fix::new(
                message!("fix-count-here"),
                [Edit::Retype(survey.line(only).id, Field::Operand(0), "1".into())],
            ),
            _ => {
                let timer = format!("GENERATE {TIMER_LENGTH}\nTERMINATE {}", start.text(0));
                Fix::new(message!("fix-add-timer", time = TIMER_LENGTH), [Edit::AddSegment(timer)])
            }
        };
        let at = ends.last().map_or(start.id, |block| survey.line(*block).id);
        return Some(Problem::warning(message!("check-never-ends"), at, Field::Operand(0)).fixed_by(fix));
    }
    let largest = counting.iter().try_fold(0.0, |largest: f64, block| Some(largest.max(amount(*block)?)))?;
    let most = largest * most_transacts_reaching(survey, graph, counting)?;
    (most < wanted && most >= 1.0).then(|| {
        let message = message!("check-too-few-transacts", most = most, wanted = wanted);
        Problem::warning(message, start.id, Field::Operand(0)).fixed_by(Fix::set_operand(
            start.id,
            0,
            &most.to_string(),
        ))
    })
}

/// `None` if there is no limit, or none that is known.
fn most_transacts_reaching(survey: &Survey<'_>, graph: &Graph, mut waiting: Vec<usize>) -> Option<f64> {
    let (mut most, mut seen) = (0.0, vec![false; graph.nodes.len()]);
    while let Some(node) = waiting.pop() {
        if std::mem::replace(&mut seen[node], true) {
            continue;
        }
        match survey.kind(node) {
            _ if graph.nodes[node].is_clouded => return None,
            Some(Split) => return None,
            Some(Generate) => most += survey.constant_operand(survey.line(node), 3)?.trunc(),
            _ => waiting.extend(graph.nodes[node].entries.iter().map(|edge| edge.from)),
        }
    }
    Some(most)
}

/// Circles with no way out, in which nothing can hold a transact up.
fn timeless_loops(survey: &Survey<'_>, graph: &Graph, problems: &mut Vec<Problem>) {
    let is_instant = |node| {
        use BlockKind::*;
        survey.kind(node).is_some_and(|kind| match kind {
            Advance => survey.constant_operand(survey.line(node), 0) == Some(0.0),
            Transfer => !survey.line(node).has(0) && survey.flow.labelled(survey.line(node).text(1)).is_some(),
            _ => matches!(kind, Assign | Savevalue | Msavevalue | Logic | Queue | Depart | Mark | Tabulate | Priority),
        })
    };
    let mut walked_from = vec![None; graph.nodes.len()];
    for start in (0..survey.block_count()).filter(|block| graph.nodes[*block].is_reached) {
        let mut next = Some(start);
        while let Some(node) = next.filter(|node| is_instant(*node)) {
            match walked_from[node] {
                Some(earlier) if earlier == start => {
                    problems.push(Problem::warning(
                        message!("check-timeless-loop"),
                        survey.line(node).id,
                        Field::Whole,
                    ));
                    break;
                }
                Some(_) => break,
                None => (walked_from[node], next) = (Some(start), graph.only_way_on(node)),
            }
        }
    }
}

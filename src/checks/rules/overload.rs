//! A server that is given more work than it can do.
//!
//! Arrival rates are pushed along the graph as far as the shares are known, and holding times are added up as far as
//! there is one way. Both fall short of the truth, never above it.

use std::collections::BTreeSet;

use crate::checks::fix::Edit;
use crate::checks::survey::{Graph, Key, Survey};
use crate::checks::{Fix, Problem};
use crate::diagnostic::Field;
use crate::language::BlockKind::{
    self, Advance, Assemble, Enter, Funavail, Generate, Leave, Link, Preempt, Release, Return, Seize, Split,
};
use crate::language::{EntityKind, TransferMode};
use crate::message;
use crate::model::{Port, Target};

/// A rate that has gone round a feedback loop is dropped once it is this small beside what has passed already.
const NEGLIGIBLE_SHARE: f64 = 1e-4;
/// Loads are shown in whole percent, and a tabulated distribution is seldom more exact.
const OVERLOAD: f64 = 1.005;

pub(super) fn check<'a>(survey: &'a Survey<'a>, graph: &'a Graph, problems: &mut Vec<Problem>) {
    let rates = arrival_rates(survey, graph);
    survey.effort.renew();
    // What comes after an overloaded server gets less than is offered.
    let mut throttled = vec![false; graph.nodes.len()];
    let servers = [&[Seize, Preempt][..], &[Enter]]
        .map(|kinds| survey.subjects_of(kinds).into_iter().map(move |(key, first)| (first, key, kinds)));
    let mut servers: Vec<_> = servers.into_iter().flatten().collect();
    servers.sort_by_key(|(first, ..)| *first);
    for (first, key, kinds) in servers {
        let takers = || survey.actors(kinds, Some(key));
        let work = |block: usize| rates[block] * least_work(survey, graph, block, key);
        let offered: f64 = takers().filter(|block| !throttled[*block] && rates[*block] > 0.0).map(work).sum();
        if let Some(problem) = overloaded(survey, first, key, offered) {
            problems.push(problem);
            graph.spread(takers(), &mut throttled);
        }
    }
}

fn overloaded<'a>(survey: &Survey<'a>, block: usize, key: Key<'a>, offered: f64) -> Option<Problem> {
    let line = survey.line(block);
    let is_storage = survey.kind(block) == Some(Enter);
    let load = offered / if is_storage { survey.capacity(key).filter(|capacity| *capacity >= 1.0)? } else { 1.0 };
    let sends_owner_away = |block| survey.line(block).has(2) || !survey.effort.spend(1);
    if !load.is_finite()
        || load < OVERLOAD
        || !is_storage && survey.possible_actors(&[Preempt, Funavail], key).any(sends_owner_away)
    {
        return None;
    }
    let enough = offered.floor() + 1.0;
    let fix = survey.definition(EntityKind::Storage, key).filter(|_| is_storage).map(|storage| {
        let raise = Edit::Retype(storage.line.id, Field::Operand(0), enough.to_string());
        Fix::new(message!("fix-capacity", units = enough), [raise])
    });
    let message = message!("check-overloaded", name = line.text(0), percent = (load * 100.0).round());
    Some(Problem::warning(message, line.id, Field::Operand(0)).fixed_by(fix))
}

/// Transacts per unit of time at each node, from the sources that never stop.
fn arrival_rates(survey: &Survey<'_>, graph: &Graph) -> Vec<f64> {
    let (mut rates, mut pending) = (vec![0.0; graph.nodes.len()], vec![0.0; graph.nodes.len()]);
    let mut waiting = BTreeSet::new();
    for source in survey.blocks_of(&[Generate]).filter(|block| !survey.line(*block).has(3)) {
        if let Some(mean) = survey.mean_time(survey.line(source)).filter(|mean| *mean > 0.0) {
            pending[source] = 1.0 / mean;
            waiting.insert(source);
        }
    }
    let mut node = 0;
    // Sweeps down the listing, so that branches have mostly joined before their sum goes on.
    while let Some(next) = waiting.range(node..).next().or(waiting.first()).copied().filter(|_| survey.effort.spend(1))
    {
        node = next;
        waiting.remove(&node);
        let rate = std::mem::take(&mut pending[node]);
        rates[node] += rate;
        for (to, share) in shares(survey, graph, node).into_iter().flatten() {
            pending[to] += rate * share;
            if pending[to] > rates[to] * NEGLIGIBLE_SHARE {
                waiting.insert(to);
            }
        }
    }
    // Transacts that circle for ever have no steady rate.
    if waiting.is_empty() { rates } else { vec![0.0; rates.len()] }
}

/// Where the transacts that enter a node go, and how many for each.
fn shares(survey: &Survey<'_>, graph: &Graph, node: usize) -> [Option<(usize, f64)>; 2] {
    let all = |share: f64| graph.only_way_on(node).map(|to| (to, share));
    let Some(kind) = survey.kind(node) else { return [all(1.0), None] };
    let line = survey.line(node);
    let exits = &survey.flow.blocks[node].exits;
    let named_by = |operand| {
        let port = if line.has(operand) { Port::Side(operand) } else { Port::Down };
        match exits.iter().find(|exit| exit.port == port)?.target {
            Target::Block(block) => Some(block).filter(|block| *block < survey.block_count()),
            _ => None,
        }
    };
    let count = || survey.constant_operand(line, 0).filter(|count| *count >= 0.0);
    match (kind, survey.block(node).transfer_mode()) {
        (_, Some(TransferMode::Fractional)) => {
            let share = count().map(|share| if share >= 1.0 { (share / 1000.0).min(1.0) } else { share });
            [named_by(1).zip(share.map(|share| 1.0 - share)), named_by(2).zip(share)]
        }
        (Split, _) => [all(1.0), named_by(1).zip(count().map(f64::trunc))],
        (Assemble, _) => [count().and_then(|count| all(1.0 / count.max(1.0))), None],
        (Link, _) => {
            let chain = graph.own_exits(node).find(|to| survey.kind(*to).is_none());
            let served_at = chain.and_then(|chain| graph.only_way_on(chain));
            [served_at.filter(|to| !line.has(2) || named_by(2) == Some(*to)).zip(Some(1.0)), None]
        }
        _ if exits.iter().any(|exit| matches!(exit.target, Target::Computed(_) | Target::Unknown)) => [None, None],
        _ => [all(1.0), None],
    }
}

/// The units that a block takes, times the mean time for which every transact holds them.
fn least_work<'a>(survey: &Survey<'a>, graph: &Graph, taker: usize, key: Key<'a>) -> f64 {
    let is_storage = survey.kind(taker) == Some(Enter);
    let returners: &[BlockKind] = if is_storage { &[Leave] } else { &[Release, Return] };
    let units = if is_storage { survey.constant_operand(survey.line(taker), 1).unwrap_or(0.0) } else { 1.0 };
    let (mut time, mut node) = (0.0, taker);
    // There are no more steps than blocks unless the way is a circle.
    for _ in (0..survey.block_count()).take_while(|_| survey.effort.spend(1)) {
        let Some(next) = graph.only_way_on(node) else {
            // A stock that others draw on is not held for a time.
            return if graph.own_exits(node).next().is_some() { units * time } else { 0.0 };
        };
        node = next;
        match survey.kind(node) {
            Some(Advance) => time += survey.mean_time(survey.line(node)).unwrap_or(0.0),
            Some(Split) if is_storage => return units * time,
            Some(kind) if returners.contains(&kind) && survey.subject(node).is_none_or(|subject| subject == key) => {
                return units * time;
            }
            _ => {}
        }
    }
    0.0
}

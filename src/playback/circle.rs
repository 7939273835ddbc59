//! Deadlock: transacts each of which waits for the next, and the last for the first.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Listing, Playback, Spot, Standing, explain};
use crate::diagnostic::Message;
use crate::engine::{Status, StopCause, TransactView, View};

/// Looking into one transact reads them all, so the search gives up after this many.
const MOST_EXAMINED: usize = 48;

/// One link of a circle: a transact that waits for the one in the next link.
#[derive(Clone, Debug, PartialEq)]
pub struct Wait {
    pub transact: u64,
    pub spot: Spot,
    pub reason: Message,
}

/// A circle of waits, from its lowest transact on, if the run has stopped because nothing can move. Even then there
/// is none if the waits lead nowhere, as when a switch is set by no block.
pub fn circle_of_waits(playback: &Playback) -> Vec<Wait> {
    let (view, listing) = (playback.view(), playback.listing());
    let suspect = match playback.timeline().status() {
        Status::Failed(stop) if stop.cause == StopCause::NothingCanMove => stop.transact,
        _ => return Vec::new(),
    };
    // Those at one spot wait for the same, so the one that came first stands for them all.
    let mut firsts: FxHashMap<Spot, TransactView<'_>> = FxHashMap::default();
    for transact in view.transacts() {
        let first = firsts.entry(Spot::of(transact)).or_insert(transact);
        if transact.number() < first.number() {
            *first = transact;
        }
    }
    let mut firsts: Vec<_> = firsts.into_values().collect();
    firsts.sort_by_key(|transact| transact.number());

    let mut waits: FxHashMap<u64, (Wait, Vec<u64>)> = FxHashMap::default();
    let mut examined = Vec::new();
    let mut open: VecDeque<u64> = suspect.into_iter().chain(firsts.iter().map(|first| first.number())).collect();
    while let Some(number) = open.pop_front().filter(|_| examined.len() < MOST_EXAMINED) {
        if examined.contains(&number) {
            continue;
        }
        examined.push(number);
        if let Some((wait, awaited)) = view.transact(number).and_then(|it| examine(view, listing, it, &firsts)) {
            awaited.iter().rev().for_each(|&next| open.push_front(next));
            waits.insert(number, (wait, awaited));
        }
    }
    let mut circle = examined.iter().find_map(|&start| shortest_way_back(&waits, start)).unwrap_or_default();
    let lowest = (0..circle.len()).min_by_key(|&index| circle[index].transact).unwrap_or(0);
    circle.rotate_left(lowest);
    circle
}

/// A transact's wait and those whom it waits for: the known ones, or else those who could come to a block that frees it.
fn examine<'a>(
    view: View<'a>,
    listing: &'a Listing,
    transact: TransactView<'a>,
    firsts: &[TransactView<'a>],
) -> Option<(Wait, Vec<u64>)> {
    let explanation = explain(view, listing, transact);
    if matches!(explanation.standing, Standing::Moving | Standing::Advancing) {
        return None;
    }
    let (spot, mut awaited) = (Spot::of(transact), explanation.waits_for);
    if awaited.is_empty() {
        let helpers: Vec<u32> = explanation.helpers.iter().map(|helper| helper.block).collect();
        let leads = listing.ways.leading_to(&helpers);
        let could_help = |other: &&TransactView<'_>| leads.contains(&Spot::of(**other).block());
        let (neighbours, others): (Vec<_>, Vec<_>) =
            firsts.iter().filter(could_help).partition(|it| Spot::of(**it) == spot);
        let helping: Vec<&TransactView<'_>> = if others.is_empty() { neighbours } else { others };
        awaited = helping.into_iter().map(|other| other.number()).collect();
    }
    Some((Wait { transact: transact.number(), spot, reason: explanation.lines.into_iter().next()? }, awaited))
}

fn shortest_way_back(waits: &FxHashMap<u64, (Wait, Vec<u64>)>, start: u64) -> Option<Vec<Wait>> {
    let mut seen = vec![start];
    let mut ways = VecDeque::from([vec![waits.get(&start)?]]);
    while let Some(way) = ways.pop_front() {
        for &next in &way.last()?.1 {
            if next == start {
                return Some(way.into_iter().map(|(wait, _)| wait.clone()).collect());
            }
            if let Some(link) = waits.get(&next).filter(|_| !seen.contains(&next)) {
                seen.push(next);
                ways.push_back(way.iter().copied().chain([link]).collect());
            }
        }
    }
    None
}

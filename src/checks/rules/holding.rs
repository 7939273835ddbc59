//! Facilities, storage units and places in queues that are given back without being taken, or never given back.

use rustc_hash::FxHashMap;

use crate::checks::fix::Edit;
use crate::checks::survey::{Graph, Key, Possession, Survey};
use crate::checks::{Fix, Problem};
use crate::diagnostic::Field;
use crate::language::BlockKind::{
    self, Depart, Enter, Leave, Preempt, Queue, Release, Return, Seize, Split, Terminate,
};
use crate::message;
use crate::syntax::Block;

struct Pairing {
    /// For the keys of messages.
    noun: &'static str,
    takers: &'static [BlockKind],
    returners: &'static [BlockKind],
    /// Only its owner can free a facility. A storage or a queue may be a stock that one transact fills and another
    /// draws on, so those are followed only where some transact does both.
    is_owned: bool,
}

const PAIRINGS: [Pairing; 3] = [
    Pairing { noun: "facility", takers: &[Seize, Preempt], returners: &[Release, Return], is_owned: true },
    Pairing { noun: "storage", takers: &[Enter], returners: &[Leave], is_owned: false },
    Pairing { noun: "queue", takers: &[Queue], returners: &[Depart], is_owned: false },
];

pub(super) fn check<'a>(survey: &'a Survey<'a>, graph: &'a Graph, problems: &mut Vec<Problem>) {
    for pairing in &PAIRINGS {
        survey.effort.renew();
        let mut audit =
            Audit { survey, graph, pairing, strays: Vec::new(), kept: Vec::new(), owed_at: FxHashMap::default() };
        for (key, _) in survey.subjects_of(&[pairing.takers, pairing.returners].concat()) {
            audit.follow(key);
        }
        audit.report(problems);
    }
}

struct Audit<'a> {
    survey: &'a Survey<'a>,
    graph: &'a Graph,
    pairing: &'static Pairing,
    /// Blocks that give back what was not taken, and whether some transacts do come there rightly.
    strays: Vec<(usize, bool)>,
    /// What is not given back, under the first block that takes it.
    kept: Vec<(usize, Problem)>,
    /// By block that gives back, one that took something else on the way there which nothing gives back.
    owed_at: FxHashMap<usize, usize>,
}

impl<'a> Audit<'a> {
    fn follow(&mut self, key: Key<'a>) -> Option<()> {
        let Self { survey, pairing, .. } = *self;
        let is = |kinds: &[BlockKind], node| survey.kind(node).is_some_and(|kind| kinds.contains(&kind));
        let may_take = |node| is(pairing.takers, node) && survey.subject(node).is_none_or(|subject| subject == key);
        let may_return =
            |node| is(pairing.returners, node) && survey.subject(node).is_none_or(|subject| subject == key);
        let returns = |node| is(pairing.returners, node) && survey.subject(node) == Some(key);
        let takers = || survey.possible_actors(pairing.takers, key);
        let possession = Possession::trace((survey, self.graph), takers(), &may_take, &returns, !pairing.is_owned)?;
        let held_at = &possession.held_at;
        let is_paired = held_at.iter().any(|node| returns(*node));

        let mut returners = survey.actors(pairing.returners, Some(key));
        if takers().next().is_none() {
            self.strays.extend(returners.next().map(|block| (block, false)));
        } else if pairing.is_owned || is_paired {
            self.strays.extend(possession.first_lacking(returners).map(|block| (block, held_at.contains(&block))));
        }

        let taker = survey.actors(pairing.takers, Some(key)).next()?;
        if !held_at.iter().any(|node| may_return(*node)) {
            self.owed_at.extend(held_at.iter().filter(|node| is(pairing.returners, **node)).map(|node| (*node, taker)));
        }
        let is_shared = held_at.iter().any(|node| is(&[Split], *node));
        let may_go_wrong = held_at.iter().any(|node| is(&[Terminate], *node) || may_take(*node));
        if may_go_wrong && (pairing.is_owned || is_paired && !is_shared) {
            let reached = survey.actors(pairing.takers, Some(key)).filter(|block| self.graph.nodes[*block].is_reached);
            let carried_to = possession.carried_to(reached, may_return)?;
            let takes_again = |node| pairing.is_owned && may_take(node) && survey.subject(node).is_some();
            let end = carried_to.into_iter().filter(|node| is(&[Terminate], *node) || takes_again(*node)).min()?;
            self.kept.push((taker, self.kept_at(end, taker, possession.is_certain_at(end))));
        }
        Some(())
    }

    /// `all_hold_it` says whether every transact that comes to `end` can give it back.
    fn kept_at(&self, end: usize, taker: usize, all_hold_it: bool) -> Problem {
        let (line, took) = (self.survey.line(end), self.survey.line(taker));
        if self.survey.kind(end) != Some(Terminate) {
            return Problem::warning(message!("check-seized-twice", name = took.text(0)), line.id, Field::Operand(0));
        }
        let give_back = match self.survey.block(taker).kind {
            Seize => Block::new(Release, &[took.text(0)]),
            Preempt => Block::new(Return, &[took.text(0)]),
            _ => Block::new(self.pairing.returners[0], &[took.text(0), took.text(1)]),
        };
        let fix = all_hold_it.then(|| Fix::add_block(give_back, |block| Edit::InsertBefore(line.id, block)));
        let message = message!(format!("check-{}-kept", self.pairing.noun), name = took.text(0));
        Problem::warning(message, line.id, Field::Whole).fixed_by(fix)
    }

    /// `SEIZE Desk` with `RELEASE Dsek` is one slip, so it is reported once, where it can be mended.
    fn report(self, problems: &mut Vec<Problem>) {
        let mut kept: FxHashMap<_, _> = self.kept.into_iter().collect();
        for (block, is_sometimes_right) in self.strays {
            let line = self.survey.line(block);
            let owed = self.owed_at.get(&block).filter(|_| !is_sometimes_right);
            let meant = owed.inspect(|taker| _ = kept.remove(taker)).map(|taker| self.survey.line(*taker).text(0));
            let how = if is_sometimes_right { "skipped" } else { "not-taken" };
            let message = message!(format!("check-{}-{how}", self.pairing.noun), name = line.text(0));
            let fix = meant.map(|name| Fix::set_operand(line.id, 0, name));
            problems.push(Problem::warning(message, line.id, Field::Operand(0)).fixed_by(fix));
        }
        problems.extend(kept.into_values());
    }
}

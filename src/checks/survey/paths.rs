//! Follows one thing that a transact can have, such as a facility or a parameter, along the graph.
//!
//! Not every path of the graph can be taken: a model may give some transacts a facility at one TEST and take it back
//! from the same ones at another. So a branch is followed only where it cannot be sorting those that have the thing
//! from those that do not.

use rustc_hash::FxHashSet;

use super::{Choice, Graph, Passage, Survey};
use crate::language::BlockKind;

pub struct Possession<'a> {
    survey: &'a Survey<'a>,
    graph: &'a Graph,
    /// Whether a node gives it, or may.
    gives: &'a dyn Fn(usize) -> bool,
    /// Whether a node surely takes it away.
    takes: &'a dyn Fn(usize) -> bool,
    /// Whether copies have it too.
    is_inherited: bool,
    /// The nodes that a transact may come to while it has it.
    pub held_at: FxHashSet<usize>,
}

impl<'a> Possession<'a> {
    /// `givers` are the nodes for which `gives` holds. `None` if the effort runs out.
    pub fn trace(
        (survey, graph): (&'a Survey<'a>, &'a Graph),
        givers: impl Iterator<Item = usize>,
        gives: &'a dyn Fn(usize) -> bool,
        takes: &'a dyn Fn(usize) -> bool,
        is_inherited: bool,
    ) -> Option<Self> {
        let mut possession = Self { survey, graph, gives, takes, is_inherited, held_at: FxHashSet::default() };
        possession.held_at = possession.forward(givers, |node| !takes(node))?;
        Some(possession)
    }

    /// The first of `needers` that a transact can come to without it.
    pub fn first_lacking(&self, needers: impl Iterator<Item = usize>) -> Option<usize> {
        let cannot_have_it = |node: usize| !self.held_at.contains(&node) && !self.graph.nodes[node].is_clouded;
        let lets_through = |node| match self.graph.choice(self.survey, node) {
            Choice::Open => true,
            Choice::ByState => cannot_have_it(node),
            Choice::ByTransact => false,
        };
        // Units that copies share can be given back a few at a time, so some may be left after `takes`.
        let may_be_left = self.is_inherited && self.held_at.iter().any(|node| (self.takes)(*node));
        let mut seen = FxHashSet::default();
        needers.filter(|node| self.graph.nodes[*node].is_reached).find(|node| {
            cannot_have_it(*node) && !may_be_left
                || self.comes_without(*node, &mut seen, lets_through, false) == Some(true)
        })
    }

    /// Whether every transact that comes to the node has it.
    pub fn is_certain_at(&self, node: usize) -> bool {
        self.comes_without(node, &mut FxHashSet::default(), |_| true, true) == Some(false)
    }

    /// The nodes that a transact from `givers` does come to with it, short of any for which `may_take` holds.
    pub fn carried_to(
        &self,
        givers: impl Iterator<Item = usize>,
        may_take: impl Fn(usize) -> bool,
    ) -> Option<FxHashSet<usize>> {
        let is_ever_taken = self.held_at.iter().any(|node| may_take(*node));
        let sorts = |node| self.graph.choice(self.survey, node) != Choice::Open && !self.is_certain_at(node);
        self.forward(givers, |node| !(may_take(node) || is_ever_taken && sorts(node)))
    }

    fn forward(
        &self,
        starts: impl Iterator<Item = usize>,
        goes_on: impl Fn(usize) -> bool,
    ) -> Option<FxHashSet<usize>> {
        let mut reached = FxHashSet::default();
        let mut leaving: Vec<_> = starts.take_while(|_| self.survey.effort.spend(1)).collect();
        while let Some(node) = leaving.pop() {
            let exits = &self.graph.nodes[node].exits;
            if !self.survey.effort.spend(exits.len()) {
                break;
            }
            for edge in exits.iter().filter(|edge| self.carries(edge.passage)) {
                if reached.insert(edge.to) && goes_on(edge.to) {
                    leaving.push(edge.to);
                }
            }
        }
        self.survey.effort.spend(1).then_some(reached)
    }

    /// Searches back from `target` for where a transact starts without it.
    fn comes_without(
        &self,
        target: usize,
        seen: &mut FxHashSet<usize>,
        lets_through: impl Fn(usize) -> bool,
        strangers_lack_it: bool,
    ) -> Option<bool> {
        let mut waiting = vec![target];
        while let Some(index) = waiting.pop() {
            let node = &self.graph.nodes[index];
            if !self.survey.effort.spend(node.entries.len()) {
                return None;
            }
            if strangers_lack_it && node.takes_strangers() {
                return Some(true);
            }
            let known = node.entries.iter().filter(|edge| edge.passage != Passage::Foreign);
            for edge in known.filter(|edge| self.graph.nodes[edge.from].is_reached && !(self.gives)(edge.from)) {
                let is_new = self.survey.kind(edge.from) == Some(BlockKind::Generate);
                if is_new || !self.carries(edge.passage) || (self.takes)(edge.from) && !self.is_inherited {
                    return Some(true);
                }
                if seen.insert(edge.from) && lets_through(edge.from) {
                    waiting.push(edge.from);
                }
            }
        }
        Some(false)
    }

    fn carries(&self, passage: Passage) -> bool {
        passage == Passage::Own || passage == Passage::Copy && self.is_inherited
    }
}

//! The ways that one transact can go. Unlike the wires of a diagram, these lead a parked transact from its LINK
//! through its chain to where an UNLINK sends it.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{CommandLine, Key, Read, Survey};
use crate::language::{BlockKind, CommandKind, EntityKind, Jump, OperandKind, Sna, TransferMode};
use crate::model::{Exit, Port, Target};
use crate::syntax::Expr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    /// The transact itself goes on.
    Own,
    /// A copy starts, with the parameters but nothing that is held.
    Copy,
    /// Some transact arrives of whose past nothing is known.
    Foreign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub passage: Passage,
}

/// What decides which way a transact leaves a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// There is one way, or any transact may take any.
    Open,
    /// The state of the model.
    ByState,
    /// Something about the transact, so that some never take some ways.
    ByTransact,
}

#[derive(Clone, Default)]
pub struct Node {
    pub exits: SmallVec<Edge, 2>,
    pub entries: SmallVec<Edge, 2>,
    pub is_reached: bool,
    /// A jump that cannot be followed may land here.
    pub is_landing: bool,
    /// Transacts of unknown past may come here.
    pub is_clouded: bool,
}

pub struct Graph {
    /// The blocks, then the user chains.
    pub nodes: Vec<Node>,
}

impl Graph {
    pub fn of(survey: &Survey<'_>) -> Self {
        let mut graph = Self { nodes: vec![Node::default(); survey.block_count()] };
        let chains = graph.add_chains(survey);
        let mut has_wild_jump = false;
        for block in 0..survey.block_count() {
            for exit in &survey.flow.blocks[block].exits {
                has_wild_jump |= !is_fully_known(survey, block, exit);
                let chain = survey.subject(block).and_then(|key| chains.get(&key));
                let (from, passage) = match (exit.jump, survey.block(block).kind, chain) {
                    (Jump::Partner, ..) => continue,
                    (Jump::Others, BlockKind::Split, _) => (block, Passage::Copy),
                    (Jump::Others, BlockKind::Unlink, Some(chain)) => (*chain, Passage::Own),
                    (Jump::Others, ..) => (block, Passage::Foreign),
                    (Jump::Own, ..) if exit.port == Port::Down && is_call(survey, block) => (block, Passage::Foreign),
                    (Jump::Own, ..) => (block, Passage::Own),
                };
                let follows_parent = passage == Passage::Copy && exit.target == Target::Unused;
                let targets = exit.blocks().iter().copied().chain(survey.flow.below(block).filter(|_| follows_parent));
                for to in targets.filter(|to| *to < survey.block_count()) {
                    graph.add(Edge { from, to, passage });
                }
            }
        }
        graph.mark_landings(survey, has_wild_jump);
        graph.mark_reach(survey);
        graph
    }

    pub fn choice(&self, survey: &Survey<'_>, node: usize) -> Choice {
        if self.only_way_on(node).is_some() || self.own_exits(node).next().is_none() {
            return Choice::Open;
        }
        let Some(kind) = survey.kind(node) else { return Choice::ByTransact };
        let line = survey.line(node);
        let is_personal = |read: &Read<'_>| match read {
            Read::Sna(sna, _) => sna.needs_transact(),
            Read::Name(_) => false,
            Read::Unknown => true,
        };
        let asks_transact =
            || line.operands().any(|(.., operand)| survey.possible_reads(operand).iter().any(is_personal));
        match (kind, survey.block(node).transfer_mode()) {
            (BlockKind::Loop | BlockKind::Examine, _) | (_, Some(TransferMode::Simultaneous)) => Choice::ByTransact,
            (_, Some(TransferMode::Function | TransferMode::Parameter)) => Choice::ByTransact,
            _ if asks_transact() => Choice::ByTransact,
            (BlockKind::Link, _) | (_, Some(TransferMode::Fractional | TransferMode::Pick)) => Choice::Open,
            _ => Choice::ByState,
        }
    }

    pub fn own_exits(&self, node: usize) -> impl Iterator<Item = usize> {
        self.nodes[node].exits.iter().filter(|edge| edge.passage == Passage::Own).map(|edge| edge.to)
    }

    /// Where every transact goes from here, if there is no choice.
    pub fn only_way_on(&self, node: usize) -> Option<usize> {
        let mut exits = self.own_exits(node);
        exits.next().filter(|first| exits.all(|other| other == *first))
    }

    /// Marks every node that can be reached from `starts`, those included. It does not go on from marked nodes.
    pub fn spread(&self, starts: impl IntoIterator<Item = usize>, marks: &mut [bool]) {
        let mut waiting: Vec<_> = starts.into_iter().collect();
        while let Some(node) = waiting.pop() {
            if !std::mem::replace(&mut marks[node], true) {
                waiting.extend(self.nodes[node].exits.iter().map(|edge| edge.to));
            }
        }
    }

    fn add(&mut self, edge: Edge) {
        self.nodes[edge.from].exits.push(edge);
        self.nodes[edge.to].entries.push(edge);
    }

    /// There are none if the run decides which chain a LINK or an UNLINK means.
    fn add_chains<'a>(&mut self, survey: &Survey<'a>) -> FxHashMap<Key<'a>, usize> {
        let mut chains = FxHashMap::default();
        if survey.actors(&[BlockKind::Link, BlockKind::Unlink], None).next().is_none() {
            for (key, _) in survey.subjects_of(&[BlockKind::Link]) {
                let chain = self.nodes.len();
                self.nodes.push(Node::default());
                chains.insert(key, chain);
                for link in survey.actors(&[BlockKind::Link], Some(key)) {
                    self.add(Edge { from: link, to: chain, passage: Passage::Own });
                }
            }
        }
        chains
    }

    fn mark_landings(&mut self, survey: &Survey<'_>, has_wild_jump: bool) {
        for block in (0..survey.block_count()).filter(|_| has_wild_jump) {
            let is_labelled = survey.line(block).statement.label.is_some();
            let can_be_entered = survey.block(block).kind != BlockKind::Generate;
            self.nodes[block].is_landing = can_be_entered && (is_labelled || survey.flow.above(block).is_none());
        }
        for CommandLine { line, .. } in survey.listing.commands_of(CommandKind::Integrate) {
            for (_, _, operand) in
                line.operands().filter(|(_, spec, _)| matches!(spec.kind, OperandKind::Destination(_)))
            {
                let block = match operand {
                    Expr::Name(label) => survey.flow.labelled(label),
                    other => survey.constant(other).and_then(|number| (number as usize).checked_sub(1)),
                };
                if let Some(block) = block.filter(|block| *block < survey.block_count()) {
                    self.nodes[block].is_landing = true;
                }
            }
        }
    }

    fn mark_reach(&mut self, survey: &Survey<'_>) {
        let (mut reached, mut clouded) = (vec![false; self.nodes.len()], vec![false; self.nodes.len()]);
        let all = || self.nodes.iter().enumerate();
        let landings = all().filter(|(_, node)| node.is_landing).map(|(index, _)| index);
        self.spread(landings.chain(survey.blocks_of(&[BlockKind::Generate])), &mut reached);
        self.spread(all().filter(|(_, node)| node.takes_strangers()).map(|(index, _)| index), &mut clouded);
        for (index, node) in self.nodes.iter_mut().enumerate() {
            (node.is_reached, node.is_clouded) = (reached[index], clouded[index]);
        }
    }
}

impl Node {
    pub fn takes_strangers(&self) -> bool {
        self.is_landing || self.entries.iter().any(|edge| edge.passage == Passage::Foreign)
    }
}

fn is_call(survey: &Survey<'_>, block: usize) -> bool {
    survey.block(block).transfer_mode() == Some(TransferMode::Subroutine)
}

/// Whether the exit leads nowhere but to the blocks that it lists.
fn is_fully_known(survey: &Survey<'_>, block: usize, exit: &Exit) -> bool {
    let line = survey.line(block);
    let lists_only_labels = |function: Option<Key<'_>>| {
        let is_listed = |[_, y]: &[Option<Expr>; 2]| match y {
            Some(Expr::Name(label)) => survey.flow.labelled(label).is_some_and(|to| exit.blocks().contains(&to)),
            _ => false,
        };
        let definition = function.and_then(|key| survey.definition(EntityKind::Function, key));
        definition
            .is_some_and(|function| survey.effort.spend(function.points.len()) && function.points.iter().all(is_listed))
    };
    let labelled = |operand| survey.flow.labelled(line.text(operand));
    match (&exit.target, exit.port, survey.block(block).transfer_mode()) {
        (Target::Unknown, ..) => false,
        (_, _, Some(TransferMode::All | TransferMode::Pick)) if line.has(2) => {
            let step = survey.constant_operand(line, 3).or((!line.has(3)).then_some(1.0));
            let known = survey.flow.blocks[block].exits.iter().map(|exit| exit.blocks().len()).sum::<usize>();
            let range = labelled(1).zip(labelled(2)).zip(step);
            range.is_some_and(|((first, last), step)| (last.saturating_sub(first) as f64 / step) < known as f64)
        }
        (Target::Computed(_), _, Some(TransferMode::Function)) => {
            !line.has(2) && lists_only_labels(line.operand(1).and_then(|function| survey.key(function)))
        }
        // The return from a subroutine: its calls lead on to the blocks after them.
        (Target::Computed(_), _, Some(TransferMode::Parameter)) => {
            let returns_by = |call: usize| is_call(survey, call) && survey.line(call).operand(2) == line.operand(1);
            line.text(2) == "1" && (0..survey.block_count()).take_while(|_| survey.effort.spend(1)).any(returns_by)
        }
        (Target::Computed(_), Port::Side(operand), _) => match line.operand(operand) {
            Some(Expr::Sna(Sna::Fn, address)) => lists_only_labels(survey.addressed(address)),
            _ => false,
        },
        _ => true,
    }
}

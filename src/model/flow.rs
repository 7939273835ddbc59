//! Where control can go: the exits of each block, and the strands and segments that they make.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Document;
use crate::diagnostic::StatementId;
use crate::language::{BlockKind, CommandKind, Jump, OperandKind, Sna, TransferMode};
use crate::syntax::{Address, Block, Body, Command, Expr, Identifier, parse_expression};

/// A computed destination shows at most this many of its targets.
const MOST_COMPUTED_TARGETS: usize = 64;

/// A way out of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Port {
    /// The lower port: on to the next block.
    Down,
    /// A side port: the operand, from 0, that names a block.
    Side(usize),
}

/// Blocks are given by their index in [`Flow::blocks`], which is their number less one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Block(usize),
    /// Nothing is wired here, and nothing need be.
    Unused,
    /// Nothing is wired here, which is an error.
    Unwired,
    /// A name that no block has.
    Unknown,
    /// Decided during the run. These are the blocks known before it, and there may be others.
    Computed(Vec<usize>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exit {
    pub port: Port,
    pub jump: Jump,
    pub target: Target,
}

impl Exit {
    /// The blocks that it is known to lead to.
    pub fn blocks(&self) -> &[usize] {
        match &self.target {
            Target::Block(block) => std::slice::from_ref(block),
            Target::Computed(blocks) => blocks,
            _ => &[],
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct FlowBlock {
    pub id: StatementId,
    /// Its index in [`Document::entries`].
    pub entry: usize,
    /// One for each port that it has, wired or not; the lower port first.
    pub exits: Vec<Exit>,
    pub strand: usize,
}

/// Blocks that follow each other in the listing and pass control downward.
#[derive(Clone, Debug, PartialEq)]
pub struct Strand {
    pub blocks: Range<usize>,
    pub segment: usize,
}

/// Strands that are joined by jumps.
#[derive(Clone, Debug, PartialEq)]
pub struct Segment {
    /// In the order of the listing.
    pub strands: Vec<usize>,
    /// The comment line right above its first block, and its words.
    pub title: Option<(StatementId, String)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flow {
    /// In the order of the listing.
    pub blocks: Vec<FlowBlock>,
    pub strands: Vec<Strand>,
    pub segments: Vec<Segment>,
    indices: FxHashMap<StatementId, usize>,
    labels: FxHashMap<String, usize>,
}

impl Flow {
    pub fn of(document: &Document) -> Self {
        let mut flow = Self::default();
        let mut blocks = Vec::new();
        for (entry_index, entry) in document.entries().iter().enumerate() {
            let Some(block) = entry.statement.block() else { continue };
            if let Some(label) = &entry.statement.label {
                flow.labels.entry(label.to_uppercase()).or_insert(blocks.len());
            }
            flow.indices.insert(entry.id, blocks.len());
            flow.blocks.push(FlowBlock { id: entry.id, entry: entry_index, exits: Vec::new(), strand: 0 });
            blocks.push(block);
        }
        let finder = ExitFinder::new(document, &blocks, &flow.labels);
        for (index, block) in flow.blocks.iter_mut().enumerate() {
            block.exits = finder.exits(index);
        }
        flow.find_strands();
        flow.find_segments(document);
        flow
    }

    pub fn index_of(&self, id: StatementId) -> Option<usize> {
        self.indices.get(&id).copied()
    }

    /// The block that has this label, in any letter case.
    pub fn labelled(&self, label: &str) -> Option<usize> {
        self.labels.get(&label.to_uppercase()).copied()
    }

    /// The block that a block's lower port is wired to.
    pub fn below(&self, block: usize) -> Option<usize> {
        self.blocks[block].exits.first().filter(|exit| exit.port == Port::Down)?.blocks().first().copied()
    }

    /// The block whose lower port is wired to this one.
    pub fn above(&self, block: usize) -> Option<usize> {
        block.checked_sub(1).filter(|above| self.below(*above).is_some())
    }

    fn find_strands(&mut self) {
        for index in 0..self.blocks.len() {
            let joined = self.above(index).is_some();
            match self.strands.last_mut() {
                Some(strand) if joined => strand.blocks.end += 1,
                _ => self.strands.push(Strand { blocks: index..index + 1, segment: 0 }),
            }
            self.blocks[index].strand = self.strands.len() - 1;
        }
    }

    fn find_segments(&mut self, document: &Document) {
        // Each strand points to an earlier one of its segment, or to itself.
        let mut earlier: Vec<usize> = (0..self.strands.len()).collect();
        let first_of = |earlier: &mut [usize], mut strand: usize| {
            while earlier[strand] != strand {
                earlier[strand] = earlier[earlier[strand]];
                strand = earlier[strand];
            }
            strand
        };
        for block in &self.blocks {
            for target in block.exits.iter().flat_map(Exit::blocks) {
                let (a, b) =
                    (first_of(&mut earlier, block.strand), first_of(&mut earlier, self.blocks[*target].strand));
                earlier[a.max(b)] = a.min(b);
            }
        }
        for strand in 0..self.strands.len() {
            let first = first_of(&mut earlier, strand);
            let segment = if first == strand { self.segments.len() } else { self.strands[first].segment };
            if first == strand {
                let title = title_above(document, self.blocks[self.strands[strand].blocks.start].entry);
                self.segments.push(Segment { strands: Vec::new(), title });
            }
            self.strands[strand].segment = segment;
            self.segments[segment].strands.push(strand);
        }
    }
}

/// The nearest words in the comment lines right above an entry. Rules of stars or dashes have none.
fn title_above(document: &Document, entry: usize) -> Option<(StatementId, String)> {
    let comments = document.entries()[..entry].iter().rev().map_while(|entry| match &entry.statement.body {
        Body::Comment(line) => {
            Some((entry.id, line.trim_matches(|c: char| c.is_whitespace() || "*;/-=_#".contains(c))))
        }
        _ => None,
    });
    comments.filter(|(_, words)| !words.is_empty()).map(|(id, words)| (id, words.to_owned())).next()
}

struct ExitFinder<'a> {
    blocks: &'a [&'a Block],
    labels: &'a FxHashMap<String, usize>,
    functions: FxHashMap<String, &'a Command>,
    user_variables: FxHashSet<String>,
    /// By parameter, the blocks whose labels ASSIGN stores in it.
    stored_labels: FxHashMap<Identifier, Vec<usize>>,
}

impl<'a> ExitFinder<'a> {
    fn new(document: &'a Document, blocks: &'a [&'a Block], labels: &'a FxHashMap<String, usize>) -> Self {
        let (functions, user_variables, stored_labels) = Default::default();
        let mut finder = Self { blocks, labels, functions, user_variables, stored_labels };
        for entry in document.entries() {
            let (Some(command), Some(label)) = (entry.statement.command(), &entry.statement.label) else { continue };
            match command.kind {
                CommandKind::Function => _ = finder.functions.insert(label.to_uppercase(), command),
                CommandKind::Equ => _ = finder.user_variables.insert(label.to_uppercase()),
                _ => {}
            }
        }
        for block in blocks.iter().filter(|block| block.kind == BlockKind::Assign) {
            let stored = labels.get(&block.operands.get(1).to_uppercase());
            if let Some((stored, parameter)) = stored.zip(identifier(block.operands.get(0))) {
                finder.stored_labels.entry(parameter).or_default().push(*stored);
            }
        }
        finder
    }

    fn exits(&self, index: usize) -> Vec<Exit> {
        let block = self.blocks[index];
        let mut exits = Vec::new();
        if block.passes_down() {
            let wired =
                !block.unwired && self.blocks.get(index + 1).is_some_and(|next| next.kind != BlockKind::Generate);
            let target = if wired { Target::Block(index + 1) } else { Target::Unwired };
            exits.push(Exit { port: Port::Down, jump: Jump::Own, target });
        }
        for (operand, spec) in block.operand_specs().iter().enumerate() {
            let OperandKind::Destination(jump) = spec.kind else { continue };
            let target = match block.operands.get(operand) {
                "" if spec.required => Target::Unwired,
                "" => Target::Unused,
                text => self.target(text),
            };
            exits.push(Exit { port: Port::Side(operand), jump, target });
        }
        if let Some((operand, blocks)) = self.computed_transfer(block, &exits) {
            exits.push(Exit { port: Port::Side(operand), jump: Jump::Own, target: self.computed(blocks) });
        }
        exits
    }

    /// The further exit of a TRANSFER whose mode computes its destination, and the operand that stands for it.
    fn computed_transfer(&self, block: &Block, named: &[Exit]) -> Option<(usize, Vec<usize>)> {
        let whole_number = |operand| block.operands.get(operand).parse::<usize>().ok();
        let shifted = |blocks: Vec<usize>| {
            let offset = if block.operands.get(2).is_empty() { Some(0) } else { whole_number(2) };
            blocks.into_iter().filter_map(|block| block.checked_add(offset?)).collect()
        };
        let source = || identifier(block.operands.get(1));
        match block.transfer_mode()? {
            TransferMode::Function => Some((1, shifted(source().map(|name| self.listed(&name)).unwrap_or_default()))),
            TransferMode::Parameter => Some((1, shifted(source().map(|name| self.stored(&name)).unwrap_or_default()))),
            TransferMode::All | TransferMode::Pick => {
                let [Target::Block(first), Target::Block(last)] = [&named.first()?.target, &named.get(1)?.target]
                else {
                    return None;
                };
                let step =
                    if block.operands.get(3).is_empty() { 1 } else { whole_number(3).filter(|step| *step > 0)? };
                let between: Vec<_> = (*first..*last).step_by(step).skip(1).take(MOST_COMPUTED_TARGETS).collect();
                (!between.is_empty()).then_some((3, between))
            }
            _ => None,
        }
    }

    fn target(&self, text: &str) -> Target {
        match parse_expression(text).as_ref().map(Expr::ungrouped) {
            Ok(Expr::Name(name)) => match self.labels.get(name) {
                Some(block) => Target::Block(*block),
                None if self.user_variables.contains(name) => Target::Computed(Vec::new()),
                None => Target::Unknown,
            },
            Ok(Expr::Number(number)) if (1.0..(self.blocks.len() + 1) as f64).contains(number) => {
                Target::Block(*number as usize - 1)
            }
            Ok(Expr::Number(_)) | Err(_) => Target::Unknown,
            Ok(Expr::Sna(Sna::Fn, Address::Direct(function))) => self.computed(self.listed(function)),
            Ok(Expr::Sna(Sna::P, Address::Direct(parameter))) => self.computed(self.stored(parameter)),
            Ok(_) => Target::Computed(Vec::new()),
        }
    }

    fn computed(&self, mut blocks: Vec<usize>) -> Target {
        blocks.retain(|block| *block < self.blocks.len());
        blocks.sort_unstable();
        blocks.dedup();
        Target::Computed(blocks)
    }

    /// The blocks that a function has among its values.
    fn listed(&self, function: &Identifier) -> Vec<usize> {
        let Identifier::Name(name) = function else { return Vec::new() };
        let points = self.functions.get(name).into_iter().flat_map(|command| &command.points);
        let block =
            |y: &str| self.labels.get(&y.to_uppercase()).copied().or_else(|| y.parse::<usize>().ok()?.checked_sub(1));
        points.take(MOST_COMPUTED_TARGETS).filter_map(|point| block(&point.y)).collect()
    }

    fn stored(&self, parameter: &Identifier) -> Vec<usize> {
        self.stored_labels.get(parameter).into_iter().flatten().take(MOST_COMPUTED_TARGETS).copied().collect()
    }
}

fn identifier(operand: &str) -> Option<Identifier> {
    match parse_expression(operand).ok()? {
        Expr::Name(name) => Some(Identifier::Name(name)),
        Expr::Number(number) => Some(Identifier::Number(number as u32)),
        _ => None,
    }
}

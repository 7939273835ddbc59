//! Where control can go: the exits of each block, and the strands and segments that they make.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Document;
use super::exits::ExitFinder;
use crate::diagnostic::StatementId;
use crate::language::Jump;
use crate::syntax::Body;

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

    pub fn blocks_of(&self, segment: &Segment) -> impl Iterator<Item = &FlowBlock> {
        segment.strands.iter().flat_map(|strand| &self.blocks[self.strands[*strand].blocks.clone()])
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

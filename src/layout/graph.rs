//! What a diagram shows of a document, apart from places: blocks, what they lead to, segments and user chains.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::diagnostic::StatementId;
use crate::geometry::Point;
use crate::language::{BlockKind, Jump};
use crate::layout::diagram::TITLE_SIZE;
use crate::layout::figure::Plan;
use crate::layout::{Font, Plug, Side, Symbol, WireKind};
use crate::model::{Document, Exit, Flow, Port, Target};
use crate::syntax::Statement;

/// A wire before it has a route.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub port: Port,
    pub to: usize,
    pub kind: WireKind,
}

/// A block. Vertices are in the order of the listing, and name each other by their indices.
#[derive(Clone, Debug)]
pub(super) struct Vertex {
    pub id: StatementId,
    entry: usize,
    pub statement: Arc<Statement>,
    /// Each port, with the first block that it leads to.
    ports: SmallVec<(Port, Plug, Option<usize>), 2>,
    pub links: SmallVec<Link, 2>,
    /// The first block that jumps to it.
    pub jumped_from: Option<usize>,
    chain: Option<usize>,
    pub segment: usize,
    /// Whether it stands after the END.
    pub is_left_out: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Segment {
    pub members: Vec<usize>,
    pub ids: Arc<[StatementId]>,
    pub title: Option<Arc<str>>,
    pub title_width: f32,
}

/// The LINK and UNLINK blocks that have the same operand A.
#[derive(Clone, Debug)]
struct Chain {
    /// The block that the shelf stands beside: the first LINK, if there is one.
    keeper: usize,
    /// Where its first UNLINK sends the transacts that it frees.
    resumption: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Graph {
    source: Document,
    pub vertices: Vec<Vertex>,
    pub segments: Vec<Segment>,
    chains: Vec<Chain>,
}

impl Graph {
    pub fn of(document: &Document) -> Self {
        let (flow, end) = (Flow::of(document), document.end_of_model());
        let vertices = flow.blocks.iter().enumerate().map(|(index, block)| Vertex {
            id: block.id,
            entry: block.entry,
            statement: document.entries()[block.entry].statement.clone(),
            ports: block.exits.iter().map(|exit| (exit.port, plug_of(exit), exit.blocks().first().copied())).collect(),
            links: block.exits.iter().flat_map(|exit| links_of(&flow, index, exit)).collect(),
            jumped_from: None,
            chain: None,
            is_left_out: block.entry > end,
            segment: flow.strands[block.strand].segment,
        });
        let segments = flow.segments.iter().map(|segment| {
            let members: Vec<usize> =
                segment.strands.iter().flat_map(|strand| flow.strands[*strand].blocks.clone()).collect();
            let title = segment.title.as_ref().map(|(_, words)| Arc::<str>::from(words.as_str()));
            let title_width = title.as_ref().map_or(0.0, |title| Font::Bold.width(title, TITLE_SIZE));
            Segment { ids: members.iter().map(|index| flow.blocks[*index].id).collect(), members, title, title_width }
        });
        let mut graph = Self {
            source: document.clone(),
            vertices: vertices.collect(),
            segments: segments.collect(),
            chains: Vec::new(),
        };
        graph.mark_jump_targets();
        graph.find_chains();
        graph
    }

    fn mark_jump_targets(&mut self) {
        for index in 0..self.vertices.len() {
            for link in self.vertices[index].links.clone() {
                if link.port != Port::Down && link.kind.carries_transacts() {
                    self.vertices[link.to].jumped_from.get_or_insert(index);
                }
            }
        }
    }

    fn find_chains(&mut self) {
        let mut by_name = FxHashMap::default();
        for kind in [BlockKind::Link, BlockKind::Unlink] {
            for (index, vertex) in self.vertices.iter_mut().enumerate() {
                let Some(block) = vertex.statement.block().filter(|block| block.kind == kind) else { continue };
                let number = *by_name.entry(block.operands.get(0).to_uppercase()).or_insert(self.chains.len());
                if number == self.chains.len() {
                    self.chains.push(Chain { keeper: index, resumption: None });
                }
                let chain = &mut self.chains[number];
                let freed_to = vertex.links.iter().find(|link| link.kind == WireKind::Others).map(|link| link.to);
                chain.resumption = chain.resumption.or(freed_to);
                vertex.chain = Some(number);
                vertex.links.push(Link { port: Port::Side(0), to: chain.keeper, kind: WireKind::Tie });
            }
        }
    }

    /// Whether this is the graph of a document, wherever its blocks now stand.
    pub fn describes(&self, document: &Document) -> bool {
        self.source.has_same_statements(document)
    }

    /// The place of each vertex in a document that the graph describes.
    pub fn positions(&self, document: &Document) -> impl Iterator<Item = Option<Point>> {
        self.vertices.iter().map(|vertex| document.entries()[vertex.entry].position)
    }

    /// The block that the lower port of a block is wired to.
    pub fn next(&self, index: usize) -> Option<usize> {
        self.vertices[index].links.first().filter(|link| link.port == Port::Down).map(|link| link.to)
    }

    /// For a LINK, where the transacts that it parks go on when they are freed.
    pub fn resumption(&self, index: usize) -> Option<usize> {
        let vertex = &self.vertices[index];
        vertex.statement.block().filter(|block| block.kind == BlockKind::Link)?;
        self.chains[vertex.chain?].resumption
    }

    /// Chooses the side of each port of a block, so that it faces the block that it leads to.
    pub fn plan(&self, index: usize, symbol: &Symbol, place: impl Fn(usize) -> Point) -> Plan {
        let vertex = &self.vertices[index];
        let fixed_side = |port| if port == Port::Down { Side::Bottom } else { Side::Left };
        let mut ports: SmallVec<_, 3> =
            vertex.ports.iter().map(|&(port, plug, _)| (port, fixed_side(port), plug)).collect();
        let has_lower_port = ports.first().is_some_and(|port| port.0 == Port::Down);
        let first_free = usize::from(has_lower_port);
        if !symbol.exits_left && ports.len() > first_free {
            let offset = |port: usize| vertex.ports[port].2.map(|to| place(to) - place(index));
            let is_right_below = |offset: Point| offset.x == 0.0 && offset.y > 0.0;
            // The block right below has the first claim to the foot, and the farthest block to its side.
            let urgency = |port| {
                offset(port).map_or(-1.0, |to| if is_right_below(to) { f32::MAX / (1.0 + to.y) } else { to.x.abs() })
            };
            let mut order: SmallVec<usize, 3> = (first_free..ports.len()).collect();
            order.sort_by(|a, b| urgency(*b).total_cmp(&urgency(*a)));
            let mut taken: SmallVec<Side, 3> = has_lower_port.then_some(Side::Bottom).into_iter().collect();
            for port in order {
                use Side::{Bottom, Left, Right};
                let choices = match offset(port) {
                    Some(to) if is_right_below(to) || (symbol.is_small() && to.y >= 2.0 * symbol.height()) => {
                        [Bottom, Left, Right]
                    }
                    Some(to) if to.y > 0.0 => {
                        if to.x > 0.0 {
                            [Right, Bottom, Left]
                        } else {
                            [Left, Bottom, Right]
                        }
                    }
                    Some(to) if to.x <= 0.0 => [Left, Right, Bottom],
                    _ => [Right, Left, Bottom],
                };
                ports[port].1 = choices.into_iter().find(|side| !taken.contains(side)).unwrap_or(Left);
                taken.push(ports[port].1);
            }
        }
        let has_shelf = vertex.chain.is_some_and(|chain| self.chains[chain].keeper == index);
        Plan { ports, is_jumped_to: vertex.jumped_from.is_some(), has_shelf }
    }
}

fn plug_of(exit: &Exit) -> Plug {
    match exit.target {
        Target::Unused => Plug::Spare,
        Target::Unwired | Target::Unknown => Plug::Missing,
        _ if exit.blocks().is_empty() => Plug::Computed,
        _ => Plug::Wired,
    }
}

fn links_of(flow: &Flow, from: usize, exit: &Exit) -> impl Iterator<Item = Link> {
    let kind = match (exit.jump, &exit.target) {
        (Jump::Partner, _) => WireKind::Partner,
        (_, Target::Computed(_)) => WireKind::Computed,
        (Jump::Others, _) => WireKind::Others,
        (Jump::Own, _) => WireKind::Own,
    };
    // Two MATCH blocks that name each other share one line, which is the first one's.
    let names_back =
        move |to: usize| flow.blocks[to].exits.iter().any(|back| back.jump == Jump::Partner && back.blocks() == [from]);
    let is_drawn = move |to: &usize| kind != WireKind::Partner || *to > from || !names_back(*to);
    exit.blocks().iter().copied().filter(is_drawn).map(move |to| Link { port: exit.port, to, kind })
}

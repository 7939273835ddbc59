//! The diagram of a document, kept up to date by redoing only what a change touches.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::diagnostic::StatementId;
use crate::geometry::{Point, Rect};
use crate::layout::figure::symbol_of;
use crate::layout::graph::{Graph, Segment};
use crate::layout::route::{MAX_WIRE_SPAN, span};
use crate::layout::wiring::Wiring;
use crate::layout::{Align, Figure, Font, Node, Text, Wire, WireKind, place};
use crate::model::Document;

/// The space between a segment's frame and what it holds, and the band at its top for the title.
pub(super) const FRAME_MARGIN: f32 = 16.0;
pub(super) const TITLE_BAND: f32 = 24.0;
pub(super) const TITLE_SIZE: f32 = 13.0;

/// The frame round one segment.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub rect: Rect,
    pub title: Option<Arc<str>>,
    /// Its blocks, in the order of the listing.
    pub blocks: Arc<[StatementId]>,
}

impl Frame {
    /// The band at the top that holds the title.
    pub fn title_rect(&self) -> Rect {
        Rect::from_size(self.rect.min, self.rect.width(), FRAME_MARGIN + TITLE_BAND - 6.0)
    }

    /// A title set at its place.
    pub fn set_title(&self, title: &str) -> Text {
        Text::new(title, self.rect.min + Point::new(FRAME_MARGIN, 20.0), Align::Left, Font::Bold, TITLE_SIZE)
    }
}

/// Every block of a document with its figure and wires.
#[derive(Clone, Debug, Default)]
pub struct Diagram {
    graph: Graph,
    /// One for each vertex of the graph.
    nodes: Vec<Node>,
    indices: FxHashMap<StatementId, usize>,
    frames: Vec<Frame>,
    /// Dropped while the whole diagram moves as one, which changes no route.
    wiring: Option<Wiring>,
}

impl Diagram {
    /// Blocks that have no position stand where [`place`] would put them.
    pub fn new(document: &Document) -> Self {
        let mut diagram = Self::default();
        diagram.update(document);
        diagram
    }

    /// Brings the diagram up to date with any change to the document.
    ///
    /// Only blocks that changed or moved, and wires near them, are redone, so it can be called in each frame of a drag.
    pub fn update(&mut self, document: &Document) {
        if document.blocks().any(|(entry, _)| entry.position.is_none()) {
            let mut placed = document.clone();
            place(&mut placed);
            return self.update(&placed);
        }
        let is_same_model = self.graph.describes(document);
        if !is_same_model {
            self.graph = Graph::of(document);
        }
        let positions = self.graph.positions(document).map(Option::unwrap_or_default).collect::<Vec<_>>();
        if let Some(offset) = self.common_offset(&positions).filter(|_| is_same_model) {
            self.nodes.iter_mut().zip(positions).for_each(|(node, position)| node.carry(offset, position));
            self.wiring = None;
        } else {
            let mut wiring = self.wiring.take().unwrap_or_else(|| Wiring::of(&self.nodes));
            let changed = if is_same_model {
                self.move_nodes(&mut wiring, &positions)
            } else {
                self.renew_nodes(&mut wiring, &positions)
            };
            wiring.update(&self.graph, &mut self.nodes, &self.indices, &changed, is_same_model);
            self.wiring = Some(wiring);
        }
        self.frames = self.graph.segments.iter().map(|segment| self.frame(segment)).collect();
    }

    /// The offset by which all the nodes are to move, if there is one.
    fn common_offset(&self, positions: &[Point]) -> Option<Point> {
        let offset = *positions.first()? - self.nodes.first()?.position;
        let moves_so = |(node, position): (&Node, &Point)| node.position + offset == *position;
        // Wires that are routed later run along the grid, and must find the others on it.
        let is_step = offset != Point::ZERO && offset == offset.snapped() && span(offset, Point::ZERO) < MAX_WIRE_SPAN;
        (is_step && self.nodes.iter().zip(positions).all(moves_so)).then_some(offset)
    }

    /// Matches the nodes to a new graph, and tells for each whether it is new or has changed.
    fn renew_nodes(&mut self, wiring: &mut Wiring, positions: &[Point]) -> Vec<bool> {
        let mut former: Vec<Option<Node>> = std::mem::take(&mut self.nodes).into_iter().map(Some).collect();
        let mut changed = Vec::with_capacity(positions.len());
        for (index, vertex) in self.graph.vertices.iter().enumerate() {
            let slot = self.indices.get(&vertex.id).map(|index| &mut former[*index]);
            let is_same = |node: &mut Node| node.figure.statement == vertex.statement;
            let kept = slot.and_then(|slot| {
                slot.take_if(|node| Arc::ptr_eq(&node.figure.statement, &vertex.statement) || is_same(node))
            });
            changed.push(kept.is_none());
            self.nodes.push(kept.unwrap_or_else(|| {
                let symbol = symbol_of(&vertex.statement);
                let plan = self.graph.plan(index, &symbol, |index| positions[index]);
                Node::new(vertex.id, positions[index], Figure::new(vertex.statement.clone(), symbol, plan))
            }));
        }
        for node in former.iter().flatten() {
            wiring.lift(node);
            wiring.lift_wires(node);
        }
        self.indices = self.nodes.iter().enumerate().map(|(index, node)| (node.id, index)).collect();
        self.move_nodes(wiring, positions)
            .into_iter()
            .zip(changed)
            .map(|(is_moved, is_new)| is_moved || is_new)
            .collect()
    }

    /// Moves the nodes and turns their ports toward their wires, and tells for each whether that changed it.
    fn move_nodes(&mut self, wiring: &mut Wiring, positions: &[Point]) -> Vec<bool> {
        let move_node = |(index, node): (usize, &mut Node)| {
            let plan = self.graph.plan(index, &node.figure.symbol, |index| positions[index]);
            if node.position == positions[index] && node.figure.plan == plan {
                return false;
            }
            wiring.lift(node);
            node.position = positions[index];
            if node.figure.plan != plan {
                *node.figure = Figure::new(node.figure.statement.clone(), node.figure.symbol.clone(), plan);
            }
            true
        };
        self.nodes.iter_mut().enumerate().map(move_node).collect()
    }

    fn frame(&self, segment: &Segment) -> Frame {
        let mut rect =
            segment.members.iter().map(|index| self.nodes[*index].framed).reduce(Rect::union).unwrap_or_default();
        rect.max.x = rect.max.x.max(rect.min.x + segment.title_width);
        rect.min.y -= TITLE_BAND;
        Frame { rect: rect.expanded(FRAME_MARGIN), title: segment.title.clone(), blocks: segment.ids.clone() }
    }

    /// In the order of the listing.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn node(&self, id: StatementId) -> Option<&Node> {
        self.indices.get(&id).map(|index| &self.nodes[*index])
    }

    pub fn wires(&self) -> impl Iterator<Item = &Wire> {
        self.nodes.iter().flat_map(|node| &node.wires)
    }

    /// The number in the connectors of wires that lead to this block: its place among the blocks, from 1.
    pub fn connector_number(&self, id: StatementId) -> Option<usize> {
        self.indices.get(&id).map(|index| index + 1)
    }

    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// Whether a block stands after the END, and so is no part of the model that runs.
    pub fn is_left_out(&self, id: StatementId) -> bool {
        self.indices.get(&id).is_some_and(|index| self.graph.vertices[*index].is_left_out)
    }

    /// The frame of the segment that a block is in.
    pub fn frame_of(&self, id: StatementId) -> Option<&Frame> {
        self.indices.get(&id).map(|index| &self.frames[self.graph.vertices[*index].segment])
    }

    /// Round all frames, lanes and wires. `None` if there are no blocks.
    pub fn bounds(&self) -> Option<Rect> {
        self.frames.iter().map(|frame| frame.rect).chain(self.nodes.iter().map(Node::extent)).reduce(Rect::union)
    }

    /// The blocks whose symbols reach into an area.
    pub fn nodes_in(&self, area: Rect) -> impl DoubleEndedIterator<Item = &Node> {
        self.nodes.iter().filter(move |node| node.extent.intersects(area) && node.bounds().intersects(area))
    }

    /// The blocks of which anything may show in an area: a text, a lane or a wire will do.
    pub fn nodes_seen_in(&self, area: Rect) -> impl Iterator<Item = &Node> + Clone {
        self.nodes.iter().filter(move |node| node.extent.intersects(area))
    }

    /// The block whose symbol is on top at a point.
    pub fn node_at(&self, point: Point) -> Option<&Node> {
        self.nodes_in(Rect::spanning(point, point).expanded(1.0)).next_back()
    }

    /// The nearest wire within `reach` of a point. Ties to shelves are left out, as they cannot be edited.
    pub fn wire_at(&self, point: Point, reach: f32) -> Option<&Wire> {
        let near = self.nodes_seen_in(Rect::spanning(point, point).expanded(reach)).flat_map(|node| &node.wires);
        let wires = near.filter(|wire| wire.kind != WireKind::Tie);
        let near = wires.map(|wire| (wire.distance(point), wire)).filter(|(distance, _)| *distance <= reach);
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, wire)| wire)
    }
}

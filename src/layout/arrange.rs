//! Textbook placement: segments side by side, the flow downward, branches beside their parents.
//!
//! Heights come first: every block goes below all that lead to it, but for the wires that close loops. Then the
//! blocks are strung into upright lines, each a branch of the line that feeds it. Lower branches stand nearer to
//! their parent than higher ones that are still going, so the wires into them do not cross.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::geometry::{Point, Rect};
use crate::language::BlockKind;
use crate::layout::diagram::{FRAME_MARGIN, TITLE_BAND};
use crate::layout::figure::{symbol_of, up_to_grid};
use crate::layout::graph::Graph;
use crate::layout::order::{Edge, Edges, Way, flow_order};
use crate::layout::{Figure, MAX_WIRE_SPAN, Side, WireKind};
use crate::model::Port;

/// The gap between the frames of two segments.
pub(super) const SEGMENT_GAP: f32 = 32.0;

/// The room that one more upright wire takes between two columns.
const TRACK: f32 = 16.0;

/// Segments fill a row this wide before they start another, unless they are so many that a square would be wider.
const ROW_WIDTH: f32 = 4800.0;

/// Places for some vertices of a graph, and the room that they take with their wires and frames.
#[derive(Default)]
pub(super) struct Arrangement {
    pub places: Vec<(usize, Point)>,
    pub size: Point,
}

/// Arranges the chosen vertices, with the top left corner of their room at the origin.
pub(super) fn arrange(graph: &Graph, is_chosen: impl Fn(usize) -> bool) -> Arrangement {
    let segments = graph.segments.iter().filter_map(|segment| {
        let members: Vec<usize> = segment.members.iter().copied().filter(|index| is_chosen(*index)).collect();
        (!members.is_empty()).then(|| arrange_segment(graph, members, segment.title_width))
    });
    let segments: Vec<Arrangement> = segments.collect();
    let area: f32 = segments.iter().map(|segment| segment.size.x * segment.size.y).sum();
    let row_width = ROW_WIDTH.max((2.0 * area).sqrt());
    let (mut whole, mut corner) = (Arrangement::default(), Point::ZERO);
    for segment in segments {
        if corner.x > 0.0 && corner.x + segment.size.x > row_width {
            corner = Point::new(0.0, whole.size.y + SEGMENT_GAP);
        }
        whole.places.extend(segment.places.into_iter().map(|(index, place)| (index, place + corner)));
        whole.size =
            Point::new(whole.size.x.max(corner.x + segment.size.x), whole.size.y.max(corner.y + segment.size.y));
        corner.x += segment.size.x + SEGMENT_GAP;
    }
    whole
}

/// Arranges some vertices of one segment, which are given and come back in the order of the listing.
pub(super) fn arrange_segment(graph: &Graph, members: Vec<usize>, title_width: f32) -> Arrangement {
    Sheet::new(graph, members).arranged(title_width)
}

/// The figure of a vertex whose neighbours are all taken to stand at its own place.
pub(super) fn lone_figure(graph: &Graph, index: usize) -> Figure {
    let statement = graph.vertices[index].statement.clone();
    let symbol = symbol_of(&statement);
    let plan = graph.plan(index, &symbol, |_| Point::ZERO);
    Figure::new(statement, symbol, plan)
}

struct Item {
    vertex: usize,
    figure: Figure,

    y: f32,
    column: i32,
    /// The fewest side turns on a way to it from a source.
    turns: u32,
    /// The block that leads to it with the fewest turns, or the lowest of such.
    parent: Option<usize>,
    /// Its neighbours in its upright line.
    above: Option<usize>,
    below: Option<usize>,
}

/// One segment while it is arranged.
struct Sheet<'a> {
    graph: &'a Graph,
    items: Vec<Item>,
    /// One for each item.
    edges: Vec<Edges>,
    by_vertex: FxHashMap<usize, usize>,
}

impl<'a> Sheet<'a> {
    fn new(graph: &'a Graph, members: Vec<usize>) -> Self {
        let by_vertex: FxHashMap<usize, usize> =
            members.iter().enumerate().map(|(item, vertex)| (*vertex, item)).collect();
        let edges_of = |&vertex: &usize| {
            let links = graph.vertices[vertex].links.iter().filter(|link| link.kind.carries_transacts());
            let ways = links
                .map(|link| (link.to, if link.port == Port::Down { Way::Down } else { Way::Jump }))
                .chain(graph.resumption(vertex).map(|to| (to, Way::Resumption)));
            let mut edges: Edges =
                ways.filter_map(|(to, way)| Some(Edge { to: *by_vertex.get(&to)?, way, is_back: false })).collect();
            edges.sort_by_key(|edge| (edge.way, edge.to));
            edges
        };
        let item = |&vertex: &usize| {
            let figure = lone_figure(graph, vertex);
            Item { vertex, figure, y: 0.0, column: 0, turns: u32::MAX, parent: None, above: None, below: None }
        };
        Self {
            graph,
            items: members.iter().map(item).collect(),
            edges: members.iter().map(edges_of).collect(),
            by_vertex,
        }
    }

    /// Where the room of an item ends. One that leads on needs some below it for its wire.
    fn bottom(&self, index: usize) -> f32 {
        let item = &self.items[index];
        item.y + item.figure.depth() + if self.edges[index].is_empty() { 0.0 } else { 32.0 }
    }

    fn arranged(mut self, title_width: f32) -> Arrangement {
        let is_source = |item: &usize| self.items[*item].figure.kind() == BlockKind::Generate;
        let sources: Vec<usize> = (0..self.items.len()).filter(is_source).collect();
        let order = flow_order(&mut self.edges, &sources);
        self.set_heights(&order);
        if self.level_partners() {
            self.set_heights(&order);
        }
        self.string_lines(&order);
        self.set_columns();
        self.turn_ports();
        let (xs, width) = self.column_places();
        let bottom = |(index, item): (usize, &Item)| self.bottom(index).max(item.y + item.figure.footprint.max.y);
        let height = self.items.iter().enumerate().map(bottom).fold(0.0, f32::max);
        let overhang =
            |item: &Item| if item.figure.plan.is_jumped_to { 40.0 } else { -item.figure.footprint.min.y } - item.y;
        let top = up_to_grid(FRAME_MARGIN + TITLE_BAND + self.items.iter().map(overhang).fold(16.0, f32::max));
        let place = |item: &Item| (item.vertex, Point::new(FRAME_MARGIN + xs[&item.column], top + item.y));
        let size = Point::new(width.max(title_width) + 2.0 * FRAME_MARGIN, top + height + FRAME_MARGIN);
        Arrangement {
            places: self.items.iter().map(place).collect(),
            size: Point::new(up_to_grid(size.x), up_to_grid(size.y)),
        }
    }

    fn set_heights(&mut self, order: &[usize]) {
        for &item in order {
            let onward = || self.edges[item].iter().filter(|edge| !edge.is_back).map(|edge| edge.to);
            // The ways from one block start level with each other.
            let gap = onward().map(|to| self.items[to].figure.gap_above()).fold(0.0, f32::max);
            let y = self.items[item].y + self.items[item].figure.depth() + gap;
            onward().for_each(|to| self.items[to].y = self.items[to].y.max(y));
        }
    }

    /// Lowers each MATCH to the height of its partner, if that is near. Tells whether it has moved any.
    fn level_partners(&mut self) -> bool {
        const MOST: f32 = 320.0;
        let mut has_moved = false;
        for item in 0..self.items.len() {
            let link =
                self.graph.vertices[self.items[item].vertex].links.iter().find(|link| link.kind == WireKind::Partner);
            let Some(&partner) = link.and_then(|link| self.by_vertex.get(&link.to)) else { continue };
            let (higher, lower) =
                if self.items[item].y < self.items[partner].y { (item, partner) } else { (partner, item) };
            // One that starts a line stays at the top.
            if self.items[lower].y - self.items[higher].y <= MOST && self.items[higher].y > 0.0 {
                (self.items[higher].y, has_moved) = (self.items[lower].y, true);
            }
        }
        has_moved
    }

    /// Each block offers the place below itself to its first way on. Of several offers, the straightest way wins.
    fn string_lines(&mut self, order: &[usize]) {
        // Whatever no GENERATE leads to ranks behind all that one does.
        const UNFED: u32 = u32::MAX / 2;
        let mut best_offers = vec![(u32::MAX, Way::Jump); self.items.len()];
        for &item in order {
            let here = &mut self.items[item];
            here.turns = here.turns.min(if here.figure.kind() == BlockKind::Generate { 0 } else { UNFED });
            let (turns, y) = (here.turns, here.y);
            for (number, edge) in self.edges[item].iter().filter(|edge| !edge.is_back).enumerate() {
                let turns = turns + u32::from(number > 0);
                let parent_y = self.items[edge.to].parent.map(|parent| self.items[parent].y);
                let target = &mut self.items[edge.to];
                if turns < target.turns || (turns == target.turns && parent_y < Some(y)) {
                    (target.turns, target.parent) = (turns, Some(item));
                }
                if number == 0 && (turns, edge.way) < best_offers[edge.to] {
                    (best_offers[edge.to], target.above) = ((turns, edge.way), Some(item));
                }
            }
        }
        for item in 0..self.items.len() {
            if let Some(above) = self.items[item].above {
                self.items[above].below = Some(item);
            }
        }
    }

    fn line_from(&self, head: usize) -> impl DoubleEndedIterator<Item = usize> + use<> {
        std::iter::successors(Some(head), |item| self.items[*item].below).collect::<Vec<_>>().into_iter()
    }

    /// Stands each line beside the one that it branches from, and the lines that branch from none in a row.
    fn set_columns(&mut self) {
        let mut heads: Vec<usize> = (0..self.items.len()).filter(|item| self.items[*item].above.is_none()).collect();
        heads.sort_by_key(|head| self.items[*head].y as u64);
        let mut branches = vec![Vec::new(); self.items.len()];
        for &head in &heads {
            self.items[head].parent.iter().for_each(|parent| branches[*parent].push(head));
        }
        // By head. A branch starts lower than its parent, so going up the sheet meets it first.
        let mut trees = vec![Tree::default(); self.items.len()];
        let mut offsets = vec![0; self.items.len()];
        let mut first_flank = Flank::default();
        for &head in heads.iter().rev() {
            let (mut tree, mut left, mut right) = (Tree::default(), Flank::default(), Flank::default());
            for index in self.line_from(head).rev() {
                let item = &self.items[index];
                tree.bottom = tree.bottom.max(self.bottom(index));
                for &branch in &branches[index] {
                    let Tree { left: inner_left, right: inner_right, bottom } = trees[branch];
                    let (to_left, to_right) =
                        (left.taken(bottom) + inner_right + 1, right.taken(bottom) + inner_left + 1);
                    let leaning = if item.figure.symbol.exits_left { -2 } else { 0 };
                    if to_right - leaning <= to_left {
                        offsets[branch] = to_right;
                        tree.right = tree.right.max(right.take(item.y, bottom, to_right + inner_right));
                    } else {
                        offsets[branch] = -to_left;
                        tree.left = tree.left.max(left.take(item.y, bottom, to_left + inner_left));
                    }
                    tree.bottom = tree.bottom.max(bottom);
                }
            }
            trees[head] = tree;
            first_flank = right;
        }
        // The lines that branch from none all start at the top, and stand right of the first.
        for &root in heads.iter().skip(1).filter(|head| self.items[**head].parent.is_none()) {
            let Tree { left, right, bottom } = trees[root];
            offsets[root] = first_flank.taken(bottom) + left + 1;
            first_flank.take(0.0, bottom, offsets[root] + right);
        }
        for head in heads {
            let column = self.items[head].parent.map_or(0, |parent| self.items[parent].column) + offsets[head];
            self.line_from(head).for_each(|item| self.items[item].column = column);
        }
    }

    /// Now that it is known on which side each neighbour stands, moves the ports there.
    fn turn_ports(&mut self) {
        for item in 0..self.items.len() {
            let place = |vertex| {
                let item = &self.items[self.by_vertex.get(&vertex).copied().unwrap_or(item)];
                Point::new(item.column as f32, item.y)
            };
            let Item { vertex, ref figure, .. } = self.items[item];
            let plan = self.graph.plan(vertex, &figure.symbol, place);
            if plan != figure.plan {
                self.items[item].figure = Figure::new(figure.statement.clone(), figure.symbol.clone(), plan);
            }
        }
    }

    /// The x of each column's axis, with room for the wires on the left of each, and the width of them all.
    fn column_places(&self) -> (BTreeMap<i32, f32>, f32) {
        let mut reaches: BTreeMap<i32, Rect> = BTreeMap::new();
        // The heights that wires span in the channel left of a column, for each block that they lead to.
        let mut spans: BTreeMap<(i32, usize, bool), (f32, f32)> = BTreeMap::new();
        for item in &self.items {
            let mut footprint = item.figure.footprint;
            for link in self.graph.vertices[item.vertex].links.iter().filter(|link| link.kind.carries_transacts()) {
                let outlet = item.figure.outlets.iter().find(|outlet| outlet.port == link.port);
                let (Some(outlet), Some(&to)) = (outlet, self.by_vertex.get(&link.to)) else { continue };
                let (target, y) = (&self.items[to], item.y + outlet.at.y);
                let is_direct = item.below == Some(to) && outlet.side == Side::Bottom
                    || target.above.is_none() && target.y > y && target.column != item.column;
                if (target.y - y).abs() > MAX_WIRE_SPAN {
                    footprint = footprint.union(Rect::spanning(outlet.clear, outlet.clear).expanded(24.0));
                } else if !is_direct {
                    let channel = item.column + i32::from(outlet.side == Side::Right || target.column > item.column);
                    let span = spans
                        .entry((channel, to, link.kind == WireKind::Own))
                        .or_insert((target.y - 24.0, target.y - 24.0));
                    *span = (span.0.min(y), span.1.max(y));
                }
            }
            reaches.entry(item.column).and_modify(|reach| *reach = reach.union(footprint)).or_insert(footprint);
        }
        let tracks = most_at_once(spans.into_iter().map(|((channel, ..), span)| (channel, span)));
        let channel = |column: i32| tracks.get(&column).map_or(0.0, |tracks| TRACK * *tracks as f32);
        let (mut xs, mut right) = (BTreeMap::new(), 0.0);
        for (&column, reach) in &reaches {
            xs.insert(column, up_to_grid(right + channel(column) - reach.min.x));
            right = xs[&column] + reach.max.x + 16.0;
        }
        (xs, right + reaches.keys().next_back().map_or(0.0, |last| channel(last + 1)))
    }
}

/// For each channel, the most of its spans that share a height.
fn most_at_once(spans: impl Iterator<Item = (i32, (f32, f32))>) -> BTreeMap<i32, i32> {
    let mut events: Vec<(i32, i64, i32)> = spans
        .flat_map(|(channel, (top, bottom))| [(channel, top as i64 - 8, 1), (channel, bottom as i64 + 8, -1)])
        .collect();
    events.sort_unstable();
    let (mut most, mut open) = (BTreeMap::new(), 0);
    for (channel, _, change) in events {
        open += change;
        most.entry(channel).and_modify(|most: &mut i32| *most = open.max(*most)).or_insert(open);
    }
    most
}

/// A line with all its branches: how many columns they take on either side of it, and where the lowest ends.
#[derive(Clone, Copy, Default)]
struct Tree {
    left: i32,
    right: i32,
    bottom: f32,
}

/// The branches on one side of a line, added from the foot up: where each starts, and how far out it reaches.
///
/// A branch that is hidden behind a later one is dropped, so both figures fall from each to the next.
#[derive(Default)]
struct Flank(Vec<(f32, i32)>);

impl Flank {
    fn clear_of(&self, bottom: f32) -> usize {
        self.0.partition_point(|(top, _)| *top >= bottom)
    }

    /// How many columns are taken beside a new branch that ends at `bottom`.
    fn taken(&self, bottom: f32) -> i32 {
        self.0.get(self.clear_of(bottom)).map_or(0, |(_, reach)| *reach)
    }

    /// Adds a branch outside those, and gives back its `reach`.
    fn take(&mut self, top: f32, bottom: f32, reach: i32) -> i32 {
        self.0.truncate(self.clear_of(bottom));
        while self.0.pop_if(|(_, inner)| *inner <= reach).is_some() {}
        self.0.push((top, reach));
        reach
    }
}

//! Textbook placement: segments side by side, the flow downward, branches beside their parents.
//!
//! Heights come first: every block goes below all that lead to it, but for the wires that close loops. Then the
//! blocks are strung into upright lines, and each line takes the free column nearest to the block that feeds it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::geometry::{Point, Rect};
use crate::language::BlockKind;
use crate::layout::diagram::{FRAME_MARGIN, TITLE_BAND};
use crate::layout::figure::{symbol_of, up_to_grid};
use crate::layout::graph::Graph;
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
        (!members.is_empty()).then(|| Sheet::new(graph, members).arranged(segment.title_width))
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

/// The figure of a vertex whose neighbours are all taken to stand at its own place.
pub(super) fn lone_figure(graph: &Graph, index: usize) -> Figure {
    let statement = graph.vertices[index].statement.clone();
    let symbol = symbol_of(&statement);
    let plan = graph.plan(index, &symbol, |_| Point::ZERO);
    Figure::new(statement, symbol, plan)
}

/// How one block leads to another, in the order of their claims to stand right below it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Way {
    Down,
    /// From a LINK to where its parked transacts go on, with no wire.
    Resumption,
    Jump,
}

/// A way from one block of the sheet to another.
#[derive(Clone, Copy)]
struct Edge {
    to: usize,
    way: Way,
    /// Whether it closes a loop, and so may lead upward.
    is_back: bool,
}

struct Item {
    vertex: usize,
    figure: Figure,
    edges: SmallVec<[Edge; 2]>,
    y: f32,
    column: i32,
    /// The block by whose wire it was first reached.
    parent: Option<usize>,
    /// The next block of its upright line.
    below: Option<usize>,
    has_above: bool,
}

/// One segment while it is arranged.
struct Sheet<'a> {
    graph: &'a Graph,
    items: Vec<Item>,
    by_vertex: FxHashMap<usize, usize>,
}

impl<'a> Sheet<'a> {
    fn new(graph: &'a Graph, members: Vec<usize>) -> Self {
        let by_vertex: FxHashMap<usize, usize> =
            members.iter().enumerate().map(|(item, vertex)| (*vertex, item)).collect();
        let item = |vertex: usize| {
            let links = graph.vertices[vertex].links.iter().filter(|link| link.kind.carries_transacts());
            let ways = links
                .map(|link| (link.to, if link.port == Port::Down { Way::Down } else { Way::Jump }))
                .chain(graph.resumption(vertex).map(|to| (to, Way::Resumption)));
            let mut edges: SmallVec<[Edge; 2]> =
                ways.filter_map(|(to, way)| Some(Edge { to: *by_vertex.get(&to)?, way, is_back: false })).collect();
            edges.sort_by_key(|edge| (edge.way, edge.to));
            let figure = lone_figure(graph, vertex);
            Item { vertex, figure, edges, y: 0.0, column: 0, parent: None, below: None, has_above: false }
        };
        Self { graph, items: members.into_iter().map(item).collect(), by_vertex }
    }

    fn arranged(mut self, title_width: f32) -> Arrangement {
        self.string_strands();
        let order = self.flow_order();
        self.set_heights(&order);
        self.join_strands(&order);
        self.set_columns();
        self.turn_ports();
        let (xs, width) = self.column_places();
        let bottom =
            |item: &Item| item.y + item.figure.footprint.max.y + if item.edges.is_empty() { 0.0 } else { 24.0 };
        let height = self.items.iter().map(bottom).fold(0.0, f32::max);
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

    fn put_below(&mut self, upper: usize, lower: usize) {
        self.items[upper].below = Some(lower);
        self.items[lower].has_above = true;
    }

    fn string_strands(&mut self) {
        for item in 0..self.items.len() {
            if let Some(&Edge { to, way: Way::Down, .. }) = self.items[item].edges.first() {
                self.put_below(item, to);
            }
        }
    }

    /// An order in which every wire leads onward, but those that it marks as closing loops.
    ///
    /// A depth-first search finds the loops. It enters a strand only at its head, even when it arrives by a jump
    /// into the middle, so that no way down to the next block is ever taken for the way back.
    fn flow_order(&mut self) -> Vec<usize> {
        #[derive(Clone, Copy, PartialEq)]
        enum Visit {
            Pending,
            Open,
            Done,
        }
        let count = self.items.len();
        let mut heads: Vec<usize> = (0..count).collect();
        for item in 0..count {
            if let Some(below) = self.items[item].below {
                heads[below] = heads[item];
            }
        }
        let mut visits = vec![Visit::Pending; count];
        let mut order = Vec::with_capacity(count);
        let is_source = |item: &usize| self.items[*item].figure.kind() == BlockKind::Generate;
        let roots: Vec<usize> = (0..count).filter(is_source).chain(0..count).collect();
        for root in roots {
            let mut stack = Vec::new();
            if visits[root] == Visit::Pending {
                visits[root] = Visit::Open;
                stack.push((root, 0));
            }
            while let Some((item, done)) = stack.pop() {
                let Some(&Edge { to, way, .. }) = self.items[item].edges.get(done) else {
                    visits[item] = Visit::Done;
                    order.push(item);
                    continue;
                };
                stack.push((item, done + 1));
                self.items[item].edges[done].is_back = visits[to] == Visit::Open;
                if visits[to] == Visit::Pending {
                    let next = if way == Way::Down { to } else { heads[to] };
                    self.items[next].parent = Some(item);
                    visits[next] = Visit::Open;
                    stack.push((next, 0));
                }
            }
        }
        order.reverse();
        order
    }

    fn set_heights(&mut self, order: &[usize]) {
        for &item in order {
            let Item { y, ref figure, ref edges, .. } = self.items[item];
            let bottom = y + figure.depth();
            for edge in edges.clone().into_iter().filter(|edge| !edge.is_back) {
                let target = &mut self.items[edge.to];
                target.y = target.y.max(bottom + target.figure.gap_above());
            }
        }
    }

    /// Carries a line on below its last block, with a strand that this block leads to.
    fn join_strands(&mut self, order: &[usize]) {
        let mut tails: Vec<usize> = order.iter().copied().filter(|item| self.items[*item].below.is_none()).collect();
        // The line that a strand was first reached from has the first claim to it.
        tails.sort_by_key(|tail| !self.items[*tail].edges.iter().any(|edge| self.items[edge.to].parent == Some(*tail)));
        for tail in tails {
            let heads = self.items[tail].edges.iter().filter(|edge| !edge.is_back && !self.items[edge.to].has_above);
            if let Some(head) = heads.map(|edge| edge.to).next() {
                self.put_below(tail, head);
            }
        }
    }

    fn line_from(&self, head: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(head), |item| self.items[*item].below)
    }

    /// Goes down the sheet, giving each line the column that is free when it starts and nearest to its parent.
    fn set_columns(&mut self) {
        let mut heads: Vec<usize> = (0..self.items.len()).filter(|item| !self.items[*item].has_above).collect();
        heads.sort_by_key(|head| (self.items[*head].y as u32, self.items[*head].figure.kind() != BlockKind::Generate));
        let mut columns = Columns::default();
        for head in heads {
            let line: Vec<usize> = self.line_from(head).collect();
            let (first, last) = (&self.items[head], &self.items[line[line.len() - 1]]);
            columns.release_above(first.y - first.figure.gap_above());
            let parent = first.parent.map(|parent| &self.items[parent]).filter(|parent| parent.y < first.y);
            let (near, bias) = match parent {
                Some(parent) if parent.figure.symbol.exits_left => (parent.column, -2.5),
                Some(parent) => (parent.column, 0.5),
                None => (0, f32::INFINITY),
            };
            // A last block that leads on needs room below it for its wire.
            let bottom = last.y + last.figure.depth() + if last.edges.is_empty() { 16.0 } else { 40.0 };
            let column = columns.take(near, bias, bottom);
            line.into_iter().for_each(|item| self.items[item].column = column);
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
                    || !target.has_above && target.y > y && target.column != item.column;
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
            right = xs[&column] + reach.max.x + 8.0;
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

/// Which columns are in use at the height that has been reached.
#[derive(Default)]
struct Columns {
    /// Those that have ever been used.
    opened: std::ops::Range<i32>,
    free: BTreeSet<i32>,
    /// The heights at which the others come free.
    busy: BinaryHeap<Reverse<(i64, i32)>>,
}

impl Columns {
    fn release_above(&mut self, y: f32) {
        while let Some(&Reverse((bottom, column))) = self.busy.peek()
            && bottom <= y as i64
        {
            self.free.insert(column);
            self.busy.pop();
        }
    }

    /// Takes a free column near another, down to `bottom`. The right is preferred by `bias` columns.
    fn take(&mut self, near: i32, bias: f32, bottom: f32) -> i32 {
        let right = self.free.range(near + 1..).next().copied().unwrap_or(self.opened.end);
        let left = self.free.range(..near).next_back().copied().unwrap_or(self.opened.start - 1);
        let column = if (right - near) as f32 - bias < (near - left) as f32 { right } else { left };
        self.free.remove(&column);
        self.opened = self.opened.start.min(column)..self.opened.end.max(column + 1);
        self.busy.push(Reverse((bottom as i64, column)));
        column
    }
}

//! Gives blocks their places in a document: new ones, tidied ones, and those that must make room.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::diagnostic::StatementId;
use crate::geometry::{Point, Rect};
use crate::layout::arrange::{SEGMENT_GAP, arrange, arrange_segment, lone_figure};
use crate::layout::buckets::Buckets;
use crate::layout::figure::up_to_grid;
use crate::layout::graph::Graph;
use crate::layout::{Figure, Text};
use crate::model::Document;

/// How far to the right of a block a new branch from it starts looking for room.
const BRANCH_OFFSET: f32 = 360.0;

/// A block that has passed so many others in its search for room goes on from beyond them all.
const MOST_STEPS: usize = 24;

/// Gives a place to every block that has none, and moves no other.
///
/// A block goes below the one that leads to it, or beside that place if it is taken. Segments that are new
/// altogether are laid out as in a textbook, to the right of the rest.
pub fn place(document: &mut Document) {
    if has_unplaced(document) {
        let mut board = Board::of(document);
        board.fill_in();
        board.write(document);
    }
}

/// Like [`place`], but a new block that follows a placed one goes right below it, and pushes down what was there.
pub fn splice_in(document: &mut Document) {
    if !has_unplaced(document) {
        return;
    }
    let mut board = Board::of(document);
    let mut is_spliced = vec![false; board.places.len()];
    for (index, is_spliced) in is_spliced.iter_mut().enumerate().skip(1) {
        if board.places[index].is_none() && board.graph.next(index - 1) == Some(index) {
            // Making room takes it on down, ahead of all that stood below.
            board.places[index] = board.places[index - 1];
            *is_spliced = true;
        }
    }
    board.make_room(is_spliced);
    board.fill_in();
    board.write(document);
}

/// Ends all overlaps with these blocks, which have just been put down or have grown.
///
/// Of two that overlap, the lower goes down, and the blocks that follow it go with it as far as they must.
pub fn make_room(document: &mut Document, blocks: &[StatementId]) {
    let mut board = Board::of(document);
    board.make_room(board.marks(blocks));
    board.write(document);
}

/// Lays out these blocks anew where they stand, or all blocks if none is given. Others make room for them.
pub fn tidy(document: &mut Document, blocks: &[StatementId]) {
    let mut board = Board::of(document);
    let is_chosen = if blocks.is_empty() { vec![true; board.places.len()] } else { board.marks(blocks) };
    let places = arrange(&board.graph, |index| is_chosen[index]).places;
    // The first of them stays where it is.
    let offset =
        places.iter().find_map(|(index, place)| Some(board.places[*index]?.snapped() - *place)).unwrap_or_default();
    for (index, place) in places {
        board.places[index] = Some(place + offset);
    }
    if is_chosen.contains(&false) {
        board.make_room(is_chosen);
    }
    board.write(document);
}

fn has_unplaced(document: &Document) -> bool {
    document.blocks().any(|(entry, _)| entry.position.is_none())
}

/// The blocks of a document while their places are worked out.
struct Board {
    graph: Graph,
    places: Vec<Option<Point>>,
    /// Made when first needed, as most blocks are far from any change.
    figures: Vec<Option<Arc<Figure>>>,
}

impl Board {
    fn of(document: &Document) -> Self {
        let graph = Graph::of(document);
        Self { places: graph.positions(document).collect(), figures: vec![None; graph.vertices.len()], graph }
    }

    fn write(self, document: &mut Document) {
        for (vertex, place) in self.graph.vertices.iter().zip(self.places) {
            document.set_position(vertex.id, place);
        }
    }

    fn marks(&self, blocks: &[StatementId]) -> Vec<bool> {
        let blocks: FxHashSet<&StatementId> = blocks.iter().collect();
        self.graph.vertices.iter().map(|vertex| blocks.contains(&vertex.id)).collect()
    }

    fn figure(&mut self, index: usize) -> Arc<Figure> {
        self.figures[index].get_or_insert_with(|| Arc::new(lone_figure(&self.graph, index))).clone()
    }

    /// Places the new blocks of segments that have placed ones, and then the segments that have none.
    fn fill_in(&mut self) {
        let mut crowd = Crowd::of(&self.places);
        for segment in 0..self.graph.segments.len() {
            let members = self.graph.segments[segment].members.clone();
            let Some(mut known) = members.iter().copied().find(|index| self.places[*index].is_some()) else { continue };
            let runs: Vec<_> =
                members.chunk_by(|a, b| self.places[*a].is_none() && self.places[*b].is_none()).collect();
            for run in runs {
                if self.places[run[0]].is_none() {
                    let places = arrange_segment(&self.graph, run.to_vec(), 0.0).places;
                    let wanted = self.wanted_offset(&places, known);
                    let [left, right] = [-1.0, 1.0].map(|way| self.free_offset(&places, wanted, way, &crowd));
                    // Wires that loop back run on the left, so that side must be clearly nearer.
                    let offset = if 1.5 * (wanted.x - left.x) < right.x - wanted.x { left } else { right };
                    for (index, place) in places {
                        self.places[index] = Some(place + offset);
                        crowd.add(index, place + offset);
                    }
                }
                known = run[run.len() - 1];
            }
        }
        let new = arrange(&self.graph, |index| self.places[index].is_none());
        if new.places.is_empty() {
            return;
        }
        let corner = self.corner_for_new_segments();
        let level = new.places.iter().map(|(_, place)| place.y).fold(f32::INFINITY, f32::min);
        let offset = corner.map_or(Point::ZERO, |corner| corner - Point::new(0.0, level));
        new.places.into_iter().for_each(|(index, place)| self.places[index] = Some(place + offset));
    }

    /// Right of all placed blocks, level with the highest.
    fn corner_for_new_segments(&mut self) -> Option<Point> {
        let axes = Rect::around(self.places.iter().flatten().copied())?;
        let mut right = axes.max.x;
        for index in 0..self.places.len() {
            if let Some(place) = self.places[index].filter(|place| place.x > axes.max.x - Crowd::REACH.x) {
                right = right.max(place.x + self.figure(index).footprint.max.x);
            }
        }
        Some(Point::new(right + 2.0 * SEGMENT_GAP, axes.min.y).snapped())
    }

    /// How far a run of new blocks would best be moved if there were room. `known` is a placed block of its segment.
    fn wanted_offset(&mut self, run: &[(usize, Point)], known: usize) -> Point {
        let ((first, first_place), (last, last_place)) = (run[0], run[run.len() - 1]);
        let drop = |board: &mut Self, upper, lower| {
            Point::new(0.0, board.figure(upper).depth() + board.figure(lower).gap_above())
        };
        let known_place = self.places[known].unwrap_or_default();
        if self.graph.next(known) == Some(first) {
            return known_place + drop(self, known, first) - first_place;
        }
        if let Some((after, place)) = self.graph.next(last).and_then(|after| Some((after, self.places[after]?))) {
            return place - drop(self, last, after) - last_place;
        }
        let aside = Point::new(BRANCH_OFFSET, 0.0);
        match self.graph.vertices[first].jumped_from.and_then(|source| Some((source, self.places[source]?))) {
            Some((source, place)) if self.graph.next(source).is_none() => {
                place + drop(self, source, first) - first_place
            }
            Some((source, place)) => place + drop(self, source, first) + aside - first_place,
            None => known_place + aside - first_place,
        }
    }

    /// The first offset from `wanted` at which a run of new blocks finds room, going right if `way` is 1 and left if -1.
    fn free_offset(&mut self, run: &[(usize, Point)], wanted: Point, way: f32, crowd: &Crowd) -> Point {
        let mut offset = wanted;
        for step in 0.. {
            let mut shift = 0.0_f32;
            for &(index, place) in run {
                for (other, other_place) in crowd.near(place + offset) {
                    if self.overlap(index, place + offset, other, other_place).is_some() {
                        let [own, other] = [(index, place + offset), (other, other_place)].map(|(index, place)| {
                            let figure = self.figure(index);
                            figure.footprint.union(figure.room).translated(place)
                        });
                        shift =
                            shift.max(24.0 + if way > 0.0 { other.max.x - own.min.x } else { own.max.x - other.min.x });
                    }
                }
            }
            let x = offset.x + way * up_to_grid(shift);
            if x == offset.x || x.is_nan() {
                break;
            }
            offset.x = match (step < MOST_STEPS, way > 0.0) {
                (true, _) => x,
                (false, true) => x.max(crowd.bounds.max.x),
                (false, false) => x.min(crowd.bounds.min.x),
            };
        }
        offset
    }

    /// Goes down the board, and pushes each block below those above it that it overlaps, if either is `disturbed`.
    fn make_room(&mut self, mut disturbed: Vec<bool>) {
        let former = self.places.clone();
        let mut order: Vec<(usize, Point)> =
            former.iter().enumerate().filter_map(|(index, place)| Some((index, (*place)?))).collect();
        order.sort_by(|a, b| a.1.y.total_cmp(&b.1.y));
        let (mut settled, mut pushers) = (Crowd::default(), Crowd::default());
        for (index, start) in order {
            let mut place = start;
            if let Some(upper) =
                index.checked_sub(1).filter(|upper| disturbed[*upper] && self.graph.next(*upper) == Some(index))
                && let (Some(was), Some(is)) = (former[upper], self.places[upper])
                && was.y <= start.y
                && is != was
            {
                place.y = place.y.max(is.y + self.figure(upper).depth() + self.figure(index).gap_above());
            }
            for step in 0.. {
                disturbed[index] |= place != start;
                let others = if disturbed[index] { &settled } else { &pushers }.near(place);
                let push = |(other, at)| self.overlap(index, place, other, at);
                match others.filter_map(push).reduce(f32::max).map(|push| place.y + up_to_grid(push)) {
                    Some(y) if y > place.y => place.y = if step < MOST_STEPS { y } else { y.max(settled.bounds.max.y) },
                    _ => break,
                }
            }
            self.places[index] = Some(place);
            settled.add(index, place);
            if disturbed[index] {
                pushers.add(index, place);
            }
        }
    }

    /// How far down the first block must go to be clear of the second, if the two overlap.
    fn overlap(&mut self, index: usize, place: Point, other: usize, other_place: Point) -> Option<f32> {
        let room = Room::of(&self.figure(index), place, self.passage(other, index));
        let other = Room::of(&self.figure(other), other_place, self.passage(index, other));
        let push = |own: &[Rect], others: &[Rect]| {
            let pairs = own.iter().flat_map(|own| others.iter().map(move |other| (own, other)));
            pairs
                .filter(|(own, other)| own.intersects(**other))
                .map(|(own, other)| other.max.y - own.min.y)
                .reduce(f32::max)
        };
        let pushes =
            [push(&room.solids, &other.solids), push(&[room.exit], other.asides()), push(room.asides(), &[other.exit])];
        pushes.into_iter().flatten().reduce(f32::max)
    }

    /// The extra gap between two blocks if `upper` stands over `lower`, for the wires that must get out sideways.
    fn passage(&self, upper: usize, lower: usize) -> f32 {
        let links = &self.graph.vertices[upper].links;
        let is_fed = lower.checked_sub(1).is_some_and(|before| self.graph.next(before).is_some());
        let leads_there =
            self.graph.next(upper).map_or(links.iter().any(|link| link.to == lower), |next| next == lower);
        if leads_there || (links.is_empty() && !is_fed) { 0.0 } else { 48.0 }
    }
}

/// What a block keeps for itself.
struct Room {
    /// Its symbol with the gap above, and then its label, comment and shelf.
    solids: SmallVec<Rect, 4>,
    /// Below the symbol, where the next block may stand but nothing else.
    exit: Rect,
}

impl Room {
    fn of(figure: &Figure, place: Point, passage: f32) -> Self {
        let Rect { min, max } = figure.room;
        let symbol = Rect::new(min.x - 8.0, -figure.gap_above() - passage, max.x + 8.0, max.y);
        let asides = figure.label.iter().map(Text::bounds).chain(figure.comment_bounds()).chain(figure.shelf);
        let solids = [symbol].into_iter().chain(asides).map(|solid| solid.translated(place)).collect();
        Self { solids, exit: Rect::new(-9.0, max.y, 9.0, max.y + 40.0).translated(place) }
    }

    fn asides(&self) -> &[Rect] {
        &self.solids[1..]
    }
}

/// Blocks by where they stand.
#[derive(Default)]
struct Crowd {
    entries: Buckets<usize>,
    /// Round the origin and all the entries.
    bounds: Rect,
}

impl Crowd {
    /// Blocks whose entries are farther apart than this are taken not to touch. It spares measuring every block.
    const REACH: Point = Point::new(1600.0, 400.0);

    fn of(places: &[Option<Point>]) -> Self {
        let mut crowd = Self::default();
        places.iter().enumerate().for_each(|(index, place)| place.iter().for_each(|place| crowd.add(index, *place)));
        crowd
    }

    fn add(&mut self, index: usize, place: Point) {
        self.entries.insert(Rect::spanning(place, place), index);
        self.bounds = self.bounds.union(Rect::spanning(place, place));
    }

    fn near(&self, place: Point) -> impl Iterator<Item = (usize, Point)> {
        self.entries
            .within(Rect { min: place - Self::REACH, max: place + Self::REACH })
            .map(|(rect, index)| (index, rect.min))
    }
}

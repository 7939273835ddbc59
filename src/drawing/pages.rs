//! A diagram split over pages.
//!
//! To split it, the blocks are dealt into pieces that each fit a page, and the pieces are moved far apart. Routing
//! then turns every wire between two of them into a pair of connectors, so no cut runs through anything.

use rustc_hash::FxHashMap;

use crate::diagnostic::StatementId;
use crate::drawing::diagram::excerpt;
use crate::drawing::sheet::{PAGE_AREA, picture_of, scale_to_fit, scaled_to_fit, title_of};
use crate::drawing::{Detail, Drawing, Picture, Theme};
use crate::geometry::{GRID, Point, Rect};
use crate::i18n::Locale;
use crate::layout::{Align, Diagram, Font, MAX_WIRE_SPAN, Node, place};
use crate::model::Document;
use crate::tr;

/// The scale of a diagram that is split over pages. Operands are then set in 6.5 points.
const PAGE_SCALE: f32 = 0.72;

/// A diagram that fits one page at this scale is not split.
const LEAST_SCALE: f32 = 0.6;

/// The room that a piece needs round its blocks, for wires, connectors and its title.
const PIECE_MARGIN: Point = Point::new(72.0, 124.0);

/// A segment that must be cut is also cut wherever so much of the page would stay empty.
const WIDEST_VOID: f32 = 240.0;

/// The gap between two pieces on a page.
const PIECE_GAP: f32 = 32.0;

/// The diagram of a document as pictures no larger than [`PAGE_AREA`].
///
/// A wire from one part to another ends in a pair of connectors, named by the page that it leads to and a letter.
pub fn pages(document: &Document, theme: &Theme, locale: Locale) -> Vec<Picture> {
    let mut document = document.clone();
    place(&mut document);
    let mut whole = Diagram::new(&document);
    if whole.bounds().is_none_or(|bounds| scale_to_fit(bounds) >= LEAST_SCALE) {
        return vec![scaled_to_fit(picture_of(&whole, theme, locale), 1.0)];
    }
    close_up(&mut document, &whole);
    whole.update(&document);
    let mut pieces = cut(&whole, locale);
    spread(&mut document, &whole, &pieces);
    let apart = Diagram::new(&document);
    pieces.iter_mut().for_each(|piece| piece.measure(&apart));
    let snug = pack(pieces.clone(), LEAST_SCALE);
    let pages = if snug.len() == 1 { snug } else { pack(pieces, PAGE_SCALE) };
    let names = connector_names(&apart, &pages);
    let name = |id| names.get(&id).cloned().unwrap_or_default();
    let draw_page = |page: &Vec<Piece>| {
        let mut drawing = Drawing::new();
        for (index, piece) in page.iter().enumerate() {
            let mut part = excerpt(&apart, piece.nodes(&apart), theme, piece.bounds.expanded(1.0), Detail::Full, name);
            let is_titled = index == 0 || page[index - 1].title != piece.title;
            for (line, text) in piece.title_lines().into_iter().enumerate().filter(|_| is_titled) {
                let at = piece.bounds.min + Point::new(0.0, (line as f32 + 0.5) * Piece::TITLE_LEADING);
                part.text(text, at, Align::Left, Font::Bold, Piece::TITLE_SIZE, theme.muted);
            }
            drawing.append(part.transformed(1.0, piece.corner - piece.bounds.min));
        }
        let view = drawing.bounds().unwrap_or_default().expanded(2.0);
        scaled_to_fit(
            Picture { drawing, view, background: theme.surface },
            if pages.len() == 1 { 1.0 } else { PAGE_SCALE },
        )
    };
    pages.iter().map(draw_page).collect()
}

/// Narrows the upright strips of each segment that hold nothing but the lanes of a run, which paper has no use for.
fn close_up(document: &mut Document, whole: &Diagram) {
    const GAP: f32 = 48.0;
    for frame in whole.frames() {
        let nodes = || frame.blocks.iter().filter_map(|id| whole.node(*id));
        let wires = nodes().flat_map(|node| &node.wires).flat_map(|wire| wire.first_run());
        let mut taken: Vec<(f32, f32, Option<&Node>)> = nodes()
            .map(|node| (node.ink().min.x, node.ink().max.x, Some(node)))
            .chain(wires.map(|corner| (corner.x, corner.x, None)))
            .collect();
        taken.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut reached, mut shift) = (taken.first().map_or(0.0, |first| first.0), 0.0);
        for (left, right, node) in taken {
            shift += ((left - reached - GAP) / GRID).floor().max(0.0) * GRID;
            reached = reached.max(right);
            if let Some(node) = node {
                document.set_position(node.id, Some(node.position - Point::new(shift, 0.0)));
            }
        }
    }
}

/// Neighbouring blocks of one segment that go on a page together.
#[derive(Clone, Default)]
struct Piece {
    title: String,
    blocks: Vec<StatementId>,
    /// Round its blocks, wires and title, once the pieces have been moved apart.
    bounds: Rect,
    /// Where it goes on its page.
    corner: Point,
}

impl Piece {
    const TITLE_SIZE: f32 = 13.0;
    const TITLE_LEADING: f32 = 17.0;

    fn nodes<'a>(&'a self, diagram: &'a Diagram) -> impl Iterator<Item = &'a Node> + Clone {
        self.blocks.iter().filter_map(|id| diagram.node(*id))
    }

    fn title_lines(&self) -> Vec<String> {
        Font::Bold.wrap(&self.title, Self::TITLE_SIZE, self.bounds.width())
    }

    fn measure(&mut self, diagram: &Diagram) {
        let inks = self.nodes(diagram).map(|node| node.ink().union(node.wire_bounds(|_| true)));
        self.bounds = inks.reduce(Rect::union).unwrap_or_default().expanded(4.0);
        self.bounds.max.x = self.bounds.max.x.max(self.bounds.min.x + 176.0);
        self.bounds.min.y -= self.title_lines().len() as f32 * Self::TITLE_LEADING + 6.0;
    }
}

/// Cuts each segment into upright bands as wide as a page, and each band into pieces as tall as one.
fn cut(whole: &Diagram, locale: Locale) -> Vec<Piece> {
    let room = PAGE_AREA * (1.0 / PAGE_SCALE) - PIECE_MARGIN;
    let mut pieces = Vec::new();
    for (number, frame) in whole.frames().iter().enumerate() {
        let title = title_of(whole, number, locale);
        let nodes = frame.blocks.iter().filter_map(|id| whole.node(*id)).collect();
        // A segment that nearly fits is better a little smaller than cut.
        let ink =
            frame.blocks.iter().filter_map(|id| Some(whole.node(*id)?.ink())).reduce(Rect::union).unwrap_or_default();
        let most = PAGE_AREA * (1.0 / LEAST_SCALE) - PIECE_MARGIN;
        let mut parts: Vec<Vec<&Node>> = if ink.width() <= most.x && ink.height() <= most.y {
            vec![nodes]
        } else {
            let bands = slices(nodes, room.x, |point| point.x);
            bands.into_iter().flat_map(|band| slices(band, room.y, |point| point.y)).collect()
        };
        // The part with the segment's first block comes first.
        parts.sort_by_key(|part| part.iter().map(|node| whole.connector_number(node.id)).min());
        for (index, part) in parts.into_iter().enumerate() {
            let is_first = index == 0 || title.is_empty();
            let title = if is_first { title.clone() } else { tr!(locale, "picture-continued", title = &title) };
            pieces.push(Piece { title, blocks: part.iter().map(|node| node.id).collect(), ..Piece::default() });
        }
    }
    pieces
}

/// Deals blocks into as few slices along one axis as fit `room`, cutting few wires. Blocks in line stay together.
fn slices(mut nodes: Vec<&Node>, room: f32, axis: fn(Point) -> f32) -> Vec<Vec<&Node>> {
    nodes.sort_by(|a, b| axis(a.position).total_cmp(&axis(b.position)));
    let deal = |room: f32| {
        let mut slices: Vec<(Rect, Vec<&Node>)> = Vec::new();
        for line in nodes.chunk_by(|a, b| axis(a.position) == axis(b.position)) {
            let ink = line.iter().map(|node| node.ink()).reduce(Rect::union).unwrap_or_default();
            match slices.last_mut() {
                Some((bounds, slice))
                    if axis(bounds.union(ink).max) - axis(bounds.union(ink).min) <= room
                        && axis(ink.min) - axis(bounds.max) <= WIDEST_VOID =>
                {
                    *bounds = bounds.union(ink);
                    slice.extend(line);
                }
                _ => slices.push((ink, line.to_vec())),
            }
        }
        slices.into_iter().map(|(_, slice)| slice).collect::<Vec<_>>()
    };
    let wires_cut = |slices: &[Vec<&Node>]| {
        let homes: FxHashMap<_, _> =
            slices.iter().enumerate().flat_map(|(home, slice)| slice.iter().map(move |node| (node.id, home))).collect();
        let wires = nodes.iter().flat_map(|node| &node.wires);
        wires.filter(|wire| homes.get(&wire.to).is_some_and(|home| *home != homes[&wire.from])).count()
    };
    let ways = [1.0, 0.94, 0.88, 0.8, 0.7].into_iter().map(|share| deal(room * share));
    let has_stray = |slices: &[Vec<&Node>]| slices.iter().any(|slice| slice.len() < 3);
    ways.min_by_key(|slices| (slices.len(), wires_cut(slices), has_stray(slices))).unwrap_or_default()
}

/// Moves the pieces so far apart that no wire reaches from one to another.
fn spread(document: &mut Document, whole: &Diagram, pieces: &[Piece]) {
    const STEP: f32 = 3.0 * MAX_WIRE_SPAN;
    let per_row = pieces.len().isqrt() + 1;
    for (index, piece) in pieces.iter().enumerate() {
        let corner = Rect::around(piece.nodes(whole).map(|node| node.position)).unwrap_or_default().min;
        let offset = Point::new((index % per_row) as f32, (index / per_row) as f32) * STEP - corner.snapped();
        piece.nodes(whole).for_each(|node| document.set_position(node.id, Some(node.position + offset)));
    }
}

/// Fills pages with the pieces in their order: down a column, then in the next column.
fn pack(pieces: Vec<Piece>, scale: f32) -> Vec<Vec<Piece>> {
    let room = PAGE_AREA * (1.0 / scale);
    let mut pages: Vec<Vec<Piece>> = Vec::new();
    for mut piece in pieces {
        let size = piece.bounds.max - piece.bounds.min;
        let corner = pages.last().and_then(|page| {
            // A page whose first piece is too large is shrunk, and so has more room for the others.
            let room = room * (page[0].bounds.width() / room.x).max(page[0].bounds.height() / room.y).max(1.0);
            let fits = |corner: &Point| corner.x + size.x <= room.x && corner.y + size.y <= room.y;
            let last = page.last()?;
            let right = page.iter().map(|piece| piece.corner.x + piece.bounds.width()).fold(0.0, f32::max);
            let below = last.corner + Point::new(0.0, last.bounds.height() + PIECE_GAP);
            [below, Point::new(right + PIECE_GAP, 0.0)].into_iter().find(fits)
        });
        piece.corner = corner.unwrap_or_default();
        match pages.last_mut() {
            Some(page) if corner.is_some() => page.push(piece),
            _ => pages.push(vec![piece]),
        }
    }
    pages
}

/// For each block that a connector leads to, the number of its page and a letter: 1a, 1b and so on.
fn connector_names(diagram: &Diagram, pages: &[Vec<Piece>]) -> FxHashMap<StatementId, String> {
    let mut names = FxHashMap::default();
    for (index, page) in pages.iter().enumerate() {
        let targets = page.iter().flat_map(|piece| piece.nodes(diagram)).filter(|node| node.landing().is_some());
        for (number, node) in targets.enumerate() {
            let letter = char::from(b'a' + (number % 26) as u8);
            names.insert(node.id, format!("{}{}", index + 1, letter.to_string().repeat(number / 26 + 1)));
        }
    }
    names
}

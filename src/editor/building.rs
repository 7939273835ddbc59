//! Edits that need the sizes of blocks: where new ones go, and how their neighbours make room.

use rustc_hash::FxHashSet;

use super::Editor;
use crate::diagnostic::{Message, StatementId};
use crate::geometry::{Point, Rect};
use crate::language::BlockKind;
use crate::layout::{self, Diagram, Node, Plug, ROW_GAP, Symbol};
use crate::message;
use crate::model::edit::{self, Anchor, Ends, Gap, Piece, Source};
use crate::model::{Document, Port};

/// Nothing is added to a model past this size: duplicating it a few times more would make one too large to open again.
pub const MOST_STATEMENTS: usize = 100_000;

/// Blocks whose axes are closer than this stand in one column.
const COLUMN_REACH: f32 = 120.0;

/// Where new blocks go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    /// Wherever there is room, wired to nothing.
    Anywhere,
    /// With the first block's entry here, or to the right if that is taken, wired to nothing.
    At(Point),
    /// On the wire of this port, next to its block.
    On(Source),
    /// On the wire of this port, but here.
    Reaching(Source, Point),
    /// Under this block, which has no lower port, and after it in the listing.
    After(StatementId),
}

impl Spot {
    /// The block that the new ones follow.
    pub fn block(self) -> Option<StatementId> {
        match self {
            Self::On(source) | Self::Reaching(source, _) => Some(source.block),
            Self::After(block) => Some(block),
            Self::Anywhere | Self::At(_) => None,
        }
    }
}

/// The place right under a block, and the blocks that must go down to make room there.
struct Opening {
    at: Point,
    followers: Vec<StatementId>,
}

impl Opening {
    fn fill(&self, document: &mut Document, blocks: &[StatementId]) {
        move_to(document, blocks, self.at);
        let bottom = |id: &StatementId| Some(document.position(*id)?.y + Symbol::of(document.block(*id)?).height());
        let needed = blocks.iter().filter_map(bottom).fold(self.at.y, f32::max) + ROW_GAP;
        let top = self.followers.iter().filter_map(|id| document.position(*id)).map(|at| at.y).fold(needed, f32::min);
        shift(document, &self.followers, Point::new(0.0, needed - top).snapped());
    }
}

pub(super) fn shift(document: &mut Document, blocks: &[StatementId], by: Point) {
    for id in blocks {
        document.set_position(*id, document.position(*id).map(|position| position + by));
    }
}

/// Moves blocks together so that the first stands at a point.
fn move_to(document: &mut Document, blocks: &[StatementId], at: Point) {
    let first = blocks.first().and_then(|first| document.position(*first)).unwrap_or(at);
    shift(document, blocks, at - first);
}

impl Editor {
    /// Where a block goes that is typed or clicked in: after the selection, at its free end if it has one.
    pub fn next_spot(&self) -> Spot {
        let blocks = self.selected_blocks();
        let lower_port = |id: StatementId| self.diagram.node(id)?.outlet(Port::Down);
        let free = blocks.iter().rfind(|id| lower_port(**id).is_some_and(|outlet| outlet.plug == Plug::Missing));
        match free.or(blocks.last()).copied() {
            Some(block) if lower_port(block).is_some() => Spot::On(Source::down(block)),
            Some(block) => Spot::After(block),
            None => self.selected_wire.map_or(Spot::Anywhere, Spot::On),
        }
    }

    /// Adds a piece and selects its blocks, which it returns.
    pub fn add(&mut self, mut piece: Piece, spot: Spot) -> Result<Vec<StatementId>, Message> {
        if self.document.entries().len() + piece.document.entries().len() > MOST_STATEMENTS {
            return Err(message!("canvas-too-many", limit = MOST_STATEMENTS));
        }
        layout::place(&mut piece.document);
        let ends_here = |id| self.document.block(id).is_none_or(|block| block.kind == BlockKind::Terminate);
        let (anchor, opening) = match spot {
            Spot::At(at) => (Anchor::Loose, Some(Opening { at: self.free_place(&piece, at), followers: Vec::new() })),
            Spot::Reaching(source, at) => (Anchor::On(source), Some(Opening { at, followers: Vec::new() })),
            _ if piece.head().is_none() => (Anchor::Loose, None),
            Spot::On(source) => {
                (Anchor::On(source), self.opening_under(source.block).filter(|_| source.port == Port::Down))
            }
            Spot::After(block) => (Anchor::After(block), self.opening_under(block).filter(|_| !ends_here(block))),
            Spot::Anywhere => (Anchor::Loose, None),
        };
        self.finish_gesture();
        let added = self.edit_in_gesture(|document| {
            let added = edit::add(document, piece, anchor);
            match opening {
                Some(opening) => opening.fill(document, &added),
                None => {
                    added.iter().for_each(|id| document.set_position(*id, None));
                    layout::place(document);
                }
            }
            layout::make_room(document, &added);
            added
        });
        match added.first() {
            Some(first) => {
                self.finish_beside(*first);
                self.select(added.iter().copied());
            }
            None => self.finish_gesture(),
        }
        Ok(added)
    }

    /// The first place from `at` to the right where a loose piece disturbs nothing. One block may stand inside the
    /// frame of a segment, while several need room for a frame of their own.
    fn free_place(&self, piece: &Piece, mut at: Point) -> Point {
        let own = Diagram::new(&piece.document);
        let (Some(first), Some(bounds)) = (own.nodes().first(), own.bounds()) else { return at };
        let (needed, mut taken): (Rect, Vec<Rect>) = match own.nodes() {
            [only] => (only.bounds(), self.diagram.nodes().iter().flat_map(Node::solids).collect()),
            _ => (bounds, self.diagram.frames().iter().map(|frame| frame.rect).collect()),
        };
        taken.sort_by(|a, b| a.min.x.total_cmp(&b.min.x));
        for rect in taken {
            let wanted = needed.translated(at - first.position);
            if rect.intersects(wanted) {
                at.x += Point::new(rect.max.x + ROW_GAP - wanted.min.x, 0.0).snapped().x;
            }
        }
        at
    }

    fn opening_under(&self, block: StatementId) -> Option<Opening> {
        let node = self.diagram.node(block)?;
        let followers = self.next_in_column(node).map_or_default(|next| self.segment_from(next));
        Some(Opening { at: place_under(node), followers })
    }

    fn next_in_column(&self, node: &Node) -> Option<&Node> {
        let next = self.diagram.node(node.wires.iter().find(|wire| wire.port == Port::Down)?.to)?;
        let way = next.position - node.position;
        (way.y > 0.0 && way.x.abs() < COLUMN_REACH).then_some(next)
    }

    /// A block, and all of its segment that is level with it or lower.
    fn segment_from(&self, node: &Node) -> Vec<StatementId> {
        let frame = self.diagram.frame_of(node.id);
        let is_lower = |id: &StatementId| self.document.position(*id).is_some_and(|at| at.y >= node.position.y);
        frame.into_iter().flat_map(|frame| frame.blocks.iter().copied()).filter(is_lower).collect()
    }

    /// Ends a drag of loose blocks by putting them on a wire.
    pub fn splice_dragged(&mut self, blocks: &[StatementId], ends: Ends, source: Source) {
        let opening = self.opening_under(source.block).filter(|_| source.port == Port::Down);
        self.edit_in_gesture(|document| {
            edit::splice(document, source, ends);
            opening.iter().for_each(|opening| opening.fill(document, blocks));
            layout::make_room(document, blocks);
        });
        self.finish_beside(source.block);
    }

    pub fn connect(&mut self, from: Source, to: StatementId) {
        self.finish_gesture();
        let is_changed = self.edit_in_gesture(|document| {
            let before = document.clone();
            edit::connect(document, from, to);
            let is_changed = *document != before;
            if is_changed {
                layout::splice_in(document);
                // A block that is jumped to needs more room above it.
                layout::make_room(document, &[to]);
            }
            is_changed
        });
        if is_changed { self.finish_beside(to) } else { self.finish_gesture() }
    }

    /// Deletes the selection, and selects the block that led to it, so that typing can go on from there.
    pub fn delete(&mut self, gap: Gap) {
        if let Some(wire) = self.selected_wire {
            return self.edit(|document| edit::cut(document, wire));
        }
        let (ids, blocks): (Vec<_>, _) = (self.selection.iter().copied().collect(), self.selected_blocks());
        let leads_in = |wire: &&layout::Wire| wire.port == Port::Down && Some(&wire.to) == blocks.first();
        let above = self.diagram.wires().find(leads_in).map(|wire| wire.from);
        let closing = self.closing_up(&blocks).filter(|_| gap == Gap::Join && above.is_some());
        self.edit(|document| {
            edit::delete(document, &ids, gap);
            closing.iter().for_each(|(followers, by)| shift(document, followers, *by));
        });
        self.select(above);
    }

    /// The blocks that can move up once a run of blocks is gone, and how far.
    fn closing_up(&self, blocks: &[StatementId]) -> Option<(Vec<StatementId>, Point)> {
        let (first, last) = (self.diagram.node(*blocks.first()?)?, self.diagram.node(*blocks.last()?)?);
        let next = self.next_in_column(last)?;
        let followers = self.segment_from(next);
        let moving: FxHashSet<_> = followers.iter().chain(blocks).collect();
        let span = followers.iter().filter_map(|id| self.diagram.node(*id)).map(Node::ink).reduce(Rect::union)?;
        let swept = Rect::new(span.min.x, first.position.y, span.max.x, span.max.y);
        let is_clear = self.diagram.nodes_in(swept).all(|node| moving.contains(&node.id));
        let is_run = || {
            let leads_on = |pair: &[StatementId]| Some(self.next_in_column(self.diagram.node(pair[0])?)?.id == pair[1]);
            blocks.windows(2).all(|pair| leads_on(pair) == Some(true))
        };
        (is_clear && is_run()).then(|| (followers, Point::new(0.0, first.position.y - next.position.y)))
    }

    /// A copy of the selected blocks, and a place for it to their right.
    pub fn duplicate_of_selection(&self) -> Option<(Piece, Spot)> {
        let blocks = self.selected_blocks();
        let nodes = || blocks.iter().filter_map(|id| self.diagram.node(*id));
        let span = nodes().map(Node::footprint).reduce(Rect::union)?;
        let at = (nodes().next()?.position + Point::new(span.width() + 2.0 * ROW_GAP, 0.0)).snapped();
        Some((Piece::copy_of(&self.document, &blocks.iter().copied().collect()), Spot::At(at)))
    }

    /// Moves the selected blocks a little. Successive nudges of the same blocks are one undo step.
    pub fn nudge(&mut self, by: Point) {
        let blocks = self.selected_blocks();
        let key = ("nudge", &blocks);
        self.edit_merging(key, |document| shift(document, &blocks, by));
        if let Some(first) = blocks.first() {
            self.part_from(*first, |editor, change| editor.edit_merging(key, change));
        }
    }

    /// Lays out the selected blocks anew, or all blocks unless several are selected.
    pub fn tidy(&mut self) {
        let blocks = Some(self.selected_blocks()).filter(|blocks| blocks.len() > 1).unwrap_or_default();
        self.edit(|document| layout::tidy(document, &blocks));
    }
}

/// Where the block after this one stands in a tidy column.
pub(super) fn place_under(node: &Node) -> Point {
    node.position + Point::new(0.0, node.figure.symbol.height() + ROW_GAP).snapped()
}

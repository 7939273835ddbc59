//! Keeps the frames of segments from lying over each other.

use super::Editor;
use super::building::shift;
use crate::diagnostic::StatementId;
use crate::geometry::{GRID, Point, Rect};
use crate::language::BlockKind;
use crate::layout::Frame;
use crate::model::{Document, Entry};

const GAP: f32 = 2.0 * GRID;

/// Right, down, left and up.
const WAYS: [Point; 4] = [Point::new(1.0, 0.0), Point::new(0.0, 1.0), Point::new(-1.0, 0.0), Point::new(0.0, -1.0)];

impl Editor {
    /// Finishes a gesture that has moved or enlarged the segment of `block`. Segments under it step aside, each by
    /// the shortest way, and push those that are beyond them.
    ///
    /// Blocks that no GENERATE feeds are no segment here: they may stand inside a frame, waiting to be wired.
    pub fn finish_beside(&mut self, block: StatementId) {
        self.part_from(block, |editor, change| editor.edit_in_gesture(change));
        self.finish_gesture();
    }

    /// Moves segments out from under that of `block`. `edit` decides which undo step the moves belong to.
    pub(super) fn part_from(&mut self, block: StatementId, edit: impl Fn(&mut Self, &dyn Fn(&mut Document))) {
        for way in WAYS {
            let Some(own) = self.diagram.frame_of(block).filter(|own| self.is_fed(own)) else { break };
            let others =
                self.diagram.frames().iter().filter(|frame| frame.blocks[0] != own.blocks[0] && self.is_fed(frame));
            let pushed = pushed_along(way, own, others.collect());
            if !pushed.is_empty() {
                edit(self, &|document| pushed.iter().for_each(|(blocks, by)| shift(document, blocks, *by)));
            }
        }
    }

    /// The first block that is new or rewritten since `before`, and so may have enlarged its segment.
    pub(super) fn first_changed_block(&self, before: &Document) -> Option<StatementId> {
        let is_kept = |entry: &Entry| before.entry(entry.id).is_some_and(|old| old.statement == entry.statement);
        let mut blocks = self.document.entries().iter().filter(|entry| entry.statement.block().is_some());
        blocks.find(|entry| !is_kept(entry)).map(|entry| entry.id)
    }

    fn is_fed(&self, frame: &Frame) -> bool {
        frame
            .blocks
            .iter()
            .filter_map(|id| self.diagram.node(*id))
            .any(|node| node.figure.kind() == BlockKind::Generate)
    }
}

/// The blocks of each segment that must go one way to be clear of `own`, and how far.
fn pushed_along(way: Point, own: &Frame, mut others: Vec<&Frame>) -> Vec<(Vec<StatementId>, Point)> {
    others.sort_by(|a, b| span(a.rect, way)[0].total_cmp(&span(b.rect, way)[0]));
    let (mut pushers, mut pushed) = (Vec::<Rect>::new(), Vec::new());
    for frame in others {
        let is_shortest =
            WAYS.iter().all(|other| depth(own.rect, frame.rect, way) <= depth(own.rect, frame.rect, *other));
        let mut by = Point::ZERO;
        // Each step clears one more of them for good.
        for _ in 0..=pushers.len() {
            let rect = frame.rect.translated(by);
            let mut obstacles = pushers.iter().chain((is_shortest || by != Point::ZERO).then_some(&own.rect));
            let Some(over) = obstacles.find(|over| over.intersects(rect)) else { break };
            by += (way * (depth(*over, rect, way) + GAP)).snapped();
        }
        if by != Point::ZERO {
            pushers.push(frame.rect.translated(by));
            pushed.push((frame.blocks.to_vec(), by));
        }
    }
    pushed
}

/// Where a rectangle begins and ends, measured along a way.
fn span(rect: Rect, way: Point) -> [f32; 2] {
    let [a, b] = [rect.min, rect.max].map(|corner| corner.x * way.x + corner.y * way.y);
    [a.min(b), a.max(b)]
}

/// How far `rect` must go along a way to be past `obstacle`.
fn depth(obstacle: Rect, rect: Rect, way: Point) -> f32 {
    span(obstacle, way)[1] - span(rect, way)[0]
}

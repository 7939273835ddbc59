//! What it costs a wire to pass each thing on the canvas. Costs are in units of length.

use crate::diagnostic::StatementId;
use crate::geometry::{GRID, Point, Rect};
use crate::layout::WireKind;
use crate::model::Port;

pub(super) const BEND: f32 = 24.0;
const CROSSING: f32 = 40.0;

/// The least distance between a wire and a symbol or text.
const CLEARANCE: f32 = 6.0;

/// The least distance between parallel wires.
pub const WIRE_SPACING: f32 = GRID;

/// Nothing farther than this from a wire adds to its cost.
pub(super) const REACH: f32 = 3.0 * GRID;

/// What a wire connects. Wires that share their port or their destination may run together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::layout) struct Net {
    pub from: StatementId,
    pub port: Port,
    pub to: StatementId,
    pub kind: WireKind,
}

/// Something that wires must reckon with.
#[derive(Clone, Copy, Debug)]
pub(in crate::layout) enum Obstacle {
    /// A symbol, text or shelf of this block.
    Solid(StatementId),
    /// Room that the run draws in beside this block.
    Lane(StatementId),
    /// The stub of a port, kept for its own wires.
    Stub(StatementId, Port),
    /// The way into this block, kept for the wires that lead there.
    Approach(StatementId),
    /// The connector that broken wires to this block end in.
    Landing(StatementId),
    /// A straight stretch of the wire with this number among those of its block.
    Track(Net, u32),
    /// The circle of a connector, on the wire with this number among those of its block.
    Connector(Net, u32),
}

impl Net {
    fn is_related(self, other: Self) -> bool {
        let is_tie = |net: Self| net.kind == WireKind::Tie;
        (self.from, self.port) == (other.from, other.port) || (self.to == other.to && is_tie(self) == is_tie(other))
    }

    /// What the stretch from `a` to `b` pays for an obstacle, on top of its length. Infinite where it may not go.
    pub(super) fn toll(self, a: Point, b: Point, rect: Rect, obstacle: Obstacle) -> f32 {
        let is_level = a.y == b.y;
        let (start, end, line, along, across) = if is_level {
            (a.x.min(b.x), a.x.max(b.x), a.y, (rect.min.x, rect.max.x), (rect.min.y, rect.max.y))
        } else {
            (a.y.min(b.y), a.y.max(b.y), a.x, (rect.min.y, rect.max.y), (rect.min.x, rect.max.x))
        };
        let gap = (across.0 - line).max(line - across.1).max(0.0);
        if gap >= REACH {
            return 0.0;
        }
        let overlap = end.min(along.1) - start.max(along.0);
        let is_within = |margin: f32| gap < margin && -overlap < margin;
        let forbid = |is_forbidden: bool| if is_forbidden { f32::INFINITY } else { 0.0 };
        let beside = |margin: f32, rate: f32| if gap < margin { rate * overlap.max(0.0) } else { 0.0 };
        match obstacle {
            Obstacle::Solid(_) => forbid(is_within(CLEARANCE)) + beside(14.0, 0.15),
            Obstacle::Lane(_) => beside(3.0, 2.5),
            Obstacle::Stub(block, _) if self.kind == WireKind::Partner && block == self.to => 0.0,
            Obstacle::Stub(block, port) => forbid((block, port) != (self.from, self.port) && is_within(4.0)),
            Obstacle::Approach(block) | Obstacle::Landing(block) => forbid(block != self.to && is_within(4.0)),
            Obstacle::Connector(other, _) => forbid(!self.is_related(other) && is_within(3.0)),
            Obstacle::Track(other, _) if across.0 != across.1 => {
                // To end on a related wire is to join it.
                let crosses =
                    gap == 0.0 && (start..end).contains(&along.0) && (start < along.0 || !self.is_related(other));
                let is_inside = across.0 < line && line < across.1;
                if crosses && is_inside { CROSSING } else { 0.0 }
            }
            Obstacle::Track(other, _) if !self.is_related(other) => {
                forbid(is_within(WIRE_SPACING)) + beside(2.0 * WIRE_SPACING, 0.2)
            }
            // Related wires of one kind become one line. A dashed one would be lost under a solid one.
            Obstacle::Track(other, _) if other.kind == self.kind => beside(REACH, if gap == 0.0 { 0.0 } else { 0.4 }),
            Obstacle::Track(..) => beside(WIRE_SPACING, 1.0) + beside(2.0 * WIRE_SPACING, 0.2),
        }
    }

    /// What a line through the points costs among these obstacles, its length included.
    pub(super) fn cost(self, points: &[Point], obstacles: impl Iterator<Item = (Rect, Obstacle)>) -> f32 {
        let stretches = || points.windows(2).filter(|pair| pair[0] != pair[1]);
        let mut cost: f32 = stretches().map(|pair| span(pair[0], pair[1])).sum();
        for (rect, obstacle) in obstacles {
            cost += stretches().map(|pair| self.toll(pair[0], pair[1], rect, obstacle)).sum::<f32>();
            if cost.is_infinite() {
                break;
            }
        }
        cost
    }
}

/// The length of the shortest right-angled line between two points.
pub(in crate::layout) fn span(a: Point, b: Point) -> f32 {
    (a.x - b.x).abs() + (a.y - b.y).abs()
}

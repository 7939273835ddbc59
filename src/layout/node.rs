//! A block at its place in the diagram, and the wires that leave it.

use crate::diagnostic::StatementId;
use crate::geometry::{Point, Rect};
use crate::layout::route::Ends;
use crate::layout::{Figure, Outlet};
use crate::model::Port;

/// The size of the circles that stand for the middle of a long wire.
pub const CONNECTOR_RADIUS: f32 = 10.0;

/// A block at its place. Its methods give places on the canvas; its figure is measured from `position`.
#[derive(Clone, Debug)]
pub struct Node {
    pub id: StatementId,
    /// Where the flow enters: the top of the symbol, on the axis.
    pub position: Point,
    pub figure: Box<Figure>,
    /// The wires that leave it.
    pub wires: Vec<Wire>,
    /// Round the figure and the wires.
    pub(super) extent: Rect,
}

/// What a wire stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WireKind {
    /// The way of the transact that entered the block. Solid.
    Own,
    /// The way of other transacts, such as copies and unlinked ones. Dashed.
    Others,
    /// One of the ways that a computed destination may lead. Dotted.
    Computed,
    /// It joins two MATCH blocks. Dashed, with no arrow.
    Partner,
    /// It joins a LINK or UNLINK to the shelf of its chain, which belongs to the block `to`. Dotted, with no arrow.
    Tie,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Wire {
    pub from: StatementId,
    /// The port that it leaves by. For a tie, the operand that names the chain.
    pub port: Port,
    pub to: StatementId,
    pub kind: WireKind,
    /// Its corners, from the port to the entry. Empty for a tie or a partner's line that has no way to go.
    pub points: Vec<Point>,
    /// Whether it is too long or too hemmed in to be drawn whole. Its second and third points are then the centres
    /// of a pair of connectors, with no line between them.
    pub is_broken: bool,
    pub(super) ends: Ends,
}

impl WireKind {
    /// Whether transacts travel along such a wire.
    pub fn carries_transacts(self) -> bool {
        !matches!(self, Self::Partner | Self::Tie)
    }
}

impl Wire {
    /// The lines that are drawn: one, or two for a broken wire.
    pub fn runs(&self) -> impl Iterator<Item = &[Point]> {
        let (first, second) = self.points.split_at(if self.is_broken { 2 } else { 0 });
        [first, second].into_iter().filter(|run| !run.is_empty())
    }

    /// The straight stretches that are drawn, each as a rectangle with no width or no height.
    pub fn stretches(&self) -> impl Iterator<Item = Rect> {
        self.runs().flat_map(|run| run.windows(2)).map(|pair| Rect::spanning(pair[0], pair[1]))
    }

    /// The centres of its two connectors, or nothing if it is whole.
    pub fn connectors(&self) -> &[Point] {
        if self.is_broken { &self.points[1..3] } else { &[] }
    }

    /// The squares round its connectors.
    pub fn connector_bounds(&self) -> impl Iterator<Item = Rect> {
        self.connectors().iter().map(|center| Rect::spanning(*center, *center).expanded(CONNECTOR_RADIUS))
    }

    /// How far a point is from the nearest part that is drawn.
    pub fn distance(&self, point: Point) -> f32 {
        let nearest = |Rect { min, max }| Point::new(point.x.max(min.x).min(max.x), point.y.max(min.y).min(max.y));
        self.stretches().map(|stretch| point.distance(nearest(stretch))).fold(f32::INFINITY, f32::min)
    }
}

impl Node {
    /// Round the symbol with its attachments.
    pub fn bounds(&self) -> Rect {
        self.figure.symbol.bounds.translated(self.position)
    }

    /// Round the part of the symbol that the flow runs through.
    pub fn body(&self) -> Rect {
        self.figure.symbol.body.translated(self.position)
    }

    /// Round the symbol, label, captions, comment, shelf and lanes.
    pub fn footprint(&self) -> Rect {
        self.figure.footprint.translated(self.position)
    }

    /// Round all of the block that is drawn before a run, but its wires.
    pub fn ink(&self) -> Rect {
        self.figure.ink.translated(self.position)
    }

    /// Round its footprint and its wires: all that is drawn for it.
    pub fn extent(&self) -> Rect {
        self.extent
    }

    pub fn label(&self) -> Option<Rect> {
        self.figure.label.as_ref().map(|label| label.bounds().translated(self.position))
    }

    pub fn comment(&self) -> Option<Rect> {
        self.figure.comment_bounds().map(|comment| comment.translated(self.position))
    }

    /// The shelf of a user chain, if this is the block that it stands beside.
    pub fn shelf(&self) -> Option<Rect> {
        self.figure.shelf.map(|shelf| shelf.translated(self.position))
    }

    /// The symbol, texts and shelf, which no wire crosses.
    pub fn solids(&self) -> impl Iterator<Item = Rect> {
        self.figure.solids().map(|solid| solid.translated(self.position))
    }

    /// Every way out, wired or not.
    pub fn outlets(&self) -> impl Iterator<Item = Outlet> {
        self.figure.outlets.iter().map(|outlet| Outlet {
            at: outlet.at + self.position,
            clear: outlet.clear + self.position,
            ..*outlet
        })
    }

    pub fn outlet(&self, port: Port) -> Option<Outlet> {
        self.outlets().find(|outlet| outlet.port == port)
    }

    /// Where the right end of its entry count goes, left of the symbol.
    pub fn count_anchor(&self) -> Point {
        self.position + Point::new(self.figure.count.max.x, self.figure.count.center().y)
    }

    /// Room right of the symbol for the transacts in the block, or for a gauge. A shelf takes its place.
    pub fn inside_lane(&self) -> Rect {
        self.figure.inside.translated(self.position)
    }

    /// Room right of the wire into the block, for the transacts that it refuses.
    pub fn waiting_lane(&self) -> Rect {
        self.figure.waiting.translated(self.position)
    }

    pub(super) fn measure(&mut self) {
        let connectors = self.wires.iter().flat_map(Wire::connector_bounds);
        let corners = Rect::around(self.wires.iter().flat_map(|wire| &wire.points).copied());
        self.extent = connectors.chain(corners).fold(self.footprint(), Rect::union);
    }
}

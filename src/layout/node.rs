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
    /// The kind of a broken wire that leads to it, if any does.
    pub(super) landing: Option<WireKind>,
    /// The height from which the highest wire into it comes straight down.
    pub(super) inflow_top: f32,
    /// Round the figure and the wires.
    pub(super) extent: Rect,
    /// The same without ties, which may lead to another segment.
    pub(super) framed: Rect,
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

    /// The part that is drawn from its port on: all of it, or as far as its first connector.
    pub fn first_run(&self) -> &[Point] {
        if self.is_broken { &self.points[..2] } else { &self.points }
    }

    /// The centre of the connector that it ends in, if it is broken.
    pub fn connector(&self) -> Option<Point> {
        self.is_broken.then(|| self.points[1])
    }

    /// How far a point is from the nearest part that is drawn.
    pub fn distance(&self, point: Point) -> f32 {
        let nearest = |Rect { min, max }| Point::new(point.x.max(min.x).min(max.x), point.y.max(min.y).min(max.y));
        self.stretches().map(|stretch| point.distance(nearest(stretch))).fold(f32::INFINITY, f32::min)
    }
}

impl Node {
    /// A node that is yet to be wired and measured.
    pub(super) fn new(id: StatementId, position: Point, figure: Figure) -> Self {
        let nowhere = Rect::default();
        Self {
            id,
            position,
            figure: Box::new(figure),
            wires: Vec::new(),
            landing: None,
            inflow_top: position.y,
            extent: nowhere,
            framed: nowhere,
        }
    }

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

    /// Whether a wire that turns down to the entry at the height `y` runs into one that comes from higher up.
    pub fn is_joined_at(&self, y: f32) -> bool {
        self.inflow_top < y
    }

    /// The end that all broken wires into the block share: the centre of a connector, a corner, and the entry.
    pub fn landing(&self) -> Option<([Point; 3], WireKind)> {
        self.landing.map(|kind| (self.landing_way(), kind))
    }

    /// The connector stands beside the entry if other wires may come from above.
    pub(super) fn landing_way(&self) -> [Point; 3] {
        let (center, corner) =
            if self.figure.plan.is_jumped_to { ((-28.0, -30.0), -30.0) } else { ((0.0, -30.0), -20.0) };
        [Point::new(center.0, center.1), Point::new(0.0, corner), Point::ZERO].map(|point| self.position + point)
    }

    /// Round its entry, its connectors, and those of its wires that `is_counted` picks.
    pub fn wire_bounds(&self, is_counted: impl Fn(&Wire) -> bool) -> Rect {
        let wires = self.wires.iter().filter(|wire| is_counted(wire));
        let circles = wires.clone().filter_map(Wire::connector).chain(self.landing().map(|([center, ..], _)| center));
        let corners = wires.flat_map(Wire::first_run).map(|corner| Rect::spanning(*corner, *corner));
        corners.chain(circles.map(connector_bounds)).fold(Rect::spanning(self.position, self.position), Rect::union)
    }

    /// Moves it and its wires by `offset`, to `position`.
    pub(super) fn carry(&mut self, offset: Point, position: Point) {
        for wire in &mut self.wires {
            wire.points.iter_mut().for_each(|point| *point += offset);
            wire.ends = wire.ends.translated(offset);
        }
        (self.position, self.inflow_top) = (position, self.inflow_top + offset.y);
        (self.extent, self.framed) = (self.extent.translated(offset), self.framed.translated(offset));
    }

    pub(super) fn measure(&mut self) {
        self.extent = self.footprint().union(self.wire_bounds(|_| true));
        self.framed = self.footprint().union(self.wire_bounds(|wire| wire.kind != WireKind::Tie));
    }
}

pub(super) fn connector_bounds(center: Point) -> Rect {
    Rect::spanning(center, center).expanded(CONNECTOR_RADIUS)
}

//! The marks of editing: round selected blocks, on ports and wires, and where a drag would land.

use super::moving::Landing;
use crate::diagnostic::StatementId;
use crate::drawing::{Color, Detail, Drawing, Paint, Stroke, Theme};
use crate::editor::Editor;
use crate::geometry::{GRID, Point, Rect};
use crate::layout::{Node, Plug};
use crate::model::Port;
use crate::model::edit::Source;

/// In points of the screen.
pub(super) const PORT_RADIUS: f32 = 4.5;

/// What the editor draws besides the diagram. Its lines are as wide at any zoom.
pub(super) struct Marks<'a> {
    pub drawing: Drawing,
    pub editor: &'a Editor,
    pub theme: &'a Theme,
    /// A point of the screen, in the diagram's units.
    pub pixel: f32,
    pub visible: Rect,
    pub detail: Detail,
}

impl Marks<'_> {
    /// Close enough to the symbol to pass under its label.
    pub(super) fn halo(&mut self, node: &Node, ink: Color) {
        let rect = node.bounds().expanded(4.0_f32.max(1.5 * self.pixel));
        match self.detail {
            _ if !rect.intersects(self.visible) => {}
            Detail::Patches => self.drawing.rect(rect, 0.0, Paint::fill(ink.faded(0.6))),
            _ => self.drawing.rect(rect, 6.0, Paint::new(ink.faded(0.12), Stroke::solid(ink, 1.5 * self.pixel))),
        }
    }

    /// Behind a block that was found.
    pub(super) fn glow(&mut self, node: &Node) {
        let rect = node.bounds().expanded(11.0_f32.max(4.0 * self.pixel));
        if rect.intersects(self.visible) {
            self.drawing.rect(rect, 12.0, Paint::fill(self.theme.warning.faded(0.3)));
        }
    }

    pub(super) fn breakpoints(&mut self, blocks: &[StatementId]) {
        let nodes = blocks.iter().filter_map(|id| self.editor.diagram().node(*id));
        for node in nodes.filter(|node| node.bounds().intersects(self.visible)) {
            let paint = Paint::new(self.theme.error, Stroke::solid(self.theme.surface, 1.5));
            self.drawing.circle(
                Point::new(node.body().min.x, node.body().max.y - 2.0),
                6.0_f32.max(3.0 * self.pixel),
                paint,
            );
        }
    }

    pub(super) fn ports(&mut self, node: &Node, hovered: Option<Source>) {
        for (source, outlet) in self.editor.sources(node).filter(|_| self.detail == Detail::Full) {
            let is_hovered = hovered == Some(source);
            let fill = if is_hovered || outlet.plug == Plug::Wired { self.theme.accent } else { self.theme.surface };
            let radius = PORT_RADIUS * self.pixel * if is_hovered { 1.4 } else { 1.0 };
            self.drawing.circle(
                outlet.at,
                radius,
                Paint::new(fill, Stroke::solid(self.theme.accent, 1.5 * self.pixel)),
            );
        }
    }

    /// Lights up the wire of a port, or its stub if it has none.
    pub(super) fn wire(&mut self, source: Source, ink: Color) {
        let Some(node) = self.editor.diagram().node(source.block) else { return };
        let stroke = Stroke::solid(ink.faded(0.75), 3.5 * self.pixel);
        let wires = node.wires.iter().filter(|wire| wire.port == source.port);
        wires.flat_map(|wire| wire.runs()).for_each(|run| self.drawing.line(run, stroke));
        if let Some(outlet) = node.outlet(source.port).filter(|outlet| outlet.plug == Plug::Missing) {
            self.drawing.line([outlet.at, outlet.clear], stroke);
            self.drawing.circle(outlet.clear, 7.0, Paint::fill(ink));
        }
    }

    /// A wire on its way from a port to a point.
    pub(super) fn loose_wire(&mut self, source: Source, to: Point, ink: Color) {
        let Some(outlet) = self.editor.diagram().node(source.block).and_then(|node| node.outlet(source.port)) else {
            return;
        };
        let (start, above) = (outlet.clear, to.y - 2.0 * GRID);
        let mut points = vec![outlet.at, start];
        if above < start.y || (to.x - start.x) * outlet.side.direction().x < 0.0 {
            // It goes round its own block, and enters the other from above.
            let aside = if start.x == outlet.at.x { start.x.min(to.x) - 96.0 } else { start.x };
            points.extend([Point::new(aside, start.y), Point::new(aside, above), Point::new(to.x, above)]);
        } else {
            points.push(Point::new(to.x, start.y));
        }
        points.push(to - Point::new(0.0, 4.0));
        points.dedup();
        self.drawing.line(points, Stroke::solid(ink, 2.0 * self.pixel));
        self.drawing.arrowhead(Point::new(to.x, above), to, ink);
        self.drawing.circle(outlet.at, PORT_RADIUS * self.pixel, Paint::fill(ink));
    }

    pub(super) fn landing(&mut self, landing: &Landing) {
        if let Some(source) = landing.source {
            self.wire(source, self.theme.accent);
            return self.insertion_bar(source, landing.snap.at);
        }
        for [from, to] in &landing.snap.guides {
            let Rect { min, max } = Rect::spanning(*from, *to);
            let beyond = if min.x == max.x { Point::new(0.0, 72.0) } else { Point::new(96.0, 0.0) };
            self.drawing.line([min - beyond, max + beyond], Stroke::dashed(self.theme.guide, self.pixel));
        }
    }

    /// Shows where a block would go in. It is wider than the block, which hides a short wire.
    fn insertion_bar(&mut self, source: Source, entry: Point) {
        let outlet = self.editor.diagram().node(source.block).and_then(|node| node.outlet(source.port));
        let Some(outlet) = outlet.filter(|outlet| source.port == Port::Down && outlet.clear.distance(entry) < 96.0)
        else {
            return;
        };
        let ends = [-112.0, 112.0].map(|x| outlet.clear + Point::new(x, 0.0));
        self.drawing.line(ends, Stroke::solid(self.theme.accent, 2.5 * self.pixel));
        ends.into_iter().for_each(|end| self.drawing.circle(end, 4.0 * self.pixel, Paint::fill(self.theme.accent)));
    }
}

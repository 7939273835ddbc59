//! What a point of the diagram means to a gesture: a port, a wire to drop on, a place to snap to.
//!
//! Each `reach` is how near counts as on it, in the diagram's units.

use super::Editor;
use super::building::place_under;
use crate::diagnostic::StatementId;
use crate::geometry::{Point, Rect};
use crate::language::Jump;
use crate::layout::{Node, Outlet, Plug, WireKind};
use crate::model::Port;
use crate::model::edit::Source;

/// The room under a free lower port in which a dropped block is wired to it, measured from the port.
const CATCHMENT: Rect = Rect::new(-72.0, -8.0, 72.0, 104.0);

/// A line that shows two blocks to be aligned.
pub type Guide = [Point; 2];

/// Where a dragged block comes to rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snap {
    pub at: Point,
    pub guides: Vec<Guide>,
}

impl Editor {
    /// The ports of a block from which a wire can be drawn.
    pub fn sources<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = (Source, Outlet)> {
        let sources = node.outlets().map(|outlet| (Source { block: node.id, port: outlet.port }, outlet));
        sources.filter(|(source, _)| source.jump(&self.document).is_some())
    }

    /// The nearest port. The ring at the end of an unwired exit counts as its port.
    pub fn source_at(&self, point: Point, reach: f32) -> Option<Source> {
        let near = self.diagram.nodes_seen_in(Rect::spanning(point, point).expanded(reach));
        let distances = near.flat_map(|node| self.sources(node)).map(|(source, outlet)| {
            let ring = if outlet.plug == Plug::Missing { outlet.clear } else { outlet.at };
            (outlet.at.distance(point).min(ring.distance(point)), source)
        });
        nearest(distances, reach)
    }

    /// The port whose wire passes here, if it is one that can be cut.
    pub fn wire_at(&self, point: Point, reach: f32) -> Option<Source> {
        let wire = self.diagram.wire_at(point, reach).filter(|wire| wire.kind != WireKind::Computed)?;
        Some(Source { block: wire.from, port: wire.port }).filter(|source| source.jump(&self.document).is_some())
    }

    /// The wire or free port that a block would be put on if it were dropped here.
    pub fn drop_target(&self, point: Point, reach: f32, is_dragged: impl Fn(StatementId) -> bool) -> Option<Source> {
        let around = Rect::spanning(point, point).expanded(reach.max(CATCHMENT.max.y));
        let mut candidates = Vec::new();
        for node in self.diagram.nodes_seen_in(around).filter(|node| !is_dragged(node.id)) {
            for (source, outlet) in self.sources(node) {
                if source.jump(&self.document) == Some(Jump::Partner) {
                    continue;
                }
                let wires =
                    node.wires.iter().filter(|wire| wire.port == source.port && wire.kind != WireKind::Computed);
                candidates.extend(
                    wires.filter(|wire| wire.kind.carries_transacts()).map(|wire| (wire.distance(point), source)),
                );
                if outlet.plug == Plug::Missing {
                    let is_caught = source.port == Port::Down && CATCHMENT.translated(outlet.at).contains(point);
                    let distance = outlet.clear.distance(point);
                    candidates.push((if is_caught { distance.min(reach) } else { distance }, source));
                }
            }
        }
        nearest(candidates.into_iter(), reach)
    }

    /// Where a block's entry goes when it is put on the lower port of this one.
    pub fn place_under(&self, block: StatementId) -> Option<Point> {
        self.diagram.node(block).map(place_under)
    }

    /// Aligns a block's entry with the axis or the top of a block in `visible`, or else with the grid.
    pub fn snap(&self, wanted: Point, reach: f32, visible: Rect, is_dragged: impl Fn(StatementId) -> bool) -> Snap {
        let others = self.diagram.nodes_in(visible).filter(|node| !is_dragged(node.id));
        let others: Vec<Point> = others.map(|node| node.position).collect();
        let aligned = |along: fn(Point) -> f32| {
            let near = others.iter().filter(|other| (along(**other) - along(wanted)).abs() <= reach);
            nearest(near.map(|other| (other.distance(wanted), *other)), f32::INFINITY)
        };
        let (column, row, grid) = (aligned(|point| point.x), aligned(|point| point.y), wanted.snapped());
        let at = Point::new(column.unwrap_or(grid).x, row.unwrap_or(grid).y);
        Snap { at, guides: column.into_iter().chain(row).map(|other| [other, at]).collect() }
    }

    /// The block that is nearest in a direction, such as (1, 0) for right, favouring those straight ahead.
    pub fn neighbour(&self, block: StatementId, direction: Point) -> Option<StatementId> {
        let from = self.diagram.node(block)?.position;
        let scores = self.diagram.nodes().iter().filter_map(|node| {
            let way = node.position - from;
            let (ahead, aside) = (way.x * direction.x + way.y * direction.y, way.x * direction.y - way.y * direction.x);
            (ahead > 0.0).then_some((ahead + 3.0 * aside.abs(), node.id))
        });
        nearest(scores, f32::INFINITY)
    }
}

fn nearest<T>(candidates: impl Iterator<Item = (f32, T)>, reach: f32) -> Option<T> {
    candidates.filter(|(distance, _)| *distance <= reach).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, thing)| thing)
}

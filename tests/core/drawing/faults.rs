//! What must never be seen in a diagram.

use gpss_canvas::geometry::{Point, Rect};
use gpss_canvas::layout::{CONNECTOR_RADIUS, Diagram, WIRE_SPACING, Wire};

/// Blocks, labels, comments or shelves that cover each other.
pub fn overlaps(diagram: &Diagram) -> Vec<String> {
    let mut faults = Vec::new();
    for (index, node) in diagram.nodes().iter().enumerate() {
        for other in diagram.nodes()[..index].iter().filter(|other| other.ink().intersects(node.ink())) {
            if node.solids().any(|solid| other.solids().any(|other| solid.intersects(other))) {
                faults.push(format!("{:?} covers {:?}", node.id, other.id));
            }
        }
    }
    faults
}

/// Wires that are not right-angled, miss their ends, cross something solid, or run too close to each other.
pub fn wire_faults(diagram: &Diagram) -> Vec<String> {
    let mut faults = Vec::new();
    let wires: Vec<&Wire> = diagram.wires().filter(|wire| !wire.points.is_empty()).collect();
    for (index, wire) in wires.iter().enumerate() {
        let mut fault =
            |what: String| faults.push(format!("{:?} to {:?} {what}: {:?}", wire.from, wire.to, wire.points));
        let (from, to) = (diagram.node(wire.from).unwrap(), diagram.node(wire.to).unwrap());
        if wire.stretches().any(|stretch| stretch.width() > 0.0 && stretch.height() > 0.0) {
            fault("slants".into());
        }
        let ends = [wire.points[0], *wire.points.last().unwrap()];
        if wire.kind.carries_transacts() && ends != [from.outlet(wire.port).unwrap().at, to.position] {
            fault("misses an end".into());
        }
        let circle = |center: Point| Rect::spanning(center, center).expanded(CONNECTOR_RADIUS);
        let pieces: Vec<Rect> = wire.stretches().collect();
        for (place, piece) in pieces.iter().copied().chain(wire.connector().map(circle)).enumerate() {
            for node in diagram.nodes().iter().filter(|node| node.ink().intersects(piece)) {
                // A port may lie inside the rectangle round its symbol.
                let is_own_end = (place == 0 && node.id == from.id) || (place + 1 == pieces.len() && node.id == to.id);
                if node.solids().any(|solid| solid.intersects(piece) && !(is_own_end && solid == node.bounds())) {
                    fault(format!("crosses {:?}", node.id));
                }
            }
        }
        let is_foreign = |other: &&&Wire| other.to != wire.to && (other.from, other.port) != (wire.from, wire.port);
        for other in wires[..index].iter().filter(is_foreign) {
            if pieces.iter().any(|a| other.stretches().any(|b| run_together(*a, b))) {
                fault(format!("runs along the wire from {:?}", other.from));
            }
        }
    }
    faults
}

fn run_together(a: Rect, b: Rect) -> bool {
    let is_close = |a: f32, b: f32| (a - b).abs() < WIRE_SPACING - 0.01;
    let level = a.height() + b.height() == 0.0 && is_close(a.min.y, b.min.y) && a.min.x < b.max.x && b.min.x < a.max.x;
    let upright = a.width() + b.width() == 0.0 && is_close(a.min.x, b.min.x) && a.min.y < b.max.y && b.min.y < a.max.y;
    level || upright
}

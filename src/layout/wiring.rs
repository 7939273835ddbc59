//! Keeps all wires routed while blocks come, go and move.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::StatementId;
use crate::geometry::{GRID, Point, Rect};
use crate::layout::buckets::Buckets;
use crate::layout::graph::{Graph, Link};
use crate::layout::node::connector_bounds;
use crate::layout::route::{Ends, Net, Obstacle, Router, span};
use crate::layout::{CONNECTOR_RADIUS, Node, Plug, Side, WIRE_SPACING, Wire, WireKind};
use crate::model::Port;

/// How far above a block the wires that jump to it join the flow.
const JOIN_HEIGHT: f32 = 24.0;

/// Wires this close to where a block was or is are routed anew.
const DISTURBANCE: f32 = 20.0;

/// The work that one update may spend searching for ways: so much, and so much more for each wire, up to a limit.
/// Wires that it does not stretch to become connectors. A unit takes some tens of nanoseconds.
const BASE_BUDGET: usize = 80_000;
const BUDGET_PER_WIRE: usize = 5_000;
const MAX_BUDGET: usize = 1_500_000;

/// A wire that cannot get out or in pushes aside those at its ends. They may do the same, up to so many times over.
const MAX_EVICTIONS: u8 = 2;

#[derive(Clone, Debug, Default)]
pub(super) struct Wiring {
    obstacles: Buckets<Obstacle>,
    /// Where blocks have been lifted from since the last update.
    vacated: Vec<Rect>,
}

/// A wire to be routed, and the way that it went if both its ends have moved alike.
struct Job {
    node: usize,
    wire: usize,
    former: Option<Vec<Point>>,
    /// How many wires in a row have each pushed the next out of their way to make this job.
    evictions: u8,
}

impl Wiring {
    /// For nodes whose wires are routed already.
    pub fn of(nodes: &[Node]) -> Self {
        let landing = |node: &Node| node.landing().map(|(way, _)| (landing_bounds(way), Obstacle::Landing(node.id)));
        let wires = nodes
            .iter()
            .flat_map(|node| node.wires.iter().enumerate())
            .flat_map(|(number, wire)| obstacles_of_wire(wire, number));
        let mut wiring = Self::default();
        for (rect, obstacle) in nodes.iter().flat_map(obstacles_of).chain(nodes.iter().filter_map(landing)).chain(wires)
        {
            wiring.obstacles.insert(rect, obstacle);
        }
        wiring
    }

    /// Takes a block out of the way, before it moves, changes or goes.
    pub fn lift(&mut self, node: &Node) {
        use Obstacle::*;
        for (rect, _) in obstacles_of(node) {
            self.obstacles.remove(
                rect,
                |other| matches!(other, Solid(id) | Lane(id) | Stub(id, _) | Approach(id) if *id == node.id),
            );
        }
        self.lift_landing(node);
        self.vacated.push(node.footprint());
    }

    fn lift_landing(&mut self, node: &Node) {
        if node.landing.is_some() {
            self.obstacles.remove(
                landing_bounds(node.landing_way()),
                |other| matches!(other, Obstacle::Landing(id) if *id == node.id),
            );
        }
    }

    /// Takes the wires of a block out of the way.
    pub fn lift_wires(&mut self, node: &Node) {
        node.wires.iter().enumerate().for_each(|(number, wire)| self.lift_wire(wire, number));
    }

    fn lift_wire(&mut self, wire: &Wire, number: usize) {
        for (rect, _) in obstacles_of_wire(wire, number) {
            self.obstacles.remove(rect, |other| wire_of(*other) == Some((wire.from, number)));
        }
    }

    /// Sets down the `changed` blocks and routes every wire that they concern.
    pub fn update(
        &mut self,
        graph: &Graph,
        nodes: &mut [Node],
        indices: &FxHashMap<StatementId, usize>,
        changed: &[bool],
        is_same_graph: bool,
    ) {
        let mut areas = std::mem::take(&mut self.vacated);
        for node in nodes.iter().zip(changed).filter_map(|(node, is_changed)| is_changed.then_some(node)) {
            obstacles_of(node).for_each(|(rect, obstacle)| self.obstacles.insert(rect, obstacle));
            areas.push(node.footprint());
        }
        // When every block has changed, every wire is routed anew anyway.
        let near = if changed.contains(&false) { &areas[..] } else { &[] };
        let disturbed: FxHashSet<(StatementId, usize)> = near
            .iter()
            .flat_map(|area| self.obstacles.within(area.expanded(DISTURBANCE)))
            .filter_map(|(_, obstacle)| wire_of(obstacle))
            .collect();
        let whole_area = areas.into_iter().reduce(Rect::union);

        let mut jobs = Vec::new();
        let mut keeps_landing = vec![false; nodes.len()];
        for (index, vertex) in graph.vertices.iter().enumerate() {
            let is_renewed = (changed[index] || !is_same_graph) && self.renew_wires(graph, nodes, index);
            for (number, link) in vertex.links.iter().enumerate() {
                let wire = &nodes[index].wires[number];
                let is_stuck = (wire.is_broken || wire.points.is_empty()) && wire.ends.is_in_reach();
                let may_be_freed = is_stuck
                    && whole_area.is_some_and(|area| {
                        area.intersects(Rect::spanning(wire.ends.port, wire.ends.entry).expanded(1.0))
                    });
                if is_renewed
                    || changed[index]
                    || changed[link.to]
                    || may_be_freed
                    || disturbed.contains(&(vertex.id, number))
                {
                    let ends = ends_of(&nodes[index], &nodes[link.to], link);
                    let wire = &mut nodes[index].wires[number];
                    self.lift_wire(wire, number);
                    jobs.push(Job { node: index, wire: number, former: carried_along(wire, ends), evictions: 0 });
                    wire.ends = ends;
                } else {
                    keeps_landing[link.to] |= wire.is_broken;
                }
            }
        }
        nodes.iter().zip(keeps_landing).filter(|(_, keeps)| !keeps).for_each(|(node, _)| self.lift_landing(node));
        let mut stale = changed.to_vec();
        self.route(nodes, indices, jobs, &mut stale);
        note_arrivals(graph, nodes, &stale);
    }

    /// Gives a block one unrouted wire for each of its links, unless it has just those wires already.
    fn renew_wires(&mut self, graph: &Graph, nodes: &mut [Node], index: usize) -> bool {
        let (links, node) = (&graph.vertices[index].links, &mut nodes[index]);
        let wanted = || links.iter().map(|link| (link.port, graph.vertices[link.to].id, link.kind));
        if wanted().eq(node.wires.iter().map(|wire| (wire.port, wire.to, wire.kind))) {
            return false;
        }
        self.lift_wires(node);
        let from = node.id;
        let unrouted = |(port, to, kind)| Wire {
            from,
            port,
            to,
            kind,
            points: Vec::new(),
            is_broken: false,
            ends: Ends::default(),
        };
        node.wires = wanted().map(unrouted).collect();
        node.measure();
        true
    }

    /// Does the jobs, and marks as `stale` each block whose wires it has touched.
    fn route(
        &mut self,
        nodes: &mut [Node],
        indices: &FxHashMap<StatementId, usize>,
        mut jobs: Vec<Job>,
        stale: &mut [bool],
    ) {
        // Connectors go first, as they have no choice of place. Then short wires, so that long ones go round them.
        jobs.sort_by_cached_key(|job| {
            let Wire { ends, kind, .. } = nodes[job.node].wires[job.wire];
            (ends.is_in_reach(), job.former.is_none(), !kind.carries_transacts(), span(ends.port, ends.entry) as u32)
        });
        let mut budget = (BASE_BUDGET + BUDGET_PER_WIRE * jobs.len()).min(MAX_BUDGET);
        let mut jobs = VecDeque::from(jobs);
        while let Some(Job { node, wire: number, former, evictions }) = jobs.pop_front() {
            let wires = &nodes[node].wires;
            let (net, ends) = (net_of(&wires[number]), wires[number].ends);
            let mut way = Router { obstacles: &self.obstacles, net, ends }.route(former, &mut budget);
            let is_essential = net.kind.carries_transacts();
            let landing = nodes[indices[&net.to]].landing_way();
            let broken = || broken_way(ends, &wires[..number], landing);
            if way.is_none() && is_essential && evictions < MAX_EVICTIONS {
                let start = connector_bounds(broken()[1]).union(Rect::spanning(ends.port, ends.clear));
                let areas = [start, landing_bounds(landing).union(Rect::spanning(ends.join, ends.entry))];
                let evicted = self.evict(nodes, indices, areas, net.to);
                if !evicted.is_empty() {
                    way = Router { obstacles: &self.obstacles, net, ends }.route(None, &mut budget);
                }
                jobs.extend(evicted.into_iter().map(|(node, wire)| Job {
                    node,
                    wire,
                    former: None,
                    evictions: evictions + 1,
                }));
            }
            let is_broken = way.is_none() && is_essential;
            let mut points = if is_broken { broken() } else { way.unwrap_or_default() };
            if let (WireKind::Tie, Some(shelf)) = (net.kind, nodes[indices[&net.to]].shelf()) {
                enter_straight(&mut points, shelf);
            }
            let wire = &mut nodes[node].wires[number];
            (wire.is_broken, wire.points, stale[node]) = (is_broken, points, true);
            obstacles_of_wire(wire, number).for_each(|(rect, obstacle)| self.obstacles.insert(rect, obstacle));
            let landing = landing_bounds(landing);
            if is_broken && !self.obstacles.within(landing).any(|(rect, _)| rect == landing) {
                self.obstacles.insert(landing, Obstacle::Landing(net.to));
            }
        }
    }

    /// Lifts the whole wires that pass these areas on their way to any block but `to`, and says which they are.
    fn evict(
        &mut self,
        nodes: &[Node],
        indices: &FxHashMap<StatementId, usize>,
        areas: [Rect; 2],
        to: StatementId,
    ) -> Vec<(usize, usize)> {
        let near = areas.into_iter().flat_map(|area| self.obstacles.within(area.expanded(WIRE_SPACING)));
        let mut wires: Vec<_> =
            near.filter_map(|(_, obstacle)| wire_of(obstacle)).map(|(id, number)| (indices[&id], number)).collect();
        wires.retain(|&(node, number)| !nodes[node].wires[number].is_broken && nodes[node].wires[number].to != to);
        wires.sort_unstable();
        wires.dedup();
        wires.iter().for_each(|&(node, number)| self.lift_wire(&nodes[node].wires[number], number));
        wires
    }
}

/// Tells each block how its wires arrive, and measures those for which that has changed or that are `stale`.
fn note_arrivals(graph: &Graph, nodes: &mut [Node], stale: &[bool]) {
    let mut arrivals = vec![(None, f32::INFINITY); nodes.len()];
    for (node, vertex) in nodes.iter().zip(&graph.vertices) {
        for (wire, link) in node.wires.iter().zip(&vertex.links) {
            if let (true, [.., corner, _]) = (wire.kind.carries_transacts(), &wire.points[..]) {
                let (landing, top) = &mut arrivals[link.to];
                (*landing, *top) = (landing.or(wire.is_broken.then_some(wire.kind)), top.min(corner.y));
            }
        }
    }
    for ((node, (landing, top)), is_stale) in nodes.iter_mut().zip(arrivals).zip(stale) {
        node.inflow_top = top;
        if std::mem::replace(&mut node.landing, landing) != landing || *is_stale {
            node.measure();
        }
    }
}

fn net_of(wire: &Wire) -> Net {
    Net { from: wire.from, port: wire.port, to: wire.to, kind: wire.kind }
}

/// Leaves out the landing of a broken wire, which belongs to the block that it leads to.
fn obstacles_of_wire(wire: &Wire, number: usize) -> impl Iterator<Item = (Rect, Obstacle)> {
    let (net, number) = (net_of(wire), number as u32);
    let tracks =
        wire.first_run().windows(2).map(move |pair| (Rect::spanning(pair[0], pair[1]), Obstacle::Track(net, number)));
    tracks.chain(wire.connector().map(|center| (connector_bounds(center), Obstacle::Connector(net, number))))
}

fn landing_bounds([center, corner, _]: [Point; 3]) -> Rect {
    connector_bounds(center).union(Rect::spanning(corner, corner))
}

/// The block and number of the wire that an obstacle is part of.
fn wire_of(obstacle: Obstacle) -> Option<(StatementId, usize)> {
    match obstacle {
        Obstacle::Track(net, number) | Obstacle::Connector(net, number) => Some((net.from, number as usize)),
        _ => None,
    }
}

fn obstacles_of(node: &Node) -> impl Iterator<Item = (Rect, Obstacle)> {
    let (id, figure) = (node.id, &node.figure);
    let stubs = figure.outlets.iter().filter_map(move |outlet| {
        let stub = Rect::spanning(outlet.at, outlet.clear);
        let rect = match (outlet.plug, outlet.side) {
            (Plug::Missing | Plug::Computed, _) => stub.expanded(4.0),
            (Plug::Wired, Side::Left | Side::Right) => stub,
            _ => return None,
        };
        Some((rect, Obstacle::Stub(id, outlet.port)))
    });
    let approach = if figure.plan.is_jumped_to {
        Rect::new(-12.0, -JOIN_HEIGHT, 12.0, 0.0)
    } else {
        Rect::new(-4.0, -10.0, 4.0, 0.0)
    };
    let solids = figure.solids().map(move |rect| (rect, Obstacle::Solid(id)));
    let lanes = figure.busy_lanes().map(move |rect| (rect, Obstacle::Lane(id)));
    let all = solids.chain(lanes).chain(stubs).chain([(approach, Obstacle::Approach(id))]);
    all.map(|(rect, obstacle)| (rect.translated(node.position), obstacle))
}

fn ends_of(from: &Node, to: &Node, link: &Link) -> Ends {
    if let (WireKind::Tie, Some(shelf)) = (link.kind, to.shelf()) {
        return tie_ends(from, to, shelf);
    }
    let (port, clear) =
        from.outlet(link.port).map_or((from.position, from.position), |outlet| (outlet.at, outlet.clear));
    if let (WireKind::Partner, Some(partner)) = (link.kind, to.outlet(Port::Side(0))) {
        return Ends { port, clear, join: partner.clear, entry: partner.at };
    }
    let height = if to.figure.plan.is_jumped_to || to.figure.label.is_some() { JOIN_HEIGHT } else { 16.0 };
    Ends { port, clear, join: to.position - Point::new(0.0, height), entry: to.position }
}

/// A tie leaves the side of the tray. It meets the side of the shelf next to it, and the top or foot of any other.
fn tie_ends(from: &Node, keeper: &Node, shelf: Rect) -> Ends {
    let port = Point::new(from.bounds().max.x, from.position.y + 40.0);
    let clear = port + Point::new(8.0, 0.0);
    // Between the lanes and the comments of the blocks in line with the keeper.
    let x = (keeper.position.x + 288.0).max(shelf.min.x + 16.0);
    let (entry, outward) = if from.id == keeper.id {
        (Point::new(shelf.min.x, port.y), Point::new(-8.0, 0.0))
    } else if port.y > shelf.center().y {
        (Point::new(x, shelf.max.y), Point::new(0.0, 8.0))
    } else {
        (Point::new(x, shelf.min.y), Point::new(0.0, -12.0))
    };
    Ends { port, clear, join: entry + outward, entry }
}

/// A tie may meet its shelf anywhere along the top or foot, so one that has gone round something need not step back.
fn enter_straight(points: &mut Vec<Point>, shelf: Rect) {
    if let [.., before, turn, _, entry] = points[..]
        && before.x == turn.x
        && (before.y - turn.y) * (turn.y - entry.y) > 0.0
        && (shelf.min.x + GRID..=shelf.max.x - GRID).contains(&turn.x)
        && (turn.y - entry.y).abs() <= 2.0 * GRID
    {
        points.truncate(points.len() - 3);
        points.push(Point::new(turn.x, entry.y));
    }
}

/// The way that a wire went, moved along with its ends if both have moved alike.
fn carried_along(wire: &Wire, ends: Ends) -> Option<Vec<Point>> {
    let offset = ends.port - wire.ends.port;
    let is_carried =
        offset != Point::ZERO && !wire.is_broken && wire.points.len() > 2 && wire.ends.translated(offset) == ends;
    is_carried.then(|| wire.points.iter().map(|point| *point + offset).collect())
}

/// The points of a broken wire. Connectors at one side of a block stand in a row, until the row is full.
fn broken_way(Ends { port, clear, .. }: Ends, earlier: &[Wire], landing: [Point; 3]) -> Vec<Point> {
    const LONGEST_ROW: usize = 4;
    let is_alongside = |wire: &&Wire| {
        (wire.is_broken || !wire.ends.is_in_reach()) && wire.ends.clear.x == clear.x && port.y == clear.y
    };
    let place = earlier.iter().filter(is_alongside).count().min(LONGEST_ROW - 1) as f32;
    let beyond = CONNECTOR_RADIUS - 4.0 + place * (2.0 * CONNECTOR_RADIUS + 2.0);
    let center = clear + (clear - port) * (beyond / port.distance(clear).max(1.0));
    [port, center].into_iter().chain(landing).collect()
}

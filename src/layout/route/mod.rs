//! Finds a right-angled way for one wire among symbols, text and the wires that are there already.
//!
//! Most wires are straight or go round by one upright channel. A search finds the rest, within a budget of work.
//! It knows nothing of GPSS.

mod cost;
mod maze;

pub use cost::WIRE_SPACING;
pub(super) use cost::{Net, Obstacle, span};

use crate::geometry::{GRID, Point, Rect};
use crate::layout::buckets::Buckets;
use cost::{BEND, REACH};

/// Blocks farther apart than this, across plus down, are joined by a pair of connectors and not by a line.
pub const MAX_WIRE_SPAN: f32 = 3200.0;

/// How far a wire may stray to the side of its ends, and above or below them.
const DETOUR: Point = Point::new(640.0, 192.0);

/// Two blocks whose axes are this far apart have room for a wire between them, unless they are very wide.
const SIDE_BY_SIDE: f32 = 256.0;

/// Where a wire must begin and end. It is straight from `port` to `clear` and from `join` to `entry`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Ends {
    pub port: Point,
    pub clear: Point,
    pub join: Point,
    pub entry: Point,
}

impl Ends {
    pub fn is_in_reach(&self) -> bool {
        span(self.clear, self.join) <= MAX_WIRE_SPAN
    }

    pub fn translated(self, offset: Point) -> Self {
        Self {
            port: self.port + offset,
            clear: self.clear + offset,
            join: self.join + offset,
            entry: self.entry + offset,
        }
    }
}

pub(super) struct Router<'a> {
    pub obstacles: &'a Buckets<Obstacle>,
    pub net: Net,
    pub ends: Ends,
}

impl Router<'_> {
    /// The corners of the wire, from port to entry. `former` is a way to keep if it is still free.
    pub fn route(&self, former: Option<Vec<Point>>, budget: &mut usize) -> Option<Vec<Point>> {
        let Ends { port, clear, join, entry } = self.ends;
        if !self.ends.is_in_reach() {
            return None;
        }
        let is_ahead = (entry.x - port.x) * (clear.x - port.x) + (entry.y - port.y) * (clear.y - port.y) > 0.0;
        let is_in_line = (port.x == entry.x && clear.x == port.x && join.x == port.x)
            || (port.y == entry.y && clear.y == port.y && join.y == port.y);
        if is_in_line && is_ahead && self.is_free(&[port, entry], true) {
            return Some(vec![port, entry]);
        }
        // The next block stands so close below that the two stubs would pass each other.
        // A step is too cramped for an arrow in a very low gap, and blocks far apart have room for a bend instead.
        let is_step_best = entry.y - port.y >= 3.0 * GRID || (entry.x - port.x).abs() < SIDE_BY_SIDE;
        let is_downward = port.x == clear.x && entry.x == join.x && port.y < entry.y && join.y < entry.y;
        if is_downward && join.y < clear.y && is_step_best {
            let heights = [port.y.midpoint(entry.y), join.y].into_iter().filter(|y| *y > port.y);
            let mut steps = heights.map(|y| vec![port, Point::new(port.x, y), Point::new(entry.x, y), entry]);
            if let Some(step) = steps.find(|step| self.is_free(step, true)) {
                return Some(simplified(step));
            }
        }
        if !self.is_free(&[port, clear], true) || !self.is_free(&[join, entry], true) {
            return None;
        }
        if let Some(points) = former
            && let [_, middle @ .., _] = &points[..]
            && self.is_free(&[&[clear], middle, &[join]].concat(), false)
        {
            return Some(points);
        }
        let Rect { min, max } = Rect::spanning(clear, join);
        let window = Rect { min: min - DETOUR, max: max + DETOUR };
        let middle = self.by_channel(window).or_else(|| {
            *budget = budget.checked_sub(1)?;
            let obstacles: Vec<_> = self.obstacles.within(window.expanded(REACH)).collect();
            maze::search(self.net, &self.ends, window, &obstacles, budget)
        })?;
        Some(simplified([&[port], &middle[..], &[entry]].concat()))
    }

    /// Whether a line may be drawn. One that `touches_ends` must, and does not mind the symbols that it joins.
    fn is_free(&self, points: &[Point], touches_ends: bool) -> bool {
        let (Net { from, to, .. }, Ends { port, clear, entry, .. }) = (self.net, self.ends);
        let is_own = |(rect, obstacle): &(Rect, Obstacle)| match *obstacle {
            Obstacle::Solid(id) => {
                (id == from && rect.expanded(GRID).intersects(Rect::spanning(port, clear)))
                    || (id == to && rect.expanded(1.0).contains(entry))
            }
            Obstacle::Stub(id, _) | Obstacle::Approach(id) => id == from || id == to,
            _ => false,
        };
        points.windows(2).all(|pair| {
            let near = self.obstacles.within(Rect::spanning(pair[0], pair[1]).expanded(WIRE_SPACING));
            self.net.cost(pair, near.filter(|thing| !(touches_ends && is_own(thing)))).is_finite()
        })
    }

    /// The cheapest way that goes level from one stub, along one upright channel, and level to the other stub.
    fn by_channel(&self, window: Rect) -> Option<Vec<Point>> {
        let Ends { port, clear, join, entry } = self.ends;
        let row = |y: f32| -> Vec<_> {
            self.obstacles.within(Rect::new(window.min.x, y, window.max.x, y).expanded(REACH)).collect()
        };
        let (first_row, last_row) = (row(clear.y), row(join.y));
        let grid = ((window.min.x / GRID) as i64..=(window.max.x / GRID) as i64).map(|line| line as f32 * GRID);
        let is_outward = |x: f32, from: Point, to: Point| (x - to.x) * (to.x - from.x) >= 0.0;
        let bends =
            |x: f32| [(port, clear), (entry, join)].iter().filter(|(a, b)| a.x == b.x && b.x != x).count() as f32;
        let length = |x: f32| (x - clear.x).abs() + (x - join.x).abs() + 2.0 * BEND * bends(x);
        let mut channels: Vec<(f32, f32)> = [join.x, clear.x]
            .into_iter()
            .chain(grid)
            .filter(|x| is_outward(*x, port, clear) && is_outward(*x, entry, join))
            // Of equal ways, the best goes straight on down, and the next keeps left, clear of attachments and lanes.
            .map(|x| (length(x) + if x == port.x { 0.0 } else { 4.0 + (x - window.min.x) / 1000.0 }, x))
            .collect();
        channels.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));

        let mut best = (f32::INFINITY, None);
        // A level stretch that is barred bars every channel beyond it.
        let mut open = (f32::NEG_INFINITY, f32::INFINITY);
        for (least, x) in channels {
            if least + (clear.y - join.y).abs() >= best.0 {
                break;
            }
            if x < open.0 || x > open.1 {
                continue;
            }
            let points = [clear, Point::new(x, clear.y), Point::new(x, join.y), join];
            let mut cost = least - (x - clear.x).abs() - (x - join.x).abs();
            for (stretch, start, row) in [(&points[..2], clear, &first_row), (&points[2..], join, &last_row)] {
                let stretch = self.net.cost(stretch, row.iter().copied());
                if stretch.is_infinite() {
                    open = if x < start.x { (x, open.1) } else { (open.0, x) };
                }
                cost += stretch;
            }
            if cost < best.0 {
                cost += self
                    .net
                    .cost(&points[1..3], self.obstacles.within(Rect::spanning(points[1], points[2]).expanded(REACH)));
            }
            if cost < best.0 {
                best = (cost, Some(points));
            }
        }
        best.1.map(Vec::from)
    }
}

/// Drops every point that is no corner.
fn simplified(points: Vec<Point>) -> Vec<Point> {
    let mut corners: Vec<Point> = Vec::with_capacity(6);
    for point in points {
        while let [.., a, b] = corners[..]
            && ((a.x == b.x && b.x == point.x) || (a.y == b.y && b.y == point.y))
        {
            corners.pop();
        }
        if corners.last() != Some(&point) {
            corners.push(point);
        }
    }
    corners
}

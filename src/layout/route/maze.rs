//! The search for a wire that no simple shape fits: A* over the lines that run close by the obstacles.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::geometry::{GRID, Point, Rect};
use crate::layout::route::Ends;
use crate::layout::route::cost::{BEND, Net, Obstacle, REACH, span};

/// Overrating the distance left makes the search several times quicker and the wire hardly longer.
const HASTE: f32 = 1.25;

const LEVEL: usize = 0;
const UPRIGHT: usize = 1;

struct Maze {
    xs: Vec<f32>,
    ys: Vec<f32>,
    /// For each crossing of two lines, the cost of going right and of going down to the next.
    steps: Vec<[f32; 2]>,
}

/// The corners of a cheap way between the two stubs, inside `window`. Takes the work done from `budget`.
pub(super) fn search(
    net: Net,
    ends: &Ends,
    window: Rect,
    obstacles: &[(Rect, Obstacle)],
    budget: &mut usize,
) -> Option<Vec<Point>> {
    let rects = || obstacles.iter().map(|(rect, _)| *rect);
    let (min, max) = (window.min, window.max);
    let xs = lines(min.x, max.x, [ends.clear.x, ends.join.x], rects().map(|rect| (rect.min.x, rect.max.x)));
    let ys = lines(min.y, max.y, [ends.clear.y, ends.join.y], rects().map(|rect| (rect.min.y, rect.max.y)));
    *budget = budget.checked_sub(xs.len() * ys.len() / 2 + obstacles.len() * 8)?;
    Maze::new(xs, ys, net, obstacles).cheapest(ends, budget)
}

/// In order: the two given coordinates, and the grid lines on either side of each obstacle.
fn lines(low: f32, high: f32, given: [f32; 2], extents: impl Iterator<Item = (f32, f32)>) -> Vec<f32> {
    let first = (low / GRID).ceil();
    let mut is_used = vec![false; ((high / GRID).floor() - first) as usize + 1];
    for (min, max) in extents {
        let (before, after) = (((min - 6.0) / GRID).floor(), ((max + 6.0) / GRID).ceil());
        for line in [before - 1.0, before, after, after + 1.0].into_iter().filter(|line| *line >= first) {
            if let Some(is_used) = is_used.get_mut((line - first) as usize) {
                *is_used = true;
            }
        }
    }
    let used = is_used.iter().enumerate().filter(|(_, is_used)| **is_used);
    let mut lines: Vec<f32> = used.map(|(line, _)| (first + line as f32) * GRID).chain(given).collect();
    lines.sort_by(f32::total_cmp);
    lines.dedup();
    lines
}

/// The lines between `min` and `max`, and the one before them, from which a step may lead in.
fn near(lines: &[f32], min: f32, max: f32) -> Range<usize> {
    lines.partition_point(|line| *line <= min).saturating_sub(1)..lines.partition_point(|line| *line < max)
}

impl Maze {
    fn new(xs: Vec<f32>, ys: Vec<f32>, net: Net, obstacles: &[(Rect, Obstacle)]) -> Self {
        let to_next =
            |lines: &[f32], index: usize| lines.get(index + 1).map_or(f32::INFINITY, |next| next - lines[index]);
        let crossings = (0..ys.len()).flat_map(|row| (0..xs.len()).map(move |column| (column, row)));
        let mut steps: Vec<[f32; 2]> =
            crossings.map(|(column, row)| [to_next(&xs, column), to_next(&ys, row)]).collect();
        for &(rect, obstacle) in obstacles {
            let Rect { min, max } = rect.expanded(if matches!(obstacle, Obstacle::Track(..)) { REACH } else { 14.0 });
            let columns = near(&xs, min.x, max.x);
            for row in near(&ys, min.y, max.y) {
                for column in columns.clone() {
                    let (here, step) = (Point::new(xs[column], ys[row]), &mut steps[row * xs.len() + column]);
                    if step[LEVEL].is_finite() {
                        step[LEVEL] += net.toll(here, Point::new(xs[column + 1], here.y), rect, obstacle);
                    }
                    if step[UPRIGHT].is_finite() {
                        step[UPRIGHT] += net.toll(here, Point::new(here.x, ys[row + 1]), rect, obstacle);
                    }
                }
            }
        }
        Self { xs, ys, steps }
    }

    fn point(&self, crossing: usize) -> Point {
        Point::new(self.xs[crossing % self.xs.len()], self.ys[crossing / self.xs.len()])
    }

    fn crossing(&self, point: Point) -> usize {
        self.ys.partition_point(|y| *y < point.y) * self.xs.len() + self.xs.partition_point(|x| *x < point.x)
    }

    /// A state is a crossing and the axis along which it was reached.
    fn cheapest(&self, ends: &Ends, budget: &mut usize) -> Option<Vec<Point>> {
        let start = 2 * self.crossing(ends.clear) + if ends.port.y == ends.clear.y { LEVEL } else { UPRIGHT };
        let goal = self.crossing(ends.join);
        let mut best = vec![(f32::INFINITY, u32::MAX); 2 * self.steps.len()];
        let mut is_done = vec![false; best.len()];
        best[start].0 = 0.0;
        let mut open = BinaryHeap::from([Reverse((0, start as u32))]);
        while let Some(Reverse((_, state))) = open.pop() {
            let (crossing, axis) = (state as usize / 2, state as usize % 2);
            if std::mem::replace(&mut is_done[state as usize], true) {
                continue;
            }
            if crossing == goal {
                let states = std::iter::successors(Some(state), |state| {
                    Some(best[*state as usize].1).filter(|s| *s != u32::MAX)
                });
                let mut points: Vec<Point> = states.map(|state| self.point(state as usize / 2)).collect();
                points.reverse();
                return Some(points);
            }
            *budget = budget.checked_sub(2)?;
            for (way, stride) in [(LEVEL, 1), (UPRIGHT, self.xs.len())] {
                let back = crossing.checked_sub(stride).map(|before| (before, self.steps[before][way]));
                for (next, step) in back.into_iter().chain([(crossing + stride, self.steps[crossing][way])]) {
                    let cost = best[state as usize].0 + step + if way == axis { 0.0 } else { BEND };
                    let next_state = 2 * next + way;
                    if cost.is_finite() && cost < best[next_state].0 && !is_done[next_state] {
                        best[next_state] = (cost, state);
                        let estimate = cost + HASTE * span(self.point(next), ends.join);
                        open.push(Reverse((estimate as u32, next_state as u32)));
                    }
                }
            }
        }
        None
    }
}

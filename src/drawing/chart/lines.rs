//! Lines: estimates with their confidence bands, formulas, and values over time.

use super::axis::Axis;
use super::frame::{Frame, LABEL_SIZE, Scales};
use crate::drawing::{Color, Drawing, Paint, Stroke};
use crate::geometry::Point;
use crate::layout::{Align, Font};

/// With more values than this along the horizontal axis, it gets round ticks and the estimates get no markers.
const MOST_MARKED: usize = 24;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lines {
    pub series: Vec<Series>,
    pub limits: Vec<Limit>,
    /// For values that are never negative.
    pub is_logarithmic: bool,
    /// A point to ring, and its name in the legend.
    pub highlight: Option<(Mark, String)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    /// Shown in the legend, unless empty.
    pub name: String,
    pub style: Style,
    /// Series with the same number share a colour and a marker.
    pub group: usize,
    /// By ascending x. A mark whose y is not a number breaks the line.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Markers joined by a line, in a band of their half-widths.
    Estimates,
    /// A dashed line with crosses.
    Formula,
    /// A value that holds until the next mark.
    Steps,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub x: f64,
    pub y: f64,
    pub half_width: f64,
}

impl Mark {
    pub fn exact(x: f64, y: f64) -> Self {
        Self { x, y, half_width: 0.0 }
    }
}

/// A level line across the chart.
#[derive(Clone, Debug, PartialEq)]
pub struct Limit {
    pub y: f64,
    pub caption: String,
}

impl Lines {
    pub(super) fn draw(&self, frame: &mut Frame) {
        let named: Vec<&Series> = self.series.iter().filter(|series| !series.name.is_empty()).collect();
        let names = named.iter().map(|series| &series.name).chain(self.highlight.iter().map(|(_, caption)| caption));
        let samples = frame.legend(&names.map(String::as_str).collect::<Vec<_>>());
        samples[named.len()..].iter().for_each(|[from, to]| ring(frame, from.lerp(*to, 0.7)));
        for (series, [from, to]) in named.into_iter().zip(samples) {
            let pen = series.pen(frame);
            frame.drawing.line([from, to], pen);
            series.marker(&mut frame.drawing, from.lerp(to, 0.5), pen.color);
        }

        let (x, y) = self.axes(frame.room());
        let scales = frame.axes(x, y, true);
        self.series
            .iter()
            .filter(|series| series.style == Style::Estimates)
            .for_each(|series| series.band(frame, &scales));
        for limit in &self.limits {
            let (y, color) = (scales.point(0.0, limit.y).y, frame.theme.error);
            let across = [Point::new(frame.area.min.x, y), Point::new(frame.area.max.x, y)];
            frame.drawing.line(across, Stroke::dotted(color, 1.5));
            let at = Point::new(frame.area.max.x, y - 9.0);
            frame.drawing.text(&limit.caption, at, Align::Right, Font::Sans, LABEL_SIZE, color);
        }
        self.series.iter().for_each(|series| series.line(frame, &scales));
        self.highlight.iter().for_each(|(mark, _)| ring(frame, scales.point(mark.x, mark.y)));
    }

    fn axes(&self, room: (f32, f32)) -> (Axis, Axis) {
        let marks = || self.series.iter().flat_map(|series| &series.marks);
        let is_over_time = self.series.iter().any(|series| series.style == Style::Steps);
        let mut places: Vec<f64> = marks().map(|mark| mark.x).collect();
        places.sort_by(f64::total_cmp);
        places.dedup();
        let is_marked = !is_over_time && places.len() <= MOST_MARKED;
        let x = if is_marked { Axis::at(&places) } else { Axis::within(places.into_iter(), room.0) };

        if self.is_logarithmic {
            let heights = marks().flat_map(|mark| [mark.y, mark.y + mark.half_width]);
            return (x, Axis::logarithmic(heights.chain(self.limits.iter().map(|limit| limit.y))));
        }
        // The band of a quantity that is never negative is cut at zero.
        let floor = if marks().any(|mark| mark.y < 0.0) { f64::NEG_INFINITY } else { 0.0 };
        let heights = marks().filter(|mark| mark.y.is_finite());
        let heights = heights.flat_map(|mark| [(mark.y - mark.half_width).max(floor), mark.y + mark.half_width]);
        let heights = heights.chain(self.limits.iter().map(|limit| limit.y)).chain(is_over_time.then_some(0.0));
        // Counts get no ticks between whole numbers.
        let is_whole = is_over_time && marks().all(|mark| mark.y.fract() == 0.0);
        let most_ticks = if is_whole { marks().map(|mark| mark.y.abs()).fold(1.0, f64::max) as f32 } else { room.1 };
        (x, Axis::around(heights, room.1.min(most_ticks)))
    }
}

impl Series {
    fn color(&self, frame: &Frame) -> Color {
        frame.theme.series(self.group)
    }

    fn pen(&self, frame: &Frame) -> Stroke {
        let color = self.color(frame);
        match self.style {
            Style::Estimates => Stroke::solid(color, 2.0),
            Style::Formula => Stroke::dashed(color.mix(frame.theme.text, 0.55), 1.3),
            // In black on white only the dashes tell steps apart.
            Style::Steps if frame.theme.is_monochrome => {
                [Stroke::solid, Stroke::dashed, Stroke::dotted][self.group % 3](color, 1.2)
            }
            Style::Steps => Stroke::solid(color, 1.4),
        }
    }

    fn stretches(&self) -> impl Iterator<Item = &[Mark]> {
        self.marks.split(|mark| !mark.y.is_finite()).filter(|stretch| !stretch.is_empty())
    }

    fn band(&self, frame: &mut Frame, scales: &Scales) {
        let color = self.color(frame);
        let ends = |mark: &Mark| [-1.0, 1.0].map(|side| scales.point(mark.x, mark.y + side * mark.half_width));
        for stretch in self.stretches() {
            for pair in stretch.windows(2) {
                let ([low, high], [next_low, next_high]) = (ends(&pair[0]), ends(&pair[1]));
                frame.drawing.polygon([low, high, next_high, next_low], Paint::fill(color.faded(0.16)));
            }
            if self.marks.len() <= MOST_MARKED || stretch.len() == 1 {
                stretch.iter().for_each(|mark| frame.drawing.line(ends(mark), Stroke::solid(color, 1.2)));
            }
        }
    }

    fn line(&self, frame: &mut Frame, scales: &Scales) {
        let pen = self.pen(frame);
        for stretch in self.stretches() {
            let points: Vec<Point> = stretch.iter().map(|mark| scales.point(mark.x, mark.y)).collect();
            if points.len() > 1 {
                frame.drawing.line(if self.style == Style::Steps { staircase(&points) } else { points.clone() }, pen);
            }
            if self.marks.len() <= MOST_MARKED || points.len() == 1 {
                points.into_iter().for_each(|at| self.marker(&mut frame.drawing, at, pen.color));
            }
        }
    }

    /// Markers differ in shape, so that the series can be told apart without colour.
    fn marker(&self, drawing: &mut Drawing, at: Point, color: Color) {
        let near = |x: f32, y: f32| Point::new(at.x + x, at.y + y);
        let fill = Paint::fill(color);
        match (self.style, self.group % 5) {
            (Style::Steps, _) => {}
            (Style::Formula, _) => {
                for side in [-4.5, 4.5] {
                    drawing.line([near(-4.5, side), near(4.5, -side)], Stroke::solid(color, 1.3));
                }
            }
            (_, 0) => drawing.circle(at, 3.6, fill),
            (_, 1) => drawing.polygon([near(-3.4, -3.4), near(3.4, -3.4), near(3.4, 3.4), near(-3.4, 3.4)], fill),
            (_, 2) => drawing.polygon([near(0.0, -4.8), near(4.5, 3.4), near(-4.5, 3.4)], fill),
            (_, 3) => drawing.polygon([near(0.0, -4.8), near(4.8, 0.0), near(0.0, 4.8), near(-4.8, 0.0)], fill),
            _ => drawing.polygon([near(0.0, 4.8), near(4.5, -3.4), near(-4.5, -3.4)], fill),
        }
    }
}

fn ring(frame: &mut Frame, at: Point) {
    frame.drawing.circle(at, 8.0, Paint::stroke(Stroke::solid(frame.theme.text, 1.6)));
}

/// Level and upright strokes through the points. Those that share a column of the picture become one upright stroke,
/// so a long run draws no more than a short one.
fn staircase(points: &[Point]) -> Vec<Point> {
    let mut steps: Vec<Point> = Vec::new();
    for column in points.chunk_by(|a, b| a.x.floor() == b.x.floor()) {
        let (first, last) = (column[0], column[column.len() - 1]);
        let before = steps.last().map_or(first.y, |point| point.y);
        let heights = || column.iter().map(|point| point.y);
        let (top, bottom) = (heights().fold(before, f32::min), heights().fold(before, f32::max));
        let (near, far) = if last.y < before { (bottom, top) } else { (top, bottom) };
        steps.extend([before, near, far, last.y].map(|y| Point::new(first.x, y)));
    }
    steps.dedup();
    steps
}

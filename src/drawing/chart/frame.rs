//! What every chart has around its data: title, legend, axes and grid.

use super::Chart;
use super::axis::Axis;
use crate::drawing::{Drawing, Picture, Stroke, Theme};
use crate::geometry::{Point, Rect};
use crate::layout::{Align, Font, Text};

pub(super) const LABEL_SIZE: f32 = 12.0;
const TITLE_SIZE: f32 = 14.0;
const MARGIN: f32 = 10.0;
const ROW: f32 = 18.0;
const LEGEND_SAMPLE: f32 = 26.0;

/// A chart being drawn. Each part takes its room from `area`; the data go into what is left.
pub(super) struct Frame<'a> {
    pub drawing: Drawing,
    pub theme: &'a Theme,
    pub area: Rect,
    chart: &'a Chart,
    size: Point,
}

/// Turns data into points of the drawing.
pub(super) struct Scales {
    x: Axis,
    y: Axis,
    area: Rect,
}

impl Scales {
    pub fn point(&self, x: f64, y: f64) -> Point {
        let Rect { min, max } = self.area;
        Point::new(min.x + self.x.share(x) * (max.x - min.x), max.y - self.y.share(y) * (max.y - min.y))
    }
}

impl<'a> Frame<'a> {
    pub fn new(chart: &'a Chart, size: Point, theme: &'a Theme) -> Self {
        let area = Rect::spanning(Point::new(MARGIN, MARGIN), Point::new(size.x - 2.0 * MARGIN, size.y - MARGIN));
        let mut frame = Self { drawing: Drawing::new(), theme, area, chart, size };
        for line in Font::Bold.wrap(&chart.title, TITLE_SIZE, area.width()) {
            let at = frame.take_row();
            frame.drawing.text(line, at, Align::Left, Font::Bold, TITLE_SIZE, theme.text);
        }
        frame.area.min.y += 4.0;
        frame
    }

    /// Takes a line from the top, and gives its left end.
    fn take_row(&mut self) -> Point {
        self.area.min.y += ROW;
        Point::new(self.area.min.x, self.area.min.y - ROW / 2.0)
    }

    /// Writes the names in rows, and gives for each the ends of the line that shows its style.
    pub fn legend(&mut self, names: &[&str]) -> Vec<[Point; 2]> {
        let mut next: Option<Point> = None;
        let mut samples = Vec::new();
        for name in names {
            let width = LEGEND_SAMPLE + 6.0 + Font::Sans.width(name, LABEL_SIZE);
            let at = next.filter(|at| at.x + width <= self.area.max.x).unwrap_or_else(|| self.take_row());
            self.label(*name, Point::new(at.x + LEGEND_SAMPLE + 6.0, at.y), Align::Left);
            samples.push([at, Point::new(at.x + LEGEND_SAMPLE, at.y)]);
            next = Some(Point::new(at.x + width + 16.0, at.y));
        }
        samples
    }

    pub fn label(&mut self, text: impl Into<String>, at: Point, align: Align) {
        self.drawing.text(text, at, align, Font::Sans, LABEL_SIZE, self.theme.muted);
    }

    /// How many ticks fit along the horizontal and the vertical axis.
    pub fn room(&self) -> (f32, f32) {
        ((self.area.width() / 70.0).max(3.0), (self.area.height() / 42.0).max(3.0))
    }

    /// Draws both axes, leaving out labels that would touch.
    pub fn axes(&mut self, x: Axis, y: Axis, has_grid: bool) -> Scales {
        let Chart { x_title, y_title, .. } = self.chart;
        let outer = self.area;
        let widest = y.ticks.iter().map(|(_, label)| Font::Sans.width(label, LABEL_SIZE)).fold(0.0, f32::max);
        self.area.min.x += widest + 8.0 + if y_title.is_empty() { 0.0 } else { ROW + 2.0 };
        self.area.min.y += 8.0;
        self.area.max.y -= ROW + if x_title.is_empty() { 0.0 } else { ROW };
        self.area.max = Point::new(self.area.max.x.max(self.area.min.x), self.area.max.y.max(self.area.min.y));
        let area = self.area;
        let scales = Scales { x, y, area };

        let middle = area.center();
        self.label(x_title, Point::new(middle.x, outer.max.y - ROW / 2.0 + 2.0), Align::Center);
        let beside = Point::new(outer.min.x + LABEL_SIZE / 2.0, middle.y);
        let y_title = Text::new(y_title, beside, Align::Center, Font::Sans, LABEL_SIZE).turned_upward();
        self.drawing.write(y_title, self.theme.muted);

        let mut free_above = f32::INFINITY;
        for (value, label) in &scales.y.ticks {
            let y = scales.point(0.0, *value).y;
            if y < free_above {
                self.label(label, Point::new(area.min.x - 8.0, y), Align::Right);
                free_above = y - LABEL_SIZE - 2.0;
            }
            if has_grid {
                let across = [Point::new(area.min.x, y), Point::new(area.max.x, y)];
                self.drawing.line(across, Stroke::solid(self.theme.muted.faded(0.2), 1.0));
            }
        }
        let pen = Stroke::solid(self.theme.muted, 1.0);
        let mut free_from = f32::NEG_INFINITY;
        for (value, label) in &scales.x.ticks {
            let (x, half) = (scales.point(*value, 0.0).x, Font::Sans.width(label, LABEL_SIZE) / 2.0);
            let center = x.min(self.size.x - half - 2.0);
            if center - half >= free_from {
                self.drawing.line([Point::new(x, area.max.y), Point::new(x, area.max.y + 4.0)], pen);
                self.label(label, Point::new(center, area.max.y + 13.0), Align::Center);
                free_from = center + half + 10.0;
            }
        }
        self.drawing.line([Point::new(area.min.x, area.max.y), area.max], pen);
        scales
    }

    pub fn finish(self) -> Picture {
        Picture {
            drawing: self.drawing,
            view: Rect::spanning(Point::new(0.0, 0.0), self.size),
            background: self.theme.surface,
        }
    }
}

//! A grid whose cells are shaded by their values.

use super::axis::{Axis, figure, span};
use super::frame::{Frame, LABEL_SIZE};
use crate::drawing::{Color, Paint, Stroke, Theme};
use crate::geometry::{Point, Rect};
use crate::layout::{Align, Font};

const KEY_WIDTH: f32 = 14.0;
const KEY_SHADES: u8 = 24;

#[derive(Clone, Debug, PartialEq)]
pub struct HeatMap {
    /// Left to right.
    pub columns: Vec<String>,
    /// Bottom to top.
    pub rows: Vec<String>,
    /// Column by column; `None` where there is no value.
    pub cells: Vec<Option<f64>>,
    /// Whether the shades go by ratios. For values that are never negative.
    pub is_logarithmic: bool,
    /// The cell to outline.
    pub highlight: Option<usize>,
}

impl HeatMap {
    pub(super) fn draw(&self, frame: &mut Frame) {
        let theme = frame.theme;
        let (low, high) = span(self.cells.iter().flatten().copied());
        let scaled = |value: f64| if self.is_logarithmic { value.log10() } else { value };
        let (palest, deepest) = span(self.cells.iter().flatten().copied().map(scaled));
        let key_labels = [figure(low), figure(high)];
        let label_width = key_labels.iter().map(|label| Font::Sans.width(label, LABEL_SIZE)).fold(0.0, f32::max);
        frame.area.max.x -= KEY_WIDTH + label_width + 12.0;
        let bands = |labels: &[String]| {
            Axis::bands(labels.len(), (0..).map(|index| f64::from(index) + 0.5).zip(labels.to_vec()).collect())
        };
        let scales = frame.axes(bands(&self.columns), bands(&self.rows), false);
        let place = |cell: usize| {
            let (column, row) = ((cell / self.rows.len().max(1)) as f64, (cell % self.rows.len().max(1)) as f64);
            Rect::spanning(scales.point(column, row + 1.0), scales.point(column + 1.0, row))
        };

        for (cell, value) in self.cells.iter().enumerate() {
            let rect = place(cell);
            let share = value.map_or(0.0, |value| ((scaled(value) - palest) / (deepest - palest)).max(0.0) as f32);
            if value.is_some() {
                let gap = if rect.width().min(rect.height()) > 10.0 { 0.75 } else { 0.0 };
                frame.drawing.rect(rect.expanded(-gap), 0.0, Paint::fill(shade(theme, share)));
            }
            let text = value.map_or_else(|| "–".to_owned(), figure);
            if Font::Sans.width(&text, LABEL_SIZE) + 4.0 < rect.width() && LABEL_SIZE + 2.0 < rect.height() {
                let ink = if share > 0.72 { theme.surface } else { theme.text };
                frame.drawing.text(text, rect.center(), Align::Center, Font::Sans, LABEL_SIZE, ink);
            }
        }
        if let Some(cell) = self.highlight {
            frame.drawing.rect(place(cell), 2.0, Paint::stroke(Stroke::solid(theme.text, 2.5)));
        }

        let (left, area) = (frame.area.max.x + 12.0, frame.area);
        let height = |shade: u8| area.max.y - area.height() * f32::from(shade) / f32::from(KEY_SHADES);
        for step in 0..KEY_SHADES {
            let rect =
                Rect::spanning(Point::new(left, height(step + 1) - 0.5), Point::new(left + KEY_WIDTH, height(step)));
            frame.drawing.rect(rect, 0.0, Paint::fill(shade(theme, f32::from(step) / f32::from(KEY_SHADES - 1))));
        }
        for (label, y) in key_labels.into_iter().zip([area.max.y - 6.0, area.min.y + 6.0]) {
            frame.label(label, Point::new(left + KEY_WIDTH + 5.0, y), Align::Left);
        }
    }
}

fn shade(theme: &Theme, share: f32) -> Color {
    theme.surface.mix(theme.series[0], 0.07 + 0.88 * share)
}

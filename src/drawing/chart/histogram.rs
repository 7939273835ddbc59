//! Frequencies as bars.

use super::axis::{Axis, figure};
use super::frame::{Frame, LABEL_SIZE};
use super::{Chart, Plot};
use crate::drawing::{Paint, Stroke};
use crate::engine::results::{TableClass, TableRow};
use crate::geometry::{Point, Rect};
use crate::i18n::Locale;
use crate::layout::{Align, Font};
use crate::tr;

/// Neighbouring classes are drawn as one bar where there are more than this.
const MOST_BARS: usize = 400;

/// Adjoining classes, each drawn equally wide.
#[derive(Clone, Debug, PartialEq)]
pub struct Histogram {
    pub bars: Vec<TableClass>,
}

impl Chart {
    /// The histogram of a TABLE or QTABLE.
    pub fn of_table(table: &TableRow, locale: Locale) -> Self {
        let (mean, deviation) = (figure(table.mean), figure(table.deviation));
        Self {
            title: tr!(locale, "chart-table", name = &table.name, mean = mean, deviation = deviation),
            x_title: String::new(),
            y_title: tr!(locale, "chart-frequency"),
            plot: Plot::Histogram(Histogram { bars: table.classes() }),
        }
    }
}

impl Histogram {
    pub(super) fn draw(&self, frame: &mut Frame) {
        let merged = self.bars.chunks(self.bars.len().div_ceil(MOST_BARS).max(1)).map(|bars| TableClass {
            lower: bars[0].lower,
            frequency: bars.iter().fold(0, |sum, bar| bar.frequency.saturating_add(sum)),
            ..bars[bars.len() - 1]
        });
        let bars: Vec<TableClass> = merged.collect();
        let first_edge = bars.first().map(|bar| bar.lower.map_or_else(|| "−∞".to_owned(), figure));
        let edges = bars.iter().map(|bar| bar.upper.map_or_else(|| "∞".to_owned(), figure));
        let x = Axis::bands(bars.len(), (0..).map(f64::from).zip(first_edge.into_iter().chain(edges)).collect());
        // Headroom for the figure above the tallest bar, and no ticks between whole numbers.
        let tallest = bars.iter().map(|bar| bar.frequency as f64 * 1.15).fold(2.0, f64::max);
        let y = Axis::within([0.0, tallest].into_iter(), frame.room().1.min(tallest as f32));
        let scales = frame.axes(x, y, true);

        let color = frame.theme.series[0];
        let paint = Paint::new(frame.theme.surface.mix(color, 0.3), Stroke::solid(color, 1.0));
        let widest =
            bars.iter().map(|bar| Font::Sans.width(&bar.frequency.to_string(), LABEL_SIZE)).fold(0.0, f32::max);
        for (left, bar) in (0..).map(f64::from).zip(&bars).filter(|(_, bar)| bar.frequency > 0) {
            let rect = Rect::spanning(scales.point(left, bar.frequency as f64), scales.point(left + 1.0, 0.0));
            frame.drawing.rect(rect, 0.0, paint);
            if widest + 2.0 < rect.width() {
                frame.label(bar.frequency.to_string(), Point::new(rect.center().x, rect.min.y - 8.0), Align::Center);
            }
        }
    }
}

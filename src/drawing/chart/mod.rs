//! Charts as drawing lists, so that the window, the picture files and the Word document show the same thing.
//!
//! A chart holds plain numbers and finished words; it must not know where they came from.

mod axis;
mod frame;
mod heat_map;
mod histogram;
mod lines;

pub use axis::{figure, round_step};
pub use heat_map::HeatMap;
pub use histogram::Histogram;
pub use lines::{Limit, Lines, Mark, Series, Style};

use crate::drawing::{Picture, Theme};
use crate::geometry::Point;
use frame::Frame;

/// The size of a chart that is exported: it fills the width of an A4 page.
pub const EXPORT_SIZE: Point = Point::new(660.0, 360.0);

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    pub title: String,
    pub x_title: String,
    pub y_title: String,
    pub plot: Plot,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Plot {
    Lines(Lines),
    HeatMap(HeatMap),
    Histogram(Histogram),
}

impl Chart {
    /// The chart laid out to fill `size`, with its corner at the origin.
    pub fn picture(&self, size: Point, theme: &Theme) -> Picture {
        let mut frame = Frame::new(self, size, theme);
        match &self.plot {
            Plot::Lines(lines) => lines.draw(&mut frame),
            Plot::HeatMap(heat_map) => heat_map.draw(&mut frame),
            Plot::Histogram(histogram) => histogram.draw(&mut frame),
        }
        frame.finish()
    }
}

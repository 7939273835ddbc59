//! The clock and the key to the shapes of transacts, for a picture that has no window round it.

use super::Scene;
use super::token::draw_sample;
use crate::drawing::Drawing;
use crate::geometry::{Point, Rect};
use crate::layout::{Align, Font};
use crate::playback::clock_text;
use crate::tr;

const SIZE: f32 = 12.0;
const MARGIN: f32 = 20.0;

/// Room for the clock, whatever it shows.
const CLOCK_WIDTH: f32 = 110.0;

/// The key has the shapes that the model's blocks can give rise to, as many as fit.
pub fn draw_heading(scene: &Scene<'_>, band: Rect) -> Drawing {
    let (theme, y) = (scene.theme, band.center().y);
    let mut drawing = Drawing::new();
    let title = tr!(scene.locale, "run-clock");
    let mut x = band.min.x + MARGIN + Font::Sans.width(&title, SIZE) + 8.0;
    drawing.text(title, Point::new(band.min.x + MARGIN, y), Align::Left, Font::Sans, SIZE, theme.muted);
    drawing.text(clock_text(scene.playback.shown_clock()), Point::new(x, y), Align::Left, Font::Mono, 16.0, theme.text);
    x += CLOCK_WIDTH;
    for standing in scene.playback.listing().possible_standings() {
        let name = tr!(scene.locale, standing.name_key());
        let width = 20.0 + Font::Sans.width(&name, SIZE);
        if x + width < band.max.x {
            draw_sample(standing, Point::new(x + 7.0, y), theme, &mut drawing);
            drawing.text(name, Point::new(x + 20.0, y), Align::Left, Font::Sans, SIZE, theme.muted);
        }
        x += width + 18.0;
    }
    drawing
}

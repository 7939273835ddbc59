//! One line of text at its place.

use crate::geometry::{Point, Rect};
use crate::layout::font::{BASELINE, Font, LINE_HEIGHT};

/// Which part of a line of text lies at its anchor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Center,
    Right,
}

/// One line of text at its place.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub content: String,
    /// The anchor, half way up the line's capital letters.
    pub at: Point,
    pub align: Align,
    pub font: Font,
    pub size: f32,
    /// Turned a quarter about its anchor so that it reads from the bottom up, as beside a chart's vertical axis.
    pub upward: bool,
}

impl Text {
    /// Level text, made [`printable`].
    pub fn new(content: impl Into<String>, at: Point, align: Align, font: Font, size: f32) -> Self {
        Self { content: printable(content.into()), at, align, font, size, upward: false }
    }

    pub fn turned_upward(self) -> Self {
        Self { upward: true, ..self }
    }

    pub fn width(&self) -> f32 {
        self.font.width(&self.content, self.size)
    }

    /// Where the baseline starts, measured from the anchor before the text is turned.
    pub fn baseline_start(&self) -> Point {
        let share = match self.align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        Point::new(-share * self.width(), BASELINE * self.size)
    }

    pub fn bounds(&self) -> Rect {
        let start = self.baseline_start().x;
        let (end, half) = (start + self.width(), self.size * LINE_HEIGHT / 2.0);
        let (min, max) = if self.upward {
            (Point::new(-half, -end), Point::new(half, -start))
        } else {
            (Point::new(start, -half), Point::new(end, half))
        };
        Rect { min, max }.translated(self.at)
    }

    /// A copy moved by `offset`.
    pub fn moved(&self, offset: Point) -> Self {
        Self { at: self.at + offset, ..self.clone() }
    }
}

/// Turns tabs and other control characters, which no picture shows and XML forbids, into spaces.
pub fn printable(text: String) -> String {
    let unprintable = |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}');
    if text.contains(unprintable) { text.replace(unprintable, " ") } else { text }
}

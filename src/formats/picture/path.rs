//! A shape's outline as points, for the formats that paint nothing but paths and text.

use std::borrow::Cow;

use crate::drawing::{Color, Paint, Shape};
use crate::geometry::Point;
use crate::layout::{Text, circle, rounded_rectangle};

/// What is left of a shape when rectangles and circles are spelt out.
pub(super) enum Mark<'a> {
    Path { points: Cow<'a, [Point]>, closed: bool, paint: Paint },
    Text(&'a Text, Color),
}

impl<'a> From<&'a Shape> for Mark<'a> {
    fn from(shape: &'a Shape) -> Self {
        let closed = |points, paint: &Paint| Self::Path { points, closed: true, paint: *paint };
        match shape {
            Shape::Rect { rect, radius, paint } => closed(rounded_rectangle(*rect, *radius).into(), paint),
            Shape::Circle { center, radius, paint } => closed(circle(*center, *radius).into(), paint),
            Shape::Polygon { points, paint } => closed(points.into(), paint),
            Shape::Line { points, stroke } => {
                Self::Path { points: points.into(), closed: false, paint: Paint::stroke(*stroke) }
            }
            Shape::Text { text, color } => Self::Text(text, *color),
        }
    }
}

/// Leads a format's own builder along the points, with its ways to move, to draw a line and to close a path.
pub(super) fn traced<B: Default>(
    points: &[Point],
    closed: bool,
    [move_to, line_to]: [fn(&mut B, f32, f32); 2],
    close: fn(&mut B),
) -> B {
    let mut builder = B::default();
    for (index, point) in points.iter().enumerate() {
        (if index == 0 { move_to } else { line_to })(&mut builder, point.x, point.y);
    }
    if closed {
        close(&mut builder);
    }
    builder
}

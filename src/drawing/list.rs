//! The drawing list: the few shapes that the screen and every picture format know how to paint.
//!
//! It must not know what the shapes stand for. Lengths are in design units, with y growing downward.

use crate::geometry::{Point, Rect};
use crate::layout::{Align, Font, Text};

/// An sRGB colour whose alpha is not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

impl Color {
    pub const BLACK: Self = Self::hex(0x000000);
    pub const WHITE: Self = Self::hex(0xffffff);

    /// The opaque colour `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self { r, g, b, a: u8::MAX }
    }

    /// This colour with its opacity multiplied by `opacity`, from 0 to 1.
    pub fn faded(self, opacity: f32) -> Self {
        Self { a: (f32::from(self.a) * opacity).round() as u8, ..self }
    }

    /// The colour a `share` of the way, from 0 to 1, from this one to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let mix = |from: u8, to: u8| (f32::from(from) + (f32::from(to) - f32::from(from)) * share).round() as u8;
        Self { r: mix(self.r, other.r), g: mix(self.g, other.g), b: mix(self.b, other.b), a: mix(self.a, other.a) }
    }

    /// From 0, invisible, to 1.
    pub fn opacity(self) -> f32 {
        f32::from(self.a) / f32::from(u8::MAX)
    }
}

/// How a line is broken up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dash {
    Solid,
    Dashed,
    Dotted,
}

/// The pen that draws a line or an outline. It is centred on the line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub color: Color,
    pub width: f32,
    pub dash: Dash,
}

impl Stroke {
    pub const fn solid(color: Color, width: f32) -> Self {
        Self { color, width, dash: Dash::Solid }
    }

    pub const fn dashed(color: Color, width: f32) -> Self {
        Self { color, width, dash: Dash::Dashed }
    }

    pub const fn dotted(color: Color, width: f32) -> Self {
        Self { color, width, dash: Dash::Dotted }
    }

    /// The lengths of a dash and of the gap after it, unless the line is solid.
    pub fn pattern(&self) -> Option<[f32; 2]> {
        match self.dash {
            Dash::Solid => None,
            Dash::Dashed => Some([4.0 * self.width, 3.0 * self.width]),
            Dash::Dotted => Some([1.2 * self.width, 2.4 * self.width]),
        }
    }
}

/// How a closed shape is painted: the fill first, then the outline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    pub fill: Option<Color>,
    pub stroke: Option<Stroke>,
}

impl Paint {
    pub const fn new(fill: Color, stroke: Stroke) -> Self {
        Self { fill: Some(fill), stroke: Some(stroke) }
    }

    pub const fn fill(color: Color) -> Self {
        Self { fill: Some(color), stroke: None }
    }

    pub const fn stroke(stroke: Stroke) -> Self {
        Self { fill: None, stroke: Some(stroke) }
    }
}

/// One item of a drawing.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A rectangle whose corners are rounded by `radius`.
    Rect {
        rect: Rect,
        radius: f32,
        paint: Paint,
    },
    Circle {
        center: Point,
        radius: f32,
        paint: Paint,
    },
    /// A closed outline. All of it can be seen from its first point, so a fan of triangles from there fills it.
    Polygon {
        points: Vec<Point>,
        paint: Paint,
    },
    /// An open line through the points.
    Line {
        points: Vec<Point>,
        stroke: Stroke,
    },
    Text {
        text: Text,
        color: Color,
    },
}

impl Shape {
    /// Multiplies the opacity of all its colours.
    pub(super) fn fade(&mut self, opacity: f32) {
        let colors = match self {
            Self::Rect { paint, .. } | Self::Circle { paint, .. } | Self::Polygon { paint, .. } => {
                [paint.fill.as_mut(), paint.stroke.as_mut().map(|stroke| &mut stroke.color)]
            }
            Self::Line { stroke: Stroke { color, .. }, .. } | Self::Text { color, .. } => [Some(color), None],
        };
        colors.into_iter().flatten().for_each(|color| *color = color.faded(opacity));
    }
}

/// Shapes in the order in which they are painted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub shapes: Vec<Shape>,
}

impl Drawing {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn rect(&mut self, rect: Rect, radius: f32, paint: Paint) {
        self.shapes.push(Shape::Rect { rect, radius, paint });
    }

    pub fn circle(&mut self, center: Point, radius: f32, paint: Paint) {
        self.shapes.push(Shape::Circle { center, radius, paint });
    }

    /// Adds a closed outline, all of which must be visible from its first point. Any convex one is.
    pub fn polygon(&mut self, points: impl Into<Vec<Point>>, paint: Paint) {
        self.shapes.push(Shape::Polygon { points: points.into(), paint });
    }

    /// Adds an open line. [`crate::layout::arc`] gives the points of a curved one.
    pub fn line(&mut self, points: impl Into<Vec<Point>>, stroke: Stroke) {
        self.shapes.push(Shape::Line { points: points.into(), stroke });
    }

    /// Adds one line of text, whose middle is at the height of `at`.
    pub fn text(&mut self, text: impl Into<String>, at: Point, align: Align, font: Font, size: f32, color: Color) {
        self.write(Text::new(text, at, align, font, size), color);
    }

    /// Adds text that has been set already.
    pub fn write(&mut self, text: Text, color: Color) {
        if !text.content.is_empty() {
            self.shapes.push(Shape::Text { text, color });
        }
    }

    /// Adds the head of an arrow that comes from the direction of `from` and ends at `tip`.
    pub fn arrowhead(&mut self, from: Point, tip: Point, color: Color) {
        const LENGTH: f32 = 8.0;
        const HALF_WIDTH: f32 = 3.6;
        let distance = from.distance(tip);
        if distance > 0.0 {
            let (dx, dy) = ((tip.x - from.x) / distance, (tip.y - from.y) / distance);
            let corner = |side: f32| Point::new(tip.x - dx * LENGTH + dy * side, tip.y - dy * LENGTH - dx * side);
            self.polygon([tip, corner(-HALF_WIDTH), corner(HALF_WIDTH)], Paint::fill(color));
        }
    }

    /// Paints another drawing over this one.
    pub fn append(&mut self, other: Self) {
        self.shapes.extend(other.shapes);
    }

    /// This drawing enlarged by `scale` about the origin, pens and text too, and then moved by `offset`.
    pub fn transformed(mut self, scale: f32, offset: Point) -> Self {
        let map = |point: &mut Point| *point = *point * scale + offset;
        let widen = |paint: &mut Paint| paint.stroke.iter_mut().for_each(|stroke| stroke.width *= scale);
        for shape in &mut self.shapes {
            match shape {
                Shape::Rect { rect, radius, paint } => {
                    map(&mut rect.min);
                    map(&mut rect.max);
                    *radius *= scale;
                    widen(paint);
                }
                Shape::Circle { center, radius, paint } => {
                    map(center);
                    *radius *= scale;
                    widen(paint);
                }
                Shape::Polygon { points, paint } => {
                    points.iter_mut().for_each(map);
                    widen(paint);
                }
                Shape::Line { points, stroke } => {
                    points.iter_mut().for_each(map);
                    stroke.width *= scale;
                }
                Shape::Text { text, .. } => {
                    map(&mut text.at);
                    text.size *= scale;
                }
            }
        }
        self
    }

    /// The smallest rectangle around all the shapes, leaving out the width of pens.
    pub fn bounds(&self) -> Option<Rect> {
        self.shapes.iter().filter_map(Shape::bounds).reduce(Rect::union)
    }
}

impl Shape {
    fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Rect { rect, .. } => Some(*rect),
            Self::Circle { center, radius, .. } => Some(Rect::spanning(*center, *center).expanded(*radius)),
            Self::Polygon { points, .. } | Self::Line { points, .. } => Rect::around(points.iter().copied()),
            Self::Text { text, .. } => Some(text.bounds()),
        }
    }
}

/// A drawing with its frame: what a picture file or one page holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub drawing: Drawing,
    /// The part of the drawing that is shown.
    pub view: Rect,
    pub background: Color,
}

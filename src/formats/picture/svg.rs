//! A picture as SVG.

use std::fmt::{Display, Formatter, Result};

use crate::drawing::{Color, Paint, Picture, Shape, Stroke};
use crate::geometry::Point;
use crate::layout::{Align, Font, Text};

/// Writes a picture as an SVG document in which one design unit is one pixel.
pub fn svg(picture: &Picture) -> String {
    Svg(picture).to_string()
}

struct Svg<'a>(&'a Picture);

impl Display for Svg<'_> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let Picture { drawing, view, background } = self.0;
        let [x, y, width, height] = [view.min.x, view.min.y, view.width(), view.height()].map(short);
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
        writeln!(out, r#"viewBox="{x} {y} {width} {height}" stroke-linejoin="round" xml:space="preserve">"#)?;
        write_shape(out, &Shape::Rect { rect: *view, radius: 0.0, paint: Paint::fill(*background) })?;
        drawing.shapes.iter().try_for_each(|shape| write_shape(out, shape))?;
        writeln!(out, "</svg>")
    }
}

fn write_shape(out: &mut Formatter, shape: &Shape) -> Result {
    let paint = match shape {
        Shape::Rect { rect, radius, paint } => {
            let radius = radius.min(rect.width().min(rect.height()) / 2.0);
            let [x, y, width, height, radius] =
                [rect.min.x, rect.min.y, rect.width(), rect.height(), radius].map(short);
            write!(out, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}""#)?;
            *paint
        }
        Shape::Circle { center, radius, paint } => {
            let [x, y, radius] = [center.x, center.y, *radius].map(short);
            write!(out, r#"<circle cx="{x}" cy="{y}" r="{radius}""#)?;
            *paint
        }
        Shape::Polygon { points, paint } => {
            write_points(out, "polygon", points)?;
            *paint
        }
        Shape::Line { points, stroke } => {
            write_points(out, "polyline", points)?;
            Paint::stroke(*stroke)
        }
        Shape::Text { text, color } => return write_text(out, text, *color),
    };
    match paint.fill {
        Some(color) => write_color(out, "fill", color)?,
        None => write!(out, r#" fill="none""#)?,
    }
    if let Some(stroke) = paint.stroke {
        write_stroke(out, stroke)?;
    }
    writeln!(out, "/>")
}

fn write_points(out: &mut Formatter, element: &str, points: &[Point]) -> Result {
    let pairs: Vec<String> = points.iter().map(|point| format!("{},{}", short(point.x), short(point.y))).collect();
    write!(out, r#"<{element} points="{}""#, pairs.join(" "))
}

fn write_stroke(out: &mut Formatter, stroke: Stroke) -> Result {
    write_color(out, "stroke", stroke.color)?;
    write!(out, r#" stroke-width="{}""#, short(stroke.width))?;
    match stroke.pattern() {
        Some([dash, gap]) => write!(out, r#" stroke-dasharray="{} {}""#, short(dash), short(gap)),
        None => Ok(()),
    }
}

fn write_color(out: &mut Formatter, attribute: &str, color: Color) -> Result {
    write!(out, r##" {attribute}="#{:02x}{:02x}{:02x}""##, color.r, color.g, color.b)?;
    if color.a < u8::MAX {
        write!(out, r#" {attribute}-opacity="{}""#, short(color.opacity()))?;
    }
    Ok(())
}

/// Names common stand-ins for our fonts and states the text's length, so that it fits its symbol in any of them.
fn write_text(out: &mut Formatter, text: &Text, color: Color) -> Result {
    let anchor = match text.align {
        Align::Left => "start",
        Align::Center => "middle",
        Align::Right => "end",
    };
    let [x, y, size, length] = [text.at.x, text.at.y + text.baseline_start().y, text.size, text.width()].map(short);
    let family = match text.font {
        Font::Sans | Font::Bold => "Inter, Arial, 'Liberation Sans', sans-serif",
        Font::Mono => "'JetBrains Mono', 'DejaVu Sans Mono', 'Courier New', monospace",
    };
    write!(out, r#"<text x="{x}" y="{y}" text-anchor="{anchor}" font-family="{family}" font-size="{size}" "#)?;
    write!(out, r#"textLength="{length}" lengthAdjust="spacingAndGlyphs""#)?;
    if text.font == Font::Bold {
        write!(out, r#" font-weight="600""#)?;
    }
    if text.upward {
        write!(out, r#" transform="rotate(-90 {} {})""#, short(text.at.x), short(text.at.y))?;
    }
    write_color(out, "fill", color)?;
    writeln!(out, ">{}</text>", text.content.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"))
}

/// Rounds to hundredths, which is finer than any printer shows.
fn short(length: f32) -> f64 {
    (f64::from(length) * 100.0).round() / 100.0
}

//! Paints a drawing list with egui. It knows nothing of what the shapes stand for.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use egui::emath::{Rot2, TSTransform};
use egui::epaint::{CircleShape, PathShape, RectShape, TextShape};
use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, FontId, Galley, Painter, Pos2, StrokeKind, pos2, vec2};

use crate::drawing::{Color, Dash, Drawing, Paint, Shape, Stroke};
use crate::geometry::{Point, Rect};
use crate::layout::{self, Align, Text};
use crate::ui::style::{self, color};

/// Text smaller than this many points is only noise.
const SMALLEST_TEXT: f32 = 3.0;
/// Larger glyphs would not fit the font texture.
const LARGEST_TEXT: f32 = 200.0;
const THINNEST_LINE: f32 = 0.6;

pub fn to_pos(point: Point) -> Pos2 {
    pos2(point.x, point.y)
}

pub fn to_point(pos: Pos2) -> Point {
    Point::new(pos.x, pos.y)
}

pub fn to_rect(rect: Rect) -> egui::Rect {
    egui::Rect::from_min_max(to_pos(rect.min), to_pos(rect.max))
}

/// Paints `drawing`, with `transform` taking its units to the screen.
pub fn paint(painter: &Painter, drawing: &Drawing, transform: TSTransform) {
    let mut brush = Brush { painter, transform, shapes: Vec::with_capacity(drawing.shapes.len()) };
    drawing.shapes.iter().for_each(|shape| brush.shape(shape));
    painter.extend(brush.shapes);
}

struct Brush<'a> {
    painter: &'a Painter,
    transform: TSTransform,
    shapes: Vec<egui::Shape>,
}

impl Brush<'_> {
    fn shape(&mut self, shape: &Shape) {
        let scale = self.transform.scaling;
        match shape {
            Shape::Rect { rect, radius, paint } => {
                let (fill, stroke) = self.solid_parts(paint);
                let on_screen = self.transform * to_rect(*rect);
                let shape = RectShape::new(on_screen, radius * scale, fill, stroke, StrokeKind::Middle);
                // Rounding to pixels would part a box from the attachments that touch it.
                self.shapes.push(shape.with_round_to_pixels(false).into());
                self.broken_outline(paint, || layout::rounded_rectangle(*rect, *radius));
            }
            Shape::Circle { center, radius, paint } => {
                let (fill, stroke) = self.solid_parts(paint);
                // egui draws a circle's stroke outside it, and ours is centred.
                let radius_inside = (radius * scale - stroke.width / 2.0).max(0.0);
                let center_on_screen = self.transform * to_pos(*center);
                self.shapes.push(CircleShape { center: center_on_screen, radius: radius_inside, fill, stroke }.into());
                self.broken_outline(paint, || layout::circle(*center, *radius));
            }
            Shape::Polygon { points, paint } => {
                let (fill, stroke) = self.solid_parts(paint);
                self.shapes.push(PathShape::convex_polygon(self.on_screen(points), fill, stroke).into());
                self.broken_outline(paint, || points.clone());
            }
            Shape::Line { points, stroke } => self.line(points, stroke),
            Shape::Text { text, color } => self.text(text, *color),
        }
    }

    fn on_screen(&self, points: &[Point]) -> Vec<Pos2> {
        points.iter().map(|point| self.transform * to_pos(*point)).collect()
    }

    fn pen(&self, stroke: &Stroke) -> egui::Stroke {
        egui::Stroke::new((stroke.width * self.transform.scaling).max(THINNEST_LINE), color(stroke.color))
    }

    fn solid_parts(&self, paint: &Paint) -> (Color32, egui::Stroke) {
        let stroke = paint.stroke.filter(|stroke| stroke.dash == Dash::Solid);
        (paint.fill.map_or(Color32::TRANSPARENT, color), stroke.map_or_default(|stroke| self.pen(&stroke)))
    }

    fn broken_outline(&mut self, paint: &Paint, outline: impl FnOnce() -> Vec<Point>) {
        if let Some(stroke) = paint.stroke.filter(|stroke| stroke.dash != Dash::Solid) {
            let mut points = outline();
            points.extend(points.first().copied());
            self.line(&points, &stroke);
        }
    }

    fn line(&mut self, points: &[Point], stroke: &Stroke) {
        let (points, pen) = (self.on_screen(points), self.pen(stroke));
        let pattern = stroke.pattern().map(|lengths| lengths.map(|length| length * self.transform.scaling));
        match pattern {
            Some([dash, gap]) if dash + gap >= 3.0 => self.dashes(&points, pen, dash, dash + gap),
            Some(_) => self.shapes.push(egui::Shape::line(points, (pen.width, pen.color.gamma_multiply(0.6)))),
            None => self.shapes.push(egui::Shape::line(points, pen)),
        }
    }

    /// Makes only the dashes that can be seen: a wire may be thousands of screens long.
    fn dashes(&mut self, points: &[Pos2], pen: egui::Stroke, dash: f32, period: f32) {
        let clip = self.painter.clip_rect().expand(period);
        let mut travelled = 0.0;
        for pair in points.windows(2) {
            let (start, length) = (pair[0], pair[0].distance(pair[1]));
            let seen = egui::Rect::from_two_pos(start, pair[1]).intersect(clip);
            if length > 0.0 && !seen.is_negative() {
                let direction = (pair[1] - start) / length;
                let (middle, reach) = ((seen.center() - start).dot(direction), seen.size().length() / 2.0);
                let first = ((travelled + middle - reach) / period).floor() * period - travelled;
                for step in 0..=(2.0 * reach / period).ceil() as u32 {
                    let from = first + step as f32 * period;
                    let ends = [from.max(0.0), (from + dash).min(length)];
                    if ends[0] < ends[1] {
                        // Not `line_segment`, whose ends are rounded to pixels, so that dots would vanish.
                        self.shapes.push(egui::Shape::line(ends.map(|end| start + direction * end).into(), pen));
                    }
                }
            }
            travelled = (travelled + length) % period;
        }
    }

    fn text(&mut self, text: &Text, ink: Color) {
        let exact = text.size * self.transform.scaling;
        if exact < SMALLEST_TEXT {
            return;
        }
        // Each size in use takes room in the font texture, so zooming goes through few of them.
        let step = if exact < 16.0 { 0.5 } else { 1.0 };
        let size = ((exact / step + 0.25).floor() * step).min(LARGEST_TEXT);
        let font = FontId::new(size, style::family(text.font));
        let galley = self.painter.layout_no_wrap(text.content.clone(), font, Color32::PLACEHOLDER);
        let baseline = galley.rows.first().and_then(|row| row.glyphs.first()).map_or(size, |glyph| glyph.pos.y);
        let share = match text.align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        let corner = vec2(-share * galley.size().x, layout::BASELINE * size - baseline);
        let angle = if text.upward { -FRAC_PI_2 } else { 0.0 };
        let at = self.transform * to_pos(text.at) + Rot2::from_angle(angle) * corner;
        self.shapes.push(TextShape::new(at, galley, color(ink)).with_angle(angle).into());
    }
}

/// Lays out one line of text, cut short with an ellipsis if it is wider than `width`.
pub fn one_row(painter: &Painter, text: String, font: FontId, color: Color32, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text, font, color);
    job.wrap = TextWrapping::truncate_at_width(width.max(0.0));
    painter.layout_job(job)
}

//! Drawings as pixels and as PNG.

use tiny_skia::{self as skia, FillRule, PathBuilder, Pixmap, Transform};
use ttf_parser::{GlyphId, OutlineBuilder};

use crate::diagnostic::Message;
use crate::drawing::{Color, Drawing, Paint, Picture};
use crate::formats::picture::path::{Mark, traced};
use crate::geometry::{Point, Rect};
use crate::layout::Text;
use crate::message;

/// The most pixels that one picture may have.
pub const MAX_PIXELS: u64 = 64_000_000;

/// The most pixels along either side of a picture. Many viewers open nothing longer.
pub const MAX_SIDE: u64 = 32_767;

/// A sheet of pixels that drawings are painted on.
///
/// For many frames over one background, paint the background once and clone the raster for each frame.
#[derive(Clone)]
pub struct Raster {
    pixmap: Pixmap,
    to_pixels: Transform,
}

impl Raster {
    /// A blank sheet that shows `view` at `scale` pixels to the design unit.
    pub fn new(view: Rect, scale: f32, background: Color) -> Result<Self, Message> {
        let [width, height] = [view.width(), view.height()].map(|side| ((side * scale).ceil() as u64).max(1));
        let too_large = message!(
            "picture-too-large",
            width = width,
            height = height,
            side = MAX_SIDE,
            millions = MAX_PIXELS / 1_000_000
        );
        if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
            return Err(too_large);
        }
        let mut pixmap = Pixmap::new(width as u32, height as u32).ok_or(too_large)?;
        pixmap.fill(skia_color(background));
        Ok(Self { pixmap, to_pixels: Transform::from_scale(scale, scale).pre_translate(-view.min.x, -view.min.y) })
    }

    /// A picture painted at `scale` pixels to the design unit.
    pub fn of(picture: &Picture, scale: f32) -> Result<Self, Message> {
        let mut raster = Self::new(picture.view, scale, picture.background)?;
        raster.paint(&picture.drawing);
        Ok(raster)
    }

    pub fn width(&self) -> u32 {
        self.pixmap.width()
    }

    pub fn height(&self) -> u32 {
        self.pixmap.height()
    }

    /// Red, green, blue and alpha of each pixel, row by row. Over an opaque background every pixel is opaque.
    pub fn rgba(&self) -> &[u8] {
        self.pixmap.data()
    }

    /// The pixels as a PNG file.
    pub fn png(&self) -> Result<Vec<u8>, Message> {
        self.pixmap.encode_png().map_err(|error| message!("picture-not-encoded", cause = error.to_string()))
    }

    /// Paints a drawing over what is there.
    pub fn paint(&mut self, drawing: &Drawing) {
        for shape in &drawing.shapes {
            match Mark::from(shape) {
                Mark::Path { points, closed, paint } => self.paint_path(&points, closed, paint),
                Mark::Text(text, color) => self.paint_text(text, color),
            }
        }
    }

    fn paint_path(&mut self, points: &[Point], closed: bool, paint: Paint) {
        let builder = traced(points, closed, [PathBuilder::move_to, PathBuilder::line_to], PathBuilder::close);
        let Some(path) = builder.finish() else { return };
        if let Some(color) = paint.fill {
            self.pixmap.fill_path(&path, &skia_paint(color), FillRule::Winding, self.to_pixels, None);
        }
        if let Some(stroke) = paint.stroke {
            let pen = skia::Stroke {
                width: stroke.width,
                line_join: skia::LineJoin::Round,
                dash: stroke.pattern().and_then(|pattern| skia::StrokeDash::new(pattern.to_vec(), 0.0)),
                ..skia::Stroke::default()
            };
            self.pixmap.stroke_path(&path, &skia_paint(stroke.color), &pen, self.to_pixels, None);
        }
    }

    fn paint_text(&mut self, text: &Text, color: Color) {
        let face = text.font.face();
        let scale = text.size / f32::from(face.units_per_em());
        let mut pen = GlyphPen { path: PathBuilder::new(), origin: text.baseline_start(), scale };
        for glyph in text.content.chars().map(|character| text.font.glyph(character)) {
            face.outline_glyph(GlyphId(glyph.id), &mut pen);
            pen.origin.x += glyph.advance * text.size;
        }
        let Some(path) = pen.path.finish() else { return };
        let turn = if text.upward { -90.0 } else { 0.0 };
        let transform = self.to_pixels.pre_translate(text.at.x, text.at.y).pre_rotate(turn);
        self.pixmap.fill_path(&path, &skia_paint(color), FillRule::Winding, transform, None);
    }
}

/// Writes a picture as a PNG file at `scale` pixels to the design unit.
pub fn png(picture: &Picture, scale: f32) -> Result<Vec<u8>, Message> {
    Raster::of(picture, scale)?.png()
}

fn skia_color(color: Color) -> skia::Color {
    skia::Color::from_rgba8(color.r, color.g, color.b, color.a)
}

fn skia_paint(color: Color) -> skia::Paint<'static> {
    skia::Paint { shader: skia::Shader::SolidColor(skia_color(color)), ..skia::Paint::default() }
}

/// Collects the outlines of a line of glyphs, whose own y axis points up.
struct GlyphPen {
    path: PathBuilder,
    origin: Point,
    scale: f32,
}

impl GlyphPen {
    fn map(&self, x: f32, y: f32) -> (f32, f32) {
        (self.origin.x + x * self.scale, self.origin.y - y * self.scale)
    }
}

impl OutlineBuilder for GlyphPen {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.map(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.map(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let ((x1, y1), (x, y)) = (self.map(x1, y1), self.map(x, y));
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let ((x1, y1), (x2, y2), (x, y)) = (self.map(x1, y1), self.map(x2, y2), self.map(x, y));
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

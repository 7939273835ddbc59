//! Pictures as PDF, with real text in embedded fonts.

use krilla::color::rgb;
use krilla::geom::{PathBuilder, Point as PdfPoint, Transform};
use krilla::num::NormalizedF32;
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineJoin, Stroke as PdfStroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font as PdfFont, GlyphId, KrillaGlyph};

use crate::diagnostic::Message;
use crate::drawing::{Color, Paint, Picture, Shape, Stroke};
use crate::formats::picture::path::{Mark, traced};
use crate::geometry::Point;
use crate::layout::{Font, Text};
use crate::message;

/// A design unit is a pixel at 96 to the inch, and a point is 1/72 of an inch.
const POINTS_PER_UNIT: f32 = 0.75;

/// The longest side of a page that PDF readers accept, in points.
const MAX_PAGE_SIDE: f32 = 14_400.0;

/// Writes each picture as a page of its own size. [`crate::drawing::on_a4`] gives a picture the size of a sheet.
pub fn pdf(pages: &[Picture]) -> Result<Vec<u8>, Message> {
    let fonts = Font::ALL.map(|font| PdfFont::new(font.data().into(), 0).expect("the built-in fonts are valid"));
    let mut document = krilla::Document::new();
    for Picture { drawing, view, background } in pages {
        let scale = POINTS_PER_UNIT.min(MAX_PAGE_SIDE / view.width().max(view.height()));
        let settings = PageSettings::from_wh(view.width() * scale, view.height() * scale).unwrap_or_default();
        let mut page = document.start_page_with(settings);
        let mut surface = page.surface();
        surface.push_transform(&Transform::from_row(scale, 0.0, 0.0, scale, -view.min.x * scale, -view.min.y * scale));
        let sheet = Shape::Rect { rect: *view, radius: 0.0, paint: Paint::fill(*background) };
        for shape in std::iter::once(&sheet).chain(&drawing.shapes) {
            match Mark::from(shape) {
                Mark::Path { points, closed, paint } => paint_path(&mut surface, &points, closed, paint),
                Mark::Text(text, color) => paint_text(&mut surface, text, color, &fonts[text.font as usize]),
            }
        }
        surface.pop();
        surface.finish();
        page.finish();
    }
    document.finish().map_err(|error| message!("picture-not-encoded", cause = format!("{error:?}")))
}

fn paint_path(surface: &mut Surface, points: &[Point], closed: bool, paint: Paint) {
    let builder = traced(points, closed, [PathBuilder::move_to, PathBuilder::line_to], PathBuilder::close);
    // With neither a fill nor a stroke the surface would fill in black.
    if let Some(path) = builder.finish()
        && (paint.fill.is_some() || paint.stroke.is_some())
    {
        surface.set_fill(paint.fill.map(fill));
        surface.set_stroke(paint.stroke.map(pen));
        surface.draw_path(&path);
    }
}

fn paint_text(surface: &mut Surface, text: &Text, color: Color, font: &PdfFont) {
    let glyphs: Vec<KrillaGlyph> = text
        .content
        .char_indices()
        .map(|(start, character)| {
            let glyph = text.font.glyph(character);
            let bytes = start..start + character.len_utf8();
            KrillaGlyph::new(GlyphId::new(glyph.id.into()), glyph.advance, 0.0, 0.0, 0.0, bytes, None)
        })
        .collect();
    let (cos, sin) = if text.upward { (0.0, -1.0) } else { (1.0, 0.0) };
    let start = text.baseline_start();
    surface.set_fill(Some(fill(color)));
    surface.set_stroke(None);
    surface.push_transform(&Transform::from_row(cos, sin, -sin, cos, text.at.x, text.at.y));
    surface.draw_glyphs(PdfPoint::from_xy(start.x, start.y), &glyphs, font.clone(), &text.content, text.size, false);
    surface.pop();
}

fn fill(color: Color) -> Fill {
    Fill {
        paint: rgb::Color::new(color.r, color.g, color.b).into(),
        opacity: NormalizedF32::new(color.opacity()).unwrap_or(NormalizedF32::ONE),
        ..Fill::default()
    }
}

fn pen(stroke: Stroke) -> PdfStroke {
    let Fill { paint, opacity, .. } = fill(stroke.color);
    PdfStroke {
        paint,
        opacity,
        width: stroke.width,
        line_join: LineJoin::Round,
        dash: stroke.pattern().map(|pattern| StrokeDash { array: pattern.to_vec(), offset: 0.0 }),
        ..PdfStroke::default()
    }
}

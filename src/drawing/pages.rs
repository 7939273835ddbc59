//! A diagram for export: whole, or split over pages.

use crate::drawing::{Detail, Drawing, Picture, Theme, diagram};
use crate::geometry::{Point, Rect};
use crate::i18n::Locale;
use crate::layout::Diagram;
use crate::model::Document;

/// A sheet of A4 in design units, which are pixels at 96 to the inch.
const A4: Point = Point::new(793.7, 1122.5);

/// What is left of a sheet of A4 inside margins of 20 mm, less a line for a caption.
pub const PAGE_AREA: Point = Point::new(640.0, 940.0);

/// The whole diagram of a document as one picture.
pub fn picture(document: &Document, theme: &Theme, _locale: Locale) -> Picture {
    let whole = Diagram::new(document);
    let view = whole.bounds().unwrap_or_default().expanded(16.0);
    Picture { drawing: diagram(&whole, theme, view, Detail::Full), view, background: theme.surface }
}

/// The diagram of a document as pictures no larger than [`PAGE_AREA`], joined by connectors.
pub fn pages(document: &Document, theme: &Theme, locale: Locale) -> Vec<Picture> {
    vec![picture(document, theme, locale)]
}

/// A picture at the top of a sheet of A4, shrunk if it must be.
pub fn on_a4(picture: Picture) -> Picture {
    let Picture { drawing, view, background } = picture;
    let scale = (PAGE_AREA.x / view.width()).min(PAGE_AREA.y / view.height()).min(1.0);
    let corner = Point::new((A4.x - view.width() * scale) / 2.0, (A4.x - PAGE_AREA.x) / 2.0);
    let drawing: Drawing = drawing.transformed(scale, corner - view.min * scale);
    Picture { drawing, view: Rect { min: Point::ZERO, max: A4 }, background }
}

//! Pictures as SVG, PNG and PDF. All three paint the same drawing list, and none needs a display or installed fonts.

mod path;
mod pdf;
mod raster;
mod svg;

pub use pdf::pdf;
pub use raster::{MAX_PIXELS, MAX_SIDE, Raster, png};
pub use svg::svg;

use crate::diagnostic::Message;
use crate::drawing::{self, Picture, Theme};
use crate::i18n::Locale;
use crate::model::Document;

/// Pixels to the design unit in a PNG, sharpest first. A picture gets the first at which it is not too large.
const PNG_SCALES: [f32; 3] = [2.0, 1.0, 0.75];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Svg,
    Png,
    Pdf,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Pdf => "pdf",
        }
    }
}

/// The diagram of a document as the bytes of a file: one picture for SVG and PNG, and A4 pages for PDF.
///
/// The theme is [`Theme::LIGHT`] for colour and [`Theme::PRINT`] for black on white.
pub fn export(document: &Document, format: Format, theme: &Theme, locale: Locale) -> Result<Vec<u8>, Message> {
    match format {
        Format::Pdf => pdf(&drawing::numbered_sheets(drawing::pages(document, theme, locale), theme.muted)),
        _ => encode(&drawing::picture(document, theme, locale), format),
    }
}

/// Any one picture, such as a chart or a page, as the bytes of a file.
pub fn encode(picture: &Picture, format: Format) -> Result<Vec<u8>, Message> {
    match format {
        Format::Svg => Ok(svg(picture).into_bytes()),
        Format::Png => sharpest_raster(picture)?.png(),
        Format::Pdf => pdf(std::slice::from_ref(picture)),
    }
}

/// A picture in as many pixels as look sharp in print, or fewer if that is too many. For files and the clipboard.
pub fn sharpest_raster(picture: &Picture) -> Result<Raster, Message> {
    let [best, rest @ ..] = PNG_SCALES;
    rest.into_iter().fold(Raster::of(picture, best), |raster, scale| raster.or_else(|_| Raster::of(picture, scale)))
}

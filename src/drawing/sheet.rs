//! A whole diagram as one picture, and any picture on a sheet of A4.

use crate::diagnostic::StatementId;
use crate::drawing::{Color, Detail, Picture, Theme, diagram};
use crate::geometry::{Point, Rect};
use crate::i18n::Locale;
use crate::language::BlockKind;
use crate::layout::{Align, Diagram, Font, Frame};
use crate::model::Document;
use crate::tr;

/// A sheet of A4 in design units, which are pixels at 96 to the inch.
const A4: Point = Point::new(793.7, 1122.5);

/// What is left of a sheet of A4 inside margins of 20 mm, less a line for a caption.
pub const PAGE_AREA: Point = Point::new(640.0, 940.0);

/// The whole diagram of a document as one picture.
pub fn picture(document: &Document, theme: &Theme, locale: Locale) -> Picture {
    picture_of(&Diagram::new(document), theme, locale)
}

pub(super) fn picture_of(whole: &Diagram, theme: &Theme, locale: Locale) -> Picture {
    let mut drawing = diagram(whole, theme, whole.bounds().unwrap_or_default().expanded(1.0), Detail::Full);
    for (number, frame) in whole.frames().iter().enumerate().filter(|(_, frame)| frame.title.is_none()) {
        drawing.write(frame.set_title(&title_of(whole, number, locale)), theme.muted);
    }
    Picture { view: drawing.bounds().unwrap_or_default().expanded(12.0), drawing, background: theme.surface }
}

/// A segment's own title, or else one that tells it from the others, if there are others.
pub(super) fn title_of(whole: &Diagram, number: usize, locale: Locale) -> String {
    let Frame { title, blocks, .. } = &whole.frames()[number];
    let block = |id: &StatementId| whole.node(*id)?.figure.statement.block();
    let stops_run =
        |id| block(id).is_some_and(|block| block.kind == BlockKind::Terminate && !block.operands.is_empty());
    match (title, &blocks[..]) {
        (Some(title), _) => title.to_string(),
        (None, _) if whole.frames().len() == 1 => String::new(),
        (None, [_, last]) if stops_run(last) => tr!(locale, "picture-timer"),
        (None, _) => tr!(locale, "picture-segment", number = number + 1),
    }
}

/// A picture at the top of a sheet of A4, shrunk if it must be.
pub fn on_a4(picture: Picture) -> Picture {
    let Picture { drawing, view, background } = scaled_to_fit(picture, 1.0);
    let corner = Point::new((A4.x - view.width()) / 2.0, (A4.x - PAGE_AREA.x) / 2.0);
    Picture { drawing: drawing.transformed(1.0, corner), view: Rect { min: Point::ZERO, max: A4 }, background }
}

/// Pictures on sheets of A4, which are numbered if there are several.
pub fn numbered_sheets(pages: Vec<Picture>, color: Color) -> Vec<Picture> {
    let mut sheets: Vec<Picture> = pages.into_iter().map(on_a4).collect();
    let count = sheets.len();
    for (index, sheet) in sheets.iter_mut().enumerate().filter(|_| count > 1) {
        let foot = Point::new(A4.x / 2.0, A4.y - 64.0);
        sheet.drawing.text(format!("{} / {count}", index + 1), foot, Align::Center, Font::Sans, 12.0, color);
    }
    sheets
}

pub(super) fn scale_to_fit(view: Rect) -> f32 {
    (PAGE_AREA.x / view.width()).min(PAGE_AREA.y / view.height())
}

/// Scales a picture by `most`, or less if it would not fit a page, and moves its corner to the origin.
pub(super) fn scaled_to_fit(Picture { drawing, view, background }: Picture, most: f32) -> Picture {
    let scale = scale_to_fit(view).min(most);
    let size = (view.max - view.min) * scale;
    let view_after = Rect::new(0.0, 0.0, size.x.min(PAGE_AREA.x), size.y.min(PAGE_AREA.y));
    Picture { drawing: drawing.transformed(scale, view.min * -scale), view: view_after, background }
}

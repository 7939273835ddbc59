//! A floating field with a list under it, and the parts that the canvas's other panels share with it.

use egui::emath::TSTransform;
use egui::text_edit::TextEditOutput;
use egui::{
    Area, FontId, Frame, Id, Key, Modifiers, Order, Pos2, Response, Role, ScrollArea, Sense, TextEdit, TextStyle, Ui,
    WidgetInfo, vec2,
};

use super::keys::take_key;
use crate::drawing::{self, Theme};
use crate::geometry::Rect;
use crate::language::BlockKind;
use crate::ui::paint::{one_row, paint, to_point};
use crate::ui::widgets::select_text;

const WIDTH: f32 = 380.0;
const ROW_HEIGHT: f32 = 26.0;
const ROWS_IN_VIEW: usize = 9;

#[derive(Clone)]
pub(super) struct Row<T> {
    pub emblem: Option<BlockKind>,
    pub title: String,
    pub detail: String,
    pub choice: T,
}

pub(super) struct Picked<T> {
    pub choice: T,
    /// By Tab, which asks to go on typing, and not by Enter or a click.
    pub goes_on: bool,
}

pub(super) struct Picker<T> {
    text: String,
    /// `None` until they are made for the present text.
    rows: Option<Vec<Row<T>>>,
    highlight: usize,
}

impl<T: Clone> Picker<T> {
    pub(super) fn new(text: &str) -> Self {
        Self { text: text.to_owned(), rows: None, highlight: 0 }
    }

    pub(super) fn choices(&self) -> impl Iterator<Item = &T> {
        self.rows.iter().flatten().map(|row| &row.choice)
    }

    /// `words` are the field's accessible name and its hint. `list` makes the rows for a text.
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        at: Pos2,
        theme: &Theme,
        words: [String; 2],
        list: impl FnOnce(&str) -> Vec<Row<T>>,
    ) -> Option<Picked<T>> {
        let id = Id::unique("canvas picker");
        let [name, hint] = words;
        let step = take_step(ui);
        let (enter, tab) = (take_key(ui, Modifiers::NONE, Key::Enter), take_key(ui, Modifiers::NONE, Key::Tab));
        let clicked = floating(ui, id.with("panel"), at, |ui| {
            ui.set_width(WIDTH);
            if self.rows.is_none() {
                select_text(ui, id, &self.text, false);
            }
            ui.memory_mut(|memory| memory.request_focus(id));
            let field = TextEdit::singleline(&mut self.text).id(id).hint_text(hint).font(TextStyle::Monospace);
            let is_changed = ui.add(field.desired_width(WIDTH).margin(vec2(8.0, 6.0))).accessible_name(name).changed();
            let is_new = is_changed || self.rows.is_none();
            if is_new {
                (self.rows, self.highlight) = (Some(list(&self.text)), 0);
            }
            let rows = self.rows.as_deref().unwrap_or_default();
            self.highlight = stepped(Some(self.highlight), step, rows.len()).unwrap_or(0);
            show_rows(ui, theme, rows, Some(self.highlight), is_new || step != 0)
        });
        let index = clicked.or((enter || tab).then_some(self.highlight))?;
        Some(Picked { choice: self.rows.as_ref()?.get(index)?.choice.clone(), goes_on: tab })
    }
}

/// A panel over the canvas that takes the size of its contents.
pub(super) fn floating<R>(ui: &Ui, id: Id, at: Pos2, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let area = Area::new(id).order(Order::Foreground).fixed_pos(at).fade_in(false);
    area.show(ui, |ui| Frame::menu(ui.style()).show(ui, contents).inner).inner
}

/// -1 for the up arrow and 1 for the down arrow.
pub(super) fn take_step(ui: &Ui) -> isize {
    isize::from(take_key(ui, Modifiers::NONE, Key::ArrowDown))
        - isize::from(take_key(ui, Modifiers::NONE, Key::ArrowUp))
}

/// The highlighted row of `count` after a step, going round at the ends.
pub(super) fn stepped(highlight: Option<usize>, step: isize, count: usize) -> Option<usize> {
    match highlight {
        _ if count == 0 => None,
        None if step == 0 => None,
        None => Some(if step > 0 { 0 } else { count - 1 }),
        Some(row) => Some((row as isize + step).rem_euclid(count as isize) as usize),
    }
}

/// The byte of `text` that a field's cursor is at.
pub(super) fn cursor_byte(output: &TextEditOutput, text: &str) -> usize {
    let character = output.cursor_range.map_or(usize::MAX, |range| range.primary.index.0);
    text.char_indices().nth(character).map_or(text.len(), |(byte, _)| byte)
}

/// Returns the row that was clicked.
pub(super) fn show_rows<T>(
    ui: &mut Ui,
    theme: &Theme,
    rows: &[Row<T>],
    highlight: Option<usize>,
    scrolls: bool,
) -> Option<usize> {
    if rows.is_empty() {
        return None;
    }
    let height = rows.len().min(ROWS_IN_VIEW) as f32 * ROW_HEIGHT;
    let shown = ScrollArea::vertical().min_scrolled_height(height).max_height(height).animated(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut clicked = None;
        for (index, row) in rows.iter().enumerate() {
            let response = show_row(ui, theme, row, highlight == Some(index));
            if scrolls && highlight == Some(index) {
                response.scroll_to_me(None);
            }
            clicked = clicked.or(response.clicked().then_some(index));
        }
        clicked
    });
    shown.inner
}

fn show_row<T>(ui: &mut Ui, theme: &Theme, row: &Row<T>, is_highlighted: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    let name = if row.title.is_empty() { &row.detail } else { &row.title };
    response.widget_info(|| WidgetInfo::selected(Role::ListBoxOption, true, is_highlighted, name));
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let (painter, visuals) = (ui.painter(), ui.visuals());
    if is_highlighted || response.hovered() {
        let fill = if is_highlighted { visuals.widgets.active.bg_fill } else { visuals.widgets.hovered.weak_bg_fill };
        painter.rect_filled(rect, 5.0, fill);
    }
    let mut left = rect.left() + 8.0;
    if let Some(kind) = row.emblem {
        let place = Rect::from_size(to_point(egui::pos2(left - 2.0, rect.top() + 4.0)), 40.0, ROW_HEIGHT - 8.0);
        paint(painter, &drawing::palette_symbol(kind, place, theme), TSTransform::IDENTITY);
        left += 46.0;
    }
    let texts = [
        (&row.title, FontId::monospace(12.5), visuals.text_color()),
        (&row.detail, FontId::proportional(11.5), visuals.weak_text_color()),
    ];
    for (text, font, color) in texts {
        let galley = one_row(painter, text.clone(), font, color, rect.right() - 6.0 - left);
        let corner = egui::pos2(left, rect.center().y - galley.size().y / 2.0);
        left += galley.size().x + 10.0;
        painter.galley(corner, galley, color);
    }
    response
}

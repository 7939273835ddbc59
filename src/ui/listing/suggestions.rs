//! The list of words that could finish the one being typed in the listing.

use egui::{Align2, Area, Button, Event, Frame, Id, Key, Order, Rect, RichText, Sense, vec2};

use super::buffer::{Buffer, Caret};
use super::mirror::Mirror;
use crate::checks::completion::{self, Completion};
use crate::i18n::Locale;
use crate::model::Document;
use crate::ui::widgets;

const MOST_SHOWN: usize = 8;
const ROW_HEIGHT: f32 = 24.0;

#[derive(Default)]
pub struct Suggestions {
    choices: Vec<Completion>,
    /// Tab takes the first choice; Enter only takes one that was picked with the arrows.
    picked: Option<usize>,
}

impl Suggestions {
    pub fn at_caret(mirror: &Mirror, document: &Document) -> Self {
        let buffer = &mirror.buffer;
        // The half-typed word is already in the document, and is not to be offered as a name.
        let mut others = document.clone();
        mirror.entry_at(buffer.caret().line).and_then(|(entry, _)| others.remove(entry.id));
        let line = &buffer.lines()[buffer.caret().line];
        let mut choices = completion::in_line(&others, line, buffer.byte(buffer.caret()));
        let typed = |choice: &Completion| line.get(choice.range.clone()).unwrap_or_default().to_uppercase();
        if choices.iter().any(|choice| choice.text.to_uppercase() == typed(choice)) {
            choices.clear();
        }
        choices.truncate(MOST_SHOWN);
        Self { choices, picked: None }
    }

    pub fn is_open(&self) -> bool {
        !self.choices.is_empty()
    }

    /// `None` if the event is not the list's; otherwise whether it changed the text.
    pub fn take(&mut self, event: &Event, buffer: &mut Buffer) -> Option<bool> {
        let count = self.choices.len();
        let (Event::Key { key, pressed: true, .. }, true) = (event, self.is_open()) else { return None };
        match (key, self.picked) {
            (Key::ArrowDown, picked) => self.picked = Some(picked.map_or(0, |index| (index + 1) % count)),
            (Key::ArrowUp, Some(index)) => self.picked = Some((index + count - 1) % count),
            (Key::Escape, _) => *self = Self::default(),
            (Key::Tab, picked) | (Key::Enter, picked @ Some(_)) => {
                self.accept(picked.unwrap_or(0), buffer);
                return Some(true);
            }
            _ => return None,
        }
        Some(false)
    }

    fn accept(&mut self, index: usize, buffer: &mut Buffer) {
        let choice = std::mem::take(self).choices.swap_remove(index);
        let line = buffer.caret().line;
        let caret = |byte| Caret { line, column: buffer.lines()[line].get(..byte).unwrap_or_default().chars().count() };
        let (start, end) = (caret(choice.range.start), caret(choice.range.end));
        buffer.place(start, false);
        buffer.place(end, true);
        buffer.insert(&choice.text);
    }

    /// Returns whether a choice was pressed, which changes the text.
    pub fn show(&mut self, ctx: &egui::Context, caret: Rect, buffer: &mut Buffer, locale: Locale) -> bool {
        let mut pressed = None;
        let fits_below = caret.bottom() + (self.choices.len() + 1) as f32 * ROW_HEIGHT < ctx.content_rect().bottom();
        let (pivot, corner) = match fits_below {
            true => (Align2::LEFT_TOP, caret.left_bottom() + vec2(-24.0, 2.0)),
            false => (Align2::LEFT_BOTTOM, caret.left_top() + vec2(-24.0, -2.0)),
        };
        Area::new(Id::unique("listing suggestions")).order(Order::Foreground).pivot(pivot).fixed_pos(corner).show(
            ctx,
            |ui| {
                Frame::menu(ui.style()).show(ui, |ui| {
                    widgets::menu_spacing(ui);
                    for (index, choice) in self.choices.iter().enumerate() {
                        let row =
                            Button::selectable(self.picked == Some(index), RichText::new(&choice.text).monospace());
                        let row = row.shortcut_text(RichText::new(locale.text(&choice.detail)).small());
                        if ui.add(row.sense(Sense::CLICK).min_size(vec2(260.0, ROW_HEIGHT))).is_pointer_button_down_on()
                        {
                            pressed = Some(index);
                        }
                    }
                });
            },
        );
        pressed.map(|index| self.accept(index, buffer)).is_some()
    }
}

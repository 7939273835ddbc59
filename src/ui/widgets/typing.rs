//! Text fields that hold no part of the document, and who has the keyboard.

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditState;
use egui::{Id, Key, Margin, Response, TextEdit, Ui};

/// The margin that makes a text field as tall as a button.
pub const FIELD_MARGIN: Margin = Margin::symmetric(7, 4);

/// Gives `response` the keyboard unless something in its dialog already has it.
pub fn focus_by_default(response: &Response) {
    let focused = response.ctx.memory(|memory| memory.focused()).and_then(|id| response.ctx.read_response(id));
    if focused.is_none_or(|focused| focused.layer_id != response.layer_id) {
        response.request_focus();
    }
}

/// Puts a field's cursor at the end of its text, with all of it selected or none.
pub fn select_text(ctx: &egui::Context, field: Id, text: &str, all: bool) {
    let end = CCursor::new(text.chars().count());
    let mut state = TextEditState::default();
    state.cursor.set_char_range(Some(CCursorRange::two(if all { CCursor::new(0) } else { end }, end)));
    state.store(ctx, field);
}

/// [`focus_by_default`] for a field that holds a suggestion, which typing replaces.
pub fn focus_to_type_over(field: &Response, text: &str) {
    if !field.has_focus() || field.gained_focus() {
        select_text(&field.ctx, field.id, text, true);
    }
    focus_by_default(field);
}

/// Whether Enter has just been pressed in a one-line field.
pub fn is_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}

/// Stays the same when a message appears above the field, so that it keeps the keyboard.
pub fn entry_id(name: &str) -> Id {
    Id::unique(("entry", name))
}

/// A field whose text is taken when Enter is pressed. `name` is its hint too.
pub fn entry_field(ui: &mut Ui, text: &mut String, name: &str, width: f32) -> Option<String> {
    let field = TextEdit::singleline(text).hint_text(name).desired_width(width.max(40.0)).margin(FIELD_MARGIN);
    let field = ui.add(field.id(entry_id(name))).accessible_name(name);
    (is_entered(&field) && !text.trim().is_empty()).then(|| {
        field.request_focus();
        std::mem::take(text).trim().to_owned()
    })
}

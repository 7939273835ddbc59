//! Modal dialogs, and the rows of buttons at their foot.

use egui::{Align, Frame, Id, Layout, Modal, ModalResponse, Ui};

use super::{focus_by_default, primary_button};
use crate::i18n::Locale;
use crate::tr;

/// A modal dialog with a title. Its `should_close` is true on Escape or a click outside.
pub fn dialog<R>(
    ctx: &egui::Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> R,
) -> ModalResponse<R> {
    let frame = Frame::window(&ctx.global_style()).inner_margin(20);
    let id = Id::unique(("dialog", title));
    Modal::new(id).area(Modal::default_area(id).accessible_name(title)).frame(frame).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 60.0).max(120.0));
        ui.heading(title);
        ui.add_space(6.0);
        contents(ui)
    })
}

/// The row of buttons at the foot of a dialog. They are added from the right, so the main one comes first.
pub fn dialog_buttons<R>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(10.0);
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), buttons).inner).inner
}

/// A modal question with a button for each choice, named by its message key. The first choice is the main one, and
/// Escape takes the last.
pub fn question<T: Copy>(
    ctx: &egui::Context,
    locale: Locale,
    title_key: &'static str,
    text: &str,
    choices: &[(&'static str, T)],
) -> Option<T> {
    let shown = dialog(ctx, &tr!(locale, title_key), 460.0, |ui| {
        ui.label(text);
        dialog_buttons(ui, |ui| {
            let mut chosen = None;
            for (index, (key, choice)) in choices.iter().enumerate() {
                let text = tr!(locale, *key);
                let button = if index == 0 { primary_button(ui, text) } else { ui.button(text) };
                focus_by_default(&button);
                chosen = chosen.or(button.clicked().then_some(*choice));
            }
            chosen
        })
    });
    if shown.should_close() { choices.last().map(|(_, choice)| *choice) } else { shown.inner }
}

/// Returns whether it was clicked.
pub fn cancel_button(ui: &mut Ui, locale: Locale) -> bool {
    ui.button(tr!(locale, "ui-cancel")).clicked()
}

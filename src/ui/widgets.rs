//! Small controls that all views share, so that they look alike and each has an accessible name.

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditState;
use egui::{
    Align, Atom, AtomExt as _, Button, Color32, Frame, Id, Layout, Margin, Modal, ModalResponse, Response, RichText,
    Role, Sense, Stroke, Ui, WidgetInfo, vec2,
};

use crate::i18n::Locale;
use crate::tr;
use crate::ui::command::{Command, shortcut_text};
use crate::ui::workspace::Workspace;
use crate::ui::{icons, style};

/// The margin that makes a text field as tall as a button.
pub const FIELD_MARGIN: Margin = Margin::symmetric(7, 4);

/// The filled button for the main action of a bar or a dialog.
pub fn primary_button(ui: &mut Ui, text: impl Into<String>) -> Response {
    let accent = ui.visuals().hyperlink_color;
    let text = style::semibold(text).color(ui.visuals().panel_fill);
    ui.add(Button::new(text).fill(accent).stroke(Stroke::new(1.0, accent)))
}

/// A frameless button that shows one of [`icons`]. `name` is its tooltip and accessible name.
pub fn icon_button(ui: &mut Ui, icon: &str, name: &str) -> Response {
    let side = ui.spacing().interact_size.y;
    let (rect, response) = ui.allocate_exact_size(vec2(side, side), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    let visuals = ui.style().interact(&response);
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, visuals.corner_radius, visuals.weak_bg_fill);
    }
    let font = egui::FontId::proportional(16.0);
    ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, icon, font, visuals.text_color());
    response.on_hover_text(name)
}

/// A command's name followed by its shortcut, for a tooltip.
pub fn command_hint(ctx: &egui::Context, workspace: &Workspace, command: Command) -> String {
    let text = command.text(workspace.locale);
    match command.shortcut() {
        Some(shortcut) => format!("{text} ({})", shortcut_text(ctx, shortcut)),
        None => text,
    }
}

/// An icon button that sends a command.
pub fn command_button(ui: &mut Ui, workspace: &mut Workspace, command: Command) -> Response {
    let icon = command.icon().unwrap_or(icons::MORE);
    let hint = command_hint(ui, workspace, command);
    let response = ui.add_enabled_ui(workspace.is_enabled(command), |ui| icon_button(ui, icon, &hint)).inner;
    if response.clicked() {
        workspace.send(command);
    }
    response.accessible_name(command.text(workspace.locale))
}

/// The first column of a menu item, which keeps its width when there is no icon.
pub fn menu_icon(ui: &Ui, icon: &str) -> Atom<'static> {
    RichText::new(icon).size(15.0).color(ui.visuals().weak_text_color()).atom_size(vec2(18.0, 16.0))
}

/// A menu item that sends a command, with its icon or tick and its shortcut.
pub fn command_item(ui: &mut Ui, workspace: &mut Workspace, command: Command) -> Response {
    let response = command_face(ui, workspace, command, workspace.is_enabled(command));
    if response.clicked() {
        workspace.send(command);
        ui.close();
    }
    response
}

/// A menu item that only looks like a command's, for a view that has its own way of carrying it out.
pub fn command_face(ui: &mut Ui, workspace: &Workspace, command: Command, enabled: bool) -> Response {
    let text = command.text(workspace.locale);
    let ticked = workspace.settings.is_on(command, workspace.locale);
    let icon = if ticked { icons::CHECK } else { command.icon().unwrap_or_default() };
    let mut button = Button::new((menu_icon(ui, icon), text.as_str()));
    if let Some(shortcut) = command.shortcut() {
        button = button.shortcut_text(format!("   {}", shortcut_text(ui, shortcut)));
    }
    ui.add_enabled(enabled, button).accessible_name(text)
}

/// One tab of a row of tabs, underlined when `selected`.
pub fn tab(ui: &mut Ui, selected: bool, text: &str) -> Response {
    let font = egui::TextStyle::Body.resolve(ui.style());
    let galley = ui.painter().layout_no_wrap(text.to_owned(), font, Color32::PLACEHOLDER);
    let (rect, response) = ui.allocate_exact_size(vec2(galley.size().x + 12.0, 28.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, selected, text));
    let visuals = ui.visuals();
    let colour = match (selected, response.hovered() || response.has_focus()) {
        (true, _) => visuals.hyperlink_color,
        (false, true) => visuals.text_color(),
        (false, false) => visuals.weak_text_color(),
    };
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, colour);
    if selected {
        ui.painter().hline(rect.x_range().shrink(4.0), rect.bottom() - 1.0, Stroke::new(2.0, colour));
    }
    response
}

/// The small capitals above a group of controls.
pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.label(style::semibold(title.to_uppercase()).size(10.5).color(ui.visuals().weak_text_color()));
}

/// A tinted box, such as for a problem or an explanation.
pub fn card<R>(ui: &mut Ui, tint: Color32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::NONE
        .fill(tint.gamma_multiply(0.08))
        .stroke(Stroke::new(1.0, tint.gamma_multiply(0.3)))
        .corner_radius(8)
        .inner_margin(Margin::symmetric(10, 8));
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui)
    });
    shown.inner
}

/// What a panel says, in its middle, while it has nothing to show.
pub fn empty_state(ui: &mut Ui, icon: &str, text: &str) {
    ui.add_space((ui.available_height() / 2.0 - 36.0).clamp(0.0, 120.0));
    ui.vertical_centered(|ui| {
        ui.label(RichText::new(icon).size(24.0).weak());
        ui.weak(text);
    });
}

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

/// Sets the room that the items of a menu have. Call it first in every menu.
pub fn menu_spacing(ui: &mut Ui) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.spacing_mut().button_padding = vec2(8.0, 3.0);
    ui.spacing_mut().item_spacing.y = 0.0;
}

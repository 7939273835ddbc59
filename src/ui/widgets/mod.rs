//! Small controls that all views share, so that they look alike and each has an accessible name.

mod chart;
mod commands;
mod dialog;
mod grid;
mod typing;

pub use chart::show_chart;
pub use commands::{command_button, command_face, command_hint, command_item, command_items};
pub use dialog::{cancel_button, dialog, dialog_buttons, question};
pub use grid::{Grid, Heading};
pub use typing::{FIELD_MARGIN, entry_field, entry_id, focus_by_default, focus_to_type_over, is_entered, select_text};

use egui::{
    Align, Atom, AtomExt as _, Button, Color32, ComboBox, Frame, Layout, Margin, ProgressBar, Response, RichText, Role,
    ScrollArea, Sense, Stroke, Ui, UiBuilder, WidgetInfo, vec2,
};

use crate::ui::{icons, style};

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

/// The first column of a menu item, which keeps its width when there is no icon.
pub fn menu_icon(ui: &Ui, icon: &str) -> Atom<'static> {
    RichText::new(icon).size(15.0).color(ui.visuals().weak_text_color()).atom_size(vec2(18.0, 16.0))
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

/// Sets the room that the items of a menu have. Call it first in every menu.
pub fn menu_spacing(ui: &mut Ui) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.spacing_mut().button_padding = vec2(8.0, 3.0);
    ui.spacing_mut().item_spacing.y = 0.0;
}

/// A drop-down list of `options` with the accessible name `name`. Says whether one was chosen.
pub fn choose<T: PartialEq>(ui: &mut Ui, name: &str, value: &mut T, options: Vec<(T, String)>) -> bool {
    let selected = options.iter().find(|(option, _)| option == value).map(|(_, text)| text.clone());
    let list = ComboBox::from_id_salt(name).selected_text(selected.unwrap_or_default()).width(40.0).truncate();
    let mut is_chosen = false;
    let shown = list.show_ui(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        options.into_iter().for_each(|(option, text)| is_chosen |= ui.selectable_value(value, option, text).clicked());
    });
    shown.response.accessible_name(name);
    is_chosen
}

/// A line with a button at its end that removes it. Returns whether that was clicked.
pub fn removable(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
    let line = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let is_removed = icon_button(ui, icons::CLOSE, name).clicked();
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.with_layout(Layout::left_to_right(Align::Center), contents);
        is_removed
    });
    line.inner
}

/// A button with an icon before its name.
pub fn worded_button(ui: &mut Ui, icon: &str, name: &str) -> Response {
    ui.button(format!("{icon}  {name}")).accessible_name(name)
}

/// A button that opens a list of things to add.
pub fn add_menu(ui: &mut Ui, name: &str, items: impl FnOnce(&mut Ui)) {
    const HEIGHT: f32 = 380.0;
    let menu = ui.menu_button(format!("{}  {name}", icons::ADD), |ui| {
        menu_spacing(ui);
        ScrollArea::vertical().max_height(HEIGHT).min_scrolled_height(HEIGHT).show(ui, items);
    });
    menu.response.accessible_name(name);
}

/// Takes exactly this room, whether its contents need more or less.
pub fn fixed(ui: &mut Ui, size: egui::Vec2, contents: impl FnOnce(&mut Ui)) {
    let (_, rect) = ui.allocate_space(size);
    contents(&mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min))));
}

/// `share` is from 0 to 1.
pub fn progress_bar(ui: &mut Ui, share: f32, width: f32) {
    ui.scope(|ui| {
        // The track would have the colour of the dialog behind it.
        ui.visuals_mut().extreme_bg_color = ui.visuals().widgets.noninteractive.bg_stroke.color;
        ui.add(ProgressBar::new(share).desired_width(width).desired_height(8.0).fill(ui.visuals().hyperlink_color));
    });
}

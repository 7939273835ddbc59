//! The top bar: the menus, the controls of the run, and the buttons for experiments and exports.

use egui::containers::menu::MenuButton;
use egui::{Align, Button, Id, Layout, MenuBar, ScrollArea, Ui};

use crate::tr;
use crate::ui::command::Command;
use crate::ui::files::Files;
use crate::ui::views::Views;
use crate::ui::workspace::Workspace;
use crate::ui::{icons, menus, widgets};

const BAR_HEIGHT: f32 = 30.0;

/// Between the groups of the top bar.
const BAR_GAP: f32 = 12.0;

/// The widths that the bar's groups had on the last frame, from which this frame's are arranged.
#[derive(Clone, Copy, Default, PartialEq)]
struct BarWidths {
    left: f32,
    controls: f32,
}

pub fn show(ui: &mut Ui, workspace: &mut Workspace, views: &mut Views, files: &Files) {
    const WORDED_BUTTONS: f32 = 250.0;
    const ICON_BUTTONS: f32 = 90.0;
    let id = Id::unique("bar widths");
    let last: BarWidths = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let mut widths = last;
    let spare = ui.available_width() - last.left - last.controls - 2.0 * BAR_GAP;
    let (one_row, worded) = (spare >= ICON_BUTTONS, !(ICON_BUTTONS..WORDED_BUTTONS).contains(&spare));
    let mut controls = |ui: &mut Ui, workspace: &mut Workspace, indent: f32| {
        ui.add_space(indent.max(0.0).round());
        ui.spacing_mut().button_padding = egui::vec2(9.0, 6.0);
        ui.horizontal(|ui| views.runner.controls(ui, workspace)).response.rect.width()
    };
    ui.spacing_mut().interact_size.y = BAR_HEIGHT;
    MenuBar::new().style(|_: &mut egui::Style| {}).ui(ui, |ui| {
        let start = ui.cursor().left();
        menus::menu_bar(ui, workspace, files);
        widths.left = ui.cursor().left() - start;
        if one_row {
            let free = spare - if worded { WORDED_BUTTONS } else { ICON_BUTTONS };
            let history = 2.0 * (BAR_HEIGHT + ui.spacing().item_spacing.x);
            let used = if free > history { history } else { 0.0 };
            if free > history {
                widgets::command_button(ui, workspace, Command::Undo);
                widgets::command_button(ui, workspace, Command::Redo);
            }
            widths.controls = controls(ui, workspace, BAR_GAP + (free - used) / 2.0);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| closing_buttons(ui, workspace, worded));
    });
    if !one_row {
        let row = |ui: &mut Ui| ui.horizontal(|ui| controls(ui, workspace, 0.0)).inner;
        widths.controls = ScrollArea::horizontal().id_salt("run controls").show(ui, row).inner;
    }
    if (widths.left - last.left).abs() + (widths.controls - last.controls).abs() > 1.0 {
        ui.data_mut(|data| data.insert_temp(id, widths));
        ui.request_repaint();
    }
}

fn closing_buttons(ui: &mut Ui, workspace: &mut Workspace, worded: bool) {
    let face = |icon: &str, name: &str| Button::new(if worded { format!("{icon}  {name}") } else { icon.to_owned() });
    let name = tr!(workspace.locale, "export-menu");
    let (export, _) =
        MenuButton::from_button(face(icons::EXPORT, &name)).ui(ui, |ui| menus::export_menu(ui, workspace));
    export.accessible_name(name);
    let name = tr!(workspace.locale, "lab-title");
    let experiment = ui.add(face(icons::EXPERIMENT, &name)).on_hover_text(tr!(workspace.locale, "ui-experiment-hint"));
    if experiment.accessible_name(name).clicked() {
        workspace.send(Command::Experiment);
    }
}

//! Buttons and menu items that stand for a command.

use egui::{Button, Response, Ui};

use super::{icon_button, menu_icon};
use crate::ui::command::{Command, shortcut_text};
use crate::ui::icons;
use crate::ui::workspace::Workspace;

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

/// The items of a menu, with a line between each two groups.
pub fn command_items(ui: &mut Ui, workspace: &mut Workspace, groups: &[&[Command]]) {
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for command in *group {
            command_item(ui, workspace, *command);
        }
    }
}

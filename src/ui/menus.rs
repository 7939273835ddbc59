//! The menus of the top bar.

use egui::containers::menu::{MenuButton, SubMenuButton};
use egui::{Button, Ui};

use crate::ui::command::Command::{self, *};
use crate::ui::files::{Files, Request};
use crate::ui::workspace::Workspace;
use crate::ui::{icons, widgets};
use crate::{examples, tr};

/// Groups of items, with a line between each two.
type Menu = &'static [&'static [Command]];

const EXPORT: Menu = &[
    &[ExportListing, ExportWorld, ExportProgram],
    &[ExportPicture, CopyPicture, ExportAnimation],
    &[ExportReportText, ExportReportCsv, ExportReportJson],
    &[ExportDocument],
];
const EDIT: Menu = &[
    &[Undo, Redo],
    &[Cut, Copy, Paste, Duplicate, Delete, DeleteLeavingGap, SelectAll],
    &[QuickAdd, EditInPlace, Connect, Rename, Tidy],
    &[Find],
];
const VIEW: Menu = &[
    &[ZoomToFit, ZoomIn, ZoomOut, ZoomReset],
    &[TogglePalette, ToggleSidePanel, ToggleBottomPanel, ToggleMinimap],
    &[ThemeSystem, ThemeLight, ThemeDark],
    &[InterfaceLarger, InterfaceSmaller, InterfaceReset],
    &[LanguageEnglish, LanguageRussian],
];
const RUN: Menu = &[
    &[Run, RunToEnd, Reset, Faster, Slower],
    &[Step, StepTransact, StepClock],
    &[StepBack, StepTransactBack, StepClockBack],
    &[ToggleBreakpoint, AddBookmark, Present],
    &[Experiment],
];
const HELP: Menu = &[&[BlockHelp, ShowKeys, SearchCommands], &[About]];

pub fn menu_bar(ui: &mut Ui, workspace: &mut Workspace, files: &Files) {
    let locale = workspace.locale;
    let title = |key| MenuButton::from_button(Button::new(tr!(locale, key)).frame_when_inactive(false));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = 8.0;
        title("ui-menu-file").ui(ui, |ui| file_menu(ui, workspace, files));
        for (key, menu) in
            [("ui-menu-edit", EDIT), ("ui-menu-view", VIEW), ("ui-menu-run", RUN), ("ui-menu-help", HELP)]
        {
            title(key).ui(ui, |ui| items(ui, workspace, menu));
        }
    });
}

pub fn export_menu(ui: &mut Ui, workspace: &mut Workspace) {
    items(ui, workspace, EXPORT);
}

fn items(ui: &mut Ui, workspace: &mut Workspace, menu: Menu) {
    widgets::menu_spacing(ui);
    widgets::command_items(ui, workspace, menu);
}

fn submenu(ui: &mut Ui, icon: &str, text: String, contents: impl FnOnce(&mut Ui)) {
    let button = SubMenuButton::new((widgets::menu_icon(ui, icon), text.as_str()));
    let (response, _) = button.ui(ui, |ui| {
        widgets::menu_spacing(ui);
        contents(ui);
    });
    response.accessible_name(text);
}

fn file_menu(ui: &mut Ui, workspace: &mut Workspace, files: &Files) {
    let locale = workspace.locale;
    items(ui, workspace, &[&[New, Open]]);
    ui.add_enabled_ui(!workspace.recent_files.paths().is_empty(), |ui| {
        submenu(ui, icons::RECENT, tr!(locale, "ui-menu-recent"), |ui| {
            for path in workspace.recent_files.paths() {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
                    files.request(Request::Open(path.clone()));
                }
            }
        });
    });
    submenu(ui, icons::EXAMPLES, tr!(locale, "ui-menu-examples"), |ui| {
        for example in examples::ALL {
            if ui.button(locale.text(&example.name())).on_hover_text(locale.text(&example.description())).clicked() {
                files.request(Request::Example(example));
            }
        }
    });
    ui.separator();
    items(ui, workspace, &[&[Save, SaveAs]]);
    submenu(ui, icons::EXPORT, tr!(locale, "export-menu"), |ui| export_menu(ui, workspace));
    ui.separator();
    items(ui, workspace, &[&[AllowFolder, RecoverWork], &[Quit]]);
}

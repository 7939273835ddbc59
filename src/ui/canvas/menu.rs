//! The context menus of a block, a wire, a title and the bare canvas.

use egui::{Button, Response, Ui};

use super::Canvas;
use super::in_place::Slot;
use super::pointer::{Hit, select_segment, spot_on};
use crate::diagnostic::StatementId;
use crate::editor::Spot;
use crate::geometry::Point;
use crate::model::edit::{self, Source};
use crate::model::names_in;
use crate::tr;
use crate::ui::command::Command;
use crate::ui::workspace::Workspace;
use crate::ui::{experiment, icons, widgets};

/// Names of one block that are offered for finding.
const MOST_NAMES: usize = 3;

impl Canvas {
    pub(super) fn open_menu(&mut self, at: Point, workspace: &mut Workspace) {
        let hit = self.hit(&workspace.editor, at);
        if let Hit::Block(block, _) = hit
            && !workspace.editor.selection().contains(&block)
        {
            workspace.editor.select([block]);
        }
        self.menu = Some((hit, at));
    }

    pub(super) fn show_menu(&mut self, response: &Response, workspace: &mut Workspace) {
        let Some((hit, at)) = self.menu else { return };
        let shown = response.context_menu(|ui| {
            widgets::menu_spacing(ui);
            match hit {
                Hit::Block(block, _) => self.block_menu(ui, block, workspace),
                Hit::Wire(source) | Hit::Port(source) => self.wire_menu(ui, source, at, workspace),
                Hit::Title(block) => self.segment_items(ui, block, workspace),
                Hit::Nothing => self.canvas_menu(ui, at, workspace),
            }
        });
        if shown.is_none() {
            self.menu = None;
        }
    }

    fn block_menu(&mut self, ui: &mut Ui, block: StatementId, workspace: &mut Workspace) {
        let locale = workspace.locale;
        widgets::command_items(ui, workspace, &[&[Command::EditInPlace]]);
        if item(ui, "", tr!(locale, "canvas-edit-comment")) {
            self.edit_in_place(block, Slot::Comment, workspace);
        }
        widgets::command_items(ui, workspace, &[&[Command::QuickAdd, Command::Connect, Command::Rename]]);
        let mut names: Vec<String> =
            workspace.document().statement(block).into_iter().flat_map(names_in).map(str::to_owned).collect();
        names.dedup();
        for name in names.iter().take(MOST_NAMES) {
            if item(ui, icons::SEARCH, tr!(locale, "canvas-find-uses", name = name)) {
                self.open_find(Some(name), workspace);
            }
        }
        ui.separator();
        widgets::command_items(ui, workspace, &[&[Command::ToggleBreakpoint]]);
        experiment::vary_menu(ui, workspace, block);
        ui.separator();
        widgets::command_items(
            ui,
            workspace,
            &[&[Command::Cut, Command::Copy, Command::Duplicate, Command::Delete, Command::DeleteLeavingGap]],
        );
        ui.separator();
        self.segment_items(ui, block, workspace);
        widgets::command_items(ui, workspace, &[&[Command::Tidy, Command::BlockHelp]]);
    }

    fn wire_menu(&mut self, ui: &mut Ui, source: Source, at: Point, workspace: &mut Workspace) {
        if item(ui, icons::ADD, tr!(workspace.locale, "canvas-insert-here")) {
            self.quick_add(spot_on(source, at), "", workspace);
        }
        if item(ui, icons::CUT, tr!(workspace.locale, "canvas-cut-wire")) {
            workspace.editor.edit(|document| edit::cut(document, source));
        }
    }

    fn segment_items(&mut self, ui: &mut Ui, block: StatementId, workspace: &mut Workspace) {
        if item(ui, "", tr!(workspace.locale, "canvas-edit-title")) {
            self.edit_title(block, workspace);
        }
        if item(ui, "", tr!(workspace.locale, "canvas-select-segment")) {
            select_segment(&mut workspace.editor, block, false);
        }
    }

    fn canvas_menu(&mut self, ui: &mut Ui, at: Point, workspace: &mut Workspace) {
        if item(ui, icons::ADD, tr!(workspace.locale, "canvas-add-here")) {
            self.quick_add(Spot::At(at.snapped()), "", workspace);
        }
        widgets::command_items(ui, workspace, &[&[Command::Paste, Command::SelectAll]]);
        ui.separator();
        widgets::command_items(
            ui,
            workspace,
            &[&[Command::Find, Command::Tidy, Command::ZoomToFit, Command::ToggleMinimap]],
        );
    }
}

/// Returns whether it was chosen.
fn item(ui: &mut Ui, icon: &str, text: String) -> bool {
    ui.add(Button::new((widgets::menu_icon(ui, icon), text.as_str()))).accessible_name(text).clicked()
}

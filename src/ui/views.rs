//! The views, and the one place that calls them.

use egui::Ui;

use crate::ui::canvas::Canvas;
use crate::ui::command::Command;
use crate::ui::definitions::Definitions;
use crate::ui::experiment::Experiments;
use crate::ui::export::Exports;
use crate::ui::files::Files;
use crate::ui::help::Help;
use crate::ui::listing::Listing;
use crate::ui::palette::Palette;
use crate::ui::rename::Rename;
use crate::ui::report::ReportView;
use crate::ui::search::CommandSearch;
use crate::ui::settings::BottomTab;
use crate::ui::workspace::Workspace;
use crate::ui::{inspector, problems};

#[derive(Default)]
pub struct Views {
    pub canvas: Canvas,
    palette: Palette,
    pub listing: Listing,
    pub(super) definitions: Definitions,
    help: Help,
    rename: Rename,
    search: CommandSearch,
    pub experiments: Experiments,
    pub(super) exports: Exports,
    report: ReportView,
}

impl Views {
    pub(super) fn is_enabled(&self, command: Command, workspace: &Workspace) -> bool {
        match command {
            Command::Undo => workspace.editor.can_undo(),
            Command::Redo => workspace.editor.can_redo(),
            Command::Rename => Rename::is_possible(workspace),
            _ => self.canvas.is_enabled(command, workspace) && Exports::is_enabled(command, &[]),
        }
    }

    /// Offers a command to every view.
    pub(super) fn perform(&mut self, command: Command, workspace: &mut Workspace, ctx: &egui::Context) {
        self.canvas.perform(command, workspace, ctx);
        self.listing.perform(command, workspace);
        self.definitions.perform(command);
        self.help.perform(command, workspace);
        self.rename.perform(command, workspace, ctx);
        self.search.perform(command);
        self.experiments.perform(command);
        self.exports.perform(command, workspace, &[], self.experiments.outcome(workspace));
    }

    pub(super) fn begin_frame(&mut self, ctx: &egui::Context, workspace: &mut Workspace) {
        self.listing.update(ctx, workspace);
    }

    pub(super) fn end_frame(&mut self, _ctx: &egui::Context) {}

    /// Whether only the canvas and [`Self::presentation_bar`] are shown.
    pub(super) fn is_presenting(&self) -> bool {
        false
    }

    pub(super) fn presentation_bar(&mut self, _ui: &mut Ui, _workspace: &mut Workspace) {}

    pub(super) fn run_controls(&mut self, _ui: &mut Ui, _workspace: &mut Workspace) {}

    pub(super) fn palette(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        self.palette.show(ui, workspace, &mut self.canvas);
    }

    pub(super) fn canvas(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        self.canvas.show(ui, workspace, &mut ());
    }

    pub(super) fn inspector(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        inspector::show(ui, workspace, &mut self.definitions);
    }

    pub(super) fn timeline(&mut self, _ui: &mut Ui, _workspace: &mut Workspace) {}

    pub(super) fn bottom_tab(&mut self, tab: BottomTab, ui: &mut Ui, workspace: &mut Workspace) {
        match tab {
            BottomTab::Plots => {}
            BottomTab::Report => self.report.show(ui, workspace, &[]),
            BottomTab::Chains => {}
            BottomTab::Watches => {}
            BottomTab::Problems => problems::show(ui, workspace),
            BottomTab::Journal => {}
        }
    }

    pub(super) fn dialogs(&mut self, ctx: &egui::Context, workspace: &mut Workspace, files: &Files) {
        self.experiments.show(ctx, workspace);
        self.exports.show(ctx, workspace);
        self.definitions.dialogs(ctx, workspace);
        self.help.show(ctx, workspace);
        self.rename.show(ctx, workspace);
        self.search.show(ctx, workspace, files);
    }
}

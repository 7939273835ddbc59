//! The views, and how they are joined to each other.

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
use crate::ui::run::Runner;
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
    pub(super) report: ReportView,
    pub runner: Runner,
}

impl Views {
    pub(super) fn is_enabled(&self, command: Command, workspace: &Workspace) -> bool {
        match command {
            Command::Undo => workspace.editor.can_undo(),
            Command::Redo => workspace.editor.can_redo(),
            Command::Rename => Rename::is_possible(workspace),
            _ => {
                self.canvas.is_enabled(command, workspace)
                    && self.runner.is_enabled(command)
                    && Exports::is_enabled(command, self.runner.reports())
            }
        }
    }

    /// Offers a command to every view.
    pub(super) fn perform(&mut self, command: Command, workspace: &mut Workspace, ctx: &egui::Context) {
        self.canvas.perform(command, workspace, ctx);
        self.listing.perform(command, workspace);
        self.definitions.perform(command);
        self.help.perform(command, workspace);
        self.rename.perform(command, workspace);
        self.search.perform(command);
        self.report.perform(command);
        self.experiments.perform(command);
        self.runner.perform(command, workspace, ctx);
        self.exports.perform(command, workspace, self.runner.reports(), self.experiments.outcome(workspace));
    }

    pub(super) fn begin_frame(&mut self, ctx: &egui::Context, workspace: &mut Workspace) {
        self.listing.update(ctx, workspace);
        self.runner.begin_frame(workspace);
        self.report.update(self.runner.reports());
    }

    pub(super) fn palette(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        self.palette.show(ui, workspace, &mut self.canvas);
    }

    pub(super) fn canvas(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let mut overlay = self.runner.overlay(workspace);
        self.canvas.show(ui, workspace, &mut overlay);
    }

    pub(super) fn inspector(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        if !self.runner.side_panel(ui, workspace) {
            inspector::show(ui, workspace, &mut self.definitions);
        }
    }

    pub(super) fn bottom_tab(&mut self, tab: BottomTab, ui: &mut Ui, workspace: &mut Workspace) {
        match tab {
            BottomTab::Plots => self.runner.plots(ui, workspace),
            BottomTab::Report => self.report.show(ui, workspace, self.runner.reports()),
            BottomTab::Chains => self.runner.chains(ui, workspace),
            BottomTab::Watches => self.runner.watches(ui, workspace),
            BottomTab::Problems => problems::show(ui, workspace),
            BottomTab::Journal => self.runner.journal(ui, workspace),
        }
    }

    pub(super) fn dialogs(&mut self, ctx: &egui::Context, workspace: &mut Workspace, files: &Files) {
        self.runner.dialogs(ctx, workspace);
        self.experiments.show(ctx, workspace);
        self.exports.show(ctx, workspace);
        self.definitions.dialogs(ctx, workspace);
        self.help.show(ctx, workspace);
        self.rename.show(ctx, workspace);
        self.search.show(ctx, workspace, files);
    }
}

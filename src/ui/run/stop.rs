//! The card that says why the run has stopped with an error.

use egui::Ui;

use super::Runner;
use crate::engine::Status;
use crate::tr;
use crate::ui::workspace::Workspace;
use crate::ui::{style, widgets};

impl Runner {
    pub(super) fn has_stopped_with_error(&self) -> bool {
        self.playback().is_some_and(|playback| matches!(playback.timeline().status(), Status::Failed(_)))
    }

    pub(super) fn stop_card(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let Some(run) = &self.run else { return };
        let Some(Status::Failed(stop)) = run.shown().map(|playback| playback.timeline().status()) else { return };
        let (locale, red, diagnostic) = (workspace.locale, ui.visuals().error_fg_color, stop.diagnostic());
        let mut link = |ui: &mut Ui, number: u64| {
            if ui.link(tr!(locale, "run-transact", number = number)).clicked() {
                self.focus.transact = Some(number);
            }
        };
        widgets::card(ui, red, |ui| {
            ui.label(style::semibold(tr!(locale, "run-error-stop")).color(red));
            ui.label(locale.text(&diagnostic.message));
            diagnostic.hint.iter().for_each(|hint| drop(ui.weak(locale.text(hint))));
            if run.circle.is_empty() {
                return stop.transact.into_iter().for_each(|number| link(ui, number));
            }
            ui.label(style::semibold(tr!(locale, "run-circle")).color(red));
            for (wait, next) in run.circle.iter().zip(run.circle.iter().cycle().skip(1)) {
                link(ui, wait.transact);
                let (block, reason) = (run.listing.text(wait.spot.block()), wait.reason.clone());
                ui.label(tr!(locale, "run-circle-wait", block = block, next = next.transact, reason = reason));
            }
        });
        ui.add_space(4.0);
    }
}

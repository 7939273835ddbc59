//! Asks how long to run a model that has no START.

use egui::{Key, TextEdit};

use super::{Errand, Runner};
use crate::language::CommandKind;
use crate::model::edit::add_command;
use crate::syntax::{Body, Command};
use crate::tr;
use crate::ui::notices::Notice;
use crate::ui::widgets;
use crate::ui::workspace::Workspace;

pub struct CountQuestion {
    /// What to do once it is answered. `None` while it is not being asked.
    errand: Option<Errand>,
    count: String,
    adds_to_model: bool,
}

impl Default for CountQuestion {
    fn default() -> Self {
        Self { errand: None, count: "100".to_owned(), adds_to_model: false }
    }
}

impl CountQuestion {
    pub fn ask(&mut self, errand: Errand) {
        self.errand = Some(errand);
    }
}

impl Runner {
    pub(super) fn ask_count(&mut self, ctx: &egui::Context, workspace: &mut Workspace) {
        let (locale, question) = (workspace.locale, &mut self.count);
        let Some(errand) = question.errand else { return };
        let shown = widgets::dialog(ctx, &tr!(locale, "run-count-title"), 400.0, |ui| {
            ui.label(tr!(locale, "run-count-text"));
            ui.horizontal(|ui| {
                ui.monospace("START");
                let field =
                    TextEdit::singleline(&mut question.count).desired_width(120.0).margin(widgets::FIELD_MARGIN);
                widgets::focus_by_default(&ui.add(field).accessible_name(tr!(locale, "run-count")));
            });
            let count = question.count.trim().parse::<i32>().ok().filter(|&count| count > 0);
            if count.is_none() {
                ui.colored_label(ui.visuals().error_fg_color, tr!(locale, "run-count-needed"));
            }
            ui.checkbox(&mut question.adds_to_model, tr!(locale, "run-count-keep"));
            widgets::dialog_buttons(ui, |ui| {
                let start = ui
                    .add_enabled_ui(count.is_some(), |ui| widgets::primary_button(ui, tr!(locale, "run-count-start")));
                if ui.button(tr!(locale, "run-cancel")).clicked() {
                    question.errand = None;
                    return None;
                }
                count.filter(|_| start.inner.clicked() || ui.input(|input| input.key_pressed(Key::Enter)))
            })
        });
        if shown.should_close() || shown.inner.is_some() {
            question.errand = None;
        }
        let Some(count) = shown.inner else { return };
        if question.adds_to_model {
            let start = Body::Command(Command::new(CommandKind::Start, &[&count.to_string()]));
            workspace.editor.edit(|document| add_command(document, start.into()));
        } else if let Err(refusal) = self.send(&format!("START {count}"), workspace) {
            return workspace.notify(Notice::error(refusal.message));
        } else if self.playback().is_none_or(|playback| playback.timeline().is_at_end()) {
            // It stopped at once, and going on would only ask again.
            self.awaits_outcome = true;
            return;
        }
        self.go(errand, workspace);
    }
}

//! Asks the user for a path: by the system's dialog, or by a field to type in where there is no such dialog.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::TextEdit;

use crate::i18n::Locale;
use crate::platform::desktop::dialogs::{Answer, Dialogs, FileRequest, Purpose};
use crate::platform::desktop::{Job, JobState};
use crate::tr;
use crate::ui::widgets;

/// One question, open until [`Self::show`] gives something other than `Pending`.
pub struct PathQuestion {
    request: FileRequest,
    stage: Stage,
}

enum Stage {
    System(Job<Answer>),
    Typing(String),
    /// The file exists, and no system dialog has asked about that.
    Confirming(PathBuf),
}

pub enum Outcome {
    Pending,
    Chosen(PathBuf),
    Cancelled,
}

impl PathQuestion {
    pub fn ask(dialogs: Arc<dyn Dialogs>, request: FileRequest) -> Self {
        let asked = request.clone();
        Self { request, stage: Stage::System(Job::spawn(move || dialogs.ask(&asked))) }
    }

    pub fn waits_for_system(&self) -> bool {
        matches!(self.stage, Stage::System(_))
    }

    pub fn show(&mut self, ctx: &egui::Context, locale: Locale) -> Outcome {
        match &mut self.stage {
            Stage::System(job) => match job.poll() {
                JobState::Working => wait_for_system(ctx, &self.request.title, locale),
                JobState::Done(Answer::Chosen(path)) => self.accept(ctx, &path, true),
                JobState::Done(Answer::Cancelled) => Outcome::Cancelled,
                JobState::Done(Answer::Unavailable) | JobState::Lost => {
                    let folder = self.request.folder.clone().or_else(std::env::home_dir).unwrap_or_default();
                    let offered = folder.join(self.request.file_name.as_deref().unwrap_or_default());
                    self.go_on(ctx, Stage::Typing(offered.display().to_string()))
                }
            },
            Stage::Typing(text) => match ask_to_type(ctx, &self.request.title, text, locale) {
                Outcome::Chosen(path) => self.accept(ctx, &path, false),
                other => other,
            },
            Stage::Confirming(path) => ask_to_replace(ctx, path, locale),
        }
    }

    /// `confirmed` is whether the user has already agreed to replace `chosen`.
    fn accept(&mut self, ctx: &egui::Context, chosen: &Path, confirmed: bool) -> Outcome {
        let path = self.request.folder.as_deref().unwrap_or(Path::new("")).join(chosen);
        let mut path = std::path::absolute(&path).unwrap_or(path);
        if self.request.purpose != Purpose::Save {
            return Outcome::Chosen(path);
        }
        let is_ours = |extension: &&str| path.extension().is_some_and(|given| given.eq_ignore_ascii_case(extension));
        if let Some(extension) = self.request.extensions.first()
            && !self.request.extensions.iter().any(is_ours)
        {
            // Added, not swapped: `lab.gps` must never come to hold another format.
            path.add_extension(extension);
        }
        match path.exists() && !(confirmed && path == chosen) {
            true => self.go_on(ctx, Stage::Confirming(path)),
            false => Outcome::Chosen(path),
        }
    }

    fn go_on(&mut self, ctx: &egui::Context, stage: Stage) -> Outcome {
        self.stage = stage;
        ctx.request_repaint();
        Outcome::Pending
    }
}

/// Keeps the model from being edited under the system's dialog, which may also be hidden behind the window.
fn wait_for_system(ctx: &egui::Context, title: &str, locale: Locale) -> Outcome {
    ctx.request_repaint_after_secs(0.05);
    let shown = widgets::dialog(ctx, title, 340.0, |ui| {
        ui.weak(tr!(locale, "ui-path-waiting"));
        widgets::dialog_buttons(ui, |ui| widgets::cancel_button(ui, locale))
    });
    if shown.inner { Outcome::Cancelled } else { Outcome::Pending }
}

fn ask_to_type(ctx: &egui::Context, title: &str, text: &mut String, locale: Locale) -> Outcome {
    let shown = widgets::dialog(ctx, title, 520.0, |ui| {
        ui.weak(tr!(locale, "ui-path-no-dialog"));
        let field = ui.add(TextEdit::singleline(text).margin(widgets::FIELD_MARGIN).desired_width(f32::INFINITY));
        let field = field.accessible_name(tr!(locale, "ui-path"));
        let entered = widgets::is_entered(&field);
        widgets::focus_by_default(&field);
        widgets::dialog_buttons(ui, |ui| {
            // File managers copy a path with quotes round it.
            let path = text.trim().trim_matches('"');
            if (widgets::primary_button(ui, tr!(locale, "ui-ok")).clicked() || entered) && !path.is_empty() {
                Outcome::Chosen(path.into())
            } else if widgets::cancel_button(ui, locale) {
                Outcome::Cancelled
            } else {
                Outcome::Pending
            }
        })
    });
    if shown.should_close() { Outcome::Cancelled } else { shown.inner }
}

fn ask_to_replace(ctx: &egui::Context, path: &Path, locale: Locale) -> Outcome {
    let text = tr!(locale, "ui-replace-question", file = path.display().to_string());
    let choices = [("ui-replace", true), ("ui-cancel", false)];
    match widgets::question(ctx, locale, "ui-replace-title", &text, &choices) {
        Some(true) => Outcome::Chosen(path.to_owned()),
        Some(false) => Outcome::Cancelled,
        None => Outcome::Pending,
    }
}

//! The Word document. Making it runs the model, which may take long, so it shows its progress and can be cancelled.

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::{Colours, request};
use crate::diagnostic::Message;
use crate::experiment::{Outcome, Surroundings};
use crate::formats::word::{self, HandIn, Written};
use crate::platform::desktop::JobState;
use crate::ui::command::Command;
use crate::ui::notices::Notice;
use crate::ui::widgets;
use crate::ui::work::Work;
use crate::ui::workspace::Workspace;
use crate::{message, tr};

#[derive(Default)]
pub(super) struct DocumentExport {
    is_asked: bool,
    colours: Colours,
    outcome: Option<Arc<Outcome>>,
    /// Filled in when the file dialog has been answered.
    started: Rc<Cell<Option<Writing>>>,
    writing: Option<Writing>,
}

struct Writing {
    path: PathBuf,
    work: Work<Result<Written, Message>>,
}

impl DocumentExport {
    pub fn ask(&mut self, outcome: Option<Arc<Outcome>>) {
        (self.is_asked, self.outcome) = (true, outcome);
    }

    pub fn is_busy(&self) -> bool {
        self.writing.is_some()
    }

    pub fn show(&mut self, ctx: &egui::Context, workspace: &mut Workspace) {
        let locale = workspace.locale;
        let title = tr!(locale, "export-word-title");
        if self.is_asked {
            let shown = widgets::dialog(ctx, &title, 440.0, |ui| {
                ui.label(tr!(locale, "export-word-contents"));
                self.colours.choose(ui, locale, &[Colours::Light, Colours::Print]);
                widgets::dialog_buttons(ui, |ui| {
                    let export = widgets::primary_button(ui, tr!(locale, "export-go"));
                    widgets::focus_by_default(&export);
                    (export.clicked(), widgets::cancel_button(ui, locale))
                })
            });
            let (is_export, is_cancel) = shown.inner;
            self.is_asked = !(is_export || is_cancel || shown.should_close());
            if is_export {
                self.start(workspace);
            }
        }

        let Some(Writing { path, work }) = self.started.take().or(self.writing.take()) else { return };
        match work.poll(ctx) {
            JobState::Working => {
                let shown = widgets::dialog(ctx, &title, 440.0, |ui| {
                    ui.label(tr!(locale, "export-word-working"));
                    work.show_progress(ui, locale, ui.available_width());
                    widgets::dialog_buttons(ui, |ui| widgets::cancel_button(ui, locale))
                });
                self.writing = (!shown.inner).then_some(Writing { path, work });
            }
            JobState::Done(Ok(Written { bytes, omissions })) => {
                omissions.into_iter().for_each(|omission| workspace.notify(Notice::error(omission)));
                workspace.export_to(path, || Ok(bytes));
            }
            JobState::Done(Err(fault)) => workspace.notify(Notice::error(fault)),
            JobState::Lost => workspace.notify(Notice::error(message!("lab-lost"))),
        }
    }

    fn start(&mut self, workspace: &mut Workspace) {
        let theme = self.colours.theme();
        let (document, name, folder) = (workspace.document().clone(), workspace.name(), workspace.folder().clone());
        let (locale, outcome, started) = (workspace.locale, self.outcome.take(), self.started.clone());
        workspace.ask_path(request(workspace, Command::ExportDocument, &["docx"]), move |_, path| {
            let work = Work::start(move |progress| {
                let surroundings = Surroundings::of(&folder);
                let outcome = outcome.as_deref();
                word::write(
                    &HandIn { document: &document, name: &name, locale, theme, surroundings, outcome },
                    progress,
                )
            });
            started.set(Some(Writing { path, work }));
        });
    }
}

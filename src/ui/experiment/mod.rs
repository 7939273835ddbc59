//! The experiment dialog: the plan on the left, its results on the right.
//!
//! The plan lives in the document, so it is saved and undone like any edit.

mod plan;
mod results;

use std::sync::Arc;

use egui::{Align, Layout, ScrollArea, Ui, vec2};

use crate::diagnostic::{Diagnostic, StatementId};
use crate::experiment::{self, Candidate, Outcome, Study, Surroundings};
use crate::model::Document;
use crate::model::experiment::{Experiment, Factor, Target};
use crate::platform::desktop::JobState;
use crate::ui::command::Command;
use crate::ui::work::Work;
use crate::ui::workspace::Workspace;
use crate::ui::{icons, widgets};
use crate::{message, tr};

const WIDTH: f32 = 1240.0;
const HEIGHT: f32 = 640.0;
const PLAN_WIDTH: f32 = 400.0;
/// What the title, the buttons and the margins take from the window's height.
const SURROUND: f32 = 170.0;

#[derive(Default)]
pub struct Experiments {
    is_open: bool,
    /// The runs under way, and the model revision that they are of.
    running: Option<(Work<Result<Outcome, Diagnostic>>, u64)>,
    offers: plan::Offers,
    results: Option<results::Results>,
    /// Why the last attempt did not start, and the document's revision then.
    refusal: Option<(Diagnostic, u64)>,
}

impl Experiments {
    pub fn perform(&mut self, command: Command) {
        match command {
            Command::Experiment => self.is_open = true,
            Command::DocumentReplaced => *self = Self::default(),
            _ => {}
        }
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    /// The outcome, if it is complete and belongs to the model and the plan as they are now.
    pub fn outcome(&self, workspace: &Workspace) -> Option<Arc<Outcome>> {
        let results = self.results.as_ref().filter(|results| results.is_current(workspace))?;
        Some(results.outcome.clone()).filter(|outcome| !outcome.was_cancelled)
    }

    pub fn show(&mut self, ctx: &egui::Context, workspace: &mut Workspace) {
        self.collect(ctx, workspace);
        if !self.is_open {
            return;
        }
        self.refusal.take_if(|(_, revision)| *revision != workspace.editor.revision());
        let height = (ctx.content_rect().height() - SURROUND).clamp(120.0, HEIGHT);
        let shown = widgets::dialog(ctx, &tr!(workspace.locale, "lab-title"), WIDTH, |ui| {
            ui.horizontal_top(|ui| {
                ui.set_height(height);
                let plan_width = PLAN_WIDTH.min(ui.available_width() / 2.0);
                widgets::fixed(ui, vec2(plan_width, height), |ui| {
                    ScrollArea::vertical()
                        .id_salt("plan")
                        .auto_shrink(false)
                        .show(ui, |ui| plan::show(ui, workspace, &mut self.offers));
                });
                ui.add(egui::Separator::default().vertical().spacing(16.0));
                widgets::fixed(ui, vec2(ui.available_width(), height), |ui| self.show_results(ui, workspace));
            });
            widgets::dialog_buttons(ui, |ui| self.buttons(ui, workspace));
        });
        self.is_open &= !shown.should_close();
    }

    fn collect(&mut self, ctx: &egui::Context, workspace: &Workspace) {
        let Some((work, model_revision)) = &self.running else { return };
        let ended = match work.poll(ctx) {
            JobState::Working => return,
            JobState::Done(ended) => ended,
            JobState::Lost => Err(Diagnostic::error(message!("lab-lost"))),
        };
        match ended {
            Ok(outcome) => self.results = Some(results::Results::new(outcome, *model_revision, self.results.as_ref())),
            Err(fault) => self.refusal = Some((fault, workspace.editor.revision())),
        }
        self.running = None;
    }

    fn show_results(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let mut place = self
            .refusal
            .as_ref()
            .and_then(|(fault, _)| results::show_faults(ui, workspace, std::slice::from_ref(fault)));
        match &mut self.results {
            Some(results) => place = results.show(ui, workspace).or(place),
            None => widgets::empty_state(ui, icons::EXPERIMENT, &tr!(workspace.locale, "lab-no-results")),
        }
        if let Some(place) = place {
            self.is_open = false;
            workspace.reveal(place);
        }
    }

    /// From right to left.
    fn buttons(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let locale = workspace.locale;
        self.is_open &= !ui.button(tr!(locale, "ui-close")).clicked();
        if let Some(results) = &self.results {
            results.export_buttons(ui, workspace);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if let Some((work, _)) = &self.running {
                if widgets::cancel_button(ui, locale) {
                    work.cancel();
                }
                return work.show_progress(ui, locale, 180.0);
            }
            if widgets::primary_button(ui, tr!(locale, "lab-run")).clicked() {
                self.start(workspace);
            }
            if let Ok((variants, runs)) = experiment::size(&workspace.document().experiment) {
                ui.weak(tr!(locale, "lab-size", variants = variants, runs = runs));
            }
        });
    }

    fn start(&mut self, workspace: &Workspace) {
        let (document, folder) = (workspace.document().clone(), workspace.folder().clone());
        let work = Work::start(move |progress| {
            Study::new(&document, &document.experiment, Surroundings::of(&folder))?.run(None, progress)
        });
        (self.running, self.refusal) = (Some((work, workspace.editor.model_revision())), None);
    }
}

/// Adds Vary to the context menu of a statement, if it has any numbers.
pub fn vary_menu(ui: &mut Ui, workspace: &mut Workspace, statement: StatementId) {
    let locale = workspace.locale;
    let candidates = experiment::candidates_in(workspace.document(), statement);
    let icon = widgets::menu_icon(ui, icons::EXPERIMENT);
    let mut items = |ui: &mut Ui| {
        for candidate in &candidates {
            let text = tr!(
                locale,
                "lab-vary",
                value = if let Target::Name(name) = &candidate.target { name } else { &candidate.value },
                meaning = locale.text(&candidate.meaning).to_lowercase()
            );
            if ui.button((widgets::menu_icon(ui, icons::EXPERIMENT), text.as_str())).accessible_name(&text).clicked() {
                plan_edit(workspace, |plan, document| add_factor(plan, document, candidate));
                ui.close();
            }
        }
    };
    if candidates.len() <= 3 {
        items(ui);
    } else {
        ui.menu_button((icon, tr!(locale, "lab-vary-menu")), |ui| {
            ScrollArea::vertical().max_height(360.0).show(ui, items)
        });
    }
}

/// Adds the item that makes a figure of the report a response.
pub fn measure_item(ui: &mut Ui, workspace: &mut Workspace, response: String) {
    if ui.button(tr!(workspace.locale, "report-tab-measure")).clicked() {
        plan_edit(workspace, |plan, _| {
            plan.responses.extend((!plan.responses.contains(&response)).then_some(response))
        });
    }
}

/// Changes the plan from outside the dialog, and opens the dialog.
fn plan_edit(workspace: &mut Workspace, change: impl FnOnce(&mut Experiment, &Document)) {
    let mut plan = workspace.document().experiment.clone();
    change(&mut plan, workspace.document());
    workspace.editor.edit(|document| document.experiment = plan);
    workspace.send(Command::Experiment);
}

/// The first factor brings the likeliest response with it, so that the experiment can be run at once.
fn add_factor(plan: &mut Experiment, document: &Document, candidate: &Candidate) {
    if plan.factors.iter().all(|factor| factor.target != candidate.target) {
        plan.factors.push(Factor { target: candidate.target.clone(), values: experiment::suggested_values(candidate) });
    }
    if plan.responses.is_empty() {
        plan.responses.extend(experiment::figures(document).into_iter().next().map(|figure| figure.expression));
    }
}

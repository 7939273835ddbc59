//! Asks how long to run a model that has no START.

use egui::{Key, TextEdit, Ui};

use super::{Errand, Order, Runner};
use crate::checks::Problem;
use crate::language::{BlockKind, CommandKind};
use crate::model::Document;
use crate::model::edit::add_command;
use crate::syntax::{Body, Command};
use crate::tr;
use crate::ui::analysis::Analysis;
use crate::ui::workspace::Workspace;
use crate::ui::{icons, widgets};

/// Offered for a model that counts its own transacts.
const USUAL_COUNT: i32 = 100;

#[derive(Default)]
pub struct CountQuestion {
    /// What to do once it is answered. `None` while it is not being asked.
    errand: Option<Errand>,
    count: String,
    adds_to_model: bool,
    /// The count that was last checked, and why the run would never end with it.
    checked: Option<(i32, Option<Problem>)>,
}

enum Answer {
    Start(i32),
    StartWithFix(i32),
}

impl CountQuestion {
    pub fn ask(&mut self, errand: Errand, workspace: &Workspace) {
        (self.errand, self.checked) = (Some(errand), None);
        if self.count.is_empty() {
            self.count = if has_timer(workspace.document()) { 1 } else { USUAL_COUNT }.to_string();
        }
    }

    fn endless_with(&mut self, count: i32, workspace: &Workspace) -> Option<&Problem> {
        self.checked.take_if(|(checked, _)| *checked != count);
        let check = || {
            let mut document = workspace.document().clone();
            add_start(&mut document, count);
            let problems = Analysis::of(&document, 0, workspace.folder()).problems;
            (count, problems.iter().find(|problem| problem.diagnostic.message.key == "check-never-ends").cloned())
        };
        self.checked.get_or_insert_with(check).1.as_ref()
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace) -> Option<Answer> {
        let locale = workspace.locale;
        ui.label(tr!(locale, "run-count-text"));
        ui.horizontal(|ui| {
            ui.monospace("START");
            let field = TextEdit::singleline(&mut self.count).desired_width(120.0).margin(widgets::FIELD_MARGIN);
            widgets::focus_to_type_over(&ui.add(field).accessible_name(tr!(locale, "run-count")), &self.count);
        });
        let count = self.count.trim().parse::<i32>().ok().filter(|&count| count > 0);
        if count.is_none() {
            ui.colored_label(ui.visuals().error_fg_color, tr!(locale, "run-count-needed"));
        }
        let endless = count.and_then(|count| self.endless_with(count, workspace));
        let is_fixed = endless.is_some_and(|problem| is_fix_chosen(ui, problem, workspace));
        ui.checkbox(&mut self.adds_to_model, tr!(locale, "run-count-keep"));
        widgets::dialog_buttons(ui, |ui| {
            let start =
                ui.add_enabled_ui(count.is_some(), |ui| widgets::primary_button(ui, tr!(locale, "run-count-start")));
            if widgets::cancel_button(ui, locale) {
                self.errand = None;
                return None;
            }
            let starts = start.inner.clicked() || ui.input(|input| input.key_pressed(Key::Enter));
            if is_fixed { count.map(Answer::StartWithFix) } else { count.filter(|_| starts).map(Answer::Start) }
        })
    }
}

fn is_fix_chosen(ui: &mut Ui, problem: &Problem, workspace: &Workspace) -> bool {
    let colour = ui.visuals().warn_fg_color;
    widgets::card(ui, colour, |ui| {
        ui.colored_label(colour, workspace.locale.text(&problem.diagnostic.message));
        let title = problem.fix.as_ref().map(|fix| workspace.locale.text(&fix.title));
        title.is_some_and(|title| widgets::worded_button(ui, icons::FIX, &title).clicked())
    })
}

/// Whether a TERMINATE that counts follows a GENERATE, with at most some SAVEVALUE blocks between them.
fn has_timer(document: &Document) -> bool {
    let blocks = || document.blocks().map(|(_, block)| block).filter(|block| block.kind != BlockKind::Savevalue);
    blocks().zip(blocks().skip(1)).any(|(first, second)| {
        (first.kind, second.kind) == (BlockKind::Generate, BlockKind::Terminate)
            && !matches!(second.operands.get(0), "" | "0")
    })
}

fn add_start(document: &mut Document, count: i32) {
    add_command(document, Body::Command(Command::new(CommandKind::Start, &[&count.to_string()])).into());
}

impl Runner {
    pub(super) fn ask_count(&mut self, ctx: &egui::Context, workspace: &mut Workspace) {
        let question = &mut self.count;
        let Some(errand) = question.errand else { return };
        let title = tr!(workspace.locale, "run-count-title");
        let shown = widgets::dialog(ctx, &title, 400.0, |ui| question.show(ui, workspace));
        if shown.should_close() || shown.inner.is_some() {
            question.errand = None;
        }
        match shown.inner {
            None => return,
            Some(Answer::StartWithFix(count)) => {
                let fix = question.endless_with(count, workspace).and_then(|problem| problem.fix.clone());
                workspace.editor.edit(|document| {
                    add_start(document, count);
                    fix.iter().for_each(|fix| fix.apply(document));
                });
            }
            Some(Answer::Start(count)) if question.adds_to_model => {
                workspace.editor.edit(|document| add_start(document, count));
            }
            Some(Answer::Start(count)) => return self.give(Order::Start(count, errand), workspace),
        }
        self.go(errand, workspace);
    }
}

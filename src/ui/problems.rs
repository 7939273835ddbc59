//! The list of the model's errors and warnings, each with its place, its hint and its fix.

use egui::{Align, Color32, Label, Layout, RichText, ScrollArea, Sense, Ui};

use crate::checks::{self, Problem};
use crate::diagnostic::{Diagnostic, StatementId};
use crate::syntax::print_statement;
use crate::tr;
use crate::ui::workspace::Workspace;
use crate::ui::{icons, widgets};

/// Nobody reads further, and later faults mostly follow from the first.
const MOST_LISTED: usize = 100;
const PLACE_CHARACTERS: usize = 48;

pub fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let problems = workspace.problems();
    if problems.is_empty() {
        return widgets::empty_state(ui, icons::SUCCESS, &tr!(workspace.locale, "ui-no-problems"));
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (index, problem) in problems.iter().take(MOST_LISTED).enumerate() {
            ui.push_id(index, |ui| row(ui, workspace, problem));
            ui.separator();
        }
        if problems.len() > MOST_LISTED {
            ui.weak(tr!(workspace.locale, "ui-more-problems", count = problems.len() - MOST_LISTED));
        }
    });
}

pub fn statement_of(problem: &Problem) -> Option<StatementId> {
    problem.diagnostic.place.as_ref().map(|place| place.statement)
}

/// The icon and colour of a diagnostic's severity.
pub fn mark(ui: &Ui, diagnostic: &Diagnostic) -> (&'static str, Color32) {
    match diagnostic.is_error() {
        true => (icons::ERROR, ui.visuals().error_fg_color),
        false => (icons::WARNING, ui.visuals().warn_fg_color),
    }
}

fn row(ui: &mut Ui, workspace: &mut Workspace, problem: &Problem) {
    let diagnostic = &problem.diagnostic;
    let (icon, colour) = mark(ui, diagnostic);
    ui.horizontal_top(|ui| {
        ui.label(RichText::new(icon).size(15.0).color(colour));
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            ui.scope(|ui| {
                ui.set_max_width(ui.available_width() * 0.45);
                fix_button(ui, workspace, problem);
            });
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                let message = Label::new(workspace.locale.text(&diagnostic.message)).wrap().sense(Sense::click());
                let mut go = ui.add(message).clicked();
                hint(ui, workspace, diagnostic);
                let Some(place) = &diagnostic.place else { return };
                if let Some(statement) = workspace.document().statement(place.statement) {
                    let words: Vec<String> = print_statement(statement).split_whitespace().map(str::to_owned).collect();
                    let quoted: String = words.join(" ").chars().take(PLACE_CHARACTERS).collect();
                    go |= !quoted.is_empty() && ui.link(RichText::new(quoted).monospace().size(11.5)).clicked();
                }
                if go {
                    workspace.reveal(place.clone());
                }
            });
        });
    });
}

/// A problem as the inspector shows it.
pub fn card(ui: &mut Ui, workspace: &mut Workspace, problem: &Problem) {
    let (_, colour) = mark(ui, &problem.diagnostic);
    widgets::card(ui, colour, |ui| {
        ui.colored_label(colour, workspace.locale.text(&problem.diagnostic.message));
        hint(ui, workspace, &problem.diagnostic);
        fix_button(ui, workspace, problem);
    });
}

fn hint(ui: &mut Ui, workspace: &Workspace, diagnostic: &Diagnostic) {
    if let Some(hint) = &diagnostic.hint {
        ui.add(Label::new(RichText::new(workspace.locale.text(hint)).weak()).wrap());
    }
}

fn fix_button(ui: &mut Ui, workspace: &mut Workspace, problem: &Problem) {
    let Some(fix) = &problem.fix else { return };
    let title = workspace.locale.text(&fix.title);
    if ui.add(egui::Button::new(format!("{} {title}", icons::FIX)).wrap()).accessible_name(title).clicked() {
        // The list may lag behind the document, so the fix is taken from a fresh check.
        let analysis = workspace.analysis();
        let same = analysis.problems.iter().find(|fresh| fresh.diagnostic == problem.diagnostic);
        if let Some(checks::Problem { fix: Some(fix), .. }) = same {
            workspace.editor.edit(|document| fix.apply(document));
        }
    }
}

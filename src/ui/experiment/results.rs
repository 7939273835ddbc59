//! The results of an experiment: the verdict, then a plot, the table or the analysis of variance.

use std::sync::Arc;

use egui::{RichText, ScrollArea, Ui};

use crate::diagnostic::{Diagnostic, Place};
use crate::experiment::{Outcome, Sheet, Slice};
use crate::i18n::Locale;
use crate::platform::desktop::dialogs::FileRequest;
use crate::tr;
use crate::ui::command::Command;
use crate::ui::widgets::{Grid, Heading, choose, show_chart};
use crate::ui::workspace::Workspace;
use crate::ui::{export, style, widgets};

/// The most faults that are spelled out; the table marks every variant that failed.
const MOST_FAULTS: usize = 2;

pub(super) struct Results {
    pub outcome: Arc<Outcome>,
    model_revision: u64,
    tab: Tab,
    slice: Slice,
    troubles: Vec<Diagnostic>,
    /// The table of variants, which may be long, and the language that it is in.
    sheet: Option<(Sheet, Locale)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Plot,
    Table,
    Anova,
}

impl Results {
    /// Stays on the tab where the `previous` results were.
    pub fn new(outcome: Outcome, model_revision: u64, previous: Option<&Self>) -> Self {
        let response = previous.map_or(0, |previous| previous.slice.response).min(outcome.plan.responses.len() - 1);
        let (slice, troubles) = (outcome.default_slice(response), outcome.troubles());
        let tab = previous.map_or(Tab::Plot, |previous| previous.tab);
        Self { outcome: Arc::new(outcome), model_revision, tab, slice, troubles, sheet: None }
    }

    pub fn is_current(&self, workspace: &Workspace) -> bool {
        self.model_revision == workspace.editor.model_revision() && self.outcome.plan == workspace.document().experiment
    }

    /// Gives the place of a fault that the user wants to see in the model.
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Option<Place> {
        let locale = workspace.locale;
        if !self.is_current(workspace) {
            ui.colored_label(ui.visuals().warn_fg_color, tr!(locale, "lab-stale"));
        }
        if let [first, rest @ ..] = &self.outcome.verdict()[..] {
            let theme = workspace.theme();
            widgets::card(
                ui,
                style::color(if self.outcome.choice.is_some() { theme.success } else { theme.warning }),
                |ui| {
                    ui.label(style::semibold(locale.text(first)));
                    rest.iter().for_each(|sentence| drop(ui.label(locale.text(sentence))));
                },
            );
        }
        let place = show_faults(ui, workspace, &self.troubles);
        ui.horizontal(|ui| {
            for (tab, key) in
                [(Tab::Plot, "lab-tab-plot"), (Tab::Table, "lab-tab-table"), (Tab::Anova, "lab-tab-anova")]
            {
                if widgets::tab(ui, self.tab == tab, &tr!(locale, key)).clicked() {
                    self.tab = tab;
                }
            }
            let responses = self.outcome.plan.responses.len();
            if responses > 1 && self.tab != Tab::Table {
                ui.add_space(12.0);
                let options =
                    (0..responses).map(|response| (response, self.outcome.caption(response, locale))).collect();
                if choose(ui, &tr!(locale, "lab-shown-response"), &mut self.slice.response, options) {
                    self.slice.is_logarithmic = self.outcome.default_slice(self.slice.response).is_logarithmic;
                }
            }
        });
        match self.tab {
            Tab::Plot => self.plot(ui, workspace),
            Tab::Table => self.table(ui, locale),
            Tab::Anova => self.anova(ui, locale),
        }
        place
    }

    /// From right to left.
    pub fn export_buttons(&self, ui: &mut Ui, workspace: &mut Workspace) {
        let locale = workspace.locale;
        if ui.button(tr!(locale, "lab-export-document")).clicked() {
            workspace.send(Command::ExportDocument);
        }
        if self.tab == Tab::Plot {
            export::chart_menu(ui, workspace, || self.outcome.chart(&self.slice, locale));
        } else if ui.button(tr!(locale, "lab-export-table")).clicked() {
            let outcome = self.outcome.clone();
            workspace.export(FileRequest::save(tr!(locale, "export-menu"), &["csv"]), move || Ok(outcome.csv()));
        }
    }

    fn plot(&mut self, ui: &mut Ui, workspace: &Workspace) {
        let locale = workspace.locale;
        ui.horizontal_wrapped(|ui| {
            if self.slice.by.is_some() {
                self.slice_controls(ui, locale);
                ui.add_space(8.0);
            }
            if self.outcome.spread(self.slice.response).is_some() {
                ui.checkbox(&mut self.slice.is_logarithmic, tr!(locale, "lab-logarithmic"));
            }
        });
        let size = ui.available_size().max(egui::vec2(120.0, 100.0));
        if let (response, Some(chart)) =
            show_chart(ui, workspace.theme(), size, || self.outcome.chart(&self.slice, locale))
        {
            response.context_menu(|ui| export::chart_menu(ui, workspace, || chart));
        }
    }

    fn slice_controls(&mut self, ui: &mut Ui, locale: Locale) {
        let (slice, factors) = (&mut self.slice, &self.outcome.factors);
        ui.selectable_value(&mut slice.is_heat_map, false, tr!(locale, "lab-lines"));
        ui.selectable_value(&mut slice.is_heat_map, true, tr!(locale, "lab-heat-map"));
        let varied = factors.iter().enumerate().filter(|(_, factor)| factor.values.len() > 1);
        let before = (slice.across, slice.by);
        for (key, role) in [("lab-across", &mut slice.across), ("lab-by", &mut slice.by)] {
            ui.add_space(8.0);
            ui.weak(tr!(locale, key));
            choose(
                ui,
                &tr!(locale, key),
                role,
                varied.clone().map(|(index, factor)| (Some(index), factor.title.clone())).collect(),
            );
        }
        if slice.across == slice.by {
            (slice.by, slice.across) = before;
        }
        for (index, factor) in varied.filter(|(index, _)| ![slice.across, slice.by].contains(&Some(*index))) {
            let levels = factor.values.iter().map(|value| format!("{} = {value}", factor.title)).enumerate().collect();
            choose(ui, &factor.title, &mut slice.held[index], levels);
        }
    }

    fn table(&mut self, ui: &mut Ui, locale: Locale) {
        self.sheet.take_if(|(_, language)| *language != locale);
        let responses = 0..self.outcome.plan.responses.len();
        let (sheet, _) = self.sheet.get_or_insert_with(|| (self.outcome.results_sheet(responses, locale), locale));
        ui.weak(&sheet.title);
        let best = self.outcome.choice.as_ref().map(|choice| choice.best);
        ScrollArea::both().id_salt("variants").auto_shrink(false).show(ui, |ui| show_sheet(ui, sheet, best));
    }

    fn anova(&self, ui: &mut Ui, locale: Locale) {
        match self.outcome.anova_sheet(self.slice.response, locale) {
            Ok(sheet) => {
                ui.weak(tr!(locale, "anova-sheet-note"));
                ScrollArea::both().id_salt("anova").auto_shrink(false).show(ui, |ui| show_sheet(ui, &sheet, None));
            }
            Err(reason) => drop(ui.weak(locale.text(&reason))),
        }
    }
}

fn show_sheet(ui: &mut Ui, sheet: &Sheet, marked: Option<usize>) {
    let heading =
        |(title, &is_numeric): (&String, _)| Heading { title: title.clone(), hint: None, is_numeric, sorted: None };
    let grid = Grid {
        headings: sheet.headings.iter().zip(&sheet.is_numeric).map(heading).collect(),
        rows: sheet.rows.len(),
        marked,
    };
    grid.show(ui, |row, column| sheet.rows[row][column].clone(), |_, _, _| {});
}

/// Gives the place of one that the user wants to see in the model.
pub(super) fn show_faults(ui: &mut Ui, workspace: &Workspace, faults: &[Diagnostic]) -> Option<Place> {
    let locale = workspace.locale;
    let visuals = ui.visuals();
    let tint = if faults.last()?.is_error() { visuals.error_fg_color } else { visuals.warn_fg_color };
    widgets::card(ui, tint, |ui| {
        let mut wanted = None;
        for fault in faults.iter().take(MOST_FAULTS) {
            ui.horizontal_wrapped(|ui| {
                ui.label(locale.text(&fault.message));
                fault.hint.iter().for_each(|hint| drop(ui.label(RichText::new(locale.text(hint)).weak())));
                if fault.place.is_some() && ui.link(tr!(locale, "lab-show-fault")).clicked() {
                    wanted = fault.place.clone();
                }
            });
        }
        if faults.len() > MOST_FAULTS {
            ui.weak(tr!(locale, "trouble-more", count = faults.len() - MOST_FAULTS));
        }
        wanted
    })
}

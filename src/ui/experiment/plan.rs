//! The form in which an experiment is planned, in four steps.

use std::cell::OnceCell;

use egui::{DragValue, RichText, TextEdit, Ui, vec2};

use super::add_factor;
use crate::experiment::{self, Candidate, Figure, MAX_RUNS};
use crate::i18n::Locale;
use crate::model::Document;
use crate::model::experiment::{Bound, Constraint, Experiment, Goal, Objective, Precision, Quantity, Target, WarmUp};
use crate::tr;
use crate::ui::widgets::{add_menu, choose};
use crate::ui::workspace::Workspace;
use crate::ui::{icons, style, widgets};

/// A menu of a big model's numbers or entities lists no more than this.
const MOST_LISTED: usize = 120;
const TITLE_WIDTH: f32 = 130.0;
/// The room at the end of a row for its Remove button and the scroll bar.
const END_WIDTH: f32 = 44.0;

/// What the two menus list, found when first opened on a revision of the model.
#[derive(Default)]
pub(super) struct Offers {
    model_revision: u64,
    candidates: OnceCell<Vec<Candidate>>,
    figures: OnceCell<Vec<Figure>>,
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace, offers: &mut Offers) {
    let model_revision = workspace.editor.model_revision();
    if offers.model_revision != model_revision {
        *offers = Offers { model_revision, ..Offers::default() };
    }
    let document = workspace.document();
    let mut form =
        Form { plan: document.experiment.clone(), document, offers, locale: workspace.locale, removed: None };
    form.factors(ui);
    form.responses(ui);
    form.choice(ui);
    form.runs(ui);
    let Form { mut plan, removed, .. } = form;
    removed.into_iter().for_each(|quantity| plan.remove(quantity));
    if plan != document.experiment {
        // Keystrokes in one field, or one drag of a number, are one undo step.
        match ui.memory(|memory| memory.focused()).filter(|_| ui.text_edit_focused()).or(ui.dragged_id()) {
            Some(field) => workspace.editor.edit_merging(field, |document| document.experiment = plan),
            None => workspace.editor.edit(|document| document.experiment = plan),
        }
    }
}

struct Form<'a> {
    plan: Experiment,
    document: &'a Document,
    offers: &'a Offers,
    locale: Locale,
    removed: Option<Quantity>,
}

impl Form<'_> {
    fn factors(&mut self, ui: &mut Ui) {
        let locale = self.locale;
        ui.label(style::semibold(tr!(locale, "lab-vary-step")));
        for index in 0..self.plan.factors.len() {
            let title = self.title(Quantity::Factor(index));
            let (meaning, factor) = (self.meaning(&self.plan.factors[index].target), &mut self.plan.factors[index]);
            ui.horizontal(|ui| {
                ui.scope(|ui| {
                    ui.set_width(TITLE_WIDTH);
                    ui.add(egui::Label::new(RichText::new(&title).monospace()).truncate());
                });
                let name = tr!(locale, "lab-values-of", factor = &title);
                text_field(ui, &mut factor.values, &name, tr!(locale, "lab-values-hint"));
                self.removed = remove_button(ui, locale, &title).then_some(Quantity::Factor(index)).or(self.removed);
            });
            match experiment::parse_values(&factor.values) {
                Ok(values) => {
                    note(ui, [meaning, Some(listed(&values))].into_iter().flatten().collect::<Vec<_>>().join(": "))
                }
                Err(fault) => {
                    drop(ui.label(RichText::new(locale.text(&fault)).small().color(ui.visuals().error_fg_color)))
                }
            }
        }
        if self.plan.factors.is_empty() {
            note(ui, tr!(locale, "lab-vary-hint"));
        }
        add_menu(ui, &tr!(locale, "lab-add-factor"), |ui| self.factor_menu(ui));
    }

    fn factor_menu(&mut self, ui: &mut Ui) {
        let mut candidates =
            Vec::from_iter(self.offers.candidates.get_or_init(|| experiment::candidates(self.document)));
        if candidates.is_empty() {
            ui.weak(tr!(self.locale, "lab-nothing-to-vary"));
        }
        candidates.retain(|candidate| self.plan.factors.iter().all(|factor| factor.target != candidate.target));
        candidates.sort_by_key(|candidate| (!candidate.is_likely, matches!(candidate.target, Target::Number { .. })));
        for candidate in candidates.iter().take(MOST_LISTED) {
            let Candidate { source, value, meaning, target, .. } = candidate;
            let mut meaning = self.locale.text(meaning).to_lowercase();
            if let Target::Number { .. } = target {
                meaning = format!("{value}: {meaning}");
            }
            if menu_item(ui, RichText::new(source).monospace(), meaning) {
                add_factor(&mut self.plan, self.document, candidate);
            }
        }
        if candidates.len() > MOST_LISTED {
            ui.weak(tr!(self.locale, "lab-more-to-vary"));
        }
    }

    fn responses(&mut self, ui: &mut Ui) {
        let locale = self.locale;
        step(ui, tr!(locale, "lab-measure-step"));
        for (index, response) in self.plan.responses.iter_mut().enumerate() {
            let name = tr!(locale, "lab-response", number = index + 1);
            ui.horizontal(|ui| {
                text_field(ui, response, &name, tr!(locale, "lab-response-hint"));
                self.removed = remove_button(ui, locale, &name).then_some(Quantity::Response(index)).or(self.removed);
            });
            experiment::describe_response(response).into_iter().for_each(|meaning| note(ui, locale.text(&meaning)));
        }
        add_menu(ui, &tr!(locale, "lab-add-response"), |ui| {
            let figures = self.offers.figures.get_or_init(|| experiment::figures(self.document));
            for figures in figures.chunk_by(|a, b| (a.kind, &a.entity) == (b.kind, &b.entity)).take(MOST_LISTED) {
                widgets::section(ui, &format!("{} {}", tr!(locale, figures[0].kind.name_key()), figures[0].entity));
                for figure in figures {
                    let is_chosen = menu_item(ui, locale.text(&figure.meaning).into(), figure.expression.clone());
                    if is_chosen && !self.plan.responses.contains(&figure.expression) {
                        self.plan.responses.push(figure.expression.clone());
                    }
                }
            }
            ui.separator();
            if menu_item(ui, tr!(locale, "lab-own-expression").into(), String::new()) {
                self.plan.responses.push(String::new());
            }
        });
    }

    fn choice(&mut self, ui: &mut Ui) {
        let locale = self.locale;
        step(ui, tr!(locale, "lab-choose-step"));
        let quantities: Vec<_> = self.plan.quantities().map(|quantity| (quantity, self.title(quantity))).collect();
        let Some(&(first, _)) = quantities.first() else { return note(ui, tr!(locale, "lab-choose-hint")) };
        let choose_quantity = |ui: &mut Ui, name: String, quantity: &mut Quantity| {
            ui.scope(|ui| {
                ui.set_max_width(TITLE_WIDTH);
                choose(ui, &name, quantity, quantities.clone())
            });
        };
        ui.horizontal(|ui| {
            let objective = &mut self.plan.objective;
            let mut goal = objective.map(|objective| objective.goal);
            let goals =
                [(None, "lab-no-objective"), (Some(Goal::Least), "lab-least"), (Some(Goal::Greatest), "lab-greatest")];
            choose(ui, &tr!(locale, "lab-objective"), &mut goal, worded(locale, goals));
            *objective = goal.map(|goal| Objective { goal, quantity: objective.map_or(first, |old| old.quantity) });
            if let Some(objective) = objective {
                choose_quantity(ui, tr!(locale, "lab-objective-quantity"), &mut objective.quantity);
            }
        });
        let mut number = 0;
        self.plan.constraints.retain_mut(|constraint| {
            number += 1;
            let name = |key: &'static str| tr!(locale, key, number = number);
            let row = ui.horizontal(|ui| {
                choose_quantity(ui, name("lab-constraint-quantity"), &mut constraint.quantity);
                let bounds = worded(locale, [(Bound::AtMost, "lab-at-most"), (Bound::AtLeast, "lab-at-least")]);
                choose(ui, &name("lab-constraint-bound"), &mut constraint.bound, bounds);
                real_field(ui, &mut constraint.limit, f64::MIN, &name("lab-constraint-limit"));
                !remove_button(ui, locale, &name("lab-constraint-limit"))
            });
            row.inner
        });
        if widgets::worded_button(ui, icons::ADD, &tr!(locale, "lab-add-constraint")).clicked() {
            let quantity = if self.plan.responses.is_empty() { first } else { Quantity::Response(0) };
            self.plan.constraints.push(Constraint { quantity, bound: Bound::AtMost, limit: 1.0 });
        }
    }

    fn runs(&mut self, ui: &mut Ui) {
        let (locale, plan) = (self.locale, &mut self.plan);
        step(ui, tr!(locale, "lab-runs-step"));
        let count = |ui: &mut Ui, key: &'static str, count: &mut u32| {
            let label = ui.label(tr!(locale, key));
            ui.add(DragValue::new(count).range(1..=MAX_RUNS).clamp_existing_to_range(false)).labelled_by(label.id)
        };
        ui.horizontal(|ui| {
            count(ui, "lab-replications", &mut plan.replications).on_hover_text(tr!(locale, "lab-replications-hint"))
        });

        ui.horizontal(|ui| {
            optional(ui, locale, "lab-precision", &mut plan.precision, Precision::default());
            if let Some(precision) = &mut plan.precision {
                ui.label("±");
                real_field(ui, &mut precision.percent, 0.01, &tr!(locale, "lab-percent"));
                ui.label("%");
            }
        });
        if let Some(precision) = &mut plan.precision {
            ui.horizontal(|ui| {
                ui.add_space(22.0);
                count(ui, "lab-most-replications", &mut precision.most_replications);
            });
        }

        ui.horizontal(|ui| {
            optional(ui, locale, "lab-warm-up", &mut plan.warm_up, WarmUp::Time(100.0));
            let Some(warm_up) = &mut plan.warm_up else { return };
            let (mut length, mut is_time) = match *warm_up {
                WarmUp::Count(count) => (count as f64, false),
                WarmUp::Time(time) => (time, true),
            };
            real_field(ui, &mut length, 0.0, &tr!(locale, "lab-warm-up-length"));
            let units = worded(locale, [(true, "lab-warm-up-time"), (false, "lab-warm-up-count")]);
            choose(ui, &tr!(locale, "lab-warm-up-unit"), &mut is_time, units);
            *warm_up = if is_time { WarmUp::Time(length) } else { WarmUp::Count(length.round() as u64) };
        });
        ui.horizontal(|ui| {
            let label = ui.label(tr!(locale, "lab-seed"));
            ui.add(DragValue::new(&mut plan.seed).speed(0.1)).labelled_by(label.id);
        });
    }

    fn title(&self, quantity: Quantity) -> String {
        match quantity {
            Quantity::Factor(index) => experiment::target_title(self.document, &self.plan.factors[index].target)
                .unwrap_or_else(|| tr!(self.locale, "lab-factor-gone")),
            Quantity::Response(index) => self.plan.responses[index].clone(),
        }
    }

    /// Where a varied number stands, since its title is terse.
    fn meaning(&self, target: &Target) -> Option<String> {
        let found = experiment::number_candidate(self.document, target)?;
        Some(format!("{}, {}", found.source, self.locale.text(&found.meaning).to_lowercase()))
    }
}

/// Shows how the text was understood.
fn listed(values: &[f64]) -> String {
    let words = |values: &[f64]| values.iter().map(f64::to_string).collect::<Vec<_>>().join(", ");
    if values.len() <= 8 {
        words(values)
    } else {
        format!("{} … {}", words(&values[..5]), words(&values[values.len() - 1..]))
    }
}

fn worded<T, const N: usize>(locale: Locale, options: [(T, &'static str); N]) -> Vec<(T, String)> {
    options.into_iter().map(|(option, key)| (option, tr!(locale, key))).collect()
}

fn step(ui: &mut Ui, title: String) {
    ui.add_space(10.0);
    ui.label(style::semibold(title));
}

fn note(ui: &mut Ui, text: String) {
    ui.label(RichText::new(text).small().weak());
}

fn text_field(ui: &mut Ui, text: &mut String, name: &str, hint: String) {
    let field = TextEdit::singleline(text).font(egui::TextStyle::Monospace).hint_text(&hint).margin(vec2(6.0, 4.0));
    ui.add(field.desired_width((ui.available_width() - END_WIDTH).max(40.0))).on_hover_text(hint).accessible_name(name);
}

/// Shows all the digits that were typed, and takes a decimal comma too.
fn real_field(ui: &mut Ui, value: &mut f64, least: f64, name: &str) {
    let speed = (value.abs() * 0.01).max(0.001);
    let field = DragValue::new(value).speed(speed).range(least..=f64::MAX).clamp_existing_to_range(false);
    let parse = |text: &str| text.trim().replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite());
    ui.add(field.custom_formatter(|value, _| value.to_string()).custom_parser(parse)).accessible_name(name);
}

/// A tick box that gives `setting` a value or takes it away.
fn optional<T>(ui: &mut Ui, locale: Locale, key: &'static str, setting: &mut Option<T>, usual: T) {
    let mut is_on = setting.is_some();
    if ui.checkbox(&mut is_on, tr!(locale, key)).on_hover_text(tr!(locale, format!("{key}-hint"))).changed() {
        *setting = is_on.then_some(usual);
    }
}

fn remove_button(ui: &mut Ui, locale: Locale, what: &str) -> bool {
    widgets::icon_button(ui, icons::CLOSE, &tr!(locale, "lab-remove", what = what)).clicked()
}

fn menu_item(ui: &mut Ui, text: RichText, aside: String) -> bool {
    let name = format!("{} {aside}", text.text());
    let button = egui::Button::new(text).shortcut_text(format!("   {aside}  ")).wrap_mode(egui::TextWrapMode::Extend);
    ui.add(button).accessible_name(name.trim_end()).clicked()
}

//! The side panel during a run: all about the selected transact.

use egui::{Align, Layout, Link, RichText, Sense, Ui, emath::TSTransform, vec2};

use super::Runner;
use crate::diagnostic::{Field, Place, StatementId};
use crate::drawing::run::{Token, draw_token, standing_color};
use crate::drawing::{Color, Theme};
use crate::engine::{Event, TransactView};
use crate::geometry::Point;
use crate::language::EntityKind;
use crate::playback::{
    Breakpoint, Explanation, Listing, Moment, Playback, Spot, Standing, Visit, datum_text, explain, figure_text,
};
use crate::tr;
use crate::ui::paint::paint;
use crate::ui::workspace::Workspace;
use crate::ui::{icons, style, widgets};

const PATH_LENGTH: usize = 10;
const MOST_PARAMETERS: usize = 100;
const MOST_HELPERS: usize = 8;

/// The blocks that the selected transact has lately entered.
#[derive(Default)]
pub struct RecentPath {
    known: Option<(u64, Moment)>,
    visits: Vec<Visit>,
}

impl RecentPath {
    /// Finding a path takes a replay, so while moves are shown one by one it is added to instead.
    fn follow(&mut self, playback: &Playback, number: u64) -> &[Visit] {
        let now = playback.timeline().moment();
        if playback.traffic().is_some() {
            *self = Self::default();
            return &self.visits;
        }
        match (self.known.replace((number, now)), playback.beat()) {
            (Some(known), _) if known == (number, now) => {}
            (Some(known), Some(beat)) if known == (number, beat.from) => {
                self.visits.extend(beat.events.iter().filter_map(|event| match *event {
                    Event::Entered { transact, block, .. } if transact == number => {
                        Some(Visit { block, clock: playback.view().clock() })
                    }
                    _ => None,
                }));
                self.visits.drain(..self.visits.len().saturating_sub(PATH_LENGTH));
            }
            _ => self.visits = playback.timeline().recent_path(number, PATH_LENGTH),
        }
        &self.visits
    }
}

impl Runner {
    /// Returns whether it has taken the inspector's place.
    pub fn side_panel(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        self.stop_card(ui, workspace);
        let Some(number) = self.focus.transact else { return false };
        self.heading(ui, workspace, number);
        let Some(playback) = self.run.as_ref().and_then(|run| run.shown()) else {
            ui.spinner();
            return true;
        };
        let (view, listing, locale) = (playback.view(), playback.listing(), workspace.locale);
        match view.transact(number) {
            Some(transact) => {
                answer_card(ui, workspace, listing, &explain(view, listing, transact));
                attributes(ui, workspace, playback, transact);
            }
            None => drop(ui.weak(tr!(locale, "run-transact-gone"))),
        }
        let path = self.path.follow(playback, number);
        if !path.is_empty() {
            widgets::section(ui, &tr!(locale, "run-recent-path"));
        }
        for visit in path.iter().rev() {
            row(ui, figure_text(visit.clock), |ui| block_link(ui, workspace, listing, visit.block));
        }
        true
    }

    /// The statement at which the selected transact stands, and its colour.
    pub fn transact_mark(&self, theme: &Theme) -> Option<(StatementId, Color)> {
        let playback = self.playback()?;
        let transact = playback.view().transact(self.focus.transact?)?;
        let statement = playback.listing().origin(Spot::of(transact).block())?;
        Some((statement, standing_color(Standing::of(transact.whereabouts()), theme)))
    }

    fn heading(&mut self, ui: &mut Ui, workspace: &Workspace, number: u64) {
        let locale = workspace.locale;
        let transact = self.playback().and_then(|playback| playback.view().transact(number));
        let standing = transact.map(|transact| Standing::of(transact.whereabouts()));
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(24.0, 24.0), Sense::hover());
            if let Some(standing) = standing {
                let token = Token { transact: number, at: Point::ZERO, standing, is_travelling: false };
                let place = TSTransform::from_translation(rect.center().to_vec2());
                paint(ui.painter(), &draw_token(token, workspace.theme()), place);
            }
            ui.heading(tr!(locale, "run-transact", number = number));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if widgets::icon_button(ui, icons::CLOSE, &tr!(locale, "run-deselect")).clicked() {
                    self.focus.transact = None;
                }
                self.follows ^= toggle(ui, self.follows, icons::FOLLOW, tr!(locale, "run-follow"));
                let breakpoint = Breakpoint::Transact(number);
                let is_set = self.breakpoints.contains(&breakpoint);
                if toggle(ui, is_set, icons::BREAKPOINT, tr!(locale, "run-break-on-transact")) {
                    self.breakpoints.retain(|known| *known != breakpoint);
                    self.breakpoints.extend((!is_set).then_some(breakpoint));
                }
            });
        });
    }
}

fn toggle(ui: &mut Ui, is_on: bool, icon: &str, name: String) -> bool {
    ui.spacing_mut().button_padding.x = 5.0;
    ui.selectable_label(is_on, RichText::new(icon).size(16.0)).on_hover_text(&name).accessible_name(name).clicked()
}

fn answer_card(ui: &mut Ui, workspace: &mut Workspace, listing: &Listing, explanation: &Explanation) {
    let (locale, tint) = (workspace.locale, style::color(standing_color(explanation.standing, workspace.theme())));
    widgets::card(ui, tint, |ui| {
        let title = if explanation.standing == Standing::Moving { "run-why-moving" } else { "run-why" };
        ui.label(style::semibold(tr!(locale, title)).color(tint));
        explanation.lines.iter().for_each(|line| drop(ui.label(locale.text(line))));
        if !explanation.helpers.is_empty() {
            ui.add_space(4.0);
            ui.label(style::semibold(tr!(locale, "run-could-free")).small().weak());
        }
        for helper in explanation.helpers.iter().take(MOST_HELPERS) {
            block_link(ui, workspace, listing, helper.block);
            if let Some((transact, due)) = helper.due {
                ui.weak(tr!(locale, "run-due-there", transact = transact, due = figure_text(due)));
            }
        }
    });
}

fn attributes(ui: &mut Ui, workspace: &mut Workspace, playback: &Playback, transact: TransactView<'_>) {
    let (view, listing, locale) = (playback.view(), playback.listing(), workspace.locale);
    let line = |ui: &mut Ui, name: String, value: String| row(ui, value, |ui| drop(ui.weak(name)));
    widgets::section(ui, &tr!(locale, "run-attributes"));
    line(ui, tr!(locale, "run-priority"), transact.priority().to_string());
    line(ui, tr!(locale, "run-family"), transact.family().to_string());
    if transact.current_block() != 0 {
        line(ui, tr!(locale, "run-mark-time"), figure_text(transact.mark_time()));
    }
    for (key, kind, numbers) in [
        ("run-holds", EntityKind::Facility, transact.owned_facilities()),
        ("run-holds-units", EntityKind::Storage, listing.storages_held(view, transact)),
        ("run-in-queues", EntityKind::Queue, transact.queues()),
    ] {
        let names: Vec<String> = numbers.into_iter().map(|number| listing.name(view, kind, number)).collect();
        if !names.is_empty() {
            line(ui, tr!(locale, key), names.join(", "));
        }
    }
    let parameters = transact.parameters();
    if !parameters.is_empty() {
        widgets::section(ui, &tr!(locale, "run-parameters"));
    }
    for (number, value) in parameters.iter().take(MOST_PARAMETERS) {
        line(ui, listing.name(view, EntityKind::Parameter, *number), datum_text(value));
    }
}

/// A line with a figure at its right end.
fn row(ui: &mut Ui, figure: String, left: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 16.0), Layout::right_to_left(Align::Center), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.monospace(figure);
        ui.with_layout(Layout::left_to_right(Align::Center), left);
    });
}

fn block_link(ui: &mut Ui, workspace: &mut Workspace, listing: &Listing, block: u32) {
    let link = ui.add(Link::new(RichText::new(listing.text(block)).monospace()));
    if let Some(statement) = listing.origin(block).filter(|_| link.clicked()) {
        workspace.reveal(Place::new(statement, Field::Whole));
    }
}

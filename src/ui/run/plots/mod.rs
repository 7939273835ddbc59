//! The Plots tab: any expressions over model time with a cursor at the present, and the tables as live histograms.

mod axes;
mod export;
mod histogram;

use egui::{Align, Button, Color32, Layout, RichText, TextWrapMode, Ui, UiBuilder, WidgetText, vec2};
use egui_plot::{Line, PlotPoints, VLine};

use crate::drawing::Theme;
use crate::i18n::Locale;
use crate::language::{BlockKind, EntityKind};
use crate::playback::{Listing, Plots, Sample};
use crate::tr;
use crate::ui::run::Runner;
use crate::ui::run::lent::Lent;
use crate::ui::run::live::Summary;
use crate::ui::widgets::entry_field;
use crate::ui::workspace::Workspace;
use crate::ui::{icons, style, widgets};
use axes::plain_plot;
use export::export_menu;

const MOST_CURVES: usize = 8;
const LEGEND_ROW: f32 = 16.0;

#[derive(Default)]
pub struct PlotsTab {
    /// `None` until the user changes what is plotted; till then it follows the model.
    chosen: Option<Vec<String>>,
    typed: String,
    table: u32,
}

impl Runner {
    pub fn plots(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let locale = workspace.locale;
        let Some(run) = &mut self.run else {
            return widgets::empty_state(ui, icons::PLOT, &tr!(locale, "run-plots-empty"));
        };
        self.are_plots_seen = true;
        let usual = run.listing.usual_plots();
        let mut expressions =
            self.plots.chosen.clone().unwrap_or_else(|| usual.iter().map(|it| it.0.clone()).collect());
        if let (Some(plots), Some(playback)) = (run.plots.as_mut().and_then(Lent::get_mut), run.playback.get()) {
            plots.follow(playback.timeline().script(), &expressions);
        }
        let run = &*run;
        let Some(plots) = run.plots.as_ref().and_then(Lent::get) else { return drop(ui.spinner()) };
        let names: Vec<String> =
            plots.curves().iter().map(|it| curve_name(&it.expression, &run.listing, locale)).collect();
        let hues = hues(plots, &run.listing, workspace.theme());
        let colours: Vec<Color32> = hues.iter().map(|&hue| style::color(workspace.theme().series(hue))).collect();

        let tables = run.shown().map_or(Vec::new(), |playback| playback.view().entities(EntityKind::Table));
        if let Some(playback) = run.shown().filter(|_| !tables.is_empty()) {
            let panel =
                egui::Panel::right("histogram").frame(egui::Frame::NONE.inner_margin(egui::Margin::symmetric(8, 0)));
            let panel = panel.resizable(false).show_separator_line(false).exact_size(0.36 * ui.available_width());
            panel.show(ui, |ui| self.plots.histogram(ui, workspace, playback, &tables));
        }
        let count = expressions.len();
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 24.0), Layout::right_to_left(Align::Min), |ui| {
            export_menu(ui, workspace, plots, &names, &hues, run.shown().map(|playback| playback.timeline().script()));
            if count < MOST_CURVES {
                let typed = entry_field(ui, &mut self.plots.typed, &tr!(locale, "run-add-plot"), 130.0);
                expressions.extend(typed.filter(|typed| !expressions.contains(typed)));
            }
            ui.vertical(|ui| {
                ui.add_space(3.0);
                ui.spacing_mut().interact_size.y = LEGEND_ROW;
                let removed = ui.horizontal_wrapped(|ui| legend(ui, plots, &names, &colours, locale)).inner;
                expressions.retain(|expression| Some(expression.as_str()) != removed);
            });
        });
        if expressions.len() != count {
            self.plots.chosen = Some(expressions);
        }
        if count == 0 {
            widgets::empty_state(ui, icons::PLOT, &tr!(locale, "run-plots-none"));
        } else if let Some(time) = time_plot(ui, plots, &names, &colours, &run.summary, locale) {
            self.jump(time, workspace);
        }
    }
}

/// Returns the expression that the user takes away.
fn legend<'a>(ui: &mut Ui, plots: &'a Plots, names: &[String], colours: &[Color32], locale: Locale) -> Option<&'a str> {
    let mut removed = None;
    ui.spacing_mut().item_spacing = vec2(10.0, 0.0);
    for ((curve, name), &colour) in plots.curves().iter().zip(names).zip(colours) {
        let text = match curve.fault() {
            Some(fault) => RichText::new(format!("{} {name}: {}", icons::WARNING, locale.text(fault)))
                .color(ui.visuals().error_fg_color),
            None => style::semibold(name).color(colour),
        };
        let font = egui::TextStyle::Body.resolve(ui.style());
        let text = WidgetText::from(text.size(12.0)).into_galley(
            ui,
            Some(TextWrapMode::Truncate),
            ui.max_rect().width() - LEGEND_ROW,
            font,
        );
        // Taken in one piece, so that a name and its button go to the next row together.
        let (_, place) = ui.allocate_space(vec2(text.size().x + LEGEND_ROW, LEGEND_ROW));
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(place).layout(Layout::left_to_right(Align::Center)));
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.label(text).on_hover_text(&curve.expression);
        let remove = tr!(locale, "run-remove", name = &curve.expression);
        let cross = Button::new(RichText::new(icons::CLOSE).size(10.0).weak()).frame(false);
        if ui.add_sized([LEGEND_ROW; 2], cross).on_hover_text(&remove).accessible_name(remove).clicked() {
            removed = Some(curve.expression.as_str());
        }
    }
    removed
}

/// Returns the time that the user clicks on.
fn time_plot(
    ui: &mut Ui,
    plots: &Plots,
    names: &[String],
    colours: &[Color32],
    run: &Summary,
    locale: Locale,
) -> Option<f64> {
    let (columns, cursor) = ((ui.available_width() / 2.0).max(1.0) as usize, ui.visuals().hyperlink_color);
    let plot = plain_plot(ui, "over time").include_x(run.times.0).include_x(run.time).include_y(1.0);
    let plot = plot.allow_zoom([true, false]).allow_drag([true, false]);
    let shown = plot.allow_scroll([true, false]).show(ui, |plot| {
        let times = if plot.auto_bounds().x { f64::MIN..=f64::MAX } else { plot.plot_bounds().range_x() };
        let end = plots.time().min(*times.end());
        for ((curve, name), &colour) in plots.curves().iter().zip(names).zip(colours) {
            let steps = steps(&curve.series.outline(times.clone(), columns), end);
            plot.line(Line::new(name, PlotPoints::new(steps)).color(colour).width(1.6).allow_band(false));
        }
        plot.vline(VLine::new("", run.time).color(cursor).width(1.0).allow_hover(false));
        plot.pointer_coordinate().filter(|_| plot.response().clicked()).map(|point| point.x)
    });
    shown.response.accessible_name(tr!(locale, "run-plot"));
    shown.inner
}

/// The corners of a line on which each value holds until the next.
fn steps(samples: &[Sample], end: f64) -> Vec<[f64; 2]> {
    let ends = samples.iter().skip(1).map(|next| next.time).chain([end]);
    samples.iter().zip(ends).flat_map(|(sample, end)| [[sample.time, sample.value], [end, sample.value]]).collect()
}

fn curve_name(expression: &str, listing: &Listing, locale: Locale) -> String {
    let counted_at = listing.usual_plots().iter().find(|(usual, _)| usual == expression).and_then(|(_, block)| *block);
    match counted_at {
        Some(block) if is_condition(listing, block) => tr!(locale, "run-plot-blocked", block = listing.text(block)),
        Some(block) => tr!(locale, "run-plot-waiting", block = listing.text(block)),
        None => expression.to_owned(),
    }
}

fn is_condition(listing: &Listing, block: u32) -> bool {
    matches!(listing.kind(block), Some(BlockKind::Test | BlockKind::Gate))
}

/// Each curve's place among the series colours, which an export looks up in its own theme.
///
/// A curve has the colour of the transacts that it counts, unless an earlier one has taken that.
fn hues(plots: &Plots, listing: &Listing, theme: &Theme) -> Vec<usize> {
    let mut taken = Vec::new();
    for curve in plots.curves() {
        let usual = listing.usual_plots().iter().find(|(usual, _)| *usual == curve.expression);
        let own = match usual {
            Some((_, Some(block))) => {
                Some(if is_condition(listing, *block) { theme.blocked } else { theme.assembling })
            }
            Some((expression, None)) if expression.starts_with("CH") => Some(theme.parked),
            _ => None,
        };
        let own = theme.series.iter().position(|&colour| Some(colour) == own);
        taken.push(own.into_iter().chain(0..theme.series.len()).find(|hue| !taken.contains(hue)).unwrap_or(0));
    }
    taken
}

//! The Plots tab: any expressions over model time with a cursor at the present, and the tables as live histograms.

use std::sync::atomic::AtomicBool;

use egui::containers::menu::MenuButton;
use egui::{Align, Button, Color32, Layout, RichText, Ui, vec2};
use egui_plot::{AxisHints, Bar, BarChart, GridMark, Line, Plot, PlotPoints, VLine};

use super::Runner;
use super::live::Summary;
use super::watches::entry_field;
use crate::diagnostic::Message;
use crate::drawing::Theme;
use crate::drawing::chart::{self, Chart, Lines, Mark, Style};
use crate::engine::results::TableRow;
use crate::i18n::Locale;
use crate::language::{BlockKind, EntityKind};
use crate::platform::desktop::dialogs::FileRequest;
use crate::playback::{Listing, Playback, Plots, Sample, Script, figure_text};
use crate::ui::export::chart_menu;
use crate::ui::workspace::Workspace;
use crate::ui::{icons, style, widgets};
use crate::{message, report, tr};

const MOST_CURVES: usize = 8;

/// The most samples of one curve in a CSV file. A longer one is thinned, as on the screen.
const CSV_SAMPLES: usize = 1_000_000;

/// The stretches of time in an exported chart.
const CHART_COLUMNS: usize = 600;

/// A table with more classes is drawn with neighbours merged.
const MOST_BARS: usize = 200;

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
        if let (Some(plots), Some(playback)) = (run.plots.get_mut(), run.playback.get()) {
            plots.follow(playback.timeline().script(), &expressions);
        }
        let run = &*run;
        let Some(plots) = run.plots.get() else { return drop(ui.spinner()) };
        let names: Vec<String> =
            plots.curves().iter().map(|it| curve_name(&it.expression, &run.listing, locale)).collect();
        let colours = colours(plots, &run.listing, workspace.theme());

        let tables = run.shown().map_or(Vec::new(), |playback| playback.view().entities(EntityKind::Table));
        if let Some(playback) = run.shown().filter(|_| !tables.is_empty()) {
            let panel =
                egui::Panel::right("histogram").frame(egui::Frame::NONE.inner_margin(egui::Margin::symmetric(8, 0)));
            let panel = panel.resizable(false).show_separator_line(false).exact_size(0.36 * ui.available_width());
            panel.show(ui, |ui| self.plots.histogram(ui, workspace, playback, &tables));
        }
        let count = expressions.len();
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 24.0), Layout::right_to_left(Align::Center), |ui| {
            export_menu(ui, workspace, plots, &names, run.shown().map(|playback| playback.timeline().script()));
            if count < MOST_CURVES {
                let typed = entry_field(ui, &mut self.plots.typed, &tr!(locale, "run-add-plot"), 150.0);
                expressions.extend(typed.filter(|typed| !expressions.contains(typed)));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let removed = egui::ScrollArea::horizontal().show(ui, |ui| legend(ui, plots, &names, &colours, locale));
                expressions.retain(|expression| Some(expression.as_str()) != removed.inner);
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
    for ((curve, name), &colour) in plots.curves().iter().zip(names).zip(colours) {
        ui.spacing_mut().item_spacing.x = 0.0;
        match curve.fault() {
            Some(fault) => {
                let text = format!("{} {name}: {}", icons::WARNING, locale.text(fault));
                ui.label(RichText::new(text).color(ui.visuals().error_fg_color).size(12.0))
            }
            None => ui.label(style::semibold(name).color(colour).size(12.0)).on_hover_text(&curve.expression),
        };
        let remove = tr!(locale, "run-remove", name = &curve.expression);
        if ui
            .add(Button::new(RichText::new(icons::CLOSE).size(10.0).weak()).frame(false).min_size(vec2(18.0, 18.0)))
            .on_hover_text(&remove)
            .accessible_name(remove)
            .clicked()
        {
            removed = Some(curve.expression.as_str());
        }
        ui.add_space(8.0);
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
    let plot = plain_plot(ui, "over time").include_x(*run.times.start()).include_x(run.time).include_y(1.0);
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

fn plain_plot<'a>(ui: &Ui, id: &str) -> Plot<'a> {
    let axis = |axis: AxisHints<'a>| {
        let font = egui::TextStyle::Small.resolve(ui.style());
        let axis = axis.formatter(|mark, _| {
            format!("{:.*}", (-mark.step_size.log10().floor()).clamp(0.0, 12.0) as usize, mark.value)
        });
        vec![axis.label_spacing(0.0..=1.0).tick_label_font(font).tick_label_color(ui.visuals().weak_text_color())]
    };
    let (across, up) = (ui.available_width() / 90.0, ui.available_height() / 26.0);
    Plot::new(id)
        .min_size(vec2(40.0, 30.0))
        .show_background(false)
        .include_y(0.0)
        .custom_x_axes(axis(AxisHints::new_x()))
        .custom_y_axes(axis(AxisHints::new_y().min_thickness(28.0)))
        .x_grid_spacer(move |input| round_marks(input.bounds, across))
        .y_grid_spacer(move |input| round_marks(input.bounds, up))
        .grid_color(ui.visuals().widgets.noninteractive.bg_stroke.color)
        .show_grid([false, true])
        .grid_spacing(1.0..=2.0)
        .allow_boxed_zoom(false)
        .set_margin_fraction(vec2(0.01, 0.07))
}

/// At most about `room` marks, at round values.
fn round_marks((low, high): (f64, f64), room: f32) -> Vec<GridMark> {
    let step_size = chart::round_step((high - low) / f64::from(room.max(2.0)));
    let values =
        (0..=room.max(2.0) as u32).map(|index| ((low / step_size).ceil() + f64::from(index)) * step_size + 0.0);
    values.take_while(|&value| value <= high).map(|value| GridMark { value, step_size }).collect()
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

/// A curve has the colour of the transacts that it counts, unless an earlier one has taken that.
fn colours(plots: &Plots, listing: &Listing, theme: &Theme) -> Vec<Color32> {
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
        taken.push(own.into_iter().chain(theme.series).find(|colour| !taken.contains(colour)).unwrap_or(theme.text));
    }
    taken.into_iter().map(style::color).collect()
}

fn export_menu(ui: &mut Ui, workspace: &mut Workspace, plots: &Plots, names: &[String], script: Option<&Script>) {
    let locale = workspace.locale;
    let (button, _) = MenuButton::from_button(Button::new(icons::EXPORT)).ui(ui, |ui| {
        widgets::menu_spacing(ui);
        let title = tr!(locale, "run-export-csv");
        if let Some(script) = script.filter(|_| ui.button(&title).clicked()) {
            let expressions: Vec<String> = plots.curves().iter().map(|curve| curve.expression.clone()).collect();
            let plots = Plots::new(script, &expressions, CSV_SAMPLES);
            workspace.export(FileRequest::save(title.trim_end_matches('…').to_owned(), &["csv"]), move || csv(plots));
        }
        chart_menu(ui, workspace, || chart_of(plots, names, locale));
    });
    button.on_hover_text(tr!(locale, "run-export-plot")).accessible_name(tr!(locale, "run-export-plot"));
}

/// Replays the run for every change of every curve.
fn csv(mut plots: Plots) -> Result<Vec<u8>, Message> {
    while plots.work(&AtomicBool::new(false)) {}
    let failed = |error: String| message!("run-csv-failed", cause = error);
    let mut writer = csv::Writer::from_writer(Vec::new());
    let headings = plots.curves().iter().map(|curve| report::csv_text(&curve.expression).into_owned());
    let rows = plots.rows().map(|(time, values)| {
        let cells = [Some(time)].into_iter().chain(values);
        cells.map(|cell| cell.map(|value| value.to_string()).unwrap_or_default()).collect()
    });
    for record in [["time".to_owned()].into_iter().chain(headings).collect::<Vec<_>>()].into_iter().chain(rows) {
        writer.write_record(record).map_err(|error| failed(error.to_string()))?;
    }
    writer.into_inner().map_err(|error| failed(error.to_string()))
}

fn chart_of(plots: &Plots, names: &[String], locale: Locale) -> Chart {
    let series = plots.curves().iter().zip(names).enumerate().map(|(group, (curve, name))| {
        let mut samples = curve.series.outline(f64::MIN..=f64::MAX, CHART_COLUMNS);
        samples.extend(samples.last().map(|last| Sample { time: plots.time(), ..*last }));
        let marks = samples.iter().map(|sample| Mark::exact(sample.time, sample.value)).collect();
        chart::Series { name: name.clone(), style: Style::Steps, group, marks }
    });
    Chart {
        title: String::new(),
        x_title: tr!(locale, "run-model-time"),
        y_title: String::new(),
        plot: chart::Plot::Lines(Lines { series: series.collect(), ..Lines::default() }),
    }
}

impl PlotsTab {
    fn histogram(&mut self, ui: &mut Ui, workspace: &Workspace, playback: &Playback, tables: &[u32]) {
        let (view, locale) = (playback.view(), workspace.locale);
        self.table = if tables.contains(&self.table) { self.table } else { tables[0] };
        let Some(table) = view.table(self.table) else { return };
        ui.horizontal(|ui| {
            let name = |&number: &u32| (number, playback.listing().name(view, EntityKind::Table, number));
            let names = tables.iter().map(name).collect();
            crate::ui::experiment::choose(ui, &tr!(locale, "run-table"), &mut self.table, names);
            let (count, mean) = (table.frequencies.iter().sum::<u64>(), figure_text(table.mean));
            ui.add(
                egui::Label::new(RichText::new(tr!(locale, "run-table-mean", count = count, mean = mean)).weak())
                    .truncate(),
            );
        });
        let colour = style::color(workspace.theme().accent);
        let plot = plain_plot(ui, "histogram").include_y(1.0).allow_zoom(false).allow_drag(false).allow_scroll(false);
        let shown = plot.show(ui, |plot| plot.bar_chart(BarChart::new(&table.name, bars(&table)).color(colour)));
        shown.response.context_menu(|ui| chart_menu(ui, workspace, || Chart::of_table(&table, locale)));
        shown.response.accessible_name(tr!(locale, "run-histogram", name = &table.name));
    }
}

/// The open-ended classes at either end are drawn as wide as the rest.
fn bars(table: &TableRow) -> Vec<Bar> {
    let merged = table.frequencies.len().div_ceil(MOST_BARS).max(1);
    let (left, width) = (table.first_limit - table.class_width, table.class_width * merged as f64);
    let bar = |(index, classes): (usize, &[u64])| {
        Bar::new(left + width * (index as f64 + 0.5), classes.iter().sum::<u64>() as f64).width(0.9 * width)
    };
    table.frequencies.chunks(merged).enumerate().map(bar).collect()
}

//! A table of the model as a live histogram.

use egui::Ui;
use egui_plot::{Bar, BarChart};

use super::PlotsTab;
use super::axes::plain_plot;
use crate::drawing::chart::Chart;
use crate::engine::results::TableRow;
use crate::language::EntityKind;
use crate::playback::{Playback, figure_text};
use crate::tr;
use crate::ui::export::chart_menu;
use crate::ui::workspace::Workspace;
use crate::ui::{style, widgets};

/// A table with more classes is drawn with neighbours merged.
const MOST_BARS: usize = 200;
const FEWEST_BARS: usize = 20;

impl PlotsTab {
    pub(super) fn histogram(&mut self, ui: &mut Ui, workspace: &Workspace, playback: &Playback, tables: &[u32]) {
        let (view, locale) = (playback.view(), workspace.locale);
        self.table = if tables.contains(&self.table) { self.table } else { tables[0] };
        let Some(table) = view.table(self.table) else { return };
        ui.horizontal_wrapped(|ui| {
            let name = |&number: &u32| (number, playback.listing().name(view, EntityKind::Table, number));
            let names = tables.iter().map(name).collect();
            widgets::choose(ui, &tr!(locale, "run-table"), &mut self.table, names);
            let (count, mean) = (table.frequencies.iter().sum::<u64>(), figure_text(table.mean));
            ui.weak(tr!(locale, "run-table-mean", count = count, mean = mean));
        });
        let colour = style::color(workspace.theme().accent);
        let plot = plain_plot(ui, "histogram").include_y(1.0).allow_zoom(false).allow_drag(false).allow_scroll(false);
        let shown = plot.show(ui, |plot| plot.bar_chart(BarChart::new(&table.name, bars(&table)).color(colour)));
        shown.response.context_menu(|ui| chart_menu(ui, workspace, || Chart::of_table(&table, locale)));
        shown.response.accessible_name(tr!(locale, "run-histogram", name = &table.name));
    }
}

/// The open-ended classes at either end are drawn as wide as the rest. A long empty tail is left out.
fn bars(table: &TableRow) -> Vec<Bar> {
    let used = table.frequencies.iter().rposition(|count| *count > 0).map_or(0, |last| last + 1);
    let frequencies = &table.frequencies[..used.max(FEWEST_BARS).min(table.frequencies.len())];
    let merged = frequencies.len().div_ceil(MOST_BARS).max(1);
    let (left, width) = (table.first_limit - table.class_width, table.class_width * merged as f64);
    let bar = |(index, classes): (usize, &[u64])| {
        Bar::new(left + width * (index as f64 + 0.5), classes.iter().sum::<u64>() as f64).width(0.9 * width)
    };
    frequencies.chunks(merged).enumerate().map(bar).collect()
}

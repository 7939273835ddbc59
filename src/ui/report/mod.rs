//! The report tab: sortable tables, histograms and the classic text.

mod places;
mod table;

use std::io;
use std::sync::Arc;

use egui::{Align, Layout, RichText, ScrollArea, TextStyle, Ui, vec2};

use self::table::SortedTable;
use crate::drawing::chart::Chart;
use crate::engine::results::Results;
use crate::report::{self, Section};
use crate::ui::command::Command;
use crate::ui::notices::Notice;
use crate::ui::widgets::show_chart;
use crate::ui::workspace::Workspace;
use crate::ui::{export, icons, widgets};
use crate::{message, tr};

/// Of one table, and of the classic text. A matrix may have millions of cells.
const MOST_ROWS: usize = 100_000;
const MOST_TEXT_BYTES: usize = 8 << 20;

const MENU_WIDTH: f32 = 190.0;
const HISTOGRAM_WIDTH: f32 = 460.0;
/// What most readers came for.
const SUMMARY: [Section; 6] =
    [Section::Facilities, Section::Storages, Section::Queues, Section::UserChains, Section::Savevalues, Section::Run];

#[derive(Default)]
pub struct ReportView {
    page: Page,
    /// Which of several reports to show; the latest if `None`.
    chosen: Option<usize>,
    shown: Option<Shown>,
    is_being_read: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Summary,
    Section(Section),
    Histograms,
    Text,
}

/// One report, prepared once.
struct Shown {
    results: Arc<Results>,
    tables: Vec<SortedTable>,
    extremes: Vec<places::Extreme>,
    /// The lines of the classic text and whether they are all of it, made when first wanted.
    lines: Option<(Vec<String>, bool)>,
}

impl ReportView {
    /// Whether the tab was opened on the present figures. Its panel is higher from then on, whichever tab is chosen, so
    /// that tables have room and the tabs stay under the pointer.
    pub fn is_being_read(&self) -> bool {
        self.is_being_read
    }

    pub fn perform(&mut self, command: Command) {
        self.is_being_read |= command == Command::ShowReport;
    }

    /// The figures go when the run does, or when it moves on.
    pub fn update(&mut self, reports: &[Arc<Results>]) {
        self.is_being_read &= !reports.is_empty();
    }

    /// `reports` are those of the present run, oldest first.
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace, reports: &[Arc<Results>]) {
        let locale = workspace.locale;
        self.chosen = self.chosen.filter(|&chosen| chosen < reports.len());
        let Some(index) = self.chosen.or(reports.len().checked_sub(1)) else {
            self.shown = None;
            return widgets::empty_state(ui, icons::TABLE, &tr!(locale, "report-tab-empty"));
        };
        let previous = self.shown.take_if(|shown| !Arc::ptr_eq(&shown.results, &reports[index]));
        let shown = self.shown.get_or_insert_with(|| Shown::of(&reports[index], previous));
        let pages = shown.pages();
        if !pages.contains(&self.page) {
            self.page = Page::Summary;
        }

        egui::Panel::left("report pages").exact_size(MENU_WIDTH).resizable(false).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                    if reports.len() > 1 {
                        let name = |index: usize| tr!(locale, "word-report-number", number = index + 1);
                        let options = (0..reports.len()).map(|index| (Some(index), name(index))).collect();
                        let mut chosen = Some(index);
                        if widgets::choose(ui, &tr!(locale, "word-report"), &mut chosen, options) {
                            self.chosen = chosen;
                        }
                    }
                    for page in pages {
                        let title = match page {
                            Page::Summary => message!("report-tab-summary"),
                            Page::Section(section) => section.title(),
                            Page::Histograms => message!("report-tab-histograms"),
                            Page::Text => message!("report-tab-text"),
                        };
                        ui.selectable_value(&mut self.page, page, locale.text(&title));
                    }
                });
            });
        });
        egui::CentralPanel::default().show(ui, |ui| match self.page {
            Page::Summary => shown.show_tables(ui, workspace, &SUMMARY),
            Page::Section(section) => shown.show_tables(ui, workspace, &[section]),
            Page::Histograms => shown.show_histograms(ui, workspace),
            Page::Text => shown.show_text(ui, workspace, index + 1),
        });
    }
}

impl Shown {
    fn of(results: &Arc<Results>, previous: Option<Self>) -> Self {
        let previous = previous.map_or_default(|shown| shown.tables);
        let sorted = |table| SortedTable::new(table, &previous);
        Self {
            results: results.clone(),
            tables: report::first_rows(results, MOST_ROWS).into_iter().map(sorted).collect(),
            extremes: places::extremes(results),
            lines: None,
        }
    }

    fn pages(&self) -> Vec<Page> {
        let histograms = (!self.results.tables.is_empty()).then_some(Page::Histograms);
        let sections = self.tables.iter().map(SortedTable::section).filter(|section| !SUMMARY.contains(section));
        [Page::Summary].into_iter().chain(histograms).chain([Page::Text]).chain(sections.map(Page::Section)).collect()
    }

    fn show_tables(&mut self, ui: &mut Ui, workspace: &mut Workspace, sections: &[Section]) {
        ScrollArea::both().id_salt(sections).auto_shrink(false).show(ui, |ui| {
            if sections == SUMMARY && !self.extremes.is_empty() {
                places::show_extremes(ui, workspace, &self.extremes);
            }
            for section in sections {
                if let Some(sorted) = self.tables.iter_mut().find(|sorted| sorted.section() == *section) {
                    ui.push_id(section, |ui| sorted.show(ui, workspace));
                    ui.add_space(4.0);
                }
            }
        });
    }

    fn show_histograms(&self, ui: &mut Ui, workspace: &mut Workspace) {
        let height = (ui.available_height() - 14.0).clamp(140.0, 340.0);
        ScrollArea::both().id_salt("histograms").auto_shrink(false).show(ui, |ui| {
            ui.horizontal(|ui| {
                for table in &self.results.tables {
                    let chart = || Chart::of_table(table, workspace.locale);
                    let (response, chart) = show_chart(ui, workspace.theme(), vec2(HISTOGRAM_WIDTH, height), chart);
                    if let Some(chart) = chart {
                        response.context_menu(|ui| export::chart_menu(ui, workspace, || chart));
                    }
                }
            });
        });
    }

    fn show_text(&mut self, ui: &mut Ui, workspace: &mut Workspace, number: usize) {
        let (lines, is_whole) = self.lines.get_or_insert_with(|| {
            let mut room = io::Cursor::new(vec![0; MOST_TEXT_BYTES].into_boxed_slice());
            let heading = export::report_heading(workspace.name(), number);
            let is_whole = report::write_classic(&self.results, &heading, &mut room).is_ok();
            let text = String::from_utf8_lossy(&room.get_ref()[..room.position() as usize]);
            (text.lines().map(str::to_owned).collect(), is_whole)
        });
        if !*is_whole {
            ui.colored_label(ui.visuals().warn_fg_color, tr!(workspace.locale, "report-tab-text-cut"));
        }
        egui::Panel::right("report actions").resizable(false).show_separator_line(false).exact_size(160.0).show(
            ui,
            |ui| {
                if ui.button(tr!(workspace.locale, "report-tab-copy")).clicked() {
                    ui.copy_text(lines.join("\n") + "\n");
                    workspace.notify(Notice::info(message!("report-tab-copied")));
                }
                ui.menu_button(tr!(workspace.locale, "export-menu"), |ui| {
                    for command in [Command::ExportReportText, Command::ExportReportCsv, Command::ExportReportJson] {
                        widgets::command_item(ui, workspace, command);
                    }
                });
            },
        );
        let lines = &lines[lines.iter().take_while(|line| line.is_empty()).count()..];
        ui.spacing_mut().item_spacing.y = 0.0;
        let height = ui.text_style_height(&TextStyle::Monospace);
        ScrollArea::both().id_salt("text").auto_shrink(false).show_rows(ui, height, lines.len(), |ui, rows| {
            for line in &lines[rows] {
                ui.add(egui::Label::new(RichText::new(line).monospace()).extend().selectable(true));
            }
        });
    }
}

//! One section of the report, as a table that can be sorted.

use egui::Ui;

use super::{SUMMARY, places};
use crate::experiment::cell_response;
use crate::report::{self, Section, Table};
use crate::tr;
use crate::ui::widgets::{Grid, Heading};
use crate::ui::workspace::Workspace;
use crate::ui::{experiment, style};

/// The columns that tell a bottleneck, which a narrow panel must not cut off.
const LEADING: [&str; 5] = ["utilization", "average_time", "average_content", "maximum", "entries"];

/// The sections in which a row's first cell tells it from the others, in every run.
const MEASURABLE: [Section; 11] = [
    Section::Names,
    Section::Blocks,
    Section::Facilities,
    Section::Queues,
    Section::Storages,
    Section::Tables,
    Section::UserChains,
    Section::TransactGroups,
    Section::NumericGroups,
    Section::Switches,
    Section::Savevalues,
];

pub(super) struct SortedTable {
    table: Table,
    /// The column, and whether it is in descending order.
    sorted_by: Option<(usize, bool)>,
    /// The places of the rows, in the order shown.
    order: Vec<usize>,
}

impl SortedTable {
    /// It is sorted as the same section was among the `previous` tables.
    pub(super) fn new(mut table: Table, previous: &[Self]) -> Self {
        if SUMMARY.contains(&table.section) {
            lead_with_load_and_wait(&mut table);
        }
        let by = previous.iter().find(|old| old.section() == table.section).and_then(|old| old.sorted_by);
        let mut sorted = Self { table, sorted_by: None, order: Vec::new() };
        sorted.sort(by);
        sorted
    }

    pub(super) fn section(&self) -> Section {
        self.table.section
    }

    pub(super) fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let (locale, table) = (workspace.locale, &self.table);
        let heading = |(index, column): (usize, &report::Column)| Heading {
            title: locale.text(&column.title()),
            hint: Some(format!("{}\n{}", locale.text(&column.explanation()), tr!(locale, "report-tab-sort"))),
            is_numeric: table.rows.iter().take(8).any(|row| row[index].number().is_some()),
            sorted: self.sorted_by.filter(|(sorted, _)| *sorted == index).map(|(_, is_descending)| is_descending),
        };
        let grid = Grid {
            headings: table.columns.iter().enumerate().map(heading).collect(),
            rows: self.order.len(),
            marked: None,
        };
        ui.label(style::semibold(locale.text(&table.section.title())));
        if table.row_count > table.rows.len() {
            ui.weak(tr!(locale, "word-rows-cut", shown = table.rows.len(), count = table.row_count));
        }
        let text = |row: usize, column: usize| table.rows[self.order[row]][column].to_string();
        let clicked = grid.show(ui, text, |row, column, cell| {
            let row = &table.rows[self.order[row]];
            if column == 0 && places::entrances(table.section).is_some() {
                let cell = cell.on_hover_cursor(egui::CursorIcon::PointingHand);
                if cell.on_hover_text(tr!(locale, "report-tab-reveal")).clicked() {
                    places::reveal(workspace, table.section, &row[0].to_string());
                }
            } else if column > 0 && row[column].number().is_some() && MEASURABLE.contains(&table.section) {
                let response = || cell_response(table.section.id(), &row[0].to_string(), table.columns[column].id);
                cell.context_menu(|ui| experiment::measure_item(ui, workspace, response()));
            }
        });
        // Ascending, then descending, then as the report has them.
        match (clicked, self.sorted_by) {
            (Some(column), Some((sorted, is_descending))) if sorted == column => {
                self.sort((!is_descending).then_some((column, true)));
            }
            (Some(column), _) => self.sort(Some((column, false))),
            (None, _) => {}
        }
    }

    fn sort(&mut self, by: Option<(usize, bool)>) {
        self.sorted_by = by;
        self.order = (0..self.table.rows.len()).collect();
        if let Some((column, is_descending)) = self.sorted_by {
            let rows = &self.table.rows;
            self.order.sort_by(|&a, &b| {
                let order = rows[a][column].compare(&rows[b][column]);
                if is_descending { order.reverse() } else { order }
            });
        }
    }
}

fn lead_with_load_and_wait(table: &mut Table) {
    let rank = |column: &usize| LEADING.iter().position(|id| *id == table.columns[*column].id).unwrap_or(LEADING.len());
    let mut order: Vec<usize> = (0..table.columns.len()).collect();
    order[1..].sort_by_key(rank);
    table.columns = order.iter().map(|column| table.columns[*column]).collect();
    for row in &mut table.rows {
        *row = order.iter().map(|column| row[*column].clone()).collect();
    }
}

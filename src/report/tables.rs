//! A report as neutral tables, each column with a title and an explanation. The window, Word, JSON and CSV all
//! read these, so they show the same figures under the same names.

use std::cmp::Ordering;
use std::fmt;

use super::decimal;
use crate::diagnostic::Message;
use crate::engine::results::{Datum, GroupRow, Results, TransactRow};
use crate::message;

/// The sections of a report that have rows, in the standard order, each with no more than its first `most` rows.
pub fn first_rows(results: &Results, most: usize) -> Vec<Table> {
    let cut = |Table { section, columns, rows, row_count }: LazyTable<'_>| Table {
        section,
        columns,
        rows: rows.take(most).collect(),
        row_count,
    };
    sections(results).into_iter().filter(|table| table.row_count > 0).map(cut).collect()
}

/// One section of a report. Except in [`Section::Run`], the first column says what a row is about.
#[derive(Clone, Debug, PartialEq)]
pub struct Table<Rows = Vec<Vec<Cell>>> {
    pub section: Section,
    pub columns: Vec<Column>,
    pub rows: Rows,
    /// How many rows the section has in the report, which may be more than `rows` holds.
    pub row_count: usize,
}

/// Makes its rows one at a time. All the rows of a large matrix would take gigabytes.
pub type LazyTable<'a> = Table<Box<dyn Iterator<Item = Vec<Cell>> + 'a>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Section {
    Run,
    Names,
    Blocks,
    Facilities,
    Queues,
    Storages,
    Tables,
    TableClasses,
    UserChains,
    TransactGroups,
    NumericGroups,
    Switches,
    Savevalues,
    Matrices,
    CurrentEvents,
    FutureEvents,
    Parameters,
}

impl Section {
    /// Its name in JSON and CSV.
    pub fn id(self) -> &'static str {
        self.into()
    }

    pub fn title(self) -> Message {
        message!(format!("report-{}", self.id()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column {
    /// Its name in JSON and CSV.
    pub id: &'static str,
    /// The kind of thing that it describes. Sections that share a kind share their wording.
    subject: &'static str,
}

impl Column {
    pub fn title(&self) -> Message {
        message!(format!("column-{}", self.id))
    }

    /// What the figure means, and what the standard report calls it.
    pub fn explanation(&self) -> Message {
        message!(format!("explain-{}-{}", self.subject, self.id))
    }
}

/// One figure. It displays as in the standard report.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub enum Cell {
    Empty,
    Integer(i64),
    Number(f64),
    Flag(bool),
    Text(String),
}

impl Cell {
    pub fn number(&self) -> Option<f64> {
        match *self {
            Cell::Integer(integer) => Some(integer as f64),
            Cell::Number(number) => Some(number),
            Cell::Flag(flag) => Some(flag.into()),
            Cell::Empty | Cell::Text(_) => None,
        }
    }

    /// The order of a sorted column: numbers by size, those that name entities too, and then words.
    pub fn compare(&self, other: &Cell) -> Ordering {
        let key = |cell: &'_ Cell| match cell {
            Cell::Text(text) => text.parse::<u64>().map_or(f64::INFINITY, |number| number as f64),
            _ => cell.number().unwrap_or(f64::NEG_INFINITY),
        };
        key(self).total_cmp(&key(other)).then_with(|| self.text().cmp(&other.text()))
    }

    fn text(&self) -> Option<&str> {
        if let Cell::Text(text) = self { Some(text) } else { None }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cell::Empty => Ok(()),
            Cell::Integer(integer) => integer.fmt(formatter),
            Cell::Number(number) => decimal(*number, 3).fmt(formatter),
            Cell::Flag(flag) => u8::from(*flag).fmt(formatter),
            Cell::Text(text) => text.fmt(formatter),
        }
    }
}

fn count(count: impl TryInto<i64>) -> Cell {
    Cell::Integer(count.try_into().unwrap_or(i64::MAX))
}

fn text(text: &str) -> Cell {
    if text.is_empty() { Cell::Empty } else { Cell::Text(text.to_owned()) }
}

fn datum(value: &Datum) -> Cell {
    match value {
        Datum::Number(number) => Cell::Number(*number),
        Datum::Text(text) => Cell::Text(text.clone()),
        Datum::Unspecified => Cell::Empty,
    }
}

/// Writes each column's id beside its figure, so that the two cannot get out of step.
macro_rules! table {
    ($section:expr, $subject:literal, for $row:pat in $rows:expr => { $($id:ident: $cell:expr),+ $(,)? }) => {{
        let rows = $rows.into_iter();
        let table: LazyTable<'_> = Table {
            section: $section,
            columns: vec![$(Column { id: stringify!($id), subject: $subject }),+],
            row_count: rows.clone().count(),
            rows: Box::new(rows.map(|$row| vec![$($cell),+])),
        };
        table
    }};
}

/// Every section, the empty ones too.
pub fn sections(results: &Results) -> Vec<LazyTable<'_>> {
    use Cell::{Flag, Number};
    let classes = results.tables.iter().flat_map(|table| table.classes().into_iter().map(move |class| (table, class)));
    let cells = results.matrices.iter().flat_map(|matrix| (0..matrix.cells.len()).map(move |cell| (matrix, cell)));
    let transacts = results.current_events.iter().chain(&results.future_events);
    let parameters = transacts.flat_map(|row| row.parameters.iter().map(move |parameter| (row.number, parameter)));
    vec![
        table!(Section::Run, "run", for run in [results] => {
            start_time: Number(run.start_time),
            end_time: Number(run.end_time),
            block_count: count(run.blocks.len()),
            facility_count: count(run.facilities.len()),
            storage_count: count(run.storages.len()),
        }),
        table!(Section::Names, "name", for row in &results.names => { name: text(&row.name), value: datum(&row.value) }),
        table!(Section::Blocks, "block", for (row, number) in results.blocks.iter().zip(1..) => {
            block: Cell::Integer(number),
            label: text(&row.label),
            kind: text(row.kind),
            entries: count(row.entries),
            current: count(row.current),
            retry: count(row.retry),
        }),
        table!(Section::Facilities, "facility", for row in &results.facilities => {
            name: text(&row.name),
            entries: count(row.entries),
            utilization: Number(row.utilization),
            average_time: Number(row.average_time),
            available: Flag(row.available),
            owner: count(row.owner),
            pending: count(row.pending),
            interrupted: count(row.interrupted),
            retry: count(row.retry),
            delayed: count(row.delayed),
        }),
        table!(Section::Queues, "queue", for row in &results.queues => {
            name: text(&row.name),
            maximum: count(row.maximum),
            current: count(row.content),
            entries: count(row.entries),
            zero_entries: count(row.zero_entries),
            average_content: Number(row.average_content),
            average_time: Number(row.average_time),
            average_nonzero_time: Number(row.average_nonzero_time),
            retry: count(row.retry),
        }),
        table!(Section::Storages, "storage", for row in &results.storages => {
            name: text(&row.name),
            capacity: count(row.capacity),
            remaining: count(row.remaining),
            minimum: count(row.minimum),
            maximum: count(row.maximum),
            entries: count(row.entries),
            available: Flag(row.available),
            average_content: Number(row.average_content),
            utilization: Number(row.utilization),
            retry: count(row.retry),
            delayed: count(row.delayed),
        }),
        table!(Section::Tables, "table", for row in &results.tables => {
            name: text(&row.name),
            mean: Number(row.mean),
            deviation: Number(row.deviation),
            retry: count(row.retry),
        }),
        table!(Section::TableClasses, "table", for (table, class) in classes => {
            name: text(&table.name),
            lower: class.lower.map_or(Cell::Empty, Number),
            upper: class.upper.map_or(Cell::Empty, Number),
            frequency: count(class.frequency),
            cumulative_percent: Number(class.cumulative_percent),
        }),
        table!(Section::UserChains, "chain", for row in &results.user_chains => {
            name: text(&row.name),
            current: count(row.size),
            retry: count(row.retry),
            average_content: Number(row.average_content),
            entries: count(row.entries),
            maximum: count(row.maximum),
            average_time: Number(row.average_time),
        }),
        groups(Section::TransactGroups, &results.transact_groups),
        groups(Section::NumericGroups, &results.numeric_groups),
        table!(Section::Switches, "switch", for row in &results.switches => {
            name: text(&row.name),
            value: Flag(row.set),
            retry: count(row.retry),
        }),
        table!(Section::Savevalues, "savevalue", for row in &results.savevalues => {
            name: text(&row.name),
            value: datum(&row.value),
            retry: count(row.retry),
        }),
        table!(Section::Matrices, "matrix", for (matrix, cell) in cells => {
            name: text(&matrix.name),
            indices: text(&matrix.indices(cell).iter().map(usize::to_string).collect::<Vec<_>>().join(", ")),
            value: datum(&matrix.cells[cell]),
        }),
        events(Section::CurrentEvents, "mark_time", &results.current_events),
        events(Section::FutureEvents, "due_time", &results.future_events),
        table!(Section::Parameters, "event", for (transact, parameter) in parameters => {
            transact: count(transact),
            parameter: text(&parameter.name),
            value: datum(&parameter.value),
        }),
    ]
}

fn groups(section: Section, rows: &[GroupRow]) -> LazyTable<'_> {
    table!(section, "group", for row in rows => {
        name: text(&row.name),
        current: count(row.size),
        retry: count(row.retry),
    })
}

/// The two events chains differ only in what their time column means.
fn events<'a>(section: Section, time: &'static str, rows: &'a [TransactRow]) -> LazyTable<'a> {
    let mut table = table!(section, "event", for row in rows => {
        transact: count(row.number),
        priority: Cell::Integer(row.priority.into()),
        time: Cell::Number(row.time),
        assembly_set: count(row.assembly_set),
        current_block: count(row.current_block),
        next_block: count(row.next_block),
    });
    table.columns.iter_mut().filter(|column| column.id == "time").for_each(|column| column.id = time);
    table
}

//! Reports for other programs: JSON and CSV. Both use the ids of the neutral tables and keep full precision.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::tables::{Cell, Section, Table, all_tables};
use crate::engine::results::Results;

/// The first line of a CSV file that [`csv`] fills.
pub const CSV_HEADER: &str = "report,section,row,name,column,value\n";

/// One report as an object: the figures of the run, then an array of rows for every section, even an empty one.
pub fn json(results: &Results) -> Value {
    let mut report = Map::new();
    for Table { section, columns, rows } in all_tables(results) {
        let objects = rows.into_iter().map(|row| {
            columns
                .iter()
                .zip(row)
                .map(|(column, cell)| (column.id.to_owned(), json_value(cell)))
                .collect::<Map<_, _>>()
        });
        if section == Section::Run {
            report.extend(objects.flatten());
        } else {
            report.insert(section.id().to_owned(), objects.collect());
        }
    }
    report.into()
}

fn json_value(cell: Cell) -> Value {
    match cell {
        Cell::Empty => Value::Null,
        Cell::Integer(integer) => integer.into(),
        Cell::Number(number) => number.into(),
        Cell::Flag(flag) => flag.into(),
        Cell::Text(text) => text.into(),
    }
}

/// Report number `report` as CSV lines, one for each figure, so that all sections share [`CSV_HEADER`].
pub fn csv(results: &Results, report: usize) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for Table { section, columns, rows } in all_tables(results) {
        let name_cells = usize::from(section != Section::Run);
        for (row, cells) in (1..).zip(&rows) {
            let name = cells[..name_cells].first().map(csv_value).unwrap_or_default();
            for (column, cell) in columns.iter().zip(cells).skip(name_cells) {
                let record: (usize, _, usize, _, _, _) = (report, section.id(), row, &name, column.id, csv_value(cell));
                writer.serialize(record).expect("records of one length can be written to memory");
            }
        }
    }
    writer.into_inner().expect("memory can be flushed")
}

fn csv_value(cell: &Cell) -> String {
    match cell {
        Cell::Number(number) => number.to_string(),
        Cell::Text(text) => csv_text(text).into_owned(),
        other => other.to_string(),
    }
}

/// Users' text for a CSV field. What a spreadsheet would run as a formula gets an apostrophe in front.
pub fn csv_text(text: &str) -> Cow<'_, str> {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}").into() } else { text.into() }
}

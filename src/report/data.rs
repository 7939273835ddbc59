//! Reports for other programs: JSON and CSV. Both use the ids of the neutral tables and keep full precision.

use std::borrow::Cow;
use std::cell::RefCell;
use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::tables::{Cell, Column, LazyTable, Section, Table, sections};
use crate::engine::results::Results;

const CSV_HEADER: &str = "report,section,row,name,column,value\n";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataFormat {
    /// An array with an object for each report.
    Json,
    /// A line for each figure, so that all reports and sections share one header.
    Csv,
}

impl DataFormat {
    /// A whole file of reports.
    pub fn file<'a>(self, reports: impl IntoIterator<Item = &'a Results>) -> Vec<u8> {
        let (mut bytes, mut count) = (Vec::new(), 0);
        let written = reports.into_iter().try_for_each(|results| {
            count += 1;
            self.write(results, count, &mut bytes)
        });
        written.and_then(|()| self.finish(count, &mut bytes)).expect("memory can be written to");
        bytes
    }

    /// Writes report `number`, counted from 1, after those before it.
    pub fn write(self, results: &Results, number: usize, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Json => {
                out.write_all(if number == 1 { b"[\n" } else { b",\n" })?;
                Ok(serde_json::to_writer_pretty(out, &JsonReport(results))?)
            }
            Self::Csv => {
                out.write_all(if number == 1 { CSV_HEADER } else { "" }.as_bytes())?;
                write_csv(results, number, out).map_err(|error| match error.into_kind() {
                    csv::ErrorKind::Io(error) => error,
                    other => io::Error::other(format!("{other:?}")),
                })
            }
        }
    }

    /// Leaves the output well formed after `count` reports.
    pub fn finish(self, count: usize, out: &mut impl Write) -> io::Result<()> {
        let ending = match (self, count) {
            (Self::Json, 0) => "[]\n",
            (Self::Json, _) => "\n]\n",
            (Self::Csv, 0) => CSV_HEADER,
            (Self::Csv, _) => "",
        };
        out.write_all(ending.as_bytes())
    }
}

/// The figures of the run, then an array of rows for every section, even an empty one.
struct JsonReport<'a>(&'a Results);

struct JsonRows<'a>(RefCell<LazyTable<'a>>);

struct JsonRow<'a>(&'a [Column], Vec<Cell>);

impl Serialize for JsonReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut report = serializer.serialize_map(None)?;
        for table in sections(self.0) {
            if table.section == Section::Run {
                let mut figures = table.columns.iter().zip(table.rows.flatten());
                figures.try_for_each(|(column, cell)| report.serialize_entry(column.id, &cell))?;
            } else {
                report.serialize_entry(table.section.id(), &JsonRows(RefCell::new(table)))?;
            }
        }
        report.end()
    }
}

impl Serialize for JsonRows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Table { columns, rows, .. } = &mut *self.0.borrow_mut();
        serializer.collect_seq(rows.map(|cells| JsonRow(columns, cells)))
    }
}

impl Serialize for JsonRow<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|column| column.id).zip(&self.1))
    }
}

fn write_csv(results: &Results, report: usize, out: impl Write) -> csv::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    for Table { section, columns, rows, .. } in sections(results) {
        let name_cells = usize::from(section != Section::Run);
        for (row, cells) in (1_usize..).zip(rows) {
            let name = cells[..name_cells].first().map_or_default(csv_value);
            for (column, cell) in columns.iter().zip(&cells).skip(name_cells) {
                writer.serialize((report, section.id(), row, &name, column.id, csv_value(cell)))?;
            }
        }
    }
    Ok(writer.flush()?)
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

//! Tables as they are shown: in the terminal, the window and the Word document.

use std::fmt;

use crate::i18n::Locale;
use crate::report::{Cell, Table};

/// A table of finished text.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub title: String,
    pub headings: Vec<String>,
    /// For each column, whether it holds numbers.
    pub is_numeric: Vec<bool>,
    pub rows: Vec<Vec<String>>,
}

impl Sheet {
    /// A section of the report.
    pub fn of_report(table: &Table, locale: Locale) -> Self {
        let is_numeric = |column: usize| table.rows.iter().any(|row| row[column].number().is_some());
        Self {
            title: locale.text(&table.section.title()),
            headings: table.columns.iter().map(|column| locale.text(&column.title())).collect(),
            is_numeric: (0..table.columns.len()).map(is_numeric).collect(),
            rows: table.rows.iter().map(|row| row.iter().map(Cell::to_string).collect()).collect(),
        }
    }
}

/// The title, and columns lined up with spaces.
impl fmt::Display for Sheet {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = || [&self.headings].into_iter().chain(&self.rows);
        let width = |column: usize| lines().map(|line| line[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..self.headings.len()).map(width).collect();
        writeln!(out, "{}", self.title)?;
        for line in lines() {
            let cells = line.iter().zip(&widths).zip(&self.is_numeric).map(|((text, width), &is_numeric)| {
                let padding = " ".repeat(width - text.chars().count());
                if is_numeric { format!("  {padding}{text}") } else { format!("  {text}{padding}") }
            });
            writeln!(out, "{}", cells.collect::<String>().trim_end())?;
        }
        Ok(())
    }
}

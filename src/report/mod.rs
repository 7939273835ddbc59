//! The results of a run as people and programs read them: GPSS World's standard report, tables whose columns
//! explain themselves, JSON and CSV. Nothing here computes a statistic; the engine has done that.

mod classic;
mod data;
mod decimal;
mod tables;

pub use classic::{Heading, classic, write_classic};
pub use data::{DataFormat, csv_text};
pub use decimal::{decimal, shown};
pub use tables::{Cell, Column, Section, Table, first_rows, sections};

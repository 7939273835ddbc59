//! GPSS World's standard report, column for column. It is never translated, so that it can be laid beside a
//! textbook's. As in the original, a value that is too wide pushes the rest of its line to the right.

use std::io::{self, Write};

use super::decimal;
use crate::engine::results::{
    BlockRow, Datum, FacilityRow, GroupRow, MatrixRow, NameRow, QueueRow, Results, SavevalueRow, StorageRow, SwitchRow,
    TableRow, TransactRow, UserChainRow,
};

/// What the title of a report says.
#[derive(Clone, Debug)]
pub struct Heading {
    /// The model's file name without its extension.
    pub model: String,
    /// Which report of the simulation this is, from 1.
    pub number: usize,
    pub date: jiff::civil::DateTime,
}

/// The standard report.
pub fn classic(results: &Results, heading: &Heading) -> String {
    let mut bytes = Vec::new();
    write_classic(results, heading, &mut bytes).expect("memory can be written to");
    String::from_utf8(bytes).expect("only text was written")
}

/// The same, piece by piece, so that a report of long events chains need not be held whole.
pub fn write_classic(results: &Results, heading: &Heading, out: &mut impl Write) -> io::Result<()> {
    write!(
        out,
        "\n\n              GPSS Canvas Simulation Report - {}.1.{}\n\n\n                   {}  \n\n\
         {:11}START TIME           END TIME  BLOCKS  FACILITIES  STORAGES\n{:>21} {:>18} {:5} {:8} {:10}\n",
        heading.model,
        heading.number,
        heading.date.strftime("%A, %B %d, %Y %H:%M:%S"),
        "",
        real(results.start_time),
        real(results.end_time),
        results.blocks.len(),
        results.facilities.len(),
        results.storages.len(),
    )?;
    let mut section = |heading: &str, lines: &mut dyn Iterator<Item = String>| {
        for (index, line) in lines.enumerate() {
            if index == 0 {
                writeln!(out, "\n\n{heading}")?;
            }
            writeln!(out, "{line}")?;
        }
        io::Result::Ok(())
    };
    section("              NAME                       VALUE  ", &mut results.names.iter().map(name))?;
    section(
        " LABEL              LOC  BLOCK TYPE     ENTRY COUNT CURRENT COUNT RETRY",
        &mut results.blocks.iter().zip(1..).map(block),
    )?;
    section(
        "FACILITY         ENTRIES  UTIL.   AVE. TIME AVAIL. OWNER PEND INTER RETRY DELAY",
        &mut results.facilities.iter().map(facility),
    )?;
    section(
        "QUEUE              MAX CONT. ENTRY ENTRY(0) AVE.CONT. AVE.TIME   AVE.(-0) RETRY",
        &mut results.queues.iter().map(queue),
    )?;
    section(
        "STORAGE            CAP. REM. MIN. MAX.  ENTRIES AVL.  AVE.C. UTIL. RETRY DELAY",
        &mut results.storages.iter().map(storage),
    )?;
    section(
        "TABLE              MEAN    STD.DEV.       RANGE           RETRY FREQUENCY CUM.%",
        &mut results.tables.iter().flat_map(table),
    )?;
    section(
        "USER CHAIN         SIZE RETRY  AVE.CONT   ENTRIES  MAX     AVE.TIME",
        &mut results.user_chains.iter().map(user_chain),
    )?;
    section("XACT GROUP           GROUP SIZE     RETRY", &mut results.transact_groups.iter().map(group))?;
    section("NUMERIC GROUP        GROUP SIZE     RETRY", &mut results.numeric_groups.iter().map(group))?;
    section("LOGICSWITCH            VALUE        RETRY", &mut results.switches.iter().map(switch))?;
    section("SAVEVALUE               RETRY       VALUE", &mut results.savevalues.iter().map(savevalue))?;
    section("MATRIX           RETRY    INDICES     VALUE", &mut results.matrices.iter().flat_map(matrix))?;
    section(
        "CEC XN   PRI          M1      ASSEM  CURRENT  NEXT  PARAMETER    VALUE",
        &mut results.current_events.iter().map(transact),
    )?;
    section(
        "FEC XN   PRI         BDT      ASSEM  CURRENT  NEXT  PARAMETER    VALUE",
        &mut results.future_events.iter().map(transact),
    )
}

fn real(value: f64) -> String {
    decimal(value, 3)
}

fn datum(value: &Datum) -> String {
    match value {
        Datum::Number(number) => real(*number),
        Datum::Text(text) => text.clone(),
        Datum::Unspecified => "UNSPECIFIED".into(),
    }
}

/// Savevalues and matrix cells print zero without decimals.
fn stored(value: &Datum) -> String {
    if *value == Datum::Number(0.0) { "0".into() } else { datum(value) }
}

fn name(row: &NameRow) -> String {
    let width = if row.value == Datum::Unspecified { 14 } else { 12 };
    format!("          {:24} {:>width$}", row.name, datum(&row.value))
}

fn block((row, number): (&BlockRow, usize)) -> String {
    format!("{:16} {number:4}    {:13} {:8} {:13} {:7}", row.label, row.kind, row.entries, row.current, row.retry)
}

fn facility(row: &FacilityRow) -> String {
    let FacilityRow { name, entries, owner, pending, interrupted, retry, delayed, .. } = row;
    let (utilization, time, available) = (real(row.utilization), real(row.average_time), u8::from(row.available));
    format!(
        " {name:16} {entries:5} {utilization:>8} {time:>11} {available:2} {owner:8} {pending:4} {interrupted:4} \
         {retry:5} {delayed:6}"
    )
}

fn queue(row: &QueueRow) -> String {
    let QueueRow { name, maximum, content, entries, zero_entries, retry, .. } = row;
    let [average, time, nonzero] = [row.average_content, row.average_time, row.average_nonzero_time].map(real);
    format!(
        " {name:16} {maximum:4} {content:4} {entries:6} {zero_entries:6} {average:>9} {time:>10} {nonzero:>10} {retry:3}"
    )
}

fn storage(row: &StorageRow) -> String {
    let StorageRow { name, capacity, remaining, minimum, maximum, entries, retry, delayed, .. } = row;
    let (available, average, utilization) = (u8::from(row.available), real(row.average_content), real(row.utilization));
    format!(
        " {name:16} {capacity:4} {remaining:4} {minimum:3} {maximum:5} {entries:8} {available:3} {average:>8} \
         {utilization:>6} {retry:4} {delayed:4}"
    )
}

fn table(row: &TableRow) -> impl Iterator<Item = String> {
    let summary = format!(" {:14} {:>8} {:>8} {:27}", row.name, real(row.mean), real(row.deviation), row.retry);
    std::iter::once(summary).chain(row.classes().into_iter().map(|class| {
        let lower = class.lower.map_or("_".into(), real);
        let upper = class.upper.map_or("_          ".into(), real);
        format!("{lower:>40}  -{upper:>13}       {:7} {:>8}", class.frequency, decimal(class.cumulative_percent, 2))
    }))
}

fn user_chain(row: &UserChainRow) -> String {
    let UserChainRow { name, size, retry, entries, maximum, .. } = row;
    let (average, time) = (real(row.average_content), real(row.average_time));
    format!(" {name:16} {size:5} {retry:4} {average:>10} {entries:8} {maximum:5} {time:>12}")
}

fn group(row: &GroupRow) -> String {
    format!(" {:16} {:9} {:12}", row.name, row.size, row.retry)
}

fn switch(row: &SwitchRow) -> String {
    format!(" {:16} {:9} {:12}", row.name, u8::from(row.set), row.retry)
}

fn savevalue(row: &SavevalueRow) -> String {
    format!(" {:16} {:9} {:>14}{:28}", row.name, row.retry, stored(&row.value), "")
}

fn matrix(row: &MatrixRow) -> impl Iterator<Item = String> {
    let cells = row.cells.iter().enumerate().map(|(cell, value)| {
        let indices: Vec<String> = row.indices(cell).iter().map(|index| format!("{index:3}")).collect();
        format!("{:>33} {:>9}", indices.join(" "), stored(value))
    });
    std::iter::once(format!(" {:16} {:4}", row.name, row.retry)).chain(cells)
}

/// The transact's line, and those of its parameters.
fn transact(row: &TransactRow) -> String {
    let TransactRow { number, priority, assembly_set, current_block, next_block, .. } = row;
    let time = real(row.time);
    let mut lines = format!("{number:6} {priority:4} {time:>15}   {assembly_set:4} {current_block:6} {next_block:6}");
    for (index, parameter) in row.parameters.iter().enumerate() {
        let (name, value) = (&parameter.name, datum(&parameter.value));
        lines += &match name.starts_with(|first: char| first.is_ascii_digit()) {
            true if index == 0 => format!("{name:>8} {value:>14}"),
            true => format!("\n{:48}{name:>8} {value:>14}", ""),
            false => format!("\n{:52}{name:9} {value:>9}", ""),
        };
    }
    lines
}

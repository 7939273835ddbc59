//! `gpss run`: works through the model's commands and prints its reports and its journal.

use std::io::{self, BufWriter, StdoutLock, Write};

use super::model::{ModelArguments, Source};
use super::terminal::{Terminal, complain};
use super::{Failure, Format};
use crate::diagnostic::Diagnostic;

use crate::engine::{Output, Simulation, Status};
use crate::i18n::Locale;
use crate::report::{self, DataFormat, Heading};
use crate::{message, platform};

/// Block entries between two looks at Ctrl+C and at the output: about a twentieth of a second's worth.
const BUDGET: u64 = 4_000_000;

/// Bytes of a report that are gathered before they are written.
const PIECE_BYTES: usize = 1 << 16;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    model: ModelArguments,
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(arguments: &Arguments, terminal: &Terminal) -> Result<(), Failure> {
    let source = Source::open(&arguments.model.file, &arguments.model.changes, terminal)?;
    let mut simulation = Simulation::new(&source.runnable_program()?, arguments.seed);
    let mut host = source.folder.clone().cancelled_by(terminal.interrupt().clone());
    let data = match arguments.format {
        Format::Text => None,
        Format::Json => Some(DataFormat::Json),
        Format::Csv => Some(DataFormat::Csv),
    };
    let out = BufWriter::with_capacity(PIECE_BYTES, io::stdout().lock());
    let mut printer = Printer { data, model: &source.title, locale: terminal.locale, reports: 0, out };
    let status = loop {
        let status = simulation.run(BUDGET, None, &mut host);
        printer.print(simulation.take_outputs()).map_err(|error| terminal.unprinted(&error))?;
        if let Some(failure) = host.take_failure() {
            source.show(&[Diagnostic::warning(failure)]);
        }
        if status != Status::Running || terminal.interrupted() {
            break status;
        }
    };
    printer.finish().map_err(|error| terminal.unprinted(&error))?;
    match status {
        Status::Running | Status::Failed(_) if terminal.interrupted() => {
            let view = simulation.view();
            Err(Failure::Interrupted(message!(
                "cli-interrupted",
                clock = report::decimal(view.clock(), 3),
                entries = view.steps(),
                transacts = view.transact_count(),
                count = view.termination_count(),
            )))
        }
        Status::Failed(stop) => Err(source.fail(stop.diagnostic())),
        _ => Ok(()),
    }
}

/// Prints each report as it comes, so that a long series of them takes no memory.
struct Printer<'a> {
    /// `None` for the standard report.
    data: Option<DataFormat>,
    model: &'a str,
    locale: Locale,
    reports: usize,
    out: BufWriter<StdoutLock<'static>>,
}

impl Printer<'_> {
    fn print(&mut self, outputs: Vec<Output>) -> io::Result<()> {
        for output in outputs {
            match output {
                Output::Report(results) => {
                    self.reports += 1;
                    if let Some(data) = self.data {
                        data.write(&results, self.reports, &mut self.out)?;
                    } else {
                        let heading = Heading { model: self.model.into(), number: self.reports, date: platform::now() };
                        report::write_classic(&results, &heading, &mut self.out)?;
                    }
                }
                Output::Shown { expression, value } => self.add_line(&report::shown(&expression, &value))?,
                Output::Journal(line) => self.add_line(&self.locale.text(&line))?,
            }
        }
        self.out.flush()
    }

    /// The journal would spoil JSON or CSV, so there it goes with the messages.
    fn add_line(&mut self, line: &str) -> io::Result<()> {
        if self.data.is_none() {
            return writeln!(self.out, "{line}");
        }
        complain(line);
        Ok(())
    }

    /// Leaves the output well formed, however the run has ended.
    fn finish(mut self) -> io::Result<()> {
        if let Some(data) = self.data {
            data.finish(self.reports, &mut self.out)?;
        }
        self.out.flush()
    }
}

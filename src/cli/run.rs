//! `gpss run`: works through the model's commands and prints its reports and its journal.

use super::model::{ModelArguments, Source};
use super::terminal::{Terminal, complain};
use super::{Failure, Format};
use crate::diagnostic::Diagnostic;
use crate::engine::results::Results;
use crate::engine::{Output, Simulation, Status};
use crate::report::{self, Heading};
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
    let mut printer =
        Printer { format: arguments.format, model: &source.title, terminal, reports: 0, text: Vec::new() };
    let status = loop {
        let status = simulation.run(BUDGET, None, &mut host);
        printer.print(simulation.take_outputs())?;
        if let Some(failure) = host.take_failure() {
            source.show(&[Diagnostic::warning(failure)]);
        }
        if status != Status::Running || terminal.interrupted() {
            break status;
        }
    };
    printer.finish()?;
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
    format: Format,
    model: &'a str,
    terminal: &'a Terminal,
    reports: usize,
    /// Made but not yet written.
    text: Vec<u8>,
}

impl Printer<'_> {
    fn print(&mut self, outputs: Vec<Output>) -> Result<(), Failure> {
        for output in outputs {
            match output {
                Output::Report(results) => self.add_report(&results)?,
                Output::Shown { expression, value } => self.add_line(&report::shown(&expression, &value)),
                Output::Journal(line) => self.add_line(&self.terminal.locale.text(&line)),
            }
        }
        self.terminal.print(&std::mem::take(&mut self.text))
    }

    fn add_report(&mut self, results: &Results) -> Result<(), Failure> {
        let mut written = Ok(());
        self.reports += 1;
        match self.format {
            Format::Text => {
                let heading = Heading { model: self.model.into(), number: self.reports, date: platform::now() };
                report::write_classic(results, &heading, |piece| {
                    self.text.extend_from_slice(piece.as_bytes());
                    if self.text.len() >= PIECE_BYTES {
                        written =
                            std::mem::replace(&mut written, Ok(())).and_then(|()| self.terminal.print(&self.text));
                        self.text.clear();
                    }
                });
            }
            Format::Json => {
                let opening = if self.reports == 1 { "[" } else { "," };
                self.text.extend(format!("{opening}\n{:#}", report::json(results)).bytes());
            }
            Format::Csv => {
                let header = if self.reports == 1 { report::CSV_HEADER } else { "" };
                self.text.extend(header.bytes().chain(report::csv(results, self.reports)));
            }
        }
        written
    }

    /// The journal would spoil JSON or CSV, so there it goes with the messages.
    fn add_line(&mut self, line: &str) {
        match self.format {
            Format::Text => self.text.extend(line.bytes().chain([b'\n'])),
            Format::Json | Format::Csv => complain(line),
        }
    }

    /// Leaves the output well formed, however the run has ended.
    fn finish(self) -> Result<(), Failure> {
        let ending = match (self.format, self.reports) {
            (Format::Json, 0) => "[]\n",
            (Format::Json, _) => "\n]\n",
            (Format::Csv, 0) => report::CSV_HEADER,
            _ => "",
        };
        self.terminal.print(ending.as_bytes())
    }
}

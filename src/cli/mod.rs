//! The `gpss` command. Results go to standard output, messages and progress to standard error.
//!
//! The words of `--help` are in `files.ftl`, under `help-` and the name of the subcommand or argument.

mod check;
mod export;
mod help;
mod model;
mod progress;
mod run;
mod sweep;
mod terminal;

use std::process::ExitCode;

use clap::{Parser, Subcommand, ValueEnum};

use crate::diagnostic::{Diagnostic, Message};
use crate::i18n::Locale;
use terminal::Terminal;

#[derive(Parser)]
#[command(name = "gpss", bin_name = "gpss", version)]
struct Call {
    #[command(subcommand)]
    action: Action,
    #[arg(long, global = true, value_parser = Locale::ALL.map(Locale::tag), display_order = 100)]
    lang: Option<String>,
}

#[derive(Subcommand)]
enum Action {
    Run(run::Arguments),
    Check(check::Arguments),
    Export(export::Arguments),
    Sweep(Box<sweep::Arguments>),
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Csv,
}

/// Why a subcommand did not succeed.
#[derive(Debug)]
enum Failure {
    /// A fault of the model or of a file, which has yet to be shown.
    Fault(Box<Diagnostic>),
    /// The same, shown already.
    Shown,
    WrongCall(Message),
    /// Ctrl+C, and how far the work had got.
    Interrupted(Message),
    /// Whoever read the results has had enough, as `head` does. That is no fault.
    ClosedPipe,
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Fault(Box::new(diagnostic))
    }
}

impl From<Message> for Failure {
    fn from(message: Message) -> Self {
        Diagnostic::error(message).into()
    }
}

/// What shells give a process that Ctrl+C has ended.
const INTERRUPTED: u8 = 130;

/// Does what the process's arguments ask.
pub fn main() -> ExitCode {
    let call = match Call::try_parse() {
        Ok(call) => call,
        // Wording the help takes time, so it is done only when there is help or a complaint to show.
        Err(unworded) => {
            let terminal = help::terminal();
            return conclude(help::answer(unworded, &terminal), &terminal);
        }
    };
    let terminal = Terminal::new(call.lang.as_deref());
    let outcome = match &call.action {
        Action::Run(arguments) => run::run(arguments, &terminal),
        Action::Check(arguments) => check::run(arguments, &terminal),
        Action::Export(arguments) => export::run(arguments, &terminal),
        Action::Sweep(arguments) => sweep::run(arguments, &terminal),
        Action::Completions { shell } => terminal.print(&help::completions(*shell, terminal.locale)),
    };
    conclude(outcome, &terminal)
}

/// Shows a failure, and gives the exit status.
fn conclude(outcome: Result<(), Failure>, terminal: &Terminal) -> ExitCode {
    ExitCode::from(match outcome {
        Ok(()) | Err(Failure::ClosedPipe) => 0,
        Err(Failure::Shown) => 1,
        Err(Failure::Fault(diagnostic)) => {
            terminal.show(&diagnostic, None);
            1
        }
        Err(Failure::WrongCall(message)) => {
            terminal.show(&Diagnostic::error(message), None);
            2
        }
        Err(Failure::Interrupted(message)) => {
            terminal.say(&message);
            INTERRUPTED
        }
    })
}

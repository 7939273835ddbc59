//! `gpss check`: the errors and warnings of each file, without running anything.

use std::path::{Path, PathBuf};

use super::Failure;
use super::model::{Changes, Source};
use super::terminal::Terminal;
use crate::formats::Opened;
use crate::{checks, message};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    changes: Changes,
}

pub(super) fn run(arguments: &Arguments, terminal: &Terminal) -> Result<(), Failure> {
    let mut outcome = Ok(());
    for file in &arguments.files {
        match check(file, &arguments.changes, terminal) {
            Ok(()) => continue,
            Err(Failure::Fault(diagnostic)) => terminal.show(&diagnostic, None),
            Err(_) => {}
        }
        outcome = Err(Failure::Shown);
    }
    outcome
}

fn check(file: &Path, changes: &Changes, terminal: &Terminal) -> Result<(), Failure> {
    let source = Source::open(file, changes, terminal)?;
    let problems = match &source.opened {
        Opened::Model(model) => checks::check(&model.document, &source.compile(&model.document)),
        // Opening it has checked it.
        Opened::Program(_) => Vec::new(),
    };
    let diagnostics: Vec<_> = problems.into_iter().map(|problem| problem.diagnostic).collect();
    source.show(&diagnostics);
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let warnings = diagnostics.len() - errors;
    terminal.say(&message!("cli-checked", file = &source.file, errors = errors, warnings = warnings));
    (errors == 0).ok_or(Failure::Shown)
}

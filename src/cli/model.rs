//! The FILE of a subcommand: opened, compiled, and quoted in messages.

use std::io;
use std::path::{Path, PathBuf};

use super::Failure;
use super::terminal::{Quote, Terminal};
use crate::compile::{self, Compiled};
use crate::diagnostic::Diagnostic;
use crate::engine::Program;
use crate::experiment::Surroundings;
use crate::formats::Opened;
use crate::message;
use crate::model::Document;
use crate::platform::{self, ModelFolder};
use crate::syntax::{Body, parse_procedure};

/// The most errors and warnings shown for one file.
const MOST_SHOWN: usize = 100;

#[derive(clap::Args)]
pub(super) struct ModelArguments {
    pub file: PathBuf,
    #[command(flatten)]
    pub changes: Changes,
}

/// What the call adds to the model.
#[derive(clap::Args)]
pub(super) struct Changes {
    #[arg(long, value_name = "TEXT")]
    pub command: Vec<String>,
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    pub set: Vec<(String, String)>,
    #[arg(long, value_name = "FOLDER")]
    pub allow: Vec<PathBuf>,
}

impl Changes {
    pub fn alter_the_model(&self) -> bool {
        !self.command.is_empty() || !self.set.is_empty()
    }
}

pub(super) fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    match text.split_once('=').map(|(name, value)| (name.trim(), value.trim())) {
        Some((name, value)) if !name.is_empty() && !value.is_empty() => Ok((name.into(), value.into())),
        _ => Err("expected a name, = and a value, as in Tellers=3"),
    }
}

pub(super) struct Source<'a> {
    /// The file as messages name it.
    pub file: String,
    /// The model as a report names it.
    pub title: String,
    pub opened: Opened,
    pub folder: ModelFolder,
    changes: &'a Changes,
    terminal: &'a Terminal,
}

impl<'a> Source<'a> {
    /// `-` is standard input, whose folder is the current one.
    pub fn open(path: &Path, changes: &'a Changes, terminal: &'a Terminal) -> Result<Self, Failure> {
        let is_piped = path == "-";
        let path = if is_piped { Path::new("stdin") } else { path };
        let opened = if is_piped { platform::open_input(io::stdin(), path) } else { platform::open(path) }?;
        let mut folder = ModelFolder::of(path);
        changes.allow.iter().for_each(|allowed| folder.allow(allowed));
        let title = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { file: path.display().to_string(), title, opened, folder, changes, terminal })
    }

    /// Fails for an exported program, which has none.
    pub fn document(&self) -> Result<&Document, Failure> {
        match &self.opened {
            Opened::Model(model) => Ok(&model.document),
            Opened::Program(_) => Err(message!("cli-program-has-no-model", file = &self.file).into()),
        }
    }

    /// Compiles with the call's commands and settings, and shows nothing.
    pub fn compile(&self, document: &Document) -> Compiled {
        let includes = |name: &str| self.folder.include(name);
        let Changes { command, set, .. } = self.changes;
        compile::compile(document, compile::Options { commands: command, settings: set, includes: Some(&includes) })
    }

    /// The call's commands, settings and folders, for runs made elsewhere.
    pub fn surroundings(&self) -> Surroundings<'_> {
        Surroundings { commands: &self.changes.command, settings: &self.changes.set, files: &self.folder }
    }

    /// Shows what the compiler has to say, and fails if there is an error.
    pub fn program(&self) -> Result<Program, Failure> {
        match &self.opened {
            Opened::Program(program) if !self.changes.alter_the_model() => Ok(Program::clone(program)),
            _ => {
                let compiled = self.compile(self.document()?);
                self.show(&compiled.diagnostics);
                compiled.program.ok_or(Failure::Shown)
            }
        }
    }

    /// The same, but refuses a program that would not start or could not end.
    pub fn runnable_program(&self) -> Result<Program, Failure> {
        let program = self.program()?;
        if !program.has_start() && program.block_count() == 0 {
            return Err(message!("cli-no-blocks", file = &self.file).into());
        }
        if !program.has_start() {
            let refusal = Diagnostic::error(message!("cli-no-start", file = &self.file));
            let hint = self.experiment_call().map(|call| message!("cli-no-conduct-hint", call = call));
            return Err(refusal.with_hint(hint.unwrap_or(message!("cli-no-start-hint"))).into());
        }
        program.endless_run().map_or(Ok(program), |refusal| Err(self.fail(refusal)))
    }

    /// The heading of the model's first PLUS experiment. GPSS World's users start those from a menu.
    fn experiment_call(&self) -> Option<String> {
        self.document().ok()?.entries().iter().find_map(|entry| {
            let Body::Procedure(text) = &entry.statement.body else { return None };
            let experiment = parse_procedure(text).ok().filter(|procedure| procedure.is_experiment)?;
            Some(format!("{}({})", experiment.name, experiment.arguments.join(",")))
        })
    }

    /// Shows an error at its place in the file.
    pub fn fail(&self, error: Diagnostic) -> Failure {
        self.show(&[error]);
        Failure::Shown
    }

    pub fn show(&self, diagnostics: &[Diagnostic]) {
        let mut errors_first: Vec<_> = diagnostics.iter().collect();
        errors_first.sort_by_key(|diagnostic| diagnostic.severity);
        for diagnostic in errors_first.into_iter().take(MOST_SHOWN) {
            self.terminal.show(diagnostic, self.quote(diagnostic));
        }
        if diagnostics.len() > MOST_SHOWN {
            self.terminal.say(&message!("cli-more-problems", count = diagnostics.len() - MOST_SHOWN));
        }
    }

    fn quote(&self, diagnostic: &Diagnostic) -> Option<Quote<'_>> {
        let Opened::Model(model) = &self.opened else { return None };
        let span = model.map.locate(&model.text, &model.document, diagnostic.place.as_ref()?)?;
        Some(Quote { file: &self.file, text: &model.text, span })
    }
}

//! The interface for other Rust programs: read a model, change its numbers, run it, take its reports.

use std::fmt;
use std::path::Path;

use crate::compile::{Options, compile};
use crate::diagnostic::{Diagnostic, Message};
use crate::engine::results::Results;
use crate::engine::{Host, NoHost, Output, Simulation, Status};
use crate::formats::{self, Opened};
use crate::i18n::Locale;
use crate::message;
use crate::platform::{self, ModelFolder};

/// A GPSS World model, with the changes that its runs are to have.
pub struct Model {
    source: formats::Model,
    /// A model made from text has none, and can reach no file.
    folder: Option<ModelFolder>,
    commands: Vec<String>,
    settings: Vec<(String, String)>,
    seed: Option<u64>,
}

impl Model {
    /// Reads a listing. Faults in its statements are reported by [`Model::run`].
    pub fn from_listing(text: &str) -> Result<Self, Error> {
        Self::new(formats::open(text.as_bytes())?, None)
    }

    /// Opens a listing, a GPSS World file or a diagram. Its INCLUDE and data streams reach the files below its folder.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::new(platform::open(path.as_ref())?, Some(ModelFolder::of(path.as_ref())))
    }

    fn new(opened: Opened, folder: Option<ModelFolder>) -> Result<Self, Error> {
        let Opened::Model(source) = opened else { return Err(message!("library-program").into()) };
        Ok(Self { source: *source, folder, commands: Vec::new(), settings: Vec::new(), seed: None })
    }

    /// Replaces the value of an EQU or the capacity of a STORAGE.
    pub fn set(&mut self, name: &str, value: f64) -> &mut Self {
        self.settings.retain(|(known, _)| !crate::model::same_name(known, name));
        self.settings.push((name.to_owned(), value.to_string()));
        self
    }

    /// Adds a command after the model's own, such as `START 100`.
    pub fn command(&mut self, text: &str) -> &mut Self {
        self.commands.push(text.to_owned());
        self
    }

    /// Gives every random stream an independent sequence for each seed. With none, the streams are GPSS World's.
    pub fn seed(&mut self, seed: u64) -> &mut Self {
        self.seed = Some(seed);
        self
    }

    /// Runs the model from the start and returns the report of each START and REPORT, in order.
    ///
    /// A model that has no START, or in which nothing can lower the termination count, is refused.
    pub fn run(&self) -> Result<Vec<Results>, Error> {
        let includes = self.folder.as_ref().map(|folder| |name: &str| folder.include(name));
        let includes = includes.as_ref().map(|includes| includes as _);
        let compiled =
            compile(&self.source.document, Options { commands: &self.commands, settings: &self.settings, includes });
        let program = compiled.program.ok_or_else(|| self.error(&compiled.diagnostics))?;
        if !program.has_start() {
            return Err(message!("library-no-start").into());
        }
        if let Some(refusal) = program.endless_run() {
            return Err(self.error(&[refusal]));
        }
        let mut folder = self.folder.clone();
        let host: &mut dyn Host = match &mut folder {
            Some(folder) => folder,
            None => &mut NoHost,
        };
        let mut simulation = Simulation::new(&program, self.seed);
        if let Status::Failed(stop) = simulation.run_to_end(host) {
            return Err(self.error(&[stop.diagnostic()]));
        }
        let report = |output| if let Output::Report(results) = output { Some(*results) } else { None };
        Ok(simulation.take_outputs().into_iter().filter_map(report).collect())
    }

    /// The first error among these.
    fn error(&self, diagnostics: &[Diagnostic]) -> Error {
        let first = diagnostics.iter().find(|diagnostic| diagnostic.is_error()).expect("a failure has an error");
        let line = first.place.as_ref().and_then(|place| self.source.line_of(place.statement));
        Error { line, message: first.message.clone() }
    }
}

/// Why a model could not be read or run. It displays as a sentence in English.
#[derive(Clone, Debug)]
pub struct Error {
    line: Option<usize>,
    message: Message,
}

impl Error {
    /// The line of the listing, from 1, where the statement at fault starts.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl From<Message> for Error {
    fn from(message: Message) -> Self {
        Self { line: None, message }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(formatter, "line {line}: ")?;
        }
        formatter.write_str(&Locale::English.text(&self.message))
    }
}

impl std::error::Error for Error {}

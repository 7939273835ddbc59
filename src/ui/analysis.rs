//! Keeps the compiled model and its problems up to date, on another thread where that would cost a frame.

use std::sync::Arc;

use crate::checks::{self, Problem};
use crate::compile::{Compiled, Options, compile};
use crate::editor::Editor;
use crate::model::Document;
use crate::platform::ModelFolder;
use crate::platform::desktop::{Job, JobState};

/// A model of up to this many statements is read and checked within the frame that changed it.
pub const QUICK_STATEMENTS: usize = 400;

/// One revision of the model, compiled and checked.
pub struct Analysis {
    pub model_revision: u64,
    pub compiled: Compiled,
    /// The compiler's and the checks', errors first.
    pub problems: Arc<[Problem]>,
}

impl Analysis {
    pub fn of(document: &Document, model_revision: u64, folder: &ModelFolder) -> Self {
        let includes = |name: &str| folder.include(name);
        let compiled = compile(document, Options { includes: Some(&includes), ..Options::default() });
        Self { model_revision, problems: checks::check(document, &compiled).into(), compiled }
    }
}

#[derive(Default)]
pub struct Analyser {
    latest: Option<Arc<Analysis>>,
    job: Option<Job<Analysis>>,
    /// The revision last given to a job, which is not tried again if the job is lost.
    attempted: Option<u64>,
}

impl Analyser {
    pub fn latest(&self) -> Option<&Analysis> {
        self.latest.as_deref()
    }

    pub fn is_working(&self) -> bool {
        self.job.is_some()
    }

    /// For when the same statements may mean something else, as with another folder.
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    pub fn current(&mut self, editor: &Editor, folder: &ModelFolder) -> Arc<Analysis> {
        if let Some(latest) = self.latest.as_ref().filter(|latest| latest.model_revision == editor.model_revision()) {
            return latest.clone();
        }
        (self.job, self.attempted) = (None, Some(editor.model_revision()));
        self.latest.insert(Arc::new(Analysis::of(editor.document(), editor.model_revision(), folder))).clone()
    }

    pub fn update(&mut self, editor: &Editor, folder: &ModelFolder) {
        match self.job.as_ref().map(Job::poll) {
            Some(JobState::Working) => return,
            Some(JobState::Done(analysis)) => self.latest = Some(Arc::new(analysis)),
            Some(JobState::Lost) | None => {}
        }
        self.job = None;
        let revision = editor.model_revision();
        if editor.document().entries().len() <= QUICK_STATEMENTS {
            self.current(editor, folder);
        } else if self.attempted != Some(revision) {
            self.attempted = Some(revision);
            let (document, folder) = (editor.document().clone(), folder.clone());
            self.job = Some(Job::spawn(move || Analysis::of(&document, revision, &folder)));
        }
    }
}

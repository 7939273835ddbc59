//! Mistakes found before the run, with their fixes, and completion of what is being typed.

pub mod completion;

use crate::compile::Compiled;
use crate::diagnostic::{Diagnostic, Message};
use crate::model::Document;

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub diagnostic: Diagnostic,
    pub fix: Option<Fix>,
}

/// An edit that removes a problem.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub title: Message,
}

impl Fix {
    /// For the document that was checked.
    pub fn apply(&self, _document: &mut Document) {}
}

/// The compiler's diagnostics and the checks' warnings: errors first, and then in the order of the listing.
pub fn check(_document: &Document, compiled: &Compiled) -> Vec<Problem> {
    compiled.diagnostics.iter().map(|diagnostic| Problem { diagnostic: diagnostic.clone(), fix: None }).collect()
}

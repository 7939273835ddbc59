//! Mistakes found before the run, with their fixes, and completion of what is being typed.
//!
//! The compiler finds the errors, and this module adds fixes to them. Its own findings are all warnings, and a check
//! that cannot tell stays silent. Everything here runs at each keystroke.

pub mod completion;
mod fix;
mod remedies;
mod rules;
mod spelling;
mod survey;

use crate::compile::Compiled;
use crate::diagnostic::{Diagnostic, Field, Message, StatementId};
use crate::model::Document;
use survey::{Listing, Survey};

pub use fix::Fix;

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub diagnostic: Diagnostic,
    pub fix: Option<Fix>,
}

/// The compiler's diagnostics and the checks' warnings: errors first, and then in the order of the listing.
pub fn check(document: &Document, compiled: &Compiled) -> Vec<Problem> {
    let listing = Listing::of(document);
    let survey = Survey::of(document, &listing);
    let mut problems: Vec<_> = compiled.diagnostics.iter().map(|error| remedies::with_fix(&survey, error)).collect();
    rules::check_all(&survey, &mut problems);
    problems.sort_by_cached_key(|Problem { diagnostic, .. }| {
        (diagnostic.severity, diagnostic.place.as_ref().and_then(|place| document.index_of(place.statement)))
    });
    problems
}

impl Problem {
    /// Its hint is the message's key with `-hint`, and has the same arguments.
    fn warning(message: Message, statement: StatementId, field: Field) -> Self {
        let hint = Message { key: format!("{}-hint", message.key).into(), arguments: message.arguments.clone() };
        Self { diagnostic: Diagnostic::warning(message).at(statement, field).with_hint(hint), fix: None }
    }

    fn fixed_by(self, fix: impl Into<Option<Fix>>) -> Self {
        Self { fix: fix.into(), ..self }
    }
}

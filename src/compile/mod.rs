//! From a document to a program.

use crate::diagnostic::{Diagnostic, Message, StatementId};
use crate::engine::Program;
use crate::model::Document;

/// Gives the text of a file named in an INCLUDE, or says why it cannot.
pub type IncludeSource<'a> = &'a dyn Fn(&str) -> Result<String, Message>;

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// Statements to add after the model's own, such as `START 100`.
    pub commands: &'a [String],
    /// New values for EQU names and STORAGE capacities, as the name and the text of the value.
    pub settings: &'a [(String, String)],
    /// With none, an INCLUDE is an error.
    pub includes: Option<IncludeSource<'a>>,
}

#[derive(Clone, Debug, Default)]
pub struct Compiled {
    /// Present if there is no error.
    pub program: Option<Program>,
    /// In the order of the listing.
    pub diagnostics: Vec<Diagnostic>,
}

impl Compiled {
    /// The number of a block, from 1. Known even when there are errors.
    pub fn block_number(&self, _statement: StatementId) -> Option<u32> {
        None
    }
    /// The statement that a block came from: the INCLUDE, for a block of another file.
    pub fn block_statement(&self, _block: u32) -> Option<StatementId> {
        None
    }
}

pub fn compile(_document: &Document, _options: Options<'_>) -> Compiled {
    Compiled::default()
}

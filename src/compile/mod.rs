//! From a document to a program: gathers the statements, has the engine translate each, and checks that they fit
//! together. It reports what would keep the model from running; `checks` looks for likely mistakes.

mod gather;
mod references;

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Message};
use crate::engine::Program;
use crate::engine::program::{Command, Parts};
use crate::language::CommandKind;
use crate::model::Document;

/// Blocks in one model.
pub const MAX_BLOCKS: usize = 200_000;
/// Files inside files.
pub const MAX_INCLUDE_DEPTH: usize = 5;
/// Bytes of all included text, counting a file each time it is included.
pub const MAX_INCLUDED_BYTES: usize = 4 << 20;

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

pub fn compile(document: &Document, options: Options<'_>) -> Compiled {
    let mut model = gather::gather(document, options);
    references::resolve(&mut model, document);
    let gather::Gathered { names, blocks, commands, own_commands, routines, mut diagnostics, .. } = model;
    diagnostics.sort_by_key(|diagnostic| {
        diagnostic.place.as_ref().and_then(|place| document.index_of(place.statement)).unwrap_or(usize::MAX)
    });

    let program = (!diagnostics.iter().any(Diagnostic::is_error)).then(|| {
        let commands = in_running_order(commands, own_commands);
        Program(Arc::new(Parts { names, blocks, commands, routines }))
    });
    Compiled { program, diagnostics }
}

/// In a model's file, SHOW, CONDUCT and HALT do not wait for a run that was started above them, and HALT cancels
/// whatever does wait. The commands after the first `own` are given one by one, as if typed.
fn in_running_order(mut commands: Vec<Arc<Command>>, own: usize) -> Vec<Arc<Command>> {
    let appended = commands.split_off(own);
    let (mut order, mut waiting) = (Vec::new(), Vec::new());
    for command in commands {
        match command.kind {
            CommandKind::Show | CommandKind::Conduct => order.push(command),
            CommandKind::Halt => waiting.clear(),
            CommandKind::Start | CommandKind::Step | CommandKind::Continue => waiting.push(command),
            _ if waiting.is_empty() => order.push(command),
            _ => waiting.push(command),
        }
    }
    order.into_iter().chain(waiting).chain(appended).collect()
}

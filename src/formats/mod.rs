//! Bytes in and out. A file is told by its content, never by its name. Nothing here touches the file system.

pub mod animation;
mod curves;
mod diagram;
mod foreign;
mod notation;
pub mod picture;
mod plan;
mod program;
mod rtf;
mod text;
pub mod word;
mod world;

pub use curves::{MAX_CSV_CHANGES, curves_csv};
pub use notation::MAX_RON_DEPTH;
pub use program::write_program;
pub use rtf::MAX_RTF_DEPTH;
pub use text::{MAX_LINES, MAX_LISTING_BYTES, check_listing, read_text};

use crate::diagnostic::{Message, StatementId};
use crate::engine::Program;
use crate::language::BlockKind;
use crate::model::{Document, SourceMap};
use crate::syntax;

/// The kinds of file that hold a model that can be edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Plain text.
    Listing,
    /// GPSS World's own container, or the RTF out of one.
    World,
    /// Our `.gpsd`: the only kind that keeps positions, bookmarks and the experiment.
    Diagram,
}

pub enum Opened {
    Model(Box<Model>),
    Program(Box<Program>),
}

pub struct Model {
    pub kind: Kind,
    pub document: Document,
    /// The text that messages quote: as the file has it, or for a diagram as it prints.
    pub text: String,
    /// Where each statement is in `text`.
    pub map: SourceMap,
}

impl Model {
    /// The line of `text`, from 1, where a statement starts.
    pub fn line_of(&self, statement: StatementId) -> Option<usize> {
        Some(self.text[..self.map.span(statement)?.start].matches('\n').count() + 1)
    }
}

/// Reads a file of any kind. A model with faults opens; what is not a GPSS World model is refused by name.
pub fn open(bytes: &[u8]) -> Result<Opened, Message> {
    let (text, kind) = text::decode(bytes)?;
    if let Some(program) = program::read(&text) {
        return Ok(Opened::Program(Box::new(program?)));
    }
    if let Some(document) = diagram::read(&text) {
        let document = document?;
        let (text, map) = document.to_text();
        check_listing(&text)?;
        return Ok(Opened::Model(Box::new(Model { kind: Kind::Diagram, document, text, map })));
    }
    check_listing(&text)?;
    let (document, map) = Document::from_text(&text);
    let model = Model { kind, document, text, map };
    foreign::refuse(&model)?;
    Ok(Opened::Model(Box::new(model)))
}

/// Whether a file is plain text with no model in it. Models are often kept as `.txt`, so the content decides.
pub fn is_data(bytes: &[u8]) -> bool {
    let Ok((text, Kind::Listing)) = text::decode(bytes) else { return false };
    let is_ours = [diagram::NAME, program::NAME].iter().any(|name| notation::version(&text, name).is_some());
    let generates = |line: &str| {
        let statement = line.contains(BlockKind::Generate.word()).then(|| syntax::parse_statement(line));
        statement.is_some_and(|statement| statement.block().is_some_and(|block| block.kind == BlockKind::Generate))
    };
    !is_ours && !text.to_ascii_uppercase().lines().any(generates)
}

/// The bytes of `document` as a file of this kind.
pub fn write(document: &Document, kind: Kind) -> Vec<u8> {
    match kind {
        Kind::Listing => document.to_text().0.into_bytes(),
        Kind::World => world::write(&document.to_text().0),
        Kind::Diagram => diagram::write(document).into_bytes(),
    }
}

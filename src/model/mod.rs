//! The document and its edits. It knows nothing of running a model or of drawing one.

mod document;
pub mod edit;
mod exits;
pub mod experiment;
mod flow;
mod history;
mod names;
mod text;

pub use document::{Bookmark, Document, Entry};
pub use flow::{Exit, Flow, FlowBlock, Port, Segment, Strand, Target};
pub use history::History;
pub use names::{Names, names_in, replace_names, same_name, spellings};
pub use text::SourceMap;

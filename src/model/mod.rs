//! The document and its edits. It knows nothing of running a model or of drawing one.

mod document;
pub mod edit;
pub mod experiment;
mod history;

pub use document::{Bookmark, Document, Entry};
pub use history::History;

//! Symbols, placement, routing and pictures.

mod faults;
mod models;
mod pictures;
mod placement;
mod routing;
mod symbols;

use gpss_canvas::diagnostic::StatementId;
use gpss_canvas::layout::{self, Diagram, Node};
use gpss_canvas::model::Document;

use crate::support::texts;

/// A listing as it is when it has just been opened.
fn placed(listing: &str) -> Document {
    let (mut document, _) = Document::from_text(listing);
    layout::place(&mut document);
    document
}

fn id_of(document: &Document, label: &str) -> StatementId {
    document.entries().iter().find(|entry| entry.statement.label.as_deref() == Some(label)).unwrap().id
}

fn labelled<'a>(diagram: &'a Diagram, label: &str) -> &'a Node {
    diagram.nodes().iter().find(|node| node.figure.statement.label.as_deref() == Some(label)).unwrap()
}

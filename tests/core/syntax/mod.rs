//! Text in, statements out; and the document's text, flow and names.

mod document;
mod expressions;
mod habits;
mod round_trip;

use gpss_canvas::model::Document;

/// The listing that a text becomes, with single blanks.
fn tidied(text: &str) -> String {
    let (listing, _) = Document::from_text(text).0.to_text();
    listing.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect::<Vec<_>>().join("\n")
}

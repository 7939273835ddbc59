//! Edits: a listing in, a listing out.

mod adding;
mod deleting;
mod history;
mod wiring;

use gpss_canvas::diagnostic::StatementId;
use gpss_canvas::editor::Editor;
use gpss_canvas::model::edit::Source;
use gpss_canvas::model::{Document, Port};

/// An editor on a listing whose lines are separated by `|`.
fn open(listing: &str) -> Editor {
    Editor::new(Document::from_text(&listing.replace('|', "\n")).0)
}

/// The listing in the form that [`open`] takes, with single spaces.
fn listing(editor: &Editor) -> String {
    let (text, _) = editor.document().to_text();
    text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect::<Vec<_>>().join("|")
}

/// By its number, from 1.
fn block(editor: &Editor, number: usize) -> StatementId {
    editor.diagram().nodes()[number - 1].id
}

fn down(editor: &Editor, number: usize) -> Source {
    Source::down(block(editor, number))
}

fn side(editor: &Editor, number: usize, operand: char) -> Source {
    Source { block: block(editor, number), port: Port::Side(operand as usize - 'A' as usize) }
}

fn select(editor: &mut Editor, numbers: &[usize]) {
    editor.select(numbers.iter().map(|number| block(editor, *number)).collect::<Vec<_>>());
}

#[track_caller]
fn assert_no_overlaps(editor: &Editor) {
    let nodes = editor.diagram().nodes();
    for (index, node) in nodes.iter().enumerate() {
        let other = nodes[..index].iter().position(|other| other.bounds().intersects(node.bounds()));
        assert_eq!(other, None, "block {} overlaps another in {}", index + 1, listing(editor));
    }
}

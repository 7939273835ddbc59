//! Undo, redo and saving, over random sequences of edits.

use std::collections::BTreeMap;

use gpss_canvas::editor::Spot;
use gpss_canvas::formats::{self, Kind, Opened};
use gpss_canvas::geometry::Point;
use gpss_canvas::language::BlockKind;
use gpss_canvas::model::Flow;
use gpss_canvas::model::edit::{self, Gap, Pattern, Piece};
use proptest::prelude::*;

use super::*;
use crate::support::seeded;

const START: &str = "Pool STORAGE 2||* Jobs|GENERATE 6,3|TEST L Q$Line,4,Lost|LINK Line,FIFO,Serve|Serve ENTER Pool|\
                     ADVANCE 9 ; the work|LEAVE Pool|UNLINK Line,Serve,1|TRANSFER .2,,Serve|TERMINATE|Lost TERMINATE||\
                     * Timer|GENERATE 480|TERMINATE 1||START 1";

/// The kind of edit, and three numbers that choose what it works on.
type Edit = (u8, [usize; 3]);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    prop::collection::vec((0..14_u8, [0..1000_usize, 0..1000, 0..1000]), 1..16)
}

fn pick<T>(items: impl IntoIterator<Item = T>, number: usize) -> Option<T> {
    let items: Vec<T> = items.into_iter().collect();
    let index = number.checked_rem(items.len())?;
    items.into_iter().nth(index)
}

fn any_block(editor: &Editor, number: usize) -> Option<StatementId> {
    pick(editor.diagram().nodes(), number).map(|node| node.id)
}

fn any_source(editor: &Editor, number: usize) -> Option<Source> {
    pick(editor.diagram().nodes().iter().flat_map(|node| editor.sources(node)), number).map(|(source, _)| source)
}

fn apply(editor: &mut Editor, (kind, [a, b, c]): Edit) -> Option<()> {
    let at = Point::new(b as f32, c as f32).snapped();
    let spot = match (any_source(editor, b), c % 4) {
        (Some(source), 0) => Spot::On(source),
        (Some(source), 1) => Spot::Reaching(source, at),
        (_, 2) => Spot::At(at),
        _ => editor.next_spot(),
    };
    let (block, source) = (any_block(editor, a), any_source(editor, a));
    if kind >= 6 {
        editor.select([block?, any_block(editor, a + b % 3)?]);
    }
    let blocks = editor.selected_blocks();
    match kind {
        0 | 1 => _ = editor.add(Piece::starter(pick(BlockKind::all(), a)?, editor.document(), None), spot),
        2 => _ = editor.add(pick(Pattern::all(), a)?.piece(editor.document(), None, "Title"), spot),
        3 | 4 => editor.connect(source?, any_block(editor, b)?),
        5 => editor.edit(|document| source.map(|source| edit::cut(document, source)))?,
        6 => editor.delete(if c % 2 == 0 { Gap::Join } else { Gap::Leave }),
        7 => _ = editor.duplicate_of_selection().map(|(piece, spot)| editor.add(piece, spot)),
        8 => _ = editor.add(Piece::copy_of(editor.document(), editor.selection()), spot),
        9 => editor.nudge(at),
        10 => editor.tidy(),
        11 => editor.edit(|document| edit::pull_out(document, &blocks)),
        12 => {
            editor.edit(|document| edit::set_label(document, blocks[0], ["", "Метка", "Serve", "Here"][c % 4])).ok()?
        }
        _ => editor.edit(|document| edit::set_title(document, blocks[0], ["", "Заявки", "A \"title\""][c % 3])),
    }
    Some(())
}

fn generates(document: &Document) -> Vec<StatementId> {
    document.blocks().filter(|(_, block)| block.kind == BlockKind::Generate).map(|(entry, _)| entry.id).collect()
}

/// Where each port leads, past any plain TRANSFER that is not in `known`.
fn wires(editor: &Editor, known: &Document) -> BTreeMap<(StatementId, Port), Option<StatementId>> {
    let flow = Flow::of(editor.document());
    let beyond = |target| match known.block(target) {
        Some(_) => Some(target),
        None => Source { block: target, port: Port::Side(1) }.target(&flow),
    };
    let sources = editor.diagram().nodes().iter().flat_map(|node| editor.sources(node));
    sources.map(|(source, _)| ((source.block, source.port), source.target(&flow).and_then(beyond))).collect()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_edits_undo_to_the_start_and_redo_to_the_end(edits in edits()) {
        let mut editor = open(START);
        let mut states = vec![editor.document().clone()];
        for edit in edits {
            editor.end_merging();
            apply(&mut editor, edit);
            let (before, after) = (states.last().unwrap(), editor.document());
            let mut kept = generates(before);
            kept.retain(|id| after.block(*id).is_some());
            prop_assert!(generates(after).starts_with(&kept), "{edit:?} reordered {}", listing(&editor));
            prop_assert_eq!(editor.diagram().nodes().len(), after.blocks().count());
            if after != before {
                states.push(after.clone());
            }
        }
        for state in states.iter().rev() {
            prop_assert_eq!(editor.document(), state);
            prop_assert_eq!(editor.can_undo(), !std::ptr::eq(state, &states[0]));
            editor.undo();
        }
        for state in &states[1..] {
            editor.redo();
            prop_assert_eq!(editor.document(), state);
        }
        prop_assert!(!editor.can_redo());
    }

    #[test]
    fn any_edited_document_opens_as_it_was_saved(edits in edits()) {
        let mut editor = open(START);
        edits.into_iter().for_each(|edit| _ = apply(&mut editor, edit));
        let contents = |document: &Document| -> Vec<_> {
            document.entries().iter().map(|entry| (entry.statement.clone(), entry.position)).collect()
        };
        let Ok(Opened::Model(opened)) = formats::open(&formats::write(editor.document(), Kind::Diagram)) else {
            panic!("{} does not open", listing(&editor));
        };
        prop_assert_eq!(contents(&opened.document), contents(editor.document()));
        let (reread, _) = Document::from_text(&editor.document().to_text().0);
        prop_assert_eq!(Flow::of(&reread).strands, Flow::of(editor.document()).strands);
    }

    #[test]
    fn a_new_wire_changes_no_other(edits in edits(), from in 0..1000_usize, to in 0..1000_usize) {
        let mut editor = open(START);
        edits.into_iter().for_each(|edit| _ = apply(&mut editor, edit));
        let (Some(from), Some(to)) = (any_source(&editor, from), any_block(&editor, to)) else { return Ok(()) };
        let known = editor.document().clone();
        // A TRANSFER trades ports as its operands are filled, and a MATCH wires its partner back.
        let kind = known.block(from.block).unwrap().kind;
        if matches!(kind, BlockKind::Transfer | BlockKind::Match) || !edit::can_connect(&known, from, to) {
            return Ok(());
        }
        let mut expected = wires(&editor, &known);
        editor.connect(from, to);
        expected.insert((from.block, from.port), Some(to));
        expected.retain(|(block, _), _| editor.document().block(*block).is_some());
        let mut found = wires(&editor, &known);
        found.retain(|(block, _), _| known.block(*block).is_some());
        prop_assert_eq!(found, expected, "{}", listing(&editor));
    }
}

#[test]
fn moving_changes_the_revision_but_not_the_model() {
    let mut editor = open(START);
    let (text, revision, model_revision) = (listing(&editor), editor.revision(), editor.model_revision());
    select(&mut editor, &[2, 5]);
    editor.nudge(Point::new(400.0, -800.0));
    assert!(editor.revision() > revision);
    assert_eq!((listing(&editor), editor.model_revision()), (text, model_revision));
}

#[test]
fn a_gesture_is_one_step_or_none() {
    let mut editor = open(START);
    let (start, id) = (editor.document().clone(), block(&editor, 1));
    let drag = |editor: &mut Editor| {
        (1..4).for_each(|x| {
            editor.edit_in_gesture(|document| document.set_position(id, Some(Point::new(x as f32, 0.0))))
        });
    };
    drag(&mut editor);
    editor.abort_gesture();
    assert!(*editor.document() == start && !editor.can_undo());
    drag(&mut editor);
    editor.finish_gesture();
    editor.undo();
    assert!(*editor.document() == start && !editor.can_undo());
}

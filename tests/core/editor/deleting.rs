//! What becomes of the wires round a deleted block.

use gpss_canvas::model::edit::{self, Gap};

use super::*;

fn deleted(before: &str, numbers: &[usize], gap: Gap) -> String {
    let mut editor = open(before);
    select(&mut editor, numbers);
    editor.delete(gap);
    assert_no_overlaps(&editor);
    listing(&editor)
}

#[test]
fn the_gap_is_joined_or_left() {
    let before = "GENERATE 1|SEIZE Desk|ADVANCE 2|TERMINATE";
    assert_eq!(deleted(before, &[2, 3], Gap::Join), "GENERATE 1|TERMINATE");
    assert_eq!(deleted(before, &[2], Gap::Leave), "GENERATE 1|???|ADVANCE 2|TERMINATE");
}

#[test]
fn the_blocks_below_close_up() {
    let mut editor = open("GENERATE 1|SEIZE Desk|ADVANCE 2|TERMINATE");
    let vacated = editor.diagram().nodes()[1].position;
    select(&mut editor, &[2]);
    editor.delete(Gap::Join);
    assert_eq!(editor.diagram().nodes()[1].position, vacated);
}

#[test]
fn deleting_the_end_of_a_strand_does_not_run_it_into_the_next() {
    assert_eq!(
        deleted("GENERATE 1|TERMINATE|Other ADVANCE 2|TERMINATE", &[2], Gap::Join),
        "GENERATE 1|???|Other ADVANCE 2|TERMINATE"
    );
}

#[test]
fn jumps_go_on_to_the_next_block() {
    assert_eq!(deleted("TEST E 1,2,Mid|Mid MARK|TERMINATE", &[2], Gap::Join), "TEST E 1,2,Mid|Mid TERMINATE");
    assert_eq!(deleted("TEST E 1,2,Mid|Mid MARK|Out TERMINATE", &[2], Gap::Join), "TEST E 1,2,Out|Out TERMINATE");
}

#[test]
fn a_test_whose_exit_is_deleted_does_not_start_to_block() {
    assert_eq!(deleted("TEST E 1,2,Out|TERMINATE|Out TERMINATE", &[3], Gap::Join), "TEST E 1,2,Out|TERMINATE");
}

#[test]
fn a_segment_takes_its_title_with_it() {
    let before = "* Jobs|GENERATE 1|TERMINATE||* Timer|GENERATE 9|TERMINATE 1||START 1";
    assert_eq!(deleted(before, &[1, 2], Gap::Join), "* Timer|GENERATE 9|TERMINATE 1||START 1");
    assert_eq!(deleted(before, &[3, 4], Gap::Join), "* Jobs|GENERATE 1|TERMINATE||START 1");
}

#[test]
fn a_block_that_is_pulled_out_is_loose() {
    let mut editor = open("GENERATE 1|Mid MARK|TEST E 1,2,Mid|TERMINATE|START 1");
    let mark = block(&editor, 2);
    editor.edit(|document| edit::pull_out(document, &[mark]));
    assert_eq!(listing(&editor), "GENERATE 1|Mid TEST E 1,2,Mid|TERMINATE||MARK|???||START 1");
}

//! What a wire does to the listing.

use gpss_canvas::model::edit::{self, Source};

use super::*;

#[track_caller]
fn connected(before: &str, from: impl Fn(&Editor) -> Source, to: usize) -> String {
    let mut editor = open(before);
    editor.connect(from(&editor), block(&editor, to));
    assert_no_overlaps(&editor);
    listing(&editor)
}

fn cut(before: &str, from: impl Fn(&Editor) -> Source) -> String {
    let mut editor = open(before);
    let from = from(&editor);
    editor.edit(|document| edit::cut(document, from));
    listing(&editor)
}

#[test]
fn a_lower_port_wired_to_a_head_joins_the_strands() {
    assert_eq!(connected("GENERATE 1|???||TERMINATE", |it| down(it, 1), 2), "GENERATE 1|TERMINATE");
}

#[test]
fn joining_keeps_the_order_of_generates_and_commands() {
    let before = "* Tail|ADVANCE 3|Pool STORAGE 2|TERMINATE|GENERATE 1|TERMINATE|GENERATE 2|???|START 1";
    assert_eq!(
        connected(before, |it| down(it, 5), 1),
        "Pool STORAGE 2|GENERATE 1|TERMINATE|GENERATE 2|* Tail|ADVANCE 3|TERMINATE|START 1"
    );
}

#[test]
fn a_moved_strand_does_not_fall_through_to_its_new_neighbour() {
    let before = "GENERATE 1|???|SEIZE Desk|TERMINATE|ADVANCE 3";
    assert_eq!(connected(before, |it| down(it, 1), 4), "GENERATE 1|ADVANCE 3|???|SEIZE Desk|TERMINATE");
}

#[test]
fn a_block_with_a_predecessor_is_reached_by_a_transfer_that_goes_with_the_wire() {
    let before = "GENERATE 1|SEIZE Desk|TERMINATE|GENERATE 2|???";
    let after = "GENERATE 1|Seize1 SEIZE Desk|TERMINATE|GENERATE 2|TRANSFER ,Seize1";
    assert_eq!(connected(before, |it| down(it, 4), 2), after);
    assert_eq!(cut(after, |it| side(it, 5, 'B')), before);
    assert_eq!(cut(after, |it| down(it, 4)), before);
    assert_eq!(
        connected(after, |it| down(it, 4), 3),
        "GENERATE 1|SEIZE Desk|Terminate1 TERMINATE|GENERATE 2|TRANSFER ,Terminate1"
    );
}

#[test]
fn a_transfer_that_is_named_or_has_a_comment_outlives_its_wire() {
    assert_eq!(
        cut("Top ADVANCE 1|TRANSFER ,Top ; again|TERMINATE", |it| side(it, 2, 'B')),
        "Top ADVANCE 1|TRANSFER ; again|???|TERMINATE"
    );
    assert_eq!(
        cut("Top TEST E 1,1,Back|Back TRANSFER ,Top", |it| down(it, 1)),
        "Top TEST E 1,1,Back|???|Back TRANSFER ,Top"
    );
}

#[test]
fn a_strand_wired_to_its_own_head_loops() {
    assert_eq!(connected("ADVANCE 1|MARK", |it| down(it, 2), 1), "Advance1 ADVANCE 1|MARK|TRANSFER ,Advance1");
}

#[test]
fn a_side_wire_is_the_operand() {
    let cases = [
        ("TEST E 1,2", 'C', "TEST E 1,2,Out"),
        ("GATE LS Door", 'B', "GATE LS Door,Out"),
        ("LOOP 1", 'B', "LOOP 1,Out"),
        ("LINK Line,FIFO", 'C', "LINK Line,FIFO,Out"),
        ("UNLINK Line,,1", 'B', "UNLINK Line,Out,1"),
        ("UNLINK Line,,1", 'F', "UNLINK Line,,1,,,Out"),
        ("SPLIT 2", 'B', "SPLIT 2,Out"),
        ("TRANSFER .3", 'C', "TRANSFER .3,,Out"),
    ];
    for (bare, operand, wired) in cases {
        let [bare, wired] = [bare, wired].map(|line| format!("{line}|TERMINATE|Out TERMINATE"));
        assert_eq!(connected(&bare, |it| side(it, 1, operand), 3), wired);
        assert_eq!(cut(&wired, |it| side(it, 1, operand)), bare);
    }
}

#[test]
fn a_transfer_that_loses_a_destination_does_not_fall_through() {
    let before = "TRANSFER .5,One,Two|One TERMINATE|Two TERMINATE";
    assert_eq!(cut(before, |it| side(it, 1, 'C')), "TRANSFER .5,One|???|One TERMINATE|Two TERMINATE");
}

#[test]
fn the_lower_port_of_a_transfer_fills_its_own_operand() {
    let before = "GENERATE 1|Top ADVANCE 1|TRANSFER .5,,Out|???|Out TERMINATE";
    assert_eq!(connected(before, |it| down(it, 3), 2), "GENERATE 1|Top ADVANCE 1|TRANSFER .5,Top,Out|Out TERMINATE");
}

#[test]
fn match_blocks_are_paired_both_ways() {
    assert_eq!(
        connected("MATCH|TERMINATE|MATCH|TERMINATE", |it| side(it, 1, 'A'), 3),
        "Match2 MATCH Match1|TERMINATE|Match1 MATCH Match2|TERMINATE"
    );
}

#[test]
fn nothing_is_wired_to_a_generate() {
    let before = "ADVANCE 1|TERMINATE|GENERATE 1|TERMINATE";
    assert_eq!(connected(before, |it| down(it, 1), 3), before);
}

#[test]
fn a_jump_by_block_number_keeps_its_target() {
    let before = "GENERATE 1|???|TEST E 1,2,4|TERMINATE|TERMINATE 1";
    assert_eq!(
        connected(before, |it| down(it, 1), 3),
        "GENERATE 1|TRANSFER ,Terminate2|TEST E 1,2,Terminate1|Terminate2 TERMINATE|Terminate1 TERMINATE 1"
    );
}

#[test]
fn a_block_in_the_range_of_transfer_all_keeps_its_place() {
    let range = "TRANSFER ALL,One,Two,2|One SEIZE 1|TERMINATE|Two SEIZE 2|TERMINATE";
    assert_eq!(
        connected(&format!("{range}|GENERATE 1"), |it| down(it, 6), 2),
        format!("{range}|GENERATE 1|TRANSFER ,One")
    );
}

#[test]
fn a_label_is_renamed_in_every_use_and_not_removed_while_used() {
    let mut editor = open("Top ADVANCE 1|TEST G N$Top,3,Top|Out TERMINATE");
    let (top, out) = (block(&editor, 1), block(&editor, 3));
    for refused in ["", "out", "1st"] {
        assert!(editor.edit(|document| edit::set_label(document, top, refused)).is_err(), "{refused}");
    }
    editor.edit(|document| edit::set_label(document, top, "Again")).unwrap();
    editor.edit(|document| edit::set_label(document, out, "")).unwrap();
    assert_eq!(listing(&editor), "Again ADVANCE 1|TEST G N$Again,3,Again|TERMINATE");
}

#[test]
fn a_title_is_the_comment_above_the_segment() {
    let mut editor = open("* About the model|*** Jobs ***|GENERATE 1|TERMINATE");
    let last = block(&editor, 2);
    let mut titled = |title| {
        editor.edit(|document| edit::set_title(document, last, title));
        (listing(&editor), editor.diagram().frames()[0].title.as_deref().map(str::to_owned))
    };
    assert_eq!(
        titled("Orders"),
        ("* About the model|*** Orders ***|GENERATE 1|TERMINATE".into(), Some("Orders".into()))
    );
    assert_eq!(titled(""), ("* About the model||GENERATE 1|TERMINATE".into(), None));
    assert_eq!(titled("Заявки").1.as_deref(), Some("Заявки"));
}

//! Blocks, patterns and pasted text joining a model.

use gpss_canvas::compile::{Options, compile};
use gpss_canvas::editor::{MOST_STATEMENTS, Spot};
use gpss_canvas::geometry::Point;
use gpss_canvas::language::BlockKind;
use gpss_canvas::model::edit::{Pattern, Piece, read_typed_line};
use gpss_canvas::model::names_in;

use super::*;

#[track_caller]
fn added(before: &str, piece: &str, spot: impl Fn(&Editor) -> Spot) -> String {
    let mut editor = open(before);
    editor.add(Piece::from_text(&piece.replace('|', "\n")), spot(&editor)).unwrap();
    assert_no_overlaps(&editor);
    listing(&editor)
}

#[test]
fn a_loose_block_is_wired_to_nothing() {
    assert_eq!(added("GENERATE 1|START 1", "ADVANCE 2", |_| Spot::Anywhere), "GENERATE 1|???||ADVANCE 2|???||START 1");
}

#[test]
fn a_block_is_spliced_into_a_wire_and_its_neighbours_make_room() {
    let mut editor = open("GENERATE 1|ADVANCE 2|TERMINATE");
    editor.add(Piece::from_text("SEIZE Desk\nMARK"), Spot::On(down(&editor, 1))).unwrap();
    assert_eq!(listing(&editor), "GENERATE 1|SEIZE Desk|MARK|ADVANCE 2|TERMINATE");
    let nodes = editor.diagram().nodes();
    assert!(
        nodes
            .windows(2)
            .all(|pair| pair[0].position.x == pair[1].position.x && pair[0].bounds().max.y < pair[1].position.y)
    );
}

#[test]
fn a_block_is_spliced_into_a_jump() {
    assert_eq!(
        added("TEST E 1,2,Out|TERMINATE|Out TERMINATE", "MARK", |it| Spot::On(side(it, 1, 'C'))),
        "TEST E 1,2,Mark1|TERMINATE|Mark1 MARK|Out TERMINATE"
    );
    assert_eq!(
        added("TEST E 1,2,Out|Out TERMINATE", "MARK", |it| Spot::On(side(it, 1, 'C'))),
        "TEST E 1,2,Mark1|Out TERMINATE|Mark1 MARK|TRANSFER ,Out"
    );
}

#[test]
fn a_generate_is_never_spliced_and_comes_after_the_others() {
    assert_eq!(
        added("GENERATE 1|TERMINATE|GENERATE 2|TERMINATE", "GENERATE 3", |it| Spot::On(down(it, 1))),
        "GENERATE 1|TERMINATE|GENERATE 2|TERMINATE||GENERATE 3|???"
    );
}

#[test]
fn definitions_go_before_the_blocks_and_nothing_goes_after_end() {
    assert_eq!(
        added("* Jobs|GENERATE 1|TERMINATE|END", "GENERATE 2|TERMINATE 1|START 5", |_| Spot::Anywhere),
        "* Jobs|GENERATE 1|TERMINATE||GENERATE 2|TERMINATE 1||START 5||END"
    );
    assert_eq!(
        added("* Jobs|GENERATE 1|TERMINATE", "Pool STORAGE 2", |_| Spot::Anywhere),
        "Pool STORAGE 2||* Jobs|GENERATE 1|TERMINATE"
    );
}

#[test]
fn a_model_never_gains_a_second_start() {
    let before = "GENERATE 1|TERMINATE 1|START 5";
    assert_eq!(added(before, "START 9", |_| Spot::Anywhere), "GENERATE 1|TERMINATE 1|START 9");
    assert_eq!(
        added(before, "GENERATE 2|TERMINATE|START 9", |_| Spot::Anywhere),
        "GENERATE 1|TERMINATE 1||GENERATE 2|TERMINATE||START 5"
    );
}

#[test]
fn pasted_labels_that_are_taken_get_fresh_names() {
    let before = "Pool STORAGE 2|Bay STORAGE 1|Top ENTER Pool|TRANSFER ,Top";
    let piece = "Pool STORAGE 2|Bay STORAGE 7|Top ENTER Bay|Top2 TEST E S$Pool,1,Top|TRANSFER ,Top2";
    assert_eq!(
        added(before, piece, |_| Spot::Anywhere),
        "Pool STORAGE 2|Bay STORAGE 1|Bay2 STORAGE 7|Top ENTER Pool|TRANSFER ,Top||\
         Top3 ENTER Bay2|Top2 TEST E S$Pool,1,Top3|TRANSFER ,Top2"
    );
}

#[test]
fn a_copy_of_blocks_that_stand_apart_does_not_join_them() {
    let mut editor = open("GENERATE 1|SEIZE Desk|ADVANCE 2|RELEASE Desk|TERMINATE");
    select(&mut editor, &[2, 4]);
    let (text, _) = Piece::copy_of(editor.document(), editor.selection()).document.to_text();
    assert_eq!(text.split_whitespace().collect::<Vec<_>>(), ["SEIZE", "Desk", "???", "RELEASE", "Desk"]);
}

#[test]
fn a_block_that_gives_back_names_what_was_last_taken() {
    let editor = open("SEIZE Desk|ADVANCE 1|SEIZE Crane|TERMINATE");
    let operand = |near| {
        let piece = Piece::starter(BlockKind::Release, editor.document(), near);
        piece.head().unwrap().operands.get(0).to_owned()
    };
    assert_eq!([operand(Some(block(&editor, 2))), operand(None)], ["Desk", "Crane"]);
}

#[test]
fn every_pattern_twice_over_makes_a_sound_model_with_names_of_its_own() {
    assert_eq!(Pattern::all().count(), 8);
    for pattern in Pattern::all() {
        let mut editor = open("GENERATE 10|SEIZE Server|RELEASE Server|TERMINATE 1|START 20");
        let mut taken = vec!["Server".to_owned()];
        for _ in 0..2 {
            let blocks =
                editor.add(pattern.piece(editor.document(), None, "Title"), Spot::On(down(&editor, 1))).unwrap();
            let statements = blocks.iter().map(|id| editor.document().statement(*id).unwrap());
            let names: Vec<String> = statements.flat_map(names_in).map(str::to_owned).collect();
            let is_shared = |name: &str| {
                ["Uniform", "Exponential"].contains(&name) || (pattern, name) == (Pattern::Breakdown, "Server")
            };
            assert!(names.iter().all(|name| is_shared(name) || !taken.contains(name)), "{}", listing(&editor));
            taken.extend(names);
            assert_no_overlaps(&editor);
        }
        let compiled = compile(editor.document(), Options::default());
        assert!(compiled.program.is_some(), "{}", listing(&editor));
        let problems = gpss_canvas::checks::check(editor.document(), &compiled);
        assert_eq!(problems, [], "{}", listing(&editor));
    }
}

#[test]
fn a_pattern_of_several_strands_is_spliced_whole() {
    let mut editor = open("GENERATE 10|TERMINATE 1");
    editor.add(Pattern::TryElsePark.piece(editor.document(), None, ""), Spot::On(down(&editor, 1))).unwrap();
    assert_eq!(
        listing(&editor),
        "Pool STORAGE 2||GENERATE 10|TRANSFER BOTH,Serve,Park|Park LINK Line,FIFO|Serve ENTER Pool|ADVANCE 18,6|\
         LEAVE Pool|UNLINK Line,Serve,1|TERMINATE 1"
    );
}

#[test]
fn typed_lines_may_be_abbreviated() {
    let cases = [
        ("adv 16,4", Some("ADVANCE 16,4")),
        ("se Desk", Some("SEIZE Desk")),
        ("te", Some("TERMINATE")),
        ("tes l Q$Line,3", Some("TEST l Q$Line,3")),
        ("Serve sei Desk", Some("Serve SEIZE Desk")),
        ("que Queue", Some("QUEUE Queue")),
        ("Gen generate 5", Some("Gen GENERATE 5")),
        ("Ret terminate", Some("Ret TERMINATE")),
        ("Pool sto 3", Some("Pool STORAGE 3")),
        ("фвм 16", Some("ADVANCE 16")),
        ("xyzzy 1", None),
        ("", None),
    ];
    for (typed, line) in cases {
        assert_eq!(read_typed_line(typed).as_deref().map(str::trim), line, "{typed}");
    }
}

#[test]
fn a_model_is_not_added_to_past_the_limit() {
    let mut editor = open(&"|".repeat(MOST_STATEMENTS - 1));
    let refusal = editor.add(Piece::from_text("MARK\nMARK"), Spot::Anywhere).unwrap_err();
    assert!(refusal.key == "canvas-too-many" && !editor.can_undo());
    assert!(editor.add(Piece::from_text("MARK"), Spot::Anywhere).is_ok());
}

#[test]
fn a_loose_piece_goes_beside_what_is_in_its_way_and_moves_nothing() {
    let mut editor = open("GENERATE 1|ADVANCE 2|TERMINATE|GENERATE 3|SEIZE Desk|TERMINATE");
    let places = |editor: &Editor| editor.diagram().nodes()[..6].iter().map(|node| node.position).collect::<Vec<_>>();
    let before = places(&editor);
    select(&mut editor, &[1, 2, 3]);
    let (copy, spot) = editor.duplicate_of_selection().unwrap();
    editor.add(copy, spot).unwrap();
    let frames = editor.diagram().frames();
    assert!(frames[2].rect.min.x > frames[1].rect.max.x);
    editor.add(Piece::from_text("MARK"), Spot::At(before[1])).unwrap();
    assert_eq!(places(&editor), before);
    assert_no_overlaps(&editor);
}

#[track_caller]
fn assert_frames_apart(editor: &Editor) {
    let frames = editor.diagram().frames();
    assert!(frames.len() > 1);
    for (index, frame) in frames.iter().enumerate() {
        assert!(frames[..index].iter().all(|other| !other.rect.intersects(frame.rect)), "frame {index}");
    }
}

#[test]
fn segments_step_aside_for_one_that_is_put_on_them_in_the_same_undo_step() {
    let mut editor = open(&"GENERATE 1|ADVANCE 1|TERMINATE|".repeat(4));
    let (before, moved) = (editor.document().clone(), block(&editor, 2));
    let onto = editor.document().position(block(&editor, 5)).map(|at| at + Point::new(-16.0, 0.0));
    editor.edit_in_gesture(|document| document.set_position(moved, onto));
    editor.finish_beside(moved);

    assert_eq!(editor.document().position(moved), onto);
    assert_frames_apart(&editor);
    editor.undo();
    assert!(*editor.document() == before);
}

#[test]
fn segments_step_aside_for_nudges_in_the_same_undo_step() {
    let mut editor = open(&"GENERATE 1|ADVANCE 1|TERMINATE|".repeat(2));
    let (before, neighbour) = (editor.document().clone(), block(&editor, 5));
    select(&mut editor, &[1, 2, 3]);
    for _ in 0..40 {
        editor.nudge(Point::new(16.0, 0.0));
        assert_frames_apart(&editor);
    }
    assert_ne!(editor.document().position(neighbour), before.position(neighbour));
    editor.undo();
    assert!(*editor.document() == before);
}

#[test]
fn segments_step_aside_for_one_that_an_edit_widens() {
    let mut editor = open(&"GENERATE 1|ADVANCE 1|TERMINATE|".repeat(2));
    select(&mut editor, &[1, 2, 3]);
    (0..40).for_each(|_| editor.nudge(Point::new(16.0, 0.0)));
    let (before, advance, neighbour) = (editor.document().clone(), block(&editor, 2), block(&editor, 5));
    editor.edit(|document| {
        document
            .statement_mut(advance)
            .and_then(|it| it.operands_mut())
            .unwrap()
            .set(0, "(1+2+3+4+5+6+7+8+9+10+11+12+13)")
    });
    assert_frames_apart(&editor);
    assert_ne!(editor.document().position(neighbour), before.position(neighbour));
    editor.undo();
    assert!(*editor.document() == before);
}

#[test]
fn blocks_added_under_a_link_stay_close_to_it_until_they_are_wired() {
    let mut editor = open("GENERATE 1|LINK Line,FIFO");
    let before = editor.document().position(block(&editor, 2));
    select(&mut editor, &[2]);
    for line in ["SEIZE Desk", "ADVANCE 1"] {
        editor.add(Piece::from_text(line), editor.next_spot()).unwrap();
    }
    assert_eq!(editor.document().position(block(&editor, 2)), before);
}

//! Where blocks are put.

use gpss_canvas::geometry::Point;
use gpss_canvas::layout::{self, Diagram};
use gpss_canvas::model::{Document, Port};
use proptest::prelude::*;

use super::faults::{overlaps, wire_faults};
use super::models::{WORKSHOP, listings, strand};
use super::{id_of, placed};
use crate::support::seeded;

const NONE: [String; 0] = [];

fn place_of(document: &Document, label: &str) -> Point {
    document.position(id_of(document, label)).unwrap()
}

/// Types a change into the listing.
fn retyped(document: &Document, old: &str, new: &str) -> Document {
    let (text, _) = document.to_text();
    assert!(text.contains(old));
    document.with_text(&text.replacen(old, new, 1)).0
}

fn keeps_places(before: &Document, after: &Document) -> bool {
    before.blocks().all(|(entry, _)| after.position(entry.id) == entry.position)
}

#[test]
fn segments_stand_side_by_side_under_their_titles() {
    let diagram = Diagram::new(&placed(WORKSHOP));
    let titles: Vec<_> = diagram.frames().iter().map(|frame| frame.title.as_deref()).collect();
    assert_eq!(titles, [Some("Jobs"), Some("Opening hours"), None]);
    for pair in diagram.frames().windows(2) {
        assert!(pair[0].rect.max.x < pair[1].rect.min.x && pair[0].rect.min.y == pair[1].rect.min.y);
    }
}

#[test]
fn the_flow_runs_down_one_line_with_a_branch_beside_its_parent() {
    let document = placed(WORKSHOP);
    let line =
        ["Come", "Room", "Door", "Park", "Serve", "Work", "Free", "Done"].map(|label| place_of(&document, label));
    assert!(line.windows(2).all(|pair| pair[0].x == pair[1].x && pair[0].y < pair[1].y));
    let branch = place_of(&document, "Balk") - place_of(&document, "Room");
    assert!((200.0..700.0).contains(&branch.x) && (64.0..130.0).contains(&branch.y), "{branch:?}");
}

#[test]
fn branches_meet_again_under_the_block_that_they_left() {
    let document = placed(
        " GENERATE 1\nAsk TEST E 1,1,Else\n ADVANCE 1\n TRANSFER ,Meet\nElse ADVANCE 2\n ADVANCE 3\nLast ADVANCE 4\nMeet TERMINATE",
    );
    assert_eq!(place_of(&document, "Meet").x, place_of(&document, "Ask").x);
    assert!(place_of(&document, "Meet").y > place_of(&document, "Last").y);
}

#[test]
fn the_wires_into_a_ladder_of_branches_do_not_cross() {
    let tests: String = (0..6).map(|n| format!(" TEST E P1,{n},Way{n}\n")).collect();
    let ways: String = (0..6).map(|n| format!("Way{n} ADVANCE 1\n{} TERMINATE\n", " ADVANCE 1\n".repeat(8))).collect();
    let diagram = Diagram::new(&placed(&format!(" GENERATE 1\n{tests} TERMINATE\n{ways}")));
    let stretches: Vec<_> = diagram.wires().flat_map(|wire| wire.stretches()).collect();
    assert!(stretches.iter().all(|a| stretches.iter().all(|b| !a.intersects(*b))));
    assert!(diagram.wires().all(|wire| !wire.is_broken && wire.points.len() <= 3));
}

#[test]
fn sources_that_feed_each_other_stand_level() {
    let document = placed(
        " GENERATE 1\nOne ADVANCE 1\n TRANSFER .5,,Two\n TERMINATE\n GENERATE 2\nTwo ADVANCE 2\n TRANSFER .5,,One\n TERMINATE",
    );
    assert_eq!(place_of(&document, "One").y, place_of(&document, "Two").y);
}

#[test]
fn a_very_long_strand_is_laid_out() {
    let document = placed(&strand(20_000));
    let drop = place_of(&document, "Step19999") - place_of(&document, "Step0");
    assert_eq!(drop, Point::new(0.0, 19_999.0 * (48.0 + layout::JOIN_GAP)));
}

#[test]
fn a_block_typed_between_two_others_goes_beside_them_and_moves_nothing() {
    let before = placed(WORKSHOP);
    let mut after = retyped(&before, "\nWork", "\nNew MARK\nWork");
    layout::place(&mut after);
    assert!(keeps_places(&before, &after));
    let offset = place_of(&after, "New") - place_of(&after, "Work");
    assert!(offset.y == 0.0 && (100.0..600.0).contains(&offset.x), "{offset:?}");
    let diagram = Diagram::new(&after);
    assert_eq!([overlaps(&diagram), wire_faults(&diagram)].concat(), NONE);
}

#[test]
fn a_typed_block_goes_to_the_left_if_the_right_is_crowded() {
    let before = placed(WORKSHOP);
    let mut after = retyped(&before, "\nPark", "\nNew MARK\nPark");
    layout::place(&mut after);
    let offset = place_of(&after, "New") - place_of(&after, "Park");
    assert!(keeps_places(&before, &after) && (-400.0..-100.0).contains(&offset.x), "{offset:?}");
}

#[test]
fn blocks_typed_at_either_end_of_a_strand_line_up_with_it() {
    let before = placed("Middle ADVANCE 1\n");
    let mut after = before.with_text(&format!("First GENERATE 1\n{}Last TERMINATE\n", before.to_text().0)).0;
    layout::place(&mut after);
    let [first, middle, last] = ["First", "Middle", "Last"].map(|label| place_of(&after, label));
    assert!(keeps_places(&before, &after));
    assert_eq!([middle - first, last - middle], [64.0, 48.0].map(|height| Point::new(0.0, height + layout::JOIN_GAP)));
}

#[test]
fn a_branch_typed_later_is_laid_out_beside_the_block_that_jumps_to_it() {
    let before = placed(WORKSHOP);
    let branch = "\nFar TEST E 1,1,Side\nEnd TERMINATE\nSide TERMINATE\nBalk";
    let mut after = retyped(&retyped(&before, "Open", "Open,Far"), "\nBalk", branch);
    layout::place(&mut after);
    assert!(keeps_places(&before, &after));
    let [door, far, end, side] = ["Door", "Far", "End", "Side"].map(|label| place_of(&after, label));
    assert!(door.x < far.x && far.x == end.x && end.x < side.x && door.y < far.y && far.y < end.y && end.y == side.y);
}

#[test]
fn a_heap_of_blocks_is_taken_apart() {
    let mut document = placed(&" TERMINATE\n".repeat(100));
    let ids: Vec<_> = document.blocks().map(|(entry, _)| entry.id).collect();
    ids.iter().for_each(|id| document.set_position(*id, Some(Point::ZERO)));
    layout::make_room(&mut document, &ids);
    assert_eq!(overlaps(&Diagram::new(&document)), NONE);
}

#[test]
fn a_segment_typed_later_stands_right_of_the_others() {
    let before = placed(WORKSHOP);
    let mut after = retyped(&before, "Timer", "New GENERATE 5\n TERMINATE\n\nTimer");
    layout::place(&mut after);
    assert!(keeps_places(&before, &after));
    assert!(place_of(&after, "New").x > Diagram::new(&before).bounds().unwrap().max.x);
    assert_eq!(place_of(&after, "New").y, place_of(&after, "Timer").y);
}

#[test]
fn a_spliced_block_pushes_down_what_follows_and_nothing_else() {
    let before = placed(WORKSHOP);
    let mut after = retyped(&before, "\nWork", "\nNew MARK\nWork");
    layout::splice_in(&mut after);
    assert_eq!(place_of(&after, "New"), place_of(&before, "Work"));
    for (label, drop) in [("Serve", 0.0), ("Work", 96.0), ("Done", 96.0), ("Balk", 0.0), ("Again", 0.0)] {
        assert_eq!(place_of(&after, label) - place_of(&before, label), Point::new(0.0, drop), "{label}");
    }
}

#[test]
fn tidying_a_selection_straightens_it_where_it_stands() {
    let neat = placed(WORKSHOP);
    let mut document = neat.clone();
    let [again, back, balk] = ["Again", "Back", "Balk"].map(|label| id_of(&neat, label));
    for (id, place) in [(again, (2000.0, 900.0)), (back, (-700.0, 40.0)), (balk, (-900.0, -900.0))] {
        document.set_position(id, Some(Point::new(place.0, place.1)));
    }
    layout::tidy(&mut document, &Diagram::new(&neat).frames()[1].blocks);
    assert_eq!(document.position(balk), Some(Point::new(-900.0, -900.0)));
    assert_eq!([again, back].map(|id| document.position(id)), [again, back].map(|id| neat.position(id)));
    layout::tidy(&mut document, &[]);
    assert_eq!(document, neat);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_listing_is_laid_out_without_a_fault(listing in listings(30)) {
        let diagram = Diagram::new(&placed(&listing));
        prop_assert_eq!([overlaps(&diagram), wire_faults(&diagram)].concat(), NONE);
        for wire in diagram.wires().filter(|wire| wire.port == Port::Down) {
            prop_assert!(wire.points[0].y < wire.points.last().unwrap().y, "the flow runs upward");
        }
        prop_assert!(diagram.nodes().iter().all(|node| node.position == node.position.snapped()));
    }

    #[test]
    fn new_blocks_find_room_among_the_placed_ones(listing in listings(30), gone in any::<u32>(), splices in any::<bool>()) {
        let mut before = placed(&listing);
        let ids: Vec<_> = before.blocks().map(|(entry, _)| entry.id).collect();
        ids.iter().enumerate().filter(|(bit, _)| gone >> bit & 1 == 1).for_each(|(_, id)| before.set_position(*id, None));
        let mut after = before.clone();
        if splices { layout::splice_in(&mut after) } else { layout::place(&mut after) }
        for id in ids {
            prop_assert!(after.position(id).is_some());
            prop_assert!(splices || before.position(id).is_none_or(|place| after.position(id) == Some(place)));
        }
        prop_assert_eq!(overlaps(&Diagram::new(&after)), NONE);
    }

    #[test]
    fn a_block_dropped_on_another_gets_room(listing in listings(20), held in 0..20_usize, under in 0..20_usize, x in -9..9_i8, y in -9..9_i8) {
        let mut document = placed(&listing);
        let blocks: Vec<_> = document.blocks().map(|(entry, _)| (entry.id, entry.position.unwrap())).collect();
        let (held, under) = (blocks[held % blocks.len()].0, blocks[under % blocks.len()].1);
        document.set_position(held, Some(under + Point::new(x.into(), y.into()) * 8.0));
        layout::make_room(&mut document, &[held]);
        prop_assert_eq!(overlaps(&Diagram::new(&document)), NONE);
    }

    #[test]
    fn tidying_any_selection_leaves_no_overlap(listing in listings(30), chosen in any::<u32>()) {
        let mut document = placed(&listing);
        let blocks = document.blocks().enumerate().filter(|(bit, _)| chosen >> bit & 1 == 1);
        let ids: Vec<_> = blocks.map(|(_, (entry, _))| entry.id).collect();
        layout::tidy(&mut document, &ids);
        prop_assert_eq!(overlaps(&Diagram::new(&document)), NONE);
    }
}

//! Wires, as blocks move and change.

use gpss_canvas::geometry::Point;
use gpss_canvas::layout::{self, Align, Diagram, Font, MAX_WIRE_SPAN, Text, Wire};
use gpss_canvas::model::{Document, Port};
use proptest::prelude::*;

use super::faults::{overlaps, wire_faults};
use super::models::{WORKSHOP, listings};
use super::{id_of, labelled, placed};
use crate::support::seeded;

fn move_to(document: &mut Document, label: &str, x: f32, y: f32) {
    document.set_position(id_of(document, label), Some(Point::new(x, y)));
}

/// Two wired blocks, 400 apart, and a third that has nothing to do with them.
fn pair_and_stranger() -> Document {
    let mut document = placed("Top GENERATE 1\nFoot TERMINATE\nStranger TERMINATE");
    for (label, x, y) in [("Top", 0.0, 0.0), ("Foot", 0.0, 400.0), ("Stranger", 600.0, 200.0)] {
        move_to(&mut document, label, x, y);
    }
    document
}

fn only_wire(diagram: &Diagram) -> &Wire {
    diagram.wires().next().unwrap()
}

#[test]
fn a_wire_goes_round_a_block_that_is_dragged_into_its_way_and_straightens_afterwards() {
    let mut document = pair_and_stranger();
    let mut diagram = Diagram::new(&document);
    let straight = [Point::new(0.0, 64.0), Point::new(0.0, 400.0)];
    assert_eq!(only_wire(&diagram).points, straight);

    move_to(&mut document, "Stranger", 0.0, 200.0);
    diagram.update(&document);
    assert_eq!((only_wire(&diagram).points.len(), wire_faults(&diagram)), (6, vec![]));

    move_to(&mut document, "Stranger", 600.0, 200.0);
    diagram.update(&document);
    assert_eq!(only_wire(&diagram).points, straight);
}

#[test]
fn a_wire_follows_its_block_to_every_side() {
    let mut document = pair_and_stranger();
    let mut diagram = Diagram::new(&document);
    for (x, y) in [(24.0, 96.0), (-8.0, 112.0), (300.0, 0.0), (-300.0, -300.0), (0.0, -200.0), (203.3, 71.7)] {
        move_to(&mut document, "Foot", x, y);
        diagram.update(&document);
        assert_eq!((only_wire(&diagram).is_broken, wire_faults(&diagram)), (false, vec![]), "at {x}, {y}");
    }
}

#[test]
fn a_long_wire_becomes_a_pair_of_connectors() {
    let mut document = pair_and_stranger();
    for (y, is_broken) in [(MAX_WIRE_SPAN, false), (MAX_WIRE_SPAN + 200.0, true), (3.0e9, true)] {
        move_to(&mut document, "Foot", 0.0, y);
        let diagram = Diagram::new(&document);
        assert_eq!(only_wire(&diagram).is_broken, is_broken);
        assert_eq!(labelled(&diagram, "Foot").landing().is_some(), is_broken);
    }
}

#[test]
fn wires_that_were_hemmed_in_are_whole_again_when_there_is_room() {
    let mut document = pair_and_stranger();
    let mut diagram = Diagram::new(&document);
    for (y, is_broken) in [(344.0, true), (72.0, true), (200.0, false)] {
        move_to(&mut document, "Stranger", 0.0, y);
        diagram.update(&document);
        assert_eq!([only_wire(&diagram).is_broken, labelled(&diagram, "Foot").landing().is_some()], [is_broken; 2]);
    }
}

#[test]
fn places_that_are_no_numbers_do_no_harm() {
    for bad in [f32::NAN, f32::INFINITY, f32::MIN, 1.0e12] {
        let mut document = placed(WORKSHOP);
        ["Serve", "Room", "Balk"].into_iter().for_each(|label| move_to(&mut document, label, bad, -bad));
        let count = Diagram::new(&placed(WORKSHOP)).wires().count();
        assert_eq!(Diagram::new(&document).wires().count(), count);
        let serve = id_of(&document, "Serve");
        layout::make_room(&mut document, &[serve]);
        layout::tidy(&mut document, &[]);
        assert_eq!(document, placed(WORKSHOP));
    }
}

#[test]
fn a_drag_leaves_the_wires_far_from_it_alone() {
    let mut document = placed(WORKSHOP);
    let mut diagram = Diagram::new(&document);
    let of_jobs = |diagram: &Diagram| -> Vec<Wire> {
        diagram.frames()[0].blocks.iter().flat_map(|id| diagram.node(*id).unwrap().wires.clone()).collect()
    };
    let (before, back) = (of_jobs(&diagram), labelled(&diagram, "Back").position);
    move_to(&mut document, "Back", back.x + 80.0, back.y + 400.0);
    diagram.update(&document);
    assert_eq!(of_jobs(&diagram), before);
}

#[test]
fn a_diagram_that_moves_as_one_keeps_its_wires_and_still_knows_where_they_are() {
    let mut document = pair_and_stranger();
    let mut diagram = Diagram::new(&document);
    for (label, x, y) in [("Top", 800.0, 80.0), ("Foot", 800.0, 480.0), ("Stranger", 1400.0, 280.0)] {
        move_to(&mut document, label, x, y);
    }
    diagram.update(&document);
    assert_eq!(only_wire(&diagram).points, [Point::new(800.0, 144.0), Point::new(800.0, 480.0)]);
    assert_eq!(diagram.frames(), Diagram::new(&document).frames());

    move_to(&mut document, "Stranger", 800.0, 280.0);
    diagram.update(&document);
    assert_eq!((only_wire(&diagram).points.len(), wire_faults(&diagram)), (6, vec![]));
}

#[test]
fn wires_and_captions_leave_room_for_the_counts_of_a_run() {
    let diagram = Diagram::new(&placed(WORKSHOP));
    for node in diagram.nodes() {
        let count = Text::new("12345", node.count_anchor(), Align::Right, Font::Sans, 11.0).bounds();
        let wires = diagram.wires().flat_map(Wire::stretches);
        let captions = node.figure.captions.iter().map(|caption| caption.moved(node.position).bounds());
        assert!(!wires.chain(captions).any(|other| other.intersects(count)), "{:?}", node.figure.statement);
    }
}

#[test]
fn the_pointer_finds_blocks_ports_and_wires() {
    let diagram = Diagram::new(&placed(WORKSHOP));
    let (room, balk) = (labelled(&diagram, "Room"), labelled(&diagram, "Balk"));
    assert_eq!(diagram.node_at(room.body().center()).unwrap().id, room.id);
    assert!(diagram.node_at(room.position - Point::new(40.0, 30.0)).is_none());

    let right_corner = room.position + Point::new(60.0, 32.0);
    assert_eq!(room.outlet(Port::Side(2)).unwrap().at, right_corner);
    let wire = diagram.wire_at(right_corner + Point::new(120.0, 4.0), 6.0).unwrap();
    assert_eq!((wire.from, wire.to), (room.id, balk.id));
    assert!(diagram.wire_at(right_corner + Point::new(120.0, -9.0), 6.0).is_none());
}

/// What must be the same however a diagram was arrived at. The ways of wires may differ.
fn outline(diagram: &Diagram) -> Vec<String> {
    let wires = |wires: &[Wire]| wires.iter().map(|wire| (wire.port, wire.to, wire.kind)).collect::<Vec<_>>();
    let nodes = diagram.nodes().iter();
    nodes
        .map(|node| format!("{:?} {:?} {:?} {:?}", node.id, node.footprint(), node.figure.outlets, wires(&node.wires)))
        .collect()
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn wires_stay_clean_wherever_blocks_are_dragged(
        listing in listings(16),
        drags in prop::collection::vec((any::<u16>(), -600.0..600.0_f32, -600.0..600.0_f32), 1..6),
    ) {
        let mut document = placed(&listing);
        let mut diagram = Diagram::new(&document);
        for (held, x, y) in drags {
            let nodes = diagram.nodes().iter().enumerate().filter(|(bit, _)| held >> bit & 1 == 1);
            let held: Vec<_> = nodes.map(|(_, node)| (node.id, node.position)).collect();
            held.iter().for_each(|(id, place)| document.set_position(*id, Some(*place + Point::new(x, y).snapped())));
            diagram.update(&document);
            layout::make_room(&mut document, &held.iter().map(|(id, _)| *id).collect::<Vec<_>>());
            diagram.update(&document);
            prop_assert_eq!([overlaps(&diagram), wire_faults(&diagram)].concat(), Vec::<String>::new());
        }
        prop_assert_eq!(outline(&diagram), outline(&Diagram::new(&document)));
    }

    #[test]
    fn an_updated_diagram_is_as_good_as_a_new_one(listing in listings(16), lines in listings(4), at in 0..16_usize, cut in 0..3_usize) {
        let document = placed(&listing);
        let mut diagram = Diagram::new(&document);
        let (text, _) = document.to_text();
        let mut typed: Vec<&str> = text.lines().collect();
        typed.splice(at.min(typed.len())..(at + cut).min(typed.len()), lines.lines());
        let (mut document, _) = document.with_text(&typed.join("\n"));
        layout::place(&mut document);
        // Labels and captions may have grown.
        let all: Vec<_> = document.blocks().map(|(entry, _)| entry.id).collect();
        layout::make_room(&mut document, &all);
        diagram.update(&document);
        prop_assert_eq!(outline(&diagram), outline(&Diagram::new(&document)));
        prop_assert_eq!([overlaps(&diagram), wire_faults(&diagram)].concat(), Vec::<String>::new());
    }
}

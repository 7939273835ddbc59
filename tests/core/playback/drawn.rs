//! What is drawn of a run.

use std::assert_matches;
use std::collections::BTreeSet;

use gpss_canvas::drawing::run::{RunDrawing, Scene, TOKEN_RADIUS};
use gpss_canvas::drawing::{Detail, Shape, Theme};
use gpss_canvas::geometry::{Point, Rect};
use gpss_canvas::i18n::Locale;
use gpss_canvas::layout::{Diagram, WireKind};
use gpss_canvas::playback::{Colouring, Focus, Playback, Speed, Standing, Stride};
use proptest::prelude::*;

use super::*;
use crate::support::{seeded, texts};

/// Transacts 2, 3, 4 and 5 are parked with the keys 6, 1, 4 and 7, while 1 is served until 110.
const SHELVED: &str = "
    GENERATE 10
    ASSIGN Key,((3#XN1)@8)
    LINK Line,P$Key,Go
 Go ADVANCE 100
    UNLINK Line,Go,1
    TERMINATE 1
    START 9";

fn diagram(text: &str) -> Diagram {
    Diagram::new(&compiled(text).0)
}

fn draw_with(playback: &Playback, diagram: &Diagram, detail: Detail, selected: Option<u64>) -> RunDrawing {
    let (theme, locale, visible) = (&Theme::LIGHT, Locale::English, Rect::default().expanded(1e6));
    Scene { playback, diagram, theme, locale, visible, detail, selected, circle: &[] }.draw()
}

fn draw(playback: &Playback, diagram: &Diagram) -> RunDrawing {
    draw_with(playback, diagram, Detail::Full, None)
}

/// Where a transact is in each frame of the next move, from before it to after it.
fn track(playback: &mut Playback, diagram: &Diagram, transact: u64) -> Vec<Point> {
    let mut places = Vec::new();
    let mut note = |playback: &Playback| {
        places.extend(draw(playback, diagram).tokens.iter().find(|it| it.transact == transact).map(|token| token.at));
    };
    playback.step(Stride::Block);
    note(playback);
    while playback.is_active() {
        while playback.work() {}
        playback.pass_time(0.004);
        note(playback);
    }
    places
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn each_live_transact_is_drawn_or_counted_once_in_every_frame(text in generated::model(), selected in 1..12_u64) {
        let (mut playback, diagram) = (playback(&text), diagram(&text));
        playback.set_focus(&Focus { transact: Some(selected), colouring: Colouring::Origin });
        playback.set_speed(Speed::at_least(10.0));
        playback.play();
        for frame in 0.. {
            let detail = if frame % 7 == 0 { Detail::Outlines } else { Detail::Full };
            let drawn = draw_with(&playback, &diagram, detail, Some(selected));
            let numbers: BTreeSet<u64> = drawn.tokens.iter().map(|token| token.transact).collect();
            let live: BTreeSet<u64> = playback.view().transacts().map(|transact| transact.number()).collect();
            prop_assert_eq!(numbers.len(), drawn.tokens.len());
            prop_assert!(numbers.is_subset(&live));
            prop_assert_eq!(numbers.len() + drawn.counted as usize, live.len());
            prop_assert_eq!(numbers.contains(&selected), live.contains(&selected));
            if !playback.is_active() {
                break;
            }
            playback.pass_time(0.08);
            while playback.work() {}
        }
    }
}

#[test]
fn a_shelf_shows_its_members_in_order_with_their_keys() {
    let diagram = diagram(SHELVED);
    let frame = draw(&played_until(SHELVED, 50.0), &diagram);
    let mut parked: Vec<_> = frame.tokens.iter().filter(|token| token.standing == Standing::Parked).collect();
    parked.sort_by(|a, b| a.at.x.total_cmp(&b.at.x));
    assert_eq!(parked.iter().map(|token| token.transact).collect::<Vec<_>>(), [3, 4, 2, 5]);
    assert!(parked.iter().all(|token| {
        diagram.nodes().iter().find_map(|node| node.shelf()).unwrap().expanded(-TOKEN_RADIUS).contains(token.at)
    }));
    assert!(texts(&frame.over).windows(8).any(|texts| texts == ["3", "1", "4", "4", "2", "6", "5", "7"]));
    assert!(texts(&frame.over).contains(&"4 parked, by P$Key"));
}

#[test]
fn an_unlinked_transact_leaves_smoothly_along_the_wire_of_the_unlink() {
    let (mut playback, diagram) = (playback(SHELVED), diagram(SHELVED));
    after(&mut playback, |it| it.jump_to_time(110.0));
    let is_next = |playback: &Playback| playback.view().current_events().next().unwrap().number() == 1;
    while !is_next(&playback) {
        after(&mut playback, |it| it.step(Stride::Block));
    }
    // Transact 8 has the key 0.
    let places = track(&mut playback, &diagram, 8);
    assert!(diagram.nodes().iter().find_map(|node| node.shelf()).unwrap().contains(places[0]));
    assert!(places.windows(2).all(|pair| pair[0].distance(pair[1]) < 2.0 * TOKEN_RADIUS));
    let wire = diagram.wires().find(|wire| wire.kind == WireKind::Others).unwrap();
    for corner in &wire.points {
        assert!(places.iter().any(|place| place.distance(*corner) < 2.0 * TOKEN_RADIUS), "{corner:?}");
    }
}

#[test]
fn the_blocked_stand_before_the_gate_and_a_crowd_becomes_a_count() {
    let text = "GENERATE 1\nGATE LS Door\nTERMINATE 1\nSTART 1";
    let (diagram, playback) = (diagram(text), played_until(text, 100.0));
    let frame = draw(&playback, &diagram);
    let blocked: Vec<_> = frame.tokens.iter().filter(|token| token.standing == Standing::Blocked).collect();
    assert_eq!(blocked.iter().map(|token| token.transact).collect::<Vec<_>>(), [1, 2, 3, 4]);
    assert!(blocked.iter().all(|token| diagram.nodes()[1].waiting_lane().contains(token.at)));
    assert_eq!(frame.counted, 96);
    assert!(["+96", "100 blocked: Door is reset", "reset"].iter().all(|text| texts(&frame.over).contains(text)));
}

#[test]
fn blocks_show_their_counts_loads_and_values() {
    let text =
        "Dock STORAGE 4\nGENERATE 10,,,1\nSEIZE Desk\nENTER Dock,3\nSAVEVALUE Total,2.5\nLOGIC S Lamp\nADVANCE 90
        LEAVE Dock,3\nRELEASE Desk\nTERMINATE 1\nGENERATE 40\nTERMINATE\nSTART 1";
    let frame = draw(&played_until(text, 40.0), &diagram(text));
    for expected in ["held by 1 · load 75%", "3 of 4 in use · load 56%", "2.5", "set", "60 left", "next in 40"] {
        assert!(texts(&frame.over).contains(&expected), "{expected} in {:?}", texts(&frame.over));
    }
}

#[test]
fn at_high_speed_a_wire_is_as_thick_as_its_traffic() {
    let text = "GENERATE 1\nTRANSFER .1,,Rare\nTERMINATE\nRare TERMINATE\nSTART 1";
    let (mut playback, diagram) = (playback(text), diagram(text));
    playback.set_speed(Speed::at_least(1e4));
    playback.play();
    for _ in 0..10 {
        playback.pass_time(0.02);
        while playback.work() {}
    }
    let widths: Vec<f32> = (draw(&playback, &diagram).under.shapes.iter())
        .filter_map(|shape| if let Shape::Line { stroke, .. } = shape { Some(stroke.width) } else { None })
        .collect();
    assert_matches!(widths[..], [all, most, rare] if all > most && most > 2.0 * rare);
}

#[test]
fn an_error_stop_is_shown_at_its_block() {
    let text = "GENERATE 5\nRELEASE Desk\nTERMINATE 1\nSTART 1";
    let diagram = diagram(text);
    let frame = draw(after(&mut playback(text), Playback::run_to_end), &diagram);
    assert!(frame.under.bounds().unwrap().contains(diagram.nodes()[1].body().center()));
    assert!(texts(&frame.over).join(" ").to_uppercase().contains("DESK"));
    assert!(frame.tokens.iter().any(|token| token.transact == 1));
}

#[test]
fn transacts_are_classed_by_origin_priority_or_a_parameter() {
    let text = "GENERATE ,,,1,7\nASSIGN Kind,3\nHold ADVANCE 9\nTERMINATE 1\nGENERATE 1,,,1\nTRANSFER ,Hold\nSTART 1";
    let mut playback = played_until(text, 1.0);
    let mut classes = |colouring| {
        playback.set_focus(&Focus { transact: None, colouring });
        playback.census().crowds[0].shown.iter().map(|member| member.class).collect::<Vec<_>>()
    };
    assert_eq!(classes(Colouring::Standing), [None, None]);
    assert_eq!(classes(Colouring::Origin), [Some(0), Some(1)]);
    assert_eq!(classes(Colouring::Priority), [Some(7), Some(0)]);
    assert_eq!(classes(Colouring::Parameter("kind".to_owned())), [Some(3), None]);
}

#[test]
fn a_computed_operand_shows_all_the_entities_that_it_has_meant() {
    // By time 4, desk 2 has served transact 1 for 3 and desk 1 transact 2 for 2, and one waits at each.
    let text =
        "GENERATE 1\nASSIGN 1,(XN1@2+1)\nQUEUE P1\nSEIZE P1\nDEPART P1\nADVANCE 9\nRELEASE P1\nTERMINATE 1\nSTART 1";
    let frame = draw(&played_until(text, 4.0), &diagram(text));
    assert!(["queues: 1 · 1", "2 of 2 in use · load 63%"].iter().all(|text| texts(&frame.over).contains(text)));
}

#[test]
fn the_last_relative_merges_with_the_first_before_that_one_goes_on() {
    let text = "GENERATE ,,,1\nSPLIT 1\nASSEMBLE 2\nTERMINATE 1\nSTART 1";
    let (mut playback, diagram) = (playback(text), diagram(text));
    after(&mut playback, |it| it.step(Stride::Transact(None)));
    let places = track(&mut playback, &diagram, 1);
    assert!(diagram.nodes()[2].inside_lane().contains(places[0]));
    assert_eq!(places[0], places[places.len() / 3]);
    assert_eq!(places.last().unwrap().x, diagram.nodes()[3].position.x);
}

#[test]
fn a_count_of_millions_is_shortened() {
    let text = "GENERATE ,,,1\nASSIGN Left,1099999\nAgain LOOP Left,Again\nTERMINATE 1\nSTART 1";
    let frame = draw(after(&mut playback(text), Playback::run_to_end), &diagram(text));
    assert!(texts(&frame.over).contains(&"1.0M"), "{:?}", texts(&frame.over));
}

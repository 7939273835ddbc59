//! Stepping, going back and jumping give the states of a straight run.

use std::assert_matches;
use std::sync::atomic::{AtomicBool, Ordering};

use gpss_canvas::engine::results::Datum;
use gpss_canvas::engine::{NoHost, Output, Simulation, Status};
use gpss_canvas::platform::ModelFolder;
use gpss_canvas::playback::{HISTORY_BYTES, JournalLine, Moment, Playback, Speed, Stride};
use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::support::seeded;

/// Every moment of a run with its state, found by single steps.
fn straight_run(text: &str) -> Vec<(Moment, String)> {
    let mut playback = playback(text);
    let mut states = vec![(playback.timeline().moment(), state(playback.view()))];
    while !playback.timeline().is_at_end() {
        after(&mut playback, |it| it.step(Stride::Block));
        states.push((playback.timeline().moment(), state(playback.view())));
    }
    states
}

fn reports_of_the_engine_alone(text: &str) -> Vec<Output> {
    let mut simulation = Simulation::new(&compiled(text).1, None);
    simulation.run_to_end(&mut NoHost);
    simulation.take_outputs().into_iter().filter(|output| matches!(output, Output::Report(_))).collect()
}

fn reports(playback: &Playback) -> Vec<Output> {
    playback.reports().iter().map(|report| Output::Report(Box::new((**report).clone()))).collect()
}

fn savevalue(playback: &Playback, name: &str) -> Option<Datum> {
    playback.view().savevalue(playback.view().number_of(name)?)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_way_to_a_moment_gives_the_state_of_a_straight_run(
        text in generated::model(),
        orders in prop::collection::vec((0..9, any::<Index>()), 24),
    ) {
        let states = straight_run(&text);
        let mut playback = playback(&text);
        let mut place = 0;
        for (order, index) in orders {
            let (from, target) = (place, index.index(states.len()));
            after(&mut playback, |it| match order {
                0 => it.step(Stride::Block),
                1 => it.step_back(Stride::Block),
                2 => it.jump_to(states[target].0),
                3 => it.step(Stride::Clock),
                4 => it.step(Stride::Transact(None)),
                5 => it.step_back(Stride::Clock),
                6 => it.step_back(Stride::Transact(None)),
                7 => it.jump_to_time(index.index(24) as f64),
                _ => it.run_to_end(),
            });
            let now = playback.timeline().moment();
            place = states.binary_search_by_key(&now, |(moment, _)| *moment).expect("a moment of the straight run");
            prop_assert_eq!(&state(playback.view()), &states[place].1);
            let last = states.len() - 1;
            match order {
                0 => prop_assert_eq!(place, (from + 1).min(last)),
                1 => prop_assert_eq!(place, from.saturating_sub(1)),
                2 => prop_assert_eq!(place, target),
                3 | 4 => prop_assert!(place > from || from == last),
                5 | 6 => prop_assert!(place < from || from == 0),
                _ => {}
            }
        }
        after(&mut playback, Playback::run_to_end);
        prop_assert_eq!(reports(&playback), reports_of_the_engine_alone(&text));
    }
}

#[test]
fn every_example_gives_the_same_reports_animated_or_not() {
    for example in gpss_canvas::examples::ALL {
        let mut playback = playback(example.listing);
        playback.play();
        for frame in 0..300 {
            playback.set_speed(Speed::from_notch(frame / 22));
            playback.pass_time(0.05);
            while playback.work() {}
        }
        playback.set_speed(Speed::FULL);
        settle(&mut playback);
        let expected = reports_of_the_engine_alone(example.listing);
        if playback.has_final_report() {
            assert_eq!(reports(&playback), expected, "{}", example.id);
        } else {
            assert_eq!((playback.timeline().status(), expected.len()), (&Status::Finished, 0), "{}", example.id);
        }
    }
}

#[test]
fn steps_end_where_their_names_say() {
    let mut playback = playback(OVERLOADED);
    let mut seen_after = |order: fn(&mut Playback)| {
        let view = after(&mut playback, order).view();
        (view.clock(), view.steps())
    };
    assert_eq!(seen_after(|it| it.step(Stride::Block)), (10.0, 0));
    assert_eq!(seen_after(|it| it.step(Stride::Block)), (10.0, 1));
    // Transact 1 comes to rest in the ADVANCE, and transact 2 when the SEIZE refuses it.
    assert_eq!(seen_after(|it| it.step(Stride::Transact(None))), (10.0, 5));
    assert_eq!(seen_after(|it| it.step(Stride::Transact(None))), (20.0, 7));
    assert_eq!(seen_after(|it| it.step(Stride::Clock)), (30.0, 7));
    assert_eq!(seen_after(|it| it.step(Stride::Transact(Some(1)))), (35.0, 10));
    assert_eq!(seen_after(|it| it.step_back(Stride::Transact(Some(1)))), (10.0, 5));
    assert_eq!(seen_after(|it| it.step_back(Stride::Clock)), (10.0, 0));
    assert_eq!(seen_after(|it| it.step_back(Stride::Clock)), (0.0, 0));
}

#[test]
fn the_speed_is_in_blocks_a_second() {
    let mut playback = playback(ENDLESS);
    playback.set_speed(Speed::at_least(1000.0));
    playback.play();
    for _ in 0..128 {
        playback.pass_time(1.0 / 64.0);
        while playback.work() {}
    }
    assert!((1990..=2000).contains(&playback.view().steps()), "{}", playback.view().steps());
}

#[test]
fn an_endless_run_keeps_its_history_within_the_budget_and_can_be_gone_back_through() {
    let mut playback = playback(ENDLESS);
    let budget = 5 * playback.timeline().history_bytes();
    playback = playback_with(ENDLESS, NoHost, budget);
    playback.run_to_end();
    let mut marks = Vec::new();
    while playback.view().steps() < 400_000 {
        assert!(playback.work());
        assert!(playback.timeline().history_bytes() <= budget);
        marks.push((playback.timeline().moment(), state(playback.view())));
    }
    playback.pause();
    assert!(!playback.work());
    for (moment, expected) in marks.iter().rev().step_by(33) {
        assert_eq!(state(after(&mut playback, |it| it.jump_to(*moment)).view()), *expected);
    }
}

#[test]
fn a_step_back_reaches_past_checkpoints() {
    let text = format!("GENERATE ,,,1\nADVANCE 1e9\nTERMINATE\n{ENDLESS}");
    let mut playback = playback(&text);
    after(&mut playback, |it| it.jump_to_time(160_000.0));
    assert!(playback.view().steps() > 70_000);
    after(&mut playback, |it| it.step_back(Stride::Transact(Some(1))));
    assert_eq!((playback.view().clock(), playback.view().steps()), (0.0, 2));
}

#[test]
fn a_replay_reads_what_the_run_read_and_writes_nothing() {
    let files = Files::default();
    let mut playback = playback_with(COUNTING_IN_A_FILE, files.clone(), HISTORY_BYTES);
    after(&mut playback, |it| it.jump_to_time(4.0));
    assert_eq!(files.writes().len(), 3);

    after(&mut playback, |it| it.jump_to_time(2.0));
    assert_eq!(savevalue(&playback, "Seen"), Some(Datum::Number(1.0)));
    after(&mut playback, Playback::run_to_end);
    after(&mut playback, |it| it.jump_to_time(0.0));
    after(&mut playback, Playback::run_to_end);
    assert_eq!(savevalue(&playback, "Seen"), Some(Datum::Number(5.0)));
    assert_eq!(files.writes().iter().map(|text| text.trim()).collect::<Vec<_>>(), ["1", "2", "3", "4", "5"]);
}

#[test]
fn history_begins_anew_when_what_was_read_outgrows_the_budget() {
    let files = Files::default();
    files.texts.lock().unwrap().insert("big.txt".to_owned(), "x".repeat(100_000));
    let text = "GENERATE 1\nOPEN (\"big.txt\")\nCLOSE\nTERMINATE 1\nSTART 30";
    let mut playback = playback_with(text, files, 1_000_000);
    for time in 1..30 {
        after(&mut playback, |it| it.jump_to_time(time.into()));
        assert!(playback.timeline().history_bytes() <= 1_000_000);
    }
    let earliest = *playback.timeline().times().start();
    assert!(earliest > 20.0);
    assert_eq!(after(&mut playback, |it| it.jump_to_time(0.0)).view().clock(), earliest);
}

#[test]
fn a_command_sent_in_the_middle_is_part_of_the_replay() {
    let mut playback = played_until(OVERLOADED, 100.0);
    playback.send("RESET").unwrap();
    let reports = reports(after(&mut playback, Playback::run_to_end));
    // The eighth transact leaves at 10 + 8 × 25.
    assert_matches!(&reports[..], [Output::Report(report)] if (report.start_time, report.end_time) == (100.0, 210.0));

    after(&mut playback, |it| it.jump_to_time(50.0));
    assert_eq!(playback.timeline().journal().len(), 0);
    assert_eq!(self::reports(after(&mut playback, Playback::run_to_end)), reports);
    assert_eq!(playback.timeline().journal().next().unwrap().line, JournalLine::Typed("RESET".to_owned()));
}

#[test]
fn a_command_sent_in_the_past_replaces_the_future_and_a_refused_one_does_not() {
    let mut playback = playback(OVERLOADED);
    after(&mut playback, Playback::run_to_end);
    after(&mut playback, |it| it.jump_to_time(60.0));
    assert!(playback.send("FROB 1").is_err());
    assert_eq!(playback.timeline().times(), 0.0..=210.0);

    playback.send("INITIAL X$Note,7").unwrap();
    assert_eq!(playback.timeline().times(), 0.0..=60.0);
    assert_eq!(savevalue(&playback, "Note"), Some(Datum::Number(7.0)));
    assert_eq!(savevalue(after(&mut playback, |it| it.step_back(Stride::Block)), "Note"), None);
    assert_eq!(savevalue(after(&mut playback, |it| it.step(Stride::Block)), "Note"), Some(Datum::Number(7.0)));
}

#[test]
fn a_finished_run_can_be_started_again_and_a_halted_one_goes_on() {
    let mut playback = playback(&OVERLOADED.replace("START 8", "STOP 2,5\nSTART 3"));
    assert_eq!(*after(&mut playback, Playback::run_to_end).timeline().status(), Status::Halted);
    assert_eq!(playback.view().clock(), 35.0);
    assert_eq!(after(&mut playback, Playback::run_to_end).view().clock(), 85.0);
    playback.send("START 1").unwrap();
    assert_eq!(after(&mut playback, Playback::run_to_end).view().clock(), 110.0);
    assert_eq!(playback.reports().len(), 2);
}

#[test]
fn the_timeline_counts_on_through_clear() {
    let mut playback = playback(&OVERLOADED.replace("START 8", "START 2\nCLEAR\nSTART 2"));
    assert_eq!(after(&mut playback, Playback::run_to_end).timeline().times(), 0.0..=120.0);
    assert_eq!(after(&mut playback, |it| it.jump_to_time(80.0)).view().clock(), 20.0);
}

#[test]
fn a_long_plus_call_can_be_abandoned_and_leaves_the_run_as_it_was_before() {
    let text = "PROCEDURE Spin() BEGIN WHILE (1) DO Turns = 1; END;\nGENERATE 5\nPLUS (Spin())\nTERMINATE 1\nSTART 1";
    let cancel = Arc::new(AtomicBool::new(false));
    let mut playback = playback_with(text, ModelFolder::default().cancelled_by(cancel.clone()), HISTORY_BYTES);
    after(&mut playback, |it| it.step(Stride::Block));
    cancel.store(true, Ordering::Relaxed);
    after(&mut playback, Playback::run_to_end);
    assert_eq!((playback.timeline().status(), playback.view().clock()), (&Status::Running, 5.0));
}

#[test]
fn the_recent_path_is_found_after_the_fact() {
    let playback = played_until(OVERLOADED, 40.0);
    let path = |transact, count| -> Vec<(u32, f64)> {
        playback.timeline().recent_path(transact, count).iter().map(|visit| (visit.block, visit.clock)).collect()
    };
    assert_eq!(path(2, 10), [(1, 20.0), (2, 20.0), (3, 35.0), (4, 35.0), (5, 35.0)]);
    assert_eq!(path(1, 2), [(6, 35.0), (7, 35.0)]);
}

#[test]
fn the_journal_keeps_its_last_lines_and_reports() {
    let mut traced = playback("GENERATE 1\nTRACE\nTERMINATE 1\nSTART 11000");
    assert_eq!(after(&mut traced, Playback::run_to_end).timeline().journal().len(), 10_000);
    let first = traced.timeline().journal().next().unwrap();
    assert_eq!(first.line, JournalLine::Said(gpss_canvas::message!("run-lines-forgotten", count = first.number + 1)));
    let shown = playback("GENERATE 1\nTERMINATE 1\nSHOW Copies(\"я\",1001)");
    assert!(format!("{:?}", shown.timeline().journal().next()).contains(&format!("\"{}…\"", "я".repeat(1000))));
    let mut reported = playback(&format!("GENERATE 1\nTERMINATE 1\n{}", "START 1\n".repeat(40)));
    let reports = after(&mut reported, Playback::run_to_end).reports();
    assert_eq!((reports.len(), reports[0].end_time, reports[31].end_time), (32, 9.0, 40.0));
}

#[test]
fn a_jump_finds_its_time_when_the_clock_suddenly_speeds_up() {
    // Ten thousand transacts come by time 10, and then one every 100.
    let text = "GENERATE .001,,,10000\nTERMINATE\nGENERATE 100\nTERMINATE 1\nSTART 5000";
    let mut playback = playback(text);
    after(&mut playback, Playback::run_to_end);
    let view = after(&mut playback, |it| it.jump_to_time(250.0)).view();
    assert_eq!((view.clock(), view.steps()), (300.0, 20_004));
}

#[test]
fn the_animation_keeps_its_speed_when_frames_are_slow() {
    let entries_in_twenty_seconds = |frames_a_second: u16| {
        let mut playback = playback(ENDLESS);
        playback.set_speed(Speed::at_least(25.0));
        playback.play();
        for _ in 0..20 * frames_a_second {
            playback.pass_time(1.0 / f32::from(frames_a_second));
            while playback.work() {}
        }
        playback.view().steps()
    };
    let (smooth, slow) = (entries_in_twenty_seconds(64), entries_in_twenty_seconds(4));
    assert!(smooth > 100 && smooth.abs_diff(slow) <= 7, "{smooth} against {slow}");
}

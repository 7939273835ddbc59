//! Expressions over time, chosen after the run.

use std::sync::atomic::AtomicBool;

use gpss_canvas::formats::curves_csv;
use gpss_canvas::playback::{HISTORY_BYTES, Playback, Plots, Series};
use proptest::prelude::*;

use super::*;
use crate::support::seeded;

fn follow(plots: &mut Plots, playback: &Playback, expressions: &[&str]) {
    plots.follow(playback.timeline().script(), &expressions.iter().map(|text| text.to_string()).collect::<Vec<_>>());
    while plots.work(&AtomicBool::new(false)) {}
}

fn plotted(playback: &Playback, expressions: &[&str]) -> Plots {
    let mut plots = Plots::new(playback.timeline().script(), &[], 1000);
    follow(&mut plots, playback, expressions);
    plots
}

fn points(plots: &Plots) -> Vec<(f64, f64)> {
    plots.curves()[0].series.samples().iter().map(|sample| (sample.time, sample.value)).collect()
}

#[test]
fn any_expression_is_plotted_as_far_as_the_run_has_got() {
    let mut playback = played_until(OVERLOADED, 36.0);
    let mut plots = plotted(&playback, &["2#Q$Line"]);
    // Transact 1 passes through the queue in no time, which leaves no mark.
    assert_eq!(points(&plots), [(0.0, 0.0), (20.0, 2.0), (30.0, 4.0), (35.0, 2.0)]);
    follow(&mut plots, after(&mut playback, |it| it.jump_to_time(51.0)), &["2#Q$Line"]);
    assert_eq!(points(&plots)[4..], [(40.0, 4.0), (50.0, 6.0)]);
}

#[test]
fn rows_hold_each_value_until_it_changes() {
    let plots = plotted(&played_until(OVERLOADED, 20.0), &["Q$Line", "F$Desk", "Q$Typo", "P1"]);
    let rows: Vec<_> = plots.rows().map(|(time, values)| (time, values[0].unwrap(), values[1].unwrap())).collect();
    assert_eq!(rows, [(0.0, 0.0, 0.0), (10.0, 0.0, 1.0), (20.0, 1.0, 1.0)]);
    assert_eq!(
        plots.curves().iter().map(|curve| curve.fault().is_some()).collect::<Vec<_>>(),
        [false, false, true, true]
    );
}

#[test]
fn a_future_that_a_command_has_replaced_is_plotted_no_more() {
    let mut playback = playback("GENERATE 10\nSAVEVALUE Total+,1\nTERMINATE 1\nSTART 3");
    let mut plots = plotted(after(&mut playback, Playback::run_to_end), &["X$Total"]);
    after(&mut playback, |it| it.jump_to_time(20.0)).send("INITIAL X$Total,50").unwrap();
    follow(&mut plots, after(&mut playback, Playback::run_to_end), &["X$Total"]);
    assert_eq!(points(&plots), [(0.0, 0.0), (10.0, 1.0), (20.0, 51.0), (30.0, 52.0)]);
}

#[test]
fn csv_has_every_change_or_else_says_that_a_curve_is_thinned() {
    let mut playback = playback("GENERATE 1\nTERMINATE 1\nSTART 99");
    let script = after(&mut playback, Playback::run_to_end).timeline().script();
    let csv = |most| String::from_utf8(curves_csv(script, &["AC1".into(), "-1".into()], most)).unwrap();
    let rows: String = (0..100).map(|time| format!("{time},{time},-1\n")).collect();
    assert_eq!(csv(100), format!("time,AC1,'-1\n{rows}"));
    assert!(csv(99).starts_with("time,AC1 (thinned),'-1\n0,0,-1\n") && csv(99).ends_with("\n99,99,-1\n"));
}

#[test]
fn an_expression_that_takes_too_long_has_no_value() {
    let doubling: String = (1..40).map(|n| format!("Sum{n} VARIABLE V$Sum{0}+V$Sum{0}\n", n + 1)).collect();
    let playback = playback(&format!("{doubling}Sum40 VARIABLE 1\n{OVERLOADED}"));
    let value = |text| playback.view().peek_number(&playback.view().prepare(text).unwrap(), None);
    assert_eq!(value("V$Sum30"), Ok(1024.0));
    assert_eq!(value("V$Sum1").unwrap_err().key, "look-takes-too-long");
}

#[test]
fn plotting_writes_no_file() {
    let files = Files::default();
    let mut playback = playback_with(COUNTING_IN_A_FILE, files.clone(), HISTORY_BYTES);
    let plots = plotted(after(&mut playback, Playback::run_to_end), &["X$Seen"]);
    assert_eq!((points(&plots).last(), files.writes().len()), (Some(&(5.0, 5.0)), 5));
}

#[test]
fn chains_queues_and_the_blocked_are_plotted_unasked() {
    let text = "GENERATE 1\nGATE LS Door\nQUEUE 7\nLINK Line,FIFO\nSTART 1";
    let usual = [("CH$Line".to_owned(), None), ("Q7".to_owned(), None), ("W1".to_owned(), Some(2))];
    assert_eq!(playback(text).listing().usual_plots(), usual);
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn thinning_keeps_the_peaks_and_the_last_value(peak in 1..19_999_u32, trough in 1..19_999_u32) {
        prop_assume!(peak != trough);
        let value = |time: u32| match time {
            _ if time == peak => 100.0,
            _ if time == trough => -100.0,
            _ => f64::from(time % 7),
        };
        let mut series = Series::new(300);
        (0..20_000).for_each(|time| series.push(time.into(), value(time)));
        prop_assert!(series.samples().len() <= 300);
        for samples in [series.samples().to_vec(), series.outline(0.0..=20_000.0, 10)] {
            prop_assert!(samples.is_sorted_by(|a, b| a.time < b.time));
            prop_assert!(samples.iter().all(|sample| sample.value == value(sample.time as u32)));
            for time in [0, peak, trough, 19_999] {
                prop_assert!(samples.iter().any(|sample| sample.time == f64::from(time)));
            }
        }
    }
}

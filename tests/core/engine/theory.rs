//! Long runs against queueing theory, and short ones against figures that GPSS World printed.
//!
//! The long runs draw from one stream, since GPSS World's streams 1 and 2 are related.

use super::running::{assert_values, run};

#[track_caller]
fn assert_near(found: f64, expected: f64, share: f64) {
    assert!((found - expected).abs() < share * expected, "{found} is not within {share} of {expected}");
}

#[test]
fn one_server_follows_the_m_m_1_formulas() {
    let mut run = run("GENERATE (Exponential(1,0,10)) | QUEUE Line | SEIZE Desk | DEPART Line | \
        ADVANCE (Exponential(1,0,6)) | RELEASE Desk | TERMINATE 1 | START 100000");
    let load: f64 = 0.6;
    assert_near(run.number("FR$Desk/1000"), load, 0.02);
    assert_near(run.number("QT$Line"), 6.0 * load / (1.0 - load), 0.06);
    assert_near(run.number("QA$Line"), load * load / (1.0 - load), 0.06);
    assert_near(run.number("QZ$Line/QC$Line"), 1.0 - load, 0.03);
}

#[test]
fn three_servers_follow_erlangs_formula() {
    let mut run = run("Desks STORAGE 3 | GENERATE (Exponential(1,0,1)) | QUEUE Line | ENTER Desks | DEPART Line | \
        ADVANCE (Exponential(1,0,2)) | LEAVE Desks | TERMINATE 1 | START 100000");
    // With 2 erlangs on 3 servers, 4/(1 + 2 + 2 + 4) of the customers wait, for 2/(3 - 2) on average.
    assert_near(run.number("SA$Desks"), 2.0, 0.02);
    assert_near(run.number("1-QZ$Line/QC$Line"), 4.0 / 9.0, 0.04);
    assert_near(run.number("QX$Line"), 2.0, 0.06);
}

#[test]
fn a_spread_draws_as_gpss_world_does() {
    let mut run = run("GENERATE 150,10 | SEIZE 1 | ADVANCE 30,10 | RELEASE 1 | TERMINATE 1 | START 1");
    let figures = [run.number("AC1"), run.number("FT1"), run.report().future_events[0].time];
    assert_eq!(figures.map(|figure| format!("{figure:.3}")), ["194.467", "37.620", "312.402"]);
}

#[test]
fn a_fractional_transfer_shifts_the_stream_as_in_gpss_world() {
    for (mean, arrivals, next) in [(11, 8, "131.607"), (2, 54, "123.665"), (1, 102, "120.686")] {
        let report = run(&format!(
            "GENERATE (Exponential(1,0,{mean})) | TRANSFER .25,,Out | TERMINATE | Out TERMINATE | GENERATE 120 | \
             TERMINATE 1 | START 1"
        ))
        .report();
        assert_eq!((report.blocks[0].entries, format!("{:.3}", report.future_events[0].time)), (arrivals, next.into()));
    }
}

#[test]
fn a_function_multiplies_the_mean_as_in_gpss_world() {
    let mut run = run("Expon FUNCTION RN1,C24 | 0,0/.1,.104/.2,.222/.3,.335/.4,.509/.5,.69/.6,.915/.7,1.2/.75,1.38 | \
        .8,1.6/.84,1.85/.88,2.12/.9,2.3/.92,2.52/.94,2.81/.95,2.99/.96,3.2/.97,3.5/.98,3.9/.99,4.6/.995,5.3 | \
        .998,6.2/.999,7/.9998,8 | GENERATE 444,FN$Expon | TERMINATE 1 | START 10001");
    assert_eq!(format!("{:.3}", run.number("AC1")), "4437255.995");
}

#[test]
fn an_arrival_that_has_not_entered_shows_its_due_time_as_its_mark() {
    let report = run("GENERATE 5,,,,1 | TERMINATE 1 | GENERATE 5 | TERMINATE | START 1").report();
    assert_eq!((report.current_events[0].current_block, report.current_events[0].time), (0, 5.0));
}

#[test]
fn rmult_starts_a_stream_again() {
    // The first values of below(1000000) from the seed 553, and from 2.
    let model = "RMULT 553 | First EQU Uniform(1,0,1000000) | Second EQU Uniform(2,0,1000000)";
    assert_values(model, "First = 260756, Second = 636156");
}

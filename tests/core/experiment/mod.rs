//! Experiments: their statistics, their runs, their charts and the hand-in document.

mod charts;
mod choice;
mod formulas;
mod plans;
mod runs;
mod statistics;
mod word;

use gpss_canvas::experiment::{Outcome, Progress, Study, Surroundings};
use gpss_canvas::i18n::Locale;
use gpss_canvas::model::Document;
use gpss_canvas::model::experiment::{Experiment, Factor, Target};
use gpss_canvas::platform::ModelFolder;

use crate::support::document;

/// M/M/c with arrivals at rate 1 and a mean service of 0.5.
const BANK: &str = "Service EQU 0.5\nTellers STORAGE 1\nWaits QTABLE Line,0,1,6\n GENERATE (Exponential(1,0,1))\n \
    QUEUE Line\n ENTER Tellers\n DEPART Line\n ADVANCE (Exponential(2,0,Service))\n LEAVE Tellers\n TERMINATE 1\n \
    START 100\n";

/// Arrivals at 10, 20 and 30, each served for 4.
const DESK: &str =
    "Service EQU 4\n GENERATE 10\n SEIZE Desk\n ADVANCE Service\n RELEASE Desk\n TERMINATE 1\n START 3\n";

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected}");
}

/// Varies each name over its values, with two runs of each variant.
fn plan(factors: &[(&str, &str)], responses: &[&str]) -> Experiment {
    let factor = |&(name, values): &(&str, &str)| Factor {
        target: if name == "START" { Target::RunLength } else { Target::Name(name.into()) },
        values: values.into(),
    };
    let responses = responses.iter().map(|&response| response.into()).collect();
    Experiment { factors: factors.iter().map(factor).collect(), responses, replications: 2, ..Experiment::default() }
}

/// The outcome, or the refusal in English.
fn attempt(model: &Document, plan: &Experiment, threads: Option<usize>) -> Result<Outcome, String> {
    let folder = ModelFolder::default();
    let study = Study::new(model, plan, Surroundings::of(&folder));
    study
        .and_then(|study| study.run(threads, &Progress::default()))
        .map_err(|fault| Locale::English.text(&fault.message))
}

#[track_caller]
fn run(listing: &str, plan: &Experiment) -> Outcome {
    attempt(&document(listing), plan, None).unwrap()
}

/// The mean of the first response in each variant.
#[track_caller]
fn means(outcome: &Outcome) -> Vec<f64> {
    outcome.variants.iter().map(|variant| variant.estimates.as_ref().unwrap()[0].mean).collect()
}

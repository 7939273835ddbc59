//! A two-factor study of an M/M/1 queue: 54 variants of 30 runs of 10,000 customers.

use gpss_canvas::experiment::{Progress, Study, Surroundings};
use gpss_canvas::model::Document;
use gpss_canvas::model::experiment::{Experiment, Factor, Target};
use gpss_canvas::platform::ModelFolder;

const MODEL: &str = "Gap EQU 10\nService EQU 9\n GENERATE (Exponential(1,0,Gap))\n QUEUE Line\n SEIZE Server\n \
    DEPART Line\n ADVANCE (Exponential(2,0,Service))\n RELEASE Server\n TERMINATE 1\n START 10000\n";

#[divan::bench(args = [1, 2], sample_count = 5, sample_size = 1)]
fn sweep_on_threads(threads: usize) {
    let factor = |name: &str, values: &str| Factor { target: Target::Name(name.into()), values: values.into() };
    let plan = Experiment {
        factors: vec![factor("Gap", "10..15"), factor("Service", "1..9")],
        responses: vec!["QT$Line".into()],
        replications: 30,
        ..Experiment::default()
    };
    let folder = ModelFolder::default();
    let study = Study::new(&Document::from_text(MODEL).0, &plan, Surroundings::of(&folder)).expect("the plan is sound");
    let outcome = study.run(Some(threads), &Progress::default()).expect("threads can be started");
    assert_eq!(outcome.variants.iter().map(|variant| variant.replications()).sum::<usize>(), 54 * 30);
}

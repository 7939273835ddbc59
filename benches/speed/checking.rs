//! Speed of the checks and of completion, with 5,000 blocks.

use divan::Bencher;
use gpss_canvas::checks::{check, completion};
use gpss_canvas::compile::Compiled;
use gpss_canvas::model::Document;

/// Workshops of ten blocks each. With `ring`, half of each one's jobs go on to the next, so all share their paths.
fn model(shape: &str) -> Document {
    const WORKSHOPS: usize = 500;
    let workshop = |n| {
        let next = if shape == "ring" { (n + 1) % WORKSHOPS } else { n };
        format!(
            "GENERATE 10,5\nASSIGN Need,(Exponential(1,0,3))\nIn{n} TEST L Q$Line{n},5,Out{n}\nQUEUE Line{n}\n\
             SEIZE Desk{n}\nDEPART Line{n}\nADVANCE P$Need\nRELEASE Desk{n}\nTRANSFER .5,,In{next}\nOut{n} TERMINATE 1\n"
        )
    };
    Document::from_text(&((0..WORKSHOPS).map(workshop).collect::<String>() + "START 100")).0
}

#[divan::bench(args = ["apart", "ring"], sample_count = 20)]
fn check_all(bencher: Bencher, shape: &str) {
    let document = model(shape);
    bencher.bench_local(|| check(&document, &Compiled::default()));
}

#[divan::bench(sample_count = 20)]
fn complete(bencher: Bencher) {
    let document = model("apart");
    bencher.bench_local(|| completion::in_line(&document, "TEST L q", 8));
}

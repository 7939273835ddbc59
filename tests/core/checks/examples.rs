//! Each example opens without a problem, runs to its end, and shows what it says it shows.

use gpss_canvas::examples::{ALL, Example};
use gpss_canvas::i18n::Locale;

use super::assert_clean;
use crate::engine::running::{Run, run};

fn example(id: &str) -> Run {
    run(ALL.iter().find(|example| example.id == id).unwrap().listing)
}

#[test]
fn every_file_is_built_in_and_named_in_both_languages() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples")).unwrap();
    let listings =
        files.map(|file| file.unwrap().path()).filter(|path| path.extension().is_some_and(|end| end == "gps"));
    assert_eq!(listings.count(), ALL.len());
    for message in ALL.iter().flat_map(|example| [example.name(), example.description()]) {
        assert!(Locale::ALL.iter().all(|locale| locale.has(&message.key)), "{message:?}");
    }
}

#[test]
fn every_example_is_clean_and_uses_all_its_blocks() {
    for Example { id, listing } in ALL {
        assert_clean(listing);
        let report = run(listing).report();
        let unused = report.blocks.iter().position(|block| block.entries == 0);
        assert_eq!(unused, None, "{id}");
    }
}

#[test]
fn the_first_example_both_blocks_and_parks() {
    let mut run = run(gpss_canvas::examples::first().listing);
    assert!(run.number("CM$Line") >= 5.0);
    assert_eq!(run.number("FC$Desk"), 100.0);
}

#[test]
fn the_waiting_room_never_has_more_patients_than_chairs() {
    let mut run = example("waiting-room");
    assert_eq!(run.number("QM$Room"), 3.0);
    assert!(run.number("X$Lost") > 0.0);
}

#[test]
fn try_else_park_fills_every_berth() {
    assert_eq!(example("try-else-park").number("SM$Berths"), 3.0);
}

#[test]
fn more_agents_shorten_the_wait_in_the_experiment() {
    let mut run = example("plus-experiment");
    run.send("CONDUCT Compare()");
    let mut total = |level| (1..=4).map(|trial| run.number(&format!("MX$Waits({level},{trial})"))).sum::<f64>();
    let totals = [total(1), total(2), total(3)];
    assert!(totals[0] > totals[1] && totals[1] > totals[2] && totals[2] > 0.0, "{totals:?}");
}

//! Planning and running an experiment.

use egui::{Key, Modifiers, PointerButton};
use gpss_canvas::model::experiment::Target;
use gpss_canvas::ui::command::Command;

use crate::driver::Driver;

/// Arrivals every 2, served for 5: two tellers fall behind, and with three nobody waits.
const BANK: &str = "Tellers STORAGE 2\n GENERATE 2\n QUEUE Line\n ENTER Tellers\n DEPART Line\n ADVANCE 5\n \
    LEAVE Tellers\n TERMINATE 1\n START 30\n";

fn with_tellers_varied(listing: &str) -> Driver {
    let mut driver = Driver::with_listing(listing);
    driver.command(Command::Experiment);
    driver.click("Add a factor");
    driver.click("Tellers STORAGE 2 capacity");
    driver
}

fn finish(driver: &mut Driver) {
    driver.wait_until(|driver| !driver.app().views.experiments.is_busy());
    driver.settle();
}

fn run(driver: &mut Driver) {
    driver.click("Run the experiment");
    finish(driver);
}

#[test]
fn a_student_finds_the_fewest_servers_and_exports_the_document() {
    let mut driver = with_tellers_varied(BANK);
    driver.click("Objective");
    driver.click("Least");
    driver.click("Add a limit");
    driver.fill("Limit 1", "0,5");
    run(&mut driver);
    assert_eq!(driver.document().experiment.constraints[0].limit, 0.5);
    assert!(driver.shows("Best: Tellers = 3, with QT$Line = 0 ± 0."));

    driver.click("Table");
    assert!(driver.shows("outside the limits"));
    let table = driver.will_choose("table.csv");
    driver.click("Table as CSV…");
    assert!(std::fs::read_to_string(table).unwrap().ends_with("\n3,0,0\n4,0,0\n5,0,0\n"));

    let document = driver.will_choose("bank.docx");
    driver.click("Word document…");
    driver.click("Export…");
    driver.wait_until(|_| document.exists());
    assert!(docx_rs::read_docx(&std::fs::read(document).unwrap()).unwrap().json().contains("Best: Tellers = 3"));
}

#[test]
fn the_plan_is_undone_like_any_edit_and_saved_with_the_diagram() {
    let mut driver = with_tellers_varied(BANK);
    driver.fill("Values of Tellers", "2,4,8");
    let saved = driver.will_choose("bank.gpsd");
    driver.click("Close");
    driver.command(Command::SaveAs);
    driver.command(Command::Undo);
    assert_eq!(driver.document().experiment.factors[0].values, "1..5");

    let reopened = Driver::launch(driver.folder.clone(), gpss_canvas::i18n::Locale::English, Some(saved));
    let factor = &reopened.document().experiment.factors[0];
    assert_eq!((&factor.target, &factor.values[..]), (&Target::Name("Tellers".into()), "2,4,8"));
}

#[test]
fn a_number_or_a_capacity_is_varied_from_a_blocks_menu() {
    let mut driver = Driver::with_listing(BANK);
    for (block, item) in
        [("Block 5: ADVANCE 5", "Vary 5: mean time…"), ("Block 3: ENTER Tellers", "Vary Tellers: capacity…")]
    {
        driver.click_with(driver.find(block).rect().center(), PointerButton::Secondary, Modifiers::NONE);
        driver.click(item);
        driver.click("Close");
    }
    driver.command(Command::Experiment);
    assert!(driver.shows("Values of ADVANCE 5 A"));
    run(&mut driver);
    driver.click("Heat map");
    assert!(driver.shows("Variants: 30, runs: 300") && driver.shows("Mean time in Line, QT$Line"));
}

#[test]
fn results_are_marked_once_the_plan_changes() {
    let mut driver = with_tellers_varied(BANK);
    run(&mut driver);
    assert!(!driver.shows("has changed since"));
    driver.fill("Values of Tellers", "2,3");
    assert!(driver.shows("has changed since"));
    driver.press(Key::Enter);
    run(&mut driver);
    assert!(!driver.shows("has changed since"));
}

#[test]
fn faults_of_the_plan_and_of_a_variant_are_shown() {
    let mut driver = with_tellers_varied(BANK);
    driver.fill("Values of Tellers", "3;4");
    run(&mut driver);
    assert!(driver.shows("Factor Tellers: “3;4” is not a number"));
    driver.fill("Values of Tellers", "0,3");
    run(&mut driver);
    assert!(driver.shows("Tellers = 0 failed") && driver.shows("Mean time in Line, QT$Line"));
}

#[test]
fn a_long_experiment_can_be_cancelled() {
    let mut driver = with_tellers_varied(&BANK.replace("START 30", "START 2000000000"));
    driver.fill("Values of Tellers", "3,4");
    driver.click("Run the experiment");
    driver.wait_until(|driver| driver.shows("0 of 20 runs"));
    driver.click("Cancel");
    finish(&mut driver);
    assert!(driver.shows("The experiment was cancelled."));
}

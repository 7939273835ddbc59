//! The report tab.

use egui::{Modifiers, OutputCommand, PointerButton};
use gpss_canvas::ui::command::Command;

use crate::driver::Driver;

/// The run ends at 14, with Wide busy for 3 and Narrow for 1.
const MODEL: &str = "Stay TABLE M1,0,1,8\n GENERATE 10\n SEIZE Wide\n ADVANCE 3\n RELEASE Wide\n SEIZE Narrow\n \
    ADVANCE 1\n RELEASE Narrow\n TABULATE Stay\n TERMINATE 1\n START 1\n";

fn after_the_run() -> Driver {
    let mut driver = Driver::with_listing(MODEL);
    driver.command(Command::RunToEnd);
    driver.command(Command::ShowReport);
    driver.wait_until(|driver| driver.shows("0.214"));
    driver.settle();
    driver
}

#[test]
fn a_column_explains_itself_and_sorts_the_rows() {
    let mut driver = after_the_run();
    let is_wide_first = |driver: &Driver| driver.find("0.214").rect().top() < driver.find("0.071").rect().top();
    assert!(is_wide_first(&driver));
    driver.harness.hover_at(driver.find("Utilization").rect().center());
    driver.wait_until(|driver| driver.shows("UTIL."));
    driver.click("Utilization");
    assert!(!is_wide_first(&driver));
    driver.click("Utilization");
    assert!(is_wide_first(&driver));
}

#[test]
fn a_table_is_drawn_as_a_histogram() {
    let mut driver = after_the_run();
    driver.click("Histograms");
    assert!(driver.shows("STAY: mean 4, standard deviation 0"));
}

#[test]
fn the_classic_text_is_copied_and_exported() {
    const ROW: &str = " WIDE                 1    0.214       3.000";
    let mut driver = after_the_run();
    driver.click("Classic text");
    driver.find("Copy the text").click_accesskit();
    driver.wait_until(|driver| {
        let commands = &driver.harness.output().platform_output.commands;
        commands.iter().any(|command| matches!(command, OutputCommand::CopyText(text) if text.contains(ROW)))
    });
    let forms = [
        (Command::ExportReportText, "report.txt", ROW),
        (Command::ExportReportCsv, "report.csv", "1,facilities,1,WIDE,average_time,3\n"),
        (Command::ExportReportJson, "report.json", "\"end_time\": 14.0"),
    ];
    for (command, name, part) in forms {
        let path = driver.will_choose(name);
        driver.command(command);
        assert!(std::fs::read_to_string(path).unwrap().contains(part), "{name}");
    }
}

#[test]
fn a_figure_becomes_a_response() {
    let mut driver = after_the_run();
    driver.click_with(driver.find("0.214").rect().center(), PointerButton::Secondary, Modifiers::NONE);
    driver.click("Measure in an experiment");
    assert_eq!(driver.document().experiment.responses, ["FR$WIDE/1000"]);
    assert!(driver.shows("Run the experiment"));
}

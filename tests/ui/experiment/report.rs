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

#[test]
fn the_summary_leads_to_the_bottleneck_and_a_name_to_its_block() {
    let mut driver = after_the_run();
    let selected = |driver: &Driver| {
        let id = driver.app().workspace.editor.selected().unwrap();
        driver.document().statement(id).unwrap().operands_text()
    };
    driver.click("Busiest: WIDE, utilization 0.214");
    assert_eq!(selected(&driver), "Wide");
    driver.workspace().settings.bottom_panel_is_tall = true;
    driver.settle();
    driver.click("NARROW");
    assert!(!driver.workspace().settings.bottom_panel_is_tall);
    assert_eq!(selected(&driver), "Narrow");
}

#[test]
fn a_numbered_queue_leads_to_the_block_that_works_its_number_out() {
    let lines = "GENERATE 9\nASSIGN 1,2\nQUEUE 1\nADVANCE 1\nDEPART 1\nQUEUE P1\nADVANCE 5\nDEPART P1";
    let mut driver = Driver::with_listing(&format!("{lines}\nTERMINATE 1\nSTART 1"));
    driver.command(Command::RunToEnd);
    driver.wait_until(|driver| driver.shows("Longest mean wait"));
    driver.settle();
    driver.click("Longest mean wait: 2, 5.000");
    let second_queue = driver.document().blocks().nth(5).unwrap().0.id;
    assert_eq!(driver.workspace().editor.selected(), Some(second_queue));
}

#[test]
fn a_panel_raised_for_a_report_does_not_hide_the_next_model() {
    let usual = Driver::with_listing(MODEL).find("Canvas").rect();
    let mut driver = after_the_run();
    driver.workspace().settings.bottom_panel_is_tall = true;
    driver.settle();
    assert!(driver.find("Canvas").rect().height() < usual.height());
    driver.command(Command::New);
    assert_eq!(driver.find("Canvas").rect(), usual);
}

#[test]
fn a_low_window_shows_ten_rows_of_the_report() {
    let desks: String = (1..=10).map(|desk| format!("SEIZE Desk{desk}\nRELEASE Desk{desk}\n")).collect();
    let mut driver = Driver::with_listing(&format!("GENERATE 1\n{desks}TERMINATE 1\nSTART 1"));
    driver.command(Command::RunToEnd);
    driver.wait_until(|driver| driver.shows("DESK10"));
    assert!(driver.find("DESK10").rect().bottom() <= 720.0);
}

#[test]
fn the_panel_stays_high_from_tab_to_tab_and_comes_down_when_the_figures_go() {
    let usual = Driver::with_listing(MODEL).find("Canvas").rect();
    let mut driver = after_the_run();
    let beside_report = driver.find("Canvas").rect();
    assert!(beside_report.height() < usual.height());
    driver.click("Journal");
    assert_eq!(driver.find("Canvas").rect(), beside_report);
    driver.click("Report");
    driver.click("Reset");
    assert_eq!(driver.find("Canvas").rect(), usual);
}

#[test]
fn the_load_of_a_storage_is_in_view_without_scrolling() {
    let lines = "Workers_of_the_night_shift STORAGE 2\nGENERATE 10\nENTER Workers_of_the_night_shift\nADVANCE 3";
    let mut driver = Driver::with_listing(&format!("{lines}\nTERMINATE 1\nSTART 1"));
    driver.command(Command::RunToEnd);
    driver.wait_until(|driver| driver.shows("0.115"));
    assert!(driver.find("0.115").rect().right() < driver.find("Canvas").rect().right());
}

#[test]
fn a_huge_matrix_is_cut_short_with_a_word_of_it() {
    let mut driver = Driver::with_listing("Grid MATRIX ,500,500\nINITIAL Grid,1\nGENERATE 1\nTERMINATE 1\nSTART 1");
    driver.command(Command::RunToEnd);
    driver.wait_until(|driver| driver.shows("Matrices"));
    driver.click("Matrices");
    assert!(driver.shows("Only the first 100"));
    driver.click("Classic text");
    assert!(driver.shows("only the beginning of the report"));
}

#[test]
fn stepping_with_the_report_open_does_not_move_the_panel() {
    let mut driver = Driver::with_listing(MODEL);
    driver.command(Command::ShowReport);
    let usual = driver.find("Canvas").rect();
    driver.command(Command::Step);
    driver.wait_until(|driver| driver.shows("Summary"));
    driver.settle();
    assert_eq!(driver.find("Canvas").rect(), usual);
}

#[test]
fn a_huge_report_is_cut_and_that_is_said() {
    // Each cell has a row, and a line of some 40 bytes.
    let mut driver =
        Driver::with_listing("Grid MATRIX ,500,500\n INITIAL Grid,1\n GENERATE 1\n TERMINATE 1\n START 1\n");
    driver.command(Command::RunToEnd);
    driver.command(Command::ShowReport);
    driver.wait_until(|driver| driver.shows("Classic text"));
    driver.click("Matrices");
    assert!(driver.shows("first 100000 of 250000"));
    driver.click("Classic text");
    assert!(driver.shows("only the beginning of the report"));
}

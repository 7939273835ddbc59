//! Running a model in the window.

use egui::{Key, Modifiers};
use gpss_canvas::drawing::Theme;
use gpss_canvas::geometry::Point;
use gpss_canvas::language::BlockKind;
use gpss_canvas::playback::Standing;
use gpss_canvas::ui::command::Command;

use crate::driver::Driver;

/// Transacts come every 10 and take 25: the eighth leaves at 210.
const OVERLOADED: &str =
    "GENERATE 10\nQUEUE Line\nSEIZE Desk\nDEPART Line\nADVANCE 25\nRELEASE Desk\nTERMINATE 1\nSTART 8";

const SPIN: &str = "PROCEDURE Spin() BEGIN WHILE (1) DO Turns = 1; END;";
const COMMAND_LINE: &str = "A command, such as SHOW QA$Line, RESET or START 100";

impl Driver {
    /// Waits until the run has done what it was told and its last move has been shown.
    fn rest(&mut self) {
        self.wait_until(|driver| driver.app().views.runner.playback().is_some_and(|playback| !playback.is_active()));
        self.settle();
    }

    /// The clock once the run has come to rest.
    fn clock_at_rest(&mut self) -> f64 {
        self.rest();
        self.app().views.runner.playback().unwrap().view().clock()
    }

    fn has_no_run(&self) -> bool {
        let runner = &self.app().views.runner;
        runner.playback().is_none() && runner.tokens().is_empty() && runner.reports().is_empty()
    }

    fn submit(&mut self, field: &str, text: &str) {
        self.fill(field, text);
        self.press(Key::Enter);
    }

    fn run_until(&mut self, condition: &str) {
        self.command(Command::ShowWatches);
        self.submit("Add a breakpoint", condition);
        self.click("To the end");
        self.rest();
    }
}

#[test]
fn transacts_move_park_and_block_and_the_run_ends_in_a_report() {
    let mut driver = Driver::with_listing(include_str!("../../../examples/opening-hours.gps"));
    driver.command(Command::ZoomToFit);
    (0..3).for_each(|_| driver.command(Command::Faster));
    driver.click("Run");
    let is_drawn =
        |driver: &Driver, standing| driver.app().views.runner.tokens().iter().any(|it| it.standing == standing);
    driver.wait_until(|driver| driver.app().views.runner.tokens().iter().any(|token| token.is_travelling));
    driver.wait_until(|driver| is_drawn(driver, Standing::Blocked));
    (0..2).for_each(|_| driver.command(Command::Faster));
    driver.wait_until(|driver| is_drawn(driver, Standing::Parked));
    driver.click("Pause");
    let paused = driver.clock_at_rest();
    driver.pass_time(5.0);
    assert_eq!(driver.clock_at_rest(), paused);

    driver.click("To the end");
    driver.rest();
    let [report] = driver.app().views.runner.reports() else { panic!("one report") };
    assert_eq!(report.blocks[8].entries, 100);
    assert!(driver.shows("Facilities"));
    driver.click("Reset");
    assert!(driver.has_no_run());
}

#[test]
fn keys_step_forward_and_back_and_the_timeline_jumps() {
    let mut driver = Driver::with_listing(OVERLOADED);
    driver.press(Key::F10);
    assert_eq!(driver.clock_at_rest(), 10.0);
    driver.command(Command::StepClock);
    assert_eq!(driver.clock_at_rest(), 20.0);
    driver.press_with(Modifiers::SHIFT, Key::F10);
    assert_eq!(driver.clock_at_rest(), 10.0);

    driver.click("To the end");
    let report = (driver.clock_at_rest(), driver.app().views.runner.reports().to_vec());
    // The middle is at 105, and the next event at 110.
    driver.click("Timeline");
    assert_eq!(driver.clock_at_rest(), 110.0);
    assert_eq!(driver.app().views.runner.reports()[0].end_time, 110.0);
    driver.click("To the end");
    assert_eq!((driver.clock_at_rest(), driver.app().views.runner.reports().to_vec()), report);
}

#[test]
fn a_click_on_a_transact_says_why_it_waits() {
    let mut driver = Driver::with_listing(OVERLOADED);
    driver.run_until("AC1 >= 50");
    driver.click("Transact 4, waiting");
    assert!(
        ["Why is it waiting?", "Desk is held by transact 2.", "RELEASE Desk", "QUEUE Line"]
            .iter()
            .all(|text| driver.shows(text))
    );
    driver.submit("Watch an SNA or expression", "M1 + Q$Line");
    assert!(driver.shows("= 12"));
    let marked = |driver: &Driver| driver.app().views.runner.transact_mark(&Theme::LIGHT).map(|mark| mark.0);
    let seize = driver.document().blocks().find(|(_, block)| block.kind == BlockKind::Seize).unwrap().0.id;
    assert_eq!(marked(&driver), Some(seize));
    driver.click("Close the transact");
    assert_eq!(marked(&driver), None);
    assert!(!driver.shows("Why is it waiting?"));
}

#[test]
fn the_camera_follows_a_transact() {
    let mut driver = Driver::with_listing(&format!("GENERATE ,,,1\n{}TERMINATE 1\nSTART 1", "ADVANCE 1\n".repeat(30)));
    driver.press(Key::F10);
    driver.rest();
    driver.click("Transact 1, moving");
    driver.click("Follow it with the camera");
    driver.run_until("AC1 >= 28");
    driver.wait_until(|driver| driver.app().views.runner.tokens().iter().any(|token| token.transact == 1));
}

#[test]
fn a_breakpoint_on_a_block_pauses_there() {
    let mut driver = Driver::with_listing(OVERLOADED);
    let release = driver.document().blocks().nth(5).unwrap().0.id;
    driver.workspace().editor.select([release]);
    driver.press(Key::F9);
    driver.click("To the end");
    assert_eq!(driver.clock_at_rest(), 35.0);
    assert!(driver.shows("Breakpoint: a transact enters RELEASE Desk."));
    driver.press(Key::F9);
    driver.click("To the end");
    assert_eq!(driver.clock_at_rest(), 210.0);
}

#[test]
fn an_edit_ends_the_run_and_a_move_does_not() {
    let mut driver = Driver::with_listing(OVERLOADED);
    driver.run_until("AC1 >= 50");
    let advance = driver.document().blocks().nth(4).unwrap().0.id;
    let served = |driver: &Driver| driver.app().views.runner.tokens().iter().find(|it| it.transact == 2).unwrap().at;
    let (before, way) = (served(&driver), Point::new(-16.0, 0.0));
    let moved = driver.document().position(advance).map(|position| position + way);
    driver.workspace().editor.edit(|document| document.set_position(advance, moved));
    assert_eq!((driver.clock_at_rest(), served(&driver)), (50.0, before + way));

    driver.workspace().editor.edit(|document| document.block_mut(advance).unwrap().operands.set(0, "5"));
    driver.harness.step();
    assert!(driver.has_no_run());
}

#[test]
fn an_endless_run_can_be_paused() {
    let mut driver = Driver::with_listing("GENERATE 1\nTERMINATE\nSTART 1");
    driver.click("To the end");
    driver.click("Pause");
    assert!(driver.clock_at_rest() > 0.0);
}

#[test]
fn a_plus_loop_that_never_ends_can_be_paused() {
    let mut driver = Driver::with_listing(&format!("{SPIN}\nGENERATE 5\nPLUS (Spin())\nTERMINATE 1\nSTART 1"));
    driver.click("To the end");
    driver.click("Pause");
    assert!(driver.clock_at_rest() <= 5.0);
    assert!(!driver.shows("The run has stopped"));
}

#[test]
fn a_model_with_no_start_asks_for_the_count() {
    let mut driver = Driver::with_listing(&OVERLOADED.replace("START 8", ""));
    driver.click("To the end");
    driver.submit("Termination count", "none");
    assert!(driver.shows("Type a whole number") && driver.has_no_run());
    driver.submit("Termination count", "2");
    assert_eq!(driver.clock_at_rest(), 60.0);
    assert_eq!(driver.statements().last().unwrap(), "TERMINATE 1");

    driver.click("To the end");
    driver.click("Add this START to the model");
    driver.click("Start");
    assert_eq!(driver.clock_at_rest(), 60.0);
    assert_eq!(driver.statements().last().unwrap(), "START 2");
}

#[test]
fn a_faulty_model_does_not_run_and_a_deadlock_shows_its_circle() {
    let mut driver = Driver::with_listing("GENERATE 1\nTRANSFER ,Nowhere\nSTART 1");
    driver.click("Run");
    assert!(driver.has_no_run() && driver.shows("The model has errors"));

    let side = |first, second| format!("GENERATE ,,,1\nSEIZE {first}\nADVANCE 1\nSEIZE {second}\nTERMINATE 1\n");
    let mut driver = Driver::with_listing(&format!("{}{}START 2", side("Fork", "Knife"), side("Knife", "Fork")));
    driver.click("To the end");
    driver.rest();
    assert!(driver.shows("The circle of waits") && driver.shows("waits at SEIZE Knife for transact 2"));
    driver.click("Back");
    driver.rest();
    assert!(!driver.shows("The run has stopped"));
}

#[test]
fn commands_are_typed_into_the_journal_and_the_chains_are_listed() {
    let mut driver = Driver::with_listing(OVERLOADED);
    driver.run_until("AC1 >= 50");
    driver.command(Command::ShowChains);
    assert!(driver.shows("Current events: 1") && driver.shows("Future events: 1"));
    driver.command(Command::ShowJournal);
    driver.submit(COMMAND_LINE, "SHOW Q$Line");
    assert!(driver.shows("Q$Line = 2"));
    // A refused command stays in the line, which keeps the keyboard.
    driver.submit(COMMAND_LINE, "RESE");
    driver.type_text("T");
    driver.press(Key::Enter);
    driver.click("To the end");
    driver.rest();
    assert_eq!(driver.app().views.runner.reports()[0].start_time, 50.0);
}

#[test]
fn a_plot_chosen_after_the_run_is_exported_as_csv() {
    let mut driver = Driver::with_listing(&OVERLOADED.replace("START 8", "START 1"));
    driver.click("To the end");
    driver.rest();
    driver.command(Command::ShowPlots);
    driver.submit("Add a plot: Q$Line", "-F$Desk+1");
    let path = driver.will_choose("plot.csv");
    driver.click("Export the plot");
    driver.click("Values as CSV…");
    assert_eq!(std::fs::read_to_string(path).unwrap(), "time,Q$Line,'-F$Desk+1\n0,0,1\n10,0,0\n20,1,0\n30,2,0\n");
    driver.click("Plot over time");
    assert_eq!(driver.clock_at_rest(), 20.0);
}

#[test]
fn a_table_is_a_live_histogram() {
    let mut driver = Driver::with_listing(&format!("Wait QTABLE Line,0,10,12\n{OVERLOADED}"));
    driver.run_until("AC1 >= 70");
    driver.command(Command::ShowPlots);
    // Three have waited 0, 15 and 30.
    assert!(driver.shows("Histogram of WAIT") && driver.shows("3 counted, mean 15"));
}

#[test]
fn a_presentation_shows_only_the_canvas_and_goes_to_bookmarks() {
    let mut driver = Driver::with_listing(OVERLOADED);
    driver.run_until("AC1 >= 50");
    driver.press_with(Modifiers::COMMAND, Key::B);
    driver.type_text("The line grows");
    driver.press(Key::Enter);
    assert_eq!((driver.clock_at_rest(), driver.document().bookmarks[0].time), (50.0, 50.0));

    driver.click("Reset");
    driver.press(Key::F11);
    assert!(!driver.shows("Journal"));
    driver.click("The line grows");
    assert_eq!(driver.clock_at_rest(), 50.0);
    driver.press(Key::PageUp);
    assert_eq!(driver.clock_at_rest(), 0.0);
    driver.press(Key::PageDown);
    assert_eq!(driver.clock_at_rest(), 50.0);
    driver.press(Key::Escape);
    assert!(driver.shows("Journal"));
}

#[test]
fn a_gif_is_exported() {
    let mut driver = Driver::with_listing("GENERATE 1\nTERMINATE 1\nSTART 1");
    driver.command(Command::ExportAnimation);
    let path = driver.will_choose("run.gif");
    driver.click("Export…");
    assert!(std::fs::read(path).unwrap().starts_with(b"GIF89a"));
}

#[test]
fn enter_exports_the_gif() {
    let mut driver = Driver::with_listing("GENERATE 1\nTERMINATE 1\nSTART 1");
    driver.command(Command::ExportAnimation);
    let path = driver.will_choose("run.gif");
    driver.press(Key::Enter);
    assert!(path.exists());
}

#[test]
fn a_presented_transact_is_explained_beside_the_whole_diagram_and_the_camera_comes_back() {
    let mut driver = Driver::with_listing(OVERLOADED);
    driver.run_until("AC1 >= 50");
    driver.command(Command::ZoomIn);
    let camera = |driver: &Driver| driver.app().views.canvas.camera();
    let before = camera(&driver);
    driver.press(Key::F11);
    driver.click("Transact 4, waiting");
    assert!(driver.find("Canvas").rect().right() <= driver.find("Why is it waiting?").rect().left());
    let (seen, whole) = (camera(&driver).visible(), driver.workspace().editor.diagram().bounds().unwrap());
    assert!(seen.contains(whole.min) && seen.contains(whole.max));
    driver.press(Key::F11);
    assert_eq!(camera(&driver), before);
}

#[test]
fn the_count_offered_suits_a_timer_and_typing_replaces_it() {
    let timed = "GENERATE 10\nTERMINATE\nGENERATE 35\nTERMINATE 1";
    for (typed, end) in [("", 35.0), ("2", 70.0)] {
        let mut driver = Driver::with_listing(timed);
        driver.click("To the end");
        driver.type_text(typed);
        driver.press(Key::Enter);
        assert_eq!(driver.clock_at_rest(), end);
    }
}

#[test]
fn a_count_that_nothing_would_count_down_comes_with_a_fix() {
    let mut driver = Driver::with_listing("GENERATE 10\nTERMINATE");
    driver.click("To the end");
    assert!(driver.shows("The run cannot end"));
    driver.click(&gpss_canvas::tr!(driver.app().workspace.locale, "fix-count-here"));
    assert_eq!(driver.clock_at_rest(), 1000.0);
    assert_eq!(driver.statements(), ["GENERATE 10", "TERMINATE 1", "START 100"]);
}

#[test]
fn a_model_with_nothing_to_plot_says_how_to_add_a_curve() {
    let mut driver = Driver::with_listing("GENERATE 10\nTERMINATE 1\nSTART 3");
    driver.press(Key::F10);
    driver.rest();
    driver.wait_until(|driver| driver.shows("Nothing is plotted"));
    driver.submit("Add a plot: Q$Line", "AC1");
    driver.wait_until(|driver| driver.shows("Plot over time"));
}

#[test]
fn a_typed_command_that_never_ends_can_be_paused_and_leaves_the_run_as_it_was() {
    let mut driver = Driver::with_listing(&format!("{SPIN}\n{OVERLOADED}"));
    driver.run_until("AC1 >= 50");
    driver.command(Command::ShowJournal);
    driver.submit(COMMAND_LINE, "SHOW (Spin())");
    assert!(driver.shows("The run is at work"));
    driver.click("Pause");
    assert_eq!(driver.clock_at_rest(), 50.0);
    assert!(driver.shows("stopped before its end"));
    driver.click("To the end");
    assert_eq!(driver.clock_at_rest(), 210.0);
}

#[test]
fn a_model_whose_opening_never_ends_can_be_paused_or_reset() {
    let mut driver = Driver::with_listing(&format!("{SPIN}\nMean EQU (Spin())\n{OVERLOADED}"));
    driver.click("Run");
    driver.click("Reset");
    assert!(driver.has_no_run());
    driver.click("Run");
    driver.click("Pause");
    assert_eq!(driver.clock_at_rest(), 0.0);
    assert!(driver.shows("stopped before its end"));
}

#[test]
fn every_curve_is_named_in_view_however_long_the_names() {
    let queues: String = (1..=4).map(|nth| format!("QUEUE Line_before_the_counter_{nth}\n")).collect();
    let mut driver = Driver::with_listing(&format!("GENERATE 10\n{queues}TERMINATE 1\nSTART 3"));
    driver.press(Key::F10);
    driver.rest();
    driver.wait_until(|driver| driver.shows("Plot over time"));
    let end = driver.find("Add a plot: Q$Line").rect().left();
    assert!((1..=4).all(|nth| driver.find(&format!("Q$Line_before_the_counter_{nth}")).rect().right() <= end));
}

#[test]
fn a_cancelled_gif_leaves_no_file_and_no_error() {
    let mut driver = Driver::with_listing("GENERATE 1\nTERMINATE\nSTART 1");
    driver.command(Command::ExportAnimation);
    driver.submit("From model time", "1000000000000");
    let path = driver.will_choose("run.gif");
    driver.find("Export…").click_accesskit();
    driver.wait_until(|driver| driver.shows("Making the GIF"));
    driver.harness.run_steps(3);
    driver.click("Cancel");
    assert!(!path.exists() && !driver.shows("GIF"));
}

#[test]
fn the_transacts_of_an_included_file_are_listed() {
    let mut driver = Driver::with_listing("INCLUDE \"part.gps\"\nGENERATE 10\nTERMINATE 1\nSTART 1");
    std::fs::write(driver.path("part.gps"), "GENERATE ,,,3\nADVANCE 50\nTERMINATE").unwrap();
    driver.click("To the end");
    driver.rest();
    driver.command(Command::ShowChains);
    assert!(driver.shows("In included files: 3"));
}

#[test]
fn eight_curves_are_the_most() {
    let mut driver = Driver::with_listing(OVERLOADED);
    driver.press(Key::F10);
    driver.rest();
    for nth in 2..=8 {
        driver.submit("Add a plot: Q$Line", &format!("AC1+{nth}"));
    }
    assert!(driver.shows("AC1+8") && !driver.shows("Add a plot"));
}

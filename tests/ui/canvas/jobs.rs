//! Whole jobs, from an empty canvas to a run.

use super::*;

impl Driver {
    /// A little under a block's lower port.
    fn under(&self, number: usize) -> Pos2 {
        self.center_of(&format!("Next block of block {number}")) + vec2(0.0, 40.0)
    }

    fn has_report(&self) -> bool {
        !self.app().views.runner.reports().is_empty()
    }
}

#[test]
fn one_server_with_a_timer_runs_after_five_gestures() {
    let mut driver = empty();
    driver.harness.set_size(vec2(1600.0, 1000.0));
    driver.settle();
    driver.drag(driver.center_of("Add GENERATE"), driver.find("Canvas").rect().min + vec2(150.0, 80.0));
    driver.drag(driver.center_of("Add pattern: Server"), driver.under(1));
    driver.click("Add TERMINATE");
    driver.click("Add pattern: Timer");
    driver.press(Key::F5);
    driver.wait_until(|driver| driver.shows("Transact 1,"));
    assert_eq!(
        driver.listing(),
        "GENERATE 10|QUEUE Line|SEIZE Server|DEPART Line|ADVANCE 8,3|RELEASE Server|TERMINATE|\
         * Timer|GENERATE 480|TERMINATE 1|START 1"
    );
    assert!(driver.workspace().problems().is_empty());
}

#[test]
fn a_user_chain_behind_a_gate_is_drawn_run_and_exported() {
    let mut driver = empty();
    driver.harness.set_size(vec2(1600.0, 1300.0));
    driver.settle();
    let corner = driver.find("Canvas").rect().min;
    driver.drag(driver.center_of("Add GENERATE"), corner + vec2(200.0, 70.0));
    driver.press(Key::Enter);
    driver.enter("3,1");
    driver.drag(driver.center_of("Add GATE"), driver.under(1));
    driver.drag(driver.center_of("Add LINK"), driver.under(2));
    driver.drag(driver.center_of("Exit C of block 3"), driver.block_at(3) + vec2(0.0, 80.0));
    ["sei Desk", "adv 7,2", "rel", "unl", "term 1"].into_iter().for_each(|line| driver.enter(line));
    driver.drag(driver.center_of("Exit B of block 7"), driver.block_at(4));
    driver.click_twice_at(corner + vec2(800.0, 70.0));
    ["gen ,,,1", "adv 10", "log i Door"].into_iter().for_each(|line| driver.enter(line));
    driver.drag(driver.center_of("Next block of block 11"), driver.block_at(10));
    driver.enter("start 20");
    assert_eq!(
        driver.listing(),
        "GENERATE 3,1|GATE LS Door|LINK Line,FIFO,Seize1|Seize1 SEIZE Desk|ADVANCE 7,2|RELEASE Desk|\
         UNLINK Line,Seize1,1|TERMINATE 1|GENERATE ,,,1|Advance1 ADVANCE 10|LOGIC I Door|TRANSFER ,Advance1|START 20"
    );

    driver.press(Key::F5);
    for standing in [", moving", ", blocked", ", parked"] {
        while !driver.shows(standing) {
            assert!(!driver.has_report(), "no transact was shown as{standing}");
            driver.pass_time(0.1);
        }
    }
    driver.press_with(Modifiers::COMMAND, Key::F5);
    driver.wait_until(Driver::has_report);
    let listing = driver.will_choose("drawn.gps");
    driver.press_with(Modifiers::COMMAND, Key::E);
    let report = driver.will_choose("report.txt");
    driver.command(Command::ExportReportText);

    let run = std::process::Command::new(env!("CARGO_BIN_EXE_gpss")).arg("run").arg(listing).output().unwrap();
    let figures =
        |report: &str| report[report.find("START TIME").unwrap()..].lines().map(str::to_owned).collect::<Vec<_>>();
    let printed = String::from_utf8(run.stdout).unwrap();
    assert!(printed.contains("USER CHAIN"));
    assert_eq!(figures(&printed), figures(&std::fs::read_to_string(report).unwrap()));
}

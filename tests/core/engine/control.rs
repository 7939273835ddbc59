//! RESET, CLEAR, STOP, STEP, experiments and integration, against values worked out on paper.

use gpss_canvas::engine::Status;

use super::running::{assert_stops_at, assert_values, run};

/// Arrivals at 2, 4, 6… are served for 3 units each, and end at 5, 8, 11…. Nothing else happens at 5, 11 or 17.
const DESK: &str = "Pool STORAGE 9 | Waits QTABLE Line,0,1,9 | INITIAL X$Seen,100 | INITIAL LS1 | \
    GENERATE 2 | QUEUE Line | ENTER Pool | SEIZE Desk | DEPART Line | Work ADVANCE 3 | RELEASE Desk | LEAVE Pool | \
    SAVEVALUE Seen+,1 | TERMINATE 1";

#[test]
fn reset_starts_the_statistics_from_what_is_there() {
    // At 11 the transacts of 8 and 10 are inside. The first has just been given the desk, and is still in the queue.
    let mut run = run(&format!("{DESK} | START 3,NP | RESET"));
    run.assert("AC1 = 11, C1 = 0, QC$Line = 2, QM$Line = 2, QZ$Line = 0, FC$Desk = 1, SC$Pool = 2, N$Work = 0, TC$Waits = 0, X$Seen = 103");
    run.send("START 2");
    // The waits of 3 and 4 are tabulated whole.
    run.assert("AC1 = 17, C1 = 6, FR$Desk = 1000, TC$Waits = 2, TB$Waits = 3.5");
    assert_eq!(run.reports().map(|report| report.start_time).collect::<Vec<_>>(), [11.0]);
}

#[test]
fn clear_starts_afresh_and_off_spares_the_values() {
    assert_values(
        &format!("{DESK} | START 3 | CLEAR | START 1"),
        "AC1 = 5, X$Seen = 1, LS1 = 0, QC$Line = 2, R$Pool = 8, QueryXNExist(2) = 1",
    );
    assert_values(&format!("{DESK} | START 3 | CLEAR OFF | START 1"), "AC1 = 5, X$Seen = 104, LS1 = 1");
}

#[test]
fn clear_renews_a_limit_and_a_link_indicator_but_not_the_streams() {
    let model = "GENERATE 1,,,1 | LINK Line,FIFO,Go | Go SAVEVALUE 1,X2 | SAVEVALUE 2,(Uniform(2,0,1)) | TERMINATE 1 | START 1 | CLEAR OFF | START 1";
    assert_values(model, "AC1 = 1, X1>0 = 1, X1=X2 = 0");
    assert_stops_at("GENERATE 1,,,1 | TERMINATE 1 | START 1 | RESET | START 1", 1.0);
}

#[test]
fn enlarging_a_storage_keeps_its_content() {
    assert_values(&format!("{DESK} | START 3 | Pool STORAGE 20"), "S$Pool = 2, R$Pool = 18");
}

#[test]
fn stop_halts_before_the_block_and_continue_steps_past_it() {
    let mut run = run(&format!("{DESK} | STOP 2,Work | START 3"));
    assert_eq!((&run.status, run.reports().count()), (&Status::Halted, 0));
    run.assert("AC1 = 5, N$Work = 1, TG1 = 2");
    run.send("CONTINUE");
    assert_eq!((&run.status, run.report().end_time), (&Status::Finished, 11.0));
}

#[test]
fn stop_off_removes_every_breakpoint() {
    assert_values(&format!("{DESK} | STOP ,Work | STOP 2 | STOP ,,OFF | START 3"), "AC1 = 11");
}

#[test]
fn step_makes_exactly_that_many_entries() {
    let mut run = run(&format!("{DESK} | STEP 7"));
    run.assert("AC1 = 4, N1 = 2, N2 = 1");
    run.send("STEP 1");
    run.assert("N2 = 2, N3 = 1");
    assert_eq!(run.reports().count(), 0);
}

#[test]
fn trace_is_inherited_and_ends_at_untrace() {
    let lines = |blocks: &str| {
        run(&format!("GENERATE 1 | TRACE | {blocks} | UNTRACE | ADVANCE 0 | TERMINATE 1 | START 1")).journal().len()
    };
    assert_eq!(lines("MARK | MARK") - lines("MARK"), 1);
}

#[test]
fn an_experiment_waits_for_each_command() {
    let experiment = "Ends MATRIX ,2,1 | EXPERIMENT Study(Most) BEGIN TEMPORARY Run; Run = 1; WHILE (Run <= Most) DO BEGIN | \
        DoCommand(\"CLEAR OFF\"); DoCommand(PolyCatenate(\"START \",2#Run-1,\",NP\")); Ends[Run,1] = AC1; Run = Run + 1; END; END;";
    let mut run = run(&format!("{DESK} | {experiment}"));
    run.send("CONDUCT Study(2)");
    run.assert("Ends[1,1] = 5, Ends[2,1] = 11");
    assert_stops_at("PROCEDURE Sly() DoCommand(\"RESET\"); | GENERATE 2 | PLUS (Sly()) | TERMINATE 1 | START 1", 2.0);
}

#[test]
fn anova_returns_the_standard_error() {
    // Within the levels (1, 3) and (5, 9) the squares add up to 2 + 8, with 2 degrees of freedom.
    let cells = "Runs MATRIX ,2,2 | INITIAL MX$Runs(1,1),1 | INITIAL MX$Runs(1,2),3 | INITIAL MX$Runs(2,1),5 | INITIAL MX$Runs(2,2),9";
    assert_values(cells, "ANOVA(Runs,2,1)^2 = 5");
}

#[test]
fn integration_follows_the_exact_solutions() {
    let growth = "Mass EQU 1 | Mass INTEGRATE Mass | GENERATE 2 | TERMINATE 1 | START 1";
    assert_values(growth, "Mass = 7.389056");
    let swing =
        "Pos EQU 0 | Speed EQU 1 | Pos INTEGRATE Speed | Speed INTEGRATE (-Pos) | GENERATE 10 | TERMINATE 1 | START 1";
    assert_values(swing, "Pos = -0.544021, Speed = -0.839072");
    assert_values("Area EQU 0 | Area INTEGRATE (2#AC1) | GENERATE 3 | TERMINATE 1 | START 2", "Area = 36");
}

#[test]
fn a_threshold_makes_one_transact_for_each_crossing() {
    let tank = "Level EQU 5 | INITIAL X$Flow,2 | Level INTEGRATE X$Flow,9,Full,1,Low | \
        Full SAVEVALUE Flow,-1 | SAVEVALUE Top,AC1 | TERMINATE | Low TERMINATE 1 | GENERATE 1000 | TERMINATE 1 | START 1";
    assert_values(tank, "X$Top = 2, AC1 = 10, Level = 1");
    // The sine passes one half at π/6, 5π/6 and 13π/6.
    let swing = "Pos EQU 0 | Speed EQU 1 | Pos INTEGRATE Speed,.5,Half | Speed INTEGRATE (-Pos) | Half TERMINATE 1 | GENERATE 99 | TERMINATE 3 | START 3";
    assert_values(swing, "AC1 = 6.806784");
}

#[test]
fn integration_can_be_switched_off_and_on() {
    let model = "Level EQU 0 | Level INTEGRATE 2 | GENERATE ,,3,1 | INTEGRATION Level,OFF | ADVANCE 5 | INTEGRATION Level | ADVANCE 1 | TERMINATE 1 | START 1";
    assert_values(model, "Level = 8");
}

#[test]
fn a_short_lived_state_is_seen_only_across_a_buffer() {
    let model = |between| {
        format!(
            "GENERATE ,,1,1 | GATE LS 1 | Passed TERMINATE | GENERATE ,,2,1 | LOGIC S 1 | {between} | LOGIC R 1 | ADVANCE 1 | TERMINATE 1 | START 1"
        )
    };
    assert_values(&model("ADVANCE 0"), "N$Passed = 0");
    assert_values(&model("BUFFER"), "N$Passed = 1");
    assert_values(&model("PRIORITY -1"), "N$Passed = 1");
}

#[test]
fn a_condition_on_the_clock_is_retested_at_the_next_event() {
    assert_values("GENERATE ,,1,1 | TEST GE M1,5 | TERMINATE 1 | GENERATE 4 | TERMINATE | START 1", "AC1 = 8");
}

#[test]
fn transfer_sim_reads_and_clears_the_delay_indicator() {
    let model = "GENERATE ,,1,1 | Again GATE LS 1 | TRANSFER SIM,,Again | TERMINATE 1 | GENERATE ,,3,1 | LOGIC S 1 | TERMINATE | START 1";
    assert_values(model, "AC1 = 3, N$Again = 2");
}

#[test]
fn gate_m_waits_for_a_relative_at_the_match() {
    let model = "GENERATE ,,1,1 | SPLIT 1,Copy | GATE M Meet | SAVEVALUE 1,MB$Meet | Mine MATCH Meet | TERMINATE 1 | \
        Copy ADVANCE 4 | Meet MATCH Mine | TERMINATE 1 | START 2";
    assert_values(model, "AC1 = 5, X1 = 1");
}

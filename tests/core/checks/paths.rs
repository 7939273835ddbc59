//! The checks that follow transacts through the model.

use gpss_canvas::engine::Status;
use proptest::prelude::*;

use super::{assert_clean, assert_finds, assert_mends, document, first_message, found};
use crate::engine::running::{Files, attempt};
use crate::support::seeded;

#[test]
fn blocks_that_nothing_reaches_are_one_problem() {
    assert_mends("GENERATE 5 | TERMINATE | ADVANCE 1 | TERMINATE", "check-unreached 3", "GENERATE 5 | TERMINATE");
    assert_finds("GENERATE 5 | TERMINATE | Lost ADVANCE 1 | TRANSFER ,Lost", "check-unreached 3");
    assert_finds("ADVANCE 1 | TERMINATE", "check-no-generate 1");
}

#[test]
fn blocks_are_reached_by_every_kind_of_jump() {
    assert_clean("Way FUNCTION RN1,D2 | .5,Up/1,Down | GENERATE 5 | TRANSFER FN,Way | Up TERMINATE | Down TERMINATE");
    assert_clean("GENERATE 5 | TRANSFER PICK,Up,Down | Up TERMINATE | TERMINATE | Down TERMINATE");
    assert_clean("GENERATE 5 | ASSIGN 1,1 | TRANSFER P,1,Base | Base TERMINATE | TERMINATE");
    assert_clean("GENERATE 5 | TRANSFER SBR,Sub,Home | TERMINATE | Sub ADVANCE 1 | TRANSFER P,Home,1");
    assert_clean("Level EQU 0 | Level INTEGRATE 1,5,Full | GENERATE 9 | TERMINATE | Full TERMINATE");
    assert_clean("GENERATE 5 | TRANSFER ,4 | Spare TERMINATE | TRANSFER ,Spare");
}

#[test]
fn a_transact_must_not_end_while_it_holds_a_facility() {
    assert_mends(
        "GENERATE 9 | SEIZE Desk | TRANSFER .1,,Out | RELEASE Desk | TERMINATE | Out TERMINATE",
        "check-facility-kept 6",
        "GENERATE 9 | SEIZE Desk | TRANSFER .1,,Out | RELEASE Desk | TERMINATE | Out RELEASE Desk | TERMINATE",
    );
    assert_mends(
        "GENERATE 9 | PREEMPT Desk | TERMINATE",
        "check-facility-kept 3",
        "GENERATE 9 | PREEMPT Desk | RETURN Desk | TERMINATE",
    );
    assert_finds("GENERATE 9 | SEIZE Desk | TEST L AC1,50,Out | RELEASE Desk | Out TERMINATE", "check-facility-kept 5");
}

#[test]
fn a_facility_is_followed_through_a_user_chain() {
    let model =
        |end| format!("GENERATE 9 | SEIZE Desk | LINK Line,FIFO | Go {end} | GENERATE 9 | UNLINK Line,Go | TERMINATE");
    assert_clean(&model("RELEASE Desk | TERMINATE"));
    assert_finds(&model("TERMINATE"), "check-facility-kept 4");
}

#[test]
fn branches_that_sort_holders_from_the_rest_raise_no_alarm() {
    assert_clean(
        "GENERATE 9 | ASSIGN 1,(RN1@2) | TEST E P1,1,Work | SEIZE Tool | Work ADVANCE 1 | TEST E P1,1,Out | RELEASE Tool | Out TERMINATE",
    );
    assert_clean(
        "GENERATE 9 | TEST L AC1,50,Work | SEIZE Tool | Work TEST L AC1,50,Out | RELEASE Tool | Out TERMINATE",
    );
    assert_clean("GENERATE 9 | SEIZE Tool | ASSIGN 1,Tool | RELEASE P1 | TERMINATE");
    assert_clean("GENERATE 9 | ASSIGN 1,Tool | SEIZE P1 | RELEASE Tool | TERMINATE");
    assert_clean("GENERATE 9 | PREEMPT Tool,PR,Lost,,RE | ADVANCE 20 | RETURN Tool | Lost TERMINATE");
    assert_clean("GENERATE 9 | TRANSFER SBR,Take,1 | RELEASE Tool | TERMINATE | Take SEIZE Tool | TRANSFER P,1,1");
    assert_clean("Tool EQU 3 | GENERATE 9 | SEIZE Tool | RELEASE 3 | TERMINATE");
}

#[test]
fn release_needs_a_seize() {
    assert_mends(
        "GENERATE 9 | SEIZE Desk | RELEASE Dsek | TERMINATE",
        "check-facility-not-taken 3",
        "GENERATE 9 | SEIZE Desk | RELEASE Desk | TERMINATE",
    );
    assert_finds("GENERATE 9 | RELEASE Desk | TERMINATE", "check-facility-not-taken 2");
    assert_finds(
        "GENERATE 9 | GATE NU Desk,Out | SEIZE Desk | ADVANCE 1 | Out RELEASE Desk | TERMINATE",
        "check-facility-skipped 5",
    );
    assert_finds("GENERATE 9 | SEIZE Desk | RELEASE Desk | RELEASE Desk | TERMINATE", "check-facility-not-taken 4");
    // A copy does not inherit the facility.
    assert_finds("GENERATE 9 | SEIZE Desk | SPLIT 1 | RELEASE Desk | TERMINATE", "check-facility-skipped 4");
}

#[test]
fn a_transact_must_not_seize_what_it_holds() {
    assert_finds(
        "GENERATE 9 | Redo SEIZE Desk | ADVANCE 1 | TRANSFER .1,,Redo | RELEASE Desk | TERMINATE",
        "check-seized-twice 2",
    );
    assert_clean("GENERATE 9 | Redo SEIZE Desk | ADVANCE 1 | RELEASE Desk | TRANSFER .1,,Redo | TERMINATE");
}

#[test]
fn depart_needs_a_queue() {
    assert_mends(
        "GENERATE 5 | QUEUE Row | DEPART Line | TERMINATE",
        "check-queue-not-taken 3",
        "GENERATE 5 | QUEUE Row | DEPART Row | TERMINATE",
    );
    assert_finds(
        "GENERATE 5 | TEST L Q$Line,3,Out | QUEUE Line | ADVANCE 9 | Out DEPART Line | TERMINATE",
        "check-queue-skipped 5",
    );
    assert_mends(
        "GENERATE 5 | QUEUE Line | TRANSFER .5,,Out | DEPART Line | TERMINATE | Out TERMINATE",
        "check-queue-kept 6",
        "GENERATE 5 | QUEUE Line | TRANSFER .5,,Out | DEPART Line | TERMINATE | Out DEPART Line | TERMINATE",
    );
    // A queue as a tally, and as a stock.
    assert_clean("GENERATE 5 | QUEUE Lost | TERMINATE");
    assert_clean("GENERATE 5 | QUEUE Stock | TERMINATE | GENERATE 9 | DEPART Stock | TERMINATE");
}

#[test]
fn leave_needs_an_enter() {
    assert_finds("Pool STORAGE 2 | GENERATE 5 | LEAVE Pool | TERMINATE", "check-storage-not-taken 3");
    assert_finds(
        "Pool STORAGE 2 | GENERATE 5 | GATE SNF Pool,Out | ENTER Pool | Out LEAVE Pool | TERMINATE",
        "check-storage-skipped 5",
    );
    assert_finds(
        "Pool STORAGE 2 | GENERATE 5 | ENTER Pool | TRANSFER .5,,Out | LEAVE Pool | Out TERMINATE",
        "check-storage-kept 6",
    );
    assert_clean(
        "Pool STORAGE 9 | GENERATE 5 | ENTER Pool | ADVANCE 99 | TERMINATE | GENERATE 9 | LEAVE Pool | TERMINATE",
    );
    assert_clean("Pool STORAGE 9 | GENERATE 5 | ENTER Pool,2 | LEAVE Pool | LEAVE Pool | TERMINATE");
    assert_clean("Pool STORAGE 9 | GENERATE 5 | ENTER Pool | SPLIT 1,Copy | TERMINATE | Copy LEAVE Pool | TERMINATE");
}

#[test]
fn a_parameter_must_be_set_before_it_is_read() {
    assert_mends(
        "GENERATE 5 | ADVANCE P1 | TERMINATE",
        "check-parameter-unset 2",
        "GENERATE 5 | ASSIGN 1,1 | ADVANCE P1 | TERMINATE",
    );
    assert_mends(
        "GENERATE 5 | ASSIGN Need,3 | ADVANCE P$Ned | TERMINATE",
        "check-parameter-unset 3",
        "GENERATE 5 | ASSIGN Need,3 | ADVANCE P$Need | TERMINATE",
    );
    assert_mends(
        "GENERATE 5 | ASSIGN P1+,3 | TERMINATE",
        "check-parameter-unset 2",
        "GENERATE 5 | ASSIGN 1+,3 | TERMINATE",
    );
    assert_finds("GENERATE 5 | TRANSFER .5,,Use | ASSIGN 1,3 | Use ADVANCE P1 | TERMINATE", "check-parameter-unset 4");
    assert_finds("GENERATE 5 | Turn ADVANCE 1 | LOOP Turns,Turn | TERMINATE", "check-parameter-unset 3");
    assert_finds("Cost VARIABLE 2#X*Kind | GENERATE 5 | ADVANCE V$Cost | TERMINATE", "check-parameter-unset 3");
    assert_finds("Stay TABLE MP1,1,1,9 | GENERATE 5 | TABULATE Stay | TERMINATE", "check-parameter-unset 3");
    assert_finds("GENERATE P1 | TERMINATE", "check-parameter-in-generate 1");
}

#[test]
fn every_way_of_setting_a_parameter_counts() {
    for setter in
        ["ASSIGN 1+,2", "MARK 1", "SPLIT 2,,1", "COUNT U 1,1,2", "ASSIGN 2,1 | INDEX 2,1", "ASSIGN 2,1 | ASSIGN P2,1"]
    {
        assert_clean(&format!("GENERATE 5 | {setter} | ADVANCE P1 | TERMINATE"));
    }
    assert_clean(
        "GENERATE 5 | PREEMPT Cpu,PR,Rest,1,RE | ADVANCE 1 | RETURN Cpu | TERMINATE | Rest ADVANCE P1 | TERMINATE",
    );
    assert_clean("GENERATE 5 | ASSIGN 1,1 | TEST E P1,1,Use | ASSIGN 2,3 | Use ADVANCE P2 | TERMINATE");
    // The Boolean variable is evaluated for the members.
    assert_clean(
        "Big BVARIABLE P1>3 | GENERATE 5 | ASSIGN 1,4 | LINK 1,FIFO | GENERATE 9 | UNLINK 1,Out,1,BV$Big | Out TERMINATE",
    );
}

#[test]
fn a_run_must_be_able_to_end() {
    assert_mends("GENERATE 5 | TERMINATE | START 9", "check-never-ends 2", "GENERATE 5 | TERMINATE 1 | START 9");
    assert_mends(
        "GENERATE 5 | TERMINATE | START 1",
        "check-never-ends 2",
        "GENERATE 5 | TERMINATE | GENERATE 1000 | TERMINATE 1 | START 1",
    );
    assert_mends(
        "GENERATE 5,,,4 | TERMINATE 2 | START 9",
        "check-too-few-transacts 3",
        "GENERATE 5,,,4 | TERMINATE 2 | START 8",
    );
    assert_clean("GENERATE 5,,,4 | SPLIT 2 | TERMINATE 1 | START 9");
    assert_clean("GENERATE 5 | TERMINATE");
}

#[test]
fn the_clock_must_be_able_to_move() {
    assert_finds("GENERATE 0 | TERMINATE", "check-zero-interval 1");
    assert_clean("GENERATE 0,,,3 | TERMINATE");
    assert_finds("GENERATE ,,,1 | Spin LOGIC I 1 | TRANSFER ,Spin", "check-timeless-loop 2");
    assert_clean("GENERATE ,,,1 | Spin LOGIC I 1 | ADVANCE 1 | TRANSFER ,Spin");
}

#[test]
fn the_load_of_a_server_is_reckoned_from_the_means() {
    let load = |model: &str| first_message(model).split(' ').find(|word| word.ends_with('%')).unwrap().to_owned();
    let served =
        |ahead: &str, time: &str| format!("{ahead} | Go SEIZE Desk | ADVANCE {time} | RELEASE Desk | Out TERMINATE");
    assert_eq!(load(&served("GENERATE 10,5", "12,3")), "120%");
    assert_eq!(load(&served("Gap EQU 4 | GENERATE (Exponential(1,0,Gap))", "(Uniform(1,2,10))")), "150%");
    assert_eq!(load(&served("GENERATE 10 | TRANSFER .25,,Out", "20")), "150%");
    assert_eq!(load(&served("GENERATE 10 | SPLIT 2", "5")), "150%");
    assert_eq!(load(&served("GENERATE 10 | TRANSFER ,Go | GENERATE 5", "4")), "120%");
    // The mean of the function is 0.5×1 + 0.5×3.
    assert_eq!(load(&served("Size FUNCTION RN1,D2 | .5,1/1,3 | GENERATE 10", "7,FN$Size")), "140%");
    // Half come back, so each is served twice.
    assert_eq!(load("GENERATE 10 | Go SEIZE Desk | ADVANCE 6 | RELEASE Desk | TRANSFER .5,,Go | TERMINATE"), "120%");

    assert_clean(&served("GENERATE 10", "10"));
    assert_clean(&served("GENERATE 10,,,50", "12"));
    assert_clean(&served("GENERATE 10 | GATE NU Desk,Out", "12"));
}

#[test]
fn an_overloaded_storage_can_be_enlarged() {
    let model = |capacity| {
        format!("Pool STORAGE {capacity} | GENERATE 2 | ENTER Pool,2 | ADVANCE 5 | LEAVE Pool,2 | TERMINATE")
    };
    assert_mends(&model(4), "check-overloaded 3", &model(6));
}

#[test]
fn a_server_behind_an_overloaded_one_is_not_blamed() {
    assert_finds(
        "GENERATE 5 | SEIZE 1 | ADVANCE 9 | RELEASE 1 | SEIZE 2 | ADVANCE 7 | RELEASE 2 | TERMINATE",
        "check-overloaded 2",
    );
}

#[test]
fn a_half_typed_line_raises_no_other_alarm() {
    assert_eq!(found(&document("GENERATE 9 | SEIZE Desk | RELE | TERMINATE")).len(), 1);
}

#[test]
fn a_slip_at_the_end_of_a_large_model_is_found() {
    let station = |n| {
        format!(
            "GENERATE 9 | ASSIGN Job{n},2 | QUEUE Row{n} | SEIZE Desk{n} | DEPART Row{n} | ADVANCE P$Job{n} | RELEASE Desk{n} | TERMINATE | "
        )
    };
    let model: String = (0..625).map(station).collect();
    assert_finds(&(model + "GENERATE 9 | SEIZE Last | TERMINATE"), "check-facility-kept 5003");
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Where chance alone decides, every path is taken sooner or later, so the checks can be exactly right.
    #[test]
    fn warnings_foretell_error_stops(steps in prop::collection::vec((0..6_usize, 1..3, 1..4_usize), 0..7)) {
        let block = |(at, (kind, entity, leap)): (usize, &(usize, i32, usize))| match kind {
            0 => format!("At{at} SEIZE {entity}"),
            1 => format!("At{at} RELEASE {entity}"),
            2 => format!("At{at} ASSIGN {entity},1"),
            3 => format!("At{at} SAVEVALUE 1,P{entity}"),
            _ => format!("At{at} TRANSFER .5,,At{}", (at + 1 + leap).min(steps.len())),
        };
        let blocks: Vec<_> = steps.iter().enumerate().map(block).collect();
        let model = format!("GENERATE 1,,,400 | {} | At{} TERMINATE 1 | START 400", blocks.join(" | "), steps.len());
        let stops = matches!(attempt(&model, Files::default()).status, Status::Failed(_));
        prop_assert_eq!(!found(&document(&model)).is_empty(), stops, "{}", model);
    }
}

#[test]
fn a_search_that_runs_out_of_effort_stays_silent() {
    let each = |verb| (0..600).map(|number| format!("{verb} Desk{number} | ")).collect::<String>();
    assert_clean(&format!("GENERATE 9 | {}ADVANCE 1 | {}TERMINATE", each("SEIZE"), each("RELEASE")));
    // Followed naively, this takes 2^60 steps.
    let doubling: String = (0..60).map(|n| format!("Var{} VARIABLE V$Var{n}+V$Var{n} | ", n + 1)).collect();
    assert_clean(&format!("Var0 VARIABLE Q1 | {doubling}GENERATE V$Var60 | QUEUE 1 | TEST E V$Var60,1 | TERMINATE"));
    assert_clean("Self VARIABLE V$Self | GENERATE V$Self | TERMINATE");
}

#[test]
fn a_chain_that_only_its_own_members_unlink_holds_everybody() {
    let model = |link| {
        format!("GENERATE 10 | LINK {link} | Go SEIZE Desk | ADVANCE 5 | RELEASE Desk | UNLINK Line,Go,1 | TERMINATE 1")
    };
    assert_mends(&model("Line,FIFO"), "check-all-parked 2", &model("Line,FIFO,Go"));
    assert_clean(&format!("{} | GENERATE 50 | UNLINK Line,Go,1 | TERMINATE", model("Line,FIFO")));
    assert_clean(&model("Line,FIFO").replace("LINK Line,FIFO", "GATE U Desk,Go | LINK Line,FIFO"));
}

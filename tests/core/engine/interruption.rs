//! PREEMPT, FUNAVAIL, SUNAVAIL, DISPLACE and EXECUTE, on timetables small enough to work out on paper.

use super::running::{assert_stops_at, assert_values};

/// Transact 1 takes Cpu at time 1 for 10 units, beside `others`. The run ends at 100.
fn beside_job(others: &str) -> String {
    format!(
        "GENERATE ,,1,1 | SEIZE Cpu | Work ADVANCE 10 | RELEASE Cpu | SAVEVALUE Job,AC1 | TERMINATE | {others} | \
         GENERATE 100 | TERMINATE 1 | START 1"
    )
}

/// Comes at `time` with `priority`, takes Cpu by `block` for 3 units, and notes when it is done.
fn visitor(name: &str, time: u32, priority: u32, block: &str) -> String {
    format!("GENERATE ,,{time},1,{priority} | {block} | ADVANCE 3 | RETURN Cpu | SAVEVALUE {name},AC1 | TERMINATE")
}

/// Cpu is out from 4 to 10.
fn outage(operands: &str) -> String {
    format!("GENERATE ,,4,1 | FUNAVAIL Cpu{operands} | ADVANCE 6 | FAVAIL Cpu | TERMINATE")
}

const MOVED: &str = "Moved SAVEVALUE Moves+,1 | SAVEVALUE When,AC1 | TERMINATE";
const MOVED_WITH_REST: &str = "Moved SAVEVALUE Rest,P$Rest | SAVEVALUE When,AC1 | TERMINATE";

#[test]
fn a_preempted_owner_finishes_afterwards() {
    let model = beside_job(&visitor("Rush", 4, 0, "PREEMPT Cpu"));
    assert_values(&model, "X$Rush = 7, X$Job = 14, FC$Cpu = 2, FR$Cpu = 130, FT$Cpu = 6.5");
}

#[test]
fn priority_mode_needs_a_strictly_higher_priority() {
    assert_values(&beside_job(&visitor("Rush", 4, 0, "PREEMPT Cpu,PR")), "X$Job = 11, X$Rush = 14");
}

#[test]
fn a_second_interrupt_is_pending_and_goes_before_the_interrupted() {
    let others =
        [visitor("One", 4, 0, "PREEMPT Cpu"), visitor("Two", 5, 9, "PREEMPT Cpu"), visitor("Plain", 2, 9, "SEIZE Cpu")];
    assert_values(&beside_job(&others.join(" | ")), "X$One = 7, X$Two = 10, X$Job = 17, X$Plain = 20");
}

#[test]
fn preemptions_by_priority_nest() {
    let others = [visitor("One", 4, 1, "PREEMPT Cpu,PR"), visitor("Two", 5, 2, "PREEMPT Cpu,PR")];
    assert_values(&beside_job(&others.join(" | ")), "X$Two = 8, X$One = 10, X$Job = 17, FC$Cpu = 3");
}

#[test]
fn only_interrupt_mode_sets_fi() {
    let watched = |block| {
        beside_job(&format!("{} | GENERATE ,,5,1 | SAVEVALUE Seen,FI$Cpu | TERMINATE", visitor("Rush", 4, 1, block)))
    };
    assert_values(&watched("PREEMPT Cpu"), "X$Seen = 1");
    assert_values(&watched("PREEMPT Cpu,PR"), "X$Seen = 0");
}

#[test]
fn a_removed_victim_leaves_with_its_remaining_time() {
    let rush = visitor("Rush", 4, 0, "PREEMPT Cpu,,Moved,Rest,RE");
    assert_values(
        &beside_job(&format!("{rush} | {MOVED_WITH_REST}")),
        "X$Rest = 7, X$When = 4, X$Job = 0, FR$Cpu = 60",
    );
    assert_stops_at(&beside_job(&format!("{rush} | Moved RELEASE Cpu | TERMINATE")), 4.0);
}

#[test]
fn a_redirected_victim_cannot_spend_time_until_it_has_the_facility_back() {
    let rush = visitor("Rush", 4, 0, "PREEMPT Cpu,,Moved");
    let moved =
        |time| beside_job(&format!("{rush} | Moved ADVANCE {time} | RELEASE Cpu | SAVEVALUE When,AC1 | TERMINATE"));
    assert_values(&moved(2), "X$When = 9, FR$Cpu = 80");
    assert_values(&moved(0), "X$When = 4, X$Rush = 7, F$Cpu = 0");
}

#[test]
fn a_transact_preempted_at_two_facilities_resumes_after_both() {
    let model = "GENERATE ,,1,1 | SEIZE 1 | SEIZE 2 | ADVANCE 10 | RELEASE 1 | RELEASE 2 | TERMINATE 1 | \
        GENERATE ,,4,1 | PREEMPT 1 | ADVANCE 3 | RETURN 1 | TERMINATE | \
        GENERATE ,,5,1 | PREEMPT 2 | ADVANCE 4 | RETURN 2 | TERMINATE | START 1";
    assert_values(model, "AC1 = 16");
}

#[test]
fn preempting_oneself_is_an_error() {
    assert_stops_at("GENERATE 3 | SEIZE 1 | PREEMPT 1 | TERMINATE 1 | START 1", 3.0);
}

#[test]
fn an_outage_suspends_the_owner_and_is_not_busy_time() {
    assert_values(&beside_job(&outage("")), "X$Job = 17, FR$Cpu = 100, FC$Cpu = 1");
}

#[test]
fn an_owner_may_carry_on_or_be_removed() {
    assert_values(&beside_job(&outage(",CO")), "X$Job = 11, FR$Cpu = 100");
    assert_values(
        &beside_job(&format!("{} | {MOVED_WITH_REST}", outage(",RE,Moved,Rest"))),
        "X$Rest = 7, X$When = 4, FR$Cpu = 30",
    );
}

#[test]
fn those_who_wait_may_be_sent_away_or_served_during_an_outage() {
    let (early, late) = (visitor("Early", 2, 0, "SEIZE Cpu"), visitor("Late", 5, 0, "SEIZE Cpu"));
    let with = |operands| beside_job(&format!("{early} | {late} | {} | {MOVED}", outage(operands)));
    assert_values(&with(",,,,,,RE,Moved"), "X$Moves = 1, X$When = 4, X$Early = 0, X$Job = 17, X$Late = 20");
    assert_values(&with(",RE,Moved,,,,CO"), "X$Early = 7, X$Late = 13");
    assert_values(&with(",RE,Moved"), "X$Early = 13, X$Late = 16");
}

#[test]
fn an_outage_deals_with_the_interrupted_separately() {
    let rush = visitor("Rush", 2, 0, "PREEMPT Cpu");
    let with = |operands| beside_job(&format!("{rush} | {} | {MOVED}", outage(operands)));
    // The job has 9 units left from time 2.
    assert_values(&with(",CO"), "X$Rush = 5, X$Job = 19");
    assert_values(&with(",CO,,,CO"), "X$Rush = 5, X$Job = 14");
    assert_values(&with(",CO,,,RE,Moved"), "X$Rush = 5, X$When = 4, X$Job = 0");
}

#[test]
fn a_second_funavail_does_nothing() {
    let again = format!("{} | GENERATE ,,5,1 | FUNAVAIL Cpu,RE,Moved | TERMINATE | {MOVED}", outage(",CO"));
    assert_values(&beside_job(&again), "X$Job = 11, X$Moves = 0");
}

#[test]
fn a_closed_storage_lets_holders_leave_and_admits_by_first_fit() {
    let model = "Pool STORAGE 3 | GENERATE ,,1,1 | ENTER Pool | ADVANCE 20 | LEAVE Pool | TERMINATE | \
        GENERATE ,,2,1 | SUNAVAIL Pool | ADVANCE 8 | SAVAIL Pool | TERMINATE | \
        GENERATE ,,3,1 | ENTER Pool,3 | TERMINATE 1 | \
        GENERATE ,,4,1 | ENTER Pool,2 | SAVEVALUE Small,AC1 | LEAVE Pool,2 | TERMINATE | START 1";
    assert_values(model, "X$Small = 10, AC1 = 21, SC$Pool = 6");
}

#[test]
fn a_displaced_transact_keeps_its_facility() {
    let model = beside_job(
        "GENERATE ,,4,1 | DISPLACE 1,Off,Rest | TERMINATE | Off RELEASE Cpu | SAVEVALUE Rest,P$Rest | TERMINATE",
    );
    assert_values(&model, "X$Rest = 7, X$Job = 0, FR$Cpu = 30, W$Work = 0");
}

#[test]
fn displace_takes_a_transact_off_any_chain() {
    for (waits, left) in [
        ("SEIZE Cpu", "FC$Cpu = 1"),
        ("LINK Line,FIFO", "CH$Line = 0"),
        ("TEST E F$Cpu,0", "X$Passed = 0"),
        ("ASSEMBLE 2", "X$Passed = 0"),
    ] {
        let others = format!(
            "GENERATE ,,2,1 | {waits} | SAVEVALUE Passed,1 | TERMINATE | GENERATE ,,4,1 | DISPLACE 2,Moved | TERMINATE | {MOVED}"
        );
        assert_values(&beside_job(&others), &format!("X$Moves = 1, X$When = 4, {left}"));
    }
}

#[test]
fn displacing_nobody_takes_the_other_exit() {
    assert_values(
        &beside_job(&format!("GENERATE ,,4,1 | DISPLACE 77,Work,,Moved | TERMINATE | {MOVED}")),
        "X$When = 4, X$Job = 11",
    );
}

#[test]
fn execute_waits_as_the_other_block_would_and_goes_on_from_itself() {
    let others = "GENERATE ,,2,1 | EXECUTE 2 | Here EXECUTE Work | RELEASE Cpu | SAVEVALUE When,AC1 | TERMINATE";
    assert_values(&beside_job(others), "X$Job = 11, X$When = 21, N$Work = 1, N$Here = 1, N2 = 1, FC$Cpu = 2");
    assert_stops_at("GENERATE 2 | EXECUTE 1 | TERMINATE 1 | START 1", 2.0);
}

#[test]
fn a_preempt_that_found_the_facility_idle_can_itself_be_interrupted() {
    // They come at 1, 2 and 3 for 10 each. The second interrupts the first, and the third waits for the second.
    let model = "GENERATE 1,,,3 | PREEMPT 1 | ADVANCE 10 | RETURN 1 | SAVEVALUE XN1,AC1 | TERMINATE 1 | START 3";
    assert_values(model, "X1 = 31, X2 = 12, X3 = 22");
}

//! No model can make a run hang or take all memory.

use gpss_canvas::engine::*;

use super::running::assert_values;
use super::simulation;

const SMALL: Limits = Limits { transacts: 5_000, work_at_one_instant: 150_000, state_bytes: 4 << 20 };

/// The key of the reason for which the model stops.
#[track_caller]
fn refusal(model: &str, limits: Limits) -> String {
    match simulation(model).with_limits(limits).run_to_end(&mut NoHost) {
        Status::Failed(stop) => format!("{:?}", stop.message),
        other => panic!("{model}: {other:?}"),
    }
}

fn once(definitions: &str, blocks: &str) -> String {
    format!("{definitions} | GENERATE 1 | {blocks} | TERMINATE 1 | START 1")
}

#[test]
fn sizes_are_refused_before_anything_is_made() {
    for (model, key) in [
        (once("", "SPLIT 1000000000"), "run-too-many-transacts"),
        (once("", &format!("SPLIT {MAX_TRANSACTS}")), "run-too-many-transacts"),
        (format!("Grid MATRIX ,{MAX_MATRIX_CELLS},2"), "run-matrix-too-large"),
        ("Grid MATRIX ,99999,99999,99999,99999,99999,99999".into(), "run-matrix-too-large"),
        (format!("Times TABLE M1,0,1,{}", MAX_TABLE_CLASSES + 1), "run-table-too-large"),
        (format!("SHOW Copies(\"ab\",{MAX_TEXT_BYTES})"), "run-text-too-long"),
        ("SHOW Place(\"a\",\"b\",1e18)".into(), "run-text-too-long"),
        (once("", "ASSIGN 1,\"a\" | Grow ASSIGN 1,(Catenate(P1,P1)) | TRANSFER ,Grow"), "run-text-too-long"),
        (once("", &format!("OPEN \"\" | SEEK {} | WRITE 1", MAX_STREAM_LINES + 1)), "run-too-many-lines"),
    ] {
        assert!(refusal(&model, Limits::default()).contains(key), "{model}");
    }
}

#[test]
fn definitions_cannot_recurse_for_ever() {
    for (model, key) in [
        ("Ping VARIABLE V$Pong+1 | Pong VARIABLE V$Ping | SHOW V$Ping", "run-too-deep"),
        ("Self VARIABLE V$Self | SHOW V$Self", "run-too-deep"),
        ("Self FUNCTION FN$Self,D1 | 1,1 | SHOW FN$Self", "run-too-deep"),
        ("Self VARIABLE Abs(Length(Trim(Uniform(1,0,V$Self)))) | SHOW V$Self", "run-too-deep"),
        ("Down VARIABLE Up() | PROCEDURE Up() RETURN V$Down; | SHOW Up()", "run-too-deep"),
        ("PROCEDURE Again() RETURN Again(); | SHOW Again()", "run-recursion"),
    ] {
        assert!(refusal(model, Limits::default()).contains(key), "{model}");
    }
    let deep = format!("Depth({}) = {0}", MAX_CALL_DEPTH - 1);
    assert_values("PROCEDURE Depth(Left) IF (Left > 0) THEN RETURN Depth(Left - 1) + 1;", &deep);
}

#[test]
fn loops_that_take_no_time_are_stopped() {
    let doubling: String = (1..60).map(|n| format!("Sum{n} VARIABLE V$Sum{0}+V$Sum{0} | ", n + 1)).collect();
    for model in [
        "GENERATE 0 | TERMINATE | START 1".into(),
        once("", "Spin TRANSFER ,Spin"),
        once("", "Spin BUFFER | TRANSFER ,Spin"),
        once("", "COUNT L 1,1,2000000000,0,RN"),
        once("PROCEDURE Spin() WHILE (1) DO ;", "PLUS (Spin())"),
        "EXPERIMENT Spin() Top: GOTO Top; | CONDUCT".into(),
        "EXPERIMENT Spin() WHILE (1) DO DoCommand(\"RESET\"); | CONDUCT".into(),
        format!("{doubling}Sum60 VARIABLE 1 | SHOW V$Sum1"),
    ] {
        assert!(
            refusal(&model, Limits { state_bytes: MAX_STATE_BYTES, ..SMALL }).contains("clock-stands-still"),
            "{model}"
        );
    }
}

#[test]
fn a_long_operand_counts_as_more_work_than_a_short_one() {
    let points: String = (1..=2000).map(|x| format!("/{x},1")).collect();
    let function =
        format!("Long FUNCTION P1,D2001 | 0,1{points} | PROCEDURE Sum(Term) RETURN {}0;", "Term+".repeat(400));
    let entries = |operand: &str| {
        let model = once(&function, &format!("ASSIGN 1,1 | Spin ASSIGN 2,{operand} | TRANSFER ,Spin"));
        let mut simulation = simulation(&model).with_limits(SMALL);
        assert!(format!("{:?}", simulation.run_to_end(&mut NoHost)).contains("clock-stands-still"));
        simulation.view().block_counts(3).entries
    };
    // Two entries a round, and a check after every 65,536.
    assert!(entries("(P1+P1#2)") >= SMALL.work_at_one_instant / 2);
    assert!(entries("FN$Long") < entries("(P1+P1#2)"));
    // Four hundred operators are fifty units.
    for operand in [format!("({}0)", "P1+".repeat(400)), "(Sum(P1))".to_owned()] {
        assert!(entries(&operand) <= 2 * SMALL.work_at_one_instant / 50, "{operand}");
    }
}

#[test]
fn counting_down_at_one_instant_is_progress() {
    assert_eq!(
        simulation("GENERATE 0 | TERMINATE 1 | START 200000").with_limits(SMALL).run_to_end(&mut NoHost),
        Status::Finished
    );
}

#[test]
fn growth_without_end_is_stopped() {
    let limits = Limits { work_at_one_instant: MAX_WORK_AT_ONE_INSTANT, ..SMALL };
    assert!(refusal("GENERATE 0 | LINK 1,FIFO | START 1", limits).contains("run-too-many-transacts"));
    for block in ["SAVEVALUE XN1,1", "JOIN 1,(XN1#1.5) | JOIN 2,XN1", "SAVEVALUE (XN1@100+1),(Copies(\"a\",99999))"] {
        assert!(refusal(&format!("GENERATE 1 | {block} | TERMINATE | START 1"), limits).contains("run-out-of-memory"));
    }
}

#[test]
fn huge_numbers_cost_no_memory() {
    let size = |n: u32| {
        let blocks = format!("SEIZE {n} | QUEUE {n} | ASSIGN {n},RN{n} | SAVEVALUE {n},P{n} | JOIN {n} | RELEASE {n}");
        let mut simulation = simulation(&once("", &blocks));
        assert_eq!(simulation.run_to_end(&mut NoHost), Status::Finished);
        simulation.size_in_bytes()
    };
    assert!(size(2_000_000_000) < size(1) + 1000);
}

#[test]
fn an_experiment_returns_to_its_caller_and_can_be_halted() {
    for body in [";", "DoCommand(\"START 1000000000\");"] {
        let mut simulation =
            simulation(&format!("GENERATE 1 | TERMINATE 1 | EXPERIMENT Long() WHILE (1) DO {body} | CONDUCT"));
        assert_eq!(simulation.run(100, None, &mut NoHost), Status::Running);
        assert!(simulation.send("RESET", &mut NoHost).is_err());
        simulation.send("HALT", &mut NoHost).unwrap();
        assert_eq!(simulation.run(100, None, &mut NoHost), Status::Halted);
    }
}

#[test]
fn a_long_call_from_a_block_can_be_cancelled() {
    struct Impatient;
    impl Host for Impatient {
        fn read(&mut self, name: &str) -> Result<Option<String>, FileFault> {
            NoHost.read(name)
        }
        fn write(&mut self, name: &str, text: &str) -> Result<(), FileFault> {
            NoHost.write(name, text)
        }
        fn date_time(&mut self) -> String {
            NoHost.date_time()
        }
        fn is_cancelled(&mut self) -> bool {
            true
        }
    }
    let status = simulation(&once("PROCEDURE Spin() WHILE (1) DO ;", "PLUS (Spin())")).run_to_end(&mut Impatient);
    assert!(format!("{status:?}").contains("run-cancelled"), "{status:?}");
}

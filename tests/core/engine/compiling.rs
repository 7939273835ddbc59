//! What the compiler refuses, where it says so, and its options.

use std::assert_matches;

use gpss_canvas::compile::{Compiled, MAX_BLOCKS, MAX_INCLUDE_DEPTH, MAX_INCLUDED_BYTES, Options, compile};
use gpss_canvas::diagnostic::{Field, Message};
use gpss_canvas::engine::{NoHost, Output, Simulation, Status};
use gpss_canvas::i18n::Locale;
use gpss_canvas::message;

use super::running::run;
use super::{document, program};

#[test]
fn each_error_names_its_statement_and_field() {
    use Field::*;
    for (model, key, line, field) in [
        ("GENERATE 1 | ??? | TERMINATE", "unwired-exit", 0, Exit),
        ("GENERATE 1 | ADVANCE 1", "falls-off-the-end", 1, Exit),
        ("GENERATE 1 | GENERATE 1 | TERMINATE", "flows-into-generate", 0, Exit),
        ("GENERATE 1 | TRANSFER ,Nowhere", "unknown-label", 1, Operand(1)),
        ("Twice TERMINATE | Twice TERMINATE", "duplicate-label", 1, Label),
        ("SEIZE | TERMINATE", "missing-operand", 0, Operand(0)),
        ("GENERATE ,,5 | TERMINATE", "missing-operand", 0, Operand(0)),
        ("PREEMPT 1,,,,RE | TERMINATE", "missing-operand", 0, Operand(2)),
        ("Go UNLINK 1,Go,1,,5 | TERMINATE", "missing-operand", 0, Operand(3)),
        ("Go UNLINK 1,Go,1,BACK,5 | TERMINATE", "operand-has-no-use", 0, Operand(4)),
        ("SELECT MIN 1,1,3 | TERMINATE", "missing-operand", 0, Operand(4)),
        ("SELECT MIN 1,1,3,,Q1 | TERMINATE", "bad-sna-class", 0, Operand(4)),
        ("TERMINATE 1,2", "surplus-operand", 0, Operand(1)),
        ("PRIORITY 1,LATER | TERMINATE", "bad-keyword", 0, Operand(1)),
        ("ENTER Pool | TERMINATE", "undefined-entity", 0, Operand(0)),
        ("ADVANCE 5,FN$Curve | TERMINATE", "undefined-entity", 0, Operand(1)),
        ("ADVANCE (Slow(1)) | TERMINATE", "unknown-procedure", 0, Operand(0)),
        ("ADVANCE (Exponential(1,5)) | TERMINATE", "wrong-argument-count", 0, Operand(0)),
        ("PLUS (Call(\"a.dll\",\"f\")) | TERMINATE", "native-call", 0, Operand(0)),
        ("GENERATE 1 | TRANSFER ,Go | Go ENTER Pool | TERMINATE", "undefined-entity", 2, Operand(0)),
        ("GENERATE 1 | TEST E 1,1,Go | TERMINATE | Go TRANSFER ,Nowhere", "unknown-label", 3, Operand(1)),
        ("PROCEDURE Slow() RETURN 1+; | GENERATE (Slow()) | TERMINATE", "syntax-unexpected", 0, Whole),
        ("GENERATE 1 | TERMINATE | ADVANCE (Q(Line)) | TERMINATE", "unknown-procedure", 2, Operand(0)),
        ("STORAGE 5", "missing-label", 0, Label),
        ("Curve FUNCTION RN1,K1 | 1,1", "bad-function-type", 0, Operand(1)),
        ("Curve FUNCTION RN1,D3 | .5,1/1,2", "wrong-point-count", 0, Operand(1)),
        ("Curve FUNCTION RN1,D2 | .5,1/.4,2", "point-out-of-order", 0, Point(1)),
        ("Curve FUNCTION P1,L2 | 1,1/3,2", "point-not-in-list-order", 0, Point(1)),
        ("INITIAL Q1,5", "bad-initial-target", 0, Operand(0)),
        ("PROCEDURE Jump() GOTO Away;", "unknown-goto-label", 0, Whole),
        ("EXPERIMENT Study() RETURN; | SHOW Study()", "experiment-called", 1, Operand(0)),
    ] {
        let document = document(model);
        let compiled = compile(&document, Options::default());
        let [error] = &compiled.diagnostics[..] else { panic!("{model}: {:?}", compiled.diagnostics) };
        let place = error.place.as_ref().unwrap();
        assert_eq!((&*error.message.key, document.index_of(place.statement), place.field), (key, Some(line), field));
        assert!(compiled.program.is_none(), "{model}");
        assert!(Locale::ALL.iter().all(|locale| !locale.text(&error.message).contains(['{', '}'])), "{model}");
    }
}

#[test]
fn what_may_never_happen_does_not_keep_a_model_from_running() {
    for model in
        ["Spare VARIABLE FN$Missing", "Top GENERATE 1 | TERMINATE | ADVANCE 1", "GENERATE 1 | Top TEST E 1,2,Top"]
    {
        let compiled = compile(&document(model), Options::default());
        assert!(compiled.program.is_some() && compiled.diagnostics.len() == 1, "{model}: {:?}", compiled.diagnostics);
    }
}

#[test]
fn a_faulty_block_that_no_transact_takes_is_only_warned_of() {
    for (spare, key) in [
        ("Lost TABULATE Times | TERMINATE", "undefined-entity"),
        ("Lost ADVANCE (Slow(1)) | TERMINATE", "unknown-procedure"),
        ("Lost SAVEVALUE 1+,1 | GENERATE 100 | TERMINATE", "flows-into-generate"),
        ("Lost TERMINATE | GENERATE ,,,1 | GATE LS Never", "falls-off-the-end"),
        ("Lost TERMINATE | TRANSFER ,Nowhere", "unknown-label"),
        ("Lost TERMINATE | START 1 | END | START 7", "after-end"),
    ] {
        let model = document(&format!("GENERATE 10 | TEST L Q1,5,Lost | TERMINATE 1 | {spare} | START 1"));
        let compiled = compile(&model, Options::default());
        assert_eq!(compiled.diagnostics.iter().map(|warning| &*warning.message.key).collect::<Vec<_>>(), [key]);
        assert_eq!(end_time(compiled), 10.0, "{spare}");
    }
}

fn end_time(compiled: Compiled) -> f64 {
    let mut simulation = Simulation::new(&compiled.program.unwrap(), None);
    assert_eq!(simulation.run_to_end(&mut NoHost), Status::Finished);
    simulation.view().clock()
}

#[test]
fn settings_replace_values_and_commands_come_last() {
    let model = document("Gap EQU 5 | GENERATE Gap | TERMINATE 1 | END | START 100");
    let commands = ["START 3".to_owned()];
    let with = |name: &str| {
        compile(&model, Options { commands: &commands, settings: &[(name.into(), "7".into())], includes: None })
    };
    assert_eq!(end_time(with("gap")), 21.0);
    assert_eq!(with("Gaps").diagnostics.last().unwrap().message.key, "unknown-setting");
}

#[test]
fn a_block_added_after_a_start_acts_once_between_the_runs() {
    let model = document("Ends MATRIX ,1,2 | GENERATE 5 | TERMINATE 1");
    let runs =
        "START 2,NP\nMSAVEVALUE Ends,1,1,AC1\nCLEAR OFF\nSTART 3,NP\nMSAVEVALUE Ends,1,2,AC1\nSHOW Ends[1,1]#Ends[1,2]";
    let commands = ["INCLUDE \"runs.txt\"".to_owned()];
    let options = Options { commands: &commands, settings: &[], includes: Some(&|_| Ok(runs.into())) };
    let program = compile(&model, options).program.unwrap();
    let mut simulation = Simulation::new(&program, None);
    assert_eq!((program.block_count(), simulation.run_to_end(&mut NoHost)), (2, Status::Finished));
    assert!(format!("{:?}", simulation.take_outputs()).contains("Number(150.0)"));
    for needs_transact in ["ASSIGN 1,1", "SAVEVALUE 1,P1", "CLOSE 1", "SEIZE 1"] {
        assert!(simulation.send(needs_transact, &mut NoHost).is_err(), "{needs_transact}");
    }
}

fn including(source: &dyn Fn(&str) -> Result<String, Message>) -> Compiled {
    compile(&document("GENERATE 5 | INCLUDE \"a\" | START 2"), Options { includes: Some(source), ..Options::default() })
}

#[test]
fn an_included_file_stands_in_the_place_of_its_include() {
    let compiled = including(&|_| Ok("ADVANCE 1\nTERMINATE 1".into()));
    let program = compiled.program.as_ref().unwrap();
    assert_eq!(program.block_statement(2), program.block_statement(3));
    assert_eq!(end_time(compiled), 11.0);
    let faulty = including(&|_| Ok("\nSEIZE\nTERMINATE 1".into()));
    assert!(Locale::English.text(&faulty.diagnostics[0].message).starts_with("a, line 2: SEIZE needs operand A"));
}

#[test]
fn includes_are_bounded() {
    let said = |compiled: Compiled| format!("{:?}", compiled.diagnostics);
    assert!(said(including(&|_| Ok("INCLUDE \"a\"".into()))).contains("include-cycle"));
    let nested = |depth| {
        move |name: &str| Ok(if name.len() < depth { format!("INCLUDE \"{name}a\"") } else { "TERMINATE 1".into() })
    };
    assert!(including(&nested(MAX_INCLUDE_DEPTH)).program.is_some());
    assert!(said(including(&nested(MAX_INCLUDE_DEPTH + 1))).contains("include-too-deep"));
    assert!(said(including(&|_| Ok(" ".repeat(MAX_INCLUDED_BYTES)))).contains("include-too-large"));
    assert!(said(including(&|_| Err(message!("no-such-file")))).contains("no-such-file"));
}

#[test]
fn too_many_blocks_are_refused() {
    let mut document = document("TERMINATE");
    let entry = document.entries()[0].clone();
    let copies = (0..=MAX_BLOCKS).map(|_| document.new_entry((*entry.statement).clone())).collect();
    document.set_entries(copies);
    assert_eq!(compile(&document, Options::default()).diagnostics[0].message.key, "too-many-blocks");
}

#[test]
fn a_generated_experiment_can_tell_which_runs_have_no_result() {
    let model = "Yields MATRIX ,1,2 | INITIAL Yields,UNSPECIFIED | INITIAL MX$Yields(1,2),2.5";
    let shown = run(&format!("{model} | SHOW Catenate(DataType(Yields[1,1]),DataType(Yields[1,2]))")).outputs;
    assert!(format!("{shown:?}").contains("UNSPECIFIEDREAL"), "{shown:?}");
}

#[test]
fn a_show_that_fails_before_the_run_does_not_cancel_it() {
    let outputs = run("GENERATE 5 | TERMINATE 1 | START 1 | SHOW N2/N1").outputs;
    assert_matches!(&outputs[..], [Output::Journal(_), Output::Report(report)] if report.end_time == 5.0);
}

#[test]
fn show_and_halt_in_a_file_do_not_wait_for_the_run() {
    let shown = run("Gap EQU 5 | GENERATE Gap | TERMINATE 1 | START 1 | SHOW AC1+Gap").outputs;
    assert!(
        matches!(&shown[..], [Output::Shown { value, .. }, Output::Report(_)] if format!("{value:?}") == "Number(5.0)")
    );
    run("GENERATE 5 | TERMINATE 1 | START 1 | HALT").assert("AC1 = 0");
}

#[test]
fn a_run_that_cannot_end_is_known_beforehand() {
    let verdict = |model: &str| program(model).endless_run().map(|error| error.message.key);
    assert_eq!(verdict("GENERATE 1 | TERMINATE 0 | START 1").unwrap(), "endless-no-terminate");
    assert_eq!(verdict("GENERATE 1 | TERMINATE | TERMINATE 1 | START 1").unwrap(), "endless-terminate-unreached");
    assert_eq!(verdict("GENERATE 1 | TRANSFER P,1 | TERMINATE P2 | START 1"), None);
    assert_eq!(verdict("GENERATE 1 | TERMINATE | STEP 5"), None);
}

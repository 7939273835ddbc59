//! Fixes for the errors of the parser and the compiler.

use gpss_canvas::i18n::Locale;
use proptest::prelude::*;

use gpss_canvas::checks::check;
use gpss_canvas::compile::{Options, compile};

use super::{assert_mends, document, found, one_line, problems};
use crate::support::seeded;

/// The model after the fix of its first error, which must leave no error.
#[track_caller]
fn mended(model: &str) -> String {
    let mut document = document(model);
    let first = problems(&document).remove(0);
    assert!(first.diagnostic.is_error(), "{first:?}");
    first.fix.unwrap_or_else(|| panic!("no fix for {:?}", first.diagnostic)).apply(&mut document);
    assert!(!problems(&document).iter().any(|problem| problem.diagnostic.is_error()), "{:?}", found(&document));
    one_line(&document)
}

#[test]
fn a_loose_end_gets_a_terminate() {
    assert_eq!(mended("GENERATE 5 | ADVANCE 1"), "GENERATE 5 | ADVANCE 1 | TERMINATE");
    assert_eq!(mended("GENERATE 5 | GENERATE 9 | TERMINATE"), "GENERATE 5 | TERMINATE | GENERATE 9 | TERMINATE");
    assert_eq!(mended("GENERATE 5 | ??? | Out TERMINATE"), "GENERATE 5 | TERMINATE | Out TERMINATE");
}

#[test]
fn an_unknown_label_suggests_the_nearest() {
    let model = |label| format!("GENERATE 5 | TRANSFER .5,,{label} | TERMINATE | Leaving TERMINATE");
    assert_mends(&model("Laeving"), "unknown-label 2", &model("Leaving"));
    let hint = problems(&document(&model("Laeving"))).remove(0).diagnostic.hint.unwrap();
    assert_eq!(Locale::English.text(&hint), "Did you mean Leaving?");
    assert_eq!(problems(&document(&model("Elsewhere")))[0].fix, None);
}

#[test]
fn a_missing_definition_is_added_or_respelt() {
    let blocks = |name| format!("GENERATE 5 | ENTER {name} | TERMINATE");
    assert_eq!(mended(&blocks("Pool")), format!("Pool STORAGE 1 | {}", blocks("Pool")));
    assert_eq!(mended(&format!("Pool STORAGE 2 | {}", blocks("Pol"))), format!("Pool STORAGE 2 | {}", blocks("Pool")));
    assert_eq!(
        mended(&format!("Pool1 STORAGE 2 | {}", blocks("Pool2"))),
        format!("Pool1 STORAGE 2 | Pool2 STORAGE 1 | {}", blocks("Pool2"))
    );
    for (block, verb) in [
        ("TABULATE Thing", "TABLE"),
        ("ADVANCE FN$Thing", "FUNCTION"),
        ("ADVANCE V$Thing", "VARIABLE"),
        ("ADVANCE BV$Thing", "BVARIABLE"),
        ("MSAVEVALUE Thing+,1,1,1", "MATRIX"),
    ] {
        assert!(mended(&format!("GENERATE 5 | {block} | TERMINATE")).starts_with(&format!("Thing {verb}")));
    }
}

#[test]
fn slips_of_the_keyboard_are_retyped() {
    let model = |line| format!("GENERATE 5 | {line} | Out TERMINATE");
    for (typed, meant) in [
        ("ADVANCE (Exponentail(1,0,5))", "ADVANCE (Exponential(1,0,5))"),
        ("ADVNACE 5", "ADVANCE 5"),
        ("ADVANCE 5±2", "ADVANCE 5,2"),
        ("ADVANCE 5,2,1", "ADVANCE 5,2"),
        ("the till opens", "; the till opens"),
        // Each has one Cyrillic letter.
        ("QUEUE KAСCA", "QUEUE KACCA"),
        ("ADVANСE 5", "ADVANCE 5"),
    ] {
        assert_eq!(mended(&model(typed)), model(meant));
    }
    assert_eq!(mended(&model("Out ADVANCE 1")), "GENERATE 5 | Out ADVANCE 1 | Out2 TERMINATE");
}

#[test]
fn errors_come_before_warnings() {
    assert_eq!(found(&document("GENERATE 2,8 | TRANSFER ,Nowhere")), ["unknown-label 2", "check-spread-above-mean 1"]);
}

proptest! {
    #![proptest_config(seeded(150))]

    /// Lines of the examples in any order make every kind of nonsense. A fix may also be applied late.
    #[test]
    fn any_model_can_be_checked_and_any_fix_applied(picks in prop::collection::vec(any::<prop::sample::Index>(), 0..25)) {
        let lines: Vec<_> = gpss_canvas::examples::ALL.iter().flat_map(|example| example.listing.lines()).collect();
        let lines: Vec<_> = lines.into_iter().filter(|line| !line.starts_with('*') && !line.ends_with([';', 'N'])).collect();
        let original = document(&picks.iter().map(|pick| *pick.get(&lines)).collect::<Vec<_>>().join("\n"));
        let mut all_applied = original.clone();
        for fix in problems(&original).into_iter().filter_map(|problem| problem.fix) {
            let mut changed = original.clone();
            fix.apply(&mut changed);
            prop_assert_ne!(one_line(&changed), one_line(&original), "{:?}", fix);
            fix.apply(&mut all_applied);
        }
        problems(&all_applied);
    }
}

#[test]
fn only_the_first_faults_of_a_very_long_procedure_get_fixes() {
    let body: String = (0..2000).map(|number| format!("Sum = Grid{number}[1]; | ")).collect();
    let problems = problems(&document(&format!("PROCEDURE Total() BEGIN | {body}END;")));
    assert_eq!((problems.len(), problems[0].fix.is_some(), problems[1999].fix.is_some()), (2000, true, false));
}

#[test]
fn a_fix_that_adds_a_block_keeps_numbered_jumps_on_their_targets() {
    let mut document = document("GENERATE 5 | ADVANCE P1 | TRANSFER ,4 | TERMINATE");
    problems(&document).remove(0).fix.unwrap().apply(&mut document);
    assert_eq!(found(&document), [""; 0], "{}", one_line(&document));
}

#[test]
fn a_fix_that_renames_takes_the_experiment_along() {
    let mut model = document("GENERATE 5 | QUEUE Зал | DEPART Зал | TERMINATE 1 | START 1");
    model.experiment.responses.push("QT$Зал".into());
    let problems = check(&model, &compile(&model, Options::default()));
    problems.into_iter().find_map(|problem| problem.fix).unwrap().apply(&mut model);
    assert_eq!(model.experiment.responses, ["QT$Zal"]);
}

#[test]
fn errors_spell_names_as_they_were_typed() {
    for (block, said) in [
        ("TRANSFER ,Nowhere", "No block has the label Nowhere."),
        ("ENTER Касса", "The storage Касса is not defined."),
        ("ADVANCE (slowTime(1))", "There is no procedure slowTime."),
    ] {
        assert_eq!(super::first_message(&format!("GENERATE 5 | {block} | TERMINATE")), said);
    }
}

#[test]
fn a_slip_is_looked_for_in_names_of_up_to_64_letters() {
    for (length, has_fix) in [(64, true), (65, false)] {
        let stem = "a".repeat(length - 1);
        let model = document(&format!("GENERATE 5 | TRANSFER ,{stem}x | {stem}y TERMINATE"));
        assert_eq!(problems(&model)[0].fix.is_some(), has_fix);
    }
}

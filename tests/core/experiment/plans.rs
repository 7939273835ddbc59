//! What can be varied and measured, and the plans that are refused.

use gpss_canvas::experiment::{
    MAX_RESPONSES, MAX_RUNS, MAX_VARIANTS, candidates, describe_response, figures, parse_values, suggested_values,
    target_title,
};
use gpss_canvas::formats::{self, Kind, Opened};
use gpss_canvas::model::experiment::{
    Bound, Constraint, Experiment, Factor, Goal, Objective, Precision, Quantity, WarmUp,
};

use super::{BANK, DESK, attempt, document, means, plan};

#[track_caller]
fn assert_refused(listing: &str, plan: &Experiment, words: &str) {
    let refusal = attempt(&document(listing), plan, None).unwrap_err();
    assert!(refusal.to_lowercase().contains(&words.to_lowercase()), "{refusal}");
}

#[test]
fn values_are_lists_and_inclusive_ranges() {
    assert_eq!(parse_values("1,2,5").unwrap(), [1.0, 2.0, 5.0]);
    assert_eq!(parse_values("-1..2").unwrap(), [-1.0, 0.0, 1.0, 2.0]);
    assert_eq!(parse_values("0.5..1.1:0.25").unwrap(), [0.5, 0.75, 1.0]);
    assert_eq!(parse_values("0.1..0.3:0.1, 7").unwrap(), [0.1, 0.2, 0.3, 7.0]);
    for bad in ["", "1,,2", "a", "nan", "inf", "5..1", "1..5:0", "1..5:-1", "1,1", "1..", "0..1e300", "0..1:1e-300"] {
        assert!(parse_values(bad).is_err(), "{bad}");
    }
}

#[test]
fn every_number_that_is_a_value_can_be_varied() {
    let model = document(
        "Room STORAGE 2\nSize FUNCTION RN1,D2\n.5,1/1,3\n GENERATE (Exponential(1,0,12))\n QUEUE 7\n \
         ASSIGN 1,(Q*2+4)\nWork ADVANCE 5,3\n TERMINATE 1\n START 10\n",
    );
    let found: Vec<String> = candidates(&model)
        .iter()
        .map(|found| format!("{}={}", target_title(&model, &found.target).unwrap(), found.value))
        .collect();
    let expected = "Room=2|FUNCTION Size x1=.5|FUNCTION Size y1=1|FUNCTION Size x2=1|FUNCTION Size y2=3|GENERATE 1 A1=0|\
        GENERATE 1 A2=12|ASSIGN 3 B=4|ADVANCE Work A=5|ADVANCE Work B=3|TERMINATE 5 A=1|START=10";
    assert_eq!(found.join("|"), expected);
    assert_eq!(candidates(&model)[6].meaning.key, "vary-argument-mean");
    for candidate in candidates(&model) {
        assert!(parse_values(&suggested_values(&candidate)).unwrap().len() > 3, "{candidate:?}");
    }
}

/// The means of `response` when the number written as `number` takes `values`.
fn with_number(listing: &str, number: &str, values: &str, response: &str) -> Vec<f64> {
    let model = document(listing);
    let target = candidates(&model).into_iter().find(|found| found.value == number).unwrap().target;
    let plan = Experiment { factors: vec![Factor { target, values: values.into() }], ..plan(&[], &[response]) };
    means(&attempt(&model, &plan, None).unwrap())
}

#[test]
fn a_value_takes_the_place_of_one_number_only() {
    let sum = " GENERATE 1\n SAVEVALUE Sum,(100-7#2)\n TERMINATE 1\n START 1\n";
    assert_eq!(with_number(sum, "7", "-3,0.5", "X$Sum"), [106.0, 99.0]);
    let point = "Size FUNCTION AC1,D2\n5,40/20,60\n GENERATE 1\n SAVEVALUE 1,FN$Size\n TERMINATE 1\n START 1\n";
    assert_eq!(with_number(point, "40", "8,9", "X1"), [8.0, 9.0]);
}

#[test]
fn a_probability_of_one_is_not_taken_for_one_in_a_thousand() {
    let fork = " GENERATE 1\n TRANSFER .25,,Away\n TERMINATE 1\nAway TERMINATE 1\n START 50\n";
    assert_eq!(with_number(fork, ".25", "0,1", "N$Away"), [0.0, 50.0]);
}

#[test]
fn every_figure_on_offer_can_be_measured_and_is_described() {
    let listing = "Room STORAGE 2\nStay TABLE M1,0,1,4\nTwice VARIABLE 2#X$Total\n GENERATE 3\n QUEUE 4\n SEIZE Desk\n \
        DEPART 4\n ENTER Room\n ADVANCE 1\n LEAVE Room\n RELEASE Desk\n SAVEVALUE Total+,1\n TABULATE Stay\n \
        UNLINK Shelf,Done,1\n LINK Shelf,FIFO\nDone TERMINATE 1\n START 3\n";
    let figures = figures(&document(listing));
    assert_eq!(figures[0].expression, "QT4");
    assert_eq!(figures.len(), 26);
    for figure in &figures {
        assert_eq!(describe_response(&figure.expression).as_ref(), Some(&figure.meaning));
    }
    let responses: Vec<&str> = figures.iter().map(|figure| figure.expression.as_str()).collect();
    assert_eq!(attempt(&document(listing), &plan(&[], &responses), None).unwrap().troubles(), []);
    assert_eq!(describe_response("QT$Line+1"), None);
    assert_eq!(describe_response("Я"), None);
}

#[test]
fn a_faulty_plan_is_refused_with_its_cause() {
    let usual = || plan(&[("Service", "1,2")], &["AC1"]);
    assert_refused(DESK, &plan(&[("Nobody", "1,2")], &["AC1"]), "Nobody");
    assert_refused(DESK, &plan(&[("Service", "1;2")], &["AC1"]), "Factor Service: “1;2” is not a number");
    assert_refused(DESK, &plan(&[("Service", "1"), ("SERVICE", "2")], &["AC1"]), "varied twice");
    assert_refused(BANK, &plan(&[("Tellers", "2,2.5")], &["AC1"]), "2.5 is not a whole number");
    assert_refused(DESK, &plan(&[("START", "1.5")], &["AC1"]), "1.5 is not a whole number");
    assert_refused(DESK, &plan(&[], &[]), "Nothing is measured");
    assert_refused(DESK, &plan(&[], &["FR$Dsek"]), "Response FR$Dsek");
    assert_refused(DESK, &plan(&[], &["1+"]), "Response 1+");
    assert_refused(DESK, &Experiment { replications: 0, ..usual() }, "at least one run");
    assert_refused(DESK, &Experiment { warm_up: Some(WarmUp::Time(f64::NAN)), ..usual() }, "warm-up");
    let objective = Some(Objective { goal: Goal::Least, quantity: Quantity::Factor(1) });
    assert_refused(DESK, &Experiment { objective, ..usual() }, "does not have");
    assert_refused(&DESK.replace(" START 3\n", ""), &usual(), "START");
    assert!(attempt(&document(&DESK.replace("TERMINATE 1", "TERMINATE")), &usual(), None).is_err());

    let mut model = document(DESK);
    let target = candidates(&model).into_iter().find(|found| found.value == "10").unwrap().target;
    model.statement_mut(model.entries()[1].id).unwrap().operands_mut().unwrap().set(0, "Service");
    let gone = Experiment { factors: vec![Factor { target, values: "1,2".into() }], ..usual() };
    assert!(attempt(&model, &gone, None).unwrap_err().contains("no longer in the model"));
}

#[test]
fn a_sweep_past_the_limits_is_refused() {
    assert_refused(BANK, &plan(&[("Service", "1..101"), ("Tellers", "1..100")], &["AC1"]), &MAX_VARIANTS.to_string());
    let usual = || plan(&[("Tellers", "1,2")], &["AC1"]);
    assert_refused(BANK, &Experiment { replications: u32::MAX, ..usual() }, &MAX_RUNS.to_string());
    let precision = Some(Precision { percent: 1.0, most_replications: 500_001 });
    assert_refused(BANK, &Experiment { precision, ..usual() }, &MAX_RUNS.to_string());
    assert_refused(BANK, &plan(&[], &["AC1"; MAX_RESPONSES + 1]), &MAX_RESPONSES.to_string());
}

#[test]
fn removing_a_response_keeps_the_others_constraints() {
    let limit = |response| Constraint { quantity: Quantity::Response(response), bound: Bound::AtMost, limit: 1.0 };
    let objective = Some(Objective { goal: Goal::Least, quantity: Quantity::Factor(0) });
    let mut plan =
        Experiment { objective, constraints: vec![limit(0), limit(1)], ..plan(&[("A", "1")], &["X1", "X2"]) };
    plan.remove(Quantity::Response(0));
    assert_eq!((plan.objective, &plan.constraints[..], &plan.responses[0][..]), (objective, &[limit(0)][..], "X2"));
    plan.remove(Quantity::Factor(0));
    assert_eq!(plan.objective, None);
}

#[test]
fn renaming_follows_a_cell_of_the_report_but_leaves_its_section_and_column() {
    let mut model = document(&DESK.replace(" TERMINATE", " SAVEVALUE Delayed+,1\n TERMINATE"));
    model.experiment = plan(&[], &["facilities.Desk.delayed", "X$Delayed"]);
    model.rename("Delayed", "Late").unwrap();
    model.rename("Desk", "Till").unwrap();
    assert_eq!(model.experiment.responses, ["facilities.Till.delayed", "X$Late"]);
}

#[test]
fn nothing_after_the_end_of_a_model_is_on_offer() {
    let (plain, with_tail) =
        (document(DESK), document(&format!("{DESK} END\nRoom STORAGE 3\n QUEUE Old\n ADVANCE 7\n")));
    assert_eq!(candidates(&with_tail), candidates(&plain));
    assert_eq!(figures(&with_tail), figures(&plain));
}

#[test]
fn a_new_statement_does_not_inherit_the_factor_of_one_that_was_deleted_before_saving() {
    let mut model = document(" GENERATE 1\n ADVANCE 5\n");
    let target = candidates(&model).pop().unwrap().target;
    model.experiment.factors.push(Factor { target: target.clone(), values: "1,2".into() });
    let deleted = model.remove(model.entries()[1].id).unwrap();
    let Ok(Opened::Model(mut saved)) = formats::open(&formats::write(&model, Kind::Diagram)) else { panic!() };
    saved.document.push((*deleted.statement).clone(), None);
    assert_eq!(target_title(&saved.document, &target), None);
}

//! The best variant, and the doubts about it.

use gpss_canvas::i18n::Locale;
use gpss_canvas::model::experiment::{Bound, Constraint, Experiment, Goal, Objective, Quantity};

use super::{BANK, DESK, plan, run};

/// X1 is uniform within 1 of 0, the same in every variant.
const NOISE: &str = "Level EQU 0\n GENERATE 1\n SAVEVALUE 1,(Uniform(1,-1,1))\n TERMINATE 1\n START 1\n";
const FACTOR: Quantity = Quantity::Factor(0);
const RESPONSE: Quantity = Quantity::Response(0);

fn verdict(listing: &str, plan: Experiment, goal: Goal, quantity: Quantity, limit: Option<(Bound, f64)>) -> String {
    let constraints = limit.map(|(bound, limit)| Constraint { quantity: RESPONSE, bound, limit }).into_iter().collect();
    let plan = Experiment { objective: Some(Objective { goal, quantity }), constraints, replications: 12, ..plan };
    let sentences = run(listing, &plan).verdict();
    sentences.iter().map(|sentence| Locale::English.text(sentence)).collect::<Vec<_>>().join(" ")
}

#[test]
fn finds_the_fewest_servers_that_keep_the_wait_under_a_limit() {
    // By Erlang's formula the waits are 1.93, 0.24 and 0.04 with 2, 3 and 4 tellers; one cannot keep up.
    let listing = BANK.replace("0.5", "1.5").replace("START 100", "START 400");
    let plan = plan(&[("Tellers", "1..4")], &["QT$Line"]);
    let verdict = verdict(&listing, plan, Goal::Least, FACTOR, Some((Bound::AtMost, 0.6)));
    assert!(verdict.starts_with("Best: Tellers = 3, with QT$Line = 0.2"), "{verdict}");
    assert!(!verdict.contains("limit"), "{verdict}");
}

#[test]
fn goals_and_bounds_work_both_ways() {
    let end = || plan(&[("Service", "1..5")], &["AC1"]);
    assert!(
        verdict(DESK, end(), Goal::Greatest, RESPONSE, Some((Bound::AtMost, 34.0))).starts_with("Best: Service = 4,")
    );
    assert!(verdict(DESK, end(), Goal::Least, FACTOR, Some((Bound::AtLeast, 32.5))).starts_with("Best: Service = 3,"));
    assert!(verdict(DESK, end(), Goal::Least, FACTOR, Some((Bound::AtMost, 30.0))).starts_with("No variant"));
    assert_eq!(verdict(DESK, plan(&[], &["AC1"]), Goal::Least, RESPONSE, None), "");
}

#[test]
fn a_small_steady_difference_is_clear_though_the_intervals_overlap() {
    let verdict = verdict(NOISE, plan(&[("Level", "0,0.01")], &["X1+Level"]), Goal::Least, RESPONSE, None);
    assert!(verdict.ends_with("clearly better than the runner-up, Level = 0.01."), "{verdict}");
}

#[test]
fn a_runner_up_that_differs_only_by_chance_cannot_be_told_apart() {
    let verdict = verdict(NOISE, plan(&[("Level", "1,2")], &["X1#Level"]), Goal::Least, RESPONSE, None);
    assert!(verdict.contains("cannot be told apart"), "{verdict}");
}

#[test]
fn a_limit_inside_an_interval_is_doubted_from_either_side() {
    let levels = || plan(&[("Level", "0,10")], &["X1+Level"]);
    let mean = super::means(&run(NOISE, &Experiment { replications: 12, ..levels() }))[0];
    let just_kept = verdict(NOISE, levels(), Goal::Least, FACTOR, Some((Bound::AtLeast, mean - 0.01)));
    assert!(just_kept.starts_with("Best: Level = 0,") && just_kept.contains("reaches past the limit"), "{just_kept}");
    let just_missed = verdict(NOISE, levels(), Goal::Least, FACTOR, Some((Bound::AtLeast, mean + 0.01)));
    assert!(
        just_missed.starts_with("Best: Level = 10,") && just_missed.contains("Level = 0 would be"),
        "{just_missed}"
    );
}

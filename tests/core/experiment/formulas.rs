//! A formula is given exactly where the model is the system that it is for.

use gpss_canvas::model::experiment::{Experiment, WarmUp};

use super::{BANK, assert_near, plan, run};

/// M/M/1 with arrivals at rate 1 and a mean service of 0.5.
const SHOP: &str = "Come GENERATE (Exponential(1,0,1))\n QUEUE Line\n SEIZE Desk\n DEPART Line\n \
    ADVANCE (Exponential(2,0,0.5))\n RELEASE Desk\n TERMINATE 1\nAway TERMINATE 1\n START 20\n";

fn formula(listing: &str, response: &str) -> Option<f64> {
    let outcome = run(listing, &Experiment { replications: 1, ..plan(&[], &[response]) });
    outcome.variants[0].estimates.as_ref().unwrap_or_else(|fault| panic!("{listing}{fault:?}"))[0].formula
}

/// Each formula has the value worked out by hand, and the simulation agrees with it.
#[track_caller]
fn assert_system(listing: &str, notation: &str, expected: &[(&str, f64)]) {
    let responses: Vec<&str> = expected.iter().map(|(response, _)| *response).collect();
    let plan =
        Experiment { replications: 6, warm_up: Some(WarmUp::Count(50)), ..plan(&[("START", "1500")], &responses) };
    let variant = &run(listing, &plan).variants[0];
    assert_eq!(variant.notation, Some(notation));
    for (estimate, (_, value)) in variant.estimates.as_ref().unwrap().iter().zip(expected) {
        assert_near(estimate.formula.unwrap(), *value, 1e-9);
        assert_near(estimate.mean, *value, 2.0 * estimate.half_width().unwrap() + 0.002);
    }
}

#[test]
fn one_server() {
    let stay = format!("Stay TABLE M1,0,1,5\n{}", SHOP.replace(" RELEASE Desk\n", " RELEASE Desk\n TABULATE Stay\n"));
    let expected = [("QT$Line", 0.5), ("QA$Line", 0.5), ("QX$Line", 1.0), ("FR$Desk/1000", 0.5), ("TB$Stay", 1.0)];
    assert_system(&stay, "M/M/1", &expected);
}

#[test]
fn several_servers() {
    let listing = BANK.replace("STORAGE 1", "STORAGE 2").replace("0.5", "1");
    let third = 1.0 / 3.0;
    let expected = [("QT$Line", third), ("TB$Waits", third), ("SA$Tellers", 1.0), ("1-QZ$Line/QC$Line", third)];
    assert_system(&listing, "M/M/c", &expected);
}

#[test]
fn limited_room() {
    // With one place to wait the states weigh 4, 2 and 1.
    let one_place = [("N$Away/N$Come", 1.0 / 7.0), ("QA$Line", 1.0 / 7.0), ("QT$Line", 1.0 / 6.0)];
    for guard in ["TEST L Q$Line,1,Away", "TEST LE Q$Line,0,Away"] {
        assert_system(&SHOP.replace(" QUEUE", &format!(" {guard}\n QUEUE")), "M/M/c/K", &one_place);
    }
    let whole =
        SHOP.replace(" QUEUE", " TEST L Q$All,2,Away\n QUEUE All\n QUEUE").replace(" RELEASE", " DEPART All\n RELEASE");
    assert_system(&whole, "M/M/c/K", &[("QT$Line", 1.0 / 6.0), ("QA$All", 4.0 / 7.0)]);
    assert_system(&SHOP.replace(" QUEUE", " GATE NU Desk,Away\n QUEUE"), "M/M/c/K", &[("N$Away/N$Come", 1.0 / 3.0)]);
}

#[test]
fn general_service() {
    // The wait is the mean square of the service time here.
    for (service, square) in [
        ("0.5", 0.25),
        ("0.5,0.3", 0.28),
        ("(Gamma(2,0,0.25,2))", 0.375),
        ("(Triangular(2,0,1,0.5))", 0.25 + 1.0 / 24.0),
    ] {
        assert_system(&SHOP.replace("(Exponential(2,0,0.5))", service), "M/G/1", &[("QT$Line", square)]);
    }
}

#[test]
fn each_variant_has_its_own_formula_and_an_overloaded_one_has_none() {
    let outcome = run(BANK, &plan(&[("Service", "1"), ("Tellers", "1,2")], &["QT$Line"]));
    let formulas: Vec<_> = outcome.variants.iter().map(|variant| variant.estimate(0).unwrap().formula).collect();
    assert_eq!(formulas[0], None);
    assert_near(formulas[1].unwrap(), 1.0 / 3.0, 1e-9);
}

#[test]
fn a_timer_and_bookkeeping_do_not_hide_the_system() {
    let timed = SHOP.replace(" TERMINATE 1\nAway", " SAVEVALUE Served+,1\n TERMINATE\n GENERATE 3\nAway");
    assert_eq!(formula(&timed, "QT$Line"), Some(0.5));
}

#[test]
fn no_formula_is_given_for_any_other_model() {
    let changes = [
        ("(Exponential(1,0,1))", "1,1"),
        ("(Exponential(1,0,1))", "(Exponential(1,0.1,1))"),
        ("(Exponential(1,0,1))", "(Exponential(1,0,1)),,,30"),
        ("(Exponential(1,0,1))", "(Exponential(1,0,1+Q$Line))"),
        ("(Exponential(2,0,0.5))", "(Exponential(2,0,0.5+X1))"),
        ("(Exponential(2,0,0.5))", "(Exponential(2,0,0.5)+Exponential(2,0,0.1))"),
        (" QUEUE Line\n", " SPLIT 1,Both\nBoth QUEUE Line\n"),
        (" QUEUE Line\n", " TRANSFER .5,,Away\n QUEUE Line\n"),
        (" QUEUE Line\n", " TEST L Q$Line,2\n QUEUE Line\n"),
        (" QUEUE Line\n", " TEST L Q$Line,0,Away\n QUEUE Line\n"),
        (" QUEUE Line\n", " TEST L Q$Line,2,Come2\nCome2 QUEUE Line\n"),
        (" QUEUE Line\n", " TEST L X1,2,Away\n QUEUE Line\n"),
        (" QUEUE Line\n", " QUEUE Line\n ADVANCE 1\n"),
        (" QUEUE Line\n", " QUEUE Line,2\n"),
        (" QUEUE Line\n", " PRIORITY RN1\n QUEUE Line\n"),
        (" DEPART Line\n", ""),
        (" RELEASE Desk\n", " ADVANCE 0.1\n RELEASE Desk\n"),
        (" START", " GENERATE 5\n SEIZE Desk\n ADVANCE 1\n RELEASE Desk\n TERMINATE\n START"),
    ];
    for (old, new) in changes {
        assert_eq!(formula(&SHOP.replace(old, new), "QT$Line"), None, "{new}");
    }
    let tabulated =
        "Expon FUNCTION RN1,C3\n0,0/.5,.69/1,8\n".to_owned() + &SHOP.replace("(Exponential(1,0,1))", "1,FN$Expon");
    let several = BANK.replace("STORAGE 1", "STORAGE 2");
    for listing in [
        tabulated,
        several.replace("(Exponential(2,0,Service))", "Service"),
        several.replace("ENTER Tellers", "ENTER Tellers,2").replace("LEAVE Tellers", "LEAVE Tellers,2"),
        BANK.replace("EQU 0.5", "EQU (Uniform(3,0.4,0.6))"),
        BANK.to_owned() + "Service EQU 0.7\n START 10\n",
    ] {
        assert_eq!(formula(&listing, "QT$Line"), None, "{listing}");
    }
}

#[test]
fn no_formula_is_given_for_a_figure_that_has_no_long_run_value() {
    for response in ["QM$Line", "QC$Line", "Q$Line", "AC1", "N$Come", "QT$Line+QC$Line", "QT$Desk", "FR$Line"] {
        assert_eq!(formula(SHOP, response), None, "{response}");
    }
}

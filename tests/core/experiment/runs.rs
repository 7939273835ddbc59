//! Grids, replications, warm-ups, precision, failures and cancelling.

use gpss_canvas::experiment::{Outcome, Progress, Study, Surroundings, cell_response};
use gpss_canvas::i18n::Locale;
use gpss_canvas::model::experiment::{Experiment, Precision, WarmUp};
use gpss_canvas::platform::ModelFolder;

use super::{BANK, DESK, assert_near, attempt, document, means, plan, run};

fn runs(outcome: &Outcome, variant: usize) -> &[f64] {
    &outcome.variants[variant].estimate(0).unwrap().runs
}

fn troubles(outcome: &Outcome) -> String {
    outcome.troubles().iter().map(|trouble| Locale::English.text(&trouble.message) + "\n").collect()
}

#[test]
fn factors_make_a_grid_whose_last_factor_changes_fastest() {
    let outcome = run(DESK, &plan(&[("Service", "1,2"), ("START", "1..3")], &["AC1"]));
    assert_eq!(means(&outcome), [11.0, 21.0, 31.0, 12.0, 22.0, 32.0]);
    assert_eq!(outcome.name(&outcome.variants[3]), "Service = 2, START = 1");
}

#[test]
fn a_model_with_no_start_gets_its_length_from_the_factor() {
    let listing = DESK.replace(" START 3\n", " END\n");
    assert_eq!(means(&run(&listing, &plan(&[("START", "1,2")], &["AC1"]))), [14.0, 24.0]);
}

#[test]
fn a_varied_name_stands_for_its_value_in_a_response() {
    let cost = "20*Tellers+R$Tellers+S$Tellers";
    assert_eq!(means(&run(BANK, &plan(&[("tellers", "2,3")], &[cost]))), [42.0, 63.0]);
}

#[test]
fn any_cell_of_the_report_is_a_response() {
    assert_eq!(means(&run(BANK, &plan(&[("Tellers", "2,3")], &["storages.Tellers.capacity"]))), [2.0, 3.0]);
    let outcome =
        run(BANK, &plan(&[], &[&cell_response("storages", "TELLERS", "utilization"), "storages.Tellers.utilization"]));
    assert_near(means(&outcome)[0], outcome.variants[0].estimate(1).unwrap().mean, 1e-12);
    assert!(troubles(&run(BANK, &plan(&[], &["storages.Nobody.capacity"]))).contains("no such figure"));
}

#[test]
fn a_response_that_cannot_be_averaged_fails_its_variant() {
    for response in ["\"abc\"", "1e300"] {
        assert!(troubles(&run(DESK, &plan(&[], &[response]))).contains("not a number"), "{response}");
    }
}

#[test]
fn replications_differ_and_variants_share_their_streams() {
    let listing = "Unused EQU 0\n RMULT 5\n GENERATE 10,9\n TERMINATE 1\n START 5\n";
    let usual = Experiment { replications: 4, ..plan(&[("Unused", "1,2")], &["AC1"]) };
    let outcome = run(listing, &usual);
    assert_eq!(runs(&outcome, 0), runs(&outcome, 1));
    let mut all = [runs(&outcome, 0), runs(&run(listing, &Experiment { seed: 2, ..usual }), 0)].concat();
    all.sort_by(f64::total_cmp);
    all.dedup();
    assert_eq!(all.len(), 8);
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let precision = Some(Precision { percent: 20.0, most_replications: 30 });
    let plan = Experiment { precision, ..plan(&[("Tellers", "0..2"), ("Service", "0.3,0.6")], &["QT$Line"]) };
    let [one, several] = [1, 5].map(|threads| attempt(&document(BANK), &plan, Some(threads)).unwrap());
    assert_eq!(one, several);
}

#[test]
fn intervals_of_an_mm1_wait_cover_the_true_value_95_times_in_100() {
    // With arrivals at rate 1 and service at rate 2.5 the mean wait is 0.4 / 1.5.
    const SEEDS: u64 = 200;
    let model = document(&BANK.replace("0.5", "0.4").replace("START 100", "START 600"));
    let covers = |&seed: &u64| {
        let plan = Experiment { seed, replications: 3, warm_up: Some(WarmUp::Count(15)), ..plan(&[], &["QT$Line"]) };
        let outcome = attempt(&model, &plan, None).unwrap();
        outcome.variants[0].estimate(0).unwrap().interval.unwrap().covers(0.4 / 1.5)
    };
    // Three standard deviations of the share are 0.046.
    assert_near((1..=SEEDS).filter(covers).count() as f64 / SEEDS as f64, 0.95, 0.046);
}

#[test]
fn a_warm_up_is_left_out_of_the_statistics() {
    let measure = |warm_up| {
        let outcome = run(DESK, &Experiment { warm_up: Some(warm_up), ..plan(&[], &["AC1", "C1", "FC$Desk"]) });
        outcome.variants[0].estimates.as_ref().map(|all| all.iter().map(|one| one.mean).collect::<Vec<_>>()).ok()
    };
    assert_eq!(measure(WarmUp::Count(2)), Some(vec![54.0, 30.0, 3.0]));
    assert_eq!(measure(WarmUp::Time(15.0)), Some(vec![34.0, 19.0, 2.0]));
    assert_eq!(measure(WarmUp::Time(50.0)), None);
}

#[test]
fn runs_are_added_until_the_interval_is_narrow_enough() {
    let listing = "Spread EQU 0\n GENERATE 100,Spread\n TERMINATE 1\n START 1\n";
    let with_most = |most_replications| {
        let precision = Some(Precision { percent: 5.0, most_replications });
        run(listing, &Experiment { precision, ..plan(&[("Spread", "0,50")], &["AC1"]) })
    };
    // The deviation is 50 / sqrt(3), so a half-width of 5 takes about 130 runs.
    let outcome = with_most(1000);
    assert_eq!(runs(&outcome, 0).len(), 5);
    assert!((90..220).contains(&runs(&outcome, 1).len()), "{}", runs(&outcome, 1).len());
    assert!(outcome.variants[1].estimate(0).unwrap().interval.unwrap().percent() <= 5.0);
    assert_eq!(troubles(&outcome), "");

    let cut_short = with_most(12);
    assert_eq!(runs(&cut_short, 1), &runs(&outcome, 1)[..12]);
    assert!(troubles(&cut_short).contains("did not reach the precision"));
}

#[test]
fn a_variant_that_fails_is_reported_and_loses_no_other() {
    let outcome = run(DESK, &plan(&[("Service", "1,-1,2")], &["AC1"]));
    let means: Vec<_> = outcome.variants.iter().map(|variant| variant.estimate(0).map(|found| found.mean)).collect();
    assert_eq!(means, [Some(31.0), None, Some(32.0)]);
    assert!(troubles(&outcome).starts_with("Service = -1 failed: run 1 (seed 1)"), "{}", troubles(&outcome));
    assert_eq!(outcome.csv(), b"Service,AC1 mean,AC1 half-width\n1,31,0\n-1,,\n2,32,0\n");
}

#[test]
fn cancelling_ends_a_long_run_and_keeps_the_complete_variants() {
    let (folder, progress) = (ModelFolder::default(), Progress::default());
    let plan = plan(&[("START", "1,2000000000")], &["AC1"]);
    let study = Study::new(&document(DESK), &plan, Surroundings::of(&folder)).unwrap();
    let outcome = std::thread::scope(|scope| {
        let running = scope.spawn(|| study.run(Some(1), &progress));
        while progress.runs().0 < 2 && !running.is_finished() {
            std::thread::yield_now();
        }
        progress.cancel();
        running.join().unwrap().unwrap()
    });
    assert_eq!(progress.runs(), (2, 4));
    assert_eq!(runs(&outcome, 0), [14.0, 14.0]);
    assert!(outcome.was_cancelled && outcome.variants[1].estimates.is_err());
}

#[test]
fn runs_read_the_models_files_and_write_none() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("data.txt"), "7\n").unwrap();
    std::fs::write(home.path().join("part.gps"), "Gap EQU 1\n").unwrap();
    let listing = " INCLUDE \"part.gps\"\n GENERATE Gap\n OPEN (\"data.txt\"),1\n READ 1,1\n SAVEVALUE 1,(Value(P1)+AC1)\n \
        WRITE (\"8\"),1\n CLOSE 2,1\n TERMINATE 1\n START 1\n";
    let folder = ModelFolder::of(&home.path().join("model.gps"));
    let study = Study::new(&document(listing), &plan(&[("Gap", "1,2")], &["X1"]), Surroundings::of(&folder)).unwrap();
    assert_eq!(means(&study.run(None, &Progress::default()).unwrap()), [8.0, 9.0]);
    assert_eq!(std::fs::read(home.path().join("data.txt")).unwrap(), b"7\n");
}

#[test]
fn what_replications_share_is_kept_out_of_the_error() {
    // Each run is Shift + 10 * Scale plus the same noise in every variant, so nothing is left for the error.
    let listing = "Shift EQU 0\nScale EQU 0\n GENERATE 10,9\n TERMINATE 1\n START 1\n";
    let plan = Experiment { replications: 3, ..plan(&[("Shift", "0,2"), ("Scale", "0,1")], &["AC1+Shift+10#Scale"]) };
    let outcome = run(listing, &plan);
    let table = outcome.analyses[0].as_ref().unwrap();
    // Twelve runs, each 1 from the mean by Shift and 5 by Scale.
    for (effect, expected) in table.effects.iter().zip([12.0, 300.0, 0.0]) {
        assert_near(effect.variation.sum_of_squares, expected, 1e-9);
    }
    assert_eq!((table.blocks.freedom, table.error.freedom, table.error.sum_of_squares), (2, 6, 0.0));
    let sheet = outcome.anova_sheet(0, Locale::English).unwrap();
    let verdicts: Vec<_> = sheet.rows[..3].iter().map(|row| format!("{} {}", row[0], row[7])).collect();
    assert_eq!(verdicts, ["Shift yes", "Scale yes", "Shift × Scale not shown"]);
}

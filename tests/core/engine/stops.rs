//! Error stops: their causes, their wording, and the state that they leave.

use gpss_canvas::engine::{NoHost, Status, StopCause};
use gpss_canvas::i18n::Locale;

use super::simulation;

#[test]
fn each_fault_stops_the_transact_before_its_block() {
    let definitions = "Pool STORAGE 2 | Grid MATRIX ,2,2 | List FUNCTION 5,L1 | 1,1 | Waits QTABLE 1,0,1,2";
    for (block, key) in [
        ("ADVANCE -1", "run-negative-interval"),
        ("ADVANCE (1/0)", "run-division-by-zero"),
        ("ADVANCE (10^999)", "run-overflow"),
        ("ADVANCE (Log(0))", "run-bad-logarithm"),
        ("ADVANCE (Sqr(-1))", "run-bad-root"),
        ("ADVANCE ((0-8)^.5)", "run-bad-power"),
        ("ADVANCE (Exponential(1,0,0))", "random-bad-argument"),
        ("ADVANCE (Unset+1)", "run-name-has-no-value"),
        ("ADVANCE P$Unset", "run-no-parameter"),
        ("ADVANCE FN$List", "run-outside-list"),
        ("ADVANCE MX$Grid(3,1)", "run-bad-index"),
        ("ADVANCE (Grid[1])", "run-index-count"),
        ("ADVANCE (QueryXNPriority(9))", "run-no-such-transact"),
        ("PLUS (DoCommand(\"RESET\"))", "run-command-outside-experiment"),
        ("SEIZE 0", "run-bad-entity-number"),
        ("ENTER 7", "undefined-entity"),
        ("RELEASE 1", "run-not-owner"),
        ("ENTER Pool,3", "run-above-capacity"),
        ("LEAVE Pool", "run-storage-underflow"),
        ("DEPART 1", "run-queue-underflow"),
        ("TABULATE Waits", "run-tabulates-qtable"),
        ("SPLIT -1", "run-bad-count"),
        ("ASSEMBLE 0", "run-count-below-one"),
        ("MATCH 1", "run-partner-not-match"),
        ("TRANSFER ,9", "run-no-such-block"),
        ("TRANSFER -.5,,3", "run-negative-share"),
        ("TRANSFER PICK,3,2", "run-bad-range"),
        ("EXECUTE 1", "run-cannot-execute"),
        ("INTEGRATION Pool", "run-not-integrated"),
    ] {
        let mut simulation =
            simulation(&format!("{definitions} | GENERATE 4 | {block} | TERMINATE 1 | START 1 | CLEAR"));
        let Status::Failed(stop) = simulation.run_to_end(&mut NoHost) else { panic!("{block} did not stop") };
        assert_eq!(
            (&*stop.message.key, stop.transact, stop.block, stop.clock),
            (key, Some(1), Some(2), 4.0),
            "{block}"
        );
        let (view, diagnostic) = (simulation.view(), stop.diagnostic());
        let front = view.current_events().next().unwrap();
        assert_eq!((front.current_block(), front.next_block(), view.block_counts(2).entries), (1, 2, 0), "{block}");
        for text in Locale::ALL.map(|locale| locale.text(&diagnostic.message)) {
            assert!(text.contains(block) && !text.contains(key) && !text.contains('{'), "{text}");
        }
    }
}

#[test]
fn a_quick_block_stops_like_any_other() {
    let model = "GENERATE 1 | SEIZE (XN1@3+1) | RELEASE 2 | TERMINATE 1 | START 9";
    let Status::Failed(stop) = simulation(model).run_to_end(&mut NoHost) else { panic!() };
    assert_eq!((&*stop.message.key, stop.transact, stop.block), ("run-not-owner", Some(2), Some(3)));
}

#[test]
fn a_transact_may_not_end_with_a_facility_or_enter_a_generate() {
    for (blocks, key) in [("SEIZE 1 | TERMINATE 1", "run-dies-holding"), ("TRANSFER ,1", "run-enters-generate")] {
        let Status::Failed(stop) = simulation(&format!("GENERATE 1 | {blocks} | START 1")).run_to_end(&mut NoHost)
        else {
            panic!("{blocks}")
        };
        assert_eq!(stop.message.key, key);
    }
}

#[test]
fn a_standstill_names_a_waiter() {
    let model = "GENERATE ,,,1 | LINK 1,FIFO | GENERATE ,,2,1 | GATE LS Door | TERMINATE 1 | START 1";
    let Status::Failed(stop) = simulation(model).run_to_end(&mut NoHost) else { panic!() };
    assert_eq!((stop.cause, stop.transact, &*stop.source), (StopCause::NothingCanMove, Some(2), "GATE LS Door"));
}

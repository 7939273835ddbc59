//! Crowds of waiters, where the engine's shortcuts do the most: each must leave every transact where the plain rule
//! does, and must do the work only once.

use gpss_canvas::engine::results::Datum;
use gpss_canvas::engine::{Event, Limits, NoHost, Observer, Simulation, Status, View};
use proptest::prelude::*;
use proptest::sample::select;

use super::{program, simulation};
use crate::support::seeded;

/// What a crowd waits at, before `ADVANCE`, and what lets the next one through.
const WAITS: &[(&str, &str)] = &[
    ("GATE LR 1 | LOGIC S 1", "LOGIC R 1"),
    ("GATE LR P1 | LOGIC S P1", "LOGIC R P1"),
    ("TEST L (X1+X2),2 | SAVEVALUE P1+,1", "SAVEVALUE P1-,1"),
    ("TEST L X1,P1 | SAVEVALUE 1+,1", "SAVEVALUE 1-,1"),
    ("GATE NU 1 | SEIZE 1", "RELEASE 1"),
    ("TRANSFER BOTH,,Two% | GATE LR 1 | Two% ENTER Pool", "LEAVE Pool"),
    ("TRANSFER BOTH,,Two% | SEIZE 2 | ADVANCE 2 | RELEASE 2 | TERMINATE | Two% ENTER Pool", "LEAVE Pool"),
    ("TEST L Q1,2 | QUEUE 1", "DEPART 1"),
    ("ENTER Pool,P1", "LEAVE Pool,P1"),
    ("LINK 1,P1,Go% | Go% BUFFER", "UNLINK 1,Go%,1"),
    ("LINK 1,(P1#2-PR),Go% | Go% BUFFER", "UNLINK 1,Go%,1,BACK"),
    ("LINK 2,M1,Go% | Go% BUFFER", "UNLINK NE 2,Go%,2,1"),
];
const ARRIVALS: &[&str] = &[",,,150", "1", "(Exponential(1,0,1))", "20 | SPLIT 30"];
const TIMES: &[&str] = &["1", "3,2", "(Exponential(2,0,2))"];

/// Every entry, in order.
#[derive(Default, PartialEq)]
struct Log {
    entries: Vec<(u64, u32)>,
}

impl Observer for Log {
    fn notify(&mut self, event: Event, _view: View<'_>) {
        if let Event::Entered { transact, block, .. } = event {
            self.entries.push((transact, block));
        }
    }
}

fn watch(mut simulation: Simulation, observer: &mut dyn Observer) -> Simulation {
    while simulation.run(1000, Some(&mut *observer), &mut NoHost) == Status::Running {}
    simulation
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn crowds_move_in_the_order_of_the_plain_rules(
        segments in prop::collection::vec((select(ARRIVALS), 1..4_u32, select(WAITS), select(TIMES)), 1..4),
    ) {
        let mut model = "Pool STORAGE 3 | GENERATE 80 | TERMINATE 1 | START 1".to_owned();
        for (index, (arrivals, priorities, (wait, release), time)) in segments.into_iter().enumerate() {
            model += &format!(
                " | GENERATE {arrivals} | ASSIGN 1,(DUniform(3,1,2)) | PRIORITY (XN1@{priorities}) | {wait} | \
                 ADVANCE {time} | {release} | TERMINATE"
            ).replace('%', &index.to_string());
        }
        let mut unwatched = Simulation::new(&program(&model), None);
        let (mut plain_log, mut log) = (Log::default(), Log::default());
        let plain = watch(unwatched.clone().without_shortcuts(), &mut plain_log).view().results();
        prop_assert!(watch(unwatched.clone(), &mut log).view().results() == plain, "watched: {}", model);
        prop_assert!(log == plain_log, "order: {}", model);
        unwatched.run_to_end(&mut NoHost);
        prop_assert!(unwatched.view().results() == plain, "unwatched: {}", model);
    }
}

#[test]
fn one_failed_retest_stands_for_all_like_waiters() {
    struct Refusals(u32);
    impl Observer for Refusals {
        fn notify(&mut self, event: Event, _view: View<'_>) {
            self.0 += u32::from(matches!(event, Event::Refused { .. }));
        }
    }
    for (wait, release) in [WAITS[0], WAITS[4], ("TEST E X1,0 | SAVEVALUE 1,1", "SAVEVALUE 1,0")] {
        let mut refusals = Refusals(0);
        watch(
            simulation(&format!("GENERATE ,,,500 | {wait} | ADVANCE 1 | {release} | TERMINATE 1 | START 500")),
            &mut refusals,
        );
        // Each is refused on arrival, and one is retested for each passage. One by one, it would be 125,000.
        assert!(refusals.0 < 1000, "{wait}: {}", refusals.0);
    }
}

#[test]
fn relatives_in_a_block_are_found_without_a_search() {
    // Those of odd numbers have a copy in Wait. A search for each would be far past the limit of work.
    let model = "GENERATE ,,,4000 | SPLIT (XN1@2),Wait | ADVANCE 1 | SAVEVALUE 1+,MB$Wait | TERMINATE | \
                 Wait ADVANCE 2 | TERMINATE | GENERATE 3 | TERMINATE 1 | START 1";
    let mut simulation = simulation(model).with_limits(Limits { work_at_one_instant: 100_000, ..Limits::default() });
    assert_eq!(simulation.run_to_end(&mut NoHost), Status::Finished);
    let view = simulation.view();
    assert_eq!(view.savevalue(1), Some(Datum::Number(view.block_counts(6).entries as f64)));
    assert!(view.block_counts(6).entries > 1000);
}

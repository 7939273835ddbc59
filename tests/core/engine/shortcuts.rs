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

#[test]
fn a_crowd_too_large_for_the_cache_is_served_whole() {
    let waits = [
        "SEIZE 1 | ADVANCE 1 | RELEASE 1",
        "ENTER Pool | ADVANCE 1 | LEAVE Pool",
        "GATE NU 1 | SEIZE 1 | ADVANCE 1 | RELEASE 1",
        "LINK 1,FIFO,Go | Go ADVANCE 1 | UNLINK 1,Go,1",
        "ASSIGN 1,RN2 | LINK 1,P1,Go | Go ADVANCE 1 | UNLINK 1,Go,1",
        "JOIN 1 | SPLIT 1 | ADVANCE (Uniform(2,0,1)) | ASSEMBLE 2 | SEIZE 1 | ADVANCE 1 | RELEASE 1",
        "ADOPT 1 | GATHER 17000 | SEIZE 1 | ADVANCE 1 | RELEASE 1",
    ];
    for wait in waits {
        let mut simulation = simulation(&format!(
            "Pool STORAGE 1 | GENERATE ,,,17000 | ADVANCE (Uniform(1,0,0.5)) | {wait} | TERMINATE 1 | START 17000"
        ));
        assert_eq!(simulation.run_to_end(&mut NoHost), Status::Finished, "{wait}");
        // The first comes before 1, and from then on one is served in each unit of time.
        assert_eq!(simulation.view().results().end_time.floor(), 17000.0, "{wait}");
    }
}

#[test]
fn transacts_are_displaced_by_number_while_their_crowd_grows() {
    // Each is sent on by its copy after 500, long before its own time is up.
    let model = "GENERATE 1 | ASSIGN 1,XN1 | SPLIT 1,Timer | ADVANCE 5000,1000 | TERMINATE | \
                 Timer ADVANCE 500 | DISPLACE P1,Sent | TERMINATE | Sent SAVEVALUE 1+,M1 | TERMINATE 1 | START 8000";
    let mut simulation = simulation(model);
    assert_eq!(simulation.run_to_end(&mut NoHost), Status::Finished);
    let view = simulation.view();
    assert_eq!((view.savevalue(1), view.block_counts(5).entries), (Some(Datum::Number(8000.0 * 500.0)), 0));
}

#[test]
fn entities_are_found_whatever_the_order_of_their_numbers() {
    // Steps of 3001 go through all of 1 to 5000, each twice.
    let model = "GENERATE 1,,,10000 | SAVEVALUE ((XN1#3001)@5000+1)+,1 | TERMINATE 1 | START 10000";
    let mut simulation = simulation(model);
    assert_eq!(simulation.run_to_end(&mut NoHost), Status::Finished);
    let savevalues = simulation.view().results().savevalues;
    assert_eq!(savevalues.len(), 5000);
    assert!(savevalues.iter().all(|savevalue| savevalue.value == Datum::Number(2.0)));
}

#[test]
fn a_circular_variable_does_no_harm_on_a_way_not_taken() {
    let mut simulation =
        simulation("Self VARIABLE V$Self+V$Self | GENERATE 1 | TEST E 1,1,V$Self | TERMINATE 1 | START 9");
    assert_eq!(simulation.run_to_end(&mut NoHost), Status::Finished);
}

#[test]
fn a_parameter_names_an_entity_or_a_point_by_its_whole_part() {
    // From the second transact on, the blocks are in their quick forms.
    let model = "Times FUNCTION P1,L3 | 1,10/2,20/3,30 | GENERATE 100,,0,3 | ASSIGN 1,(3-2^(-51)) | SEIZE P1 | \
                 ADVANCE FN$Times | RELEASE P1 | TERMINATE 1 | START 3";
    let mut simulation = simulation(model);
    assert_eq!(simulation.run_to_end(&mut NoHost), Status::Finished);
    let results = simulation.view().results();
    let facilities: Vec<_> = results.facilities.iter().map(|row| (&row.name[..], row.entries)).collect();
    assert_eq!((facilities, results.end_time), (vec![("2", 3)], 220.0));
}

#[test]
fn waiters_follow_a_name_that_is_given_another_number() {
    // Three ask for 3 units of 4, so two wait. Once Need names the variable that gives 1, they enter as the first leaves.
    let storage = "Pool STORAGE 4 | Need VARIABLE 3 | Other EQU 2 | Other VARIABLE 1 | GENERATE 1,,,3 | ASSIGN 1,Pool | \
                   ENTER P1,V$Need | SAVEVALUE 1+,1 | ADVANCE 10 | LEAVE Pool,3 | LINK 1,FIFO";
    // Parameter 1 puts the four in the order of their coming, and parameter 2 puts the last, of time 10, in front.
    let chain = "Need EQU 1 | GENERATE 1,,,3 | ASSIGN 1,AC1 | ASSIGN 2,(20-AC1) | LINK 1,(P$Need+0) | \
                 GENERATE 10,,,1 | ASSIGN 1,AC1 | ASSIGN 2,10 | LINK 1,(P$Need+0) | \
                 GENERATE 10.5,,,1 | UNLINK 1,Out,1 | TERMINATE | Out SAVEVALUE 1,P1 | TERMINATE";
    let by_command = "GENERATE 5,,,1 | TERMINATE 1 | START 1,NP | Need EQU 2 | START 1";
    let by_plus = "PROCEDURE Move() Need = 2; | GENERATE 5,,,1 | PLUS (Move()) | TERMINATE | START 1";
    for (model, expected) in [(storage, 3.0), (chain, 10.0)] {
        for change in [by_command, by_plus] {
            let mut simulation = simulation(&format!("{model} | GENERATE 11.5 | TERMINATE 1 | {change}"));
            assert_eq!(simulation.run_to_end(&mut NoHost), Status::Finished);
            assert_eq!(simulation.view().savevalue(1), Some(Datum::Number(expected)), "{model} | {change}");
        }
    }
}

#[test]
fn an_integrated_name_stands_for_the_entity_of_its_present_value() {
    // Level is 1.5 at first and gains 1 in each unit of time.
    let mut simulation =
        simulation("Level EQU 1.5 | Level INTEGRATE (1) | GENERATE 1 | SAVEVALUE Level+,1 | TERMINATE 1 | START 3");
    assert_eq!(simulation.run_to_end(&mut NoHost), Status::Finished);
    assert_eq!([2, 3, 4].map(|number| simulation.view().savevalue(number)), [const { Some(Datum::Number(1.0)) }; 3]);
}

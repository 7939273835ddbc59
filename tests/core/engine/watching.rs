//! Stepping, cloning, looking and sending commands.

use gpss_canvas::engine::results::Datum;
use gpss_canvas::engine::{Event, NoHost, Observer, Output, Status, View, Whereabouts};
use gpss_canvas::language::EntityKind;

use super::running::run;
use super::simulation;

const SHOP: &str = "GENERATE (Exponential(1,0,10)) | QUEUE Line | SEIZE Desk | DEPART Line | ADVANCE 9,4 | \
    RELEASE Desk | TERMINATE 1 | START 200 | RESET | START 100 | CLEAR | START 50";

#[derive(Default)]
struct Events(Vec<Event>);

impl Observer for Events {
    fn notify(&mut self, event: Event, _view: View<'_>) {
        self.0.push(event);
    }
}

#[test]
fn a_clone_and_a_count_replay_exactly() {
    let mut straight = simulation(SHOP);
    straight.run(700, None, &mut NoHost);
    let mut replay = straight.clone();
    straight.run(1300, None, &mut NoHost);
    while replay.steps() < 2000 {
        replay.run(1, Some(&mut Events::default()), &mut NoHost);
    }
    assert_eq!((straight.steps(), straight.view().results()), (2000, replay.view().results()));
    assert!(straight.view().elapsed() > straight.view().clock());
}

#[test]
fn an_observer_sees_a_hand_over_inside_the_release() {
    let mut events = Events::default();
    simulation("GENERATE ,,,2 | SEIZE 1 | ADVANCE 3 | RELEASE 1 | TERMINATE 1 | START 1").run(
        99,
        Some(&mut events),
        &mut NoHost,
    );
    let entered = |transact, from| Event::Entered { transact, from, block: from + 1 };
    let created = |transact| Event::Created { transact, block: 1, parent: None };
    let (refused, clock) = (Event::Refused { transact: 2, block: 2 }, Event::ClockMoved { from: 0.0, to: 3.0 });
    let first = [created(1), entered(1, 0), created(2), entered(1, 1), entered(1, 2), entered(2, 0), refused];
    let then = [clock, entered(1, 3), entered(2, 1), entered(1, 4), Event::Destroyed { transact: 1, block: 5 }];
    assert_eq!(events.0, [&first[..], &then].concat());
}

#[test]
fn each_kind_of_waiting_can_be_seen() {
    let model = "Pool STORAGE 2 | GENERATE ,,,1 | SEIZE 1 | ENTER Pool | ADVANCE 9 | TERMINATE | \
        GENERATE ,,1,1 | PREEMPT 1 | ADVANCE 9 | TERMINATE | GENERATE ,,2,1 | PREEMPT 1 | TERMINATE | \
        GENERATE ,,2,1 | SEIZE 1 | TERMINATE | GENERATE ,,2,1 | ENTER Pool,2 | TERMINATE | \
        GENERATE ,,2,1 | TEST G Q4,X5 | TERMINATE | GENERATE ,,2,1 | LINK 6,FIFO | \
        GENERATE ,,2,1 | GATHER 3 | TERMINATE | GENERATE ,,3,1 | TERMINATE 1 | START 1";
    let run = run(model);
    let transact = |number| run.simulation.view().transact(number).unwrap();
    use Whereabouts::*;
    let expected = [
        Preempted { remaining: Some(8.0) },
        Future { due: 10.0 },
        Pending(1),
        DelayedAtFacility(1),
        DelayedAtStorage { storage: 10000, demand: Some(2) },
        Retrying,
        OnUserChain(6),
        AwaitingFamily { missing: 2 },
    ];
    assert_eq!((1..=8).map(|number| transact(number).whereabouts()).collect::<Vec<_>>(), expected);
    assert_eq!((transact(1).interrupted_at(), transact(2).owned_facilities()), (vec![1], vec![1]));
    assert_eq!(transact(6).awaited_entities(), [(EntityKind::Queue, 4), (EntityKind::Savevalue, 5)]);
}

#[test]
fn a_look_leaves_no_trace() {
    let run = run("Level EQU 1 | PROCEDURE Twice(Of) RETURN 2 # Of; | PROCEDURE Bump() Level = 2; | GENERATE 4 | \
        TERMINATE 1 | QUEUE Unused | TERMINATE | START 1");
    let (view, before) = (run.simulation.view(), run.report());
    let peek = |text| view.prepare(text).and_then(|watch| view.peek(&watch, None)).map_err(|message| message.key);
    assert_eq!(peek("Twice(AC1)+Q$Unused+Q7+FV7"), Ok(Datum::Number(9.0)));
    assert_eq!([peek("RN1"), peek("Bump()")], [Err("look-would-change".into()), Err("look-would-change".into())]);
    assert_eq!([peek("Q$Typo"), peek("P1")], [Err("look-unknown-name".into()), Err("run-no-transact".into())]);
    assert_eq!(view.results(), before);
}

#[test]
fn commands_act_at_once_in_the_middle_of_a_run() {
    let mut simulation = simulation("Gap EQU 1 | GENERATE Gap | TERMINATE 1 | START 10");
    simulation.run(8, None, &mut NoHost);
    simulation.send("Gap EQU 10\nRESET\nREPORT", &mut NoHost).unwrap();
    assert!(simulation.send("SHOW 1/0", &mut NoHost).is_err() && simulation.send("STRAT 1", &mut NoHost).is_err());
    assert_eq!(simulation.run_to_end(&mut NoHost), Status::Finished);
    let [Output::Report(now), Output::Report(last)] = &simulation.take_outputs()[..] else { panic!() };
    // The fifth arrival was already due at 5.
    assert_eq!((now.end_time, last.start_time, last.end_time), (4.0, 4.0, 55.0));
}

#[test]
fn a_block_that_is_sent_acts_on_the_next_transact() {
    let mut run = run("GENERATE 1 | SAVEVALUE 1,P1 | TERMINATE 1 | STOP ,2 | START 1");
    run.send("ASSIGN 1,7");
    run.send("CONTINUE");
    run.assert("X1 = 7");
}

#[test]
fn exit_ends_everything() {
    for model in ["START 2 | EXIT | START 2", "START 9 | GENERATE 2.5 | PLUS (Exit(0)) | TERMINATE"] {
        let mut simulation = simulation(&format!("GENERATE 1 | TERMINATE 1 | {model}"));
        assert_eq!(
            (simulation.run_to_end(&mut NoHost), simulation.view().block_counts(2).entries),
            (Status::Exited, 2)
        );
    }
}

#[test]
fn a_warm_up_ends_at_its_time_between_events() {
    let mut simulation = simulation("GENERATE 4 | SEIZE 1 | ADVANCE 2 | RELEASE 1 | TERMINATE 1 | START 3");
    simulation.reset_at(5.0);
    simulation.run_to_end(&mut NoHost);
    let results = simulation.view().results();
    // Busy from 5 to 6, 8 to 10 and 12 to 14.
    assert_eq!((results.start_time, results.facilities[0].utilization, results.blocks[2].entries), (5.0, 5.0 / 9.0, 3));
}

//! The rarer blocks and commands in random company. Whatever they do to each other, nobody is lost or counted twice,
//! and the engine's shortcuts change nothing.

use gpss_canvas::compile::{Options, compile};
use gpss_canvas::engine::{Limits, NoHost, Output, Simulation, Status};
use proptest::prelude::*;
use proptest::sample::select;

use super::document;
use crate::support::seeded;

/// `%` becomes a number of the piece's own, `{a}` and `{b}` small numbers, and `…` the pieces that it encloses.
const PIECES: &[&str] = &[
    "ADVANCE {a} | …",
    "ADVANCE {a},1 | …",
    "ADVANCE (Exponential({b},0,Knob)) | …",
    "ADVANCE 1,FN$Curve | …",
    "ADVANCE V$Twice,1 | TEST G V$Twice,{a},On% | SAVEVALUE 1+,V$Thrice | On% ADVANCE | …",
    "SEIZE {a} | … | ADVANCE {b} | RELEASE {a}",
    "SEIZE Named | ADVANCE 1 | RELEASE Named | …",
    "PREEMPT 4,PR | … | ADVANCE {b} | RETURN 4",
    "PREEMPT {a} | ADVANCE 1 | RETURN {a} | …",
    "PREEMPT 5,PR,Off%,2,RE | ADVANCE {b} | RETURN 5 | Off% BUFFER | …",
    "PREEMPT 6,PR,Rest%,2 | ADVANCE {b} | Rest% ADVANCE P2 | RETURN 6 | …",
    "FUNAVAIL {a} | ADVANCE {b} | FAVAIL {a} | …",
    "FUNAVAIL {a},CO,,,CO,,CO | … | FAVAIL {a}",
    "FUNAVAIL 7,RE,Off%,2,RE,Off%,RE,Off% | ADVANCE 1 | FAVAIL 7 | SEIZE 7 | ADVANCE {b} | RELEASE 7 | Off% BUFFER | …",
    "ENTER Pool,{a} | … | ADVANCE {b} | LEAVE Pool,{a}",
    "ASSIGN 3,P1 | ENTER Pool,P3 | ADVANCE {b} | LEAVE Pool,P3 | …",
    "ASSIGN 3,Pool | ENTER P3,P$Which | ADVANCE {b} | LEAVE Pool,1 | …",
    "LINK 6,(0-P$Which),Go% | Go% ADVANCE {b} | UNLINK 6,Go%,1 | …",
    "PLUS (Choose({a}@2+1)) | …",
    "SUNAVAIL Pool | ADVANCE 1 | SAVAIL Pool | …",
    "TRANSFER BOTH,,Two% | SEIZE {a} | ADVANCE 2 | RELEASE {a} | TRANSFER ,On% | Two% GATE LS {b} | On% BUFFER | …",
    "QUEUE {a} | … | DEPART {a}",
    "GATE LS {a} | …",
    "GATE LR P1 | LOGIC S P1 | ADVANCE 1 | LOGIC R P1 | …",
    "GATE NU {a} | …",
    "LOGIC I {a} | …",
    "TEST L Q{a},{b} | …",
    "TEST GE X1,P1 | SAVEVALUE 1-,1 | …",
    "TEST E V$Odd,0 | …",
    "TEST GE M1,{a} | …",
    "TEST L W$In%,{a} | In% ADVANCE {b} | …",
    "TEST G Knob,1 | …",
    "SAVEVALUE 1+,{a} | …",
    "SAVEVALUE 2+,(Knob#N2+W3) | …",
    "PLUS (Turn({a})) | …",
    "PRIORITY {a} | …",
    "PRIORITY {a},BU | …",
    "LINK {a},P1,Go% | Go% ADVANCE {b} | UNLINK {a},Go%,1 | …",
    "LINK 4,PR,Go% | Go% ADVANCE {b} | UNLINK 4,Go%,{a},BACK | …",
    "UNLINK GE 5,Go%,{a},1,{b} | LINK 5,M1 | Go% BUFFER | …",
    "JOIN 1 | … | REMOVE 1",
    "ALTER 1,{a},PR,{b} | …",
    "ALTER NE 1,ALL,1,{b},1,{a} | …",
    "SPLIT 1,Copy% | ADVANCE {a} | TRANSFER ,Meet% | Copy% ASSIGN 1,2 | ADVANCE {b} | Meet% ASSEMBLE 2 | …",
    "ADOPT {a} | GATHER 2 | …",
    "SPLIT 1,Copy% | Mine% MATCH Copy% | TRANSFER ,On% | Copy% MATCH Mine% | TERMINATE | On% BUFFER | …",
    "ASSIGN 4,XN1 | SPLIT 1,Copy% | GATE LS {a} | TRANSFER ,On% | Copy% ADVANCE {b} | TEST E (QueryXNExist(P4)),1,End% | \
     TEST E (QueryXNParameter(P4,4)),P4,End% | DISPLACE P4,On%,2 | End% TERMINATE | On% ASSIGN 4,0 | …",
    "TABULATE Times | …",
    "SPLIT {a},Copy% | ADVANCE {b} | GATE M Copy%,On% | ADOPT {a} | SAVEVALUE 2+,MB$On% | On% ADVANCE 2 | \
     SAVEVALUE 2+,MB$On% | ADOPT {b} | TRANSFER ,End% | Copy% ADVANCE 2,1 | TERMINATE | End% GATE NM Copy% | …",
    "MARK 5 | … | TABULATE Stays,{a} | TEST LE MP5,{b},On% | ADVANCE 1 | On% BUFFER",
    "TEST L Q{a},P1,On% | QUEUE {a} | QUEUE {b} | QUEUE 4 | ADVANCE 3 | DEPART {b} | DEPART {a} | DEPART 4 | On% ADVANCE | …",
    "TEST GE R$Pool,S$Pool,On% | TEST E F{a},CH{b},On% | TEST NE X1,{a},On% | ADVANCE 1 | On% QUEUE 5 | … | DEPART 5",
    "TRANSFER BOTH,One%,Two% | One% SEIZE {a} | ADVANCE 9 | RELEASE {a} | TRANSFER ,On% | Two% ENTER Pool,{b} | \
     ADVANCE 9 | LEAVE Pool,{b} | On% TRANSFER .3,,Off% | ADVANCE 1 | Off% ADVANCE | …",
    "QUEUE P1 | SEIZE P1 | DEPART P1 | ADVANCE (Exponential(2,0,FN$Means)) | RELEASE P1 | …",
    "ASSIGN 6+,{a} | ASSIGN 7,FN$Means | Round% ADVANCE FN$Steps | ASSIGN 1-,1 | ASSIGN 1+,1 | LOOP 6,Round% | …",
    "ASSIGN 6,\"2\" | SPLIT {a} | ASSIGN 6+,1 | SAVEVALUE 1,P6 | ADVANCE P6 | ASSEMBLE {b} | …",
    "SPLIT 70,Copy% | TRANSFER ,On% | Copy% ADVANCE {b},1 | ADVANCE {a} | TERMINATE | On% ADVANCE | …",
];

/// Each comes between two runs.
const COMMANDS: &[&str] = &[
    "RESET",
    "CLEAR",
    "CLEAR OFF",
    "Knob EQU 3",
    "Named EQU 9",
    "Pool STORAGE 3",
    "Pool STORAGE 9",
    "RMULT 7,8,9",
    "INITIAL X1,9",
    "INITIAL LS2",
    "Odd VARIABLE X2@2",
    "Twice VARIABLE 5",
    "Which EQU 2",
    "Curve FUNCTION RN2,D2 | .5,1/1,2",
    "Times TABLE PR,0,1,4",
    "Means FUNCTION P2,L1 | 1,3",
];

const DEFINITIONS: &str = "Knob EQU 2 | Named EQU 8 | Pool STORAGE 4 | Odd VARIABLE X1@2 | Times TABLE M1,1,2,9 | \
    Which EQU 1 | PROCEDURE Choose(To) Which = To; | Twice VARIABLE Knob#2 | Thrice VARIABLE V$Twice+Knob | \
    Stays TABLE MP5,0,1,5 | Means FUNCTION P1,L3 | 1,2/2,.5/3,4 | Steps FUNCTION P1,C2 | 1,0/4,3 | \
    Curve FUNCTION RN1,C2 | 0,0/1,3 | PROCEDURE Turn(To) Knob = To; | GENERATE 7 | LOGIC I (N1@3+1) | TERMINATE 1";

fn models() -> impl Strategy<Value = String> {
    let piece = (select(PIECES), 1..4_u32, 1..4_u32);
    let segment = (select(&["2", "3,2", "4,,,,1", "(Exponential(1,0,3))"][..]), prop::collection::vec(piece, 1..5));
    (prop::collection::vec(segment, 1..4), prop::collection::vec(select(COMMANDS), 0..3)).prop_map(
        |(segments, commands)| {
            let (mut model, mut number) = (DEFINITIONS.to_owned(), 0);
            for (interval, pieces) in segments {
                let mut segment = format!(" | GENERATE {interval} | ASSIGN 1,(XN1@3+1) | ASSIGN 2,1 | … | TERMINATE");
                for (piece, a, b) in pieces {
                    number += 1;
                    let piece = piece
                        .replace('%', &number.to_string())
                        .replace("{a}", &a.to_string())
                        .replace("{b}", &b.to_string());
                    segment = segment.replace('…', &piece);
                }
                model += &segment.replace("… | ", "");
            }
            commands
                .iter()
                .fold(model + " | START 6,,,1", |model, command| format!("{model} | {command} | START 6,,,1"))
        },
    )
}

/// Runs `budget` steps at a time.
fn outcome(simulation: Simulation, budget: u64) -> (Status, Vec<Output>) {
    let mut simulation = simulation.with_limits(Limits { work_at_one_instant: 100_000, ..Limits::default() });
    let mut status = Status::Running;
    while status == Status::Running {
        status = simulation.run(budget, None, &mut NoHost);
    }
    let view = simulation.view();
    let results = view.results();
    for (number, block) in (1..).zip(&results.blocks) {
        let inside = view.transacts().filter(|transact| transact.current_block() == number).count();
        assert_eq!(block.current, inside as u64, "block {number}");
    }
    let mut outputs = simulation.take_outputs();
    outputs.push(Output::Report(Box::new(results)));
    (status, outputs)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn shortcuts_and_pauses_change_nothing(model in models(), budget in 1..9_u64) {
        let compiled = compile(&document(&model), Options::default());
        let program = compiled.program.unwrap_or_else(|| panic!("{model}: {:?}", compiled.diagnostics));
        let plain = outcome(Simulation::new(&program, None).without_shortcuts(), u64::MAX);
        prop_assert!(outcome(Simulation::new(&program, None), u64::MAX) == plain, "in one go: {}", model);
        prop_assert!(outcome(Simulation::new(&program, None), budget) == plain, "with pauses: {}", model);
    }
}

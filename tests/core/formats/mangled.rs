//! Damaged files of every kind are refused or opened, and what opens can be compiled, run and saved.

use gpss_canvas::compile::{self, Options};
use gpss_canvas::engine::{Limits, NoHost, Simulation};
use gpss_canvas::examples;
use gpss_canvas::formats::{self, Kind, Opened};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;

use super::diagram::VERSION_1;
use super::{CONTAINER, model, refusal};
use crate::support::seeded;

/// Pieces that mean something to one reader or another.
const PIECES: [&str; 24] = [
    "{",
    "}",
    "\\",
    "\\'",
    "\\u-1",
    "(",
    ")",
    "[",
    "]",
    "\"",
    ",",
    ";",
    "\n",
    " ",
    "-",
    "0",
    "7",
    "4294967295",
    "1e999",
    "Ж",
    "*",
    "$",
    "/",
    "\0",
];

#[derive(Clone, Debug)]
enum Damage {
    Overwrite(u8),
    Insert(&'static str),
    Delete(usize),
    /// Changes the next digit, which leaves a file well formed but wrong.
    Renumber(&'static str),
    Truncate,
}

fn damage() -> impl Strategy<Value = Damage> {
    prop_oneof![
        2 => any::<u8>().prop_map(Damage::Overwrite),
        4 => select(&PIECES[..]).prop_map(Damage::Insert),
        2 => (1..40usize).prop_map(Damage::Delete),
        8 => select(&["0", "1", "2", "9", "77", "2000000000"][..]).prop_map(Damage::Renumber),
        1 => Just(Damage::Truncate),
    ]
}

fn damaged(mut bytes: Vec<u8>, damages: &[(Index, Damage)]) -> Vec<u8> {
    for (place, damage) in damages {
        let (at, length) = (place.index(bytes.len() + 1), bytes.len());
        let digit = (at..length).find(|&index| bytes[index].is_ascii_digit()).unwrap_or(at);
        let (range, with) = match damage {
            Damage::Overwrite(byte) => (at..at + 1, std::slice::from_ref(byte)),
            Damage::Insert(piece) => (at..at, piece.as_bytes()),
            Damage::Delete(count) => (at..at + count, &[][..]),
            Damage::Renumber(number) => (digit..digit + 1, number.as_bytes()),
            Damage::Truncate => (at..length, &[][..]),
        };
        bytes.splice(range.start..range.end.min(length), with.iter().copied());
    }
    bytes
}

fn use_whatever_opens(bytes: &[u8]) {
    let program = match formats::open(bytes) {
        Ok(Opened::Model(opened)) => {
            let again = model(formats::write(&opened.document, Kind::Diagram));
            assert_eq!(again.text, opened.document.to_text().0);
            compile::compile(&opened.document, Options::default()).program
        }
        Ok(Opened::Program(program)) => Some(*program),
        Err(_) => None,
    };
    if let Some(program) = program {
        let limits = Limits { transacts: 1000, work_at_one_instant: 10_000, state_bytes: 1 << 20 };
        Simulation::new(&program, None).with_limits(limits).run(300, None, &mut NoHost);
    }
}

fn mangle(originals: Vec<Vec<u8>>, cases: u32) {
    let files = (0..originals.len(), proptest::collection::vec((any::<Index>(), damage()), 1..4));
    let outcome = TestRunner::new(seeded(cases)).run(&files, |(original, damages)| {
        use_whatever_opens(&damaged(originals[original].clone(), &damages));
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn containers() {
    mangle(vec![CONTAINER.into(), include_bytes!("fixtures/container-saved-errors.gps").into()], 150);
}

#[test]
fn rtf() {
    mangle(vec![include_bytes!("fixtures/bare.rtf").into()], 300);
}

#[test]
fn listings() {
    mangle(examples::ALL.iter().map(|example| example.listing.into()).collect(), 300);
}

#[test]
fn diagrams() {
    mangle(vec![VERSION_1.into()], 200);
}

#[test]
fn programs() {
    let program = |listing| compile::compile(&model(listing).document, Options::default()).program.unwrap();
    mangle(examples::ALL.iter().map(|example| formats::write_program(&program(example.listing))).collect(), 300);
}

/// Found by fuzzing: the step after it had no number.
#[test]
fn a_jump_out_of_a_procedure_is_refused() {
    let document = model("PROCEDURE Spin() BEGIN Again: GOTO Again; END;\nSHOW Spin()\n").document;
    let program = compile::compile(&document, Options::default()).program.unwrap();
    let text = String::from_utf8(formats::write_program(&program)).unwrap();
    assert!(refusal(text.replace("Jump(0)", "Jump(4294967295)")).contains("damaged"));
}

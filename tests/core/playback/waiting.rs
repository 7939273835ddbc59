//! Each kind of waiting is explained as it works out on paper.

use gpss_canvas::i18n::Locale;
use gpss_canvas::playback::{Playback, circle_of_waits, explain};

use super::*;

/// The sentences of the answer, and then each block that could free the transact.
fn why(playback: &Playback, transact: u64) -> Vec<String> {
    let (view, listing) = (playback.view(), playback.listing());
    let explanation = explain(view, listing, view.transact(transact).unwrap());
    assert!(explanation.lines.iter().all(|line| Locale::Russian.has(&line.key)));
    let helpers = explanation.helpers.iter().map(|helper| match helper.due {
        Some((transact, due)) => format!("-> {}: {transact} at {due}", listing.text(helper.block)),
        None => format!("-> {}", listing.text(helper.block)),
    });
    explanation.lines.iter().map(|line| Locale::English.text(line)).chain(helpers).collect()
}

fn circle(text: &str) -> Vec<(u64, String)> {
    let mut playback = playback(text);
    after(&mut playback, Playback::run_to_end);
    circle_of_waits(&playback).iter().map(|wait| (wait.transact, playback.listing().text(wait.spot.block()))).collect()
}

#[test]
fn in_advance_and_not_yet_generated() {
    let playback = played_until(OVERLOADED, 30.0);
    assert_eq!(why(&playback, 1), ["It is in ADVANCE 25: 5 left, until 35."]);
    assert_eq!(why(&playback, 4), ["It arrives at GENERATE 10 in 10, at 40."]);
}

#[test]
fn at_seize() {
    // At 50 transact 2 is served until 60, and 3, 4 and 5 wait.
    assert_eq!(
        why(&played_until(OVERLOADED, 50.0), 4),
        [
            "Desk is held by transact 2.",
            "Transact 2 is in ADVANCE 25 until 60.",
            "Waiting for 10; number 2 of 3 in line.",
            "Ahead of it: 3.",
            "-> RELEASE Desk: 2 at 60",
        ]
    );
}

#[test]
fn the_wait_counts_from_the_end_of_an_advance() {
    let text = "GENERATE 10\nADVANCE 7\nSEIZE Desk\nADVANCE 100\nRELEASE Desk\nTERMINATE 1\nSTART 1";
    assert_eq!(why(&played_until(text, 30.0), 2)[2], "Waiting for 3; number 1 of 1 in line.");
}

#[test]
fn at_enter() {
    let text = "Dock STORAGE 5\nGENERATE 10\nENTER Dock,4\nADVANCE 25\nLEAVE Dock,4\nTERMINATE 1\nSTART 9";
    assert_eq!(
        why(&played_until(text, 30.0), 3),
        [
            "Dock: needs 4, 1 free.",
            "Transact 1 is using it.",
            "Waiting for 0; number 2 of 2 in line.",
            "Ahead of it: 2.",
            "-> LEAVE Dock,4: 1 at 35",
        ]
    );
}

#[test]
fn at_test() {
    let text = |test: &str| {
        format!(
            "Full BVARIABLE Q$Line'GE'3\nGENERATE 10\n{test}\nQUEUE Line\nADVANCE 100\nDEPART Line\nTERMINATE 1\nSTART 9"
        )
    };
    let expected = [
        "Q$Line = 3, needs < 3",
        "Waiting for 10; number 1 of 2 in line.",
        "-> QUEUE Line",
        "-> DEPART Line: 1 at 110",
    ];
    assert_eq!(why(&played_until(&text("TEST L Q$Line,3"), 50.0), 4), expected);
    assert_eq!(why(&played_until(&text("TEST G 3,Q$Line"), 50.0), 4), expected);
    assert_eq!(
        why(&played_until(&text("TEST E BV$Full,0"), 50.0), 4)[..2],
        ["BV$Full = 1, needs = 0", "Line holds 3."]
    );
}

#[test]
fn at_gate() {
    let text = "GENERATE 10\nGATE LS Door\nTERMINATE 1\nGENERATE 45\nLOGIC S Door\nADVANCE 1\nLOGIC R Door\nTERMINATE\nSTART 9";
    // Transact 2 is the doorkeeper, so 3 came at 20.
    assert_eq!(
        why(&played_until(text, 30.0), 3),
        [
            "GATE LS Door needs the switch set.",
            "Door is reset.",
            "Waiting for 10; number 2 of 3 in line.",
            "-> LOGIC S Door"
        ]
    );
}

#[test]
fn in_transfer_both() {
    let text = "GENERATE 10\nTRANSFER BOTH,,Two\nSEIZE Left\nADVANCE 50\nRELEASE Left\nTERMINATE 1
        Two SEIZE Right\nADVANCE 50\nRELEASE Right\nTERMINATE 1\nSTART 9";
    assert_eq!(
        why(&played_until(text, 30.0), 3),
        [
            "Every way out of TRANSFER BOTH,,Two refuses it.",
            "Left is held by transact 1.",
            "Right is held by transact 2.",
            "Waiting for 0; number 1 of 1 in line.",
            "-> RELEASE Left: 1 at 60",
            "-> RELEASE Right: 2 at 70",
        ]
    );
}

#[test]
fn on_a_user_chain() {
    // Transacts 2, 3 and 4 are parked with the keys 80, 70 and 60.
    let text = |order: &str| {
        format!(
            "GENERATE 10\nASSIGN Due,(100-AC1)\nLINK Line,{order},Go\nGo ADVANCE 100\nUNLINK Line,Go,1\nTERMINATE 1\nSTART 9"
        )
    };
    assert_eq!(
        why(&played_until(&text("P$Due"), 40.0), 2),
        [
            "Parked on Line, number 3 of 3.",
            "Its key is P$Due = 80; the lowest goes first.",
            "Waiting for 20.",
            "-> UNLINK Line,Go,1: 1 at 110",
        ]
    );
    let fifo = why(&played_until(&text("FIFO"), 40.0), 2);
    assert_eq!(fifo[..2], ["Parked on Line, number 1 of 3.", "It joined at the back (FIFO)."]);
    let unserved = why(&played_until("GENERATE 10\nLINK Line,LIFO\nSTART 1", 20.0), 1);
    assert_eq!(unserved[0], "Parked on Line, number 2 of 2.");
    assert_eq!(unserved[3], "No block of the model can free it.");
}

#[test]
fn at_assemble_and_gather() {
    for block in ["ASSEMBLE", "GATHER"] {
        // The parent and its copies 2 and 3 take 10, 20 and 30.
        let text = format!("GENERATE ,,,1\nSPLIT 2,,Part\nADVANCE (10#P$Part)\n{block} 3\nTERMINATE 1\nSTART 1");
        assert_eq!(
            why(&played_until(&text, 20.0), 1),
            [
                &format!("{block} 3 needs 1 more from family 1."),
                "Transact 3 is in ADVANCE (10#P$Part) until 30.",
                "Waiting for 10.",
            ]
        );
    }
}

#[test]
fn at_match() {
    let text =
        "GENERATE ,,,1\nSPLIT 1,Slow\nMine MATCH Its\nTERMINATE 1\nSlow ADVANCE 9\nIts MATCH Mine\nTERMINATE\nSTART 1";
    assert_eq!(
        why(&played_until(text, 0.0), 1),
        [
            "It needs a relative from family 1 at the MATCH labelled Its.",
            "Transact 2 is in ADVANCE 9 until 9.",
            "Waiting for 0."
        ]
    );
}

#[test]
fn preempted() {
    let text = "GENERATE ,,,1\nSEIZE Lathe\nADVANCE 30\nRELEASE Lathe\nTERMINATE 1
        GENERATE 12,,,1\nPREEMPT Lathe\nADVANCE 5\nRETURN Lathe\nTERMINATE\nSTART 1";
    assert_eq!(
        why(&played_until(text, 12.0), 1),
        [
            "Preempted at Lathe by transact 2.",
            "Transact 2 is in ADVANCE 5 until 17.",
            "It has 18 left to serve when it resumes.",
            "-> RETURN Lathe: 2 at 17",
        ]
    );
}

#[test]
fn two_who_hold_what_the_other_needs_make_a_circle_without_the_bystander() {
    let text = "GENERATE 3,,,1\nSEIZE Fork\nTERMINATE 1
        GENERATE ,,,1\nSEIZE Fork\nADVANCE 1\nSEIZE Knife\nRELEASE Knife\nRELEASE Fork\nTERMINATE 1
        GENERATE ,,,1\nSEIZE Knife\nADVANCE 1\nSEIZE Fork\nRELEASE Fork\nRELEASE Knife\nTERMINATE 1\nSTART 2";
    assert_eq!(circle(text), [(2, "SEIZE Knife".to_owned()), (3, "SEIZE Fork".to_owned())]);
}

#[test]
fn a_circle_can_run_through_a_gate_and_a_storage() {
    let text = "Berth STORAGE 1\nGENERATE ,,,1\nENTER Berth\nGATE LS Tide\nLEAVE Berth\nTERMINATE 1
        GENERATE 1,,,1\nENTER Berth\nLOGIC S Tide\nLEAVE Berth\nTERMINATE 1\nSTART 2";
    assert_eq!(circle(text), [(1, "GATE LS Tide".to_owned()), (2, "ENTER Berth".to_owned())]);
}

#[test]
fn one_can_wait_for_itself_and_a_wait_can_lead_nowhere() {
    assert_eq!(circle("GENERATE ,,,1\nSEIZE Desk\nSEIZE Desk\nTERMINATE 1\nSTART 1"), [(1, "SEIZE Desk".to_owned())]);
    assert_eq!(circle("GENERATE ,,,1\nGATE LS Door\nTERMINATE 1\nSTART 1"), []);
}

#[test]
fn waiting_to_preempt() {
    let text = "GENERATE ,,,1\nSEIZE Lathe\nADVANCE 30\nRELEASE Lathe\nTERMINATE 1
        GENERATE 2,,,2\nPREEMPT Lathe\nADVANCE 5\nRETURN Lathe\nTERMINATE\nSTART 1";
    assert_eq!(
        why(&played_until(text, 4.0), 3)[..4],
        [
            "Lathe is held by transact 2.",
            "Transact 2 is in ADVANCE 5 until 7.",
            "Somebody is already preempted there, so a PREEMPT without PR waits.",
            "Waiting for 0; number 1 of 1 in line.",
        ]
    );
}

#[test]
fn units_are_held_from_an_enter_to_the_leave_of_that_storage() {
    let blocks =
        "GENERATE 10\nENTER Hall\nENTER Till\nADVANCE 8\nLEAVE Till\nADVANCE 8\nLEAVE Hall\nADVANCE 8\nTERMINATE 1";
    let playback = played_until(&format!("Hall STORAGE 5\nTill STORAGE 5\n{blocks}\nSTART 9"), 31.0);
    let (view, listing) = (playback.view(), playback.listing());
    let [hall, till] = ["Hall", "Till"].map(|name| view.number_of(name).unwrap());
    let held = [1, 2, 3].map(|number| listing.storages_held(view, view.transact(number).unwrap()));
    assert_eq!(held, [vec![], vec![hall], vec![hall, till]]);
}

#[test]
fn transacts_in_an_included_file_are_listed_and_explained() {
    let document = Document::from_text("GENERATE 10\nINCLUDE \"desk.txt\"\nTERMINATE 1\nSTART 8").0;
    let includes = |_: &str| Ok("SEIZE Desk\nADVANCE 25\nRELEASE Desk".to_owned());
    let program = compile(&document, Options { includes: Some(&includes), ..Options::default() }).program.unwrap();
    let timeline = Timeline::new(&program, Box::new(NoHost), HISTORY_BYTES);
    let mut playback = Playback::new(Arc::new(Listing::new(&document, &program)), timeline);
    after(&mut playback, |it| it.jump_to_time(35.0));
    after(&mut playback, |it| it.step_back(Stride::Block));
    let listing = playback.listing();
    let listed =
        |most| listing.included_transacts(playback.view(), most).iter().map(|it| it.number()).collect::<Vec<_>>();
    assert_eq!((listing.has_included_blocks(), listed(9), listed(2)), (true, vec![1, 2, 3], vec![1, 2]));
    assert_eq!((listing.id(2), listing.origin(2)), (None, Some(document.entries()[1].id)));
    let said = why(&playback, 2);
    assert_eq!(said[..2], ["Desk is held by transact 1.", "Transact 1 is in ADVANCE 25 until 35."]);
    assert_eq!(said.last().unwrap(), "-> RELEASE Desk: 1 at 35");
}

#[test]
fn units_stay_with_a_transact_that_has_been_through_a_user_chain() {
    let parked = "GENERATE ,,,1\nENTER Hall\nLINK Line,FIFO\nGo ADVANCE 9\nLEAVE Hall\nTERMINATE 1";
    let playback =
        played_until(&format!("Hall STORAGE 1\n{parked}\nGENERATE 2\nUNLINK Line,Go\nTERMINATE\nSTART 1"), 5.0);
    let view = playback.view();
    assert_eq!(playback.listing().storages_held(view, view.transact(1).unwrap()), [view.number_of("Hall").unwrap()]);
}

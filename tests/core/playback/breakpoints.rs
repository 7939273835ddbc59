//! Breakpoints pause the run where they say, and change nothing.

use gpss_canvas::playback::{Breakpoint, Playback};

use super::*;

/// The clock at each pause of a run of [`OVERLOADED`].
fn pauses(breakpoint: impl FnOnce(&Playback) -> Breakpoint) -> Vec<f64> {
    let mut paused = playback(OVERLOADED);
    let breakpoint = breakpoint(&paused);
    paused.set_breakpoints(std::slice::from_ref(&breakpoint));
    let mut clocks = Vec::new();
    while !paused.timeline().is_at_end() {
        if let Some(hit) = after(&mut paused, Playback::run_to_end).hit() {
            assert_eq!(*hit, breakpoint);
            clocks.push(paused.view().clock());
        }
    }
    assert_eq!(paused.reports(), after(&mut playback(OVERLOADED), Playback::run_to_end).reports());
    clocks
}

#[test]
fn on_a_block_that_is_entered_in_a_hand_over() {
    let clocks = pauses(|playback| Breakpoint::Block(playback.listing().id(3).unwrap()));
    assert_eq!(clocks, [10.0, 35.0, 60.0, 85.0, 110.0, 135.0, 160.0, 185.0, 210.0]);
}

#[test]
fn on_a_transact() {
    assert_eq!(pauses(|_| Breakpoint::Transact(2)), [20.0, 20.0, 20.0, 35.0, 35.0, 35.0, 60.0, 60.0]);
}

#[test]
fn on_a_time() {
    assert_eq!(pauses(|_| Breakpoint::Time(32.0)), [35.0]);
    assert_eq!(pauses(|_| Breakpoint::Time(30.0)), [30.0]);
}

#[test]
fn on_a_condition_each_time_that_it_becomes_true() {
    // The line reaches 2 at 30, is 1 after 35, and never falls below 2 after 40.
    assert_eq!(pauses(|_| Breakpoint::Condition("Q$Line >= 2".to_owned())), [30.0, 40.0]);
}

#[test]
fn a_condition_that_cannot_be_read_or_would_draw_a_number_never_fires() {
    assert!(pauses(|_| Breakpoint::Condition("Q$Nowhere > 0".to_owned())).is_empty());
    assert!(pauses(|_| Breakpoint::Condition("RN1 > 0".to_owned())).is_empty());
}

//! One move of the run while it is being shown. The run itself is already past it.

use super::{Census, Moment};
use crate::engine::{Event, View, Whereabouts};

/// A move that concerns more transacts than this, such as a large SPLIT, is drawn from its first events.
const MOST_EVENTS: usize = 64;

/// How long moves are shown, as multiples of a plain block entry. Longer ways get more time, so that the eye keeps up.
const REFUSAL: f32 = 1.0;
const LONG_WAY: f32 = 2.0;
const CLOCK_CHANGE: f32 = 2.5;
const PARKING: f32 = 3.0;
const SETTING_GOING: f32 = 3.0;
const SENDING: f32 = 7.0;

/// The block entries that the beats after a late frame make up for: half a second's at the fastest.
const MOST_CARRIED: f32 = super::FASTEST_ANIMATED / 2.0;

#[derive(Clone, Debug)]
pub struct Beat {
    /// The moment that it starts from, and where the transacts then stood.
    pub from: Moment,
    pub before: Census,
    pub events: Vec<Event>,
    /// The block that the moving transact tried, and whether it went straight on through.
    pub attempt: Option<(u32, bool)>,
    /// Whether the moving transact sets others going.
    pub has_followers: bool,
    /// From 0 to 1, where it stays until the next move.
    pub progress: f32,
    length: f32,
}

impl Beat {
    /// The part of a change of the clock during which time runs. Those whose time has come move in the rest.
    pub const CLOCK_SHARE: f32 = 0.55;

    pub(super) fn after(from: Moment, before: Census) -> Self {
        Self { from, before, events: Vec::new(), attempt: None, has_followers: false, progress: 0.0, length: REFUSAL }
    }

    /// The clock before and after, if this move changes it.
    pub fn clock_change(&self) -> Option<(f64, f64)> {
        self.events.iter().find_map(|event| match *event {
            Event::ClockMoved { from, to } => Some((from, to)),
            _ => None,
        })
    }

    /// The clock while it runs from its old value to the new.
    pub(super) fn running_clock(&self) -> Option<f64> {
        let (from, to) = self.clock_change().filter(|_| self.progress < Self::CLOCK_SHARE)?;
        Some(from + (to - from) * f64::from(self.progress / Self::CLOCK_SHARE))
    }

    pub(super) fn record(&mut self, event: Event, view: View<'_>) {
        if self.events.len() == MOST_EVENTS {
            return;
        }
        let length = match event {
            Event::Entered { transact, block, .. } if self.attempt.is_none() => {
                let moved = view.transact(transact);
                let goes_on = moved.is_some_and(|moved| moved.next_block() == block + 1);
                let is_parked = moved.is_some_and(|moved| matches!(moved.whereabouts(), Whereabouts::OnUserChain(_)));
                self.attempt = Some((block, goes_on));
                let others = view.current_events().filter(|it| it.number() != transact).take(MOST_EVENTS);
                let ready = others.filter(|it| it.whereabouts() == Whereabouts::Ready).count() as u64;
                self.has_followers = ready >= self.before.crowds.iter().map(|crowd| crowd.ready).sum::<u64>().max(1);
                match moved {
                    _ if self.has_followers => SETTING_GOING,
                    Some(_) if is_parked => PARKING,
                    Some(_) if !goes_on => LONG_WAY,
                    _ => 1.0,
                }
            }
            Event::Refused { block, .. } => {
                self.attempt = Some((block, false));
                REFUSAL
            }
            Event::Entered { .. } | Event::Destroyed { .. } | Event::Created { parent: Some(_), .. } => LONG_WAY,
            Event::ClockMoved { .. } => CLOCK_CHANGE,
            Event::Sent { .. } => SENDING,
            _ => 1.0,
        };
        self.length = self.length.max(length);
        self.events.push(event);
    }

    /// Goes on by the time of so many block entries, and returns what is left of it for the next beat.
    pub(super) fn advance(&mut self, blocks: f32) -> f32 {
        let needed = (1.0 - self.progress) * self.length;
        self.progress = (self.progress + blocks.max(0.0) / self.length).min(1.0);
        if needed > 0.0 { (blocks - needed).clamp(0.0, MOST_CARRIED) } else { 0.0 }
    }
}

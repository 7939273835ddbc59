//! What every transact has.

use super::Capture;
use crate::engine::chains::{Linked, Links, NONE};

/// Which chain a transact is on. Entities are given by slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine) enum Place {
    Dead,
    Moving,
    Ready,
    /// `key` is the due time.
    Future,
    FacilityDelay(u32),
    Pending(u32),
    /// `key` is the demand, or negative if it is evaluated at each try.
    StorageDelay(u32),
    /// Asleep or woken. The cohort is known only to its first and last members.
    Retry(u32),
    /// `key` is its key, if the chain is sorted.
    UserChain(u32),
    MatchChain,
    /// Preempted in an ADVANCE. `key` is the remaining time.
    Suspended,
    /// Ready but for being preempted.
    Held,
}

/// What every move needs comes first. It is not aligned to a line of the cache, as the pool would then have to be
/// copied to grow.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(in crate::engine) struct Transact {
    pub place: Place,
    pub key: f64,
    /// When it last entered a block, came due or was made.
    pub since: f64,
    pub links: Links,
    pub block: u32,
    pub next: u32,
    pub priority: i32,
    /// The priority under which it joined its chain, which ALTER does not change.
    pub filed_priority: i32,
    /// How many facilities it owns.
    pub owned: u32,
    /// How many interrupt chains it is on.
    pub preemptions: u32,
    /// How it will hold the facility that it waits for.
    pub capture: Capture,
    pub was_delayed: bool,
    pub is_traced: bool,
    /// It is in a TRANSFER BOTH or ALL and has not yet found its way out.
    pub is_choosing: bool,
    /// One that is likely to move a little after it, or `NONE`. It may be out of date.
    pub follower: u32,
    pub number: u64,
    pub family: u64,
    /// Queues that it is in, or `NONE`. Any others are in its extras.
    pub queues: [u32; 2],
    pub extras: u32,
    pub origin: u32,
    /// When it joined its chain, among all joinings.
    pub ticket: u64,
    /// When it joined each of `queues`.
    pub queued_at: [f64; 2],
    pub mark_time: f64,
}

impl Transact {
    /// In a family of its own, and about to enter `origin`.
    #[inline(always)]
    pub fn new(number: u64, origin: u32, priority: i32) -> Self {
        Self {
            number,
            family: number,
            mark_time: 0.0,
            since: 0.0,
            key: 0.0,
            ticket: 0,
            queued_at: [0.0; 2],
            queues: [NONE; 2],
            extras: NONE,
            links: Links::LOOSE,
            place: Place::Moving,
            block: 0,
            next: origin,
            origin,
            follower: NONE,
            priority,
            filed_priority: priority,
            owned: 0,
            preemptions: 0,
            capture: Capture::Seize,
            was_delayed: false,
            is_traced: false,
            is_choosing: false,
        }
    }

    /// It was made by this GENERATE and has entered no block. Only then may it enter.
    #[inline(always)]
    pub fn is_unborn_at(&self, generate: u32) -> bool {
        self.block == 0 && self.origin == generate
    }

    /// It owns a facility, or is preempted at one.
    #[inline(always)]
    pub fn has_claims(&self) -> bool {
        self.owned | self.preemptions != 0
    }

    /// It has no claims and no extras, so nothing but itself is left when it is destroyed.
    #[inline(always)]
    pub fn is_bare(&self) -> bool {
        self.owned | self.preemptions | !self.extras == 0
    }

    /// It is about to join a chain that is in order of priority, which this gives.
    #[inline(always)]
    pub fn file(&mut self, place: Place) -> i32 {
        (self.place, self.filed_priority) = (place, self.priority);
        self.priority
    }
}

impl Linked for Transact {
    #[inline(always)]
    fn links(&self) -> Links {
        self.links
    }

    #[inline(always)]
    fn links_mut(&mut self) -> &mut Links {
        &mut self.links
    }
}

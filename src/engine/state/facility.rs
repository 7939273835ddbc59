//! Facilities: ownership, hand-over, preemption and outages.

use super::{Floor, Place, State, Transact};
use crate::engine::chains::{Line, List, NONE};
use crate::engine::value::ratio;

/// How a transact came to own a facility.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine) enum Capture {
    Seize,
    /// By PREEMPT with no operand B.
    Interrupt,
    /// By PREEMPT in priority mode.
    Priority,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Claim {
    pub transact: u32,
    priority: i32,
    capture: Capture,
    ticket: u64,
}

/// Who may own a facility while it is unavailable.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Outage {
    /// Only those who were waiting before this.
    pub ticket: u64,
    pub interrupted_continue: bool,
    pub delayed_continue: bool,
}

/// What becomes of a transact that a PREEMPT or FUNAVAIL disturbs.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Fate {
    /// The block that disturbs it.
    pub by: u32,
    pub destination: Option<u32>,
    /// The slot of the parameter that gets its remaining time.
    pub remaining_time: Option<u32>,
    pub keeps_claim: bool,
}

#[derive(Clone, Debug)]
pub(in crate::engine) struct Facility {
    /// `NONE` while it is idle.
    pub owner: u32,
    pub capture: Capture,
    pub outage: Option<Outage>,
    /// It may have an outage, or a pending or interrupt chain. If not, a hand-over need not look at those.
    is_contested: bool,
    pub captures: u64,
    /// Up to `captured_at`, if it has an owner.
    pub past_busy_time: f64,
    pub captured_at: f64,
    pub delay: Line,
    pub pending: List,
    /// The front of the chain is last.
    pub interrupted: Vec<Claim>,
    pub retry: u32,
}

impl Default for Facility {
    fn default() -> Self {
        Self {
            owner: NONE,
            capture: Capture::Seize,
            outage: None,
            is_contested: false,
            captures: 0,
            past_busy_time: 0.0,
            captured_at: 0.0,
            delay: Line::default(),
            pending: List::default(),
            interrupted: Vec::new(),
            retry: NONE,
        }
    }
}

impl Facility {
    #[inline(always)]
    fn occupy(&mut self, pool: &mut [Transact], slot: u32, capture: Capture, clock: f64) {
        (self.owner, self.capture, self.captured_at) = (slot, capture, clock);
        pool[slot as usize].owned += 1;
    }

    /// Gives the former owner.
    #[inline(always)]
    fn vacate(&mut self, pool: &mut [Transact], clock: f64) -> u32 {
        self.past_busy_time += clock - self.captured_at;
        pool[self.owner as usize].owned -= 1;
        std::mem::replace(&mut self.owner, NONE)
    }

    /// CLEAR.
    pub(super) fn empty(&mut self) {
        *self = Self { retry: self.retry, ..Self::default() };
    }

    /// Idle and available.
    #[inline(always)]
    pub fn is_free(&self) -> bool {
        self.owner == NONE && self.outage.is_none()
    }

    pub fn is_interrupted(&self) -> bool {
        self.owner != NONE && self.capture == Capture::Interrupt && !self.interrupted.is_empty()
    }

    fn busy_time(&self, state: &State) -> f64 {
        self.past_busy_time + if self.owner == NONE { 0.0 } else { state.clock - self.captured_at }
    }

    pub fn utilization(&self, state: &State) -> f64 {
        ratio(self.busy_time(state), state.period())
    }

    pub fn average_time(&self, state: &State) -> f64 {
        ratio(self.busy_time(state), self.captures as f64)
    }
}

impl Floor<'_> {
    /// False, with nothing changed, unless the facility is free.
    #[inline(always)]
    pub fn capture_facility(&mut self, slot: u32, facility: u32, capture: Capture) -> bool {
        let facility = &mut self.facilities[facility];
        let is_free = facility.is_free();
        if is_free {
            facility.occupy(self.pool, slot, capture, *self.clock);
            facility.captures += 1;
            let retry = facility.retry;
            self.wake(retry);
        }
        is_free
    }

    #[inline(always)]
    pub fn delay_at_facility(&mut self, slot: u32, facility: u32, capture: Capture) {
        let ticket = self.next_ticket();
        let (transact, delay) = (&mut self.pool[slot as usize], &mut self.facilities[facility].delay);
        (transact.capture, transact.ticket) = (capture, ticket);
        let priority = transact.file(Place::FacilityDelay(facility));
        delay.push_back(self.pool, slot, priority);
    }

    /// False, with nothing changed, unless the transact owns the facility and only the delay chain can want it.
    #[inline(always)]
    pub fn release_uncontested(&mut self, slot: u32, facility: u32) -> bool {
        let entity = &mut self.facilities[facility];
        let is_plain = entity.owner == slot && !entity.is_contested;
        if is_plain {
            entity.vacate(self.pool, *self.clock);
            let next = entity.delay.pop_front(self.pool);
            self.hand_over(facility, next);
        }
        is_plain
    }

    /// Gives an idle facility to a waiter that is off its chain, if there is one, and wakes its retry chain.
    #[inline(always)]
    fn hand_over(&mut self, facility: u32, next: Option<u32>) {
        let facility = &mut self.facilities[facility];
        let retry = facility.retry;
        if let Some(next) = next {
            let capture = self.pool[next as usize].capture;
            facility.occupy(self.pool, next, capture, *self.clock);
            facility.captures += 1;
            self.scout().fetch_successor(next);
            self.admit(next);
        }
        self.wake(retry);
    }
}

impl State {
    /// Looks through all facilities, as does the next.
    pub fn owned_facilities(&self, slot: u32) -> Vec<u32> {
        self.facilities_where(|facility| facility.owner == slot)
    }

    /// Those at which a transact is preempted.
    pub fn interrupting_facilities(&self, slot: u32) -> Vec<u32> {
        self.facilities_where(|facility| facility.interrupted.iter().any(|claim| claim.transact == slot))
    }

    fn facilities_where(&self, test: impl Fn(&Facility) -> bool) -> Vec<u32> {
        (0..).zip(self.facilities.iter()).filter(|(_, facility)| test(facility)).map(|(slot, _)| slot).collect()
    }

    pub fn wait_to_preempt(&mut self, slot: u32, facility: u32) {
        let ticket = self.floor().next_ticket();
        let transact = &mut self.transacts[slot];
        (transact.place, transact.capture, transact.ticket) = (Place::Pending(facility), Capture::Interrupt, ticket);
        self.facilities[facility].is_contested = true;
        self.facilities[facility].pending.push_back(&mut self.transacts.items, slot);
    }

    /// RELEASE and RETURN. False if the transact has no claim on the facility.
    pub fn release_facility(&mut self, slot: u32, facility: u32) -> bool {
        if self.facilities[facility].owner != slot {
            return self.drop_claim(slot, facility);
        }
        self.facilities[facility].vacate(&mut self.transacts.items, self.clock);
        self.offer_facility(facility);
        true
    }

    /// Takes a transact off an interrupt chain. False if it is not on it.
    fn drop_claim(&mut self, slot: u32, facility: u32) -> bool {
        let claims = &mut self.facilities[facility].interrupted;
        let Some(index) = claims.iter().rposition(|claim| claim.transact == slot) else { return false };
        claims.remove(index);
        self.clear_preemption(slot);
        true
    }

    fn clear_preemption(&mut self, slot: u32) {
        let (transact, clock) = (&mut self.transacts[slot], self.clock);
        transact.preemptions -= 1;
        match (transact.preemptions, transact.place, transact.key) {
            (0, Place::Suspended, remaining) => self.floor().schedule(slot, clock + remaining),
            (0, Place::Held, _) => self.floor().make_ready(slot),
            _ => {}
        }
    }

    /// Gives the facility back to an interrupted owner, or else takes off its chain the waiter who is to capture it.
    fn settle_claims(&mut self, facility_slot: u32) -> Option<u32> {
        let (facility, pool) = (&self.facilities[facility_slot], &self.transacts.items);
        let everyone = Outage { ticket: u64::MAX, interrupted_continue: true, delayed_continue: true };
        let Outage { ticket, interrupted_continue, delayed_continue } = facility.outage.unwrap_or(everyone);
        let is_entitled = |&waiter: &u32| pool[waiter].ticket < ticket;
        let pending = facility.pending.iter(pool).take(usize::from(delayed_continue)).find(is_entitled);
        if pending.is_none()
            && interrupted_continue
            && let Some(index) = facility.interrupted.iter().rposition(|claim| claim.ticket < ticket)
        {
            let facility = &mut self.facilities[facility_slot];
            let claim = facility.interrupted.remove(index);
            facility.occupy(&mut self.transacts.items, claim.transact, claim.capture, self.clock);
            self.clear_preemption(claim.transact);
            return None;
        }
        let next = pending.or_else(|| delayed_continue.then(|| facility.delay.iter(pool).find(is_entitled))?)?;
        self.withdraw(next);
        Some(next)
    }

    /// Takes a facility from its owner and leaves it idle.
    pub fn unseat_owner(&mut self, facility: u32, fate: Fate) {
        let victim = self.facilities[facility].vacate(&mut self.transacts.items, self.clock);
        if fate.keeps_claim {
            let ticket = self.floor().next_ticket();
            let Facility { capture, interrupted, is_contested, .. } = &mut self.facilities[facility];
            *is_contested = true;
            let priority = self.transacts[victim].priority;
            let is_behind = |claim: &Claim| claim.priority <= priority;
            // Nearly always it goes in front.
            let index = match interrupted.last() {
                Some(front) if !is_behind(front) => interrupted.partition_point(is_behind),
                _ => interrupted.len(),
            };
            interrupted.insert(index, Claim { transact: victim, priority, capture: *capture, ticket });
            self.transacts[victim].preemptions += 1;
            if self.transacts[victim].place == Place::Future {
                let remaining = self.withdraw(victim).unwrap_or_default();
                (self.transacts[victim].place, self.transacts[victim].key) = (Place::Suspended, remaining);
            }
        }
        self.disturb(victim, fate);
    }

    /// Tells a transact its remaining time and sends it on its new way, as far as its fate asks for either.
    pub fn disturb(&mut self, slot: u32, fate: Fate) {
        if let Some(parameter) = fate.remaining_time {
            let transact = &self.transacts[slot];
            let remaining = match transact.place {
                Place::Future => transact.key - self.clock,
                Place::Suspended => transact.key,
                _ => 0.0,
            };
            self.set_number(slot, parameter, remaining);
        }
        if let Some(destination) = fate.destination {
            self.withdraw(slot);
            self.floor().send(slot, fate.by, destination);
        }
    }

    /// FUNAVAIL, with the fates of the owner, the interrupted and the delayed.
    pub fn begin_outage(&mut self, facility: u32, outage: Outage, owner_continues: bool, fates: [Fate; 3]) {
        let [owner_fate, interrupted_fate, delayed_fate] = fates;
        let entity = &mut self.facilities[facility];
        entity.outage = Some(outage);
        let interrupted: Vec<u32> = entity.interrupted.iter().rev().map(|claim| claim.transact).collect();
        if !interrupted_fate.keeps_claim {
            entity.interrupted.clear();
        }
        match entity.owner {
            NONE => {}
            owner if owner_continues => self.disturb(owner, owner_fate),
            _ => self.unseat_owner(facility, owner_fate),
        }
        for slot in interrupted {
            self.disturb(slot, interrupted_fate);
            if !interrupted_fate.keeps_claim {
                self.clear_preemption(slot);
            }
        }
        if delayed_fate.destination.is_some() {
            let (entity, pool) = (&self.facilities[facility], &self.transacts.items);
            let waiters: Vec<u32> = entity.pending.iter(pool).chain(entity.delay.iter(pool)).collect();
            waiters.into_iter().for_each(|slot| self.disturb(slot, delayed_fate));
        }
        self.offer_facility(facility);
    }

    /// FAVAIL.
    pub fn end_outage(&mut self, facility: u32) {
        if self.facilities[facility].outage.take().is_some() {
            self.offer_facility(facility);
        }
    }

    /// Gives a facility, if it is idle, to the first who may have it, and wakes its retry chain.
    fn offer_facility(&mut self, facility: u32) {
        let next = if self.facilities[facility].owner == NONE { self.settle_claims(facility) } else { None };
        self.floor().hand_over(facility, next);
        let entity = &mut self.facilities[facility];
        entity.is_contested = entity.outage.is_some() || !entity.pending.is_empty() || !entity.interrupted.is_empty();
    }
}

//! The main loop: takes the next transact, and moves it until it comes to rest or a more urgent one is ready.

use std::hint::cold_path;

use super::blocks::{Attempt, Flow};
use super::chains::NONE;
use super::evaluate::Mover;
use super::fault::{Fault, Outcome, fault};
use super::quick::Quick;
use super::state::{Fuel, Place, Transact, Turn};
use super::way::{Halt, Way};
use super::{Event, StopCause};

impl Mover<'_> {
    /// Makes up to `steps` block entries, and fewer if the state asks for attention.
    #[inline(never)]
    pub(super) fn run_freely(&mut self, steps: u32) -> Outcome {
        self.state.fuel = Fuel::new(steps);
        let outcome = loop {
            let Some(turn) = self.state.floor().take_next() else {
                if self.state.advance_clock() {
                    continue;
                }
                break Err(self.nothing_can_move());
            };
            if let Err(fault) = self.move_from(turn) {
                break Err(fault);
            }
            if self.state.fuel.is_low() {
                cold_path();
                if !self.state.fuel.refill() || self.state.needs_attention {
                    break Ok(());
                }
            }
        };
        self.state.steps += u64::from(steps - self.state.fuel.left());
        outcome
    }

    /// Makes one attempt at a block, or one change of the clock, and keeps a record of what happened.
    #[inline(never)]
    pub(super) fn take_turn(&mut self) -> Outcome {
        let Some(turn) = self.state.floor().take_ready() else {
            let has_moved = self.integrate()? || self.state.advance_clock();
            return has_moved.ok_or_else(|| self.nothing_can_move());
        };
        self.state.fuel = Fuel::new(1);
        // So that nobody else moves if it is refused.
        self.state.fuel.interrupt();
        let Turn { slot, .. } = turn;
        let Transact { number, block: from, is_traced, .. } = self.state.transacts[slot];
        let first_event = self.state.journal.events.len();
        self.state.last_moved = slot;
        self.block = turn.next;
        self.move_from(turn)?;
        if self.state.fuel.left() == 0 {
            self.state.steps += 1;
            self.state.floor().note_entry(first_event, number, is_traced, from, self.block);
        } else {
            self.state.journal.events.push(Event::Refused { transact: number, block: self.block });
        }
        Ok(())
    }

    /// Moves this transact and those after it, until one comes to rest with the fuel low or with no other at hand.
    #[inline(always)]
    fn move_from(&mut self, turn: Turn) -> Outcome {
        if self.state.has_stale_counts { self.move_on::<true>(turn) } else { self.move_on::<false>(turn) }
    }

    /// It is compiled twice, so that a run that keeps no counts has no code for them in its way.
    #[inline(never)]
    fn move_on<const HAS_STALE_COUNTS: bool>(&mut self, turn: Turn) -> Outcome {
        let mut way = Way::from(turn);
        loop {
            let mut floor = self.state.floor();
            floor.has_stale_counts = HAS_STALE_COUNTS;
            match floor.hurry(self.code, &mut way) {
                Halt::AtRest => return Ok(()),
                Halt::LowOnFuel => {}
                Halt::Unable => match self.perform_fully(way.slot, way.block(), way.uncounted)? {
                    Some(next) => way = Way::new(way.slot, next, self.block),
                    None => {
                        let Some(next) = self.state.floor().next_way() else { return Ok(()) };
                        way = next;
                    }
                },
            }
            if self.state.fuel.is_low() && self.gives_way(way.slot, way.block(), way.uncounted) {
                return Ok(());
            }
        }
    }

    /// Whether the moving transact must stop short of its block. If so, it is put ahead of its equals.
    #[cold]
    #[inline(never)]
    fn gives_way(&mut self, slot: u32, here: u32, uncounted: u32) -> bool {
        let state = &mut self.state;
        if state.fuel.refill() && !state.needs_attention && !state.floor().is_outranked(slot) {
            return false;
        }
        state.floor().stop_short(&mut Way::new(slot, here, uncounted));
        state.make_ready_ahead(slot);
        state.last_moved = slot;
        state.fuel.interrupt();
        true
    }

    /// Carries out a block with the whole state at hand and every count up to date, and those after it that have no
    /// quick form. Gives the next block if the transact goes on. The last that it entered is left in `self.block`: a
    /// TRANSFER BOTH or ALL may have chosen it.
    #[inline(never)]
    fn perform_fully(&mut self, slot: u32, here: u32, uncounted: u32) -> Outcome<Option<u32>> {
        let mut way = Way::new(slot, here, uncounted);
        loop {
            self.state.floor().stop_short(&mut way);
            (self.subject, self.block) = (slot, way.block());
            let outcome = self.perform_generally(way.attempt());
            way = Way::new(slot, self.block, NONE);
            let flow = outcome.inspect_err(|_| self.stop_transact(slot, way.block()))?;
            let is_wanted = self.state.needs_attention;
            let mut floor = self.state.floor();
            if is_wanted || floor.is_outranked(slot) {
                floor.fuel.interrupt();
            }
            if !floor.follow(&mut way, flow) {
                return Ok(None);
            }
            if floor.fuel.is_low() || !matches!(floor.blocks[way.here].quick, Quick::General) {
                return Ok(Some(way.block()));
            }
        }
    }

    /// Evaluates a block's operands and carries it out.
    #[inline(always)]
    fn perform_generally(&mut self, attempt: Attempt) -> Outcome<Flow> {
        let block = self.block_at(attempt.here)?;
        let is_choosing = self.state.transacts[attempt.transact].is_choosing;
        let flow = if is_choosing { self.choose(attempt)? } else { self.perform(block, attempt)? };
        self.spend_on_operands();
        if let Quick::Unknown = self.state.blocks[self.block].quick {
            self.quicken(self.block);
        }
        Ok(flow)
    }

    /// Leaves a transact whose move failed where it can be inspected: at the front, about to enter its block.
    #[cold]
    fn stop_transact(&mut self, slot: u32, here: u32) {
        let transact = &mut self.state.transacts[slot];
        transact.next = here;
        let Transact { block, place, .. } = *transact;
        (self.subject, self.block) = (slot, if self.code.program.block(here).is_some() { here } else { block });
        if place == Place::Moving {
            self.state.make_ready_ahead(slot);
        }
    }

    /// Blames the transact that is next to move.
    pub(super) fn blame_front(&mut self) {
        self.subject = self.state.current_events.head();
        self.block = self.state.transacts.items.get(self.subject as usize).map_or(0, |transact| transact.next);
    }

    /// Blames the oldest of those that wait for a condition or a resource, or else of those that are parked.
    #[cold]
    fn nothing_can_move(&mut self) -> Fault {
        let transacts = &self.state.transacts;
        let is_parked = |slot: u32| matches!(transacts[slot].place, Place::UserChain(_) | Place::MatchChain);
        let oldest = transacts.slots().min_by_key(|&slot| (is_parked(slot), transacts[slot].number));
        let block = oldest.map(|slot| if is_parked(slot) { transacts[slot].block } else { transacts[slot].next });
        (self.subject, self.block) = (oldest.unwrap_or(NONE), block.unwrap_or(0));
        let (count, left) = (transacts.count(), self.state.termination_count);
        let fault = match count {
            0 => fault!("run-no-transacts-left", left = left; "run-no-transacts-left-hint"),
            _ => fault!("run-nothing-can-move", count = count; "run-nothing-can-move-hint"),
        };
        fault.caused_by(StopCause::NothingCanMove)
    }
}

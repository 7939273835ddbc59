//! The main loop: takes the next transact, and moves it until it comes to rest or a more urgent one is ready.

use super::blocks::{Attempt, Flow};
use super::chains::NONE;
use super::evaluate::Mover;
use super::fault::{Fault, Outcome, fault};
use super::program::Block;
use super::quick::{Move, Quick};
use super::state::{Place, Transact};
use super::{Event, StopCause};
use crate::language::BlockKind;

impl Mover<'_> {
    /// Makes up to `steps` block entries, and fewer if the state asks for attention.
    #[inline(never)]
    pub(super) fn run_freely(&mut self, steps: u64) -> Outcome {
        let mut fuel = steps;
        let outcome = loop {
            let slot = match self.state.take_ready() {
                Some(slot) => slot,
                None => match self.state.future_events.pop_lone(self.state.horizon) {
                    Some((time, slot)) => {
                        (self.state.clock, self.state.transacts[slot].since) = (time, time);
                        // Reading a later transact now brings it into the cache while this one moves.
                        if let Some(upcoming) = self.state.future_events.upcoming() {
                            std::hint::black_box(self.state.transacts[upcoming].block);
                        }
                        slot
                    }
                    None if self.state.advance_clock() => continue,
                    None => break Err(self.nothing_can_move()),
                },
            };
            if !self.move_transact::<false>(slot, &mut fuel) || fuel == 0 || self.state.needs_attention {
                self.state.last_moved = slot;
                break self.fault.take().map_or(Ok(()), Err);
            }
        };
        self.state.steps += steps - fuel;
        outcome
    }

    /// Makes one attempt at a block, or one change of the clock, and keeps a record of what happened.
    #[inline(never)]
    pub(super) fn take_turn(&mut self) -> Outcome {
        let Some(slot) = self.state.take_ready() else {
            let has_moved = self.integrate()? || self.state.advance_clock();
            return if has_moved { Ok(()) } else { Err(self.nothing_can_move()) };
        };
        let mut fuel = 1;
        self.state.last_moved = slot;
        self.move_transact::<true>(slot, &mut fuel);
        self.state.steps += 1 - fuel;
        self.fault.take().map_or(Ok(()), Err)
    }

    /// Each entry takes one unit of `fuel`. False if the move failed.
    #[inline(always)]
    fn move_transact<const IS_TRACKED: bool>(&mut self, slot: u32, fuel: &mut u64) -> bool {
        let transact = &mut self.state.transacts[slot];
        transact.place = Place::Moving;
        let Transact { next: mut here, priority, block: from, number, is_traced, .. } = *transact;
        let mut priority = i64::from(priority);
        let first_event = self.state.events.len();
        // Quick blocks read no counts, so a transact that passes through them is counted only where it stops.
        let mut uncounted = NONE;
        loop {
            let mut step = self.perform_quickly(Attempt { transact: slot, here, is_probe: false });
            if let Move::General = step {
                step = self.perform_fully(slot, std::mem::replace(&mut uncounted, NONE), here);
                here = self.block;
                // With the lowest priority of all, it gives way even to an empty chain.
                priority =
                    if self.state.needs_attention { i64::MIN } else { self.state.transacts[slot].priority.into() };
            }
            if let Move::Refused | Move::Failed | Move::General = step {
                self.take_back_entry(slot, uncounted, here);
                let Move::Refused = step else { return self.stop_transact(slot) };
                self.state.transacts[slot].was_delayed = true;
                if IS_TRACKED {
                    self.state.events.push(Event::Refused { transact: number, block: here });
                }
                return true;
            }
            *fuel -= 1;
            if IS_TRACKED {
                self.state.note_entry(first_event, number, is_traced, from, here);
            }
            match step {
                Move::To(next) if *fuel > 0 && i64::from(self.state.current_events.highest_priority()) <= priority => {
                    (uncounted, here) = (here, next);
                    continue;
                }
                Move::To(next) => self.give_way(slot, next),
                Move::Rest => self.state.transacts[slot].next = here + 1,
                Move::Gone => return true,
                _ => {}
            }
            self.state.recount(slot, here);
            return true;
        }
    }

    #[inline(never)]
    fn give_way(&mut self, slot: u32, next: u32) {
        self.state.transacts[slot].next = next;
        self.state.make_ready_ahead(slot);
    }

    /// The transact did not enter `here` after all, and stays in the block before.
    #[inline(always)]
    fn take_back_entry(&mut self, slot: u32, uncounted: u32, here: u32) {
        self.state.blocks[here as usize].entries -= 1;
        self.state.transacts[slot].next = here;
        if uncounted != NONE {
            self.state.recount(slot, uncounted);
        }
    }

    /// Evaluates a block's operands, with every count up to date, and carries it out. Like a quick form, it leaves an
    /// entry counted whatever comes of it: at `self.block`, which a TRANSFER BOTH or ALL may have chosen.
    #[inline(never)]
    fn perform_fully(&mut self, slot: u32, uncounted: u32, here: u32) -> Move {
        self.take_back_entry(slot, uncounted, here);
        (self.subject, self.block) = (slot, here);
        let attempt = Attempt { transact: slot, here, is_probe: false };
        let outcome = match self.block_at(here) {
            Ok(_) if self.state.transacts[slot].is_choosing => self.choose(attempt),
            Ok(block) => self.perform(block, attempt),
            Err(fault) => Err(fault),
        };
        let counts = &mut self.state.blocks[self.block as usize];
        counts.entries += 1;
        match outcome {
            Ok(flow) => {
                if let Quick::Unknown = counts.quick {
                    self.quicken(self.block);
                }
                flow.into()
            }
            Err(fault) => self.failed(fault),
        }
    }

    /// Leaves a transact whose move failed where it can be inspected: at the front, about to enter its block.
    #[cold]
    fn stop_transact(&mut self, slot: u32) -> bool {
        let Transact { block, next, place, .. } = self.state.transacts[slot];
        (self.subject, self.block) = (slot, if self.code.program.block(next).is_some() { next } else { block });
        if place == Place::Moving {
            self.state.make_ready_ahead(slot);
        }
        false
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

    /// The transact that is next to move goes through a block that is not in the model, and then on its own way.
    pub(super) fn perform_manually(&mut self, block: &Block) -> Outcome {
        use BlockKind::{Assemble, Execute, Gather, Generate, Match};
        let chooses = [super::program::Word::Both, super::program::Word::All].map(|word| block.operands[0].is(word));
        if matches!(block.kind, Generate | Assemble | Gather | Match | Execute) || chooses.contains(&true) {
            return Err(fault!("run-cannot-be-manual", verb = block.kind.word()));
        }
        let slot = self.state.take_ready().ok_or_else(|| fault!("run-nobody-is-ready"))?;
        let transact = &mut self.state.transacts[slot];
        transact.place = Place::Moving;
        let attempt = Attempt { transact: slot, here: transact.next - 1, is_probe: true };
        self.subject = slot;
        let outcome = self.perform(block, attempt);
        let transact = &mut self.state.transacts[slot];
        if let Ok(Flow::To(next)) = outcome {
            transact.is_choosing &= next == transact.next;
            transact.next = next;
        }
        if transact.place == Place::Moving {
            self.state.make_ready_ahead(slot);
        }
        if outcome? == Flow::Refused { Err(fault!("run-manual-refused")) } else { Ok(()) }
    }
}

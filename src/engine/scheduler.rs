//! The main loop: takes the next transact, and moves it until it comes to rest or a more urgent one is ready.

use super::blocks::{Attempt, Flow};
use super::chains::NONE;
use super::evaluate::Mover;
use super::fault::{Fault, Outcome, fault};
use super::program::Block;
use super::quick::Quick;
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
                        slot
                    }
                    None if self.state.advance_clock() => continue,
                    None => break Err(self.nothing_can_move()),
                },
            };
            let outcome = self.move_transact::<false>(slot, &mut fuel);
            if outcome.is_err() || fuel == 0 || self.state.needs_attention {
                self.state.last_moved = slot;
                break outcome;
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
        let outcome = self.move_transact::<true>(slot, &mut fuel);
        self.state.steps += 1 - fuel;
        outcome
    }

    /// Each entry takes one unit of `fuel`.
    #[inline(always)]
    fn move_transact<const IS_TRACKED: bool>(&mut self, slot: u32, fuel: &mut u64) -> Outcome {
        let transact = &mut self.state.transacts[slot];
        transact.place = Place::Moving;
        let Transact { next: mut here, priority, block: from, number, is_traced, .. } = *transact;
        let first_event = self.state.events.len();
        // A ready transact of this priority or more takes over.
        let mut outranking = priority + 1;
        // Quick blocks read no counts, so a transact that passes through them is counted only where it stops.
        let mut uncounted = NONE;
        loop {
            let outcome = match self.perform_quickly(Attempt { transact: slot, here, is_probe: false }) {
                Some(outcome) => outcome,
                None => {
                    self.count_in(slot, std::mem::replace(&mut uncounted, NONE));
                    let outcome = self.perform_fully(slot, here);
                    here = if outcome.is_ok() { self.block } else { here };
                    let priority = self.state.transacts[slot].priority;
                    outranking = if self.state.needs_attention { i32::MIN } else { priority + 1 };
                    outcome
                }
            };
            let flow = match outcome {
                Ok(Flow::Refused) => {
                    self.count_in(slot, uncounted);
                    let transact = &mut self.state.transacts[slot];
                    (transact.next, transact.was_delayed) = (here, true);
                    if IS_TRACKED {
                        self.state.events.push(Event::Refused { transact: number, block: here });
                    }
                    return Ok(());
                }
                Ok(flow) => flow,
                Err(fault) => return Err(self.stop_transact(slot, uncounted, here, fault)),
            };
            self.state.blocks[here as usize].entries += 1;
            *fuel -= 1;
            if IS_TRACKED {
                self.state.note_entry(first_event, number, is_traced, from, here);
            }
            match flow {
                Flow::To(next) if *fuel > 0 && self.state.current_events.highest_priority() < outranking => {
                    (uncounted, here) = (here, next);
                    continue;
                }
                Flow::To(next) => {
                    self.state.transacts[slot].next = next;
                    self.state.make_ready_ahead(slot);
                }
                Flow::Rest => self.state.transacts[slot].next = here + 1,
                Flow::Sent | Flow::Refused => {}
                Flow::Gone => return Ok(()),
            }
            self.state.recount(slot, here);
            return Ok(());
        }
    }

    #[inline(always)]
    fn count_in(&mut self, slot: u32, block: u32) {
        if block != NONE {
            self.state.recount(slot, block);
        }
    }

    /// Evaluates a block's operands and carries it out. The block that was tried is left in `self.block`.
    #[inline(never)]
    fn perform_fully(&mut self, slot: u32, here: u32) -> Outcome<Flow> {
        (self.subject, self.block) = (slot, here);
        let attempt = Attempt { transact: slot, here, is_probe: false };
        if self.state.transacts[slot].is_choosing {
            return self.choose(attempt).inspect_err(|_| self.blamed = Some(self.block));
        }
        let block = self.block_at(here)?;
        let flow = self.perform(block, attempt)?;
        if let Quick::Unknown = self.state.blocks[here as usize].quick {
            self.quicken(block, here);
        }
        Ok(flow)
    }

    /// Leaves a transact whose move failed where it can be inspected: at the front, about to enter `here`.
    #[cold]
    fn stop_transact(&mut self, slot: u32, uncounted: u32, here: u32, fault: Fault) -> Fault {
        self.count_in(slot, uncounted);
        let transact = &mut self.state.transacts[slot];
        let is_past_the_end = self.code.program.block(here).is_none();
        transact.next = here;
        (self.subject, self.block) = (slot, self.blamed.unwrap_or(if is_past_the_end { transact.block } else { here }));
        if transact.place == Place::Moving {
            self.state.make_ready_ahead(slot);
        }
        fault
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

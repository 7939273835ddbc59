//! The main loop: takes the next transact, and moves it until it comes to rest or a more urgent one is ready.

use std::hint::cold_path;

use super::blocks::{Attempt, Flow};
use super::chains::NONE;
use super::evaluate::Mover;
use super::fault::{Fault, Outcome, fault};
use super::program::Block;
use super::quick::{Move, Quick};
use super::state::{Fuel, Place, Transact, Turn};
use super::{Event, StopCause};
use crate::language::BlockKind;

impl Mover<'_> {
    /// Makes up to `steps` block entries, and fewer if the state asks for attention.
    #[inline(never)]
    pub(super) fn run_freely(&mut self, steps: u64) -> Outcome {
        self.state.fuel = Fuel::new(steps);
        loop {
            if let Some(turn) = self.state.take_next() {
                self.move_transact(turn);
                if (self.state.fuel.is_low() && !self.state.fuel.refill()) || self.state.needs_attention {
                    break;
                }
            } else if !self.state.advance_clock() {
                self.fault = Some(self.nothing_can_move());
                break;
            }
        }
        self.state.steps += steps - self.state.fuel.left();
        self.fault.take().map_or(Ok(()), Err)
    }

    /// Makes one attempt at a block, or one change of the clock, and keeps a record of what happened.
    #[inline(never)]
    pub(super) fn take_turn(&mut self) -> Outcome {
        let Some(turn) = self.state.take_ready() else {
            let has_moved = self.integrate()? || self.state.advance_clock();
            return if has_moved { Ok(()) } else { Err(self.nothing_can_move()) };
        };
        self.state.fuel = Fuel::new(1);
        let Turn { slot, .. } = turn;
        let Transact { number, block: from, is_traced, .. } = self.state.transacts[slot];
        let first_event = self.state.events.len();
        self.state.last_moved = slot;
        self.block = turn.next;
        self.move_transact(turn);
        if self.state.fuel.left() == 0 {
            self.state.steps += 1;
            self.state.note_entry(first_event, number, is_traced, from, self.block);
        } else if self.fault.is_none() {
            self.state.events.push(Event::Refused { transact: number, block: self.block });
        }
        self.fault.take().map_or(Ok(()), Err)
    }

    #[inline(always)]
    fn move_transact(&mut self, turn: Turn) {
        let Turn { slot, next: mut here } = turn;
        self.uncounted = NONE;
        loop {
            let next = match self.perform_quickly(Attempt { transact: slot, here, is_probe: false }) {
                Move::To(next) => next,
                Move::General => {
                    cold_path();
                    let step = self.perform_fully(slot, here);
                    here = self.block;
                    let Move::To(next) = step else { return self.come_to_rest(slot, here, step) };
                    next
                }
                step => return self.come_to_rest(slot, here, step),
            };
            self.uncounted = std::mem::replace(&mut here, next);
            self.state.fuel.burn();
            if self.state.fuel.is_low() && self.gives_way(slot, next) {
                return;
            }
        }
    }

    /// Ends a move at its attempt on `here`.
    #[inline(always)]
    fn come_to_rest(&mut self, slot: u32, here: u32, step: Move) {
        match step {
            Move::Gone => {}
            Move::Rest => self.state.recount(slot, here).next = here + 1,
            Move::Sent => _ = self.state.recount(slot, here),
            Move::Refused => return self.take_back_entry(slot, here).was_delayed = true,
            Move::Failed | Move::General | Move::To(_) => return self.stop_transact(slot, here),
        }
        self.state.fuel.burn();
    }

    /// Whether the moving transact must stop short of `next`. If so, it is put ahead of its equals.
    #[cold]
    #[inline(never)]
    fn gives_way(&mut self, slot: u32, next: u32) -> bool {
        let state = &mut self.state;
        if state.fuel.refill() && !state.needs_attention && !state.is_outranked(slot) {
            return false;
        }
        state.recount(slot, self.uncounted).next = next;
        state.make_ready_ahead(slot);
        state.last_moved = slot;
        true
    }

    /// The transact did not enter `here` after all, and stays in the block before.
    #[inline(always)]
    fn take_back_entry(&mut self, slot: u32, here: u32) -> &mut Transact {
        self.state.blocks[here as usize].entries -= 1;
        let uncounted = self.uncounted;
        let transact =
            if uncounted == NONE { &mut self.state.transacts[slot] } else { self.state.recount(slot, uncounted) };
        transact.next = here;
        transact
    }

    /// Evaluates a block's operands, with every count up to date, and carries it out. Like a quick form, it leaves an
    /// entry counted whatever comes of it: at `self.block`, which a TRANSFER BOTH or ALL may have chosen.
    #[inline(never)]
    fn perform_fully(&mut self, slot: u32, here: u32) -> Move {
        self.take_back_entry(slot, here);
        (self.subject, self.block, self.uncounted) = (slot, here, NONE);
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
                if self.state.needs_attention || self.state.is_outranked(slot) {
                    self.state.fuel.interrupt();
                }
                flow.into()
            }
            Err(fault) => self.failed(fault),
        }
    }

    /// Leaves a transact whose move failed where it can be inspected: at the front, about to enter its block.
    #[cold]
    fn stop_transact(&mut self, slot: u32, here: u32) {
        let Transact { block, place, .. } = *self.take_back_entry(slot, here);
        (self.subject, self.block) = (slot, if self.code.program.block(here).is_some() { here } else { block });
        self.state.needs_attention = true;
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

    /// The transact that is next to move goes through a block that is not in the model, and then on its own way.
    pub(super) fn perform_manually(&mut self, block: &Block) -> Outcome {
        use BlockKind::{Assemble, Execute, Gather, Generate, Match};
        let chooses = [super::program::Word::Both, super::program::Word::All].map(|word| block.operands[0].is(word));
        if matches!(block.kind, Generate | Assemble | Gather | Match | Execute) || chooses.contains(&true) {
            return Err(fault!("run-cannot-be-manual", verb = block.kind.word()));
        }
        let Some(Turn { slot, next, .. }) = self.state.take_ready() else { return self.perform_for_nobody(block) };
        let attempt = Attempt { transact: slot, here: next - 1, is_probe: true };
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

    /// Between runs nobody may be ready, and people still record results with blocks that leave the transact alone.
    fn perform_for_nobody(&mut self, block: &Block) -> Outcome {
        use BlockKind::{Close, Logic, Msavevalue, Open, Plus, Savevalue, Seek, Tabulate, Write};
        let closes = block.kind == Close && !block.operands[0].is_given();
        if !closes && !matches!(block.kind, Savevalue | Msavevalue | Logic | Tabulate | Plus | Open | Write | Seek) {
            return Err(fault!("run-nobody-is-ready"));
        }
        self.subject = NONE;
        self.perform(block, Attempt { transact: NONE, here: 0, is_probe: true }).map(|_| ())
    }
}

//! Carries out quick forms on the floor.

use std::hint::cold_path;
use std::ops::ControlFlow::{self, Break, Continue};

use super::{Closed, Quantity, Quick, Target};
use crate::engine::blocks::{Flow, adjusted, compares, count_down, takes_share};
use crate::engine::chains::NONE;
use crate::engine::code::Code;
use crate::engine::state::{Capture, Cell, Demand, Floor, UserChain};
use crate::engine::value::{Value, ordinal};
use crate::engine::way::{Halt, Way};
use crate::language::EntityKind;

type Going<T = ()> = ControlFlow<Halt, T>;

/// Without this value, the block is left to the general rule. Nothing may have changed.
#[inline(always)]
fn known<T>(value: Option<T>) -> Going<T> {
    match value {
        Some(value) => Continue(value),
        None => {
            cold_path();
            Break(Halt::Unable)
        }
    }
}

#[inline(always)]
fn provided(holds: bool) -> Going {
    known(holds.then_some(()))
}

impl Floor<'_> {
    /// Moves one transact after another, for as long as their blocks have quick forms.
    #[inline(always)]
    pub(in crate::engine) fn hurry(&mut self, code: &Code, way: &mut Way) -> Halt {
        loop {
            match self.perform_quickly(code, way) {
                Continue(()) => {}
                Break(Halt::AtRest) => match self.next_way() {
                    Some(next) => *way = next,
                    None => return Halt::AtRest,
                },
                Break(halt) => return halt,
            }
        }
    }

    /// Carries out a block, and those after it that are the ones that usually are.
    #[inline(always)]
    fn perform_quickly(&mut self, code: &Code, way: &mut Way) -> Going {
        let slot = way.slot;
        match self.blocks[way.here].quick {
            Quick::Generate { priority, ref interval } => {
                provided(way.uncounted == NONE && self.pool[slot as usize].is_unborn_at(way.block()))?;
                provided(self.has_vacancy())?;
                if !matches!(interval, Quantity::Exponential { .. }) {
                    // Only so that the commonest is tested for first.
                    cold_path();
                }
                let interval = known(interval.value(code, self.cells, self.streams, slot))?;
                self.generate(way.block(), interval, priority);
                self.go(way, Flow::Onward)?;
                self.queue_onward(code, way)
            }
            Quick::Queue { .. } => self.queue_onward(code, way),
            Quick::Seize(_) | Quick::Enter { .. } | Quick::SwitchGate { .. } => self.wait_onward(code, way),
            Quick::Depart { .. } => self.depart_onward(code, way),
            Quick::Advance(_) | Quick::Terminate(_) => self.rest(code, way),
            Quick::Release(facility) => {
                let facility = known(self.target(EntityKind::Facility, facility, slot))?;
                provided(self.release_uncontested(slot, facility))?;
                self.mind_priority(slot);
                self.go(way, Flow::Onward)?;
                self.end(way)
            }
            Quick::Leave { storage, units } => {
                provided(!self.storages[storage].has_varying_demands() && self.return_units(storage, units))?;
                self.serve_fixed_demands(storage);
                self.mind_priority(slot);
                self.go(way, Flow::Onward)?;
                self.end(way)
            }
            Quick::Jump(destination) => self.go(way, Flow::To(destination)),
            Quick::Share { rest, taken, per_thousand } => {
                let takes = takes_share(per_thousand, self.streams.stream(1));
                if takes { self.go(way, Flow::To(taken)) } else { self.go(way, Flow::To(rest)) }
            }
            Quick::Gate { condition, entity, closed } => {
                if self.is_true(condition, entity) {
                    self.go(way, Flow::Onward)
                } else {
                    self.turn_away(code, way, closed)
                }
            }
            Quick::Both(choices) if self.pool[slot as usize].is_choosing => self.choose(code, way, choices),
            Quick::Both(_) => {
                self.transact(slot).is_choosing = true;
                self.go(way, Flow::To(way.block()))
            }
            Quick::Logic(operator, switch) => {
                self.logic(switch, operator);
                self.go(way, Flow::Onward)
            }
            Quick::Assign { parameter, ref value } => {
                *self.cells.at(slot, parameter) = known(value.value(code, self.cells, self.streams, slot))?;
                self.go(way, Flow::Onward)
            }
            Quick::Adjust { sign, parameter, ref change } => {
                let old = known(self.number_or_zero(slot, parameter))?;
                let change = known(change.value(code, self.cells, self.streams, slot))?;
                *self.cells.at(slot, parameter) = adjusted(old, sign, change);
                self.go(way, Flow::Onward)
            }
            Quick::Save { sign, savevalue, ref value } => {
                let Value::Number(old) = self.savevalues[savevalue].value else { return Break(Halt::Unable) };
                let value = known(value.value(code, self.cells, self.streams, slot))?;
                let savevalue = &mut self.savevalues[savevalue];
                savevalue.value = Value::Number(sign.map_or(value, |sign| adjusted(old, sign, value)));
                let retry = savevalue.retry;
                self.wake(retry);
                self.go(way, Flow::Onward)
            }
            Quick::Loop { parameter, destination } => {
                let counter = self.cells.at(slot, parameter);
                provided(!counter.is_nan())?;
                if count_down(counter) { self.go(way, Flow::To(destination)) } else { self.go(way, Flow::Onward) }
            }
            Quick::Split { count, destination } => {
                provided(self.has_vacancies(count) && self.transact(slot).extras == NONE && self.audit.afford(count))?;
                for _ in 0..count {
                    self.copy_transact(slot, way.block(), destination);
                }
                self.go(way, Flow::Onward)
            }
            Quick::Assemble(size) => {
                provided(self.transact(slot).is_bare())?;
                let flow = self.assemble(way.attempt(), size);
                self.go(way, flow)
            }
            Quick::Test { relation, left, right, exit } => {
                if compares(relation, known(self.read(left, slot))?, known(self.read(right, slot))?) {
                    return self.go(way, Flow::Onward);
                }
                provided(exit != NONE)?;
                self.go(way, Flow::To(exit))
            }
            Quick::Tabulate { table, argument, weight } => {
                self.tabulate(table, known(self.read(argument, slot))?, weight);
                self.go(way, Flow::Onward)
            }
            Quick::Link { chain, key, exit } => {
                let key = key.map(|key| self.cells.get(slot, key));
                if let Some(key) = key {
                    provided(!key.is_nan() && self.user_chains[chain].takes_key(&code.program, way.block()))?;
                }
                if !self.set_link_indicator(chain) && exit != NONE {
                    return self.go(way, Flow::To(exit));
                }
                match key {
                    Some(key) => self.link_by_key(slot, chain, way.block(), key),
                    None => self.link_before(slot, chain, NONE),
                }
                self.go(way, Flow::Rest)
            }
            Quick::Unlink { chain, destination, limit, exit } => {
                let found = self.unlink(chain, limit, (way.block(), destination), UserChain::pop_front);
                self.mind_priority(slot);
                self.go(way, if found { Flow::Onward } else { Flow::To(exit) })
            }
            Quick::Unknown | Quick::General => Break(Halt::Unable),
        }
    }

    // Each of the next five does nothing unless the block has one of its forms. Going straight from one to the next
    // spares the choice among all forms, and the compiler keeps at hand what they have in common.

    #[inline(always)]
    fn queue_onward(&mut self, code: &Code, way: &mut Way) -> Going {
        let Quick::Queue { queue, units } = self.blocks[way.here].quick else { return Continue(()) };
        let queue = known(self.target(EntityKind::Queue, queue, way.slot))?;
        self.join_queue(way.slot, queue, units);
        self.go(way, Flow::Onward)?;
        self.wait_onward(code, way)
    }

    #[inline(always)]
    fn wait_onward(&mut self, code: &Code, way: &mut Way) -> Going {
        let flow = match self.blocks[way.here].quick {
            Quick::Seize(facility) => {
                let facility = known(self.target(EntityKind::Facility, facility, way.slot))?;
                self.seize(way.attempt(), facility, Capture::Seize)
            }
            Quick::Enter { storage, units } => known(self.enter(way.attempt(), storage, units, Demand::Fixed(units)))?,
            Quick::SwitchGate { is_set, switch, .. } if self.switches[switch].value == is_set => Flow::Onward,
            Quick::SwitchGate { closed, .. } => return self.turn_away(code, way, closed),
            _ => return Continue(()),
        };
        self.go(way, flow)?;
        self.depart_onward(code, way)
    }

    #[inline(always)]
    fn depart_onward(&mut self, code: &Code, way: &mut Way) -> Going {
        let Quick::Depart { queue, units } = self.blocks[way.here].quick else { return Continue(()) };
        let queue = known(self.target(EntityKind::Queue, queue, way.slot))?;
        provided(self.depart_queue(way.slot, queue, units))?;
        self.go(way, Flow::Onward)?;
        self.rest(code, way)
    }

    #[inline(always)]
    fn rest(&mut self, code: &Code, way: &mut Way) -> Going {
        let Quick::Advance(ref interval) = self.blocks[way.here].quick else { return self.end(way) };
        let interval = known(interval.value(code, self.cells, self.streams, way.slot))?;
        let flow = self.advance(way.attempt(), interval);
        self.go(way, flow)
    }

    #[inline(always)]
    fn end(&mut self, way: &mut Way) -> Going {
        let Quick::Terminate(count) = self.blocks[way.here].quick else { return Continue(()) };
        provided(self.transact(way.slot).is_bare())?;
        let flow = self.terminate(way.attempt(), count);
        self.go(way, flow)
    }

    #[inline(always)]
    fn go(&mut self, way: &mut Way, flow: Flow) -> Going {
        if !self.follow(way, flow) {
            return Break(Halt::AtRest);
        }
        if self.fuel.is_low() {
            cold_path();
            return Break(Halt::LowOnFuel);
        }
        Continue(())
    }

    /// After a block that may have made a more urgent transact ready. Waking a retry chain sees to this by itself.
    #[inline(always)]
    fn mind_priority(&mut self, slot: u32) {
        if self.is_outranked(slot) {
            cold_path();
            self.fuel.interrupt();
        }
    }

    #[inline(always)]
    fn turn_away(&mut self, code: &Code, way: &mut Way, closed: Closed) -> Going {
        match closed {
            Closed::Exit(exit) => self.go(way, Flow::To(exit)),
            Closed::Wait(chain) => {
                self.put_to_sleep(&code.program, way.slot, &[chain], way.block());
                self.go(way, Flow::Refused)
            }
        }
    }

    /// Points a transact in a TRANSFER BOTH to the first block that will admit it, or puts it to sleep.
    #[inline(always)]
    fn choose(&mut self, code: &Code, way: &mut Way, choices: [u32; 2]) -> Going {
        // Only the general rule tells which block an entry was made at.
        provided(!self.is_tracked())?;
        let mut chains = [NONE; 2];
        for (chain, choice) in chains.iter_mut().zip(choices) {
            *chain = match self.blocks[choice as usize].quick {
                Quick::Seize(Target { slot: NONE, .. }) => return Break(Halt::Unable),
                Quick::Seize(Target { slot, .. }) if !self.facilities[slot].is_free() => self.facilities[slot].retry,
                Quick::Enter { storage, units } if !self.storages[storage].admits(units) => {
                    provided(units <= self.storages[storage].capacity)?;
                    self.storages[storage].retry
                }
                Quick::Seize(_) | Quick::Enter { .. } | Quick::Queue { .. } | Quick::Terminate(_) | Quick::Jump(_) => {
                    self.transact(way.slot).is_choosing = false;
                    way.here = choice as usize;
                    return Continue(());
                }
                _ => return Break(Halt::Unable),
            };
        }
        let chains = [chains[0].min(chains[1]), chains[0].max(chains[1])];
        provided(chains[0] != chains[1] && chains[1] != NONE)?;
        self.put_to_sleep(&code.program, way.slot, &chains, way.block());
        self.go(way, Flow::Refused)
    }

    /// Nothing if the parameter may be a string.
    #[inline(always)]
    fn number_or_zero(&self, slot: u32, parameter: Cell) -> Option<f64> {
        let number = self.cells.get(slot, parameter);
        if number.is_nan() { (self.pool[slot as usize].extras == NONE).then_some(0.0) } else { Some(number) }
    }

    #[inline(always)]
    fn target(&self, kind: EntityKind, target: Target, slot: u32) -> Option<u32> {
        let count = if kind == EntityKind::Queue { self.queues.len() } else { self.facilities.len() };
        if (target.slot as usize) < count {
            return Some(target.slot);
        }
        let entity = self.directories[kind as usize].by_number(ordinal(self.cells.get(slot, target.parameter)))?;
        ((entity as usize) < count).then_some(entity)
    }
}

//! Blocks whose operands have been worked out once and for all.
//!
//! A block is first carried out in full, which numbers its names and makes its entities in GPSS World's order. If its
//! operands then prove to be constants, plain parameters or a draw with constant arguments, it gets a quick form,
//! which calls the same rule with nothing left to evaluate. A change of a name that it rests on takes the form away.

mod choice;

use super::blocks::{Attempt, Flow, LONGEST_INTERVAL, is_true, spread, takes_share};
use super::chains::NONE;
use super::evaluate::Mover;
use super::fault::{Fault, Outcome};
use super::program::Sign;
use super::state::Capture;
use crate::language::{EntityKind, Operator};

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(super) enum Quick {
    /// Not yet carried out.
    Unknown,
    /// It has no quick form.
    General,
    Generate {
        priority: i32,
        interval: Quantity,
    },
    Advance(Quantity),
    /// The commonest cases of those two: no shift, and one of the first streams.
    GenerateExponential {
        stream: u8,
        priority: i32,
        mean: f64,
    },
    AdvanceExponential {
        stream: u8,
        mean: f64,
    },
    Terminate(u32),
    Seize(Target),
    Release(Target),
    Enter {
        storage: u32,
        units: u32,
    },
    Leave {
        storage: u32,
        units: u32,
    },
    Queue {
        queue: Target,
        units: u32,
    },
    Depart {
        queue: Target,
        units: u32,
    },
    Jump(u32),
    Share {
        rest: u32,
        taken: u32,
        per_thousand: f64,
    },
    Gate {
        condition: Operator,
        entity: u32,
        closed: Closed,
    },
    SwitchGate {
        is_set: bool,
        switch: u32,
        closed: Closed,
    },
    /// Common cases of `Assign` and `Advance`.
    AssignConstant {
        sign: Option<Sign>,
        parameter: u32,
        value: f64,
    },
    AssignListed {
        parameter: u32,
        function: u32,
        argument: u32,
    },
    AssignExponential {
        stream: u8,
        parameter: u32,
        mean: f64,
    },
    AdvanceParameter(u32),
    AdvanceByList {
        stream: u8,
        function: u32,
        argument: u32,
    },
    Assemble(u32),
    Logic(Operator, u32),
    Assign {
        sign: Option<Sign>,
        parameter: u32,
        value: Quantity,
    },
    Save {
        sign: Option<Sign>,
        savevalue: u32,
        value: Quantity,
    },
    Loop {
        parameter: u32,
        destination: u32,
    },
    Split {
        count: u32,
        destination: u32,
    },
    /// First in, first out if the parameter is `NONE`.
    Link {
        chain: u32,
        parameter: u32,
        exit: u32,
    },
    Unlink {
        chain: u32,
        destination: u32,
        limit: u32,
        exit: u32,
    },
}

/// An interval, or a value to be stored that could be one.
#[derive(Clone, Copy, Debug)]
pub(super) enum Quantity {
    Constant(f64),
    Exponential {
        stream: u32,
        locate: f64,
        mean: f64,
    },
    Spread {
        mean: f64,
        half_range: f64,
    },
    Uniform {
        stream: u32,
        minimum: f64,
        width: f64,
    },
    Parameter(u32),
    /// A list function of a parameter.
    Listed {
        function: u32,
        parameter: u32,
    },
    ExponentialByList {
        stream: u32,
        function: u32,
        parameter: u32,
    },
    /// A multiple of a function of a parameter or an RN, whose values are numbers.
    Function {
        function: u32,
        factor: f64,
    },
}

/// What came of an attempt at a block: a [`Flow`] or the lack of one, in a form that stays in registers.
#[derive(Clone, Copy)]
pub(super) enum Move {
    To(u32),
    Rest,
    Sent,
    Gone,
    Refused,
    /// The fault is kept in the machine.
    Failed,
    /// Nothing was done: it takes the general rule.
    General,
}

impl From<Flow> for Move {
    #[inline(always)]
    fn from(flow: Flow) -> Self {
        match flow {
            Flow::To(next) => Self::To(next),
            Flow::Rest => Self::Rest,
            Flow::Sent => Self::Sent,
            Flow::Gone => Self::Gone,
            Flow::Refused => Self::Refused,
        }
    }
}

/// What a closed GATE does with a transact.
#[derive(Clone, Copy, Debug)]
pub(super) enum Closed {
    Exit(u32),
    /// On this retry chain.
    Wait(u32),
}

/// An entity.
#[derive(Clone, Copy, Debug)]
pub(super) enum Target {
    Slot(u32),
    /// Its number is in this parameter.
    Parameter(u32),
}

#[inline(always)]
fn valid_interval(value: f64) -> Option<f64> {
    (0.0..=LONGEST_INTERVAL).contains(&value).then_some(value)
}

impl Mover<'_> {
    /// Carries out a block by its quick form, and counts the entry beforehand, whatever comes of it.
    #[inline(always)]
    pub(super) fn perform_quickly(&mut self, attempt: Attempt) -> Move {
        // Each arm settles its own outcome, so that it jumps straight to what follows from it.
        macro_rules! settled {
            ($outcome:expr, $value:pat => $then:expr) => {
                match $outcome {
                    Ok($value) => $then,
                    Err(fault) => return self.failed(fault),
                }
            };
            ($outcome:expr) => {
                settled!($outcome, flow => Move::from(flow))
            };
        }
        macro_rules! known {
            ($option:expr) => {
                match $option {
                    Some(value) => value,
                    None => return Move::General,
                }
            };
        }
        let (slot, here, onward) = (attempt.transact, attempt.here, || Move::To(attempt.next()));
        let block = &mut self.state.blocks[here as usize];
        block.entries += 1;
        match block.quick {
            Quick::Unknown | Quick::General => Move::General,
            Quick::GenerateExponential { stream, priority, mean } => {
                let interval = mean * self.state.streams.low_stream(stream).exponential();
                settled!(self.arrive(attempt), () => ());
                settled!(self.generate(here, interval, priority), () => onward())
            }
            Quick::Generate { .. } => settled!(self.generate_quickly(attempt), () => onward()),
            Quick::AdvanceExponential { stream, mean } => {
                let interval = mean * self.state.streams.low_stream(stream).exponential();
                settled!(self.advance(attempt, interval))
            }
            Quick::Advance(_) => {
                let interval = known!(self.quantity(attempt));
                settled!(self.advance(attempt, interval))
            }
            Quick::Terminate(count) => settled!(self.terminate(attempt, count)),
            Quick::Seize(facility) => {
                settled!(self.seize(attempt, known!(self.target(EntityKind::Facility, facility, slot)), Capture::Seize))
            }
            Quick::Release(facility) => {
                let facility = known!(self.target(EntityKind::Facility, facility, slot));
                settled!(self.release(attempt, facility), _ => self.mind_priority(slot, onward()))
            }
            Quick::Enter { storage, units } => settled!(self.enter_storage(attempt, storage, units, true)),
            Quick::Leave { storage, .. } if self.state.storages[storage as usize].has_varying_demands() => {
                Move::General
            }
            Quick::Leave { storage, units } => {
                settled!(self.leave_storage(attempt, storage, units), _ => self.mind_priority(slot, onward()))
            }
            Quick::Queue { queue, units } => {
                let queue = known!(self.target(EntityKind::Queue, queue, slot));
                self.state.join_queue(slot, queue, units);
                onward()
            }
            Quick::Depart { queue, units } => {
                settled!(self.depart(attempt, known!(self.target(EntityKind::Queue, queue, slot)), units))
            }
            Quick::Jump(destination) => Move::To(destination),
            Quick::Share { rest, taken, per_thousand } => {
                Move::To(if takes_share(per_thousand, self.state.streams.stream(1)) { taken } else { rest })
            }
            Quick::Gate { condition, entity, closed } => {
                if is_true(&self.state, condition, entity) {
                    onward()
                } else {
                    self.turn_away(attempt, closed)
                }
            }
            Quick::SwitchGate { is_set, switch, closed } => {
                if self.state.switches[switch as usize].value == is_set {
                    onward()
                } else {
                    self.turn_away(attempt, closed)
                }
            }
            Quick::Logic(operator, switch) => {
                self.logic(switch, operator);
                onward()
            }
            Quick::Assign { sign, parameter, .. } => {
                let value = known!(self.quantity(attempt));
                settled!(self.assign_number(attempt, parameter, sign, value))
            }
            Quick::AssignConstant { sign, parameter, value } => {
                settled!(self.assign_number(attempt, parameter, sign, value))
            }
            Quick::AssignListed { parameter, function, argument } => {
                let value = known!(self.listed(function, argument, slot));
                settled!(self.assign_number(attempt, parameter, None, value))
            }
            Quick::AssignExponential { stream, parameter, mean } => {
                let value = mean * self.state.streams.low_stream(stream).exponential();
                settled!(self.assign_number(attempt, parameter, None, value))
            }
            Quick::AdvanceParameter(parameter) => {
                let interval = known!(valid_interval(self.state.transacts.cell(slot, parameter)));
                settled!(self.advance(attempt, interval))
            }
            Quick::AdvanceByList { stream, function, argument } => {
                let mean = known!(self.listed(function, argument, slot).filter(|&mean| mean > 0.0));
                let interval = mean * self.state.streams.low_stream(stream).exponential();
                settled!(self.advance(attempt, interval))
            }
            Quick::Assemble(count) => settled!(self.assemble(attempt, |_| Ok(count))),
            Quick::Save { sign, savevalue, .. } => {
                let value = known!(self.quantity(attempt));
                settled!(self.save_number(savevalue, sign, value), () => onward())
            }
            Quick::Loop { parameter, destination } => {
                settled!(self.count_down(attempt, parameter), again => if again { Move::To(destination) } else { onward() })
            }
            Quick::Split { count, destination } => {
                settled!(self.split_quickly(attempt, count, destination), () => onward())
            }
            Quick::Link { chain, parameter, exit } => known!(self.link_quickly(attempt, chain, parameter, exit)).into(),
            Quick::Unlink { chain, destination, limit, exit } => {
                let found = self.unlink_from_front(chain, limit, (here, destination));
                self.mind_priority(slot, if found { onward() } else { Move::To(exit) })
            }
        }
    }

    /// After a block that may have made a more urgent transact ready. Waking a retry chain sees to this by itself.
    #[inline(always)]
    fn mind_priority(&mut self, slot: u32, step: Move) -> Move {
        if self.state.is_outranked(slot) {
            std::hint::cold_path();
            self.state.fuel.interrupt();
        }
        step
    }

    #[inline(never)]
    fn generate_quickly(&mut self, attempt: Attempt) -> Outcome {
        self.arrive(attempt)?;
        match (self.quantity(attempt), self.state.blocks[attempt.here as usize].quick) {
            (Some(interval), Quick::Generate { priority, .. }) => self.generate(attempt.here, interval, priority),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn turn_away(&mut self, attempt: Attempt, closed: Closed) -> Move {
        match closed {
            Closed::Exit(exit) => Move::To(exit),
            Closed::Wait(chain) => {
                self.state.put_to_sleep(&self.code.program, attempt.transact, &[chain], attempt.here);
                Move::Refused
            }
        }
    }

    #[inline(always)]
    pub(super) fn failed(&mut self, fault: Fault) -> Move {
        self.keep_fault(fault);
        Move::Failed
    }

    #[cold]
    #[inline(never)]
    fn keep_fault(&mut self, fault: Fault) {
        self.fault = Some(fault);
    }

    #[inline(never)]
    fn split_quickly(&mut self, attempt: Attempt, count: u32, destination: u32) -> Outcome {
        self.split(attempt, count, |_, _, _| Ok(destination))
    }

    #[inline(always)]
    fn link_quickly(&mut self, attempt: Attempt, chain: u32, parameter: u32, exit: u32) -> Option<Flow> {
        let key = self.state.transacts.cell(attempt.transact, parameter);
        if parameter != NONE && (key.is_nan() || !self.takes_key(chain, attempt.here)) {
            return None;
        }
        if !self.state.set_link_indicator(chain) && exit != NONE {
            return Some(Flow::To(exit));
        }
        if parameter == NONE {
            self.state.link_before(attempt.transact, chain, NONE);
        } else {
            self.state.link_by_key(attempt.transact, chain, attempt.here, key);
        }
        Some(Flow::Rest)
    }

    /// The quantity of a block's quick form. Nothing, with nothing drawn, if it is not a valid interval: the general
    /// rule must then look into it.
    #[inline(never)]
    fn quantity(&mut self, attempt: Attempt) -> Option<f64> {
        let (slot, quick) = (attempt.transact, self.state.blocks[attempt.here as usize].quick);
        let (Quick::Generate { interval: quantity, .. }
        | Quick::Advance(quantity)
        | Quick::Assign { value: quantity, .. }
        | Quick::Save { value: quantity, .. }) = quick
        else {
            return None;
        };
        match quantity {
            Quantity::Constant(value) => Some(value),
            Quantity::Exponential { stream, locate, mean } => {
                Some(locate + mean * self.state.streams.stream(stream).exponential())
            }
            Quantity::Spread { mean, half_range } => Some(spread(mean, half_range, self.state.streams.stream(1))),
            Quantity::Uniform { stream, minimum, width } => {
                Some(minimum + width * self.state.streams.stream(stream).fraction())
            }
            Quantity::Parameter(parameter) => valid_interval(self.state.transacts.cell(slot, parameter)),
            Quantity::Listed { function, parameter } => self.listed(function, parameter, slot),
            Quantity::ExponentialByList { stream, function, parameter } => {
                let mean = self.listed(function, parameter, slot).filter(|&mean| mean > 0.0)?;
                Some(mean * self.state.streams.stream(stream).exponential())
            }
            Quantity::Function { function, factor } => {
                self.subject = slot;
                self.function_value(function).map(|value| factor * value)
            }
        }
    }

    #[inline(never)]
    fn function_value(&mut self, function: u32) -> Option<f64> {
        self.function(function).ok()
    }

    #[inline(always)]
    fn listed(&self, function: u32, parameter: u32, slot: u32) -> Option<f64> {
        let function = &self.code.functions[function as usize];
        Some(function.ys[function.list_point(self.state.transacts.cell(slot, parameter))?])
    }

    #[inline(always)]
    fn target(&self, kind: EntityKind, target: Target, slot: u32) -> Option<u32> {
        match target {
            Target::Slot(entity) => Some(entity),
            Target::Parameter(parameter) => {
                self.state.directory(kind).by_number(self.state.transacts.cell(slot, parameter) as u32)
            }
        }
    }
}

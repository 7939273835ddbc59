//! Blocks whose operands have been worked out once and for all.
//!
//! A block is first carried out in full, which numbers its names and makes its entities in GPSS World's order. If its
//! operands then prove to be constants, plain parameters or a draw with constant arguments, it gets a quick form,
//! which calls the same rule with nothing left to evaluate. A change of a name that it rests on takes the form away.

use super::blocks::{Attempt, Flow, LONGEST_INTERVAL, is_true, per_thousand, priority, spread, takes_share};
use super::chains::NONE;
use super::evaluate::{Mover, apply};
use super::fault::{Fault, Outcome};
use super::program::{Address, Block, Expr, FunctionKind, Id, NameId, Sign, Word};
use super::random::LOW_STREAMS;
use super::state::{Capture, Subject};
use super::value::Value;
use crate::language::{BlockKind, Distribution, EntityKind, Operator, Sna};

/// The largest that a standard exponential variate can be.
const LARGEST_EXPONENTIAL: f64 = 15.0;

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
    /// An ASSIGN of a constant, and of a list function of a parameter.
    AssignConstant { sign: Option<Sign>, parameter: u32, value: f64 },
    AssignListed { parameter: u32, function: u32, argument: u32 },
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
        let valid = |value: f64| (0.0..=LONGEST_INTERVAL).contains(&value).then_some(value);
        match quantity {
            Quantity::Constant(value) => Some(value),
            Quantity::Exponential { stream, locate, mean } => {
                Some(locate + mean * self.state.streams.stream(stream).exponential())
            }
            Quantity::Spread { mean, half_range } => Some(spread(mean, half_range, self.state.streams.stream(1))),
            Quantity::Uniform { stream, minimum, width } => {
                Some(minimum + width * self.state.streams.stream(stream).fraction())
            }
            Quantity::Parameter(parameter) => valid(self.state.transacts.cell(slot, parameter)),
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

    /// Gives a block that has just been carried out in full its quick form, if it has one.
    #[cold]
    pub(super) fn quicken(&mut self, here: u32) {
        let block = self.code.program.block(here).filter(|_| !self.state.is_plain);
        let quick = block.and_then(|block| self.quick_form(block, here + 1));
        self.state.blocks[here as usize].quick = match quick.unwrap_or(Quick::General) {
            Quick::Generate {
                priority,
                interval: Quantity::Exponential { stream: stream @ ..LOW_STREAMS, locate: 0.0, mean },
            } => Quick::GenerateExponential { stream: stream as u8, priority, mean },
            Quick::Advance(Quantity::Exponential { stream: stream @ ..LOW_STREAMS, locate: 0.0, mean }) => {
                Quick::AdvanceExponential { stream: stream as u8, mean }
            }
            Quick::Assign { sign, parameter, value: Quantity::Constant(value) } => Quick::AssignConstant { sign, parameter, value },
            Quick::Assign { sign: None, parameter, value: Quantity::Listed { function, parameter: argument } } => {
                Quick::AssignListed { parameter, function, argument }
            }
            quick => quick,
        };
    }

    fn quick_form(&mut self, block: &Block, next: u32) -> Option<Quick> {
        use EntityKind::{Facility, LogicSwitch, Parameter, Queue, Savevalue, Storage, UserChain};
        let [a, b, c, d, e, f] = block.operands.first();
        let sign = block.sign;
        Some(match block.kind {
            BlockKind::Generate if !d.is_given() => {
                Quick::Generate { priority: priority(self.constant_or(e, 0.0)?), interval: self.interval(a, b)? }
            }
            BlockKind::Advance => Quick::Advance(self.interval(a, b)?),
            BlockKind::Terminate => Quick::Terminate(self.fixed_count(a, 0)?),
            BlockKind::Seize => Quick::Seize(self.fixed_target(Facility, a)?),
            BlockKind::Release | BlockKind::Return => Quick::Release(self.fixed_target(Facility, a)?),
            BlockKind::Enter => Quick::Enter { storage: self.fixed_slot(Storage, a)?, units: self.fixed_count(b, 1)? },
            BlockKind::Leave => Quick::Leave { storage: self.fixed_slot(Storage, a)?, units: self.fixed_count(b, 1)? },
            BlockKind::Queue => Quick::Queue { queue: self.fixed_target(Queue, a)?, units: self.fixed_count(b, 1)? },
            BlockKind::Depart => Quick::Depart { queue: self.fixed_target(Queue, a)?, units: self.fixed_count(b, 1)? },
            BlockKind::Transfer if !a.is_given() => Quick::Jump(self.fixed_block(b, next)?),
            BlockKind::Transfer => Quick::Share {
                per_thousand: per_thousand(self.constant(a).filter(|share| *share >= 0.0)?),
                rest: self.fixed_block(b, next)?,
                taken: self.fixed_block(c, next)?,
            },
            BlockKind::Gate => {
                let (condition, exit) = (block.operator?, self.fixed_block(b, NONE)?);
                let entity = self.fixed_slot(condition.entity()?, a)?;
                let subject = Subject::Entity(condition.entity()?, entity);
                let closed =
                    if exit == NONE { Closed::Wait(self.state.retry_chain(subject)) } else { Closed::Exit(exit) };
                match condition.entity()? {
                    LogicSwitch => {
                        Quick::SwitchGate { is_set: condition == Operator::SwitchSet, switch: entity, closed }
                    }
                    _ => Quick::Gate { condition, entity, closed },
                }
            }
            BlockKind::Logic => Quick::Logic(block.operator?, self.fixed_slot(LogicSwitch, a)?),
            BlockKind::Assign if !c.is_given() => {
                Quick::Assign { sign, parameter: self.fixed_slot(Parameter, a)?, value: self.fixed_quantity(b)? }
            }
            BlockKind::Savevalue => {
                Quick::Save { sign, savevalue: self.fixed_slot(Savevalue, a)?, value: self.fixed_quantity(b)? }
            }
            BlockKind::Loop => {
                Quick::Loop { parameter: self.fixed_slot(Parameter, a)?, destination: self.fixed_block(b, next)? }
            }
            BlockKind::Split if !c.is_given() => {
                Quick::Split { count: self.fixed_count(a, 0)?, destination: self.fixed_block(b, next)? }
            }
            BlockKind::Assemble => Quick::Assemble(self.fixed_count(a, 0).filter(|&count| count > 0)?),
            BlockKind::Link => Quick::Link {
                chain: self.fixed_slot(UserChain, a)?,
                parameter: if b.is(Word::Fifo) { NONE } else { self.fixed_parameter(b)? },
                exit: self.fixed_block(c, NONE)?,
            },
            BlockKind::Unlink if !d.is_given() => Quick::Unlink {
                chain: self.fixed_slot(UserChain, a)?,
                destination: self.fixed_block(b, next)?,
                limit: if c.is(Word::All) { u32::MAX } else { self.fixed_count(c, u32::MAX)? },
                exit: self.fixed_block(f, next)?,
            },
            _ => return None,
        })
    }

    /// The value of a name on which a quick form may rest.
    fn rely_on(&mut self, name: NameId) -> Option<f64> {
        let name = &mut self.state.names[name.index()];
        name.is_relied_on = !name.is_restless;
        if let (Value::Number(value), true) = (&name.value, name.is_relied_on) { Some(*value) } else { None }
    }

    fn constant(&mut self, expression: &Expr) -> Option<f64> {
        match expression {
            Expr::Number(number) => Some(*number),
            Expr::Name(name) | Expr::Symbol(name) => self.rely_on(*name),
            Expr::Negate(inner) => Some(0.0 - self.constant(inner)?),
            Expr::Fold(first, others) => {
                let first = self.constant(first)?;
                others
                    .iter()
                    .try_fold(first, |value, (operator, other)| apply(*operator, value, self.constant(other)?).ok())
            }
            _ => None,
        }
    }

    fn constant_or(&mut self, operand: &Expr, default: f64) -> Option<f64> {
        if operand.is_given() { self.constant(operand) } else { Some(default) }
    }

    fn fixed_count(&mut self, operand: &Expr, default: u32) -> Option<u32> {
        if operand.is_given() {
            self.constant(operand).and_then(|value| self.count(&Expr::Number(value), 0).ok())
        } else {
            Some(default)
        }
    }

    fn fixed_block(&mut self, operand: &Expr, otherwise: u32) -> Option<u32> {
        if operand.is_given() {
            self.constant(operand).and_then(|value| self.block_number(value).ok())
        } else {
            Some(otherwise)
        }
    }

    fn fixed_slot(&mut self, kind: EntityKind, operand: &Expr) -> Option<u32> {
        let number = self.constant(operand)? as u32;
        self.state.directory(kind).by_number(number)
    }

    fn fixed_id(&mut self, kind: EntityKind, id: Id) -> Option<u32> {
        match id {
            Id::Number(number) => self.state.directory(kind).by_number(number),
            Id::Name(name) => self.fixed_slot(kind, &Expr::Name(name)),
        }
    }

    fn fixed_parameter(&mut self, operand: &Expr) -> Option<u32> {
        if let Expr::Parameter(id) = *operand { self.fixed_id(EntityKind::Parameter, id) } else { None }
    }

    fn fixed_target(&mut self, kind: EntityKind, operand: &Expr) -> Option<Target> {
        self.fixed_parameter(operand)
            .map(Target::Parameter)
            .or_else(|| self.fixed_slot(kind, operand).map(Target::Slot))
    }

    /// A function that is sure to give a valid interval when multiplied by `factor`, if it gives anything.
    fn fixed_function(&mut self, operand: &Expr, factor: f64) -> Option<Quantity> {
        let Expr::Sna(Sna::Fn, Address::Direct(id)) = *operand else { return None };
        let slot = self.fixed_id(EntityKind::Function, id)?;
        let function = &self.code.functions[slot as usize];
        function.ys.iter().all(|y| (0.0..LONGEST_INTERVAL / LARGEST_EXPONENTIAL).contains(&(factor * y))).then_some(())?;
        let argument = &function.argument.expression;
        let parameter = match argument {
            Expr::Sna(Sna::Rn, Address::Direct(Id::Number(..1000))) => None,
            _ => Some(self.fixed_parameter(argument)?),
        };
        Some(match parameter.filter(|_| function.kind == FunctionKind::List && factor == 1.0) {
            Some(parameter) => Quantity::Listed { function: slot, parameter },
            None => Quantity::Function { function: slot, factor },
        })
    }

    /// A draw must be sure to give a valid interval, since it cannot be taken back.
    fn fixed_quantity(&mut self, operand: &Expr) -> Option<Quantity> {
        let (distribution, arguments) = match operand {
            Expr::Draw(distribution, arguments) => (distribution, arguments),
            Expr::Parameter(_) => return self.fixed_parameter(operand).map(Quantity::Parameter),
            Expr::Sna(..) => return self.fixed_function(operand, 1.0),
            _ => return self.fixed_interval(operand).map(Quantity::Constant),
        };
        let [stream, first, second] = &arguments[..] else { return None };
        let stream = self.constant(stream).filter(|stream| (1.0..1e9).contains(stream))? as u32;
        match (distribution, self.fixed_interval(first)?, self.fixed_quantity(second)?) {
            (Distribution::Exponential, 0.0, Quantity::Listed { function, parameter }) => {
                Some(Quantity::ExponentialByList { stream, function, parameter })
            }
            (Distribution::Exponential, locate, Quantity::Constant(mean)) => {
                let is_valid = mean > 0.0 && locate + mean * LARGEST_EXPONENTIAL < LONGEST_INTERVAL;
                is_valid.then_some(Quantity::Exponential { stream, locate, mean })
            }
            (Distribution::Uniform, minimum, Quantity::Constant(maximum)) if minimum <= maximum => {
                Some(Quantity::Uniform { stream, minimum, width: maximum - minimum })
            }
            _ => None,
        }
    }

    fn fixed_interval(&mut self, operand: &Expr) -> Option<f64> {
        self.constant(operand).filter(|value| (0.0..LONGEST_INTERVAL).contains(value))
    }

    fn interval(&mut self, mean: &Expr, modifier: &Expr) -> Option<Quantity> {
        if !modifier.is_given() {
            return self.fixed_quantity(mean);
        }
        let mean = self.fixed_interval(mean)?;
        let Some(half_range) = self.fixed_interval(modifier) else { return self.fixed_function(modifier, mean) };
        (half_range <= mean && mean + half_range < LONGEST_INTERVAL).then_some(Quantity::Spread { mean, half_range })
    }
}

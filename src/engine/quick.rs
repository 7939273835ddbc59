//! Blocks whose operands have been worked out once and for all.
//!
//! A block is first carried out in full, which numbers its names and makes its entities in GPSS World's order. If its
//! operands then prove to be constants, plain parameters or a draw with constant arguments, it gets a quick form,
//! which calls the same rule with nothing left to evaluate. A change of a name that it rests on takes the form away.

use super::blocks::{Attempt, Flow, LONGEST_INTERVAL, is_true, per_thousand, priority, spread, takes_share};
use super::chains::NONE;
use super::evaluate::{Mover, apply};
use super::fault::Outcome;
use super::program::{Block, Expr, Id, NameId, Sign, Word};
use super::state::{Capture, Subject};
use super::value::Value;
use crate::language::{BlockKind, Distribution, EntityKind, Operator};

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
    /// With no exit, `chain` is the retry chain of the entity.
    Gate {
        condition: Operator,
        entity: u32,
        exit: u32,
        chain: u32,
    },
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

/// A number that is not negative, unless it is a parameter or a value to be stored.
#[derive(Clone, Copy, Debug)]
pub(super) enum Quantity {
    Constant(f64),
    Exponential { stream: u32, locate: f64, mean: f64 },
    Spread { mean: f64, half_range: f64 },
    Uniform { stream: u32, minimum: f64, width: f64 },
    Parameter(u32),
}

/// An entity.
#[derive(Clone, Copy, Debug)]
pub(super) enum Target {
    Slot(u32),
    /// Its number is in this parameter.
    Parameter(u32),
}

impl Mover<'_> {
    /// Carries out a block by its quick form. Gives nothing, with nothing changed, if it takes the general rule.
    #[inline(always)]
    pub(super) fn perform_quickly(&mut self, attempt: Attempt) -> Option<Outcome<Flow>> {
        let (slot, here) = (attempt.transact, attempt.here);
        let passed = |()| Flow::To(attempt.next());
        Some(match self.state.blocks[here as usize].quick {
            Quick::Unknown | Quick::General => return None,
            Quick::Generate { priority, interval } => self.arrive(attempt).and_then(|()| {
                let interval = self.quantity(interval, slot);
                self.generate(here, interval, priority).map(passed)
            }),
            Quick::Advance(interval) => {
                let interval = Some(self.quantity(interval, slot));
                self.advance(attempt, interval.filter(|interval| (0.0..=LONGEST_INTERVAL).contains(interval))?)
            }
            Quick::Terminate(count) => self.terminate(attempt, count),
            Quick::Seize(facility) => {
                self.seize(attempt, self.target(EntityKind::Facility, facility, slot)?, Capture::Seize)
            }
            Quick::Release(facility) => self.release(attempt, self.target(EntityKind::Facility, facility, slot)?),
            Quick::Enter { storage, units } => self.enter_storage(attempt, storage, units, true),
            Quick::Leave { storage, .. } if self.state.storages[storage as usize].has_varying_demands() => return None,
            Quick::Leave { storage, units } => self.leave_storage(attempt, storage, units),
            Quick::Queue { queue, units } => {
                self.state.join_queue(slot, self.target(EntityKind::Queue, queue, slot)?, units);
                attempt.pass()
            }
            Quick::Depart { queue, units } => self.depart(attempt, self.target(EntityKind::Queue, queue, slot)?, units),
            Quick::Jump(destination) => Ok(Flow::To(destination)),
            Quick::Share { rest, taken, per_thousand } => {
                Ok(Flow::To(if takes_share(per_thousand, self.state.streams.stream(1)) { taken } else { rest }))
            }
            Quick::Gate { condition, entity, .. } if is_true(&self.state, condition, entity) => attempt.pass(),
            Quick::Gate { exit: NONE, chain, .. } => self.wait_on(attempt, &[chain], here),
            Quick::Gate { exit, .. } => Ok(Flow::To(exit)),
            Quick::Logic(operator, switch) => {
                self.logic(switch, operator);
                attempt.pass()
            }
            Quick::Assign { sign, parameter, value } => {
                let value = Some(self.quantity(value, slot)).filter(|value| !value.is_nan())?;
                self.assign_number(attempt, parameter, sign, value)
            }
            Quick::Save { sign, savevalue, value } => {
                let value = Some(self.quantity(value, slot)).filter(|value| !value.is_nan())?;
                self.save(savevalue, sign, Value::Number(value)).map(passed)
            }
            Quick::Loop { parameter, destination } => {
                self.count_down(attempt, parameter).map(|again| Flow::To(if again { destination } else { here + 1 }))
            }
            Quick::Split { count, destination } => self.split(attempt, count, |_, _, _| Ok(destination)).map(passed),
            Quick::Link { chain, parameter, exit } => Ok(self.link_quickly(attempt, chain, parameter, exit)?),
            Quick::Unlink { chain, destination, limit, exit } => {
                let found = self.state.unlink(chain, limit, (here, destination), |chain, pool| chain.pop_front(pool));
                Ok(Flow::To(if found { attempt.next() } else { exit }))
            }
        })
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

    /// NaN for a parameter that is not a plain number.
    #[inline(always)]
    fn quantity(&mut self, quantity: Quantity, slot: u32) -> f64 {
        let streams = &mut self.state.streams;
        if let Quantity::Exponential { stream, locate, mean } = quantity {
            return locate + mean * streams.stream(stream).exponential();
        }
        match quantity {
            Quantity::Spread { mean, half_range } => spread(mean, half_range, streams.stream(1)),
            Quantity::Uniform { stream, minimum, width } => minimum + width * streams.stream(stream).fraction(),
            Quantity::Parameter(parameter) => self.state.transacts.cell(slot, parameter),
            Quantity::Constant(value) | Quantity::Exponential { mean: value, .. } => value,
        }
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
    pub(super) fn quicken(&mut self, block: &Block, here: u32) {
        let quick = if self.state.is_plain { None } else { self.quick_form(block, here + 1) };
        self.state.blocks[here as usize].quick = quick.unwrap_or(Quick::General);
    }

    fn quick_form(&mut self, block: &Block, next: u32) -> Option<Quick> {
        use EntityKind::{Facility, LogicSwitch, Parameter, Queue, Savevalue, Storage, UserChain};
        let [a, b, c, d, e, f] = block.operands.first();
        let sign = block.sign;
        Some(match block.kind {
            BlockKind::Generate if !d.is_given() && !matches!(a, Expr::Parameter(_)) => {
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
                let chain = if exit == NONE { self.state.retry_chain(subject) } else { NONE };
                Quick::Gate { condition, entity, exit, chain }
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

    fn fixed_parameter(&mut self, operand: &Expr) -> Option<u32> {
        match *operand {
            Expr::Parameter(Id::Number(number)) => self.state.directory(EntityKind::Parameter).by_number(number),
            Expr::Parameter(Id::Name(name)) => self.fixed_slot(EntityKind::Parameter, &Expr::Name(name)),
            _ => None,
        }
    }

    fn fixed_target(&mut self, kind: EntityKind, operand: &Expr) -> Option<Target> {
        self.fixed_parameter(operand)
            .map(Target::Parameter)
            .or_else(|| self.fixed_slot(kind, operand).map(Target::Slot))
    }

    /// A draw must be sure to give a valid interval, since it cannot be taken back.
    fn fixed_quantity(&mut self, operand: &Expr) -> Option<Quantity> {
        let Expr::Draw(distribution, arguments) = operand else {
            let parameter = self.fixed_parameter(operand).map(Quantity::Parameter);
            return parameter.or_else(|| self.constant(operand).map(Quantity::Constant));
        };
        let values: Vec<f64> = arguments.iter().map(|argument| self.constant(argument)).collect::<Option<_>>()?;
        let [stream @ 1.0..1e9, first @ (0.0..), second] = values[..] else { return None };
        match distribution {
            Distribution::Exponential if second > 0.0 && first + second * LARGEST_EXPONENTIAL < LONGEST_INTERVAL => {
                Some(Quantity::Exponential { stream: stream as u32, locate: first, mean: second })
            }
            Distribution::Uniform if (first..LONGEST_INTERVAL).contains(&second) => {
                Some(Quantity::Uniform { stream: stream as u32, minimum: first, width: second - first })
            }
            _ => None,
        }
    }

    fn interval(&mut self, mean: &Expr, half_range: &Expr) -> Option<Quantity> {
        if !half_range.is_given() {
            let is_valid = |quantity: &Quantity| !matches!(quantity, Quantity::Constant(..0.0 | LONGEST_INTERVAL..));
            return self.fixed_quantity(mean).filter(is_valid);
        }
        let (mean, half_range) = (self.constant(mean)?, self.constant(half_range)?);
        let is_valid = (0.0..=mean).contains(&half_range) && mean + half_range < LONGEST_INTERVAL;
        is_valid.then_some(Quantity::Spread { mean, half_range })
    }
}

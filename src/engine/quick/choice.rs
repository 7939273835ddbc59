//! Chooses a block's quick form. It only looks: whatever the operands name has been made by the first full entry.

use super::{Closed, Gauge, Quantity, Quick, Target};
use crate::engine::blocks::{LONGEST_INTERVAL, per_thousand, priority};
use crate::engine::chains::NONE;
use crate::engine::evaluate::{Mover, apply};
use crate::engine::program::{Address, Block, Expr, FunctionKind, Id, NameId, Word};
use crate::engine::random::LOW_STREAMS;
use crate::engine::state::{Cell, Subject};
use crate::engine::value::Value;
use crate::language::{BlockKind, Distribution, EntityKind, Operator, Sna};

/// The largest that a standard exponential variate can be.
const LARGEST_EXPONENTIAL: f64 = 15.0;

/// A search among more points is work that must be accounted for.
const MOST_QUICK_POINTS: usize = 255;
/// A variable that names another is not taken for a constant: they may do so in a circle, or very many times over.
const MOST_VARIABLES_DEEP: u32 = 1;
/// A SPLIT of more is better served by the general rule.
const MOST_QUICK_COPIES: u32 = 256;

impl Mover<'_> {
    /// Gives a block that has just been carried out in full its quick form, if it has one.
    #[cold]
    pub(in crate::engine) fn quicken(&mut self, here: u32) {
        let block = self.code.program.block(here).filter(|_| !self.state.is_plain);
        let quick = block.and_then(|block| self.quick_form(block, here + 1));
        self.state.blocks[here].quick = quick.unwrap_or(Quick::General);
    }

    fn quick_form(&mut self, block: &Block, next: u32) -> Option<Quick> {
        use EntityKind::{Facility, LogicSwitch, Queue, Savevalue, Storage, UserChain};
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
            BlockKind::Transfer if a.is(Word::Both) => {
                Quick::Both([self.fixed_block(b, next)?, self.fixed_block(c, next)?])
            }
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
            BlockKind::Test => Quick::Test {
                relation: block.operator,
                left: self.gauge(a)?,
                right: self.gauge(b)?,
                exit: self.fixed_block(c, NONE)?,
            },
            BlockKind::Tabulate => {
                let (table, code) = (self.fixed_slot(EntityKind::Table, a)?, self.code);
                let argument = self.gauge(&code.table_arguments[table as usize].expression)?;
                Quick::Tabulate { table, argument, weight: self.fixed_count(b, 1).filter(|&weight| weight > 0)? }
            }
            BlockKind::Logic => Quick::Logic(block.operator?, self.fixed_slot(LogicSwitch, a)?),
            BlockKind::Assign if !c.is_given() => {
                let (parameter, value) = (self.fixed_cell(a)?, self.fixed_quantity(b)?);
                sign.map_or(Quick::Assign { parameter, value }, |sign| Quick::Adjust { sign, parameter, change: value })
            }
            BlockKind::Savevalue => {
                Quick::Save { sign, savevalue: self.fixed_slot(Savevalue, a)?, value: self.fixed_quantity(b)? }
            }
            BlockKind::Loop => Quick::Loop { parameter: self.fixed_cell(a)?, destination: self.fixed_block(b, next)? },
            BlockKind::Split if !c.is_given() => Quick::Split {
                count: self.fixed_count(a, 0).filter(|&count| count <= MOST_QUICK_COPIES)?,
                destination: self.fixed_block(b, next)?,
            },
            BlockKind::Assemble => Quick::Assemble(self.fixed_count(a, 0).filter(|&count| count > 0)?),
            BlockKind::Link => Quick::Link {
                chain: self.fixed_slot(UserChain, a)?,
                key: if b.is(Word::Fifo) { None } else { Some(self.fixed_parameter(b)?) },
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
        self.constant_through(expression, MOST_VARIABLES_DEEP)
    }

    fn constant_through(&mut self, expression: &Expr, variables: u32) -> Option<f64> {
        match expression {
            Expr::Number(number) => Some(*number),
            Expr::Name(name) | Expr::Symbol(name) => self.rely_on(*name),
            Expr::Negate(inner) => Some(0.0 - self.constant_through(inner, variables)?),
            Expr::Fold(first, others) => {
                let first = self.constant_through(first, variables)?;
                others.iter().try_fold(first, |value, (operator, other)| {
                    apply(*operator, value, self.constant_through(other, variables)?).ok()
                })
            }
            Expr::Sna(Sna::V, Address::Direct(id)) => {
                let (slot, code) = (self.fixed_id(EntityKind::Variable, *id)?, self.code);
                self.constant_through(&code.variables.get(slot as usize)?.expression, variables.checked_sub(1)?)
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

    /// The parameter that an operand names.
    fn fixed_cell(&mut self, operand: &Expr) -> Option<Cell> {
        self.fixed_slot(EntityKind::Parameter, operand).and_then(|slot| self.state.transacts.cells.of(slot))
    }

    /// The parameter whose value an operand is.
    fn fixed_parameter(&mut self, operand: &Expr) -> Option<Cell> {
        let Expr::Parameter(id) = *operand else { return None };
        self.fixed_id(EntityKind::Parameter, id).and_then(|slot| self.state.transacts.cells.of(slot))
    }

    fn gauge(&mut self, operand: &Expr) -> Option<Gauge> {
        let (class, id) = match *operand {
            Expr::Parameter(_) => return self.fixed_parameter(operand).map(Gauge::Parameter),
            Expr::Attribute(Sna::M1) => return Some(Gauge::TransitTime),
            Expr::Sna(class, Address::Direct(id)) if class != Sna::V => (class, id),
            _ => return self.constant(operand).map(Gauge::Constant),
        };
        let of = match class {
            Sna::Mp => return self.fixed_parameter(&Expr::Parameter(id)).map(Gauge::TimeSince),
            Sna::Q => Gauge::QueueContent,
            Sna::S => Gauge::StorageContent,
            Sna::R => Gauge::StorageRemaining,
            Sna::F => Gauge::FacilityBusy,
            Sna::Ch => Gauge::ChainContent,
            Sna::X => Gauge::Savevalue,
            _ => return None,
        };
        self.fixed_id(class.entity()?, id).map(of)
    }

    fn fixed_target(&mut self, kind: EntityKind, operand: &Expr) -> Option<Target> {
        Some(match self.fixed_parameter(operand) {
            Some(parameter) => Target { slot: NONE, parameter },
            None => Target { slot: self.fixed_slot(kind, operand)?, parameter: Cell::default() },
        })
    }

    /// A function that is sure to give a valid interval when multiplied by `factor`, if it gives anything.
    fn fixed_function(&mut self, operand: &Expr, factor: f64) -> Option<Quantity> {
        let Expr::Sna(Sna::Fn, Address::Direct(id)) = *operand else { return None };
        let slot = self.fixed_id(EntityKind::Function, id)?;
        let function = &self.code.functions[slot as usize];
        function
            .ys
            .iter()
            .all(|y| (0.0..LONGEST_INTERVAL / LARGEST_EXPONENTIAL).contains(&(factor * y)))
            .then_some(())?;
        let argument = &function.argument.expression;
        if let Expr::Sna(Sna::Rn, Address::Direct(Id::Number(stream @ 1..1000))) = *argument {
            return Some(Quantity::Drawn { stream: stream as u16, function: slot, factor });
        }
        let parameter = self.fixed_parameter(argument)?;
        Some(if function.kind == FunctionKind::List && factor == 1.0 {
            Quantity::Listed { function: slot, parameter }
        } else {
            (function.xs.len() <= MOST_QUICK_POINTS).then_some(())?;
            Quantity::Function { parameter, function: slot, factor }
        })
    }

    /// A draw must be sure to give a valid interval, since it cannot be taken back.
    fn fixed_quantity(&mut self, operand: &Expr) -> Option<Quantity> {
        let (distribution, arguments) = match operand {
            Expr::Draw(distribution, arguments) => (distribution, arguments),
            Expr::Parameter(_) => return self.fixed_parameter(operand).map(Quantity::Parameter),
            Expr::Sna(Sna::Fn, _) => return self.fixed_function(operand, 1.0),
            _ => return self.fixed_interval(operand).map(Quantity::Constant),
        };
        let [stream, first, second] = &arguments[..] else { return None };
        let stream = self.constant(stream).filter(|stream| (1.0..1e9).contains(stream))? as u32;
        let low_stream = (stream < LOW_STREAMS).then_some(stream as u8);
        match (distribution, self.fixed_interval(first)?, self.fixed_quantity(second)?) {
            (Distribution::Exponential, 0.0, Quantity::Listed { function, parameter }) => {
                Some(Quantity::ExponentialByList { stream: low_stream?, function, parameter })
            }
            (Distribution::Exponential, locate, Quantity::Constant(mean)) => {
                let is_valid = mean > 0.0 && locate + mean * LARGEST_EXPONENTIAL < LONGEST_INTERVAL;
                is_valid.then_some(match low_stream {
                    Some(stream) if locate == 0.0 => Quantity::Exponential { stream, mean },
                    _ => Quantity::ShiftedExponential { stream, locate, mean },
                })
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

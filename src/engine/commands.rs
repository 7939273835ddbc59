//! What each command does to the state. Whatever concerns the course of the run is handed back as a directive.

use super::Output;
use super::chains::NONE;
use super::code::{Definition, Formula, Function, Integral};
use super::evaluate::Mover;
use super::fault::{Outcome, fault};
use super::limits::MAX_TABLE_CLASSES;
use super::program::{Address, Command, Expr, FunctionKind, FunctionPoints, Id, NameId, Word};
use super::random::AliasTable;
use super::state::Table;
use super::translate::misplaced_point;
use super::value::Value;
use crate::language::{CommandKind, EntityKind, Operator, Sna};

pub(super) enum Directive {
    Done,
    Define(Definition),
    Start {
        count: i64,
        reports: bool,
    },
    Step(u64),
    Continue,
    Halt,
    Report,
    /// Arms or disarms a stop condition.
    Stop(StopCondition, bool),
    /// The machine's stack now holds the experiment.
    Conduct,
}

/// Halts a run before a transact enters a block. Whatever is absent matches all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct StopCondition {
    pub transact: Option<u64>,
    pub block: Option<u32>,
}

impl Mover<'_> {
    pub(super) fn carry_out(&mut self, command: &Command) -> Outcome<Directive> {
        let [a, b, c] = command.operands.first();
        if command.kind.defines().is_some() {
            let label = command.label.ok_or_else(|| fault!("missing-label", verb = command.kind.word()))?;
            return self.define(command, label);
        }
        match command.kind {
            CommandKind::Start => {
                let count = self.long_count(a)?;
                return Ok(Directive::Start { count: count as i64, reports: !b.is(Word::Np) });
            }
            CommandKind::Step => return self.long_count(a).map(Directive::Step),
            CommandKind::Continue => return Ok(Directive::Continue),
            CommandKind::Halt => return Ok(Directive::Halt),
            CommandKind::Report => return Ok(Directive::Report),
            CommandKind::Stop => {
                let transact = a.is_given().then(|| self.long_count(a)).transpose()?;
                let block = b.is_given().then(|| self.block_operand(b)).transpose()?;
                return Ok(Directive::Stop(StopCondition { transact, block }, !c.is(Word::Off)));
            }
            CommandKind::Conduct => return self.conduct(a).map(|()| Directive::Conduct),
            CommandKind::Initial => self.initial(a, b)?,
            CommandKind::Rmult => {
                for (stream, seed) in (1..).zip(&command.operands.0).filter(|(_, seed)| seed.is_given()) {
                    let seed = self.long_count(seed)?;
                    self.state.streams.reseed(stream, seed);
                }
            }
            CommandKind::Reset => self.state.reset(),
            CommandKind::Clear => self.state.clear(!a.is(Word::Off)),
            CommandKind::Show => {
                let next_to_move = self.state.current_events.head();
                let value = self.as_subject(next_to_move, |mover| mover.value(a))?.datum();
                let text = &command.source.text;
                let expression =
                    text.split_once("SHOW ").map_or(text.as_str(), |(_, expression)| expression).to_owned();
                self.state.output(Output::Shown { expression, value });
            }
            CommandKind::Exit => self.state.has_exited = true,
            CommandKind::Include => return Err(fault!("run-cannot-include")),
            _ => {}
        }
        Ok(Directive::Done)
    }

    /// A count of at least 1, which may be beyond what a block's count can be.
    fn long_count(&mut self, operand: &Expr) -> Outcome<u64> {
        let count = self.number(operand)?;
        if count >= 1.0 { Ok((count as u64).min(1 << 62)) } else { Err(fault!("run-count-below-one")) }
    }

    fn conduct(&mut self, call: &Expr) -> Outcome {
        match call {
            Expr::Call(name, arguments) => self.begin_experiment(*name, arguments),
            Expr::Name(name) => self.begin_experiment(*name, &[]),
            _ => {
                let mut names =
                    self.code.routines.iter().filter(|routine| routine.is_experiment).map(|routine| routine.name);
                let only = names.next().filter(|first| names.all(|other| other == *first));
                self.begin_experiment(only.ok_or_else(|| fault!("bad-conduct-call"))?, &[])
            }
        }
    }

    fn initial(&mut self, target: &Expr, value: &Expr) -> Outcome {
        let (kind, id) = match *target {
            Expr::Sna(Sna::X, Address::Direct(id)) => (EntityKind::Savevalue, id),
            Expr::Sna(Sna::Ls, Address::Direct(id)) => (EntityKind::LogicSwitch, id),
            Expr::MatrixSna(Address::Direct(id), _) => (EntityKind::Matrix, id),
            Expr::Symbol(name) => (EntityKind::Matrix, Id::Name(name)),
            _ => return Err(fault!("bad-initial-target")),
        };
        let slot = self.slot_by_id(kind, id)?;
        let value = match value {
            Expr::Empty => Value::Number(1.0),
            Expr::Word(Word::Unspecified) => Value::Unspecified,
            _ => self.stored_value(value)?,
        };
        match (kind, target) {
            (EntityKind::Savevalue, _) => self.save(slot, None, value)?,
            (EntityKind::LogicSwitch, _) => {
                self.state.floor().logic(slot, if value == Value::ZERO { Operator::Reset } else { Operator::Set });
            }
            (_, Expr::MatrixSna(_, indices)) => {
                let indices = [self.number(&indices[0])?, self.number(&indices[1])?];
                self.state.set_cell(slot, self.position(slot, &indices)?, value);
            }
            _ => {
                let matrix = &mut self.state.matrices[slot];
                let (cells, retry) = (matrix.value.cells.len(), matrix.retry);
                matrix.value.cells.fill(value);
                self.state.wake(retry);
                self.spend(cells as u64 / 4)?;
            }
        }
        Ok(())
    }

    /// Every operand is evaluated before the entity is made, so that a failure leaves none half made.
    fn define(&mut self, command: &Command, label: NameId) -> Outcome<Directive> {
        let (operands, kind) = (&command.operands, command.kind.defines().unwrap_or(EntityKind::UserVariable));
        if command.kind == CommandKind::Integrate {
            return Ok(Directive::Define(Definition::Integral(self.integral(command, label))));
        }
        // The label takes its system number before any name among the operands does.
        self.state.number_name(label);
        let formula = |slot| Directive::Define(Definition::Formula(kind, slot, Formula::new(&operands[0])));
        match (command.kind, &command.function) {
            (CommandKind::Equ, _) => {
                let value = self.stored_value(&operands[0])?;
                self.state.assign_name(label, value, false);
            }
            (CommandKind::Storage, _) => {
                let capacity = self.positive_count(&operands[0])?;
                let slot = self.defined_slot(kind, label)?;
                self.state.storages[slot].capacity = capacity;
                self.serve_storage(slot)?;
            }
            (CommandKind::Matrix, _) => {
                let sizes = operands.0.iter().skip(1).filter(|size| size.is_given());
                let matrix = self.new_matrix(sizes, Value::ZERO)?;
                let slot = self.defined_slot(kind, label)?;
                self.state.matrices[slot].value = matrix;
                self.state.wake(self.state.matrices[slot].retry);
            }
            (CommandKind::Table, _) => return self.define_table(command, label, NONE).map(formula),
            (CommandKind::Qtable, _) => {
                let queue = self.entity(EntityKind::Queue, &operands[0])?;
                let slot = self.define_table(command, label, queue)?;
                return Ok(Directive::Define(Definition::Formula(kind, slot, Formula::new(&Expr::Empty))));
            }
            (CommandKind::Function, points) => {
                let points = points.as_ref().filter(|function| !function.points.is_empty());
                let function =
                    self.new_function(&operands[0], points.ok_or_else(|| fault!("run-operand-has-no-value"))?)?;
                return Ok(Directive::Define(Definition::Function(self.defined_slot(kind, label)?, function)));
            }
            _ => return self.defined_slot(kind, label).map(formula),
        }
        Ok(Directive::Done)
    }

    fn defined_slot(&mut self, kind: EntityKind, label: NameId) -> Outcome<u32> {
        let number = self.entity_number(kind, &Expr::Symbol(label))?;
        let state = &mut self.state;
        let slot = state.directory(kind).by_number(number).unwrap_or_else(|| state.create_entity(kind, number));
        state.file_name(kind, label, slot);
        Ok(slot)
    }

    fn integral(&mut self, command: &Command, variable: NameId) -> Integral {
        let [derivative, first, first_block, second, second_block] = command.operands.first();
        let thresholds =
            [(first, first_block), (second, second_block)].into_iter().filter(|(level, _)| level.is_given());
        let name = &mut self.state.names[variable.index()];
        (name.is_restless, name.is_integration_off) = (true, false);
        self.state.doubt_name(variable);
        // A bare name here is a quantity, which must have a value.
        let quantity =
            |operand: &Expr| if let Expr::Symbol(name) = operand { Expr::Name(*name) } else { operand.clone() };
        let thresholds = thresholds.map(|(level, block)| (quantity(level), block.clone())).collect();
        Integral { variable, derivative: quantity(derivative), thresholds }
    }

    /// `queue` is `NONE` for a TABLE.
    fn define_table(&mut self, command: &Command, label: NameId, queue: u32) -> Outcome<u32> {
        let [_, first_limit, class_width, classes] = command.operands.first();
        let (first_limit, class_width) = (self.number(first_limit)?, self.number(class_width)?);
        let classes = self.positive_count(classes)? as usize;
        if class_width <= 0.0 {
            return Err(fault!("run-bad-class-width", value = class_width));
        }
        if classes > MAX_TABLE_CLASSES {
            return Err(fault!("run-table-too-large", limit = MAX_TABLE_CLASSES));
        }
        self.reserve(classes * size_of::<u64>())?;
        let slot = self.defined_slot(EntityKind::Table, label)?;
        let table = &mut self.state.tables[slot];
        *table =
            Table { first_limit, class_width, frequencies: vec![0; classes], retry: table.retry, ..Table::default() };
        for (own, entity) in (0..).zip(self.state.queues.iter_mut()) {
            entity.tables.retain(|&table| table != slot);
            entity.tables.extend((own == queue).then_some(slot));
        }
        Ok(slot)
    }

    fn new_function(&mut self, argument: &Expr, definition: &FunctionPoints) -> Outcome<Function> {
        let FunctionPoints { kind, points } = definition;
        let (mut xs, mut ys) = (Vec::new(), Vec::new());
        for (index, (x, y)) in points.iter().enumerate() {
            let x = self.number(x)?;
            if let Some(message) = misplaced_point(*kind, index, xs.last().copied().unwrap_or(x), x) {
                return Err(message.into());
            }
            xs.push(x);
            let is_plain = matches!(y, Expr::Number(_) | Expr::Symbol(_)) || *kind == FunctionKind::Continuous;
            ys.push(if is_plain { self.number(y)? } else { f64::NAN });
        }
        let random = match (argument, kind) {
            (Expr::Sna(Sna::Rn, _), FunctionKind::List) => return Err(fault!("run-random-list")),
            (Expr::Sna(Sna::Rn, _), _) if xs.iter().any(|x| !(0.0..=1.0).contains(x)) => {
                return Err(fault!("run-not-probabilities"; "run-not-probabilities-hint"));
            }
            (Expr::Sna(Sna::Rn, stream), FunctionKind::Continuous) => Some((*stream, AliasTable::continuous(&xs))),
            (Expr::Sna(Sna::Rn, stream), _) => Some((*stream, AliasTable::discrete(&xs))),
            _ => None,
        };
        let has_formulas = ys.iter().any(|y| y.is_nan());
        let formulas = points.iter().filter(|_| has_formulas).map(|(_, y)| Formula::new(y)).collect();
        Ok(Function { kind: *kind, argument: Formula::new(argument), random, xs, ys, formulas })
    }
}

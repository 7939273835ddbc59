//! Blocks that change attributes, values, statistics and data streams.

use super::timing::priority;
use super::{Attempt, Flow};
use crate::engine::evaluate::Mover;
use crate::engine::fault::{Fault, Outcome, fault};
use crate::engine::program::{Block, Expr, Sign, Word};
use crate::engine::state::Floor;
use crate::engine::value::{Value, finite};
use crate::language::{BlockKind, EntityKind, Operator};

/// An old value with `change` added or taken away.
#[inline(always)]
pub(in crate::engine) fn adjusted(old: f64, sign: Sign, change: f64) -> f64 {
    if sign == Sign::Plus { old + change } else { old - change }
}

/// What replaces `old`, given the sign of operand A.
#[inline(always)]
fn updated(old: &Value, sign: Option<Sign>, given: Value) -> Outcome<Value> {
    match sign {
        Some(sign) => finite(adjusted(old.number()?, sign, given.number()?)).map(Value::Number),
        None => Ok(given),
    }
}

impl Floor<'_> {
    #[inline(always)]
    pub(in crate::engine) fn logic(&mut self, switch: u32, operator: Operator) {
        let switch = &mut self.switches[switch];
        switch.value = operator == Operator::Set || (operator == Operator::Invert && !switch.value);
        let retry = switch.retry;
        self.wake(retry);
    }
}

impl Mover<'_> {
    pub(super) fn assign_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let [target, value, multiplier] = block.operands.first();
        let parameter = self.entity(EntityKind::Parameter, target)?;
        let mut value = self.stored_value(value)?;
        if let Some(function) = self.optional_entity(EntityKind::Function, multiplier)? {
            value = Value::Number(finite(value.number()? * self.function(function)?)?);
        }
        if let (Value::Text(_), None) = (&value, block.sign) {
            self.state.set_parameter(attempt.transact, parameter, value);
            return Ok(Flow::Onward);
        }
        let mut number = value.number()?;
        if let Some(sign) = block.sign {
            // A missing parameter counts as 0.
            number = finite(adjusted(self.state.transacts.number_or_zero(attempt.transact, parameter)?, sign, number))?;
        }
        self.state.set_number(attempt.transact, parameter, number);
        Ok(Flow::Onward)
    }

    pub(super) fn index_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let source = self.entity(EntityKind::Parameter, &block.operands[0])?;
        let sum = finite(self.parameter_number(source)? + self.number(&block.operands[1])?)?;
        let first = self.slot_by_number(EntityKind::Parameter, 1)?;
        self.state.set_number(attempt.transact, first, sum);
        Ok(Flow::Onward)
    }

    pub(super) fn mark_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        match self.optional_entity(EntityKind::Parameter, &block.operands[0])? {
            Some(parameter) => self.state.set_number(attempt.transact, parameter, self.state.clock),
            None => self.state.transacts[attempt.transact].mark_time = self.state.clock,
        }
        Ok(Flow::Onward)
    }

    /// PRIORITY and BUFFER.
    pub(super) fn priority_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        if block.kind == BlockKind::Priority {
            self.state.transacts[attempt.transact].priority = priority(self.number(&block.operands[0])?);
            if !block.operands[1].is(Word::Bu) {
                return Ok(Flow::Onward);
            }
        }
        self.state.floor().make_ready(attempt.transact);
        Ok(Flow::Rest)
    }

    pub(super) fn savevalue_block(&mut self, block: &Block, _: Attempt) -> Outcome<Flow> {
        let savevalue = self.entity(EntityKind::Savevalue, &block.operands[0])?;
        let value = self.stored_value(&block.operands[1])?;
        self.save(savevalue, block.sign, value)?;
        Ok(Flow::Onward)
    }

    #[inline(always)]
    pub(in crate::engine) fn save(&mut self, savevalue: u32, sign: Option<Sign>, value: Value) -> Outcome {
        let savevalue = &mut self.state.savevalues[savevalue];
        savevalue.value = updated(&savevalue.value, sign, value)?;
        let retry = savevalue.retry;
        self.state.wake(retry);
        Ok(())
    }

    pub(super) fn msavevalue_block(&mut self, block: &Block, _: Attempt) -> Outcome<Flow> {
        let [matrix, row, column, value] = block.operands.first();
        let matrix = self.entity(EntityKind::Matrix, matrix)?;
        let indices = [self.number(row)?, self.number(column)?];
        let (position, value) = (self.position(matrix, &indices)?, self.stored_value(value)?);
        let value = updated(&self.state.matrices[matrix].value.cells[position], block.sign, value)?;
        self.state.set_cell(matrix, position, value);
        Ok(Flow::Onward)
    }

    pub(super) fn logic_block(&mut self, block: &Block, _: Attempt) -> Outcome<Flow> {
        let switch = self.entity(EntityKind::LogicSwitch, &block.operands[0])?;
        self.state.floor().logic(switch, block.operator.unwrap_or(Operator::Invert));
        Ok(Flow::Onward)
    }

    pub(super) fn plus_block(&mut self, block: &Block, _: Attempt) -> Outcome<Flow> {
        self.value(&block.operands[0])?;
        Ok(Flow::Onward)
    }

    pub(super) fn queue_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let (queue, units) = (self.entity(EntityKind::Queue, &block.operands[0])?, self.count(&block.operands[1], 1)?);
        self.state.floor().join_queue(attempt.transact, queue, units);
        Ok(Flow::Onward)
    }

    pub(super) fn depart_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let (queue, units) = (self.entity(EntityKind::Queue, &block.operands[0])?, self.count(&block.operands[1], 1)?);
        if self.state.floor().depart_queue(attempt.transact, queue, units) {
            return Ok(Flow::Onward);
        }
        Err(self.queue_underflow(queue, units))
    }

    #[cold]
    #[inline(never)]
    fn queue_underflow(&self, queue: u32, units: u32) -> Fault {
        let (name, content) = (self.label(EntityKind::Queue, queue), self.state.queues[queue].content.now);
        fault!("run-queue-underflow", name = name, content = content, units = units; "run-queue-underflow-hint")
    }

    pub(super) fn tabulate_block(&mut self, block: &Block, _: Attempt) -> Outcome<Flow> {
        let table = self.entity(EntityKind::Table, &block.operands[0])?;
        let weight = self.positive_count(&block.operands[1])?;
        let argument = &self.code.table_arguments[table as usize];
        if !argument.expression.is_given() {
            return Err(fault!("run-tabulates-qtable", name = self.label(EntityKind::Table, table)));
        }
        let value = self.formula(argument)?;
        self.state.floor().tabulate(table, value, weight);
        Ok(Flow::Onward)
    }

    /// TRACE and UNTRACE.
    pub(super) fn trace_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let state = &mut self.state;
        state.transacts[attempt.transact].is_traced = block.kind == BlockKind::Trace;
        if block.kind == BlockKind::Trace && !state.watches_blocks {
            (state.watches_blocks, state.needs_attention) = (true, true);
        }
        Ok(Flow::Onward)
    }

    pub(super) fn integration_block(&mut self, block: &Block, _: Attempt) -> Outcome<Flow> {
        let variable = if let Expr::Symbol(name) | Expr::Name(name) = block.operands[0] { Some(name) } else { None };
        let integral = self.code.integrals.iter().find(|integral| Some(integral.variable) == variable);
        let variable = integral.ok_or_else(|| fault!("run-not-integrated"))?.variable;
        self.state.names[variable.index()].is_integration_off = block.operands[1].is(Word::Off);
        Ok(Flow::Onward)
    }

    /// OPEN, CLOSE, READ, WRITE and SEEK.
    pub(super) fn data_stream_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let [first, stream, exit, mode] = block.operands.first();
        let succeeded = match block.kind {
            BlockKind::Open | BlockKind::Write => {
                let (text, stream) = (self.text(first)?, self.data_stream(stream)?);
                0 == match block.kind {
                    BlockKind::Open => self.open_stream(stream, text)?,
                    _ => self.write_line(stream, text, !mode.is(Word::Off))?,
                }
            }
            BlockKind::Seek => {
                let (line, stream) = (self.positive_count(first)?, self.data_stream(stream)?);
                self.seek_line(stream, line)? == 0
            }
            _ => {
                let (parameter, stream) =
                    (self.optional_entity(EntityKind::Parameter, first)?, self.data_stream(stream)?);
                let result = match block.kind {
                    BlockKind::Read => self.read_line(stream)?.map(Value::Text),
                    _ => Some(Value::Number(self.close_stream(stream)?.into())),
                };
                let succeeded = matches!(result, Some(Value::Text(_) | Value::Number(0.0)));
                if let Some((parameter, result)) = parameter.zip(result) {
                    self.state.set_parameter(attempt.transact, parameter, result);
                }
                succeeded
            }
        };
        self.branch(attempt, succeeded, exit)
    }
}

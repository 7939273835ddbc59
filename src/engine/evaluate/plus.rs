//! Runs PLUS procedures and experiments.

use std::sync::Arc;

use smallvec::SmallVec;

use super::attributes::bad_index;
use super::{Access, Machine};
use crate::engine::chains::NONE;
use crate::engine::fault::{Fault, Outcome, fault};
use crate::engine::limits::{MAX_CALL_DEPTH, MAX_MATRIX_CELLS};
use crate::engine::program::{Expr, Id, MatrixId, NameId, Routine, Step};
use crate::engine::state::{Matrix, Subject};
use crate::engine::value::Value;
use crate::language::EntityKind;

/// What a call from an expression adds to the depth of evaluation.
const CALL_DEPTH: u32 = 12;

/// The calls in progress. An experiment keeps its own between the commands that it gives.
#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct Stack {
    callers: Vec<Frame>,
    /// The running call, if there are any callers.
    top: Frame,
    values: Vec<Value>,
    matrices: Vec<Matrix>,
    /// The limits have been checked during this call.
    was_audited: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Frame {
    routine: u32,
    step: u32,
    /// Where its locals and its matrices begin.
    values: usize,
    matrices: usize,
    /// The caller's local that gets the result.
    result: u32,
}

/// Why an experiment gave way.
pub(in crate::engine) enum Pause {
    Returned(Value),
    /// DoCommand: carry this out, then resume it.
    Command(Arc<String>),
    /// It has run for a while.
    Breath,
}

impl Stack {
    /// Tells whether the limits had already been checked during this call.
    pub(super) fn note_audit(&mut self) -> bool {
        !self.callers.is_empty() && std::mem::replace(&mut self.was_audited, true)
    }

    /// The index of the routine that is running.
    pub fn routine(&self) -> Option<u32> {
        (!self.callers.is_empty()).then_some(self.top.routine)
    }

    pub fn size_in_bytes(&self) -> usize {
        let values: usize = self.values.iter().map(|value| size_of::<Value>() + value.text_bytes()).sum();
        values + self.matrices.iter().map(Matrix::size_in_bytes).sum::<usize>()
    }
}

impl<'a, S: Access> Machine<'a, S> {
    #[inline(always)]
    pub(super) fn local(&self, index: u32) -> Outcome<&Value> {
        match &self.stack.values[self.stack.top.values + index as usize] {
            Value::Unspecified => Err(self.unset_local(index)),
            value => Ok(value),
        }
    }

    #[cold]
    fn unset_local(&self, index: u32) -> Fault {
        match self.routine().locals[index as usize] {
            Some(name) => fault!("run-temporary-has-no-value", name = self.code.names.text(name)),
            None => fault!("run-unspecified-value"),
        }
    }

    fn routine(&self) -> &'a Routine {
        &self.code.routines[self.stack.top.routine as usize]
    }

    /// A call from an operand or a variable, which runs to its end.
    #[inline(never)]
    pub(super) fn call(&mut self, routine: NameId, arguments: &[Expr]) -> Outcome<Value> {
        // A procedure may read anything and change anything.
        self.dependence.has_effects = true;
        let floor = self.stack.callers.len();
        self.stack.was_audited &= floor > 0;
        self.enter(routine, arguments, NONE, false)?;
        match self.nested(CALL_DEPTH, |machine| machine.run_steps(floor, false))? {
            Pause::Returned(value) => Ok(value),
            Pause::Command(_) | Pause::Breath => Err(fault!("run-command-outside-experiment")),
        }
    }

    pub fn begin_experiment(&mut self, routine: NameId, arguments: &[Expr]) -> Outcome {
        self.enter(routine, arguments, NONE, true)
    }

    pub fn resume_experiment(&mut self) -> Outcome<Pause> {
        self.run_steps(0, true)
    }

    fn enter(&mut self, name: NameId, arguments: &[Expr], result: u32, is_conducted: bool) -> Outcome {
        let text = || self.code.names.text(name);
        let index = self.code.routine_index(name).ok_or_else(|| fault!("unknown-procedure", name = text()))?;
        let routine = &self.code.routines[index as usize];
        if routine.is_experiment && !is_conducted {
            return Err(fault!("experiment-called", name = text()));
        }
        if routine.arguments as usize != arguments.len() {
            let (call, count) = (text(), routine.arguments);
            return Err(fault!("wrong-argument-count", call = call, count = count, given = arguments.len()));
        }
        if self.stack.callers.len() >= MAX_CALL_DEPTH {
            return Err(fault!("run-recursion", name = text(), limit = MAX_CALL_DEPTH));
        }
        let (values, matrices) = (self.stack.values.len(), self.stack.matrices.len());
        for argument in arguments {
            let value = self.stored_value(argument)?;
            self.stack.values.push(value);
        }
        self.stack.values.resize_with(values + routine.locals.len(), Value::default);
        if !routine.matrices.is_empty() {
            self.stack.matrices.resize_with(matrices + routine.matrices.len(), Matrix::default);
        }
        let frame = Frame { routine: index, step: 0, values, matrices, result };
        self.stack.callers.push(std::mem::replace(&mut self.stack.top, frame));
        self.reserve(routine.locals.len() * size_of::<Value>())
    }

    /// A value that is about to be kept somewhere.
    #[inline(always)]
    pub fn stored_value(&mut self, expression: &Expr) -> Outcome<Value> {
        if let Expr::Number(_) | Expr::Fold(..) | Expr::Draw(..) | Expr::Attribute(_) = expression {
            return self.number(expression).map(Value::Number);
        }
        let value = self.value(expression)?;
        if let Value::Text(text) = &value {
            self.reserve(text.len())?;
        }
        Ok(value)
    }

    /// Runs until only `floor` calls are left, or until it has to give way, if it may.
    fn run_steps(&mut self, floor: usize, may_pause: bool) -> Outcome<Pause> {
        let mut steps = &self.routine().steps;
        loop {
            self.spend(1)?;
            let state = self.state.get();
            if state.needs_attention && (may_pause || state.has_exited) {
                return Ok(if may_pause { Pause::Breath } else { self.abandon(floor) });
            }
            let step = steps.get(self.stack.top.step as usize).unwrap_or(&Step::Return(Expr::Number(0.0)));
            self.stack.top.step += 1;
            match step {
                Step::SetLocal(index, expression) => {
                    let value = self.stored_value(expression)?;
                    self.stack.values[self.stack.top.values + *index as usize] = value;
                }
                Step::Jump(target) => self.stack.top.step = *target,
                Step::JumpUnless(condition, target) => {
                    if self.number(condition)? == 0.0 {
                        self.stack.top.step = *target;
                    }
                }
                Step::Call { routine, arguments, result } => {
                    self.enter(*routine, arguments, *result, false)?;
                    steps = &self.routine().steps;
                }
                Step::Return(expression) => {
                    let (value, result) = (self.stored_value(expression)?, self.stack.top.result);
                    self.leave();
                    if self.stack.callers.len() == floor {
                        return Ok(Pause::Returned(value));
                    }
                    self.stack.values[self.stack.top.values + result as usize] = value;
                    steps = &self.routine().steps;
                }
                Step::DoCommand(text) => return self.text(text).map(Pause::Command),
                Step::SetGlobal(name, value) => self.set_global(*name, value)?,
                Step::SetCell(matrix, indices, value) => self.set_cell(*matrix, indices, value)?,
                Step::Declare(index, sizes) => self.declare(*index, sizes)?,
            }
        }
    }

    fn leave(&mut self) {
        let stack = &mut self.stack;
        stack.values.truncate(stack.top.values);
        stack.matrices.truncate(stack.top.matrices);
        stack.top = stack.callers.pop().unwrap_or_default();
    }

    /// After `Exit`, nothing more of a call is run.
    fn abandon(&mut self, floor: usize) -> Pause {
        while self.stack.callers.len() > floor {
            self.leave();
        }
        Pause::Returned(Value::ZERO)
    }

    #[inline(never)]
    fn set_global(&mut self, name: NameId, value: &Expr) -> Outcome {
        let (value, in_run) = (self.stored_value(value)?, self.depth > 0);
        self.changing()?.assign_name(name, value, in_run);
        Ok(())
    }

    #[inline(never)]
    fn declare(&mut self, index: u32, sizes: &[Expr]) -> Outcome {
        let matrix = self.new_matrix(sizes.iter(), Value::Unspecified)?;
        self.stack.matrices[self.stack.top.matrices + index as usize] = matrix;
        Ok(())
    }

    pub fn new_matrix<'e>(&mut self, sizes: impl Iterator<Item = &'e Expr>, fill: Value) -> Outcome<Matrix> {
        let sizes =
            sizes.map(|size| self.positive_count(size).map(|size| size as usize)).collect::<Outcome<Vec<_>>>()?;
        let cells = sizes.iter().fold(1, |cells: usize, &size| cells.saturating_mul(size));
        if cells > MAX_MATRIX_CELLS {
            return Err(fault!("run-matrix-too-large", limit = MAX_MATRIX_CELLS));
        }
        self.reserve(cells * size_of::<Value>())?;
        Ok(Matrix { sizes, cells: vec![fill; cells] })
    }

    /// A matrix, and its slot if it is not a temporary.
    pub(super) fn matrix(&mut self, matrix: MatrixId) -> Outcome<(&Matrix, Option<u32>)> {
        match matrix {
            MatrixId::Temporary(index) => Ok((&self.stack.matrices[self.stack.top.matrices + index as usize], None)),
            MatrixId::Global(name) => {
                let slot = self.slot_by_id(EntityKind::Matrix, Id::Name(name))?;
                Ok((&self.state.get().matrices[slot].value, Some(slot)))
            }
        }
    }

    /// The slot of a cell's matrix, if it is not a temporary, and the cell's position.
    fn locate(&mut self, id: MatrixId, expressions: &[Expr]) -> Outcome<(Option<u32>, usize)> {
        let mut indices = SmallVec::<f64, 6>::new();
        self.operations += expressions.len() as u64;
        for index in expressions {
            indices.push(self.number(index)?);
        }
        let (code, routine) = (self.code, self.stack.top.routine);
        let name = || match id {
            MatrixId::Global(name) => code.names.text(name),
            MatrixId::Temporary(index) => code.names.text(code.routines[routine as usize].matrices[index as usize]),
        };
        let (matrix, slot) = self.matrix(id)?;
        if matrix.sizes.len() != indices.len() || indices.is_empty() {
            return Err(fault!("run-index-count", name = name(), count = matrix.sizes.len(), given = indices.len()));
        }
        Ok((slot, matrix.position(&indices).map_err(|dimension| bad_index(name(), matrix, &indices, dimension))?))
    }

    #[inline(never)]
    pub(super) fn cell(&mut self, matrix: MatrixId, indices: &[Expr]) -> Outcome<Value> {
        let (slot, position) = self.locate(matrix, indices)?;
        if let Some(slot) = slot {
            self.read(Subject::Entity(EntityKind::Matrix, slot));
        }
        Ok(self.matrix(matrix)?.0.cells[position].clone())
    }

    #[inline(never)]
    fn set_cell(&mut self, matrix: MatrixId, indices: &[Expr], value: &Expr) -> Outcome {
        let (slot, position) = self.locate(matrix, indices)?;
        let value = self.stored_value(value)?;
        if let MatrixId::Temporary(index) = matrix {
            self.stack.matrices[self.stack.top.matrices + index as usize].cells[position] = value;
        } else if let Some(slot) = slot {
            self.changing()?.set_cell(slot, position, value);
        }
        Ok(())
    }
}

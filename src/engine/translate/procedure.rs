//! From a PLUS procedure to a flat list of steps.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Translator;
use super::expression::Lowering;
use crate::diagnostic::{Field, Message};
use crate::engine::program::{Expr, MatrixId, NameId, Names, Routine, Source, Step};
use crate::language::is_library_procedure;
use crate::message;
use crate::syntax::{self, PlusAction, PlusStatement, Procedure, SyntaxError};

/// What is local to the procedure being translated.
#[derive(Default)]
pub(super) struct Scope {
    pub variables: FxHashMap<String, u32>,
    pub matrices: FxHashMap<String, u32>,
    pub steps: Vec<Step>,
    locals: Vec<Option<NameId>>,
    labels: FxHashMap<String, u32>,
    /// Each GOTO: its step, its label and its place in the text.
    jumps: Vec<(u32, String, Range<usize>)>,
}

impl Scope {
    pub fn unnamed_local(&mut self) -> u32 {
        self.locals.push(None);
        self.locals.len() as u32 - 1
    }

    /// Evaluates an expression now, into a new local.
    pub fn keep(&mut self, value: Expr) -> u32 {
        let local = self.unnamed_local();
        self.steps.push(Step::SetLocal(local, value));
        local
    }

    fn next_step(&self) -> u32 {
        self.steps.len() as u32
    }

    /// Adds a step and gives its index.
    fn add(&mut self, step: Step) -> u32 {
        self.steps.push(step);
        self.next_step() - 1
    }

    fn aim(&mut self, jump: u32, step: u32) {
        if let Step::Jump(target) | Step::JumpUnless(_, target) = &mut self.steps[jump as usize] {
            *target = step;
        }
    }

    fn aim_here(&mut self, jump: u32) {
        self.aim(jump, self.next_step());
    }
}

impl Translator<'_> {
    pub(super) fn procedure(&mut self, text: &str) -> Option<Routine> {
        let translated = syntax::parse_procedure(text).and_then(|procedure| routine(self.names, &procedure));
        let mut routine = translated.map_err(|fault| self.syntax_fault(Field::Whole, fault)).ok()?;
        routine.source.statement = self.statement;
        Some(routine)
    }
}

fn routine(names: &mut Names, procedure: &Procedure) -> Result<Routine, SyntaxError> {
    let Procedure { name, is_experiment, arguments, body } = procedure;
    if is_library_procedure(name) {
        return Err(SyntaxError {
            message: message!("procedure-hides-library", name = name),
            span: 0..body.span.start,
        });
    }
    let keyword = if *is_experiment { "EXPERIMENT" } else { "PROCEDURE" };
    let source = Source { text: format!("{keyword} {name}({})", arguments.join(",")), statement: None };
    let name = names.intern(name);
    let (mut scope, mut matrices) = (Scope::default(), Vec::new());
    for argument in arguments {
        scope.variables.insert(argument.clone(), scope.locals.len() as u32);
        scope.locals.push(Some(names.intern(argument)));
    }
    // A declaration holds for the whole procedure, wherever it stands.
    body.walk(&mut |statement| match &statement.action {
        PlusAction::Temporary(variables) => variables.iter().for_each(|variable| {
            scope.variables.entry(variable.clone()).or_insert_with(|| {
                scope.locals.push(Some(names.intern(variable)));
                scope.locals.len() as u32 - 1
            });
        }),
        PlusAction::TemporaryMatrix { name, .. } => {
            scope.matrices.entry(name.clone()).or_insert_with(|| {
                matrices.push(names.intern(name));
                matrices.len() as u32 - 1
            });
        }
        _ => {}
    });
    translate(names, &mut scope, body)?;
    for (jump, label, span) in std::mem::take(&mut scope.jumps) {
        let unknown = || SyntaxError { message: message!("unknown-goto-label", name = &label), span };
        scope.aim(jump, scope.labels.get(&label).copied().ok_or_else(unknown)?);
    }
    let (arguments, Scope { locals, steps, .. }) = (arguments.len() as u32, scope);
    Ok(Routine { name, is_experiment: *is_experiment, arguments, locals, matrices, steps, source })
}

fn translate(names: &mut Names, scope: &mut Scope, statement: &PlusStatement) -> Result<(), SyntaxError> {
    let here = |message| SyntaxError { message, span: statement.span.clone() };
    match &statement.action {
        PlusAction::Sequence(list) => list.iter().try_for_each(|inner| translate(names, scope, inner))?,
        PlusAction::If { condition, then, otherwise } => {
            let mut skip = jump_unless(names, scope, condition).map_err(here)?;
            translate(names, scope, then)?;
            if let Some(otherwise) = otherwise {
                let skip_then = std::mem::replace(&mut skip, scope.add(Step::Jump(0)));
                scope.aim_here(skip_then);
                translate(names, scope, otherwise)?;
            }
            scope.aim_here(skip);
        }
        PlusAction::While { condition, body } => {
            let start = scope.next_step();
            let exit = jump_unless(names, scope, condition).map_err(here)?;
            translate(names, scope, body)?;
            scope.add(Step::Jump(start));
            scope.aim_here(exit);
        }
        PlusAction::Goto(label) => {
            let jump = scope.add(Step::Jump(0));
            scope.jumps.push((jump, label.clone(), statement.span.clone()));
        }
        PlusAction::Labelled(label, inner) => {
            if scope.labels.insert(label.clone(), scope.next_step()).is_some() {
                return Err(here(message!("duplicate-goto-label", name = label)));
            }
            translate(names, scope, inner)?;
        }
        action => {
            let step = plain_step(&mut Lowering { names, scope: Some(scope) }, action).map_err(here)?;
            scope.steps.extend(step);
        }
    }
    Ok(())
}

fn jump_unless(names: &mut Names, scope: &mut Scope, condition: &syntax::Expr) -> Result<u32, Message> {
    let condition = Lowering { names, scope: Some(scope) }.lower(condition)?;
    Ok(scope.add(Step::JumpUnless(condition, 0)))
}

/// The step of a statement that holds no other, if it needs one.
fn plain_step(lowering: &mut Lowering, action: &PlusAction) -> Result<Option<Step>, Message> {
    Ok(match action {
        PlusAction::TemporaryMatrix { name, sizes } => match lowering.matrix(name) {
            MatrixId::Temporary(index) => Some(Step::Declare(index, lowering.list(sizes)?)),
            MatrixId::Global(_) => None,
        },
        PlusAction::Assign { name, indices, value } if indices.is_empty() => Some(match lowering.local(name) {
            Some(local) => Step::SetLocal(local, lowering.lower(value)?),
            None => Step::SetGlobal(lowering.names.intern(name), lowering.lower(value)?),
        }),
        PlusAction::Assign { name, indices, value } => {
            let mut indices = lowering.list(indices.iter().chain([value]))?;
            indices.pop().map(|value| Step::SetCell(lowering.matrix(name), indices, value))
        }
        PlusAction::Call(call) => match (lowering.lower(call)?, &mut lowering.scope) {
            (call @ (Expr::Library(..) | Expr::Draw(..)), Some(scope)) => {
                Some(Step::SetLocal(scope.unnamed_local(), call))
            }
            _ => None,
        },
        PlusAction::Return(Some(value)) => Some(Step::Return(lowering.lower(value)?)),
        PlusAction::Return(None) => Some(Step::Return(Expr::Number(0.0))),
        _ => None,
    })
}

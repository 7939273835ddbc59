//! What a run executes: the program, and whatever its commands have defined so far. Moving transacts only read it.

use std::sync::Arc;

use super::chains::NONE;
use super::program::{Address, Expr, FunctionKind, NameId, Names, Program, Routine};
use super::random::{AliasTable, Stream};
use super::value::ordinal;
use crate::language::EntityKind;

#[derive(Clone, Debug)]
pub(super) struct Code {
    pub program: Program,
    /// The program's, and those of the statements sent since.
    pub names: Names,
    /// Those that have been replaced stay, since they may be running.
    pub routines: Vec<Arc<Routine>>,
    routine_by_name: Vec<u32>,
    /// These four are by slot.
    pub functions: Vec<Arc<Function>>,
    pub variables: Vec<Arc<Formula>>,
    pub boolean_variables: Vec<Arc<Formula>>,
    pub table_arguments: Vec<Arc<Formula>>,
    pub integrals: Vec<Arc<Integral>>,
}

#[derive(Debug)]
pub(super) struct Formula {
    pub expression: Expr,
    pub depth: u32,
}

impl Formula {
    pub fn new(expression: &Expr) -> Self {
        Self { expression: expression.clone(), depth: expression.depth() }
    }
}

#[derive(Debug)]
pub(super) struct Function {
    pub kind: FunctionKind,
    pub argument: Formula,
    /// Present if the argument is an RN.
    pub random: Option<(Address, AliasTable)>,
    pub xs: Vec<f64>,
    /// NaN where the value is given by a formula.
    pub ys: Vec<f64>,
    /// One for each point; none if every value is a number.
    pub formulas: Vec<Formula>,
}

impl Function {
    /// The index of the point of a list function, if the argument is in range.
    #[inline(always)]
    pub fn list_point(&self, argument: f64) -> Option<usize> {
        Some((ordinal(argument) as usize).wrapping_sub(1)).filter(|&point| point < self.ys.len())
    }

    /// Where an argument falls among the points of a function that is not random.
    #[inline]
    pub fn reading(&self, argument: f64) -> Option<Reading> {
        let Self { kind, xs, ys, .. } = self;
        if *kind == FunctionKind::List {
            return self.list_point(argument).map(Reading::Point);
        }
        Some(match xs.partition_point(|&x| x < argument) {
            beyond if beyond == xs.len() => Reading::Point(beyond - 1),
            end @ 1.. if *kind == FunctionKind::Continuous => {
                let (x, y) = (xs[end - 1], ys[end - 1]);
                Reading::Between(y + (argument - x) * (ys[end] - y) / (xs[end] - x))
            }
            point => Reading::Point(point),
        })
    }

    /// `table` is its own.
    #[inline]
    pub fn draw(&self, table: &AliasTable, stream: &mut Stream) -> Reading {
        match self.kind {
            FunctionKind::Continuous => Reading::Between(table.interpolate(stream, &self.ys)),
            _ => Reading::Point(table.pick(stream)),
        }
    }

    /// NaN if it is given by a formula.
    #[inline(always)]
    pub fn value(&self, reading: Reading) -> f64 {
        match reading {
            Reading::Point(point) => self.ys[point],
            Reading::Between(value) => value,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Reading {
    /// By its index.
    Point(usize),
    /// The value, interpolated.
    Between(f64),
}

#[derive(Debug)]
pub(super) struct Integral {
    pub variable: NameId,
    pub derivative: Expr,
    /// Each threshold, and the block to which its crossing sends a transact.
    pub thresholds: Vec<(Expr, Expr)>,
}

pub(super) enum Definition {
    Function(u32, Function),
    /// Of a variable, a Boolean variable or a table, by slot.
    Formula(EntityKind, u32, Formula),
    Integral(Integral),
    Routine(Arc<Routine>),
}

impl Code {
    pub fn new(program: &Program) -> Self {
        Self {
            program: program.clone(),
            names: program.0.names.clone(),
            routines: Vec::new(),
            routine_by_name: Vec::new(),
            functions: Vec::new(),
            variables: Vec::new(),
            boolean_variables: Vec::new(),
            table_arguments: Vec::new(),
            integrals: Vec::new(),
        }
    }

    pub fn routine_index(&self, name: NameId) -> Option<u32> {
        self.routine_by_name.get(name.index()).copied().filter(|&index| index != NONE)
    }

    /// Tells whether it replaced an earlier definition.
    pub fn define(&mut self, definition: Definition) -> bool {
        fn put<T>(list: &mut Vec<Arc<T>>, slot: usize, item: T) -> bool {
            let replaces = slot < list.len();
            list.splice(slot..slot + usize::from(replaces), [Arc::new(item)]);
            replaces
        }
        match definition {
            Definition::Function(slot, function) => put(&mut self.functions, slot as usize, function),
            Definition::Formula(kind, slot, formula) => {
                let list = match kind {
                    EntityKind::Variable => &mut self.variables,
                    EntityKind::BooleanVariable => &mut self.boolean_variables,
                    _ => &mut self.table_arguments,
                };
                put(list, slot as usize, formula)
            }
            Definition::Integral(integral) => {
                let known = self.integrals.iter().position(|other| other.variable == integral.variable);
                let index = known.unwrap_or(self.integrals.len());
                put(&mut self.integrals, index, integral)
            }
            Definition::Routine(routine) => {
                let name = routine.name.index();
                self.routine_by_name.resize(self.routine_by_name.len().max(name + 1), NONE);
                self.routines.push(routine);
                std::mem::replace(&mut self.routine_by_name[name], self.routines.len() as u32 - 1) != NONE
            }
        }
    }
}

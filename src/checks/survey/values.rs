//! The values and means that are known before the run.

use super::{CommandLine, Key, Line, Survey};
use crate::language::{BlockKind, Distribution, EntityKind, Sna};
use crate::syntax::{Address, BinaryOperator, Expr};

/// How many parentheses, operators and variables deep a value is followed.
const DEEPEST_VALUE: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Want {
    Constant,
    Mean,
}

impl<'a> Survey<'a> {
    pub fn constant(&self, expression: &'a Expr) -> Option<f64> {
        self.value(expression, Want::Constant, 0)
    }

    /// An operand's value if that is constant, or its default if it is left out.
    pub fn constant_operand(&self, line: &'a Line<'a>, operand: usize) -> Option<f64> {
        match line.has(operand) {
            true => self.constant(line.operand(operand)?),
            false => line.specs.get(operand)?.default?.parse().ok(),
        }
    }

    /// The mean interval of a GENERATE or an ADVANCE.
    pub fn mean_time(&self, line: &'a Line<'a>) -> Option<f64> {
        let mean = if line.has(0) { self.value(line.operand(0)?, Want::Mean, 0)? } else { 0.0 };
        match line.operand(1) {
            Some(multiplier @ Expr::Sna(Sna::Fn, _)) => Some(mean * self.value(multiplier, Want::Mean, 0)?),
            _ => Some(mean),
        }
    }

    pub fn capacity(&self, storage: Key<'a>) -> Option<f64> {
        let definition = self.definition(EntityKind::Storage, storage).filter(|_| !self.sends_commands)?;
        self.constant_operand(&definition.line, 0).map(f64::trunc)
    }

    fn value(&self, expression: &'a Expr, want: Want, depth: usize) -> Option<f64> {
        if depth > DEEPEST_VALUE || depth > 0 && !self.effort.spend(1) {
            return None;
        }
        let inner = |part, want| self.value(part, want, depth + 1);
        let defined = |kind, address| self.definition(kind, self.addressed(address)?);
        let value = match expression {
            Expr::Number(number) => *number,
            Expr::Name(name) => self.variable(name)??,
            Expr::Group(part) => inner(part, want)?,
            Expr::Negate(part) => -inner(part, want)?,
            // Separate draws are independent, so the mean of their product is the product of their means.
            Expr::Binary(operator, pair) => match operator {
                BinaryOperator::Add => inner(&pair[0], want)? + inner(&pair[1], want)?,
                BinaryOperator::Subtract => inner(&pair[0], want)? - inner(&pair[1], want)?,
                BinaryOperator::Multiply => inner(&pair[0], want)? * inner(&pair[1], want)?,
                BinaryOperator::Divide => inner(&pair[0], want)? / inner(&pair[1], Want::Constant)?,
                _ => return None,
            },
            Expr::Sna(Sna::X, address) => inner(self.only_value_of_savevalue(address)?, Want::Constant)?,
            Expr::Sna(Sna::V, address) => inner(defined(EntityKind::Variable, address)?.line.operand(0)?, want)?,
            Expr::Sna(Sna::Fn, address) if want == Want::Mean => {
                self.mean_of_function(defined(EntityKind::Function, address)?)?
            }
            Expr::Call(name, arguments) if want == Want::Mean => {
                let arguments: Option<Vec<_>> =
                    arguments.iter().map(|argument| inner(argument, Want::Constant)).collect();
                Distribution::from_word(name)?.mean(arguments?.get(1..)?)?
            }
            _ => return None,
        };
        value.is_finite().then_some(value)
    }

    fn only_value_of_savevalue(&self, address: &'a Address) -> Option<&'a Expr> {
        let key = self.addressed(address)?;
        let changes = self.sends_commands || self.possible_actors(&[BlockKind::Savevalue], key).next().is_some();
        if let ([only], false) = (self.initials(EntityKind::Savevalue, key), changes) { only.operand(1) } else { None }
    }

    fn mean_of_function(&self, function: &'a CommandLine<'a>) -> Option<f64> {
        if !matches!(function.line.operand(0)?, Expr::Sna(Sna::Rn, _)) || !self.effort.spend(function.points.len() / 8)
        {
            return None;
        }
        let is_continuous = function.line.text(1).starts_with(['C', 'c']);
        let (mut mean, mut last_x, mut last_y) = (0.0, 0.0, None);
        for point in &function.points {
            let [Some(Expr::Number(x)), Some(Expr::Number(y))] = point else { return None };
            let height = last_y.filter(|_| is_continuous).map_or(*y, |last_y| f64::midpoint(last_y, *y));
            (mean, last_x, last_y) = (mean + (x - last_x) * height, *x, Some(*y));
        }
        Some(mean + (1.0 - last_x) * last_y?)
    }
}

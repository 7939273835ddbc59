//! A name that is used as a number but has no value.
//!
//! `ADVANCE Service` with no EQU runs without complaint, and waits for 10,000 units or so: the name's system number.

use rustc_hash::FxHashSet;

use super::spelled;
use crate::checks::spelling::nearest;
use crate::checks::survey::{Key, Line, Survey, is_arithmetic};
use crate::checks::{Fix, Problem};
use crate::diagnostic::Field;
use crate::language::{BlockKind, Builtin, CommandKind, Distribution, EntityKind, OperandKind, Operator, Sna};
use crate::message;
use crate::syntax::{BinaryOperator, Command, Expr};

pub(super) fn check(survey: &Survey<'_>, problems: &mut Vec<Problem>) {
    if survey.sends_commands {
        return;
    }
    let mut reported = FxHashSet::default();
    for line in survey.listing.lines() {
        for (index, spec, operand) in line.operands() {
            let is_quantity = spec.kind == OperandKind::Time
                || matches!(
                    spec.role,
                    "units"
                        | "capacity"
                        | "copies"
                        | "family-count"
                        | "creation-limit"
                        | "run-length"
                        | "transfer-mode"
                )
                || spec.kind == OperandKind::Value && compares_by_size(line);
            for_each_quantity(operand, is_quantity, &mut |name| {
                if survey.variable(name).is_none() && survey.flow.labelled(name).is_none() && reported.insert(name) {
                    problems.push(valueless(survey, line, index, name));
                }
            });
        }
    }
}

/// Names may stand for kinds of things, and are then compared for equality only.
fn compares_by_size(line: &Line<'_>) -> bool {
    line.statement.block().is_some_and(|block| {
        block.kind == BlockKind::Test && !matches!(block.operator, Some(Operator::Equal | Operator::NotEqual))
    })
}

fn for_each_quantity<'a>(expression: &'a Expr, is_quantity: bool, visit: &mut impl FnMut(&'a str)) {
    use BinaryOperator::{Add, Equal, NotEqual, Subtract};
    let parts_are_quantities = match expression {
        Expr::Name(name) if is_quantity => return visit(name),
        // An entity's number may be reckoned from another's name.
        Expr::Group(_) | Expr::Binary(Add | Subtract, _) => is_quantity,
        Expr::Binary(Equal | NotEqual, _) => false,
        Expr::Binary(..) | Expr::Negate(_) => true,
        Expr::Call(name, _) => {
            Distribution::from_word(name).is_some() || Builtin::from_word(name).is_some_and(is_arithmetic)
        }
        _ => false,
    };
    for part in expression.parts() {
        for_each_quantity(part, parts_are_quantities, visit);
    }
}

fn valueless<'a>(survey: &Survey<'a>, line: &Line<'a>, operand: usize, upper: &'a str) -> Problem {
    let key = Key::Name(upper);
    let name = spelled(key, line);
    let is_defined = |kind| !survey.definitions(kind, key).is_empty() || !survey.initials(kind, key).is_empty();
    let is_acted_on = |kind| survey.actors(&[kind], Some(key)).next().is_some();
    let class = [
        (Sna::Fn, is_defined(EntityKind::Function)),
        (Sna::V, is_defined(EntityKind::Variable)),
        (Sna::X, is_defined(EntityKind::Savevalue) || is_acted_on(BlockKind::Savevalue)),
        (Sna::P, is_acted_on(BlockKind::Assign)),
        (Sna::Q, is_acted_on(BlockKind::Queue)),
        (Sna::Ch, is_acted_on(BlockKind::Link)),
    ];
    let with_class = class.iter().find(|(_, fits)| *fits).map(|(sna, _)| format!("{}${name}", sna.word()));
    let commands = survey.listing.commands.iter().take_while(|_| survey.effort.spend(1));
    let valued = commands
        .filter(|line| line.command.kind == CommandKind::Equ)
        .filter_map(|equ| equ.line.statement.label.as_deref());
    let fix = match with_class.as_deref().or_else(|| nearest(&name, valued, &survey.effort)) {
        Some(meant) => Fix::replace_name(line, operand, &name, meant),
        None => Fix::define(&name, Command::new(CommandKind::Equ, &["1"]), line.id),
    };
    Problem::warning(message!("check-no-value", name = &name), line.id, Field::Operand(operand)).fixed_by(fix)
}

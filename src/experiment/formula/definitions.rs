//! The constants of a model whose names never change their values, and the laws of its random times.

use rustc_hash::FxHashMap;

use crate::language::{CommandKind, Distribution, Sna};
use crate::model::{Document, same_name};
use crate::syntax::{Address, BinaryOperator, Body, Command, Expr, Identifier, parse_expression};

/// An entity of some class, with a name that EQU has numbered turned into that number.
pub(super) type Entity = Identifier;

#[derive(Default)]
pub(super) struct Definitions<'a> {
    values: FxHashMap<String, f64>,
    capacities: FxHashMap<Entity, f64>,
    tables: FxHashMap<Entity, &'a Command>,
}

/// The law of an interval or a service time.
pub(super) struct Law {
    pub mean: f64,
    /// `None` for the exponential law.
    pub variance: Option<f64>,
}

impl<'a> Definitions<'a> {
    /// `None` if anything could differ between runs or change during one.
    pub fn of(document: &'a Document, settings: &[(String, String)]) -> Option<Self> {
        use CommandKind::*;
        let mut known = Self::default();
        let mut has_started = false;
        for entry in document.entries() {
            let command = match &entry.statement.body {
                Body::Command(command) => command,
                Body::Block(_) if !has_started => continue,
                Body::Comment(_) | Body::Blank => continue,
                _ => return None,
            };
            let name = entry.statement.label.as_deref().unwrap_or_default();
            let setting = settings.iter().rfind(|(set, _)| same_name(set, name));
            let value = || known.number(setting.map_or(command.operands.get(0), |(_, value)| value));
            let is_new = match command.kind {
                Start => {
                    has_started = true;
                    true
                }
                Equ if !has_started && known.entity_named(name).is_some_and(|entity| !known.is_defined(&entity)) => {
                    known.values.insert(name.to_uppercase(), value()?).is_none()
                }
                Storage if !has_started => known.capacities.insert(known.entity_named(name)?, value()?).is_none(),
                Table | Qtable if !has_started => known.tables.insert(known.entity_named(name)?, command).is_none(),
                Function | Variable | Fvariable | Bvariable | Matrix | Initial => true,
                Rmult | Reset | Report | Show | Simulate | End => true,
                _ => false,
            };
            is_new.then_some(())?;
        }
        Some(known)
    }

    fn is_defined(&self, entity: &Entity) -> bool {
        self.capacities.contains_key(entity) || self.tables.contains_key(entity)
    }

    pub fn entity(&self, identifier: &Identifier) -> Option<Entity> {
        match identifier {
            Identifier::Name(name) if self.values.contains_key(name) => whole(self.values[name]).map(Entity::Number),
            other => Some(other.clone()),
        }
    }

    /// The entity that an operand names directly.
    pub fn entity_named(&self, operand: &str) -> Option<Entity> {
        match parse_expression(operand).ok()? {
            Expr::Number(number) => whole(number).map(Entity::Number),
            Expr::Name(name) => self.entity(&Identifier::Name(name)),
            _ => None,
        }
    }

    /// The queue whose content an operand reads.
    pub fn queue_read_by(&self, operand: &str) -> Option<Entity> {
        match parse_expression(operand).ok()?.ungrouped() {
            Expr::Sna(Sna::Q, Address::Direct(queue)) => self.entity(queue),
            _ => None,
        }
    }

    pub fn capacity(&self, storage: &Entity) -> Option<u32> {
        whole(*self.capacities.get(storage)?)
    }

    pub fn queue_of_table(&self, table: &Entity) -> Option<Entity> {
        let command = self.tables.get(table).filter(|command| command.kind == CommandKind::Qtable)?;
        self.entity_named(command.operands.get(0))
    }

    pub fn tabulates_transit_time(&self, table: &Entity) -> bool {
        let argument = self.tables.get(table).filter(|command| command.kind == CommandKind::Table);
        argument.is_some_and(|command| command.operands.get(0).eq_ignore_ascii_case(Sna::M1.word()))
    }

    /// The value of an operand that is a constant.
    pub fn number(&self, operand: &str) -> Option<f64> {
        self.constant(&parse_expression(operand).ok()?)
    }

    pub fn constant(&self, expression: &Expr) -> Option<f64> {
        match expression.ungrouped() {
            Expr::Number(number) => Some(*number),
            Expr::Name(name) => self.values.get(name).copied(),
            Expr::Negate(inner) => Some(-self.constant(inner)?),
            Expr::Binary(operator, pair) => arithmetic(*operator, self.constant(&pair[0])?, self.constant(&pair[1])?),
            _ => None,
        }
    }

    /// The law of operands A and B of a GENERATE or an ADVANCE. A FUNCTION that tabulates the exponential law is only
    /// close to it, and so has none.
    pub fn law(&self, mean: &str, spread: &str) -> Option<Law> {
        let general = |law: Distribution, arguments: &[f64]| {
            Some(Law { mean: law.mean(arguments)?, variance: Some(law.variance(arguments)?) })
        };
        let expression = parse_expression(mean).ok()?;
        let Expr::Call(name, arguments) = expression.ungrouped() else {
            let (mean, spread) =
                (self.constant(&expression)?, if spread.is_empty() { 0.0 } else { self.number(spread)? });
            return general(Distribution::Uniform, &[mean - spread, mean + spread]);
        };
        let arguments: Vec<f64> = arguments.iter().map(|argument| self.constant(argument)).collect::<Option<_>>()?;
        match (Distribution::from_word(name).filter(|_| spread.is_empty())?, arguments.get(1..)?) {
            (Distribution::Exponential, &[0.0, mean]) => Some(Law { mean, variance: None }),
            (law, arguments) => general(law, arguments),
        }
    }
}

pub(super) fn arithmetic(operator: BinaryOperator, left: f64, right: f64) -> Option<f64> {
    match operator {
        BinaryOperator::Add => Some(left + right),
        BinaryOperator::Subtract => Some(left - right),
        BinaryOperator::Multiply => Some(left * right),
        BinaryOperator::Divide => Some(left / right),
        _ => None,
    }
}

pub(super) fn whole(number: f64) -> Option<u32> {
    Some(number as u32).filter(|&whole| f64::from(whole) == number)
}

//! Operands that stand for entities, blocks and counts.

use super::{Access, Machine};
use crate::engine::chains::NONE;
use crate::engine::fault::{Fault, Outcome, fault};
use crate::engine::program::{Address, Expr, Id, NameId};
use crate::engine::value::Value;
use crate::language::EntityKind;
use crate::message;

/// The largest number of an entity, and the largest count.
const LARGEST_WHOLE: u32 = u32::MAX - 1;

#[inline(always)]
pub(super) fn entity_number(kind: EntityKind, value: f64) -> Outcome<u32> {
    match value as u32 {
        number @ 1..=LARGEST_WHOLE => Ok(number),
        _ => Err(bad_number(kind, value)),
    }
}

#[cold]
fn bad_number(kind: EntityKind, value: f64) -> Fault {
    fault!("run-bad-entity-number", kind = message!(kind.name_key()), value = value, limit = LARGEST_WHOLE)
}

impl<S: Access> Machine<'_, S> {
    /// The slot of the entity that an operand stands for. A look gets `NONE` for one that does not exist yet.
    #[inline(always)]
    pub fn entity(&mut self, kind: EntityKind, operand: &Expr) -> Outcome<u32> {
        match *operand {
            Expr::Symbol(name) => self.slot_by_id(kind, Id::Name(name)),
            _ => {
                let number = self.entity_number(kind, operand)?;
                self.slot_by_number(kind, number)
            }
        }
    }

    pub fn optional_entity(&mut self, kind: EntityKind, operand: &Expr) -> Outcome<Option<u32>> {
        operand.is_given().then(|| self.entity(kind, operand)).transpose()
    }

    #[inline(always)]
    pub fn entity_number(&mut self, kind: EntityKind, operand: &Expr) -> Outcome<u32> {
        entity_number(kind, self.number(operand)?)
    }

    #[inline(always)]
    pub fn slot_by_id(&mut self, kind: EntityKind, id: Id) -> Outcome<u32> {
        match id {
            Id::Number(number) => self.slot_by_number(kind, number),
            Id::Name(name) => match self.state.get().directory(kind).by_name(name) {
                Some(slot) => Ok(slot),
                None => self.look_up_name(kind, name),
            },
        }
    }

    #[inline(never)]
    fn look_up_name(&mut self, kind: EntityKind, name: NameId) -> Outcome<u32> {
        let has_value = self.state.get().names.get(name.index()).is_some_and(|name| name.value != Value::Unspecified);
        if !has_value && kind.needs_definition() {
            return Err(undefined(kind, self.code.names.text(name)));
        }
        if !has_value && self.state.live().is_none() {
            return Ok(NONE);
        }
        let number = self.number_by_id(kind, Id::Name(name))?;
        let slot = self.slot_by_number(kind, number)?;
        if let Some(state) = self.state.live() {
            state.file_name(kind, name, slot);
        }
        Ok(slot)
    }

    #[inline(always)]
    pub fn slot_by_number(&mut self, kind: EntityKind, number: u32) -> Outcome<u32> {
        match self.state.get().directory(kind).by_number(number) {
            Some(slot) => Ok(slot),
            None => self.create(kind, number),
        }
    }

    #[inline(never)]
    fn create(&mut self, kind: EntityKind, number: u32) -> Outcome<u32> {
        entity_number(kind, number.into())?;
        if kind.needs_definition() {
            return Err(undefined(kind, &self.state.get().label(&self.code.names, kind, number)));
        }
        self.spend(4)?;
        Ok(self.state.live().map_or(NONE, |state| state.create_entity(kind, number)))
    }

    #[inline(always)]
    pub(super) fn slot_by_address(&mut self, kind: EntityKind, address: Address) -> Outcome<u32> {
        match address {
            Address::Direct(id) => self.slot_by_id(kind, id),
            Address::Indirect(_) => {
                let number = self.number_by_address(kind, address)?;
                self.slot_by_number(kind, number)
            }
        }
    }

    #[inline]
    pub(super) fn number_by_address(&mut self, kind: EntityKind, address: Address) -> Outcome<u32> {
        match address {
            Address::Direct(id) => self.number_by_id(kind, id),
            Address::Indirect(parameter) => self.entity_number(kind, &Expr::Parameter(parameter)),
        }
    }

    #[inline]
    fn number_by_id(&mut self, kind: EntityKind, id: Id) -> Outcome<u32> {
        match id {
            Id::Number(number) => entity_number(kind, number.into()),
            Id::Name(name) => {
                // A waiter waits on the entity, not on its name.
                let was_recording = std::mem::take(&mut self.is_recording);
                let value = self.symbol(name).and_then(Value::number);
                self.is_recording = was_recording;
                entity_number(kind, value?)
            }
        }
    }

    /// A number of things, which is truncated and must not be negative.
    #[inline(always)]
    pub fn count(&mut self, operand: &Expr, default: u32) -> Outcome<u32> {
        if !operand.is_given() {
            return Ok(default);
        }
        let value = self.number(operand)?;
        if value > -1.0 && value <= f64::from(LARGEST_WHOLE) { Ok(value as u32) } else { Err(bad_count(value)) }
    }

    /// The same, but at least 1.
    #[inline(always)]
    pub fn positive_count(&mut self, operand: &Expr) -> Outcome<u32> {
        match self.count(operand, 1)? {
            0 => Err(fault!("run-count-below-one")),
            count => Ok(count),
        }
    }

    /// An operand that names a block; `otherwise` if it is left out.
    #[inline(always)]
    pub fn destination(&mut self, operand: &Expr, otherwise: u32) -> Outcome<u32> {
        if operand.is_given() { self.block_operand(operand) } else { Ok(otherwise) }
    }

    #[inline(always)]
    pub fn block_operand(&mut self, operand: &Expr) -> Outcome<u32> {
        let value = self.number(operand)?;
        self.block_number(value)
    }

    #[inline(always)]
    pub fn block_number(&self, value: f64) -> Outcome<u32> {
        let number = value as u32;
        if (1..=self.state.get().block_count()).contains(&number) { Ok(number) } else { Err(self.no_such_block(value)) }
    }

    #[cold]
    fn no_such_block(&self, value: f64) -> Fault {
        let state = self.state.get();
        let name = state.entity_name(EntityKind::Block, value as u32).map(|name| self.code.names.text(name));
        let block = name.map_or_else(|| value.to_string(), str::to_owned);
        fault!("run-no-such-block", block = block, count = state.block_count())
    }
}

#[cold]
fn undefined(kind: EntityKind, name: &str) -> Fault {
    fault!("undefined-entity", kind = message!(kind.name_key()), name = name; "undefined-entity-hint")
}

#[cold]
fn bad_count(value: f64) -> Fault {
    fault!("run-bad-count", value = value, limit = LARGEST_WHOLE)
}

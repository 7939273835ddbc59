//! Transacts' parameters. The first few that a model uses have a cell in every transact; the rest are extras.

use prefetch_index::prefetch_index;

use super::{State, Transacts};
use crate::engine::fault::Outcome;
use crate::engine::value::Value;

const MOST_CELLS: u32 = 16;

/// A parameter that is known to have a cell.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::engine) struct Cell(u8);

/// NaN in a cell sends the reader to the extras.
#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct Cells {
    /// `stride` for each transact.
    values: Vec<f64>,
    /// Even: a call to fill or copy a few cells would cost more than doing it in pairs.
    stride: usize,
}

impl Cells {
    #[inline(always)]
    pub fn of(&self, parameter: u32) -> Option<Cell> {
        ((parameter as usize) < self.stride).then_some(Cell(parameter as u8))
    }

    #[inline(always)]
    fn index(&self, slot: u32, cell: Cell) -> usize {
        (slot as usize).wrapping_mul(self.stride).wrapping_add(cell.0.into())
    }

    /// NaN for no transact, too.
    #[inline(always)]
    pub fn get(&self, slot: u32, cell: Cell) -> f64 {
        self.values.get(self.index(slot, cell)).map_or(f64::NAN, |value| *value)
    }

    #[inline(always)]
    pub fn at(&mut self, slot: u32, cell: Cell) -> &mut f64 {
        let index = self.index(slot, cell);
        &mut self.values[index]
    }

    #[inline(always)]
    pub fn are_in_use(&self) -> bool {
        self.stride > 0
    }

    /// Asks the processor for a transact's first and last.
    #[inline(always)]
    pub fn fetch(&self, slot: u32) {
        let first = self.index(slot, Cell(0));
        if first < self.values.len() {
            prefetch_index(&self.values, first);
            prefetch_index(&self.values, first + self.stride - 1);
        }
    }

    #[inline(always)]
    pub fn empty(&mut self, slot: u32) {
        let cells = &mut self.values[slot as usize * self.stride..][..self.stride];
        cells.as_chunks_mut().0.iter_mut().for_each(|pair| *pair = [f64::NAN; 2]);
    }

    #[inline(always)]
    pub fn copy(&mut self, from: u32, to: u32) {
        let (pairs, count) = (self.values.as_chunks_mut::<2>().0, self.stride / 2);
        for pair in 0..count {
            pairs[to as usize * count + pair] = pairs[from as usize * count + pair];
        }
    }

    /// Keeps cells for so many transacts.
    pub fn cover(&mut self, transacts: usize) {
        self.values.resize(transacts * self.stride, f64::NAN);
    }

    pub fn size_in_bytes(&self) -> usize {
        size_of_val(&self.values[..])
    }
}

impl Transacts {
    /// Makes a cell for a new parameter in every transact, if it is among the first.
    pub fn admit_parameter(&mut self, parameter: u32) {
        let old = &self.cells;
        if parameter < MOST_CELLS && old.of(parameter).is_none() {
            let mut cells = Cells { values: Vec::new(), stride: old.stride + 2 };
            cells.cover(self.items.len());
            for (new, old) in cells.values.chunks_mut(cells.stride).zip(old.values.chunks(old.stride.max(1))) {
                new[..old.len()].copy_from_slice(old);
            }
            self.cells = cells;
        }
    }

    /// A parameter that is a number in a cell, as most are. NaN for any other.
    #[inline(always)]
    pub fn cell(&self, slot: u32, parameter: u32) -> f64 {
        self.cells.of(parameter).map_or(f64::NAN, |cell| self.cells.get(slot, cell))
    }

    pub fn parameter(&self, slot: u32, parameter: u32) -> Option<Value> {
        let number = self.cell(slot, parameter);
        if number.is_nan() {
            self.extras(slot)?.parameters.get(&parameter).cloned()
        } else {
            Some(Value::Number(number))
        }
    }

    #[inline(always)]
    pub fn number_or_zero(&self, slot: u32, parameter: u32) -> Outcome<f64> {
        let number = self.cell(slot, parameter);
        if number.is_nan() { self.parameter(slot, parameter).unwrap_or(Value::ZERO).number() } else { Ok(number) }
    }

    /// By slot, in no particular order.
    pub fn parameters(&self, slot: u32) -> impl Iterator<Item = (u32, Value)> {
        let extra = self.extras(slot).into_iter().flat_map(|extras| extras.parameters.keys().copied());
        let parameters = (0..self.cells.stride as u32).chain(extra.filter(|&extra| self.cells.of(extra).is_none()));
        parameters.filter_map(move |parameter| Some((parameter, self.parameter(slot, parameter)?)))
    }
}

impl State {
    #[inline(always)]
    pub fn set_number(&mut self, slot: u32, parameter: u32, number: f64) {
        match self.transacts.cells.of(parameter) {
            Some(cell) => *self.transacts.cells.at(slot, cell) = number,
            None => self.set_extra_parameter(slot, parameter, Value::Number(number)),
        }
    }

    pub fn set_parameter(&mut self, slot: u32, parameter: u32, value: Value) {
        match value {
            Value::Number(number) => self.set_number(slot, parameter, number),
            _ => self.set_extra_parameter(slot, parameter, value),
        }
    }

    #[cold]
    #[inline(never)]
    fn set_extra_parameter(&mut self, slot: u32, parameter: u32, value: Value) {
        self.audit.growth += 256 + value.text_bytes();
        if let Some(cell) = self.transacts.cells.of(parameter) {
            *self.transacts.cells.at(slot, cell) = f64::NAN;
        }
        self.transacts.extras_mut(slot).parameters.insert(parameter, value);
    }

    /// Gives a new transact those of its parent's parameters that are extras.
    #[inline]
    pub fn copy_extra_parameters(&mut self, parent: u32, copy: u32) {
        if let Some(extras) = self.transacts.extras(parent).filter(|extras| !extras.parameters.is_empty()) {
            let parameters = extras.parameters.clone();
            self.audit.work += parameters.len() as u64;
            self.audit.growth += parameters.len() * 256;
            self.transacts.extras_mut(copy).parameters = parameters;
        }
    }
}

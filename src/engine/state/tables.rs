//! Frequency tables and matrices.

use super::{Floor, State};
use crate::engine::chains::NONE;
use crate::engine::value::{Value, ratio};

/// Enough about some values to give their mean and deviation.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::engine) struct Moments {
    pub count: f64,
    sum: f64,
    squares: f64,
}

impl Moments {
    fn add(&mut self, value: f64, weight: f64) {
        self.count += weight;
        self.sum += value * weight;
        self.squares += value * value * weight;
    }

    pub fn mean(&self) -> f64 {
        ratio(self.sum, self.count)
    }

    pub fn deviation(&self) -> f64 {
        ratio(self.squares - self.sum * self.mean(), self.count - 1.0).max(0.0).sqrt()
    }
}

#[derive(Clone, Debug)]
pub(in crate::engine) struct Table {
    pub first_limit: f64,
    pub class_width: f64,
    pub frequencies: Vec<u64>,
    /// For the report.
    pub weighted: Moments,
    /// For TB, TC and TD.
    pub unweighted: Moments,
    pub retry: u32,
}

impl Default for Table {
    fn default() -> Self {
        let none = Moments::default();
        Self { first_limit: 0.0, class_width: 1.0, frequencies: vec![0], weighted: none, unweighted: none, retry: NONE }
    }
}

impl Table {
    pub fn empty(&mut self) {
        self.frequencies.fill(0);
        (self.weighted, self.unweighted) = Default::default();
    }

    #[inline(never)]
    fn add(&mut self, value: f64, weight: u32) {
        // A value on a limit belongs to the class below it. Negative values convert to 0.
        let position = (value - self.first_limit) / self.class_width;
        let whole = position as u32;
        let class = (whole as usize + usize::from(f64::from(whole) < position)).min(self.frequencies.len() - 1);
        self.frequencies[class] = self.frequencies[class].saturating_add(weight.into());
        self.weighted.add(value, weight.into());
        self.unweighted.add(value, 1.0);
    }
}

impl Floor<'_> {
    #[inline(always)]
    pub fn tabulate(&mut self, table: u32, value: f64, weight: u32) {
        self.tables[table].add(value, weight);
        self.wake(self.tables[table].retry);
    }
}

#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct Matrix {
    pub sizes: Vec<usize>,
    /// The last index varies fastest.
    pub cells: Vec<Value>,
}

impl Matrix {
    /// Where a cell is. Indices count from 1, and those left out at the end are 1. Fails with the dimension whose
    /// index is out of range.
    #[inline]
    pub fn position(&self, indices: &[f64]) -> Result<usize, usize> {
        let mut position = 0;
        for dimension in 0..self.sizes.len().max(indices.len()) {
            let size = self.sizes.get(dimension).copied().unwrap_or(1);
            let index = indices.get(dimension).map_or(1, |&index| index as u32 as usize);
            if !(1..=size).contains(&index) {
                return Err(dimension);
            }
            position = position * size + index - 1;
        }
        Ok(position)
    }

    pub fn size_in_bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.cells[..]) + self.cells.iter().map(Value::text_bytes).sum::<usize>()
    }
}

impl State {
    pub fn set_cell(&mut self, matrix: u32, position: usize, value: Value) {
        let matrix = &mut self.matrices[matrix];
        matrix.value.cells[position] = value;
        let retry = matrix.retry;
        self.wake(retry);
    }
}

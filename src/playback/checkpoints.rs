//! Saved states to replay from, within a fixed amount of memory: close together near the present, sparser far from it.

use super::cursor::{Cursor, Moment};

/// The fewest block entries between two checkpoints: about a millisecond of replay.
const CLOSEST: u64 = 32_768;

/// Checkpoints of a large state are further apart, so that copying it stays a small share of the run's time.
const BYTES_COPIED_PER_ENTRY: usize = 6;

/// More would only make choosing one to drop slower.
const MOST: usize = 384;

/// Within about this many entries of the present, checkpoints are kept evenly spaced.
const EVEN_REACH: f64 = 2e7;

#[derive(Default)]
pub(super) struct Checkpoints {
    /// By ascending moment, each with its size in bytes.
    saved: Vec<(Cursor, usize)>,
    bytes: usize,
}

impl Checkpoints {
    pub fn iter(&self) -> impl Iterator<Item = &Cursor> {
        self.saved.iter().map(|(cursor, _)| cursor)
    }

    pub fn size_in_bytes(&self) -> usize {
        self.bytes
    }

    /// Saves a copy of `present` unless there is one near it, and drops others to keep within `budget` bytes.
    /// `first` is the number of entries at which the history begins.
    pub fn offer(&mut self, present: &Cursor, first: u64, budget: usize) {
        let index = self.saved.partition_point(|(saved, _)| saved.moment <= present.moment);
        let entries = present.moment.entries;
        let before = index.checked_sub(1).map_or(first, |index| self.entries(index));
        let after = if index < self.saved.len() { self.entries(index) } else { u64::MAX };
        let room = entries.abs_diff(before).min(after.abs_diff(entries));
        if room < CLOSEST {
            return;
        }
        let bytes = present.simulation.size_in_bytes() + size_of::<Cursor>();
        if room < (bytes / BYTES_COPIED_PER_ENTRY) as u64 || bytes > budget {
            return;
        }
        self.shrink(budget - bytes, first, entries);
        let index = self.saved.partition_point(|(saved, _)| saved.moment <= present.moment);
        self.saved.insert(index, (present.clone(), bytes));
        self.bytes += bytes;
    }

    /// Drops those that would be missed least until the rest fit into `budget` bytes.
    pub fn shrink(&mut self, budget: usize, first: u64, present: u64) {
        while self.bytes > budget || self.saved.len() >= MOST {
            let loss = |index: usize| {
                let before = index.checked_sub(1).map_or(first, |index| self.entries(index));
                let after = if index + 1 < self.saved.len() { self.entries(index + 1) } else { u64::MAX };
                after.abs_diff(before) as f64 / (EVEN_REACH + self.entries(index).abs_diff(present) as f64)
            };
            let Some(least) = (0..self.saved.len()).min_by(|&a, &b| loss(a).total_cmp(&loss(b))) else { return };
            self.bytes -= self.saved.remove(least).1;
        }
    }

    pub fn drop_after(&mut self, moment: Moment) {
        self.saved.retain(|(saved, _)| saved.moment <= moment);
        self.bytes = self.saved.iter().map(|(_, bytes)| bytes).sum();
    }

    fn entries(&self, index: usize) -> u64 {
        self.saved[index].0.moment.entries
    }
}

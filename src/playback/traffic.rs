//! Which ways transacts have lately taken, for when they move too fast to be seen one by one.

use rustc_hash::FxHashMap;

/// The share of its weight that older traffic keeps when a new sample begins.
const MEMORY: f32 = 0.92;

/// Ways that have faded below this many passages are forgotten.
const FAINTEST: f32 = 0.05;

#[derive(Clone, Debug, Default)]
pub struct Traffic {
    /// By the block left and the block entered.
    passages: FxHashMap<(u32, u32), f32>,
}

impl Traffic {
    /// Each way from one block into another, with its traffic as a share of the busiest way's.
    pub fn ways(&self) -> impl Iterator<Item = (u32, u32, f32)> {
        let busiest = self.passages.values().copied().fold(1.0, f32::max);
        self.passages.iter().map(move |(&(from, to), passages)| (from, to, passages / busiest))
    }

    pub(super) fn count(&mut self, from: u32, to: u32) {
        *self.passages.entry((from, to)).or_default() += 1.0;
    }

    pub(super) fn fade(&mut self) {
        self.passages.retain(|_, passages| {
            *passages *= MEMORY;
            *passages > FAINTEST
        });
    }
}

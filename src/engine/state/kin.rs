//! How many of each assembly set are in the blocks that MB and GATE M have asked about.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::State;

/// Right only while the blocks' counts are kept up.
#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct KinCounts {
    blocks: FxHashSet<u32>,
    /// By block and assembly set.
    counts: FxHashMap<(u32, u64), u32>,
}

impl KinCounts {
    /// Block 0 stands for none.
    #[inline(always)]
    pub fn note_move(&mut self, family: u64, from: u32, to: u32) {
        if !self.blocks.is_empty() {
            self.recount(family, from, to);
        }
    }

    #[inline(never)]
    fn recount(&mut self, family: u64, from: u32, to: u32) {
        if self.blocks.contains(&from)
            && let Entry::Occupied(mut count) = self.counts.entry((from, family))
        {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
        if self.blocks.contains(&to) {
            *self.counts.entry((to, family)).or_default() += 1;
        }
    }

    /// Nothing for a block that has not been asked about.
    pub fn count(&self, block: u32, family: u64) -> Option<u32> {
        self.blocks.contains(&block).then(|| self.counts.get(&(block, family)).copied().unwrap_or(0))
    }

    pub fn size_in_bytes(&self) -> usize {
        self.counts.len() * 32
    }
}

impl State {
    /// From now on the assembly sets in this block are counted.
    pub fn count_kin_in(&mut self, block: u32) {
        if !self.is_plain && self.kin.blocks.insert(block) {
            let inside = self.transacts.slots().map(|slot| &self.transacts[slot]).filter(|one| one.block == block);
            inside.for_each(|one| self.kin.recount(one.family, 0, block));
            self.audit.work += self.transacts.items.len() as u64 / 8;
        }
    }

    /// ADOPT.
    pub fn change_family(&mut self, slot: u32, family: u64) {
        let transact = &mut self.transacts[slot];
        self.kin.note_move(std::mem::replace(&mut transact.family, family), transact.block, 0);
        self.kin.note_move(family, 0, transact.block);
    }
}

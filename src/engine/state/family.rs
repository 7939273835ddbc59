//! Match chains: the members of one assembly set that wait in one ASSEMBLE, GATHER or MATCH.

use std::collections::hash_map::Entry;

use super::{Place, State, Transact};
use crate::engine::chains::List;

#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Family {
    pub waiting: List,
    /// How many more must come.
    pub missing: u32,
}

impl State {
    /// A transact waits in `block` with the others of its family, or else is the first, with `missing` to come.
    pub fn wait_for_family(&mut self, slot: u32, block: u32, missing: u32) {
        let transact = &mut self.transacts[slot];
        transact.place = Place::MatchChain;
        let entry = self.families.entry((block, transact.family));
        entry
            .or_insert(Family { waiting: List::default(), missing })
            .waiting
            .push_back(&mut self.transacts.items, slot);
    }

    /// Counts the coming of a relative. Gives nothing if no family waits, and otherwise the family as it now is,
    /// which is off its chain if it is complete.
    #[inline]
    pub fn count_relative(&mut self, slot: u32, block: u32) -> Option<Family> {
        let Entry::Occupied(mut entry) = self.families.entry((block, self.transacts[slot].family)) else { return None };
        entry.get_mut().missing -= 1;
        Some(if entry.get().missing == 0 { entry.remove() } else { *entry.get() })
    }

    pub fn release_family(&mut self, mut family: Family) {
        while let Some(slot) = family.waiting.pop_front(&self.transacts.items) {
            self.release_from_match(slot);
        }
    }

    /// The relative that has waited longest in `block`.
    pub fn waiting_relative(&self, slot: u32, block: u32) -> Option<u32> {
        self.families.get(&(block, self.transacts[slot].family)).map(|family| family.waiting.head)
    }

    pub(super) fn leave_match_chain(&mut self, slot: u32) {
        let Transact { block, family, .. } = self.transacts[slot];
        let Entry::Occupied(mut entry) = self.families.entry((block, family)) else { return };
        let family = entry.get_mut();
        family.waiting.remove(&mut self.transacts.items, slot);
        family.missing = family.missing.saturating_add(1);
        if family.waiting.is_empty() {
            entry.remove();
        }
    }
}

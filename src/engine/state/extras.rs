//! What few transacts have, kept apart so that the others stay small.

use std::collections::BTreeMap;

use prefetch_index::prefetch_index;
use smallvec::SmallVec;

use super::Transact;
use crate::engine::chains::NONE;
use crate::engine::value::Value;

#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct Extras {
    /// By slot: strings, and the parameters that have no cell.
    pub parameters: BTreeMap<u32, Value>,
    /// Slots and times of joining.
    pub queues: SmallVec<(u32, f64), 1>,
    /// Slots, and its node in each.
    pub groups: SmallVec<(u32, u32), 2>,
}

#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct ExtrasPool {
    items: Vec<Extras>,
    spare: Vec<u32>,
}

impl ExtrasPool {
    #[inline(always)]
    pub fn of(&self, transact: &Transact) -> Option<&Extras> {
        self.items.get(transact.extras as usize)
    }

    /// In use or spare.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.items.len()
    }

    /// Asks the processor for a transact's queues and groups.
    #[inline(always)]
    pub fn fetch(&self, transact: &Transact) {
        if let Some(extras) = self.of(transact) {
            prefetch_index(std::slice::from_ref(&extras.queues), 0);
            prefetch_index(std::slice::from_ref(&extras.groups), 0);
        }
    }

    /// A transact's own, made if need be.
    pub fn own(&mut self, transact: &mut Transact) -> &mut Extras {
        if transact.extras == NONE {
            transact.extras = self.spare.pop().unwrap_or_else(|| {
                self.items.push(Extras::default());
                self.items.len() as u32 - 1
            });
        }
        &mut self.items[transact.extras as usize]
    }

    pub fn take_back(&mut self, transact: &mut Transact) {
        let index = std::mem::replace(&mut transact.extras, NONE);
        let Some(extras) = self.items.get_mut(index as usize) else { return };
        if !extras.parameters.is_empty() {
            extras.parameters.clear();
        }
        extras.queues.clear();
        extras.groups.clear();
        self.spare.push(index);
    }

    pub fn size_in_bytes(&self) -> usize {
        let bytes = |extras: &Extras| {
            // A tree takes its memory eleven entries at a time.
            let nodes = extras.parameters.len().div_ceil(6) * 232;
            let texts: usize = extras.parameters.values().map(Value::text_bytes).sum();
            size_of::<Extras>() + nodes + texts + extras.queues.capacity() * 16 + extras.groups.capacity() * 8
        };
        self.items.iter().map(bytes).sum()
    }
}

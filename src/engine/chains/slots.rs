//! A vector that is indexed by slot.

use std::ops::{Deref, DerefMut, Index, IndexMut};

/// Its check of an index is shorter than a vector's, as it keeps nothing at hand for the message. The scheduler makes
/// several for each block.
#[derive(Clone, Debug)]
pub(in crate::engine) struct Slots<T>(Vec<T>);

#[cold]
#[inline(never)]
fn no_such_slot() -> ! {
    panic!("a slot is used only while its owner exists")
}

impl<T> Index<u32> for Slots<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, slot: u32) -> &T {
        self.0.get(slot as usize).unwrap_or_else(|| no_such_slot())
    }
}

impl<T> IndexMut<u32> for Slots<T> {
    #[inline(always)]
    fn index_mut(&mut self, slot: u32) -> &mut T {
        self.0.get_mut(slot as usize).unwrap_or_else(|| no_such_slot())
    }
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> From<Vec<T>> for Slots<T> {
    fn from(items: Vec<T>) -> Self {
        Self(items)
    }
}

impl<T> Deref for Slots<T> {
    type Target = Vec<T>;

    #[inline(always)]
    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> DerefMut for Slots<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

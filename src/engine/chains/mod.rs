//! The structures that keep transacts in order. They know transacts only as indices, and nothing of GPSS's blocks.

mod buckets;
mod future;
mod list;
mod shuffle;
mod slots;
mod sorted;
mod tournament;

pub(super) use future::FutureEvents;
pub(super) use list::{Line, Linked, Links, List};
pub(super) use shuffle::shuffle;
pub(super) use slots::Slots;
pub(super) use sorted::{Rank, SortedChain};

/// The index of nothing.
pub(super) const NONE: u32 = u32::MAX;

//! The structures that keep transacts in order. They know transacts only as indices, and nothing of GPSS's blocks.

mod buckets;
mod families;
mod future;
mod list;
mod numbering;
mod shuffle;
mod slots;
mod sorted;
mod tournament;

pub(super) use buckets::Upcoming;
pub(super) use families::{Families, Family};
pub(super) use future::FutureEvents;
pub(super) use list::{Line, Linked, Links, List};
pub(super) use numbering::Numbering;
pub(super) use shuffle::shuffle;
pub(super) use slots::Slots;
pub(super) use sorted::{Rank, SortedChain};

/// The positions of the bits that are set, lowest first.
fn set_bits(mask: u64) -> impl Iterator<Item = usize> {
    let masks = std::iter::successors(Some(mask), |mask| Some(mask & mask.wrapping_sub(1)));
    masks.take_while(|&mask| mask != 0).map(|mask| mask.trailing_zeros() as usize)
}

/// The index of nothing.
pub(super) const NONE: u32 = u32::MAX;

/// So many transacts, and what they touch, stay in the processor's cache by themselves.
pub(super) const MOST_IN_CACHE: usize = 16_384;

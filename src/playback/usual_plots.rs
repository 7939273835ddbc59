//! What is worth plotting before the user has chosen anything.

use super::Listing;
use crate::language::BlockKind;
use crate::model::same_name;
use crate::syntax::Block;

/// How many expressions are plotted before the user chooses any.
const USUAL_PLOTS: usize = 4;

pub(super) fn choose(listing: &Listing) -> Vec<(String, Option<u32>)> {
    let of_entities = |kind: BlockKind, class: &'static str| {
        let alike = (1..=listing.block_count()).filter(move |&block| listing.kind(block) == Some(kind));
        alike.filter_map(move |block| Some((listing.sna_of(block, class)?, None)))
    };
    // Refused transacts count in the block before, so that tells their number if it holds no others.
    let blocked = (2..=listing.block_count()).filter(|&block| {
        let other_exit = |test: &Block| test.operands.get(if test.kind == BlockKind::Test { 2 } else { 1 }).len();
        let refuses = |it: &Block| matches!(it.kind, BlockKind::Test | BlockKind::Gate) && other_exit(it) == 0;
        listing.block(block).is_some_and(refuses) && !listing.kind(block - 1).is_some_and(holds_transacts)
    });
    let waiting = (1..=listing.block_count()).filter(|&block| {
        matches!(listing.kind(block), Some(BlockKind::Assemble | BlockKind::Gather | BlockKind::Match))
    });
    let lengths = of_entities(BlockKind::Link, "CH").chain(of_entities(BlockKind::Queue, "Q"));
    let mut candidates: Vec<_> = lengths.chain(blocked.map(|block| (format!("W{}", block - 1), Some(block)))).collect();
    candidates.extend(waiting.map(|block| (format!("W{block}"), Some(block))));
    if candidates.is_empty() {
        candidates.extend(listing.storages.iter().map(|name| (format!("S${name}"), None)));
        candidates.extend(of_entities(BlockKind::Seize, "F"));
    }
    let mut plots: Vec<(String, Option<u32>)> = Vec::new();
    for candidate in candidates {
        if plots.len() < USUAL_PLOTS && !plots.iter().any(|(known, _)| same_name(known, &candidate.0)) {
            plots.push(candidate);
        }
    }
    plots
}

fn holds_transacts(kind: BlockKind) -> bool {
    use BlockKind::*;
    matches!(kind, Advance | Link | Assemble | Gather | Match | Terminate | Transfer)
}

//! Where a transact can go from each block, and what that tells of the storage units that it has.
//!
//! Units have no owner in GPSS, so their users are taken to be those on a way from an ENTER to a LEAVE.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Listing;
use crate::diagnostic::StatementId;
use crate::engine::{TransactView, View};
use crate::language::{BlockKind, EntityKind, Jump};
use crate::model::{Document, Entry, Flow};
use crate::syntax::Statement;

/// By block number, where a transact or a copy of it can go next, and where it can have come from.
pub(super) struct Ways {
    successors: Vec<Vec<u32>>,
    predecessors: Vec<Vec<u32>>,
}

impl Ways {
    /// `blocks` are all those of the program, in order. `document` gives the functions that list destinations.
    pub fn of<'a>(document: &'a Document, blocks: impl Iterator<Item = &'a Arc<Statement>>) -> Self {
        let commands = document.entries().iter().map(|entry| &entry.statement).filter(|it| it.command().is_some());
        let entry = |(statement, id)| Entry { id: StatementId(id), statement: Arc::clone(statement), position: None };
        let whole = Document::from_entries(commands.chain(blocks).zip(0..).map(entry).collect());
        let flow = Flow::of(&whole);

        // An UNLINK's wire is taken by the members of its chain. So each chain is a stop of its own, numbered past the
        // blocks and the end of the listing, to which its LINK blocks lead.
        let mut successors = vec![Vec::new(); flow.blocks.len() + 2];
        let mut chains: FxHashMap<String, usize> = FxHashMap::default();
        for (((_, block), from), number) in whole.blocks().zip(&flow.blocks).zip(1..) {
            let mut others_leave = number;
            if matches!(block.kind, BlockKind::Link | BlockKind::Unlink) {
                others_leave = *chains.entry(block.operands.get(0).to_uppercase()).or_insert(successors.len());
                successors.resize(successors.len().max(others_leave + 1), Vec::new());
                successors[number].extend((block.kind == BlockKind::Link).then_some(others_leave as u32));
            }
            for exit in from.exits.iter().filter(|exit| exit.jump != Jump::Partner) {
                let start = if exit.jump == Jump::Others { others_leave } else { number };
                successors[start].extend(exit.blocks().iter().map(|&index| index as u32 + 1));
            }
        }
        let mut predecessors = vec![Vec::new(); successors.len()];
        for (next, block) in successors.iter().zip(0..) {
            next.iter().for_each(|&next| predecessors[next as usize].push(block));
        }
        Self { successors, predecessors }
    }

    /// The blocks from which one of `targets` can be reached.
    pub fn leading_to(&self, targets: &[u32]) -> FxHashSet<u32> {
        flood(&self.predecessors, targets, |_| true)
    }
}

impl Listing {
    /// The blocks in which a transact uses a storage.
    pub(super) fn using_storage(&self, view: View<'_>, storage: u32) -> FxHashSet<u32> {
        let users = self.users(view, EntityKind::Storage, storage);
        let enters: Vec<u32> = users.filter(|&block| self.kind(block) == Some(BlockKind::Enter)).collect();
        self.short_of_leave(view, storage, &enters)
    }

    /// The storages of which a transact has units, as far as its place in the model tells.
    pub fn storages_held(&self, view: View<'_>, transact: TransactView<'_>) -> Vec<u32> {
        let here = transact.current_block();
        let mut enters: FxHashMap<u32, Vec<u32>> = FxHashMap::default();
        for enter in self.ways.leading_to(&[here]).into_iter().filter(|&it| self.kind(it) == Some(BlockKind::Enter)) {
            if let Some((_, storage)) = self.entity(view, enter) {
                enters.entry(storage).or_default().push(enter);
            }
        }
        let is_held = |storage: &u32| {
            view.storage(*storage).is_some_and(|it| it.used() > 0)
                && self.short_of_leave(view, *storage, &enters[storage]).contains(&here)
        };
        let mut storages: Vec<u32> = enters.keys().copied().filter(is_held).collect();
        storages.sort_unstable();
        storages
    }

    /// The blocks that `enters` lead to before any LEAVE that may be of this storage.
    fn short_of_leave(&self, view: View<'_>, storage: u32, enters: &[u32]) -> FxHashSet<u32> {
        flood(&self.ways.successors, enters, |block| {
            self.kind(block) != Some(BlockKind::Leave) || !self.may_name(view, block, EntityKind::Storage, storage)
        })
    }
}

/// All that can be reached from `starts` through open blocks. It costs as much as it finds, however large the model.
fn flood(ways: &[Vec<u32>], starts: &[u32], is_open: impl Fn(u32) -> bool) -> FxHashSet<u32> {
    let (mut reached, mut waiting) = (FxHashSet::default(), starts.to_vec());
    while let Some(block) = waiting.pop() {
        if is_open(block) && reached.insert(block) {
            waiting.extend(ways.get(block as usize).into_iter().flatten());
        }
    }
    reached
}

//! Taking blocks out of the flow.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::adding::end_of_blocks;
use super::labels::{forget_labels, used_names};
use super::listing::{prepare, put_in_apart, set_unwired, take_out};
use crate::diagnostic::StatementId;
use crate::language::BlockKind;
use crate::model::{Document, Entry, Flow, names_in, replace_names};

/// What becomes of the place of a deleted block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// All that led to the block leads to the one after it.
    Join,
    /// All that led to the block is marked as an error. Emptying a jump's operand instead would quietly turn a TEST
    /// into one that blocks.
    Leave,
}

/// Deletes statements, and the title of a segment that has no block left.
pub fn delete(document: &mut Document, ids: &[StatementId], gap: Gap) {
    let mut gone: FxHashSet<StatementId> = ids.iter().copied().collect();
    if ids.iter().all(|id| document.block(*id).is_none()) {
        take_out(document, &gone);
        return;
    }
    let flow = prepare(document);
    for segment in &flow.segments {
        if flow.blocks_of(segment).all(|block| gone.contains(&block.id)) {
            gone.extend(segment.title.as_ref().map(|(line, _)| *line));
        }
    }
    lift(document, &flow, &gone, gap);
    let exits = flow.blocks.iter().filter(|block| gone.contains(&block.id)).flat_map(|block| &block.exits);
    forget_labels(document, exits.flat_map(|exit| exit.blocks()).map(|target| flow.blocks[*target].id));
}

/// Takes blocks out of their strands, joins the gaps, and keeps the blocks loose at the end of the listing.
pub fn pull_out(document: &mut Document, ids: &[StatementId]) {
    let flow = prepare(document);
    // A GENERATE keeps its place among the others, which decides the random draws.
    let generates = |id: &StatementId| document.block(*id).is_none_or(|block| block.kind == BlockKind::Generate);
    let (staying, chosen): (FxHashSet<_>, FxHashSet<_>) = ids.iter().copied().partition(generates);
    staying.into_iter().for_each(|id| set_unwired(document, id, true));
    for (index, block) in flow.blocks.iter().enumerate().filter(|(_, block)| chosen.contains(&block.id)) {
        if flow.below(index).is_some_and(|below| !chosen.contains(&flow.blocks[below].id)) {
            set_unwired(document, block.id, true);
        }
    }
    let loose = lift(document, &flow, &chosen, Gap::Join);
    if !loose.is_empty() {
        put_in_apart(document, end_of_blocks(document), loose);
    }
}

/// Takes statements out and mends the wires that led to them. The labels that were handed on are not returned.
fn lift(document: &mut Document, flow: &Flow, gone: &FxHashSet<StatementId>, gap: Gap) -> Vec<Entry> {
    let is_gone = |index: usize| gone.contains(&flow.blocks[index].id);
    // For each block, the first one below it that stays.
    let mut heirs = vec![None; flow.blocks.len()];
    for index in (0..flow.blocks.len()).rev() {
        let Some(below) = flow.below(index) else { continue };
        heirs[index] = if is_gone(below) { heirs[below] } else { Some(flow.blocks[below].id) };
        if !is_gone(index) && is_gone(below) && (gap == Gap::Leave || heirs[index].is_none()) {
            set_unwired(document, flow.blocks[index].id, true);
        }
    }
    let mut taken = take_out(document, gone);
    if gap == Gap::Join {
        hand_on_labels(document, &mut taken, |id| heirs[flow.index_of(id)?]);
    }
    taken
}

fn hand_on_labels(document: &mut Document, taken: &mut [Entry], heir: impl Fn(StatementId) -> Option<StatementId>) {
    let used = used_names(document);
    let mut merged = FxHashMap::default();
    for entry in taken {
        let is_used = entry.statement.label.as_ref().is_some_and(|label| used.contains(&label.to_uppercase()));
        let Some(heir) = heir(entry.id).filter(|_| is_used).and_then(|heir| document.statement_mut(heir)) else {
            continue;
        };
        let label = Arc::make_mut(&mut entry.statement).label.take().unwrap_or_default();
        match &heir.label {
            Some(own) => _ = merged.insert(label.to_uppercase(), own.clone()),
            None => heir.label = Some(label),
        }
    }
    if merged.is_empty() {
        return;
    }
    let new_name = |name: &str| merged.get(&name.to_uppercase()).cloned();
    let users =
        document.entries().iter().filter(|entry| names_in(&entry.statement).any(|name| new_name(name).is_some()));
    for id in users.map(|entry| entry.id).collect::<Vec<_>>() {
        document.statement_mut(id).into_iter().for_each(|statement| replace_names(statement, &new_name));
    }
}

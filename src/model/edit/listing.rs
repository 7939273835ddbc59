//! Taking lines out of the listing and putting them in, without changing where any other block leads.

use rustc_hash::FxHashSet;

use super::labels::name_numbered_destinations;
use crate::diagnostic::StatementId;
use crate::language::CommandKind;
use crate::model::{Document, Entry, Flow, Port, Target};
use crate::syntax::{Body, Statement};

/// Makes the wires independent of the order of the listing, which is about to change, and returns them.
pub fn prepare(document: &mut Document) -> Flow {
    let flow = Flow::of(document);
    for block in &flow.blocks {
        // It may be unwired only because it is last, or stands before a GENERATE.
        if block.exits.first().is_some_and(|exit| exit.port == Port::Down && exit.target == Target::Unwired) {
            set_unwired(document, block.id, true);
        }
    }
    name_numbered_destinations(document, &flow);
    flow
}

pub(super) fn set_unwired(document: &mut Document, id: StatementId, unwired: bool) {
    // Writing to a statement unshares it, which would make the diagram measure it again.
    if document.block(id).is_some_and(|block| block.passes_down() && block.unwired != unwired)
        && let Some(block) = document.block_mut(id)
    {
        block.unwired = unwired;
    }
}

pub(super) fn is_blank(entry: &Entry) -> bool {
    entry.statement.body == Body::Blank
}

pub(super) fn is_comment(entry: &Entry) -> bool {
    matches!(entry.statement.body, Body::Comment(_))
}

/// Whether it acts on the run, so that it belongs after the blocks, while definitions belong before them.
pub(super) fn controls_run(statement: &Statement) -> bool {
    use CommandKind::*;
    let prepares =
        |kind: CommandKind| kind.defines().is_some() || matches!(kind, Initial | Integrate | Include | Rmult);
    statement.command().is_some_and(|command| !prepares(command.kind))
}

/// Where the comment lines right above an entry start.
pub(super) fn with_comments_above(entries: &[Entry], index: usize) -> usize {
    index - entries[..index].iter().rev().take_while(|entry| is_comment(entry)).count()
}

/// Takes entries out, along with the blank lines that would be left with nothing to separate.
pub(super) fn take_out(document: &mut Document, ids: &FxHashSet<StatementId>) -> Vec<Entry> {
    let (mut kept, mut taken) = (Vec::<Entry>::new(), Vec::new());
    let mut after_gap = false;
    for entry in document.entries() {
        if ids.contains(&entry.id) {
            taken.push(entry.clone());
        } else if !(after_gap && is_blank(entry) && kept.last().is_none_or(is_blank)) {
            kept.push(entry.clone());
        }
        after_gap = ids.contains(&entry.id);
    }
    kept.pop_if(|last| after_gap && is_blank(last));
    document.set_entries(kept);
    taken
}

pub(super) fn put_in(document: &mut Document, index: usize, new: Vec<Entry>) {
    let mut entries = document.entries().to_vec();
    entries.splice(index..index, new);
    document.set_entries(entries);
}

/// Puts entries in as a paragraph, with a blank line on either side.
pub(super) fn put_in_apart(document: &mut Document, index: usize, mut new: Vec<Entry>) {
    if document.entries().get(index).is_some_and(|next| !is_blank(next)) {
        new.push(document.new_entry(Body::Blank.into()));
    }
    if document.entries()[..index].last().is_some_and(|previous| !is_blank(previous)) {
        new.insert(0, document.new_entry(Body::Blank.into()));
    }
    put_in(document, index, new);
}

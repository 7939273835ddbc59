//! Pieces of a model, such as a palette block, a pattern or a clipboard's text, and how they join a document.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::listing::{controls_run, is_blank, prepare, put_in, put_in_apart, set_unwired, with_comments_above};
use super::wiring::{Ends, Source, splice};
use crate::diagnostic::StatementId;
use crate::language::{BlockKind, CommandKind};
use crate::model::{Document, Entry, Flow, Names, names_in, replace_names};
use crate::syntax::{Block, Body, Statement};

/// Statements on their way into a document.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub document: Document,
}

/// Where the blocks of a piece join the listing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// After all other blocks, wired to none.
    Loose,
    /// After the strand of this block, wired to none.
    After(StatementId),
    /// On this source's wire.
    On(Source),
}

impl Piece {
    pub fn from_text(text: &str) -> Self {
        Self { document: Document::from_text(text).0 }
    }

    pub fn from_statement(statement: Statement) -> Self {
        let mut document = Document::default();
        document.push(statement, None);
        Self { document }
    }

    /// A block as the palette gives it. One that gives back names what was last taken at or above `near`.
    pub fn starter(kind: BlockKind, document: &Document, near: Option<StatementId>) -> Self {
        use BlockKind::*;
        let taker = match kind {
            Release => Some(Seize),
            Leave => Some(Enter),
            Depart => Some(Queue),
            Return => Some(Preempt),
            Unlink => Some(Link),
            Favail => Some(Funavail),
            Savail => Some(Sunavail),
            _ => None,
        };
        let mut block = Block::starter(kind);
        if let Some(entity) = taker.and_then(|taker| last_operand_a(document, taker, near)) {
            block.operands.set(0, entity);
        }
        Self::from_statement(Body::Block(block).into())
    }

    /// A copy of some statements, with the titles of the segments that are chosen whole.
    pub fn copy_of(document: &Document, chosen: &BTreeSet<StatementId>) -> Self {
        let flow = Flow::of(document);
        let whole =
            flow.segments.iter().filter(|segment| flow.blocks_of(segment).all(|block| chosen.contains(&block.id)));
        let titles: FxHashSet<_> = whole.filter_map(|segment| Some(segment.title.as_ref()?.0)).collect();
        let entries =
            document.entries().iter().filter(|entry| chosen.contains(&entry.id) || titles.contains(&entry.id));
        let mut copy = Document::from_entries(entries.cloned().collect());
        let blocks: Vec<usize> = copy.blocks().filter_map(|(entry, _)| flow.index_of(entry.id)).collect();
        for (nth, index) in blocks.iter().enumerate() {
            // The last block needs no mark, so the text pastes cleanly into another program.
            let is_parted = blocks.get(nth + 1).is_some_and(|next| flow.below(*index) != Some(*next));
            set_unwired(&mut copy, flow.blocks[*index].id, is_parted);
        }
        Self { document: copy }
    }

    /// Whether it has a block, a command or a procedure, and is not just any text.
    pub fn is_gpss(&self) -> bool {
        let is_code =
            |entry: &Entry| matches!(entry.statement.body, Body::Block(_) | Body::Command(_) | Body::Procedure(_));
        self.document.entries().iter().any(is_code)
    }

    /// Its first block, unless that is a GENERATE: the one that a wire would lead to.
    pub fn head(&self) -> Option<&Block> {
        self.document.blocks().next().map(|(_, block)| block).filter(|block| block.kind != BlockKind::Generate)
    }
}

/// Operand A of the last block of a kind at or above `near`, or else of the last of all.
pub(super) fn last_operand_a(document: &Document, kind: BlockKind, near: Option<StatementId>) -> Option<&str> {
    let entries = document.entries();
    let (above, below) = entries.split_at(near.and_then(|id| document.index_of(id)).map_or(0, |index| index + 1));
    let blocks = below.iter().chain(above).rev().filter_map(|entry| entry.statement.block());
    blocks.filter(|block| block.kind == kind).map(|block| block.operands.get(0)).find(|operand| !operand.is_empty())
}

/// Adds a piece: its definitions before the blocks, and its run commands at the end. Returns the new blocks.
///
/// Labels that are taken get fresh names. A definition that the document has already is not repeated.
pub fn add(document: &mut Document, piece: Piece, anchor: Anchor) -> Vec<StatementId> {
    let mut piece = piece.document;
    // Alone, a block's numbered destination means a block of the document.
    if piece.blocks().nth(1).is_some() {
        prepare(&mut piece);
    }
    if let Some(last) = piece.blocks().last().map(|(entry, _)| entry.id) {
        set_unwired(&mut piece, last, true);
    }
    let mut definitions = adopt(document, &piece);
    let is_block = |entry: &Entry| entry.statement.block().is_some();
    let last_block = definitions.iter().rposition(is_block).unwrap_or(0);
    let run_start = (last_block..definitions.len()).find(|index| controls_run(&definitions[*index].statement));
    let run = definitions.split_off(run_start.unwrap_or(definitions.len()));
    let first_block = definitions.iter().position(is_block).map(|first| with_comments_above(&definitions, first));
    let mut blocks = definitions.split_off(first_block.unwrap_or(definitions.len()));
    while blocks.pop_if(|last| is_blank(last)).is_some() {}
    while definitions.pop_if(|last| is_blank(last)).is_some() {}

    let added: Vec<StatementId> = blocks.iter().filter(|entry| is_block(entry)).map(|entry| entry.id).collect();
    add_definitions(document, definitions);
    if !added.is_empty() {
        add_blocks(document, blocks, &added, anchor);
    }
    add_run_commands(document, run, added.is_empty());
    added
}

/// The entries of a piece with ids and labels that are free in the document.
fn adopt(document: &mut Document, piece: &Document) -> Vec<Entry> {
    let label = |entry: &Entry| entry.statement.label.as_deref().map(str::to_uppercase);
    let defined: FxHashMap<String, Entry> =
        document.entries().iter().filter_map(|entry| Some((label(entry)?, entry.clone()))).collect();
    let rival = |entry: &Entry| defined.get(&label(entry)?);
    let is_known = |entry: &Entry| {
        entry.statement.block().is_none()
            && rival(entry).is_some_and(|rival| rival.statement.body == entry.statement.body)
    };
    let entries: Vec<&Entry> = piece.entries().iter().filter(|entry| !is_known(entry)).collect();
    let mut renamed = FxHashMap::default();
    if entries.iter().any(|entry| rival(entry).is_some()) {
        let mut names = Names::of(document);
        let own: FxHashSet<&str> = entries.iter().flat_map(|entry| names_in(&entry.statement)).collect();
        let own: FxHashSet<String> = own.into_iter().map(str::to_uppercase).collect();
        for taken in
            entries.iter().filter(|entry| rival(entry).is_some()).filter_map(|entry| entry.statement.label.as_ref())
        {
            let fresh = std::iter::repeat_with(|| names.fresh(taken)).find(|name| !own.contains(&name.to_uppercase()));
            renamed.entry(taken.to_uppercase()).or_insert(fresh.unwrap_or_default());
        }
    }
    let adopted = |entry: &Entry| {
        let mut statement = Statement::clone(&entry.statement);
        if !renamed.is_empty() {
            replace_names(&mut statement, &|name| renamed.get(&name.to_uppercase()).cloned());
        }
        Entry { position: entry.position, ..document.new_entry(statement) }
    };
    entries.into_iter().map(adopted).collect()
}

fn add_blocks(document: &mut Document, entries: Vec<Entry>, blocks: &[StatementId], anchor: Anchor) {
    let flow = prepare(document);
    let after_strand = |id| {
        let strand = &flow.strands[flow.blocks[flow.index_of(id)?].strand];
        Some(flow.blocks[strand.blocks.end - 1].entry + 1)
    };
    // A new GENERATE comes after all others, so that theirs stay the first draws.
    let generates =
        entries.iter().any(|entry| entry.statement.block().is_some_and(|it| it.kind == BlockKind::Generate));
    let beside = match anchor {
        Anchor::On(Source { block, .. }) | Anchor::After(block) if !generates => after_strand(block),
        _ => None,
    };
    match beside {
        Some(index) => put_in(document, index, entries),
        None => put_in_apart(document, end_of_blocks(document), entries),
    }
    if let Anchor::On(source) = anchor
        && let Some(ends) = Ends::of(document, &Flow::of(document), blocks)
    {
        splice(document, source, ends);
    }
}

/// Where the next loose block goes: after the last one, or else before the run commands.
pub(super) fn end_of_blocks(document: &Document) -> usize {
    let entries = document.entries();
    let end = document.end_of_model();
    let after_last = entries[..end].iter().rposition(|entry| entry.statement.block().is_some()).map(|last| last + 1);
    after_last.or_else(|| entries.iter().position(|entry| controls_run(&entry.statement))).unwrap_or(end)
}

fn add_definitions(document: &mut Document, definitions: Vec<Entry>) {
    if definitions.is_empty() {
        return;
    }
    let entries = document.entries();
    let ends_definitions = |entry: &Entry| entry.statement.block().is_some() || controls_run(&entry.statement);
    let end =
        entries.iter().position(ends_definitions).map_or(entries.len(), |first| with_comments_above(entries, first));
    match entries[..end].iter().rposition(|entry| entry.statement.command().is_some()) {
        Some(last) => put_in(document, last + 1, definitions),
        None => put_in_apart(document, end, definitions),
    }
}

/// A second START would run the model twice, so a lone one gives way, or sets the count if it came by itself.
fn add_run_commands(document: &mut Document, commands: Vec<Entry>, came_alone: bool) {
    let is_start = |entry: &&Entry| entry.is_command(CommandKind::Start);
    let present = document.entries().iter().rfind(is_start).map(|entry| entry.id);
    let does_something = |entry: &&Entry| entry.statement.command().is_some() && !entry.is_command(CommandKind::End);
    let code: Vec<&Entry> = commands.iter().filter(does_something).collect();
    match (&code[..], present) {
        ([], _) => {}
        ([only], Some(present)) if is_start(only) => {
            if came_alone && let Some(start) = document.statement_mut(present) {
                start.body = only.statement.body.clone();
            }
        }
        (_, Some(_)) => put_in(document, document.end_of_model(), commands),
        (_, None) => put_in_apart(document, document.end_of_model(), commands),
    }
}

/// Adds a definition before the blocks, or a run command at the end.
pub fn add_command(document: &mut Document, statement: Statement) -> StatementId {
    let entry = document.new_entry(statement);
    let id = entry.id;
    if controls_run(&entry.statement) {
        put_in(document, document.end_of_model(), vec![entry]);
    } else {
        add_definitions(document, vec![entry]);
    }
    id
}

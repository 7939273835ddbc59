//! Making, cutting and splicing wires.

use rustc_hash::FxHashSet;

use super::labels::{forget_labels, label_of, used_names};
use super::listing::{is_blank, is_comment, prepare, put_in, set_unwired, take_out, with_comments_above};
use super::statements::change_block;
use crate::diagnostic::StatementId;
use crate::language::{BlockKind, Jump, OperandKind, TransferMode};
use crate::model::{Document, Flow, Names, Port, Target};
use crate::syntax::{Block, Body};

/// Where a wire starts: one port of one block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Source {
    pub block: StatementId,
    pub port: Port,
}

impl Source {
    pub fn down(block: StatementId) -> Self {
        Self { block, port: Port::Down }
    }

    /// Who leaves by it. `None` if no wire can be drawn from it, as from the function of a TRANSFER FN.
    pub fn jump(self, document: &Document) -> Option<Jump> {
        let block = document.block(self.block)?;
        match self.port {
            Port::Down => block.passes_down().then_some(Jump::Own),
            Port::Side(index) => match block.operand_specs().get(index)?.kind {
                OperandKind::Destination(jump) => Some(jump),
                _ => None,
            },
        }
    }

    /// The one block that it leads to.
    pub fn target(self, flow: &Flow) -> Option<StatementId> {
        match flow.blocks[flow.index_of(self.block)?].exits.iter().find(|exit| exit.port == self.port)?.target {
            Target::Block(target) => Some(flow.blocks[target].id),
            _ => None,
        }
    }
}

/// Where the flow enters and leaves a group of blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ends {
    pub head: StatementId,
    /// The last block whose lower port is free.
    pub tail: Option<StatementId>,
}

impl Ends {
    /// `None` if the first of the blocks in the listing is a GENERATE, which nothing may enter.
    pub fn of(document: &Document, flow: &Flow, blocks: &[StatementId]) -> Option<Self> {
        let indices = || blocks.iter().filter_map(|id| flow.index_of(*id));
        let segment = |index: usize| flow.strands[flow.blocks[index].strand].segment;
        let first = indices().min()?;
        let is_free = |index: &usize| {
            let down = flow.blocks[*index].exits.first().filter(|exit| exit.port == Port::Down);
            down.is_some_and(|exit| exit.target == Target::Unwired) && segment(*index) == segment(first)
        };
        let (head, tail) = (flow.blocks[first].id, indices().filter(is_free).max().map(|last| flow.blocks[last].id));
        (document.block(head)?.kind != BlockKind::Generate).then_some(Self { head, tail })
    }

    /// The ends of blocks that no wire joins to any other block.
    pub fn of_loose(document: &Document, blocks: &[StatementId]) -> Option<Self> {
        let flow = Flow::of(document);
        let chosen: FxHashSet<usize> = blocks.iter().filter_map(|id| flow.index_of(*id)).collect();
        let crosses = |from: usize| {
            let mut targets = flow.blocks[from].exits.iter().flat_map(|exit| exit.blocks());
            targets.any(|to| chosen.contains(to) != chosen.contains(&from))
        };
        Self::of(document, &flow, blocks).filter(|_| !(0..flow.blocks.len()).any(crosses))
    }
}

pub fn can_connect(document: &Document, from: Source, to: StatementId) -> bool {
    match (from.jump(document), document.block(to)) {
        (Some(Jump::Partner), Some(block)) => block.kind == BlockKind::Match,
        (Some(_), Some(block)) => block.kind != BlockKind::Generate,
        _ => false,
    }
}

/// Leads a wire from a source to a block, in place of the one that it had.
pub fn connect(document: &mut Document, from: Source, to: StatementId) {
    let former = from.target(&Flow::of(document));
    if !can_connect(document, from, to) || former == Some(to) {
        return;
    }
    match from.port {
        Port::Side(operand) => {
            jump(document, from.block, operand, to);
            let is_single = document.block(to).is_some_and(|partner| partner.operands.is_empty());
            if from.jump(document) == Some(Jump::Partner) && is_single {
                jump(document, to, 0, from.block);
            }
            forget_labels(document, former);
        }
        Port::Down => {
            cut(document, from);
            lead_down(document, from.block, to);
        }
    }
}

fn jump(document: &mut Document, from: StatementId, operand: usize, to: StatementId) {
    let label = label_of(document, &mut Names::of(document), to);
    change_block(document, from, |block| block.operands.set(operand, &label));
}

/// Wires a free lower port.
fn lead_down(document: &mut Document, from: StatementId, to: StatementId) {
    let flow = prepare(document);
    let (Some(tail), Some(head)) = (flow.index_of(from), flow.index_of(to)) else { return };
    let is_head = flow.above(head).is_none() && flow.blocks[head].strand != flow.blocks[tail].strand;
    if is_head && (head == tail + 1 || !is_in_range(document, &flow, head)) {
        join(document, &flow, tail, head);
    } else if let Some(operand) = document.block(from).and_then(omitted_destination) {
        jump(document, from, operand, to);
    } else {
        let transfer = Body::Block(Block::new(BlockKind::Transfer, &[]));
        let transfer = document.insert(flow.blocks[tail].entry + 1, transfer.into(), None);
        jump(document, transfer, 1, to);
        set_unwired(document, from, false);
    }
}

/// Whether a TRANSFER ALL or PICK finds this block by its place in the listing.
fn is_in_range(document: &Document, flow: &Flow, index: usize) -> bool {
    document.blocks().zip(&flow.blocks).any(|((_, block), flow_block)| {
        let targets = || flow_block.exits.iter().flat_map(|exit| exit.blocks());
        matches!(block.transfer_mode(), Some(TransferMode::All | TransferMode::Pick))
            && targets().any(|target| *target <= index)
            && targets().any(|target| *target >= index)
    })
}

/// The operand that the lower port of a TRANSFER stands for.
fn omitted_destination(block: &Block) -> Option<usize> {
    let empty = |operand| block.operands.get(operand).is_empty();
    match block.transfer_mode()? {
        TransferMode::Subroutine => None,
        TransferMode::Unconditional => Some(1),
        _ if empty(1) != empty(2) => Some(if empty(1) { 1 } else { 2 }),
        _ => None,
    }
}

/// Makes the strand of `head` follow `tail` in the listing.
fn join(document: &mut Document, flow: &Flow, tail: usize, head: usize) {
    let entries = document.entries();
    let (from, start) = (&flow.blocks[tail], flow.blocks[head].entry);
    if head == tail + 1 {
        let between = &entries[from.entry + 1..start];
        if between.iter().all(is_blank) {
            take_out(document, &between.iter().map(|entry| entry.id).collect());
        }
    } else {
        let end = flow.blocks[flow.strands[flow.blocks[head].strand].blocks.end - 1].entry;
        let lines = entries[with_comments_above(entries, start)..=end].iter();
        let moving = lines.filter(|entry| entry.statement.block().is_some() || is_comment(entry));
        let strand = take_out(document, &moving.map(|entry| entry.id).collect());
        put_in(document, document.index_of(from.id).map_or(0, |index| index + 1), strand);
    }
    set_unwired(document, from.id, false);
}

/// Removes the wire of a source. A plain `TRANSFER ,Label` is only a bend in a wire, so it goes too.
pub fn cut(document: &mut Document, from: Source) {
    if from.jump(document).is_none() {
        return;
    }
    let flow = Flow::of(document);
    let target = from.target(&flow);
    let bend = if from.port == Port::Down { target } else { Some(from.block) };
    if let Some(bend) = bend.filter(|bend| is_bend(document, *bend)) {
        let beyond = Source { block: bend, port: Port::Side(1) }.target(&flow);
        super::delete(document, &[bend], super::Gap::Leave);
        forget_labels(document, beyond);
    } else if let Port::Side(operand) = from.port {
        change_block(document, from.block, |block| block.operands.set(operand, ""));
        forget_labels(document, target);
    } else {
        set_unwired(document, from.block, true);
    }
}

/// Whether it is an unconditional TRANSFER that nothing names and nobody has written on.
fn is_bend(document: &Document, id: StatementId) -> bool {
    let Some(statement) = document.statement(id) else { return false };
    let jumps = |block: &Block| block.transfer_mode() == Some(TransferMode::Unconditional) && !block.passes_down();
    statement.block().is_some_and(jumps)
        && statement.comment.is_none()
        && statement.label.as_ref().is_none_or(|label| !used_names(document).contains(&label.to_uppercase()))
}

/// Puts loose blocks on the wire of a source, or on the source itself if it has no wire.
pub fn splice(document: &mut Document, source: Source, ends: Ends) {
    if !can_connect(document, source, ends.head) {
        return;
    }
    let flow = prepare(document);
    let former = source.target(&flow);
    if source.port == Port::Down {
        set_unwired(document, source.block, true);
        lead_down(document, source.block, ends.head);
    } else {
        connect(document, source, ends.head);
    }
    if let (Some(tail), Some(former)) = (ends.tail, former)
        && source.jump(document) != Some(Jump::Partner)
    {
        lead_down(document, tail, former);
    }
}

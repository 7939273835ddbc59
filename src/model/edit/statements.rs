//! Changes to one block, its label, or the title above it.

use super::listing::is_comment;
use crate::diagnostic::{Message, StatementId};
use crate::message;
use crate::model::{Document, Flow, same_name};
use crate::syntax::{Block, Body, Statement, check_name, parse_statement, print_statement};

/// Changes a block's operator or operands. A TRANSFER that gains a lower port by it gets that port unwired.
pub fn change_block(document: &mut Document, id: StatementId, change: impl FnOnce(&mut Block)) {
    if let Some(block) = document.block_mut(id) {
        let was_wired = is_wired_down(block);
        change(block);
        block.unwired = block.passes_down() && !was_wired;
    }
}

fn is_wired_down(block: &Block) -> bool {
    block.passes_down() && !block.unwired
}

/// What `original` becomes when its block and comment are retyped: the statement that the listing would read as.
pub fn retype_block(original: &Statement, typed: Block, comment: &str) -> Result<Statement, Message> {
    let kind = typed.kind;
    let comment = Some(comment.trim().to_owned()).filter(|comment| !comment.is_empty());
    // With a label, an operand that is also a verb is not mistaken for the line's verb.
    let line = Statement { label: Some("Label".into()), body: Body::Block(Block { unwired: false, ..typed }), comment };
    let mut statement = Statement { label: original.label.clone(), ..parse_statement(&print_statement(&line)) };
    match &mut statement.body {
        Body::Block(block) if block.kind == kind => {
            block.unwired = block.passes_down() && !original.block().is_some_and(is_wired_down);
            Ok(statement)
        }
        Body::Unparsed { fault, .. } => Err(fault.message.clone()),
        _ => Err(message!("canvas-not-operands")),
    }
}

/// Gives a block a label, renames its label in every use, or removes one that nothing uses.
pub fn set_label(document: &mut Document, id: StatementId, label: &str) -> Result<(), Message> {
    let label = label.trim();
    let old = document.statement(id).and_then(|statement| statement.label.clone()).unwrap_or_default();
    if old == label {
        return Ok(());
    }
    let has_label = |name: &str| {
        let mut others = document.entries().iter().filter(|entry| entry.id != id);
        others.any(|entry| entry.statement.label.as_ref().is_some_and(|label| same_name(label, name)))
    };
    if !label.is_empty() {
        check_name(label).map_err(|fault| fault.message)?;
        if has_label(label) {
            return Err(message!("rename-taken", name = label));
        }
    }
    // The uses of a label that two blocks have stay with the other block.
    if !old.is_empty() && !has_label(&old) && super::labels::used_names(document).contains(&old.to_uppercase()) {
        return match label {
            "" => Err(message!("canvas-label-in-use", name = old)),
            _ => document.rename(&old, label),
        };
    }
    let label = (!label.is_empty()).then(|| label.to_owned());
    document.statement_mut(id).into_iter().for_each(|statement| statement.label = label.clone());
    Ok(())
}

/// Sets the title of the segment that a block is in: the comment line above the segment's first block.
pub fn set_title(document: &mut Document, block: StatementId, title: &str) {
    let flow = Flow::of(document);
    let Some(block) = flow.index_of(block) else { return };
    let segment = &flow.segments[flow.strands[flow.blocks[block].strand].segment];
    let first = flow.blocks[flow.strands[segment.strands[0]].blocks.start].entry;
    let title = title.split_whitespace().collect::<Vec<_>>().join(" ");
    match &segment.title {
        None if title.is_empty() => {}
        None => _ = document.insert(first, Body::Comment(format!("* {title}")).into(), None),
        Some((line, _)) if title.is_empty() => {
            document.remove(*line);
            // The comment above the title would take its place.
            if document.entries()[..first - 1].last().is_some_and(is_comment) {
                document.insert(first - 1, Body::Blank.into(), None);
            }
        }
        Some((line, old)) => {
            if let Some(Body::Comment(text)) = document.statement_mut(*line).map(|statement| &mut statement.body) {
                *text = text.replacen(old, &title, 1);
            }
        }
    }
}

//! Labels that are made up for a wire, and forgotten with it.

use rustc_hash::FxHashSet;

use crate::diagnostic::StatementId;
use crate::language::BlockKind;
use crate::model::{Document, Flow, Names, Port, Target, names_in};

/// A block's label, made up from its verb if it has none: `Seize1`.
pub(super) fn label_of(document: &mut Document, names: &mut Names, id: StatementId) -> String {
    let Some(statement) = document.statement_mut(id) else { return String::new() };
    let stem = statement.block().map_or_default(|block| stem(block.kind));
    statement.label.get_or_insert_with(|| names.fresh(&format!("{stem}1"))).clone()
}

fn stem(kind: BlockKind) -> String {
    let (first, rest) = kind.word().split_at(1);
    first.to_owned() + &rest.to_lowercase()
}

/// The names that operands, points and procedures use, in upper case.
pub(super) fn used_names(document: &Document) -> FxHashSet<String> {
    let uses = document.statements().flat_map(|statement| names_in(statement).skip(statement.label.iter().len()));
    uses.map(str::to_uppercase).collect()
}

/// Drops the labels of these blocks that were made up and are no longer used. A name that the user chose stays.
pub(super) fn forget_labels(document: &mut Document, blocks: impl IntoIterator<Item = StatementId>) {
    let made_up = |id| {
        let statement = document.statement(id)?;
        let label = statement.label.as_ref()?;
        let number = label.strip_prefix(&stem(statement.block()?.kind))?;
        number.parse::<u32>().is_ok().then(|| (id, label.to_uppercase()))
    };
    let labelled: Vec<_> = blocks.into_iter().filter_map(made_up).collect();
    if labelled.is_empty() {
        return;
    }
    let used = used_names(document);
    for (id, _) in labelled.into_iter().filter(|(_, label)| !used.contains(label)) {
        document.statement_mut(id).into_iter().for_each(|statement| statement.label = None);
    }
}

/// Turns `TRANSFER ,7` into a jump to a label, as any block added or removed above would lead it astray.
pub(super) fn name_numbered_destinations(document: &mut Document, flow: &Flow) {
    let mut names = None;
    for block in &flow.blocks {
        for exit in &block.exits {
            if let (Port::Side(operand), Target::Block(target)) = (exit.port, &exit.target)
                && document.block(block.id).is_some_and(|block| block.operands.get(operand).parse::<u32>().is_ok())
            {
                let names = names.get_or_insert_with(|| Names::of(document));
                let label = label_of(document, names, flow.blocks[*target].id);
                document.block_mut(block.id).into_iter().for_each(|block| block.operands.set(operand, &label));
            }
        }
    }
}

//! The edits that mend problems. They are plain data, and do their work only when applied.

use super::survey::Line;
use crate::diagnostic::{Field, Message, StatementId};
use crate::language::{BlockKind, OperandKind};
use crate::message;
use crate::model::edit::{self, Anchor, Gap, Piece, Source};
use crate::model::{Document, Names, same_name};
use crate::syntax::{Block, Body, Command, Statement, name_spans, parse_statement};

/// An edit that removes a problem.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub title: Message,
    edits: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Edit {
    /// A label, an operand, or the whole of a procedure or of a line that does not parse.
    Retype(StatementId, Field, String),
    /// The new block takes over the label, so that jumps pass through it too.
    InsertBefore(StatementId, Block),
    InsertAfter(StatementId, Block),
    /// Commands run in order, so a definition goes ahead of a command that uses it.
    Define {
        name: String,
        command: Command,
        user: StatementId,
    },
    /// The listing of a new segment.
    AddSegment(String),
    Delete(Vec<StatementId>),
    /// In every use, to a name that may be in use already.
    Rename {
        old: String,
        new: String,
    },
    /// In every use, to the free name nearest to `wanted`.
    RenameApart {
        old: String,
        wanted: String,
    },
    /// This block's label alone, and the jumps to it if `with_jumps`.
    Relabel {
        block: StatementId,
        with_jumps: bool,
    },
    /// Turns a LINK with operand C into TRANSFER BOTH and a LINK without it.
    TryElsePark(StatementId),
}

impl Fix {
    /// For the document that was checked. Parts of it that have gone since are passed over.
    pub fn apply(&self, document: &mut Document) {
        for edit in &self.edits {
            edit.apply(document);
        }
    }

    pub(super) fn new(title: Message, edits: impl IntoIterator<Item = Edit>) -> Self {
        Self { title, edits: edits.into_iter().collect() }
    }

    pub(super) fn set_operand(statement: StatementId, operand: usize, text: &str) -> Self {
        Self::new(
            message!("fix-change-to", text = text),
            [Edit::Retype(statement, Field::Operand(operand), text.into())],
        )
    }

    /// In one operand, where it stands by itself or after a `$`.
    pub(super) fn replace_name(line: &Line<'_>, operand: usize, old: &str, new: &str) -> Self {
        Self::replace_name_in(line.text(operand), line.id, Field::Operand(operand), old, new)
    }

    /// `text` is what the field holds now.
    pub(super) fn replace_name_in(text: &str, statement: StatementId, field: Field, old: &str, new: &str) -> Self {
        // An SNA cannot take the place of the name in another SNA.
        let fits = |at: usize| !(new.contains('$') && text[..at].ends_with('$'));
        let spans: Vec<_> =
            name_spans(text).filter(|span| same_name(&text[span.clone()], old) && fits(span.start)).collect();
        let mut text = text.to_owned();
        spans.into_iter().rev().for_each(|span| text.replace_range(span, new));
        Self::new(message!("fix-replace", old = old, new = new), [Edit::Retype(statement, field, text)])
    }

    /// In every use.
    pub(super) fn rename(old: &str, new: &str) -> Self {
        Self::new(message!("fix-replace", old = old, new = new), [Edit::Rename { old: old.into(), new: new.into() }])
    }

    /// `edit` says where the block goes.
    pub(super) fn add_block(block: Block, edit: impl FnOnce(Block) -> Edit) -> Self {
        Self::new(adding(&Body::Block(block.clone()).into()), [edit(block)])
    }

    pub(super) fn define(name: &str, command: Command, user: StatementId) -> Self {
        let title = adding(&Statement { label: Some(name.into()), ..Body::Command(command.clone()).into() });
        Self::new(title, [Edit::Define { name: name.into(), command, user }])
    }
}

fn adding(statement: &Statement) -> Message {
    let (label, verb) = (statement.label.as_deref().unwrap_or_default(), statement.verb().unwrap_or_default());
    message!("fix-add", text = format!("{label} {verb} {}", statement.operands_text()).trim())
}

impl Edit {
    fn apply(&self, document: &mut Document) -> Option<()> {
        match self {
            Self::Retype(id, field, text) => retype(document.statement_mut(*id)?, *field, text)?,
            Self::InsertBefore(id, block) => insert_before(document, *id, block.clone())?,
            Self::InsertAfter(id, block) => {
                let block = Piece::from_statement(Body::Block(block.clone()).into());
                document.block(*id)?;
                edit::add(document, block, Anchor::On(Source::down(*id)));
            }
            Self::Define { name, command, user } => {
                let definition = Statement { label: Some(name.clone()), ..Body::Command(command.clone()).into() };
                match document.statement(*user)?.command() {
                    Some(_) => document.insert(document.index_of(*user)?, definition, None),
                    None => edit::add_command(document, definition),
                };
            }
            Self::AddSegment(listing) => _ = edit::add(document, Piece::from_text(listing), Anchor::Loose),
            Self::Delete(ids) => edit::delete(document, ids, Gap::Join),
            Self::Rename { old, new } => document.replace_name(old, new),
            Self::RenameApart { old, wanted } => document.replace_name(old, &Names::of(document).fresh(wanted)),
            Self::Relabel { block, with_jumps } => relabel(document, *block, *with_jumps)?,
            Self::TryElsePark(link) => {
                let park = Names::of(document).fresh("Park");
                let operands = &mut document.block_mut(*link)?.operands;
                let transfer = Block::new(BlockKind::Transfer, &["BOTH", operands.get(2), &park]);
                operands.set(2, "");
                insert_before(document, *link, transfer)?;
                document.statement_mut(*link)?.label = Some(park);
            }
        }
        Some(())
    }
}

fn retype(statement: &mut Statement, field: Field, text: &str) -> Option<()> {
    match (field, &mut statement.body) {
        (Field::Label, _) => statement.label = Some(text.to_owned()),
        (Field::Operand(index), _) => statement.operands_mut()?.set(index, text),
        (Field::Whole, Body::Procedure(procedure)) => *procedure = text.to_owned(),
        (Field::Whole, Body::Unparsed { .. }) => *statement = parse_statement(text),
        _ => {}
    }
    Some(())
}

fn insert_before(document: &mut Document, id: StatementId, block: Block) -> Option<()> {
    edit::prepare(document);
    let label = document.statement_mut(id)?.label.take();
    document.insert(document.index_of(id)?, Statement { label, ..Body::Block(block).into() }, None);
    Some(())
}

fn relabel(document: &mut Document, id: StatementId, with_jumps: bool) -> Option<()> {
    let old = document.statement(id)?.label.clone()?;
    let new = Names::of(document).fresh(&old);
    for user in if with_jumps { document.uses_of(&old) } else { Vec::new() } {
        let statement = document.statement_mut(user)?;
        for (index, spec) in statement.operand_specs().iter().enumerate() {
            let operands = statement.operands_mut()?;
            if matches!(spec.kind, OperandKind::Destination(_)) && same_name(operands.get(index), &old) {
                operands.set(index, &new);
            }
        }
    }
    document.statement_mut(id)?.label = Some(new);
    Some(())
}

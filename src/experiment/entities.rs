//! The entities that a model addresses by name or number, found without running it.

use rustc_hash::FxHashMap;

use crate::language::{EntityKind, OperandKind};
use crate::model::Document;
use crate::syntax::{Address, Expr, Identifier, Statement, parse_expression, split_sign};

pub struct Entity<'a> {
    pub kind: EntityKind,
    /// As first written, or its number.
    pub name: String,
    pub definition: Option<&'a Statement>,
    /// The numbers of the blocks that mention it.
    pub blocks: Vec<usize>,
}

/// In the order in which the listing first defines them or has them as an operand.
pub fn entities(document: &Document) -> Vec<Entity<'_>> {
    let mut found = Found::default();
    let model = &document.entries()[..document.end_of_model()];
    let statements = || model.iter().map(|entry| &*entry.statement);
    for statement in statements() {
        let kind = statement.command().map_or(Some(EntityKind::Block), |command| command.kind.defines());
        if let Some((kind, label)) = kind.zip(statement.label.as_deref()) {
            found.entity(kind, label).definition.get_or_insert(statement);
        }
    }
    // The parser gives names in upper case, so those spelled out as operands come before those inside SNAs.
    for inside_expressions in [false, true] {
        let mut blocks = 0;
        for statement in statements() {
            blocks += usize::from(statement.block().is_some());
            let block = statement.block().map(|_| blocks);
            let texts = statement.operands().into_iter().flat_map(|operands| operands.iter());
            for (spec, text) in statement.operand_specs().iter().zip(texts) {
                let text = split_sign(text).0;
                match (spec.kind, parse_expression(text)) {
                    (OperandKind::Entity(kind), Ok(Expr::Name(_) | Expr::Number(_)))
                        if spec.keyword(text).is_none() =>
                    {
                        found.mention(kind, text, block);
                    }
                    (_, Ok(expression)) if inside_expressions => expression.walk(&mut |part| found.visit(part, block)),
                    _ => {}
                }
            }
        }
    }
    for entity in &mut found.entities {
        entity.blocks.sort_unstable();
        entity.blocks.dedup();
    }
    found.entities
}

#[derive(Default)]
struct Found<'a> {
    entities: Vec<Entity<'a>>,
    places: FxHashMap<(EntityKind, String), usize>,
}

impl<'a> Found<'a> {
    fn entity(&mut self, kind: EntityKind, name: &str) -> &mut Entity<'a> {
        let place = *self.places.entry((kind, name.to_uppercase())).or_insert(self.entities.len());
        if place == self.entities.len() {
            self.entities.push(Entity { kind, name: name.to_owned(), definition: None, blocks: Vec::new() });
        }
        &mut self.entities[place]
    }

    fn mention(&mut self, kind: EntityKind, name: &str, block: Option<usize>) {
        self.entity(kind, name).blocks.extend(block);
    }

    fn visit(&mut self, expression: &Expr, block: Option<usize>) {
        let (kind, address) = match expression {
            Expr::Sna(sna, address) => (sna.entity(), address),
            Expr::MatrixSna(address, _) => (Some(EntityKind::Matrix), address),
            Expr::Name(name) if self.places.contains_key(&(EntityKind::UserVariable, name.clone())) => {
                return self.mention(EntityKind::UserVariable, name, block);
            }
            _ => return,
        };
        let (kind, identifier) = match address {
            Address::Direct(identifier) => (kind, identifier),
            Address::Indirect(parameter) => (Some(EntityKind::Parameter), parameter),
        };
        let name = match identifier {
            Identifier::Name(name) => name.clone(),
            Identifier::Number(number) => number.to_string(),
        };
        kind.into_iter().for_each(|kind| self.mention(kind, &name, block));
    }
}

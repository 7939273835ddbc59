//! What the checks know of a model: which blocks act on which entity, what is defined, and where transacts can go.

mod graph;
mod listing;
mod paths;
mod reads;
mod values;

use std::cell::Cell;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::language::{BlockKind, Builtin, CommandKind, EntityKind, OperandKind, Sna};
use crate::model::{Document, Flow};
use crate::syntax::{Address, Block, Expr, Identifier, PlusAction, split_sign};

pub use graph::{Choice, Graph, Passage};
pub use listing::{CommandLine, Line, Listing};
pub use paths::Possession;
pub use reads::{Read, is_arithmetic};

/// The steps that each check may take in searches, for any model and for each of its statements.
const BASIC_EFFORT: usize = 20_000;
const EFFORT_PER_STATEMENT: usize = 20;

/// Keeps the checks linear in the size of the model. A search that runs out of it gives no answer.
pub struct Effort {
    allowance: usize,
    left: Cell<usize>,
}

impl Effort {
    /// Whether that many steps were left.
    pub fn spend(&self, steps: usize) -> bool {
        self.left.set(self.left.get().saturating_sub(steps));
        self.left.get() > 0
    }

    pub fn renew(&self) {
        self.left.set(self.allowance);
    }
}

/// An entity within its class. Wherever there is an `Option<Key>`, `None` is one that only the run decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key<'a> {
    Number(u32),
    /// In upper case.
    Name(&'a str),
}

pub struct Survey<'a> {
    pub document: &'a Document,
    pub listing: &'a Listing<'a>,
    pub flow: Flow,
    pub effort: Effort,
    /// Whether an experiment sends commands, which can set or redefine anything.
    pub sends_commands: bool,
    /// The names that EQU or PLUS gives a value, with that value if it never changes.
    variables: FxHashMap<&'a str, Option<f64>>,
    definitions: FxHashMap<(EntityKind, Key<'a>), Vec<&'a CommandLine<'a>>>,
    initials: FxHashMap<(EntityKind, Key<'a>), Vec<&'a Line<'a>>>,
    kinds: FxHashSet<BlockKind>,
    /// By block, the entity in its operand A.
    subjects: Vec<Option<Key<'a>>>,
    actors: FxHashMap<(BlockKind, Option<Key<'a>>), Vec<usize>>,
}

impl<'a> Survey<'a> {
    pub fn of(document: &'a Document, listing: &'a Listing<'a>) -> Self {
        let allowance = BASIC_EFFORT + EFFORT_PER_STATEMENT * document.entries().len();
        let mut survey = Self {
            document,
            listing,
            flow: Flow::of(document),
            effort: Effort { allowance, left: Cell::new(allowance) },
            sends_commands: false,
            variables: FxHashMap::default(),
            definitions: FxHashMap::default(),
            initials: FxHashMap::default(),
            kinds: listing.blocks.iter().map(|line| line.block.kind).collect(),
            subjects: Vec::new(),
            actors: FxHashMap::default(),
        };
        survey.find_variables();
        survey.find_actors();
        survey.find_definitions();
        survey
    }

    pub fn block_count(&self) -> usize {
        self.listing.blocks.len()
    }

    pub fn line(&self, block: usize) -> &'a Line<'a> {
        &self.listing.blocks[block].line
    }

    pub fn block(&self, block: usize) -> &'a Block {
        self.listing.blocks[block].block
    }

    /// `None` for a node of the graph that is not a block.
    pub fn kind(&self, node: usize) -> Option<BlockKind> {
        self.listing.blocks.get(node).map(|line| line.block.kind)
    }

    pub fn blocks_of(&self, kinds: &[BlockKind]) -> impl Iterator<Item = usize> {
        (0..self.block_count()).filter(|block| kinds.contains(&self.block(*block).kind))
    }

    pub fn has_block(&self, kind: BlockKind) -> bool {
        self.kinds.contains(&kind)
    }

    /// The entity in a block's operand A.
    pub fn subject(&self, block: usize) -> Option<Key<'a>> {
        self.subjects[block]
    }

    /// The blocks of these kinds whose subject is exactly `key`.
    pub fn actors(&self, kinds: &[BlockKind], key: Option<Key<'a>>) -> impl Iterator<Item = usize> {
        kinds.iter().filter_map(move |kind| self.actors.get(&(*kind, key))).flatten().copied()
    }

    /// The blocks of these kinds that act on `key`, or may.
    pub fn possible_actors(&self, kinds: &[BlockKind], key: Key<'a>) -> impl Iterator<Item = usize> {
        self.actors(kinds, Some(key)).chain(self.actors(kinds, None))
    }

    /// Each entity that blocks of these kinds name outright, with the first of those blocks.
    pub fn subjects_of(&self, kinds: &[BlockKind]) -> Vec<(Key<'a>, usize)> {
        let mut seen = FxHashSet::default();
        let named = self.blocks_of(kinds).filter_map(|block| Some((self.subject(block)?, block)));
        named.filter(|(key, _)| seen.insert(*key)).collect()
    }

    /// Among the entities that blocks of these kinds name, the one that `name` is most likely a slip for.
    pub fn nearest_subject(&self, name: &str, kinds: &[BlockKind]) -> Option<&'a str> {
        let affordable = self.effort.spend(self.block_count() / 16);
        let texts = self.blocks_of(kinds).map(|block| split_sign(self.line(block).text(0)).0);
        let names = texts.filter(|text| text.starts_with(char::is_alphabetic) && !text.contains(['$', '*']));
        affordable.then(|| super::spelling::nearest(name, names, &self.effort))?
    }

    pub fn definitions(&self, kind: EntityKind, key: Key<'a>) -> &[&'a CommandLine<'a>] {
        self.definitions.get(&(kind, key)).map_or(&[], Vec::as_slice)
    }

    /// Its definition, if it has just one.
    pub fn definition(&self, kind: EntityKind, key: Key<'a>) -> Option<&'a CommandLine<'a>> {
        if let [only] = self.definitions(kind, key) { Some(only) } else { None }
    }

    /// The INITIAL commands that set it.
    pub fn initials(&self, kind: EntityKind, key: Key<'a>) -> &[&'a Line<'a>] {
        self.initials.get(&(kind, key)).map_or(&[], Vec::as_slice)
    }

    /// `None` for a name that is not a user variable, and otherwise its value if that never changes.
    pub fn variable(&self, name: &str) -> Option<Option<f64>> {
        self.variables.get(name).copied()
    }

    /// The entity that an operand stands for.
    pub fn key(&self, operand: &'a Expr) -> Option<Key<'a>> {
        match operand.ungrouped() {
            Expr::Number(number) => Some(Key::Number(*number as u32)),
            Expr::Name(name) => self.named(name),
            _ => None,
        }
    }

    pub fn named(&self, name: &'a str) -> Option<Key<'a>> {
        self.variable(name).map_or(Some(Key::Name(name)), |value| Some(Key::Number(value? as u32)))
    }

    pub fn identified(&self, identifier: &'a Identifier) -> Option<Key<'a>> {
        match identifier {
            Identifier::Number(number) => Some(Key::Number(*number)),
            Identifier::Name(name) => self.named(name),
        }
    }

    pub fn addressed(&self, address: &'a Address) -> Option<Key<'a>> {
        if let Address::Direct(identifier) = address { self.identified(identifier) } else { None }
    }

    fn find_variables(&mut self) {
        let listing = self.listing;
        listing.walk_plus(|action| match action {
            PlusAction::Assign { name, indices, .. } if indices.is_empty() => _ = self.variables.insert(name, None),
            PlusAction::Call(Expr::Call(name, _)) => {
                self.sends_commands |= Builtin::from_word(name) == Some(Builtin::DoCommand)
            }
            _ => {}
        });
        for command in &listing.commands {
            let (Some(name), Some(EntityKind::UserVariable)) = (&command.label, command.command.kind.defines()) else {
                continue;
            };
            let is_first_equ = command.command.kind == CommandKind::Equ && !self.variables.contains_key(name.as_str());
            let value = command.line.operand(0).filter(|_| is_first_equ).and_then(|value| self.constant(value));
            self.variables.insert(name, value);
        }
    }

    fn find_actors(&mut self) {
        for index in 0..self.block_count() {
            let line = self.line(index);
            let names_entity = line.specs.first().is_some_and(|spec| matches!(spec.kind, OperandKind::Entity(_)));
            let subject = line.operand(0).filter(|_| names_entity).and_then(|operand| self.key(operand));
            self.subjects.push(subject);
            if names_entity {
                self.actors.entry((self.block(index).kind, subject)).or_default().push(index);
            }
        }
    }

    fn find_definitions(&mut self) {
        for command in &self.listing.commands {
            let key = command.label.as_deref().and_then(|name| self.named(name));
            if let Some(entity) = command.command.kind.defines().zip(key) {
                self.definitions.entry(entity).or_default().push(command);
            }
        }
        for CommandLine { line, .. } in self.listing.commands_of(CommandKind::Initial) {
            let (sna, key) = match line.operand(0) {
                Some(Expr::Sna(sna, address)) => (*sna, self.addressed(address)),
                Some(Expr::MatrixSna(address, _)) => (Sna::Mx, self.addressed(address)),
                other => (Sna::Mx, other.and_then(|name| self.key(name))),
            };
            if let Some(entity) = sna.entity().zip(key) {
                self.initials.entry(entity).or_default().push(line);
            }
        }
    }
}

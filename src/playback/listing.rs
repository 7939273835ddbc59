//! The blocks of a running program as the user wrote them, by block number.

use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::ways::Ways;
use super::{Spot, Standing, datum_text, usual_plots};
use crate::diagnostic::StatementId;
use crate::engine::{Program, TransactView, View, Watch};
use crate::language::{BlockKind, CommandKind, EntityKind, OperandKind, TransferMode};
use crate::model::{Document, same_name, spellings};
use crate::syntax::{Block, Expr, Statement, parse_expression, parse_statement, split_sign};

/// How operand A of a block names its entity.
#[derive(Clone, Debug, PartialEq)]
enum Subject {
    Name(String),
    Number(u32),
    /// It may be any.
    Computed,
}

struct Line {
    /// The block itself, or the INCLUDE that brought it. `None` for one that the caller added.
    origin: Option<StatementId>,
    is_on_canvas: bool,
    statement: Arc<Statement>,
    subject: Option<(EntityKind, Subject)>,
    /// What a LINK orders its chain by, as an expression.
    key: Option<String>,
}

impl Line {
    fn new(origin: Option<StatementId>, is_on_canvas: bool, statement: Arc<Statement>) -> Self {
        let (subject, key) = (statement.block().and_then(subject), statement.block().and_then(chain_key));
        Self { origin, is_on_canvas, statement, subject, key }
    }
}

pub struct Listing {
    /// Line 0 stands for no block.
    lines: Vec<Line>,
    numbers: FxHashMap<StatementId, u32>,
    /// From names in upper case to the way that they were first typed.
    spellings: FxHashMap<String, String>,
    pub(super) storages: Vec<String>,
    pub(super) ways: Ways,
    usual_plots: OnceLock<Vec<(String, Option<u32>)>>,
    /// The operands whose values are shown, by their text, each prepared when it is first needed.
    watches: FxHashMap<String, OnceLock<Option<Watch>>>,
}

impl Listing {
    /// `program` must have been compiled from `document`.
    pub fn new(document: &Document, program: &Program) -> Self {
        let line = |number| {
            let origin = program.block_statement(number);
            match origin.and_then(|id| document.entry(id)).filter(|entry| entry.statement.block().is_some()) {
                Some(entry) => Line::new(origin, true, entry.statement.clone()),
                None => {
                    let text = program.block(number).map_or("", |block| &block.source.text);
                    Line::new(origin, false, Arc::new(parse_statement(text)))
                }
            }
        };
        let lines: Vec<Line> = (0..=program.block_count()).map(line).collect();
        let drawn = lines.iter().zip(0..).filter(|(line, _)| line.is_on_canvas);
        let is_storage = |statement: &&Statement| statement.command().is_some_and(|it| it.kind == CommandKind::Storage);
        let included = lines.iter().filter(|line| !line.is_on_canvas).map(|line| &*line.statement);
        Self {
            numbers: drawn.filter_map(|(line, number)| Some((line.origin?, number))).collect(),
            watches: watches(&lines),
            usual_plots: OnceLock::new(),
            spellings: spellings(document.statements().chain(included)),
            storages: document
                .statements()
                .filter(is_storage)
                .filter_map(|statement| statement.label.clone())
                .collect(),
            ways: Ways::of(document, lines.iter().map(|line| &line.statement)),
            lines,
        }
    }

    pub fn block_count(&self) -> u32 {
        self.lines.len() as u32 - 1
    }

    pub fn number(&self, statement: StatementId) -> Option<u32> {
        self.numbers.get(&statement).copied()
    }

    /// `None` for a block of an included file, which is not on the canvas.
    pub fn id(&self, block: u32) -> Option<StatementId> {
        self.origin(block).filter(|_| self.line(block).is_on_canvas)
    }

    /// Where the document has a block: the block itself, or the INCLUDE that brought it.
    pub fn origin(&self, block: u32) -> Option<StatementId> {
        self.line(block).origin
    }

    /// Whether any block is not on the canvas.
    pub fn has_included_blocks(&self) -> bool {
        self.numbers.len() < self.block_count() as usize
    }

    /// The first transacts, by number, that stand at blocks which are not on the canvas.
    pub fn included_transacts<'a>(&self, view: View<'a>, most: usize) -> Vec<TransactView<'a>> {
        let is_included = |it: &TransactView<'_>| !self.line(Spot::of(*it).block()).is_on_canvas;
        let mut found: Vec<_> = view.transacts().filter(is_included).collect();
        if found.len() > most {
            found.select_nth_unstable_by_key(most, |transact| transact.number());
            found.truncate(most);
        }
        found.sort_unstable_by_key(|transact| transact.number());
        found
    }

    pub fn kind(&self, block: u32) -> Option<BlockKind> {
        Some(self.block(block)?.kind)
    }

    pub fn block(&self, block: u32) -> Option<&Block> {
        self.line(block).statement.block()
    }

    /// The verb and operands, such as `GATE LS Door`.
    pub fn text(&self, block: u32) -> String {
        match self.block(block) {
            Some(written) => format!("{} {}", written.kind.word(), written.operands_text()).trim_end().to_owned(),
            None => format!("#{block}"),
        }
    }

    /// The name of an entity or a parameter as the user spells it, or else its number.
    pub fn name(&self, view: View<'_>, kind: EntityKind, number: u32) -> String {
        let label = view.label(kind, number);
        self.spellings.get(&label).cloned().unwrap_or(label)
    }

    /// The entity that operand A of a block names, if that is the same for every transact and it has a number yet.
    pub fn entity(&self, view: View<'_>, block: u32) -> Option<(EntityKind, u32)> {
        match self.line(block).subject.as_ref()? {
            (kind, Subject::Name(name)) => Some((*kind, view.number_of(name)?)),
            (kind, Subject::Number(number)) => Some((*kind, *number)),
            (_, Subject::Computed) => None,
        }
    }

    /// The SNA of this class for the entity that operand A of a block names outright, such as `Q$Line`.
    pub(super) fn sna_of(&self, block: u32, class: &str) -> Option<String> {
        match &self.line(block).subject.as_ref()?.1 {
            Subject::Name(name) => Some(format!("{class}${name}")),
            Subject::Number(number) => Some(format!("{class}{number}")),
            Subject::Computed => None,
        }
    }

    /// Whether operand A of a block depends on the transact or on the state of the run.
    pub fn has_computed_entity(&self, block: u32) -> bool {
        matches!(self.line(block).subject, Some((_, Subject::Computed)))
    }

    /// The entities that a computed operand such as `SEIZE P1` is taken to mean: those that no block of the same
    /// kind names outright.
    pub fn computed_entities(&self, view: View<'_>, block: BlockKind, kind: EntityKind) -> Vec<u32> {
        let alike = (1..=self.block_count()).filter(|&other| self.kind(other) == Some(block));
        let named: FxHashSet<u32> = alike.filter_map(|other| Some(self.entity(view, other)?.1)).collect();
        view.entities(kind).into_iter().filter(|number| !named.contains(number)).collect()
    }

    /// The blocks whose operand A names this entity, or may.
    pub(super) fn users(&self, view: View<'_>, kind: EntityKind, number: u32) -> impl Iterator<Item = u32> {
        (1..=self.block_count()).filter(move |&block| self.may_name(view, block, kind, number))
    }

    pub(super) fn may_name(&self, view: View<'_>, block: u32, kind: EntityKind, number: u32) -> bool {
        self.line(block).subject.as_ref().is_some_and(|(named, _)| *named == kind)
            && (self.has_computed_entity(block) || self.entity(view, block) == Some((kind, number)))
    }

    /// What a LINK block orders its chain by; `None` for FIFO and LIFO.
    pub fn chain_key(&self, block: u32) -> Option<&str> {
        self.line(block).key.as_deref()
    }

    /// The value, for a transact, of a chain's key or of an operand of TEST or ENTER.
    pub(super) fn value(&self, view: View<'_>, operand: &str, transact: TransactView<'_>) -> Option<String> {
        let watch = self.watches.get(operand)?.get_or_init(|| view.prepare(operand).ok()).as_ref()?;
        Some(datum_text(&view.peek(watch, Some(transact)).ok()?))
    }

    /// What is worth plotting: the lengths of chains and queues, and how many stand blocked; or else the load.
    /// Each expression comes with the block whose waiters it counts, if it does.
    pub fn usual_plots(&self) -> &[(String, Option<u32>)] {
        self.usual_plots.get_or_init(|| usual_plots::choose(self))
    }

    /// What the model's blocks can make a transact do.
    pub fn possible_standings(&self) -> impl Iterator<Item = Standing> {
        use BlockKind::*;
        let causes: [(Standing, &[BlockKind]); 7] = [
            (Standing::Moving, &[Generate]),
            (Standing::Advancing, &[Advance]),
            (Standing::Blocked, &[Test, Gate]),
            (Standing::Parked, &[Link]),
            (Standing::Waiting, &[Seize, Enter, Preempt]),
            (Standing::Assembling, &[Assemble, Gather, Match]),
            (Standing::Preempted, &[Preempt, Funavail]),
        ];
        let has = |kinds: &[BlockKind]| {
            (1..=self.block_count()).any(|block| self.kind(block).is_some_and(|kind| kinds.contains(&kind)))
        };
        let mut modes = (1..=self.block_count()).filter_map(|block| self.block(block)?.transfer_mode());
        let can_be_stuck = modes.any(|mode| matches!(mode, TransferMode::Both | TransferMode::All));
        let is_possible = move |(standing, kinds): &(Standing, &[BlockKind])| {
            has(kinds) || (*standing == Standing::Blocked && can_be_stuck)
        };
        causes.into_iter().filter(is_possible).map(|(standing, _)| standing)
    }

    fn line(&self, block: u32) -> &Line {
        self.lines.get(block as usize).unwrap_or(&self.lines[0])
    }
}

fn watches(lines: &[Line]) -> FxHashMap<String, OnceLock<Option<Watch>>> {
    let blocks = lines.iter().filter_map(|line| line.statement.block());
    let tested = blocks.filter(|block| matches!(block.kind, BlockKind::Test | BlockKind::Enter));
    let operands = tested.flat_map(|block| block.operands.iter().take(2));
    let texts = operands.chain(lines.iter().filter_map(|line| line.key.as_deref()));
    texts.map(|text| (text.to_owned(), OnceLock::new())).collect()
}

fn subject(block: &Block) -> Option<(EntityKind, Subject)> {
    let OperandKind::Entity(kind) = block.operand_specs().first()?.kind else { return None };
    let text = split_sign(block.operands.get(0)).0;
    let subject = match parse_expression(text).ok()? {
        Expr::Name(_) => Subject::Name(text.to_owned()),
        Expr::Number(number) => Subject::Number(number as u32),
        _ => Subject::Computed,
    };
    Some((kind, subject))
}

fn chain_key(block: &Block) -> Option<String> {
    let order = block.operands.get(1);
    if block.kind != BlockKind::Link || same_name(order, "FIFO") || same_name(order, "LIFO") {
        return None;
    }
    Some(match parse_expression(order).ok()? {
        Expr::Name(name) if !same_name(&name, "PR") => format!("P${order}"),
        Expr::Number(number) => format!("P{number}"),
        _ => order.to_owned(),
    })
}

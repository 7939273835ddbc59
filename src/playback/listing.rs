//! The blocks of a running program as the user wrote them, by block number.

use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Standing, datum_text};
use crate::diagnostic::StatementId;
use crate::engine::{Program, TransactView, View, Watch};
use crate::language::{BlockKind, CommandKind, EntityKind, Jump, OperandKind, TransferMode};
use crate::model::{Document, Flow, names_in, same_name};
use crate::syntax::{Block, Expr, Statement, parse_expression, split_sign};

/// How many expressions are plotted before the user chooses any.
const USUAL_PLOTS: usize = 4;

/// How operand A of a block names its entity.
#[derive(Clone, Debug, PartialEq)]
enum Subject {
    Name(String),
    Number(u32),
    /// It may be any.
    Computed,
}

#[derive(Default)]
struct Line {
    /// `None` for a block of an included file.
    source: Option<(StatementId, Arc<Statement>)>,
    kind: Option<BlockKind>,
    subject: Option<(EntityKind, Subject)>,
    /// What a LINK orders its chain by, as an expression.
    key: Option<String>,
    /// Where a transact, or a copy of it, can go next.
    successors: Vec<u32>,
}

pub struct Listing {
    /// Line 0 stands for no block.
    lines: Vec<Line>,
    numbers: FxHashMap<StatementId, u32>,
    /// From names in upper case to the way that they were first typed.
    spellings: FxHashMap<String, String>,
    storages: Vec<String>,
    usual_plots: OnceLock<Vec<(String, Option<u32>)>>,
    /// The operands whose values are shown, by their text, each prepared when it is first needed.
    watches: FxHashMap<String, OnceLock<Option<Watch>>>,
}

impl Listing {
    /// `program` must have been compiled from `document`.
    pub fn new(document: &Document, program: &Program) -> Self {
        let line = |number| {
            let entry = program.block_statement(number).and_then(|id| document.entry(id));
            let Some((entry, block)) = entry.and_then(|entry| Some((entry, entry.statement.block()?))) else {
                return Line { kind: program.block_kind(number), ..Line::default() };
            };
            Line {
                source: Some((entry.id, entry.statement.clone())),
                kind: Some(block.kind),
                subject: subject(block),
                key: chain_key(block),
                successors: Vec::new(),
            }
        };
        let lines: Vec<Line> = std::iter::once(Line::default()).chain((1..=program.block_count()).map(line)).collect();
        let numbers = lines.iter().zip(0..).filter_map(|(line, number)| Some((line.source.as_ref()?.0, number)));
        let statements = || document.entries().iter().map(|entry| &*entry.statement);
        let names = statements().rev().flat_map(names_in);
        let is_storage = |statement: &&Statement| statement.command().is_some_and(|it| it.kind == CommandKind::Storage);
        let mut listing = Self {
            numbers: numbers.collect(),
            watches: watches(&lines),
            lines,
            usual_plots: OnceLock::new(),
            spellings: names.map(|name| (name.to_uppercase(), name.to_owned())).collect(),
            storages: statements().filter(is_storage).filter_map(|statement| statement.label.clone()).collect(),
        };
        listing.connect(&Flow::of(document));
        listing
    }

    /// An UNLINK's wire is taken by the members of its chain, so it counts as a way on from the chain's LINK blocks.
    fn connect(&mut self, flow: &Flow) {
        let chain_of = |block: &Block| block.operands.get(0).to_uppercase();
        let mut unlinked_to: FxHashMap<String, Vec<u32>> = FxHashMap::default();
        for from in &flow.blocks {
            let Some(number) = self.number(from.id) else { continue };
            for exit in from.exits.iter().filter(|exit| exit.jump != Jump::Partner) {
                let targets = exit.blocks().iter().filter_map(|&target| self.number(flow.blocks[target].id));
                let targets: Vec<u32> = targets.collect();
                match self.block(number).filter(|block| block.kind == BlockKind::Unlink && exit.jump == Jump::Others) {
                    Some(unlink) => unlinked_to.entry(chain_of(unlink)).or_default().extend(targets),
                    None => self.lines[number as usize].successors.extend(targets),
                }
            }
        }
        for targets in unlinked_to.values_mut() {
            targets.sort_unstable();
            targets.dedup();
        }
        for line in self.lines.iter_mut().filter(|line| line.kind == Some(BlockKind::Link)) {
            let link = line.source.as_ref().and_then(|(_, statement)| statement.block());
            line.successors.extend(link.and_then(|link| unlinked_to.get(&chain_of(link))).into_iter().flatten());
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
        Some(self.line(block).source.as_ref()?.0)
    }

    pub fn kind(&self, block: u32) -> Option<BlockKind> {
        self.line(block).kind
    }

    pub fn block(&self, block: u32) -> Option<&Block> {
        self.line(block).source.as_ref()?.1.block()
    }

    /// The verb and operands, such as `GATE LS Door`.
    pub fn text(&self, block: u32) -> String {
        match (self.block(block), self.kind(block)) {
            (Some(written), _) => format!("{} {}", written.kind.word(), written.operands_text()).trim_end().to_owned(),
            (None, Some(kind)) => format!("{} #{block}", kind.word()),
            (None, None) => format!("#{block}"),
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
        (1..=self.block_count()).filter(move |&block| {
            self.line(block).subject.as_ref().is_some_and(|(named, _)| *named == kind)
                && (self.has_computed_entity(block) || self.entity(view, block) == Some((kind, number)))
        })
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

    /// By block number, whether a transact in the block uses a storage. Units have no owner, so their users are taken
    /// to be those on a way from an ENTER to a LEAVE.
    pub(super) fn using_storage(&self, view: View<'_>, storage: u32) -> Vec<bool> {
        let of_kind = |kind| -> Vec<u32> {
            self.users(view, EntityKind::Storage, storage).filter(|&block| self.kind(block) == Some(kind)).collect()
        };
        let leaves = of_kind(BlockKind::Leave);
        let mut reached = vec![false; self.lines.len()];
        leaves.iter().for_each(|&leave| reached[leave as usize] = true);
        flood(&mut reached, &of_kind(BlockKind::Enter), |block| &self.line(block).successors);
        leaves.iter().for_each(|&leave| reached[leave as usize] = false);
        reached
    }

    /// The storages of which a transact has units, as far as its place in the model tells.
    pub fn storages_held(&self, view: View<'_>, transact: TransactView<'_>) -> Vec<u32> {
        let leads_here = self.leading_to(&[transact.current_block()]);
        let enters =
            (1..=self.block_count()).filter(|&it| leads_here[it as usize] && self.kind(it) == Some(BlockKind::Enter));
        let mut storages: Vec<u32> = enters.filter_map(|enter| Some(self.entity(view, enter)?.1)).collect();
        storages.sort_unstable();
        storages.dedup();
        storages.retain(|&storage| self.using_storage(view, storage)[transact.current_block() as usize]);
        storages
    }

    /// By block number, whether one of `targets` can be reached from the block.
    pub(super) fn leading_to(&self, targets: &[u32]) -> Vec<bool> {
        let mut predecessors = vec![Vec::new(); self.lines.len()];
        for (line, block) in self.lines.iter().zip(0..) {
            line.successors.iter().for_each(|&next| predecessors[next as usize].push(block));
        }
        let mut reached = vec![false; self.lines.len()];
        flood(&mut reached, targets, |block| &predecessors[block as usize]);
        reached
    }

    /// What is worth plotting: the lengths of chains and queues, and how many stand blocked; or else the load.
    /// Each expression comes with the block whose waiters it counts, if it does.
    pub fn usual_plots(&self) -> &[(String, Option<u32>)] {
        self.usual_plots.get_or_init(|| self.choose_plots())
    }

    fn choose_plots(&self) -> Vec<(String, Option<u32>)> {
        let of_entities = |kind: BlockKind, class: &'static str| {
            self.lines.iter().filter(move |line| line.kind == Some(kind)).filter_map(move |line| {
                match &line.subject.as_ref()?.1 {
                    Subject::Name(name) => Some((format!("{class}${name}"), None)),
                    Subject::Number(number) => Some((format!("{class}{number}"), None)),
                    Subject::Computed => None,
                }
            })
        };
        // Refused transacts count in the block before, so that tells their number if it holds no others.
        let blocked = (2..=self.block_count()).filter(|&block| {
            let other_exit = |test: &Block| test.operands.get(if test.kind == BlockKind::Test { 2 } else { 1 }).len();
            let refuses = |it: &Block| matches!(it.kind, BlockKind::Test | BlockKind::Gate) && other_exit(it) == 0;
            self.block(block).is_some_and(refuses) && !self.kind(block - 1).is_some_and(holds_transacts)
        });
        let waiting = (1..=self.block_count()).filter(|&block| {
            matches!(self.kind(block), Some(BlockKind::Assemble | BlockKind::Gather | BlockKind::Match))
        });
        let lengths = of_entities(BlockKind::Link, "CH").chain(of_entities(BlockKind::Queue, "Q"));
        let mut candidates: Vec<_> =
            lengths.chain(blocked.map(|block| (format!("W{}", block - 1), Some(block)))).collect();
        candidates.extend(waiting.map(|block| (format!("W{block}"), Some(block))));
        if candidates.is_empty() {
            candidates.extend(self.storages.iter().map(|name| (format!("S${name}"), None)));
            candidates.extend(of_entities(BlockKind::Seize, "F"));
        }
        let mut plots: Vec<(String, Option<u32>)> = Vec::new();
        for candidate in candidates {
            if plots.len() < USUAL_PLOTS && !plots.iter().any(|(known, _)| same_name(known, &candidate.0)) {
                plots.push(candidate);
            }
        }
        plots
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
        let has =
            |kinds: &[BlockKind]| self.lines.iter().any(|line| line.kind.is_some_and(|kind| kinds.contains(&kind)));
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
    let blocks = lines.iter().filter_map(|line| line.source.as_ref()?.1.block());
    let tested = blocks.filter(|block| matches!(block.kind, BlockKind::Test | BlockKind::Enter));
    let operands = tested.flat_map(|block| block.operands.iter().take(2));
    let texts = operands.chain(lines.iter().filter_map(|line| line.key.as_deref()));
    texts.map(|text| (text.to_owned(), OnceLock::new())).collect()
}

fn holds_transacts(kind: BlockKind) -> bool {
    use BlockKind::*;
    matches!(kind, Advance | Link | Assemble | Gather | Match | Terminate | Transfer)
}

/// Marks all that can be reached from `starts`, going round what is marked already.
fn flood<'a>(reached: &mut [bool], starts: &[u32], next: impl Fn(u32) -> &'a [u32]) {
    let mut open = starts.to_vec();
    while let Some(block) = open.pop() {
        if !std::mem::replace(&mut reached[block as usize], true) {
            open.extend(next(block));
        }
    }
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

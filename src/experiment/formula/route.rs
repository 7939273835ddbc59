//! Follows the customers from their GENERATE to their TERMINATE, and reads the queueing system off the blocks.

use rustc_hash::FxHashMap;

use super::definitions::{Definitions, Entity, Law, whole};
use crate::language::{BlockKind, EntityKind, Operator, TransferMode};
use crate::model::Document;
use crate::stats::QueueingSystem;
use crate::syntax::{Block, Identifier};

/// How far a customer has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Waiting,
    Serving,
    Served,
    Released,
}

pub(super) struct Route {
    pub system: QueueingSystem,
    pub server: (EntityKind, Entity),
    /// The stages at which each queue is joined and left.
    pub queues: FxHashMap<Entity, (Stage, Stage)>,
    /// The stages between which each table measures the time.
    pub tables: FxHashMap<Entity, (Stage, Stage)>,
    labels: FxHashMap<String, usize>,
    /// The blocks that a customer enters who is served, and one who is turned away.
    served: Vec<usize>,
    lost: Vec<usize>,
}

/// What has been met on the way.
#[derive(Default)]
struct Visit<'a> {
    server: Option<(EntityKind, Entity)>,
    service: Option<Law>,
    /// The TEST or GATE that turns customers away, and its place among the blocks passed.
    guard: Option<(&'a Block, usize)>,
    joined: FxHashMap<Entity, Stage>,
    queues: FxHashMap<Entity, (Stage, Stage)>,
    tabulated: Vec<(Entity, Stage)>,
    is_marked: bool,
}

impl Route {
    pub fn of(document: &Document, definitions: &Definitions) -> Option<Self> {
        let blocks: Vec<&Block> = document.blocks().map(|(_, block)| block).collect();
        let labelled = document.blocks().enumerate();
        let labels =
            labelled.filter_map(|(index, (entry, _))| Some((entry.statement.label.as_ref()?.to_uppercase(), index)));
        let labels: FxHashMap<String, usize> = labels.collect();

        // A GENERATE that leads straight to a TERMINATE is a timer.
        let mut sources = (0..blocks.len()).filter(|&index| {
            blocks[index].kind == BlockKind::Generate
                && blocks.get(index + 1).is_none_or(|next| next.kind != BlockKind::Terminate)
        });
        let source = sources.next().filter(|_| sources.next().is_none())?;
        let operands = &blocks[source].operands;
        let arrivals = definitions.law(operands.get(0), operands.get(1))?;
        let has_one_priority = operands.get(4).is_empty() || definitions.number(operands.get(4)).is_some();
        (arrivals.variance.is_none() && operands.get(3).is_empty() && has_one_priority).then_some(())?;

        let served = follow(source, &blocks, &labels)?;
        let mut visit = Visit::default();
        let mut stage = Stage::Waiting;
        for (step, &index) in served.iter().enumerate().skip(1) {
            stage = visit.enter(blocks[index], step, stage, definitions)?;
        }
        (stage == Stage::Released && visit.joined.is_empty()).then_some(())?;
        let server = visit.server.clone()?;
        let servers = if server.0 == EntityKind::Storage { definitions.capacity(&server.1)? } else { 1 };

        let (mut lost, mut waiting_places) = (Vec::new(), None);
        if let Some((guard, step)) = visit.guard {
            waiting_places = Some(visit.waiting_places(guard, servers, definitions)? as usize);
            let exit = guard.operands.get(if guard.kind == BlockKind::Test { 2 } else { 1 });
            let away = follow(*labels.get(&exit.to_uppercase())?, &blocks, &labels)?;
            away.iter().all(|&index| is_harmless(blocks[index])).then_some(())?;
            lost = [&served[..=step], &away].concat();
        }

        let mut tabulations = FxHashMap::<&Entity, usize>::default();
        visit.tabulated.iter().for_each(|(table, _)| *tabulations.entry(table).or_default() += 1);
        let is_plain = |table: &Entity| tabulations[table] == 1 && definitions.tabulates_transit_time(table);
        let tables = visit.tabulated.iter().filter(|(table, _)| !visit.is_marked && is_plain(table));
        let tables = tables.map(|(table, stage)| (table.clone(), (Stage::Waiting, *stage))).collect();
        let service = visit.service?;
        let system = QueueingSystem {
            arrival_rate: 1.0 / arrivals.mean,
            mean_service: service.mean,
            service_variance: service.variance,
            servers: servers as usize,
            waiting_places,
        };
        Some(Self { system, server, queues: visit.queues, tables, labels, served, lost })
    }

    /// Whether served and lost customers enter a block; `None` if neither do.
    pub fn passes(&self, block: &Identifier) -> Option<(bool, bool)> {
        let index = match block {
            Identifier::Name(label) => *self.labels.get(label)?,
            Identifier::Number(number) => (*number as usize).checked_sub(1)?,
        };
        Some((self.served.contains(&index), self.lost.contains(&index))).filter(|&(served, lost)| served || lost)
    }
}

/// The blocks from `first` to a TERMINATE, taking no side exit; `None` if the way is a loop.
fn follow(first: usize, blocks: &[&Block], labels: &FxHashMap<String, usize>) -> Option<Vec<usize>> {
    let mut way = Vec::new();
    let mut index = first;
    while way.len() < blocks.len() {
        way.push(index);
        index = match blocks.get(index)? {
            block if block.kind == BlockKind::Terminate => return Some(way),
            block if block.transfer_mode() == Some(TransferMode::Unconditional) => {
                *labels.get(&block.operands.get(1).to_uppercase())?
            }
            _ => index + 1,
        };
    }
    None
}

/// Whether a block neither holds a customer up nor changes anything that a formula speaks of.
fn is_harmless(block: &Block) -> bool {
    use BlockKind::*;
    matches!(block.kind, Terminate | Assign | Savevalue | Msavevalue)
        || block.transfer_mode() == Some(TransferMode::Unconditional)
}

impl<'a> Visit<'a> {
    /// Notes one block, and gives the stage after it.
    fn enter(&mut self, block: &'a Block, step: usize, stage: Stage, definitions: &Definitions) -> Option<Stage> {
        use BlockKind::*;
        let (a, b) = (block.operands.get(0), block.operands.get(1));
        let entity = || definitions.entity_named(a).filter(|_| b.is_empty() || definitions.number(b) == Some(1.0));
        let class = if matches!(block.kind, Seize | Release) { EntityKind::Facility } else { EntityKind::Storage };
        match (block.kind, stage) {
            (Test | Gate, Stage::Waiting) => {
                let is_first = self.guard.is_none() && self.joined.is_empty() && self.queues.is_empty();
                self.guard = Some((block, step));
                (is_first && self.tabulated.is_empty()).then_some(stage)
            }
            (Seize | Enter, Stage::Waiting) => {
                self.server = Some((class, entity()?));
                Some(Stage::Serving)
            }
            (Advance, Stage::Serving) => {
                self.service = Some(definitions.law(a, b)?);
                Some(Stage::Served)
            }
            (Release | Leave, Stage::Served) => (self.server == Some((class, entity()?))).then_some(Stage::Released),
            (Queue, _) => self.joined.insert(entity()?, stage).is_none().then_some(stage),
            (Depart, _) => {
                let (queue, from) = self.joined.remove_entry(&entity()?)?;
                self.queues.insert(queue, (from, stage)).is_none().then_some(stage)
            }
            (Tabulate, _) => {
                self.tabulated.push((entity()?, stage));
                Some(stage)
            }
            (Mark, _) => {
                self.is_marked |= a.is_empty();
                Some(stage)
            }
            _ => is_harmless(block).then_some(stage),
        }
    }

    /// How many customers the guard lets wait.
    fn waiting_places(&self, guard: &Block, servers: u32, definitions: &Definitions) -> Option<u32> {
        let (a, b) = (guard.operands.get(0), guard.operands.get(1));
        let is_server = |class| self.server == definitions.entity_named(a).map(|entity| (class, entity));
        let room = match guard.operator? {
            Operator::NotUsed => return is_server(EntityKind::Facility).then_some(0),
            Operator::StorageNotFull => return is_server(EntityKind::Storage).then_some(0),
            Operator::Less => whole(definitions.number(b)?)?,
            Operator::LessOrEqual => whole(definitions.number(b)?)?.checked_add(1)?,
            _ => return None,
        };
        match self.queues.get(&definitions.queue_read_by(a)?)? {
            // With no room at all, the test turns away even those who would not have waited.
            (Stage::Waiting, Stage::Serving) => Some(room).filter(|&room| room > 0),
            (Stage::Waiting, Stage::Served | Stage::Released) => room.checked_sub(servers),
            _ => None,
        }
    }
}

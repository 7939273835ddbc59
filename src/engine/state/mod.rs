//! Everything that changes during a run, as one plain value, and the rules that need no evaluation of operands.
//!
//! Transacts and entities are known by their slots: indices that are handed out in order, whatever their numbers.

mod audit;
mod data_stream;
mod directory;
mod extras;
mod facility;
mod family;
mod floor;
mod fuel;
mod group;
mod journal;
mod kin;
mod movement;
mod parameters;
mod period;
mod pool;
mod retry;
mod scouting;
mod statistics;
mod storage;
mod tables;
mod transact;
mod user_chain;

use rustc_hash::FxHashMap;

pub(super) use audit::{AUDIT_INTERVAL, Audit};
pub(super) use data_stream::DataStream;
pub(super) use directory::{Directory, NameState};
pub(super) use facility::{Capture, Facility, Fate, Outage};
pub(super) use family::{Coming, MatchChains};
pub(super) use floor::Floor;
pub(super) use fuel::Fuel;
pub(super) use group::{NumericGroup, TransactGroup};
pub(super) use journal::Journal;
pub(super) use kin::KinCounts;
pub(super) use movement::Turn;
pub(super) use parameters::{Cell, Cells};
pub(super) use pool::Transacts;
pub(super) use retry::{RetryChains, Subject};
pub(super) use statistics::{Content, Queue};
pub(super) use storage::{Demand, Storage};
pub(super) use tables::{Matrix, Table};
pub(super) use transact::{Place, Transact};
pub(super) use user_chain::UserChain;

use super::Output;
use super::chains::{FutureEvents, Line, NONE, Slots};
use super::limits::Limits;
use super::program::NameId;
use super::quick::Quick;
use super::random::Streams;
use super::value::Value;
use crate::language::EntityKind;

const ENTITY_KINDS: usize = EntityKind::UserVariable as usize + 1;

#[derive(Clone, Debug, Default)]
pub(super) struct State {
    pub clock: f64,
    /// The clock at the last RESET.
    pub reset_time: f64,
    /// The model time that passed before the last CLEAR.
    pub cleared_time: f64,
    /// A RESET is due when the clock reaches this.
    pub warm_up_end: Option<f64>,
    /// The clock may move to any time before this with nothing more to do.
    pub horizon: f64,
    pub termination_count: i64,
    /// Block entries by moving transacts, ever.
    pub steps: u64,
    pub fuel: Fuel,
    /// Numbers the joinings of chains, to tell who came first.
    pub tickets: u64,
    /// The transact that moved last.
    pub last_moved: u32,

    pub transacts: Transacts,
    pub current_events: Line,
    pub future_events: FutureEvents,
    pub retry: RetryChains,
    pub match_chains: MatchChains,
    pub kin: KinCounts,
    /// By block number, with a spare one at each end.
    pub blocks: Slots<BlockState>,

    pub names: Vec<NameState>,
    /// The names that have taken system numbers, in order.
    pub system_names: Vec<NameId>,
    directories: [Directory; ENTITY_KINDS],
    pub facilities: Slots<Facility>,
    pub storages: Slots<Storage>,
    pub queues: Slots<Queue>,
    pub tables: Slots<Table>,
    pub user_chains: Slots<UserChain>,
    pub switches: Slots<Holder<bool>>,
    pub savevalues: Slots<Holder<Value>>,
    pub matrices: Slots<Holder<Matrix>>,
    pub transact_groups: Slots<TransactGroup>,
    pub numeric_groups: Slots<NumericGroup>,
    pub data_streams: FxHashMap<u32, DataStream>,
    pub streams: Streams,
    /// The next step of the integrator, in model time; 0 before the first.
    pub integration_step: f64,

    /// The scheduler should return to its caller as soon as the moving transact allows.
    pub needs_attention: bool,
    /// A TERMINATE has used up the termination count.
    pub run_has_ended: bool,
    pub has_exited: bool,
    /// Each GENERATE has made its first transact.
    pub is_primed: bool,
    /// The model itself needs each entry looked at, for a TRACE or for a transact that waits on a block's counts.
    pub watches_blocks: bool,
    /// Takes no shortcut: every operand is evaluated, every waiter retested and every chain scanned.
    pub is_plain: bool,
    /// The blocks' current counts are not being kept up, and must be taken afresh before they are read.
    pub has_stale_counts: bool,
    /// The model has read a current count, so they are always kept up.
    pub reads_counts: bool,
    pub journal: Journal,
    /// Empty between uses; kept for their memory.
    scratch: [Vec<u32>; 2],
    pub limits: Limits,
    pub audit: Audit,
}

#[derive(Clone, Debug)]
#[repr(align(64))]
pub(super) struct BlockState {
    pub quick: Quick,
    pub entries: u64,
    /// Transacts that a GENERATE has made, if it has a limit.
    pub created: u64,
    pub current: u32,
    pub retry: u32,
}

/// An entity that is no more than a value and a retry chain.
#[derive(Clone, Debug)]
pub(super) struct Holder<T> {
    pub value: T,
    pub retry: u32,
}

impl<T> Holder<T> {
    fn new(value: T) -> Self {
        Self { value, retry: NONE }
    }
}

impl State {
    pub fn new(block_count: u32, seed: Option<u64>) -> Self {
        let block = BlockState { quick: Quick::Unknown, entries: 0, created: 0, current: 0, retry: NONE };
        Self { blocks: vec![block; block_count as usize + 2].into(), streams: Streams::new(seed), ..Self::default() }
    }

    pub fn block_count(&self) -> u32 {
        self.blocks.len() as u32 - 2
    }

    /// The time since the last RESET or CLEAR.
    pub fn period(&self) -> f64 {
        self.clock - self.reset_time
    }

    pub fn output(&mut self, output: Output) {
        self.journal.output(&mut self.audit, output);
    }

    /// Drops whatever was worked out once from a name or a definition that has now changed.
    pub fn forget_shortcuts(&mut self) {
        self.blocks.iter_mut().for_each(|block| block.quick = Quick::Unknown);
        self.names.iter_mut().for_each(|name| name.is_relied_on = false);
        self.user_chains.iter_mut().for_each(|chain| chain.forget_keys(&mut self.transacts.items));
        (0..self.storages.len() as u32).for_each(|slot| self.forget_demands(slot));
    }
}

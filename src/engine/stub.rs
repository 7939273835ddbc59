//! The public face of the engine.

use super::results::{Datum, Results, TableRow};
use super::{Host, Observer, Output, Status};
use crate::diagnostic::{Diagnostic, Message, StatementId};
use crate::language::{BlockKind, EntityKind};

/// A compiled model. Copies are cheap. Deserialising checks it.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Program {}

impl Program {
    pub fn block_count(&self) -> u32 {
        0
    }
    pub fn block_kind(&self, _block: u32) -> Option<BlockKind> {
        None
    }
    /// The statement of the document that a block came from: the INCLUDE, for a block of another file.
    pub fn block_statement(&self, _block: u32) -> Option<StatementId> {
        None
    }
    /// Whether any command makes transacts move: START, STEP, CONTINUE or CONDUCT.
    pub fn has_start(&self) -> bool {
        false
    }
    /// An error if it has a START but no transact can ever lower the termination count.
    pub fn endless_run(&self) -> Option<Diagnostic> {
        None
    }
}

/// A run of a program: a plain value, whose clone goes on exactly as it would.
#[derive(Clone, Debug)]
pub struct Simulation {}

impl Simulation {
    /// With no seed, the random streams are GPSS World's own.
    pub fn new(_program: &Program, _seed: Option<u64>) -> Self {
        Self {}
    }
    /// Works through the commands and returns right after `budget` steps, or sooner after as much other work.
    /// A budget of 0 carries out commands until a transact would have to move.
    pub fn run(&mut self, _budget: u64, _observer: Option<&mut dyn Observer>, _host: &mut dyn Host) -> Status {
        Status::Finished
    }
    /// Runs until the status is no longer `Running`.
    pub fn run_to_end(&mut self, _host: &mut dyn Host) -> Status {
        Status::Finished
    }
    /// Block entries made by moving transacts so far. CLEAR does not reset it.
    pub fn steps(&self) -> u64 {
        0
    }
    /// Takes statements as typed. HALT, SHOW and a block act at once; other commands join the queue.
    pub fn send(&mut self, _text: &str, _host: &mut dyn Host) -> Result<(), Diagnostic> {
        Ok(())
    }
    /// Reports and journal lines made since the last call.
    pub fn take_outputs(&mut self) -> Vec<Output> {
        Vec::new()
    }
    /// Makes no reports or journal lines from now on.
    pub fn mute(&mut self) {}
    /// Does a RESET when the clock reaches `time`, before anything due then.
    pub fn reset_at(&mut self, _time: f64) {}
    /// About how many bytes a clone takes.
    pub fn size_in_bytes(&self) -> usize {
        0
    }
    pub fn view(&self) -> View<'_> {
        View(self)
    }
}

/// An expression made ready for [`View::peek`], on any clone of the same run, earlier or later.
#[derive(Clone, Debug)]
pub struct Watch {}

/// A look at a simulation that changes nothing. Blocks and entities are given by their numbers.
#[derive(Clone, Copy, Debug)]
pub struct View<'a>(&'a Simulation);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BlockCounts {
    pub entries: u64,
    pub current: u64,
}

/// Where a transact is, or what it waits for. Entities are given by their numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Whereabouts {
    /// On the current events chain.
    Ready,
    /// In an ADVANCE, or waiting to be generated.
    Future {
        due: f64,
    },
    DelayedAtFacility(u32),
    /// Waiting to preempt.
    Pending(u32),
    /// The demand is absent if it is evaluated anew at each try.
    DelayedAtStorage {
        storage: u32,
        demand: Option<u64>,
    },
    /// Refused by a TEST or GATE, or in a TRANSFER BOTH or ALL. It may have been woken and not yet retested.
    Retrying,
    OnUserChain(u32),
    /// In an ASSEMBLE, GATHER or MATCH, until so many more of its family come.
    AwaitingFamily {
        missing: u64,
    },
    /// Held until it is preempted nowhere, with what is left of its ADVANCE if it was in one.
    Preempted {
        remaining: Option<f64>,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct TransactView<'a>(View<'a>);

impl<'a> TransactView<'a> {
    pub fn number(self) -> u64 {
        self.0.steps()
    }
    pub fn priority(self) -> i32 {
        0
    }
    /// Its assembly set.
    pub fn family(self) -> u64 {
        0
    }
    pub fn mark_time(self) -> f64 {
        0.0
    }
    /// The GENERATE that made it or its ancestor.
    pub fn origin(self) -> u32 {
        0
    }
    /// 0 before it has entered its GENERATE.
    pub fn current_block(self) -> u32 {
        0
    }
    pub fn next_block(self) -> u32 {
        0
    }
    /// The clock when it entered its current block.
    pub fn since(self) -> f64 {
        0.0
    }
    pub fn whereabouts(self) -> Whereabouts {
        Whereabouts::Ready
    }
    /// By ascending number. [`View::label`] names them.
    pub fn parameters(self) -> Vec<(u32, Datum)> {
        Vec::new()
    }
    pub fn parameter(self, _number: u32) -> Option<Datum> {
        None
    }
    pub fn owned_facilities(self) -> Vec<u32> {
        Vec::new()
    }
    /// The facilities at which it is preempted.
    pub fn interrupted_at(self) -> Vec<u32> {
        Vec::new()
    }
    pub fn queues(self) -> Vec<u32> {
        Vec::new()
    }
    /// The entities on whose retry chains it is. Takes time in proportion to the number of waiters.
    pub fn awaited_entities(self) -> Vec<(EntityKind, u32)> {
        Vec::new()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct FacilityView<'a>(View<'a>);

impl<'a> FacilityView<'a> {
    pub fn owner(self) -> Option<TransactView<'a>> {
        Some(TransactView(self.0))
    }
    pub fn is_available(self) -> bool {
        true
    }
    /// A fraction.
    pub fn utilization(self) -> f64 {
        0.0
    }
    pub fn delayed(self) -> impl Iterator<Item = TransactView<'a>> {
        std::iter::empty()
    }
    pub fn pending(self) -> impl Iterator<Item = TransactView<'a>> {
        std::iter::empty()
    }
    pub fn interrupted(self) -> impl Iterator<Item = TransactView<'a>> {
        std::iter::empty()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct StorageView<'a>(View<'a>);

impl<'a> StorageView<'a> {
    pub fn capacity(self) -> u64 {
        self.0.steps()
    }
    pub fn used(self) -> u64 {
        0
    }
    pub fn is_available(self) -> bool {
        true
    }
    /// A fraction.
    pub fn utilization(self) -> f64 {
        0.0
    }
    pub fn delayed(self) -> impl Iterator<Item = TransactView<'a>> {
        std::iter::empty()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct UserChainView<'a>(View<'a>);

impl<'a> UserChainView<'a> {
    pub fn size(self) -> u64 {
        self.0.steps()
    }
    pub fn link_indicator(self) -> bool {
        false
    }
    /// Front first.
    pub fn members(self) -> impl Iterator<Item = TransactView<'a>> {
        std::iter::empty()
    }
}

impl<'a> View<'a> {
    pub fn steps(self) -> u64 {
        self.0.steps()
    }
    pub fn clock(self) -> f64 {
        0.0
    }
    pub fn termination_count(self) -> i64 {
        0
    }
    pub fn block_counts(self, _block: u32) -> BlockCounts {
        BlockCounts::default()
    }
    /// Those not yet in their GENERATE included.
    pub fn transact_count(self) -> usize {
        0
    }
    /// In no particular order.
    pub fn transacts(self) -> impl Iterator<Item = TransactView<'a>> {
        std::iter::empty()
    }
    /// At once for the transact that moved last; otherwise it may search them all.
    pub fn transact(self, _number: u64) -> Option<TransactView<'a>> {
        None
    }
    pub fn current_events(self) -> impl Iterator<Item = TransactView<'a>> {
        std::iter::empty()
    }
    /// The earliest `limit` of them, in order.
    pub fn future_events(self, _limit: usize) -> Vec<TransactView<'a>> {
        Vec::new()
    }
    /// The numbers of the entities of one kind that exist so far, ascending.
    pub fn entities(self, _kind: EntityKind) -> Vec<u32> {
        Vec::new()
    }
    /// What the report calls an entity or parameter: its name in upper case, or else its number.
    pub fn label(self, _kind: EntityKind, _number: u32) -> String {
        String::new()
    }
    /// The entity number that a name, in any case, stands for; `None` while it has no value.
    pub fn number_of(self, _name: &str) -> Option<u32> {
        None
    }
    pub fn facility(self, _number: u32) -> Option<FacilityView<'a>> {
        Some(FacilityView(self))
    }
    pub fn storage(self, _number: u32) -> Option<StorageView<'a>> {
        Some(StorageView(self))
    }
    pub fn user_chain(self, _number: u32) -> Option<UserChainView<'a>> {
        Some(UserChainView(self))
    }
    pub fn queue_content(self, _number: u32) -> Option<u64> {
        None
    }
    pub fn switch(self, _number: u32) -> Option<bool> {
        None
    }
    pub fn savevalue(self, _number: u32) -> Option<Datum> {
        None
    }
    pub fn table(self, _number: u32) -> Option<TableRow> {
        None
    }
    /// The standard report as it would be now.
    pub fn results(self) -> Results {
        Results::default()
    }
    /// Reads any SNA or expression. A name that the model does not have is an error.
    pub fn prepare(self, _text: &str) -> Result<Watch, Message> {
        Ok(Watch {})
    }
    /// The value of an expression, for a transact if one is given. It makes no entity and numbers no name: an
    /// untouched entity reads as new. An expression that would draw a random number or assign anything is an error.
    pub fn peek(self, _watch: &Watch, _transact: Option<TransactView<'_>>) -> Result<Datum, Message> {
        Ok(Datum::Unspecified)
    }
    /// The same, as a number.
    pub fn peek_number(self, _watch: &Watch, _transact: Option<TransactView<'_>>) -> Result<f64, Message> {
        Ok(0.0)
    }
}

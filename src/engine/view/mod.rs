//! Looks at a simulation, and changes nothing. Blocks, transacts and entities are given by their numbers.

mod entities;
mod report;
mod transact;

pub use entities::{FacilityView, StorageView, UserChainView};
pub use transact::{TransactView, Whereabouts};

use super::NoHost;
use super::chains::NONE;
use super::code::Code;
use super::evaluate::Machine;
use super::program::{Expr, NameId};
use super::results::{Datum, TableRow};
use super::state::{Place, State};
use super::translate::Translator;
use super::value::Value;
use crate::diagnostic::{Field, Message};
use crate::language::EntityKind;
use crate::message;

#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub(super) state: &'a State,
    pub(super) code: &'a Code,
}

/// An expression made ready for [`View::peek`], on any clone of the same run, earlier or later.
#[derive(Clone, Debug)]
pub struct Watch(Expr);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BlockCounts {
    pub entries: u64,
    pub current: u64,
}

impl<'a> View<'a> {
    pub fn steps(self) -> u64 {
        self.state.steps
    }

    pub fn clock(self) -> f64 {
        self.state.clock
    }

    /// All the model time that has passed. Unlike the clock, it does not go back at a CLEAR.
    pub fn elapsed(self) -> f64 {
        self.state.cleared_time + self.state.clock
    }

    pub fn termination_count(self) -> i64 {
        self.state.termination_count
    }

    pub fn block_counts(self, block: u32) -> BlockCounts {
        let counts = self.state.blocks.get(block as usize).filter(|_| block > 0);
        counts.map_or_else(BlockCounts::default, |block| BlockCounts {
            entries: block.entries,
            current: block.current.into(),
        })
    }

    /// Those not yet in their GENERATE included.
    pub fn transact_count(self) -> usize {
        self.state.transacts.count()
    }

    /// In no particular order.
    pub fn transacts(self) -> impl Iterator<Item = TransactView<'a>> {
        self.each(self.state.transacts.slots())
    }

    /// At once for the transact that moved last; otherwise it may search them all.
    pub fn transact(self, number: u64) -> Option<TransactView<'a>> {
        let State { transacts, last_moved, .. } = self.state;
        let slot = match transacts.items.get(*last_moved as usize).filter(|last| last.number == number) {
            Some(last) => (last.place != Place::Dead).then_some(*last_moved),
            None => transacts.find(number),
        };
        slot.map(|slot| TransactView { view: self, slot })
    }

    pub fn current_events(self) -> impl Iterator<Item = TransactView<'a>> {
        self.each(self.state.current_events.iter(&self.state.transacts.items))
    }

    /// The earliest `limit` of them, in order.
    pub fn future_events(self, limit: usize) -> Vec<TransactView<'a>> {
        self.each(self.state.future_events.earliest(limit).into_iter()).collect()
    }

    fn each(self, slots: impl Iterator<Item = u32>) -> impl Iterator<Item = TransactView<'a>> {
        slots.map(move |slot| TransactView { view: self, slot })
    }

    /// The numbers of the entities of one kind that exist so far, ascending.
    pub fn entities(self, kind: EntityKind) -> Vec<u32> {
        self.numbers(kind, self.state.directory(kind).slots())
    }

    fn numbers(self, kind: EntityKind, slots: impl IntoIterator<Item = u32>) -> Vec<u32> {
        slots.into_iter().map(|slot| self.state.directory(kind).number(slot)).collect()
    }

    /// What the report calls an entity or parameter: its name in upper case, or else its number.
    pub fn label(self, kind: EntityKind, number: u32) -> String {
        self.state.label(&self.code.names, kind, number)
    }

    /// The entity number that a name, in any case, stands for; `None` while it has no value.
    pub fn number_of(self, name: &str) -> Option<u32> {
        let name = self.code.names.find(&name.to_uppercase())?;
        self.state.names[name.index()].value.number().ok().map(|number| number as u32)
    }

    fn slot(self, kind: EntityKind, number: u32) -> Option<u32> {
        self.state.directory(kind).by_number(number)
    }

    pub fn facility(self, number: u32) -> Option<FacilityView<'a>> {
        Some(FacilityView { view: self, facility: &self.state.facilities[self.slot(EntityKind::Facility, number)?] })
    }

    pub fn storage(self, number: u32) -> Option<StorageView<'a>> {
        Some(StorageView { view: self, storage: &self.state.storages[self.slot(EntityKind::Storage, number)?] })
    }

    pub fn user_chain(self, number: u32) -> Option<UserChainView<'a>> {
        Some(UserChainView { view: self, chain: &self.state.user_chains[self.slot(EntityKind::UserChain, number)?] })
    }

    pub fn queue_content(self, number: u32) -> Option<u64> {
        Some(self.state.queues[self.slot(EntityKind::Queue, number)?].content.now as u64)
    }

    pub fn switch(self, number: u32) -> Option<bool> {
        Some(self.state.switches[self.slot(EntityKind::LogicSwitch, number)?].value)
    }

    pub fn savevalue(self, number: u32) -> Option<Datum> {
        Some(self.state.savevalues[self.slot(EntityKind::Savevalue, number)?].value.datum())
    }

    /// Its RETRY figure is left at 0.
    pub fn table(self, number: u32) -> Option<TableRow> {
        let table = &self.state.tables[self.slot(EntityKind::Table, number)?];
        Some(report::table_row(self.label(EntityKind::Table, number), table, 0))
    }

    /// Reads any SNA or expression. A name that the model does not have is an error.
    pub fn prepare(self, text: &str) -> Result<Watch, Message> {
        let (mut names, mut faults) = (self.code.names.clone(), Vec::new());
        let expression = Translator::new(&mut names, &mut faults, None).expression(text, Field::Whole);
        let known = self.code.names.count();
        match faults.pop() {
            Some(fault) => Err(fault.message),
            None if names.count() > known => {
                Err(message!("look-unknown-name", name = names.text(NameId(known as u32))))
            }
            None => Ok(Watch(expression)),
        }
    }

    /// The value of an expression, for a transact if one is given. It makes no entity and numbers no name: an
    /// untouched entity reads as new. An expression that would draw a random number or assign anything is an error.
    pub fn peek(self, watch: &Watch, transact: Option<TransactView<'_>>) -> Result<Datum, Message> {
        self.look(transact, |machine| {
            machine.value(&watch.0).as_ref().map(Value::datum).map_err(|fault| fault.0.message.clone())
        })
    }

    /// The same, as a number.
    pub fn peek_number(self, watch: &Watch, transact: Option<TransactView<'_>>) -> Result<f64, Message> {
        self.look(transact, |machine| machine.number(&watch.0).map_err(|fault| fault.0.message))
    }

    fn look<T>(self, transact: Option<TransactView<'_>>, evaluate: impl FnOnce(&mut Machine<&State>) -> T) -> T {
        let mut host = NoHost;
        let mut machine = Machine::new(self.state, self.code, &mut host);
        machine.subject = transact.map_or(NONE, |transact| transact.slot);
        evaluate(&mut machine)
    }
}

//! The values of names, and the way from an entity's name or number to its slot.

use rustc_hash::FxHashMap;

use super::{Holder, State};
use crate::engine::chains::NONE;
use crate::engine::program::{NameId, Names};
use crate::engine::value::Value;
use crate::language::EntityKind;

const FIRST_SYSTEM_NUMBER: u32 = 10_000;
/// A number is filed by index if it is below this, plus so many for each entity of its kind; otherwise by hash.
const LOW_NUMBERS: u32 = 1024;
const LOW_NUMBERS_PER_ENTITY: u32 = 8;

#[derive(Clone, Debug)]
pub(in crate::engine) struct NameState {
    pub value: Value,
    pub retry: u32,
    /// A shortcut rests on its value.
    pub is_relied_on: bool,
    /// It changes during runs, so no shortcut may rest on it.
    pub is_restless: bool,
    /// Some directory knows the slot that it stands for.
    is_filed: bool,
    pub is_integration_off: bool,
}

/// The entities of one kind.
#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct Directory {
    /// By slot: the number, and the name by which the model first addressed it.
    entries: Vec<(u32, Option<NameId>)>,
    by_name: Vec<u32>,
    by_low_number: Vec<u32>,
    /// Those that were high when their entities were made.
    by_high_number: FxHashMap<u32, u32>,
}

impl Directory {
    #[inline(always)]
    pub fn by_name(&self, name: NameId) -> Option<u32> {
        self.by_name.get(name.index()).copied().filter(|&slot| slot != NONE)
    }

    #[inline(always)]
    pub fn by_number(&self, number: u32) -> Option<u32> {
        match self.by_low_number.get(number as usize) {
            Some(&slot) if slot != NONE => Some(slot),
            _ => self.by_high_number(number),
        }
    }

    #[cold]
    #[inline(never)]
    fn by_high_number(&self, number: u32) -> Option<u32> {
        self.by_high_number.get(&number).copied()
    }

    pub fn number(&self, slot: u32) -> u32 {
        self.entries[slot as usize].0
    }

    /// By ascending number.
    pub fn slots(&self) -> Vec<u32> {
        let mut slots: Vec<u32> = (0..self.entries.len() as u32).collect();
        slots.sort_unstable_by_key(|&slot| self.number(slot));
        slots
    }

    pub fn size_in_bytes(&self) -> usize {
        self.entries.len() * 32 + (self.by_name.len() + self.by_low_number.len()) * size_of::<u32>()
    }
}

fn file(slots: &mut Vec<u32>, index: usize, slot: u32) {
    slots.resize(slots.len().max(index + 1), NONE);
    slots[index] = slot;
}

impl State {
    #[inline(always)]
    pub fn directory(&self, kind: EntityKind) -> &Directory {
        &self.directories[kind as usize]
    }

    /// Makes room for names that the model has gained.
    pub fn cover_names(&mut self, names: &Names) {
        let unused = NameState {
            value: Value::Unspecified,
            retry: NONE,
            is_relied_on: false,
            is_restless: false,
            is_filed: false,
            is_integration_off: false,
        };
        self.names.resize(names.count(), unused);
    }

    /// Gives a name the next system number if it has no value.
    pub fn number_name(&mut self, name: NameId) {
        let value = &mut self.names[name.index()].value;
        if *value == Value::Unspecified {
            *value = Value::Number(f64::from(FIRST_SYSTEM_NUMBER) + self.system_names.len() as f64);
            self.system_names.push(name);
        }
    }

    /// `in_run` is for a change made while transacts move, which is likely to come again.
    pub fn assign_name(&mut self, name: NameId, value: Value, in_run: bool) {
        self.audit.growth += value.text_bytes();
        let entry = &mut self.names[name.index()];
        entry.value = value;
        entry.is_restless |= in_run;
        let retry = entry.retry;
        self.doubt_name(name);
        self.wake(retry);
    }

    /// Drops whatever rests on a name's value. A slot that is filed under it may have gone into any shortcut.
    pub fn doubt_name(&mut self, name: NameId) {
        let entry = &mut self.names[name.index()];
        let (is_relied_on, is_filed) = (entry.is_relied_on, std::mem::take(&mut entry.is_filed));
        if is_filed {
            let filed = self.directories.iter_mut().filter_map(|directory| directory.by_name.get_mut(name.index()));
            filed.for_each(|slot| *slot = NONE);
        }
        if is_relied_on || is_filed {
            self.forget_shortcuts();
        }
    }

    /// A restless name is looked up each time, which tells that the result may change.
    pub fn file_name(&mut self, kind: EntityKind, name: NameId, slot: u32) {
        let (directory, entry) = (&mut self.directories[kind as usize], &mut self.names[name.index()]);
        directory.entries[slot as usize].1.get_or_insert(name);
        if !entry.is_restless {
            file(&mut directory.by_name, name.index(), slot);
            entry.is_filed = true;
        }
    }

    /// Makes an entity in its initial state. One that needs a definition is empty until its command fills it in.
    pub fn create_entity(&mut self, kind: EntityKind, number: u32) -> u32 {
        let directory = &mut self.directories[kind as usize];
        let slot = directory.entries.len() as u32;
        directory.entries.push((number, None));
        if number < LOW_NUMBERS + LOW_NUMBERS_PER_ENTITY * slot {
            file(&mut directory.by_low_number, number as usize, slot);
        } else {
            directory.by_high_number.insert(number, slot);
        }
        self.audit.growth += 256;
        match kind {
            EntityKind::Parameter => self.transacts.admit_parameter(slot),
            EntityKind::Facility => self.facilities.push(Default::default()),
            EntityKind::Storage => self.storages.push(Default::default()),
            EntityKind::Queue => self.queues.push(Default::default()),
            EntityKind::Table => self.tables.push(Default::default()),
            EntityKind::UserChain => self.user_chains.push(Default::default()),
            EntityKind::LogicSwitch => self.switches.push(Holder::new(false)),
            EntityKind::Savevalue => self.savevalues.push(Holder::new(Value::ZERO)),
            EntityKind::Matrix => self.matrices.push(Holder::new(Default::default())),
            EntityKind::TransactGroup => self.transact_groups.push(Default::default()),
            EntityKind::NumericGroup => self.numeric_groups.push(Default::default()),
            _ => {}
        }
        slot
    }

    /// The name under which an entity is shown, if it has one.
    pub fn entity_name(&self, kind: EntityKind, number: u32) -> Option<NameId> {
        let directory = self.directory(kind);
        let addressed = directory.by_number(number).and_then(|slot| directory.entries[slot as usize].1);
        let system = || self.system_names.get(number.checked_sub(FIRST_SYSTEM_NUMBER)? as usize).copied();
        let has_the_number = |name: &NameId| match self.names[name.index()].value {
            Value::Number(value) => value as u32 == number,
            _ => false,
        };
        addressed.filter(has_the_number).or_else(|| system().filter(has_the_number))
    }

    /// What a report or a message calls an entity.
    pub fn label(&self, names: &Names, kind: EntityKind, number: u32) -> String {
        self.entity_name(kind, number).map_or_else(|| number.to_string(), |name| names.text(name).to_owned())
    }

    pub fn slot_label(&self, names: &Names, kind: EntityKind, slot: u32) -> String {
        self.label(names, kind, self.directory(kind).number(slot))
    }
}

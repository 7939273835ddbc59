//! The pool of transacts and their parameters. A dead transact's slot is used again, so none needs an allocation.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Capture;
use crate::engine::chains::{Linked, Links, NONE};
use crate::engine::fault::Outcome;
use crate::engine::value::Value;

/// The first so many parameters that a model uses have a cell in every transact.
const MOST_CELLS: usize = 16;

/// Which chain a transact is on. Entities are given by slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine) enum Place {
    Dead,
    Moving,
    Ready,
    /// `key` is the due time.
    Future,
    FacilityDelay(u32),
    Pending(u32),
    /// `key` is the demand, or negative if it is evaluated at each try.
    StorageDelay(u32),
    /// Asleep or woken. The cohort is known only to its first and last members.
    Retry(u32),
    /// `key` is its key, if the chain is sorted.
    UserChain(u32),
    MatchChain,
    /// Preempted in an ADVANCE. `key` is the remaining time.
    Suspended,
    /// Ready but for being preempted.
    Held,
}

/// What every move needs comes first, and fills one line of the processor's cache.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(in crate::engine) struct Transact {
    pub place: Place,
    pub key: f64,
    /// When it last entered a block, came due or was made.
    pub since: f64,
    pub links: Links,
    pub block: u32,
    pub next: u32,
    pub priority: i32,
    /// The priority under which it joined its chain, which ALTER does not change.
    pub filed_priority: i32,
    /// How many facilities it owns.
    pub owned: u32,
    /// How many interrupt chains it is on.
    pub preemptions: u32,
    /// How it will hold the facility that it waits for.
    pub capture: Capture,
    pub was_delayed: bool,
    pub is_traced: bool,
    /// It is in a TRANSFER BOTH or ALL and has not yet found its way out.
    pub is_choosing: bool,
    /// The GENERATE that it has yet to enter, or 0.
    pub unborn_at: u32,
    pub number: u64,
    pub family: u64,
    pub mark_time: f64,
    /// When it joined its chain, among all joinings.
    pub ticket: u64,
    /// When it joined `queue`.
    pub queued_at: f64,
    /// A queue that it is in, or `NONE`. Any others are in its extras.
    pub queue: u32,
    pub extras: u32,
    pub origin: u32,
}

impl Transact {
    #[inline(always)]
    fn new(number: u64, origin: u32, priority: i32) -> Self {
        Self {
            number,
            family: number,
            mark_time: 0.0,
            since: 0.0,
            key: 0.0,
            ticket: 0,
            queued_at: 0.0,
            queue: NONE,
            extras: NONE,
            links: Links::LOOSE,
            place: Place::Moving,
            block: 0,
            next: origin,
            origin,
            unborn_at: 0,
            priority,
            filed_priority: priority,
            owned: 0,
            preemptions: 0,
            capture: Capture::Seize,
            was_delayed: false,
            is_traced: false,
            is_choosing: false,
        }
    }
}

impl Linked for Transact {
    #[inline(always)]
    fn links(&self) -> Links {
        self.links
    }

    #[inline(always)]
    fn links_mut(&mut self) -> &mut Links {
        &mut self.links
    }
}

/// What few transacts have.
#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct Extras {
    /// By slot: strings, and the parameters that have no cell.
    parameters: BTreeMap<u32, Value>,
    /// Slots and times of joining.
    pub queues: SmallVec<[(u32, f64); 1]>,
    /// Slots, and its node in each.
    pub groups: SmallVec<[(u32, u32); 2]>,
}

/// The slots that are free, threaded through their links.
#[derive(Clone, Debug)]
pub(in crate::engine) struct Graveyard {
    latest: u32,
    /// How many have ever been buried.
    burials: u64,
}

impl Default for Graveyard {
    fn default() -> Self {
        Self { latest: NONE, burials: 0 }
    }
}

impl Graveyard {
    #[inline(always)]
    pub fn bury(&mut self, transact: &mut Transact, slot: u32) {
        (transact.place, transact.links.after) = (Place::Dead, std::mem::replace(&mut self.latest, slot));
        self.burials += 1;
    }
}

#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct Transacts {
    pub items: Vec<Transact>,
    pub dead: Graveyard,
    /// `stride` for each transact. NaN sends the reader to the extras.
    cells: Vec<f64>,
    stride: usize,
    extras: Vec<Extras>,
    spare_extras: Vec<u32>,
    last_number: u64,
    /// There are cells or an index by number to keep up.
    needs_equipping: bool,
    /// Kept only once the model has asked for a transact by its number.
    by_number: Option<FxHashMap<u64, u32>>,
}

impl Index<u32> for Transacts {
    type Output = Transact;

    #[inline(always)]
    fn index(&self, slot: u32) -> &Transact {
        &self.items[slot as usize]
    }
}

impl IndexMut<u32> for Transacts {
    #[inline(always)]
    fn index_mut(&mut self, slot: u32) -> &mut Transact {
        &mut self.items[slot as usize]
    }
}

impl Transacts {
    pub fn count(&self) -> usize {
        (self.last_number - self.dead.burials) as usize
    }

    pub fn slots(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.items).filter(|(_, transact)| transact.place != Place::Dead).map(|(slot, _)| slot)
    }

    /// A transact with the next number and no parameters, in a family of its own, as `shape` then leaves it.
    /// None if there are `limit` already.
    #[inline(always)]
    pub fn create(
        &mut self,
        origin: u32,
        priority: i32,
        limit: usize,
        shape: impl FnOnce(&mut Transact),
    ) -> Option<u32> {
        let transact = if (self.dead.latest as usize) < self.items.len() {
            &mut self.items[self.dead.latest as usize]
        } else {
            grow(&mut self.items, &mut self.dead, limit)?
        };
        let (slot, number) = (std::mem::replace(&mut self.dead.latest, transact.links.after), self.last_number + 1);
        *transact = Transact::new(number, origin, priority);
        shape(transact);
        self.last_number = number;
        if self.needs_equipping {
            self.equip(slot, number);
        }
        Some(slot)
    }

    #[cold]
    #[inline(never)]
    fn equip(&mut self, slot: u32, number: u64) {
        if self.cells.len() < self.items.len() * self.stride {
            self.cells.resize(self.items.len() * self.stride, f64::NAN);
        }
        if self.stride > 0 {
            // In pairs, as the stride is even: a call to fill a few cells would cost more than filling them.
            let cells = &mut self.cells[slot as usize * self.stride..][..self.stride];
            cells.as_chunks_mut().0.iter_mut().for_each(|pair| *pair = [f64::NAN; 2]);
        }
        if let Some(by_number) = &mut self.by_number {
            by_number.insert(number, slot);
        }
    }

    /// Gives a new transact its parent's parameters, and tells how many of them were extras.
    #[inline(always)]
    pub fn copy_parameters(&mut self, parent: u32, copy: u32) -> usize {
        if self.stride > 0 {
            let start = parent as usize * self.stride;
            self.cells.copy_within(start..start + self.stride, copy as usize * self.stride);
        }
        match self.extras(parent).filter(|extras| !extras.parameters.is_empty()) {
            Some(extras) => {
                let parameters = extras.parameters.clone();
                let count = parameters.len();
                self.extras_mut(copy).parameters = parameters;
                count
            }
            None => 0,
        }
    }

    #[inline(always)]
    pub fn has_index(&self) -> bool {
        self.by_number.is_some()
    }

    /// Frees what a dead transact had outside its slot.
    pub fn forget(&mut self, slot: u32) {
        let Transact { extras: index, number, .. } = self[slot];
        if let Some(by_number) = &mut self.by_number {
            by_number.remove(&number);
        }
        let Some(extras) = self.extras.get_mut(index as usize) else { return };
        if !extras.parameters.is_empty() {
            extras.parameters.clear();
        }
        extras.queues.clear();
        extras.groups.clear();
        self.spare_extras.push(index);
    }

    /// Destroys them all, and starts the numbers again.
    pub fn clear(&mut self) {
        *self = Self { stride: self.stride, needs_equipping: self.stride > 0, ..Self::default() };
    }

    #[inline(always)]
    pub fn extras(&self, slot: u32) -> Option<&Extras> {
        self.extras.get(self[slot].extras as usize)
    }

    pub fn extras_mut(&mut self, slot: u32) -> &mut Extras {
        if self[slot].extras == NONE {
            self[slot].extras = self.spare_extras.pop().unwrap_or_else(|| {
                self.extras.push(Extras::default());
                self.extras.len() as u32 - 1
            });
        }
        &mut self.extras[self.items[slot as usize].extras as usize]
    }

    /// From now on, [`Self::find`] takes no time.
    pub fn index_numbers(&mut self) {
        if self.by_number.is_none() {
            self.needs_equipping = true;
            self.by_number = Some(self.slots().map(|slot| (self[slot].number, slot)).collect());
        }
    }

    pub fn find(&self, number: u64) -> Option<u32> {
        match &self.by_number {
            Some(by_number) => by_number.get(&number).copied(),
            None => self.slots().find(|&slot| self[slot].number == number),
        }
    }

    /// Makes a cell for a new parameter in every transact, if it is among the first.
    pub fn admit_parameter(&mut self, parameter: u32) {
        if (self.stride..MOST_CELLS).contains(&(parameter as usize)) {
            let stride = self.stride + 2;
            let mut cells = vec![f64::NAN; self.items.len() * stride];
            for (new, old) in cells.chunks_mut(stride).zip(self.cells.chunks(self.stride.max(1))) {
                new[..old.len()].copy_from_slice(old);
            }
            (self.cells, self.stride, self.needs_equipping) = (cells, stride, true);
        }
    }

    /// A parameter that is a number in a cell, as most are. NaN for any other.
    #[inline(always)]
    pub fn cell(&self, slot: u32, parameter: u32) -> f64 {
        let cell = self.cells.get((slot as usize).wrapping_mul(self.stride).wrapping_add(parameter as usize));
        cell.filter(|_| (parameter as usize) < self.stride).map_or(f64::NAN, |cell| *cell)
    }

    pub fn parameter(&self, slot: u32, parameter: u32) -> Option<Value> {
        let number = self.cell(slot, parameter);
        if number.is_nan() {
            self.extras(slot)?.parameters.get(&parameter).cloned()
        } else {
            Some(Value::Number(number))
        }
    }

    #[inline(always)]
    pub fn number_or_zero(&self, slot: u32, parameter: u32) -> Outcome<f64> {
        let number = self.cell(slot, parameter);
        if number.is_nan() { self.parameter(slot, parameter).unwrap_or(Value::ZERO).number() } else { Ok(number) }
    }

    /// Whether the number went into a cell. If not, it is left for [`Self::set_extra_parameter`].
    #[inline(always)]
    pub fn set_cell(&mut self, slot: u32, parameter: u32, number: f64) -> bool {
        let has_cell = (parameter as usize) < self.stride;
        if has_cell {
            self.cells[slot as usize * self.stride + parameter as usize] = number;
        }
        has_cell
    }

    #[cold]
    #[inline(never)]
    pub fn set_extra_parameter(&mut self, slot: u32, parameter: u32, value: Value) {
        self.set_cell(slot, parameter, f64::NAN);
        self.extras_mut(slot).parameters.insert(parameter, value);
    }

    /// By slot, in no particular order.
    pub fn parameters(&self, slot: u32) -> impl Iterator<Item = (u32, Value)> {
        let extra = self.extras(slot).into_iter().flat_map(|extras| extras.parameters.keys().copied());
        let parameters = (0..self.stride as u32).chain(extra.filter(|&parameter| parameter as usize >= self.stride));
        parameters.filter_map(move |parameter| Some((parameter, self.parameter(slot, parameter)?)))
    }

    pub fn size_in_bytes(&self) -> usize {
        let extra_bytes = |extras: &Extras| {
            // A tree takes its memory eleven entries at a time.
            let nodes = extras.parameters.len().div_ceil(6) * 232;
            let texts: usize = extras.parameters.values().map(Value::text_bytes).sum();
            size_of::<Extras>() + nodes + texts + extras.queues.capacity() * 16 + extras.groups.capacity() * 8
        };
        size_of_val(&self.items[..]) + size_of_val(&self.cells[..]) + self.extras.iter().map(extra_bytes).sum::<usize>()
    }
}

/// Adds a free slot, unless there are `limit` already.
#[cold]
fn grow<'a>(items: &'a mut Vec<Transact>, dead: &mut Graveyard, limit: usize) -> Option<&'a mut Transact> {
    if items.len() >= limit {
        return None;
    }
    dead.latest = items.len() as u32;
    items.push(Transact::new(0, 0, 0));
    items.last_mut()
}

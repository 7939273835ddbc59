//! One transact: its attributes, where it is, and what it waits for.

use super::View;
use crate::engine::chains::NONE;
use crate::engine::results::Datum;
use crate::engine::state::{Place, Subject, Transact};
use crate::language::{BlockKind, EntityKind};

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
pub struct TransactView<'a> {
    pub(super) view: View<'a>,
    pub(super) slot: u32,
}

impl<'a> TransactView<'a> {
    #[inline]
    fn data(self) -> &'a Transact {
        &self.view.state.transacts[self.slot]
    }

    pub fn number(self) -> u64 {
        self.data().number
    }

    pub fn priority(self) -> i32 {
        self.data().priority
    }

    /// Its assembly set.
    pub fn family(self) -> u64 {
        self.data().family
    }

    pub fn mark_time(self) -> f64 {
        self.data().mark_time
    }

    /// The GENERATE that made it or its ancestor; for one made at a threshold, the block that it was sent to.
    pub fn origin(self) -> u32 {
        self.data().origin
    }

    /// 0 before it has entered its GENERATE.
    pub fn current_block(self) -> u32 {
        self.data().block
    }

    pub fn next_block(self) -> u32 {
        self.data().next
    }

    /// The clock when it last entered a block, came due or was made.
    pub fn since(self) -> f64 {
        self.data().since
    }

    #[inline]
    pub fn whereabouts(self) -> Whereabouts {
        let (state, &Transact { place, key, .. }) = (self.view.state, self.data());
        let number = |kind, slot| state.directory(kind).number(slot);
        match place {
            Place::Ready | Place::Moving | Place::Dead => Whereabouts::Ready,
            Place::Future => Whereabouts::Future { due: key },
            Place::FacilityDelay(slot) => Whereabouts::DelayedAtFacility(number(EntityKind::Facility, slot)),
            Place::Pending(slot) => Whereabouts::Pending(number(EntityKind::Facility, slot)),
            Place::StorageDelay(slot) => Whereabouts::DelayedAtStorage {
                storage: number(EntityKind::Storage, slot),
                demand: (key >= 0.0).then_some(key as u64),
            },
            Place::Retry(_) => Whereabouts::Retrying,
            Place::UserChain(slot) => Whereabouts::OnUserChain(number(EntityKind::UserChain, slot)),
            Place::MatchChain => Whereabouts::AwaitingFamily { missing: self.missing_relatives() },
            Place::Suspended => Whereabouts::Preempted { remaining: Some(key) },
            Place::Held => Whereabouts::Preempted { remaining: None },
        }
    }

    fn missing_relatives(self) -> u64 {
        let block = self.data().block;
        let is_match = self.view.code.program.block_kind(block) == Some(BlockKind::Match);
        self.view
            .state
            .match_chains
            .of(self.data(), block)
            .filter(|_| !is_match)
            .map_or(1, |family| family.missing.into())
    }

    /// By ascending number. [`View::label`] names them.
    pub fn parameters(self) -> Vec<(u32, Datum)> {
        let (state, directory) = (self.view.state, self.view.state.directory(EntityKind::Parameter));
        let mut parameters: Vec<_> = state
            .transacts
            .parameters(self.slot)
            .map(|(slot, value)| (directory.number(slot), value.datum()))
            .collect();
        parameters.sort_by_key(|(number, _)| *number);
        parameters
    }

    pub fn parameter(self, number: u32) -> Option<Datum> {
        let parameter = self.view.slot(EntityKind::Parameter, number)?;
        self.view.state.transacts.parameter(self.slot, parameter).map(|value| value.datum())
    }

    pub fn owned_facilities(self) -> Vec<u32> {
        self.view.numbers(EntityKind::Facility, self.view.state.owned_facilities(self.slot))
    }

    /// The facilities at which it is preempted.
    pub fn interrupted_at(self) -> Vec<u32> {
        self.view.numbers(EntityKind::Facility, self.view.state.interrupting_facilities(self.slot))
    }

    pub fn queues(self) -> Vec<u32> {
        let further = self.view.state.transacts.extras(self.slot).into_iter().flat_map(|extras| &extras.queues);
        let first = self.data().queues.into_iter().filter(|&queue| queue != NONE);
        self.view.numbers(EntityKind::Queue, first.chain(further.map(|(queue, _)| *queue)))
    }

    /// The entities and blocks on whose retry chains it is; not the clock or user variables. Takes time in proportion
    /// to the number of waiters.
    pub fn awaited_entities(self) -> Vec<(EntityKind, u32)> {
        let state = self.view.state;
        let entity = |subject| match subject {
            Subject::Clock | Subject::Entity(EntityKind::UserVariable, _) => None,
            Subject::Entity(EntityKind::Block, number) => Some((EntityKind::Block, number)),
            Subject::Entity(kind, slot) => Some((kind, state.directory(kind).number(slot))),
        };
        state.retry.subjects_of(&state.transacts.items, self.slot).filter_map(entity).collect()
    }
}

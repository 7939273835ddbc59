//! The entities that hold transacts. Every chain is given front first.

use super::{TransactView, View};
use crate::engine::chains::NONE;
use crate::engine::state::{Facility, Storage, UserChain};

#[derive(Clone, Copy, Debug)]
pub struct FacilityView<'a> {
    pub(super) view: View<'a>,
    pub(super) facility: &'a Facility,
}

impl<'a> FacilityView<'a> {
    pub fn owner(self) -> Option<TransactView<'a>> {
        (self.facility.owner != NONE).then_some(TransactView { view: self.view, slot: self.facility.owner })
    }

    pub fn is_available(self) -> bool {
        self.facility.outage.is_none()
    }

    /// A fraction.
    pub fn utilization(self) -> f64 {
        self.facility.utilization(self.view.state)
    }

    pub fn delayed(self) -> impl Iterator<Item = TransactView<'a>> {
        self.view.each(self.facility.delay.iter(&self.view.state.transacts.items))
    }

    pub fn pending(self) -> impl Iterator<Item = TransactView<'a>> {
        self.view.each(self.facility.pending.iter(&self.view.state.transacts.items))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct StorageView<'a> {
    pub(super) view: View<'a>,
    pub(super) storage: &'a Storage,
}

impl<'a> StorageView<'a> {
    pub fn capacity(self) -> u64 {
        self.storage.capacity.into()
    }

    pub fn used(self) -> u64 {
        self.storage.content.now as u64
    }

    pub fn is_available(self) -> bool {
        self.storage.is_available
    }

    /// A fraction.
    pub fn utilization(self) -> f64 {
        self.storage.utilization(self.view.state)
    }

    pub fn delayed(self) -> impl Iterator<Item = TransactView<'a>> {
        self.view.each(self.storage.waiters(&self.view.state.transacts.items).into_iter().map(|(slot, _)| slot))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct UserChainView<'a> {
    pub(super) view: View<'a>,
    pub(super) chain: &'a UserChain,
}

impl<'a> UserChainView<'a> {
    pub fn size(self) -> u64 {
        self.chain.content.now as u64
    }

    pub fn members(self) -> impl Iterator<Item = TransactView<'a>> {
        self.view.each(self.chain.members(&self.view.state.transacts.items))
    }
}

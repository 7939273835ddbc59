//! Transact groups and numeric groups.

use rustc_hash::FxHashSet;

use super::State;
use crate::engine::chains::{Linked, Links, List, NONE};

#[derive(Clone, Copy, Debug)]
struct Membership {
    transact: u32,
    links: Links,
}

impl Linked for Membership {
    fn links(&self) -> Links {
        self.links
    }

    fn links_mut(&mut self) -> &mut Links {
        &mut self.links
    }
}

#[derive(Clone, Debug)]
pub(in crate::engine) struct TransactGroup {
    pub size: u32,
    /// In the order of joining.
    members: List,
    nodes: Vec<Membership>,
    spare_nodes: Vec<u32>,
    pub retry: u32,
}

impl Default for TransactGroup {
    fn default() -> Self {
        Self { size: 0, members: List::default(), nodes: Vec::new(), spare_nodes: Vec::new(), retry: NONE }
    }
}

impl TransactGroup {
    pub(super) fn empty(&mut self) {
        *self = Self { retry: self.retry, ..Self::default() };
    }

    /// Where [`Self::next`] starts.
    pub fn front(&self) -> u32 {
        self.members.head
    }

    pub fn next(&self, cursor: &mut u32) -> Option<u32> {
        let node = self.nodes.get(*cursor as usize)?;
        *cursor = node.links.after;
        Some(node.transact)
    }
}

#[derive(Clone, Debug)]
pub(in crate::engine) struct NumericGroup {
    /// See [`Self::key`].
    pub members: FxHashSet<u64>,
    pub retry: u32,
}

impl Default for NumericGroup {
    fn default() -> Self {
        Self { members: FxHashSet::default(), retry: NONE }
    }
}

impl NumericGroup {
    /// The bits of a number, with -0 as 0, and turned so that small whole numbers differ in their low bits.
    pub fn key(number: f64) -> u64 {
        (number + 0.0).to_bits().swap_bytes()
    }
}

impl State {
    fn membership(&self, slot: u32, group: u32) -> Option<usize> {
        self.transacts.extras(slot)?.groups.iter().position(|membership| membership.0 == group)
    }

    pub fn is_in_group(&self, slot: u32, group: u32) -> bool {
        self.membership(slot, group).is_some()
    }

    pub fn join_group(&mut self, slot: u32, group_slot: u32) {
        if !self.is_in_group(slot, group_slot) {
            let group = &mut self.transact_groups[group_slot];
            let node = group.spare_nodes.pop().unwrap_or_else(|| {
                group.nodes.push(Membership { transact: slot, links: Links::LOOSE });
                self.audit.growth += 128;
                group.nodes.len() as u32 - 1
            });
            group.nodes[node as usize].transact = slot;
            group.members.push_back(&mut group.nodes, node);
            group.size += 1;
            let groups = &mut self.transacts.extras_mut(slot).groups;
            groups.push((group_slot, node));
            self.audit.work += groups.len() as u64 / 16;
        }
        self.wake(self.transact_groups[group_slot].retry);
    }

    /// False if it was not a member.
    pub fn leave_group(&mut self, slot: u32, group: u32) -> bool {
        let Some(index) = self.membership(slot, group) else { return false };
        let membership = self.transacts.extras_mut(slot).groups.remove(index);
        self.end_membership(membership);
        true
    }

    pub(super) fn leave_groups(&mut self, slot: u32) {
        while self.transacts[slot].extras != NONE
            && let Some(membership) = self.transacts.extras_mut(slot).groups.pop()
        {
            self.end_membership(membership);
        }
    }

    fn end_membership(&mut self, (group, node): (u32, u32)) {
        let group = &mut self.transact_groups[group];
        group.members.remove(&mut group.nodes, node);
        group.spare_nodes.push(node);
        group.size -= 1;
        let retry = group.retry;
        self.wake(retry);
    }
}

//! User chains. While all members were linked by one rule and their keys cannot change, the chain is kept sorted by
//! those keys. Otherwise it is a list, which a keyed LINK scans as GPSS World does.

use super::scouting::fetch_transact;
use super::{Content, Floor, Place, Transact};
use crate::engine::chains::{List, NONE, Rank, SortedChain};
use crate::engine::program::Program;

/// The LINK block whose operand B gave the keys.
type KeyRule = u32;

#[derive(Clone, Debug)]
pub(in crate::engine) struct UserChain {
    pub content: Content,
    link_indicator: bool,
    /// With a rule the members are in `sorted`, and with none in `list`.
    rule: Option<KeyRule>,
    list: List,
    sorted: SortedChain,
    pub retry: u32,
}

impl Default for UserChain {
    fn default() -> Self {
        let (content, list, sorted) = Default::default();
        Self { content, link_indicator: false, rule: None, list, sorted, retry: NONE }
    }
}

/// A place in a chain that is not changed meanwhile.
pub(in crate::engine) enum Cursor {
    List(u32),
    Sorted((usize, usize)),
}

impl UserChain {
    pub(super) fn empty(&mut self) {
        *self = Self { retry: self.retry, ..Self::default() };
    }

    /// Whether it is empty, or sorted by the same operand B as that of this LINK.
    #[inline(always)]
    pub fn takes_key(&self, program: &Program, link: KeyRule) -> bool {
        #[cold]
        #[inline(never)]
        fn order_alike(program: &Program, first: u32, second: u32) -> bool {
            let order = |number| program.block(number).map(|link| &link.operands[1]);
            order(first) == order(second)
        }
        self.rule == Some(link)
            || self.content.now == 0
            || self.rule.is_some_and(|rule| order_alike(program, rule, link))
    }

    pub fn members<'a>(&'a self, pool: &'a [Transact]) -> impl Iterator<Item = u32> {
        self.list.iter(pool).chain(self.sorted.iter())
    }

    pub fn front(&mut self) -> Cursor {
        self.sorted.settle();
        if self.rule.is_some() { Cursor::Sorted((0, 0)) } else { Cursor::List(self.list.head) }
    }

    #[inline]
    pub fn next(&self, pool: &[Transact], cursor: &mut Cursor) -> Option<u32> {
        match cursor {
            Cursor::List(slot) => Some(std::mem::replace(slot, pool.get(*slot as usize)?.links.after)),
            Cursor::Sorted(position) => self.sorted.next(position),
        }
    }

    /// The member that is likely to leave next, or `NONE`.
    #[inline(always)]
    fn likely_next(&self) -> u32 {
        if self.rule.is_some() { self.sorted.likely_first() } else { self.list.head }
    }

    #[inline(never)]
    pub fn pop_front(&mut self, pool: &mut [Transact]) -> Option<u32> {
        if self.rule.is_none() {
            return self.list.pop_front(pool);
        }
        let member = self.sorted.pop_front();
        // They leave in no order of memory, so this pays well short of a crowd.
        fetch_transact(pool, self.sorted.likely_first());
        member
    }

    pub fn pop_back(&mut self, pool: &mut [Transact]) -> Option<u32> {
        if self.rule.is_some() {
            return self.sorted.pop_back();
        }
        let last = (!self.list.is_empty()).then_some(self.list.tail)?;
        self.list.remove(pool, last);
        Some(last)
    }

    pub fn remove(&mut self, pool: &mut [Transact], slot: u32) {
        let Transact { key, ticket, .. } = pool[slot as usize];
        if self.rule.is_some() {
            self.sorted.remove(Rank::new(key, ticket, slot))
        } else {
            self.list.remove(pool, slot)
        }
    }

    /// Turns a sorted chain into a list in the same order.
    #[inline(always)]
    pub fn forget_keys(&mut self, pool: &mut [Transact]) {
        if self.rule.take().is_some() {
            self.unsort(pool);
        }
    }

    #[cold]
    #[inline(never)]
    fn unsort(&mut self, pool: &mut [Transact]) {
        while let Some(slot) = self.sorted.pop_front() {
            self.list.push_back(pool, slot);
        }
    }
}

impl Floor<'_> {
    /// Sets the link indicator, and tells whether it was on.
    #[inline(always)]
    pub fn set_link_indicator(&mut self, chain: u32) -> bool {
        std::mem::replace(&mut self.user_chains[chain].link_indicator, true)
    }

    /// Links a transact in front of `successor`, or at the back if that is `NONE`.
    #[inline(always)]
    pub fn link_before(&mut self, slot: u32, chain: u32, successor: u32) {
        let entity = &mut self.user_chains[chain];
        entity.forget_keys(self.pool);
        entity.list.insert(self.pool, slot, successor);
        self.note_linked(slot, chain);
    }

    #[inline(always)]
    pub fn link_in_front(&mut self, slot: u32, chain: u32) {
        let entity = &mut self.user_chains[chain];
        entity.forget_keys(self.pool);
        self.link_before(slot, chain, self.user_chains[chain].list.head);
    }

    /// The chain must be empty, or sorted by a rule like this one.
    #[inline(always)]
    pub fn link_by_key(&mut self, slot: u32, chain: u32, rule: KeyRule, key: f64) {
        let ticket = self.next_ticket();
        let transact = self.transact(slot);
        (transact.key, transact.ticket) = (key, ticket);
        let entity = &mut self.user_chains[chain];
        entity.rule = Some(rule);
        entity.sorted.insert(Rank::new(key, ticket, slot));
        self.note_linked(slot, chain);
    }

    #[inline(always)]
    fn note_linked(&mut self, slot: u32, chain: u32) {
        self.transact(slot).place = Place::UserChain(chain);
        let chain = &mut self.user_chains[chain];
        chain.content.add(*self.clock, 1);
        let retry = chain.retry;
        self.wake(retry);
    }

    #[inline(always)]
    pub(super) fn note_unlinked(&mut self, chain: u32) {
        let chain = &mut self.user_chains[chain];
        chain.content.remove(*self.clock, 1);
        let retry = chain.retry;
        self.wake(retry);
    }

    /// UNLINK: sends on up to `limit` members as `take` removes them, and tells whether there was any.
    #[inline(always)]
    pub fn unlink(
        &mut self,
        chain: u32,
        limit: u32,
        (by, to): (u32, u32),
        mut take: impl FnMut(&mut UserChain, &mut [Transact]) -> Option<u32>,
    ) -> bool {
        let entity = &mut self.user_chains[chain];
        entity.link_indicator &= entity.content.now > 0;
        let mut count = 0;
        while count < limit
            && let Some(slot) = take(&mut self.user_chains[chain], self.pool)
        {
            if self.scout().sees_crowd() {
                std::hint::cold_path();
                self.scout().fetch(self.user_chains[chain].likely_next());
            }
            self.send(slot, by, to);
            count += 1;
        }
        let entity = &mut self.user_chains[chain];
        entity.content.remove(*self.clock, count);
        let retry = entity.retry;
        self.wake(retry);
        count > 0
    }
}

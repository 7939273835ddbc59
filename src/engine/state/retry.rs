//! Retry chains, on which waiting costs nothing.
//!
//! GPSS World wakes every transact on a chain and retests them one by one. Here, waiters that stand next to each
//! other with one priority, and share a condition that does not depend on the transact, form a *cohort*. A cohort is
//! one item of a retry chain and is spliced onto the current events chain whole. When one transact fails such a
//! condition, a cohort that is next to move would fail it too, one by one, with nothing changing in between; so it
//! goes back to sleep untested. Every transact ends up exactly where the plain rule would put it.

use smallvec::SmallVec;

use super::{Floor, Fuel, Place, State, Transact};
use crate::engine::chains::{Line, List, NONE, Slots};
use crate::engine::program::Program;
use crate::language::{BlockKind, EntityKind};

/// Something that has a retry chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::engine) enum Subject {
    /// By slot; a block by its number, and a user variable by its name's index.
    Entity(EntityKind, u32),
    Clock,
}

#[derive(Clone, Debug)]
struct Cohort {
    /// Empty for a cohort that is not in use. Once woken, a stretch of the current events chain.
    members: List,
    /// The block whose condition they share; `NONE` for a waiter with a condition of its own.
    condition: u32,
    /// Tells its present places on the chains from those of its earlier sleeps. 0 while it is awake.
    sleep: u64,
    chains: SmallVec<u32, 4>,
}

#[derive(Clone, Debug)]
struct Chain {
    subject: Subject,
    /// Cohorts and their sleeps, oldest first. An entry whose cohort was woken by another chain is dropped later.
    entries: Vec<(u32, u64)>,
    /// The condition and priority with which the last waiter came, and the cohort that it joined, if that is on this
    /// chain alone and still asleep. The next such waiter joins it with no more ado.
    latest: (u64, u32),
}

/// No waiter has the lowest priority of all.
const NO_LATEST: (u64, u32) = (kind(NONE, i32::MIN), NONE);

/// A condition and a priority, to be compared at once.
const fn kind(condition: u32, priority: i32) -> u64 {
    (priority as u32 as u64) << 32 | condition as u64
}

#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct RetryChains {
    chains: Slots<Chain>,
    cohorts: Slots<Cohort>,
    spare_cohorts: Vec<u32>,
    sleeps: u64,
    clock_chain: Option<u32>,
    /// Each waiter is retested by itself: an ALTER has changed one, or the run takes no shortcuts.
    is_disbanded: bool,
}

impl RetryChains {
    pub fn watches_clock(&self) -> bool {
        self.clock_chain.is_some()
    }

    pub fn is_woken(&self, cohort: u32) -> bool {
        self.cohorts[cohort].sleep == 0
    }

    /// How many transacts are on each chain. Those woken but not yet retested still count.
    pub fn lengths(&self, pool: &[Transact]) -> Vec<u64> {
        let mut lengths = vec![0; self.chains.len()];
        for cohort in self.cohorts.iter() {
            let size = cohort.members.iter(pool).count() as u64;
            cohort.chains.iter().for_each(|&chain| lengths[chain as usize] += size);
        }
        lengths
    }

    /// What a waiter waits on.
    pub fn subjects_of(&self, pool: &[Transact], slot: u32) -> impl Iterator<Item = Subject> {
        let cohort = self.cohorts.iter().find(|cohort| cohort.members.iter(pool).any(|member| member == slot));
        cohort.into_iter().flat_map(|cohort| &cohort.chains).map(|&chain| self.chains[chain].subject)
    }

    /// Forgets every waiter. The entities keep their chains.
    pub fn clear(&mut self) {
        self.chains.iter_mut().for_each(|chain| (chain.entries, chain.latest) = (Vec::new(), NO_LATEST));
        self.cohorts.clear();
        self.spare_cohorts.clear();
    }

    pub fn size_in_bytes(&self) -> usize {
        let chains: usize = self.chains.iter().map(|chain| size_of_val(chain) + size_of_val(&chain.entries[..])).sum();
        chains + self.cohorts.iter().map(|cohort| size_of_val(cohort) + cohort.chains.len() * 4).sum::<usize>()
    }

    fn add(&mut self, cohort: Cohort) -> u32 {
        match self.spare_cohorts.pop() {
            Some(index) => {
                self.cohorts[index] = cohort;
                index
            }
            None => {
                self.cohorts.push(cohort);
                self.cohorts.len() as u32 - 1
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn retire(&mut self, index: u32) {
        let cohort = &mut self.cohorts[index];
        (cohort.members, cohort.sleep) = (List::default(), 0);
        self.spare_cohorts.push(index);
    }

    /// The head of a cohort has been taken off its chain.
    #[inline(always)]
    pub(super) fn leave_front(&mut self, pool: &mut [Transact], index: u32, slot: u32) {
        let members = &mut self.cohorts[index].members;
        if members.tail == slot {
            return self.retire(index);
        }
        members.head = pool[slot as usize].links.after;
        pool[members.head as usize].place = Place::Retry(index);
    }

    /// The cohort that is asleep at the back of all these chains and on no other.
    #[inline(always)]
    fn last_asleep(&self, chains: &[u32]) -> Option<u32> {
        let last = |&chain: &u32| self.chains[chain].entries.last().copied();
        let (first, others) = chains.split_first()?;
        let entry @ (index, sleep) = last(first)?;
        let cohort = &self.cohorts[index];
        let is_last = cohort.sleep == sleep && others.iter().all(|chain| last(chain) == Some(entry));
        (is_last && cohort.chains.len() == chains.len()).then_some(index)
    }

    /// A new cohort, asleep at the back of these chains.
    #[inline(never)]
    fn found(&mut self, condition: u32, chains: &[u32]) -> u32 {
        self.sleeps += 1;
        let sleep = self.sleeps;
        let index = self.add(Cohort { members: List::default(), condition, sleep, chains: SmallVec::new() });
        for &chain in chains {
            self.cohorts[index].chains.push(chain);
            let entries = &mut self.chains[chain].entries;
            if entries.len() == entries.capacity() {
                entries.retain(|&(cohort, sleep)| self.cohorts[cohort].sleep == sleep);
                entries.reserve(entries.len());
            }
            entries.push((index, sleep));
        }
        index
    }

    /// The cohort at the back of these chains, if a waiter is like its members, or else a new one.
    #[inline(never)]
    fn cohort_to_join(
        &mut self,
        (pool, program): (&[Transact], &Program),
        chains: &[u32],
        condition: u32,
        priority: i32,
    ) -> u32 {
        let condition = if self.is_disbanded { NONE } else { condition };
        let index = match self.last_asleep(chains) {
            Some(last) if self.cohorts[last].is_like(pool, program, condition, priority) => last,
            _ => self.found(condition, chains),
        };
        let latest =
            if chains.len() == 1 && condition != NONE { (kind(condition, priority), index) } else { NO_LATEST };
        chains.iter().for_each(|&chain| self.chains[chain].latest = latest);
        index
    }

    /// Adds to a cohort that has just been refused the like cohorts that are next to move.
    #[cold]
    #[inline(never)]
    fn refuse_followers(&mut self, pool: &mut [Transact], current_events: &mut Line, program: &Program, index: u32) {
        while let Some(&Transact { place: Place::Retry(next), .. }) = pool.get(current_events.head() as usize)
            && let (refused, followers) = (&self.cohorts[index], &self.cohorts[next])
            && followers.is_like(pool, program, refused.condition, refused.priority(pool))
            && followers.chains.iter().eq(&refused.chains)
        {
            let followers = followers.members;
            current_events.cut_front(pool, followers.tail);
            self.cohorts[index].members.append(pool, followers);
            pool[followers.tail as usize].place = Place::Retry(index);
            self.retire(next);
        }
    }

    #[cold]
    #[inline(never)]
    fn wake(&mut self, chain: u32, pool: &mut [Transact], current_events: &mut Line, fuel: &mut Fuel) {
        let chain = &mut self.chains[chain];
        chain.latest = NO_LATEST;
        for (index, sleep) in chain.entries.drain(..) {
            let cohort = &mut self.cohorts[index];
            if cohort.sleep == sleep {
                cohort.sleep = 0;
                let head = &mut pool[cohort.members.head as usize];
                let priority = head.file(head.place);
                current_events.append(pool, cohort.members, priority);
                // They may outrank the moving transact.
                fuel.interrupt();
            }
        }
    }
}

impl Cohort {
    #[inline(always)]
    fn priority(&self, pool: &[Transact]) -> i32 {
        pool[self.members.tail as usize].filed_priority
    }

    #[inline(always)]
    fn is_like(&self, pool: &[Transact], program: &Program, condition: u32, priority: i32) -> bool {
        condition != NONE && is_alike(program, self.condition, condition) && self.priority(pool) == priority
    }
}

/// Whether two blocks refuse under the same condition.
#[inline(always)]
fn is_alike(program: &Program, first: u32, second: u32) -> bool {
    #[inline(never)]
    fn have_same_text(program: &Program, first: u32, second: u32) -> bool {
        program.block(first).zip(program.block(second)).is_some_and(|(first, second)| {
            matches!(first.kind, BlockKind::Gate | BlockKind::Test)
                && (first.kind, first.operator, &first.operands) == (second.kind, second.operator, &second.operands)
        })
    }
    first == second || have_same_text(program, first, second)
}

impl Floor<'_> {
    /// Puts a refused transact at the back of these chains, which are in ascending order. `condition` is the block
    /// that refused it if any transact would have been refused, and `NONE` otherwise.
    #[inline(always)]
    pub fn put_to_sleep(&mut self, program: &Program, slot: u32, chains: &[u32], condition: u32) {
        let priority = self.transact(slot).priority;
        let index = match *chains {
            [chain] if self.retry.chains[chain].latest.0 == kind(condition, priority) => {
                self.retry.chains[chain].latest.1
            }
            _ => {
                std::hint::cold_path();
                // Such retests are the only ones that there can be very many of.
                self.audit.work += 1;
                if self.audit.is_due() {
                    self.call_for_attention();
                }
                self.retry.cohort_to_join((self.pool, program), chains, condition, priority)
            }
        };
        self.transact(slot).file(Place::Retry(index));
        self.retry.cohorts[index].members.push_back(self.pool, slot);
        if !self.current_events.is_empty() {
            self.retry.refuse_followers(self.pool, self.current_events, program, index);
        }
    }

    /// Moves the waiters of a chain to the current events chain. `NONE` is the chain that nobody has ever been on.
    #[inline(always)]
    pub fn wake(&mut self, chain: u32) {
        if chain != NONE {
            self.retry.wake(chain, self.pool, self.current_events, self.fuel);
        }
    }
}

impl State {
    /// The retry chain of a subject, made if need be.
    pub fn retry_chain(&mut self, subject: Subject) -> u32 {
        let fresh = self.retry.chains.len() as u32;
        let chain = match subject {
            Subject::Clock => self.retry.clock_chain.get_or_insert(NONE),
            Subject::Entity(kind, slot) => match (kind, slot) {
                (EntityKind::Facility, slot) => &mut self.facilities[slot].retry,
                (EntityKind::Storage, slot) => &mut self.storages[slot].retry,
                (EntityKind::Queue, slot) => &mut self.queues[slot].retry,
                (EntityKind::Table, slot) => &mut self.tables[slot].retry,
                (EntityKind::UserChain, slot) => &mut self.user_chains[slot].retry,
                (EntityKind::LogicSwitch, slot) => &mut self.switches[slot].retry,
                (EntityKind::Savevalue, slot) => &mut self.savevalues[slot].retry,
                (EntityKind::Matrix, slot) => &mut self.matrices[slot].retry,
                (EntityKind::TransactGroup, slot) => &mut self.transact_groups[slot].retry,
                (EntityKind::NumericGroup, slot) => &mut self.numeric_groups[slot].retry,
                (EntityKind::Block, number) => &mut self.blocks[number].retry,
                (_, name) => &mut self.names[name as usize].retry,
            },
        };
        if *chain != NONE {
            return *chain;
        }
        *chain = fresh;
        self.retry.chains.push(Chain { subject, entries: Vec::new(), latest: NO_LATEST });
        if matches!(subject, Subject::Entity(EntityKind::Block, _)) {
            (self.watches_blocks, self.needs_attention) = (true, true);
        }
        self.update_horizon();
        fresh
    }

    #[inline(always)]
    pub fn wake(&mut self, chain: u32) {
        self.floor().wake(chain);
    }

    pub fn wake_clock_watchers(&mut self) {
        self.wake(self.retry.clock_chain.unwrap_or(NONE));
    }

    /// Takes any waiter off its chains. `index` may be out of date, if it is neither first nor last in its cohort.
    pub(super) fn leave_cohort(&mut self, index: u32, slot: u32) {
        let Transact { links, filed_priority, .. } = self.transacts[slot];
        let Cohort { members, sleep, .. } = self.retry.cohorts[index];
        let pool = &mut self.transacts.items;
        if slot != members.head && slot != members.tail {
            return links.close_gap(pool);
        }
        if sleep == 0 {
            self.current_events.remove(pool, slot, filed_priority);
        } else {
            members.clone().remove(pool, slot);
            let RetryChains { cohorts, chains, .. } = &mut self.retry;
            cohorts[index].chains.iter().for_each(|&chain| chains[chain].latest = NO_LATEST);
        }
        if slot == members.head {
            return self.retry.leave_front(pool, index, slot);
        }
        self.retry.cohorts[index].members.tail = links.before;
        self.transacts[links.before].place = Place::Retry(index);
    }

    /// Makes every waiter a cohort of its own, for good.
    pub fn disband_cohorts(&mut self) {
        if std::mem::replace(&mut self.retry.is_disbanded, true) {
            return;
        }
        let mut cohorts = std::mem::take(&mut self.retry.cohorts);
        self.retry.clear();
        cohorts.sort_by_key(|cohort| cohort.sleep);
        for cohort in cohorts.drain(..) {
            for slot in cohort.members.iter(&self.transacts.items).collect::<Vec<_>>() {
                let index = if cohort.sleep == 0 {
                    self.retry.add(Cohort { condition: NONE, ..cohort.clone() })
                } else {
                    self.transacts[slot].links.after = NONE;
                    self.retry.found(NONE, &cohort.chains)
                };
                self.retry.cohorts[index].members = List { head: slot, tail: slot };
                self.transacts[slot].place = Place::Retry(index);
            }
        }
    }
}

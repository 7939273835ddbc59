//! Lists threaded through their members, so that joining, leaving and splicing take no time and no memory.

use std::collections::BTreeMap;

use super::NONE;

#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Links {
    /// Not kept up for the head of a list.
    pub before: u32,
    pub after: u32,
}

impl Links {
    pub const LOOSE: Self = Self { before: NONE, after: NONE };

    /// Takes out a member that is neither the head nor the tail of its list.
    pub fn close_gap(self, pool: &mut [impl Linked]) {
        pool[self.before as usize].links_mut().after = self.after;
        pool[self.after as usize].links_mut().before = self.before;
    }
}

pub(in crate::engine) trait Linked {
    fn links(&self) -> Links;
    fn links_mut(&mut self) -> &mut Links;
}

#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct List {
    pub head: u32,
    /// Means nothing while the list is empty.
    pub tail: u32,
}

impl Default for List {
    fn default() -> Self {
        Self { head: NONE, tail: NONE }
    }
}

impl List {
    #[inline(always)]
    pub fn of(pool: &mut [impl Linked], member: u32) -> Self {
        pool[member as usize].links_mut().after = NONE;
        Self { head: member, tail: member }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.head == NONE
    }

    #[inline(always)]
    pub fn push_back(&mut self, pool: &mut [impl Linked], member: u32) {
        let alone = Self::of(pool, member);
        self.append(pool, alone);
    }

    pub fn push_front(&mut self, pool: &mut [impl Linked], member: u32) {
        let others = std::mem::replace(self, Self::of(pool, member));
        if !others.is_empty() {
            self.append(pool, others);
        }
    }

    /// `others` must not be empty.
    #[inline(always)]
    pub fn append(&mut self, pool: &mut [impl Linked], others: Self) {
        if self.is_empty() { *self = others } else { self.extend(pool, others) }
    }

    /// Neither list may be empty.
    #[inline(always)]
    fn extend(&mut self, pool: &mut [impl Linked], others: Self) {
        let last = std::mem::replace(&mut self.tail, others.tail);
        pool[others.head as usize].links_mut().before = last;
        pool[last as usize].links_mut().after = others.head;
    }

    /// Puts `member` in front of `successor`, or at the back if that is `NONE`.
    pub fn insert(&mut self, pool: &mut [impl Linked], member: u32, successor: u32) {
        if successor == self.head {
            self.push_front(pool, member);
        } else if successor == NONE {
            self.push_back(pool, member);
        } else {
            let before = std::mem::replace(&mut pool[successor as usize].links_mut().before, member);
            pool[before as usize].links_mut().after = member;
            *pool[member as usize].links_mut() = Links { before, after: successor };
        }
    }

    #[inline(always)]
    pub fn pop_front(&mut self, pool: &[impl Linked]) -> Option<u32> {
        let member = self.head;
        self.head = pool.get(member as usize)?.links().after;
        Some(member)
    }

    pub fn remove(&mut self, pool: &mut [impl Linked], member: u32) {
        let links = pool[member as usize].links();
        if member == self.head {
            self.head = links.after;
        } else if member == self.tail {
            self.tail = links.before;
            pool[links.before as usize].links_mut().after = NONE;
        } else {
            links.close_gap(pool);
        }
    }

    /// From head to tail, even while it is a stretch of a longer list.
    pub fn iter<T: Linked>(self, pool: &[T]) -> impl Iterator<Item = u32> {
        let next = move |&member: &u32| (member != self.tail).then(|| pool[member as usize].links().after);
        std::iter::successors((!self.is_empty()).then_some(self.head), next)
    }
}

/// Members by descending priority, and in the order of their coming among equals.
#[derive(Clone, Debug)]
pub(in crate::engine) struct Line {
    /// Those of the highest priority. Most lines never have any others.
    front: List,
    /// Below every real priority while the line is empty.
    priority: i32,
    lower: BTreeMap<i32, List>,
}

impl Default for Line {
    fn default() -> Self {
        Self { front: List::default(), priority: i32::MIN, lower: BTreeMap::new() }
    }
}

impl Line {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.front.is_empty()
    }

    /// `NONE` if it is empty.
    #[inline(always)]
    pub fn head(&self) -> u32 {
        self.front.head
    }

    #[inline(always)]
    pub fn highest_priority(&self) -> i32 {
        self.priority
    }

    #[inline(always)]
    pub fn push_back(&mut self, pool: &mut [impl Linked], member: u32, priority: i32) {
        let alone = List::of(pool, member);
        self.append(pool, alone, priority);
    }

    /// `others` have one priority, and must not be empty.
    #[inline(always)]
    pub fn append(&mut self, pool: &mut [impl Linked], others: List, priority: i32) {
        if priority == self.priority {
            self.front.extend(pool, others);
        } else if self.is_empty() {
            (self.front, self.priority) = (others, priority);
        } else {
            self.append_to_other_level(pool, others, priority);
        }
    }

    #[cold]
    #[inline(never)]
    fn append_to_other_level(&mut self, pool: &mut [impl Linked], others: List, priority: i32) {
        self.level(priority).append(pool, others);
    }

    /// The list of one priority, which the caller must not leave empty.
    pub fn level(&mut self, priority: i32) -> &mut List {
        if priority < self.priority {
            return self.lower.entry(priority).or_default();
        }
        if priority > self.priority && !self.is_empty() {
            self.lower.insert(self.priority, std::mem::take(&mut self.front));
        }
        self.priority = priority;
        &mut self.front
    }

    #[inline(always)]
    pub fn pop_front(&mut self, pool: &[impl Linked]) -> Option<u32> {
        let member = self.front.pop_front(pool)?;
        self.refill();
        Some(member)
    }

    /// Cuts off the members up to and including `last`, which have one priority.
    pub fn cut_front(&mut self, pool: &mut [impl Linked], last: u32) {
        self.front.head = std::mem::replace(&mut pool[last as usize].links_mut().after, NONE);
        self.refill();
    }

    /// `priority` is the one under which it joined.
    pub fn remove(&mut self, pool: &mut [impl Linked], member: u32, priority: i32) {
        let level = self.level(priority);
        level.remove(pool, member);
        if level.is_empty() {
            self.lower.remove(&priority);
            self.refill();
        }
    }

    #[inline(always)]
    fn refill(&mut self) {
        if self.front.is_empty() {
            self.priority = i32::MIN;
            if !self.lower.is_empty() {
                self.promote();
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn promote(&mut self) {
        if let Some(level) = self.lower.pop_last() {
            (self.priority, self.front) = level;
        }
    }

    pub fn iter<T: Linked>(&self, pool: &[T]) -> impl Iterator<Item = u32> {
        std::iter::once(&self.front).chain(self.lower.values().rev()).flat_map(|level| level.iter(pool))
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    impl Linked for Links {
        fn links(&self) -> Links {
            *self
        }

        fn links_mut(&mut self) -> &mut Links {
            self
        }
    }

    #[test]
    fn a_line_keeps_the_order_of_a_sorted_vector() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let (mut line, mut pool, mut plain) = (Line::default(), Vec::new(), Vec::<(i32, u32)>::new());
        for _ in 0..5_000 {
            let (priority, member) = (random.random_range(-2..3), pool.len() as u32);
            pool.push(Links::LOOSE);
            match random.random_range(0..4) {
                0 => {
                    line.push_back(&mut pool, member, priority);
                    plain.insert(plain.partition_point(|other| other.0 >= priority), (priority, member));
                }
                1 => {
                    line.level(priority).push_front(&mut pool, member);
                    plain.insert(plain.partition_point(|other| other.0 > priority), (priority, member));
                }
                2 => assert_eq!(line.pop_front(&pool), (!plain.is_empty()).then(|| plain.remove(0).1)),
                _ if plain.is_empty() => {}
                _ => {
                    let (priority, member) = plain.remove(random.random_range(0..plain.len()));
                    line.remove(&mut pool, member, priority);
                }
            }
            assert!(line.iter(&pool).eq(plain.iter().map(|entry| entry.1)));
            assert_eq!(line.highest_priority(), plain.first().map_or(i32::MIN, |entry| entry.0));
        }
    }
}

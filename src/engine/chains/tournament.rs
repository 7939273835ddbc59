//! Future events, while there are few.
//!
//! Where a new event falls among the others is a matter of chance, so any search for its place makes the processor
//! guess wrong about once. Here nothing is searched for. Each event has a seat, and a *mark*: its time with the seat's
//! number in place of the last bits. The least mark of each row of seats is kept, and the least of those names the
//! next event. Events whose marks differ only in their seats are told apart by a slower look.

use super::future::Entry;
use super::set_bits;

const ROW: usize = 8;
const SEATS: usize = ROW * ROW;
const SEAT_BITS: u64 = SEATS as u64 - 1;
const VACANT: f64 = f64::INFINITY;

#[derive(Clone, Debug)]
pub(super) struct Tournament {
    marks: [[f64; ROW]; ROW],
    row_winners: [f64; ROW],
    winner: f64,
    entries: [Entry; SEATS],
    /// The order of their scheduling.
    tickets: [u64; SEATS],
    last_ticket: u64,
    /// A bit for each seat that may be taken.
    vacancies: u64,
}

impl Default for Tournament {
    fn default() -> Self {
        Self {
            marks: [[VACANT; ROW]; ROW],
            row_winners: [VACANT; ROW],
            winner: VACANT,
            entries: [Entry::default(); SEATS],
            tickets: [0; SEATS],
            last_ticket: 0,
            vacancies: u64::MAX,
        }
    }
}

/// One instruction, where `f64::min` takes several to allow for NaN.
#[inline(always)]
fn lesser(first: f64, second: f64) -> f64 {
    if first < second { first } else { second }
}

/// One by one. A wider load would have to wait for the store that has just been made.
#[inline(always)]
fn least(marks: &[f64; ROW]) -> f64 {
    marks[1..].iter().fold(marks[0], |least, &mark| lesser(least, mark))
}

/// The latest time that a mark may stand for.
#[inline(always)]
fn bound(mark: f64) -> u64 {
    mark.to_bits() | SEAT_BITS
}

/// Whether marks may not tell these times apart.
#[inline(always)]
pub(super) fn are_close(first: u64, second: u64) -> bool {
    first ^ second <= SEAT_BITS
}

impl Tournament {
    #[inline(always)]
    pub fn has_vacancy(&self) -> bool {
        self.vacancies != 0
    }

    /// Whether a seat beyond the first three is taken, as all are in a closed one. Among so many, a new event is
    /// seldom the next.
    #[inline(always)]
    pub fn is_busy(&self) -> bool {
        self.vacancies < !0b111
    }

    /// There must be a vacancy.
    #[inline(always)]
    pub fn push(&mut self, entry: Entry) {
        let seat = self.vacancies.trailing_zeros() as usize % SEATS;
        self.vacancies &= self.vacancies - 1;
        self.last_ticket += 1;
        (self.entries[seat], self.tickets[seat]) = (entry, self.last_ticket);
        self.enter(seat, f64::from_bits(entry.key & !SEAT_BITS | seat as u64));
    }

    #[inline(always)]
    fn enter(&mut self, seat: usize, mark: f64) {
        self.marks.as_flattened_mut()[seat] = mark;
        self.row_winners[seat / ROW] = lesser(mark, self.row_winners[seat / ROW]);
        self.winner = lesser(mark, self.winner);
    }

    #[inline(always)]
    fn vacate(&mut self, seat: usize) {
        self.marks.as_flattened_mut()[seat] = VACANT;
        self.vacancies |= 1 << seat;
        if self.vacancies == u64::MAX {
            (self.row_winners[seat / ROW], self.winner) = (VACANT, VACANT);
        } else {
            self.row_winners[seat / ROW] = least(&self.marks[seat / ROW]);
            self.winner = least(&self.row_winners);
        }
    }

    /// Whether every event is sure to be after this time.
    #[inline(always)]
    pub fn is_after(&self, time: f64) -> bool {
        (bound(time) as i64) < self.winner.to_bits() as i64
    }

    /// Whether the next event is sure to be before `horizon`.
    #[inline(always)]
    pub fn has_event_before(&self, horizon: f64) -> bool {
        bound(self.winner) < horizon.to_bits()
    }

    /// The next event, if it is clearly the only one at its time. There must be one.
    #[inline(always)]
    pub fn pop_lone(&mut self) -> Option<Entry> {
        let mark = self.winner;
        let seat = (mark.to_bits() & SEAT_BITS) as usize;
        self.vacate(seat);
        if are_close(self.winner.to_bits(), mark.to_bits()) {
            std::hint::cold_path();
            self.vacancies &= !(1 << seat);
            self.enter(seat, mark);
            return None;
        }
        Some(self.entries[seat])
    }

    /// Takes all the events of the earliest time, in the order of their scheduling.
    pub fn pop_batch(&mut self, batch: &mut Vec<u32>) -> Option<f64> {
        let key = self.seats().map(|seat| self.entries[seat].key).min()?;
        batch.extend(self.seats().filter(|&seat| self.entries[seat].key == key).map(|seat| seat as u32));
        batch.sort_unstable_by_key(|&seat| self.tickets[seat as usize]);
        for member in batch {
            let seat = *member as usize;
            *member = self.entries[seat].transact;
            self.vacate(seat);
        }
        Some(f64::from_bits(key))
    }

    pub fn cancel(&mut self, entry: Entry) {
        if let Some(seat) = self.seats().find(|&seat| self.entries[seat] == entry) {
            self.vacate(seat);
        }
    }

    /// Those that are taken.
    fn seats(&self) -> impl Iterator<Item = usize> + use<> {
        set_bits(!self.vacancies)
    }

    pub fn in_order(&self) -> Vec<Entry> {
        let mut seats: Vec<usize> = self.seats().collect();
        seats.sort_unstable_by_key(|&seat| (self.entries[seat].key, self.tickets[seat]));
        seats.into_iter().map(|seat| self.entries[seat]).collect()
    }

    /// One that is not in use. It has no vacancy, and is sure of nothing.
    pub fn closed() -> Self {
        Self { vacancies: 0, winner: f64::NEG_INFINITY, ..Self::default() }
    }
}

//! The count of block entries that the scheduler may still make.
//!
//! It is the one thing tested after each block. Whatever else could stop the moving transact makes it run low for a
//! moment, so that nothing more has to be tested in the common case.

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::engine) struct Fuel {
    /// One short of what is at hand, so that its sign tells when it is low.
    tank: i64,
    reserve: i64,
}

impl Fuel {
    pub fn new(steps: u32) -> Self {
        Self { tank: i64::from(steps) - 1, reserve: 0 }
    }

    #[inline(always)]
    pub fn burn(&mut self) {
        self.tank -= 1;
    }

    #[inline(always)]
    pub fn is_low(self) -> bool {
        self.tank < 0
    }

    pub fn left(self) -> u32 {
        (self.tank + 1 + self.reserve) as u32
    }

    /// Makes it low until it is refilled.
    #[inline(always)]
    pub fn interrupt(&mut self) {
        self.reserve += std::mem::replace(&mut self.tank, -1) + 1;
    }

    /// Tells whether there is any left.
    #[inline(always)]
    pub fn refill(&mut self) -> bool {
        self.tank += std::mem::take(&mut self.reserve);
        !self.is_low()
    }
}

//! The count of block entries that the scheduler may still make.
//!
//! It is the one thing tested after each block. Whatever else could stop the moving transact makes it run low for a
//! moment, so that nothing more has to be tested in the common case.

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::engine) struct Fuel {
    tank: u64,
    reserve: u64,
}

impl Fuel {
    pub fn new(steps: u64) -> Self {
        Self { tank: steps, reserve: 0 }
    }

    #[inline(always)]
    pub fn burn(&mut self) {
        self.tank -= 1;
    }

    #[inline(always)]
    pub fn is_low(self) -> bool {
        self.tank == 0
    }

    pub fn left(self) -> u64 {
        self.tank + self.reserve
    }

    /// Makes it run low at the next entry.
    #[inline(always)]
    pub fn interrupt(&mut self) {
        let spare = self.tank.saturating_sub(1);
        (self.tank, self.reserve) = (self.tank - spare, self.reserve + spare);
    }

    /// Tells whether there is any left.
    #[inline(always)]
    pub fn refill(&mut self) -> bool {
        *self = Self::new(self.left());
        !self.is_low()
    }
}

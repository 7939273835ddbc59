//! How fast a run is played: notches from one block a second up to the engine's own speed.

/// Blocks a second at each notch below full speed.
const RATES: [f32; 16] = [1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 10.0, 15.0, 25.0, 50.0, 100.0, 300.0, 1e3, 1e4, 1e5, 1e6];

/// Above this many blocks a second the eye cannot follow a single move, so traffic is shown instead.
pub const FASTEST_ANIMATED: f32 = 25.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Speed(usize);

impl Speed {
    pub const FULL: Self = Self(RATES.len());

    pub fn from_notch(notch: usize) -> Self {
        Self(notch).min(Self::FULL)
    }

    /// The slowest notch that is at least this fast, short of full speed.
    pub fn at_least(blocks_per_second: f32) -> Self {
        Self(RATES.partition_point(|&rate| rate < blocks_per_second).min(RATES.len() - 1))
    }

    pub fn notch(self) -> usize {
        self.0
    }

    pub fn faster(self) -> Self {
        Self::from_notch(self.0 + 1)
    }

    pub fn slower(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    /// `None` at full speed.
    pub fn blocks_per_second(self) -> Option<f32> {
        RATES.get(self.0).copied()
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self::at_least(6.0)
    }
}

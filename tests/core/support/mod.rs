//! Shared by the tests.

use proptest::test_runner::{Config, RngSeed};

/// Property tests run the same cases every time and leave no files behind.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1961), failure_persistence: None, ..Config::default() }
}

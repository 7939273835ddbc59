//! The engine module.

pub mod random;
pub mod results;

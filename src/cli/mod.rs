//! The cli module.

pub mod sweep;

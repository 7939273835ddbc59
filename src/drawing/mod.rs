//! The drawing module.

pub mod chart;
pub mod run;

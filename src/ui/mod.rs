//! The ui module.

pub mod canvas;
pub mod experiment;
pub mod export;
pub mod palette;
pub mod report;
pub mod run;

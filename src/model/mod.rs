//! The model module.

pub mod edit;
pub mod experiment;

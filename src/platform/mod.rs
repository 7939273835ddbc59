//! The platform module.

pub mod desktop;

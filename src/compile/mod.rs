//! The compile module.

//! The layout module.

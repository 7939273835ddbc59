//! The checks module.

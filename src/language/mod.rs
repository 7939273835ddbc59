//! The language module.

//! The editor module.

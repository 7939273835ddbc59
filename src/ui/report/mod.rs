//! The report view.

//! The export view.

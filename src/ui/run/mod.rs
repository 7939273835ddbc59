//! The run view.

//! Saved experiments.

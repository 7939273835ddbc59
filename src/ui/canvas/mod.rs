//! The canvas view.

//! The palette view.

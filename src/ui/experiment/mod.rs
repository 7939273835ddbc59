//! The experiment view.

//! gpss sweep.

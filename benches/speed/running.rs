//! Speed of running.

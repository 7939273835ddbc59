//! Speed of experiments.

//! Statistics on plain numbers: confidence intervals, analysis of variance and queueing formulas.
//!
//! Knows nothing of GPSS.

mod anova;
mod queueing;
mod sample;

pub use anova::{Anova, AnovaError, Effect, Observation, SIGNIFICANCE, Variation, anova};
pub use queueing::{MAX_PLACES, QueueingSystem, SteadyState};
pub use sample::{CONFIDENCE, Interval, Sample};

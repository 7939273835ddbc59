//! Experiments: their statistics, their runs, their charts and the hand-in document.

mod statistics;

//! The simulator: GPSS World's scheduler, blocks and commands. It knows nothing of the document or of positions.
//!
//! A [`Program`] is what the compiler makes, and a [`Simulation`] is one run of it. Inside, `state` is the plain data
//! of a run, `evaluate` gives operands their values, `blocks` and `commands` hold the rules, and `scheduler` applies
//! them, by way of a block's `quick` form where it has one. A [`View`] looks at a run without changing it.

mod blocks;
mod chains;
mod code;
mod commands;
mod evaluate;
mod fault;
mod host;
mod integration;
mod limits;
mod manual;
mod observer;
mod outcome;
pub(crate) mod program;
mod quick;
pub mod random;
pub mod results;
mod scheduler;
mod simulation;
mod state;
pub(crate) mod translate;
mod value;
mod view;
mod way;

pub use host::{FileFault, Host, NoHost};
pub use limits::*;
pub use observer::{Event, Observer};
pub use outcome::{ErrorStop, Output, Status, StopCause};
pub use program::Program;
pub use simulation::Simulation;
pub use view::{BlockCounts, FacilityView, StorageView, TransactView, UserChainView, View, Watch, Whereabouts};

//! What only the window needs from the system: file dialogs, crash recovery and background work.

#[cfg(feature = "gui")]
pub mod dialogs;
mod job;
pub mod recovery;

pub use job::{Job, JobState};

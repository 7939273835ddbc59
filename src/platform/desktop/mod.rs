//! What only the window needs from the system: file dialogs, recent files, crash recovery and background work.

#[cfg(feature = "gui")]
pub mod dialogs;
mod job;
pub mod recent;
pub mod recovery;

pub use job::{Job, JobState};

//! Everything that touches the file system or the desktop. The command line and the window share it.

pub mod desktop;
mod files;
mod folder;

pub use files::{MAX_FILE_BYTES, open, open_input, read, save, write_failure};
pub use folder::ModelFolder;

/// The local date and time.
pub fn now() -> jiff::civil::DateTime {
    jiff::ZonedDateTime::now().datetime()
}

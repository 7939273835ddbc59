//! What a simulation needs from the world outside: data files and the date.

use crate::diagnostic::Message;

/// Why a data file could not be read or written.
#[derive(Clone, Debug, PartialEq)]
pub enum FileFault {
    /// The system failed. The model gets an error code and goes on.
    Failed,
    /// The model may not touch this file. The run stops with this message.
    Refused(Message),
}

/// The engine touches no file and reads no clock but through this.
pub trait Host {
    /// The whole text of a data file; `None` if there is no such file.
    fn read(&mut self, name: &str) -> Result<Option<String>, FileFault>;

    /// Replaces a data file.
    fn write(&mut self, name: &str, text: &str) -> Result<(), FileFault>;

    /// The value of `Datetime()`.
    fn date_time(&mut self) -> String;

    /// Asked now and then during a long PLUS call made by a block, which cannot be suspended. `true` ends the call
    /// with an error stop.
    fn is_cancelled(&mut self) -> bool {
        false
    }
}

/// A host with no files and no calendar.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoHost;

impl Host for NoHost {
    fn read(&mut self, _name: &str) -> Result<Option<String>, FileFault> {
        Ok(None)
    }

    fn write(&mut self, _name: &str, _text: &str) -> Result<(), FileFault> {
        Err(FileFault::Failed)
    }

    fn date_time(&mut self) -> String {
        String::new()
    }
}

//! The world as a run in the window meets it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::SyncSender;

use crate::diagnostic::Message;
use crate::engine::{FileFault, Host};
use crate::platform::ModelFolder;

/// How the window reaches a run that is inside a long PLUS call.
#[derive(Default)]
pub struct Signals {
    /// Ends the present call.
    pub interrupt: AtomicBool,
    /// Ends every call from now on.
    pub abandon: AtomicBool,
}

/// The model's folder, which also tells the window when a data file fails.
pub struct WindowHost {
    pub folder: ModelFolder,
    pub failures: SyncSender<Message>,
    pub signals: Arc<Signals>,
}

impl WindowHost {
    fn tell<T>(&mut self, outcome: T) -> T {
        // Of many failures in one frame the first is enough.
        self.folder.take_failure().and_then(|failure| self.failures.try_send(failure).ok());
        outcome
    }
}

impl Host for WindowHost {
    fn read(&mut self, name: &str) -> Result<Option<String>, FileFault> {
        let outcome = self.folder.read(name);
        self.tell(outcome)
    }

    fn write(&mut self, name: &str, text: &str) -> Result<(), FileFault> {
        let outcome = self.folder.write(name, text);
        self.tell(outcome)
    }

    fn date_time(&mut self) -> String {
        self.folder.date_time()
    }

    fn is_cancelled(&mut self) -> bool {
        self.signals.abandon.load(Ordering::Relaxed) || self.signals.interrupt.swap(false, Ordering::Relaxed)
    }
}

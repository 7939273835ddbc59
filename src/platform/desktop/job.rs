//! Work on another thread, whose result the window picks up on a later frame.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

/// As much stack as a main thread has, so that what runs on the command line also runs here.
const STACK_BYTES: usize = 8 << 20;

/// A piece of work in progress. Dropping it lets the work finish unheard.
pub struct Job<T> {
    result: Receiver<T>,
}

/// How far a [`Job`] has got.
pub enum JobState<T> {
    Working,
    Done(T),
    /// The thread ended without a result, or the result was taken before.
    Lost,
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        // A thread that cannot start drops the sender, which `poll` reports as `Lost`.
        let _detached = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let _unheard = sender.send(work());
        });
        Self { result }
    }

    /// Never blocks. The caller asks for another frame while the job is `Working`.
    pub fn poll(&self) -> JobState<T> {
        match self.result.try_recv() {
            Ok(value) => JobState::Done(value),
            Err(TryRecvError::Empty) => JobState::Working,
            Err(TryRecvError::Disconnected) => JobState::Lost,
        }
    }

    /// Blocks until the work ends; `None` if its result is lost.
    pub fn wait(self) -> Option<T> {
        self.result.recv().ok()
    }
}

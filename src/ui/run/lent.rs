//! A value that is the window's during a frame and works on another thread between frames.
//!
//! So the views read the run directly, with no lock and no copy, while painting and waiting for the screen cost the
//! run nothing.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::platform::desktop::{Job, JobState};

const POLL_INTERVAL: Duration = Duration::from_micros(60);

pub struct Lent<T> {
    value: Option<T>,
    job: Option<Job<T>>,
    is_recalled: Arc<AtomicBool>,
}

impl<T: Send + 'static> Lent<T> {
    pub fn new(value: T) -> Self {
        Self { value: Some(value), job: None, is_recalled: Arc::default() }
    }

    /// Away from the first, on the thread that makes it.
    pub fn made_by(make: impl FnOnce() -> T + Send + 'static) -> Self {
        Self { value: None, job: Some(Job::spawn(make)), is_recalled: Arc::default() }
    }

    /// `None` while it is away.
    pub fn get(&self) -> Option<&T> {
        self.value.as_ref()
    }

    pub fn get_mut(&mut self) -> Option<&mut T> {
        self.value.as_mut()
    }

    /// Whether its thread ended without giving it back.
    pub fn is_lost(&self) -> bool {
        self.value.is_none() && self.job.is_none()
    }

    /// Has another thread call `slice` again and again, until that returns `false`. `slice` is told whether the value
    /// has been recalled, and should then stop soon.
    pub fn lend(&mut self, mut slice: impl FnMut(&mut T, bool) -> bool + Send + 'static) {
        let Some(mut value) = self.value.take() else { return };
        self.is_recalled = Arc::default();
        let is_recalled = self.is_recalled.clone();
        self.job = Some(Job::spawn(move || {
            while slice(&mut value, is_recalled.load(Ordering::Relaxed)) {}
            value
        }));
    }

    /// Asks for it back. The first call waits for it for up to `patience`, and later ones only look.
    pub fn recall(&mut self, patience: Duration) {
        let was_recalled = self.is_recalled.swap(true, Ordering::Relaxed);
        let asked = Instant::now();
        while let Some(job) = &self.job {
            match job.poll() {
                JobState::Done(value) => (self.value, self.job) = (Some(value), None),
                JobState::Lost => self.job = None,
                JobState::Working if was_recalled || asked.elapsed() > patience => return,
                JobState::Working => std::thread::sleep(POLL_INTERVAL),
            }
        }
    }
}

impl<T> Drop for Lent<T> {
    fn drop(&mut self) {
        self.is_recalled.store(true, Ordering::Relaxed);
    }
}

//! Runs on another thread, with their progress and the time left.

use std::sync::Arc;
use std::time::Instant;

use egui::Ui;

use crate::experiment::Progress;
use crate::i18n::Locale;
use crate::message;
use crate::platform::desktop::{Job, JobState};
use crate::ui::widgets;

/// Dropping it cancels the runs.
pub struct Work<T> {
    job: Job<T>,
    progress: Arc<Progress>,
    started: Instant,
}

impl<T: Send + 'static> Work<T> {
    pub fn start(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let progress = Arc::new(Progress::default());
        let shared = progress.clone();
        Self { job: Job::spawn(move || work(&shared)), progress, started: Instant::now() }
    }

    /// Asks for another frame while the work goes on.
    pub fn poll(&self, ctx: &egui::Context) -> JobState<T> {
        let state = self.job.poll();
        if matches!(state, JobState::Working) {
            ctx.request_repaint_after_secs(0.1);
        }
        state
    }

    /// The work still ends with a result, which says what was done.
    pub fn cancel(&self) {
        self.progress.cancel();
    }

    pub fn show_progress(&self, ui: &mut Ui, locale: Locale, width: f32) {
        let (done, planned) = self.progress.runs();
        if planned == 0 {
            ui.spinner();
            return;
        }
        let mut text = message!("lab-progress", done = done, planned = planned);
        let elapsed = self.started.elapsed().as_secs_f64();
        if done > 0 && elapsed > 0.5 {
            let time = match elapsed * (planned - done) as f64 / done as f64 {
                seconds if seconds < 100.0 => message!("lab-seconds", count = seconds.ceil()),
                seconds => message!("lab-minutes", count = (seconds / 60.0).round()),
            };
            text = message!("lab-time-left", progress = text, time = time);
        }
        widgets::progress_bar(ui, done as f32 / planned as f32, width);
        ui.weak(locale.text(&text));
    }
}

impl<T> Drop for Work<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

//! The progress bar of work that is made of runs.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::terminal::Terminal;
use crate::experiment::Progress;

/// How often the progress bar is drawn and Ctrl+C looked for.
const TICK: Duration = Duration::from_millis(80);

/// Does `work` with a progress bar if there is a terminal to show one on. Ctrl+C cancels it.
pub(super) fn with_progress<T>(terminal: &Terminal, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = Progress::default();
    let interrupt = terminal.interrupt();
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {eta}").expect("the template is well formed");
    let bar = ProgressBar::no_length().with_style(style);
    let watch = || {
        if interrupt.load(std::sync::atomic::Ordering::Relaxed) {
            progress.cancel();
        }
        if let (done, planned @ 1..) = progress.runs() {
            bar.set_length(planned as u64);
            bar.set_position(done as u64);
        }
    };
    let result = thread::scope(|scope| {
        let (_working, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                watch();
            }
        });
        work(&progress)
    });
    bar.finish_and_clear();
    result
}

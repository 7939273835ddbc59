//! One run in the window: its playback and plots on their threads, and what is known of it while they are away.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

use super::lent::Lent;
use crate::diagnostic::Message;
use crate::engine::results::Results;
use crate::engine::{FileFault, Host, Program};
use crate::platform::ModelFolder;
use crate::playback::{HISTORY_BYTES, Listing, Moment, Playback, Plots, Timeline, Wait, circle_of_waits};
use crate::ui::workspace::Workspace;

/// How long a frame waits for the run, which is late only inside a long PLUS call.
const PATIENCE: Duration = Duration::from_millis(250);

/// A jump may keep a frame waiting for this long, so that most end before anything is drawn.
const JUMP_GRACE: Duration = Duration::from_millis(40);

/// Flat out, the run is looked at this often, since it stands still for as long as it is.
const FLAT_OUT_FRAME: Duration = Duration::from_millis(66);

/// The samples kept of each plotted curve.
const PLOT_SAMPLES: usize = 30_000;

/// After a longer gap between frames the animation goes on from where it was.
const LONGEST_FRAME_SECONDS: f32 = 0.5;

/// What the controls show of the run, as of when it was last at home and not in the middle of a jump.
#[derive(Clone, Debug)]
pub struct Summary {
    pub moment: Moment,
    pub clock: f64,
    /// The model time, counted on through CLEAR, and the range of it that can be gone to.
    pub time: f64,
    pub times: RangeInclusive<f64>,
    pub is_at_start: bool,
    pub is_at_end: bool,
    /// Whether the main button pauses.
    pub is_going: bool,
}

impl Summary {
    fn of(playback: &Playback) -> Self {
        let timeline = playback.timeline();
        Self {
            moment: timeline.moment(),
            clock: playback.shown_clock(),
            time: playback.view().elapsed() - (playback.view().clock() - playback.shown_clock()),
            times: timeline.times(),
            is_at_start: timeline.moment() <= timeline.start(),
            is_at_end: timeline.is_at_end(),
            is_going: playback.is_running(),
        }
    }
}

pub struct LiveRun {
    pub playback: Lent<Playback>,
    pub plots: Lent<Plots>,
    pub listing: Arc<Listing>,
    pub model_revision: u64,
    pub summary: Summary,
    pub reports: Vec<Arc<Results>>,
    pub circle: Vec<Wait>,
    /// Of data files. The model itself gets only an error code, which it may not look at.
    pub file_failures: Receiver<Message>,
    /// The state that `reports` and `circle` tell of: its moment and whether it was at rest.
    described: Option<(Moment, bool)>,
    interrupt: Arc<AtomicBool>,
    abandon_plots: Arc<AtomicBool>,
}

impl LiveRun {
    pub fn new(program: &Program, workspace: &Workspace) -> Self {
        let listing = Arc::new(Listing::new(workspace.document(), program));
        let (sender, file_failures) = mpsc::sync_channel(1);
        let host = Box::new(TellingHost { folder: workspace.folder().clone(), failures: sender });
        let timeline = Timeline::new(program, host, HISTORY_BYTES);
        let (interrupt, plots) = (timeline.interrupt().clone(), Plots::new(timeline.script(), &[], PLOT_SAMPLES));
        let playback = Playback::new(listing.clone(), timeline);
        Self {
            summary: Summary::of(&playback),
            playback: Lent::new(playback),
            plots: Lent::new(plots),
            listing,
            model_revision: workspace.editor.model_revision(),
            reports: Vec::new(),
            circle: Vec::new(),
            file_failures,
            described: None,
            interrupt,
            abandon_plots: Arc::default(),
        }
    }

    /// The playback, if it is at home and in a state worth showing.
    pub fn shown(&self) -> Option<&Playback> {
        self.playback.get().filter(|playback| !playback.is_seeking())
    }

    /// Pauses the run, even inside a long PLUS call.
    pub fn pause(&mut self) {
        match self.playback.get_mut() {
            Some(playback) => playback.pause(),
            None => self.interrupt.store(true, Ordering::Relaxed),
        }
    }

    /// Takes the run back from its threads.
    pub fn recall(&mut self) {
        self.playback.recall(PATIENCE);
        self.plots.recall(PATIENCE);
        if let Some(playback) = self.playback.get_mut()
            && self.interrupt.swap(false, Ordering::Relaxed)
        {
            playback.pause();
        }
    }

    /// Brings up to date what is derived from the run's state.
    pub fn describe(&mut self) {
        let Some(playback) = self.playback.get().filter(|playback| !playback.is_seeking()) else {
            self.summary.is_going = true;
            return;
        };
        self.summary = Summary::of(playback);
        let state = (self.summary.moment, !playback.is_active());
        if self.described.replace(state) != Some(state) {
            self.reports = playback.reports();
            self.circle = circle_of_waits(playback);
        }
    }

    /// For when the same moment has come to mean another state, as after a command.
    pub fn forget_description(&mut self) {
        self.described = None;
    }

    /// Makes a jump at once if it is a short one, so that no frame shows the run without a state.
    pub fn hurry(&mut self) {
        if self.playback.get().is_some_and(Playback::is_seeking) {
            self.set_to_work();
            self.recall();
        }
        self.describe();
    }

    fn set_to_work(&mut self) {
        let lent = Instant::now();
        self.playback.lend(move |playback, is_recalled| {
            playback.work() && (!is_recalled || (playback.is_seeking() && lent.elapsed() < JUMP_GRACE))
        });
    }

    /// Lets the run go on until the next frame, and asks for that frame. Plots are worked on only while they are
    /// seen, and wait during a run to the end, which would have to share the processor with them.
    pub fn lend(&mut self, ctx: &egui::Context, are_plots_seen: bool) {
        let wants_plots = are_plots_seen && !self.playback.get().is_some_and(Playback::is_running_to_end);
        match self.playback.get_mut() {
            Some(playback) if !playback.is_active() => {}
            Some(playback) => {
                playback.pass_time(ctx.input(|input| input.stable_dt).min(LONGEST_FRAME_SECONDS));
                ctx.request_repaint_after(if playback.is_flat_out() { FLAT_OUT_FRAME } else { Duration::ZERO });
                self.set_to_work();
            }
            None => ctx.request_repaint_after(FLAT_OUT_FRAME),
        }
        if wants_plots && self.plots.get().is_none_or(Plots::is_behind) {
            let abandon = self.abandon_plots.clone();
            self.plots.lend(move |plots, is_recalled| plots.work(&abandon) && !is_recalled);
            ctx.request_repaint_after(FLAT_OUT_FRAME);
        }
    }
}

/// The model's folder, which also tells the window when a data file fails.
struct TellingHost {
    folder: ModelFolder,
    failures: SyncSender<Message>,
}

impl TellingHost {
    fn tell<T>(&mut self, outcome: T) -> T {
        // Of many failures in one frame the first is enough.
        self.folder.take_failure().and_then(|failure| self.failures.try_send(failure).ok());
        outcome
    }
}

impl Host for TellingHost {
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
}

impl Drop for LiveRun {
    fn drop(&mut self) {
        self.interrupt.store(true, Ordering::Relaxed);
        self.abandon_plots.store(true, Ordering::Relaxed);
    }
}

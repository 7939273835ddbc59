//! One run in the window: its playback and plots on their threads, and what is known of it while they are away.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use super::host::{Signals, WindowHost};
use super::lent::Lent;
use super::order::{Order, Reply};
use crate::diagnostic::Message;
use crate::engine::Program;
use crate::engine::results::Results;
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
#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    pub moment: Moment,
    pub clock: f64,
    /// The model time, counted on through CLEAR, and the first and the last that can be gone to.
    pub time: f64,
    pub times: (f64, f64),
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
            times: timeline.times().into_inner(),
            is_at_start: timeline.moment() <= timeline.start(),
            is_at_end: timeline.is_at_end(),
            is_going: playback.is_running(),
        }
    }
}

pub struct LiveRun {
    pub playback: Lent<Playback>,
    /// `None` until the run has opened.
    pub plots: Option<Lent<Plots>>,
    pub listing: Arc<Listing>,
    pub model_revision: u64,
    pub summary: Summary,
    pub reports: Vec<Arc<Results>>,
    pub circle: Vec<Wait>,
    /// Of data files. The model itself gets only an error code, which it may not look at.
    pub file_failures: Receiver<Message>,
    /// One for each order.
    pub replies: Receiver<Reply>,
    reply: Sender<Reply>,
    /// The state that `reports` and `circle` tell of: its moment and whether it was at rest.
    described: Option<(Moment, bool)>,
    /// Whether Pause was pressed while the playback was away.
    is_pause_due: bool,
    signals: Arc<Signals>,
}

impl LiveRun {
    /// Begins a run, with the model's commands that come before its first move, and gives it its first order.
    pub fn open(program: Program, order: Order, workspace: &Workspace) -> Self {
        let listing = Arc::new(Listing::new(workspace.document(), &program));
        let ((failures, file_failures), (reply, replies)) = (mpsc::sync_channel(1), mpsc::channel());
        let signals = Arc::new(Signals::default());
        let host = Box::new(WindowHost { folder: workspace.folder().clone(), failures, signals: signals.clone() });
        let (own_listing, first_reply) = (listing.clone(), reply.clone());
        let playback = Lent::made_by(move || {
            let mut playback = Playback::new(own_listing, Timeline::new(&program, host, HISTORY_BYTES));
            first_reply.send(order.obey(&mut playback)).ok();
            work_on_jump(&mut playback);
            playback
        });
        Self {
            playback,
            plots: None,
            listing,
            model_revision: workspace.editor.model_revision(),
            summary: Summary::default(),
            reports: Vec::new(),
            circle: Vec::new(),
            file_failures,
            replies,
            reply,
            described: None,
            is_pause_due: false,
            signals,
        }
    }

    /// Sends the playback off to obey, unless it is away already. [`Self::recall`] then waits for it.
    pub fn give(&mut self, order: Order) {
        let reply = self.reply.clone();
        // The same moment may come to mean another state.
        self.described = None;
        self.playback.lend(move |playback, _| {
            reply.send(order.obey(playback)).ok();
            work_on_jump(playback);
            false
        });
    }

    /// Pauses the run, even inside a long PLUS call.
    pub fn pause(&mut self) {
        match self.playback.get_mut() {
            Some(playback) => playback.pause(),
            None => {
                self.is_pause_due = true;
                self.signals.interrupt.store(true, Ordering::Relaxed);
            }
        }
    }

    /// Takes the run back from its threads.
    pub fn recall(&mut self) {
        self.playback.recall(PATIENCE);
        self.plots.iter_mut().for_each(|plots| plots.recall(PATIENCE));
        let Some(playback) = self.playback.get_mut() else { return };
        self.plots.get_or_insert_with(|| Lent::new(Plots::new(playback.timeline().script(), &[], PLOT_SAMPLES)));
        // A run that was interrupted is on its way back to a whole state, and comes to rest there.
        let is_unheard = self.signals.interrupt.swap(false, Ordering::Relaxed);
        if std::mem::take(&mut self.is_pause_due) && (is_unheard || !playback.is_seeking()) {
            playback.pause();
        }
    }

    /// The playback, if it is at home and in a state worth showing.
    pub fn shown(&self) -> Option<&Playback> {
        self.playback.get().filter(|playback| !playback.is_seeking())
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

    /// Lets the run go on until the next frame, and asks for that frame. Plots are worked on only while they are
    /// seen, and wait during a run to the end, which would have to share the processor with them.
    pub fn lend(&mut self, ctx: &egui::Context, are_plots_seen: bool) {
        let wants_plots = are_plots_seen && !self.playback.get().is_some_and(Playback::is_running_to_end);
        match self.playback.get_mut() {
            Some(playback) if !playback.is_active() => {}
            Some(playback) => {
                playback.pass_time(ctx.input(|input| input.stable_dt).min(LONGEST_FRAME_SECONDS));
                ctx.request_repaint_after(if playback.is_flat_out() { FLAT_OUT_FRAME } else { Duration::ZERO });
                let lent = Instant::now();
                self.playback.lend(move |playback, is_recalled| {
                    playback.work() && (!is_recalled || (playback.is_seeking() && lent.elapsed() < JUMP_GRACE))
                });
            }
            None => ctx.request_repaint_after(FLAT_OUT_FRAME),
        }
        if let Some(plots) = self.plots.as_mut().filter(|plots| wants_plots && plots.get().is_none_or(Plots::is_behind))
        {
            let signals = self.signals.clone();
            plots.lend(move |plots, is_recalled| plots.work(&signals.abandon) && !is_recalled);
            ctx.request_repaint_after(FLAT_OUT_FRAME);
        }
    }
}

/// Makes a jump at once if it is a short one, so that no frame shows the run without a state.
fn work_on_jump(playback: &mut Playback) {
    let begun = Instant::now();
    while playback.is_seeking() && begun.elapsed() < JUMP_GRACE && playback.work() {}
}

impl Drop for LiveRun {
    fn drop(&mut self) {
        self.signals.abandon.store(true, Ordering::Relaxed);
    }
}

//! The run in the window: its controls, its overlay on the canvas and its panels.
//!
//! A run belongs to one revision of the model. Any edit but a move ends it, so nothing stale is ever shown.

mod bookmarks;
mod breakpoints;
mod chains;
mod controls;
mod count;
mod film;
mod host;
mod journal;
mod lent;
mod live;
mod order;
mod overlay;
mod plots;
mod presentation;
mod stop;
mod timeline;
mod transact;
mod watches;

use std::sync::Arc;

use crate::diagnostic::{Field, Place};
use crate::drawing::run::{RunDrawing, Token};
use crate::engine::Status;
use crate::engine::results::Results;
use crate::message;
use crate::model::Bookmark;
use crate::playback::{Breakpoint, Focus, Playback, Speed, Stride};
use crate::ui::command::Command;
use crate::ui::notices::Notice;
use crate::ui::workspace::Workspace;
use live::LiveRun;
use order::{Errand, Order};

#[derive(Default)]
pub struct Runner {
    run: Option<LiveRun>,
    speed: Speed,
    focus: Focus,
    /// Whether the camera keeps the selected transact in view.
    follows: bool,
    /// Whether a transact has just been clicked, so that its panel must be brought to the front.
    is_selection_new: bool,
    breakpoints: Vec<Breakpoint>,
    breakpoint_field: breakpoints::BreakpointField,
    /// Whether the run has been sent forward and the user has yet to hear how that ended.
    awaits_outcome: bool,
    /// Whether the Plots tab was drawn in this frame.
    are_plots_seen: bool,
    is_presenting: bool,
    /// The last frame that was drawn, which stays on the canvas while the run is in the middle of a jump.
    overlay: RunDrawing,
    path: transact::RecentPath,
    plots: plots::PlotsTab,
    watches: watches::WatchesTab,
    journal: journal::JournalTab,
    count: count::CountQuestion,
    bookmark: Option<Bookmark>,
    film: film::FilmDialog,
}

impl Runner {
    /// The run's state, unless there is no run or it is at work on another thread, as it is between frames.
    pub fn playback(&self) -> Option<&Playback> {
        self.run.as_ref()?.shown()
    }

    /// The run's reports, oldest first; at a pause, its figures as they stand come last.
    pub fn reports(&self) -> &[Arc<Results>] {
        self.run.as_ref().map_or(&[], |run| &run.reports)
    }

    /// The transacts on the canvas in the last frame.
    pub fn tokens(&self) -> &[Token] {
        &self.overlay.tokens
    }

    pub fn is_filming(&self) -> bool {
        self.film.is_busy()
    }

    pub fn is_presenting(&self) -> bool {
        self.is_presenting
    }

    pub fn is_enabled(&self, command: Command) -> bool {
        use Command::*;
        let summary = self.run.as_ref().map(|run| &run.summary);
        match command {
            StepBack | StepTransactBack | StepClockBack => summary.is_some_and(|summary| !summary.is_at_start),
            Reset | AddBookmark => summary.is_some(),
            _ => true,
        }
    }

    pub fn perform(&mut self, command: Command, workspace: &mut Workspace, ctx: &egui::Context) {
        use Command::*;
        self.catch_up(workspace);
        match command {
            Run if self.run.as_ref().is_some_and(|run| run.summary.is_going) => {
                self.run.iter_mut().for_each(LiveRun::pause);
            }
            Run => self.go(Errand::Play, workspace),
            RunToEnd => self.go(Errand::RunToEnd, workspace),
            Step => self.go(Errand::Step(Stride::Block), workspace),
            StepTransact => self.go(Errand::Step(Stride::Transact(self.focus.transact)), workspace),
            StepClock => self.go(Errand::Step(Stride::Clock), workspace),
            StepBack => self.go(Errand::StepBack(Stride::Block), workspace),
            StepTransactBack => self.go(Errand::StepBack(Stride::Transact(self.focus.transact)), workspace),
            StepClockBack => self.go(Errand::StepBack(Stride::Clock), workspace),
            Reset => self.end_run(),
            Faster => self.speed = self.speed.faster(),
            Slower => self.speed = self.speed.slower(),
            ToggleBreakpoint => self.toggle_breakpoints(workspace),
            AddBookmark => self.begin_bookmark(workspace),
            Present => self.set_presenting(!self.is_presenting, ctx),
            ExportAnimation => self.film.open(self.run.as_ref().map(|run| run.summary), workspace.theme()),
            DocumentReplaced => {
                self.set_presenting(false, ctx);
                *self = Self { speed: self.speed, film: std::mem::take(&mut self.film), ..Self::default() };
            }
            _ => {}
        }
        self.run.iter_mut().for_each(LiveRun::describe);
    }

    /// Called before any view is drawn.
    pub fn begin_frame(&mut self, workspace: &mut Workspace) {
        self.are_plots_seen = false;
        self.catch_up(workspace);
        if let Some(playback) = self.run.as_mut().and_then(|run| run.playback.get_mut()) {
            playback.set_focus(&self.focus);
        }
        self.tell_outcome(workspace);
    }

    /// Called last of all in a frame. The run goes on from here until the next.
    pub fn end_frame(&mut self, ctx: &egui::Context) {
        let Some(run) = &mut self.run else { return };
        if let Some(playback) = run.playback.get_mut() {
            playback.set_speed(self.speed);
            playback.set_breakpoints(&self.breakpoints);
        }
        run.lend(ctx, self.are_plots_seen);
    }

    pub fn dialogs(&mut self, ctx: &egui::Context, workspace: &mut Workspace) {
        if std::mem::take(&mut self.is_selection_new) {
            workspace.send(Command::ShowInspector);
        }
        self.ask_count(ctx, workspace);
        self.ask_bookmark(ctx, workspace);
        self.film.show(ctx, workspace);
        self.read_presentation_keys(ctx, workspace);
    }

    /// Takes the run back from its threads, and ends it if the model is no longer the one that it runs.
    pub fn catch_up(&mut self, workspace: &mut Workspace) {
        let Some(run) = &mut self.run else { return };
        if run.model_revision != workspace.editor.model_revision() {
            return self.end_run();
        }
        run.recall();
        run.describe();
        run.file_failures.try_iter().for_each(|failure| workspace.notify(Notice::error(failure)));
        for reply in run.replies.try_iter() {
            match reply {
                Ok(goes_forward) => self.awaits_outcome = goes_forward,
                Err((text, refusal)) => {
                    self.journal.refuse(text, refusal);
                    workspace.send(Command::ShowJournal);
                }
            }
        }
        if run.playback.is_lost() {
            workspace.notify(Notice::error(message!("run-lost")));
            self.end_run();
        }
    }

    fn end_run(&mut self) {
        self.run = None;
        self.focus.transact = None;
        self.awaits_outcome = false;
        self.overlay = RunDrawing::default();
        self.path = transact::RecentPath::default();
        self.watches.forget_run();
    }

    fn go(&mut self, errand: Errand, workspace: &mut Workspace) {
        let timeline = self.playback().map(Playback::timeline);
        let is_over = timeline.is_some_and(|timeline| timeline.is_at_end() && *timeline.status() != Status::Halted);
        if is_over && matches!(errand, Errand::Play | Errand::RunToEnd) {
            self.end_run();
        }
        self.give(Order::Go(errand), workspace);
    }

    /// Begins a run unless there is one. Says why not if the model has errors, and asks if it has no START.
    fn give(&mut self, order: Order, workspace: &mut Workspace) {
        if let Some(run) = &mut self.run {
            run.give(order);
        } else if let Some(program) = program_to_run(workspace) {
            match order {
                Order::Go(errand) if !program.has_start() => self.count.ask(errand, workspace),
                _ => self.run = Some(LiveRun::open(program, order, workspace)),
            }
        }
        self.catch_up(workspace);
    }

    /// Once the run has come to rest, turns the user's eye to why: the report, the error or the breakpoint.
    fn tell_outcome(&mut self, workspace: &mut Workspace) {
        let Some(playback) = self.playback().filter(|playback| self.awaits_outcome && !playback.is_active()) else {
            return;
        };
        match (playback.hit(), playback.timeline().status()) {
            (_, Status::Failed(stop)) => {
                stop.statement.into_iter().for_each(|statement| workspace.reveal(Place::new(statement, Field::Whole)));
                workspace.send(Command::ShowInspector);
            }
            (Some(hit), _) => {
                if let Breakpoint::Block(statement) = hit {
                    workspace.reveal(Place::new(*statement, Field::Whole));
                }
                let breakpoint = breakpoints::describe(hit, workspace);
                workspace.notify(Notice::info(message!("run-paused-at", breakpoint = breakpoint)));
            }
            _ if !playback.timeline().is_at_end() => {}
            (_, Status::Finished) if playback.has_final_report() => workspace.send(Command::ShowReport),
            _ => workspace.send(Command::ShowJournal),
        }
        self.awaits_outcome = false;
    }
}

/// The model as it is now, compiled. If it has errors the user is shown them.
fn program_to_run(workspace: &mut Workspace) -> Option<crate::engine::Program> {
    let program = workspace.analysis().compiled.program.clone();
    if program.is_none() {
        workspace.notify(Notice::info(message!("run-has-errors")));
        workspace.send(Command::ShowProblems);
    }
    program
}

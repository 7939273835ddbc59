//! The run in the window: its controls, its overlay on the canvas and its panels.
//!
//! A run belongs to one revision of the model. Any edit but a move ends it, so nothing stale is ever shown.

mod bookmarks;
mod chains;
mod controls;
mod count;
mod film;
mod journal;
mod lent;
mod live;
mod overlay;
mod plots;
mod presentation;
mod transact;
mod watches;

use std::sync::Arc;

use crate::diagnostic::{Field, Place};
use crate::engine::Status;
use crate::engine::results::Results;
use crate::message;
use crate::model::Bookmark;
use crate::playback::{Breakpoint, Focus, Playback, Speed, Stride};
use crate::ui::command::Command;
use crate::ui::notices::Notice;
use crate::ui::workspace::Workspace;
use live::LiveRun;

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
    /// Whether the run has been sent forward and the user has yet to hear how that ended.
    awaits_outcome: bool,
    /// Whether the Plots tab was drawn in this frame.
    are_plots_seen: bool,
    is_presenting: bool,
    overlay: overlay::Frame,
    path: transact::RecentPath,
    plots: plots::PlotsTab,
    watches: watches::WatchesTab,
    journal: journal::JournalTab,
    count: count::CountQuestion,
    bookmark: Option<Bookmark>,
    film: film::FilmDialog,
}

/// What a new run is begun for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Errand {
    Command(Command),
    JumpToTime(f64),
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
    pub fn tokens(&self) -> &[crate::drawing::run::Token] {
        self.overlay.tokens()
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
            Run | RunToEnd | Step | StepTransact | StepClock | StepBack | StepTransactBack | StepClockBack => {
                self.go(Errand::Command(command), workspace);
            }
            Reset => self.end_run(),
            Faster => self.speed = self.speed.faster(),
            Slower => self.speed = self.speed.slower(),
            ToggleBreakpoint => self.toggle_breakpoints(workspace),
            AddBookmark => self.begin_bookmark(workspace),
            Present => self.set_presenting(!self.is_presenting, ctx),
            ExportAnimation => self.film.open(self.run.as_ref().map(|run| run.summary.clone())),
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
        if run.playback.is_lost() {
            workspace.notify(Notice::error(message!("run-lost")));
            self.end_run();
        }
    }

    fn end_run(&mut self) {
        self.run = None;
        self.focus.transact = None;
        self.awaits_outcome = false;
        self.overlay = overlay::Frame::default();
        self.path = transact::RecentPath::default();
        self.watches.forget_run();
    }

    /// Begins a run unless there is one. Says why not if the model has errors.
    fn begin_run(&mut self, workspace: &mut Workspace) -> Option<&mut LiveRun> {
        if self.run.is_none() {
            self.run = Some(LiveRun::new(&program_to_run(workspace)?, workspace));
        }
        self.run.as_mut()
    }

    fn go(&mut self, errand: Errand, workspace: &mut Workspace) {
        let is_over = self
            .playback()
            .map(Playback::timeline)
            .is_some_and(|timeline| timeline.is_at_end() && *timeline.status() != Status::Halted);
        if is_over && matches!(errand, Errand::Command(Command::Run | Command::RunToEnd)) {
            self.end_run();
        }
        if self.run.is_none() {
            match program_to_run(workspace) {
                Some(program) if program.has_start() => self.run = Some(LiveRun::new(&program, workspace)),
                Some(_) => return self.count.ask(errand, workspace),
                None => return,
            }
        }
        let Some(playback) = self.run.as_mut().and_then(|run| run.playback.get_mut()) else { return };
        let chosen = self.focus.transact.filter(|&number| playback.view().transact(number).is_some());
        self.awaits_outcome = true;
        match errand {
            Errand::Command(Command::Run) => playback.play(),
            Errand::Command(Command::RunToEnd) => playback.run_to_end(),
            Errand::Command(Command::StepTransact) => playback.step(Stride::Transact(chosen)),
            Errand::Command(Command::StepClock) => playback.step(Stride::Clock),
            Errand::Command(Command::StepBack) => playback.step_back(Stride::Block),
            Errand::Command(Command::StepTransactBack) => playback.step_back(Stride::Transact(self.focus.transact)),
            Errand::Command(Command::StepClockBack) => playback.step_back(Stride::Clock),
            Errand::Command(_) => playback.step(Stride::Block),
            Errand::JumpToTime(time) => {
                self.awaits_outcome = false;
                playback.jump_to_time(time);
            }
        }
        self.run.iter_mut().for_each(LiveRun::hurry);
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
                let breakpoint = watches::describe(hit, workspace);
                workspace.notify(Notice::info(message!("run-paused-at", breakpoint = breakpoint)));
            }
            _ if !playback.timeline().is_at_end() => {}
            (_, Status::Finished) if playback.has_final_report() => workspace.send(Command::ShowReport),
            _ => workspace.send(Command::ShowJournal),
        }
        self.awaits_outcome = false;
    }

    fn toggle_breakpoints(&mut self, workspace: &mut Workspace) {
        let selected = workspace.editor.selection().iter().filter(|&&id| workspace.document().block(id).is_some());
        let chosen: Vec<Breakpoint> = selected.map(|&id| Breakpoint::Block(id)).collect();
        let count = self.breakpoints.len();
        self.breakpoints
            .retain(|known| !matches!(known, Breakpoint::Block(id) if workspace.editor.selection().contains(id)));
        if chosen.is_empty() {
            workspace.notify(Notice::info(message!("run-select-for-breakpoint")));
        } else if self.breakpoints.len() == count {
            self.breakpoints.extend(chosen);
        }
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

//! The controls of a run: play, pause, step, jump. Each sets a goal, which [`Playback::work`] pursues in short slices.

use std::cell::OnceCell;
use std::sync::Arc;

use super::breakpoints::{Armed, Breakpoint};
use super::census::{Census, Focus};
use super::cursor::{Moment, Slice, Watcher};
use super::{Beat, FASTEST_ANIMATED, JournalLine, Listing, Speed, Stride, Timeline, Traffic};
use crate::diagnostic::Diagnostic;
use crate::engine::results::Results;
use crate::engine::{Event, Status, View};

/// The block entries in one slice of work: a fraction of a millisecond for a usual model.
const SLICE: u64 = 4096;

/// At high speed only so many entries of each frame are watched to learn the traffic.
const TRAFFIC_SAMPLE: u64 = 512;

/// A long step shows its first moves one by one and makes the rest at once.
const MOVES_ANIMATED_IN_A_STEP: u32 = 16;

/// A jump to a time is not watched while it seems to be more than this many slices away.
const SLICES_WATCHED: f64 = 3.0;

/// A step is never animated more slowly than this many blocks a second.
const SLOWEST_STEP: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Goal {
    Rest,
    Play,
    End,
    Step {
        stride: Stride,
        moves: u32,
    },
    /// Replays from `from` to `before`, looking for the last moment at which a step ends.
    StepBack {
        stride: Stride,
        from: Moment,
        before: Moment,
        found: Option<Moment>,
    },
    Moment(Moment),
    /// `pace` is the most model time that a slice has taken on the way.
    Time {
        time: f64,
        pace: Option<f64>,
    },
}

pub struct Playback {
    listing: Arc<Listing>,
    timeline: Timeline,
    goal: Goal,
    speed: Speed,
    /// Block entries that are due at a speed too high to animate; or the part of a beat that is, at a lower one.
    due: f32,
    beat: Option<Beat>,
    focus: Focus,
    census: OnceCell<Census>,
    traffic: Traffic,
    wants_traffic_sample: bool,
    breakpoints: Armed,
    hit: Option<Breakpoint>,
}

impl Playback {
    /// Paused, at the timeline's present.
    pub fn new(listing: Arc<Listing>, timeline: Timeline) -> Self {
        Self {
            listing,
            timeline,
            goal: Goal::Rest,
            speed: Speed::default(),
            due: 0.0,
            beat: None,
            focus: Focus::default(),
            census: OnceCell::new(),
            traffic: Traffic::default(),
            wants_traffic_sample: false,
            breakpoints: Armed::default(),
            hit: None,
        }
    }

    pub fn listing(&self) -> &Arc<Listing> {
        &self.listing
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn view(&self) -> View<'_> {
        self.timeline.view()
    }

    /// Where every transact is now.
    pub fn census(&self) -> &Census {
        self.census.get_or_init(|| Census::take(self.view(), &self.listing, &self.focus))
    }

    /// The latest move, if moves are being shown one by one.
    pub fn beat(&self) -> Option<&Beat> {
        self.beat.as_ref()
    }

    /// The recent traffic, while the run is too fast to animate.
    pub fn traffic(&self) -> Option<&Traffic> {
        (self.is_running() && !self.is_animated()).then_some(&self.traffic)
    }

    /// The breakpoint that paused the run, until it moves again.
    pub fn hit(&self) -> Option<&Breakpoint> {
        self.hit.as_ref()
    }

    /// Whether it goes on until it is paused.
    pub fn is_running(&self) -> bool {
        matches!(self.goal, Goal::Play | Goal::End)
    }

    pub fn is_running_to_end(&self) -> bool {
        self.goal == Goal::End
    }

    /// Whether it has all the work that it can do, rather than an amount for each frame.
    pub fn is_flat_out(&self) -> bool {
        self.goal == Goal::End || (self.goal == Goal::Play && self.speed == Speed::FULL)
    }

    /// Whether the present is merely on the way to another moment, and not worth showing.
    pub fn is_seeking(&self) -> bool {
        matches!(self.goal, Goal::StepBack { .. } | Goal::Moment(_) | Goal::Time { .. })
    }

    /// Whether anything will change as time passes.
    pub fn is_active(&self) -> bool {
        self.goal != Goal::Rest || self.is_mid_beat()
    }

    /// The clock as it is to be shown: during a beat it runs smoothly from its old value to the new.
    pub fn shown_clock(&self) -> f64 {
        self.beat.as_ref().and_then(Beat::running_clock).unwrap_or(self.view().clock())
    }

    /// The reports made so far, oldest first. A run that is at rest short of its end adds its figures as they stand.
    pub fn reports(&self) -> Vec<Arc<Results>> {
        let made = self.timeline.journal().filter_map(|entry| match &entry.line {
            JournalLine::Report(report) => Some(report.clone()),
            _ => None,
        });
        let is_snapshot_due = self.goal == Goal::Rest && !self.has_final_report();
        made.chain(is_snapshot_due.then(|| self.view().results().into())).collect()
    }

    /// Whether the run has finished, and made a report since the user last sent a command.
    pub fn has_final_report(&self) -> bool {
        let mut lines = self.timeline.journal().rev().map(|entry| &entry.line);
        *self.timeline.status() == Status::Finished
            && matches!(
                lines.find(|line| matches!(line, JournalLine::Report(_) | JournalLine::Typed(_))),
                Some(JournalLine::Report(_))
            )
    }

    pub fn set_speed(&mut self, speed: Speed) {
        if self.speed != speed {
            (self.speed, self.due) = (speed, 0.0);
        }
    }

    pub fn set_focus(&mut self, focus: &Focus) {
        if self.focus != *focus {
            self.focus = focus.clone();
            self.census.take();
        }
    }

    pub fn set_breakpoints(&mut self, breakpoints: &[Breakpoint]) {
        if self.breakpoints.all() != breakpoints {
            self.breakpoints = Armed::new(breakpoints.to_vec(), &self.listing, self.timeline.view());
        }
    }

    pub fn play(&mut self) {
        self.go_forward(Goal::Play);
    }

    pub fn run_to_end(&mut self) {
        self.go_forward(Goal::End);
    }

    /// The move being shown is still shown to its end.
    pub fn pause(&mut self) {
        self.goal = Goal::Rest;
    }

    pub fn step(&mut self, stride: Stride) {
        self.beat.iter_mut().for_each(|beat| beat.progress = 1.0);
        self.go_forward(Goal::Step { stride, moves: 0 });
    }

    pub fn step_back(&mut self, stride: Stride) {
        if !self.is_seeking() {
            let before = self.timeline.moment();
            self.timeline.rewind_before(before);
            self.go_unseen(Goal::StepBack { stride, from: self.timeline.moment(), before, found: None });
        }
    }

    pub fn jump_to(&mut self, moment: Moment) {
        self.timeline.approach(moment);
        self.go_unseen(Goal::Moment(moment));
    }

    /// Goes to where the clock first reaches `time`, counted on through CLEAR, even if the run has yet to get there.
    pub fn jump_to_time(&mut self, time: f64) {
        self.timeline.approach(self.timeline.moment_before(time));
        self.go_unseen(Goal::Time { time, pace: None });
    }

    /// Carries out statements typed by the user, at the present moment, and pauses.
    pub fn send(&mut self, text: &str) -> Result<(), Diagnostic> {
        self.timeline.send(text)?;
        self.go_unseen(Goal::Rest);
        Ok(())
    }

    /// Lets real time pass, which makes work due.
    pub fn pass_time(&mut self, seconds: f32) {
        let rate = self.speed.blocks_per_second().unwrap_or(f32::INFINITY);
        self.wants_traffic_sample = true;
        if self.goal == Goal::Play && !self.is_animated() {
            // What a slow frame could not do is not made up for later.
            self.due = self.due.min(1.0) + rate * seconds;
        } else if let Some(beat) = &mut self.beat {
            let rate = if self.goal == Goal::Play { rate } else { rate.clamp(SLOWEST_STEP, FASTEST_ANIMATED) };
            self.due = beat.advance(rate * seconds);
        }
    }

    /// Does one short slice of the work that is due, and says whether there may be more.
    pub fn work(&mut self) -> bool {
        let is_waiting = match self.goal {
            Goal::Rest => true,
            _ if self.is_animated() => self.is_mid_beat(),
            Goal::Play => self.due < 1.0 && self.speed != Speed::FULL,
            _ => false,
        };
        if is_waiting {
            return false;
        }
        let from = self.timeline.moment();
        let slice = match self.goal {
            Goal::StepBack { stride, from, before, found } => self.replay_back(stride, from, before, found),
            Goal::Moment(moment) => self.replay_to(moment),
            Goal::Time { time, pace } => self.replay_to_time(time, pace),
            _ => self.move_forward(),
        };
        self.census.take();
        if slice == Slice::Interrupted {
            self.jump_to(from);
        }
        true
    }

    fn is_mid_beat(&self) -> bool {
        self.beat.as_ref().is_some_and(|beat| beat.progress < 1.0)
    }

    fn is_animated(&self) -> bool {
        match self.goal {
            Goal::Play => self.speed.blocks_per_second().is_some_and(|rate| rate <= FASTEST_ANIMATED),
            Goal::Step { moves, .. } => moves < MOVES_ANIMATED_IN_A_STEP,
            _ => false,
        }
    }

    fn go_forward(&mut self, goal: Goal) {
        if self.timeline.is_at_end() && *self.timeline.status() == Status::Halted {
            // If it is refused the run stays halted, and so at its end.
            self.send("CONTINUE").ok();
        }
        self.breakpoints.start_from(self.timeline.view());
        (self.goal, self.due, self.hit) = (goal, 0.0, None);
    }

    fn go_unseen(&mut self, goal: Goal) {
        (self.goal, self.beat, self.hit) = (goal, None, None);
        self.census.take();
    }

    fn move_forward(&mut self) -> Slice {
        let is_animated = self.is_animated();
        let beat = is_animated.then(|| Beat::after(self.timeline.moment(), self.census().clone()));
        let samples_traffic = !is_animated && std::mem::take(&mut self.wants_traffic_sample);
        let mut budget = if samples_traffic { TRAFFIC_SAMPLE } else { SLICE };
        if self.goal == Goal::Play && !is_animated && self.speed != Speed::FULL {
            budget = budget.min(self.due as u64);
        }
        if samples_traffic {
            self.traffic.fade();
        }
        let stride = if let Goal::Step { stride, .. } = self.goal { Some(stride) } else { None };
        let is_watched = is_animated || samples_traffic || stride.is_some() || !self.breakpoints.is_empty();
        let mut watcher = Forward {
            beat,
            traffic: samples_traffic.then_some(&mut self.traffic),
            stride,
            is_step_over: false,
            breakpoints: &mut self.breakpoints,
            hit: None,
        };
        let entries = self.timeline.moment().entries;
        let slice = self.timeline.run(Moment::LAST, budget, is_watched.then_some(&mut watcher as &mut dyn Watcher));
        let Forward { beat, is_step_over, hit, .. } = watcher;

        self.beat = beat.filter(|beat| !beat.events.is_empty());
        match &mut self.beat {
            Some(beat) => self.due = beat.advance(self.due),
            None => self.due -= self.timeline.moment().entries.saturating_sub(entries) as f32,
        }
        if let Goal::Step { moves, .. } = &mut self.goal {
            *moves = moves.saturating_add(1);
        }
        let ends_step = is_step_over || (stride == Some(Stride::Block) && slice == Slice::Paused);
        if ends_step || hit.is_some() || self.timeline.is_at_end() {
            (self.goal, self.hit) = (Goal::Rest, hit);
        }
        slice
    }

    fn replay_to(&mut self, moment: Moment) -> Slice {
        let slice = self.timeline.run(moment, SLICE, None);
        if self.timeline.moment() >= moment || self.timeline.is_at_end() {
            self.goal = Goal::Rest;
        }
        slice
    }

    /// The engine is faster unwatched, so a replay is watched only near `time`, or after passing it unawares.
    fn replay_to_time(&mut self, time: f64, pace: Option<f64>) -> Slice {
        let (from, start, frontier) = (self.timeline.moment(), self.view().elapsed(), self.timeline.frontier());
        let is_far = from < frontier && pace.is_some_and(|pace| start + SLICES_WATCHED * pace < time);
        let mut slice = Slice::Done;
        if is_far {
            slice = self.timeline.run(frontier, SLICE, None);
        } else if start < time {
            slice = self.timeline.run(Moment::LAST, SLICE, Some(&mut UntilTime { time, is_reached: false }));
        }
        let mut pace = (self.view().elapsed() - start).max(pace.unwrap_or(0.0));
        if is_far && self.view().elapsed() >= time {
            self.timeline.approach(from);
            pace = f64::INFINITY;
        }
        self.goal = Goal::Time { time, pace: Some(pace) };
        if self.view().elapsed() >= time || self.timeline.is_at_end() {
            self.goal = Goal::Rest;
        }
        slice
    }

    fn replay_back(&mut self, stride: Stride, from: Moment, before: Moment, found: Option<Moment>) -> Slice {
        let mut watcher = Backward { stride, before, is_step_over: false, found };
        let slice = self.timeline.run(before, SLICE, Some(&mut watcher));
        let found = watcher.found;
        self.goal = Goal::StepBack { stride, from, before, found };
        if self.timeline.moment() >= before || self.timeline.is_at_end() {
            match found {
                Some(moment) => self.jump_to(moment),
                None if stride == Stride::Block || from <= self.timeline.start() => self.jump_to(from),
                None => {
                    // A step may end at `from` itself, so the earlier stretch is searched up to and including it.
                    self.timeline.rewind_before(from);
                    let before = Moment { ticks: from.ticks.saturating_add(1), ..from };
                    self.goal = Goal::StepBack { stride, from: self.timeline.moment(), before, found };
                }
            }
        }
        slice
    }
}

/// Watches a run going forward.
struct Forward<'a> {
    /// Present if one move is to be made, and shown.
    beat: Option<Beat>,
    traffic: Option<&'a mut Traffic>,
    stride: Option<Stride>,
    is_step_over: bool,
    breakpoints: &'a mut Armed,
    hit: Option<Breakpoint>,
}

impl Watcher for Forward<'_> {
    fn notify(&mut self, event: Event, view: View<'_>) {
        if let Some(beat) = &mut self.beat {
            beat.record(event, view);
        }
        if let (Some(traffic), Event::Entered { from, block: to, .. } | Event::Sent { by: from, to, .. }) =
            (&mut self.traffic, event)
        {
            traffic.count(from, to);
        }
        self.is_step_over |= self.stride.is_some_and(|stride| stride.ends_with(event, view));
        if let Some(hit) = self.breakpoints.check(event, view) {
            self.hit.get_or_insert_with(|| hit.clone());
        }
    }

    fn pauses_at(&mut self, _moment: Moment) -> bool {
        self.beat.is_some() || self.is_step_over || self.hit.is_some()
    }
}

/// Notes where steps end, on the way to the moment that the user is stepping back from.
struct Backward {
    stride: Stride,
    before: Moment,
    is_step_over: bool,
    found: Option<Moment>,
}

impl Watcher for Backward {
    fn notify(&mut self, event: Event, view: View<'_>) {
        self.is_step_over |= self.stride.ends_with(event, view);
    }

    fn pauses_at(&mut self, moment: Moment) -> bool {
        if (std::mem::take(&mut self.is_step_over) || self.stride == Stride::Block) && moment < self.before {
            self.found = Some(moment);
        }
        false
    }
}

struct UntilTime {
    time: f64,
    is_reached: bool,
}

impl Watcher for UntilTime {
    fn notify(&mut self, event: Event, view: View<'_>) {
        self.is_reached |= matches!(event, Event::ClockMoved { .. }) && view.elapsed() >= self.time;
    }

    fn pauses_at(&mut self, _moment: Moment) -> bool {
        self.is_reached
    }
}

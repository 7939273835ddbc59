//! Expressions over model time. They are read off a replay of their own, so they can be chosen after the run and
//! cost the run itself nothing.

use std::sync::atomic::AtomicBool;

use super::Series;
use super::cursor::{Cursor, Moment, Slice, Watcher};
use super::script::{Outside, Script};
use crate::diagnostic::Message;
use crate::engine::{Event, View, Watch};

/// The block entries in one slice of work.
const SLICE: u64 = 1024;

pub struct Curve {
    pub expression: String,
    pub series: Series,
    watch: Result<Watch, Message>,
    /// Why it had no value when it was last read.
    last_fault: Option<Message>,
}

impl Curve {
    /// Why there is nothing to draw.
    pub fn fault(&self) -> Option<&Message> {
        self.watch.as_ref().err().or(self.last_fault.as_ref().filter(|_| self.series.samples().is_empty()))
    }
}

pub struct Plots {
    script: Script,
    cursor: Cursor,
    curves: Vec<Curve>,
    capacity: usize,
}

impl Plots {
    /// Curves that are empty until [`Self::work`] has been called, and keep at most `capacity` samples each.
    pub fn new(script: &Script, expressions: &[String], capacity: usize) -> Self {
        let cursor = script.start().clone();
        let curve = |expression: &String| Curve {
            expression: expression.clone(),
            series: Series::new(capacity),
            watch: cursor.simulation.view().prepare(expression),
            last_fault: None,
        };
        Self { script: script.clone(), curves: expressions.iter().map(curve).collect(), cursor, capacity }
    }

    pub fn curves(&self) -> &[Curve] {
        &self.curves
    }

    /// The model time up to which the curves are known.
    pub fn time(&self) -> f64 {
        self.cursor.simulation.view().elapsed()
    }

    /// Every time at which a curve changes, with the value that each has from then on.
    pub fn rows(&self) -> impl Iterator<Item = (f64, Vec<Option<f64>>)> {
        let mut rests: Vec<_> = self.curves.iter().map(|curve| curve.series.samples().iter().peekable()).collect();
        let mut values = vec![None; rests.len()];
        std::iter::from_fn(move || {
            let time = rests.iter_mut().filter_map(|rest| Some(rest.peek()?.time)).min_by(f64::total_cmp)?;
            for (rest, value) in rests.iter_mut().zip(&mut values) {
                *value = rest.next_if(|sample| sample.time == time).map(|sample| sample.value).or(*value);
            }
            Some((time, values.clone()))
        })
    }

    pub fn is_behind(&self) -> bool {
        let is_stuck = self.cursor.is_stopped() && self.script.leg_end(self.cursor.moment.leg).is_none();
        !self.curves.is_empty() && self.cursor.moment < self.script.frontier && !is_stuck
    }

    /// Learns how far the run has got, and starts again if its past or the expressions have changed.
    pub fn follow(&mut self, script: &Script, expressions: &[String]) {
        let is_same = self.curves.iter().map(|curve| &curve.expression).eq(expressions);
        if is_same && script.edition == self.script.edition {
            self.script = script.clone();
        } else {
            *self = Self::new(script, expressions, self.capacity);
        }
    }

    /// Does one short slice of the replay, and says whether there is more. Setting `interrupt` abandons a long
    /// PLUS call, and with it the curves.
    pub fn work(&mut self, interrupt: &AtomicBool) -> bool {
        if self.is_behind() {
            let mut outside = Outside { script: &self.script, host: None, interrupt: Some(interrupt) };
            let mut sampler = Sampler(&mut self.curves);
            sampler.sample(self.cursor.simulation.view());
            if self.cursor.run(self.script.frontier, SLICE, Some(&mut sampler), &mut outside) == Slice::Interrupted {
                self.curves.clear();
                return false;
            }
            sampler.sample(self.cursor.simulation.view());
            self.cursor.simulation.take_outputs();
        }
        self.is_behind()
    }
}

struct Sampler<'a>(&'a mut [Curve]);

impl Sampler<'_> {
    fn sample(&mut self, view: View<'_>) {
        for curve in self.0.iter_mut() {
            match curve.watch.as_ref().map(|watch| view.peek_number(watch, None)) {
                Ok(Ok(value)) => curve.series.push(view.elapsed(), value),
                Ok(Err(fault)) => curve.last_fault = Some(fault),
                Err(_) => {}
            }
        }
    }
}

impl Watcher for Sampler<'_> {
    /// Only the value that an instant ends with is plotted: the others last no time.
    fn notify(&mut self, _event: Event, view: View<'_>) {
        if view.current_events().next().is_none() {
            self.sample(view);
        }
    }

    fn pauses_at(&mut self, _moment: Moment) -> bool {
        false
    }
}

//! INTEGRATE: moves the clock between events in Runge–Kutta–Fehlberg 4(5) steps, and stops at thresholds.

use super::blocks::enters_generate;
use super::chains::NONE;
use super::code::Integral;
use super::evaluate::Mover;
use super::fault::{Outcome, fault};
use super::program::Expr;
use super::state::Transact;
use super::value::{Value, finite};
use crate::language::BlockKind;

/// The error allowed in one step, relative to a variable's size or to 1.
const TOLERANCE: f64 = 1e-6;
/// With no event ahead, a threshold is waited for until the clock reaches this.
const FARTHEST_TIME: f64 = 1e100;

/// Fehlberg's table: each stage's share of the step, and its weights for the earlier slopes.
const STAGES: [(f64, &[f64]); 6] = [
    (0.0, &[]),
    (1.0 / 4.0, &[1.0 / 4.0]),
    (3.0 / 8.0, &[3.0 / 32.0, 9.0 / 32.0]),
    (12.0 / 13.0, &[1932.0 / 2197.0, -7200.0 / 2197.0, 7296.0 / 2197.0]),
    (1.0, &[439.0 / 216.0, -8.0, 3680.0 / 513.0, -845.0 / 4104.0]),
    (1.0 / 2.0, &[-8.0 / 27.0, 2.0, -3544.0 / 2565.0, 1859.0 / 4104.0, -11.0 / 40.0]),
];
const FIFTH_ORDER: [f64; 6] = [16.0 / 135.0, 0.0, 6656.0 / 12825.0, 28561.0 / 56430.0, -9.0 / 50.0, 2.0 / 55.0];
const FOURTH_ORDER: [f64; 6] = [25.0 / 216.0, 0.0, 1408.0 / 2565.0, 2197.0 / 4104.0, -1.0 / 5.0, 0.0];

/// The active integrals at the start of a step.
struct System<'a> {
    integrals: Vec<&'a Integral>,
    time: f64,
    values: Vec<f64>,
    thresholds: Vec<Threshold<'a>>,
}

struct Threshold<'a> {
    /// Its variable's index in the system.
    variable: usize,
    level: f64,
    block: &'a Expr,
}

struct Trial {
    values: Vec<f64>,
    /// The largest error, in tolerances.
    error: f64,
    /// A variable turned round near a threshold, so it may have crossed it twice.
    may_hide_crossing: bool,
}

impl Threshold<'_> {
    fn is_crossed(&self, before: &[f64], after: &[f64]) -> bool {
        let (before, after) = (before[self.variable], after[self.variable]);
        (before < self.level && after >= self.level) || (before > self.level && after <= self.level)
    }
}

impl System<'_> {
    fn crosses(&self, trial: &Trial) -> bool {
        self.thresholds.iter().any(|threshold| threshold.is_crossed(&self.values, &trial.values))
    }

    fn ahead(&self, step: f64, weights: &[f64], slopes: &[Vec<f64>]) -> Vec<f64> {
        let change =
            |index: usize| weights.iter().zip(slopes).map(|(weight, slope)| weight * slope[index]).sum::<f64>();
        self.values.iter().enumerate().map(|(index, value)| value + step * change(index)).collect()
    }
}

impl<'a> Mover<'a> {
    /// Takes one step toward the next event. Tells whether that was all: if not, the event is due.
    pub(super) fn integrate(&mut self) -> Outcome<bool> {
        if self.code.integrals.is_empty() {
            return Ok(false);
        }
        (self.subject, self.block) = (NONE, 0);
        let system = self.system()?;
        let waits_for_threshold = (!system.thresholds.is_empty()).then_some(FARTHEST_TIME);
        let next_event = self.state.future_events.next_time();
        let Some(end) = next_event.or(waits_for_threshold).filter(|&end| end > system.time) else { return Ok(false) };
        if system.integrals.is_empty() {
            return Ok(false);
        }
        let outcome = self.step_toward(&system, end - system.time);
        self.set_variables(&system, system.time, &system.values);
        let (step, values) = outcome?;
        self.set_variables(&system, system.time, &values);
        let is_at_event = next_event.is_some() && (step == end - system.time || system.time + step >= end);
        if is_at_event {
            self.state.advance_clock();
        } else {
            self.state.move_clock(system.time + step);
            self.state.wake_clock_watchers();
        }
        for threshold in system.thresholds.iter().filter(|threshold| threshold.is_crossed(&system.values, &values)) {
            let block = self.block_operand(threshold.block)?;
            if self.code.program.block_kind(block) == Some(BlockKind::Generate) {
                self.block = block;
                return Err(enters_generate());
            }
            let clock = self.state.clock;
            self.state.make_vacancy()?;
            let mut floor = self.state.floor();
            let new = |number| Transact { mark_time: clock, since: clock, ..Transact::new(number, block, 0) };
            let slot = floor.create_transact(None, new);
            floor.make_ready(slot);
        }
        Ok(true)
    }

    fn system(&mut self) -> Outcome<System<'a>> {
        let is_on = |integral: &&Integral| !self.state.names[integral.variable.index()].is_integration_off;
        let integrals: Vec<_> = self.code.integrals.iter().map(|integral| &**integral).filter(is_on).collect();
        let (mut values, mut thresholds) = (Vec::new(), Vec::new());
        for (variable, integral) in integrals.iter().enumerate() {
            values.push(self.number(&Expr::Name(integral.variable))?);
            for (level, block) in &integral.thresholds {
                thresholds.push(Threshold { variable, level: self.number(level)?, block });
            }
        }
        Ok(System { integrals, time: self.state.clock, values, thresholds })
    }

    /// The next step, which ends at the first threshold if it meets one, and the values after it.
    fn step_toward(&mut self, system: &System, span: f64) -> Outcome<(f64, Vec<f64>)> {
        let shortest = system.time.max(1e-6) * 1e-14;
        let mut step = if self.state.integration_step > 0.0 { self.state.integration_step } else { 0.01 }.min(span);
        let mut trial = self.try_step(system, step)?;
        while trial.error > 1.0 || (trial.may_hide_crossing && step > shortest * 1e6) {
            if step <= shortest {
                return Err(fault!("run-tolerance"));
            }
            step *= (0.9 * trial.error.powf(-0.25)).clamp(0.1, 0.5);
            trial = self.try_step(system, step)?;
        }
        let proposed = step * (0.9 * trial.error.powf(-0.2)).clamp(0.5, 4.0);
        // A step cut short by an event says nothing against longer ones.
        self.state.integration_step = if step == span { proposed.max(self.state.integration_step) } else { proposed };
        let mut short_of_it = 0.0;
        while system.crosses(&trial) && step - short_of_it > shortest.max(step * 1e-13) {
            let middle = (short_of_it + step) / 2.0;
            match self.try_step(system, middle)? {
                shorter if system.crosses(&shorter) => (step, trial) = (middle, shorter),
                _ => short_of_it = middle,
            }
        }
        Ok((step, trial.values))
    }

    fn try_step(&mut self, system: &System, step: f64) -> Outcome<Trial> {
        self.spend(16 * system.values.len() as u64)?;
        let mut slopes: Vec<Vec<f64>> = Vec::with_capacity(STAGES.len());
        for (share, weights) in STAGES {
            let values = system.ahead(step, weights, &slopes).into_iter().map(finite).collect::<Outcome<Vec<_>>>()?;
            self.set_variables(system, system.time + share * step, &values);
            slopes.push(
                system.integrals.iter().map(|integral| self.number(&integral.derivative)).collect::<Outcome<_>>()?,
            );
        }
        let values = system.ahead(step, &FIFTH_ORDER, &slopes).into_iter().map(finite).collect::<Outcome<Vec<_>>>()?;
        let rough = system.ahead(step, &FOURTH_ORDER, &slopes);
        let errors = values.iter().zip(rough).map(|(fine, rough)| (fine - rough).abs() / fine.abs().max(1.0));
        let may_hide_crossing = system.thresholds.iter().any(|&Threshold { variable, level, .. }| {
            let (first, last) = (slopes[0][variable], slopes[4][variable]);
            first * last < 0.0 && (system.values[variable] - level).abs() < step * first.abs().max(last.abs())
        });
        Ok(Trial { error: errors.fold(0.0, f64::max) / TOLERANCE, values, may_hide_crossing })
    }

    /// Wakes nobody: a blocked transact does not notice an integrated variable changing.
    fn set_variables(&mut self, system: &System, time: f64, values: &[f64]) {
        self.state.clock = time;
        for (integral, value) in system.integrals.iter().zip(values) {
            self.state.names[integral.variable.index()].value = Value::Number(*value);
        }
    }
}

//! Makes the runs of a study on every core.
//!
//! Replication *n* has the same seed in every variant, results are gathered in order, and a variant decides from its
//! own results alone when to stop. So the order in which threads finish changes nothing.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use rayon::prelude::*;

use super::dry_run::DryRun;
use super::formula::Theory;
use super::outcome::{Estimate, Outcome, Variant};
use super::response;
use super::study::{Altered, MAX_RUNS, ModelFiles, Study, Surroundings, runnable};
use crate::diagnostic::{Diagnostic, Message};
use crate::engine::{FileFault, Host, Observer, Output, Program, Simulation, Status};
use crate::message;
use crate::model::Document;
use crate::model::experiment::WarmUp;
use crate::stats::Sample;

/// Block entries between two looks at the Cancel button.
const SLICE: u64 = 100_000;
/// As much as a main thread has, so that whatever runs alone also runs here.
const STACK_BYTES: usize = 8 << 20;
/// An interval from fewer runs is too unsteady to stop by.
const FEWEST_TO_JUDGE: usize = 5;

/// How far the runs have got. Another thread may read it, and cancel them.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicUsize,
    planned: AtomicUsize,
    cancelled: AtomicBool,
}

impl Progress {
    /// The runs made, and the runs known to be needed. The second grows while intervals are too wide.
    pub fn runs(&self) -> (usize, usize) {
        let done = self.done.load(Relaxed);
        (done, self.planned.load(Relaxed).max(done))
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// Fails once the work has been cancelled.
    pub fn check(&self) -> Result<(), Message> {
        if self.is_cancelled() { Err(cancelled()) } else { Ok(()) }
    }
}

impl Study<'_> {
    /// Runs every variant, on as many threads as there are cores unless `threads` says otherwise.
    /// After a cancel, the outcome has the variants that were complete.
    pub fn run(&self, threads: Option<usize>, progress: &Progress) -> Result<Outcome, Diagnostic> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).stack_size(STACK_BYTES).build();
        let pool =
            pool.map_err(|error| Diagnostic::error(message!("experiment-no-threads", cause = error.to_string())))?;
        let count: usize = self.factors.iter().map(|factor| factor.values.len()).product();
        progress.planned.store(count * self.first_replications(), Relaxed);
        let variants = pool.install(|| (0..count).into_par_iter().map(|index| self.variant(index, progress)).collect());
        Ok(Outcome::new(self.plan.clone(), self.factors.clone(), variants, progress.is_cancelled()))
    }

    fn first_replications(&self) -> usize {
        let fewest =
            self.plan.precision.map_or(0, |precision| FEWEST_TO_JUDGE.min(precision.most_replications as usize));
        fewest.max(self.plan.replications as usize)
    }

    /// The last factor changes fastest from one index to the next.
    fn variant(&self, index: usize, progress: &Progress) -> Variant {
        let mut levels = vec![0; self.factors.len()];
        let mut rest = index;
        for (level, factor) in levels.iter_mut().zip(&self.factors).rev() {
            (*level, rest) = (rest % factor.values.len(), rest / factor.values.len());
        }
        let values: Vec<f64> = levels.iter().zip(&self.factors).map(|(&level, factor)| factor.values[level]).collect();
        if progress.is_cancelled() {
            return Variant { levels, values, estimates: Err(Diagnostic::error(cancelled())), notation: None };
        }
        let altered = self.alter(&values);
        let theory = Theory::of(&altered.document, &altered.settings);
        let estimates = self.replicate(&altered, progress).map(|by_response| {
            let formula = |response: &String| theory.as_ref()?.predict(response);
            by_response
                .into_iter()
                .zip(&altered.responses)
                .map(|(runs, text)| Estimate::new(runs, formula(text)))
                .collect()
        });
        Variant { levels, values, estimates, notation: theory.map(|theory| theory.notation()) }
    }

    /// For each response, its value in every replication.
    fn replicate(&self, altered: &Altered, progress: &Progress) -> Result<Vec<Vec<f64>>, Diagnostic> {
        let mut batch = 0..self.first_replications();
        let program = self.compile(&altered.document, &altered.settings).inspect_err(|_| {
            progress.done.fetch_add(batch.len(), Relaxed);
        })?;
        let mut by_response = vec![Vec::new(); altered.responses.len()];
        while !batch.is_empty() {
            // Only runs after a failed one are skipped, so the failure that is reported is always the first.
            let first_failure = AtomicUsize::new(usize::MAX);
            let attempt = |replication: usize| {
                let is_wanted = replication < first_failure.load(Relaxed);
                let result = is_wanted.then(|| self.replication(&program, &altered.responses, replication, progress));
                if matches!(result, Some(Err(_))) {
                    first_failure.fetch_min(replication, Relaxed);
                }
                progress.done.fetch_add(usize::from(!progress.is_cancelled()), Relaxed);
                result
            };
            for result in batch.clone().into_par_iter().filter_map(attempt).collect::<Vec<_>>() {
                by_response.iter_mut().zip(result?).for_each(|(runs, value)| runs.push(value));
            }
            batch = batch.end..self.replications_needed(&by_response, batch.end);
            progress.planned.fetch_add(batch.len(), Relaxed);
        }
        Ok(by_response)
    }

    /// An interval narrows as the root of the number of runs. The estimate is rough, so the runs at most double.
    fn replications_needed(&self, by_response: &[Vec<f64>], made: usize) -> usize {
        let Some(precision) = self.plan.precision else { return made };
        let intervals = by_response.iter().filter_map(|runs| runs.iter().copied().collect::<Sample>().interval());
        let excess = intervals.map(|interval| interval.percent() / precision.percent).fold(1.0, f64::max);
        let needed = (made as f64 * excess.powi(2).min(2.0)).ceil() as usize;
        needed.min(precision.most_replications as usize).max(made)
    }

    fn replication(
        &self,
        program: &Program,
        responses: &[String],
        replication: usize,
        progress: &Progress,
    ) -> Result<Vec<f64>, Diagnostic> {
        // With the plan's seed at 1, `gpss run --seed N` repeats replication N.
        let seed = self.plan.seed.wrapping_sub(1).wrapping_mul(MAX_RUNS as u64).wrapping_add(replication as u64 + 1);
        let mut simulation = Simulation::new(program, Some(seed));
        simulation.mute();
        let warm_up = if let Some(WarmUp::Time(time)) = self.plan.warm_up { Some(time) } else { None };
        warm_up.into_iter().for_each(|time| simulation.reset_at(time));
        let in_run = |fault: Diagnostic| match progress.is_cancelled() {
            true => Diagnostic::error(cancelled()),
            false => Diagnostic {
                message: message!(
                    "experiment-run-failed",
                    run = replication + 1,
                    seed = seed.to_string(),
                    cause = fault.message
                ),
                ..fault
            },
        };
        finish(&mut simulation, self.surroundings, progress, None, drop).map_err(in_run)?;
        let clock = simulation.view().clock();
        if warm_up.is_some_and(|time| clock <= time) {
            return Err(in_run(Diagnostic::error(message!(
                "experiment-run-shorter-than-warm-up",
                clock = clock.round()
            ))));
        }
        response::read(responses, simulation.view()).map_err(Diagnostic::error).map_err(in_run)
    }
}

/// Runs the model once as it is, with GPSS World's own random numbers and writing no files.
/// `receive` is given its reports and its journal.
pub fn single_run(
    document: &Document,
    surroundings: Surroundings,
    progress: &Progress,
    observer: Option<&mut dyn Observer>,
    receive: impl FnMut(Output),
) -> Result<Simulation, Diagnostic> {
    let mut simulation = Simulation::new(&runnable(document, surroundings)?, None);
    finish(&mut simulation, surroundings, progress, observer, receive)?;
    Ok(simulation)
}

fn finish(
    simulation: &mut Simulation,
    surroundings: Surroundings,
    progress: &Progress,
    mut observer: Option<&mut dyn Observer>,
    mut receive: impl FnMut(Output),
) -> Result<(), Diagnostic> {
    // Runs that shared files would depend on each other's timing.
    let mut host = DryRun::new(Reader { files: surroundings.files, progress });
    loop {
        progress.check().map_err(Diagnostic::error)?;
        let status = simulation.run(SLICE, observer.as_mut().map(|observer| &mut **observer as _), &mut host);
        simulation.take_outputs().into_iter().for_each(&mut receive);
        match status {
            Status::Running | Status::Paused => {}
            Status::Finished | Status::Exited => return Ok(()),
            Status::Halted => return Err(Diagnostic::error(message!("experiment-run-halted"))),
            Status::Failed(stop) => return Err(stop.diagnostic()),
        }
    }
}

pub(super) fn cancelled() -> Message {
    message!("experiment-run-cancelled")
}

/// What the model may read, and the Cancel button. It has no date, which would make runs differ.
struct Reader<'a> {
    files: &'a dyn ModelFiles,
    progress: &'a Progress,
}

impl Host for Reader<'_> {
    fn read(&mut self, name: &str) -> Result<Option<String>, FileFault> {
        self.files.data(name)
    }

    fn write(&mut self, _name: &str, _text: &str) -> Result<(), FileFault> {
        Err(FileFault::Failed)
    }

    fn date_time(&mut self) -> String {
        String::new()
    }

    fn is_cancelled(&mut self) -> bool {
        self.progress.is_cancelled()
    }
}

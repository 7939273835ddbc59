//! The results of an experiment as numbers.

use super::choice::Choice;
use crate::diagnostic::{Diagnostic, Message};
use crate::model::experiment::{Experiment, Quantity};
use crate::stats::{Anova, AnovaError, Interval, Observation, Sample, Variation, anova};

/// Interactions of more factors than this are counted as error.
const HIGHEST_INTERACTION: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub plan: Experiment,
    pub factors: Vec<Levels>,
    /// Every combination of levels, the last factor changing fastest.
    pub variants: Vec<Variant>,
    /// For each response.
    pub analyses: Vec<Result<Anova, AnovaError>>,
    /// Absent if the plan has no objective, or no variant keeps to its constraints.
    pub choice: Option<Choice>,
    pub was_cancelled: bool,
}

/// A factor's title and values.
#[derive(Clone, Debug, PartialEq)]
pub struct Levels {
    pub title: String,
    /// What a varied number is for.
    pub meaning: Option<Message>,
    pub values: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    /// For each factor, which of its values this is.
    pub levels: Vec<usize>,
    pub values: Vec<f64>,
    /// One for each response, or why the variant could not be run.
    pub estimates: Result<Vec<Estimate>, Diagnostic>,
    /// Such as `M/M/c`, if the variant is exactly that system.
    pub notation: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Estimate {
    /// The value in each replication.
    pub runs: Vec<f64>,
    pub mean: f64,
    /// Absent after a single run.
    pub interval: Option<Interval>,
    /// What queueing theory gives for a run without end.
    pub formula: Option<f64>,
}

impl Estimate {
    pub(super) fn new(runs: Vec<f64>, formula: Option<f64>) -> Self {
        let sample: Sample = runs.iter().copied().collect();
        Self { runs, mean: sample.mean(), interval: sample.interval(), formula }
    }

    pub fn half_width(&self) -> Option<f64> {
        self.interval.map(|interval| interval.half_width)
    }
}

impl Variant {
    pub fn estimate(&self, response: usize) -> Option<&Estimate> {
        self.estimates.as_ref().ok()?.get(response)
    }

    pub fn replications(&self) -> usize {
        self.estimate(0).map_or(0, |estimate| estimate.runs.len())
    }

    /// A factor's value is exact. `None` for a variant that failed.
    pub(super) fn measure(&self, quantity: Quantity) -> Option<Interval> {
        let estimates = self.estimates.as_ref().ok()?;
        Some(match quantity {
            Quantity::Factor(factor) => Interval { mean: self.values[factor], half_width: 0.0 },
            Quantity::Response(response) => {
                let Estimate { mean, interval, .. } = estimates[response];
                interval.unwrap_or(Interval { mean, half_width: f64::INFINITY })
            }
        })
    }
}

impl Outcome {
    pub(super) fn new(plan: Experiment, factors: Vec<Levels>, variants: Vec<Variant>, was_cancelled: bool) -> Self {
        let analyses = (0..plan.responses.len()).map(|response| analyse(&variants, response)).collect();
        let choice = Choice::among(&variants, &plan);
        Self { plan, factors, variants, analyses, choice, was_cancelled }
    }

    pub fn title(&self, quantity: Quantity) -> &str {
        match quantity {
            Quantity::Factor(factor) => &self.factors[factor].title,
            Quantity::Response(response) => self.plan.responses[response].trim(),
        }
    }

    /// Such as `Tellers = 3, Gap = 2`.
    pub fn name(&self, variant: &Variant) -> String {
        let settings =
            self.factors.iter().zip(&variant.values).map(|(factor, value)| format!("{} = {value}", factor.title));
        settings.collect::<Vec<_>>().join(", ")
    }

    pub fn best(&self) -> Option<&Variant> {
        self.choice.as_ref().map(|choice| &self.variants[choice.best])
    }

    pub fn is_best(&self, variant: &Variant) -> bool {
        self.best().is_some_and(|best| best.levels == variant.levels)
    }

    /// The systems whose formulas were used for a response, such as `M/M/1, M/M/c`; `None` if there are none.
    pub(super) fn notations(&self, response: usize) -> Option<String> {
        let predicted = |variant: &&Variant| variant.estimate(response).is_some_and(|found| found.formula.is_some());
        let mut notations: Vec<_> =
            self.variants.iter().filter(predicted).filter_map(|variant| variant.notation).collect();
        notations.sort_unstable();
        notations.dedup();
        (!notations.is_empty()).then(|| notations.join(", "))
    }
}

/// Variants share their random numbers, so the runs of one replication are not independent: each replication is a
/// block, and what they differ by is taken out of the error. Only replications that every variant has are used.
fn analyse(variants: &[Variant], response: usize) -> Result<Anova, AnovaError> {
    let complete: Vec<_> = variants.iter().filter_map(|variant| Some((variant, variant.estimate(response)?))).collect();
    let replications = complete.iter().map(|(_, estimate)| estimate.runs.len()).min().unwrap_or(0);
    let mut blocks = vec![Sample::default(); replications];
    let mut observations = Vec::new();
    for (variant, estimate) in &complete {
        for (block, &value) in blocks.iter_mut().zip(&estimate.runs) {
            block.add(value);
            observations.push(Observation { levels: variant.levels.clone(), value });
        }
    }
    let between_blocks = Variation {
        sum_of_squares: complete.len() as f64 * blocks.iter().map(Sample::mean).collect::<Sample>().squares(),
        freedom: replications.saturating_sub(1),
    };
    anova(&observations, HIGHEST_INTERACTION)?.with_blocks(between_blocks)
}

//! Analysis of variance for a factorial design, with interactions and missing runs.
//!
//! Sums of squares are sequential: each effect gets what it explains beyond the effects listed before it. When every
//! cell has the same number of observations the order does not matter, and they are the textbook's.

use std::collections::BTreeMap;

use statrs::distribution::{ContinuousCDF, FisherSnedecor};

use super::sample::{Interval, Sample, student_quantile};

/// The chance of calling an effect real when it is not.
pub const SIGNIFICANCE: f64 = 0.05;

/// The most multiplications spent on a design with unequal cells, which needs least squares.
const MAX_UNBALANCED_WORK: usize = 2_000_000_000;

/// One run: the level of each factor, and the result.
#[derive(Clone, Debug, PartialEq)]
pub struct Observation {
    /// Any numbers will do: they only tell levels apart. Every observation has as many as there are factors.
    pub levels: Vec<usize>,
    pub value: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Anova {
    /// Main effects first, then pairs and so on. Effects with no degree of freedom are left out.
    pub effects: Vec<Effect>,
    /// Nothing, unless set by [`Self::with_blocks`].
    pub blocks: Variation,
    pub error: Variation,
    pub total: Variation,
    /// The observations of each combination of levels that has any, in the order of the levels.
    pub cells: Vec<(Vec<usize>, Sample)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    /// One factor for a main effect, several for their interaction; counted from 0.
    pub factors: Vec<usize>,
    pub variation: Variation,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Variation {
    pub sum_of_squares: f64,
    /// Degrees of freedom.
    pub freedom: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnovaError {
    /// The effects leave no degree of freedom for the error: more runs or fewer interactions are needed.
    TooFewObservations,
    /// The cells are unequal and need more than `MAX_UNBALANCED_WORK`.
    TooLarge,
}

impl Variation {
    pub fn mean_square(&self) -> f64 {
        self.sum_of_squares / self.freedom as f64
    }
}

impl Anova {
    pub fn standard_error(&self) -> f64 {
        self.error.mean_square().sqrt()
    }

    /// Infinite when the effect is there and the runs show no error at all.
    pub fn f(&self, effect: &Effect) -> f64 {
        if effect.variation.sum_of_squares == 0.0 {
            return 0.0;
        }
        effect.variation.mean_square() / self.error.mean_square()
    }

    /// The F above which an effect is real at [`SIGNIFICANCE`].
    pub fn critical_f(&self, effect: &Effect) -> f64 {
        self.law(effect).map_or(f64::INFINITY, |law| law.inverse_cdf(1.0 - SIGNIFICANCE))
    }

    /// The chance of an F this large if the effect were absent.
    pub fn p_value(&self, effect: &Effect) -> f64 {
        let f = self.f(effect);
        if f.is_finite() { self.law(effect).map_or(1.0, |law| law.sf(f)) } else { 0.0 }
    }

    /// The interval of a mean of some of the observations, using the error pooled over all of them.
    pub fn interval(&self, sample: &Sample) -> Interval {
        let standard_error = self.standard_error() / (sample.count() as f64).sqrt();
        Interval { mean: sample.mean(), half_width: student_quantile(self.error.freedom) * standard_error }
    }

    /// Takes out of the error what is due to blocks that every cell shares alike.
    pub fn with_blocks(mut self, blocks: Variation) -> Result<Self, AnovaError> {
        self.error = remainder(self.error, blocks, self.total)?;
        Ok(Self { blocks, ..self })
    }

    fn law(&self, effect: &Effect) -> Option<FisherSnedecor> {
        FisherSnedecor::new(effect.variation.freedom as f64, self.error.freedom as f64).ok()
    }
}

/// Splits the variation among the factors and their interactions of up to `highest_order` factors.
/// Higher interactions fall into the error.
pub fn anova(observations: &[Observation], highest_order: usize) -> Result<Anova, AnovaError> {
    let all: Sample = observations.iter().map(|observation| observation.value).collect();
    let mut by_levels = BTreeMap::<&[usize], Sample>::new();
    for observation in observations {
        by_levels.entry(&observation.levels).or_default().add(observation.value);
    }
    let cells: Vec<_> = by_levels.into_iter().map(|(levels, sample)| (levels.to_vec(), sample)).collect();
    let design = Design::new(&cells, all.mean());
    let total = Variation { sum_of_squares: all.squares(), freedom: all.count().saturating_sub(1) };

    let terms = design.terms(highest_order);
    let mut effects = if design.is_balanced() { design.balanced(terms) } else { design.least_squares(terms)? };
    effects.retain(|effect| effect.variation.freedom > 0);
    for effect in &mut effects {
        effect.variation.sum_of_squares = without_rounding(effect.variation.sum_of_squares, total);
    }
    let explained = Variation {
        sum_of_squares: effects.iter().map(|effect| effect.variation.sum_of_squares).sum(),
        freedom: effects.iter().map(|effect| effect.variation.freedom).sum(),
    };
    let error = remainder(total, explained, total)?;
    Ok(Anova { effects, blocks: Variation::default(), error, total, cells })
}

fn remainder(whole: Variation, part: Variation, total: Variation) -> Result<Variation, AnovaError> {
    if part.freedom >= whole.freedom {
        return Err(AnovaError::TooFewObservations);
    }
    let sum_of_squares = without_rounding(whole.sum_of_squares - part.sum_of_squares, total);
    Ok(Variation { sum_of_squares, freedom: whole.freedom - part.freedom })
}

/// Rounding must not pass for an effect in a model with no randomness.
fn without_rounding(sum_of_squares: f64, total: Variation) -> f64 {
    if sum_of_squares <= 1e-13 * total.sum_of_squares { 0.0 } else { sum_of_squares }
}

struct Design<'a> {
    cells: &'a [(Vec<usize>, Sample)],
    grand_mean: f64,
    /// How many different levels each factor has.
    level_counts: Vec<usize>,
}

impl<'a> Design<'a> {
    fn new(cells: &'a [(Vec<usize>, Sample)], grand_mean: f64) -> Self {
        let mut design = Self { cells, grand_mean, level_counts: Vec::new() };
        let factors = cells.first().map_or(0, |(levels, _)| levels.len());
        design.level_counts = (0..factors).map(|factor| design.groups(&[factor]).1).collect();
        design
    }

    /// Each cell's group when only `factors` tell cells apart, and the number of groups.
    fn groups(&self, factors: &[usize]) -> (Vec<usize>, usize) {
        let mut numbers = BTreeMap::<Vec<usize>, usize>::new();
        let mut number_of = |levels: &[usize]| {
            let next = numbers.len();
            *numbers.entry(factors.iter().map(|&factor| levels[factor]).collect()).or_insert(next)
        };
        let groups = self.cells.iter().map(|(levels, _)| number_of(levels)).collect();
        (groups, numbers.len())
    }

    /// The sets of factors that vary, smaller sets first.
    fn terms(&self, highest_order: usize) -> Vec<Vec<usize>> {
        let mut terms = vec![Vec::new()];
        for factor in (0..self.level_counts.len()).filter(|&factor| self.level_counts[factor] > 1) {
            let shorter = terms.iter().filter(|term| term.len() < highest_order);
            let longer: Vec<_> = shorter.map(|term| [term.as_slice(), &[factor]].concat()).collect();
            terms.extend(longer);
        }
        terms.remove(0);
        terms.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        terms
    }

    fn is_balanced(&self) -> bool {
        let full = self.level_counts.iter().try_fold(1usize, |cells, &levels| cells.checked_mul(levels));
        full == Some(self.cells.len()) && self.cells.windows(2).all(|pair| pair[0].1.count() == pair[1].1.count())
    }

    /// Effects are orthogonal, so each is the group means of what the earlier ones left.
    fn balanced(&self, terms: Vec<Vec<usize>>) -> Vec<Effect> {
        let replications = self.cells.first().map_or(0, |(_, sample)| sample.count()) as f64;
        let mut left: Vec<f64> = self.cells.iter().map(|(_, sample)| sample.mean() - self.grand_mean).collect();
        let effect = |factors: Vec<usize>| {
            let (groups, count) = self.groups(&factors);
            let group_size = (left.len() / count) as f64;
            let mut means = vec![0.0; count];
            groups.iter().zip(&left).for_each(|(&group, value)| means[group] += value / group_size);
            groups.iter().zip(&mut left).for_each(|(&group, value)| *value -= means[group]);
            let sum_of_squares = replications * group_size * dot(&means, &means);
            let freedom = factors.iter().map(|&factor| self.level_counts[factor] - 1).product();
            Effect { factors, variation: Variation { sum_of_squares, freedom } }
        };
        terms.into_iter().map(effect).collect()
    }

    /// Gram-Schmidt over the cells, each weighted by its count. A group's indicator that earlier ones already span
    /// adds no degree of freedom, which is how empty cells are accounted for.
    fn least_squares(&self, terms: Vec<Vec<usize>>) -> Result<Vec<Effect>, AnovaError> {
        let weights: Vec<f64> = self.cells.iter().map(|(_, sample)| (sample.count() as f64).sqrt()).collect();
        let deviations = self.cells.iter().map(|(_, sample)| sample.mean() - self.grand_mean);
        let mut left: Vec<f64> = deviations.zip(&weights).map(|(deviation, weight)| deviation * weight).collect();
        let mut basis = Vec::from_iter(orthonormal(weights.clone(), &[]));
        let mut effects = Vec::new();
        let mut work = 0usize;
        for factors in terms {
            let (groups, count) = self.groups(&factors);
            if count == self.cells.len() {
                // This term tells every cell apart, so it explains all that is left.
                let variation = Variation { sum_of_squares: dot(&left, &left), freedom: count - basis.len() };
                effects.push(Effect { factors, variation });
                break;
            }
            work = work.saturating_add(count.saturating_mul(basis.len() + count).saturating_mul(2 * left.len()));
            if work > MAX_UNBALANCED_WORK {
                return Err(AnovaError::TooLarge);
            }
            let mut variation = Variation { sum_of_squares: 0.0, freedom: 0 };
            for group in 0..count {
                let indicator =
                    groups.iter().zip(&weights).map(|(&of, &weight)| if of == group { weight } else { 0.0 });
                if let Some(direction) = orthonormal(indicator.collect(), &basis) {
                    variation.sum_of_squares += remove_along(&mut left, &direction).powi(2);
                    variation.freedom += 1;
                    basis.push(direction);
                }
            }
            effects.push(Effect { factors, variation });
        }
        Ok(effects)
    }
}

fn orthonormal(mut vector: Vec<f64>, basis: &[Vec<f64>]) -> Option<Vec<f64>> {
    let before = dot(&vector, &vector).sqrt();
    for direction in basis {
        remove_along(&mut vector, direction);
    }
    let length = dot(&vector, &vector).sqrt();
    (length > 1e-7 * before).then(|| vector.iter().map(|value| value / length).collect())
}

/// Returns the length of what was removed.
fn remove_along(vector: &mut [f64], direction: &[f64]) -> f64 {
    let along = dot(vector, direction);
    vector.iter_mut().zip(direction).for_each(|(value, unit)| *value -= along * unit);
    along
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

//! Picks the best variant, and says how sure that is.

use super::outcome::{Outcome, Variant};
use crate::diagnostic::Message;
use crate::drawing::chart::figure;
use crate::message;
use crate::model::experiment::{Bound, Constraint, Experiment, Goal, Quantity};
use crate::stats::Sample;

/// Variants are given by their places in [`Outcome::variants`].
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// The best of those whose means keep to the constraints.
    pub best: usize,
    pub runner_up: Option<usize>,
    /// Whether the runs show that the runner-up is worse.
    pub is_clear: bool,
    /// A constraint whose limit lies within the best variant's interval.
    pub doubtful_constraint: Option<usize>,
    /// A better variant that misses its limits by less than its intervals.
    pub near_miss: Option<usize>,
}

/// Whether a variant keeps to a constraint, with its mean moved so many half-widths towards the limit's wrong side.
fn keeps(variant: &Variant, constraint: &Constraint, margin: f64) -> bool {
    variant.measure(constraint.quantity).is_some_and(|measured| {
        let doubt = if margin == 0.0 { 0.0 } else { margin * measured.half_width };
        match constraint.bound {
            Bound::AtMost => measured.mean + doubt <= constraint.limit,
            Bound::AtLeast => measured.mean - doubt >= constraint.limit,
        }
    })
}

impl Variant {
    /// Whether it ran, and its means keep to every constraint.
    pub fn is_feasible(&self, plan: &Experiment) -> bool {
        self.estimates.is_ok() && plan.constraints.iter().all(|constraint| keeps(self, constraint, 0.0))
    }
}

impl Choice {
    pub(super) fn among(variants: &[Variant], plan: &Experiment) -> Option<Self> {
        let objective = plan.objective.filter(|_| !plan.factors.is_empty())?;
        let sign = if objective.goal == Goal::Least { 1.0 } else { -1.0 };
        let cost =
            |(index, variant): (usize, &Variant)| Some((sign * variant.measure(objective.quantity)?.mean, index));
        let mut ranking: Vec<(f64, usize)> = variants.iter().enumerate().filter_map(cost).collect();
        ranking.sort_by(|a, b| a.0.total_cmp(&b.0));

        let mut feasible = ranking.iter().filter(|(_, index)| variants[*index].is_feasible(plan));
        let &(least, best) = feasible.next()?;
        let runner_up = feasible.next().map(|&(_, index)| index);
        let might_keep = |index: &usize| plan.constraints.iter().all(|limit| keeps(&variants[*index], limit, -1.0));
        Some(Self {
            best,
            runner_up,
            is_clear: runner_up.is_none_or(|other| differ(&variants[best], &variants[other], objective.quantity)),
            doubtful_constraint: plan.constraints.iter().position(|limit| !keeps(&variants[best], limit, 1.0)),
            near_miss: ranking.iter().take_while(|(cost, _)| *cost < least).map(|&(_, index)| index).find(might_keep),
        })
    }
}

/// Replications share their random numbers, so they are compared in pairs.
fn differ(one: &Variant, other: &Variant, quantity: Quantity) -> bool {
    match quantity {
        Quantity::Factor(factor) => one.values[factor] != other.values[factor],
        Quantity::Response(response) => {
            one.estimate(response).zip(other.estimate(response)).is_some_and(|(one, other)| {
                let differences: Sample = one.runs.iter().zip(&other.runs).map(|(one, other)| one - other).collect();
                differences.interval().is_some_and(|interval| !interval.covers(0.0))
            })
        }
    }
}

impl Outcome {
    /// Sentences that name the best variant and the doubts about it. Empty if nothing was to be chosen.
    pub fn verdict(&self) -> Vec<Message> {
        let (Some(choice), Some(objective)) = (&self.choice, self.plan.objective) else {
            let was_asked = self.plan.objective.is_some() || !self.plan.constraints.is_empty();
            let none_fits = was_asked && !self.variants.iter().any(|variant| variant.is_feasible(&self.plan));
            let any_ran = self.variants.iter().any(|variant| variant.estimates.is_ok());
            return Vec::from_iter((none_fits && any_ran).then(|| message!("verdict-none")));
        };
        let best = &self.variants[choice.best];
        let name = |index: usize| self.name(&self.variants[index]);
        let constrained = self.plan.constraints.iter().map(|constraint| constraint.quantity);
        let deciding: Vec<Quantity> = constrained.chain([objective.quantity]).collect();
        let figures =
            (0..self.plan.responses.len()).filter(|&response| deciding.contains(&Quantity::Response(response)));
        let figures = figures.filter_map(|response| {
            Some(format!("{} = {}", self.title(Quantity::Response(response)), best.estimate(response)?))
        });
        let mut sentences = vec![match figures.collect::<Vec<_>>().join("; ") {
            figures if figures.is_empty() => message!("verdict-best", variant = name(choice.best)),
            figures => message!("verdict-best-with", variant = name(choice.best), figures = figures),
        }];
        let quantity = self.title(objective.quantity);
        sentences.extend(choice.runner_up.and_then(|other| match (objective.quantity, choice.is_clear) {
            (Quantity::Factor(_), true) => None,
            (Quantity::Factor(_), false) => Some(message!("verdict-tie", variant = name(other), quantity = quantity)),
            (Quantity::Response(_), true) => Some(message!("verdict-clear", variant = name(other))),
            (Quantity::Response(_), false) => Some(message!("verdict-close", variant = name(other))),
        }));
        sentences.extend(choice.doubtful_constraint.map(|index| {
            message!("verdict-doubtful", constraint = self.constraint_text(&self.plan.constraints[index]))
        }));
        sentences.extend(choice.near_miss.map(|other| message!("verdict-near-miss", variant = name(other))));
        sentences
    }

    /// Such as `QT$Line ≤ 1`.
    pub(super) fn constraint_text(&self, constraint: &Constraint) -> String {
        let sign = if constraint.bound == Bound::AtMost { '≤' } else { '≥' };
        format!("{} {sign} {}", self.title(constraint.quantity), figure(constraint.limit))
    }
}

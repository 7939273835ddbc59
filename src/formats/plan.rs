//! An experiment as a `.gpsd` file holds it.

use serde::{Deserialize, Serialize};

use crate::diagnostic::StatementId;
use crate::model::experiment::{
    Bound, Constraint, Experiment, Factor, Goal, Objective, Precision, Quantity, Target, WarmUp,
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Plan {
    factors: Vec<Vary>,
    responses: Vec<String>,
    replications: u32,
    precision: Option<Narrow>,
    warm_up: Option<Skip>,
    seed: u64,
    objective: Option<Seek>,
    constraints: Vec<Keep>,
}

#[derive(Serialize, Deserialize)]
enum Vary {
    Name { name: String, values: String },
    Number { statement: u32, operand: usize, nth: usize, values: String },
    RunLength { values: String },
}

#[derive(Serialize, Deserialize)]
struct Narrow {
    percent: f64,
    most_replications: u32,
}

#[derive(Serialize, Deserialize)]
enum Skip {
    Count(u64),
    Time(f64),
}

#[derive(Serialize, Deserialize)]
enum Seek {
    Least(Of),
    Greatest(Of),
}

#[derive(Serialize, Deserialize)]
enum Keep {
    AtMost(Of, f64),
    AtLeast(Of, f64),
}

/// A factor or a response, counted from 0.
#[derive(Serialize, Deserialize)]
enum Of {
    Factor(usize),
    Response(usize),
}

impl From<Quantity> for Of {
    fn from(quantity: Quantity) -> Self {
        match quantity {
            Quantity::Factor(index) => Self::Factor(index),
            Quantity::Response(index) => Self::Response(index),
        }
    }
}

impl From<Of> for Quantity {
    fn from(of: Of) -> Self {
        match of {
            Of::Factor(index) => Self::Factor(index),
            Of::Response(index) => Self::Response(index),
        }
    }
}

impl Plan {
    pub(super) fn of(experiment: &Experiment) -> Self {
        let Experiment { factors, responses, replications, precision, warm_up, seed, objective, constraints } =
            experiment.clone();
        let vary = |Factor { target, values }| match target {
            Target::Name(name) => Vary::Name { name, values },
            Target::Number { statement, operand, nth } => Vary::Number { statement: statement.0, operand, nth, values },
            Target::RunLength => Vary::RunLength { values },
        };
        let keep = |Constraint { quantity, bound, limit }| match bound {
            Bound::AtMost => Keep::AtMost(quantity.into(), limit),
            Bound::AtLeast => Keep::AtLeast(quantity.into(), limit),
        };
        Self {
            factors: factors.into_iter().map(vary).collect(),
            responses,
            replications,
            precision: precision.map(|Precision { percent, most_replications }| Narrow { percent, most_replications }),
            warm_up: warm_up.map(|warm_up| match warm_up {
                WarmUp::Count(count) => Skip::Count(count),
                WarmUp::Time(time) => Skip::Time(time),
            }),
            seed,
            objective: objective.map(|Objective { goal, quantity }| match goal {
                Goal::Least => Seek::Least(quantity.into()),
                Goal::Greatest => Seek::Greatest(quantity.into()),
            }),
            constraints: constraints.into_iter().map(keep).collect(),
        }
    }

    pub(super) fn into_experiment(self) -> Experiment {
        let Self { factors, responses, replications, precision, warm_up, seed, objective, constraints } = self;
        let factor = |vary| match vary {
            Vary::Name { name, values } => Factor { target: Target::Name(name), values },
            Vary::Number { statement, operand, nth, values } => {
                Factor { target: Target::Number { statement: StatementId(statement), operand, nth }, values }
            }
            Vary::RunLength { values } => Factor { target: Target::RunLength, values },
        };
        let constraint = |keep| match keep {
            Keep::AtMost(quantity, limit) => Constraint { quantity: quantity.into(), bound: Bound::AtMost, limit },
            Keep::AtLeast(quantity, limit) => Constraint { quantity: quantity.into(), bound: Bound::AtLeast, limit },
        };
        Experiment {
            factors: factors.into_iter().map(factor).collect(),
            responses,
            replications,
            precision: precision.map(|Narrow { percent, most_replications }| Precision { percent, most_replications }),
            warm_up: warm_up.map(|skip| match skip {
                Skip::Count(count) => WarmUp::Count(count),
                Skip::Time(time) => WarmUp::Time(time),
            }),
            seed,
            objective: objective.map(|seek| match seek {
                Seek::Least(quantity) => Objective { goal: Goal::Least, quantity: quantity.into() },
                Seek::Greatest(quantity) => Objective { goal: Goal::Greatest, quantity: quantity.into() },
            }),
            constraints: constraints.into_iter().map(constraint).collect(),
        }
    }
}

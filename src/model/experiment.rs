//! The plan of an experiment, which is saved with the diagram.
//!
//! Everything is kept as the user typed it, so an unfinished plan can be saved. `experiment` checks and runs it.

use crate::diagnostic::StatementId;

/// What to vary, what to measure, and how many times.
#[derive(Clone, Debug, PartialEq)]
pub struct Experiment {
    /// Every combination of their values is one variant.
    pub factors: Vec<Factor>,
    /// Expressions, read at the end of each run.
    pub responses: Vec<String>,
    /// Runs of each variant; with a `precision`, the runs to begin with.
    pub replications: u32,
    pub precision: Option<Precision>,
    pub warm_up: Option<WarmUp>,
    /// Chooses the family of random streams. Every variant uses the same ones.
    pub seed: u64,
    pub objective: Option<Objective>,
    pub constraints: Vec<Constraint>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Factor {
    pub target: Target,
    /// A list such as `1,2,5`, or an inclusive range such as `1..5` or `0.5..2:0.25`.
    pub values: String,
}

/// The number in the model that a factor replaces.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// The value of an EQU or the capacity of a STORAGE.
    Name(String),
    /// The `nth` number written in an operand. Both count from 0. The x and y of a FUNCTION's points follow its operands.
    Number { statement: StatementId, operand: usize, nth: usize },
    /// The count of the last START.
    RunLength,
}

/// Go on with a variant until each of its intervals is this narrow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Precision {
    /// The half-width, in percent of the mean.
    pub percent: f64,
    pub most_replications: u32,
}

/// The start of each run that the statistics leave out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WarmUp {
    /// `START count,NP` and `RESET` come before the run, which keeps its full length.
    Count(u64),
    /// The statistics are reset at this clock, and the run ends when it would have.
    Time(f64),
}

/// A factor or a response, by its place in the plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Factor(usize),
    Response(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Objective {
    pub goal: Goal,
    pub quantity: Quantity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Least,
    Greatest,
}

/// A limit that the mean of a quantity must keep to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Constraint {
    pub quantity: Quantity,
    pub bound: Bound,
    pub limit: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    AtMost,
    AtLeast,
}

impl Default for Precision {
    fn default() -> Self {
        Self { percent: 5.0, most_replications: 200 }
    }
}

impl Default for Experiment {
    fn default() -> Self {
        Self {
            factors: Vec::new(),
            responses: Vec::new(),
            replications: 10,
            precision: None,
            warm_up: None,
            seed: 1,
            objective: None,
            constraints: Vec::new(),
        }
    }
}

impl Experiment {
    /// Whether the user has planned nothing, so that there is nothing to save.
    pub fn is_blank(&self) -> bool {
        *self == Self::default()
    }

    /// Whether a factor is a number in this statement.
    pub(super) fn varies(&self, id: StatementId) -> bool {
        self.factors.iter().any(|factor| matches!(factor.target, Target::Number { statement, .. } if statement == id))
    }

    pub fn quantities(&self) -> impl Iterator<Item = Quantity> + use<> {
        (0..self.factors.len()).map(Quantity::Factor).chain((0..self.responses.len()).map(Quantity::Response))
    }

    /// Takes out a factor or a response, with the objective and the constraints that are about it.
    pub fn remove(&mut self, removed: Quantity) {
        match removed {
            Quantity::Factor(index) => drop(self.factors.remove(index)),
            Quantity::Response(index) => drop(self.responses.remove(index)),
        }
        self.objective.take_if(|objective| objective.quantity == removed);
        self.constraints.retain(|constraint| constraint.quantity != removed);
        let objective = self.objective.iter_mut().map(|objective| &mut objective.quantity);
        for quantity in objective.chain(self.constraints.iter_mut().map(|constraint| &mut constraint.quantity)) {
            match (quantity, removed) {
                (Quantity::Factor(index), Quantity::Factor(gone))
                | (Quantity::Response(index), Quantity::Response(gone)) => *index -= usize::from(*index > gone),
                _ => {}
            }
        }
    }
}

/// The section, the entity and the column, if a response is a cell of the report, written `section.Name.column`.
pub fn report_cell(response: &str) -> Option<[&str; 3]> {
    let [section, name, column] = <[&str; 3]>::try_from(response.split('.').collect::<Vec<_>>()).ok()?;
    let is_id = |text: &str| !text.is_empty() && text.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    (is_id(section) && is_id(column)).then_some([section, name, column])
}

//! The ANOVA procedure: reads a matrix of results, and writes the analysis to the journal.

use super::{Access, Machine};
use crate::engine::Output;
use crate::engine::fault::{Outcome, fault};
use crate::engine::program::{Expr, operand};
use crate::engine::state::Matrix;
use crate::engine::value::{Value, finite};
use crate::language::operand_letter;
use crate::message;
use crate::stats::{self, Anova, AnovaError, Observation};

impl<S: Access> Machine<'_, S> {
    #[inline(never)]
    pub(super) fn anova(&mut self, arguments: &[Expr]) -> Outcome<Value> {
        let Expr::Cell(matrix, _) = *operand(arguments, 0) else { return Err(fault!("anova-needs-matrix")) };
        let replicates = self.positive_count(operand(arguments, 1))? as usize;
        let highest_order = self.positive_count(operand(arguments, 2))? as usize;
        let (matrix, _) = self.matrix(matrix)?;
        if replicates > matrix.sizes.len() {
            return Err(fault!("anova-bad-dimension", dimension = replicates, count = matrix.sizes.len()));
        }
        let observations = observations(matrix, replicates - 1)?;
        self.spend(100 * observations.len() as u64)?;
        let anova = stats::anova(&observations, highest_order).map_err(|error| match error {
            AnovaError::TooFewObservations => fault!("anova-too-few"),
            AnovaError::TooLarge => fault!("anova-too-large"),
        })?;
        let state = self.changing()?;
        journal(&anova).into_iter().for_each(|line| state.output(line));
        finite(anova.standard_error()).map(Value::Number)
    }
}

/// Every dimension but that of the replicates is a factor. A cell with no value is a missing run.
fn observations(matrix: &Matrix, replicates: usize) -> Outcome<Vec<Observation>> {
    let given = matrix.cells.iter().enumerate().filter(|(_, cell)| **cell != Value::Unspecified);
    given
        .map(|(mut position, cell)| {
            let mut levels = vec![0; matrix.sizes.len()];
            for (level, size) in levels.iter_mut().zip(&matrix.sizes).rev() {
                (*level, position) = (position % size + 1, position / size);
            }
            levels.remove(replicates);
            Ok(Observation { levels, value: cell.number()? })
        })
        .collect()
}

fn journal(anova: &Anova) -> Vec<Output> {
    let figure = |value: f64| format!("{value:.3}");
    let effects = anova.effects.iter().map(|effect| {
        message!(
            "anova-effect",
            factors = effect.factors.iter().map(|&factor| operand_letter(factor)).collect::<String>(),
            squares = figure(effect.variation.sum_of_squares),
            freedom = effect.variation.freedom,
            mean = figure(effect.variation.mean_square()),
            f = figure(anova.f(effect)),
            critical = figure(anova.critical_f(effect)),
        )
    });
    let Anova { error, total, .. } = anova;
    let (squares, mean) = (figure(error.sum_of_squares), figure(error.mean_square()));
    let sums = [
        message!("anova-error", squares = squares, freedom = error.freedom, mean = mean),
        message!("anova-total", squares = figure(total.sum_of_squares), freedom = total.freedom),
    ];
    let cells = anova.cells.iter().map(|(levels, sample)| {
        let interval = anova.interval(sample);
        message!(
            "anova-level",
            levels = levels.iter().map(usize::to_string).collect::<Vec<_>>().join(", "),
            count = sample.count(),
            mean = figure(sample.mean()),
            minimum = figure(sample.min()),
            maximum = figure(sample.max()),
            low = figure(interval.low()),
            high = figure(interval.high()),
        )
    });
    effects.chain(sums).chain(cells).map(Output::Journal).collect()
}

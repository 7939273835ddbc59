//! Intervals, ANOVA and queueing formulas against values worked out by hand.

use gpss_canvas::stats::{Anova, AnovaError, MAX_PLACES, Observation, QueueingSystem, Sample, anova};

use super::assert_near;

fn observations(cells: &[(&[usize], &[f64])]) -> Vec<Observation> {
    let each = |&(levels, values): &(&[usize], &[f64])| {
        values.iter().map(|&value| Observation { levels: levels.to_vec(), value }).collect::<Vec<_>>()
    };
    cells.iter().flat_map(each).collect()
}

/// The effects in order, then the error.
#[track_caller]
fn assert_rows(table: &Anova, expected: &[(f64, usize)]) {
    let rows: Vec<_> = table.effects.iter().map(|effect| effect.variation).chain([table.error]).collect();
    assert_eq!(rows.len(), expected.len(), "{table:?}");
    for (row, &(sum_of_squares, freedom)) in rows.iter().zip(expected) {
        assert_near(row.sum_of_squares, sum_of_squares, 1e-9);
        assert_eq!(row.freedom, freedom);
    }
}

#[test]
fn interval_is_students() {
    // Variance 2.5, so the standard error is sqrt(0.5); t(4) = 2.7764.
    let sample: Sample = [1.0, 2.0, 3.0, 4.0, 5.0].map(|value| value + 1e9).into_iter().collect();
    let interval = sample.interval().unwrap();
    assert_near(interval.mean, 1e9 + 3.0, 1e-6);
    assert_near(interval.half_width, 2.7764 * 0.5f64.sqrt(), 1e-4);
    assert_eq!(Sample::from_iter([7.0]).interval(), None);
}

const TWO_BY_THREE: &[(&[usize], &[f64])] = &[
    (&[0, 0], &[1.0, 3.0]),
    (&[0, 1], &[3.0, 5.0]),
    (&[0, 2], &[5.0, 7.0]),
    (&[1, 0], &[3.0, 5.0]),
    (&[1, 1], &[7.0, 9.0]),
    (&[1, 2], &[11.0, 13.0]),
];

#[test]
fn two_factor_table_matches_the_one_worked_by_hand() {
    // Grand mean 6; row means 4, 8: 6 * 8 = 48. Column means 3, 6, 9: 4 * 18 = 72.
    // Four cells are 1 off the additive fit: 2 * 4 = 8. Every run is 1 off its cell's mean: 12.
    let table = anova(&observations(TWO_BY_THREE), 2).unwrap();
    assert_rows(&table, &[(48.0, 1), (72.0, 2), (8.0, 2), (12.0, 6)]);
    assert_eq!((table.total.sum_of_squares.round(), table.total.freedom), (140.0, 11));
    assert_near(table.f(&table.effects[0]), 24.0, 1e-9);
    assert_near(table.critical_f(&table.effects[0]), 5.987, 1e-3);
    assert_near(table.critical_f(&table.effects[1]), 5.143, 1e-3);
    // With 2 and 6 degrees of freedom the tail is (1 + F/3)^-3, and F = 2.
    assert_near(table.p_value(&table.effects[2]), 0.216, 1e-9);
    assert_near(table.interval(&table.cells[0].1).half_width, 2.4469, 1e-4);
}

#[test]
fn interactions_above_the_limit_fall_into_the_error() {
    assert_rows(&anova(&observations(TWO_BY_THREE), 1).unwrap(), &[(48.0, 1), (72.0, 2), (20.0, 8)]);
}

#[test]
fn unequal_groups_are_weighted_by_their_counts() {
    // Means 2 and 7 about 4: 3 * 4 + 2 * 9.
    let table = anova(&observations(&[(&[0], &[1.0, 2.0, 3.0]), (&[1], &[6.0, 8.0])]), 1).unwrap();
    assert_rows(&table, &[(30.0, 1), (4.0, 3)]);
}

#[test]
fn an_empty_cell_takes_a_degree_of_freedom_from_the_interaction() {
    // Without the last cell: row means 4 and 6 about 4.8 give 9.6, and the cells give 41.6 in all.
    // The one contrast left, 2 - 4 - 4 + 8, gives 2 * 2^2 / 4 = 2.
    let table = anova(&observations(&TWO_BY_THREE[..5]), 2).unwrap();
    assert_rows(&table, &[(9.6, 1), (30.0, 2), (2.0, 1), (10.0, 5)]);
}

#[test]
fn a_model_without_randomness_has_no_false_effects() {
    let cells: &[(&[usize], &[f64])] =
        &[(&[0, 0], &[0.1, 0.1]), (&[0, 1], &[0.1, 0.1]), (&[1, 0], &[0.7, 0.7]), (&[1, 1], &[0.7, 0.7])];
    let table = anova(&observations(cells), 2).unwrap();
    assert_eq!(table.effects.iter().map(|effect| table.p_value(effect)).collect::<Vec<_>>(), [0.0, 1.0, 1.0]);
}

#[test]
fn designs_that_cannot_be_analysed_are_refused() {
    assert_eq!(anova(&[], 2), Err(AnovaError::TooFewObservations));
    assert_eq!(anova(&observations(&[(&[0], &[1.0]), (&[1], &[2.0])]), 1), Err(AnovaError::TooFewObservations));
    let ragged = (0..9_999).map(|run| Observation { levels: vec![run / 2, run % 2], value: run as f64 });
    assert_eq!(anova(&ragged.collect::<Vec<_>>(), 1), Err(AnovaError::TooLarge));
}

const MM1: QueueingSystem =
    QueueingSystem { arrival_rate: 1.0, mean_service: 0.8, service_variance: None, servers: 1, waiting_places: None };

#[test]
fn formulas_give_the_textbook_values() {
    assert_near(MM1.steady_state().unwrap().mean_wait, 3.2, 1e-12);
    // M/D/1 waits half as long.
    assert_near(QueueingSystem { service_variance: Some(0.0), ..MM1 }.steady_state().unwrap().mean_wait, 1.6, 1e-12);

    let two = QueueingSystem { mean_service: 1.0, servers: 2, ..MM1 };
    assert_near(two.steady_state().unwrap().mean_wait, 1.0 / 3.0, 1e-12);
    // States weigh 1, 1, 1/2, 1/4, 1/8: 23/8 in all.
    let limited = QueueingSystem { waiting_places: Some(2), ..two }.steady_state().unwrap();
    assert_near(limited.loss_probability, 1.0 / 23.0, 1e-12);
    assert_near(limited.mean_waiting, 4.0 / 23.0, 1e-12);
    assert_near(limited.mean_wait, 4.0 / 22.0, 1e-12);
    assert_near(limited.wait_probability, 6.0 / 22.0, 1e-12);

    let flooded = QueueingSystem { mean_service: 4.0, waiting_places: Some(5_000), ..MM1 };
    assert_near(flooded.steady_state().unwrap().loss_probability, 0.75, 1e-9);
}

#[test]
fn no_formula_is_given_where_none_holds() {
    for system in [
        QueueingSystem { mean_service: 1.0, ..MM1 },
        QueueingSystem { arrival_rate: 1.0 / 49.0, mean_service: 49.0, ..MM1 },
        QueueingSystem { service_variance: Some(1.0), servers: 2, ..MM1 },
        QueueingSystem { service_variance: Some(1.0), waiting_places: Some(3), ..MM1 },
        QueueingSystem { servers: MAX_PLACES + 1, ..MM1 },
    ] {
        assert_eq!(system.steady_state(), None, "{system:?}");
    }
}

#[test]
fn a_large_design_with_a_missing_cell_is_refused_and_a_whole_one_is_not() {
    let run = |cell: usize| Observation { levels: vec![cell / 2, cell % 2], value: (cell % 7) as f64 };
    let runs: Vec<_> = (0..4000).map(run).collect();
    assert_eq!(anova(&runs, 1).unwrap().error.freedom, 1999);
    assert_eq!(anova(&runs[1..], 1), Err(AnovaError::TooLarge));
}

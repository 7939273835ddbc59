//! What the charts show, and that they stay inside their frames whatever the numbers.

use gpss_canvas::drawing::chart::{Chart, EXPORT_SIZE, HeatMap, Lines, Mark, Plot, Series, Style, figure};
use gpss_canvas::drawing::{Shape, Theme};
use gpss_canvas::engine::results::TableRow;
use gpss_canvas::experiment::Slice;
use gpss_canvas::i18n::Locale;
use gpss_canvas::model::experiment::Experiment;
use proptest::prelude::*;

use super::{BANK, DESK, plan, run};
use crate::support::seeded;
use crate::support::texts;

fn chart(plot: Plot) -> Chart {
    Chart { title: "Title".into(), x_title: "x".into(), y_title: "y".into(), plot }
}

#[test]
fn figures_keep_four_digits() {
    let written = [0.0, -0.0, 2.5, 1.23456, 0.000123456, 123456.7, -19.999, 3e20].map(figure);
    assert_eq!(written, ["0", "0", "2.5", "1.235", "0.0001235", "123457", "-20", "3.000e20"]);
}

#[test]
fn a_second_factor_gives_a_line_or_a_row_for_each_value_in_ascending_order() {
    let outcome = run(DESK, &plan(&[("Service", "2,1"), ("START", "1,2")], &["AC1"]));
    let slice = outcome.default_slice(0);
    let Plot::Lines(lines) = outcome.chart(&slice, Locale::English).plot else { panic!("not lines") };
    assert_eq!(lines.series[1].name, "START = 2");
    assert_eq!(lines.series[1].marks, [Mark::exact(1.0, 21.0), Mark::exact(2.0, 22.0)]);

    let Plot::HeatMap(map) = outcome.chart(&Slice { is_heat_map: true, ..slice }, Locale::English).plot else {
        panic!("not a map")
    };
    assert_eq!(map.cells, [11.0, 21.0, 12.0, 22.0].map(Some));
}

#[test]
fn the_formula_is_on_the_plot_only_where_it_holds() {
    let outcome = run(BANK, &plan(&[("Service", "0.5,1.5")], &["QT$Line", "QM$Line"]));
    let formulas = |response| match outcome.chart(&outcome.default_slice(response), Locale::English).plot {
        Plot::Lines(lines) => {
            lines.series.into_iter().filter(|series| series.style == Style::Formula).collect::<Vec<_>>()
        }
        _ => panic!("not lines"),
    };
    let [formula] = &formulas(0)[..] else { panic!("not one formula") };
    assert!(formula.name.ends_with("M/M/1") && formula.marks[0].y == 0.5 && formula.marks[1].y.is_nan());
    assert_eq!(formulas(1), []);
}

#[test]
fn with_no_factor_the_plot_shows_the_mean_settling() {
    let outcome = run(BANK, &Experiment { replications: 6, ..plan(&[], &["QT$Line"]) });
    let Plot::Lines(lines) = outcome.chart(&outcome.default_slice(0), Locale::English).plot else {
        panic!("not lines")
    };
    let last = lines.series[0].marks.last().unwrap();
    assert_eq!((last.x, last.y), (6.0, super::means(&outcome)[0]));
}

#[test]
fn means_that_differ_by_orders_of_magnitude_get_a_logarithmic_scale() {
    let outcome = run(DESK, &plan(&[("Service", "0,0.01,5")], &["FT$Desk", "AC1"]));
    let picture = outcome.chart(&outcome.default_slice(0), Locale::English).picture(EXPORT_SIZE, &Theme::LIGHT);
    assert!(
        texts(&picture.drawing).windows(3).any(|ticks| ticks == ["0.1", "1", "10"]),
        "{:?}",
        texts(&picture.drawing)
    );
    assert!(!outcome.default_slice(1).is_logarithmic);
}

#[test]
fn a_histogram_names_its_classes_and_counts() {
    let table = TableRow { first_limit: 10.0, class_width: 5.0, frequencies: vec![7, 0, 13, 3], ..TableRow::default() };
    let picture = Chart::of_table(&table, Locale::English).picture(EXPORT_SIZE, &Theme::PRINT);
    for text in ["−∞", "20", "∞", "7", "13", "3"] {
        assert!(texts(&picture.drawing).contains(&text), "{text}");
    }
}

#[test]
fn a_long_series_draws_no_more_than_the_picture_can_show() {
    let marks = (0..200_000).map(|step| Mark::exact(f64::from(step), f64::from(step % 7))).collect();
    let series = vec![Series { name: "Line".into(), style: Style::Steps, group: 0, marks }];
    let picture = chart(Plot::Lines(Lines { series, ..Lines::default() })).picture(EXPORT_SIZE, &Theme::LIGHT);
    let points = picture
        .drawing
        .shapes
        .iter()
        .map(|shape| if let Shape::Line { points, .. } = shape { points.len() } else { 0 });
    assert!((600..4 * 660).contains(&points.sum::<usize>()));
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn any_numbers_stay_inside_the_picture(
        values in prop::collection::vec(prop_oneof![any::<f64>(), -3.0..3.0, Just(0.0), Just(f64::NAN)], 0..12),
        is_logarithmic: bool,
    ) {
        let marks = (0..).zip(&values).map(|(x, &y)| Mark { x: f64::from(x), y, half_width: y.abs() / 3.0 }).collect();
        let series = vec![Series { name: "Line".into(), style: Style::Estimates, group: 9, marks }];
        let cells = values.iter().copied().map(Some).collect();
        let map = HeatMap { columns: vec!["1".into(); values.len()], rows: vec!["1".into()], cells, is_logarithmic, highlight: None };
        for plot in [Plot::Lines(Lines { series, is_logarithmic, ..Lines::default() }), Plot::HeatMap(map)] {
            let picture = chart(plot).picture(EXPORT_SIZE, &Theme::DARK);
            let bounds = picture.drawing.bounds().unwrap();
            prop_assert!(picture.view.contains(bounds.min) && picture.view.contains(bounds.max), "{bounds:?}");
        }
    }
}

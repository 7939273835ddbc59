//! An outcome as charts.

use super::outcome::{Estimate, Levels, Outcome, Variant};
use crate::drawing::chart::{Chart, HeatMap, Limit, Lines, Mark, Plot, Series, Style};
use crate::i18n::Locale;
use crate::model::experiment::Quantity;
use crate::stats::Sample;
use crate::tr;

/// More lines than this cannot be read, so only so many of a factor's values get one.
const MOST_LINES: usize = 6;
/// An overloaded variant would flatten the rest, so means that differ by more than this get a logarithmic scale.
const WIDE_SPREAD: f64 = 100.0;
/// The running mean is drawn at no more points than this.
const MOST_POINTS: usize = 200;

/// Which part of the grid a chart shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Slice {
    pub response: usize,
    /// The factor along the horizontal axis. With none, the chart shows the mean settling as runs are added.
    pub across: Option<usize>,
    /// The factor that gets a line, or a row of the heat map, for each of its values.
    pub by: Option<usize>,
    /// The level at which each of the other factors is held.
    pub held: Vec<usize>,
    pub is_heat_map: bool,
    pub is_logarithmic: bool,
}

impl Outcome {
    /// The first two factors that vary, with the rest held as in the best variant.
    pub fn default_slice(&self, response: usize) -> Slice {
        let mut varied = (0..self.factors.len()).filter(|&factor| self.factors[factor].values.len() > 1);
        let (across, by) = (varied.next(), varied.next());
        let held = self.best().map_or_else(|| vec![0; self.factors.len()], |best| best.levels.clone());
        Slice {
            response,
            across,
            by,
            held,
            is_logarithmic: self.spread(response).is_some_and(|spread| spread > WIDE_SPREAD),
            is_heat_map: by.is_some_and(|by| self.factors[by].values.len() > MOST_LINES),
        }
    }

    /// The greatest mean over the least positive one; `None` if the means do not suit a logarithmic scale.
    pub fn spread(&self, response: usize) -> Option<f64> {
        let means = self.variants.iter().filter_map(|variant| Some(variant.estimate(response)?.mean));
        let sample: Sample = means.filter(|&mean| mean != 0.0).collect();
        (sample.count() > 1 && sample.min() > 0.0).then(|| sample.max() / sample.min())
    }

    pub fn chart(&self, slice: &Slice, locale: Locale) -> Chart {
        let mut title = self.caption(slice.response, locale);
        for (factor, levels) in self.factors.iter().enumerate() {
            if ![slice.across, slice.by].contains(&Some(factor)) {
                title += &format!("; {} = {}", levels.title, levels.values[slice.held[factor]]);
            }
        }
        let factor_title = |factor: usize| match &self.factors[factor] {
            Levels { title, meaning: Some(meaning), .. } => format!("{}, {title}", locale.text(meaning)),
            Levels { title, .. } => title.clone(),
        };
        let response_title = self.title(Quantity::Response(slice.response)).to_owned();
        let (x_title, y_title, plot) = match (slice.across, slice.by) {
            (Some(across), Some(by)) if slice.is_heat_map => {
                (factor_title(across), factor_title(by), Plot::HeatMap(self.heat_map(slice, across, by)))
            }
            (Some(across), _) => (factor_title(across), response_title, Plot::Lines(self.lines(slice, across, locale))),
            (None, _) => (tr!(locale, "sheet-runs"), response_title, Plot::Lines(self.running_mean(slice, locale))),
        };
        Chart { title, x_title, y_title, plot }
    }

    /// The variant at the held levels, but for the `changes`, each a factor and its level.
    fn variant_at(&self, slice: &Slice, changes: &[(usize, usize)]) -> &Variant {
        let index = self.factors.iter().enumerate().fold(0, |index, (factor, levels)| {
            let change = changes.iter().find(|change| change.0 == factor);
            index * levels.values.len() + change.map_or(slice.held[factor], |change| change.1)
        });
        &self.variants[index]
    }

    fn ascending_levels(&self, factor: usize) -> Vec<usize> {
        let values = &self.factors[factor].values;
        let mut levels: Vec<usize> = (0..values.len()).collect();
        levels.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
        levels
    }

    fn heat_map(&self, slice: &Slice, across: usize, by: usize) -> HeatMap {
        let (columns, rows) = (self.ascending_levels(across), self.ascending_levels(by));
        let places = columns.iter().flat_map(|&column| rows.iter().map(move |&row| [(across, column), (by, row)]));
        let variants: Vec<&Variant> = places.map(|place| self.variant_at(slice, &place)).collect();
        let labels = |factor: usize, levels: &[usize]| {
            levels.iter().map(|&level| self.factors[factor].values[level].to_string()).collect()
        };
        HeatMap {
            columns: labels(across, &columns),
            rows: labels(by, &rows),
            cells: variants.iter().map(|variant| Some(variant.estimate(slice.response)?.mean)).collect(),
            is_logarithmic: slice.is_logarithmic,
            highlight: variants.iter().position(|variant| self.is_best(variant)),
        }
    }

    fn lines(&self, slice: &Slice, across: usize, locale: Locale) -> Lines {
        let mut lines = self.limits(slice);
        // Each line's name, and the level that sets it apart.
        let mut groups = vec![(tr!(locale, "chart-simulated"), None)];
        if let Some(by) = slice.by {
            let (levels, factor) = (self.ascending_levels(by), &self.factors[by]);
            let count = levels.len().min(MOST_LINES);
            let chosen = (0..count).map(|line| levels[line * (levels.len() - 1) / (count - 1).max(1)]);
            groups = chosen
                .map(|level| (format!("{} = {}", factor.title, factor.values[level]), Some((by, level))))
                .collect();
        }
        let mut formulas = Vec::new();
        for (group, (name, apart)) in groups.into_iter().enumerate() {
            let (mut marks, mut predicted) = (Vec::new(), Vec::new());
            for level in self.ascending_levels(across) {
                let variant = self.variant_at(slice, &Vec::from_iter(apart.into_iter().chain([(across, level)])));
                let (x, estimate) = (variant.values[across], variant.estimate(slice.response));
                let half_width = estimate.and_then(Estimate::half_width).unwrap_or(0.0);
                let mark = Mark { x, y: estimate.map_or(f64::NAN, |estimate| estimate.mean), half_width };
                if self.is_best(variant) {
                    lines.highlight = Some((mark, tr!(locale, "remark-best")));
                }
                marks.push(mark);
                predicted.push(Mark::exact(x, estimate.and_then(|estimate| estimate.formula).unwrap_or(f64::NAN)));
            }
            lines.series.push(Series { name, style: Style::Estimates, group, marks });
            if predicted.iter().any(|mark| mark.y.is_finite()) {
                let name = if formulas.is_empty() { self.formula_name(slice, locale) } else { String::new() };
                formulas.push(Series { name, style: Style::Formula, group, marks: predicted });
            }
        }
        lines.series.extend(formulas);
        lines
    }

    fn running_mean(&self, slice: &Slice, locale: Locale) -> Lines {
        let mut lines = self.limits(slice);
        let Some(estimate) = self.variant_at(slice, &[]).estimate(slice.response) else { return lines };
        let count = estimate.runs.len();
        let mut sample = Sample::default();
        let mut marks = Vec::new();
        for &value in &estimate.runs {
            sample.add(value);
            // The interval of two runs is so wide that it would flatten the rest of the chart.
            if sample.count() >= count.min(3) && (count - sample.count()).is_multiple_of(count.div_ceil(MOST_POINTS)) {
                let half_width = sample.interval().map_or(0.0, |interval| interval.half_width);
                marks.push(Mark { x: sample.count() as f64, y: sample.mean(), half_width });
            }
        }
        let predicted = estimate.formula.map(|y| marks.iter().map(|mark| Mark::exact(mark.x, y)).collect());
        lines.series.push(Series { name: tr!(locale, "chart-simulated"), style: Style::Estimates, group: 0, marks });
        let formula = |marks| Series { name: self.formula_name(slice, locale), style: Style::Formula, group: 0, marks };
        lines.series.extend(predicted.map(formula));
        lines
    }

    fn formula_name(&self, slice: &Slice, locale: Locale) -> String {
        tr!(locale, "chart-formula", system = self.notations(slice.response).unwrap_or_default())
    }

    fn limits(&self, slice: &Slice) -> Lines {
        let constraints =
            self.plan.constraints.iter().filter(|found| found.quantity == Quantity::Response(slice.response));
        let limits =
            constraints.map(|constraint| Limit { y: constraint.limit, caption: self.constraint_text(constraint) });
        Lines { limits: limits.collect(), is_logarithmic: slice.is_logarithmic, ..Lines::default() }
    }
}

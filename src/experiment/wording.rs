//! An outcome in words and tables, for the window, the terminal and the Word document.

use std::fmt;

use super::outcome::{Estimate, Outcome, Variant};
use super::response::describe_response;
use super::runs::cancelled;
use super::sheet::Sheet;
use crate::diagnostic::{Diagnostic, Message};
use crate::drawing::chart::figure;
use crate::i18n::Locale;
use crate::model::experiment::{Goal, Quantity, WarmUp};

use crate::stats::{AnovaError, CONFIDENCE, SIGNIFICANCE, Variation};
use crate::{message, tr};

/// The mean and the half-width, to the third digit of the half-width.
impl fmt::Display for Estimate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.half_width() {
            Some(half_width) if (1e-7..1e12).contains(&half_width) => {
                let decimals = (2.0 - half_width.log10().floor()).max(0.0) as usize;
                write!(out, "{:.decimals$} ± {half_width:.decimals$}", self.mean)
            }
            Some(half_width) => write!(out, "{} ± {}", figure(self.mean), figure(half_width)),
            None => out.write_str(&figure(self.mean)),
        }
    }
}

impl Outcome {
    /// A response with its meaning, where that is known.
    pub fn caption(&self, response: usize, locale: Locale) -> String {
        let text = self.title(Quantity::Response(response));
        describe_response(text).map_or_else(|| text.to_owned(), |meaning| format!("{}, {text}", locale.text(&meaning)))
    }

    /// How the experiment was made, a sentence each.
    pub fn method(&self) -> Vec<Message> {
        let plan = &self.plan;
        let runs: usize = self.variants.iter().map(Variant::replications).sum();
        let mut sentences = vec![message!("method-size", variants = self.variants.len(), runs = runs)];
        sentences.extend(plan.warm_up.map(|warm_up| match warm_up {
            WarmUp::Count(count) => message!("method-warm-up-count", count = count),
            WarmUp::Time(time) => message!("method-warm-up-time", time = time),
        }));
        sentences.extend(plan.precision.map(|precision| {
            message!("method-precision", percent = precision.percent, most = precision.most_replications)
        }));
        sentences.extend(plan.objective.map(|objective| {
            let key = if objective.goal == Goal::Least { "method-least" } else { "method-greatest" };
            message!(key, quantity = self.title(objective.quantity))
        }));
        let constraints: Vec<String> =
            plan.constraints.iter().map(|constraint| self.constraint_text(constraint)).collect();
        sentences
            .extend((!constraints.is_empty()).then(|| message!("method-constraints", list = constraints.join("; "))));
        sentences
    }

    /// What went wrong: a cancel, intervals that stayed too wide, and each variant that failed.
    pub fn troubles(&self) -> Vec<Diagnostic> {
        let imprecise = self.variants.iter().filter(|variant| self.is_imprecise(variant)).count();
        let warnings = [
            self.was_cancelled.then(|| message!("trouble-cancelled")),
            (imprecise > 0).then(|| message!("trouble-imprecise", count = imprecise)),
        ];
        let failures = self.variants.iter().filter_map(|variant| {
            let mut fault = variant.estimates.as_ref().err().filter(|fault| fault.message != cancelled())?.clone();
            if !self.factors.is_empty() {
                fault.message = message!("trouble-variant", variant = self.name(variant), cause = fault.message);
            }
            Some(fault)
        });
        warnings.into_iter().flatten().map(Diagnostic::warning).chain(failures).collect()
    }

    fn is_imprecise(&self, variant: &Variant) -> bool {
        let estimates = || variant.estimates.iter().flatten();
        self.plan.precision.is_some_and(|precision| {
            estimates().any(|estimate| estimate.interval.is_none_or(|interval| interval.percent() > precision.percent))
        })
    }

    /// A row for each variant, with the given responses.
    pub fn results_sheet(&self, responses: std::ops::Range<usize>, locale: Locale) -> Sheet {
        let with_formulas: Vec<_> = responses.map(|response| (response, self.notations(response).is_some())).collect();
        let mut headings: Vec<String> = self.factors.iter().map(|factor| factor.title.clone()).collect();
        headings.push(tr!(locale, "sheet-runs"));
        for &(response, has_formula) in &with_formulas {
            headings.push(self.title(Quantity::Response(response)).to_owned());
            headings.extend(has_formula.then(|| tr!(locale, "sheet-formula")));
        }
        let row = |variant: &Variant| {
            let mut row: Vec<String> = variant.values.iter().map(f64::to_string).collect();
            row.push(variant.replications().to_string());
            for &(response, has_formula) in &with_formulas {
                let estimate = variant.estimate(response);
                row.push(estimate.map_or_else(missing, Estimate::to_string));
                row.extend(has_formula.then(|| estimate.and_then(|found| found.formula).map_or_else(missing, figure)));
            }
            row
        };
        let mut sheet = Sheet {
            title: tr!(locale, "sheet-results", percent = (100.0 * CONFIDENCE).round()),
            is_numeric: vec![true; headings.len()],
            rows: self.variants.iter().map(row).collect(),
            headings,
        };
        let remarks: Vec<_> = self.variants.iter().map(|variant| self.remark(variant)).collect();
        if remarks.iter().any(Option::is_some) {
            sheet.headings.push(tr!(locale, "sheet-remark"));
            sheet.is_numeric.push(false);
            let words = remarks.into_iter().map(|key| key.map_or_else(String::new, |key| tr!(locale, key)));
            sheet.rows.iter_mut().zip(words).for_each(|(row, words)| row.push(words));
        }
        sheet
    }

    fn remark(&self, variant: &Variant) -> Option<&'static str> {
        Some(match &variant.estimates {
            Err(fault) if fault.message == cancelled() => "remark-cancelled",
            Err(_) => "remark-failed",
            Ok(_) if self.is_best(variant) => "remark-best",
            Ok(_) if !variant.is_feasible(&self.plan) => "remark-infeasible",
            Ok(_) if self.is_imprecise(variant) => "remark-imprecise",
            Ok(_) => return None,
        })
    }

    /// The analysis of variance of one response, or why there is none.
    pub fn anova_sheet(&self, response: usize, locale: Locale) -> Result<Sheet, Message> {
        let table = self.analyses[response].as_ref().map_err(|error| match error {
            AnovaError::TooFewObservations => message!("anova-needs-runs"),
            AnovaError::TooLarge => message!("anova-too-ragged"),
        })?;
        let keys = ["source", "squares", "freedom", "mean-square", "f", "critical", "p", "matters"];
        let row = |source: String, variation: Variation, rest: &[String]| {
            let mut row = vec![source, figure(variation.sum_of_squares), variation.freedom.to_string()];
            row.extend_from_slice(rest);
            row.resize(keys.len(), String::new());
            row
        };
        let mut rows = Vec::new();
        for effect in &table.effects {
            let titles: Vec<&str> = effect.factors.iter().map(|&factor| self.factors[factor].title.as_str()).collect();
            let (f, p) = (table.f(effect), table.p_value(effect));
            let rest = [
                figure(effect.variation.mean_square()),
                if f.is_finite() { figure(f) } else { "∞".to_owned() },
                figure(table.critical_f(effect)),
                if p < 0.001 { "<0.001".to_owned() } else { format!("{p:.3}") },
                tr!(locale, if p < SIGNIFICANCE { "anova-sheet-yes" } else { "anova-sheet-no" }),
            ];
            rows.push(row(titles.join(" × "), effect.variation, &rest));
        }
        for (key, variation) in [("anova-sheet-blocks", table.blocks), ("anova-sheet-error", table.error)] {
            rows.extend(
                (variation.freedom > 0).then(|| row(tr!(locale, key), variation, &[figure(variation.mean_square())])),
            );
        }
        rows.push(row(tr!(locale, "anova-sheet-total"), table.total, &[]));
        Ok(Sheet {
            title: tr!(locale, "sheet-anova", response = self.title(Quantity::Response(response))),
            headings: keys.iter().map(|key| tr!(locale, format!("anova-sheet-{key}"))).collect(),
            is_numeric: keys.iter().map(|&key| key != "source" && key != "matters").collect(),
            rows,
        })
    }
}

fn missing() -> String {
    "–".to_owned()
}

//! An outcome for other programs: CSV and JSON, at full precision.

use serde_json::{Value, json};

use super::outcome::{Estimate, Outcome, Variant};
use crate::i18n::Locale;
use crate::model::experiment::Quantity;
use crate::report::csv_text;
use crate::stats::{CONFIDENCE, Variation};

impl Outcome {
    /// A row for each variant: its values, then each response's mean and half-width, empty where there is none.
    pub fn csv(&self) -> Vec<u8> {
        let responses = 0..self.plan.responses.len();
        let titles = responses.clone().map(|response| self.title(Quantity::Response(response)));
        let titles = titles.flat_map(|title| [format!("{title} mean"), format!("{title} half-width")]);
        let heading = self.factors.iter().map(|factor| factor.title.clone()).chain(titles);
        let heading: Vec<String> = heading.map(|text| csv_text(&text).into_owned()).collect();
        let mut writer = csv::Writer::from_writer(Vec::new());
        let rows = self.variants.iter().map(|variant| {
            let estimates = responses.clone().map(|response| variant.estimate(response));
            let figures =
                estimates.flat_map(|found| [found.map(|found| found.mean), found.and_then(Estimate::half_width)]);
            let numbers = variant.values.iter().copied().map(Some).chain(figures);
            numbers.map(|number| number.map_or_else(String::new, |number| number.to_string())).collect()
        });
        for record in [heading].into_iter().chain(rows) {
            writer.write_record(record).expect("records of one length can be written to memory");
        }
        writer.into_inner().expect("memory can be flushed")
    }

    /// Everything, at full precision. Only the errors are in the user's language.
    pub fn json(&self, locale: Locale) -> Value {
        let title = |response: usize| self.title(Quantity::Response(response)).to_owned();
        let variant = |variant: &Variant| {
            let values =
                self.factors.iter().zip(&variant.values).map(|(factor, value)| (factor.title.clone(), json!(value)));
            let estimates = variant.estimates.iter().flatten().enumerate().map(|(response, found)| {
                let half_width = found.half_width();
                (
                    title(response),
                    json!({"mean": found.mean, "half_width": half_width, "formula": found.formula, "runs": found.runs}),
                )
            });
            json!({
                "values": Value::Object(values.collect()),
                "replications": variant.replications(),
                "responses": Value::Object(estimates.collect()),
                "system": variant.notation,
                "feasible": variant.is_feasible(&self.plan),
                "error": variant.estimates.as_ref().err().map(|fault| locale.text(&fault.message)),
            })
        };
        let variation = |found: Variation| json!({"sum_of_squares": found.sum_of_squares, "freedom": found.freedom});
        let analyses = self.analyses.iter().enumerate().filter_map(|(response, table)| {
            let table = table.as_ref().ok()?;
            let effects = table.effects.iter().map(|effect| {
                let mut row = variation(effect.variation);
                row["factors"] = effect.factors.iter().map(|&factor| self.factors[factor].title.as_str()).collect();
                (row["f"], row["p"]) = (json!(table.f(effect)), json!(table.p_value(effect)));
                row
            });
            let (effects, blocks, error) =
                (effects.collect::<Value>(), variation(table.blocks), variation(table.error));
            Some((title(response), json!({"effects": effects, "replications": blocks, "error": error})))
        });
        json!({
            "confidence": CONFIDENCE,
            "variants": self.variants.iter().map(variant).collect::<Value>(),
            "anova": Value::Object(analyses.collect()),
            "choice": self.choice.as_ref().map(|choice| {
                json!({"best": choice.best, "runner_up": choice.runner_up, "is_clear": choice.is_clear})
            }),
        })
    }
}

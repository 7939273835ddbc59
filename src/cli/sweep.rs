//! `gpss sweep`: an experiment with no window.

use std::num::NonZeroUsize;

use super::model::{ModelArguments, Source, name_and_value};
use super::progress::with_progress;
use super::terminal::Terminal;
use super::{Failure, Format};
use crate::experiment::{self, Outcome, Study, parse_values};
use crate::i18n::Locale;
use crate::language::CommandKind;
use crate::message;
use crate::model::experiment::{
    Bound, Constraint, Experiment, Factor, Goal, Objective, Precision, Quantity, Target, WarmUp,
};
use crate::model::same_name;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[arg(long, value_name = "NAME=VALUES", value_parser = name_and_value)]
    vary: Vec<(String, String)>,
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    replications: Option<u32>,
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    watch: Vec<String>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[arg(long, value_name = "COUNT")]
    warm_up: Option<u64>,
    #[arg(long, value_name = "TIME", conflicts_with = "warm_up")]
    warm_up_time: Option<f64>,
    #[arg(long, value_name = "PERCENT")]
    precision: Option<f64>,
    #[arg(long, value_name = "N", requires = "precision", default_value_t = Precision::default().most_replications)]
    most_replications: u32,
    #[arg(long, value_name = "EXPR")]
    least: Option<String>,
    #[arg(long, value_name = "EXPR", conflicts_with = "least")]
    greatest: Option<String>,
    #[arg(long, value_name = "EXPR<=N")]
    limit: Vec<String>,
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    model: ModelArguments,
}

pub(super) fn run(arguments: &Arguments, terminal: &Terminal) -> Result<(), Failure> {
    let source = Source::open(&arguments.model.file, &arguments.model.changes, terminal)?;
    let document = source.document()?;
    let plan = arguments.plan(document.experiment.clone())?;
    if source.compile(document).program.is_none() {
        source.program()?;
    }
    let study = Study::new(document, &plan, source.surroundings()).map_err(|fault| source.fail(fault))?;
    let threads = arguments.threads.map(NonZeroUsize::get);
    let outcome = with_progress(terminal, |progress| study.run(threads, progress))?;

    terminal.print(&match arguments.format {
        Format::Text => text(&outcome, terminal.locale).into_bytes(),
        Format::Json => format!("{:#}\n", outcome.json(terminal.locale)).into_bytes(),
        Format::Csv => outcome.csv(),
    })?;
    source.show(&outcome.troubles());
    if outcome.was_cancelled {
        let done = outcome.variants.iter().filter(|variant| variant.estimates.is_ok()).count();
        return Err(Failure::Interrupted(message!("sweep-interrupted", done = done, planned = outcome.variants.len())));
    }
    outcome.variants.iter().all(|variant| variant.estimates.is_ok()).ok_or(Failure::Shown)
}

impl Arguments {
    /// The saved plan, with each part that the call speaks of replaced.
    fn plan(&self, mut plan: Experiment) -> Result<Experiment, Failure> {
        if !self.vary.is_empty() {
            (0..plan.factors.len()).rev().for_each(|factor| plan.remove(Quantity::Factor(factor)));
        }
        if !self.watch.is_empty() {
            (0..plan.responses.len()).rev().for_each(|response| plan.remove(Quantity::Response(response)));
        }
        for (name, values) in &self.vary {
            let at_fault = |cause| Failure::WrongCall(message!("factor-at-fault", factor = name, cause = cause));
            parse_values(values).map_err(at_fault)?;
            plan.factors.push(Factor { target: target(name), values: values.clone() });
        }
        plan.responses.extend(self.watch.iter().cloned());

        let goals = [(Goal::Least, &self.least), (Goal::Greatest, &self.greatest)];
        if let Some((goal, text)) = goals.into_iter().find_map(|(goal, text)| Some((goal, text.as_ref()?))) {
            plan.objective = Some(Objective { goal, quantity: quantity(&mut plan, text) });
        }
        if !self.limit.is_empty() {
            let unreadable = |text: &String| Failure::WrongCall(message!("sweep-bad-constraint", text = text));
            let constraints = self.limit.iter().map(|text| constraint(&mut plan, text).ok_or_else(|| unreadable(text)));
            plan.constraints = constraints.collect::<Result<_, _>>()?;
        }
        plan.replications = self.replications.unwrap_or(plan.replications);
        plan.seed = self.seed.unwrap_or(plan.seed);
        plan.warm_up = self.warm_up.map(WarmUp::Count).or(self.warm_up_time.map(WarmUp::Time)).or(plan.warm_up);
        let precision = self.precision.map(|percent| Precision { percent, most_replications: self.most_replications });
        plan.precision = precision.or(plan.precision);
        if plan.responses.is_empty() {
            return Err(Failure::WrongCall(message!("sweep-nothing-watched")));
        }
        experiment::check_settings(&plan).map_err(Failure::WrongCall)?;
        Ok(plan)
    }
}

fn target(name: &str) -> Target {
    if CommandKind::from_word(name) == Some(CommandKind::Start) { Target::RunLength } else { Target::Name(name.into()) }
}

/// The factor or response that `text` names. Any other expression becomes a response.
fn quantity(plan: &mut Experiment, text: &str) -> Quantity {
    let text = text.trim();
    let is_same = |other: &str| same_name(other.trim(), text);
    let is_named = |factor: &Factor| match &factor.target {
        Target::Name(name) => is_same(name),
        other => *other == target(text),
    };
    let factor = plan.factors.iter().position(is_named).map(Quantity::Factor);
    factor.or_else(|| plan.responses.iter().position(|known| is_same(known)).map(Quantity::Response)).unwrap_or_else(
        || {
            plan.responses.push(text.to_owned());
            Quantity::Response(plan.responses.len() - 1)
        },
    )
}

fn constraint(plan: &mut Experiment, text: &str) -> Option<Constraint> {
    let mut signs = [("<=", Bound::AtMost), (">=", Bound::AtLeast)].into_iter();
    let (bound, (measured, limit)) = signs.find_map(|(sign, bound)| Some((bound, text.rsplit_once(sign)?)))?;
    let limit = limit.trim().parse::<f64>().ok().filter(|limit| limit.is_finite())?;
    Some(Constraint { quantity: quantity(plan, measured), bound, limit })
}

fn text(outcome: &Outcome, locale: Locale) -> String {
    let responses = 0..outcome.plan.responses.len();
    let lines = |sentences: Vec<_>| sentences.iter().map(|sentence| locale.text(sentence) + "\n").collect::<String>();
    let mut parts = vec![lines(outcome.method()), outcome.results_sheet(responses.clone(), locale).to_string()];
    parts.extend(responses.filter_map(|response| Some(outcome.anova_sheet(response, locale).ok()?.to_string())));
    parts.push(lines(outcome.verdict()));
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

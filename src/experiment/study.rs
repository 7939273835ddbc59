//! A plan checked against its model, and the variants that it makes of it.

use super::factor::{is_count, last_start, number_candidate, set_number, target_title};
use super::outcome::Levels;
use super::values::{parse_values, too_many};
use super::{operand_text, response};
use crate::compile::{Options, compile};
use crate::diagnostic::{Diagnostic, Message, StatementId};
use crate::engine::{FileFault, Program, Simulation};
use crate::language::CommandKind;
use crate::message;
use crate::model::experiment::{Experiment, Target, WarmUp, report_cell};
use crate::model::{Document, same_name};
use crate::syntax::{Body, Command, parse_listing, print_statement};

/// The most combinations of values in one experiment.
pub const MAX_VARIANTS: usize = 10_000;
/// The most runs in one experiment, over all its variants.
pub const MAX_RUNS: usize = 1_000_000;
pub const MAX_RESPONSES: usize = 32;

/// What a model is run with, besides its own statements.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    /// Statements to add after the model's own.
    pub commands: &'a [String],
    /// New values for EQU names and STORAGE capacities.
    pub settings: &'a [(String, String)],
    pub files: &'a dyn ModelFiles,
}

/// The files that a model may read, from any thread. Experiments write none.
pub trait ModelFiles: Sync {
    /// The text of a file named in an INCLUDE.
    fn include(&self, name: &str) -> Result<String, Message>;

    /// The text of a data file; `None` if there is no such file.
    fn data(&self, name: &str) -> Result<Option<String>, FileFault>;
}

impl<'a> Surroundings<'a> {
    /// Adds nothing to the model.
    pub fn of(files: &'a dyn ModelFiles) -> Self {
        Self { commands: &[], settings: &[], files }
    }
}

/// An experiment that is ready to run.
pub struct Study<'a> {
    pub(super) plan: Experiment,
    pub(super) factors: Vec<Levels>,
    pub(super) surroundings: Surroundings<'a>,
    /// With the added commands and the warm-up, so that any START can be varied.
    document: Document,
    first_added: Option<StatementId>,
}

/// The model with one value put in for each factor.
pub(super) struct Altered {
    pub document: Document,
    pub settings: Vec<(String, String)>,
    /// The plan's responses, with the factors' values in place of their names.
    pub responses: Vec<String>,
}

/// How many variants a plan has, and how many runs it makes at least.
pub fn size(plan: &Experiment) -> Result<(usize, usize), Message> {
    let mut variants = 1;
    for factor in &plan.factors {
        variants *= parse_values(&factor.values)?.len();
        if variants > MAX_VARIANTS {
            return Err(too_many());
        }
    }
    let least = plan.replications as usize;
    let most = plan.precision.map_or(least, |precision| least.max(precision.most_replications as usize));
    if variants.saturating_mul(most) > MAX_RUNS {
        return Err(message!("experiment-too-many-runs", limit = MAX_RUNS));
    }
    Ok((variants, variants * least))
}

impl<'a> Study<'a> {
    /// Checks all that can be checked without a run. A fault of only some variants is left for the outcome to report.
    pub fn new(model: &Document, plan: &Experiment, surroundings: Surroundings<'a>) -> Result<Self, Diagnostic> {
        let mut document = model.clone();
        let mut first_added = None;
        for (statement, _) in surroundings.commands.iter().flat_map(|text| parse_listing(text)) {
            first_added.get_or_insert(document.insert(document.end_of_model(), statement, None));
        }
        let factors = levels(&document, plan).map_err(Diagnostic::error)?;
        check_settings(plan).map_err(Diagnostic::error)?;
        arrange_runs(&mut document, plan).map_err(Diagnostic::error)?;
        let study = Self { plan: plan.clone(), factors, surroundings, document, first_added };

        let program = study.compile(&study.document, surroundings.settings)?;
        // A name that cannot be varied fails whatever its value.
        let names = study.plan.factors.iter().filter_map(|factor| match &factor.target {
            Target::Name(name) => Some((name.clone(), "1".to_owned())),
            _ => None,
        });
        study.compile(&study.document, &names.collect::<Vec<_>>())?;
        let simulation = Simulation::new(&program, None);
        for response in &plan.responses {
            response::check(response.trim(), simulation.view()).map_err(Diagnostic::error)?;
        }
        Ok(study)
    }

    pub(super) fn alter(&self, values: &[f64]) -> Altered {
        let mut document = self.document.clone();
        let mut named = Vec::new();
        for (factor, &value) in self.plan.factors.iter().zip(values) {
            match &factor.target {
                Target::Name(name) => named.push((name.clone(), value)),
                Target::Number { statement, operand, nth } => {
                    document.statement_mut(*statement).and_then(|found| set_number(found, *operand, *nth, value));
                }
                Target::RunLength => {
                    let start = last_start(&document).and_then(|start| document.statement_mut(start)?.operands_mut());
                    start.into_iter().for_each(|operands| operands.set(0, &value.to_string()));
                }
            }
        }
        let value_of = |name: &str| named.iter().find(|(known, _)| same_name(known, name)).map(|found| found.1);
        let kept = self.surroundings.settings.iter().filter(|(name, _)| value_of(name).is_none()).cloned();
        let valued = |text: &str| match report_cell(text) {
            Some(_) => text.to_owned(),
            None => operand_text::with_values(text, value_of),
        };
        Altered {
            document,
            settings: kept.chain(named.iter().map(|(name, value)| (name.clone(), value.to_string()))).collect(),
            responses: self.plan.responses.iter().map(|text| valued(text.trim())).collect(),
        }
    }

    /// Added statements go to the compiler apart from the model's own: after a START, a block among them acts once.
    pub(super) fn compile(&self, document: &Document, settings: &[(String, String)]) -> Result<Program, Diagnostic> {
        let end = document.end_of_model();
        let own = self.first_added.and_then(|id| document.index_of(id)).map_or(end, |first| first.min(end));
        let (own, added) = document.entries()[..end].split_at(own);
        let commands: Vec<String> = added.iter().map(|entry| print_statement(&entry.statement)).collect();
        runnable(
            &Document::from_entries(own.to_vec()),
            Surroundings { commands: &commands, settings, ..self.surroundings },
        )
    }
}

/// The program of a model whose run starts and can end, or the first reason why there is none.
pub(super) fn runnable(document: &Document, surroundings: Surroundings) -> Result<Program, Diagnostic> {
    let Surroundings { commands, settings, files } = surroundings;
    let compiled = compile(document, Options { commands, settings, includes: Some(&|name| files.include(name)) });
    let Some(program) = compiled.program else {
        let fault = compiled.diagnostics.into_iter().find(Diagnostic::is_error);
        return Err(fault.expect("a model with no program has an error"));
    };
    if !program.has_start() {
        return Err(Diagnostic::error(message!("experiment-needs-start")));
    }
    program.endless_run().map_or(Ok(program), Err)
}

fn levels(document: &Document, plan: &Experiment) -> Result<Vec<Levels>, Message> {
    let mut factors: Vec<Levels> = Vec::new();
    for factor in &plan.factors {
        let title = target_title(document, &factor.target).ok_or_else(|| message!("factor-gone"))?;
        let at_fault = |cause| message!("factor-at-fault", factor = &title, cause = cause);
        let values = parse_values(&factor.values).map_err(at_fault)?;
        // The engine would cut off a fraction, and the variant would not be what its row says.
        if is_count(document, &factor.target)
            && let Some(&value) = values.iter().find(|value| value.fract() != 0.0)
        {
            return Err(at_fault(message!("values-not-whole", value = value)));
        }
        if factors.iter().any(|known| same_name(&known.title, &title)) {
            return Err(at_fault(message!("factor-repeated")));
        }
        let meaning = number_candidate(document, &factor.target).map(|found| found.meaning);
        factors.push(Levels { title, meaning, values });
    }
    Ok(factors)
}

/// What is wrong with a plan whatever its model.
pub fn check_settings(plan: &Experiment) -> Result<(), Message> {
    size(plan)?;
    let chosen_by = plan.objective.map(|objective| objective.quantity).into_iter();
    let mut chosen_by = chosen_by.chain(plan.constraints.iter().map(|constraint| constraint.quantity));
    let is_positive = |number: f64| number.is_finite() && number > 0.0;
    Err(match plan.warm_up {
        _ if plan.responses.is_empty() => message!("experiment-no-responses"),
        _ if plan.responses.len() > MAX_RESPONSES => message!("experiment-too-many-responses", limit = MAX_RESPONSES),
        _ if plan.replications == 0 => message!("experiment-no-replications"),
        _ if plan.precision.is_some_and(|precision| !is_positive(precision.percent)) => {
            message!("experiment-bad-precision")
        }
        _ if chosen_by.any(|used| plan.quantities().all(|known| known != used)) => message!("experiment-bad-quantity"),
        Some(WarmUp::Time(time)) if !is_positive(time) => message!("experiment-bad-warm-up"),
        Some(WarmUp::Count(0)) => message!("experiment-bad-warm-up"),
        _ => return Ok(()),
    })
}

/// Gives a START to a model that has none if its length is varied, and puts a counted warm-up before the last START.
fn arrange_runs(document: &mut Document, plan: &Experiment) -> Result<(), Message> {
    let command = |kind, operands: &[&str]| Body::Command(Command::new(kind, operands)).into();
    if last_start(document).is_none() && plan.factors.iter().any(|factor| factor.target == Target::RunLength) {
        document.insert(document.end_of_model(), command(CommandKind::Start, &["1"]), None);
    }
    if let Some(WarmUp::Count(count)) = plan.warm_up {
        let start = last_start(document).and_then(|start| document.index_of(start));
        let start = start.ok_or_else(|| message!("experiment-needs-start"))?;
        document.insert(start, command(CommandKind::Reset, &[]), None);
        document.insert(start, command(CommandKind::Start, &[&count.to_string(), "NP"]), None);
    }
    Ok(())
}

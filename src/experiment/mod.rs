//! Experiments: a grid of variants of one model, each run several times, and what can be said of the results.
//!
//! [`Study::new`] checks a document's plan, [`Study::run`] gives an [`Outcome`], and that words itself as tables,
//! charts and a verdict. An outcome depends only on the model and the plan, never on the number of threads.

mod charts;
mod choice;
mod data;
mod dry_run;
mod entities;
mod factor;
mod formula;
mod operand_text;
mod outcome;
mod response;
mod runs;
mod sheet;
mod study;
mod values;
mod wording;

pub use charts::Slice;
pub use choice::Choice;
pub use dry_run::DryRun;
pub use entities::{Entity, entities};
pub use factor::{Candidate, candidates, candidates_in, number_candidate, suggested_values, target_title};
pub use outcome::{Estimate, Levels, Outcome, Variant};
pub use response::{Figure, cell_response, describe_response, figures};
pub use runs::{Progress, single_run};
pub use sheet::Sheet;
pub use study::{MAX_RESPONSES, MAX_RUNS, MAX_VARIANTS, ModelFiles, Study, Surroundings, check_settings, size};
pub use values::parse_values;

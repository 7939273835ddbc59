//! The checks, one to a module. `docs/checks.md` lists them.

mod all_parked;
mod capacity;
mod chains;
mod early_show;
mod endless;
mod first_choice;
mod holding;
mod link_readings;
mod names;
mod operands;
mod overload;
mod parameters;
mod unchanging;
mod unreached;
mod valueless;

use super::Problem;
use super::survey::{Graph, Key, Line, Survey};
use crate::language::BlockKind;
use crate::model::{names_in, same_name};

type Check = fn(&Survey<'_>, &mut Vec<Problem>);
type PathCheck = for<'a> fn(&'a Survey<'a>, &'a Graph, &mut Vec<Problem>);

/// These hold whatever else the model has.
const LOCAL_CHECKS: [Check; 3] = [names::check, operands::check, early_show::check];
/// These conclude from what the model lacks, so they need all of it.
const WHOLE_MODEL_CHECKS: [Check; 6] =
    [valueless::check, first_choice::check, capacity::check, chains::check, link_readings::check, unchanging::check];
const PATH_CHECKS: [PathCheck; 6] =
    [unreached::check, all_parked::check, holding::check, parameters::check, endless::check, overload::check];

pub(super) fn check_all<'a>(survey: &'a Survey<'a>, problems: &mut Vec<Problem>) {
    let whole_model_checks = WHOLE_MODEL_CHECKS.into_iter().filter(|_| survey.listing.is_whole);
    for check in LOCAL_CHECKS.into_iter().chain(whole_model_checks) {
        survey.effort.renew();
        check(survey, problems);
    }
    // EXECUTE makes any block act in any place.
    if survey.listing.is_whole && !survey.has_block(BlockKind::Execute) {
        survey.effort.renew();
        let graph = Graph::of(survey);
        for check in PATH_CHECKS {
            survey.effort.renew();
            check(survey, &graph, problems);
        }
    }
}

/// An entity's name in the letter case that the line has, if the line has it.
fn spelled(key: Key<'_>, line: &Line<'_>) -> String {
    match key {
        Key::Number(number) => number.to_string(),
        Key::Name(name) => names_in(line.statement).find(|used| same_name(used, name)).unwrap_or(name).to_owned(),
    }
}

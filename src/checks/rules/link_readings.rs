//! A LINK that does not do what course texts say.
//!
//! They say that LINK tries block C and parks the transact if that refuses. GPSS World goes by the chain's link
//! indicator. The two agree only while C admits one transact at a time, and the chain's own are the only ones.

use crate::checks::fix::Edit;
use crate::checks::survey::Survey;
use crate::checks::{Fix, Problem};
use crate::diagnostic::{Field, Message};
use crate::language::BlockKind::{Enter, Funavail, Link, Preempt, Seize};
use crate::message;

pub(super) fn check(survey: &Survey<'_>, problems: &mut Vec<Problem>) {
    for link in survey.blocks_of(&[Link]) {
        if let Some(message) = difference(survey, link) {
            let id = survey.line(link).id;
            let fix = Fix::new(message!("fix-try-else-park"), [Edit::TryElsePark(id)]);
            problems.push(Problem::warning(message, id, Field::Operand(2)).fixed_by(fix));
        }
    }
}

fn difference(survey: &Survey<'_>, link: usize) -> Option<Message> {
    let tried = survey.flow.labelled(survey.line(link).text(2))?;
    let kind = survey.kind(tried)?;
    let (line, resource) = (survey.line(tried), survey.subject(tried)?);
    match kind {
        Enter => {
            let units = survey.constant_operand(line, 1).unwrap_or(1.0);
            (survey.capacity(resource)? >= 2.0 * units).then(|| message!("check-link-storage", name = line.text(0)))
        }
        Seize => {
            let chain = survey.subject(link)?;
            let links = || survey.actors(&[Link], Some(chain)).take_while(|_| survey.effort.spend(1));
            let is_fed_by_chain =
                |user| links().any(|link| survey.flow.labelled(survey.line(link).text(2)) == Some(user));
            let mut users = survey.actors(&[Seize, Preempt, Funavail], Some(resource));
            let is_shared = users.any(|user| user != tried && !is_fed_by_chain(user)) && survey.effort.spend(1);
            is_shared.then(|| message!("check-link-shared", name = line.text(0)))
        }
        _ => None,
    }
}

//! A user chain that nothing unlinks, or that nothing is ever linked to.

use crate::checks::fix::Edit;
use crate::checks::survey::Survey;
use crate::checks::{Fix, Problem};
use crate::diagnostic::Field;
use crate::language::BlockKind::{self, Displace, Link, Release, Seize, Unlink};
use crate::message;
use crate::model::same_name;
use crate::syntax::Block;

pub(super) fn check(survey: &Survey<'_>, problems: &mut Vec<Problem>) {
    let lacking = |present: BlockKind, missing: BlockKind| {
        let mut chains = survey.subjects_of(&[present]);
        chains.retain(|(key, _)| survey.possible_actors(&[missing], *key).next().is_none());
        chains.into_iter().map(|(_, block)| block).collect::<Vec<_>>()
    };
    let mut never_unlinked = lacking(Link, Unlink);
    for unlink in lacking(Unlink, Link) {
        let line = survey.line(unlink);
        let meant = survey.nearest_subject(line.text(0), &[Link]);
        // A slip in the UNLINK is one problem, not two.
        if let Some(meant) = meant.filter(|_| survey.effort.spend(never_unlinked.len())) {
            never_unlinked.retain(|link| !same_name(survey.line(*link).text(0), meant));
        }
        let problem = Problem::warning(message!("check-never-linked", name = line.text(0)), line.id, Field::Operand(0));
        problems.push(problem.fixed_by(meant.map(|name| Fix::set_operand(line.id, 0, name))));
    }
    if survey.has_block(Displace) {
        return;
    }
    for link in never_unlinked {
        let line = survey.line(link);
        let problem =
            Problem::warning(message!("check-never-unlinked", name = line.text(0)), line.id, Field::Operand(0));
        problems.push(problem.fixed_by(unlink_after_release(survey, link)));
    }
}

/// Where LINK's operand C leads to a SEIZE, whoever frees that facility should call the next.
fn unlink_after_release(survey: &Survey<'_>, link: usize) -> Option<Fix> {
    let line = survey.line(link);
    let seize = survey.flow.labelled(line.text(2)).filter(|block| survey.kind(*block) == Some(Seize))?;
    let mut releases = survey.actors(&[Release], Some(survey.subject(seize)?));
    let release = releases.next().filter(|_| releases.next().is_none())?;
    let unlink = Block::new(Unlink, &[line.text(0), line.text(2), "1"]);
    Some(Fix::add_block(unlink, |block| Edit::InsertAfter(survey.line(release).id, block)))
}

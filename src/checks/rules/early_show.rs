//! A SHOW below a START, which does not wait for that run, here or in GPSS World.

use crate::checks::Problem;
use crate::checks::survey::Survey;
use crate::diagnostic::Field;
use crate::language::CommandKind;
use crate::message;
use crate::syntax::Expr;

pub(super) fn check(survey: &Survey<'_>, problems: &mut Vec<Problem>) {
    let after_start = survey.listing.commands.iter().skip_while(|line| line.command.kind != CommandKind::Start);
    let mut shows = after_start.filter(|line| line.command.kind == CommandKind::Show).map(|show| &show.line);
    let first = shows.find(|line| !matches!(line.operand(0), Some(Expr::Text(_))));
    problems.extend(first.map(|line| Problem::warning(message!("check-early-show"), line.id, Field::Whole)));
}

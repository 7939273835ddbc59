//! An ENTER that asks for more than the storage has.

use crate::checks::fix::Edit;
use crate::checks::survey::Survey;
use crate::checks::{Fix, Problem};
use crate::diagnostic::Field;
use crate::language::{BlockKind, EntityKind};
use crate::message;

pub(super) fn check(survey: &Survey<'_>, problems: &mut Vec<Problem>) {
    problems.extend(survey.blocks_of(&[BlockKind::Enter]).filter_map(|block| above_capacity(survey, block)));
}

fn above_capacity(survey: &Survey<'_>, block: usize) -> Option<Problem> {
    let (line, storage) = (survey.line(block), survey.subject(block)?);
    let (units, capacity) = (survey.constant_operand(line, 1)?.trunc(), survey.capacity(storage)?);
    if units <= capacity || capacity < 1.0 {
        return None;
    }
    let definition = survey.definition(EntityKind::Storage, storage)?.line.id;
    let raise = Edit::Retype(definition, Field::Operand(0), units.to_string());
    let message = message!("check-above-capacity", name = line.text(0), units = units, capacity = capacity);
    let fix = Fix::new(message!("fix-capacity", units = units), [raise]);
    Some(Problem::warning(message, line.id, Field::Operand(1)).fixed_by(fix))
}

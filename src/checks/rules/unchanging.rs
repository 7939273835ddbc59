//! A TEST or GATE on something that nothing changes.

use super::spelled;
use crate::checks::survey::{Key, Read, Survey};
use crate::checks::{Fix, Problem};
use crate::diagnostic::Field;
use crate::language::{BlockKind, EntityKind, Operator, Sna};
use crate::message;
use crate::model::{names_in, same_name};

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    /// It may change while a transact waits.
    Changes,
    /// It has a value of its own, which stays.
    Stays,
    /// Nothing ever touches it, so its name is probably a slip.
    Untouched,
}

pub(super) fn check(survey: &Survey<'_>, problems: &mut Vec<Problem>) {
    let conditions = survey.blocks_of(&[BlockKind::Test, BlockKind::Gate]);
    problems.extend(conditions.filter_map(|block| check_condition(survey, block)));
}

fn check_condition(survey: &Survey<'_>, block: usize) -> Option<Problem> {
    let line = survey.line(block);
    let (reads, exit) = if survey.kind(block) == Some(BlockKind::Gate) {
        (vec![(0, Read::Sna(state_read_by(survey.block(block).operator?)?, survey.subject(block)))], 1)
    } else {
        let side =
            |operand| Some(survey.possible_reads(line.operand(operand)?).into_iter().map(move |read| (operand, read)));
        (side(0)?.chain(side(1)?).collect(), 2)
    };
    for (operand, read) in &reads {
        if let (Read::Sna(sna, Some(key)), Fate::Untouched) = (*read, fate(survey, *read)) {
            return Some(untouched(survey, block, *operand, sna, key));
        }
    }
    let waits_for_ever = !line.has(exit) && reads.iter().all(|(_, read)| fate(survey, *read) == Fate::Stays);
    waits_for_ever.then(|| Problem::warning(message!("check-waits-for-ever"), line.id, Field::Operand(0)))
}

fn untouched(survey: &Survey<'_>, block: usize, operand: usize, sna: Sna, key: Key<'_>) -> Problem {
    let line = survey.line(block);
    let (name, blocks) = (spelled(key, line), changers(sna));
    let kind = message!(sna.entity().unwrap_or(EntityKind::Block).name_key());
    let message = message!("check-never-changes", kind = kind, name = &name, block = blocks[0].word());
    let is_written_here = names_in(line.statement).any(|used| same_name(used, &name));
    let meant = is_written_here.then(|| survey.nearest_subject(&name, blocks)).flatten();
    let fix = meant.map(|meant| Fix::replace_name(line, operand, &name, meant));
    Problem::warning(message, line.id, Field::Operand(operand)).fixed_by(fix)
}

fn fate<'a>(survey: &Survey<'a>, read: Read<'a>) -> Fate {
    match read {
        Read::Sna(Sna::P | Sna::Pr | Sna::A1 | Sna::Xn1 | Sna::Rn | Sna::Z1, _)
            if !survey.has_block(BlockKind::Alter) =>
        {
            Fate::Stays
        }
        Read::Name(name) if survey.variable(name) != Some(None) && !survey.sends_commands => Fate::Stays,
        Read::Sna(sna, Some(key)) => {
            let (blocks, Some(kind)) = (changers(sna), sna.entity()) else { return Fate::Changes };
            let is_settable = matches!(sna, Sna::X | Sna::Ls | Sna::Mx);
            // PLUS assigns to matrices, and the compiler reports what has no definition.
            let is_beyond_us = is_settable && survey.sends_commands
                || sna == Sna::Mx && !survey.listing.procedures.is_empty()
                || kind.needs_definition() && survey.definitions(kind, key).is_empty();
            match survey.initials(kind, key).len() {
                _ if is_beyond_us || blocks.is_empty() || survey.possible_actors(blocks, key).next().is_some() => {
                    Fate::Changes
                }
                0 => Fate::Untouched,
                1 => Fate::Stays,
                _ => Fate::Changes,
            }
        }
        _ => Fate::Changes,
    }
}

/// The blocks without which an SNA keeps its first value. None are given for the SNAs that are not checked.
fn changers(sna: Sna) -> &'static [BlockKind] {
    use BlockKind::*;
    match (sna, sna.entity()) {
        (Sna::Fv, _) => &[Funavail],
        (Sna::Fi, _) => &[Preempt, Funavail],
        (Sna::Sv, _) => &[Sunavail],
        (_, Some(EntityKind::Facility)) => &[Seize, Preempt],
        (_, Some(EntityKind::Storage)) => &[Enter],
        (_, Some(EntityKind::Queue)) => &[Queue],
        (_, Some(EntityKind::UserChain)) => &[Link],
        (_, Some(EntityKind::LogicSwitch)) => &[Logic],
        (_, Some(EntityKind::Savevalue)) => &[Savevalue],
        (_, Some(EntityKind::Matrix)) => &[Msavevalue],
        (_, Some(EntityKind::TransactGroup | EntityKind::NumericGroup)) => &[Join],
        _ => &[],
    }
}

fn state_read_by(operator: Operator) -> Option<Sna> {
    use Operator::*;
    Some(match operator {
        Used | NotUsed => Sna::F,
        Interrupted | NotInterrupted => Sna::Fi,
        FacilityAvailable | FacilityUnavailable => Sna::Fv,
        StorageEmpty | StorageNotEmpty | StorageFull | StorageNotFull => Sna::S,
        StorageAvailable | StorageUnavailable => Sna::Sv,
        SwitchSet | SwitchReset => Sna::Ls,
        _ => return None,
    })
}

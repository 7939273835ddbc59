//! A parameter that is read before it is set, which stops the run.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::spelled;
use crate::checks::fix::Edit;
use crate::checks::spelling::nearest;
use crate::checks::survey::{Graph, Key, Possession, Read, Survey};
use crate::checks::{Fix, Problem};
use crate::diagnostic::Field;
use crate::language::{BlockKind, EntityKind, OperandKind, Sna};
use crate::message;
use crate::syntax::{Block, Expr, split_sign};

/// What a block does to the parameter that an operand names.
enum Access {
    Reads,
    Writes,
    WritesInOthers,
    /// It reads the parameter of the members of a chain or a group, if there are any.
    None,
}

fn access(kind: BlockKind, role: &str) -> Access {
    match (kind, role) {
        (BlockKind::Loop | BlockKind::Index, _) | (_, "destination-parameter") => Access::Reads,
        (_, "remaining-time" | "altered-attribute") => Access::WritesInOthers,
        (_, "unlink-choice" | "tested-attribute" | "fetched-attribute") => Access::None,
        _ => Access::Writes,
    }
}

#[derive(Default)]
struct Uses<'a> {
    /// Each parameter's readers as block and operand, in the order of the listing.
    readers: FxHashMap<Key<'a>, Vec<(usize, usize)>>,
    writers: FxHashMap<Option<Key<'a>>, FxHashSet<usize>>,
    set_from_outside: FxHashSet<Option<Key<'a>>>,
    written_names: Vec<&'a str>,
}

pub(super) fn check<'a>(survey: &'a Survey<'a>, graph: &'a Graph, problems: &mut Vec<Problem>) {
    let uses = Uses::of(survey);
    survey.effort.renew();
    for (key, readers) in &uses.readers {
        if uses.set_from_outside.contains(&Some(*key)) || uses.set_from_outside.contains(&None) {
            continue;
        }
        let writers: SmallVec<_, 2> = [Some(*key), None].iter().filter_map(|key| uses.writers.get(key)).collect();
        let writes = |node| writers.iter().any(|blocks| blocks.contains(&node));
        let lacking = if writers.is_empty() {
            readers.iter().map(|(block, _)| *block).find(|block| graph.nodes[*block].is_reached)
        } else {
            let traced = Possession::trace(
                (survey, graph),
                writers.iter().copied().flatten().copied(),
                &writes,
                &|_| false,
                true,
            );
            traced.and_then(|possession| possession.first_lacking(readers.iter().map(|(block, _)| *block)))
        };
        if let Some((block, operand)) = readers.iter().find(|(block, _)| Some(*block) == lacking) {
            problems.push(uses.unset(survey, *key, *block, *operand));
        }
    }
}

impl<'a> Uses<'a> {
    fn of(survey: &Survey<'a>) -> Self {
        let mut uses = Self::default();
        for block in 0..survey.block_count() {
            let (kind, line) = (survey.block(block).kind, survey.line(block));
            if kind == BlockKind::Index {
                uses.writers.entry(Some(Key::Number(1))).or_default().insert(block);
            }
            for (index, spec, operand) in line.operands() {
                let mut read = None;
                match (spec.kind, access(kind, spec.role)) {
                    (OperandKind::Destination(_), _) | (_, Access::None) => continue,
                    (OperandKind::Entity(EntityKind::Parameter), Access::Reads) => read = survey.key(operand),
                    (OperandKind::Entity(EntityKind::Parameter), Access::WritesInOthers) => {
                        uses.set_from_outside.insert(survey.key(operand));
                    }
                    (OperandKind::Entity(EntityKind::Parameter), Access::Writes) => {
                        uses.writers.entry(survey.key(operand)).or_default().insert(block);
                        uses.written_names
                            .extend(matches!(operand, Expr::Name(_)).then(|| split_sign(line.text(index)).0));
                    }
                    _ => {}
                }
                let defined = match spec.kind {
                    OperandKind::Entity(kind @ (EntityKind::Table | EntityKind::Function)) => {
                        survey.key(operand).and_then(|key| survey.definition(kind, key)?.line.operand(0))
                    }
                    _ => None,
                };
                let evaluated = [Some(operand), defined].into_iter().flatten();
                let evaluated = evaluated.filter(|operand| !matches!(operand, Expr::Number(_) | Expr::Name(_)));
                let reads = evaluated.flat_map(|operand| survey.certain_reads(operand)).filter_map(Read::parameter);
                for key in reads.chain(read) {
                    uses.readers.entry(key).or_default().push((block, index));
                }
            }
        }
        uses
    }

    fn unset(&self, survey: &Survey<'a>, key: Key<'a>, block: usize, operand: usize) -> Problem {
        let line = survey.line(block);
        let name = spelled(key, line);
        let warning =
            |key: &'static str| Problem::warning(message!(key, name = &name), line.id, Field::Operand(operand));
        if survey.kind(block) == Some(BlockKind::Generate) {
            return warning("check-parameter-in-generate");
        }
        // `ASSIGN P1,5` and `LOOP P$Turns,Again` mean the parameter itself.
        if line.specs[operand].kind == OperandKind::Entity(EntityKind::Parameter)
            && let Some(Expr::Sna(Sna::P, _)) = line.operand(operand)
        {
            let text = name.chars().chain(split_sign(line.text(operand)).1).collect::<String>();
            return warning("check-parameter-unset").fixed_by(Fix::set_operand(line.id, operand, &text));
        }
        if self.writers.contains_key(&Some(key)) {
            return warning("check-parameter-unset");
        }
        let fix = match nearest(&name, self.written_names.iter().copied(), &survey.effort) {
            Some(meant) => Fix::rename(&name, meant),
            None if survey.kind(block) == Some(BlockKind::Loop) => return warning("check-parameter-unset"),
            None => {
                Fix::add_block(Block::new(BlockKind::Assign, &[&name, "1"]), |new| Edit::InsertBefore(line.id, new))
            }
        };
        warning("check-parameter-unset").fixed_by(fix)
    }
}

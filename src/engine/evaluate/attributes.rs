//! System numerical attributes.

use super::{Access, Machine};
use crate::engine::chains::NONE;
use crate::engine::fault::{Fault, Outcome, fault};
use crate::engine::limits::MAX_STATE_BYTES;
use crate::engine::program::{Address, Expr};
use crate::engine::state::{Matrix, State, Subject, Transact};
use crate::engine::value::{Value, finite};
use crate::language::{BlockKind, EntityKind, Sna};

impl<S: Access> Machine<'_, S> {
    #[inline(always)]
    fn transact(&mut self) -> Outcome<&Transact> {
        self.dependence.on_transact = true;
        self.state.get().transacts.items.get(self.subject as usize).ok_or_else(no_transact)
    }

    #[inline(always)]
    fn clock(&mut self) -> f64 {
        self.read(Subject::Clock);
        self.state.get().clock
    }

    /// An SNA that stands alone.
    #[inline(never)]
    pub(super) fn attribute(&mut self, attribute: Sna) -> Outcome<f64> {
        Ok(match attribute {
            Sna::Ac1 => self.clock(),
            Sna::C1 => self.clock() - self.state.get().reset_time,
            Sna::M1 => self.clock() - self.transact()?.mark_time,
            Sna::Pr => self.transact()?.priority.into(),
            Sna::Xn1 => self.transact()?.number as f64,
            Sna::A1 => self.transact()?.family as f64,
            Sna::Tg1 => {
                self.dependence.on_world = true;
                self.state.get().termination_count as f64
            }
            Sna::Z1 => MAX_STATE_BYTES as f64,
            _ => return Err(fault!("run-operand-has-no-value")),
        })
    }

    #[inline(always)]
    pub fn parameter_number(&mut self, parameter: u32) -> Outcome<f64> {
        self.dependence.on_transact = true;
        let number = self.state.get().transacts.cell(self.subject, parameter);
        if number.is_nan() { self.parameter(parameter)?.number() } else { Ok(number) }
    }

    #[inline(never)]
    pub fn parameter(&mut self, parameter: u32) -> Outcome<Value> {
        let number = self.transact()?.number;
        self.state.get().transacts.parameter(self.subject, parameter).ok_or_else(|| {
            let name = self.label(EntityKind::Parameter, parameter);
            fault!("run-no-parameter", name = name, transact = number; "run-no-parameter-hint")
        })
    }

    #[inline(never)]
    pub(super) fn entity_attribute(&mut self, class: Sna, address: Address) -> Outcome<f64> {
        match class.entity() {
            Some(EntityKind::Function) => {
                let slot = self.slot_by_address(EntityKind::Function, address)?;
                self.function(slot)
            }
            Some(kind @ (EntityKind::Block | EntityKind::RandomStream)) => {
                let number = self.number_by_address(kind, address)?;
                self.numbered_attribute(class, number)
            }
            Some(kind) => {
                let slot = self.slot_by_address(kind, address)?;
                self.slot_attribute(class, kind, slot)
            }
            None => self.attribute(class),
        }
    }

    /// An SNA of the entity with this number.
    pub fn numbered_attribute(&mut self, class: Sna, number: u32) -> Outcome<f64> {
        match class.entity() {
            Some(EntityKind::RandomStream) => {
                let stream = self.note_stream(number)?;
                Ok(self.changing()?.streams.stream(stream).below(1000).into())
            }
            Some(EntityKind::Block) => {
                let block = self.block_number(number.into())?;
                self.read(Subject::Entity(EntityKind::Block, block));
                Ok(match class {
                    Sna::N => self.state.get().blocks[block].entries as f64,
                    Sna::W => self.current_count(block).into(),
                    _ => self.holds_relative(block)?.into(),
                })
            }
            Some(kind) => {
                let slot = self.slot_by_number(kind, number)?;
                self.slot_attribute(class, kind, slot)
            }
            None => self.attribute(class),
        }
    }

    fn current_count(&mut self, block: u32) -> u32 {
        if let Some(state) = self.state.live() {
            state.reads_counts = true;
            // The scheduler must start again, to keep the counts up.
            state.needs_attention |= state.has_stale_counts;
            state.refresh_counts();
        }
        self.state.get().blocks[block].current
    }

    /// Whether another transact of the subject's family is in a block.
    pub fn holds_relative(&mut self, block: u32) -> Outcome<bool> {
        let (family, subject) = (self.transact()?.family, self.subject);
        let state = self.state.get();
        if let Some(BlockKind::Match | BlockKind::Assemble | BlockKind::Gather) = self.code.program.block_kind(block) {
            return Ok(state
                .match_chains
                .of(&state.transacts[subject], block)
                .is_some_and(|own| own.waiting.head != subject));
        }
        if self.current_count(block) == 0 {
            return Ok(false);
        }
        if let Some(state) = self.state.live() {
            state.count_kin_in(block);
        }
        let State { transacts, kin, .. } = self.state.get();
        if let Some(count) = kin.count(block, family) {
            return Ok(count > u32::from(transacts[subject].block == block));
        }
        let is_relative = |slot| slot != subject && (transacts[slot].block, transacts[slot].family) == (block, family);
        let (found, work) = (transacts.slots().any(is_relative), transacts.items.len() / 8);
        self.spend(work as u64)?;
        Ok(found)
    }

    #[inline(always)]
    fn slot_attribute(&mut self, class: Sna, kind: EntityKind, slot: u32) -> Outcome<f64> {
        let code = self.code;
        match class {
            Sna::P => self.parameter_number(slot),
            Sna::Mp => finite(self.clock() - self.parameter_number(slot)?),
            Sna::Fn => self.function(slot),
            Sna::V => self.formula(&code.variables[slot as usize]),
            Sna::Bv => Ok((self.formula(&code.boolean_variables[slot as usize])? != 0.0).into()),
            _ if slot == NONE => Ok((class == Sna::Fv).into()),
            _ => {
                self.read(Subject::Entity(kind, slot));
                statistic(self.state.get(), class, slot)
            }
        }
    }

    /// P, X or V, which may hold a string.
    pub(super) fn held_value(&mut self, class: Sna, address: Address) -> Outcome<Value> {
        let kind = class.entity().unwrap_or(EntityKind::Parameter);
        let slot = self.slot_by_address(kind, address)?;
        match class {
            Sna::X if slot == NONE => Ok(Value::ZERO),
            Sna::X => {
                self.read(Subject::Entity(kind, slot));
                Ok(self.state.get().savevalues[slot].value.clone())
            }
            Sna::V => {
                let formula = &self.code.variables[slot as usize];
                self.nested(formula.depth, |machine| machine.value(&formula.expression))
            }
            _ => self.parameter(slot),
        }
    }

    pub(super) fn matrix_attribute(&mut self, address: Address, [row, column]: &[Expr; 2]) -> Outcome<Value> {
        let slot = self.slot_by_address(EntityKind::Matrix, address)?;
        self.operations += 2;
        let indices = [self.number(row)?, self.number(column)?];
        self.read(Subject::Entity(EntityKind::Matrix, slot));
        let position = self.position(slot, &indices)?;
        Ok(self.state.get().matrices[slot].value.cells[position].clone())
    }

    /// Where a cell of a matrix entity is.
    pub fn position(&self, slot: u32, indices: &[f64]) -> Outcome<usize> {
        let matrix = &self.state.get().matrices[slot].value;
        matrix.position(indices).map_err(|at| bad_index(&self.label(EntityKind::Matrix, slot), matrix, indices, at))
    }
}

#[cold]
fn no_transact() -> Fault {
    fault!("run-no-transact"; "run-no-transact-hint")
}

#[cold]
pub(super) fn bad_index(name: &str, matrix: &Matrix, indices: &[f64], dimension: usize) -> Fault {
    let (index, size) = (indices.get(dimension).copied(), matrix.sizes.get(dimension).copied());
    let (index, size) = (index.unwrap_or(1.0), size.unwrap_or(1));
    fault!("run-bad-index", name = name, dimension = dimension + 1, index = index, size = size)
}

/// An SNA that only reads an entity.
fn statistic(state: &State, class: Sna, slot: u32) -> Outcome<f64> {
    let (facility, storage) = (|| &state.facilities[slot], || &state.storages[slot]);
    let (queue, chain) = (|| &state.queues[slot], || &state.user_chains[slot].content);
    let table = || &state.tables[slot].unweighted;
    Ok(match class {
        Sna::F => (facility().owner != NONE).into(),
        Sna::Fc => facility().captures as f64,
        Sna::Fi => facility().is_interrupted().into(),
        Sna::Fr => 1000.0 * facility().utilization(state),
        Sna::Ft => facility().average_time(state),
        Sna::Fv => facility().outage.is_none().into(),
        Sna::S => storage().content.now as f64,
        Sna::R => storage().remaining() as f64,
        Sna::Sa => storage().content.average(state),
        Sna::Sc => storage().content.entries as f64,
        Sna::Se => (storage().content.now == 0).into(),
        Sna::Sf => (storage().remaining() == 0).into(),
        Sna::Sm => storage().content.maximum as f64,
        Sna::Sr => 1000.0 * storage().utilization(state),
        Sna::St => storage().content.average_time(state),
        Sna::Sv => storage().is_available.into(),
        Sna::Q => queue().content.now as f64,
        Sna::Qa => queue().content.average(state),
        Sna::Qc => queue().content.entries as f64,
        Sna::Qm => queue().content.maximum as f64,
        Sna::Qt => queue().content.average_time(state),
        Sna::Qx => queue().average_nonzero_time(state),
        Sna::Qz => queue().zero_entries as f64,
        Sna::Ch => chain().now as f64,
        Sna::Ca => chain().average(state),
        Sna::Cc => chain().entries as f64,
        Sna::Cm => chain().maximum as f64,
        Sna::Ct => chain().average_time(state),
        Sna::Tb => finite(table().mean())?,
        Sna::Tc => table().count,
        Sna::Td => finite(table().deviation())?,
        Sna::Ls => state.switches[slot].value.into(),
        Sna::X => state.savevalues[slot].value.number()?,
        Sna::Gn => state.numeric_groups[slot].members.len() as f64,
        Sna::Gt => state.transact_groups[slot].size.into(),
        _ => return Err(fault!("run-operand-has-no-value")),
    })
}

//! Gathers the figures of the standard report.

use super::{FacilityView, TransactView, View};
use crate::engine::program::NameId;
use crate::engine::results::*;
use crate::engine::state::Table;
use crate::engine::value::Value;
use crate::language::EntityKind;

impl<'a> View<'a> {
    /// The standard report as it would be now.
    pub fn results(self) -> Results {
        let (state, names) = (self.state, &self.code.names);
        let lengths = state.retry.lengths(&state.transacts.items);
        let retry = |chain: u32| lengths.get(chain as usize).copied().unwrap_or(0);
        let name_rows = (0..).map(NameId).zip(&state.names);
        let mut name_rows: Vec<_> = name_rows
            .map(|(id, name)| NameRow { name: names.text(id).to_owned(), value: name.value.datum() })
            .collect();
        name_rows.sort_by(|first, second| first.name.cmp(&second.name));
        let blocks =
            self.code.program.0.blocks.iter().zip(state.blocks.iter().skip(1)).map(|(block, counts)| BlockRow {
                label: block.label.map_or_default(|label| names.text(label).to_owned()),
                kind: block.kind.word(),
                entries: counts.entries,
                current: counts.current.into(),
                retry: retry(counts.retry),
            });
        let future_events = self.each(state.future_events.earliest(usize::MAX).into_iter());
        Results {
            start_time: state.reset_time,
            end_time: state.clock,
            names: name_rows,
            blocks: blocks.collect(),
            facilities: self.facility_rows(retry),
            queues: self.queue_rows(retry),
            storages: self.storage_rows(retry),
            tables: self
                .rows(EntityKind::Table, &state.tables, |name, table| table_row(name, table, retry(table.retry))),
            user_chains: self.user_chain_rows(retry),
            transact_groups: self.rows(EntityKind::TransactGroup, &state.transact_groups, |name, group| GroupRow {
                name,
                size: group.size.into(),
                retry: retry(group.retry),
            }),
            numeric_groups: self.rows(EntityKind::NumericGroup, &state.numeric_groups, |name, group| GroupRow {
                name,
                size: group.members.len() as u64,
                retry: retry(group.retry),
            }),
            switches: self.rows(EntityKind::LogicSwitch, &state.switches, |name, switch| SwitchRow {
                name,
                set: switch.value,
                retry: retry(switch.retry),
            }),
            savevalues: self.rows(EntityKind::Savevalue, &state.savevalues, |name, savevalue| SavevalueRow {
                name,
                retry: retry(savevalue.retry),
                value: savevalue.value.datum(),
            }),
            matrices: self.rows(EntityKind::Matrix, &state.matrices, |name, matrix| MatrixRow {
                name,
                retry: retry(matrix.retry),
                sizes: matrix.value.sizes.clone(),
                cells: matrix.value.cells.iter().map(Value::datum).collect(),
            }),
            current_events: self.current_events().map(|ready| self.transact_row(ready, ready.mark_time())).collect(),
            future_events: future_events.map(|due| self.transact_row(due, state.transacts[due.slot].key)).collect(),
        }
    }

    fn rows<T, Row>(self, kind: EntityKind, entities: &'a [T], row: impl Fn(String, &'a T) -> Row) -> Vec<Row> {
        let slots = self.state.directory(kind).slots().into_iter();
        slots.map(|slot| row(self.state.slot_label(&self.code.names, kind, slot), &entities[slot as usize])).collect()
    }

    fn facility_rows(self, retry: impl Fn(u32) -> u64) -> Vec<FacilityRow> {
        self.rows(EntityKind::Facility, &self.state.facilities, |name, facility| {
            let view = FacilityView { view: self, facility };
            FacilityRow {
                name,
                entries: facility.captures,
                utilization: view.utilization(),
                average_time: facility.average_time(self.state),
                available: view.is_available(),
                owner: view.owner().map_or(0, TransactView::number),
                pending: view.pending().count() as u64,
                interrupted: facility.interrupted.len() as u64,
                retry: retry(facility.retry),
                delayed: view.delayed().count() as u64,
            }
        })
    }

    fn queue_rows(self, retry: impl Fn(u32) -> u64) -> Vec<QueueRow> {
        self.rows(EntityKind::Queue, &self.state.queues, |name, queue| QueueRow {
            name,
            maximum: queue.content.maximum as u64,
            content: queue.content.now as u64,
            entries: queue.content.entries as u64,
            zero_entries: queue.zero_entries as u64,
            average_content: queue.content.average(self.state),
            average_time: queue.content.average_time(self.state),
            average_nonzero_time: queue.average_nonzero_time(self.state),
            retry: retry(queue.retry),
        })
    }

    fn storage_rows(self, retry: impl Fn(u32) -> u64) -> Vec<StorageRow> {
        self.rows(EntityKind::Storage, &self.state.storages, |name, storage| StorageRow {
            name,
            capacity: storage.capacity.into(),
            remaining: storage.remaining() as u64,
            minimum: storage.minimum as u64,
            maximum: storage.content.maximum as u64,
            entries: storage.content.entries as u64,
            available: storage.is_available,
            average_content: storage.content.average(self.state),
            utilization: storage.utilization(self.state),
            retry: retry(storage.retry),
            delayed: storage.waiter_count.into(),
        })
    }

    fn user_chain_rows(self, retry: impl Fn(u32) -> u64) -> Vec<UserChainRow> {
        self.rows(EntityKind::UserChain, &self.state.user_chains, |name, chain| UserChainRow {
            name,
            size: chain.content.now as u64,
            retry: retry(chain.retry),
            average_content: chain.content.average(self.state),
            entries: chain.content.entries as u64,
            maximum: chain.content.maximum as u64,
            average_time: chain.content.average_time(self.state),
        })
    }

    fn transact_row(self, transact: TransactView, time: f64) -> TransactRow {
        let mut parameters = transact.parameters();
        parameters.sort_by_key(|(number, _)| self.state.entity_name(EntityKind::Parameter, *number).is_some());
        let row = |(number, value)| ParameterRow { name: self.label(EntityKind::Parameter, number), value };
        TransactRow {
            number: transact.number(),
            priority: transact.priority(),
            time,
            assembly_set: transact.family(),
            current_block: transact.current_block(),
            next_block: transact.next_block(),
            parameters: parameters.into_iter().map(row).collect(),
        }
    }
}

pub(super) fn table_row(name: String, table: &Table, retry: u64) -> TableRow {
    TableRow {
        name,
        mean: table.weighted.mean(),
        deviation: table.weighted.deviation(),
        retry,
        first_limit: table.first_limit,
        class_width: table.class_width,
        frequencies: table.frequencies.clone(),
    }
}

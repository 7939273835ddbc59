//! The attributes that quick forms can read.

use crate::engine::chains::NONE;
use crate::engine::state::{Cell, Floor};
use crate::engine::value::Value;

/// Entities are given by slot.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) enum Gauge {
    Constant(f64),
    /// P.
    Parameter(Cell),
    /// M1.
    TransitTime,
    /// MP.
    TimeSince(Cell),
    /// Q.
    QueueContent(u32),
    /// S.
    StorageContent(u32),
    /// R.
    StorageRemaining(u32),
    /// F.
    FacilityBusy(u32),
    /// CH.
    ChainContent(u32),
    /// X.
    Savevalue(u32),
}

impl Floor<'_> {
    /// Nothing if it is not a number.
    #[inline(always)]
    pub(super) fn read(&self, gauge: Gauge, slot: u32) -> Option<f64> {
        let finite = |value: f64| value.is_finite().then_some(value);
        match gauge {
            Gauge::Constant(value) => Some(value),
            Gauge::Parameter(cell) => finite(self.cells.get(slot, cell)),
            Gauge::TransitTime => Some(*self.clock - self.pool[slot as usize].mark_time),
            Gauge::TimeSince(cell) => finite(*self.clock - self.cells.get(slot, cell)),
            Gauge::QueueContent(queue) => Some(self.queues[queue].content.now as f64),
            Gauge::StorageContent(storage) => Some(self.storages[storage].content.now as f64),
            Gauge::StorageRemaining(storage) => Some(self.storages[storage].remaining() as f64),
            Gauge::FacilityBusy(facility) => Some((self.facilities[facility].owner != NONE).into()),
            Gauge::ChainContent(chain) => Some(self.user_chains[chain].content.now as f64),
            Gauge::Savevalue(savevalue) => match self.savevalues[savevalue].value {
                Value::Number(value) => Some(value),
                _ => None,
            },
        }
    }
}

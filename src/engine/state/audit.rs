//! Keeps a run within its limits of work and memory. The checks fall at fixed counts of work, so a run stops at the
//! same place however it is cut into slices.

use super::{BlockState, Directory, Facility, NameState, Queue, State, Storage, UserChain};
use crate::engine::StopCause;
use crate::engine::fault::{Outcome, fault};

/// Block entries, or units of other work, from one check to the next.
pub(in crate::engine) const AUDIT_INTERVAL: u64 = 1 << 16;

#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct Audit {
    /// All but block entries: PLUS steps, evaluations of variables, retests, members scanned.
    pub work: u64,
    pub checked_work: u64,
    /// Bytes that may have been added since the state was last measured.
    pub growth: usize,
    /// The clock and the termination count at the last check; none just after a START.
    pub progress: Option<(f64, i64)>,
    /// Work done since they were last seen to change.
    stalled: u64,
}

impl Audit {
    #[inline(always)]
    pub fn is_due(&self) -> bool {
        self.work - self.checked_work >= AUDIT_INTERVAL
    }

    /// Counts some work, unless that would make a check due.
    #[inline(always)]
    pub fn afford(&mut self, work: u32) -> bool {
        let can = self.work + u64::from(work) - self.checked_work < AUDIT_INTERVAL;
        if can {
            self.work += u64::from(work);
        }
        can
    }
}

impl State {
    /// Counts `work` against the present instant. `other_bytes` are held outside the state.
    #[cold]
    pub fn check_limits(&mut self, work: u64, other_bytes: impl FnOnce() -> usize) -> Outcome {
        let Self { limits, clock, termination_count, .. } = *self;
        let audit = &mut self.audit;
        let has_moved = audit.progress.replace((clock, termination_count)) != Some((clock, termination_count));
        audit.stalled = if has_moved { 0 } else { audit.stalled + work };
        if audit.stalled > limits.work_at_one_instant {
            audit.progress = None;
            let fault = fault!("run-clock-stands-still", limit = limits.work_at_one_instant; "run-clock-hint");
            return Err(fault.caused_by(StopCause::ClockStandsStill));
        }
        if audit.growth > limits.state_bytes / 16 {
            audit.growth = 0;
            if self.size_in_bytes() + other_bytes() > limits.state_bytes {
                return Err(fault!("run-out-of-memory", megabytes = limits.state_bytes >> 20));
            }
        }
        Ok(())
    }

    /// An estimate. A string counts once for each place that holds it.
    pub fn size_in_bytes(&self) -> usize {
        fn sum<T>(items: impl IntoIterator<Item = T>, size: impl Fn(T) -> usize) -> usize {
            items.into_iter().map(size).sum()
        }
        size_of::<Self>()
            + self.transacts.size_in_bytes()
            + self.future_events.size_in_bytes()
            + self.retry.size_in_bytes()
            + self.kin.size_in_bytes()
            + self.match_chains.size_in_bytes()
            + self.blocks.len() * size_of::<BlockState>()
            + sum(&self.names, |name| size_of::<NameState>() + name.value.text_bytes())
            + sum(&self.directories, Directory::size_in_bytes)
            + self.facilities.len() * size_of::<Facility>()
            + self.storages.len() * size_of::<Storage>()
            + self.queues.len() * size_of::<Queue>()
            + sum(self.user_chains.iter(), |chain| size_of::<UserChain>() + chain.content.now as usize * 16)
            + sum(self.tables.iter(), |table| size_of_val(table) + size_of_val(&table.frequencies[..]))
            + size_of_val(self.switches.as_slice())
            + sum(self.savevalues.iter(), |savevalue| size_of_val(savevalue) + savevalue.value.text_bytes())
            + sum(self.matrices.iter(), |matrix| matrix.value.size_in_bytes())
            + sum(self.transact_groups.iter(), |group| size_of_val(group) + group.size as usize * 32)
            + sum(self.numeric_groups.iter(), |group| size_of_val(group) + group.members.len() * 16)
            + sum(self.data_streams.values(), |stream| stream.size_in_bytes())
            + self.streams.size_in_bytes()
    }
}

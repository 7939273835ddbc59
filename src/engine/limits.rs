//! How much one run may take. Past a limit it ends in an error stop.

/// Cells of one matrix.
pub const MAX_MATRIX_CELLS: usize = 10_000_000;
/// Frequency classes of one table.
pub const MAX_TABLE_CLASSES: usize = 1_000_000;
/// Bytes of one string.
pub const MAX_TEXT_BYTES: usize = 1_000_000;
/// Lines of one data stream.
pub const MAX_STREAM_LINES: usize = 10_000_000;
/// PLUS calls in progress at once.
pub const MAX_CALL_DEPTH: usize = 100_000;
/// Levels of expression being evaluated at once, summed over the variables and functions that refer to each other.
pub const MAX_EVALUATION_DEPTH: u32 = 500;
/// Transacts alive at once.
pub const MAX_TRANSACTS: usize = 4_000_000;
/// Block entries, PLUS statements and the like, while neither the clock nor the termination count changes.
pub const MAX_WORK_AT_ONE_INSTANT: u64 = 100_000_000;
/// Bytes that the state of a run may take.
pub const MAX_STATE_BYTES: usize = 1 << 30;

/// The limits that a caller may lower, so that a run gives up sooner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub transacts: usize,
    pub work_at_one_instant: u64,
    pub state_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { transacts: MAX_TRANSACTS, work_at_one_instant: MAX_WORK_AT_ONE_INSTANT, state_bytes: MAX_STATE_BYTES }
    }
}

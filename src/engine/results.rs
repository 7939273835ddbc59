//! The figures of one standard report, as plain data.
//!
//! The engine fills these in; `report` words and formats them. Names are in upper case, an entity with no name
//! has its number as its name, and rows are in the order in which they are printed. A ratio whose divisor is zero is 0.

/// Everything that one standard report shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Results {
    /// The absolute clock at the last RESET.
    pub start_time: f64,
    /// The absolute clock when the report was made.
    pub end_time: f64,
    /// Every user name, in ASCII order.
    pub names: Vec<NameRow>,
    /// Every block; the first is block 1.
    pub blocks: Vec<BlockRow>,
    pub facilities: Vec<FacilityRow>,
    pub queues: Vec<QueueRow>,
    pub storages: Vec<StorageRow>,
    pub tables: Vec<TableRow>,
    pub user_chains: Vec<UserChainRow>,
    pub transact_groups: Vec<GroupRow>,
    pub numeric_groups: Vec<GroupRow>,
    pub switches: Vec<SwitchRow>,
    pub savevalues: Vec<SavevalueRow>,
    pub matrices: Vec<MatrixRow>,
    /// The current events chain, front first.
    pub current_events: Vec<TransactRow>,
    /// The future events chain, earliest first.
    pub future_events: Vec<TransactRow>,
}

/// What a name, savevalue, matrix cell or parameter holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Datum {
    Number(f64),
    Text(String),
    Unspecified,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NameRow {
    pub name: String,
    pub value: Datum,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BlockRow {
    /// Empty for a block with no label.
    pub label: String,
    /// The verb, such as `GENERATE`.
    pub kind: &'static str,
    pub entries: u64,
    pub current: u64,
    pub retry: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FacilityRow {
    pub name: String,
    pub entries: u64,
    /// A fraction, not parts per thousand.
    pub utilization: f64,
    pub average_time: f64,
    pub available: bool,
    /// The owner's transact number, or 0.
    pub owner: u64,
    pub pending: u64,
    pub interrupted: u64,
    pub retry: u64,
    pub delayed: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct QueueRow {
    pub name: String,
    pub maximum: u64,
    pub content: u64,
    pub entries: u64,
    pub zero_entries: u64,
    pub average_content: f64,
    pub average_time: f64,
    /// The average time without the zero entries.
    pub average_nonzero_time: f64,
    pub retry: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StorageRow {
    pub name: String,
    pub capacity: u64,
    pub remaining: u64,
    pub minimum: u64,
    pub maximum: u64,
    pub entries: u64,
    pub available: bool,
    pub average_content: f64,
    /// A fraction, not parts per thousand.
    pub utilization: f64,
    pub retry: u64,
    pub delayed: u64,
}

/// A TABLE or QTABLE.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TableRow {
    pub name: String,
    pub mean: f64,
    pub deviation: f64,
    pub retry: u64,
    /// Operand B: the upper limit of the first class.
    pub first_limit: f64,
    /// Operand C.
    pub class_width: f64,
    /// The frequency of every class, the empty and the two open-ended ones included.
    pub frequencies: Vec<u64>,
}

/// One frequency class of a table: the values above `lower`, up to and including `upper`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TableClass {
    /// `None` for the first class.
    pub lower: Option<f64>,
    /// `None` for the last class.
    pub upper: Option<f64>,
    pub frequency: u64,
    pub cumulative_percent: f64,
}

impl TableRow {
    /// The classes that a report shows: from the first that holds anything to the last that does.
    pub fn classes(&self) -> Vec<TableClass> {
        let first = self.frequencies.iter().position(|&frequency| frequency > 0);
        let last = self.frequencies.iter().rposition(|&frequency| frequency > 0);
        let (Some(first), Some(last)) = (first, last) else { return Vec::new() };
        let total: f64 = self.frequencies.iter().map(|&frequency| frequency as f64).sum();
        let limit = |index: usize| self.first_limit + index as f64 * self.class_width;
        let mut so_far = 0.0;
        (first..=last)
            .map(|index| {
                so_far += self.frequencies[index] as f64;
                TableClass {
                    lower: index.checked_sub(1).map(limit),
                    upper: (index + 1 < self.frequencies.len()).then(|| limit(index)),
                    frequency: self.frequencies[index],
                    cumulative_percent: 100.0 * so_far / total,
                }
            })
            .collect()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct UserChainRow {
    pub name: String,
    pub size: u64,
    pub retry: u64,
    pub average_content: f64,
    pub entries: u64,
    pub maximum: u64,
    pub average_time: f64,
}

/// A transact group or a numeric group.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GroupRow {
    pub name: String,
    pub size: u64,
    pub retry: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SwitchRow {
    pub name: String,
    pub set: bool,
    pub retry: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SavevalueRow {
    pub name: String,
    pub retry: u64,
    pub value: Datum,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MatrixRow {
    pub name: String,
    pub retry: u64,
    /// The size of each dimension.
    pub sizes: Vec<usize>,
    /// Every cell, the last index varying fastest.
    pub cells: Vec<Datum>,
}

impl MatrixRow {
    /// The indices, counted from 1, of `cells[cell]`.
    pub fn indices(&self, mut cell: usize) -> Vec<usize> {
        let mut indices = vec![1; self.sizes.len()];
        for (index, &size) in indices.iter_mut().zip(&self.sizes).rev() {
            *index += cell % size.max(1);
            cell /= size.max(1);
        }
        indices
    }
}

/// A transact on the current or the future events chain. There may be millions, so it is kept small.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TransactRow {
    pub number: u64,
    pub priority: i32,
    /// The mark time on the current events chain; the due time on the future one.
    pub time: f64,
    pub assembly_set: u64,
    /// The block that it is in; 0 before it has entered its GENERATE.
    pub current_block: u32,
    pub next_block: u32,
    /// Numbered parameters first, then named ones, each by ascending number.
    pub parameters: Box<[ParameterRow]>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ParameterRow {
    /// The parameter's name, or its number in digits.
    pub name: String,
    pub value: Datum,
}

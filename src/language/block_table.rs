//! The operands of every block.

use super::EntityKind::{
    self, Block, DataStream, Facility, Function, LogicSwitch, Matrix, Parameter, Queue, Savevalue, Storage, Table,
    TransactGroup, UserChain, UserVariable,
};
use super::Family::*;
use super::OperandKind::{self, Count, Destination, Entity, Keyword, SnaClass, Text, Time, Value};
use super::Operator::{self, *};
use super::operand::{on_or_off, optional, required};
use super::{BlockKind, BlockSpec, Jump, OperandSpec, TransferMode};

const fn outage(role: &'static str) -> OperandSpec {
    optional(role, Keyword).words(&["CO", "RE"])
}

const OWN: OperandKind = Destination(Jump::Own);
const OTHERS: OperandKind = Destination(Jump::Others);
const PARAMETER: OperandKind = Entity(Parameter);

const SPREAD: OperandSpec = optional("spread", Time);
const VALUE: OperandSpec = required("value", Value);
const FACILITY: OperandSpec = required("facility", Entity(Facility));
const STORAGE: OperandSpec = required("storage", Entity(Storage));
const QUEUE: OperandSpec = required("queue", Entity(Queue));
const CHAIN: OperandSpec = required("user-chain", Entity(UserChain));
const GROUP: OperandSpec = required("group", Entity(TransactGroup));
const GROUP_NUMBER: OperandSpec = optional("group-number", Value);
const STREAM: OperandSpec = optional("data-stream", Entity(DataStream)).or("1");
const UNITS: OperandSpec = optional("units", Count).or("1");
const LIMIT: OperandSpec = optional("limit", Count).words(&["ALL"]).or("ALL");
const FAMILY_COUNT: OperandSpec = required("family-count", Count);
const RESULT: OperandSpec = required("result-parameter", PARAMETER);
const REMAINING_TIME: OperandSpec = optional("remaining-time", PARAMETER);
const LOWEST: OperandSpec = required("lowest-entity", Count);
const HIGHEST: OperandSpec = required("highest-entity", Count);
const TESTED: OperandSpec = optional("tested-attribute", PARAMETER).words(&["PR"]);
const REFERENCE: OperandSpec = optional("reference-value", Value);
const SNA_CLASS: OperandSpec = optional("sna-class", SnaClass);
const IF_FALSE: OperandSpec = optional("if-false", OWN);
const IF_NONE: OperandSpec = optional("if-none", OWN);
const IF_FAILED: OperandSpec = optional("if-failed", OWN);
const TRANSFER_MODE: OperandSpec =
    optional("transfer-mode", Value).words(&["BOTH", "ALL", "PICK", "FN", "P", "SBR", "SIM"]);

/// Ordered so that the operators of each block but GATE are a stretch of it.
const SELECTIONS: [Operator; 22] = [
    Minimum,
    Maximum,
    Equal,
    NotEqual,
    Greater,
    GreaterOrEqual,
    Less,
    LessOrEqual,
    Used,
    NotUsed,
    Interrupted,
    NotInterrupted,
    FacilityAvailable,
    FacilityUnavailable,
    StorageEmpty,
    StorageNotEmpty,
    StorageFull,
    StorageNotFull,
    StorageAvailable,
    StorageUnavailable,
    SwitchSet,
    SwitchReset,
];
const COUNTS: &[Operator] = SELECTIONS.split_at(2).1;
const GROUP_TESTS: &[Operator] = SELECTIONS.split_at(8).0;
const RELATIONS: &[Operator] = GROUP_TESTS.split_at(2).1;
const STATES: [Operator; 16] = [
    SwitchSet,
    SwitchReset,
    Used,
    NotUsed,
    StorageNotFull,
    StorageFull,
    StorageEmpty,
    StorageNotEmpty,
    FacilityAvailable,
    FacilityUnavailable,
    StorageAvailable,
    StorageUnavailable,
    Interrupted,
    NotInterrupted,
    Matched,
    NotMatched,
];

/// A row of the table: family, operators (`needs` or `may have` one), starter, operands.
macro_rules! row {
    ($family:ident, needs $operators:expr, $($rest:tt)*) => { row!(@ $family, $operators, true, $($rest)*) };
    ($family:ident, may have $operators:expr, $($rest:tt)*) => { row!(@ $family, $operators, false, $($rest)*) };
    ($family:ident, $($rest:tt)*) => { row!(@ $family, &[], false, $($rest)*) };
    (@ $family:ident, $operators:expr, $needs_operator:literal, $starter:literal: $($operand:expr),*) => {
        const {
            &BlockSpec {
                family: $family,
                operators: $operators,
                needs_operator: $needs_operator,
                operands: &[$($operand),*],
                starter: $starter,
            }
        }
    };
}

pub(super) fn spec(kind: BlockKind) -> &'static BlockSpec {
    match kind {
        BlockKind::Generate => row!(Flow, "10":
            optional("mean-interval", Time).or("0"), SPREAD, optional("first-arrival", Time),
            optional("creation-limit", Count), optional("priority", Count).or("0")),
        BlockKind::Advance => row!(Flow, "5": optional("mean-delay", Time).or("0"), SPREAD),
        BlockKind::Terminate => row!(Flow, "": optional("termination-count", Count).or("0")),
        BlockKind::Transfer => row!(Routing, "":
            TRANSFER_MODE, optional("destination", OWN), optional("other-destination", OWN), optional("step", Count)),
        BlockKind::Test => row!(Routing, needs RELATIONS, "L Q$Line,5":
            required("left-value", Value), required("right-value", Value), IF_FALSE),
        BlockKind::Gate => row!(Routing, needs &STATES, "LS Door": required("gate-entity", Value), IF_FALSE),
        BlockKind::Loop => row!(Routing, "Turns": required("loop-counter", PARAMETER), optional("repeat-from", OWN)),
        BlockKind::Select => row!(Routing, needs &SELECTIONS, "MIN Choice,1,3,,Q":
            RESULT, LOWEST, HIGHEST, REFERENCE, SNA_CLASS, IF_NONE),
        BlockKind::Count => row!(Routing, needs COUNTS, "U Busy,1,3": RESULT, LOWEST, HIGHEST, REFERENCE, SNA_CLASS),
        BlockKind::Displace => row!(Routing, "1":
            required("transact-number", Count), required("displaced-to", OTHERS), REMAINING_TIME, IF_NONE),
        BlockKind::Execute => row!(Routing, "1": required("executed-block", Entity(Block))),
        BlockKind::Link => row!(UserChains, "Line,FIFO":
            CHAIN, required("chain-order", Value).words(&["FIFO", "LIFO", "PR"]), optional("if-chain-free", OWN)),
        BlockKind::Unlink => row!(UserChains, may have RELATIONS, "Line,,1":
            CHAIN, required("unlinked-to", OTHERS), LIMIT, optional("unlink-choice", PARAMETER).words(&["BACK"]),
            REFERENCE, IF_NONE),
        BlockKind::Seize => row!(Resources, "Server": FACILITY),
        BlockKind::Release => row!(Resources, "Server": FACILITY),
        BlockKind::Enter => row!(Resources, "Pool": STORAGE, UNITS),
        BlockKind::Leave => row!(Resources, "Pool": STORAGE, UNITS),
        BlockKind::Preempt => row!(Resources, "Server":
            FACILITY, optional("preempt-mode", Keyword).words(&["PR"]), optional("preempted-to", OTHERS),
            REMAINING_TIME, optional("preempted-claim", Keyword).words(&["RE"])),
        BlockKind::Return => row!(Resources, "Server": FACILITY),
        BlockKind::Funavail => row!(Resources, "Server":
            FACILITY, outage("owner-mode"), optional("owner-to", OTHERS), REMAINING_TIME, outage("interrupted-mode"),
            optional("interrupted-to", OTHERS), outage("delayed-mode"), optional("delayed-to", OTHERS)),
        BlockKind::Favail => row!(Resources, "Server": FACILITY),
        BlockKind::Sunavail => row!(Resources, "Pool": STORAGE),
        BlockKind::Savail => row!(Resources, "Pool": STORAGE),
        BlockKind::Queue => row!(Statistics, "Line": QUEUE, UNITS),
        BlockKind::Depart => row!(Statistics, "Line": QUEUE, UNITS),
        BlockKind::Tabulate => row!(Statistics, "Times":
            required("table", Entity(Table)), optional("weight", Count).or("1")),
        BlockKind::Mark => row!(Statistics, "": optional("mark-parameter", PARAMETER)),
        BlockKind::Assign => row!(Values, "Kind,1":
            required("parameter", PARAMETER).signed(), VALUE, optional("multiplier-function", Entity(Function))),
        BlockKind::Logic => row!(Values, needs &[Set, Reset, Invert], "S Door":
            required("logic-switch", Entity(LogicSwitch))),
        BlockKind::Savevalue => row!(Values, "Total+,1": required("savevalue", Entity(Savevalue)).signed(), VALUE),
        BlockKind::Priority => row!(Values, "1":
            required("priority", Count), optional("buffer-option", Keyword).words(&["BU", "BUFFER"])),
        BlockKind::Buffer => row!(Values, "":),
        BlockKind::Msavevalue => row!(Values, "Grid,1,1,0":
            required("matrix", Entity(Matrix)).signed(), required("row", Count), required("column", Count), VALUE),
        BlockKind::Index => row!(Values, "1,1": required("parameter", PARAMETER), required("addend", Value)),
        BlockKind::Plus => row!(Values, "(0)": required("expression", Value)),
        BlockKind::Integration => row!(Values, "Level,ON":
            required("integrated-variable", Entity(UserVariable)), on_or_off("integration-state")),
        BlockKind::Split => row!(Families, "1":
            required("copies", Count), optional("copies-to", OTHERS), optional("serial-parameter", PARAMETER)),
        BlockKind::Assemble => row!(Families, "2": FAMILY_COUNT),
        BlockKind::Gather => row!(Families, "2": FAMILY_COUNT),
        BlockKind::Match => row!(Families, "": required("partner-block", Destination(Jump::Partner))),
        BlockKind::Adopt => row!(Families, "1": required("assembly-set", Count)),
        BlockKind::Join => row!(Groups, "Crew": GROUP, GROUP_NUMBER),
        BlockKind::Remove => row!(Groups, may have GROUP_TESTS, "Crew":
            GROUP, LIMIT, GROUP_NUMBER, TESTED, REFERENCE, IF_NONE),
        BlockKind::Examine => row!(Groups, "Crew": GROUP, GROUP_NUMBER, required("if-not-member", OWN)),
        BlockKind::Scan => row!(Groups, may have GROUP_TESTS, "Crew":
            GROUP, TESTED, REFERENCE, optional("fetched-attribute", PARAMETER).words(&["PR"]),
            optional("result-parameter", PARAMETER), IF_NONE),
        BlockKind::Alter => row!(Groups, may have GROUP_TESTS, "Crew,ALL,PR,1":
            GROUP, LIMIT, required("altered-attribute", PARAMETER).words(&["PR"]), VALUE, TESTED, REFERENCE, IF_NONE),
        BlockKind::Open => row!(Data, "(\"data.csv\")": required("file-name", Text), STREAM, IF_FAILED),
        BlockKind::Close => row!(Data, "": optional("error-parameter", PARAMETER), STREAM, IF_FAILED),
        BlockKind::Read => row!(Data, "Text": RESULT, STREAM, IF_FAILED),
        BlockKind::Write => row!(Data, "(AC1)":
            required("written-text", Text), STREAM, IF_FAILED, on_or_off("insert-mode")),
        BlockKind::Seek => row!(Data, "1": required("line-number", Count), STREAM),
        BlockKind::Trace => row!(Data, "":),
        BlockKind::Untrace => row!(Data, "":),
    }
}

pub(super) fn transfer_operands(mode: TransferMode) -> &'static [OperandSpec] {
    macro_rules! after_mode {
        ($($operand:expr),*) => { const { &[TRANSFER_MODE, $($operand),*] } };
    }
    const FIRST: OperandSpec = required("first-block", OWN);
    const OFFSET: OperandSpec = optional("block-offset", Count).or("0");
    match mode {
        TransferMode::Unconditional => after_mode![optional("destination", OWN)],
        TransferMode::Fractional => after_mode![optional("rest-to", OWN), optional("share-to", OWN)],
        TransferMode::Both => after_mode![optional("first-choice", OWN), optional("second-choice", OWN)],
        TransferMode::All => after_mode![FIRST, optional("last-block", OWN), optional("step", Count).or("1")],
        TransferMode::Pick => after_mode![FIRST, required("last-block", OWN)],
        TransferMode::Function => after_mode![required("destination-function", Entity(Function)), OFFSET],
        TransferMode::Parameter => after_mode![required("destination-parameter", PARAMETER), OFFSET],
        TransferMode::Subroutine => after_mode![required("subroutine", OWN), required("return-parameter", PARAMETER)],
        TransferMode::Simultaneous => after_mode![optional("if-not-delayed", OWN), optional("if-delayed", OWN)],
    }
}

pub(super) fn gate_operands(entity: Option<EntityKind>) -> &'static [OperandSpec] {
    match entity {
        Some(Facility) => &[FACILITY, IF_FALSE],
        Some(Storage) => &[STORAGE, IF_FALSE],
        Some(LogicSwitch) => const { &[required("logic-switch", Entity(LogicSwitch)), IF_FALSE] },
        Some(Block) => const { &[required("match-block", Entity(Block)), IF_FALSE] },
        _ => spec(BlockKind::Gate).operands,
    }
}

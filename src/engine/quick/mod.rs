//! Blocks whose operands have been worked out once and for all.
//!
//! A block is first carried out in full, which numbers its names and makes its entities in GPSS World's order. If its
//! operands then prove to be constants, plain parameters or a draw with constant arguments, it gets a quick form,
//! which calls the same rule with nothing left to evaluate. A change of a name that it rests on takes the form away.
//!
//! A quick form that meets anything out of the ordinary, a fault included, does nothing and leaves the block to its
//! general rule.

mod choice;
mod gauge;
mod perform;
mod quantity;

use super::program::Sign;
use super::state::Cell;
use crate::language::Operator;
use gauge::Gauge;
use quantity::Quantity;

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(super) enum Quick {
    /// Not yet carried out.
    Unknown,
    /// It has no quick form.
    General,
    Generate {
        priority: i32,
        interval: Quantity,
    },
    Advance(Quantity),
    Terminate(u32),
    Seize(Target),
    Release(Target),
    Enter {
        storage: u32,
        units: u32,
    },
    Leave {
        storage: u32,
        units: u32,
    },
    Queue {
        queue: Target,
        units: u32,
    },
    Depart {
        queue: Target,
        units: u32,
    },
    Jump(u32),
    /// TRANSFER BOTH.
    Both([u32; 2]),
    Share {
        rest: u32,
        taken: u32,
        per_thousand: f64,
    },
    Gate {
        condition: Operator,
        entity: u32,
        closed: Closed,
    },
    SwitchGate {
        is_set: bool,
        switch: u32,
        closed: Closed,
    },
    Logic(Operator, u32),
    Assign {
        parameter: Cell,
        value: Quantity,
    },
    /// ASSIGN with a sign.
    Adjust {
        sign: Sign,
        parameter: Cell,
        change: Quantity,
    },
    Save {
        sign: Option<Sign>,
        savevalue: u32,
        value: Quantity,
    },
    Loop {
        parameter: Cell,
        destination: u32,
    },
    /// With no exit, a transact that it refuses is left to the general rule.
    Test {
        relation: Option<Operator>,
        exit: u32,
        left: Gauge,
        right: Gauge,
    },
    Tabulate {
        table: u32,
        weight: u32,
        argument: Gauge,
    },
    Assemble(u32),
    Split {
        count: u32,
        destination: u32,
    },
    /// With no key it is first in, first out.
    Link {
        chain: u32,
        key: Option<Cell>,
        exit: u32,
    },
    Unlink {
        chain: u32,
        destination: u32,
        limit: u32,
        exit: u32,
    },
}

/// What a closed GATE does with a transact.
#[derive(Clone, Copy, Debug)]
pub(super) enum Closed {
    Exit(u32),
    /// On this retry chain.
    Wait(u32),
}

/// An entity.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    /// `NONE` if its number is in `parameter`.
    slot: u32,
    parameter: Cell,
}

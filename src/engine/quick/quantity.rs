//! The values that quick forms work with.

use crate::engine::blocks::{LONGEST_INTERVAL, spread};
use crate::engine::code::{Code, Function};
use crate::engine::random::Streams;
use crate::engine::state::{Cell, Cells};

/// An interval, or a value to be stored that could be one. Adding it to a number cannot overflow.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(in crate::engine) enum Quantity {
    Constant(f64),
    /// With no shift, from one of the low streams.
    Exponential {
        stream: u8,
        mean: f64,
    },
    ShiftedExponential {
        stream: u32,
        locate: f64,
        mean: f64,
    },
    Spread {
        mean: f64,
        half_range: f64,
    },
    Uniform {
        stream: u32,
        minimum: f64,
        width: f64,
    },
    Parameter(Cell),
    /// A list function of a parameter.
    Listed {
        parameter: Cell,
        function: u32,
    },
    ExponentialByList {
        stream: u8,
        parameter: Cell,
        function: u32,
    },
    /// A multiple of any function of a parameter.
    Function {
        parameter: Cell,
        function: u32,
        factor: f64,
    },
    /// A multiple of a function of an RN.
    Drawn {
        stream: u16,
        function: u32,
        factor: f64,
    },
}

impl Quantity {
    /// Nothing, with nothing drawn, if it would not be a valid interval.
    #[inline(always)]
    pub(super) fn value(&self, code: &Code, cells: &Cells, streams: &mut Streams, slot: u32) -> Option<f64> {
        match *self {
            Self::Exponential { stream, mean } => Some(mean * streams.low_stream(stream).exponential()),
            Self::Constant(value) => Some(value),
            Self::Spread { mean, half_range } => Some(spread(mean, half_range, streams.stream(1))),
            Self::Parameter(parameter) => {
                Some(cells.get(slot, parameter)).filter(|value| (0.0..=LONGEST_INTERVAL).contains(value))
            }
            Self::Listed { function, parameter } => listed(code, function, cells.get(slot, parameter)),
            Self::ExponentialByList { stream, function, parameter } => {
                let mean = listed(code, function, cells.get(slot, parameter)).filter(|&mean| mean > 0.0)?;
                Some(mean * streams.low_stream(stream).exponential())
            }
            Self::Function { parameter, function, factor } => {
                read(&code.functions[function as usize], cells.get(slot, parameter)).map(|value| factor * value)
            }
            _ => draw(code, self, streams),
        }
    }
}

#[inline(always)]
fn listed(code: &Code, function: u32, argument: f64) -> Option<f64> {
    let function = &code.functions[function as usize];
    Some(function.ys[function.list_point(argument)?])
}

#[inline(never)]
fn read(function: &Function, argument: f64) -> Option<f64> {
    let reading = function.reading(argument).filter(|_| !argument.is_nan())?;
    Some(function.value(reading)).filter(|value| value.is_finite() && *value >= 0.0)
}

#[inline(never)]
fn draw(code: &Code, quantity: &Quantity, streams: &mut Streams) -> Option<f64> {
    match *quantity {
        Quantity::ShiftedExponential { stream, locate, mean } => {
            Some(locate + mean * streams.stream(stream).exponential())
        }
        Quantity::Uniform { stream, minimum, width } => Some(minimum + width * streams.stream(stream).fraction()),
        Quantity::Drawn { stream, function, factor } => {
            let function = &code.functions[function as usize];
            let (_, table) = function.random.as_ref()?;
            Some(factor * function.value(function.draw(table, streams.stream(stream.into()))))
        }
        _ => None,
    }
}

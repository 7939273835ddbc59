//! Random numbers, drawn exactly as GPSS World draws them.
//!
//! Every value comes from [`Stream::below`], which eats whole bytes. One draw more or less shifts all later values of
//! its stream, so the order and kind of each draw here is part of the results.

mod alias;
mod sampler;
mod stream;
mod variates;

pub use alias::AliasTable;
pub use sampler::Sampler;
pub(super) use stream::LOW_STREAMS;
pub use stream::{Stream, Streams};

//! Behaviour of the window: gestures in, document out.
#![allow(clippy::unwrap_used)]

mod canvas;
mod driver;
mod experiment;
mod run;
mod shell;

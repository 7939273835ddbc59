//! Behaviour of everything that needs no window.
#![allow(clippy::unwrap_used)]

mod checks;
mod cli;
mod drawing;
mod editor;
mod engine;
mod experiment;
mod formats;
mod library;
mod playback;
mod project;
mod random;
mod report;
mod support;
mod syntax;

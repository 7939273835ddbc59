//! The compiler and the engine: model text in, figures or diagnostics out.
//!
//! Models are written on one line here, with ` | ` between their statements.

mod attributes;
mod cases;
mod compiling;
mod control;
mod data;
mod interruption;
mod limits;
pub mod running;
mod shortcuts;
mod stops;
mod theory;
mod together;
mod watching;

use gpss_canvas::compile::{Options, compile};
use gpss_canvas::engine::{Program, Simulation};
use gpss_canvas::model::Document;

fn document(model: &str) -> Document {
    Document::from_text(&model.replace(" | ", "\n")).0
}

#[track_caller]
fn program(model: &str) -> Program {
    let compiled = compile(&document(model), Options::default());
    compiled.program.unwrap_or_else(|| panic!("{model}: {:?}", compiled.diagnostics))
}

#[track_caller]
fn simulation(model: &str) -> Simulation {
    Simulation::new(&program(model), None)
}

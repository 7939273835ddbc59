//! Diagrams, charts and runs as lists of shapes, which the screen and every picture format paint alike.
//!
//! It decides colours and how much detail to show. Where things go is `layout`'s business.

pub mod chart;
mod diagram;
mod list;
mod pages;
pub mod run;
mod sheet;
mod theme;

pub use diagram::{Detail, contents, diagram, frames, palette_symbol, symbol, wire_stroke};
pub use list::{Color, Dash, Drawing, Paint, Picture, Shape, Stroke};
pub use pages::pages;
pub use sheet::{PAGE_AREA, numbered_sheets, on_a4, picture};
pub use theme::{Ink, Theme};

//! Where everything in a diagram goes: symbols, the places of blocks, and the wires between them.
//!
//! It knows nothing of colours, of the screen or of running a model. Places are kept in the document; all else is
//! derived from it in a [`Diagram`].

mod arrange;
mod buckets;
mod curve;
mod diagram;
mod figure;
mod font;
mod graph;
mod node;
mod order;
mod place;
mod route;
mod symbol;
mod text;
mod wiring;

pub use curve::{arc, circle, rounded_rectangle};
pub use diagram::{Diagram, Frame};
pub use figure::{BAR_REACH, Figure, JOIN_GAP, Outlet, Plug, ROW_GAP, Side};
pub use font::{BASELINE, Font, Glyph, LINE_HEIGHT};
pub use node::{CONNECTOR_RADIUS, Node, Wire, WireKind};
pub use place::{make_room, place, splice_in, tidy};
pub use route::{MAX_WIRE_SPAN, WIRE_SPACING};
pub use symbol::{Part, Symbol};
pub use text::{Align, Text, printable};

//! What a run adds to the canvas. The canvas knows nothing else of runs.

use crate::diagnostic::StatementId;
use crate::drawing::{Drawing, Theme};
use crate::geometry::{Point, Rect};
use crate::layout::Diagram;

/// Places and rectangles are in the diagram's units.
pub trait Overlay {
    /// What is painted under the blocks and wires, and what over them.
    fn draw(&mut self, diagram: &Diagram, theme: &Theme, visible: Rect, zoom: f32) -> [&Drawing; 2];

    /// The transacts just drawn, with their accessible names.
    fn tokens(&self) -> Vec<(Rect, String)>;

    /// Hears of every click. Returns whether it was on something of the overlay's.
    fn click(&mut self, at: Point) -> bool;

    /// A place that the camera should keep in view.
    fn follow(&self) -> Option<Point>;

    /// The blocks that have one.
    fn breakpoints(&self) -> Vec<StatementId>;

    /// Whether the diagram may only be looked at, as in a presentation.
    fn is_read_only(&self) -> bool;
}

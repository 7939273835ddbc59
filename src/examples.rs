//! The models of `examples/`, built in so that the editor offers them wherever it is installed.

use crate::diagnostic::Message;
use crate::message;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Example {
    /// Its file's name without `.gps`.
    pub id: &'static str,
    pub listing: &'static str,
}

macro_rules! examples {
    ($($id:literal)*) => {
        &[$(Example { id: $id, listing: include_str!(concat!("../examples/", $id, ".gps")) }),*]
    };
}

/// In the order of the menu.
pub const ALL: &[Example] = examples![
    "opening-hours" "one-server" "several-servers" "chain-orders" "bus-stop" "try-else-park" "traffic-light"
    "waiting-room" "routing" "shortest-line" "family" "breakdowns" "plus-experiment"
];

/// The one that the editor opens on.
pub fn first() -> &'static Example {
    &ALL[0]
}

impl Example {
    pub fn name(&self) -> Message {
        message!(format!("example-{}", self.id))
    }

    pub fn description(&self) -> Message {
        message!(format!("example-{}-description", self.id))
    }
}

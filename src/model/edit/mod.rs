//! Edits that keep the listing and the wires in step. They know nothing of sizes or layout.
//!
//! The order of the GENERATE blocks decides the random draws, so no edit here changes it: joining two strands moves
//! the one that is wired *to*, which cannot hold a GENERATE. Definitions and run commands never move.

mod adding;
mod deleting;
mod labels;
mod listing;
mod patterns;
mod statements;
mod typed_line;
mod wiring;

pub use adding::{Anchor, Piece, add, add_command};
pub use deleting::{Gap, delete, pull_out};
pub use listing::prepare;
pub use patterns::{COMMON_BLOCKS, Pattern, blocks_by_use};
pub use statements::{change_block, retype_block, set_label, set_title};
pub use typed_line::{in_latin_keys, read_typed_line};
pub use wiring::{Ends, Source, can_connect, connect, cut, splice};

//! Playing a run like a recording: at any speed, step by step, backward, and with its state explained.
//!
//! It knows blocks by number and nothing of where they are drawn. It has no threads and reads no clock: its owner
//! says how much time has passed and lets it work in short slices. Nothing here changes a run's figures.

mod beat;
mod breakpoints;
mod census;
mod checkpoints;
mod circle;
mod cursor;
mod explain;
mod journal;
mod listing;
mod player;
mod plots;
mod script;
mod series;
mod speed;
mod stride;
mod timeline;
mod traffic;
mod usual_plots;
mod ways;
mod wording;

pub use beat::Beat;
pub use breakpoints::Breakpoint;
pub use census::{Census, Colouring, Crowd, Focus, Member, SHOWN_IN_LANE, SHOWN_ON_SHELF, Spot, Standing};
pub use circle::{Wait, circle_of_waits};
pub use cursor::Moment;
pub use explain::{Explanation, Helper, explain};
pub use journal::{JournalEntry, JournalLine};
pub use listing::Listing;
pub use player::Playback;
pub use plots::{Curve, Plots};
pub use script::Script;
pub use series::{Sample, Series};
use speed::FASTEST_ANIMATED;
pub use speed::Speed;
pub use stride::Stride;
pub use timeline::{HISTORY_BYTES, Timeline, Visit};
pub use traffic::Traffic;
pub use wording::{clock_text, datum_text, figure_text};

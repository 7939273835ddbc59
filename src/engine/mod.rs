//! The simulator: GPSS World's scheduler, blocks and commands. It knows nothing of the document or of positions.

mod host;
mod observer;
mod outcome;
pub mod random;
pub mod results;
mod stub;

pub use host::{FileFault, Host, NoHost};
pub use observer::{Event, Observer};
pub use outcome::{ErrorStop, Output, Status, StopCause};
pub use stub::*;

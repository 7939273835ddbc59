//! Runs GPSS World models from Rust, with the same numbers as the `gpss` command and the GPSS Canvas window.
//!
//! ```
//! let mut model = gpss_canvas::Model::from_listing(
//!     "GENERATE 10
//!      SEIZE Desk
//!      ADVANCE 4
//!      RELEASE Desk
//!      TERMINATE 1",
//! )?;
//! let reports = model.command("START 100").run()?;
//! assert_eq!(reports[0].end_time, 1004.0);
//! assert_eq!(reports[0].facilities[0].average_time, 4.0);
//! # Ok::<(), gpss_canvas::Error>(())
//! ```
//!
//! [`Model`], [`Error`] and [`results`] are the whole public interface. Turn off the default feature `gui` to leave
//! out the window.

mod library;

#[doc(inline)]
pub use engine::results;
pub use library::{Error, Model};

// The rest is visible only for the two programs, the tests and the benchmarks, and changes without notice.
#[doc(hidden)]
pub mod checks;
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod compile;
#[doc(hidden)]
pub mod diagnostic;
#[doc(hidden)]
pub mod drawing;
#[doc(hidden)]
pub mod editor;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod examples;
#[doc(hidden)]
pub mod experiment;
#[doc(hidden)]
pub mod formats;
#[doc(hidden)]
pub mod geometry;
#[doc(hidden)]
pub mod i18n;
#[doc(hidden)]
pub mod language;
#[doc(hidden)]
pub mod layout;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod platform;
#[doc(hidden)]
pub mod playback;
#[doc(hidden)]
pub mod report;
#[doc(hidden)]
pub mod stats;
#[doc(hidden)]
pub mod syntax;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod ui;

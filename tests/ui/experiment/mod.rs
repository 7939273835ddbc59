//! The experiment dialog, the report tab and the Export commands, by pointer and keyboard.

mod dialog;
mod export;
mod report;

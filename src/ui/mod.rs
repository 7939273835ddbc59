//! The window. Views read the [`workspace::Workspace`], change the document through its editor, and send commands.

pub mod analysis;
pub mod app;
pub mod canvas;
pub mod command;
pub mod experiment;
pub mod export;
mod files;
pub mod icons;
mod keyboard;
pub mod launch;
pub mod listing;
mod menus;
pub mod notices;
pub mod palette;
mod panels;
mod path_question;
mod problems;
pub mod report;
pub mod run;
mod search;
pub mod settings;
pub mod style;
pub mod views;
pub mod widgets;
pub mod workspace;

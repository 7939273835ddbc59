//! The formats module.

pub mod animation;
pub mod picture;
pub mod word;

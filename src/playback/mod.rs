//! The playback module.

//! Speed of playback.

//! Speed of frames.

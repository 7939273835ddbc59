//! Speed of layout.

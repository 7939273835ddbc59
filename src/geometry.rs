//! Points and rectangles.

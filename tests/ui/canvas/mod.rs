//! Tests of canvas.

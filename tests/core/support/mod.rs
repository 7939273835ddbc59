//! Shared by the tests.

use gpss_canvas::drawing::{Drawing, Shape};
use gpss_canvas::model::Document;
use proptest::test_runner::{Config, RngSeed};

/// Property tests run the same cases every time and leave no files behind.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1961), failure_persistence: None, ..Config::default() }
}

/// A listing, whose lines may also be parted by ` | `.
pub fn document(model: &str) -> Document {
    Document::from_text(&model.replace(" | ", "\n")).0
}

/// Every text of a drawing, in the order of painting.
pub fn texts(drawing: &Drawing) -> Vec<&str> {
    let shapes = drawing.shapes.iter();
    shapes.filter_map(|shape| if let Shape::Text { text, .. } = shape { Some(&*text.content) } else { None }).collect()
}

//! Curves as points close enough together to look smooth at any zoom that the editor allows.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use crate::geometry::{Point, Rect};

/// The points along an arc of an ellipse, both ends included.
///
/// Angles are in radians, from the positive x axis and clockwise on the screen.
pub fn arc(center: Point, radii: Point, from: f32, to: f32) -> Vec<Point> {
    // A chord that spans `angle` strays `radius * angle² / 8` from the arc.
    const TOLERANCE: f32 = 0.06;
    let angle = (8.0 * TOLERANCE / radii.x.max(radii.y).max(1.0)).sqrt();
    let steps = ((to - from).abs() / angle).ceil().clamp(1.0, 256.0);
    (0..=steps as u32)
        .map(|step| {
            let (sin, cos) = (from + (to - from) * step as f32 / steps).sin_cos();
            Point::new(center.x + radii.x * cos, center.y + radii.y * sin)
        })
        .collect()
}

/// The points round an ellipse, the first not repeated.
pub(super) fn ellipse(center: Point, radii: Point) -> Vec<Point> {
    let mut points = arc(center, radii, 0.0, TAU);
    points.pop();
    points
}

/// The points round a circle, the first not repeated.
pub fn circle(center: Point, radius: f32) -> Vec<Point> {
    ellipse(center, Point::new(radius, radius))
}

/// The points round a rectangle whose corners are rounded by `radius`.
pub fn rounded_rectangle(rect: Rect, radius: f32) -> Vec<Point> {
    let radius = radius.min(rect.width().min(rect.height()) / 2.0).max(0.0);
    let Rect { min, max } = rect.expanded(-radius);
    let corners = [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)];
    if radius == 0.0 {
        return corners.to_vec();
    }
    let starts = [PI, PI + FRAC_PI_2, 0.0, FRAC_PI_2];
    let quarter = |(corner, from)| arc(corner, Point::new(radius, radius), from, from + FRAC_PI_2);
    let mut points: Vec<Point> = corners.into_iter().zip(starts).flat_map(quarter).collect();
    // The quarters of a capsule's end share a point.
    points.dedup_by(|a, b| a.distance(*b) < 0.01);
    points
}

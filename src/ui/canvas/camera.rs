//! Which part of the diagram is on the screen.

use egui::emath::TSTransform;
use egui::{Pos2, Vec2};

use crate::geometry::{Point, Rect};
use crate::ui::paint::{to_point, to_pos, to_rect};

/// Far enough out for thousands of blocks to fit.
const LEAST_ZOOM: f32 = 0.004;
const MOST_ZOOM: f32 = 4.0;
/// In points of the screen.
const MARGIN: f32 = 28.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The place on the diagram at the top left of the viewport, so that resizing a panel moves nothing.
    corner: Point,
    zoom: f32,
    pub(super) viewport: egui::Rect,
}

impl Default for Camera {
    fn default() -> Self {
        Self { corner: Point::ZERO, zoom: 1.0, viewport: egui::Rect::from_min_size(Pos2::ZERO, Vec2::splat(600.0)) }
    }
}

impl Camera {
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    pub(super) fn transform(&self) -> TSTransform {
        TSTransform::new(self.viewport.min - to_pos(self.corner * self.zoom), self.zoom)
    }

    pub fn to_screen(self, point: Point) -> Pos2 {
        self.viewport.min + to_pos(point - self.corner).to_vec2() * self.zoom
    }

    pub(super) fn rect_on_screen(&self, rect: Rect) -> egui::Rect {
        self.transform() * to_rect(rect)
    }

    pub fn to_diagram(self, pos: Pos2) -> Point {
        self.corner + to_point(((pos - self.viewport.min) / self.zoom).to_pos2())
    }

    pub fn visible(&self) -> Rect {
        Rect { min: self.corner, max: self.to_diagram(self.viewport.max) }
    }

    /// Slides the diagram by so many points of the screen.
    pub(super) fn pan(&mut self, by: Vec2) {
        self.corner = self.to_diagram(self.viewport.min - by);
    }

    /// Zooms so that what is at `pivot` stays there.
    pub(super) fn zoom_about(&mut self, pivot: Pos2, factor: f32) {
        let held = self.to_diagram(pivot);
        self.zoom = (self.zoom * factor).clamp(LEAST_ZOOM, MOST_ZOOM);
        self.pan(pivot - self.to_screen(held));
    }

    /// Looks where the first block of an empty diagram will go.
    pub(super) fn start_over(&mut self) {
        (self.corner, self.zoom) = (Point::new(-160.0, -80.0), 1.0);
    }

    pub(super) fn zoom_to(&mut self, zoom: f32) {
        self.zoom_about(self.viewport.center(), zoom / self.zoom);
    }

    pub(super) fn center_on(&mut self, point: Point) {
        self.pan(self.viewport.center() - self.to_screen(point));
    }

    /// Shows all of `area`, at a zoom within these bounds. What cannot fit is shown from its top left.
    pub(super) fn fit(&mut self, area: Rect, least: f32, most: f32) {
        let room = (self.viewport.size() - Vec2::splat(2.0 * MARGIN)).max(Vec2::splat(1.0));
        let fitting = (room.x / area.width().max(1.0)).min(room.y / area.height().max(1.0));
        self.zoom = fitting.clamp(least.max(LEAST_ZOOM), most);
        self.center_on(area.center());
        self.pan((self.viewport.min + Vec2::splat(MARGIN) - self.to_screen(area.min)).max(Vec2::ZERO));
    }

    /// How far to pan, at the least, for `area` to be in view with `margin` points round it.
    pub(super) fn way_to(&self, area: Rect, margin: f32) -> Vec2 {
        let inner = self.viewport.shrink(margin.min(self.viewport.size().min_elem() / 3.0));
        let area = self.rect_on_screen(area);
        (inner.max - area.max).min(Vec2::ZERO).max(inner.min - area.min)
    }

    /// What is near is brought just into view. What is far is centred, since the eye has to find it anew.
    pub(super) fn reveal(&mut self, area: Rect) {
        if self.way_to(area, MARGIN).length() > self.viewport.size().min_elem() / 2.0 {
            self.center_on(area.center());
        }
        self.pan(self.way_to(area, MARGIN));
    }
}

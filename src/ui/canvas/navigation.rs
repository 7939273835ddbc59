//! What moves the camera: the wheel, the fingers, a drag past the edge, a transact that is followed.

use egui::{Event, MouseWheelSource, MouseWheelUnit, Response, Ui, Vec2};

use super::gesture::Gesture;
use super::{Camera, Canvas};
use crate::geometry::{Point, Rect};
use crate::layout::Diagram;
use crate::ui::workspace::Workspace;

/// A model opens no smaller than this, so that it can be read. Home shows all of it.
const LEAST_OPENING_ZOOM: f32 = 0.6;
/// Or than this, if all of it then fits.
const LEAST_WHOLE_ZOOM: f32 = 0.5;
/// A presentation fills the screen even with a small model.
const MOST_PRESENTED_ZOOM: f32 = 2.0;
/// For each point that the wheel scrolls.
const WHEEL_ZOOM: f32 = 0.004;
/// A drag this near the edge scrolls the canvas.
const EDGE: f32 = 16.0;

#[derive(Default)]
pub(super) struct Navigation {
    /// Until the user takes over, the camera keeps a newly opened model in view while the panels settle.
    is_taken_over: bool,
    /// Whether the scrolling comes from two fingers, which pan, and not from a wheel, which zooms.
    scroll_pans: bool,
    /// The camera to go back to after a presentation, and whether it had been taken over.
    before_presentation: Option<(Camera, bool)>,
}

impl Navigation {
    pub(super) fn take_over(&mut self) {
        self.is_taken_over = true;
    }
}

impl Canvas {
    pub(super) fn navigate(&mut self, ui: &Ui, response: &Response, workspace: &Workspace, followed: Option<Point>) {
        self.frame_by_default(workspace);
        if response.contains_pointer() {
            self.scroll(ui);
        }
        let frame_time = ui.input(|input| input.stable_dt).min(0.05);
        let way = match (&self.gesture, followed) {
            (Gesture::Boxing { .. } | Gesture::Moving(_) | Gesture::Wiring(_), _) => {
                let inner = self.camera.viewport.shrink(EDGE.min(self.camera.viewport.size().min_elem() / 2.0));
                let past = ui.pointer_latest_pos().map_or(Vec2::ZERO, |at| inner.clamp(at) - at);
                past.clamp(Vec2::splat(-60.0), Vec2::splat(60.0)) * 15.0 * frame_time
            }
            (Gesture::Idle, Some(at)) => self.camera.way_to(Rect::spanning(at, at), 160.0) * 10.0 * frame_time,
            _ => Vec2::ZERO,
        };
        if way.length() > 0.1 {
            self.navigation.take_over();
            self.camera.pan(way);
            ui.request_repaint();
        }
    }

    /// Keeps a newly opened or presented model in view as the room for it changes, until the user takes over.
    fn frame_by_default(&mut self, workspace: &Workspace) {
        let navigation = &mut self.navigation;
        if self.is_read_only && navigation.before_presentation.is_none() {
            navigation.before_presentation = Some((self.camera, std::mem::take(&mut navigation.is_taken_over)));
        } else if let Some((mut camera, is_taken_over)) = navigation.before_presentation.take_if(|_| !self.is_read_only)
        {
            camera.viewport = self.camera.viewport;
            (self.camera, navigation.is_taken_over) = (camera, is_taken_over);
        }
        navigation.is_taken_over |= !self.is_read_only && workspace.editor.can_undo();
        if navigation.is_taken_over {
            return;
        }
        let diagram = workspace.editor.diagram();
        self.fit(diagram, 0.0, if self.is_read_only { MOST_PRESENTED_ZOOM } else { 1.0 });
        if !self.is_read_only && self.camera.zoom() < LEAST_WHOLE_ZOOM {
            self.fit(diagram, LEAST_OPENING_ZOOM, 1.0);
        }
    }

    fn scroll(&mut self, ui: &Ui) {
        ui.input(|input| {
            for event in &input.events {
                if let Event::MouseWheel { unit, delta, source, modifiers, .. } = event {
                    let by_fingers = matches!(source, MouseWheelSource::Trackpad | MouseWheelSource::Momentum);
                    let is_sideways = delta.x != 0.0 || modifiers.shift;
                    self.navigation.scroll_pans = by_fingers || is_sideways || *unit == MouseWheelUnit::Point;
                }
            }
            let (mut way, mut factor) = (input.translation_delta(), input.zoom_delta());
            if !self.navigation.scroll_pans && input.multi_touch().is_none() {
                factor *= (std::mem::take(&mut way).y * WHEEL_ZOOM).exp();
            }
            if way != Vec2::ZERO || factor != 1.0 {
                self.navigation.take_over();
                self.camera.pan(way);
                self.camera.zoom_about(input.pointer.latest_pos().unwrap_or(self.camera.viewport.center()), factor);
            }
        });
    }

    pub(super) fn fit(&mut self, diagram: &Diagram, least_zoom: f32, most_zoom: f32) {
        match diagram.bounds() {
            Some(bounds) => self.camera.fit(bounds, least_zoom, most_zoom),
            None => self.camera.start_over(),
        }
    }
}

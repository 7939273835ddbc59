//! The small controls in the corners of the canvas: the minimap and the zoom buttons.

use egui::emath::TSTransform;
use egui::{Button, Frame, Mesh, Role, Sense, Stroke, StrokeKind, Ui, UiBuilder, Vec2, WidgetInfo, vec2};

use super::Canvas;
use crate::tr;
use crate::ui::command::Command;
use crate::ui::paint::{to_point, to_rect};
use crate::ui::style::color;
use crate::ui::widgets;
use crate::ui::workspace::Workspace;

const SIZE: Vec2 = vec2(156.0, 108.0);
const INSET: f32 = 10.0;
/// More blocks than this would each be smaller than a pixel, so a sample of them gives the same picture.
const MOST_PATCHES: usize = 1000;

impl Canvas {
    /// Shown only while part of the diagram is out of view.
    pub(super) fn show_minimap(&mut self, ui: &Ui, workspace: &Workspace) {
        let (diagram, theme, viewport) = (workspace.editor.diagram(), workspace.theme(), self.camera.viewport);
        let Some(bounds) = diagram.bounds().filter(|_| workspace.settings.minimap).map(to_rect) else { return };
        let (id, visible) = (super::id().with("minimap"), to_rect(self.camera.visible()));
        let is_all_seen = diagram.nodes().iter().all(|node| visible.contains_rect(to_rect(node.body())));
        if (is_all_seen && !ui.is_being_dragged(id))
            || viewport.width() < 2.0 * SIZE.x
            || viewport.height() < 2.0 * SIZE.y
        {
            return;
        }
        let rect = egui::Rect::from_min_size(viewport.max - SIZE - Vec2::splat(INSET), SIZE);
        let scale = ((SIZE - Vec2::splat(12.0)) / bounds.size()).min_elem();
        let to_map = TSTransform::new(rect.center().to_vec2() - bounds.center().to_vec2() * scale, scale);

        let response =
            ui.interact(rect, id, Sense::CLICK | Sense::DRAG).on_hover_cursor(egui::CursorIcon::PointingHand);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, tr!(workspace.locale, "canvas-minimap")));
        if let Some(at) = response.interact_pointer_pos() {
            self.navigation.take_over();
            self.camera.center_on(to_point(to_map.inverse() * rect.clamp(at)));
            ui.request_repaint();
        }

        let painter = ui.painter();
        painter.rect(
            rect,
            8.0,
            color(theme.surface.faded(0.94)),
            Stroke::new(1.0, color(theme.border)),
            StrokeKind::Outside,
        );
        let mut mesh = Mesh::default();
        for node in diagram.nodes().iter().step_by(diagram.nodes().len().div_ceil(MOST_PATCHES)) {
            let patch = to_map * to_rect(node.body());
            let patch = egui::Rect::from_center_size(patch.center(), patch.size().max(Vec2::splat(1.0)));
            mesh.add_colored_rect(patch, color(theme.block(node.figure.kind()).line.mix(theme.surface, 0.35)));
        }
        painter.add(mesh);
        let view = (to_map * visible).expand(1.0).intersect(rect.shrink(1.0));
        if view.is_positive() {
            painter.rect(
                view,
                3.0,
                color(theme.accent.faded(0.08)),
                Stroke::new(1.0, color(theme.accent)),
                StrokeKind::Inside,
            );
        }
    }

    pub(super) fn show_zoom_buttons(&self, ui: &mut Ui, workspace: &mut Workspace) {
        if workspace.editor.diagram().nodes().is_empty() {
            return;
        }
        let size = vec2(140.0, 30.0);
        let rect = egui::Rect::from_min_size(self.camera.viewport.left_bottom() + vec2(INSET, -INSET - size.y), size);
        let frame = Frame::menu(ui.style()).inner_margin(2).shadow(egui::Shadow::NONE);
        frame.show(&mut ui.new_child(UiBuilder::new().max_rect(rect)), |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                widgets::command_button(ui, workspace, Command::ZoomOut);
                let percent = (self.camera.zoom() * 100.0).round().max(1.0);
                let button = Button::new(egui::RichText::new(format!("{percent}%")).size(11.5)).frame(false);
                let reset = ui.add_sized([42.0, 24.0], button).on_hover_text(widgets::command_hint(
                    ui,
                    workspace,
                    Command::ZoomReset,
                ));
                if reset.accessible_name(tr!(workspace.locale, "canvas-zoom", percent = percent)).clicked() {
                    workspace.send(Command::ZoomReset);
                }
                widgets::command_button(ui, workspace, Command::ZoomIn);
                widgets::command_button(ui, workspace, Command::ZoomToFit);
            });
        });
    }
}

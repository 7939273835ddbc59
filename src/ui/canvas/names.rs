//! Tells screen readers what is on the canvas.

use egui::accesskit::Action;
use egui::{Role, Sense, Ui, Vec2, WidgetInfo};

use super::connect::{port_meaning, port_name};
use super::marks::PORT_RADIUS;
use super::{Canvas, Overlay, one_line};
use crate::drawing::Detail;
use crate::tr;
use crate::ui::workspace::Workspace;

impl Canvas {
    /// Gives screen readers the blocks, ports and transacts in view, and the ports their tooltips.
    pub(super) fn name_visible_things(&self, ui: &Ui, workspace: &mut Workspace, overlay: &dyn Overlay) {
        if Detail::at_zoom(self.camera.zoom()) < Detail::Full {
            return;
        }
        let (editor, locale) = (&workspace.editor, workspace.locale);
        let mut activated = None;
        for node in editor.diagram().nodes_in(self.camera.visible()) {
            let number = editor.diagram().connector_number(node.id).unwrap_or_default();
            let id = super::id().with(node.id);
            ui.interact(self.camera.rect_on_screen(node.body()), id, Sense::HOVER).widget_info(|| {
                let name = tr!(locale, "canvas-block-name", number = number, text = one_line(&node.figure.statement));
                WidgetInfo::selected(Role::GraphicsObject, true, editor.selection().contains(&node.id), name)
            });
            ui.accesskit_node_builder(id, |builder| builder.add_action(Action::Click));
            activated = activated
                .or(ui.input(|input| input.has_accesskit_action_request(id, Action::Click)).then_some(node.id));
            for (source, outlet) in editor.sources(node).filter(|_| !self.is_read_only) {
                let rect =
                    egui::Rect::from_center_size(self.camera.to_screen(outlet.at), Vec2::splat(3.0 * PORT_RADIUS));
                let response = ui.interact(rect, id.with(source.port), Sense::HOVER);
                let name = || port_name(source.port, locale);
                response.widget_info(|| {
                    WidgetInfo::labeled(
                        Role::GraphicsSymbol,
                        true,
                        tr!(locale, "canvas-port-name", port = name(), number = number),
                    )
                });
                response.on_hover_ui(|ui| {
                    ui.label(
                        port_meaning(source, workspace).map_or_else(name, |meaning| format!("{}: {meaning}", name())),
                    );
                    ui.weak(tr!(locale, "canvas-port-hint"));
                });
            }
        }
        for (nth, (rect, name)) in overlay.tokens().into_iter().enumerate() {
            let response =
                ui.interact(self.camera.rect_on_screen(rect), super::id().with(("token", nth)), Sense::HOVER);
            response.widget_info(|| WidgetInfo::labeled(Role::GraphicsSymbol, true, &name));
        }
        if let Some(block) = activated {
            workspace.editor.select([block]);
        }
    }
}

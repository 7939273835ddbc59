//! What an empty canvas says.

use egui::emath::TSTransform;
use egui::{Align, Layout, RichText, Ui, UiBuilder, vec2};

use super::Canvas;
use crate::drawing::{self, Drawing, Stroke};
use crate::editor::Spot;
use crate::geometry::{Point, Rect};
use crate::language::BlockKind;
use crate::model::edit::{Pattern, Piece};
use crate::tr;
use crate::ui::paint::{paint, to_point};
use crate::ui::widgets;
use crate::ui::workspace::Workspace;

const SIZE: egui::Vec2 = vec2(520.0, 270.0);

impl Canvas {
    pub(super) fn show_welcome(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        if !workspace.editor.diagram().nodes().is_empty() || !self.gesture.is_idle() {
            return;
        }
        let (locale, viewport) = (workspace.locale, self.camera.viewport);
        let rect = egui::Rect::from_center_size(viewport.center(), SIZE.min(viewport.size()));
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Center)));
        let (_, strip) = ui.allocate_space(vec2(rect.width(), 56.0));
        paint(ui.painter(), &three_blocks(to_point(strip.center()), workspace), TSTransform::IDENTITY);
        ui.heading(tr!(locale, "canvas-empty-title"));
        ui.weak(tr!(locale, "canvas-empty-drag"));
        ui.label(RichText::new("gen 10,5").monospace().color(ui.visuals().hyperlink_color));
        ui.add_space(8.0);
        if widgets::primary_button(ui, tr!(locale, "canvas-empty-starter")).clicked() {
            self.add_piece(one_server(workspace), Spot::Anywhere, workspace);
            workspace.editor.select([]);
            self.fit(workspace.editor.diagram(), 0.0, 1.0);
        }
        if ui.button(tr!(locale, "canvas-empty-add")).clicked() {
            self.quick_add(Spot::Anywhere, "", workspace);
        }
        ui.add_space(8.0);
        ui.label(RichText::new(tr!(locale, "canvas-empty-paste")).small().weak());
    }
}

fn three_blocks(center: Point, workspace: &Workspace) -> Drawing {
    let (mut drawing, theme) = (Drawing::new(), workspace.theme());
    for (kind, x) in [(BlockKind::Generate, -104.0), (BlockKind::Advance, 0.0), (BlockKind::Terminate, 104.0)] {
        let at = |along: f32| center + Point::new(x + along, 0.0);
        drawing.append(drawing::palette_symbol(kind, Rect::spanning(at(0.0), at(0.0)).expanded(44.0), theme));
        if kind != BlockKind::Terminate {
            drawing.line([at(38.0), at(62.0)], Stroke::solid(theme.wire, 1.5));
            drawing.arrowhead(at(38.0), at(68.0), theme.wire);
        }
    }
    drawing
}

/// A whole model that can be run at once.
fn one_server(workspace: &Workspace) -> Piece {
    let listing = |pattern: Pattern| {
        let piece = super::Stock::Pattern(pattern).piece(workspace, None);
        piece.document.to_text().0
    };
    Piece::from_text(&format!("GENERATE 10,5\n{}TERMINATE\n\n{}", listing(Pattern::Server), listing(Pattern::Timer)))
}

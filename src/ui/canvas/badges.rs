//! Marks on the blocks that have problems. Pointing at one explains it, and a click offers the fixes.

use std::sync::Arc;

use egui::{Align2, FontId, Popup, PopupCloseBehavior, Role, Sense, Stroke, Ui, WidgetInfo, vec2};
use rustc_hash::FxHashMap;

use super::Camera;
use crate::checks::Problem;
use crate::diagnostic::StatementId;
use crate::drawing::Detail;
use crate::geometry::Point;
use crate::layout::Font;
use crate::tr;
use crate::ui::workspace::Workspace;
use crate::ui::{problems, style};

const RADIUS: f32 = 8.0;
const MOST_EXPLAINED: usize = 4;

#[derive(Default)]
pub(super) struct Badges {
    problems: Arc<[Problem]>,
    /// Indices of `problems`, the gravest first.
    by_block: FxHashMap<StatementId, Vec<usize>>,
}

impl Badges {
    pub(super) fn show(&mut self, ui: &Ui, workspace: &mut Workspace, camera: Camera) {
        self.update(workspace.problems());
        if self.by_block.is_empty() {
            return;
        }
        let diagram = workspace.editor.diagram();
        let marked = diagram.nodes_in(camera.visible()).filter_map(|node| {
            let corner = Point::new(node.body().max.x - 4.0, node.body().min.y + 4.0);
            Some((node.id, self.by_block.get(&node.id)?, camera.to_screen(corner)))
        });
        for (block, indices, center) in marked.collect::<Vec<_>>() {
            let (_, color) = problems::mark(ui, &self.problems[indices[0]].diagnostic);
            if Detail::at_zoom(camera.zoom()) < Detail::Full {
                ui.painter().rect_filled(egui::Rect::from_center_size(center, vec2(5.0, 5.0)), 0.0, color);
                continue;
            }
            let paper = style::color(workspace.theme().surface);
            ui.painter().circle(center, RADIUS, color, Stroke::new(1.5, paper));
            let sign = if indices.len() > 1 { indices.len().min(9).to_string() } else { "!".to_owned() };
            ui.painter().text(center, Align2::CENTER_CENTER, sign, FontId::new(11.0, style::family(Font::Bold)), paper);

            let rect = egui::Rect::from_center_size(center, vec2(2.0 * RADIUS, 2.0 * RADIUS));
            let response = ui.interact(rect, super::id().with(("badge", block)), Sense::CLICK);
            response.widget_info(|| {
                let number = workspace.editor.diagram().connector_number(block).unwrap_or_default();
                WidgetInfo::labeled(Role::Button, true, tr!(workspace.locale, "canvas-problems-name", number = number))
            });
            let mut explain = |ui: &mut Ui| {
                ui.set_width(320.0);
                for index in indices.iter().take(MOST_EXPLAINED) {
                    ui.push_id(index, |ui| problems::card(ui, workspace, &self.problems[*index]));
                }
            };
            let popup = Popup::from_toggle_button_response(&response).close_behavior(PopupCloseBehavior::CloseOnClick);
            if popup.show(&mut explain).is_none() {
                response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_ui(explain);
            }
        }
    }

    fn update(&mut self, problems: Arc<[Problem]>) {
        if Arc::ptr_eq(&problems, &self.problems) {
            return;
        }
        self.by_block.clear();
        for (index, problem) in problems.iter().enumerate() {
            if let Some(place) = &problem.diagnostic.place {
                self.by_block.entry(place.statement).or_default().push(index);
            }
        }
        self.problems = problems;
    }
}

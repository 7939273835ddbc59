//! The canvas: shows the diagram, and turns the pointer and the keys into edits.

mod badges;
mod camera;
mod commands;
mod connect;
mod find;
mod gesture;
mod in_place;
mod keys;
mod marks;
mod menu;
mod minimap;
mod moving;
mod names;
mod navigation;
mod operand_field;
mod overlay;

mod picker;
mod pointer;
mod quick_add;
mod scene;
mod stock;
mod title;
mod welcome;

use egui::{Id, Role, Sense, Ui, WidgetInfo};

pub use camera::Camera;
pub use operand_field::OperandField;
pub use overlay::Overlay;

pub use stock::Stock;

use crate::diagnostic::StatementId;
use crate::editor::Spot;
use crate::geometry::{Point, Rect};
use crate::layout::Node;
use crate::model::edit::Piece;
use crate::syntax::Statement;
use crate::tr;
use crate::ui::notices::Notice;
use crate::ui::workspace::Workspace;
use badges::Badges;
use find::Find;
use gesture::Gesture;
use navigation::Navigation;
use pointer::Hit;

#[derive(Default)]
pub struct Canvas {
    camera: Camera,
    navigation: Navigation,
    gesture: Gesture,
    /// Where the pointer is on the diagram, while it is over the canvas.
    pointer: Option<Point>,
    /// What was right-clicked, and where.
    menu: Option<(Hit, Point)>,
    find: Option<Find>,
    badges: Badges,
    /// What was last copied, so that pasting the same text keeps its layout.
    copied: Option<(String, Piece)>,
    is_read_only: bool,
}

impl Canvas {
    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// Fills the rest of `ui`.
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace, overlay: &mut dyn Overlay) {
        let viewport = ui.available_rect_before_wrap();
        self.camera.viewport = viewport;
        self.is_read_only = overlay.is_read_only();
        self.end_interrupted_gesture(ui, workspace);
        self.read_keys(ui, workspace);

        let response = ui.interact(viewport, id(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!(workspace.locale, "canvas-name")));
        self.navigate(ui, &response, workspace, overlay.follow());
        self.read_pointer(ui, &response, workspace, overlay);

        let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(viewport));
        inside.set_clip_rect(viewport.intersect(ui.clip_rect()));
        self.paint_scene(&inside, workspace, overlay);
        self.name_visible_things(&inside, workspace, overlay);
        if !self.is_read_only {
            self.badges.show(&inside, workspace, self.camera);
            self.show_welcome(&mut inside, workspace);
            self.show_minimap(&inside, workspace);
            self.show_zoom_buttons(&mut inside, workspace);
            self.show_find(&mut inside, workspace);
            self.show_menu(&response, workspace);
            self.show_gesture_panel(ui, workspace);
        }
        ui.advance_cursor_after_rect(viewport);
    }

    /// Adds a palette item after the selection.
    pub fn add(&mut self, stock: Stock, workspace: &mut Workspace) {
        let spot = workspace.editor.next_spot();
        self.add_piece(stock.piece(workspace, spot.block()), spot, workspace);
    }

    fn add_piece(&mut self, piece: Piece, spot: Spot, workspace: &mut Workspace) {
        match workspace.editor.add(piece, spot) {
            Ok(added) => self.reveal(&added, workspace),
            Err(refusal) => workspace.notify(Notice::error(refusal)),
        }
    }

    fn reveal(&mut self, blocks: &[StatementId], workspace: &Workspace) {
        let nodes = blocks.iter().filter_map(|id| workspace.editor.diagram().node(*id));
        if let Some(area) = nodes.map(Node::bounds).reduce(Rect::union) {
            self.navigation.take_over();
            self.camera.reveal(area.expanded(24.0));
        }
    }
}

/// Of the canvas as a widget, which has the keyboard whenever nothing else wants it.
fn id() -> Id {
    Id::unique("canvas")
}

/// A statement on one line, with single spaces and no comment.
fn one_line(statement: &Statement) -> String {
    let operands = statement.operands_text();
    let words = statement.label.as_deref().into_iter().chain(statement.verb()).chain([operands.as_str()]);
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

//! Dragging blocks: those on the canvas, and new ones from the palette.

use std::cell::OnceCell;

use egui::{DragAndDrop, Ui};

use super::gesture::Gesture;
use super::pointer::spot_on;
use super::{Camera, Canvas, Stock};
use crate::diagnostic::StatementId;
use crate::drawing::{self, Detail, Drawing};
use crate::editor::{Editor, Snap, Spot};
use crate::geometry::Point;
use crate::layout::Diagram;
use crate::model::edit::{self, Ends, Source};
use crate::ui::workspace::Workspace;

/// In points of the screen.
const SNAP_REACH: f32 = 7.0;
const DROP_REACH: f32 = 26.0;
/// From a block's entry to where the pointer holds it when it comes from the palette.
const GRIP: Point = Point::new(0.0, 24.0);

/// Where the dragged blocks would land.
#[derive(Default)]
pub(super) struct Landing {
    pub snap: Snap,
    /// The wire or free port that they would be put on.
    pub source: Option<Source>,
}

pub(super) struct Moving {
    blocks: Vec<StatementId>,
    origins: Vec<Point>,
    /// The block under the pointer.
    held: StatementId,
    /// Where it stood, and where the pointer took hold of it.
    lead: Point,
    grab: Point,
    /// Only blocks that are wired to no others can be put on a wire, so that a move never changes the model.
    loose_ends: OnceCell<Option<Ends>>,
    pub landing: Landing,
}

impl Moving {
    /// Takes hold of the selection.
    pub(super) fn start(editor: &mut Editor, held: StatementId, grab: Point, pulls_out: bool) -> Self {
        let blocks = editor.selected_blocks();
        editor.edit_in_gesture(|document| pulls_out.then(|| edit::pull_out(document, &blocks)));
        let position = |id: &StatementId| editor.document().position(*id).unwrap_or_default();
        let (origins, lead) = (blocks.iter().map(position).collect(), position(&held));
        Self { blocks, origins, held, lead, grab, loose_ends: OnceCell::new(), landing: Landing::default() }
    }

    pub(super) fn drag_to(&mut self, at: Point, editor: &mut Editor, camera: Camera) {
        let is_dragged = |id| editor.selection().contains(&id);
        let snap = editor.snap(self.lead + at - self.grab, SNAP_REACH / camera.zoom(), camera.visible(), is_dragged);
        let way = snap.at - self.lead;
        let source = self.ends(editor).and_then(|ends| {
            let head = self.origins[self.blocks.iter().position(|id| *id == ends.head)?];
            let target = |point| editor.drop_target(point, DROP_REACH / camera.zoom().max(0.5), is_dragged);
            target(head + way + GRIP).or_else(|| target(at))
        });
        self.landing = Landing { snap, source };
        editor.edit_in_gesture(|document| {
            self.blocks
                .iter()
                .zip(&self.origins)
                .for_each(|(id, origin)| document.set_position(*id, Some(*origin + way)));
        });
    }

    fn ends(&self, editor: &Editor) -> Option<Ends> {
        *self.loose_ends.get_or_init(|| Ends::of_loose(editor.document(), &self.blocks))
    }

    pub(super) fn drop(self, editor: &mut Editor) {
        match self.ends(editor).zip(self.landing.source) {
            Some((ends, source)) => editor.splice_dragged(&self.blocks, ends, source),
            None => editor.finish_beside(self.held),
        }
    }
}

pub(super) struct Placing {
    stock: Stock,
    can_be_entered: bool,
    /// Its blocks, with the entry of the first at the origin.
    pub ghost: Drawing,
    pub landing: Landing,
}

impl Placing {
    fn start(stock: Stock, workspace: &Workspace) -> Self {
        let piece = stock.piece(workspace, None);
        let diagram = Diagram::new(&piece.document);
        let ghost = match (stock, piece.document.blocks().next()) {
            (Stock::Block(_), Some((_, block))) => drawing::symbol(block, Point::ZERO, workspace.theme()),
            _ => {
                let entry = diagram.nodes().first().map_or_default(|node| node.position);
                let whole =
                    drawing::diagram(&diagram, workspace.theme(), diagram.bounds().unwrap_or_default(), Detail::Full);
                whole.transformed(1.0, Point::ZERO - entry)
            }
        };
        Self { stock, can_be_entered: piece.head().is_some(), ghost, landing: Landing::default() }
    }
}

impl Canvas {
    pub(super) fn follow_palette_drag(&mut self, ui: &Ui, workspace: &mut Workspace) {
        let Some(stock) = DragAndDrop::payload::<Stock>(ui) else {
            if matches!(self.gesture, Gesture::Placing(_)) {
                self.abort(workspace);
            }
            return;
        };
        if !matches!(self.gesture, Gesture::Placing(_)) {
            self.begin(Gesture::Placing(Placing::start(*stock, workspace)), workspace);
        }
        let (Gesture::Placing(placing), Some(pointer)) = (&mut self.gesture, ui.pointer_interact_pos()) else { return };
        let (editor, camera) = (&workspace.editor, self.camera);
        let at = camera.to_diagram(pointer);
        let is_over =
            camera.viewport.contains(pointer) && ui.layer_id_at(pointer).is_none_or(|layer| layer == ui.layer_id());
        let source = editor.drop_target(at, DROP_REACH / camera.zoom().max(0.5), |_| false);
        placing.landing = match is_over {
            true => Landing {
                snap: editor.snap(at - GRIP, SNAP_REACH / camera.zoom(), camera.visible(), |_| false),
                source: source.filter(|_| placing.can_be_entered),
            },
            false => Landing { snap: Snap { at: at - GRIP, guides: Vec::new() }, source: None },
        };
        if ui.input(|input| input.pointer.any_released()) {
            let Landing { snap, source } = &placing.landing;
            let spot = source.map_or(Spot::At(snap.at), |source| spot_on(source, snap.at));
            let piece = placing.stock.piece(workspace, spot.block());
            self.finish(workspace);
            DragAndDrop::clear_payload(ui);
            if is_over {
                self.add_piece(piece, spot, workspace);
                ui.memory_mut(|memory| memory.request_focus(super::id()));
            }
        }
    }
}

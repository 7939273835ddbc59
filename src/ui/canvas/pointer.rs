//! Clicks and drags.

use egui::{CursorIcon, Key, PointerButton, Response, Ui};

use super::gesture::Gesture;
use super::in_place::Slot;
use super::moving::Moving;
use super::{Canvas, Overlay};
use crate::diagnostic::StatementId;
use crate::drawing::Detail;
use crate::editor::{Editor, Spot};
use crate::geometry::{Point, Rect};
use crate::language::Jump;
use crate::layout::Node;
use crate::message;
use crate::model::Port;
use crate::model::edit::{self, Source};
use crate::ui::notices::Notice;
use crate::ui::workspace::Workspace;

/// How near the pointer must be to a port or a wire, in points of the screen.
const PORT_REACH: f32 = 9.0;
const WIRE_REACH: f32 = 7.0;

/// What is under the pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Hit {
    Port(Source),
    /// A block, and the part of it that a double click would edit.
    Block(StatementId, Slot),
    Wire(Source),
    /// The title band of the segment that starts with this block.
    Title(StatementId),
    Nothing,
}

/// Where a block goes that is added on a wire, at this point of it.
pub(super) fn spot_on(source: Source, at: Point) -> Spot {
    if source.port == Port::Down { Spot::On(source) } else { Spot::Reaching(source, at.snapped()) }
}

impl Canvas {
    pub(super) fn hit(&self, editor: &Editor, at: Point) -> Hit {
        let (diagram, zoom) = (editor.diagram(), self.camera.zoom());
        let is_legible = Detail::at_zoom(zoom) == Detail::Full;
        let text_of = |node: &Node| {
            let texts = [(node.label(), Slot::Label), (node.comment(), Slot::Comment)];
            let (_, slot) = texts.into_iter().find(|(rect, _)| rect.is_some_and(|rect| rect.contains(at)))?;
            Some(Hit::Block(node.id, slot))
        };
        let port = || editor.source_at(at, PORT_REACH / zoom.max(0.8)).filter(|_| is_legible).map(Hit::Port);
        let block = || diagram.node_at(at).map(|node| Hit::Block(node.id, Slot::Operand(0)));
        let text = || diagram.nodes_seen_in(Rect::spanning(at, at)).find_map(text_of).filter(|_| is_legible);
        let wire = || editor.wire_at(at, WIRE_REACH / zoom).filter(|_| is_legible).map(Hit::Wire);
        let title =
            || Some(Hit::Title(diagram.frames().iter().rfind(|frame| frame.title_rect().contains(at))?.blocks[0]));
        port().or_else(block).or_else(text).or_else(wire).or_else(title).unwrap_or(Hit::Nothing)
    }

    pub(super) fn read_pointer(
        &mut self,
        ui: &Ui,
        response: &Response,
        workspace: &mut Workspace,
        overlay: &mut dyn Overlay,
    ) {
        let latest = ui.pointer_latest_pos().map(|at| self.camera.to_diagram(at));
        self.pointer = latest.filter(|_| response.contains_pointer() || response.dragged());
        if !self.is_read_only {
            self.follow_palette_drag(ui, workspace);
        }
        let at = response.interact_pointer_pos().map(|at| self.camera.to_diagram(at));
        if let Some(at) = at.filter(|_| response.drag_started()) {
            response.request_focus();
            let origin =
                ui.input(|input| input.pointer.press_origin()).map_or(at, |origin| self.camera.to_diagram(origin));
            self.start_drag(ui, response, origin, workspace);
            if matches!(self.gesture, Gesture::Panning) {
                self.camera.pan(self.camera.to_screen(at) - self.camera.to_screen(origin) - response.drag_delta());
            }
        }
        if let Some(at) = at.or(latest).filter(|_| response.dragged() || response.drag_stopped()) {
            self.drag_to(at, response, workspace);
            if response.drag_stopped() {
                self.drop_at(at, response, workspace);
            }
        } else if matches!(
            self.gesture,
            Gesture::Panning | Gesture::Boxing { .. } | Gesture::Moving(_) | Gesture::Wiring(_)
        ) {
            // The release was never heard of, as when the window lost the pointer.
            self.finish(workspace);
        } else if let Some(at) = at.filter(|_| response.clicked_by(PointerButton::Primary)) {
            response.request_focus();
            if !overlay.click(at) && !self.is_read_only {
                self.click(ui, at, response.double_clicked() || response.triple_clicked(), workspace);
            }
        } else if let Some(at) = at.filter(|_| response.secondary_clicked()) {
            self.open_menu(at, workspace);
        }
        if response.hovered() || response.dragged() {
            ui.set_cursor_icon(self.cursor(ui, &workspace.editor));
        }
    }

    fn cursor(&self, ui: &Ui, editor: &Editor) -> CursorIcon {
        let (alt, space) = ui.input(|input| (input.modifiers.alt, input.key_down(Key::Space)));
        match (&self.gesture, self.pointer.filter(|_| !self.is_read_only).map(|at| self.hit(editor, at))) {
            (Gesture::Panning | Gesture::Moving(_), _) => CursorIcon::Grabbing,
            (Gesture::Idle, _) if space => CursorIcon::Grab,
            (Gesture::Wiring(_), _) | (Gesture::Idle, Some(Hit::Port(_))) => CursorIcon::Crosshair,
            (Gesture::Idle, Some(Hit::Wire(_))) if alt => CursorIcon::PointingHand,
            _ => CursorIcon::Default,
        }
    }

    fn click(&mut self, ui: &Ui, at: Point, is_repeated: bool, workspace: &mut Workspace) {
        let modifiers = ui.input(|input| input.modifiers);
        let extends = modifiers.shift || modifiers.command;
        let is_double = is_repeated && !extends && !modifiers.alt;
        let editor = &mut workspace.editor;
        match self.hit(editor, at) {
            Hit::Wire(source) | Hit::Port(source) if modifiers.alt => {
                editor.edit(|document| edit::cut(document, source))
            }
            Hit::Block(block, slot) if is_double => self.edit_in_place(block, slot, workspace),
            Hit::Title(block) if is_double => self.edit_title(block, workspace),
            Hit::Wire(source) | Hit::Port(source) if is_double => self.quick_add(spot_on(source, at), "", workspace),
            Hit::Nothing if is_double => self.quick_add(Spot::At(at.snapped()), "", workspace),
            Hit::Block(block, _) | Hit::Port(Source { block, .. }) if extends => editor.toggle(block),
            Hit::Block(block, _) | Hit::Port(Source { block, .. }) => editor.select([block]),
            Hit::Title(block) => select_segment(editor, block, extends),
            Hit::Wire(_) | Hit::Nothing if extends => {}
            Hit::Wire(source) => editor.select_wire(source),
            Hit::Nothing => editor.select([]),
        }
    }

    fn start_drag(&mut self, ui: &Ui, response: &Response, origin: Point, workspace: &mut Workspace) {
        let (modifiers, space) = ui.input(|input| (input.modifiers, input.key_down(Key::Space)));
        let extends = modifiers.shift || modifiers.command;
        let editor = &mut workspace.editor;
        let gesture = match self.hit(editor, origin) {
            _ if space || self.is_read_only || !response.drag_started_by(PointerButton::Primary) => Gesture::Panning,
            Hit::Port(source) | Hit::Wire(source) => Gesture::Wiring(source),
            Hit::Block(block, _) => {
                if !editor.selection().contains(&block) {
                    if extends { editor.toggle(block) } else { editor.select([block]) }
                }
                return self.start_moving(block, origin, modifiers.alt, workspace);
            }
            Hit::Title(block) => {
                select_segment(editor, block, extends);
                return self.start_moving(block, origin, false, workspace);
            }
            Hit::Nothing => {
                let before = editor.selection().clone();
                Gesture::Boxing { corner: origin, kept: if extends { before.clone() } else { [].into() }, before }
            }
        };
        self.begin(gesture, workspace);
    }

    fn start_moving(&mut self, lead: StatementId, grab: Point, pulls_out: bool, workspace: &mut Workspace) {
        self.finish(workspace);
        self.navigation.take_over();
        self.gesture = Gesture::Moving(Moving::start(&mut workspace.editor, lead, grab, pulls_out));
    }

    fn drag_to(&mut self, at: Point, response: &Response, workspace: &mut Workspace) {
        let editor = &mut workspace.editor;
        match &mut self.gesture {
            Gesture::Panning => self.camera.pan(response.drag_delta()),
            Gesture::Boxing { corner, kept, .. } => {
                let boxed: Vec<_> =
                    editor.diagram().nodes_in(Rect::spanning(*corner, at)).map(|node| node.id).collect();
                editor.select(boxed.into_iter().chain(kept.iter().copied()));
            }
            Gesture::Moving(moving) => moving.drag_to(at, editor, self.camera),
            _ => {}
        }
    }

    fn drop_at(&mut self, at: Point, response: &Response, workspace: &mut Workspace) {
        match std::mem::take(&mut self.gesture) {
            Gesture::Moving(moving) => moving.drop(&mut workspace.editor),
            Gesture::Wiring(source) => match self.wire_target(&workspace.editor, at) {
                Some(target) if target == source.block => {}
                Some(target) => connect(source, target, workspace),
                None if response.contains_pointer() => {
                    let snap =
                        workspace
                            .editor
                            .snap(at, 2.0 * WIRE_REACH / self.camera.zoom(), self.camera.visible(), |_| false);
                    self.quick_add(Spot::Reaching(source, snap.at), "", workspace);
                }
                None => {}
            },
            Gesture::Panning | Gesture::Boxing { .. } => {}
            other => self.gesture = other,
        }
    }

    /// The block that a wire would be led to if it were dropped here: on it, or just above its entry.
    pub(super) fn wire_target(&self, editor: &Editor, at: Point) -> Option<StatementId> {
        let near = Rect::spanning(at, at).expanded(2.0 * WIRE_REACH / self.camera.zoom());
        editor.diagram().node_at(at).or_else(|| editor.diagram().nodes_in(near).next_back()).map(|node| node.id)
    }
}

pub(super) fn select_segment(editor: &mut Editor, block: StatementId, extends: bool) {
    let kept = editor.selection().iter().filter(|_| extends);
    let blocks = editor.diagram().frame_of(block).into_iter().flat_map(|frame| frame.blocks.iter());
    editor.select(kept.chain(blocks).copied().collect::<Vec<_>>());
}

fn connect(source: Source, target: StatementId, workspace: &mut Workspace) {
    if edit::can_connect(workspace.document(), source, target) {
        workspace.editor.connect(source, target);
    } else {
        let is_match = source.jump(workspace.document()) == Some(Jump::Partner);
        workspace.notify(Notice::info(message!(if is_match { "canvas-no-partner" } else { "canvas-no-entry" })));
    }
}

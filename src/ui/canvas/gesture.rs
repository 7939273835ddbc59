//! What the user is in the middle of. A gesture is one undo step, and Escape takes it back.

use std::collections::BTreeSet;

use egui::{Key, Modifiers, Order, Ui};

use super::Canvas;
use super::connect::Connect;
use super::in_place::InPlace;
use super::moving::{Moving, Placing};
use super::quick_add::QuickAdd;
use super::title::Title;
use crate::diagnostic::StatementId;
use crate::geometry::Point;
use crate::model::edit::Source;
use crate::ui::workspace::Workspace;

#[derive(Default)]
pub(super) enum Gesture {
    #[default]
    Idle,
    Panning,
    /// Dragging a box, whose blocks are selected along with those `kept`.
    Boxing {
        corner: Point,
        kept: BTreeSet<StatementId>,
        before: BTreeSet<StatementId>,
    },
    Moving(Moving),
    /// Dragging an item from the palette.
    Placing(Placing),
    Wiring(Source),
    Adding(QuickAdd),
    Connecting(Connect),
    Editing(Box<InPlace>),
    Titling(Title),
}

impl Gesture {
    pub(super) fn is_idle(&self) -> bool {
        matches!(self, Self::Idle)
    }

    /// Whether it shows a panel to type in.
    pub(super) fn is_typed(&self) -> bool {
        matches!(self, Self::Adding(_) | Self::Connecting(_) | Self::Editing(_) | Self::Titling(_))
    }
}

impl Canvas {
    /// Starts a gesture in place of the one under way.
    pub(super) fn begin(&mut self, gesture: Gesture, workspace: &mut Workspace) {
        self.finish(workspace);
        if matches!(gesture, Gesture::Moving(_) | Gesture::Editing(_) | Gesture::Titling(_)) {
            workspace.editor.edit_in_gesture(|_| {});
        }
        self.navigation.take_over();
        self.gesture = gesture;
    }

    /// Ends the gesture and keeps what it has changed.
    pub(super) fn finish(&mut self, workspace: &mut Workspace) {
        if let Gesture::Editing(editing) = std::mem::take(&mut self.gesture)
            && workspace.editor.is_gesturing()
        {
            editing.leave(workspace);
        }
        workspace.editor.finish_gesture();
    }

    pub(super) fn abort(&mut self, workspace: &mut Workspace) {
        workspace.editor.abort_gesture();
        if let Gesture::Boxing { before, .. } = std::mem::take(&mut self.gesture) {
            workspace.editor.select(before);
        }
    }

    pub(super) fn end_interrupted_gesture(&mut self, ui: &Ui, workspace: &mut Workspace) {
        if self.gesture.is_idle() {
            return;
        }
        let edits = matches!(self.gesture, Gesture::Moving(_) | Gesture::Editing(_) | Gesture::Titling(_));
        let is_overtaken = edits && !workspace.editor.is_gesturing();
        let is_barred = self.is_read_only && !matches!(self.gesture, Gesture::Panning);
        if is_overtaken || is_barred || ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape)) {
            self.abort(workspace);
            ui.memory_mut(|memory| memory.request_focus(super::id()));
        } else if self.gesture.is_typed() {
            let press = ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.any_pressed()));
            let is_elsewhere = |at| ui.layer_id_at(at).is_none_or(|layer| layer.order < Order::Foreground);
            if press.is_some_and(is_elsewhere) || ui.memory(|memory| memory.top_modal_layer().is_some()) {
                self.finish(workspace);
            }
        }
    }

    pub(super) fn show_gesture_panel(&mut self, ui: &Ui, workspace: &mut Workspace) {
        let is_done = match &mut self.gesture {
            Gesture::Adding(adding) => match adding.show(ui, workspace, self.camera) {
                Some((piece, spot)) => {
                    self.add_typed(piece, spot, workspace);
                    true
                }
                None => false,
            },
            Gesture::Connecting(connecting) => connecting.show(ui, workspace, self.camera),
            Gesture::Editing(editing) => editing.show(ui, workspace, self.camera),
            Gesture::Titling(title) => title.show(ui, workspace, self.camera),
            _ => false,
        };
        if is_done {
            self.finish(workspace);
            ui.memory_mut(|memory| memory.request_focus(super::id()));
            ui.request_repaint();
        }
    }
}

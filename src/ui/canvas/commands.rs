//! The commands that the canvas carries out, and the clipboard.

use std::path::Path;

use super::Canvas;
use super::in_place::Slot;
use super::pointer::{Hit, spot_on};
use crate::editor::Spot;
use crate::formats::Opened;
use crate::model::edit::{Gap, Piece};
use crate::ui::command::Command;
use crate::ui::notices::Notice;
use crate::ui::workspace::Workspace;
use crate::{message, platform, tr};

const ZOOM_STEP: f32 = 1.25;
/// Home makes a small model no larger than this.
const MOST_FITTED_ZOOM: f32 = 1.25;

impl Canvas {
    pub fn is_enabled(&self, command: Command, workspace: &Workspace) -> bool {
        self.can_edit(command, workspace).unwrap_or(true)
    }

    /// `None` for a command that is not one of the canvas's ways of editing.
    fn can_edit(&self, command: Command, workspace: &Workspace) -> Option<bool> {
        use Command::*;
        let editor = &workspace.editor;
        let has_block = || editor.selection().iter().any(|id| editor.document().block(*id).is_some());
        let is_possible = match command {
            Cut | Copy => !editor.selection().is_empty(),
            Delete | DeleteLeavingGap => !editor.selection().is_empty() || editor.selected_wire().is_some(),
            Duplicate | EditInPlace | Connect => has_block(),
            SelectAll | Tidy | Find => !editor.diagram().nodes().is_empty(),
            Paste | QuickAdd => true,
            _ => return None,
        };
        Some(is_possible && !self.is_read_only)
    }

    pub fn perform(&mut self, command: Command, workspace: &mut Workspace, ctx: &egui::Context) {
        self.change_view(command, workspace);
        if self.can_edit(command, workspace) == Some(true) {
            self.finish(workspace);
            self.change_model(command, workspace, ctx);
        }
    }

    fn change_view(&mut self, command: Command, workspace: &mut Workspace) {
        let zoom = self.camera.zoom();
        match command {
            Command::ZoomToFit => self.fit(workspace.editor.diagram(), 0.0, MOST_FITTED_ZOOM),
            Command::ZoomIn => self.camera.zoom_to(zoom * ZOOM_STEP),
            Command::ZoomOut => self.camera.zoom_to(zoom / ZOOM_STEP),
            Command::ZoomReset => self.camera.zoom_to(1.0),
            Command::RevealSelection => return self.reveal(&workspace.editor.selected_blocks(), workspace),
            Command::DocumentReplaced => {
                *self = Self { camera: self.camera, copied: self.copied.take(), ..Self::default() };
                return;
            }
            _ => return,
        }
        self.navigation.take_over();
    }

    fn change_model(&mut self, command: Command, workspace: &mut Workspace, ctx: &egui::Context) {
        match command {
            Command::Copy => self.copy(workspace, ctx),
            Command::Cut => {
                self.copy(workspace, ctx);
                workspace.editor.delete(Gap::Join);
            }
            Command::Paste => self.paste(workspace),
            Command::Duplicate => {
                if let Some((piece, spot)) = workspace.editor.duplicate_of_selection() {
                    self.add_piece(piece, spot, workspace);
                }
            }
            Command::Delete => workspace.editor.delete(Gap::Join),
            Command::DeleteLeavingGap => workspace.editor.delete(Gap::Leave),
            Command::SelectAll => {
                let all: Vec<_> = workspace.document().entries().iter().map(|entry| entry.id).collect();
                workspace.editor.select(all);
            }
            Command::Tidy => workspace.editor.tidy(),
            Command::QuickAdd => self.quick_add(workspace.editor.next_spot(), "", workspace),
            Command::EditInPlace => {
                workspace.editor.selected_blocks().into_iter().take(1).for_each(|block| {
                    self.edit_in_place(block, Slot::Operand(0), workspace);
                });
            }
            Command::Connect => self.connect_by_keys(workspace),
            Command::Find => self.open_find(None, workspace),
            _ => {}
        }
    }

    fn copy(&mut self, workspace: &Workspace, ctx: &egui::Context) {
        let piece = Piece::copy_of(workspace.document(), workspace.editor.selection());
        let (text, _) = piece.document.to_text();
        ctx.copy_text(text.clone());
        self.copied = Some((text, piece));
    }

    /// Pastes under the pointer, onto a wire if one is there. With the pointer elsewhere, after the selection.
    fn paste(&mut self, workspace: &mut Workspace) {
        let Some(text) = workspace.take_pasted() else { return };
        let piece = match &self.copied {
            Some((copied, piece)) if *copied == text => piece.clone(),
            // Read as a file is, and within the same limits.
            _ => match platform::open_input(text.as_bytes(), Path::new(&tr!(workspace.locale, "canvas-clipboard"))) {
                Ok(Opened::Model(model)) => Piece { document: model.document },
                Ok(Opened::Program(_)) => Piece::from_text(""),
                Err(refusal) => return workspace.notify(Notice::error(refusal)),
            },
        };
        if !piece.is_gpss() {
            return workspace.notify(Notice::info(message!("canvas-paste-not-gpss")));
        }
        let editor = &workspace.editor;
        let spot = match self.pointer.map(|at| (self.hit(editor, at), at)) {
            Some((Hit::Wire(source) | Hit::Port(source), at)) => spot_on(source, at),
            Some((Hit::Nothing, at)) if !editor.diagram().nodes().is_empty() => Spot::At(at.snapped()),
            _ => editor.next_spot(),
        };
        self.add_typed(piece, spot, workspace);
    }
}

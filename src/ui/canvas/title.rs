//! Editing the title of a segment where it stands.

use egui::{Id, Key, Modifiers, TextEdit, Ui, vec2};

use super::gesture::Gesture;
use super::keys::take_key;
use super::picker::floating;
use super::{Camera, Canvas};
use crate::diagnostic::StatementId;
use crate::model::{Document, edit};
use crate::tr;
use crate::ui::widgets::select_text;
use crate::ui::workspace::Workspace;

pub(super) struct Title {
    block: StatementId,
    text: String,
    /// Each key starts from here, as emptying the title for a moment would otherwise lose its line.
    original: Document,
    is_new: bool,
}

impl Canvas {
    /// For the segment that `block` is in.
    pub(super) fn edit_title(&mut self, block: StatementId, workspace: &mut Workspace) {
        self.finish(workspace);
        let Some(frame) = workspace.editor.diagram().frame_of(block) else { return };
        let text = frame.title.as_deref().unwrap_or_default().to_owned();
        self.camera.reveal(frame.title_rect());
        let title = Title { block, text, original: workspace.document().clone(), is_new: true };
        self.begin(Gesture::Titling(title), workspace);
    }
}

impl Title {
    /// Returns whether it is done.
    pub(super) fn show(&mut self, ui: &Ui, workspace: &mut Workspace, camera: Camera) -> bool {
        let Some(frame) = workspace.editor.diagram().frame_of(self.block) else { return true };
        let id = Id::unique("segment title");
        let is_done = [Key::Enter, Key::Tab].into_iter().any(|key| take_key(ui, Modifiers::NONE, key));
        let name = tr!(workspace.locale, "canvas-title");
        let is_changed = floating(ui, id.with("panel"), camera.to_screen(frame.rect.min), |ui| {
            if std::mem::take(&mut self.is_new) {
                select_text(ui, id, &self.text, true);
            }
            ui.memory_mut(|memory| memory.request_focus(id));
            let field = TextEdit::singleline(&mut self.text).id(id).hint_text(name.clone()).margin(vec2(8.0, 5.0));
            ui.add(field.desired_width(260.0)).accessible_name(name).changed()
        });
        if is_changed {
            workspace.editor.edit_in_gesture(|document| {
                document.clone_from(&self.original);
                edit::set_title(document, self.block, &self.text);
            });
        }
        is_done
    }
}

//! The presentation: the canvas alone on the whole screen, with large controls and the bookmarks under it.

use egui::{Align, Key, Layout, ScrollArea, Ui, ViewportCommand};

use super::{Errand, Runner};
use crate::tr;
use crate::ui::command::Command;
use crate::ui::workspace::Workspace;

/// How much larger than usual its type is.
const ENLARGEMENT: f32 = 1.45;

impl Runner {
    pub(super) fn set_presenting(&mut self, is_presenting: bool, ctx: &egui::Context) {
        if std::mem::replace(&mut self.is_presenting, is_presenting) != is_presenting {
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(is_presenting));
        }
    }

    pub fn presentation_bar(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        self.timeline(ui, workspace);
        enlarge(ui);
        ui.horizontal(|ui| {
            self.controls(ui, workspace);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.button(tr!(workspace.locale, "run-leave-presentation")).clicked() {
                    workspace.send(Command::Present);
                }
            });
        });
        let bookmarks = workspace.document().bookmarks.clone();
        if bookmarks.is_empty() {
            return;
        }
        let now = self.run.as_ref().map(|run| run.summary.time);
        let passed = bookmarks.iter().rposition(|bookmark| Some(bookmark.time) <= now);
        ScrollArea::horizontal().show(ui, |ui| {
            ui.horizontal(|ui| {
                for (index, bookmark) in bookmarks.iter().enumerate() {
                    if ui.add(egui::Button::new(&bookmark.name).selected(passed == Some(index))).clicked() {
                        self.go(Errand::JumpToTime(bookmark.time), workspace);
                    }
                }
            });
        });
    }

    /// Whether there is a transact or an error to explain beside the canvas.
    pub fn has_presentation_panel(&self) -> bool {
        self.focus.transact.is_some() || self.has_stopped_with_error()
    }

    pub fn presentation_panel(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        enlarge(ui);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.side_panel(ui, workspace));
    }

    /// Page Down and Page Up are what a presenter's remote control sends.
    pub(super) fn read_presentation_keys(&mut self, ctx: &egui::Context, workspace: &mut Workspace) {
        if !self.is_presenting || !workspace.keys_are_free(ctx) {
            return;
        }
        let [leaves, next, previous] =
            [Key::Escape, Key::PageDown, Key::PageUp].map(|key| ctx.input(|input| input.key_pressed(key)));
        if leaves && self.focus.transact.take().is_none() {
            self.set_presenting(false, ctx);
        }
        let now = self.run.as_ref().map(|run| run.summary.time);
        let times: Vec<f64> = workspace.document().bookmarks.iter().map(|bookmark| bookmark.time).collect();
        let passed = times.partition_point(|&time| Some(time) <= now);
        let wanted = match (next, previous) {
            (true, _) => times.get(passed).copied(),
            (_, true) => Some(passed.checked_sub(2).map_or(0.0, |index| times[index])),
            _ => None,
        };
        wanted.into_iter().for_each(|time| self.go(Errand::JumpToTime(time), workspace));
    }
}

fn enlarge(ui: &mut Ui) {
    ui.style_mut().text_styles.values_mut().for_each(|font| font.size *= ENLARGEMENT);
    ui.spacing_mut().interact_size.y *= ENLARGEMENT;
    ui.spacing_mut().button_padding *= ENLARGEMENT;
}

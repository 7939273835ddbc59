//! Named model times, which are saved with the diagram.

use egui::containers::menu::MenuButton;
use egui::{Button, Key, TextEdit, Ui};

use super::{Errand, Runner};
use crate::model::Bookmark;
use crate::playback::figure_text;
use crate::tr;
use crate::ui::command::Command;
use crate::ui::widgets::removable;
use crate::ui::workspace::Workspace;
use crate::ui::{icons, widgets};

impl Runner {
    pub(super) fn begin_bookmark(&mut self, workspace: &Workspace) {
        let Some(run) = &mut self.run else { return };
        run.pause();
        let name = tr!(workspace.locale, "run-bookmark-default", number = workspace.document().bookmarks.len() + 1);
        self.bookmark = run.shown().map(|playback| Bookmark { name, time: playback.view().elapsed() });
    }

    pub(super) fn ask_bookmark(&mut self, ctx: &egui::Context, workspace: &mut Workspace) {
        let (locale, Some(bookmark)) = (workspace.locale, &mut self.bookmark) else { return };
        let title = tr!(locale, "run-bookmark-title", time = figure_text(bookmark.time));
        let shown = widgets::dialog(ctx, &title, 360.0, |ui| {
            let field = TextEdit::singleline(&mut bookmark.name).desired_width(f32::INFINITY).char_limit(80);
            let field = ui.add(field.margin(widgets::FIELD_MARGIN)).accessible_name(tr!(locale, "run-bookmark-name"));
            widgets::focus_to_type_over(&field, &bookmark.name);
            widgets::dialog_buttons(ui, |ui| {
                let is_added = widgets::primary_button(ui, tr!(locale, "run-bookmark-add")).clicked();
                let is_cancelled = widgets::cancel_button(ui, locale);
                (is_added || is_cancelled || ui.input(|input| input.key_pressed(Key::Enter))).then_some(!is_cancelled)
            })
        });
        let is_closed = shown.inner.is_some() || shown.should_close();
        if let Some(mut bookmark) = self.bookmark.take_if(|_| is_closed).filter(|_| shown.inner == Some(true)) {
            bookmark.name = Some(bookmark.name.trim())
                .filter(|name| !name.is_empty())
                .map_or(figure_text(bookmark.time), str::to_owned);
            workspace.editor.edit(|document| {
                let place = document.bookmarks.partition_point(|earlier| earlier.time <= bookmark.time);
                document.bookmarks.insert(place, bookmark);
            });
        }
    }

    pub(super) fn bookmarks_menu(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let locale = workspace.locale;
        let (button, _) =
            MenuButton::from_button(Button::new(icons::BOOKMARK).frame_when_inactive(false)).ui(ui, |ui| {
                widgets::menu_spacing(ui);
                ui.set_width(300.0);
                for (index, bookmark) in workspace.document().bookmarks.clone().into_iter().enumerate() {
                    let is_removed = removable(ui, &tr!(locale, "run-remove", name = &bookmark.name), |ui| {
                        let button = Button::new(&bookmark.name).shortcut_text(figure_text(bookmark.time));
                        let button = button.min_size(egui::vec2(ui.available_width(), 0.0));
                        if ui.add(button).accessible_name(&bookmark.name).clicked() {
                            self.go(Errand::JumpToTime(bookmark.time), workspace);
                        }
                    });
                    if is_removed {
                        workspace.editor.edit(|document| document.bookmarks.remove(index));
                    }
                }
                widgets::command_item(ui, workspace, Command::AddBookmark);
            });
        button.on_hover_text(tr!(locale, "run-bookmarks")).accessible_name(tr!(locale, "run-bookmarks"));
    }
}

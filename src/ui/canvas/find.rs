//! Ctrl+F: lights up each use of a name, or each block with some text, and steps through them.

use egui::{Frame, Id, Key, Modifiers, TextEdit, Ui, UiBuilder, vec2};

use super::keys::take_key;
use super::picker::stepped;
use super::{Canvas, one_line};
use crate::diagnostic::StatementId;
use crate::editor::Editor;
use crate::model::names_in;
use crate::tr;
use crate::ui::workspace::Workspace;
use crate::ui::{icons, widgets};

const WIDTH: f32 = 372.0;
/// A match is brought at least this close, so that it can be read.
const LEAST_ZOOM: f32 = 0.6;

pub(super) struct Find {
    query: String,
    /// In the order of the listing.
    pub matches: Vec<StatementId>,
    /// The model revision that they were found in.
    found_in: Option<u64>,
    wants_focus: bool,
}

impl Canvas {
    /// Looks for `name`, or else for the first name in the selected block.
    pub(super) fn open_find(&mut self, name: Option<&str>, workspace: &mut Workspace) {
        self.finish(workspace);
        let selected = workspace.editor.selected().and_then(|id| workspace.document().statement(id));
        let name = name.or_else(|| selected.and_then(|statement| names_in(statement).next())).map(str::to_owned);
        let query = name.or(self.find.take().map(|find| find.query)).unwrap_or_default();
        self.find = Some(Find { query, matches: Vec::new(), found_in: None, wants_focus: true });
    }

    pub(super) fn show_find(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let Some(find) = &mut self.find else { return };
        let (id, locale) = (Id::unique("canvas find"), workspace.locale);
        let is_typing = ui.memory(|memory| memory.had_focus_last_frame(id));
        let pressed = |modifiers, key| is_typing && take_key(ui, modifiers, key);
        let mut step =
            isize::from(pressed(Modifiers::NONE, Key::Enter)) - isize::from(pressed(Modifiers::SHIFT, Key::Enter));
        let mut closes = pressed(Modifiers::NONE, Key::Escape);
        if std::mem::take(&mut find.wants_focus) {
            widgets::select_text(ui, id, &find.query, true);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let current =
            workspace.editor.selected().and_then(|selected| find.matches.iter().position(|id| *id == selected));
        let corner = self.camera.viewport.right_top() + vec2(-WIDTH - 12.0, 10.0);
        let bar =
            UiBuilder::new().max_rect(egui::Rect::from_min_size(corner, vec2(WIDTH, 40.0))).sense(egui::Sense::CLICK);
        let mut is_changed = false;
        Frame::menu(ui.style()).show(&mut ui.new_child(bar), |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                let field = TextEdit::singleline(&mut find.query).id(id).hint_text(tr!(locale, "canvas-find-hint"));
                let field = ui.add(field.desired_width(190.0).margin(vec2(6.0, 4.0)));
                is_changed = field.accessible_name(tr!(locale, "canvas-find")).changed();
                let count = match (current, find.matches.len()) {
                    _ if find.query.trim().is_empty() => String::new(),
                    (_, 0) => tr!(locale, "canvas-find-none"),
                    (nth, count) => tr!(locale, "canvas-find-count", nth = nth.map_or(0, |nth| nth + 1), count = count),
                };
                ui.add_sized([84.0, 24.0], egui::Label::new(egui::RichText::new(count).size(11.5).weak()).truncate());
                step -=
                    isize::from(widgets::icon_button(ui, icons::UP, &tr!(locale, "canvas-find-previous")).clicked());
                step += isize::from(widgets::icon_button(ui, icons::DOWN, &tr!(locale, "canvas-find-next")).clicked());
                closes |= widgets::icon_button(ui, icons::CLOSE, &tr!(locale, "canvas-find-close")).clicked();
            });
        });
        let editor = &mut workspace.editor;
        if is_changed || find.found_in != Some(editor.model_revision()) {
            (find.matches, find.found_in) = (search(editor, find.query.trim()), Some(editor.model_revision()));
            ui.request_repaint();
        }
        let next = if is_changed { Some(0) } else { stepped(current, step, find.matches.len()).filter(|_| step != 0) };
        if let Some(block) = next.and_then(|next| find.matches.get(next)).copied() {
            editor.select([block]);
            self.camera.zoom_to(self.camera.zoom().max(LEAST_ZOOM));
            self.reveal(&[block], workspace);
            ui.request_repaint();
        }
        if closes {
            self.find = None;
            ui.memory_mut(|memory| memory.request_focus(super::id()));
        }
    }
}

/// A whole name finds its uses and not those of longer names. Any other text is looked for in blocks and titles.
fn search(editor: &Editor, query: &str) -> Vec<StatementId> {
    let document = editor.document();
    let mut uses = document.uses_of(query);
    uses.retain(|id| document.block(*id).is_some());
    if query.is_empty() || !uses.is_empty() {
        return uses;
    }
    let query = query.to_uppercase();
    let has_it = |text: &str| text.to_uppercase().contains(&query);
    let frames = editor.diagram().frames().iter().filter(|frame| frame.title.as_deref().is_some_and(has_it));
    let blocks = document.blocks().map(|(entry, _)| entry);
    let blocks = blocks
        .filter(|entry| has_it(&one_line(&entry.statement)) || entry.statement.comment.as_deref().is_some_and(has_it));
    let mut found: Vec<_> = frames.map(|frame| frame.blocks[0]).chain(blocks.map(|entry| entry.id)).collect();
    found.sort_by_cached_key(|id| document.index_of(*id));
    found.dedup();
    found
}

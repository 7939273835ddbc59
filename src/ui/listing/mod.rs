//! The listing pane: a text editor that is another view of the document, with the same selection and history.

mod buffer;
mod colours;
mod mirror;
mod page;
mod suggestions;
mod typing;

use std::collections::BTreeSet;

use egui::output::IMEOutput;
use egui::text_edit::TextEditState;
use egui::{
    CursorIcon, Event, EventFilter, Id, Key, Rect, Response, Role, ScrollArea, Sense, Ui, ViewportCommand, WidgetInfo,
};

use self::buffer::Caret;
pub use self::colours::coloured;
use self::mirror::Mirror;
use self::page::Page;
use self::suggestions::Suggestions;
use self::typing::Effect;
use crate::diagnostic::StatementId;
use crate::drawing::Color;
use crate::syntax::Body;
use crate::tr;
use crate::ui::analysis::QUICK_STATEMENTS;
use crate::ui::command::Command;
use crate::ui::workspace::Workspace;
use crate::ui::{experiment, keyboard, problems, widgets};

#[derive(Default)]
pub struct Listing {
    mirror: Mirror,
    suggestions: Suggestions,
    /// The editor's selection when the pane last looked; a change was made in another view.
    selection: BTreeSet<StatementId>,
    wants_focus: bool,
    /// The context menu has the keyboard for a moment, but the text is still being worked on.
    menu_is_open: bool,
    scroll_to_caret: bool,
}

fn id() -> Id {
    Id::unique("listing text")
}

impl Listing {
    /// The text as the pane shows it.
    pub fn text(&self) -> String {
        self.mirror.buffer.text()
    }

    /// Whether there is typing that has not reached the document yet, as happens in a big model.
    pub fn is_busy(&self) -> bool {
        self.mirror.is_ahead()
    }

    /// Puts all that was typed into the document now.
    pub fn catch_up(&mut self, workspace: &mut Workspace) {
        self.mirror.catch_up(&mut workspace.editor);
    }

    pub fn perform(&mut self, command: Command, workspace: &mut Workspace) {
        match command {
            Command::ShowListing => self.wants_focus = true,
            Command::Undo | Command::Redo => self.scroll_to_caret = true,
            Command::DocumentReplaced => {
                *self = Self { scroll_to_caret: true, ..Self::default() };
                self.mirror.update(&mut workspace.editor, 0.0);
                self.mirror.buffer.place(Caret::default(), false);
            }
            _ => {}
        }
    }

    /// Keeps text and document together. Called every frame, shown or not, before any other view can edit.
    pub fn update(&mut self, ctx: &egui::Context, workspace: &mut Workspace) {
        let (now, pressed) = ctx.input(|input| (input.time, input.pointer.any_pressed()));
        self.mirror.update(&mut workspace.editor, now);
        if !(self.menu_is_open || self.wants_focus || ctx.memory(|memory| memory.has_focus(id()))) {
            self.suggestions = Suggestions::default();
            self.mirror.align(&mut workspace.editor);
        } else if pressed {
            self.catch_up(workspace);
        }
        if self.is_busy() {
            ctx.request_repaint_after_secs(0.05);
        }
    }

    /// `mark` is a statement to be tinted.
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace, mark: Option<(StatementId, Color)>) {
        self.follow_selection(workspace);
        ScrollArea::both().id_salt("listing").auto_shrink(false).animated(false).show(ui, |ui| {
            let page = Page::new(ui, &self.mirror.buffer, workspace.theme());
            let (_, rect) = ui.allocate_space(page.size(&self.mirror.buffer).max(ui.available_size()));
            let response = ui.interact(rect.intersect(ui.clip_rect()), id(), Sense::click_and_drag());
            response.widget_info(|| {
                let mut info =
                    WidgetInfo::labeled(Role::MultilineTextInput, true, tr!(workspace.locale, "ui-listing-text"));
                info.current_text_value = Some(self.mirror.buffer.lines()[self.mirror.buffer.caret().line].clone());
                info
            });
            if std::mem::take(&mut self.wants_focus) {
                response.request_focus();
            }
            self.take_pointer(ui, &response, &page, workspace);
            let focused = ui.memory(|memory| memory.has_focus(id()));
            if focused {
                self.take_keys(ui, &page, workspace);
            }
            self.menu_is_open = response.context_menu(|ui| self.context_menu(ui, workspace)).is_some();
            page.paint(ui, &self.mirror, workspace, mark, focused || self.menu_is_open);
            let caret = page.caret_rect(ui, &self.mirror.buffer, self.mirror.buffer.caret());
            if focused {
                self.show_caret(ui, caret, workspace);
            }
            if std::mem::take(&mut self.scroll_to_caret) {
                ui.scroll_to_rect(page.surroundings(caret), None);
                // A line just typed is not yet within the room that was taken above.
                ui.expand_to_include_rect(caret.expand(8.0));
            }
            self.explain_problems(response.on_hover_cursor(CursorIcon::Text), &page, workspace);
        });
    }

    fn follow_selection(&mut self, workspace: &Workspace) {
        if self.selection == *workspace.editor.selection() {
            return;
        }
        self.selection = workspace.editor.selection().clone();
        if let Some(line) = self.selection.iter().filter_map(|id| self.mirror.first_line_of(*id)).min() {
            self.mirror.buffer.place(Caret { line, column: 0 }, false);
            self.scroll_to_caret = true;
        }
    }

    /// Selects the statements that the caret and the selected text touch.
    fn share_selection(&mut self, workspace: &mut Workspace) {
        if self.mirror.is_ahead() {
            return;
        }
        let (start, end) = self.mirror.buffer.selection();
        let last = end.line - usize::from(end.column == 0 && end.line > start.line);
        let entries = (start.line..=last).filter_map(|line| self.mirror.entry_at(line));
        workspace
            .editor
            .select(entries.filter(|(entry, _)| entry.statement.body != Body::Blank).map(|(entry, _)| entry.id));
        if self.selection != *workspace.editor.selection() {
            self.selection = workspace.editor.selection().clone();
            if self.selection.len() == 1 {
                workspace.send(Command::RevealSelection);
            }
        }
    }

    fn take_pointer(&mut self, ui: &Ui, response: &Response, page: &Page, workspace: &mut Workspace) {
        let Some(pointer) = response.interact_pointer_pos() else { return };
        let (pressed, shift) = ui.input(|input| (input.pointer.primary_pressed(), input.modifiers.shift));
        let buffer = &mut self.mirror.buffer;
        if response.triple_clicked() {
            buffer.select_line();
        } else if response.double_clicked() {
            buffer.select_word();
        } else if pressed || (response.secondary_clicked() && !buffer.has_selection()) {
            buffer.place(page.caret_at(ui, buffer, pointer), shift);
        } else if response.dragged_by(egui::PointerButton::Primary) {
            buffer.place(page.caret_at(ui, buffer, pointer), true);
            self.scroll_to_caret = !ui.clip_rect().contains(pointer);
        } else {
            return;
        }
        response.request_focus();
        self.suggestions = Suggestions::default();
        workspace.editor.end_merging();
        self.share_selection(workspace);
    }

    fn context_menu(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        widgets::menu_spacing(ui);
        for (command, event) in
            [(Command::Cut, Some(Event::Cut)), (Command::Copy, Some(Event::Copy)), (Command::Paste, None)]
        {
            if widgets::command_face(ui, workspace, command, true).clicked() {
                match event {
                    Some(event) => {
                        let effect = typing::apply(ui, &mut self.mirror.buffer, &event, 0);
                        self.after(effect, ui, workspace);
                    }
                    None => ui.send_viewport_cmd(ViewportCommand::RequestPaste),
                }
                self.wants_focus = true;
                ui.memory_mut(|memory| memory.request_focus(id()));
            }
        }
        ui.separator();
        for command in [Command::Rename, Command::BlockHelp] {
            widgets::command_item(ui, workspace, command);
        }
        if let Some(statement) = workspace.editor.selected() {
            experiment::vary_menu(ui, workspace, statement);
        }
    }

    fn take_keys(&mut self, ui: &Ui, page: &Page, workspace: &mut Workspace) {
        // This is how egui, and through it the shortcuts and the canvas, know that text is being typed.
        TextEditState::default().store(ui, id());
        let filter = EventFilter {
            tab: true,
            horizontal_arrows: true,
            vertical_arrows: true,
            escape: self.suggestions.is_open(),
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(id(), filter));
        if keyboard::send_undo_and_redo(ui, workspace) {
            self.suggestions = Suggestions::default();
        }
        let lines_in_view = page.lines_in(ui.clip_rect(), &self.mirror.buffer).len();
        for event in ui.input(|input| input.events.clone()) {
            let effect = match self.suggestions.take(&event, &mut self.mirror.buffer) {
                Some(true) => Effect::Typed,
                Some(false) => continue,
                None => typing::apply(ui, &mut self.mirror.buffer, &event, lines_in_view),
            };
            if effect != Effect::None {
                self.after(effect, ui, workspace);
            }
            // In a big model, gathering its names after every letter would slow the typing down.
            let is_small = self.mirror.buffer.lines().len() <= QUICK_STATEMENTS;
            let asks = match &event {
                Event::Text(text) => is_small && text.ends_with(|last: char| last.is_alphabetic() || last == '$'),
                Event::Key { key: Key::Space, pressed: true, modifiers, .. } => modifiers.ctrl,
                _ => false,
            };
            if asks {
                self.suggestions = Suggestions::at_caret(&self.mirror, workspace.document());
            }
        }
    }

    fn after(&mut self, effect: Effect, ui: &Ui, workspace: &mut Workspace) {
        if effect != Effect::Typed {
            workspace.editor.end_merging();
        }
        if effect != Effect::Moved {
            self.mirror.note_typing(&mut workspace.editor, ui.input(|input| input.time));
        }
        (self.suggestions, self.scroll_to_caret) = (Suggestions::default(), true);
        self.share_selection(workspace);
    }

    fn show_caret(&mut self, ui: &Ui, caret: Rect, workspace: &mut Workspace) {
        ui.painter().vline(caret.left(), caret.y_range().shrink(1.0), ui.visuals().text_cursor.stroke);
        let ime = IMEOutput {
            purpose: egui::IMEPurpose::Normal,
            rect: caret,
            cursor_rect: caret,
            should_interrupt_composition: false,
        };
        ui.output_mut(|output| output.ime = Some(ime));
        if self.suggestions.is_open() && self.suggestions.show(ui, caret, &mut self.mirror.buffer, workspace.locale) {
            self.after(Effect::Typed, ui, workspace);
            self.wants_focus = true;
        }
    }

    fn explain_problems(&self, response: Response, page: &Page, workspace: &Workspace) {
        let line = response.hover_pos().map(|pointer| page.line_at(pointer.y));
        let line = line.filter(|line| *line < self.mirror.buffer.lines().len());
        let Some((entry, _)) = line.and_then(|line| self.mirror.entry_at(line)) else { return };
        let problems = workspace.problems();
        let here = problems.iter().filter(|problem| problems::statement_of(problem) == Some(entry.id));
        let messages: Vec<String> =
            here.take(4).map(|problem| workspace.locale.text(&problem.diagnostic.message)).collect();
        if !messages.is_empty() {
            response.on_hover_text_at_pointer(messages.join("\n"));
        }
    }
}

//! The dialog that renames a label or an entity of the selected statement in every use.

use egui::{Id, RichText, Ui};

use crate::diagnostic::Message;
use crate::model::{names_in, same_name};
use crate::tr;
use crate::ui::command::Command;
use crate::ui::workspace::Workspace;
use crate::ui::{fields, widgets};

const MOST_NAMES: usize = 24;

#[derive(Default)]
pub struct Rename {
    /// The names to choose from; none while the dialog is closed.
    names: Vec<String>,
    old: String,
    new: String,
    uses: usize,
    refusal: Option<Message>,
}

fn field_id() -> Id {
    Id::unique("new name")
}

fn selected_names(workspace: &Workspace) -> impl Iterator<Item = &str> {
    workspace.editor.selected().and_then(|id| workspace.document().statement(id)).into_iter().flat_map(names_in)
}

impl Rename {
    pub fn is_possible(workspace: &Workspace) -> bool {
        selected_names(workspace).next().is_some()
    }

    pub fn perform(&mut self, command: Command, workspace: &Workspace) {
        if matches!(command, Command::Rename | Command::DocumentReplaced) {
            self.names.clear();
        }
        if command == Command::Rename {
            for name in selected_names(workspace) {
                if self.names.len() < MOST_NAMES && !self.names.iter().any(|known| same_name(known, name)) {
                    self.names.push(name.to_owned());
                }
            }
            self.choose(self.names.first().cloned().unwrap_or_default(), workspace);
        }
    }

    fn choose(&mut self, name: String, workspace: &Workspace) {
        self.uses = workspace.document().uses_of(&name).len();
        (self.new, self.old, self.refusal) = (name.clone(), name, None);
    }

    pub fn show(&mut self, ctx: &egui::Context, workspace: &mut Workspace) {
        if self.names.is_empty() {
            return;
        }
        let shown =
            widgets::dialog(ctx, &tr!(workspace.locale, "ui-rename-title"), 400.0, |ui| self.contents(ui, workspace));
        if shown.inner || shown.should_close() {
            self.names.clear();
        }
    }

    /// Returns whether it is finished.
    fn contents(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        let locale = workspace.locale;
        let mut chosen = None;
        ui.horizontal_wrapped(|ui| {
            for name in &self.names {
                if ui.selectable_label(*name == self.old, RichText::new(name).monospace()).clicked() {
                    chosen = Some(name.clone());
                }
            }
        });
        let field =
            ui.add(fields::code(&mut self.new, field_id(), f32::INFINITY)).accessible_name(tr!(locale, "ui-new-name"));
        let entered = widgets::is_entered(&field);
        if let Some(name) = chosen {
            self.choose(name, workspace);
            field.request_focus();
        }
        widgets::focus_to_type_over(&field, &self.new);
        match self.refusal.as_ref().filter(|_| !field.changed()) {
            Some(refusal) => ui.colored_label(ui.visuals().error_fg_color, locale.text(refusal)),
            None => {
                self.refusal = None;
                ui.weak(tr!(locale, "ui-rename-uses", count = self.uses))
            }
        };
        widgets::dialog_buttons(ui, |ui| {
            if widgets::primary_button(ui, tr!(locale, "ui-rename")).clicked() || entered {
                self.refusal = workspace.editor.edit(|document| document.rename(&self.old, self.new.trim())).err();
                return self.refusal.is_none();
            }
            widgets::cancel_button(ui, locale)
        })
    }
}

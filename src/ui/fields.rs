//! Text fields that edit the document as one types, for the inspector and the tables of definitions.

use std::sync::Arc;

use egui::{FontSelection, Id, Popup, PopupKind, Response, TextEdit, TextStyle, Ui};

use crate::diagnostic::{Field, Message, StatementId};
use crate::language::OperandSpec;
use crate::model::{Document, edit};
use crate::syntax::{Statement, number_spans};
use crate::tr;
use crate::ui::canvas::OperandField;
use crate::ui::workspace::Workspace;
use crate::ui::{experiment, keyboard, widgets};

/// What is being typed, which the document may hold trimmed or not at all.
#[derive(Clone)]
struct Draft {
    text: String,
    /// The document before the first key. Each key changes this anew, so half-typed texts leave no trace.
    before: Arc<Document>,
    /// The editor's revision after the last key; any other edit ends the draft.
    revision: u64,
    refusal: Option<Message>,
}

/// Shows `control` on `current`, and applies `change` after each key. All keys of one visit are one undo step.
pub fn bound(
    ui: &mut Ui,
    workspace: &mut Workspace,
    id: Id,
    current: &str,
    control: impl FnOnce(&mut Ui, &Workspace, &mut String) -> Response,
    change: impl FnOnce(&mut Document, &str) -> Result<(), Message>,
) -> Response {
    if ui.memory(|memory| memory.has_focus(id)) {
        keyboard::send_undo_and_redo(ui, workspace);
    }
    let key = id.with("draft");
    let kept: Option<Draft> = ui.data(|data| data.get_temp(key));
    let mut draft = kept.filter(|draft| draft.revision == workspace.editor.revision());
    let mut text = draft.as_ref().map_or(current, |draft| &draft.text).to_owned();
    let response = control(ui, workspace, &mut text);
    if response.changed() {
        let before = draft.map(|draft| draft.before).unwrap_or_else(|| {
            workspace.editor.end_merging();
            Arc::new(workspace.document().clone())
        });
        let mut changed = Document::clone(&before);
        let refusal = change(&mut changed, &text).err();
        workspace.editor.edit_merging(id, |document| *document = changed);
        draft = Some(Draft { text, before, revision: workspace.editor.revision(), refusal });
    }
    match draft.filter(|_| ui.memory(|memory| memory.has_focus(id))) {
        Some(draft) => {
            if let Some(refusal) = &draft.refusal {
                let popup = Popup::from_response(&response).id(key).kind(PopupKind::Tooltip).width(260.0);
                popup.show(|ui| ui.colored_label(ui.visuals().error_fg_color, workspace.locale.text(refusal)));
            }
            ui.data_mut(|data| _ = data.insert_temp(key, draft));
        }
        None => ui.data_mut(|data| data.remove::<Draft>(key)),
    }
    response
}

/// A one-line field for GPSS text.
pub fn code(text: &mut String, id: Id, width: f32) -> TextEdit<'_> {
    prose(text, id, width).font(FontSelection::Style(TextStyle::Monospace))
}

/// A one-line field for words.
pub fn prose(text: &mut String, id: Id, width: f32) -> TextEdit<'_> {
    TextEdit::singleline(text).id(id).margin(widgets::FIELD_MARGIN).desired_width(width)
}

/// The label of a block or the name of a definition. Changing it renames every use.
pub fn label(
    ui: &mut Ui,
    workspace: &mut Workspace,
    of: (StatementId, &Statement),
    width: f32,
    name: &str,
) -> Response {
    let id = Id::unique((of.0, Field::Label, ui.layer_id()));
    let control = |ui: &mut Ui, _: &Workspace, text: &mut String| ui.add(code(text, id, width)).accessible_name(name);
    let current = of.1.label.as_deref().unwrap_or_default();
    bound(ui, workspace, id, current, control, |document, text| edit::set_label(document, of.0, text))
}

/// An operand, with completion and checking.
pub fn operand(
    ui: &mut Ui,
    workspace: &mut Workspace,
    of: (StatementId, &Statement),
    index: usize,
    width: f32,
    name: &str,
) -> Response {
    let id = operand_id(of.0, index, ui);
    let hint = of.1.operand_specs().get(index).map_or_default(|spec| placeholder(spec, workspace));
    let control = |ui: &mut Ui, workspace: &Workspace, text: &mut String| {
        OperandField::new(id, (of.0, Field::Operand(index)), text)
            .width(width)
            .hint(hint)
            .name(name)
            .show(ui, workspace)
    };
    let current = of.1.operands().map_or("", |operands| operands.get(index));
    let response = bound(ui, workspace, id, current, control, |document, text| {
        set_operand(document, of.0, index, text);
        Ok(())
    });
    if number_spans(current).next().is_some() {
        response.context_menu(|ui| {
            widgets::menu_spacing(ui);
            experiment::vary_menu(ui, workspace, of.0);
        });
    }
    response
}

pub fn operand_id(statement: StatementId, index: usize, ui: &Ui) -> Id {
    Id::unique((statement, Field::Operand(index), ui.layer_id()))
}

pub fn set_operand(document: &mut Document, id: StatementId, index: usize, text: &str) {
    edit::change_block(document, id, |block| block.operands.set(index, text));
    if let Some(command) = document.statement_mut(id).and_then(Statement::command_mut) {
        command.operands.set(index, text);
    }
}

/// What an empty operand shows.
fn placeholder(spec: &OperandSpec, workspace: &Workspace) -> String {
    match spec.default {
        Some(default) => default.to_owned(),
        None if spec.required => tr!(workspace.locale, "ui-required"),
        None => String::new(),
    }
}

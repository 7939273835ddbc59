//! The selected statement as a form that names each operand in plain words.

use std::sync::Arc;

use egui::{Align, ComboBox, Label, Layout, Response, RichText, Ui, vec2};

use crate::diagnostic::StatementId;
use crate::language::{CommandKind, Operator, TransferMode, operand_letter};
use crate::model::{Document, edit};
use crate::syntax::{Block, Body, Statement};
use crate::tr;
use crate::ui::command::Command;
use crate::ui::definitions::Definitions;
use crate::ui::workspace::Workspace;
use crate::ui::{fields, problems, style, widgets};

/// The share of a row that names its field.
const CAPTION_SHARE: f32 = 0.5;
const MOST_PROBLEMS: usize = 5;

type Subject<'a> = (StatementId, &'a Statement);

pub fn show(ui: &mut Ui, workspace: &mut Workspace, definitions: &mut Definitions) {
    let selected = workspace.editor.selected().and_then(|id| workspace.document().entry(id));
    let Some((id, statement)) = selected.map(|entry| (entry.id, Arc::clone(&entry.statement))) else {
        return match workspace.editor.selection().len() {
            0 => whole_model(ui, workspace, definitions),
            count => several(ui, workspace, count),
        };
    };
    let subject = (id, &*statement);
    ui.push_id(id, |ui| {
        heading(ui, workspace, &statement);
        match &statement.body {
            Body::Block(block) => block_form(ui, workspace, subject, block),
            Body::Command(command) => command_form(ui, workspace, subject, command.kind, definitions),
            Body::Procedure(_) => definitions.edit_button(ui, workspace, subject),
            Body::Comment(_) | Body::Unparsed { .. } | Body::Blank => {
                _ = ui.weak(tr!(workspace.locale, "ui-edit-in-listing"))
            }
        }
        let known = workspace.problems();
        let own = known.iter().filter(|problem| problems::statement_of(problem) == Some(id));
        for problem in own.take(MOST_PROBLEMS) {
            problems::card(ui, workspace, problem);
        }
        if statement.block().is_some() {
            ui.add_space(4.0);
            label_row(ui, workspace, subject, "ui-label");
            comment_row(ui, workspace, subject);
            title_row(ui, workspace, id);
        }
    });
}

fn whole_model(ui: &mut Ui, workspace: &mut Workspace, definitions: &mut Definitions) {
    let is_empty = workspace.editor.diagram().nodes().is_empty();
    ui.add(Label::new(RichText::new(workspace.name()).heading()).truncate());
    let key = if is_empty { "ui-inspector-empty" } else { "ui-inspector-unselected" };
    ui.weak(tr!(workspace.locale, key));
    definitions.run_table(ui, workspace);
}

fn several(ui: &mut Ui, workspace: &mut Workspace, count: usize) {
    ui.heading(tr!(workspace.locale, "ui-inspector-several", count = count));
    ui.horizontal_wrapped(|ui| {
        for command in [Command::Tidy, Command::Duplicate, Command::Delete] {
            let text = command.text(workspace.locale);
            if widgets::worded_button(ui, command.icon().unwrap_or_default(), &text).clicked() {
                workspace.send(command);
            }
        }
    });
}

fn heading(ui: &mut Ui, workspace: &mut Workspace, statement: &Statement) {
    let (locale, theme) = (workspace.locale, workspace.theme());
    let (title, colour, summary) = match &statement.body {
        Body::Block(block) => (block.kind.word().into(), theme.block(block.kind).line, block.kind.summary_key()),
        Body::Command(command) => (command.kind.word().into(), theme.text, command.kind.summary_key()),
        Body::Procedure(_) => ("PLUS".into(), theme.text, "ui-procedure-summary".into()),
        Body::Comment(_) | Body::Blank => (tr!(locale, "ui-comment"), theme.text, "ui-comment-summary".into()),
        Body::Unparsed { .. } => (tr!(locale, "ui-unread-line"), theme.error, "ui-unread-line-summary".into()),
    };
    ui.horizontal(|ui| {
        ui.label(RichText::new(title).heading().color(style::color(colour)));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if statement.verb().is_some() {
                widgets::command_button(ui, workspace, Command::BlockHelp);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(tr!(locale, summary)).weak()).truncate());
            });
        });
    });
    ui.add_space(2.0);
}

/// A caption, and beside it the control that `field` adds in the width that it is given.
fn row(
    ui: &mut Ui,
    letter: Option<char>,
    caption: &str,
    hint: &str,
    field: impl FnOnce(&mut Ui, f32) -> Response,
) -> Response {
    let caption_width = (ui.available_width() * CAPTION_SHARE).floor();
    let shown = ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(vec2(caption_width, 24.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(caption_width);
            ui.label(RichText::new(letter.unwrap_or(' ')).monospace().weak());
            ui.add(Label::new(caption).wrap()).on_hover_text(hint);
        });
        field(ui, ui.available_width())
    });
    shown.inner
}

fn block_form(ui: &mut Ui, workspace: &mut Workspace, subject: Subject, block: &Block) {
    if !block.kind.spec().operators.is_empty() {
        operator_row(ui, workspace, subject.0, block);
    }
    if let Some(mode) = block.transfer_mode() {
        transfer_mode_row(ui, workspace, subject.0, mode);
    }
    // A mode that is a word is chosen above; only a fraction is typed.
    let first = usize::from(block.transfer_mode().is_some_and(|mode| mode != TransferMode::Fractional));
    let typing_mode = ui.memory(|memory| memory.focused()) == Some(fields::operand_id(subject.0, 0, ui));
    operand_rows(ui, workspace, subject, if typing_mode { 0 } else { first });
}

fn command_form(
    ui: &mut Ui,
    workspace: &mut Workspace,
    subject: Subject,
    kind: CommandKind,
    definitions: &mut Definitions,
) {
    if kind.defines().is_some() || subject.1.label.is_some() {
        label_row(ui, workspace, subject, "ui-name");
    }
    operand_rows(ui, workspace, subject, 0);
    comment_row(ui, workspace, subject);
    if kind == CommandKind::Function {
        definitions.edit_button(ui, workspace, subject);
    }
}

fn operand_rows(ui: &mut Ui, workspace: &mut Workspace, subject: Subject, first: usize) {
    let (locale, specs) = (workspace.locale, subject.1.operand_specs());
    let given = subject.1.operands().map_or(0, |operands| operands.len());
    // One operand too many gets a row as well, so that it can be removed.
    for index in (first..specs.len()).chain(given.checked_sub(1).filter(|last| *last >= specs.len())) {
        let (name, hint) = match specs.get(index) {
            Some(spec) => (tr!(locale, spec.name_key()), tr!(locale, spec.hint_key())),
            None => (tr!(locale, "ui-surplus-operand"), tr!(locale, "ui-surplus-operand-hint")),
        };
        let field = |ui: &mut Ui, width| fields::operand(ui, workspace, subject, index, width, &name);
        row(ui, Some(operand_letter(index)), &name, &hint, field);
    }
}

/// A list to pick from. Returns the item that was just picked.
fn choice_row<T: Copy + PartialEq>(
    ui: &mut Ui,
    caption: &str,
    current: T,
    items: &[T],
    text: impl Fn(T) -> String,
) -> Option<T> {
    let mut picked = current;
    row(ui, None, caption, caption, |ui, width| {
        let list = ComboBox::from_id_salt(caption).width(width).truncate().selected_text(text(current));
        let shown = list.show_ui(ui, |ui| {
            widgets::menu_spacing(ui);
            for item in items {
                ui.selectable_value(&mut picked, *item, text(*item));
            }
        });
        shown.response.on_hover_text(text(current)).accessible_name(caption)
    });
    (picked != current).then_some(picked)
}

fn operator_row(ui: &mut Ui, workspace: &mut Workspace, id: StatementId, block: &Block) {
    let (locale, spec) = (workspace.locale, block.kind.spec());
    let none = (!spec.needs_operator).then_some(None);
    let items: Vec<Option<Operator>> = none.into_iter().chain(spec.operators.iter().copied().map(Some)).collect();
    let text = |item: Option<Operator>| match item {
        Some(operator) => format!("{}  {}", operator.word(), tr!(locale, operator.name_key())),
        None => tr!(locale, "ui-no-operator"),
    };
    if let Some(operator) = choice_row(ui, &tr!(locale, "ui-operator"), block.operator, &items, text) {
        workspace.editor.edit(|document| edit::change_block(document, id, |block| block.operator = operator));
    }
}

fn transfer_mode_row(ui: &mut Ui, workspace: &mut Workspace, id: StatementId, mode: TransferMode) {
    let locale = workspace.locale;
    let items: Vec<TransferMode> = <TransferMode as strum::IntoEnumIterator>::iter().collect();
    let text = |mode: TransferMode| {
        format!("{}  {}", mode.word().unwrap_or_default(), tr!(locale, mode.name_key())).trim().to_owned()
    };
    if let Some(mode) = choice_row(ui, &tr!(locale, "ui-transfer-mode"), mode, &items, text) {
        workspace.editor.edit(|document| fields::set_operand(document, id, 0, mode.word().unwrap_or("0.5")));
    }
}

fn label_row(ui: &mut Ui, workspace: &mut Workspace, subject: Subject, key: &'static str) {
    let (name, hint) = (tr!(workspace.locale, key), tr!(workspace.locale, "ui-label-hint"));
    row(ui, None, &name, &hint, |ui, width| fields::label(ui, workspace, subject, width, &name));
}

fn words_row(
    ui: &mut Ui,
    workspace: &mut Workspace,
    keys: [&'static str; 2],
    current: &str,
    change: impl FnOnce(&mut Document, &str),
) {
    let [name, hint] = keys.map(|key| tr!(workspace.locale, key));
    let id = ui.scope_id().with(keys[0]);
    row(ui, None, &name, &hint, |ui, width| {
        let control = |ui: &mut Ui, _: &Workspace, text: &mut String| ui.add(fields::prose(text, id, width));
        let change = |document: &mut Document, text: &str| {
            change(document, text.trim());
            Ok(())
        };
        fields::bound(ui, workspace, id, current, control, change).accessible_name(&name)
    });
}

fn comment_row(ui: &mut Ui, workspace: &mut Workspace, (id, statement): Subject) {
    let current = statement.comment.as_deref().unwrap_or_default();
    words_row(ui, workspace, ["ui-comment", "ui-comment-hint"], current, |document, text| {
        if let Some(statement) = document.statement_mut(id) {
            statement.comment = (!text.is_empty()).then(|| text.to_owned());
        }
    });
}

fn title_row(ui: &mut Ui, workspace: &mut Workspace, id: StatementId) {
    let frame = workspace.editor.diagram().frame_of(id);
    let current = frame.and_then(|frame| frame.title.clone()).unwrap_or_default();
    let change = |document: &mut Document, text: &str| edit::set_title(document, id, text);
    words_row(ui, workspace, ["ui-segment-title", "ui-segment-title-hint"], &current, change);
}

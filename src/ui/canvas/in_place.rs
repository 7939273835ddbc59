//! Editing a block where it stands: a field for its label, its operator, each operand and its comment.

use egui::{Id, Key, Label, Modifiers, RichText, TextEdit, Ui, vec2};

use super::gesture::Gesture;
use super::keys::take_key;
use super::operand_field::problem_at;
use super::picker::floating;
use super::{Camera, Canvas, OperandField};
use crate::diagnostic::{Field, Message, StatementId};
use crate::language::{OperandSpec, operand_letter};
use crate::layout::{self, Font};
use crate::model::edit;
use crate::syntax::{Block, Statement, split_outside_parentheses};
use crate::ui::notices::Notice;
use crate::ui::widgets::select_text;
use crate::ui::workspace::Workspace;
use crate::ui::{problems, style};
use crate::{message, tr};

const LEAST_WIDTH: f32 = 340.0;
const MOST_WIDTH: f32 = 640.0;

/// One of the fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Slot {
    Label,
    Operator,
    Operand(usize),
    Comment,
}

impl Slot {
    fn id(self) -> Id {
        Id::unique(("edit in place", self))
    }

    fn field(self) -> Field {
        match self {
            Self::Label => Field::Label,
            Self::Operator => Field::Operator,
            Self::Operand(index) => Field::Operand(index),
            Self::Comment => Field::Whole,
        }
    }
}

pub(super) struct InPlace {
    id: StatementId,
    original: Statement,
    /// The block as last typed in a form that can be read.
    block: Block,
    label: String,
    operator: String,
    operands: Vec<String>,
    comment: String,
    focus: Slot,
    /// Set when the focus has yet to be given: whether the field's text is then selected.
    entering: Option<bool>,
    /// Why what is typed cannot be taken.
    fault: Option<Message>,
}

impl Canvas {
    pub(super) fn edit_in_place(&mut self, id: StatementId, slot: Slot, workspace: &mut Workspace) {
        self.finish(workspace);
        let Some(original) = workspace.document().statement(id).cloned() else { return };
        let Some(block) = original.block().cloned() else { return };
        let mut editing = InPlace {
            id,
            label: original.label.clone().unwrap_or_default(),
            operator: block.operator.map_or_default(|operator| operator.word().to_owned()),
            operands: block.operands.iter().map(str::to_owned).collect(),
            comment: original.comment.clone().unwrap_or_default(),
            focus: slot,
            entering: Some(true),
            fault: None,
            original,
            block,
        };
        if slot == Slot::Operand(0) && editing.block.kind.spec().needs_operator {
            editing.focus = Slot::Operator;
        } else if !editing.slots().contains(&slot) {
            editing.focus = Slot::Label;
        }
        workspace.editor.select([id]);
        self.reveal(&[id], workspace);
        self.begin(Gesture::Editing(Box::new(editing)), workspace);
    }

    /// Begins editing with `typed` in place of operand A.
    pub(super) fn type_over_operands(&mut self, id: StatementId, typed: &str, workspace: &mut Workspace) {
        self.edit_in_place(id, Slot::Operand(0), workspace);
        if let Gesture::Editing(editing) = &mut self.gesture
            && editing.focus == Slot::Operand(0)
        {
            typed.clone_into(editing.text(Slot::Operand(0)));
            editing.entering = Some(false);
            editing.spill_over();
            editing.preview(workspace);
        }
    }
}

impl InPlace {
    fn specs(&self) -> &'static [OperandSpec] {
        self.block.operand_specs()
    }

    /// In the order of Tab.
    fn slots(&self) -> Vec<Slot> {
        let given = self.operands.iter().rposition(|operand| !operand.is_empty()).map_or(0, |last| last + 1);
        let operator = (!self.block.kind.spec().operators.is_empty()).then_some(Slot::Operator);
        let operands = (0..self.specs().len().max(given)).map(Slot::Operand);
        [Slot::Label].into_iter().chain(operator).chain(operands).chain([Slot::Comment]).collect()
    }

    fn text(&mut self, slot: Slot) -> &mut String {
        match slot {
            Slot::Label => &mut self.label,
            Slot::Operator => &mut self.operator,
            Slot::Comment => &mut self.comment,
            Slot::Operand(index) => {
                self.operands.resize(self.operands.len().max(index + 1), String::new());
                &mut self.operands[index]
            }
        }
    }

    /// Returns whether it is done.
    pub(super) fn show(&mut self, ui: &Ui, workspace: &mut Workspace, camera: Camera) -> bool {
        let Some(node) = workspace.editor.diagram().node(self.id) else { return true };
        let corner = camera.to_screen(node.position) - vec2(150.0, 26.0);
        let is_choosing = OperandField::is_choosing(ui, self.focus.id());
        let enter = !is_choosing && take_key(ui, Modifiers::NONE, Key::Enter);
        let forward = !is_choosing && take_key(ui, Modifiers::NONE, Key::Tab);
        let step = isize::from(forward) - isize::from(take_key(ui, Modifiers::SHIFT, Key::Tab));

        if floating(ui, Id::unique("edit in place"), corner, |ui| self.show_fields(ui, workspace)) {
            self.spill_over();
            self.preview(workspace);
            ui.request_repaint();
        }
        let slots = self.slots();
        let index = slots.iter().position(|slot| *slot == self.focus);
        if step != 0 || index.is_none() {
            self.focus = slots[(index.unwrap_or(0) as isize + step).rem_euclid(slots.len() as isize) as usize];
            self.entering = Some(true);
            ui.request_repaint();
        }
        if enter && self.fault.is_none() {
            self.fault = self.set_label(workspace).err();
            return self.fault.is_none();
        }
        false
    }

    /// Returns whether any of them changed.
    fn show_fields(&mut self, ui: &mut Ui, workspace: &Workspace) -> bool {
        let (locale, slots) = (workspace.locale, self.slots());
        let clicked = slots.iter().find(|slot| ui.memory(|memory| memory.has_focus(slot.id())));
        match self.entering.take() {
            Some(selects) => select_text(ui, self.focus.id(), self.text(self.focus), selects),
            None => self.focus = clicked.copied().unwrap_or(self.focus),
        }
        ui.memory_mut(|memory| memory.request_focus(self.focus.id()));

        let verb = self.block.kind.word();
        let in_line = &slots[..slots.len() - 1];
        let widths: Vec<f32> = in_line.iter().map(|slot| field_width(*slot, self.text(*slot))).collect();
        let needed = widths.iter().map(|width| width + 4.0).sum::<f32>() + Font::Bold.width(verb, 13.0) + 16.0;
        ui.set_width(needed.clamp(LEAST_WIDTH, MOST_WIDTH));
        ui.add(Label::new(style::semibold(self.caption(workspace)).size(11.5).weak()).truncate());
        let mut is_changed = false;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (slot, width) in in_line.iter().zip(widths) {
                let (name, hint) = match slot {
                    Slot::Operand(index) => (
                        tr!(locale, "canvas-field-operand", letter = operand_letter(*index)),
                        operand_letter(*index).into(),
                    ),
                    Slot::Operator => (tr!(locale, "canvas-field-operator"), String::new()),
                    _ => (tr!(locale, "ui-label"), tr!(locale, "ui-label").to_lowercase()),
                };
                let field = OperandField::new(slot.id(), (self.id, slot.field()), self.text(*slot));
                is_changed |= field.width(width).hint(hint).name(name).show(ui, workspace).changed();
                if *slot == Slot::Label {
                    ui.label(style::semibold(verb).color(style::color(workspace.theme().block(self.block.kind).line)));
                }
            }
        });
        let name = tr!(locale, "ui-comment");
        let comment = TextEdit::singleline(&mut self.comment).id(Slot::Comment.id()).hint_text(name.to_lowercase());
        is_changed |=
            ui.add(comment.desired_width(f32::INFINITY).margin(vec2(6.0, 4.0))).accessible_name(name).changed();
        self.show_advice(ui, workspace);
        is_changed
    }

    /// What the field with the keyboard is for.
    fn caption(&self, workspace: &Workspace) -> String {
        let locale = workspace.locale;
        match self.focus {
            Slot::Label => tr!(locale, "ui-label"),
            Slot::Comment => tr!(locale, "ui-comment"),
            Slot::Operator => {
                tr!(locale, self.block.operator.map_or("canvas-field-operator".into(), |operator| operator.name_key()))
            }
            Slot::Operand(index) => match self.specs().get(index) {
                Some(spec) => format!("{} · {}", operand_letter(index), tr!(locale, spec.name_key())),
                None => tr!(locale, "canvas-field-operand", letter = operand_letter(index)),
            },
        }
    }

    fn show_advice(&self, ui: &mut Ui, workspace: &Workspace) {
        let locale = workspace.locale;
        let problem = problem_at(workspace, (self.id, self.focus.field()));
        let advice = match (&self.fault, problem) {
            (Some(fault), _) => RichText::new(locale.text(fault)).color(ui.visuals().error_fg_color),
            (None, Some(problem)) => RichText::new(locale.text(&problem.message)).color(problems::mark(ui, &problem).1),
            (None, None) => RichText::new(tr!(locale, "canvas-edit-keys")).weak(),
        };
        ui.add(Label::new(advice.size(11.0)).wrap());
    }

    /// A space after the operator, or a comma after an operand, goes on to the next field as it would in a listing.
    fn spill_over(&mut self) {
        if self.focus == Slot::Operator
            && let Some((operator, rest)) = self.operator.clone().trim_start().split_once(' ')
        {
            operator.clone_into(&mut self.operator);
            self.go_on_with(0, rest);
        }
        if let Slot::Operand(first) = self.focus {
            let typed = self.text(self.focus).clone();
            let parts = split_outside_parentheses(&typed, ',');
            if parts.len() > 1 && first + parts.len() <= self.block.kind.spec().operands.len() {
                parts
                    .iter()
                    .enumerate()
                    .for_each(|(nth, part)| (*part).clone_into(self.text(Slot::Operand(first + nth))));
                self.go_on_with(first + parts.len() - 1, parts[parts.len() - 1]);
            }
        }
    }

    fn go_on_with(&mut self, operand: usize, typed: &str) {
        self.focus = Slot::Operand(operand);
        self.entering = Some(typed.is_empty());
        let former = self.block.operands.get(operand).to_owned();
        *self.text(self.focus) = if typed.is_empty() { former } else { typed.to_owned() };
    }

    /// Puts what is typed into the document, so that the listing and the checks follow each key.
    fn preview(&mut self, workspace: &mut Workspace) {
        match self.typed_statement() {
            Ok(statement) => {
                statement.block().into_iter().for_each(|block| self.block.clone_from(block));
                self.fault = None;
                workspace.editor.edit_in_gesture(|document| {
                    if let Some(present) = document.statement_mut(self.id) {
                        *present = Statement { label: present.label.take(), ..statement };
                    }
                });
            }
            Err(fault) => self.fault = Some(fault),
        }
    }

    fn typed_statement(&self) -> Result<Statement, Message> {
        let (operators, typed) = (self.block.kind.spec().operators, self.operator.trim());
        let operator =
            operators.iter().copied().find(|it| it.word().eq_ignore_ascii_case(typed) || it.sign() == Some(typed));
        if operator.is_none() && !typed.is_empty() {
            let words: Vec<&str> = operators.iter().map(|operator| operator.word()).collect();
            return Err(message!("canvas-unknown-operator", operators = words.join(", ")));
        }
        let operands = self.operands.iter().map(|operand| operand.trim()).collect();
        edit::retype_block(&self.original, Block { operator, operands, ..self.block.clone() }, &self.comment)
    }

    /// The label waits for the end, as each half-typed name would be a renaming.
    fn set_label(&self, workspace: &mut Workspace) -> Result<(), Message> {
        workspace.editor.edit_in_gesture(|document| edit::set_label(document, self.id, &self.label))
    }

    /// Keeps what can be kept, and says what could not.
    pub(super) fn leave(self, workspace: &mut Workspace) {
        if let Some(fault) = self.set_label(workspace).err().or(self.fault) {
            workspace.notify(Notice::error(fault));
        }
        if workspace.document().statement(self.id) != Some(&self.original) {
            workspace.editor.edit_in_gesture(|document| layout::make_room(document, &[self.id]));
            workspace.editor.finish_beside(self.id);
        }
    }
}

fn field_width(slot: Slot, text: &str) -> f32 {
    let least = if slot == Slot::Label { 64.0 } else { 48.0 };
    (Font::Mono.width(text, 12.5) + 24.0).clamp(least, 320.0)
}

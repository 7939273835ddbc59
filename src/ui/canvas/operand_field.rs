//! The one field in which operands are typed, on the canvas and in the inspector.

use egui::text::{CCursor, CCursorRange};
use egui::{
    Area, Frame, Id, Key, LayerId, Modifiers, Order, Response, Stroke, StrokeKind, TextEdit, TextStyle, Ui, vec2,
};

use super::keys::take_key;
use super::picker::{Row, cursor_byte, show_rows, stepped, take_step};
use crate::checks::completion::{self, Completion};
use crate::diagnostic::{Diagnostic, Field, StatementId};
use crate::ui::problems;
use crate::ui::workspace::Workspace;

const LIST_WIDTH: f32 = 300.0;

/// A text field that offers completions, and is outlined while the checks find fault with its place.
///
/// No completion is chosen until an arrow key picks one, so Enter and Tab never replace a new name by an old one.
pub struct OperandField<'a> {
    id: Id,
    place: (StatementId, Field),
    text: &'a mut String,
    width: f32,
    hint: String,
    name: String,
}

#[derive(Clone, Default)]
struct Offers {
    rows: Vec<Row<Completion>>,
    highlight: Option<usize>,
    /// When they were last shown: a field that has vanished meanwhile, as on Escape, starts afresh.
    pass: u64,
}

impl Offers {
    fn load(ui: &Ui, id: Id) -> Self {
        let kept = ui.data(|data| data.get_temp::<Self>(id));
        kept.filter(|offers| offers.pass + 1 >= ui.cumulative_pass_nr()).unwrap_or_default()
    }
}

/// The gravest problem of one field.
pub(super) fn problem_at(workspace: &Workspace, (statement, field): (StatementId, Field)) -> Option<Diagnostic> {
    let problems = workspace.problems();
    let mut diagnostics = problems.iter().map(|problem| &problem.diagnostic);
    diagnostics.find(|it| it.place.as_ref().is_some_and(|at| at.statement == statement && at.field == field)).cloned()
}

impl<'a> OperandField<'a> {
    pub fn new(id: Id, place: (StatementId, Field), text: &'a mut String) -> Self {
        Self { id, place, text, width: f32::INFINITY, hint: String::new(), name: String::new() }
    }

    pub fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// What it shows while it is empty.
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: hint.into(), ..self }
    }

    /// Its accessible name.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Whether Enter and Tab would take a completion in this field.
    pub(super) fn is_choosing(ui: &Ui, id: Id) -> bool {
        Offers::load(ui, id).highlight.is_some()
    }

    /// The response has changed also when a completion was taken.
    pub fn show(self, ui: &mut Ui, workspace: &Workspace) -> Response {
        let Self { id, place, text, .. } = self;
        let mut offers = Offers::load(ui, id);
        ui.data_mut(|data| data.remove::<Offers>(id));
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let step = if has_focus { take_step(ui) } else { 0 };
        let accepts = || [Key::Enter, Key::Tab].into_iter().any(|key| take_key(ui, Modifiers::NONE, key));
        let mut chosen = offers.highlight.filter(|_| has_focus && accepts());

        let field = TextEdit::singleline(text).id(id).font(TextStyle::Monospace).hint_text(self.hint);
        let mut output = field.desired_width(self.width).margin(vec2(6.0, 4.0)).show(ui);
        let mut response = output.response.response.clone().accessible_name(self.name);
        if let Some(problem) = problem_at(workspace, place) {
            let stroke = Stroke::new(1.5, problems::mark(ui, &problem).1);
            ui.painter().rect_stroke(
                response.rect,
                ui.visuals().widgets.inactive.corner_radius,
                stroke,
                StrokeKind::Inside,
            );
        }

        if response.changed() || (step != 0 && offers.rows.is_empty()) {
            let is_wanted = step != 0 || !text.is_empty();
            let rows = is_wanted.then(|| complete(workspace, place, text, cursor_byte(&output, text)));
            (offers, chosen) = (Offers { rows: rows.unwrap_or_default(), ..Offers::default() }, None);
        }
        offers.highlight = stepped(offers.highlight, step, offers.rows.len());
        let layer = LayerId::new(Order::Tooltip, id.with("offers"));
        // A click on the list takes the keyboard from the field before the list hears of it.
        let is_pointed_at = ui.pointer_interact_pos().and_then(|at| ui.layer_id_at(at)) == Some(layer);
        if offers.rows.is_empty() || !(response.has_focus() || is_pointed_at) {
            return response;
        }
        let area = Area::new(layer.id).order(layer.order).fixed_pos(response.rect.left_bottom() + vec2(0.0, 3.0));
        area.fade_in(false).show(ui, |ui| {
            Frame::menu(ui.style()).show(ui, |ui| {
                ui.set_width(LIST_WIDTH);
                chosen = chosen.or(show_rows(ui, workspace.theme(), &offers.rows, offers.highlight, step != 0));
            })
        });
        let offer = chosen.and_then(|index| offers.rows.get(index)).map(|row| &row.choice);
        match offer.filter(|offer| text.get(offer.range.clone()).is_some()) {
            Some(offer) => {
                text.replace_range(offer.range.clone(), &offer.text);
                let cursor = CCursor::new(text[..offer.range.start + offer.text.len()].chars().count());
                output.state.cursor.set_char_range(Some(CCursorRange::one(cursor)));
                output.state.store(ui, id);
                response.request_focus();
                response.mark_changed();
                ui.request_repaint();
            }
            None => {
                offers.pass = ui.cumulative_pass_nr();
                ui.data_mut(|data| data.insert_temp(id, offers));
            }
        }
        response
    }
}

fn complete(
    workspace: &Workspace,
    (id, field): (StatementId, Field),
    text: &str,
    cursor: usize,
) -> Vec<Row<Completion>> {
    let document = workspace.document();
    let offers =
        document.statement(id).map(|statement| completion::in_operand(document, statement, field, text, cursor));
    let row = |offer: Completion| Row {
        emblem: None,
        title: offer.text.clone(),
        detail: workspace.locale.text(&offer.detail),
        choice: offer,
    };
    offers.into_iter().flatten().map(row).collect()
}

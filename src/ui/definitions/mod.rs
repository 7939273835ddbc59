//! The statements that are not blocks, as tables: definitions by kind, procedures, and the commands of the run.

mod columns;
mod function;
mod procedure;

use std::collections::BTreeMap;

use egui::{Align, Button, Color32, Label, Layout, Rect, RichText, TextStyle, Ui, vec2};

use crate::diagnostic::StatementId;
use crate::i18n::Locale;
use crate::language::{CommandKind, OperandSpec};
use crate::layout::Font;
use crate::model::{Document, Entry, Names, edit};
use crate::syntax::{Body, Statement, parse_statement};
use crate::tr;
use crate::ui::command::Command;
use crate::ui::settings::SideTab;
use crate::ui::workspace::Workspace;
use crate::ui::{fields, icons, style, widgets};

const ROW_HEIGHT: f32 = 24.0;
const CAPTION_HEIGHT: f32 = 14.0;
const POINTS_SHARE: f32 = 0.34;
const GAP: f32 = 4.0;
/// The share of a row that its name or verb takes.
const NAME_SHARE: f32 = 0.28;

/// What the Add menu offers: a name to make a fresh one from, and a statement that works as it is.
const NEW_DEFINITIONS: &[(&str, &str)] = &[
    ("Pool", "STORAGE 2"),
    ("Mean", "EQU 10"),
    ("Choice", "FUNCTION RN1,D2\n0.5,1/1,2"),
    ("Times", "TABLE M1,5,5,12"),
    ("Waits", "QTABLE Line,0,5,12"),
    ("Formula", "VARIABLE 0"),
    ("Formula", "FVARIABLE 0"),
    ("Condition", "BVARIABLE 1"),
    ("Grid", "MATRIX ,2,2"),
    ("", "INITIAL X$Total,0"),
    ("Level", "INTEGRATE 1"),
    ("", "INCLUDE \"part.gps\""),
];
const NEW_RUN_COMMANDS: &[&str] = &["START 100", "RESET", "CLEAR", "RMULT 1", "SHOW AC1"];

#[derive(Default)]
pub struct Definitions {
    /// The FUNCTION or procedure whose editor is open.
    editing: Option<StatementId>,
}

impl Definitions {
    pub fn perform(&mut self, command: Command) {
        if command == Command::DocumentReplaced {
            self.editing = None;
        }
    }

    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let mut kinds: BTreeMap<CommandKind, Vec<Entry>> = BTreeMap::new();
        let mut procedures = Vec::new();
        for entry in workspace.document().entries() {
            match &entry.statement.body {
                Body::Command(command) if !is_of_the_run(&entry.statement) => {
                    kinds.entry(command.kind).or_default().push(entry.clone());
                }
                Body::Procedure(_) => procedures.push(entry.clone()),
                _ => {}
            }
        }
        self.add_definition_menu(ui, workspace);
        for (kind, entries) in &kinds {
            self.kind_table(ui, workspace, *kind, entries);
        }
        if !procedures.is_empty() {
            widgets::section(ui, &tr!(workspace.locale, "ui-procedures"));
        }
        for entry in &procedures {
            self.procedure_row(ui, workspace, entry);
        }
        self.run_table(ui, workspace);
    }

    /// The commands of the run in their order, START with the run's length among them.
    pub fn run_table(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let locale = workspace.locale;
        let entries = workspace.document().entries().iter();
        let commands: Vec<Entry> = entries.filter(|entry| is_of_the_run(&entry.statement)).cloned().collect();
        widgets::section(ui, &tr!(locale, "ui-run-commands"));
        for entry in &commands {
            let Some(command) = entry.statement.command() else { continue };
            let operands = shown_operands(command.kind, std::slice::from_ref(entry));
            table_row(ui, workspace, entry, |ui, workspace, width| {
                let verb = style::semibold(command.kind.word());
                cell(ui, width * NAME_SHARE, verb).on_hover_text(tr!(locale, command.kind.help_key()));
                operand_cells(ui, workspace, entry, &operands, width * (1.0 - NAME_SHARE));
            });
        }
        let has_start = commands.iter().any(|entry| entry.statement.verb() == Some(CommandKind::Start.word()));
        ui.label(RichText::new(tr!(locale, if has_start { "ui-start-hint" } else { "ui-no-start" })).small().weak());
        widgets::add_menu(ui, &tr!(locale, "ui-add-command"), |ui| {
            for text in NEW_RUN_COMMANDS {
                add_item(ui, workspace, "", text);
            }
        });
    }

    /// Opens the editor of a FUNCTION or a procedure.
    pub fn edit_button(&mut self, ui: &mut Ui, workspace: &Workspace, (id, statement): (StatementId, &Statement)) {
        let name =
            tr!(workspace.locale, if statement.command().is_some() { "ui-edit-points" } else { "ui-edit-procedure" });
        if widgets::worded_button(ui, icons::EDIT, &name).clicked() {
            self.editing = Some(id);
        }
    }

    pub fn dialogs(&mut self, ctx: &egui::Context, workspace: &mut Workspace) {
        let entry = self.editing.and_then(|id| workspace.document().entry(id)).cloned();
        let stays_open = entry.is_some_and(|entry| match &entry.statement.body {
            Body::Procedure(text) => procedure::show(ctx, workspace, entry.id, text),
            Body::Command(command) if command.kind == CommandKind::Function => {
                function::show(ctx, workspace, &entry, command)
            }
            _ => false,
        });
        if !stays_open {
            self.editing = None;
        }
    }

    fn add_definition_menu(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        widgets::add_menu(ui, &tr!(workspace.locale, "ui-add-definition"), |ui| {
            for (name, text) in NEW_DEFINITIONS {
                if let Some(id) = add_item(ui, workspace, name, text) {
                    self.editing = Some(id);
                }
            }
            if menu_item(ui, "PROCEDURE", tr!(workspace.locale, "ui-procedure-summary")) {
                self.editing = Some(workspace.editor.edit(|document| {
                    let name = Names::of(document).fresh("Compute");
                    let text = format!("PROCEDURE {name}(Argument) BEGIN\n    RETURN (Argument);\nEND;");
                    edit::add_command(document, Body::Procedure(text).into())
                }));
            }
        });
    }

    fn kind_table(&mut self, ui: &mut Ui, workspace: &mut Workspace, kind: CommandKind, entries: &[Entry]) {
        let locale = workspace.locale;
        widgets::section(ui, kind.word());
        let is_function = kind == CommandKind::Function;
        // The type and the number of points are set in the function's editor.
        let operands = if is_function { vec![0] } else { shown_operands(kind, entries) };
        let longest = entries.iter().filter_map(|entry| entry.statement.label.as_deref()).max_by_key(|name| name.len());
        let wanted = (Font::Mono.width(longest.unwrap_or_default(), 12.5) + 20.0) / (ui.available_width() - ROW_HEIGHT);
        let most = if operands.len() == 1 && !is_function { 0.55 } else { 0.36 };
        let name_share = if kind.defines().is_some() { wanted.max(NAME_SHARE).min(most) } else { 0.0 };
        let operand_share = if is_function { 1.0 - name_share - POINTS_SHARE } else { 1.0 - name_share };
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing = vec2(GAP, 0.0);
            let width = ui.available_width() - ROW_HEIGHT;
            if name_share > 0.0 {
                caption(ui, width * name_share, &tr!(locale, "ui-name"));
            }
            for (index, width) in columns(&operands, width * operand_share) {
                let spec = &kind.operands()[index];
                caption(ui, width, &tr!(locale, spec.name_key())).on_hover_text(explanation(spec, locale));
            }
        });
        for entry in entries {
            table_row(ui, workspace, entry, |ui, workspace, width| {
                if name_share > 0.0 {
                    let name = tr!(locale, "ui-name-of", verb = kind.word());
                    let field =
                        fields::label(ui, workspace, (entry.id, &entry.statement), width * name_share - GAP, &name);
                    if let Some(label) = entry.statement.label.as_ref().filter(|_| !field.has_focus()) {
                        field.on_hover_text(label);
                    }
                }
                operand_cells(ui, workspace, entry, &operands, width * operand_share);
                if let Some(command) = entry.statement.command().filter(|_| is_function) {
                    let size = vec2(width * POINTS_SHARE - GAP, ROW_HEIGHT);
                    let text = format!("{}  {}", icons::PLOT, tr!(locale, "ui-points", count = command.points.len()));
                    let button = ui.add_sized(size, Button::new(text).truncate());
                    if button.accessible_name(tr!(locale, "ui-edit-points")).clicked() {
                        self.editing = Some(entry.id);
                    }
                }
            });
        }
    }

    fn procedure_row(&mut self, ui: &mut Ui, workspace: &mut Workspace, entry: &Entry) {
        let Body::Procedure(text) = &entry.statement.body else { return };
        table_row(ui, workspace, entry, |ui, workspace, width| {
            let heading = text.split(['(', '\n']).next().unwrap_or_default().trim();
            let button = Button::new(RichText::new(heading).monospace()).right_text(icons::EDIT).truncate();
            if ui
                .add_sized([width - GAP, ROW_HEIGHT], button)
                .accessible_name(tr!(workspace.locale, "ui-edit-procedure"))
                .clicked()
            {
                self.editing = Some(entry.id);
            }
        });
    }
}

fn is_of_the_run(statement: &Statement) -> bool {
    let prepares =
        |kind: CommandKind| kind.defines().is_some() || matches!(kind, CommandKind::Initial | CommandKind::Include);
    statement.command().is_some_and(|command| !prepares(command.kind))
}

/// The operands that get a column: those that are usual, and those that some entry gives.
fn shown_operands(kind: CommandKind, entries: &[Entry]) -> Vec<usize> {
    let given =
        |index| entries.iter().filter_map(|entry| entry.statement.operands()).any(|all| !all.get(index).is_empty());
    let usual =
        |index, spec: &OperandSpec| spec.required || spec.default.is_some() || (index == 0 && spec.role != "unused");
    let specs = kind.operands().iter().enumerate();
    specs.filter(|(index, spec)| usual(*index, spec) || given(*index)).map(|(index, _)| index).collect()
}

/// One statement: `cells` fills the width that it is given, and a button that removes the statement follows.
fn table_row(ui: &mut Ui, workspace: &mut Workspace, entry: &Entry, cells: impl FnOnce(&mut Ui, &mut Workspace, f32)) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    // Rows a little out of view are kept, so that Tab can reach them.
    if !ui.clip_rect().expand(2.0 * ROW_HEIGHT).intersects(rect) {
        return;
    }
    if workspace.editor.selection().contains(&entry.id) {
        ui.painter().rect_filled(rect.expand(2.5), 7.0, style::color(workspace.theme().selection));
    }
    let row = egui::UiBuilder::new().id_salt(entry.id).max_rect(rect).layout(Layout::left_to_right(Align::Center));
    let ui = &mut ui.new_child(row);
    ui.spacing_mut().item_spacing.x = GAP;
    cells(ui, workspace, rect.width() - ROW_HEIGHT);
    let corner = Rect::from_min_max(rect.right_top() - vec2(ROW_HEIGHT, 0.0), rect.max);
    let name = entry.statement.label.as_deref().or(entry.statement.verb()).unwrap_or("PLUS");
    let name = tr!(workspace.locale, "ui-remove", name = name);
    if widgets::icon_button(&mut ui.new_child(egui::UiBuilder::new().max_rect(corner)), icons::DELETE, &name).clicked()
    {
        workspace.editor.edit(|document: &mut Document| document.remove(entry.id));
    }
}

/// Text in a column of a table.
fn cell(ui: &mut Ui, width: f32, text: RichText) -> egui::Response {
    let size = vec2((width - GAP).max(0.0), CAPTION_HEIGHT);
    let shown = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(size.x);
        ui.add(Label::new(text).truncate().show_tooltip_when_elided(false))
    });
    shown.inner
}

/// The heading of a column. Its first word has a line to itself if they do not all fit.
fn caption(ui: &mut Ui, width: f32, text: &str) -> egui::Response {
    let small = |text| RichText::new(text).small().weak();
    let whole =
        ui.painter().layout_no_wrap(text.to_owned(), TextStyle::Small.resolve(ui.style()), Color32::PLACEHOLDER);
    match text.split_once(' ').filter(|_| whole.size().x > width - GAP) {
        Some((first, rest)) => ui.vertical(|ui| cell(ui, width, small(first)) | cell(ui, width, small(rest))).inner,
        None => cell(ui, width, small(text)),
    }
}

/// Each operand with its width. That of a table's first is larger, as it holds a name where the others hold numbers.
fn columns(operands: &[usize], width: f32) -> impl Iterator<Item = (usize, f32)> {
    let extra = if operands.len() > 3 { 0.4 } else { 0.0 };
    let unit = width / (operands.len() as f32 + extra);
    operands.iter().map(move |&index| (index, if index == 0 { unit * (1.0 + extra) } else { unit }))
}

fn operand_cells(ui: &mut Ui, workspace: &mut Workspace, entry: &Entry, operands: &[usize], width: f32) {
    for (index, width) in columns(operands, width) {
        let (spec, locale) = (&entry.statement.operand_specs()[index], workspace.locale);
        let name = tr!(locale, spec.name_key());
        let field = fields::operand(ui, workspace, (entry.id, &entry.statement), index, width - GAP, &name);
        if !field.has_focus() {
            field.on_hover_ui(|ui| {
                if let Some(text) = entry.statement.operands().map(|all| all.get(index)).filter(|text| !text.is_empty())
                {
                    ui.monospace(text);
                }
                ui.label(explanation(spec, locale));
            });
        }
    }
}

fn explanation(spec: &OperandSpec, locale: Locale) -> String {
    format!("{}. {}", tr!(locale, spec.name_key()), tr!(locale, spec.hint_key()))
}

fn menu_item(ui: &mut Ui, verb: &str, summary: String) -> bool {
    let button = Button::new((RichText::new(format!("{verb:<10}")).monospace(), RichText::new(summary).weak()));
    ui.add(button).accessible_name(verb).clicked()
}

/// A menu item that adds the command `text`, labelled with a fresh form of `name` unless that is empty.
fn add_item(ui: &mut Ui, workspace: &mut Workspace, name: &str, text: &str) -> Option<StatementId> {
    let kind = CommandKind::from_word(text.split(' ').next()?)?;
    menu_item(ui, kind.word(), tr!(workspace.locale, kind.summary_key())).then(|| {
        let id = workspace.editor.edit(|document| {
            let label = if name.is_empty() { String::new() } else { Names::of(document).fresh(name) };
            edit::add_command(document, parse_statement(&format!("{label} {text}")))
        });
        if workspace.settings.side_tab == SideTab::Definitions {
            workspace.editor.select([id]);
        }
        id
    })
}

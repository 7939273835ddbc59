//! The editor of a FUNCTION: a table of its points beside their plot.

use egui::{ComboBox, Event, Id, RichText, ScrollArea, Ui, vec2};
use egui_plot::{Line, Plot, Points};

use super::columns::{plain_number, read_rows};
use crate::diagnostic::StatementId;
use crate::model::{Document, Entry};
use crate::syntax::{Command, FunctionPoint, Statement};
use crate::ui::notices::Notice;
use crate::ui::workspace::Workspace;
use crate::ui::{fields, icons, keyboard, problems, style, widgets};
use crate::{message, tr};

const TYPES: [(char, &str); 5] = [
    ('C', "ui-function-c"),
    ('D', "ui-function-d"),
    ('E', "ui-function-e"),
    ('L', "ui-function-l"),
    ('M', "ui-function-m"),
];
const CELL_WIDTH: f32 = 104.0;
const ROW_HEIGHT: f32 = 24.0;

/// Returns whether the editor stays open.
pub fn show(ctx: &egui::Context, workspace: &mut Workspace, entry: &Entry, function: &Command) -> bool {
    let locale = workspace.locale;
    keyboard::send_undo_and_redo(ctx, workspace);
    take_paste(ctx, workspace, entry.id, function);
    let shown = widgets::dialog(ctx, "FUNCTION", 760.0, |ui| {
        heading_fields(ui, workspace, entry, function);
        ui.add_space(6.0);
        let height = (ctx.content_rect().height() - 330.0).clamp(90.0, 360.0);
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| points_table(ui, workspace, entry.id, function, height));
            plot(ui, workspace, function, height + 2.0 * ROW_HEIGHT);
        });
        match workspace.problems().iter().find(|problem| problems::statement_of(problem) == Some(entry.id)) {
            Some(problem) => problems::card(ui, workspace, problem),
            None => _ = ui.weak(tr!(locale, "ui-function-paste-hint")),
        }
        widgets::dialog_buttons(ui, |ui| widgets::primary_button(ui, tr!(locale, "ui-done")).clicked())
    });
    !(shown.inner || shown.should_close())
}

fn type_letter(function: &Command) -> char {
    function.operands.get(1).chars().next().map_or('D', |letter| letter.to_ascii_uppercase())
}

/// Changes the points or the type, and keeps operand B's count of points true.
fn change(document: &mut Document, id: StatementId, edit: impl FnOnce(&mut Vec<FunctionPoint>, &mut char)) {
    if let Some(function) = document.statement_mut(id).and_then(Statement::command_mut) {
        let mut letter = type_letter(function);
        edit(&mut function.points, &mut letter);
        function.operands.set(1, &format!("{letter}{}", function.points.len()));
    }
}

fn heading_fields(ui: &mut Ui, workspace: &mut Workspace, entry: &Entry, function: &Command) {
    let (locale, subject) = (workspace.locale, (entry.id, &*entry.statement));
    ui.horizontal_wrapped(|ui| {
        let name = tr!(locale, "ui-name");
        ui.weak(&name);
        fields::label(ui, workspace, subject, 120.0, &name);
        let name = tr!(locale, function.kind.operands()[0].name_key());
        ui.weak(&name);
        fields::operand(ui, workspace, subject, 0, 130.0, &name);
        let name = tr!(locale, "ui-function-type");
        ui.weak(&name);
        let current = type_letter(function);
        let text = |(letter, key): &(char, &'static str)| format!("{letter}  {}", tr!(locale, *key));
        let selected = TYPES.iter().find(|(letter, _)| *letter == current).map_or_default(text);
        let list = ComboBox::from_id_salt("type").width(250.0).selected_text(selected).show_ui(ui, |ui| {
            widgets::menu_spacing(ui);
            for choice in &TYPES {
                if ui.selectable_label(choice.0 == current, text(choice)).clicked() {
                    workspace.editor.edit(|document| change(document, entry.id, |_, letter| *letter = choice.0));
                }
            }
        });
        list.response.accessible_name(name);
    });
}

fn cell_id(row: usize, column: usize) -> Id {
    Id::unique(("function cell", row, column))
}

fn cell_of(point: &mut FunctionPoint, column: usize) -> &mut String {
    if column == 0 { &mut point.x } else { &mut point.y }
}

fn points_table(ui: &mut Ui, workspace: &mut Workspace, id: StatementId, function: &Command, height: f32) {
    let locale = workspace.locale;
    ui.set_width(2.0 * CELL_WIDTH + 84.0);
    ui.horizontal(|ui| {
        for (title, width) in [("", 28.0), ("x", CELL_WIDTH), ("y", CELL_WIDTH)] {
            ui.add_sized([width, 16.0], egui::Label::new(RichText::new(title).weak()));
        }
    });
    let rows = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false);
    rows.show_rows(ui, ROW_HEIGHT, function.points.len(), |ui, visible| {
        for row in visible {
            ui.push_id(row, |ui| ui.horizontal(|ui| point_row(ui, workspace, id, row, &function.points[row])));
        }
    });
    if widgets::worded_button(ui, icons::ADD, &tr!(locale, "ui-add-point")).clicked() {
        let last = function.points.last().cloned().unwrap_or(FunctionPoint { x: "0".into(), y: "0".into() });
        let x =
            if matches!(type_letter(function), 'L' | 'M') { (function.points.len() + 1).to_string() } else { last.x };
        workspace.editor.edit(|document| change(document, id, |points, _| points.push(FunctionPoint { x, y: last.y })));
    }
}

fn point_row(ui: &mut Ui, workspace: &mut Workspace, id: StatementId, row: usize, point: &FunctionPoint) {
    ui.add_sized([28.0, ROW_HEIGHT], egui::Label::new(RichText::new((row + 1).to_string()).small().weak()));
    for (column, (axis, current)) in [("x", &point.x), ("y", &point.y)].into_iter().enumerate() {
        let field = cell_id(row, column);
        let control = |ui: &mut Ui, _: &Workspace, text: &mut String| ui.add(fields::code(text, field, CELL_WIDTH));
        let set = |document: &mut Document, text: &str| {
            let set_cell = |point| *cell_of(point, column) = plain_number(text);
            document
                .statement_mut(id)
                .and_then(Statement::command_mut)
                .and_then(|f| f.points.get_mut(row))
                .map(set_cell);
            Ok(())
        };
        fields::bound(ui, workspace, field, current, control, set).accessible_name(format!("{axis} {}", row + 1));
    }
    if widgets::icon_button(ui, icons::DELETE, &tr!(workspace.locale, "ui-remove-point", number = row + 1)).clicked() {
        workspace
            .editor
            .edit(|document| change(document, id, |points, _| _ = (row < points.len()).then(|| points.remove(row))));
    }
}

/// Pasted rows go in from the cell that has the keyboard, or else replace all points.
fn take_paste(ctx: &egui::Context, workspace: &mut Workspace, id: StatementId, function: &Command) {
    let is_table = |text: &str| text.trim().contains(['\n', '\t']) || !ctx.text_edit_focused();
    let pasted = ctx.input(|input| input.events.iter().find(|event| matches!(event, Event::Paste(_))).cloned());
    let Some(Event::Paste(text)) = pasted.filter(|event| matches!(event, Event::Paste(text) if is_table(text))) else {
        return;
    };
    ctx.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Paste(_))));
    let focused = ctx.memory(|memory| memory.focused());
    let mut cells = (0..function.points.len()).flat_map(|row| [(row, 0), (row, 1)]);
    let start = cells.find(|(row, column)| Some(cell_id(*row, *column)) == focused);
    let rows = read_rows(&text, start.is_some());
    let widths = if start.is_some() { 1..=2 } else { 2..=2 };
    let filled = |row: &Vec<String>| row.iter().filter(|cell| !cell.is_empty()).count();
    if rows.is_empty() || !rows.iter().all(|row| widths.contains(&filled(row)) && filled(row) == filled(&rows[0])) {
        return workspace.notify(Notice::error(message!("ui-function-paste-refused")));
    }
    let (first_row, first_column) = start.map_or((0, 0), |(row, column)| (row, column.min(2 - filled(&rows[0]))));
    let put_in = |points: &mut Vec<FunctionPoint>, _: &mut char| {
        // Whole points end the table; one column leaves the other as it is.
        let kept = if filled(&rows[0]) == 2 { 0 } else { points.len() };
        points.resize(kept.max(first_row + rows.len()), FunctionPoint::default());
        for (point, row) in points[first_row..].iter_mut().zip(&rows) {
            for (column, cell) in (first_column..).zip(row.iter().filter(|cell| !cell.is_empty())) {
                cell_of(point, column).clone_from(cell);
            }
        }
    };
    workspace.editor.edit(|document| change(document, id, put_in));
}

fn plot(ui: &mut Ui, workspace: &Workspace, function: &Command, height: f32) {
    let number = |text: &str| text.parse::<f64>().ok().filter(|number| number.abs() < 1e30);
    let points: Vec<[f64; 2]> =
        function.points.iter().filter_map(|point| Some([number(&point.x)?, number(&point.y)?])).collect();
    let is_random = function.operands.get(0).to_uppercase().starts_with("RN");
    let line: Vec<[f64; 2]> = match type_letter(function) {
        'C' => points.clone(),
        // Each y holds from the x before up to its own.
        'D' | 'E' => {
            let first = points.first().map(|[x, _]| if is_random { x.min(0.0) } else { *x });
            let starts = first.into_iter().chain(points.iter().map(|[x, _]| *x));
            starts.zip(&points).flat_map(|(start, [x, y])| [[start, *y], [*x, *y]]).collect()
        }
        _ => Vec::new(),
    };
    let colour = style::color(workspace.theme().accent);
    let plot = Plot::new("function").height(height).min_size(vec2(60.0, 60.0)).allow_drag(false).allow_zoom(false);
    let plot = plot
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .grid_color(style::color(workspace.theme().grid));
    let shown = plot.show(ui, |plot| {
        plot.line(Line::new("", line).color(colour).width(2.0).allow_band(false));
        plot.points(Points::new("", points).color(colour).radius(3.5));
    });
    shown.response.accessible_name(tr!(workspace.locale, "ui-function-plot"));
}

//! Adding by typing: a block's name, a pattern's, or a whole line such as `adv 16,4`.

use egui::{Ui, vec2};

use super::gesture::Gesture;
use super::picker::{Picked, Picker, Row};
use super::{Camera, Canvas, Stock, one_line};
use crate::checks::completion;
use crate::editor::Spot;
use crate::geometry::Point;
use crate::model::edit::{Piece, read_typed_line};
use crate::syntax::{Body, Statement, parse_statement};
use crate::ui::notices::Notice;
use crate::ui::workspace::Workspace;
use crate::{message, tr};

#[derive(Clone)]
enum Choice {
    Stock(Stock),
    Line(Box<Statement>),
    /// The line with its last word completed.
    Completed(String),
    Faulty,
}

pub(super) struct QuickAdd {
    pub spot: Spot,
    /// Where the new block's entry is expected.
    pub at: Point,
    picker: Picker<Choice>,
}

impl Canvas {
    pub(super) fn quick_add(&mut self, spot: Spot, typed: &str, workspace: &mut Workspace) {
        self.reveal(spot.block().filter(|_| !matches!(spot, Spot::Reaching(..))).as_slice(), workspace);
        let at = match spot {
            Spot::At(at) | Spot::Reaching(_, at) => Some(at),
            _ => spot.block().and_then(|block| workspace.editor.place_under(block)),
        };
        let at = at.unwrap_or(self.camera.to_diagram(self.camera.viewport.center_top() + vec2(-130.0, 60.0)));
        self.begin(Gesture::Adding(QuickAdd { spot, at, picker: Picker::new(typed) }), workspace);
    }

    /// Adds a piece that was typed or pasted. One with no block shows nowhere on the canvas, so the user is told.
    pub(super) fn add_typed(&mut self, piece: Piece, spot: Spot, workspace: &mut Workspace) {
        if piece.document.blocks().next().is_none()
            && let Some(first) = piece.document.entries().iter().find(|entry| entry.statement.verb().is_some())
        {
            workspace.notify(Notice::info(message!("canvas-added-command", text = one_line(&first.statement))));
        }
        self.add_piece(piece, spot, workspace);
    }
}

impl QuickAdd {
    /// Returns what to add, once it is chosen.
    pub(super) fn show(&mut self, ui: &Ui, workspace: &Workspace, camera: Camera) -> Option<(Piece, Spot)> {
        let locale = workspace.locale;
        let words = [tr!(locale, "canvas-quick-add"), tr!(locale, "canvas-quick-add-hint")];
        let corner = camera.to_screen(self.at) - vec2(60.0, 0.0);
        let list = |text: &str| {
            let rows = rows(text, self.spot, workspace);
            if rows.is_empty() { vec![faulty_row(tr!(locale, "canvas-quick-add-none"))] } else { rows }
        };
        let Picked { choice, goes_on } = self.picker.show(ui, corner, workspace.theme(), words, list)?;
        let text = match choice {
            Choice::Stock(Stock::Block(kind)) if goes_on => format!("{} ", kind.word()),
            Choice::Stock(stock) => return Some((stock.piece(workspace, self.spot.block()), self.spot)),
            Choice::Line(statement) if !goes_on => return Some((Piece::from_statement(*statement), self.spot)),
            Choice::Completed(text) => text,
            Choice::Line(_) | Choice::Faulty => {
                let completed =
                    |choice: &Choice| if let Choice::Completed(text) = choice { Some(text.clone()) } else { None };
                self.picker.choices().find_map(completed).filter(|_| goes_on)?
            }
        };
        self.picker = Picker::new(&text);
        ui.request_repaint();
        None
    }
}

fn rows(text: &str, spot: Spot, workspace: &Workspace) -> Vec<Row<Choice>> {
    let locale = workspace.locale;
    let stock_row = |stock: Stock| Row {
        emblem: Some(stock.emblem()),
        title: stock.name(locale),
        detail: stock.summary(locale),
        choice: Choice::Stock(stock),
    };
    let mut rows: Vec<_> = Stock::search(text, locale).into_iter().map(stock_row).collect();
    let Some(line) = read_typed_line(text) else { return rows };
    let statement = typed_statement(&line, spot, workspace);
    if !text.trim_start().contains(char::is_whitespace) {
        rows.extend(statement.command().is_some().then(|| line_row(statement, workspace)));
        return rows;
    }
    let is_pattern = |row: &Row<Choice>| matches!(row.choice, Choice::Stock(Stock::Pattern(_)));
    let patterns = rows.into_iter().filter(is_pattern);
    [line_row(statement, workspace)].into_iter().chain(completions(text, line, workspace)).chain(patterns).collect()
}

/// A block that was given no operands gets the palette's.
fn typed_statement(line: &str, spot: Spot, workspace: &Workspace) -> Statement {
    let mut statement = parse_statement(line);
    if let Some(block) = statement.block_mut().filter(|block| block.operands.is_empty() && block.operator.is_none()) {
        let starter = Piece::starter(block.kind, workspace.document(), spot.block());
        starter.document.blocks().for_each(|(_, starter)| block.clone_from(starter));
    }
    statement
}

fn faulty_row(detail: String) -> Row<Choice> {
    Row { emblem: None, title: String::new(), detail, choice: Choice::Faulty }
}

fn line_row(statement: Statement, workspace: &Workspace) -> Row<Choice> {
    let locale = workspace.locale;
    if let Body::Unparsed { fault, .. } = &statement.body {
        return faulty_row(locale.text(&fault.message));
    }
    let names: Vec<String> = statement.operand_specs().iter().map(|spec| tr!(locale, spec.name_key())).collect();
    Row {
        emblem: statement.block().map(|block| block.kind),
        title: one_line(&statement),
        detail: names.join(", ").to_lowercase(),
        choice: if statement.verb().is_some() { Choice::Line(Box::new(statement)) } else { Choice::Faulty },
    }
}

/// Completes the end of `text`, of which `line` is the form with the verb spelt out.
fn completions(text: &str, mut line: String, workspace: &Workspace) -> Vec<Row<Choice>> {
    if text.ends_with(' ') && !line.ends_with(' ') {
        line.push(' ');
    }
    let is_in_verb = line.ends_with(' ') && !text.ends_with(' ');
    let offers = completion::in_line(workspace.document(), &line, line.len());
    let row = |offer: completion::Completion| {
        let head = text.strip_suffix(line.get(offer.range.start..)?).filter(|_| !is_in_verb)?;
        let choice = Choice::Completed(format!("{head}{}", offer.text));
        Some(Row { emblem: None, detail: workspace.locale.text(&offer.detail), title: offer.text, choice })
    };
    offers.into_iter().filter_map(row).collect()
}

//! Paints the lines of the listing that are in view, and finds the character under the pointer.

use std::ops::Range;
use std::sync::Arc;

use egui::text::CCursor;
use egui::{Align2, FontId, Galley, Pos2, Rect, Shape, Stroke, TextStyle, Ui, Vec2, pos2, vec2};

use super::buffer::{Buffer, Caret};
use super::colours::coloured;
use super::mirror::Mirror;
use crate::checks::Problem;
use crate::diagnostic::StatementId;
use crate::drawing::{Color, Theme};
use crate::model::Entry;
use crate::ui::problems::{self, statement_of};
use crate::ui::style;
use crate::ui::workspace::Workspace;

const LINE_HEIGHT: f32 = 19.0;
const MARGIN: f32 = 6.0;
/// The rest of a longer line is kept, but not shown.
const MOST_CHARACTERS_SHOWN: usize = 2000;

/// Where the text lies on the screen in one frame.
pub struct Page {
    /// The top left corner of all the text with its margins, which may be far out of view.
    origin: Pos2,
    gutter: f32,
    character_width: f32,
    font: FontId,
    theme: &'static Theme,
}

impl Page {
    pub fn new(ui: &Ui, buffer: &Buffer, theme: &'static Theme) -> Self {
        let font = TextStyle::Monospace.resolve(ui.style());
        let character_width = ui.fonts_mut(|fonts| fonts.glyph_width(&font, '0'));
        let digits = buffer.lines().len().max(10).ilog10() + 1;
        Self { origin: ui.max_rect().min, gutter: digits as f32 * 7.0 + 18.0, character_width, font, theme }
    }

    pub fn size(&self, buffer: &Buffer) -> Vec2 {
        let columns = buffer.widest().min(MOST_CHARACTERS_SHOWN) + 2;
        vec2(
            self.gutter + columns as f32 * self.character_width,
            buffer.lines().len() as f32 * LINE_HEIGHT + 2.0 * MARGIN,
        )
    }

    pub fn lines_in(&self, rect: Rect, buffer: &Buffer) -> Range<usize> {
        self.line_at(rect.top()).min(buffer.lines().len())..(self.line_at(rect.bottom()) + 1).min(buffer.lines().len())
    }

    pub fn line_at(&self, y: f32) -> usize {
        ((y - self.origin.y - MARGIN) / LINE_HEIGHT) as usize
    }

    pub fn caret_at(&self, ui: &Ui, buffer: &Buffer, point: Pos2) -> Caret {
        let line = self.line_at(point.y);
        let Some(text) = buffer.lines().get(line) else { return Caret { line, column: usize::MAX } };
        let galley = self.galley(ui, text);
        let cursor = galley.cursor_from_pos(vec2(point.x - self.origin.x - self.gutter, galley.size().y / 2.0));
        Caret { line, column: cursor.index.0 }
    }

    /// The caret as a rectangle of no width.
    pub fn caret_rect(&self, ui: &Ui, buffer: &Buffer, caret: Caret) -> Rect {
        let x = self.x(&self.galley(ui, &buffer.lines()[caret.line]), caret.column);
        Rect::from_min_size(pos2(x, self.top(caret.line)), vec2(0.0, LINE_HEIGHT))
    }

    /// What must be in view to see the caret in its surroundings.
    pub fn surroundings(&self, caret: Rect) -> Rect {
        Rect::from_min_max(caret.min - vec2(self.gutter + 40.0, LINE_HEIGHT), caret.max + vec2(16.0, LINE_HEIGHT))
    }

    pub fn paint(
        &self,
        ui: &Ui,
        mirror: &Mirror,
        workspace: &Workspace,
        mark: Option<(StatementId, Color)>,
        focused: bool,
    ) {
        let (buffer, painter, view) = (&mirror.buffer, ui.painter(), ui.clip_rect());
        let visible = self.lines_in(view, buffer);
        let problems = workspace.problems();
        let mut ids: Vec<StatementId> = visible.clone().filter_map(|line| Some(mirror.entry_at(line)?.0.id)).collect();
        ids.sort_unstable();
        let in_view = |problem: &&Problem| statement_of(problem).is_some_and(|id| ids.binary_search(&id).is_ok());
        let problems: Vec<&Problem> = problems.iter().filter(in_view).collect();
        let (start, end) = buffer.selection();
        for line in visible {
            let (text, top) = (&buffer.lines()[line], self.top(line));
            let band = |left, right| Rect::from_x_y_ranges(left..=right, top..=top + LINE_HEIGHT);
            let (entry, galley) = (mirror.entry_at(line), self.galley(ui, text));
            if entry.is_some_and(|(entry, _)| workspace.editor.selection().contains(&entry.id)) {
                let strength = if focused { 0.4 } else { 1.0 };
                let colour = style::color(self.theme.surface.mix(self.theme.selection, strength));
                painter.rect_filled(band(view.left(), view.right()), 0.0, colour);
            }
            if let Some((_, colour)) = mark.filter(|(id, _)| entry.is_some_and(|(entry, _)| entry.id == *id)) {
                painter.rect_filled(band(view.left(), view.right()), 0.0, style::color(colour).gamma_multiply(0.14));
            }
            if focused && start != end && (start.line..=end.line).contains(&line) {
                let left = self.x(&galley, if line == start.line { start.column } else { 0 });
                let right =
                    if line == end.line { self.x(&galley, end.column) } else { self.x(&galley, usize::MAX) + 5.0 };
                painter.rect_filled(band(left, right), 2.0, ui.visuals().selection.bg_fill);
            }
            let mut number_colour = style::color(self.theme.muted).gamma_multiply(0.6);
            if let Some((entry, _)) = entry.filter(|(_, first_line)| *first_line == line)
                && let Some(problem) = problems.iter().find(|problem| statement_of(problem) == Some(entry.id))
            {
                (_, number_colour) = problems::mark(ui, &problem.diagnostic);
                let [left, right] = faulty_columns(text, entry, problem).map(|column| self.x(&galley, column));
                painter.add(wave(
                    left.max(view.left()),
                    right.min(view.right()),
                    top + LINE_HEIGHT - 2.0,
                    number_colour,
                ));
            }
            let middle = top + LINE_HEIGHT / 2.0;
            let number_end = pos2(self.origin.x + self.gutter - 10.0, middle);
            painter.text(number_end, Align2::RIGHT_CENTER, line + 1, FontId::monospace(11.0), number_colour);
            painter.galley(pos2(self.origin.x + self.gutter, middle - galley.size().y / 2.0), galley, number_colour);
        }
    }

    fn top(&self, line: usize) -> f32 {
        self.origin.y + MARGIN + line as f32 * LINE_HEIGHT
    }

    fn x(&self, galley: &Galley, column: usize) -> f32 {
        self.origin.x + self.gutter + galley.pos_from_cursor(CCursor::new(column.min(MOST_CHARACTERS_SHOWN))).left()
    }

    fn galley(&self, ui: &Ui, line: &str) -> Arc<Galley> {
        let shown = line.char_indices().nth(MOST_CHARACTERS_SHOWN).map_or(line, |(end, _)| &line[..end]);
        ui.painter().layout_job(coloured(shown, &self.font, self.theme))
    }
}

/// The field at fault if it is on this line, or else all of the line.
fn faulty_columns(line: &str, entry: &Entry, problem: &Problem) -> [usize; 2] {
    let field = problem.diagnostic.place.as_ref().and_then(|place| entry.statement.find_field(line, place.field));
    let span = field.filter(|span| !span.is_empty()).unwrap_or(line.len() - line.trim_start().len()..line.len());
    [span.start, span.end].map(|byte| line.get(..byte).unwrap_or(line).chars().count())
}

fn wave(left: f32, right: f32, y: f32, colour: egui::Color32) -> Shape {
    let points = (0..=((right - left) / 2.5) as usize)
        .map(|step| pos2(left + step as f32 * 2.5, y + (step % 2) as f32 * 2.0 - 1.0));
    Shape::line(points.collect(), Stroke::new(1.0, colour))
}

//! A table of text that costs only its visible rows. It takes its full size, so several can share one scroll area.

use egui::{Align2, Color32, FontId, Rect, Response, Role, Sense, Stroke, TextStyle, Ui, WidgetInfo, pos2, vec2};

use crate::ui::icons;

const ROW_HEIGHT: f32 = 21.0;
const PADDING: f32 = 9.0;
const WIDEST_COLUMN: f32 = 420.0;
/// Columns are as wide as their widest text in so many rows, spread over the table.
const MEASURED_ROWS: usize = 60;

pub struct Grid {
    pub headings: Vec<Heading>,
    pub rows: usize,
    /// A row to make stand out.
    pub marked: Option<usize>,
}

pub struct Heading {
    pub title: String,
    /// Shown on hover. A heading that has one can be clicked.
    pub hint: Option<String>,
    pub is_numeric: bool,
    /// If the rows are sorted by this column, whether they descend.
    pub sorted: Option<bool>,
}

impl Grid {
    /// `text` and `respond` take a row and a column. Gives the column whose heading was clicked.
    pub fn show(
        &self,
        ui: &mut Ui,
        text: impl Fn(usize, usize) -> String,
        mut respond: impl FnMut(usize, usize, Response),
    ) -> Option<usize> {
        let font = TextStyle::Body.resolve(ui.style());
        let widths = self.widths(ui, &font, &text);
        let (_, whole) = ui.allocate_space(vec2(widths.iter().sum(), (self.rows + 1) as f32 * ROW_HEIGHT));
        let line_at = |line: usize| {
            Rect::from_min_size(
                pos2(whole.left(), whole.top() + line as f32 * ROW_HEIGHT),
                vec2(whole.width(), ROW_HEIGHT),
            )
        };
        let cells = |line: Rect| {
            widths.iter().scan(line.left(), move |left, width| {
                *left += width;
                Some(Rect::from_x_y_ranges(*left - width..=*left, line.y_range()))
            })
        };
        let (visuals, clip) = (ui.visuals(), ui.clip_rect());
        let write = |cell: Rect, column: usize, text: &str, colour: Color32| {
            let align = if self.headings[column].is_numeric { Align2::RIGHT_CENTER } else { Align2::LEFT_CENTER };
            let at = align.pos_in_rect(&cell.shrink2(vec2(PADDING, 0.0)));
            ui.painter_at(cell).text(at, align, text, font.clone(), colour);
        };

        let line_of = |y: f32| ((y - whole.top()) / ROW_HEIGHT).max(0.0) as usize;
        for row in line_of(clip.top()).saturating_sub(1)..line_of(clip.bottom()).min(self.rows) {
            let line = line_at(row + 1);
            if self.marked == Some(row) {
                ui.painter().rect_filled(line, 3, visuals.selection.bg_fill.gamma_multiply(0.6));
            } else if row % 2 == 1 {
                ui.painter().rect_filled(line, 0, visuals.faint_bg_color);
            }
            for (column, cell) in cells(line).enumerate() {
                let text = text(row, column);
                write(cell, column, &text, visuals.text_color());
                let response = ui.interact(cell, ui.scope_id().with((row, column)), Sense::CLICK);
                response.widget_info(|| WidgetInfo::labeled(Role::Cell, true, &text));
                respond(row, column, response);
            }
        }

        // The headings stay in sight while their rows do.
        let drop = (clip.top() - whole.top()).clamp(0.0, whole.height() - ROW_HEIGHT);
        let line = line_at(0).translate(vec2(0.0, drop));
        ui.painter().rect_filled(line, 0, visuals.panel_fill);
        ui.painter().hline(line.x_range(), line.bottom(), Stroke::new(1.0, visuals.window_stroke.color));
        let mut clicked = None;
        for (column, (cell, heading)) in cells(line).zip(&self.headings).enumerate() {
            let sense = if heading.hint.is_some() { Sense::click() } else { Sense::hover() };
            let response = ui.interact(cell, ui.scope_id().with(column), sense);
            response.widget_info(|| WidgetInfo::labeled(Role::ColumnHeader, true, &heading.title));
            let is_lit =
                heading.sorted.is_some() || (heading.hint.is_some() && (response.hovered() || response.has_focus()));
            write(
                cell,
                column,
                &heading.label(),
                if is_lit { visuals.hyperlink_color } else { visuals.weak_text_color() },
            );
            if heading.hint.as_ref().is_some_and(|hint| response.on_hover_text(hint).clicked()) {
                clicked = Some(column);
            }
        }
        clicked
    }

    fn widths(&self, ui: &Ui, font: &FontId, text: impl Fn(usize, usize) -> String) -> Vec<f32> {
        let width = |text: String| ui.painter().layout_no_wrap(text, font.clone(), Color32::PLACEHOLDER).size().x;
        let rows = (0..self.rows).rev().step_by(self.rows.div_ceil(MEASURED_ROWS).max(1));
        let widest = |(column, heading): (usize, &Heading)| {
            let texts = rows.clone().map(|row| text(row, column)).chain([heading.label()]);
            texts.map(width).fold(0.0, f32::max).min(WIDEST_COLUMN).ceil() + 2.0 * PADDING
        };
        self.headings.iter().enumerate().map(widest).collect()
    }
}

impl Heading {
    fn label(&self) -> String {
        match self.sorted {
            Some(is_descending) => format!("{} {}", self.title, if is_descending { icons::DOWN } else { icons::UP }),
            None => self.title.clone(),
        }
    }
}

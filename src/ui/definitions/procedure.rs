//! The editor of a PLUS procedure or experiment.

use egui::{Id, ScrollArea, TextBuffer, TextEdit, TextStyle, Ui};

use crate::diagnostic::StatementId;
use crate::model::Document;
use crate::syntax::Body;
use crate::tr;
use crate::ui::listing::coloured;
use crate::ui::workspace::Workspace;
use crate::ui::{fields, problems, widgets};

/// Returns whether the editor stays open.
pub fn show(ctx: &egui::Context, workspace: &mut Workspace, id: StatementId, current: &str) -> bool {
    let locale = workspace.locale;
    let field = Id::unique(("procedure", id));
    let shown = widgets::dialog(ctx, &tr!(locale, "ui-procedure-title"), 720.0, |ui| {
        let height = (ctx.content_rect().height() - 280.0).clamp(90.0, 420.0);
        let control = |ui: &mut Ui, workspace: &Workspace, text: &mut String| {
            let font = TextStyle::Monospace.resolve(ui.style());
            let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
                ui.painter().layout_job(coloured(text.as_str(), &font, workspace.theme()))
            };
            let size = egui::vec2(ui.available_width(), height);
            let editor =
                TextEdit::multiline(text).id(field).code_editor().margin(8).min_size(size).layouter(&mut layouter);
            ScrollArea::both().max_height(height).min_scrolled_height(height).show(ui, |ui| ui.add(editor)).inner
        };
        let change = |document: &mut Document, text: &str| {
            let lines: Vec<&str> = text.trim().lines().map(str::trim_end).collect();
            document
                .statement_mut(id)
                .into_iter()
                .for_each(|statement| statement.body = Body::Procedure(lines.join("\n")));
            Ok(())
        };
        let response = fields::bound(ui, workspace, field, current, control, change);
        widgets::focus_by_default(&response.accessible_name(tr!(locale, "ui-procedure-text")));
        verdict(ui, workspace, id, current);
        widgets::dialog_buttons(ui, |ui| widgets::primary_button(ui, tr!(locale, "ui-done")).clicked())
    });
    !(shown.inner || shown.should_close())
}

/// The first problem with its line, or that there is none.
fn verdict(ui: &mut Ui, workspace: &Workspace, id: StatementId, text: &str) {
    let known = workspace.problems();
    let Some(problem) = known.iter().find(|problem| problems::statement_of(problem) == Some(id)) else {
        ui.weak(tr!(workspace.locale, "ui-no-problems"));
        return;
    };
    let diagnostic = &problem.diagnostic;
    let before = diagnostic.place.as_ref().and_then(|place| text.get(..place.span.as_ref()?.start)).unwrap_or_default();
    let line = before.matches('\n').count() + 1;
    let text = tr!(workspace.locale, "ui-on-line", line = line, problem = diagnostic.message.clone());
    ui.colored_label(problems::mark(ui, diagnostic).1, text);
}

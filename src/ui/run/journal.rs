//! The Journal tab: what the run has said, and a line for commands to it.

use egui::{Frame, Key, Label, Panel, RichText, ScrollArea, Ui};

use super::{Order, Runner};
use crate::diagnostic::Diagnostic;
use crate::engine::Status;
use crate::playback::{JournalLine, figure_text};
use crate::ui::command::Command;
use crate::ui::widgets::{entry_field, entry_id};
use crate::ui::workspace::Workspace;
use crate::{message, report, tr};

const ROW_HEIGHT: f32 = 16.0;

#[derive(Default)]
pub struct JournalTab {
    typed: String,
    /// What was sent, for the Up key to bring back.
    sent: Vec<String>,
    refusal: Option<Diagnostic>,
}

impl JournalTab {
    /// Says why a statement was not taken, and gives it back to be mended unless another is being typed.
    pub fn refuse(&mut self, text: String, refusal: Diagnostic) {
        self.refusal = Some(refusal);
        if self.typed.is_empty() {
            self.typed = text;
        }
    }
}

impl Runner {
    pub fn journal(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let locale = workspace.locale;
        let frame = Frame::NONE.inner_margin(egui::Margin::symmetric(0, 3));
        Panel::bottom("command line")
            .frame(frame)
            .show_separator_line(false)
            .show(ui, |ui| self.command_line(ui, workspace));
        let Some(timeline) = self.playback().map(|playback| playback.timeline()) else {
            return drop(ui.weak(tr!(locale, if self.run.is_some() { "run-working" } else { "run-journal-empty" })));
        };
        let ending = match timeline.status() {
            _ if !timeline.is_at_end() => None,
            Status::Failed(stop) => {
                Some(RichText::new(locale.text(&stop.diagnostic().message)).color(ui.visuals().error_fg_color))
            }
            Status::Halted => Some(RichText::new(tr!(locale, "run-halted")).weak()),
            _ => Some(RichText::new(tr!(locale, "run-finished", clock = figure_text(timeline.view().clock()))).weak()),
        };
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        ui.spacing_mut().item_spacing.y = 2.0;
        let lines = timeline.journal().len();
        let area = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
        area.show_rows(ui, ROW_HEIGHT, lines + usize::from(ending.is_some()), |ui, rows| {
            for entry in timeline.journal().skip(rows.start).take(rows.len()) {
                match &entry.line {
                    JournalLine::Typed(text) => line(ui, RichText::new(format!("> {text}")).monospace().weak()),
                    JournalLine::Said(message) => line(ui, RichText::new(locale.text(message)).monospace()),
                    JournalLine::Shown { expression, value } => {
                        line(ui, RichText::new(report::shown(expression, value)).monospace());
                    }
                    JournalLine::Report(report) => {
                        if ui.link(tr!(locale, "run-report-made", clock = figure_text(report.end_time))).clicked() {
                            workspace.send(Command::ShowReport);
                        }
                    }
                }
            }
            ending.into_iter().filter(|_| rows.end > lines).for_each(|ending| line(ui, ending));
        });
    }

    fn command_line(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let (locale, tab) = (workspace.locale, &mut self.journal);
        if let Some(refusal) = &tab.refusal {
            let hint = refusal.hint.as_ref().map_or_default(|hint| locale.text(hint));
            ui.colored_label(ui.visuals().error_fg_color, format!("{} {hint}", locale.text(&refusal.message)));
        }
        let id = entry_id(&tr!(locale, "run-command"));
        if ui.memory(|memory| memory.has_focus(id)) && ui.input(|input| input.key_pressed(Key::ArrowUp)) {
            let shown = tab.sent.iter().position(|sent| *sent == tab.typed).unwrap_or(tab.sent.len());
            tab.typed = tab.sent.get(shown.saturating_sub(1)).cloned().unwrap_or_default();
        }
        if let Some(text) = entry_field(ui, &mut tab.typed, &tr!(locale, "run-command"), ui.available_width() - 16.0) {
            tab.sent.retain(|sent| *sent != text);
            tab.sent.push(text.clone());
            tab.refusal = None;
            if let Err(refusal) = self.send(&text, workspace) {
                self.journal.refuse(text, refusal);
            }
        }
    }

    /// Sends a statement to the run, beginning one if need be. Only a busy run refuses at once; the rest is told later.
    pub fn send(&mut self, text: &str, workspace: &mut Workspace) -> Result<(), Diagnostic> {
        if self.run.is_some() && self.playback().is_none() {
            return Err(Diagnostic::error(message!("run-busy")));
        }
        self.give(Order::Send(text.to_owned()), workspace);
        Ok(())
    }
}

fn line(ui: &mut Ui, text: RichText) {
    ui.add(Label::new(text).truncate().selectable(true));
}

//! The Journal tab: what the run has said, and a line for commands to it.

use egui::{Frame, Key, Label, Panel, RichText, ScrollArea, Ui};

use super::Runner;
use super::watches::{entry_field, entry_id};
use crate::diagnostic::Diagnostic;
use crate::engine::Status;
use crate::language::CommandKind;
use crate::playback::{JournalLine, figure_text};
use crate::syntax::parse_statement;
use crate::ui::command::Command;
use crate::ui::workspace::Workspace;
use crate::{report, tr};

const ROW_HEIGHT: f32 = 16.0;

#[derive(Default)]
pub struct JournalTab {
    typed: String,
    /// What was sent, for the Up key to bring back.
    sent: Vec<String>,
    refusal: Option<Diagnostic>,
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
            return drop(ui.weak(tr!(locale, "run-journal-empty")));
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
            let hint = refusal.hint.as_ref().map(|hint| locale.text(hint)).unwrap_or_default();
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
            self.journal.refusal = self.send(&text, workspace).err();
            if self.journal.refusal.is_some() {
                self.journal.typed = text;
            }
        }
    }

    /// Sends a statement to the run, beginning one if need be. The run goes on if it was going or is now told to.
    pub fn send(&mut self, text: &str, workspace: &mut Workspace) -> Result<(), Diagnostic> {
        let Some(run) = self.begin_run(workspace) else { return Ok(()) };
        let busy = || Diagnostic::error(crate::message!("run-busy"));
        let playback = run.playback.get_mut().filter(|playback| !playback.is_seeking()).ok_or_else(busy)?;
        let (was_running, was_running_to_end) = (playback.is_running(), playback.is_running_to_end());
        playback.send(text)?;
        match parse_statement(text).command().map(|command| command.kind) {
            _ if playback.timeline().is_at_end() => {}
            Some(CommandKind::Conduct) => playback.run_to_end(),
            _ if was_running_to_end => playback.run_to_end(),
            Some(CommandKind::Start | CommandKind::Continue | CommandKind::Step) => playback.play(),
            _ if was_running => playback.play(),
            _ => {}
        }
        let is_running = playback.is_running();
        run.forget_description();
        run.describe();
        self.awaits_outcome = is_running;
        Ok(())
    }
}

fn line(ui: &mut Ui, text: RichText) {
    ui.add(Label::new(text).truncate().selectable(true));
}

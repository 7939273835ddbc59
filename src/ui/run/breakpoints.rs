//! Setting breakpoints, and their list in the Watches tab.

use egui::{ScrollArea, Ui};

use super::Runner;
use crate::diagnostic::Message;
use crate::playback::{Breakpoint, figure_text};
use crate::syntax::parse_expression;
use crate::ui::notices::Notice;
use crate::ui::widgets::{choose, entry_field, removable};
use crate::ui::workspace::Workspace;
use crate::ui::{icons, style};
use crate::{message, tr};

#[derive(Clone, Copy, Default, PartialEq)]
enum Kind {
    #[default]
    Condition,
    Time,
    Transact,
}

/// The line in which a breakpoint is typed.
#[derive(Default)]
pub struct BreakpointField {
    kind: Kind,
    typed: String,
    /// Why the last breakpoint was not taken.
    refusal: Option<Message>,
}

impl Runner {
    /// Takes the breakpoints off the selected blocks, or else puts one on each.
    pub(super) fn toggle_breakpoints(&mut self, workspace: &mut Workspace) {
        let (blocks, count) = (workspace.editor.selected_blocks(), self.breakpoints.len());
        self.breakpoints
            .retain(|known| !matches!(known, Breakpoint::Block(id) if workspace.editor.selection().contains(id)));
        if blocks.is_empty() {
            workspace.notify(Notice::info(message!("run-select-for-breakpoint")));
        } else if self.breakpoints.len() == count {
            self.breakpoints.extend(blocks.into_iter().map(Breakpoint::Block));
        }
    }

    pub(super) fn breakpoint_list(&mut self, ui: &mut Ui, workspace: &Workspace) {
        let (locale, tab) = (workspace.locale, &mut self.breakpoint_field);
        let view = self.run.as_ref().and_then(|run| run.shown()).map(|playback| playback.view());
        ui.horizontal(|ui| {
            ui.label(style::semibold(tr!(locale, "run-breakpoints")));
            let kinds = [
                (Kind::Condition, "run-on-condition"),
                (Kind::Time, "run-on-time"),
                (Kind::Transact, "run-on-transact"),
            ];
            let kinds = kinds.map(|(kind, key)| (kind, tr!(locale, key))).into();
            choose(ui, &tr!(locale, "run-breakpoint-kind"), &mut tab.kind, kinds);
            let (name, width) = (tr!(locale, "run-add-breakpoint"), ui.available_width() - 16.0);
            if let Some(typed) = entry_field(ui, &mut tab.typed, &name, width) {
                let breakpoint = read_breakpoint(tab.kind, &typed);
                tab.refusal = breakpoint.as_ref().err().cloned();
                match breakpoint {
                    Ok(breakpoint) if self.breakpoints.contains(&breakpoint) => {}
                    Ok(breakpoint) => self.breakpoints.push(breakpoint),
                    Err(_) => tab.typed = typed,
                }
            }
        });
        let red = ui.visuals().error_fg_color;
        tab.refusal.iter().for_each(|refusal| drop(ui.colored_label(red, locale.text(refusal))));
        // One on a deleted block is kept unseen, for when the deletion is undone.
        let is_gone =
            |it: &Breakpoint| matches!(it, Breakpoint::Block(id) if workspace.document().block(*id).is_none());
        let listed: Vec<usize> =
            (0..self.breakpoints.len()).filter(|index| !is_gone(&self.breakpoints[*index])).collect();
        if listed.is_empty() {
            ui.weak(tr!(locale, "run-breakpoints-empty"));
        }
        let mut removed = None;
        let area = ScrollArea::vertical().id_salt("breakpoints").auto_shrink(false);
        area.show_rows(ui, ui.spacing().interact_size.y, listed.len(), |ui, rows| {
            for &index in &listed[rows] {
                let breakpoint = &self.breakpoints[index];
                let text = locale.text(&describe(breakpoint, workspace));
                let is_removed = removable(ui, &tr!(locale, "run-remove", name = &text), |ui| {
                    ui.colored_label(red, icons::BREAKPOINT);
                    ui.label(&text);
                    if let (Breakpoint::Condition(condition), Some(view)) = (breakpoint, view)
                        && let Err(fault) = view.prepare(condition)
                    {
                        ui.colored_label(red, locale.text(&fault));
                    }
                });
                removed = removed.or(is_removed.then_some(index));
            }
        });
        if let Some(index) = removed {
            self.breakpoints.remove(index);
        }
    }
}

fn read_breakpoint(kind: Kind, text: &str) -> Result<Breakpoint, Message> {
    match kind {
        Kind::Condition => {
            parse_expression(text).map(|_| Breakpoint::Condition(text.to_owned())).map_err(|it| it.message)
        }
        Kind::Time => {
            let time = text.replace(',', ".").parse().ok().filter(|time: &f64| *time > 0.0 && time.is_finite());
            time.map(Breakpoint::Time).ok_or(message!("run-needs-time"))
        }
        Kind::Transact => text.parse().map(Breakpoint::Transact).map_err(|_| message!("run-needs-transact")),
    }
}

pub fn describe(breakpoint: &Breakpoint, workspace: &Workspace) -> Message {
    match breakpoint {
        Breakpoint::Block(id) => {
            let block = workspace.document().block(*id);
            let text = block.map(|block| format!("{} {}", block.kind.word(), block.operands_text()));
            message!("run-when-block", block = text.unwrap_or_default().trim_end())
        }
        Breakpoint::Transact(number) => message!("run-when-transact", number = *number),
        Breakpoint::Time(time) => message!("run-when-time", time = figure_text(*time)),
        Breakpoint::Condition(condition) => message!("run-when-condition", condition = condition),
    }
}

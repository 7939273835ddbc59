//! The Watches tab: expressions with their live values.

use egui::{RichText, ScrollArea, Ui};

use super::Runner;
use crate::diagnostic::Message;
use crate::engine::Watch;
use crate::playback::datum_text;
use crate::tr;
use crate::ui::style;
use crate::ui::widgets::{entry_field, removable};
use crate::ui::workspace::Workspace;

#[derive(Default)]
pub struct WatchesTab {
    /// Each with what the present run has made of it.
    expressions: Vec<(String, Option<Result<Watch, Message>>)>,
    typed: String,
}

impl WatchesTab {
    pub fn forget_run(&mut self) {
        self.expressions.iter_mut().for_each(|(_, watch)| *watch = None);
    }
}

impl Runner {
    pub fn watches(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        ui.columns_const(|[left, right]| {
            self.watch_list(left, workspace);
            self.breakpoint_list(right, workspace);
        });
    }

    fn watch_list(&mut self, ui: &mut Ui, workspace: &Workspace) {
        let (locale, tab) = (workspace.locale, &mut self.watches);
        ui.horizontal(|ui| {
            ui.label(style::semibold(tr!(locale, "run-watches")));
            let typed = entry_field(ui, &mut tab.typed, &tr!(locale, "run-add-watch"), ui.available_width() - 24.0);
            tab.expressions.extend(typed.map(|expression| (expression, None)));
        });
        let view = self.run.as_ref().and_then(|run| run.shown()).map(|playback| playback.view());
        let transact = view.zip(self.focus.transact).and_then(|(view, number)| view.transact(number));
        ScrollArea::vertical().id_salt("watches").auto_shrink(false).show(ui, |ui| {
            tab.expressions.retain_mut(|(expression, watch)| {
                let value = view.map(|view| {
                    let watch = watch.get_or_insert_with(|| view.prepare(expression));
                    view.peek(watch.as_ref().map_err(Message::clone)?, transact)
                });
                let value = match value {
                    Some(Ok(value)) => RichText::new(format!("= {}", datum_text(&value))).monospace(),
                    Some(Err(fault)) => RichText::new(locale.text(&fault)).color(ui.visuals().error_fg_color),
                    None => RichText::new("—").weak(),
                };
                !removable(ui, &tr!(locale, "run-remove", name = &*expression), |ui| {
                    ui.monospace(&*expression);
                    ui.label(value);
                })
            });
        });
    }
}

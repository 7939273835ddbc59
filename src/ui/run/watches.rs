//! The Watches tab: expressions with their live values, and the breakpoints.

use egui::{Align, Key, Label, Layout, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::Runner;
use crate::diagnostic::Message;
use crate::engine::Watch;
use crate::playback::{Breakpoint, datum_text, figure_text};
use crate::syntax::parse_expression;
use crate::ui::experiment::choose;
use crate::ui::workspace::Workspace;
use crate::ui::{icons, style, widgets};
use crate::{message, tr};

#[derive(Clone, Copy, Default, PartialEq)]
enum Kind {
    #[default]
    Condition,
    Time,
    Transact,
}

#[derive(Default)]
pub struct WatchesTab {
    /// Each with what the present run has made of it.
    expressions: Vec<(String, Option<Result<Watch, Message>>)>,
    typed_watch: String,
    typed_breakpoint: String,
    kind: Kind,
    /// Why the last breakpoint was not taken.
    refusal: Option<Message>,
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
            let typed =
                entry_field(ui, &mut tab.typed_watch, &tr!(locale, "run-add-watch"), ui.available_width() - 24.0);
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

    fn breakpoint_list(&mut self, ui: &mut Ui, workspace: &Workspace) {
        let (locale, tab) = (workspace.locale, &mut self.watches);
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
            if let Some(typed) = entry_field(ui, &mut tab.typed_breakpoint, &name, width) {
                let breakpoint = read_breakpoint(tab.kind, &typed);
                tab.refusal = breakpoint.as_ref().err().cloned();
                match breakpoint {
                    Ok(breakpoint) if self.breakpoints.contains(&breakpoint) => {}
                    Ok(breakpoint) => self.breakpoints.push(breakpoint),
                    Err(_) => tab.typed_breakpoint = typed,
                }
            }
        });
        let red = ui.visuals().error_fg_color;
        tab.refusal.iter().for_each(|refusal| drop(ui.colored_label(red, locale.text(refusal))));
        let is_gone =
            |it: &Breakpoint| matches!(it, Breakpoint::Block(id) if workspace.document().block(*id).is_none());
        ScrollArea::vertical().id_salt("breakpoints").auto_shrink(false).show(ui, |ui| {
            if self.breakpoints.iter().all(is_gone) {
                ui.weak(tr!(locale, "run-breakpoints-empty"));
            }
            // One on a deleted block is kept unseen, for when the deletion is undone.
            self.breakpoints.retain(|breakpoint| {
                let text = locale.text(&describe(breakpoint, workspace));
                is_gone(breakpoint)
                    || !removable(ui, &tr!(locale, "run-remove", name = &text), |ui| {
                        ui.colored_label(red, icons::BREAKPOINT);
                        ui.label(&text);
                        if let (Breakpoint::Condition(condition), Some(view)) = (breakpoint, view)
                            && let Err(fault) = view.prepare(condition)
                        {
                            ui.add(Label::new(RichText::new(locale.text(&fault)).color(red)));
                        }
                    })
            });
        });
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

/// Stays the same when a message appears above the field, so that it keeps the keyboard.
pub fn entry_id(name: &str) -> egui::Id {
    egui::Id::unique(("run entry", name))
}

/// A field whose text is taken when Enter is pressed. `name` is its hint too.
pub fn entry_field(ui: &mut Ui, text: &mut String, name: &str, width: f32) -> Option<String> {
    let field = TextEdit::singleline(text).hint_text(name).desired_width(width.max(40.0)).margin(widgets::FIELD_MARGIN);
    let field = ui.add(field.id(entry_id(name))).accessible_name(name);
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !text.trim().is_empty();
    is_entered.then(|| {
        field.request_focus();
        std::mem::take(text).trim().to_owned()
    })
}

/// A line with a button at its end that removes it. Returns whether that was clicked.
pub fn removable(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
    let line = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let is_removed = widgets::icon_button(ui, icons::CLOSE, name).clicked();
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.with_layout(Layout::left_to_right(Align::Center), contents);
        is_removed
    });
    line.inner
}

//! The command search: type a few letters of any command or example, in either language, and press Enter.

use egui::{Align2, Button, Frame, Id, Key, Modal, Modifiers, ScrollArea, TextEdit, Ui, vec2};

use crate::examples::{self, Example};
use crate::i18n::Locale;
use crate::tr;
use crate::ui::command::{Command, shortcut_text};
use crate::ui::files::{Files, Request};
use crate::ui::workspace::Workspace;
use crate::ui::{icons, widgets};

#[derive(Clone, Copy)]
enum Choice {
    Command(Command),
    Example(&'static Example),
}

impl Choice {
    fn text(self, locale: Locale) -> String {
        match self {
            Self::Command(command) => command.text(locale),
            Self::Example(example) => tr!(locale, "ui-search-example", name = example.name()),
        }
    }

    /// Smaller is better: the start of the name, the starts of its words, anywhere in it, then the same in the other
    /// language.
    fn rank(self, query: &str, locale: Locale) -> Option<(bool, u8)> {
        let rank_in = |language: Locale| {
            let text = self.text(language).to_lowercase().replace('ё', "е");
            let starts_a_word = |part: &str| text.split_whitespace().any(|word| word.starts_with(part));
            let tests = [
                text.starts_with(query),
                query.split_whitespace().all(starts_a_word),
                query.split_whitespace().all(|part| text.contains(part)),
            ];
            Some((language != locale, (0..).zip(tests).find(|(_, passed)| *passed)?.0))
        };
        Locale::ALL.into_iter().filter_map(rank_in).min()
    }
}

#[derive(Default)]
pub struct CommandSearch {
    open: bool,
    query: String,
    highlighted: usize,
}

impl CommandSearch {
    pub fn perform(&mut self, command: Command) {
        if command == Command::SearchCommands {
            *self = Self { open: true, ..Self::default() };
        }
    }

    pub fn show(&mut self, ctx: &egui::Context, workspace: &mut Workspace, files: &Files) {
        if !self.open {
            return;
        }
        let id = Id::unique("command search");
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 70.0));
        let modal = Modal::new(id).area(area).frame(Frame::window(&ctx.global_style()).inner_margin(10));
        let shown = modal.show(ctx, |ui| self.contents(ui, workspace));
        self.open = !shown.should_close() && shown.inner.is_none();
        match shown.inner {
            Some(Choice::Command(command)) => workspace.send(command),
            Some(Choice::Example(example)) => files.request(Request::Example(example)),
            None => {}
        }
    }

    fn contents(&mut self, ui: &mut Ui, workspace: &Workspace) -> Option<Choice> {
        let locale = workspace.locale;
        ui.set_width(480.0);
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let prompt = tr!(locale, "ui-search-prompt");
        let field = TextEdit::singleline(&mut self.query).hint_text(prompt.clone()).margin(vec2(10.0, 8.0));
        let field = ui.add(field.desired_width(f32::INFINITY)).accessible_name(prompt);
        widgets::focus_by_default(&field);
        let choices = self.matches(workspace);
        if choices.is_empty() {
            ui.weak(tr!(locale, "ui-search-nothing"));
            return None;
        }
        let from = if field.changed() { 0 } else { self.highlighted };
        self.highlighted = (from + down + up * (choices.len() - 1)) % choices.len();
        let mut chosen = (enter > 0).then(|| choices[self.highlighted]);
        ScrollArea::vertical().max_height(360.0).min_scrolled_height(360.0).show(ui, |ui| {
            widgets::menu_spacing(ui);
            for (index, choice) in choices.iter().enumerate() {
                let (icon, shortcut) = match choice {
                    Choice::Command(command) => (command.icon().unwrap_or_default(), command.shortcut()),
                    Choice::Example(_) => (icons::EXAMPLES, None),
                };
                let (text, highlighted) = (choice.text(locale), index == self.highlighted);
                let keys = shortcut.map_or_default(|keys| shortcut_text(ui, keys));
                let row = Button::selectable(highlighted, (widgets::menu_icon(ui, icon), text.as_str()));
                let row = ui.add(row.shortcut_text(keys).min_size(vec2(ui.available_width(), 28.0)));
                if highlighted && (up + down > 0 || field.changed()) {
                    row.scroll_to_me(None);
                }
                chosen = chosen.or(row.accessible_name(text).clicked().then_some(*choice));
            }
        });
        chosen
    }

    fn matches(&self, workspace: &Workspace) -> Vec<Choice> {
        let query = self.query.trim().to_lowercase().replace('ё', "е");
        let commands = Command::all().filter(|each| workspace.is_enabled(*each) && *each != Command::SearchCommands);
        let choices = commands.map(Choice::Command).chain(examples::ALL.iter().map(Choice::Example));
        let mut ranked: Vec<_> =
            choices.filter_map(|choice| Some((choice.rank(&query, workspace.locale)?, choice))).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, choice)| choice).collect()
    }
}

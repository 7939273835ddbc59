//! The Help menu's dialogs: the reference of blocks and commands, the keys, and what this program is.

use egui::emath::TSTransform;
use egui::{Button, Grid, Id, Label, RichText, ScrollArea, Ui, vec2};

use crate::i18n::Locale;
use crate::language::{BlockKind, CommandKind, OperandSpec, TransferMode, operand_letter};
use crate::syntax::{Body, Statement};
use crate::ui::app::PRODUCT;
use crate::ui::command::{Command, SHORTCUTS, shortcut_text};
use crate::ui::paint::paint;
use crate::ui::workspace::Workspace;
use crate::ui::{fields, style, widgets};
use crate::{drawing, geometry, tr};

/// Each has the keys `ui-gesture-NAME` for what it does and `ui-gesture-NAME-how`.
const GESTURES: [&str; 10] = ["add", "type", "wire", "splice", "cut", "edit", "select", "pan", "zoom", "cancel"];

/// As in the palette.
const SYMBOL_SIZE: egui::Vec2 = vec2(56.0, 30.0);
const SYMBOL_SCALE: f32 = 1.5;

#[derive(Clone, Copy, PartialEq)]
enum Topic {
    Block(BlockKind),
    Command(CommandKind),
}

impl Topic {
    fn of(statement: &Statement) -> Option<Self> {
        match &statement.body {
            Body::Block(block) => Some(Self::Block(block.kind)),
            Body::Command(command) => Some(Self::Command(command.kind)),
            _ => None,
        }
    }

    /// Its verb, and the keys of its summary, its help and its group.
    fn words(self) -> (&'static str, String, String, String) {
        match self {
            Self::Block(kind) => (kind.word(), kind.summary_key(), kind.help_key(), kind.spec().family.name_key()),
            Self::Command(kind) => (kind.word(), kind.summary_key(), kind.help_key(), "ui-help-commands".into()),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Reference(Topic),
    Keys,
    About,
}

#[derive(Default)]
pub struct Help {
    page: Option<Page>,
    filter: String,
    /// Whether the list has been scrolled to the topic that it opened on.
    scrolled: bool,
}

impl Help {
    pub fn perform(&mut self, command: Command, workspace: &Workspace) {
        let page = match command {
            Command::BlockHelp => {
                let selected = workspace.editor.selection().first().and_then(|id| workspace.document().statement(*id));
                Page::Reference(selected.and_then(Topic::of).unwrap_or(Topic::Block(BlockKind::Generate)))
            }
            Command::ShowKeys => Page::Keys,
            Command::About => Page::About,
            _ => return,
        };
        *self = Self { page: Some(page), ..Self::default() };
    }

    pub fn show(&mut self, ctx: &egui::Context, workspace: &Workspace) {
        let Some(page) = self.page else { return };
        let locale = workspace.locale;
        let (title, width) = match page {
            Page::Reference(_) => (Command::BlockHelp.text(locale), 820.0),
            Page::Keys => (Command::ShowKeys.text(locale), 680.0),
            Page::About => (format!("{PRODUCT} {}", env!("CARGO_PKG_VERSION")), 420.0),
        };
        let height = (ctx.content_rect().height() - 190.0).clamp(100.0, 560.0);
        let shown = widgets::dialog(ctx, &title, width, |ui| {
            match page {
                Page::Reference(topic) => self.reference(ui, workspace, topic, height),
                Page::Keys => scrolled("keys", height).show(ui, |ui| keys(ui, locale)).inner,
                Page::About => _ = ui.label(tr!(locale, "ui-about")),
            }
            widgets::dialog_buttons(ui, |ui| widgets::primary_button(ui, tr!(locale, "ui-close")).clicked())
        });
        if shown.inner || shown.should_close() {
            self.page = None;
        }
    }

    fn reference(&mut self, ui: &mut Ui, workspace: &Workspace, topic: Topic, height: f32) {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(170.0);
                self.topics(ui, workspace.locale, topic, height - 30.0);
            });
            ui.add_space(12.0);
            ui.vertical(|ui| scrolled(topic.words().0, height).show(ui, |ui| article(ui, workspace, topic)));
        });
    }

    fn topics(&mut self, ui: &mut Ui, locale: Locale, current: Topic, height: f32) {
        let name = tr!(locale, "ui-help-find");
        let field = fields::prose(&mut self.filter, Id::unique("help filter"), f32::INFINITY).hint_text(name.clone());
        let field = ui.add(field).accessible_name(name);
        widgets::focus_by_default(&field);
        let wanted = self.filter.trim().to_lowercase();
        let fits = |topic: &Topic| {
            let (verb, summary, ..) = topic.words();
            format!("{verb} {}", tr!(locale, summary)).to_lowercase().contains(&wanted)
        };
        let topics: Vec<Topic> =
            BlockKind::all().map(Topic::Block).chain(CommandKind::all().map(Topic::Command)).filter(fits).collect();
        if field.changed()
            && let Some(first) = topics.first()
        {
            self.page = Some(Page::Reference(*first));
        }
        scrolled("topics", height).animated(false).show(ui, |ui| {
            widgets::menu_spacing(ui);
            for group in topics.chunk_by(|a, b| a.words().3 == b.words().3) {
                widgets::section(ui, &tr!(locale, group[0].words().3));
                for topic in group {
                    let item = Button::selectable(*topic == current, topic.words().0).right_text("");
                    let item = ui.add(item.min_size(vec2(ui.available_width(), 22.0)));
                    if item.clicked() {
                        self.page = Some(Page::Reference(*topic));
                    }
                    if *topic == current && !ui.is_sizing_pass() && !std::mem::replace(&mut self.scrolled, true) {
                        item.scroll_to_me(Some(egui::Align::Center));
                    }
                }
            }
        });
    }
}

fn scrolled(name: &str, height: f32) -> ScrollArea {
    ScrollArea::vertical().id_salt(name).max_height(height).min_scrolled_height(height).auto_shrink(false)
}

fn article(ui: &mut Ui, workspace: &Workspace, topic: Topic) {
    let (locale, theme) = (workspace.locale, workspace.theme());
    let (verb, summary, help, _) = topic.words();
    ui.horizontal(|ui| {
        if let Topic::Block(kind) = topic {
            let (_, rect) = ui.allocate_space(SYMBOL_SIZE * SYMBOL_SCALE);
            let place = geometry::Rect::from_size(geometry::Point::default(), SYMBOL_SIZE.x, SYMBOL_SIZE.y);
            let symbol = drawing::palette_symbol(kind, place, theme);
            paint(ui.painter(), &symbol, TSTransform::new(rect.min.to_vec2(), SYMBOL_SCALE));
        }
        let colour = if let Topic::Block(kind) = topic { theme.block(kind).line } else { theme.text };
        ui.label(style::semibold(verb).size(20.0).color(style::color(colour)));
        ui.weak(tr!(locale, summary));
    });
    ui.label(tr!(locale, help));
    let kind = match topic {
        Topic::Command(kind) => return operands(ui, locale, &tr!(locale, "ui-help-operands"), kind.operands(), 0),
        Topic::Block(kind) => kind,
    };
    if kind == BlockKind::Transfer {
        for mode in <TransferMode as strum::IntoEnumIterator>::iter() {
            let word = mode.word().unwrap_or("0.5");
            let title = format!("TRANSFER {word},…  {}", tr!(locale, mode.name_key()));
            operands(ui, locale, &title, kind.operands(None, word), 1);
        }
    } else {
        operands(ui, locale, &tr!(locale, "ui-help-operands"), kind.spec().operands, 0);
    }
    if !kind.spec().operators.is_empty() {
        widgets::section(ui, &tr!(locale, "ui-help-operators"));
        Grid::new("operators").min_row_height(16.0).show(ui, |ui| {
            for operator in kind.spec().operators {
                ui.monospace(operator.word());
                ui.label(tr!(locale, operator.name_key()));
                ui.end_row();
            }
        });
    }
}

fn operands(ui: &mut Ui, locale: Locale, title: &str, specs: &[OperandSpec], first: usize) {
    if !specs.is_empty() {
        widgets::section(ui, title);
    }
    for (index, spec) in specs.iter().enumerate().skip(first) {
        ui.horizontal_top(|ui| {
            ui.label(RichText::new(operand_letter(index)).monospace().color(ui.visuals().hyperlink_color));
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                let name = tr!(locale, spec.name_key());
                ui.label(style::semibold(match spec.default {
                    Some(default) => tr!(locale, "ui-help-default", name = name, default = default),
                    None if spec.required => tr!(locale, "ui-help-required", name = name),
                    None => name,
                }));
                ui.add(Label::new(RichText::new(tr!(locale, spec.hint_key())).weak()).wrap());
            });
        });
    }
}

fn keys(ui: &mut Ui, locale: Locale) {
    let ctx = ui.ctx().clone();
    Grid::new("keys").num_columns(2).min_row_height(20.0).spacing([24.0, 2.0]).striped(true).show(ui, |ui| {
        let mut row = |what: String, how: String| {
            ui.label(what);
            ui.add(Label::new(RichText::new(how).weak()).wrap());
            ui.end_row();
        };
        for gesture in GESTURES {
            row(tr!(locale, format!("ui-gesture-{gesture}")), tr!(locale, format!("ui-gesture-{gesture}-how")));
        }
        for same in SHORTCUTS.chunk_by(|a, b| a.0 == b.0) {
            let keys: Vec<String> = same.iter().map(|(_, keys)| shortcut_text(&ctx, *keys)).collect();
            row(same[0].0.text(locale), keys.join(",  "));
        }
    });
}

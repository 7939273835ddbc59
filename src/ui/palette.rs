//! The palette: every block and pattern, to drag onto the canvas or to click in after the selection.

use egui::emath::TSTransform;
use egui::{CursorIcon, FontId, Key, RichText, Role, ScrollArea, Sense, TextEdit, Ui, WidgetInfo, pos2, vec2};
use strum::IntoEnumIterator;

use crate::geometry::{Point, Rect};
use crate::language::{BlockKind, Family};
use crate::layout::Font;
use crate::model::edit::{COMMON_BLOCKS, Pattern};
use crate::syntax::UNWIRED_MARK;
use crate::ui::canvas::{Canvas, Stock};
use crate::ui::paint::{one_row, paint};
use crate::ui::workspace::Workspace;
use crate::ui::{icons, style, widgets};
use crate::{drawing, tr};

const ROW_HEIGHT: f32 = 36.0;
const SYMBOL_WIDTH: f32 = 50.0;

#[derive(Default)]
pub struct Palette {
    query: String,
}

impl Palette {
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace, canvas: &mut Canvas) {
        let locale = workspace.locale;
        let name = tr!(locale, "palette-search");
        let field = TextEdit::singleline(&mut self.query).hint_text(format!("{}  {name}", icons::SEARCH));
        let field = ui.add(field.desired_width(f32::INFINITY).margin(vec2(8.0, 6.0))).accessible_name(name);
        let found = (!self.query.trim().is_empty()).then(|| Stock::search(&self.query, locale));
        let mut chosen = None;
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter) || input.key_pressed(Key::Escape)) {
            chosen = found.iter().flatten().next().copied().filter(|_| ui.input(|input| input.key_pressed(Key::Enter)));
            self.query.clear();
        }
        ScrollArea::vertical().id_salt(found.is_some()).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let groups = match found {
                Some(found) if found.is_empty() => vec![(tr!(locale, "palette-nothing"), found)],
                Some(found) => vec![(String::new(), found)],
                None => groups(workspace),
            };
            for (title, items) in groups {
                if !title.is_empty() {
                    widgets::section(ui, &title);
                    ui.add_space(2.0);
                }
                for stock in items {
                    chosen = chosen.or(row(ui, stock, workspace).then_some(stock));
                }
            }
        });
        if let Some(stock) = chosen {
            canvas.add(stock, workspace);
        }
    }
}

/// The common blocks by family, then the patterns, then the other blocks by family.
fn groups(workspace: &Workspace) -> Vec<(String, Vec<Stock>)> {
    let locale = workspace.locale;
    let families = |common: bool| {
        Family::iter().filter_map(move |family| {
            let kinds =
                BlockKind::all().filter(|kind| kind.spec().family == family && COMMON_BLOCKS.contains(kind) == common);
            let items: Vec<Stock> = kinds.map(Stock::Block).collect();
            let name = tr!(locale, family.name_key());
            let is_continued =
                !common && BlockKind::all().any(|kind| kind.spec().family == family && COMMON_BLOCKS.contains(&kind));
            (!items.is_empty())
                .then(|| (if is_continued { tr!(locale, "palette-more", family = name) } else { name }, items))
        })
    };
    let patterns = (tr!(locale, "palette-patterns"), Pattern::all().map(Stock::Pattern).collect());
    families(true).chain([patterns]).chain(families(false)).collect()
}

/// Returns whether it was clicked.
fn row(ui: &mut Ui, stock: Stock, workspace: &Workspace) -> bool {
    let (locale, theme) = (workspace.locale, workspace.theme());
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let response = ui.interact(rect, egui::Id::unique(("palette", stock)), Sense::click_and_drag());
    response.widget_info(|| {
        let key = if matches!(stock, Stock::Block(_)) { "palette-block-name" } else { "palette-pattern-name" };
        WidgetInfo::labeled(Role::Button, true, tr!(locale, key, name = stock.name(locale)))
    });
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if !ui.is_rect_visible(rect) {
        return response.clicked();
    }
    if response.drag_started_by(egui::PointerButton::Primary) {
        response.dnd_set_drag_payload(stock);
    }
    let (painter, visuals) = (ui.painter(), ui.visuals());
    if response.hovered() || response.has_focus() || response.dragged() {
        painter.rect_filled(rect, 6.0, visuals.widgets.hovered.weak_bg_fill);
    }
    let place = Rect::from_size(Point::new(rect.left() + 3.0, rect.top() + 6.0), SYMBOL_WIDTH, ROW_HEIGHT - 12.0);
    let symbol = drawing::palette_symbol(stock.emblem(), place, theme);
    if matches!(stock, Stock::Pattern(_)) {
        // A second symbol behind says that there are several blocks.
        let mut behind = painter.clone();
        behind.set_opacity(0.45);
        paint(&behind, &symbol, TSTransform::from_translation(vec2(3.0, -4.0)));
    }
    paint(painter, &symbol, TSTransform::IDENTITY);
    let left = rect.left() + SYMBOL_WIDTH + 11.0;
    let lines = [
        (stock.name(locale), FontId::new(12.0, style::family(Font::Bold)), visuals.text_color(), 3.0),
        (stock.summary(locale), FontId::proportional(11.0), visuals.weak_text_color(), 18.0),
    ];
    for (text, font, color, top) in lines {
        painter.galley(pos2(left, rect.top() + top), one_row(painter, text, font, color, rect.right() - left), color);
    }
    response.on_hover_cursor(CursorIcon::Grab).on_hover_ui(|ui| explain(ui, stock, workspace)).clicked()
}

fn explain(ui: &mut Ui, stock: Stock, workspace: &Workspace) {
    let locale = workspace.locale;
    ui.label(style::semibold(format!("{}: {}", stock.name(locale), stock.summary(locale))));
    match stock {
        Stock::Block(kind) => ui.label(tr!(locale, kind.help_key())),
        Stock::Pattern(_) => {
            let (listing, _) = stock.piece(workspace, None).document.to_text();
            let lines: Vec<&str> = listing.lines().filter(|line| line.trim() != UNWIRED_MARK).collect();
            ui.label(RichText::new(lines.join("\n")).monospace().size(11.5))
        }
    };
    ui.label(RichText::new(tr!(locale, "palette-how")).small().weak());
}

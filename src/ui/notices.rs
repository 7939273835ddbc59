//! Short messages that float over the canvas: what was saved, and what went wrong.

use egui::{Align2, Area, Frame, Id, Label, Order, Rect, RichText, vec2};

use crate::diagnostic::Message;
use crate::i18n::Locale;
use crate::tr;
use crate::ui::{icons, widgets};

const SECONDS_SHOWN: f64 = 4.0;
const MOST_SHOWN: usize = 3;

/// Something to tell the user. An error stays until it is dismissed; anything else goes by itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub message: Message,
    pub is_error: bool,
}

impl Notice {
    pub fn info(message: Message) -> Self {
        Self { message, is_error: false }
    }

    pub fn error(message: Message) -> Self {
        Self { message, is_error: true }
    }
}

/// The notices on screen, each with the time when it was first drawn.
#[derive(Default)]
pub struct Notices(Vec<(Notice, Option<f64>)>);

impl Notices {
    pub fn push(&mut self, notice: Notice) {
        self.0.retain(|(shown, _)| *shown != notice);
        self.0.push((notice, None));
        if self.0.len() > MOST_SHOWN {
            self.0.remove(self.0.iter().position(|(notice, _)| !notice.is_error).unwrap_or(0));
        }
    }

    /// Draws them at the foot of `over`.
    pub fn show(&mut self, ctx: &egui::Context, over: Rect, locale: Locale) {
        let now = ctx.input(|input| input.time);
        self.0.retain_mut(|(notice, since)| notice.is_error || now - *since.get_or_insert(now) < SECONDS_SHOWN);
        if self.0.is_empty() {
            return;
        }
        if self.0.iter().any(|(notice, _)| !notice.is_error) {
            ctx.request_repaint_after_secs(0.5);
        }
        // The foot of the canvas is where the buttons of a dialog are.
        let over = if ctx.memory(|memory| memory.top_modal_layer().is_some()) { ctx.content_rect() } else { over };
        let area = Area::new(Id::unique("notices")).order(Order::Tooltip).pivot(Align2::CENTER_BOTTOM);
        area.fixed_pos(over.center_bottom() - vec2(0.0, 14.0)).show(ctx, |ui| {
            self.0.retain(|(notice, _)| {
                let frame = Frame::popup(ui.style()).inner_margin(vec2(12.0, 6.0));
                !frame.show(ui, |ui| show_one(ui, notice, locale)).inner
            });
        });
    }
}

/// Returns whether the user dismissed it.
fn show_one(ui: &mut egui::Ui, notice: &Notice, locale: Locale) -> bool {
    let (icon, colour) = match notice.is_error {
        true => (icons::ERROR, ui.visuals().error_fg_color),
        false => (icons::INFO, ui.visuals().hyperlink_color),
    };
    let font = egui::TextStyle::Body.resolve(ui.style());
    let text = ui.painter().layout(locale.text(&notice.message), font, ui.visuals().text_color(), 440.0);
    let row = ui.horizontal(|ui| {
        ui.set_min_height(text.size().y);
        ui.label(RichText::new(icon).size(17.0).color(colour));
        ui.add(Label::new(text));
        widgets::icon_button(ui, icons::CLOSE, &tr!(locale, "ui-dismiss")).clicked()
    });
    row.inner
}

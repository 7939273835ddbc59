//! The colours of an exported picture, film or document.

use egui::Ui;

use crate::drawing::Theme;
use crate::i18n::Locale;
use crate::tr;
use crate::ui::widgets;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Colours {
    #[default]
    Light,
    Dark,
    Print,
}

impl Colours {
    pub const ALL: &[Self] = &[Self::Light, Self::Dark, Self::Print];

    pub fn theme(self) -> &'static Theme {
        match self {
            Self::Light => &Theme::LIGHT,
            Self::Dark => &Theme::DARK,
            Self::Print => &Theme::PRINT,
        }
    }

    /// Lets the user pick one of those `offered`.
    pub fn choose(&mut self, ui: &mut Ui, locale: Locale, offered: &[Self]) {
        widgets::section(ui, &tr!(locale, "export-colours"));
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 14.0;
            for &choice in offered {
                let text = match choice {
                    Self::Light => tr!(locale, "export-colour"),
                    Self::Dark => tr!(locale, "export-dark"),
                    Self::Print => tr!(locale, "export-black-on-white"),
                };
                ui.radio_value(self, choice, text);
            }
        });
    }
}

//! What the window remembers from one start to the next. egui itself keeps the panels' sizes and the interface zoom.

use egui::ThemePreference;
use serde::{Deserialize, Serialize};

use crate::i18n::Locale;
use crate::ui::command::Command;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The system's language until the user picks one.
    pub language: Option<Locale>,
    pub theme: ThemePreference,
    pub palette: bool,
    pub side_panel: bool,
    pub bottom_panel: bool,
    /// Whether the bottom panel takes most of the height, as for reading a report.
    pub bottom_panel_is_tall: bool,
    pub minimap: bool,
    pub side_tab: SideTab,
    pub bottom_tab: BottomTab,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: None,
            theme: ThemePreference::System,
            palette: true,
            side_panel: true,
            bottom_panel: true,
            bottom_panel_is_tall: false,
            minimap: true,
            side_tab: SideTab::Inspector,
            bottom_tab: BottomTab::Plots,
        }
    }
}

/// What the side panel shows. The inspector has the listing below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SideTab {
    Inspector,
    Definitions,
    Listing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BottomTab {
    Plots,
    Report,
    Chains,
    Watches,
    Problems,
    Journal,
}

pub const SIDE_TABS: [(SideTab, Command); 3] = [
    (SideTab::Inspector, Command::ShowInspector),
    (SideTab::Definitions, Command::ShowDefinitions),
    (SideTab::Listing, Command::ShowListing),
];

pub const BOTTOM_TABS: [(BottomTab, Command); 6] = [
    (BottomTab::Plots, Command::ShowPlots),
    (BottomTab::Report, Command::ShowReport),
    (BottomTab::Chains, Command::ShowChains),
    (BottomTab::Watches, Command::ShowWatches),
    (BottomTab::Problems, Command::ShowProblems),
    (BottomTab::Journal, Command::ShowJournal),
];

impl Settings {
    /// Carries out a command that only changes a setting; ignores the others.
    pub fn perform(&mut self, command: Command) {
        match command {
            Command::TogglePalette => self.palette ^= true,
            Command::ToggleSidePanel => self.side_panel ^= true,
            Command::ToggleBottomPanel => self.bottom_panel ^= true,
            Command::ToggleMinimap => self.minimap ^= true,
            // It was raised to read a report of the model that has gone.
            Command::DocumentReplaced => self.bottom_panel_is_tall = false,
            Command::ThemeSystem => self.theme = ThemePreference::System,
            Command::ThemeLight => self.theme = ThemePreference::Light,
            Command::ThemeDark => self.theme = ThemePreference::Dark,
            Command::LanguageEnglish => self.language = Some(Locale::English),
            Command::LanguageRussian => self.language = Some(Locale::Russian),
            _ => {}
        }
        if let Some((tab, _)) = SIDE_TABS.iter().find(|(_, shows)| *shows == command) {
            (self.side_tab, self.side_panel) = (*tab, true);
        }
        if let Some((tab, _)) = BOTTOM_TABS.iter().find(|(_, shows)| *shows == command) {
            (self.bottom_tab, self.bottom_panel) = (*tab, true);
        }
    }

    /// Whether a menu ticks the command.
    pub fn is_on(&self, command: Command, locale: Locale) -> bool {
        match command {
            Command::TogglePalette => self.palette,
            Command::ToggleSidePanel => self.side_panel,
            Command::ToggleBottomPanel => self.bottom_panel,
            Command::ToggleMinimap => self.minimap,
            Command::ThemeSystem => self.theme == ThemePreference::System,
            Command::ThemeLight => self.theme == ThemePreference::Light,
            Command::ThemeDark => self.theme == ThemePreference::Dark,
            Command::LanguageEnglish => locale == Locale::English,
            Command::LanguageRussian => locale == Locale::Russian,
            _ => false,
        }
    }
}

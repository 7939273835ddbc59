//! Menus, shortcuts, languages and what is remembered.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::{App as _, Storage};
use egui::{Event, Key, Modifiers, Role};
use egui_kittest::kittest::NodeT;
use gpss_canvas::examples;
use gpss_canvas::i18n::Locale;
use gpss_canvas::platform::desktop::dialogs::SystemDialogs;
use gpss_canvas::ui::app::{App, Surroundings};
use gpss_canvas::ui::command::{Command, SHORTCUTS, shortcut_text};
use gpss_canvas::ui::settings::{BOTTOM_TABS, SIDE_TABS};

use super::SHOP;
use crate::driver::Driver;

fn in_russian() -> Driver {
    Driver::launch(Arc::new(tempfile::tempdir().unwrap()), Locale::Russian, None)
}

#[test]
fn it_starts_on_an_example_that_runs() {
    let mut driver = Driver::start();
    assert!(driver.document().blocks().count() > 5 && !driver.has_unsaved_mark());
    assert!(driver.workspace().analysis().compiled.program.is_some());
}

#[test]
fn the_file_menu_offers_every_example() {
    let mut driver = Driver::start();
    driver.click("File");
    driver.click("Examples");
    let names: Vec<String> = examples::ALL.iter().map(|example| Locale::English.text(&example.name())).collect();
    assert!(names.iter().all(|name| driver.shows(name)));
    driver.click(&names[1]);
    assert!(driver.app().window_title().starts_with(&names[1]));
}

#[test]
fn every_command_is_worded_and_no_two_share_a_key() {
    for (command, locale) in Command::all().flat_map(|command| Locale::ALL.map(|locale| (command, locale))) {
        assert!(!command.text(locale).starts_with("action-"), "{command:?}");
    }
    for (index, (command, keys)) in SHORTCUTS.iter().enumerate() {
        assert!(SHORTCUTS[..index].iter().all(|(_, other)| other != keys), "{command:?}");
    }
}

#[test]
fn the_page_of_keys_has_every_shortcut() {
    let ctx = egui::Context::default();
    ctx.set_os(egui::os::OperatingSystem::Windows);
    let page = include_str!("../../../docs/keys.md");
    for (command, keys) in SHORTCUTS {
        let name = command.text(Locale::English);
        let keys = shortcut_text(&ctx, *keys);
        let row = page.lines().find(|line| line.starts_with(&format!("| {} |", name.trim_end_matches('…'))));
        assert!(row.is_some_and(|row| row.contains(&format!("`{keys}`"))), "{name}: {keys}");
    }
}

#[test]
fn the_language_follows_the_system_until_one_is_chosen() {
    let mut driver = in_russian();
    driver.click("Вид");
    driver.click("English");
    assert!(driver.shows("File") && !driver.shows("Файл"));
}

#[test]
fn the_command_search_takes_either_language() {
    let mut driver = in_russian();
    for (typed, is_dark) in [("темн", true), ("light th", false)] {
        driver.control(Key::K);
        driver.type_text(typed);
        driver.press(Key::Enter);
        assert_eq!(driver.workspace().theme().is_dark, is_dark);
    }
}

#[test]
fn f1_explains_the_selected_block() {
    let mut driver = Driver::with_listing(SHOP);
    driver.select_verb("SEIZE");
    driver.press(Key::F1);
    let help = |key: &'static str| gpss_canvas::tr!(Locale::English, key);
    assert!(driver.shows(&help("block-seize-help")));
    driver.type_text("unl");
    assert!(driver.shows(&help("block-unlink-help")));
    driver.press(Key::Escape);
    assert!(!driver.shows(&help("block-unlink-help")));
}

#[test]
fn shift_with_a_sign_key_zooms_the_interface() {
    let mut driver = Driver::start();
    let modifiers = Modifiers::COMMAND | Modifiers::SHIFT;
    driver.harness.event(Event::Key {
        key: Key::Plus,
        physical_key: Some(Key::Equals),
        pressed: true,
        repeat: false,
        modifiers,
    });
    driver.settle();
    assert!(driver.harness.ctx.zoom_factor() > 1.05);
}

#[derive(Default)]
struct Memory(HashMap<String, String>);

impl Storage for Memory {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.to_owned(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

#[test]
fn language_theme_panels_and_recent_files_are_remembered() {
    let mut driver = Driver::with_listing(SHOP);
    for command in [Command::LanguageRussian, Command::ThemeDark, Command::TogglePalette, Command::ShowJournal] {
        driver.command(command);
    }
    let mut memory = Memory::default();
    driver.app_mut().save(&mut memory);

    let mut creation = eframe::CreationContext::_new_kittest(egui::Context::default());
    creation.storage = Some(&memory);
    let dialogs = Arc::new(SystemDialogs);
    let next = App::new(
        &creation,
        Surroundings { system_locale: Locale::English, dialogs, data_folder: Some(driver.path("")), file: None },
    );
    assert_eq!(next.workspace.settings, driver.workspace().settings);
    assert_eq!((next.workspace.locale, creation.egui_ctx.theme()), (Locale::Russian, egui::Theme::Dark));
    assert!(!next.workspace.settings.palette && next.workspace.recent_files.paths() == [driver.path("model.gps")]);
}

#[test]
fn in_russian_every_control_has_a_name_and_the_top_bar_is_one_row() {
    let mut driver = in_russian();
    driver.select_verb("LINK");
    for command in SIDE_TABS.map(|(_, command)| command).into_iter().chain(BOTTOM_TABS.map(|(_, command)| command)) {
        driver.command(command);
        for node in driver.harness.root().children_recursive() {
            let control = node.accesskit_node();
            if matches!(control.role(), Role::Button | Role::TextInput | Role::ComboBox | Role::Slider | Role::Tab) {
                let name = control.label().unwrap_or_default();
                assert!(
                    name.chars().any(char::is_alphanumeric),
                    "{command:?}: {:?} at {:?}",
                    control.role(),
                    node.rect()
                );
            }
        }
    }
    let bar: Vec<egui::Rect> =
        ["Справка", "Пуск", "Эксперимент", "Экспорт"].map(|name| driver.find(name).rect()).into();
    assert!(
        bar.windows(2).all(|pair| pair[0].right() <= pair[1].left() && pair[1].top() < pair[0].bottom()),
        "{bar:?}"
    );
    assert!(bar[3].right() <= 1280.0);
}

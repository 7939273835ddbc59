//! Opening and saving never lose or overwrite anybody's work.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Key, Modifiers};
use gpss_canvas::platform::desktop::dialogs::Answer;
use gpss_canvas::ui::command::Command;

use super::SHOP;
use crate::driver::Driver;

fn saved_shop() -> (Driver, PathBuf) {
    let mut driver = Driver::with_listing(SHOP);
    let path = driver.will_choose("shop.gpsd");
    driver.control(Key::S);
    (driver, path)
}

#[test]
fn a_saved_diagram_opens_as_it_was() {
    let (mut driver, path) = saved_shop();
    driver.set_delay("7");
    assert!(driver.has_unsaved_mark());
    driver.control(Key::S);
    assert_eq!(driver.app().window_title(), "shop.gpsd — GPSS Canvas");
    let (statements, places) = (driver.statements(), driver.places());

    driver.control(Key::N);
    assert!(driver.document().entries().is_empty());
    driver.will_choose(path);
    driver.control(Key::O);
    assert_eq!((driver.statements(), driver.places()), (statements, places));
    assert!(driver.has_statement("ADVANCE 7") && !driver.has_unsaved_mark());
}

#[test]
fn an_answered_dialog_takes_effect_with_no_further_input() {
    let mut driver = Driver::with_listing(SHOP);
    let path = driver.will_choose("shop.gpsd");
    driver.workspace().send(Command::Save);
    driver.harness.step();
    driver.wait_until(|driver| {
        let next_frame = driver.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay;
        assert!(next_frame.as_secs() == 0 || path.exists(), "the window went to sleep before saving");
        path.exists()
    });
}

#[test]
fn undoing_back_to_the_saved_state_leaves_nothing_to_save() {
    let (mut driver, _) = saved_shop();
    driver.set_delay("7");
    driver.control(Key::Z);
    assert!(!driver.has_unsaved_mark());
    assert!(driver.close_window());
}

#[test]
fn leaving_unsaved_work_asks_first() {
    let (mut driver, path) = saved_shop();
    driver.set_delay("71");
    driver.control(Key::N);
    driver.click("Cancel");
    assert!(driver.has_statement("ADVANCE 71"));

    assert!(!driver.close_window());
    driver.press(Key::Escape);
    assert!(driver.has_statement("ADVANCE 71"));

    driver.control(Key::N);
    driver.click("Save");
    assert!(fs::read_to_string(&path).unwrap().contains("71"));
    assert!(driver.document().entries().is_empty());
}

#[test]
fn work_is_given_up_only_when_the_user_says_so() {
    let mut driver = Driver::with_listing(SHOP);
    driver.set_delay("7");
    driver.control(Key::N);
    // The dialog that asks for a name is cancelled.
    driver.click("Save");
    assert!(driver.has_statement("ADVANCE 7"));
    driver.control(Key::N);
    driver.click("Don’t save");
    assert!(driver.document().entries().is_empty());
}

#[test]
fn saving_never_replaces_the_opened_listing() {
    let mut driver = Driver::with_listing(SHOP);
    driver.set_delay("7");
    let listing = driver.will_choose("model.gps");
    driver.control(Key::S);
    assert_eq!(fs::read_to_string(&listing).unwrap(), SHOP);
    assert!(driver.path("model.gps.gpsd").exists());

    let misnamed = driver.path("listing.gpsd");
    fs::write(&misnamed, SHOP).unwrap();
    driver.will_choose(&misnamed);
    driver.control(Key::O);
    driver.will_choose(&misnamed);
    driver.control(Key::S);
    assert!(driver.shows("is the listing that you opened"));
    assert_eq!(fs::read_to_string(&misnamed).unwrap(), SHOP);
}

#[test]
fn a_file_changed_on_disk_is_replaced_only_after_asking() {
    let (mut driver, path) = saved_shop();
    fs::write(&path, "somebody else's work").unwrap();
    driver.set_delay("71");
    driver.control(Key::S);
    driver.click("Cancel");
    assert_eq!(fs::read_to_string(&path).unwrap(), "somebody else's work");
    assert!(driver.has_unsaved_mark());

    driver.control(Key::S);
    driver.click("Replace");
    assert!(fs::read_to_string(&path).unwrap().contains("71"));
}

#[test]
fn a_failed_save_says_so_and_keeps_the_file_and_the_work() {
    let (mut driver, path) = saved_shop();
    let before = fs::read(&path).unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    driver.set_delay("7");
    driver.control(Key::N);
    driver.click("Save");
    driver.pass_time(60.0);
    assert!(driver.shows("Not saved"));
    assert_eq!(fs::read(&path).unwrap(), before);
    assert!(driver.has_statement("ADVANCE 7") && driver.has_unsaved_mark());
}

#[test]
fn a_file_that_cannot_be_opened_leaves_the_model_in_place() {
    let mut driver = Driver::with_listing(SHOP);
    driver.will_choose("missing.gps");
    driver.control(Key::O);
    assert!(driver.shows("missing.gps") && driver.has_statement("ADVANCE 8"));
}

#[test]
fn with_no_dialog_service_the_path_is_typed() {
    let mut driver = Driver::with_listing(SHOP);
    let taken = driver.path("taken.gpsd");
    fs::write(&taken, "other work").unwrap();
    let save_as = |driver: &mut Driver, name: &str| {
        driver.will_answer(Answer::Unavailable);
        driver.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
        driver.fill("Path", name);
        driver.press(Key::Enter);
    };
    save_as(&mut driver, "taken");
    assert!(driver.shows("already exists"));
    driver.click("Cancel");
    assert_eq!(fs::read_to_string(&taken).unwrap(), "other work");

    save_as(&mut driver, "схема");
    assert!(driver.path("схема.gpsd").exists());
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_dropped_file_opens_and_the_one_before_is_among_the_recent() {
    let mut driver = Driver::with_listing(SHOP);
    let other = driver.path("other.txt");
    fs::write(&other, "GENERATE 3\nTERMINATE 1\n").unwrap();
    driver.harness.input_mut().dropped_files.push(Arc::new(Dropped(other)));
    driver.settle();
    assert_eq!(driver.statements(), ["GENERATE 3", "TERMINATE 1"]);

    for name in ["File", "Recent files", "model.gps"] {
        driver.click(name);
    }
    assert!(driver.has_statement("ADVANCE 8"));
}

#[test]
fn an_include_in_another_folder_needs_leave_and_is_read_afresh() {
    let elsewhere = tempfile::tempdir().unwrap();
    let part = elsewhere.path().join("part.gps");
    fs::write(&part, "Pool STORAGE 2\n").unwrap();
    let model = format!("INCLUDE \"{}\"\nGENERATE 5\nENTER Pool\nLEAVE Pool\nTERMINATE 1\nSTART 3\n", part.display());
    let mut driver = Driver::with_listing(&model);
    let compiles = |driver: &mut Driver| driver.workspace().analysis().compiled.program.is_some();
    assert!(!compiles(&mut driver));

    driver.will_choose(elsewhere.path());
    driver.command(Command::AllowFolder);
    assert!(compiles(&mut driver));
    fs::write(&part, "Pool STORAGE (\n").unwrap();
    assert!(!compiles(&mut driver));
}

#[test]
fn two_windows_keep_each_others_recent_files() {
    let mut first = Driver::with_listing(SHOP);
    let mut second = Driver::launch(first.folder.clone(), gpss_canvas::i18n::Locale::English, None);
    let saved = [(&mut second, "second.gpsd"), (&mut first, "first.gpsd")].map(|(window, name)| {
        let path = window.will_choose(name);
        window.command(Command::SaveAs);
        path
    });
    second.harness.event(egui::Event::WindowFocused(true));
    second.settle();
    let all = [saved[1].clone(), saved[0].clone(), first.path("model.gps")];
    assert_eq!(first.workspace().recent_files.paths(), all);
    assert_eq!(second.workspace().recent_files.paths(), all);
}

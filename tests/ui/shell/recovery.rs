//! Work outlives a window that ends without being closed.

use std::sync::Arc;

use egui::Key;
use gpss_canvas::i18n::Locale;
use gpss_canvas::ui::command::Command;
use tempfile::TempDir;

use super::SHOP;
use crate::driver::Driver;

const OFFER: &str = "Unsaved work was found";

fn another_window(folder: &Arc<TempDir>) -> Driver {
    Driver::launch(folder.clone(), Locale::English, None)
}

fn let_the_copy_catch_up(driver: &mut Driver) {
    driver.pass_time(1.0);
    driver.wait_until(|driver| !driver.app().is_copying());
}

/// Dropping the application runs none of the code that closing it does.
fn crash(mut driver: Driver) -> Arc<TempDir> {
    let_the_copy_catch_up(&mut driver);
    driver.folder
}

#[test]
fn work_comes_back_after_a_crash_and_after_a_second_one() {
    let mut driver = Driver::with_listing(SHOP);
    let path = driver.will_choose("shop.gpsd");
    driver.control(Key::S);
    driver.set_delay("71");
    let (statements, places) = (driver.statements(), driver.places());
    let mut folder = crash(driver);

    for _ in 0..2 {
        let mut driver = another_window(&folder);
        driver.click("Restore");
        assert_eq!((&driver.statements(), &driver.places()), (&statements, &places));
        assert_eq!(driver.app().window_title(), "• shop.gpsd — GPSS Canvas");
        folder = crash(driver);
    }

    let mut driver = another_window(&folder);
    driver.press(Key::Enter);
    driver.control(Key::S);
    assert!(std::fs::read_to_string(path).unwrap().contains("71"));
    assert!(!another_window(&crash(driver)).shows(OFFER));
}

#[test]
fn each_of_several_windows_gets_its_own_work_back() {
    let mut first = Driver::with_listing(SHOP);
    first.set_delay("71");
    let_the_copy_catch_up(&mut first);
    let mut second = another_window(&first.folder);
    assert!(!second.shows(OFFER), "the work of an open window is not abandoned");
    second.set_delay("72");
    crash(first);
    let folder = crash(second);

    let mut delays = Vec::new();
    let mut open = Vec::new();
    for _ in 0..2 {
        let mut driver = another_window(&folder);
        driver.click("Restore");
        delays.extend(driver.statements().into_iter().filter(|statement| statement.starts_with("ADVANCE 7")));
        open.push(driver);
    }
    delays.sort();
    assert_eq!(delays, ["ADVANCE 71", "ADVANCE 72"]);
    assert!(!another_window(&folder).shows(OFFER));
}

#[test]
fn found_work_stays_until_it_is_discarded() {
    let mut driver = Driver::with_listing(SHOP);
    driver.set_delay("71");
    let mut driver = another_window(&crash(driver));
    driver.click("Decide later");
    driver.command(Command::RecoverWork);
    driver.click("Discard");
    driver.command(Command::RecoverWork);
    assert!(driver.shows("There is no unsaved work"));
}

#[test]
fn work_that_was_given_up_is_not_offered() {
    let mut driver = Driver::with_listing(SHOP);
    driver.set_delay("71");
    let_the_copy_catch_up(&mut driver);
    driver.close_window();
    driver.click("Don’t save");
    assert!(!another_window(&crash(driver)).shows(OFFER));
}

#[test]
fn the_user_is_told_when_no_copy_can_be_kept() {
    let mut driver = Driver::with_listing(SHOP);
    std::fs::write(driver.path("recovery"), "a file where the folder should be").unwrap();
    driver.set_delay("71");
    assert!(driver.shows("No recovery copy can be kept"));
}

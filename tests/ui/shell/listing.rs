//! The listing pane and the diagram are one model.

use egui::{Event, Key, Modifiers, OutputCommand, vec2};

use super::SHOP;
use crate::driver::Driver;

/// With the caret at the end of a line of the listing, counted from 0.
fn typing_at(listing: &str, line: usize) -> Driver {
    let mut driver = Driver::with_listing(listing);
    driver.control(Key::L);
    for _ in 0..line {
        driver.harness.key_press(Key::ArrowDown);
    }
    driver.press(Key::End);
    driver
}

fn shown(driver: &Driver) -> String {
    driver.app().views.listing.text()
}

#[test]
fn typing_changes_the_model_and_moves_no_other_block() {
    let mut driver = typing_at(SHOP, 2);
    let before = driver.document().clone();
    driver.type_text(",3");
    driver.press(Key::Enter);
    driver.type_text("MARK 1");
    assert_eq!(driver.statements()[2..5], ["ADVANCE 8,3", "MARK 1", "RELEASE Desk"]);
    assert!(driver.document().position(driver.statement_with("MARK")).is_some());
    for (entry, _) in before.blocks() {
        assert_eq!(driver.document().position(entry.id), entry.position);
    }
}

#[test]
fn a_half_typed_line_destroys_nothing() {
    let mut driver = typing_at(SHOP, 2);
    let (statements, places) = (driver.statements(), driver.places());
    driver.press_with(Modifiers::SHIFT, Key::Home);
    for half_typed in ["ADVA", "ADVANCE (8+\"", "PROCEDURE Swallow() BEGIN", "Curve FUNCTION RN1,C9", "ADVANCE 8"] {
        driver.type_text(half_typed);
        assert!(shown(&driver).contains(half_typed) && shown(&driver).contains("TERMINATE"));
        driver.press_with(Modifiers::SHIFT, Key::Home);
    }
    assert_eq!((driver.statements(), driver.places()), (statements, places));
}

#[test]
fn text_that_is_cut_and_pasted_back_finds_its_places() {
    let mut driver = typing_at(SHOP, 0);
    let id = driver.statement_with("SEIZE");
    driver
        .workspace()
        .editor
        .edit(|document| document.set_position(id, Some(gpss_canvas::geometry::Point::new(480.0, 96.0))));
    let places = driver.places();
    driver.control(Key::A);
    driver.harness.input_mut().events.push(Event::Cut);
    driver.harness.step();
    let [OutputCommand::CopyText(cut)] = &driver.harness.output().platform_output.commands.clone()[..] else {
        panic!("nothing reached the clipboard");
    };
    assert!(driver.statements().is_empty());
    driver.paste(&cut.replace('\n', "\r\n"));
    assert_eq!(driver.places(), places);
}

#[test]
fn text_and_forms_share_one_history() {
    let mut driver = typing_at(SHOP, 0);
    let start = driver.statements();
    driver.type_text(",,40");
    driver.set_delay("7");
    let end = driver.statements();
    assert!(shown(&driver).contains("ADVANCE   7"));

    driver.control(Key::L);
    driver.control(Key::Z);
    assert_eq!(driver.statements()[..3], ["GENERATE 10,2,,40", "Again SEIZE Desk", "ADVANCE 8"]);
    driver.control(Key::Z);
    assert_eq!(driver.statements(), start);
    assert_eq!(shown(&driver), driver.document().to_text().0);
    driver.control(Key::Y);
    driver.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(driver.statements(), end);
}

#[test]
fn selecting_in_one_selects_in_the_other() {
    let mut driver = Driver::with_listing(SHOP);
    let top = driver.find("Listing text").rect().center_top();
    driver.drag(top + vec2(0.0, 34.0), top + vec2(0.0, 53.0));
    let wanted = [driver.statement_with("SEIZE"), driver.statement_with("ADVANCE")];
    assert_eq!(*driver.workspace().editor.selection(), wanted.into());

    driver.select_verb("TERMINATE");
    driver.press(Key::End);
    driver.type_text("0");
    assert!(driver.has_statement("TERMINATE 10"));
}

#[test]
fn delete_in_the_listing_removes_a_letter_and_not_the_block() {
    let mut driver = typing_at(SHOP, 0);
    driver.press(Key::Backspace);
    driver.press(Key::ArrowLeft);
    driver.press(Key::Delete);
    driver.type_text(" ; приход");
    driver.press_with(Modifiers::CTRL, Key::Backspace);
    driver.type_text("вход");
    assert_eq!(driver.statements()[0], "GENERATE 10 ; вход");
}

#[test]
fn tab_completes_verbs_and_names() {
    let mut driver = typing_at(SHOP, 2);
    driver.press(Key::Enter);
    driver.type_text("preem");
    driver.press(Key::Tab);
    driver.type_text(" De");
    driver.press(Key::Tab);
    assert_eq!(driver.statements()[3], "PREEMPT Desk");
}

#[test]
fn in_a_big_model_saving_takes_what_was_just_typed() {
    let listing = format!("GENERATE 10\n{}TERMINATE 1\n", "ADVANCE 1\n".repeat(500));
    let mut driver = typing_at(&listing, 0);
    driver.type_text("1");
    assert_eq!(driver.statements()[0], "GENERATE 101");

    let path = driver.will_choose("big.gpsd");
    driver.harness.event(Event::Text("2345".into()));
    driver.control(Key::S);
    assert!(std::fs::read_to_string(path).unwrap().contains("1012345"));
}

#[test]
fn the_context_menu_cuts_the_line_under_the_pointer() {
    let mut driver = Driver::with_listing(SHOP);
    let third_line = driver.find("Listing text").rect().center_top() + vec2(0.0, 53.0);
    driver.click_with(third_line, egui::PointerButton::Secondary, Modifiers::NONE);
    driver.click("Cut");
    assert_eq!(driver.statements()[1..3], ["Again SEIZE Desk", "RELEASE Desk"]);
    driver.paste("ADVANCE 9\n");
    assert_eq!(driver.statements()[2], "ADVANCE 9");
}

#[test]
fn a_paste_past_the_limits_is_refused_whole() {
    let mut driver = typing_at(SHOP, 0);
    for text in ["7".repeat(gpss_canvas::formats::MAX_LISTING_BYTES), "\n".repeat(gpss_canvas::formats::MAX_LINES)] {
        driver.paste(&text);
        assert!(driver.shows("Nothing was pasted") && !driver.has_unsaved_mark());
        driver.click("Dismiss");
    }
}

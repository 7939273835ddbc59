//! The palette, quick add and the clipboard.

use egui::OutputCommand;
use gpss_canvas::language::BlockKind;

use super::*;

#[test]
fn the_palette_has_every_block_and_finds_them_by_their_words() {
    let mut driver = empty();
    assert_eq!(BlockKind::all().filter(|kind| driver.shows(&format!("Add {}", kind.word()))).count(), 53);
    driver.fill("Find a block", "time pass");
    assert!(driver.shows("Add ADVANCE") && !driver.shows("Add SEIZE"));
    driver.press(Key::Enter);
    assert_eq!(driver.listing(), "ADVANCE 5|???");
}

#[test]
fn a_block_from_the_palette_lands_under_the_pointer_on_the_grid() {
    let mut driver = empty();
    let at = driver.free_place() + vec2(3.0, 5.0);
    driver.drag(driver.center_of("Add ADVANCE"), at);
    assert_eq!(driver.listing(), "ADVANCE 5|???");
    assert!(driver.block_at(1).distance(at) < 8.0);
    assert_eq!(driver.node(1).position, driver.node(1).position.snapped());
    driver.assert_one_step();
}

#[test]
fn a_block_dropped_on_a_wire_is_spliced_in() {
    let mut driver = open(SHOP);
    let former = driver.node(3).position;
    driver.drag(driver.center_of("Add ADVANCE"), driver.wire_from(2));
    assert_eq!(driver.listing(), "GENERATE 10|SEIZE Desk|ADVANCE 5|RELEASE Desk|TERMINATE 1");
    assert_eq!(driver.node(3).position, former);
    assert!(driver.node(4).position.y > driver.node(3).bounds().max.y);
    driver.assert_one_step();
}

#[test]
fn a_drag_from_the_palette_is_cancelled_by_escape_or_by_ending_elsewhere() {
    let mut driver = open(SHOP);
    let item = driver.center_of("Add ADVANCE");
    driver.drag(item, item + vec2(0.0, 90.0));
    driver.drag_and_hold(PointerButton::Primary, item, driver.free_place());
    driver.press(Key::Escape);
    driver.let_go(PointerButton::Primary);
    driver.assert_untouched();
}

#[test]
fn a_click_in_the_palette_adds_after_the_selection() {
    let mut driver = empty();
    ["Add GENERATE", "Add SEIZE", "Add RELEASE", "Add TERMINATE"].into_iter().for_each(|name| driver.click(name));
    assert_eq!(driver.listing(), "GENERATE 10|SEIZE Server|RELEASE Server|TERMINATE");
}

#[test]
fn a_double_click_takes_a_whole_line() {
    let mut driver = open(SHOP);
    let at = driver.free_place();
    driver.click_twice_at(at);
    driver.enter("adv 16,4");
    assert_eq!(driver.listing(), format!("{SHOP}|ADVANCE 16,4|???"));
    assert!(driver.camera().to_screen(driver.node(5).position).distance(at) < 8.0);
    driver.assert_one_step();
}

#[test]
fn a_double_click_on_a_wire_inserts_with_completion() {
    let mut driver = open(SHOP);
    driver.click_twice_at(driver.wire_from(1));
    driver.type_text("gat");
    driver.press(Key::Tab);
    driver.type_text("nu De");
    driver.press(Key::Tab);
    driver.press(Key::Enter);
    assert_eq!(driver.listing(), "GENERATE 10|GATE NU Desk|SEIZE Desk|RELEASE Desk|TERMINATE 1");
}

#[test]
fn quick_add_takes_no_nonsense_and_closes_on_escape_or_a_click_elsewhere() {
    let mut driver = open(SHOP);
    driver.press(Key::Insert);
    driver.enter("xyzzy 1");
    assert!(driver.shows("Block or line to add"));
    driver.press(Key::Escape);
    assert!(!driver.shows("Block or line to add"));
    driver.type_text("adv");
    driver.click_at(driver.find("Canvas").rect().left_center() + vec2(20.0, 0.0));
    assert!(!driver.shows("Block or line to add"));
    driver.assert_untouched();
}

#[test]
fn a_model_is_built_by_keyboard_alone() {
    let mut driver = empty();
    for line in ["gen 10,5", "tes l Q$Line,3", "que Line", "ent Pool", "dep", "adv 16,4", "lea", "term 1", "Pool sto 2"]
    {
        driver.enter(line);
    }
    driver.enter("Lost term");
    driver.enter("start 100");
    driver.press(Key::Escape);
    driver.press(Key::Tab);
    driver.press(Key::Tab);
    driver.press_with(Modifiers::COMMAND, Key::J);
    driver.enter("c");
    driver.enter("lost");
    assert_eq!(
        driver.listing(),
        "Pool STORAGE 2|GENERATE 10,5|TEST L Q$Line,3,Lost|QUEUE Line|ENTER Pool|DEPART Line|ADVANCE 16,4|LEAVE Pool|\
         TERMINATE 1|Lost TERMINATE|START 100"
    );
}

#[test]
fn the_empty_canvas_offers_a_model_that_has_no_problems() {
    let mut driver = empty();
    driver.click("Start with one server");
    assert_eq!(driver.document().blocks().count(), 9);
    assert!(driver.workspace().analysis().problems.is_empty());
    driver.assert_one_step();
}

/// Sends a clipboard key, and returns the text that it put on the clipboard.
fn copied_by(driver: &mut Driver, event: Event) -> String {
    driver.harness.event(event);
    let mut copied = None;
    for _ in 0..3 {
        driver.harness.step();
        for command in &driver.harness.output().platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                copied = Some(text.clone());
            }
        }
    }
    copied.expect("nothing was copied")
}

#[test]
fn the_clipboard_carries_gpss_text() {
    let mut driver = open(SHOP);
    driver.click_block(2);
    assert_eq!(copied_by(&mut driver, Event::Copy).trim(), "SEIZE     Desk");
    let cut = copied_by(&mut driver, Event::Cut);
    assert_eq!(driver.listing(), "GENERATE 10|RELEASE Desk|TERMINATE 1");
    driver.harness.hover_at(driver.wire_from(2));
    driver.paste(&cut);
    assert_eq!(driver.listing(), "GENERATE 10|RELEASE Desk|SEIZE Desk|TERMINATE 1");
}

#[test]
fn a_listing_from_another_program_is_pasted_and_other_text_is_refused() {
    let mut driver = empty();
    driver.paste("Dear colleague,\nplease find the model attached.");
    assert!(driver.shows("no GPSS statement"));
    driver.assert_untouched();
    driver.paste("Pool storage 2\n generate 4\n enter Pool\n leave Pool\n terminate 1\n start 9\n");
    assert_eq!(driver.listing(), "Pool STORAGE 2|GENERATE 4|ENTER Pool|LEAVE Pool|TERMINATE 1|START 9");
    driver.assert_one_step();
}

#[test]
fn a_duplicate_has_fresh_labels() {
    let mut driver = open("Top ADVANCE 1|TRANSFER ,Top");
    driver.press_with(Modifiers::COMMAND, Key::A);
    driver.press_with(Modifiers::COMMAND, Key::D);
    assert_eq!(driver.listing(), "Top ADVANCE 1|TRANSFER ,Top|Top2 ADVANCE 1|TRANSFER ,Top2");
    assert_eq!(driver.selected_blocks(), [3, 4]);
    driver.assert_one_step();
}

#[test]
fn the_russian_layout_serves_for_shortcuts_and_verbs() {
    let mut driver = open(SHOP);
    driver.click_block(2);
    // For a letter that is not Latin, the windowing layer reports the key's place, and the letter as text.
    driver.enter("фвм 3");
    assert_eq!(driver.listing(), "GENERATE 10|SEIZE Desk|ADVANCE 3|RELEASE Desk|TERMINATE 1");
    let key = Event::Key {
        key: Key::Z,
        physical_key: Some(Key::Z),
        pressed: true,
        repeat: false,
        modifiers: Modifiers::COMMAND,
    };
    driver.harness.event_modifiers(key, Modifiers::COMMAND);
    driver.settle();
    assert_eq!(driver.listing(), SHOP);
}

#[test]
fn a_pattern_is_typed_by_its_name_in_either_language() {
    for (language, name) in [(Command::LanguageRussian, "timer"), (Command::LanguageEnglish, "таймер")] {
        let mut driver = empty();
        driver.command(language);
        driver.enter(name);
        assert!(driver.listing().ends_with("GENERATE 480|TERMINATE 1|START 1"), "{name}");
    }
}

#[test]
fn a_word_that_names_no_block_is_answered() {
    let mut driver = empty();
    driver.enter("zzz");
    assert!(driver.shows("No such block"));
    driver.assert_untouched();
}

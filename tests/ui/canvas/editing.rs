//! Editing in place, and the badges.

use egui::Role;
use egui_kittest::kittest::Queryable;

use super::*;

#[test]
fn enter_f2_and_a_double_click_edit_the_first_operand() {
    let mut driver = open(SHOP);
    driver.click_block(1);
    for (key, mean) in [(Key::Enter, "7"), (Key::F2, "8")] {
        driver.press(key);
        driver.enter(mean);
        assert_eq!(driver.statements()[0], format!("GENERATE {mean}"));
    }
    driver.click_twice_at(driver.block_at(4));
    driver.enter("2");
    assert_eq!(driver.statements()[3], "TERMINATE 2");
}

#[test]
fn tab_and_a_comma_go_on_to_the_next_operand() {
    let mut driver = open("GENERATE 10|TERMINATE 1");
    driver.click_twice_at(driver.block_at(1));
    driver.type_text("(Uniform(1,2,3)),4");
    driver.press(Key::Tab);
    driver.enter(",5");
    assert_eq!(driver.statements()[0], "GENERATE (Uniform(1,2,3)),4,,5");
    driver.assert_one_step();
}

#[test]
fn an_operator_is_typed_as_in_a_listing_and_a_wrong_one_is_not_taken() {
    let mut driver = open("GENERATE 10|TEST E 1,2|TERMINATE 1");
    driver.click_twice_at(driver.block_at(2));
    driver.enter("zz");
    assert!(driver.shows("Choose one of: E, NE, G, GE, L, LE"));
    driver.press_with(Modifiers::COMMAND, Key::A);
    driver.enter("ge AC1,30");
    assert_eq!(driver.statements()[1], "TEST GE AC1,30");
}

#[test]
fn escape_takes_back_what_was_typed_and_a_click_elsewhere_keeps_it() {
    let mut driver = open(SHOP);
    driver.click_twice_at(driver.block_at(1));
    driver.type_text("77");
    assert_eq!(driver.statements()[0], "GENERATE 77");
    driver.press(Key::Escape);
    assert_eq!(driver.listing(), SHOP);
    driver.assert_untouched();
    driver.press(Key::Enter);
    driver.type_text("88");
    driver.click_block(4);
    assert_eq!(driver.statements()[0], "GENERATE 88");
    driver.assert_one_step();
}

#[test]
fn a_completion_is_taken_only_when_it_is_chosen() {
    let mut driver = open("GENERATE 10|SEIZE Desk|RELEASE Other|TERMINATE 1");
    driver.click_twice_at(driver.block_at(3));
    driver.enter("De");
    assert_eq!(driver.statements()[2], "RELEASE De");
    driver.press(Key::Enter);
    assert!(driver.harness.query_by_role(Role::ListBoxOption).is_none(), "the last suggestions are gone");
    driver.type_text("Des");
    driver.press(Key::ArrowDown);
    driver.press(Key::Enter);
    driver.press(Key::Enter);
    assert_eq!(driver.statements()[2], "RELEASE Desk");
    driver.click_twice_at(driver.block_at(1));
    driver.type_text("FT$D");
    driver.click("FT$Desk");
    driver.enter(",2");
    assert_eq!(driver.statements()[0], "GENERATE FT$Desk,2");
}

#[test]
fn a_label_is_renamed_everywhere_at_once() {
    let mut driver = open("GENERATE 10|Top ADVANCE 1|TRANSFER .5,,Top|Out TERMINATE 1");
    driver.click_twice_at(driver.camera().to_screen(driver.node(2).label().unwrap().center()));
    driver.enter("Out");
    assert!(driver.listing().contains("Top ADVANCE") && driver.shows("Operand A"), "a name that is taken is refused");
    driver.press_with(Modifiers::COMMAND, Key::A);
    driver.enter("Again");
    assert_eq!(driver.listing(), "GENERATE 10|Again ADVANCE 1|TRANSFER .5,,Again|Out TERMINATE 1");
    driver.assert_one_step();
}

#[test]
fn titles_and_comments_are_edited_on_the_canvas() {
    let mut driver = open(SHOP);
    let band = driver.app().workspace.editor.diagram().frames()[0].title_rect();
    driver.click_twice_at(driver.camera().to_screen(band.center()));
    driver.enter("Заявки");
    driver.assert_one_step();
    driver.click_with(driver.block_at(2), PointerButton::Secondary, Modifiers::NONE);
    driver.click("Edit the comment");
    driver.enter("wait, then take it");
    assert_eq!(driver.listing(), "* Заявки|GENERATE 10|SEIZE Desk ; wait, then take it|RELEASE Desk|TERMINATE 1");
    assert!(driver.node(2).comment().is_some());
}

#[test]
fn a_badge_explains_its_problem_and_fixes_it() {
    let mut driver = open("GENERATE 10|TEST E 1,2,Finsh|Finish TERMINATE 1|START 1");
    let problems = driver.workspace().problems();
    driver.click("Problems of block 2");
    let locale = driver.workspace().locale;
    assert!(driver.shows(&locale.text(&problems[0].diagnostic.message)));
    driver.click(&locale.text(&problems[0].fix.as_ref().unwrap().title));
    assert_eq!(driver.statements()[1], "TEST E 1,2,Finish");
}

#[test]
fn a_number_typed_on_a_selected_block_becomes_its_operands() {
    let mut driver = open(SHOP);
    driver.click_block(1);
    driver.enter("18,6");
    assert_eq!(driver.listing(), SHOP.replace("10", "18,6"));
    driver.assert_one_step();
}

#[test]
fn a_double_click_may_fall_within_one_frame() {
    let mut driver = open(SHOP);
    driver.click_block(3);
    let pos = driver.block_at(1);
    driver.harness.hover_at(pos);
    driver.pass_time(1.0);
    let button =
        |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
    driver.harness.input_mut().events.extend([true, false, true, false].map(button));
    driver.settle();
    assert!(driver.shows("Enter done"));
}

#[test]
fn a_double_click_survives_a_slow_frame() {
    let mut driver = open(SHOP);
    let at = driver.block_at(1);
    driver.click_at(at);
    driver.pass_time(0.25);
    [true, false].into_iter().for_each(|pressed| driver.pointer_button(at, PointerButton::Primary, pressed));
    driver.settle();
    assert!(driver.shows("Enter done"));
}

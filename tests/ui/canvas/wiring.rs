//! Drawing and cutting wires.

use super::*;

#[test]
fn a_wire_from_a_lower_port_joins_strands() {
    let mut driver = open("GENERATE 10|???|TERMINATE 1");
    driver.drag(driver.center_of("Next block of block 1"), driver.block_at(2));
    assert_eq!(driver.listing(), "GENERATE 10|TERMINATE 1");
    driver.assert_one_step();
}

#[test]
fn a_wire_to_a_block_with_a_predecessor_adds_a_transfer_and_alt_click_removes_it() {
    let before = "GENERATE 10|ADVANCE 2|TERMINATE|GENERATE 20|???";
    let mut driver = open(before);
    driver.drag(driver.center_of("Next block of block 4"), driver.block_at(2));
    assert_eq!(driver.listing(), "GENERATE 10|Advance1 ADVANCE 2|TERMINATE|GENERATE 20|TRANSFER ,Advance1");
    driver.click_with(driver.wire_from(5), PointerButton::Primary, Modifiers::ALT);
    assert_eq!(driver.listing(), before);
}

#[test]
fn a_wire_from_a_side_port_sets_the_operand_and_can_be_led_elsewhere() {
    let mut driver = open("GENERATE 10|GATE LS Door|ADVANCE 2|TERMINATE");
    driver.drag(driver.center_of("Exit B of block 2"), driver.block_at(4));
    assert_eq!(driver.listing(), "GENERATE 10|GATE LS Door,Terminate1|ADVANCE 2|Terminate1 TERMINATE");
    driver.drag(driver.wire_from(1), driver.block_at(1) + vec2(20.0, 0.0));
    driver.drag(driver.center_of("Exit B of block 2"), driver.block_at(3));
    assert_eq!(driver.listing(), "GENERATE 10|GATE LS Door,Advance1|Advance1 ADVANCE 2|TERMINATE");
}

#[test]
fn a_wire_dropped_on_nothing_asks_for_a_block() {
    let mut driver = open("GENERATE 10|TEST E 1,2|TERMINATE");
    let at = driver.free_place();
    driver.drag(driver.center_of("Exit C of block 2"), at);
    driver.enter("term 1");
    assert_eq!(driver.listing(), "GENERATE 10|TEST E 1,2,Terminate1|TERMINATE|Terminate1 TERMINATE 1");
    assert!(driver.camera().to_screen(driver.node(4).position).distance(at) < 16.0);
    driver.assert_one_step();
}

#[test]
fn a_wire_is_refused_by_a_generate_and_cancelled_by_escape() {
    let mut driver = open(SHOP);
    driver.drag(driver.center_of("Next block of block 3"), driver.block_at(1));
    assert!(driver.shows("Nothing can enter a GENERATE"));
    driver.drag_and_hold(PointerButton::Primary, driver.center_of("Next block of block 3"), driver.block_at(2));
    driver.press(Key::Escape);
    driver.let_go(PointerButton::Primary);
    driver.assert_untouched();
}

#[test]
fn a_wire_is_cut_from_its_menu_and_by_keys() {
    let mut driver = open(SHOP);
    driver.click_with(driver.wire_from(1), PointerButton::Secondary, Modifiers::NONE);
    driver.click("Cut the wire");
    driver.click_block(3);
    driver.press_with(Modifiers::COMMAND, Key::J);
    driver.press(Key::Enter);
    assert_eq!(driver.listing(), "GENERATE 10|???|SEIZE Desk|RELEASE Desk|???|TERMINATE 1");
}

#[test]
fn a_loose_block_dragged_onto_a_wire_is_spliced_in_but_a_wired_one_only_moves() {
    let mut driver = open(&format!("{SHOP}|MARK"));
    driver.drag(driver.block_at(5), driver.wire_from(1));
    let spliced = "GENERATE 10|MARK|SEIZE Desk|RELEASE Desk|TERMINATE 1";
    assert_eq!(driver.listing(), spliced);
    driver.assert_one_step();
    driver.drag(driver.block_at(2), driver.wire_from(3));
    assert_eq!(driver.listing(), spliced);
}

#[test]
fn alt_drag_takes_a_block_to_another_wire() {
    let mut driver = open("GENERATE 10|MARK|ADVANCE 2|TERMINATE");
    driver.hold_modifiers(Modifiers::ALT);
    driver.drag_and_hold(PointerButton::Primary, driver.block_at(2), driver.wire_from(3));
    driver.let_go(PointerButton::Primary);
    driver.hold_modifiers(Modifiers::NONE);
    assert_eq!(driver.listing(), "GENERATE 10|ADVANCE 2|MARK|TERMINATE");
    driver.assert_one_step();
}

#[test]
fn a_selected_wire_takes_a_typed_block_or_is_deleted() {
    let mut driver = open("GENERATE 10|TERMINATE 1");
    driver.click_at(driver.wire_from(1));
    driver.enter("mark");
    driver.click_at(driver.wire_from(2));
    driver.press(Key::Delete);
    assert_eq!(driver.listing(), "GENERATE 10|MARK|???|TERMINATE 1");
}

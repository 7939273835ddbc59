//! Selecting, moving and deleting.

use super::*;

#[test]
fn clicks_select_and_shift_extends() {
    let mut driver = open(SHOP);
    driver.click("Block 2: SEIZE Desk");
    driver.click_with(driver.block_at(4), PointerButton::Primary, Modifiers::SHIFT);
    assert_eq!(driver.selected_blocks(), [2, 4]);
    driver.click_with(driver.block_at(2), PointerButton::Primary, Modifiers::SHIFT);
    assert_eq!(driver.selected_blocks(), [4]);
    driver.click_at(driver.free_place());
    assert!(driver.selected_blocks().is_empty());
    driver.press_with(Modifiers::COMMAND, Key::A);
    assert_eq!(driver.selected_blocks(), [1, 2, 3, 4]);
    driver.assert_untouched();
}

#[test]
fn a_box_selects_and_escape_takes_it_back() {
    let mut driver = open(SHOP);
    driver.drag(driver.block_at(2) - vec2(100.0, 0.0), driver.block_at(3));
    assert_eq!(driver.selected_blocks(), [2, 3]);
    driver.drag_and_hold(PointerButton::Primary, driver.block_at(1) - vec2(100.0, 0.0), driver.block_at(1));
    assert_eq!(driver.selected_blocks(), [1]);
    driver.press(Key::Escape);
    driver.let_go(PointerButton::Primary);
    assert_eq!(driver.selected_blocks(), [2, 3]);
}

#[test]
fn keys_walk_through_the_blocks() {
    let mut driver = open(&format!("{SHOP}|GENERATE 480|TERMINATE"));
    driver.press(Key::Tab);
    driver.press_with(Modifiers::ALT, Key::ArrowRight);
    assert_eq!(driver.selected_blocks(), [5]);
    driver.press_with(Modifiers::SHIFT, Key::Tab);
    driver.press_with(Modifiers::ALT, Key::ArrowUp);
    assert_eq!(driver.selected_blocks(), [3]);
}

#[test]
fn a_drag_moves_the_selection_along_the_grid_and_changes_no_statement() {
    let mut driver = open(SHOP);
    let [second, third] = [2, 3].map(|number| driver.node(number).position);
    driver.drag(driver.block_at(2) - vec2(100.0, 0.0), driver.block_at(3));
    driver.drag_block(2, vec2(203.0, 22.0) * driver.camera().zoom());
    let way = Point::new(200.0, 24.0);
    assert_eq!([2, 3].map(|number| driver.node(number).position), [second + way, third + way]);
    assert_eq!(driver.listing(), SHOP);
    driver.assert_one_step();
}

#[test]
fn wires_follow_a_drag_and_escape_takes_it_back() {
    let mut driver = open(SHOP);
    let before = driver.document().clone();
    driver.drag_and_hold(PointerButton::Primary, driver.block_at(2), driver.block_at(2) + vec2(200.0, 0.0));
    assert_ne!(*driver.document(), before);
    assert_eq!(driver.node(1).wires[0].points.last(), Some(&driver.node(2).position));
    driver.press(Key::Escape);
    driver.harness.hover_at(driver.free_place());
    driver.let_go(PointerButton::Primary);
    assert_eq!(*driver.document(), before);
    driver.assert_untouched();
}

#[test]
fn a_block_aligns_with_another_that_is_off_the_grid() {
    let mut driver = open(SHOP);
    let (first, off_grid) = (driver.node(1).id, driver.node(1).position + Point::new(163.0, 0.0));
    driver.workspace().editor.edit(|document| document.set_position(first, Some(off_grid)));
    driver.drag_block(3, vec2(167.0, 0.0) * driver.camera().zoom());
    assert_eq!(driver.node(3).position.x, off_grid.x);
}

#[test]
fn a_segment_is_dragged_by_its_title() {
    let mut driver = open(&format!("* Jobs|{SHOP}"));
    let last = driver.node(4).position;
    let title = driver.camera().to_screen(driver.app().workspace.editor.diagram().frames()[0].title_rect().center());
    driver.drag(title, title + vec2(80.0, 0.0) * driver.camera().zoom());
    assert_eq!(driver.node(4).position, last + Point::new(80.0, 0.0));
}

#[test]
fn arrows_nudge_in_one_step_and_tidy_puts_all_back() {
    let mut driver = open(SHOP);
    let start = driver.node(2).position;
    driver.click_block(2);
    driver.press(Key::ArrowDown);
    driver.press_with(Modifiers::SHIFT, Key::ArrowRight);
    assert_eq!(driver.node(2).position, start + Point::new(40.0, 8.0));
    driver.assert_one_step();
    driver.press_with(Modifiers::COMMAND, Key::T);
    assert_eq!(driver.node(2).position, start);
}

#[test]
fn delete_joins_the_gap_and_with_shift_leaves_it() {
    let mut driver = open(SHOP);
    driver.click_block(2);
    driver.press(Key::Delete);
    assert_eq!(driver.listing(), "GENERATE 10|RELEASE Desk|TERMINATE 1");
    driver.assert_one_step();
    driver.click_block(2);
    driver.press_with(Modifiers::SHIFT, Key::Delete);
    assert_eq!(driver.listing(), "GENERATE 10|???|TERMINATE 1");
}

#[test]
fn the_menu_of_a_block_acts_on_that_block() {
    let mut driver = open(SHOP);
    driver.click_block(1);
    driver.click_with(driver.block_at(3), PointerButton::Secondary, Modifiers::NONE);
    driver.click(&Command::Delete.text(driver.app().workspace.locale));
    assert_eq!(driver.listing(), "GENERATE 10|SEIZE Desk|TERMINATE 1");
    driver.click_with(driver.block_at(1), PointerButton::Secondary, Modifiers::NONE);
    assert!(driver.shows("Vary") && driver.shows(&Command::ToggleBreakpoint.text(driver.app().workspace.locale)));
}

//! Panning, zooming, the minimap and finding.

use egui::{MouseWheelSource, MouseWheelUnit, TouchPhase};

use super::*;

/// Too tall for the window.
fn long_model() -> Driver {
    open(&format!("GENERATE 10|SEIZE Desk|{}SEIZE Desk2|RELEASE Desk ; done|TERMINATE 1", "ADVANCE 1|".repeat(20)))
}

fn is_in_view(driver: &Driver, number: usize) -> bool {
    driver.camera().visible().contains(driver.node(number).body().center())
}

fn scroll(driver: &mut Driver, unit: MouseWheelUnit, source: MouseWheelSource, delta: Vec2) {
    driver.harness.event(Event::MouseWheel {
        unit,
        delta,
        source,
        phase: TouchPhase::Move,
        modifiers: Modifiers::NONE,
    });
    driver.harness.run_steps(30);
}

#[test]
fn the_middle_button_space_and_two_fingers_pan() {
    let mut driver = open(SHOP);
    let (start, way) = (driver.block_at(2), vec2(40.0, 20.0));
    driver.drag_and_hold(PointerButton::Middle, start, start + way);
    driver.let_go(PointerButton::Middle);
    assert!(driver.block_at(2).distance(start + way) < 0.1);
    driver.harness.key_down(Key::Space);
    driver.drag(start + way, start);
    driver.harness.key_up(Key::Space);
    assert!(driver.block_at(2).distance(start) < 0.1);
    scroll(&mut driver, MouseWheelUnit::Point, MouseWheelSource::Trackpad, vec2(0.0, -30.0));
    assert!(driver.block_at(2).distance(start - vec2(0.0, 30.0)) < 0.5);
    driver.assert_untouched();
}

#[test]
fn the_wheel_and_a_pinch_zoom_about_the_pointer() {
    let mut driver = open(SHOP);
    let (at, zoom) = (driver.block_at(3), driver.camera().zoom());
    driver.harness.hover_at(at);
    driver.harness.event(Event::Zoom(2.0));
    driver.settle();
    assert_eq!(driver.camera().zoom(), 2.0 * zoom);
    scroll(&mut driver, MouseWheelUnit::Line, MouseWheelSource::Wheel, vec2(0.0, -2.0));
    assert!(driver.camera().zoom() < 1.8 * zoom);
    assert!(driver.block_at(3).distance(at) < 0.1);
}

#[test]
fn home_fits_and_the_minimap_shows_only_when_needed() {
    let mut driver = long_model();
    assert!(is_in_view(&driver, 1) && !is_in_view(&driver, 25));
    driver.click_at(driver.find("Minimap").rect().center_bottom() - vec2(0.0, 8.0));
    assert!(!is_in_view(&driver, 1) && is_in_view(&driver, 25));
    driver.press(Key::Home);
    assert!(is_in_view(&driver, 1) && is_in_view(&driver, 25) && !driver.shows("Minimap"));
}

#[test]
fn a_drag_past_the_edge_scrolls() {
    let mut driver = long_model();
    let below = driver.find("Canvas").rect().center_bottom() + vec2(0.0, 40.0);
    driver.drag_and_hold(PointerButton::Primary, driver.block_at(2), below);
    driver.harness.run_steps(20);
    assert!(!is_in_view(&driver, 1));
}

#[test]
fn find_steps_through_the_uses_of_a_name() {
    let mut driver = long_model();
    driver.press_with(Modifiers::COMMAND, Key::F);
    driver.type_text("desk");
    assert!(driver.shows("1 of 2") && driver.selected_blocks() == [2]);
    driver.press(Key::Enter);
    assert!(driver.shows("2 of 2") && driver.selected_blocks() == [24] && is_in_view(&driver, 24));
    driver.fill("Find on the canvas", "don");
    assert!(driver.shows("1 of 1"));
    driver.press(Key::Escape);
    assert!(!driver.shows("Find on the canvas"));
    assert_eq!(driver.selected_blocks(), [24]);
}

#[test]
fn the_first_example_opens_whole_on_a_small_screen() {
    let mut driver = Driver::start();
    let (seen, whole) = (driver.camera().visible(), driver.workspace().editor.diagram().bounds().unwrap());
    assert!(seen.contains(whole.min) && seen.contains(whole.max), "{seen:?} {whole:?}");
}

#[test]
fn a_block_revealed_from_afar_comes_to_the_middle() {
    let mut driver = open(&format!("GENERATE 1|{}TERMINATE 1", "ADVANCE 1|".repeat(40)));
    let far = driver.node(30).id;
    driver.workspace().editor.select([far]);
    driver.command(Command::RevealSelection);
    assert!(driver.block_at(30).distance(driver.center_of("Canvas")) < 20.0);
}

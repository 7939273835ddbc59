//! Gestures on the canvas: the pointer and the keys in, a listing out.

mod adding;
mod editing;
mod jobs;
mod selecting;
mod viewing;
mod wiring;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2, vec2};
use gpss_canvas::geometry::Point;
use gpss_canvas::layout::Node;
use gpss_canvas::ui::canvas::Camera;
use gpss_canvas::ui::command::Command;

use crate::driver::Driver;

const SHOP: &str = "GENERATE 10|SEIZE Desk|RELEASE Desk|TERMINATE 1";

/// A window on a listing whose lines are separated by `|`.
fn open(listing: &str) -> Driver {
    Driver::with_listing(&listing.replace('|', "\n"))
}

fn empty() -> Driver {
    let mut driver = Driver::start();
    driver.command(Command::New);
    driver
}

/// Blocks are given by their number, from 1.
impl Driver {
    fn listing(&self) -> String {
        self.statements().join("|")
    }

    fn camera(&self) -> Camera {
        self.app().views.canvas.camera()
    }

    fn node(&self, number: usize) -> &Node {
        &self.app().workspace.editor.diagram().nodes()[number - 1]
    }

    fn block_at(&self, number: usize) -> Pos2 {
        self.camera().to_screen(self.node(number).body().center())
    }

    /// The middle of the first stretch of a block's first wire.
    fn wire_from(&self, number: usize) -> Pos2 {
        let points = &self.node(number).wires[0].points;
        self.camera().to_screen(points[0].lerp(points[1], 0.5))
    }

    fn center_of(&self, name: &str) -> Pos2 {
        self.find(name).rect().center()
    }

    /// Near the top right corner of the canvas.
    fn free_place(&self) -> Pos2 {
        self.find("Canvas").rect().right_top() + vec2(-150.0, 110.0)
    }

    fn selected_blocks(&self) -> Vec<usize> {
        let editor = &self.app().workspace.editor;
        editor.selected_blocks().into_iter().map(|id| editor.diagram().connector_number(id).unwrap()).collect()
    }

    fn click_block(&mut self, number: usize) {
        self.click_at(self.block_at(number));
    }

    fn pointer_button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        let modifiers = self.harness.ctx.input(|input| input.modifiers);
        self.harness.event(Event::PointerButton { pos, button, pressed, modifiers });
    }

    fn click_twice_at(&mut self, at: Pos2) {
        self.click_at(at);
        [true, false].into_iter().for_each(|pressed| self.pointer_button(at, PointerButton::Primary, pressed));
        self.settle();
    }

    fn hold_modifiers(&mut self, modifiers: Modifiers) {
        self.harness.event(Event::ModifiersChanged(modifiers));
        self.harness.step();
    }

    /// A drag whose button stays down.
    fn drag_and_hold(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        self.harness.hover_at(from);
        self.pointer_button(from, button, true);
        [0.3, 0.7, 1.0, 1.0].into_iter().for_each(|share| self.harness.hover_at(from.lerp(to, share)));
        self.harness.step();
    }

    fn let_go(&mut self, button: PointerButton) {
        self.pointer_button(self.harness.ctx.pointer_latest_pos().unwrap(), button, false);
        self.settle();
    }

    fn drag_block(&mut self, number: usize, by: Vec2) {
        self.drag(self.block_at(number), self.block_at(number) + by);
    }

    fn enter(&mut self, text: &str) {
        self.type_text(text);
        self.press(Key::Enter);
    }

    /// Checks that what was just done is one undo step, and the only one.
    #[track_caller]
    fn assert_one_step(&mut self) {
        let after = self.document().clone();
        self.press_with(Modifiers::COMMAND, Key::Z);
        assert!(*self.document() != after && !self.workspace().editor.can_undo());
        self.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
        assert_eq!(*self.document(), after);
    }

    #[track_caller]
    fn assert_untouched(&mut self) {
        let editor = &self.workspace().editor;
        assert!(!editor.can_undo() && !editor.is_gesturing());
    }
}

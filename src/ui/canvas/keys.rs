//! The keys that are no command: arrows, Tab, Enter, Escape, and typing, which adds a block.

use egui::{Event, FocusDirection, Key, Modifiers, Ui};

use super::Canvas;
use crate::diagnostic::StatementId;
use crate::geometry::{GRID, Point};
use crate::ui::command::Command;
use crate::ui::workspace::Workspace;

/// How far an arrow pans when nothing is selected, in points of the screen.
const PAN_STEP: f32 = 48.0;
/// How many grid steps Shift makes of a nudge.
const LONG_NUDGE: f32 = 5.0;

/// Takes presses of a key with exactly these modifiers out of the input, so that they move no focus either.
pub(super) fn take_key(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    let is_press = |event: &Event| {
        matches!(event, Event::Key { key: pressed, pressed: true, modifiers: held, .. }
            if *pressed == key && held.matches_exact(modifiers))
    };
    let is_taken = ui.input_mut(|input| input.events.extract_if(.., |event| is_press(event)).count() > 0);
    if is_taken {
        ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    }
    is_taken
}

impl Canvas {
    pub(super) fn read_keys(&mut self, ui: &Ui, workspace: &mut Workspace) {
        if !self.gesture.is_idle() || !workspace.keys_are_free(ui) {
            return;
        }
        // Letters mean nothing to a button, so they are the canvas's whichever has the keyboard.
        if !self.is_read_only && self.read_typing(ui, workspace) {
            return;
        }
        let (focused, had_focus) = ui.memory(|memory| (memory.focused(), memory.had_focus_last_frame(super::id())));
        if focused.is_none() && !ui.input(|input| input.key_pressed(Key::Tab)) {
            ui.memory_mut(|memory| memory.request_focus(super::id()));
        }
        // The Enter that has just ended a field elsewhere is not for the canvas.
        if !had_focus || focused.is_some_and(|focused| focused != super::id()) {
            return;
        }
        self.read_arrows(ui, workspace);
        if self.is_read_only {
            return;
        }
        if take_key(ui, Modifiers::NONE, Key::Enter) {
            let command =
                if workspace.editor.selected_blocks().is_empty() { Command::QuickAdd } else { Command::EditInPlace };
            self.perform(command, workspace, ui);
        }
        if ui.input(|input| input.key_pressed(Key::Escape)) && self.find.take().is_none() {
            workspace.editor.select([]);
        }
        for (modifiers, step) in [(Modifiers::NONE, 1), (Modifiers::SHIFT, -1)] {
            // Past either end of the listing, Tab leaves the canvas.
            if ui.input(|input| input.key_pressed(Key::Tab))
                && let Some(next) = next_in_listing(workspace, step)
                && take_key(ui, modifiers, Key::Tab)
            {
                self.go_to(next, workspace);
            }
        }
    }

    fn read_arrows(&mut self, ui: &Ui, workspace: &mut Workspace) {
        let arrows = [
            (Key::ArrowLeft, -1.0, 0.0),
            (Key::ArrowRight, 1.0, 0.0),
            (Key::ArrowUp, 0.0, -1.0),
            (Key::ArrowDown, 0.0, 1.0),
        ];
        for (key, x, y) in arrows.into_iter().filter(|(key, ..)| ui.input(|input| input.key_pressed(*key))) {
            let direction = Point::new(x, y);
            let selected = workspace.editor.selected_blocks().pop().filter(|_| !self.is_read_only);
            if take_key(ui, Modifiers::ALT, key) {
                let next = selected.and_then(|block| workspace.editor.neighbour(block, direction));
                next.into_iter().for_each(|next| self.go_to(next, workspace));
            }
            for (modifiers, steps) in [(Modifiers::NONE, 1.0), (Modifiers::SHIFT, LONG_NUDGE)] {
                match (take_key(ui, modifiers, key), selected) {
                    (false, _) => {}
                    (true, Some(_)) => workspace.editor.nudge(direction * (steps * GRID)),
                    (true, None) => {
                        self.navigation.take_over();
                        self.camera.pan(egui::vec2(x, y) * -(steps * PAN_STEP));
                    }
                }
            }
        }
    }

    /// A letter begins a line, and a digit the operands of the selected block. Returns whether either was typed.
    fn read_typing(&mut self, ui: &Ui, workspace: &mut Workspace) -> bool {
        let text_of = |event: &Event| if let Event::Text(text) = event { Some(text.clone()) } else { None };
        let typed: String = ui.input(|input| input.events.iter().filter_map(text_of).collect());
        // A field that was left in this frame has taken the letters before it.
        if ui.input(|input| input.key_pressed(Key::Enter) || input.key_pressed(Key::Escape)) {
            return false;
        }
        let selected = workspace.editor.selected().filter(|_| typed.starts_with(|first: char| first.is_ascii_digit()));
        match selected {
            Some(block) => self.type_over_operands(block, &typed, workspace),
            None if typed.starts_with(char::is_alphabetic) => {
                self.quick_add(workspace.editor.next_spot(), &typed, workspace);
            }
            None => return false,
        }
        ui.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Text(_))));
        true
    }

    fn go_to(&mut self, block: StatementId, workspace: &mut Workspace) {
        workspace.editor.select([block]);
        self.reveal(&[block], workspace);
    }
}

/// The block after or before the selected one. With none selected, the first comes next.
fn next_in_listing(workspace: &Workspace, step: isize) -> Option<StatementId> {
    let nodes = workspace.editor.diagram().nodes();
    let index = match nodes.iter().rposition(|node| workspace.editor.selection().contains(&node.id)) {
        Some(index) => index.checked_add_signed(step)?,
        None => 0_usize.checked_add_signed(step - 1)?,
    };
    nodes.get(index).map(|node| node.id)
}

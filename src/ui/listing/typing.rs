//! What keys do to the listing's text.

use egui::{Event, ImeEvent, Key, Modifiers};

use super::buffer::{Buffer, Motion};

/// Where Tab stops: the columns of the verb and of the operands as a listing prints them, then every so often.
const TAB_STOPS: [usize; 2] = [10, 20];
const TAB_WIDTH: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    None,
    Moved,
    /// A change that joins the undo step of the one before it.
    Typed,
    /// A change that begins an undo step.
    Changed,
}

/// Applies one event. `page` is how many lines are in view.
pub fn apply(ctx: &egui::Context, buffer: &mut Buffer, event: &Event, page: usize) -> Effect {
    match event {
        Event::Text(text) | Event::Ime(ImeEvent::Commit(text)) if !text.is_empty() => {
            buffer.insert(text);
            Effect::Typed
        }
        Event::Paste(text) => {
            buffer.insert(text);
            Effect::Changed
        }
        Event::Copy | Event::Cut => {
            if !buffer.has_selection() {
                buffer.select_line();
            }
            ctx.copy_text(buffer.selected_text());
            if *event == Event::Copy {
                return Effect::Moved;
            }
            buffer.insert("");
            Effect::Changed
        }
        Event::Key { key, pressed: true, modifiers, .. } => press(buffer, *key, *modifiers, page as isize),
        _ => Effect::None,
    }
}

fn press(buffer: &mut Buffer, key: Key, modifiers: Modifiers, page: isize) -> Effect {
    let (left, right) = match (modifiers.mac_cmd, modifiers.ctrl || modifiers.alt) {
        (true, _) => (Motion::LineStart, Motion::LineEnd),
        (false, true) => (Motion::WordLeft, Motion::WordRight),
        (false, false) => (Motion::Left, Motion::Right),
    };
    let motion = match key {
        Key::ArrowLeft => left,
        Key::ArrowRight => right,
        Key::ArrowUp => Motion::Lines(-1),
        Key::ArrowDown => Motion::Lines(1),
        Key::PageUp => Motion::Lines(-page),
        Key::PageDown => Motion::Lines(page),
        Key::Home if modifiers.command => Motion::Start,
        Key::End if modifiers.command => Motion::End,
        Key::Home => Motion::LineStart,
        Key::End => Motion::LineEnd,
        Key::A if modifiers.command => {
            buffer.select_all();
            return Effect::Moved;
        }
        Key::Backspace | Key::Delete => {
            buffer.erase(if key == Key::Backspace { left } else { right });
            return Effect::Typed;
        }
        Key::Enter => {
            let (start, _) = buffer.selection();
            let indent = buffer.lines()[start.line].chars().take(start.column).take_while(|c| *c == ' ').count();
            buffer.insert(&format!("\n{:indent$}", "", indent = indent.min(TAB_STOPS[1])));
            return Effect::Changed;
        }
        Key::Tab if modifiers.is_none() && !buffer.has_selection() => {
            let column = buffer.caret().column;
            let stop =
                TAB_STOPS.into_iter().find(|stop| *stop > column).unwrap_or((column + 1).next_multiple_of(TAB_WIDTH));
            buffer.insert(&" ".repeat(stop - column));
            return Effect::Typed;
        }
        _ => return Effect::None,
    };
    buffer.go(motion, modifiers.shift);
    Effect::Moved
}

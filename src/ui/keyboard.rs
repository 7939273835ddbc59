//! Turns key presses into commands.
//!
//! On a layout with no Latin letters the windowing layer reports the key's physical name, so one table serves all.

use egui::{Event, Key, KeyboardShortcut, Modifiers};

use crate::ui::command::{Command, SHORTCUTS};
use crate::ui::notices::Notice;
use crate::ui::workspace::Workspace;
use crate::{formats, message};

/// Takes the shortcuts out of this frame's input and sends their commands. Call it before any view reads keys.
pub fn send_shortcuts(ctx: &egui::Context, workspace: &mut Workspace) {
    refuse_huge_paste(ctx, workspace);
    if ctx.memory(|memory| memory.top_modal_layer().is_some()) {
        return;
    }
    let typing = !workspace.keys_are_free(ctx);
    ctx.input_mut(|input| {
        let held = input.modifiers;
        input.events.retain(|event| {
            let Some(command) = command_for(event, held).filter(|command| !(typing && command.yields_to_typing()))
            else {
                return true;
            };
            match event {
                Event::Paste(text) => workspace.paste(text.clone()),
                _ => workspace.send(command),
            }
            false
        });
    });
}

/// Wherever it would go, a paste must leave a model that can be edited, saved and opened again.
fn refuse_huge_paste(ctx: &egui::Context, workspace: &mut Workspace) {
    let refusal = |event: &Event| match event {
        Event::Paste(text) => formats::check_listing(&(workspace.document().to_text().0 + text)).err(),
        _ => None,
    };
    if let Some(reason) = ctx.input(|input| input.events.iter().find_map(refusal)) {
        ctx.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Paste(_))));
        workspace.notify(Notice::error(message!("ui-paste-too-large", reason = reason)));
    }
}

/// The command that an event asks for, given the modifier keys that are down.
fn command_for(event: &Event, held: Modifiers) -> Option<Command> {
    match event {
        Event::Copy => Some(Command::Copy),
        // Windows has Shift+Delete as a second key for Cut.
        Event::Cut if held.shift_only() => Some(Command::DeleteLeavingGap),
        Event::Cut => Some(Command::Cut),
        Event::Paste(_) => Some(Command::Paste),
        Event::Key { key, physical_key, pressed: true, modifiers, .. } => {
            // With Shift a key gives another character, such as `+` for `=`, so its place is tried too.
            let by_place = physical_key.filter(|_| modifiers.shift && key.name().parse::<char>().is_err());
            bound_to(*key, *modifiers).or_else(|| bound_to(by_place?, *modifiers))
        }
        _ => None,
    }
}

fn bound_to(key: Key, modifiers: Modifiers) -> Option<Command> {
    let matches =
        |shortcut: &KeyboardShortcut| shortcut.logical_key == key && modifiers.matches_exact(shortcut.modifiers);
    SHORTCUTS.iter().find(|(_, shortcut)| matches(shortcut)).map(|(command, _)| *command)
}

/// For a text editor that shares the document's history: takes the keys of Undo and Redo, and sends the commands.
pub fn send_undo_and_redo(ctx: &egui::Context, workspace: &mut Workspace) -> bool {
    let history = |event: &Event| {
        command_for(event, Modifiers::NONE).filter(|command| matches!(command, Command::Undo | Command::Redo))
    };
    ctx.input_mut(|input| {
        let before = input.events.len();
        input.events.retain(|event| history(event).inspect(|command| workspace.send(*command)).is_none());
        input.events.len() < before
    })
}

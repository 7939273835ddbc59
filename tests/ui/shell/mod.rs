//! The application round the canvas: files, recovery, the listing, forms and menus.

mod files;
mod forms;
mod frame;
mod listing;
mod random;
mod recovery;

use egui::{Key, Modifiers};
use gpss_canvas::diagnostic::StatementId;
use gpss_canvas::geometry::Point;
use gpss_canvas::ui::command::Command;

use crate::driver::Driver;

const SHOP: &str = "\
GENERATE 10,2
Again SEIZE Desk
ADVANCE 8
RELEASE Desk
TRANSFER .1,,Again
TERMINATE 1
START 50
";

impl Driver {
    /// The first statement with this verb.
    fn statement_with(&self, verb: &str) -> StatementId {
        self.document().entries().iter().find(|entry| entry.statement.verb() == Some(verb)).unwrap().id
    }

    fn select_verb(&mut self, verb: &str) {
        let id = self.statement_with(verb);
        self.workspace().editor.select([id]);
        self.settle();
    }

    fn control(&mut self, key: Key) {
        self.press_with(Modifiers::COMMAND, key);
    }

    /// Changes the delay of the model's first ADVANCE in the inspector, and leaves the field.
    fn set_delay(&mut self, delay: &str) {
        self.command(Command::ShowInspector);
        self.select_verb("ADVANCE");
        self.fill("Mean time", delay);
        self.press(Key::Enter);
    }

    fn has_statement(&self, statement: &str) -> bool {
        self.statements().iter().any(|known| known == statement)
    }

    fn places(&self) -> Vec<Option<Point>> {
        self.document().blocks().map(|(entry, _)| entry.position).collect()
    }

    fn has_unsaved_mark(&self) -> bool {
        self.app().window_title().starts_with('•')
    }

    /// Presses the window's close button, and tells whether the program let the window close.
    fn close_window(&mut self) -> bool {
        self.harness
            .input_mut()
            .viewports
            .entry(egui::ViewportId::ROOT)
            .or_default()
            .events
            .push(egui::ViewportEvent::Close);
        self.harness.step();
        let refused = self.has_asked_for(&egui::ViewportCommand::CancelClose);
        self.settle();
        !refused
    }

    fn has_asked_for(&self, command: &egui::ViewportCommand) -> bool {
        self.harness.output().viewport_output[&egui::ViewportId::ROOT].commands.contains(command)
    }
}

//! Drives the whole application with no display: pointer, keys and the answers of file dialogs.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use eframe::App as _;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, Ui, UiBuilder};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use gpss_canvas::i18n::Locale;
use gpss_canvas::model::Document;
use gpss_canvas::platform::desktop::dialogs::{Answer, Dialogs, FileRequest};
use gpss_canvas::ui::app::{App, Surroundings};
use gpss_canvas::ui::command::Command;
use gpss_canvas::ui::workspace::Workspace;
use tempfile::TempDir;

/// Only there to end a test that would hang.
const PATIENCE: Duration = Duration::from_secs(40);

/// Gives the answers that were queued, then cancels.
#[derive(Default)]
struct Script(Mutex<VecDeque<Answer>>);

impl Dialogs for Script {
    fn ask(&self, _: &FileRequest) -> Answer {
        self.0.lock().unwrap().pop_front().unwrap_or(Answer::Cancelled)
    }
}

/// One window of 1280 by 720, and a scratch folder. Every action is followed by enough frames to show its effect.
pub struct Driver {
    /// It has the application from its first frame on.
    pub harness: Harness<'static, Option<App>>,
    /// Shared by windows of one computer.
    pub folder: Arc<TempDir>,
    script: Arc<Script>,
}

impl Driver {
    /// In English, on the example that the program starts with.
    pub fn start() -> Self {
        Self::launch(Arc::new(TempDir::new().unwrap()), Locale::English, None)
    }

    /// In English, on `listing`, opened from `model.gps` in the scratch folder.
    pub fn with_listing(listing: &str) -> Self {
        let folder = Arc::new(TempDir::new().unwrap());
        let file = folder.path().join("model.gps");
        std::fs::write(&file, listing).unwrap();
        Self::launch(folder, Locale::English, Some(file))
    }

    pub fn launch(folder: Arc<TempDir>, system_locale: Locale, file: Option<PathBuf>) -> Self {
        let script = Arc::new(Script::default());
        let data_folder = Some(folder.path().to_owned());
        let surroundings = Surroundings { system_locale, dialogs: script.clone(), data_folder, file };
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(1.0 / 60.0).with_max_steps(1);
        let (mut surroundings, mut frame) = (Some(surroundings), eframe::Frame::_new_kittest());
        let draw = move |ui: &mut Ui, app: &mut Option<App>| {
            let Some(app) = app else {
                // The fonts that it installs are there from the next frame.
                let creation = eframe::CreationContext::_new_kittest(ui.ctx().clone());
                *app = surroundings.take().map(|surroundings| App::new(&creation, surroundings));
                return;
            };
            // The harness leaves a margin, which a real window does not have.
            let whole = ui.content_rect();
            let ui = &mut ui.new_child(UiBuilder::new().max_rect(whole));
            ui.set_clip_rect(whole);
            app.logic(ui, &mut frame);
            app.ui(ui, &mut frame);
        };
        let harness = builder.build_ui_state(draw, None);
        let mut driver = Self { harness, folder, script };
        driver.settle();
        driver
    }

    pub fn app(&self) -> &App {
        self.harness.state().as_ref().unwrap()
    }

    pub fn app_mut(&mut self) -> &mut App {
        self.harness.state_mut().as_mut().unwrap()
    }

    pub fn workspace(&mut self) -> &mut Workspace {
        &mut self.app_mut().workspace
    }

    pub fn document(&self) -> &Document {
        self.app().workspace.document()
    }

    /// The document's statements, each on a line with single spaces, and with no empty lines.
    pub fn statements(&self) -> Vec<String> {
        let (text, _) = self.document().to_text();
        let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
        lines.filter(|line| !line.is_empty()).collect()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Has the next file dialog choose `name` in the scratch folder, and returns its path.
    pub fn will_choose(&self, name: impl AsRef<Path>) -> PathBuf {
        let path = self.folder.path().join(name);
        self.will_answer(Answer::Chosen(path.clone()));
        path
    }

    pub fn will_answer(&self, answer: Answer) {
        self.script.0.lock().unwrap().push_back(answer);
    }

    /// Draws frames until `done` holds.
    pub fn wait_until(&mut self, done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(start.elapsed() < PATIENCE, "the window never got there");
            std::thread::sleep(Duration::from_millis(1));
            self.harness.step();
        }
    }

    /// Draws a few frames, and more while a file dialog, an export or the checks are at work.
    pub fn settle(&mut self) {
        self.harness.run_steps(2);
        while self.app().is_busy() {
            self.wait_until(|driver| !driver.app().is_busy());
            self.harness.run_steps(2);
        }
        self.harness.step();
    }

    /// Lets some of the window's time pass in one frame.
    pub fn pass_time(&mut self, seconds: f64) {
        self.skip(seconds);
        self.settle();
    }

    fn skip(&mut self, seconds: f64) {
        self.harness.input_mut().time = Some(self.harness.ctx.input(|input| input.time) + seconds);
        self.harness.step();
        self.harness.input_mut().time = None;
    }

    /// As if chosen from a menu.
    pub fn command(&mut self, command: Command) {
        self.workspace().send(command);
        self.settle();
    }

    /// The last control with exactly this accessible name, which is the one on top.
    pub fn find<'a>(&'a self, name: &'a str) -> Node<'a> {
        let nodes: Vec<Node> = self.harness.query_all_by_label(name).collect();
        let control = nodes.iter().rposition(|node| node.accesskit_node().role() != Role::Label);
        nodes.into_iter().nth(control.unwrap_or(0)).unwrap_or_else(|| panic!("nothing is named {name:?}"))
    }

    /// Whether any text or control's name contains this.
    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    pub fn click(&mut self, name: &str) {
        self.click_at(self.find(name).rect().center());
    }

    pub fn click_at(&mut self, at: Pos2) {
        self.click_with(at, PointerButton::Primary, Modifiers::NONE);
    }

    pub fn click_with(&mut self, pos: Pos2, button: PointerButton, modifiers: Modifiers) {
        // Too long after the last click to make a double one.
        self.skip(0.7);
        self.harness.hover_at(pos);
        for pressed in [true, false] {
            self.harness.event_modifiers(Event::PointerButton { pos, button, pressed, modifiers }, modifiers);
        }
        self.settle();
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.harness.hover_at(from);
        self.harness.event(button(from, true));
        for share in [0.3, 0.7, 1.0, 1.0] {
            self.harness.hover_at(from.lerp(to, share));
        }
        self.harness.event(button(to, false));
        self.settle();
    }

    pub fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Types a letter a frame into whatever has the keyboard.
    pub fn type_text(&mut self, text: &str) {
        for letter in text.chars() {
            self.harness.event(Event::Text(letter.into()));
        }
        self.settle();
    }

    pub fn paste(&mut self, text: &str) {
        self.harness.event(Event::Paste(text.to_owned()));
        self.settle();
    }

    /// Clicks a text field and types over what it holds.
    pub fn fill(&mut self, name: &str, text: &str) {
        self.click(name);
        self.press_with(Modifiers::COMMAND, Key::A);
        if text.is_empty() { self.press(Key::Backspace) } else { self.type_text(text) }
    }
}

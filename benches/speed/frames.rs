//! One frame of the whole window at 1920 by 1080 with 5,000 blocks: from the input to triangles, with no GPU.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use divan::Bencher;
use eframe::App as _;
use egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, TouchPhase, Vec2, vec2};
use gpss_canvas::i18n::Locale;
use gpss_canvas::model::Document;
use gpss_canvas::platform::desktop::dialogs::{Answer, Dialogs, FileRequest};
use gpss_canvas::ui::app::{App, Surroundings};
use gpss_canvas::ui::command::Command;

use crate::layout::model;

/// An ADVANCE in the middle of the model.
const BLOCK: usize = 2_508;

struct NoDialogs;

impl Dialogs for NoDialogs {
    fn ask(&self, _: &FileRequest) -> Answer {
        Answer::Cancelled
    }
}

pub(crate) struct Window {
    ctx: egui::Context,
    pub app: App,
    frames: u32,
}

impl Window {
    pub(crate) fn with(document: Document) -> Self {
        let ctx = egui::Context::default();
        let surroundings = Surroundings {
            system_locale: Locale::English,
            dialogs: Arc::new(NoDialogs),
            data_folder: None,
            file: None,
        };
        let app = App::new(&eframe::CreationContext::_new_kittest(ctx.clone()), surroundings);
        let mut window = Self { ctx, app, frames: 0 };
        window.settle();
        window.app.workspace.editor.replace(document);
        window.app.workspace.send(Command::DocumentReplaced);
        window.settle();
        window
    }

    /// With [`BLOCK`] selected and under the pointer, in the middle of the canvas.
    fn open(zoom: f32) -> Self {
        let mut window = Self::with(model("segments"));
        let editor = &mut window.app.workspace.editor;
        editor.select([editor.diagram().nodes()[BLOCK].id]);
        window.app.workspace.send(Command::RevealSelection);
        window.settle();
        let camera = window.app.views.canvas.camera();
        let middle = camera.to_screen(camera.visible().center());
        window.frame([Event::PointerMoved(middle)]);
        window.frame([scroll(middle - window.block())]);
        window.settle();
        window.frame([Event::Zoom(zoom / camera.zoom())]);
        window.settle();
        window
    }

    pub(crate) fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> usize {
        self.frames += 1;
        let input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))),
            time: Some(f64::from(self.frames) / 60.0),
            events: events.into_iter().collect(),
            ..egui::RawInput::default()
        };
        let mut output = self.ctx.run_ui(input, |ui| self.app.ui(ui, &mut eframe::Frame::_new_kittest()));
        output.textures_delta.clear();
        self.ctx.tessellate(output.shapes, output.pixels_per_point).len()
    }

    pub(crate) fn settle(&mut self) {
        let end = self.frames + 30;
        while self.frames < end || self.app.is_busy() {
            self.frame([]);
        }
    }

    fn block(&self) -> Pos2 {
        self.app.views.canvas.camera().to_screen(self.app.workspace.editor.diagram().nodes()[BLOCK].body().center())
    }

    /// A point on a path that wanders round the origin, a step further in each frame.
    fn wandering(&self) -> Vec2 {
        let time = self.frames as f32;
        vec2((time / 9.0).sin(), (time / 13.0).sin()) * 250.0
    }

    fn press(&mut self, button: PointerButton) -> Pos2 {
        let pos = self.block();
        self.frame([Event::PointerMoved(pos)]);
        self.frame([Event::PointerButton { pos, button, pressed: true, modifiers: Modifiers::NONE }]);
        pos
    }

    /// Types a digit and rubs it out by turns.
    fn keystroke(&mut self) -> usize {
        self.frame(if self.frames.is_multiple_of(2) {
            vec![Event::Text("7".into())]
        } else {
            key(Key::Backspace).into()
        })
    }
}

fn scroll(delta: Vec2) -> Event {
    let (unit, source) = (MouseWheelUnit::Point, MouseWheelSource::Trackpad);
    Event::MouseWheel { unit, source, delta, phase: TouchPhase::Move, modifiers: Modifiers::NONE }
}

fn key(key: Key) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    })
}

/// The zooms include the least of each level of detail, where most is drawn, and one at which all blocks are in view.
#[divan::bench(args = [0.02, 0.1, 0.19, 0.37, 1.0, 4.0], sample_count = 200, sample_size = 1)]
fn panning(bencher: Bencher, zoom: f32) {
    let mut window = Window::open(zoom);
    let start = window.press(PointerButton::Middle);
    bencher.bench_local(|| window.frame([Event::PointerMoved(start + window.wandering())]));
}

/// So many blocks at once.
#[divan::bench(args = [1, 100, 5_000], sample_count = 200, sample_size = 1)]
fn dragging(bencher: Bencher, count: usize) {
    let mut window = Window::open(1.0);
    let editor = &mut window.app.workspace.editor;
    let held: Vec<_> = editor.diagram().nodes().iter().cycle().skip(BLOCK).take(count).map(|node| node.id).collect();
    editor.select(held);
    let start = window.press(PointerButton::Primary);
    bencher.bench_local(|| window.frame([Event::PointerMoved(start + window.wandering())]));
    assert!(window.app.workspace.editor.is_gesturing());
}

/// A key in every frame, each of which changes the model.
#[divan::bench(sample_count = 200, sample_size = 1)]
fn typing_in_place(bencher: Bencher) {
    let mut window = Window::open(1.0);
    window.app.workspace.send(Command::EditInPlace);
    window.settle();
    let revision = window.app.workspace.editor.model_revision();
    bencher.bench_local(|| window.keystroke());
    assert!(window.app.workspace.editor.model_revision() > revision);
}

#[divan::bench(sample_count = 200, sample_size = 1)]
fn typing_in_the_listing(bencher: Bencher) {
    let mut window = Window::open(1.0);
    window.app.workspace.send(Command::ShowListing);
    window.settle();
    let before = window.app.workspace.document().clone();
    bencher.bench_local(|| window.keystroke());
    window.frame([Event::Text("77".into())]);
    window.settle();
    assert!(*window.app.workspace.document() != before);
}

/// The frame after a pause in typing, in which the listing that was read on another thread becomes the document.
#[divan::bench(sample_count = 15, sample_size = 1)]
fn listing_after_a_pause(bencher: Bencher) {
    let window = RefCell::new(Window::open(1.0));
    window.borrow_mut().app.workspace.send(Command::ShowListing);
    window.borrow_mut().settle();
    let revision = |window: &Window| window.app.workspace.editor.revision();
    let type_and_pause = || {
        let mut window = window.borrow_mut();
        window.frame([Event::Text("x".into())]);
        window.frame([]);
        // A second of the window's time passes in one frame, which starts the reading.
        window.frames += 60;
        window.frame([]);
        std::thread::sleep(Duration::from_secs(1));
        revision(&window)
    };
    let mut changes = 0;
    bencher.with_inputs(type_and_pause).bench_local_values(|before| {
        window.borrow_mut().frame([]);
        changes += usize::from(revision(&window.borrow()) > before);
    });
    assert!(changes > 0, "no timed frame took the text in");
}

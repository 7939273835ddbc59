//! A user who clicks, drags and types at random cannot break the window or the document.

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase, pos2, vec2};
use egui_kittest::kittest::NodeT;
use gpss_canvas::formats::{self, Kind, Opened};
use gpss_canvas::model::Document;
use gpss_canvas::ui::command::Command;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::driver::Driver;

/// For a longer hunt: `GPSS_RANDOM_SEEDS=2..50 cargo test --test ui random`.
const SEEDS: &str = "0..2";
const ACTIONS_PER_SEED: usize = 1000;

const KEYS: [Key; 16] = [
    Key::Enter,
    Key::Escape,
    Key::Escape,
    Key::Tab,
    Key::Backspace,
    Key::Delete,
    Key::ArrowUp,
    Key::ArrowDown,
    Key::ArrowLeft,
    Key::ArrowRight,
    Key::Home,
    Key::End,
    Key::PageDown,
    Key::Space,
    Key::F2,
    Key::Insert,
];
const TEXTS: [&str; 14] = [
    "a",
    "7",
    ",",
    " ",
    "ж",
    ";",
    "\"(",
    "adv 16,4",
    "Serve",
    "LINK Line,FIFO,Serve\n",
    "*",
    "FUNCTION RN1,C3",
    "PROCEDURE Open(",
    "0,5\t2\n1\t3\n",
];

struct Monkey {
    driver: Driver,
    random: Xoshiro256PlusPlus,
}

impl Monkey {
    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random.random_range(0..items.len())]
    }

    /// Mostly on some control, block or transact.
    fn place(&mut self) -> Pos2 {
        let nodes = self.driver.harness.root().children_recursive();
        let controls: Vec<Pos2> =
            nodes.filter(|node| node.accesskit_node().has_bounds()).map(|node| node.rect().center()).collect();
        let anywhere = pos2(self.random.random_range(0.0..1280.0), self.random.random_range(0.0..720.0));
        if self.random.random_bool(0.6) && !controls.is_empty() { self.pick(&controls) } else { anywhere }
    }

    fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        self.driver.harness.input_mut().events.extend(events);
        self.driver.harness.step();
    }

    fn act(&mut self) {
        let none = Modifiers::NONE;
        let modifiers =
            self.pick(&[none, none, none, none, none, Modifiers::SHIFT, Modifiers::ALT, Modifiers::COMMAND]);
        let primary = PointerButton::Primary;
        let button = self.pick(&[primary, primary, primary, primary, PointerButton::Secondary, PointerButton::Middle]);
        let pointer =
            |pos, pressed| [Event::PointerMoved(pos), Event::PointerButton { pos, button, pressed, modifiers }];
        let key = |key, modifiers| {
            [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
        };
        self.driver.harness.input_mut().events.push(Event::ModifiersChanged(modifiers));
        match self.random.random_range(0..100) {
            0..35 => {
                let at = self.place();
                for _ in 0..self.pick(&[1, 1, 1, 2]) {
                    self.frame(pointer(at, true));
                    self.frame(pointer(at, false));
                }
            }
            35..50 => {
                let (from, to) = (self.place(), self.place());
                self.frame(pointer(from, true));
                self.frame([Event::PointerMoved(from.lerp(to, 0.5))]);
                // Keys and commands arrive in the middle of a drag too.
                if self.random.random_bool(0.2) {
                    self.act();
                }
                self.frame([Event::PointerMoved(to)]);
                self.frame(pointer(to, false));
            }
            50..68 => {
                let pressed = self.pick(&KEYS);
                self.frame(key(pressed, modifiers));
            }
            68..82 => {
                let text = self.pick(&TEXTS).to_owned();
                self.frame([if text.contains('\n') { Event::Paste(text) } else { Event::Text(text) }]);
            }
            82..86 => {
                let delta = vec2(0.0, self.random.random_range(-6.0..6.0));
                let source = egui::MouseWheelSource::Wheel;
                self.frame([Event::MouseWheel {
                    unit: MouseWheelUnit::Line,
                    delta,
                    phase: TouchPhase::Move,
                    source,
                    modifiers,
                }]);
            }
            _ => {
                let commands: Vec<Command> = Command::all().filter(|command| *command != Command::Quit).collect();
                let command = self.pick(&commands);
                self.driver.workspace().send(command);
                self.frame([]);
            }
        }
    }
}

fn assert_saves_and_opens(document: &Document) {
    let Ok(Opened::Model(opened)) = formats::open(&formats::write(document, Kind::Diagram)) else {
        panic!("it does not open:\n{}", document.to_text().0);
    };
    assert_eq!(opened.document.to_text().0, document.to_text().0);
    let places = |document: &Document| document.blocks().map(|(entry, _)| entry.position).collect::<Vec<_>>();
    assert_eq!(places(&opened.document), places(document));
}

#[test]
fn thousands_of_random_actions_leave_a_document_that_saves_and_opens() {
    let seeds = std::env::var("GPSS_RANDOM_SEEDS").unwrap_or(SEEDS.to_owned());
    let (first, end) = seeds.split_once("..").unwrap();
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        println!("seed {seed}");
        let mut monkey = Monkey { driver: Driver::start(), random: Xoshiro256PlusPlus::seed_from_u64(seed) };
        let mut checked = 0;
        for _ in 0..ACTIONS_PER_SEED {
            monkey.act();
            let editor = &monkey.driver.app().workspace.editor;
            if std::mem::replace(&mut checked, editor.model_revision()) != editor.model_revision() {
                assert_saves_and_opens(editor.document());
            }
        }
        assert!(checked > 10, "the actions hardly reached the model");
        assert_saves_and_opens(monkey.driver.document());
    }
}

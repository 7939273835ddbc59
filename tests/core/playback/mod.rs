//! Playing a run: explanations, time travel, breakpoints, plots, the drawing and the GIF.

mod breakpoints;
mod drawn;
mod film;
mod generated;
mod plots;
mod time_travel;
mod waiting;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use gpss_canvas::compile::{Options, compile};
use gpss_canvas::engine::{FileFault, Host, NoHost, Program, View};
use gpss_canvas::model::Document;
use gpss_canvas::playback::{HISTORY_BYTES, Listing, Playback, Stride, Timeline};

/// Transacts 1, 2, 3… come at 10, 20, 30… and take 25 each, so the line grows for ever.
const OVERLOADED: &str = "
    GENERATE 10
    QUEUE Line
    SEIZE Desk
    DEPART Line
    ADVANCE 25
    RELEASE Desk
    TERMINATE 1
    START 8";

/// Never ends, and never grows.
const ENDLESS: &str = "
    GENERATE 10,5
    SEIZE Desk
    ADVANCE 6,3
    RELEASE Desk
    TERMINATE
    START 1";

fn compiled(text: &str) -> (Document, Program) {
    let (document, _) = Document::from_text(text);
    let compiled = compile(&document, Options::default());
    let program = compiled.program.unwrap_or_else(|| panic!("{:?}\n{text}", compiled.diagnostics));
    (document, program)
}

fn playback_with(text: &str, host: impl Host + Send + 'static, history_bytes: usize) -> Playback {
    let (document, program) = compiled(text);
    Playback::new(Arc::new(Listing::new(&document, &program)), Timeline::new(&program, Box::new(host), history_bytes))
}

fn playback(text: &str) -> Playback {
    playback_with(text, NoHost, HISTORY_BYTES)
}

/// Lets it do what it has been told, to the end of the last move.
fn settle(playback: &mut Playback) {
    while playback.is_active() {
        playback.pass_time(10.0);
        while playback.work() {}
    }
}

fn after(playback: &mut Playback, order: impl FnOnce(&mut Playback)) -> &mut Playback {
    order(playback);
    settle(playback);
    playback
}

/// At the last moment before the clock passes `time`.
fn played_until(text: &str, time: f64) -> Playback {
    let mut playback = playback(text);
    after(&mut playback, |it| it.jump_to_time(time.next_up()));
    if playback.view().clock() > time {
        after(&mut playback, |it| it.step_back(Stride::Block));
    }
    playback
}

/// All that can be seen of a state.
fn state(view: View<'_>) -> String {
    let mut transacts: Vec<_> = view.transacts().collect();
    transacts.sort_by_key(|transact| transact.number());
    let transacts = transacts
        .iter()
        .map(|it| (it.number(), it.current_block(), it.next_block(), it.whereabouts(), it.parameters()));
    let current: Vec<u64> = view.current_events().map(|transact| transact.number()).collect();
    format!("{:?} {current:?} {:?}", transacts.collect::<Vec<_>>(), view.results())
}

/// Files in memory, with a record of every write.
#[derive(Clone, Default)]
struct Files {
    texts: Arc<Mutex<HashMap<String, String>>>,
    writes: Arc<Mutex<Vec<String>>>,
}

impl Files {
    fn writes(&self) -> Vec<String> {
        self.writes.lock().unwrap().clone()
    }
}

impl Host for Files {
    fn read(&mut self, name: &str) -> Result<Option<String>, FileFault> {
        Ok(self.texts.lock().unwrap().get(name).cloned())
    }

    fn write(&mut self, name: &str, text: &str) -> Result<(), FileFault> {
        self.writes.lock().unwrap().push(text.to_owned());
        self.texts.lock().unwrap().insert(name.to_owned(), text.to_owned());
        Ok(())
    }

    fn date_time(&mut self) -> String {
        String::new()
    }
}

/// Each transact reads a count from a file, adds one and writes it back.
const COUNTING_IN_A_FILE: &str = r#"
     GENERATE 1
     OPEN ("count.txt")
     ASSIGN Count,0
     READ Count,1,Fresh
Fresh SAVEVALUE Seen,(P$Count+1)
     SEEK 1
     WRITE (X$Seen),1,,OFF
     CLOSE
     TERMINATE 1
     START 5"#;

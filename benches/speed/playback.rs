//! A run in the window: its frames, its jumps, and what it costs beside the engine alone.

use std::sync::Arc;
use std::time::Duration;

use divan::Bencher;
use gpss_canvas::compile::{Options, compile};
use gpss_canvas::engine::{NoHost, Simulation};
use gpss_canvas::model::Document;
use gpss_canvas::playback::{HISTORY_BYTES, Listing, Playback, Timeline};
use gpss_canvas::ui::command::Command;

use crate::frames::Window;

/// One server at 90% load: 10 million arrivals and ends of service.
const QUEUE: &str = "GENERATE (Exponential(1,0,10))\nQUEUE Line\nSEIZE Desk\nDEPART Line
    ADVANCE (Exponential(2,0,9))\nRELEASE Desk\nTERMINATE 1\nSTART 5000000";

/// 100,000 transacts go round an ADVANCE, 10 million times in all.
const CROWD: &str = "GENERATE ,,,100000\nAgain ADVANCE (Exponential(1,0,1))\nTRANSFER ,Again
    GENERATE 1\nTERMINATE 1\nSTART 100";

/// 25,000 transacts each are in an ADVANCE, blocked, parked and waiting for a facility.
const MIXED_CROWD: &str = "GENERATE ,,,25000\nAgain ADVANCE (Exponential(1,0,1))\nTRANSFER ,Again
    GENERATE ,,,25000\nGATE LS Door\nTERMINATE
    GENERATE ,,,25000\nASSIGN Key,RN1\nLINK Line,P$Key
    GENERATE ,,,25000\nSEIZE Desk\nADVANCE 1\nRELEASE Desk\nTERMINATE
    GENERATE 1\nTERMINATE 1\nSTART 1";

fn document(model: &str) -> Document {
    let text = match model {
        "queue" => QUEUE,
        "crowd" => CROWD,
        _ => MIXED_CROWD,
    };
    Document::from_text(text).0
}

/// The same model run ten times as long, so that the time between two frames is a small share of the whole.
fn long_document(model: &str) -> Document {
    let listing = document(model).to_text().0;
    Document::from_text(&format!("{}0", listing.trim_end())).0
}

/// Runs to the end with a frame as often as the window draws one meanwhile.
fn run_to_end(window: &mut Window) {
    window.app.workspace.send(Command::RunToEnd);
    window.frame([]);
    while window.app.views.runner.playback().is_none_or(Playback::is_active) {
        std::thread::sleep(Duration::from_millis(66));
        window.frame([]);
    }
}

#[divan::bench(args = ["queue", "crowd"], sample_count = 3)]
fn to_the_end_by_the_engine_alone(bencher: Bencher, model: &str) {
    let program = compile(&long_document(model), Options::default()).program.expect("the model is sound");
    bencher.bench(|| Simulation::new(&program, None).run_to_end(&mut NoHost));
}

#[divan::bench(args = ["queue", "crowd"], sample_count = 3)]
fn to_the_end_in_the_window(bencher: Bencher, model: &str) {
    bencher.with_inputs(|| Window::with(long_document(model))).bench_local_refs(run_to_end);
}

/// To times all over a finished run. The slowest is the figure that matters.
#[divan::bench(args = ["queue", "crowd"], sample_count = 60, sample_size = 1)]
fn jump(bencher: Bencher, model: &str) {
    let document = document(model);
    let program = compile(&document, Options::default()).program.expect("the model is sound");
    let timeline = Timeline::new(&program, Box::new(NoHost), HISTORY_BYTES);
    let mut playback = Playback::new(Arc::new(Listing::new(&document, &program)), timeline);
    playback.run_to_end();
    while playback.work() {}
    assert!(playback.timeline().history_bytes() <= HISTORY_BYTES);
    let (length, mut share) = (*playback.timeline().times().end(), 0.0_f64);
    bencher.bench_local(|| {
        share = (share + 0.618_034).fract();
        playback.jump_to_time(share * length);
        while playback.work() {}
    });
}

/// The whole window while 100,000 live transacts are played at 100 blocks a second, so that each frame is a new state.
#[divan::bench(args = ["crowd", "mixed crowd"], sample_count = 100, sample_size = 1)]
fn frame(bencher: Bencher, model: &str) {
    let mut document = document(model);
    let start = document.entries().last().expect("the model ends with its START").clone();
    document.statement_mut(start.id).and_then(|start| start.operands_mut()).expect("a command").set(0, "1");
    let mut window = Window::with(document);
    run_to_end(&mut window);
    window.app.views.runner.send("START 1", &mut window.app.workspace).expect("the command is sound");
    [Command::ZoomToFit, Command::ShowPlots].into_iter().for_each(|command| window.app.workspace.send(command));
    (0..5).for_each(|_| window.app.workspace.send(Command::Faster));
    window.settle();
    bencher.bench_local(|| window.frame([]));
}

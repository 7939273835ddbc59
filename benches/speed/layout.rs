//! Speed of layout, routing and drawing, with 5,000 blocks.

use std::fmt::Write;

use divan::Bencher;
use gpss_canvas::drawing::{self, Detail, Theme};
use gpss_canvas::geometry::{Point, Rect};
use gpss_canvas::layout::{self, Diagram};
use gpss_canvas::model::Document;

const BLOCKS: usize = 5_000;

/// How the blocks hang together.
const SHAPES: [&str; 3] = ["segments", "network", "tangle"];

/// `segments` is 250 workshops, `network` feeds each workshop from the last, and `tangle` jumps all over the place.
pub(crate) fn model(shape: &str) -> Document {
    let mut text = String::new();
    let count = BLOCKS / 20;
    for n in 0..count {
        let (first, last) = match shape {
            "segments" => ("GENERATE 10,5".to_owned(), "TERMINATE 1".to_owned()),
            "network" => {
                ("ADVANCE 1".to_owned(), format!("TRANSFER .5,In{},In{}", (2 * n + 1) % count, (2 * n + 2) % count))
            }
            _ => (
                format!("TEST E P1,1,Out{}", n * 7 % count),
                format!("TRANSFER .5,In{},Use{}", (n + 1) % count, n * 13 % count),
            ),
        };
        let _ = write!(
            text,
            "In{n} {first}\n ASSIGN 1,(RN1@3)\n TEST L Q$Line{n},5,Balk{n} ; room in the queue?\n QUEUE Line{n}\n\
             TRANSFER .3,,Rush{n}\n LINK Chain{n},FIFO,Use{n}\nUse{n} SEIZE Desk{n}\n DEPART Line{n}\nTurn{n} ADVANCE 4,2\n\
             LOOP 1,Turn{n}\n RELEASE Desk{n}\n UNLINK Chain{n},Use{n},1\n TRANSFER ,Out{n}\nRush{n} ENTER Pool{n}\n\
             ADVANCE (Exponential(1,0,7))\n LEAVE Pool{n}\nOut{n} TABULATE Times\n {last}\n\
             Balk{n} SAVEVALUE Lost+,1\n TERMINATE\n"
        );
    }
    Document::from_text(&text).0
}

fn placed(shape: &str) -> (Document, Diagram) {
    let mut document = model(shape);
    layout::place(&mut document);
    let diagram = Diagram::new(&document);
    (document, diagram)
}

/// From a listing that has just been read to a routed diagram.
#[divan::bench(args = SHAPES, sample_count = 10)]
fn place_and_route(bencher: Bencher, shape: &str) {
    let document = model(shape);
    bencher.bench_local(|| Diagram::new(&document));
}

fn drag(bencher: Bencher, shape: &str, count: usize) {
    let (mut document, mut diagram) = placed(shape);
    let first = (BLOCKS / 2 + 6).min(BLOCKS - count);
    let held: Vec<_> = diagram.nodes()[first..first + count].iter().map(|node| (node.id, node.position)).collect();
    let mut frame = 0.0_f32;
    bencher.bench_local(|| {
        frame += 1.0;
        let offset = Point::new((frame / 9.0).sin(), (frame / 13.0).sin()) * 500.0;
        held.iter().for_each(|(id, start)| document.set_position(*id, Some(*start + offset.snapped())));
        diagram.update(&document);
    });
}

/// One frame of a block that is dragged to and fro across its neighbours.
#[divan::bench(args = SHAPES)]
fn drag_one_block(bencher: Bencher, shape: &str) {
    drag(bencher, shape, 1);
}

#[divan::bench(args = [40, BLOCKS])]
fn drag_a_selection(bencher: Bencher, count: usize) {
    drag(bencher, "segments", count);
}

#[divan::bench(args = SHAPES)]
fn change_an_operand(bencher: Bencher, shape: &str) {
    let (mut document, mut diagram) = placed(shape);
    let id = diagram.nodes()[BLOCKS / 2 + 8].id;
    let mut keystrokes = 0;
    bencher.bench_local(|| {
        keystrokes += 1;
        document.block_mut(id).into_iter().for_each(|block| block.operands.set(0, &"1".repeat(1 + keystrokes % 30)));
        diagram.update(&document);
    });
}

/// A new line in the middle of the listing gets its place.
#[divan::bench(args = ["typed", "spliced"], sample_count = 20)]
fn place_a_new_block(bencher: Bencher, way: &str) {
    let (mut document, diagram) = placed("segments");
    document.set_position(diagram.nodes()[BLOCKS / 2 + 1].id, None);
    let place = if way == "typed" { layout::place } else { layout::splice_in };
    bencher.with_inputs(|| document.clone()).bench_local_refs(place);
}

/// The drawing list of a full-HD view.
#[divan::bench(args = [1.0, 0.36, 0.18, 0.02])]
fn draw(bencher: Bencher, zoom: f32) {
    let (_, diagram) = placed("segments");
    let view = Rect::from_size(Point::ZERO, 1920.0 / zoom, 1080.0 / zoom);
    bencher.bench_local(|| drawing::diagram(&diagram, &Theme::LIGHT, view, Detail::at_zoom(zoom)));
}

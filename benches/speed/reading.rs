//! Opening a model of 10,000 blocks from each kind of file, and compiling it.

use divan::Bencher;
use gpss_canvas::compile::{self, Options};
use gpss_canvas::engine::Program;
use gpss_canvas::formats::{self, Kind, Opened};
use gpss_canvas::model::Document;

/// A thousand servers of ten blocks each, with labels, expressions and Russian comments.
fn large_model() -> Document {
    let server = |number| {
        format!(
            "* Участок {number}
             GENERATE (Exponential(1,0,{number})) ; приход заявок
             TEST L Q$Line{number},5,Lost{number}
             QUEUE Line{number}
             SEIZE Server{number} ; занять устройство
             DEPART Line{number}
             ADVANCE 8,2
             RELEASE Server{number}
             SAVEVALUE Total+,(M1#2+Q$Line{number})
             TRANSFER .1,,Lost{number}
             Lost{number} TERMINATE 1\n"
        )
    };
    Document::from_text(&((1..=1000).map(server).collect::<String>() + "START 1000\n")).0
}

fn program(file: &[u8]) -> Program {
    match formats::open(file).expect("our own file opens") {
        Opened::Model(model) => {
            compile::compile(&model.document, Options::default()).program.expect("it has no errors")
        }
        Opened::Program(program) => *program,
    }
}

#[divan::bench(args = [Kind::Listing, Kind::World, Kind::Diagram], sample_count = 20)]
fn open_and_compile_10_000_blocks(bencher: Bencher, kind: Kind) {
    let file = formats::write(&large_model(), kind);
    bencher.bench(|| program(&file));
}

#[divan::bench(sample_count = 20)]
fn open_program_of_10_000_blocks(bencher: Bencher) {
    let file = formats::write_program(&program(&formats::write(&large_model(), Kind::Listing)));
    bencher.bench(|| program(&file));
}

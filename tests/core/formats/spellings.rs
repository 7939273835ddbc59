//! The examples give the same results however their files are spelled, encoded or converted.

use gpss_canvas::compile::{self, Options};
use gpss_canvas::engine::results::Results;
use gpss_canvas::engine::{NoHost, Program, Simulation};
use gpss_canvas::examples;
use gpss_canvas::formats::{self, Kind, Opened};
use gpss_canvas::syntax::Body;

use super::{EXPECTED, model};

fn program(bytes: &[u8]) -> Program {
    match formats::open(bytes).unwrap() {
        Opened::Program(program) => *program,
        Opened::Model(model) => {
            let compiled = compile::compile(&model.document, Options::default());
            compiled.program.unwrap_or_else(|| panic!("{:?} in\n{}", compiled.diagnostics, model.text))
        }
    }
}

/// The state after a stretch that is long enough to tell two models apart.
fn results(bytes: &[u8]) -> Results {
    let mut simulation = Simulation::new(&program(bytes), None);
    simulation.run(3000, None, &mut NoHost);
    simulation.view().results()
}

fn utf_16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_encoding_and_line_end_gives_the_same_text() {
    // The DOS and Unix code pages lack the typographic signs.
    let text = EXPECTED.replace(['±', '№', '«', '»'], "");
    let code_pages = [encoding_rs::WINDOWS_1251, encoding_rs::IBM866, encoding_rs::KOI8_R];
    for line_end in ["\n", "\r\n", "\r"] {
        let typed = text.replace('\n', line_end);
        let unicode =
            [utf_16(&typed, u16::to_le_bytes), utf_16(&typed, u16::to_be_bytes), format!("{typed}\x1a").into()];
        for bytes in code_pages.map(|page| page.encode(&typed).0.into_owned()).into_iter().chain(unicode) {
            assert_eq!(model(bytes).text, text);
        }
    }
    let french = "GENERATE 5 ; arrivée des clients à la caisse, très pressés\n";
    assert_eq!(model(encoding_rs::WINDOWS_1252.encode(french).0).text, french);
}

#[test]
fn other_spellings_of_the_examples_give_the_same_results() {
    for example in examples::ALL {
        let (listing, expected) = (example.listing, results(example.listing.as_bytes()));
        assert!(expected.blocks.iter().any(|block| block.entries > 0), "{}", example.id);
        let opened = model(listing);
        let mut numbered = listing.to_owned();
        for entry in opened.document.entries().iter().rev() {
            if matches!(entry.statement.body, Body::Block(_) | Body::Command(_)) {
                numbered.insert_str(opened.map.span(entry.id).unwrap().start, &format!("{}0 ", entry.id.0));
            }
        }
        let spellings = [
            listing.to_lowercase(),
            listing.to_uppercase(),
            listing.lines().map(|line| format!("{}\r\n", line.trim_start().replace("  ", "\t"))).collect(),
            listing.replace("  ", "\u{a0} "),
            format!("  SIMULATE\n{listing}  END\n"),
            numbered,
        ];
        for spelling in spellings {
            assert_eq!(results(spelling.as_bytes()), expected, "{spelling}");
        }
    }
}

#[test]
fn every_kind_of_file_gives_an_example_the_same_results() {
    for example in examples::ALL {
        let listing = example.listing.as_bytes();
        let document = model(listing).document;
        let written = [Kind::Listing, Kind::World, Kind::Diagram].map(|kind| formats::write(&document, kind));
        for file in written.into_iter().chain([formats::write_program(&program(listing))]) {
            assert_eq!(results(&file), results(listing), "{}", example.id);
        }
    }
}

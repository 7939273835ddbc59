//! `gpss export`.

use gpss_canvas::examples;

use super::{DESK, Folder};

#[test]
fn the_listing_the_diagram_and_the_program_of_every_example_give_the_same_report() {
    for example in examples::ALL {
        let folder = Folder::with(example.listing);
        folder.gpss("export model.gps --to diagram -o diagram").succeeded();
        folder.write("listing", &folder.gpss("export diagram --to listing").succeeded());
        folder.write("program", &folder.gpss("export diagram --to program").succeeded());
        let outputs = ["model.gps", "diagram", "listing", "program"].map(|file| {
            let outcome = folder.gpss(&format!("run {file} --format json"));
            // An experiment's results are in its journal.
            outcome.messages.clone() + &outcome.succeeded()
        });
        assert!(outputs[0].len() > 100 && outputs.iter().all(|output| *output == outputs[0]), "{}", example.id);
    }
}

#[test]
fn each_form_is_a_file_of_its_kind() {
    let folder = Folder::with(DESK);
    let forms: [(&str, &[u8]); 7] = [
        ("world", b"\xd3\x07\0\0"),
        ("diagram", b"GpssDiagram("),
        ("svg", b"<"),
        ("png", b"\x89PNG"),
        ("pdf", b"%PDF"),
        ("gif --seconds 1 --scale 0.5", b"GIF89a"),
        ("docx", b"PK"),
    ];
    for (form, start) in forms {
        assert_eq!(folder.gpss(&format!("export model.gps -o out --to {form}")).succeeded(), "");
        assert!(folder.read("out").starts_with(start), "{form}");
    }
}

#[test]
fn an_exported_diagram_is_laid_out() {
    assert_eq!(Folder::with(DESK).gpss("export model.gps --to diagram").succeeded().matches(" at: (").count(), 5);
}

#[test]
fn a_faulty_model_exports_as_a_listing_but_not_as_a_program() {
    let folder = Folder::with("GENERATE 1\nTERMINAET 1\n");
    let outcome = folder.gpss("export model.gps --to listing");
    assert!(outcome.results.contains("TERMINAET 1"));
    outcome.failed(0, &["has errors"]);
    folder.write("old", "old");
    folder.gpss("export model.gps --to program -o old").failed(1, &["TERMINAET"]);
    assert_eq!(folder.read("old"), b"old");
}

#[test]
fn a_program_keeps_its_changes_and_takes_no_more() {
    let folder = Folder::with(DESK);
    folder.gpss("export model.gps --to program --set Service=7 -o program").succeeded();
    assert!(folder.gpss("run program --format csv").succeeded().contains("end_time,37\n"));
    folder.gpss("run program --set Service=1").failed(1, &["exported program"]);
    folder.gpss("export program --to listing").failed(1, &["exported program"]);
}

#[test]
fn the_longest_expression_survives_as_a_program() {
    let sum = "+AC1".repeat(gpss_canvas::syntax::MOST_OPERATORS - 1);
    let folder = Folder::with(&format!("GENERATE 1,,,1\nADVANCE (AC1{sum})\nTERMINATE 1\nSTART 1\n"));
    folder.gpss("export model.gps --to program -o program").succeeded();
    assert!(folder.gpss("run program --format csv").succeeded().contains("end_time,501\n"));
}

#[test]
fn calls_that_would_lose_something_are_wrong() {
    let folder = Folder::with(DESK);
    folder.gpss("export model.gps --to world").failed(2, &["-o OUT"]);
    folder.gpss("export model.gps --to diagram -o ./model.gps").failed(2, &["replace the model"]);
    folder.gpss("export model.gps --to listing --set Service=1").failed(2, &["--set"]);
    folder.gpss("export model.gps --to listing -o absent/out").failed(1, &["Cannot write absent/out"]);
    assert_eq!(folder.read("model.gps"), DESK.as_bytes());
}

//! `gpss sweep`.

use gpss_canvas::formats::{self, Kind};
use gpss_canvas::model::Document;
use gpss_canvas::model::experiment::{Factor, Target};

use super::{DESK, Folder};

#[test]
fn csv_has_a_row_for_each_variant() {
    let call = "sweep model.gps --vary Service=1,2 --vary START=1..2 --replications 3 --watch AC1 --watch -FT$Desk --format csv";
    let expected = "Service,START,AC1 mean,AC1 half-width,'-FT$Desk mean,'-FT$Desk half-width\n\
        1,1,11,0,-1,0\n1,2,21,0,-1,0\n2,1,12,0,-2,0\n2,2,22,0,-2,0\n";
    assert_eq!(Folder::with(DESK).gpss(call).succeeded(), expected);
}

#[test]
fn text_names_the_best_variant_and_shows_no_progress_in_a_pipe() {
    let outcome = Folder::with(DESK).gpss("sweep model.gps --vary Service=1..5 --greatest Service --limit AC1<=33.5");
    assert_eq!(outcome.messages, "");
    let text = outcome.succeeded();
    assert!(
        text.contains("Analysis of variance of AC1") && text.ends_with("Best: Service = 3, with AC1 = 33 ± 0.\n"),
        "{text}"
    );
}

#[test]
fn a_replication_is_the_run_with_that_seed() {
    let folder = Folder::with(" GENERATE 10,9\n TERMINATE 1\n");
    let json = |call: &str| serde_json::from_str::<serde_json::Value>(&folder.gpss(call).succeeded()).unwrap();
    let sweep = json("sweep model.gps --command START_5 --watch AC1 --format json");
    let run = json("run model.gps --command START_5 --seed 3 --format json");
    assert_eq!(
        sweep["variants"][0]["responses"]["AC1"]["runs"][2].as_f64().unwrap(),
        run[0]["end_time"].as_f64().unwrap()
    );
}

#[test]
fn a_saved_experiment_runs_and_the_call_replaces_parts_of_it() {
    let mut document = Document::from_text(DESK).0;
    document.experiment.factors.push(Factor { target: Target::Name("Service".into()), values: "1,2".into() });
    document.experiment.responses.push("AC1".into());
    let folder = Folder::with(std::str::from_utf8(&formats::write(&document, Kind::Diagram)).unwrap());
    assert!(folder.gpss("sweep model.gps --format csv").succeeded().ends_with("\n1,31,0\n2,32,0\n"));
    let replaced = folder.gpss("sweep model.gps --vary START=1 --set Service=5 --warm-up 1 --format csv");
    assert!(replaced.succeeded().ends_with("\n1,25,0\n"));
}

#[test]
fn a_failed_variant_gives_status_one_after_the_other_results() {
    let outcome = Folder::with(DESK).gpss("sweep model.gps --vary Service=-1,2 --watch AC1 --format csv");
    assert!(outcome.results.ends_with("\n-1,,\n2,32,0\n"), "{}", outcome.results);
    assert!(outcome.status == 1 && outcome.messages.contains("Service = -1 failed"), "{}", outcome.messages);
}

#[test]
fn a_wrong_call_is_told_from_a_fault_of_the_model() {
    let folder = Folder::with(DESK);
    folder.gpss("sweep model.gps --vary Service=1,2").failed(2, &["--watch"]);
    folder.gpss("sweep model.gps --vary Service=5..1 --watch AC1").failed(2, &["Service", "range"]);
    folder.gpss("sweep model.gps --vary Service=1..1000000000 --watch AC1").failed(2, &["10000"]);
    folder.gpss("sweep model.gps --watch AC1 --limit AC1").failed(2, &["limit"]);
    folder.gpss("sweep model.gps --vary Nobody=1,2 --watch AC1").failed(1, &["Nobody"]);
}

#[test]
fn the_word_document_needs_no_display() {
    let folder = Folder::with(DESK);
    folder.gpss("export model.gps --to docx -o model.docx").succeeded();
    assert!(docx_rs::read_docx(&folder.read("model.docx")).unwrap().json().contains("0.353"));
}

#[test]
fn added_commands_act_as_they_do_in_a_single_run() {
    let folder = Folder::with(DESK);
    folder.write("more.txt", "SAVEVALUE Seen,7");
    let call =
        "sweep model.gps --command INCLUDE_\"more.txt\"\nSTART_2 --watch AC1+X$Seen --vary START=1,2 --format csv";
    assert_eq!(folder.gpss(call).succeeded(), "START,AC1+X$Seen mean,AC1+X$Seen half-width\n1,51,0\n2,61,0\n");
}

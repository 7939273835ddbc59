//! `gpss run`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::Value;

use super::{DESK, Folder, Outcome};

/// Reports at once, and then runs for minutes.
const LONG_RUN: &str = "GENERATE 1\nTERMINATE 1\nSTART 1\nSTART 2000000000\n";

fn reports(folder: &Folder, call: &str) -> Value {
    serde_json::from_str(&folder.gpss(&format!("run {call} --format json")).succeeded()).unwrap()
}

#[test]
fn the_report_goes_to_standard_output_and_nothing_else_is_said() {
    let outcome = Folder::with(DESK).gpss("run model.gps");
    assert_eq!(outcome.messages, "");
    let report = outcome.succeeded();
    assert!(report.contains("GPSS Canvas Simulation Report - model.1.1\n"));
    assert!(report.contains("\n                0.000             34.000     5        1          0\n"));
    assert!(report.contains("\n DESK                 3    0.353       4.000  1        0    0    0     0      0\n"));
}

#[test]
fn a_dash_is_standard_input() {
    let folder = Folder::with("");
    let mut child = folder.command("run - --format csv").stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(DESK.as_bytes()).unwrap();
    let table = Outcome::from(child.wait_with_output().unwrap()).succeeded();
    assert!(table.starts_with("report,section,row,name,column,value\n1,run,1,,start_time,0\n1,run,1,,end_time,34\n"));
}

#[test]
fn commands_are_added_and_values_replaced() {
    let reports = reports(&Folder::with(DESK), "model.gps --set service=5 --command RESET --command START_2");
    assert_eq!([&reports[0]["end_time"], &reports[1]["start_time"], &reports[1]["end_time"]], [35.0, 35.0, 55.0]);
    Folder::with(DESK).gpss("run model.gps --set Absent=1").failed(1, &["Absent"]);
}

#[test]
fn a_seed_gives_other_numbers_and_the_same_ones_each_time() {
    let folder = Folder::with("RMULT 1\nGENERATE 150,10\nTERMINATE 1\nSTART 1\n");
    let end = |seed| reports(&folder, &format!("model.gps{seed}"))[0]["end_time"].as_f64().unwrap();
    // The first fraction of GPSS World's stream 1 is 0.842366.
    assert_eq!(end(""), 140.0 + 20.0 * 0.842366);
    assert_eq!(end(" --seed 1"), end(" --seed 1"));
    assert!(end(" --seed 1") != end("") && end(" --seed 1") != end(" --seed 2"));
}

#[test]
fn the_journal_is_a_result_in_text_and_stays_out_of_json() {
    let folder = Folder::with(&DESK.replace("START 3", "START 3,NP\nSHOW 7/2"));
    assert_eq!(folder.gpss("run model.gps").succeeded(), "7/2 = 3.5000000\n");
    let outcome = folder.gpss("run model.gps --format json");
    assert_eq!((outcome.results.as_str(), outcome.messages.as_str()), ("[]\n", "7/2 = 3.5000000\n"));
}

#[test]
fn a_model_that_would_not_start_or_end_is_refused() {
    let folder = Folder::with(&DESK.replace("START 3", ""));
    folder.gpss("run model.gps").failed(1, &["no START", "--command \"START 100\""]);
    assert_eq!(reports(&folder, "model.gps --command START_3")[0]["end_time"], 34.0);
    Folder::with(&DESK.replace("TERMINATE 1", "TERMINATE")).gpss("run model.gps").failed(1, &["TERMINATE"]);
    Folder::with("").gpss("run model.gps").failed(1, &["no blocks"]);
}

#[test]
fn a_model_with_an_experiment_is_told_how_to_conduct_it() {
    let folder = Folder::with(
        r#"GENERATE 5
        TERMINATE 1
        EXPERIMENT Study() BEGIN DoCommand("START 2,NP"); DoCommand("SHOW ""Run 1"""); DoCommand("SHOW AC1"); END;"#,
    );
    folder.gpss("run model.gps").failed(1, &["--command \"CONDUCT STUDY()\""]);
    assert_eq!(folder.gpss("run model.gps --command CONDUCT").results, "Run 1\nAC1 = 10\n");
}

#[test]
fn an_error_stop_keeps_earlier_reports_and_names_its_place() {
    let folder = Folder::with("GENERATE 10\nADVANCE (15-AC1)\nTERMINATE 1\nSTART 1\nSTART 1\n");
    let outcome = folder.gpss("run model.gps --format json");
    assert_eq!(serde_json::from_str::<Value>(&outcome.results).unwrap()[0]["end_time"], 15.0);
    outcome.failed(1, &["model.gps:2:", "ADVANCE (15-AC1)", "20"]);
}

#[test]
fn files_are_relative_to_the_model_and_other_folders_need_allowing() {
    let folder = Folder::with("");
    folder.write("common/start.txt", "START 1\n");
    let model = "GENERATE 1\nOPEN \"out.txt\"\nWRITE \"done\"\nCLOSE\nTERMINATE 1\nINCLUDE \"..\\common\\start.txt\"\n";
    folder.write("work/model.gps", model);
    folder.gpss("run work/model.gps").failed(1, &["start.txt", "--allow"]);
    folder.gpss("run work/model.gps --allow common").succeeded();
    assert_eq!(folder.read("work/out.txt").trim_ascii(), b"done");

    folder.write("work/model.gps", &model.replace("out.txt", "../out.txt"));
    folder.gpss("run work/model.gps --allow common").failed(1, &["../out.txt", "outside the model's folder"]);
}

#[test]
fn a_data_file_that_could_not_be_written_is_mentioned() {
    let folder = Folder::with("GENERATE 1\nOPEN \"absent/out.txt\"\nWRITE 1\nCLOSE\nTERMINATE 1\nSTART 1\n");
    folder.gpss("run model.gps").failed(0, &["warning", "absent/out.txt"]);
}

#[test]
fn the_largest_entity_number_and_the_longest_file_name_are_as_the_manual_says() {
    let joining =
        |number: u32| Folder::with(&format!("GENERATE 1\nQUEUE {number}\nTERMINATE 1\nSTART 1")).gpss("run model.gps");
    assert!(joining(u32::MAX - 1).succeeded().contains(" 4294967294 "));
    joining(u32::MAX).failed(1, &["4294967294"]);
    for (length, code) in [(200, 0.0), (201, 10.0)] {
        let model =
            format!("GENERATE 1\nOPEN \"{}\"\nCLOSE 1\nSAVEVALUE 1,(P1+.5)\nTERMINATE 1\nSTART 1", "a".repeat(length));
        assert_eq!(reports(&Folder::with(&model), "model.gps")[0]["savevalues"][0]["value"], code + 0.5);
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let outcome = Outcome::from(Folder::with(LONG_RUN).command("run model.gps").stdout(writer).output().unwrap());
    assert_eq!((outcome.status, outcome.messages.as_str()), (0, ""));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_named() {
    for format in ["text", "json", "csv"] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let folder = Folder::with(&format!("Grid MATRIX ,99,99\n{DESK}"));
        let output = folder.command(&format!("run model.gps --format {format}")).stdout(full).output();
        Outcome::from(output.unwrap()).failed(1, &["standard output", "disk is full"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn help_that_cannot_be_written_is_a_failure() {
    for call in ["--help", "run --help", "--version"] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = Folder::with(DESK).command(call).stdout(full).output();
        Outcome::from(output.unwrap()).failed(1, &["standard output", "disk is full"]);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_says_how_far_the_run_had_got() {
    let folder = Folder::with(LONG_RUN);
    let mut child = folder.command("run model.gps").spawn().unwrap();
    // The first report shows that the run has begun.
    let mut output = BufReader::new(child.stdout.take().unwrap());
    output.read_line(&mut String::new()).unwrap();
    let kill = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    Outcome::from(child.wait_with_output().unwrap())
        .failed(130, &["Interrupted at clock", "termination count left: 1"]);
}

#[test]
fn a_hundred_problems_are_shown_and_the_rest_counted() {
    let outcome =
        Folder::with(&format!(" GENERATE 1\n{} TERMINATE 1\n START 1\n", " SEIZE\n".repeat(130))).gpss("run model.gps");
    assert_eq!((outcome.status, outcome.messages.matches("model.gps:").count()), (1, 100));
    assert!(outcome.messages.contains("Problems not shown: 30"), "{}", outcome.messages);
}

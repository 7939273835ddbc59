//! The public interface, as another program uses it.

use gpss_canvas::Model;

const DESK: &str = "Work EQU 4\nGENERATE 10\nADVANCE Work\nTERMINATE 1\n";

#[test]
fn settings_and_commands_reach_the_run() {
    let mut model = Model::from_listing(DESK).unwrap();
    let reports = model.set("work", 1.0).set("Work", 2.5).command("START 2").command("START 1").run().unwrap();
    assert_eq!(reports.iter().map(|report| report.end_time).collect::<Vec<_>>(), [22.5, 32.5]);
}

#[test]
fn a_fault_names_its_line() {
    let fault = |text: &str| Model::from_listing(text).unwrap().run().unwrap_err();
    assert!(fault(DESK).to_string().contains("no START"));
    assert_eq!(fault("GENERATE 1\r\nTRANSFER ,Nowhere\r\nSTART 1").line(), Some(2));
    assert!(fault("GENERATE 1\n\nRELEASE Desk\nTERMINATE 1\nSTART 1").to_string().starts_with("line 3: "));
}

#[test]
fn only_a_model_from_a_file_reaches_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let listing = "INCLUDE \"desk.txt\"\nSTART 1";
    std::fs::write(folder.path().join("desk.txt"), DESK).unwrap();
    std::fs::write(folder.path().join("main.gps"), listing).unwrap();
    assert_eq!(Model::open(folder.path().join("main.gps")).unwrap().run().unwrap()[0].end_time, 14.0);
    assert!(Model::from_listing(listing).unwrap().run().is_err());
}

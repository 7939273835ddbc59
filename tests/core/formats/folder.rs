//! What a model may read and write.

use std::fs;
use std::path::PathBuf;

use gpss_canvas::engine::{FileFault, Host};
use gpss_canvas::formats::MAX_LINES;
use gpss_canvas::i18n::Locale;
use gpss_canvas::platform::ModelFolder;
use tempfile::TempDir;

use super::{CONTAINER, EXPECTED};

/// A model in `home`, beside a folder `homework` that is none of its business.
struct Site {
    root: TempDir,
    model: ModelFolder,
}

impl Site {
    fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir_all(root.path().join("home/data")).unwrap();
        fs::create_dir(root.path().join("homework")).unwrap();
        fs::write(root.path().join("homework/marks.txt"), "private").unwrap();
        Self { model: ModelFolder::of(&root.path().join("home/model.gps")), root }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }
}

#[track_caller]
fn refused<T: std::fmt::Debug>(outcome: Result<T, FileFault>) -> String {
    match outcome {
        Err(FileFault::Refused(reason)) => Locale::English.text(&reason),
        other => panic!("not refused: {other:?}"),
    }
}

#[test]
fn data_below_the_folder_is_read_and_written() {
    let mut site = Site::new();
    assert_eq!(site.model.read("data/out.txt"), Ok(None));
    for name in ["data\\out.txt", "./RESULT.TXT", "data/../TOTALS"] {
        site.model.write(name, "1\n").unwrap();
        site.model.write(name, "два\n").unwrap();
        assert_eq!(site.model.read(name), Ok(Some("два\n".into())));
    }
    assert!(site.path("home/data/out.txt").is_file());
}

#[test]
fn data_may_have_more_lines_than_a_listing() {
    let mut site = Site::new();
    let long = "\n".repeat(MAX_LINES + 1);
    site.model.write("log.txt", &long).unwrap();
    assert_eq!(site.model.read("log.txt"), Ok(Some(long)));
    assert!(Locale::English.text(&site.model.include("log.txt").unwrap_err()).contains("more lines"));
    site.model.write("log.txt", "Time to generate the report").unwrap();
}

#[test]
fn an_included_file_may_be_in_any_form() {
    let site = Site::new();
    fs::write(site.path("home/part.gps"), CONTAINER).unwrap();
    assert_eq!(site.model.include("part.gps").unwrap(), EXPECTED);
    assert!(Locale::English.text(&site.model.include("absent.txt").unwrap_err()).contains("absent.txt"));
}

#[test]
fn another_folder_is_out_of_reach_until_it_is_allowed() {
    let mut site = Site::new();
    let absolute = site.path("homework/marks.txt").display().to_string();
    let names = ["../homework/marks.txt", "data\\..\\..\\homework\\marks.txt", &absolute];
    for name in names.into_iter().chain(["../homework/absent.txt"]) {
        let said = refused(site.model.read(name));
        assert!(said.contains(name) && said.contains("--allow"), "{said}");
        refused(site.model.write(name, "x"));
    }
    site.model.allow(&site.path("homework"));
    for name in names {
        assert_eq!(site.model.read(name), Ok(Some("private".into())));
    }
}

#[cfg(unix)]
#[test]
fn links_do_not_lead_out() {
    let mut site = Site::new();
    let links = [("homework", "door"), ("homework/marks.txt", "marks.txt"), ("homework/new.txt", "dangling.txt")];
    for (target, link) in links {
        std::os::unix::fs::symlink(site.path(target), site.path("home").join(link)).unwrap();
    }
    for name in ["door/marks.txt", "door/new.txt", "marks.txt", "dangling.txt"] {
        assert!(site.model.read(name).is_err() && site.model.write(name, "x").is_err(), "{name}");
    }
    assert_eq!(fs::read_dir(site.path("homework")).unwrap().count(), 1);
    assert_eq!(fs::read(site.path("homework/marks.txt")).unwrap(), b"private");
}

#[test]
fn hidden_files_programs_and_models_are_not_written() {
    let mut site = Site::new();
    fs::write(site.path("home/kept-as-text.txt"), EXPECTED).unwrap();
    let hidden = [".profile", ".git/config", "data/.a.txt"];
    let programs = ["a.exe", "A.BAT", "a.sh", "a.py", "a.exe.", "a.exe:b.txt", "Makefile"];
    for name in hidden.into_iter().chain(programs).chain(["model.gps", "new.gpsd", "kept-as-text.txt", "data"]) {
        assert!(refused(site.model.write(name, "x")).contains(name));
    }
    refused(site.model.write("script", "#!/bin/sh\n"));
    refused(site.model.read(".profile"));
    assert_eq!(fs::read_dir(site.path("home")).unwrap().count(), 2);
    assert_eq!(fs::read_to_string(site.path("home/kept-as-text.txt")).unwrap(), EXPECTED);
}

#[test]
fn a_failure_of_the_system_lets_the_model_go_on_and_is_remembered() {
    let mut site = Site::new();
    assert_eq!(site.model.write("absent/out.txt", "x"), Err(FileFault::Failed));
    assert!(Locale::English.text(&site.model.take_failure().unwrap()).contains("absent/out.txt"));
}

#[test]
fn an_unsaved_model_reaches_nothing() {
    assert!(refused(ModelFolder::default().read("Cargo.toml")).contains("Save the model"));
}

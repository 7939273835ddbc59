//! Every listing, command and link of the manual works.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::{ROOT, files};

fn pages() -> Vec<(String, String)> {
    [files("README.md", "md"), files("CHANGELOG.md", "md"), files("docs", "md")].concat()
}

fn fenced<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// The words of a command line, up to a redirection or a remark.
fn words(line: &str) -> Vec<String> {
    let mut quote = None;
    let is_gap = |c: char| {
        if quote.is_none_or(|open| open == c) && matches!(c, '"' | '\'') {
            quote = quote.xor(Some(c));
        }
        quote.is_none() && c == ' '
    };
    let words = line.split(is_gap).filter(|word| !word.is_empty()).take_while(|word| !matches!(*word, ">" | "|" | "#"));
    words.map(|word| word.replace(['"', '\''], "")).collect()
}

fn assert_succeeds(page: &str, folder: &Path, arguments: &[String]) {
    let output = Command::new(env!("CARGO_BIN_EXE_gpss")).args(arguments).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{page}: {arguments:?}\n{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn every_listing_runs() {
    let folder = tempfile::tempdir().unwrap();
    let mut count = 0;
    for (path, page) in pages() {
        for listing in fenced(&page, "gpss") {
            fs::write(folder.path().join("model.gps"), listing).unwrap();
            assert_succeeds(&path, folder.path(), &words("run model.gps"));
            count += 1;
        }
    }
    assert!(count > 0);
}

#[test]
fn every_command_succeeds() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("examples")).unwrap();
    for (path, text) in files("examples", "gps") {
        fs::write(folder.path().join(path), text).unwrap();
    }
    let mut count = 0;
    for (path, page) in pages() {
        for script in fenced(&page, "sh").map(|script| script.replace("\\\n", " ")) {
            for command in script.lines().filter_map(|line| line.strip_prefix("gpss ")) {
                assert_succeeds(&path, folder.path(), &words(command));
                count += 1;
            }
        }
    }
    assert!(count > 0);
}

#[test]
fn every_link_leads_to_a_file() {
    for (path, page) in pages() {
        let prose: String = page.split("```").step_by(2).collect();
        let targets = prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.is_empty() && !target.contains("://")) {
            assert!(Path::new(ROOT).join(&path).with_file_name(target).exists(), "{path}: {target}");
        }
    }
}

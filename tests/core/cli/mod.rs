//! The `gpss` program, called as a user calls it.

mod export;
mod run;
mod sweep;

use std::fs;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// Arrivals at 10, 20 and 30, each served for 4: the run ends at 34, and the desk is busy for 12.
const DESK: &str =
    "Service EQU 4\n GENERATE 10\n SEIZE Desk\n ADVANCE Service\n RELEASE Desk\n TERMINATE 1\n START 3\n";

/// A folder to work in, which holds `model.gps`.
struct Folder(TempDir);

struct Outcome {
    status: i32,
    results: String,
    messages: String,
}

impl Folder {
    fn with(model: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("model.gps", model);
        folder
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// The arguments are separated by blanks; `_` stands for a blank within one.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gpss"));
        let language = if arguments.contains("--lang") { None } else { Some("--lang=en") };
        command.args(language).args(arguments.split(' ').map(|argument| argument.replace('_', " ")));
        command.current_dir(&self.0).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn gpss(&self, arguments: &str) -> Outcome {
        self.command(arguments).output().unwrap().into()
    }
}

impl From<std::process::Output> for Outcome {
    fn from(output: std::process::Output) -> Self {
        let [results, messages] = [output.stdout, output.stderr].map(String::from_utf8_lossy_owned);
        Self { status: output.status.code().unwrap(), results, messages }
    }
}

impl Outcome {
    #[track_caller]
    fn succeeded(self) -> String {
        assert_eq!(self.status, 0, "{}", self.messages);
        self.results
    }

    #[track_caller]
    fn failed(self, status: i32, words: &[&str]) {
        assert_eq!(self.status, status, "{}", self.messages);
        assert!(words.iter().all(|word| self.messages.contains(word)), "{words:?} not in:\n{}", self.messages);
    }
}

#[test]
fn a_fault_is_quoted_with_its_line_in_either_language() {
    let folder = Folder::with("; заголовок\n GENERATE 1\n TRANSFER ,Nowhere ; дальше\n START 1\n");
    let quote = ["model.gps:3:12", "3 |  TRANSFER ,Nowhere ; дальше", "\n  |            ^^^^^^^\n"];
    for call in ["run model.gps", "check model.gps"] {
        folder.gpss(call).failed(1, &[&quote[..], &["error: "]].concat());
        folder.gpss(&format!("{call} --lang ru")).failed(1, &[&quote[..], &["ошибка: "]].concat());
    }
}

#[test]
fn check_goes_through_all_its_files() {
    let folder = Folder::with(DESK);
    folder.write("faulty.txt", &"NONSENSE\n".repeat(150));
    folder
        .gpss("check absent.gps faulty.txt model.gps")
        .failed(1, &["Cannot open absent.gps", "not shown: 5", "faulty.txt: 15", "model.gps: no errors, no warnings"]);
    assert_eq!(folder.gpss("check model.gps").succeeded(), "");
}

#[test]
fn warnings_do_not_fail_a_check() {
    let folder = Folder::with(&DESK.replace(" RELEASE Desk\n", " RELEASE Desk\n DEPART Line\n"));
    folder.gpss("check model.gps").failed(0, &["warning: ", "DEPART Line"]);
}

#[test]
fn a_wrong_call_has_status_2() {
    let folder = Folder::with(DESK);
    for call in ["walk", "run", "run model.gps --seed x", "run model.gps --set Service", "export model.gps --to bmp"] {
        folder.gpss(call).failed(2, &["--help"]);
    }
}

#[test]
fn all_help_is_worded_in_both_languages_and_has_examples() {
    let folder = Folder::with("");
    for subcommand in ["", "run ", "check ", "export ", "sweep ", "completions "] {
        for (language, heading) in [("en", "Examples:\n  gpss "), ("ru", "Примеры:\n  gpss ")] {
            let help = folder.gpss(&format!("--lang {language} {subcommand}--help")).succeeded();
            assert!(help.contains(heading) && !help.contains("help-"), "{help}");
        }
    }
    assert!(folder.gpss("--version").succeeded().contains(env!("CARGO_PKG_VERSION")));
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(Folder::with("").gpss(&format!("completions {shell}")).succeeded().contains("replications"));
    }
}

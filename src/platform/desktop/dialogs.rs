//! The one seam for asking the user for a path: the system's dialogs in the program, a script in tests.

use std::path::PathBuf;
use std::time::{Duration, Instant};

/// What a path is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save,
    Folder,
}

/// A question for a path. Its texts are in the user's language.
#[derive(Clone, Debug)]
pub struct FileRequest {
    pub purpose: Purpose,
    pub title: String,
    /// Without dots. The first is added to a saved name that has none.
    pub extensions: &'static [&'static str],
    /// The name to offer; the model's name with the first extension if `None`.
    pub file_name: Option<String>,
    /// Where to start; the model's folder if `None`.
    pub folder: Option<PathBuf>,
}

impl FileRequest {
    pub fn new(purpose: Purpose, title: String, extensions: &'static [&'static str]) -> Self {
        Self { purpose, title, extensions, file_name: None, folder: None }
    }

    /// Asks where to write a file.
    pub fn save(title: String, extensions: &'static [&'static str]) -> Self {
        Self::new(Purpose::Save, title, extensions)
    }
}

/// How a dialog ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Chosen(PathBuf),
    Cancelled,
    /// No dialog could be shown, so the path has to be asked for in another way.
    Unavailable,
}

/// Something that can ask for a path. It blocks, and is called away from the window's thread.
pub trait Dialogs: Send + Sync {
    fn ask(&self, request: &FileRequest) -> Answer;
}

/// The operating system's own dialogs.
pub struct SystemDialogs;

/// A missing dialog service answers like a user who cancels, only faster than any user can.
const FASTEST_CANCEL: Duration = Duration::from_millis(250);

impl Dialogs for SystemDialogs {
    fn ask(&self, request: &FileRequest) -> Answer {
        let mut dialog = rfd::FileDialog::new().set_title(&request.title);
        if !request.extensions.is_empty() {
            let patterns: Vec<String> = request.extensions.iter().map(|extension| format!("*.{extension}")).collect();
            dialog = dialog.add_filter(patterns.join(" "), request.extensions);
        }
        if request.purpose == Purpose::Open {
            dialog = dialog.add_filter("*", &["*"]);
        }
        if let Some(folder) = &request.folder {
            dialog = dialog.set_directory(folder);
        }
        if let Some(name) = &request.file_name {
            dialog = dialog.set_file_name(name);
        }
        let asked = Instant::now();
        let path = match request.purpose {
            Purpose::Open => dialog.pick_file(),
            Purpose::Save => dialog.save_file(),
            Purpose::Folder => dialog.pick_folder(),
        };
        match path {
            Some(path) => Answer::Chosen(path),
            None if asked.elapsed() < FASTEST_CANCEL => Answer::Unavailable,
            None => Answer::Cancelled,
        }
    }
}

/// Says why the program cannot start to a user who may have no terminal to read it in.
pub fn show_fatal_error(title: &str, text: &str) {
    rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title(title).set_description(text).show();
}

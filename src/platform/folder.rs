//! The files that a model may reach with INCLUDE and data streams.
//!
//! Models come from other people. One reaches only what lies below its own folder, links resolved, or below a folder
//! that the user has allowed. It touches nothing hidden, and writes only data: no programs and no models.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::files::{cause, is_system_failure, open_failure, read, save};
use crate::diagnostic::Message;
use crate::engine::{FileFault, Host};
use crate::experiment::ModelFiles;
use crate::formats;
use crate::message;

/// A list of what is harmless can be complete; one of what some system would run cannot.
const DATA_EXTENSIONS: [&str; 10] = ["txt", "csv", "tsv", "dat", "data", "out", "log", "res", "rpt", "tmp"];
/// Programs that have no extension.
const BUILD_SCRIPTS: [&str; 4] = ["makefile", "gnumakefile", "justfile", "dockerfile"];

/// The default is for a model that has not been saved: it reaches nothing.
#[derive(Clone, Debug, Default)]
pub struct ModelFolder {
    /// Where relative names start.
    home: Option<PathBuf>,
    /// The home and the allowed folders, each both as named and with its links resolved.
    roots: Vec<PathBuf>,
    cancel: Arc<AtomicBool>,
    failure: Option<Message>,
}

impl ModelFolder {
    /// For the model kept in `file`.
    pub fn of(file: &Path) -> Self {
        let home = std::path::absolute(file).ok().and_then(|file| Some(without_dots(file.parent()?)));
        let mut folder = Self { home: home.clone(), ..Self::default() };
        home.inspect(|home| folder.allow(home));
        folder
    }

    /// Lets the model reach what is below `folder` too. A refusal that this would lift has the argument `folder`.
    pub fn allow(&mut self, folder: &Path) {
        self.roots.extend(std::path::absolute(folder).map(|folder| without_dots(&folder)));
        self.roots.extend(folder.canonicalize());
    }

    /// Makes a long PLUS call stop once `flag` is set.
    pub fn cancelled_by(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: flag, ..self }
    }

    /// The text of a file named in an INCLUDE.
    pub fn include(&self, name: &str) -> Result<String, Message> {
        let text = self.read_text(name)?.ok_or(message!("system-not-found"));
        let checked = text.and_then(|text| formats::check_listing(&text).map(|()| text));
        checked.map_err(|reason| open_failure(Path::new(name), reason))
    }

    /// The last failure of a data stream. The model sees only an error code, and may not look at it.
    pub fn take_failure(&mut self) -> Option<Message> {
        self.failure.take()
    }

    fn fault(&mut self, message: Message) -> FileFault {
        if !is_system_failure(&message) {
            return FileFault::Refused(message);
        }
        self.failure = Some(message);
        FileFault::Failed
    }

    /// The text of the file that the model calls `name`, or `None` if there is no such file.
    fn read_text(&self, name: &str) -> Result<Option<String>, Message> {
        let path = self.resolve(name)?;
        if !path.exists() {
            return Ok(None);
        }
        formats::read_text(&read(&path)?).map(Some).map_err(|reason| open_failure(Path::new(name), reason))
    }

    /// Replaces the data file that the model calls `name`.
    fn write_text(&self, name: &str, text: &str) -> Result<(), Message> {
        let path = self.resolve(name)?;
        if !has_data_name(&path) || text.starts_with("#!") {
            return Err(message!("folder-not-data", file = name, extensions = DATA_EXTENSIONS.join(", ")));
        }
        if path.exists() && (is_executable(&path) || !formats::is_data(&read(&path)?)) {
            return Err(message!("folder-would-replace", file = name));
        }
        save(&path, text.as_bytes())
    }

    /// Where `name` really is, if the model may go there: a plain file, or a place where there is none yet.
    fn resolve(&self, name: &str) -> Result<PathBuf, Message> {
        let home = self.home.as_ref().ok_or_else(|| message!("folder-unsaved", file = name))?;
        // Models are written on Windows.
        let named = without_dots(&home.join(name.trim().replace('\\', "/")));
        // Checked before the disk is asked anything: on Windows a mere look at a network path sends the user's login.
        self.check_reach(name, &named)?;
        let failure = |error| open_failure(Path::new(name), cause(&error));
        let real = match (fs::symlink_metadata(&named), named.parent(), named.file_name()) {
            (Err(_), Some(folder), Some(file)) => folder.canonicalize().map_err(failure)?.join(file),
            _ => named.canonicalize().map_err(failure)?,
        };
        self.check_reach(name, &real)?;
        if real.exists() && !real.is_file() {
            return Err(message!("folder-not-a-file", file = name));
        }
        Ok(real)
    }

    fn check_reach(&self, name: &str, path: &Path) -> Result<(), Message> {
        let below = self.roots.iter().filter_map(|root| path.strip_prefix(root).ok());
        let Some(below) = below.min_by_key(|below| below.as_os_str().len()) else {
            let folder = path.parent().unwrap_or(path).display().to_string();
            return Err(message!("folder-outside", file = name, folder = folder));
        };
        if below.iter().any(|part| part.as_encoded_bytes().starts_with(b".")) {
            return Err(message!("folder-hidden", file = name));
        }
        Ok(())
    }
}

impl ModelFiles for ModelFolder {
    fn include(&self, name: &str) -> Result<String, Message> {
        Self::include(self, name)
    }

    fn data(&self, name: &str) -> Result<Option<String>, FileFault> {
        self.clone().read(name)
    }
}

impl Host for ModelFolder {
    fn read(&mut self, name: &str) -> Result<Option<String>, FileFault> {
        self.read_text(name).map_err(|message| self.fault(message))
    }

    fn write(&mut self, name: &str, text: &str) -> Result<(), FileFault> {
        self.write_text(name, text).map_err(|message| self.fault(message))
    }

    fn date_time(&mut self) -> String {
        super::now().strftime("%m/%d/%y %H:%M:%S").to_string()
    }

    fn is_cancelled(&mut self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }
}

/// `path` with each `..` taken to mean the folder named before it.
fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => _ = plain.pop(),
            other => plain.push(other),
        }
    }
    plain
}

fn has_data_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    // On Windows `tool.exe:a.txt` is a part of `tool.exe`.
    !name.contains(':')
        && match name.rsplit_once('.') {
            Some((_, extension)) => DATA_EXTENSIONS.contains(&extension),
            None => !BUILD_SCRIPTS.contains(&name.as_str()),
        }
}

/// Only a file with no extension is judged by its mode, because memory sticks mark every file executable.
#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.extension().is_none() && fs::metadata(path).is_ok_and(|file| file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(_: &Path) -> bool {
    false
}

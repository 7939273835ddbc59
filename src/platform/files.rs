//! Reading a file of bounded size, and saving one so that a failure leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use crate::diagnostic::{Argument, Message};
use crate::formats::{self, Opened};
use crate::message;

const MEBIBYTE: usize = 1 << 20;
/// The largest file that is read: a model of any kind, an included file or a data file. It leaves room for the
/// diagram of the largest listing, so that whatever is saved opens again.
pub const MAX_FILE_BYTES: usize = 128 * MEBIBYTE;

/// Opens a model or a program, whatever kind of file it is. A refusal names the file.
pub fn open(path: &Path) -> Result<Opened, Message> {
    formats::open(&read(path)?).map_err(|reason| open_failure(path, reason))
}

/// The same for what has no path, such as standard input.
pub fn open_input(input: impl Read, name: &Path) -> Result<Opened, Message> {
    read_bounded(input).and_then(|bytes| formats::open(&bytes)).map_err(|reason| open_failure(name, reason))
}

pub fn read(path: &Path) -> Result<Vec<u8>, Message> {
    File::open(path).map_err(|error| cause(&error)).and_then(read_bounded).map_err(|reason| open_failure(path, reason))
}

fn read_bounded(input: impl Read) -> Result<Vec<u8>, Message> {
    let mut bytes = Vec::new();
    input.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|error| cause(&error))?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(message!("file-too-large", limit = MAX_FILE_BYTES / MEBIBYTE));
    }
    Ok(bytes)
}

/// Writes all of `bytes` or, if that fails, changes nothing.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Message> {
    replace(path, bytes).map_err(|error| write_failure(path, &error))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Replacing is renaming, which would ignore a read-only flag, and put a file in the place of a link or a device.
    let target = match fs::metadata(path) {
        Ok(old) if !old.is_file() => return File::options().write(true).open(path)?.write_all(bytes),
        Ok(old) if old.permissions().readonly() => return Err(ErrorKind::PermissionDenied.into()),
        Ok(_) => path.canonicalize()?,
        Err(_) => path.to_owned(),
    };
    let mut file = AtomicWriteFile::open(target)?;
    file.write_all(bytes)?;
    file.commit()
}

pub(super) fn open_failure(path: &Path, reason: Message) -> Message {
    message!("file-cannot-open", file = path.display().to_string(), reason = reason)
}

/// Says why `path` could not be written.
pub fn write_failure(path: &Path, error: &io::Error) -> Message {
    message!("file-cannot-write", file = path.display().to_string(), reason = cause(error))
}

pub(super) fn cause(error: &io::Error) -> Message {
    match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => message!("system-not-found"),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => message!("system-no-permission"),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => message!("system-disk-full"),
        ErrorKind::IsADirectory => message!("system-is-folder"),
        _ => message!("system-other", error = error.to_string()),
    }
}

/// Whether it was the system that failed, and not a rule of ours that refused.
pub(super) fn is_system_failure(failure: &Message) -> bool {
    matches!(failure.argument("reason"), Some(Argument::Message(reason)) if reason.key.starts_with("system-"))
}

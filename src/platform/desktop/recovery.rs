//! Copies of unsaved work that outlive a crash.
//!
//! Each window has a slot: a snapshot file, and a lock file that it keeps locked. The system drops the lock however
//! the process ends, so a snapshot whose lock can be taken was left by a window that is gone.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{SystemTime, UNIX_EPOCH};

use atomic_write_file::AtomicWriteFile;

const SNAPSHOT: &str = "unsaved";
const LOCK: &str = "lock";

/// The sole right to one snapshot file, for as long as this value lives.
pub struct Slot {
    snapshot: PathBuf,
    _lock: File,
}

impl Slot {
    /// Makes an empty slot in `folder`.
    pub fn create(folder: &Path) -> io::Result<Self> {
        static CREATED: AtomicU32 = AtomicU32::new(0);
        fs::create_dir_all(folder)?;
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
        let name = format!("{now}-{}-{}", std::process::id(), CREATED.fetch_add(1, Ordering::Relaxed));
        Self::take(folder.join(name).with_extension(SNAPSHOT))
    }

    /// Takes the slots of windows that ended with unsaved work, newest first.
    pub fn abandoned(folder: &Path) -> Vec<Self> {
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let snapshots = paths.filter(|path| path.extension().is_some_and(|extension| extension == SNAPSHOT));
        let mut slots: Vec<Self> = snapshots.filter_map(|path| Self::take(path).ok()).collect();
        // Its owner may have removed a snapshot between the listing and the lock.
        slots.retain(|slot| slot.snapshot.exists());
        slots.sort_by_cached_key(|slot| std::cmp::Reverse(slot.written()));
        slots
    }

    fn take(snapshot: PathBuf) -> io::Result<Self> {
        let lock = File::options().create(true).truncate(false).write(true).open(snapshot.with_extension(LOCK))?;
        lock.try_lock()?;
        Ok(Self { snapshot, _lock: lock })
    }

    /// Replaces the snapshot whole or not at all.
    pub fn write(&self, text: &str) -> io::Result<()> {
        let mut file = AtomicWriteFile::open(&self.snapshot)?;
        file.write_all(text.as_bytes())?;
        file.commit()
    }

    pub fn read(&self) -> io::Result<String> {
        fs::read_to_string(&self.snapshot)
    }

    /// When the snapshot was last written.
    pub fn written(&self) -> Option<SystemTime> {
        fs::metadata(&self.snapshot).and_then(|metadata| metadata.modified()).ok()
    }

    /// Removes the snapshot. One that stays behind is only offered once more, so a failure is not reported.
    pub fn clear(&self) {
        let _offered_again = fs::remove_file(&self.snapshot);
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        if !self.snapshot.exists() {
            let _harmless = fs::remove_file(self.snapshot.with_extension(LOCK));
        }
    }
}

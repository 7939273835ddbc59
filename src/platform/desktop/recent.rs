//! The files opened lately. All windows share one list, so each change is made to the list as it is on disk.

use std::fs;
use std::path::{Path, PathBuf};

use crate::platform;

const MOST_FILES: usize = 10;

pub struct RecentFiles {
    /// Where the list is kept.
    store: Option<PathBuf>,
    paths: Vec<PathBuf>,
}

impl RecentFiles {
    pub fn kept_in(folder: Option<&Path>) -> Self {
        let mut recent = Self { store: folder.map(|folder| folder.join("recent.json")), paths: Vec::new() };
        recent.reread();
        recent
    }

    /// Newest first.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// Takes in what other windows have opened.
    pub fn reread(&mut self) {
        let bytes = self.store.as_deref().and_then(|store| platform::read(store).ok());
        if let Some(paths) = bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()) {
            self.paths = paths;
        }
    }

    pub fn remember(&mut self, path: &Path) {
        self.reread();
        self.paths.retain(|recent| recent != path);
        self.paths.insert(0, path.to_owned());
        self.paths.truncate(MOST_FILES);
        // A list that cannot be kept loses no work, and is no reason to trouble someone who has opened a model.
        if let (Some(store), Ok(bytes)) = (&self.store, serde_json::to_vec(&self.paths)) {
            store.parent().and_then(|folder| fs::create_dir_all(folder).ok());
            platform::save(store, &bytes).ok();
        }
    }
}

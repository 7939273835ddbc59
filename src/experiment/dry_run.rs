//! A host that keeps what a run writes to itself, for runs that must leave the user's files as they are.

use rustc_hash::FxHashMap;

use crate::engine::{FileFault, Host};

/// Asks `host` everything but to write. The run reads back what it has written.
pub struct DryRun<H> {
    host: H,
    written: FxHashMap<String, String>,
}

impl<H> DryRun<H> {
    pub fn new(host: H) -> Self {
        Self { host, written: FxHashMap::default() }
    }
}

impl<H: Host> Host for DryRun<H> {
    fn read(&mut self, name: &str) -> Result<Option<String>, FileFault> {
        self.written.get(name).map_or_else(|| self.host.read(name), |text| Ok(Some(text.clone())))
    }

    fn write(&mut self, name: &str, text: &str) -> Result<(), FileFault> {
        self.written.insert(name.to_owned(), text.to_owned());
        Ok(())
    }

    fn date_time(&mut self) -> String {
        self.host.date_time()
    }

    fn is_cancelled(&mut self) -> bool {
        self.host.is_cancelled()
    }
}

//! A data stream: lines of text in memory, and a position among them.

use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct DataStream {
    /// Empty for a stream that has no file.
    pub file: Arc<String>,
    /// The lines before the place of the last insertion, so that inserting many in a row shifts nothing.
    front: Vec<Arc<String>>,
    /// The others, last first.
    back: Vec<Arc<String>>,
    /// Counted from 0.
    pub position: usize,
    /// The first error code, or 0.
    pub error: u32,
    pub is_changed: bool,
}

impl DataStream {
    pub fn new(file: Arc<String>, text: &str) -> Self {
        Self { file, back: text.lines().rev().map(|line| Arc::new(line.to_owned())).collect(), ..Self::default() }
    }

    pub fn line_count(&self) -> usize {
        self.front.len() + self.back.len()
    }

    fn line_mut(&mut self) -> Option<&mut Arc<String>> {
        let from_end = self.line_count().checked_sub(self.position + 1)?;
        self.front.get_mut(self.position).or_else(|| self.back.get_mut(from_end))
    }

    pub fn read(&mut self) -> Option<Arc<String>> {
        let line = self.line_mut()?.clone();
        self.position += 1;
        Some(line)
    }

    /// Inserts or overwrites a line, and tells how many others had to be moved or made.
    pub fn write(&mut self, line: Arc<String>, inserts: bool) -> usize {
        let mut moved = 0;
        match self.line_mut().filter(|_| !inserts) {
            Some(old) => *old = line,
            None => {
                moved = self.front.len().abs_diff(self.position);
                self.back.extend(self.front.drain(self.position.min(self.front.len())..).rev());
                self.front.resize_with(self.position, || self.back.pop().unwrap_or_default());
                self.front.push(line);
            }
        }
        (self.position, self.is_changed) = (self.position + 1, true);
        moved
    }

    /// With the line ends that GPSS World and its users' other programs expect.
    pub fn text(&self) -> String {
        self.front.iter().chain(self.back.iter().rev()).flat_map(|line| [line.as_str(), "\r\n"]).collect()
    }

    pub fn size_in_bytes(&self) -> usize {
        size_of::<Self>() + self.front.iter().chain(&self.back).map(|line| 64 + line.len()).sum::<usize>()
    }
}

//! Lines of text with a caret and a selection. It knows nothing of GPSS or of drawing.
//!
//! egui's own text field lays out and hashes its whole text on every frame, which is too slow for thousands of lines.

use std::ops::Range;

/// A place between characters. `column` counts characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Caret {
    pub line: usize,
    pub column: usize,
}

/// A way to move the caret.
#[derive(Clone, Copy)]
pub enum Motion {
    Left,
    Right,
    WordLeft,
    WordRight,
    /// Down by so many lines; up if negative.
    Lines(isize),
    LineStart,
    LineEnd,
    Start,
    End,
}

pub struct Buffer {
    /// Never empty.
    lines: Vec<String>,
    caret: Caret,
    /// The other end of the selection.
    anchor: Caret,
    /// The column that vertical moves return to after passing a short line.
    goal_column: usize,
    /// No line has more characters than this.
    widest: usize,
}

impl Default for Buffer {
    fn default() -> Self {
        let start = Caret::default();
        Self { lines: vec![String::new()], caret: start, anchor: start, goal_column: 0, widest: 0 }
    }
}

impl Buffer {
    /// Replaces some lines, leaving the caret as near as it can be to where it was. At least one line must be left.
    pub fn replace_lines(&mut self, range: Range<usize>, lines: Vec<String>) {
        let widest_kept = if range.len() == self.lines.len() { 0 } else { self.widest };
        self.widest = lines.iter().map(|line| line.chars().count()).fold(widest_kept, usize::max);
        self.lines.splice(range, lines);
        self.place(self.caret, false);
    }

    pub fn text(&self) -> String {
        self.lines.join("\n")
    }

    pub fn lines(&self) -> &[String] {
        &self.lines
    }

    pub fn widest(&self) -> usize {
        self.widest
    }

    pub fn caret(&self) -> Caret {
        self.caret
    }

    /// The selection's ends in order; they are equal if nothing is selected.
    pub fn selection(&self) -> (Caret, Caret) {
        (self.caret.min(self.anchor), self.caret.max(self.anchor))
    }

    pub fn has_selection(&self) -> bool {
        self.caret != self.anchor
    }

    pub fn selected_text(&self) -> String {
        let (start, end) = self.selection();
        let parts: Vec<&str> = (start.line..=end.line)
            .map(|line| {
                let from = if line == start.line { self.byte(start) } else { 0 };
                let to = if line == end.line { self.byte(end) } else { self.lines[line].len() };
                &self.lines[line][from..to]
            })
            .collect();
        parts.join("\n")
    }

    /// Puts the caret at the nearest place that exists; `extend` keeps the selection's other end.
    pub fn place(&mut self, caret: Caret, extend: bool) {
        let line = caret.line.min(self.lines.len() - 1);
        self.caret = Caret { line, column: caret.column.min(self.length(line)) };
        self.goal_column = self.caret.column;
        if !extend {
            self.anchor = self.caret;
        }
    }

    pub fn go(&mut self, motion: Motion, extend: bool) {
        let (start, end) = self.selection();
        let goal_column = self.goal_column;
        let target = match motion {
            Motion::Left if self.has_selection() && !extend => start,
            Motion::Right if self.has_selection() && !extend => end,
            _ => self.target(motion),
        };
        self.place(target, extend);
        if matches!(motion, Motion::Lines(_)) {
            self.goal_column = goal_column;
        }
    }

    pub fn select_all(&mut self) {
        self.go(Motion::Start, false);
        self.go(Motion::End, true);
    }

    pub fn select_word(&mut self) {
        let Caret { line, column } = self.caret;
        let characters: Vec<char> = self.lines[line].chars().collect();
        let before = characters[..column].iter().rev().take_while(|c| is_in_word(**c)).count();
        let after = characters[column..].iter().take_while(|c| is_in_word(**c)).count();
        self.place(Caret { line, column: column - before }, false);
        self.place(Caret { line, column: column + after }, true);
    }

    /// Selects the caret's line with its line end.
    pub fn select_line(&mut self) {
        self.place(Caret { line: self.caret.line, column: 0 }, false);
        self.go(Motion::LineEnd, true);
        self.go(Motion::Right, true);
    }

    /// Types `text` over the selection.
    pub fn insert(&mut self, text: &str) {
        let (start, end) = self.selection();
        let head = &self.lines[start.line][..self.byte(start)];
        let tail = self.lines[end.line][self.byte(end)..].to_owned();
        let typed = format!("{head}{}", text.replace("\r\n", "\n").replace('\r', "\n"));
        let mut lines: Vec<String> = typed.split('\n').map(str::to_owned).collect();
        let last = lines.len() - 1;
        let caret = Caret { line: start.line + last, column: lines[last].chars().count() };
        lines[last].push_str(&tail);
        self.replace_lines(start.line..end.line + 1, lines);
        self.place(caret, false);
    }

    /// Removes the selection, or else what `motion` passes over.
    pub fn erase(&mut self, motion: Motion) {
        if !self.has_selection() {
            self.go(motion, true);
        }
        self.insert("");
    }

    fn target(&self, motion: Motion) -> Caret {
        let Caret { line, column } = self.caret;
        let end_of = |line| Caret { line, column: self.length(line) };
        let text = &self.lines[line];
        let (before, after) = text.split_at(self.byte(self.caret));
        match motion {
            Motion::Left | Motion::WordLeft if column == 0 => line.checked_sub(1).map_or(self.caret, end_of),
            Motion::Right | Motion::WordRight if after.is_empty() && line + 1 < self.lines.len() => {
                Caret { line: line + 1, column: 0 }
            }
            Motion::Left => Caret { line, column: column - 1 },
            Motion::Right => Caret { line, column: column + 1 },
            Motion::WordLeft => Caret { line, column: column - word_length(before.chars().rev()) },
            Motion::WordRight => Caret { line, column: column + word_length(after.chars()) },
            Motion::Lines(count) => Caret { line: line.saturating_add_signed(count), column: self.goal_column },
            Motion::LineStart => {
                let indent = text.chars().take_while(|c| c.is_whitespace()).count();
                Caret { line, column: if column == indent { 0 } else { indent } }
            }
            Motion::LineEnd => end_of(line),
            Motion::Start => Caret::default(),
            Motion::End => end_of(self.lines.len() - 1),
        }
    }

    fn length(&self, line: usize) -> usize {
        self.lines[line].chars().count()
    }

    /// Where `caret` is in its line, in bytes.
    pub fn byte(&self, caret: Caret) -> usize {
        let text = &self.lines[caret.line];
        text.char_indices().nth(caret.column).map_or(text.len(), |(byte, _)| byte)
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// How many characters lie before the far end of the next word.
fn word_length(characters: impl Iterator<Item = char> + Clone) -> usize {
    let gap = characters.clone().take_while(|c| !is_in_word(*c)).count();
    gap + characters.skip(gap).take_while(|c| is_in_word(*c)).count()
}

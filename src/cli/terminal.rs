//! Standard output and standard error, in the user's language, and Ctrl+C.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Failure, INTERRUPTED};
use crate::diagnostic::{Diagnostic, Message};
use crate::i18n::Locale;
use crate::{platform, tr};

/// The most lines, and the most bytes on either side of a fault, that a message quotes.
const QUOTED_LINES: usize = 3;
const QUOTED_BYTES: usize = 2000;

pub(super) struct Terminal {
    pub locale: Locale,
    interrupt: OnceLock<Arc<AtomicBool>>,
}

/// The place in a file that a message points at.
pub(super) struct Quote<'a> {
    pub file: &'a str,
    pub text: &'a str,
    pub span: Range<usize>,
}

impl Terminal {
    /// Speaks the language with this tag, or else the system's.
    pub fn new(language: Option<&str>) -> Self {
        let tag = language.map(String::from).or_else(sys_locale::get_locale).unwrap_or_default();
        Self { locale: Locale::from_tag(&tag), interrupt: OnceLock::new() }
    }

    /// Writes results.
    pub fn print(&self, bytes: &[u8]) -> Result<(), Failure> {
        let mut output = io::stdout().lock();
        output.write_all(bytes).and_then(|()| output.flush()).map_err(|error| self.unprinted(&error))
    }

    /// What it means that results could not be written.
    pub fn unprinted(&self, error: &io::Error) -> Failure {
        match error.kind() {
            ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => platform::write_failure(Path::new(&tr!(self.locale, "cli-standard-output")), error).into(),
        }
    }

    /// Writes a line that is not a result.
    pub fn say(&self, message: &Message) {
        complain(&self.locale.text(message));
    }

    pub fn show(&self, diagnostic: &Diagnostic, quote: Option<Quote<'_>>) {
        let named = |level: Level<'static>, key: &'static str| level.with_name(tr!(self.locale, key));
        let level =
            if diagnostic.is_error() { named(Level::ERROR, "cli-error") } else { named(Level::WARNING, "cli-warning") };
        let hint = diagnostic.hint.as_ref().map(|hint| named(Level::HELP, "cli-hint").message(self.locale.text(hint)));
        let title = level.primary_title(self.locale.text(&diagnostic.message));
        let group = Group::with_title(title).elements(quote.and_then(Quote::snippet)).elements(hint);
        // An old Windows console shows colour codes as they are; Windows Terminal sets this variable.
        let knows_colour = cfg!(unix) || std::env::var_os("WT_SESSION").is_some();
        let coloured = knows_colour && io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
        complain(&if coloured { Renderer::styled() } else { Renderer::plain() }.render(&[group]));
    }

    /// The flag that Ctrl+C sets from now on, instead of ending the process. A second Ctrl+C does end it.
    pub fn interrupt(&self) -> &Arc<AtomicBool> {
        self.interrupt.get_or_init(|| {
            let flag = Arc::new(AtomicBool::new(false));
            let pressed = Arc::clone(&flag);
            // If there can be no handler, Ctrl+C keeps its usual meaning.
            _ = ctrlc::set_handler(move || {
                if pressed.swap(true, Ordering::Relaxed) {
                    std::process::exit(INTERRUPTED.into());
                }
            });
            flag
        })
    }

    pub fn interrupted(&self) -> bool {
        self.interrupt().load(Ordering::Relaxed)
    }
}

/// If even standard error cannot be written, there is nobody left to tell.
pub(super) fn complain(text: &str) {
    _ = writeln!(io::stderr(), "{text}");
}

impl<'a> Quote<'a> {
    /// Only the lines at fault, so that the cost does not grow with the file.
    fn snippet(self) -> Option<Snippet<'a, annotate_snippets::Annotation<'a>>> {
        let (before, rest) = self.text.split_at_checked(self.span.start)?;
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        let start = self.text.ceil_char_boundary(line_start.max(before.len().saturating_sub(QUOTED_BYTES)));
        let length: usize = rest.split_inclusive('\n').take(QUOTED_LINES).map(str::len).sum();
        let quoted = &self.text[start..self.text.floor_char_boundary(before.len() + length.min(QUOTED_BYTES))];
        let faulty_end = quoted.floor_char_boundary(self.span.end.max(before.len()) - start);
        let faulty_start = before.len() - start;
        let faulty = faulty_start..faulty_start + quoted[faulty_start..faulty_end].trim_end().len();
        let snippet = Snippet::source(quoted).path(self.file).line_start(before.matches('\n').count() + 1);
        Some(snippet.annotation(AnnotationKind::Primary.span(faulty)))
    }
}

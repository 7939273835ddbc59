//! GPSS text in the colours of the diagram.

use egui::text::LayoutJob;
use egui::{FontId, TextFormat};

use crate::drawing::Theme;
use crate::language::Family;
use crate::syntax::{Highlight, highlight};
use crate::ui::style;

/// Any number of lines, highlighted and never wrapped.
pub fn coloured(text: &str, font: &FontId, theme: &Theme) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut add = |text: &str, colour| job.append(text, 0.0, TextFormat::simple(font.clone(), style::color(colour)));
    for line in text.split_inclusive('\n') {
        let mut done = 0;
        for (span, kind) in highlight(line.trim_end_matches('\n')) {
            let (Some(plain), Some(marked)) = (line.get(done..span.start), line.get(span.clone())) else { continue };
            add(plain, theme.text);
            let colour = match kind {
                Highlight::Label => theme.accent,
                Highlight::Block(kind) => theme.block(kind).line,
                Highlight::Command | Highlight::Keyword => theme.family(Family::Families).line,
                Highlight::Sna => theme.family(Family::Values).line,
                Highlight::Number => theme.family(Family::Statistics).line,
                Highlight::String => theme.success,
                Highlight::Comment => theme.muted,
                Highlight::Fault => theme.error,
            };
            add(marked, colour);
            done = span.end;
        }
        add(&line[done..], theme.text);
    }
    // An empty text still needs a font, to have a height.
    add("", theme.text);
    job
}

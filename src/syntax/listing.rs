//! Reads a whole listing, with the statements that take several lines.

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::characters::{is_blank, leading_word, retyped, split_comment};
use super::head::{Verb, after_line_number, read_head};
use super::line::{add_comment, is_comment_line, read_line};
use super::plus::parse_leading_procedure;
use super::points::{looks_like_points, parse_points, split_points, take_heading_points};
use super::{Block, Body, Statement, UNWIRED_MARK};
use crate::language::{BlockKind, CommandKind};

/// Each statement with the bytes that it came from, less the last line end. Any kind of line end will do.
pub fn parse_listing(text: &str) -> Vec<(Statement, Range<usize>)> {
    let mut reader = Reader {
        text,
        lines: line_spans(text),
        next: 0,
        labels: OnceCell::new(),
        statements: Vec::new(),
        last_code: None,
    };
    while reader.next < reader.lines.len() {
        reader.read_statement();
    }
    reader.statements
}

/// The first statement of a text.
pub fn parse_statement(text: &str) -> Statement {
    parse_listing(text).into_iter().next().map_or(Body::Blank.into(), |(statement, _)| statement)
}

impl Block {
    /// As it comes from the palette.
    pub fn starter(kind: BlockKind) -> Self {
        match read_line(&format!("{} {}", kind.word(), kind.spec().starter), &|_| false).body {
            Body::Block(block) => block,
            _ => Self::new(kind, &[]),
        }
    }
}

fn line_spans(text: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut start = 0;
    // Word ends a line with a vertical tab where Shift+Enter was pressed.
    for (at, end) in text.match_indices(['\n', '\r', '\u{b}', '\u{85}', '\u{2028}', '\u{2029}']) {
        if at >= start {
            spans.push(start..at);
            start = at
                + ["\r\r\n", "\r\n", end].iter().find(|end| text[at..].starts_with(**end)).map_or(1, |end| end.len());
        }
    }
    spans.extend((start < text.len()).then_some(start..text.len()));
    spans
}

fn opens_procedure(line: &str) -> bool {
    let line = after_line_number(line);
    let word = leading_word(line);
    let is_keyword = word.eq_ignore_ascii_case("PROCEDURE") || word.eq_ignore_ascii_case("EXPERIMENT");
    is_keyword && (line.contains('(') || read_head(line).is_none())
}

struct Reader<'a> {
    text: &'a str,
    lines: Vec<Range<usize>>,
    next: usize,
    /// In upper case. Needed only to tell an operand from a remark, so most listings never build it.
    labels: OnceCell<FxHashSet<String>>,
    statements: Vec<(Statement, Range<usize>)>,
    /// The last of them that is neither blank nor a comment.
    last_code: Option<usize>,
}

impl<'a> Reader<'a> {
    fn line(&self, index: usize) -> &'a str {
        self.text[self.lines[index].clone()].trim_matches(is_blank)
    }

    fn is_label(&self, name: &str) -> bool {
        let label_of = |index| {
            let line = after_line_number(self.line(index));
            let label = match opens_procedure(line) {
                true => leading_word(line[leading_word(line).len()..].trim_start()),
                false => read_head(split_comment(line).0)?.label?,
            };
            Some(label.to_uppercase())
        };
        self.labels.get_or_init(|| (0..self.lines.len()).filter_map(label_of).collect()).contains(&name.to_uppercase())
    }

    fn read_statement(&mut self) {
        let first = self.next;
        let line = self.line(first);
        self.next += 1;
        if line == UNWIRED_MARK && self.unwire_last_block(self.lines[first].end) {
            return;
        }
        let is_numbered = |line| after_line_number(line).len() < str::len(line);
        let mut statement = if opens_procedure(line) {
            self.read_procedure(first)
        } else if after_line_number(line).is_empty() && first > 0 && is_numbered(self.line(first - 1)) {
            Body::Blank.into()
        } else if line.starts_with("/*") {
            return self.read_block_comment(first);
        } else {
            read_line(line, &|name| self.is_label(name))
        };
        if statement.command().is_some_and(|command| command.kind == CommandKind::Function) {
            self.read_points(&mut statement, line);
        }
        if !matches!(statement.body, Body::Blank | Body::Comment(_)) {
            self.last_code = Some(self.statements.len());
        }
        self.statements.push((statement, self.lines[first].start..self.lines[self.next - 1].end));
    }

    fn unwire_last_block(&mut self, mark_end: usize) -> bool {
        let Some(index) = self.last_code else { return false };
        let is_last = index + 1 == self.statements.len();
        let (statement, span) = &mut self.statements[index];
        // After a line that is being retyped the mark stays a line of its own, so that it is not lost.
        let Some(block) = statement.block_mut() else { return false };
        block.unwired = block.passes_down();
        if is_last {
            span.end = mark_end;
        }
        true
    }

    /// `/* … */` belongs to PLUS, but people put it around procedures too. Its lines become ordinary comments.
    fn read_block_comment(&mut self, first: usize) {
        let closes =
            |index: &usize| self.line(*index).contains("*/") || (*index > first && self.line(*index).starts_with("/*"));
        let last = (first..self.lines.len()).find(closes).filter(|last| self.line(*last).ends_with("*/"));
        let Some(last) = last else {
            return self.statements.push((read_line(self.line(first), &|_| false), self.lines[first].clone()));
        };
        for index in first..=last {
            let comment = format!("; {}", self.line(index)).trim_end().to_owned();
            self.statements.push((Body::Comment(comment).into(), self.lines[index].clone()));
        }
        self.next = last + 1;
    }

    fn read_procedure(&mut self, first: usize) -> Statement {
        let limit =
            (first + 1..self.lines.len()).find(|index| opens_procedure(self.line(*index))).unwrap_or(self.lines.len());
        let lines: Vec<&str> =
            (first..limit).map(|index| self.text[self.lines[index].clone()].trim_end_matches(is_blank)).collect();
        let mut text = lines.join("\n");
        text.drain(..lines[0].len() - after_line_number(lines[0]).len());
        let mut comment = String::new();
        let line_count = match parse_leading_procedure(&text) {
            Ok((_, length)) => {
                let rest = text[length..].lines().next().unwrap_or_default();
                let count = text[..length].matches('\n').count() + 1;
                rest.trim_start_matches(|c| is_blank(c) || c == ';').clone_into(&mut comment);
                // A second statement on the last line must not pass for a remark.
                let is_code = read_head(&comment).is_some() || opens_procedure(&comment) || comment.starts_with("/*");
                text.truncate(if is_code { length + rest.len() } else { length });
                if is_code {
                    comment.clear();
                }
                count
            }
            Err(_) => {
                let count = faulty_procedure_length(&lines);
                text.truncate(text.match_indices('\n').nth(count - 1).map_or(text.len(), |(at, _)| at));
                count
            }
        };
        self.next = first + line_count;
        let mut statement = Body::Procedure(text).into();
        add_comment(&mut statement, &comment);
        statement
    }

    /// Takes every following line that looks like points, so that a wrong count is reported as that.
    fn read_points(&mut self, statement: &mut Statement, heading: &str) {
        let is_list = statement.operands().is_some_and(|operands| operands.get(1).starts_with(['L', 'l', 'M', 'm']));
        let mut data = String::new();
        let mut skipped_comments = Vec::new();
        for index in self.next..self.lines.len() {
            let line = self.line(index);
            let unnumbered = after_line_number(line);
            let line = if unnumbered.starts_with([',', '/']) || unnumbered.is_empty() { line } else { unnumbered };
            if line.is_empty() || is_comment_line(line) {
                skipped_comments.push(line.trim_start_matches(['*', ';', ' ', '\t']));
                continue;
            }
            let (code, comment) = split_comment(line);
            let code = retyped(code);
            let continues = data.ends_with(',') || (code.starts_with(',') && !is_list);
            if !looks_like_points(&code, continues) || opens_procedure(&code) {
                break;
            }
            let (points, remark) = split_points(code.trim());
            data.extend([if continues { "" } else { "/" }, &points]);
            for comment in skipped_comments.drain(..).chain([remark]).chain(comment) {
                add_comment(statement, comment);
            }
            self.next = index + 1;
        }
        if let Some(command) = statement.command_mut() {
            command.points = parse_points(&data, is_list);
        }
        take_heading_points(statement, heading, &data, is_list);
    }
}

/// The lines of a procedure that does not parse: up to its last END, or to the first line that is plainly GPSS.
fn faulty_procedure_length(lines: &[&str]) -> usize {
    let mut depth = 0_usize;
    for (index, line) in lines.iter().enumerate() {
        let head = read_head(split_comment(after_line_number(line)).0);
        let is_gpss = head.is_some_and(|head| {
            let is_plus_word = matches!(head.verb, Verb::Block(BlockKind::Return) | Verb::Command(CommandKind::End));
            let declares = head.label.is_some_and(|label| label.eq_ignore_ascii_case("TEMPORARY"));
            !is_plus_word && !declares && !line.ends_with(';')
        });
        if is_gpss && index > 0 {
            return index - lines[1..index].iter().rev().take_while(|line| line.is_empty()).count();
        }
        for word in line.split(|c: char| !c.is_alphanumeric() && c != '_') {
            if word.eq_ignore_ascii_case("BEGIN") {
                depth += 1;
            } else if word.eq_ignore_ascii_case("END") {
                depth = depth.saturating_sub(1);
                if depth == 0 {
                    return index + 1;
                }
            }
        }
    }
    lines.len() - lines[1..].iter().rev().take_while(|line| line.is_empty()).count()
}

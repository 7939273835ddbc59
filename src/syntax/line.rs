//! Reads one line of a listing.

use super::characters::{is_blank, leading_word, retyped, split_comment};
use super::head::{Head, Verb, after_line_number, read_head, read_operator};
use super::name::check_alphabet;
use super::operands::{OperandReader, standard_form};
use super::{Block, Body, Command, Operands, Statement, SyntaxError, parse_expression};
use crate::diagnostic::Message;
use crate::language::{BlockKind, CommandKind, OperandSpec, TransferMode};
use crate::message;

/// Reads a line that is not part of a PLUS definition or of a FUNCTION's points.
pub(super) fn read_line(line: &str, is_label: &dyn Fn(&str) -> bool) -> Statement {
    let line = line.trim_matches(is_blank);
    let unnumbered = after_line_number(line);
    if line.is_empty() {
        return Body::Blank.into();
    }
    if is_comment_line(unnumbered) {
        return Body::Comment(unnumbered.to_owned()).into();
    }
    let (code, comment) = split_comment(unnumbered);
    let code = retyped(code);
    let read = match read_head(&code) {
        Some(head) => {
            read_statement(head, comment, is_label).map_err(|message| SyntaxError { message, span: 0..line.len() })
        }
        None => Err(explain_missing_verb(line, line.len() - unnumbered.len())),
    };
    read.unwrap_or_else(|fault| Body::Unparsed { text: line.to_owned(), fault }.into())
}

pub(super) fn is_comment_line(trimmed: &str) -> bool {
    trimmed.starts_with(['*', ';', '∗']) || trimmed.starts_with("//")
}

fn read_statement(head: Head, comment: Option<&str>, is_label: &dyn Fn(&str) -> bool) -> Result<Statement, Message> {
    let (body, remark) = match head.verb {
        Verb::Block(kind) => {
            let (operator, text) = read_operator(kind, head.rest);
            if matches!(kind, BlockKind::Generate | BlockKind::Advance) && has_plus_minus(text) {
                return Err(message!("syntax-plus-minus"));
            }
            let specs = |operand_a: &str| kind.operands(operator, operand_a);
            let (mut texts, remark) = OperandReader { specs: &specs, is_label }.read(text)?;
            // `TERMINATE,1`: the comma ends the verb, as operand A cannot be what is left out.
            if head.rest.starts_with(',') && matches!(specs(""), [_] | [OperandSpec { required: true, .. }, ..]) {
                texts.remove(0);
            }
            if kind == BlockKind::Transfer && matches!(texts[..], [only] if is_lone_destination(only)) {
                texts.insert(0, "");
            }
            let operands = in_standard_form(&texts, specs(texts.first().unwrap_or(&"")));
            (Body::Block(Block { kind, operator, operands, unwired: false }), remark)
        }
        Verb::Command(kind) => {
            let (texts, remark) = OperandReader { specs: &|_| kind.operands(), is_label }.read(head.rest)?;
            let operands = in_standard_form(&texts, kind.operands());
            (Body::Command(Command { kind, operands, points: Vec::new() }), remark)
        }
    };
    if is_statement(remark) {
        return Err(message!("syntax-two-statements", text = remark));
    }
    let mut statement = Statement { label: head.label.map(str::to_owned), body, comment: None };
    add_comment(&mut statement, remark);
    add_comment(&mut statement, comment.unwrap_or_default());
    Ok(statement)
}

/// Whether a remark with no semicolon is more likely the next line, whose line end was lost in copying. `Seize the
/// desk` is a remark, and `SEIZE Desk` is not.
fn is_statement(remark: &str) -> bool {
    let Some(Head { label: None, verb, rest }) = read_head(remark) else { return false };
    let operands = match verb {
        Verb::Block(kind) => read_operator(kind, rest).1,
        Verb::Command(_) => rest.trim_start(),
    };
    let first = operands.split_whitespace().next().unwrap_or_default();
    let goes_on = operands[first.len()..].trim_start();
    let is_capitals = |text| !leading_word(text).contains(char::is_lowercase);
    let ends = goes_on.is_empty() || (is_capitals(goes_on) && read_head(goes_on).is_some());
    is_capitals(remark) && first.is_ascii() && ends && (!first.is_empty() || verb == Verb::Block(BlockKind::Terminate))
}

pub(super) fn add_comment(statement: &mut Statement, text: &str) {
    match &mut statement.comment {
        _ if text.is_empty() => {}
        Some(comment) => comment.extend(["; ", text]),
        None => statement.comment = Some(text.to_owned()),
    }
}

fn in_standard_form(texts: &[&str], specs: &[OperandSpec]) -> Operands {
    texts.iter().enumerate().map(|(index, text)| standard_form(text, specs.get(index))).collect()
}

/// `TRANSFER Next` can only mean `TRANSFER ,Next`.
pub(super) fn is_lone_destination(operand: &str) -> bool {
    TransferMode::of(operand) == TransferMode::Fractional
        && parse_expression(operand).is_ok_and(|value| !matches!(value, super::Expr::Number(_)))
}

/// A textbook's `10±5`, which as `10+-5` would quietly be 5.
fn has_plus_minus(operands: &str) -> bool {
    let after_mean = operands.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.').trim_start();
    ["±", "+-", "+/-"].iter().any(|sign| after_mean.starts_with(sign))
}

/// Names the word that was most likely meant as the verb: the first or, after a label, the second.
fn explain_missing_verb(line: &str, start: usize) -> SyntaxError {
    let (code, _) = split_comment(&line[start..]);
    let first = leading_word(code);
    let after_first = code[first.len()..].trim_start_matches(is_blank);
    let words = [(first, start), (leading_word(after_first), start + code.len() - after_first.len())];
    if let Some(fault) = words.iter().find_map(|(word, at)| check_alphabet(word, *at).err()) {
        return fault;
    }
    let guesses = words.iter().filter_map(|&(word, at)| {
        let (distance, verb) = verb_and_operator(word).map(|both| (0, both)).or_else(|| nearest_verb(word))?;
        Some((distance, verb, word, at))
    });
    match guesses.min_by_key(|(distance, ..)| *distance) {
        Some((_, verb, word, at)) => SyntaxError {
            message: message!("syntax-misspelt-verb", word = word, verb = verb),
            span: at..at + word.len(),
        },
        None => SyntaxError { message: message!("syntax-no-verb"), span: 0..line.len() },
    }
}

/// `TEST L` for the `TEST_L` or `TESTL` of some textbooks.
fn verb_and_operator(word: &str) -> Option<String> {
    let word = word.to_uppercase();
    BlockKind::all().find_map(|kind| {
        let rest = word.strip_prefix(kind.word())?.trim_start_matches('_');
        kind.spec().operators.iter().any(|operator| operator.word() == rest).then(|| format!("{} {rest}", kind.word()))
    })
}

fn nearest_verb(word: &str) -> Option<(usize, String)> {
    if !(3..=12).contains(&word.len()) {
        return None;
    }
    let word = word.to_uppercase();
    let verbs = BlockKind::all().map(BlockKind::word).chain(CommandKind::all().map(CommandKind::word));
    let alike =
        verbs.filter(|verb| verb.len().abs_diff(word.len()) <= 2 && verb.as_bytes().first() == word.as_bytes().first());
    alike
        .map(|verb| (strsim::osa_distance(&word, verb), verb))
        .filter(|(distance, verb)| distance * 3 <= verb.len())
        .min()
        .map(|(distance, verb)| (distance, verb.to_owned()))
}

//! The start of a line: its number, label, verb and operator.

use super::characters::{is_blank, leading_word, plain};
use super::lexer::{TokenKind, operator_named, token_at};
use crate::language::{BlockKind, CommandKind, Operator};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verb {
    Block(BlockKind),
    Command(CommandKind),
}

pub(super) struct Head<'a> {
    pub label: Option<&'a str>,
    pub verb: Verb,
    /// All that follows the verb.
    pub rest: &'a str,
}

/// What follows a line number such as `010`, `10.5` or `3)`. A line that has none is only trimmed.
pub(super) fn after_line_number(line: &str) -> &str {
    let line = line.trim_start_matches(is_blank);
    if !line.starts_with(|c: char| c.is_ascii_digit()) {
        return line;
    }
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let rest = rest.trim_prefix([')', ':']);
    if rest.is_empty() || rest.starts_with(is_blank) { rest.trim_start_matches(is_blank) } else { line }
}

/// The verb that opens `text`, and what follows it.
fn leading_verb(text: &str) -> Option<(Verb, &str)> {
    let word = leading_word(text);
    let verb = BlockKind::from_word(word).map(Verb::Block).or_else(|| CommandKind::from_word(word).map(Verb::Command));
    Some((verb?, &text[word.len()..]))
}

/// Reads code that starts with its label or verb, and has no comment.
pub(super) fn read_head(code: &str) -> Option<Head<'_>> {
    let (first, after_first) = code.split_once(is_blank).unwrap_or((code, ""));
    let labelled = leading_verb(after_first.trim_start_matches(is_blank));
    let label = Some(first.strip_suffix(':').filter(|name| !name.is_empty()).unwrap_or(first));
    match (leading_verb(code), labelled) {
        (Some((verb, rest)), Some(second)) if !is_verb_as_label(first, verb, second) => {
            Some(Head { label: None, verb, rest })
        }
        (_, Some((verb, rest))) => Some(Head { label, verb, rest }),
        (first, None) => first.map(|(verb, rest)| Head { label: None, verb, rest }),
    }
}

/// `Exit TERMINATE` and `Table TABLE M1,5,5,9` have labels, while `TABULATE Table` and `ENTER Buffer,2` have none.
fn is_verb_as_label(first: &str, first_verb: Verb, (second, rest): (Verb, &str)) -> bool {
    let operands = rest.trim_start_matches(is_blank);
    let jumps = second == Verb::Block(BlockKind::Transfer) && operands.starts_with(',');
    let is_operand = !rest.is_empty() && !rest.starts_with(is_blank) && !jumps;
    if is_operand || leading_word(first) != first.trim_suffix(':') {
        return false;
    }
    match (first_verb, second) {
        _ if jumps || first.ends_with(':') => true,
        (Verb::Command(_), Verb::Block(_)) | (_, Verb::Block(BlockKind::Terminate)) => true,
        (_, Verb::Block(kind)) if kind.spec().operands.is_empty() => false,
        (_, Verb::Block(kind)) => opens_with_operands(read_operator(kind, rest).1),
        (Verb::Command(_), Verb::Command(_)) => !operands.is_empty(),
        (_, Verb::Command(kind)) => kind.defines().is_some() && opens_with_operands(operands),
    }
}

/// Not with a comma, and not with the words of a remark.
fn opens_with_operands(text: &str) -> bool {
    let word = leading_word(text);
    let more_words = text[word.len()..].trim_start_matches(is_blank).starts_with(char::is_alphabetic);
    let is_remark = word.starts_with(char::is_alphabetic) && (more_words || !word.is_ascii());
    !text.is_empty() && !text.starts_with(',') && !is_remark
}

/// Splits a block's operator from its operands. A relation may be quoted or written as a sign.
pub(super) fn read_operator(kind: BlockKind, text: &str) -> (Option<Operator>, &str) {
    let spec = kind.spec();
    let text = text.trim_start_matches(is_blank);
    if spec.operators.is_empty() {
        return (None, text);
    }
    let is_quote = |c: char| matches!(plain(c), '\'' | '"' | '`');
    let unquoted = text.trim_prefix(is_quote);
    let token = token_at(unquoted, 0);
    let (spelling, rest) = (&unquoted[token.span.clone()], &unquoted[token.span.end..]);
    let operator = spec.operators.iter().copied().find(|operator| match token.kind {
        TokenKind::Binary(_) => operator_named(operator.word()) == Some(token.kind),
        _ => operator.word().eq_ignore_ascii_case(spelling),
    });
    let operands = rest.strip_prefix(is_quote).filter(|_| unquoted.len() < text.len()).unwrap_or(rest);
    let operands = operands.trim_prefix(',').trim_start_matches(is_blank);
    match operator {
        Some(_) if rest.starts_with(['$', '*']) => (None, text),
        // `UNLINK G,Next` names a chain.
        Some(_) if spec.needs_operator || !rest.starts_with(',') => (operator, operands),
        _ => (None, text),
    }
}

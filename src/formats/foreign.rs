//! Texts that look like a GPSS World model and are not: a report, or a listing for GPSS/H.
//!
//! GPSS/H schedules transacts differently, so its models must not run here even if their spelling were mended.
//! Only forms that mean nothing in GPSS World count as signs of it, and never in a comment or a string.

use super::Model;
use crate::diagnostic::Message;
use crate::language::{BlockKind, CommandKind};
use crate::message;
use crate::syntax::{Body, Statement};

/// Verbs of GPSS/H alone.
const VERBS: [&str; 8] = ["PUTPIC", "BPUTPIC", "PUTSTRING", "GETLIST", "BGETLIST", "STARTMACRO", "ENDMACRO", "ENDDO"];
/// Verbs that are followed by an ampervariable.
const AMPERVARIABLE_VERBS: [&str; 5] = ["INTEGER", "REAL", "LET", "BLET", "DO"];
const DISTRIBUTIONS: [&str; 4] = ["RVEXPO(", "RVNORM(", "RVTRI(", "FRN("];
/// Parameters, savevalues and matrices by their size in bytes.
const TYPED_CLASSES: [&str; 11] = ["PH", "PF", "PB", "PL", "XH", "XF", "XB", "XL", "MH", "MB", "ML"];

pub(super) fn refuse(model: &Model) -> Result<(), Message> {
    let entries = model.document.entries();
    // People paste a report below its model; that is still a model.
    let mut before_blocks = entries.iter().take_while(|entry| entry.statement.block().is_none());
    if before_blocks.any(|entry| heads_a_report(&entry.statement)) {
        return Err(message!("file-is-report"));
    }
    // A World model may define a procedure called RVEXPO; a GPSS/H model has no procedures.
    if entries.iter().any(|entry| matches!(entry.statement.body, Body::Procedure(_))) {
        return Ok(());
    }
    match entries.iter().find_map(|entry| Some((entry.id, sign_of_gpss_h(&entry.statement)?))) {
        Some((id, sign)) => {
            let start = model.map.span(id).map_or(0, |span| span.start);
            Err(message!("file-is-gpss-h", sign = sign, line = model.text[..start].matches('\n').count() + 1))
        }
        None => Ok(()),
    }
}

fn heads_a_report(statement: &Statement) -> bool {
    let Body::Unparsed { text, .. } = &statement.body else { return false };
    let words = text.split_whitespace().take(5).collect::<Vec<_>>().join(" ");
    let titles = [
        "GPSS World Simulation Report",
        "GPSS Canvas Simulation Report",
        "LABEL LOC BLOCK TYPE",
        "START_TIME END_TIME",
    ];
    titles.iter().any(|title| words.starts_with(title))
}

fn sign_of_gpss_h(statement: &Statement) -> Option<&str> {
    if let Body::Unparsed { text, .. } = &statement.body {
        let words: Vec<&str> = text.split(';').next()?.split_whitespace().take(3).collect();
        let is_verb = |index: &usize| {
            let before_ampervariable = words.get(index + 1).is_some_and(|next| next.starts_with('&'));
            is_one_of(words[*index], &VERBS) || is_one_of(words[*index], &AMPERVARIABLE_VERBS) && before_ampervariable
        };
        return (0..words.len().min(2)).find(is_verb).map(|index| words[index]);
    }
    let operands = statement.operands()?;
    let is_storage = statement.command().is_some_and(|command| command.kind == CommandKind::Storage);
    if is_storage && statement.label.is_none() && operands.len() > 1 && operands.get(0).starts_with(['S', 's']) {
        return Some(operands.get(0));
    }
    let kind = statement.block().map(|block| block.kind);
    let type_operand = match kind {
        Some(BlockKind::Assign | BlockKind::Savevalue) => operands.get(2),
        _ => "",
    };
    let is_type = is_one_of(type_operand, &TYPED_CLASSES);
    is_type.then_some(type_operand).or_else(|| operands.iter().find(|operand| is_gpss_h_operand(operand)))
}

fn is_gpss_h_operand(operand: &str) -> bool {
    if operand.contains('"') {
        return false;
    }
    let is_relative_address = operand.starts_with("*+") || operand.starts_with("*-");
    // In GPSS World `&` stands between two operands.
    let is_ampervariable = operand.starts_with('&') && operand[1..].starts_with(char::is_alphabetic);
    let is_word = |character: char| character.is_alphanumeric() || matches!(character, '_' | '$');
    let has_foreign_word = operand.split_inclusive(|character| !is_word(character)).any(|word| {
        let typed = |class: &str| is_one_of(class, &TYPED_CLASSES) && !class.eq_ignore_ascii_case("MB");
        let declared = word.trim_start_matches(|character: char| character.is_ascii_digit());
        is_one_of(word, &DISTRIBUTIONS)
            || word.split_once(['$', '(']).is_some_and(|(class, _)| typed(class))
            || declared.len() < word.len() && typed(declared)
    });
    is_relative_address || is_ampervariable || has_foreign_word
}

fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

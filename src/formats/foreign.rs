//! Texts that look like a GPSS World model and are not: a report, or a listing for GPSS/H.
//!
//! GPSS/H schedules transacts differently, so its models must not run here even if their spelling were mended.
//! Only forms that mean nothing in GPSS World count as signs of it, and never in a comment or a string.

use super::Model;
use crate::diagnostic::Message;
use crate::message;
use crate::syntax::{Body, Statement};

/// Verbs of GPSS/H alone.
const VERBS: [&str; 8] = ["PUTPIC", "BPUTPIC", "PUTSTRING", "GETLIST", "BGETLIST", "STARTMACRO", "ENDMACRO", "ENDDO"];
/// Verbs that are followed by an ampervariable.
const AMPERVARIABLE_VERBS: [&str; 5] = ["INTEGER", "REAL", "LET", "BLET", "DO"];
const DISTRIBUTIONS: [&str; 4] = ["RVEXPO(", "RVNORM(", "RVTRI(", "FRN("];
/// Parameters, savevalues and matrices by their size in bytes. GPSS World has a meaning of its own for `MB`.
const TYPED_CLASSES: [&str; 10] = ["PH", "PF", "PB", "PL", "XH", "XF", "XB", "XL", "MH", "ML"];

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
    for (entry, (_, span)) in entries.iter().zip(model.map.spans()) {
        if let Some(sign) = sign_of_gpss_h(&entry.statement, &model.text[span.clone()]) {
            let line = model.line_of(entry.id).unwrap_or_default();
            return Err(message!("file-is-gpss-h", sign = sign, line = line));
        }
    }
    Ok(())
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

/// Reads `source` as GPSS/H would: the operands are the one word after the verb, and the rest is a remark.
fn sign_of_gpss_h<'a>(statement: &Statement, source: &'a str) -> Option<&'a str> {
    let mut words = source.split([';', '"']).next()?.split_whitespace();
    if let Body::Unparsed { .. } = statement.body {
        let [first, second, third] = [(); 3].map(|()| words.next().unwrap_or_default());
        let is_verb = |&(word, next): &(&str, &str)| {
            is_one_of(word, &VERBS) || is_one_of(word, &AMPERVARIABLE_VERBS) && next.starts_with('&')
        };
        return [(first, second), (second, third)].into_iter().find(is_verb).map(|(word, _)| word);
    }
    let verb = statement.verb()?;
    words.find(|word| word.eq_ignore_ascii_case(verb))?;
    let field = words.nth(usize::from(statement.block().is_some_and(|block| block.operator.is_some())))?;
    let is_foreign = match verb {
        "STORAGE" => statement.label.is_none() && field.starts_with(['S', 's']) && field.contains(','),
        "ASSIGN" | "SAVEVALUE" => field.split(',').nth(2).is_some_and(|last| is_one_of(last, &TYPED_CLASSES)),
        _ => false,
    };
    (is_foreign || field.split(',').any(is_gpss_h_operand)).then_some(field)
}

fn is_gpss_h_operand(operand: &str) -> bool {
    let is_relative_address = operand.starts_with("*+") || operand.starts_with("*-");
    // In GPSS World `&` stands between two operands.
    let is_ampervariable = operand.starts_with('&') && operand[1..].starts_with(char::is_alphabetic);
    let is_word = |character: char| character.is_alphanumeric() || matches!(character, '_' | '$');
    let has_foreign_word = operand.split_inclusive(|character| !is_word(character)).any(|word| {
        let class = word.split_once(['$', '(']).map(|(class, _)| class);
        let declared = Some(word.trim_start_matches(char::is_numeric)).filter(|rest| rest.len() < word.len());
        is_one_of(word, &DISTRIBUTIONS) || class.or(declared).is_some_and(|class| is_one_of(class, &TYPED_CLASSES))
    });
    is_relative_address || is_ampervariable || has_foreign_word
}

fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

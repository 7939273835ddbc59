//! The checks and their fixes, completion and the examples.
//!
//! Models are written on one line here, with ` | ` between their statements.

mod completion;
mod examples;
mod paths;
mod reference;
mod remedies;
mod statements;

use gpss_canvas::checks::{Problem, check};
use gpss_canvas::compile::{Options, compile};
use gpss_canvas::i18n::Locale;
use gpss_canvas::model::Document;

use crate::support::document;

fn one_line(document: &Document) -> String {
    let text = document.to_text().0;
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" | ")
}

/// Also makes sure that each is fully worded in both languages.
fn problems(document: &Document) -> Vec<Problem> {
    let problems = check(document, &compile(document, Options::default()));
    for Problem { diagnostic, fix } in &problems {
        let messages = [Some(&diagnostic.message), diagnostic.hint.as_ref(), fix.as_ref().map(|fix| &fix.title)];
        for (message, locale) in
            messages.into_iter().flatten().flat_map(|message| Locale::ALL.map(|locale| (message, locale)))
        {
            assert!(locale.has(&message.key) && !locale.text(message).contains("{$"), "{message:?} in {locale:?}");
        }
    }
    problems
}

/// Each problem's key and line, such as `check-unreached 3`.
fn found(document: &Document) -> Vec<String> {
    let line = |problem: &Problem| document.index_of(problem.diagnostic.place.as_ref()?.statement);
    let describe = |problem: &Problem| {
        format!("{} {}", problem.diagnostic.message.key, line(problem).map_or(0, |index| index + 1))
    };
    problems(document).iter().map(describe).collect()
}

#[track_caller]
fn assert_clean(model: &str) {
    assert_eq!(found(&document(model)), [""; 0], "{model}");
}

#[track_caller]
fn assert_finds(model: &str, problem: &str) {
    assert_eq!(found(&document(model)), [problem], "{model}");
}

/// The model has just this problem, and its fix gives `mended`, which has none.
#[track_caller]
fn assert_mends(model: &str, problem: &str, mended: &str) {
    assert_finds(model, problem);
    let mut document = document(model);
    problems(&document).remove(0).fix.expect("a fix").apply(&mut document);
    assert_eq!(one_line(&document), mended);
    assert_eq!(found(&document), [""; 0], "{mended}");
}

fn first_message(model: &str) -> String {
    Locale::English.text(&problems(&document(model))[0].diagnostic.message)
}

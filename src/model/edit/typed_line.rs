//! A line typed in a hurry, such as `adv 16,4`.

use super::patterns::blocks_by_use;
use crate::language::{BlockKind, CommandKind};

/// The line with its verb spelt out. `None` if neither of its first two words starts a verb.
pub fn read_typed_line(line: &str) -> Option<String> {
    let (first, after_first) = first_word(line);
    let (second, after_second) = first_word(after_first);
    let is_verb = |word| BlockKind::from_word(word).is_some() || CommandKind::from_word(word).is_some();
    // `Gen GENERATE 5` and `Ret TERMINATE` have labels, while `que Queue` has none.
    let needs_nothing = matches!(BlockKind::from_word(second), Some(BlockKind::Terminate | BlockKind::Buffer));
    let has_label = !is_verb(first) && is_verb(second) && (needs_nothing || !after_second.is_empty());
    let plain = verb_for(first).filter(|_| !has_label).map(|verb| format!("{verb} {after_first}"));
    plain.or_else(|| Some(format!("{first} {} {after_second}", verb_for(second)?)))
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

fn verb_for(word: &str) -> Option<&'static str> {
    let word = in_latin_keys(word).to_uppercase();
    let verbs = || blocks_by_use().map(BlockKind::word).chain(CommandKind::all().map(CommandKind::word));
    let exact = verbs().find(|verb| *verb == word);
    exact.or_else(|| verbs().find(|verb| !word.is_empty() && verb.starts_with(&word)))
}

/// What the same keys give once the keyboard is switched from Russian, in lower case: `фвм` is `adv`.
pub fn in_latin_keys(text: &str) -> String {
    const RUSSIAN: &str = "йцукенгшщзфывапролдячсмить";
    const LATIN: &str = "qwertyuiopasdfghjklzxcvbnm";
    let latin = |typed| RUSSIAN.chars().zip(LATIN.chars()).find(|keys| keys.0 == typed).map_or(typed, |keys| keys.1);
    text.to_lowercase().chars().map(latin).collect()
}

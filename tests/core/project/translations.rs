//! Every message is worded in both languages.

use std::collections::{BTreeMap, BTreeSet};

use gpss_canvas::i18n::Locale;
use gpss_canvas::{message, tr};

use super::{files, words_after};

/// Each key of a language with the arguments that its wording uses.
fn wordings(locale: Locale) -> BTreeMap<String, BTreeSet<String>> {
    let mut wordings = BTreeMap::<String, BTreeSet<String>>::new();
    for (path, text) in files(&format!("assets/i18n/{}", locale.tag()), "ftl") {
        let mut key = String::new();
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            if line.starts_with(|c: char| c.is_ascii_lowercase()) {
                key = line.split([' ', '=']).next().unwrap().to_owned();
                assert!(locale.has(&key), "{path}: {key} does not parse");
                assert!(wordings.insert(key.clone(), BTreeSet::new()).is_none(), "{path}: {key} is there twice");
            }
            let placeables = line.split('{').skip(1).filter_map(|rest| rest.split('}').next());
            for argument in placeables.filter(|text| !text.contains('"')).flat_map(|text| words_after(text, "$")) {
                wordings.get_mut(&key).unwrap().insert(argument.to_owned());
            }
        }
    }
    wordings
}

#[test]
fn both_languages_have_the_same_messages_with_the_same_arguments() {
    let (english, russian) = (wordings(Locale::English), wordings(Locale::Russian));
    let unlike: BTreeSet<_> =
        english.keys().chain(russian.keys()).filter(|key| english.get(*key) != russian.get(*key)).collect();
    assert!(unlike.is_empty(), "{unlike:#?}");
}

#[test]
fn every_message_that_the_code_names_is_worded_and_given_its_arguments() {
    let english = wordings(Locale::English);
    let mut faults = Vec::new();
    for (path, code) in files("src", "rs") {
        let code: String = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        let calls = code.match_indices("message!(").chain(code.match_indices("tr!("));
        for (at, name) in calls.filter(|(at, _)| !code[..*at].ends_with(char::is_alphabetic)) {
            let mut depth = 1;
            let inside = code[at + name.len()..].split(|c| {
                depth += i32::from(c == '(') - i32::from(c == ')');
                depth == 0
            });
            let call = inside.into_iter().next().unwrap();
            let call = if name == "tr!(" { call.split_once(',').map_or("", |(_, rest)| rest) } else { call };
            let Some(key) = call.trim_start().strip_prefix('"').and_then(|rest| rest.split('"').next()) else {
                continue;
            };
            match english.get(key) {
                None => faults.push(format!("{path}: {key}")),
                Some(arguments) => {
                    let missing = arguments.iter().filter(|argument| !call.contains(&format!("{argument} =")));
                    faults.extend(missing.map(|argument| format!("{path}: {key} lacks {argument}")));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn any_number_can_be_worded() {
    for locale in Locale::ALL {
        for (key, arguments) in wordings(locale) {
            for number in [0.0, -1.5, 0.1 + 0.2, 0.001_234_567_890_123_456_7, 1e-300, 1e300, f64::NAN] {
                let mut message = message!(key.clone());
                message.arguments = arguments.iter().map(|name| (&*name.clone().leak(), number.into())).collect();
                assert_ne!(locale.text(&message), key);
            }
        }
    }
    assert!(tr!(Locale::from_tag("ru_RU.UTF-8"), "syntax-too-deep", limit = 100).ends_with("больше 100."));
}

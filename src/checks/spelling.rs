//! Names that are nearly the same, or look the same.

use super::survey::Effort;

const CYRILLIC_TWINS: &str = "АВЕКМНОРСТУХІавекмнорстухі";
const LATIN_TWINS: &str = "ABEKMHOPCTYXIabekmhopctyxi";

/// а to я.
const TRANSLITERATIONS: [&str; 32] = [
    "a", "b", "v", "g", "d", "e", "zh", "z", "i", "y", "k", "l", "m", "n", "o", "p", "r", "s", "t", "u", "f", "kh",
    "ts", "ch", "sh", "sch", "", "y", "", "e", "yu", "ya",
];

/// Longer names are not compared, since that takes time quadratic in their length.
const LONGEST_COMPARED: usize = 64;

/// The other name that `name` is most likely a slip for.
pub(super) fn nearest<'a>(name: &str, others: impl IntoIterator<Item = &'a str>, effort: &Effort) -> Option<&'a str> {
    let name = name.to_uppercase();
    let length = name.chars().count();
    let slips_allowed = length.div_ceil(3).min(length.saturating_sub(1));
    let affordable = others.into_iter().take_while(|_| length <= LONGEST_COMPARED && effort.spend(4));
    let alike = affordable.filter(|other| other.chars().count().abs_diff(length) <= slips_allowed);
    let scored = alike.map(|other| (strsim::osa_distance(&name, &other.to_uppercase()), other));
    scored.filter(|(slips, _)| (1..=slips_allowed).contains(slips)).min().map(|(_, other)| other)
}

/// The Latin word that looks the same, if there is one.
pub(super) fn latin_twin(word: &str) -> Option<String> {
    Some(swap_letters(word, CYRILLIC_TWINS, LATIN_TWINS)).filter(|twin| twin.is_ascii())
}

/// The word with no Latin letter that looks the same, if there is one.
pub(super) fn cyrillic_twin(word: &str) -> Option<String> {
    Some(swap_letters(word, LATIN_TWINS, CYRILLIC_TWINS))
        .filter(|twin| !twin.contains(|c: char| c.is_ascii_alphabetic()))
}

fn swap_letters(word: &str, from: &str, to: &str) -> String {
    let twin = |letter| from.chars().zip(to.chars()).find(|(old, _)| *old == letter).map_or(letter, |(_, new)| new);
    word.chars().map(twin).collect()
}

/// A Russian name in Latin letters. `None` for any other alphabet.
pub(super) fn transliterated(name: &str) -> Option<String> {
    let mut latin = String::new();
    for letter in name.chars() {
        let spelling = match letter.to_lowercase().next()? {
            _ if letter.is_ascii() => &*letter.encode_utf8(&mut [0; 1]).to_owned(),
            'ё' => "e",
            small => TRANSLITERATIONS.get((small as usize).checked_sub('а' as usize)?)?,
        };
        let (first, rest) = spelling.split_at(spelling.len().min(1));
        latin += &if letter.is_uppercase() { first.to_uppercase() + rest } else { spelling.to_owned() };
    }
    latin.starts_with(|c: char| c.is_ascii_alphabetic()).then_some(latin)
}

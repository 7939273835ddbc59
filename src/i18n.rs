//! Words messages in English or Russian, from the Fluent files in `assets/i18n`.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use serde::{Deserialize, Serialize};

use crate::diagnostic::{Argument, Message};

/// Words a message at once: `tr!(locale, "saved", file = name)`.
#[doc(hidden)]
#[macro_export]
macro_rules! tr {
    ($locale:expr, $($message:tt)+) => {
        $locale.text(&$crate::message!($($message)+))
    };
}

macro_rules! sources {
    ($language:literal) => {
        sources!($language: "blocks" "canvas" "checks" "drawing" "engine" "experiment" "files" "interface" "report" "runner" "syntax")
    };
    ($language:literal: $($file:literal)*) => {
        &[$(include_str!(concat!("../assets/i18n/", $language, "/", $file, ".ftl"))),*]
    };
}

static ENGLISH: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| bundle(Locale::English, sources!("en")));
static RUSSIAN: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| bundle(Locale::Russian, sources!("ru")));

/// A language of the interface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Locale {
    #[default]
    English,
    Russian,
}

impl Locale {
    pub const ALL: [Self; 2] = [Self::English, Self::Russian];

    /// The language for a tag such as `ru-RU` or `ru_RU.UTF-8`.
    pub fn from_tag(tag: &str) -> Self {
        let language = tag.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        Self::ALL.into_iter().find(|locale| locale.tag().eq_ignore_ascii_case(language)).unwrap_or_default()
    }

    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Russian => "ru",
        }
    }

    pub fn has(self, key: &str) -> bool {
        self.bundle().has_message(key)
    }

    /// A message that has no wording shows as its key.
    pub fn text(self, message: &Message) -> String {
        let bundle = self.bundle();
        let Some(pattern) = bundle.get_message(&message.key).and_then(|found| found.value()) else {
            return message.key.to_string();
        };
        let arguments: FluentArgs = message.arguments.iter().map(|(name, value)| (*name, self.value(value))).collect();
        bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned()
    }

    fn value(self, argument: &Argument) -> FluentValue<'_> {
        match argument {
            Argument::Text(text) => text.as_str().into(),
            // Fluent's plural rules panic on what they cannot read as plain digits.
            Argument::Number(number) if *number == 0.0 || (1e-3..1e15).contains(&number.abs()) => (*number).into(),
            Argument::Number(number) => format!("{number:e}").into(),
            Argument::Message(message) => self.text(message).into(),
        }
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        match self {
            Self::English => &ENGLISH,
            Self::Russian => &RUSSIAN,
        }
    }
}

fn bundle(locale: Locale, sources: &[&str]) -> FluentBundle<FluentResource> {
    let language: unic_langid::LanguageIdentifier = locale.tag().parse().expect("our own tags are well formed");
    let mut bundle = FluentBundle::new_concurrent(vec![language]);
    bundle.set_use_isolating(false);
    for source in sources {
        // A test keeps the files free of faults; a slip would cost one message, not the program.
        let resource = FluentResource::try_new(source.to_string()).unwrap_or_else(|(sound_part, _)| sound_part);
        bundle.add_resource_overriding(resource);
    }
    bundle
}

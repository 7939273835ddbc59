//! What went wrong and where, with no prose: `i18n` words a message in the reader's language.

use std::ops::Range;

/// Names a message of `assets/i18n` and gives its arguments: `message!("unknown-label", name = label)`.
#[doc(hidden)]
#[macro_export]
macro_rules! message {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::diagnostic::Message {
            key: ::std::borrow::Cow::from($key),
            arguments: vec![$((stringify!($name), $crate::diagnostic::Argument::from($value))),*],
        }
    };
}

/// A sentence that has no language yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub key: std::borrow::Cow<'static, str>,
    pub arguments: Vec<(&'static str, Argument)>,
}

impl Message {
    pub fn argument(&self, name: &str) -> Option<&Argument> {
        self.arguments.iter().find(|(known, _)| *known == name).map(|(_, value)| value)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Text(String),
    /// Chooses plural forms. Printed with a decimal point in every language, as in a listing.
    Number(f64),
    /// A phrase worded in the same language.
    Message(Box<Message>),
}

macro_rules! arguments_from {
    ($($source:ty),* => |$value:ident| $argument:expr) => {$(
        impl From<$source> for Argument {
            fn from($value: $source) -> Self {
                $argument
            }
        }
    )*};
}

arguments_from!(&str, &String, char => |text| Self::Text(text.to_string()));
arguments_from!(String => |text| Self::Text(text));
arguments_from!(u8, u16, u32, i32, f32 => |number| Self::Number(number.into()));
arguments_from!(f64 => |number| Self::Number(number));
arguments_from!(usize, u64, i64 => |number| Self::Number(number as f64));
arguments_from!(Message => |message| Self::Message(Box::new(message)));

/// Names a statement for as long as it exists, wherever it moves in the listing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StatementId(pub u32);

/// A part of a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    /// All of it. A span then counts in the text of a PLUS definition, or of a line that does not parse.
    Whole,
    Label,
    Operator,
    /// 0 is operand A.
    Operand(usize),
    /// A point of a FUNCTION, from 0.
    Point(usize),
    /// The way on to the next block.
    Exit,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub statement: StatementId,
    pub field: Field,
    /// The bytes of the field's text that are at fault, if not all.
    pub span: Option<Range<usize>>,
}

impl Place {
    pub fn new(statement: StatementId, field: Field) -> Self {
        Self { statement, field, span: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The model cannot run, or its run has stopped.
    Error,
    /// Probably a mistake. Never stops a run.
    Warning,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: Message,
    /// What to do about it.
    pub hint: Option<Message>,
    /// Absent for a fault of the model as a whole.
    pub place: Option<Place>,
}

impl Diagnostic {
    pub fn error(message: Message) -> Self {
        Self { severity: Severity::Error, message, hint: None, place: None }
    }

    pub fn warning(message: Message) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    pub fn at(self, statement: StatementId, field: Field) -> Self {
        Self { place: Some(Place::new(statement, field)), ..self }
    }

    pub fn with_hint(self, hint: Message) -> Self {
        Self { hint: Some(hint), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

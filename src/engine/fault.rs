//! An error stop on its way up to the scheduler, which adds where and when it happened.

use super::StopCause;
use crate::diagnostic::Message;

/// Boxed, so that a result is hardly larger than its value.
#[derive(Debug)]
pub(super) struct Fault(pub Box<Reason>);

#[derive(Debug)]
pub(super) struct Reason {
    pub cause: StopCause,
    pub message: Message,
    pub hint: Option<Message>,
}

pub(super) type Outcome<T = ()> = Result<T, Fault>;

/// Takes what `message!` takes, and after a semicolon the key of a hint.
macro_rules! fault {
    ($key:literal $(, $name:ident = $value:expr)* $(; $hint:literal)?) => {
        $crate::engine::fault::Fault::out_of_line(|| $crate::message!($key $(, $name = $value)*))$(.with_hint($hint))?
    };
}
pub(super) use fault;

impl Fault {
    /// Keeps the building of the message out of the rule that checks for it.
    #[cold]
    #[inline(never)]
    pub fn out_of_line(message: impl FnOnce() -> Message) -> Self {
        Self(Box::new(Reason { cause: StopCause::Fault, message: message(), hint: None }))
    }

    #[cold]
    #[inline(never)]
    pub fn with_hint(mut self, key: &'static str) -> Self {
        self.0.hint = Some(crate::message!(key));
        self
    }

    pub fn caused_by(mut self, cause: StopCause) -> Self {
        self.0.cause = cause;
        self
    }
}

impl From<Message> for Fault {
    fn from(message: Message) -> Self {
        Self::out_of_line(|| message)
    }
}

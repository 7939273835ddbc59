//! RON, as the diagram and the program use it: one named record whose first field says who can read it.

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::diagnostic::Message;
use crate::message;

/// The deepest nesting of RON values: room for the longest expression that a listing may have.
pub const MAX_RON_DEPTH: usize = 4096;
/// RON recurses once for each level, and a program's first thread has only 1 MiB on Windows.
const STACK_BYTES: usize = MAX_RON_DEPTH * 16 * 1024;

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).with_recursion_limit(MAX_RON_DEPTH)
}

/// The value of the first field, if `text` is a record called `name`. It is read by itself because a file of
/// another version need not fit our types.
pub(super) fn version<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let fields = text.trim_start().strip_prefix(name)?.trim_start().strip_prefix('(')?;
    let first = fields.split(',').next()?;
    Some(first.split_once(':')?.1.trim().trim_matches('"'))
}

pub(super) fn read<T: DeserializeOwned + Send>(text: &str) -> Result<T, Message> {
    on_deep_stack(|| options().from_str(text)).map_err(|error| match error.code {
        ron::Error::ExceededRecursionLimit => message!("file-ron-too-deep", limit = MAX_RON_DEPTH),
        code => message!("file-damaged", line = error.span.start.line, reason = code.to_string()),
    })
}

/// Values nested deeper than `lines_to_depth` share a line.
pub(super) fn write(name: &str, value: &(impl Serialize + Sync), lines_to_depth: usize) -> String {
    let style = PrettyConfig::new().new_line("\n").depth_limit(lines_to_depth);
    let record = on_deep_stack(|| options().without_recursion_limit().to_string_pretty(value, style));
    format!("{name}{}\n", record.expect("our own types can be written as RON"))
}

/// Waits for `work`, which gets a thread only for the sake of its stack.
fn on_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        thread.expect("the system can start a thread").join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

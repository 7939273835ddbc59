//! The engine's internal form as a file. It is a build product: only the release that wrote it reads it.

use serde::{Deserialize, Serialize};

use super::notation;
use crate::diagnostic::Message;
use crate::engine::Program;
use crate::message;

pub(super) const NAME: &str = "GpssProgram";
const RELEASE: &str = env!("CARGO_PKG_VERSION");

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct GpssProgram<P> {
    release: String,
    program: P,
}

pub fn write_program(program: &Program) -> Vec<u8> {
    notation::write(NAME, &GpssProgram { release: RELEASE.into(), program }, 3).into_bytes()
}

/// `None` if `text` is not a program at all.
pub(super) fn read(text: &str) -> Option<Result<Program, Message>> {
    Some(match notation::version(text, NAME)? {
        RELEASE => notation::read(text).map(|file: GpssProgram<Program>| file.program),
        other => Err(message!("file-program-of-other-release", release = other, ours = RELEASE)),
    })
}

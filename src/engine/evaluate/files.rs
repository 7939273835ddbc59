//! Data streams, as both the blocks and the procedures of the same names use them. Each operation gives GPSS World's
//! error code, or 0.

use std::sync::Arc;

use super::{Access, Machine};
use crate::engine::FileFault;
use crate::engine::fault::{Outcome, fault};
use crate::engine::limits::MAX_STREAM_LINES;
use crate::engine::program::{Expr, operand};
use crate::engine::state::DataStream;
use crate::engine::value::Value;
use crate::language::{Builtin, EntityKind};

const LONGEST_FILE_NAME: usize = 200;
const NAME_TOO_LONG: u32 = 10;
const READ_FAILED: u32 = 11;
const WRITE_NOT_OPEN: u32 = 32;
const WRITE_FAILED: u32 = 41;
const CLOSE_NOT_OPEN: u32 = 43;
const SEEK_NOT_OPEN: u32 = 51;

impl<S: Access> Machine<'_, S> {
    #[inline(never)]
    pub(super) fn stream_procedure(&mut self, builtin: Builtin, arguments: &[Expr]) -> Outcome<Value> {
        let (stream, argument) = (self.data_stream(operand(arguments, 0))?, operand(arguments, 1));
        let code = match builtin {
            Builtin::Read => return Ok(Value::Text(self.read_line(stream)?.unwrap_or_default())),
            Builtin::Close => self.close_stream(stream)?,
            Builtin::Seek => self.positive_count(argument).and_then(|line| self.seek_line(stream, line))?,
            Builtin::Open => self.text(argument).and_then(|file| self.open_stream(stream, file))?,
            _ => self.text(argument).and_then(|line| self.write_line(stream, line, true))?,
        };
        Ok(Value::Number(code.into()))
    }

    /// The number of a stream; 1 if it is left out.
    pub fn data_stream(&mut self, operand: &Expr) -> Outcome<u32> {
        if operand.is_given() { self.entity_number(EntityKind::DataStream, operand) } else { Ok(1) }
    }

    /// Opening a stream that is open changes nothing.
    pub fn open_stream(&mut self, stream: u32, file: Arc<String>) -> Outcome<u32> {
        if let Some(open) = self.changing()?.data_streams.get(&stream) {
            return Ok(open.error);
        }
        let (text, error) = match file.as_str() {
            "" => (None, 0),
            name if name.chars().count() > LONGEST_FILE_NAME => (None, NAME_TOO_LONG),
            name => match self.host.read(name) {
                Ok(text) => (text, 0),
                Err(FileFault::Failed) => (None, READ_FAILED),
                Err(FileFault::Refused(message)) => return Err(message.into()),
            },
        };
        let text = text.unwrap_or_default();
        let lines = check_line_count(text.lines().count())?;
        // Touching a file costs about as much as a thousand entries.
        self.spend(1000 * u64::from(!file.is_empty()))?;
        self.reserve(256 + text.len() + 64 * lines)?;
        // A file that could not be read must not be replaced by what is written next.
        let mut opened = DataStream::new(if error == 0 { file } else { Arc::default() }, &text);
        opened.error = error;
        self.changing()?.data_streams.insert(stream, opened);
        Ok(error)
    }

    /// Nothing at the end of the data, or if the stream is not open.
    pub fn read_line(&mut self, stream: u32) -> Outcome<Option<Arc<String>>> {
        Ok(self.changing()?.data_streams.get_mut(&stream).and_then(DataStream::read))
    }

    pub fn write_line(&mut self, stream: u32, line: Arc<String>, inserts: bool) -> Outcome<u32> {
        let Some(stream) = self.changing()?.data_streams.get_mut(&stream) else { return Ok(WRITE_NOT_OPEN) };
        let (count, bytes) = (stream.line_count(), line.len());
        check_line_count(count.max(stream.position) + 1)?;
        let moved = stream.write(line, inserts);
        let added = stream.line_count() - count;
        self.spend(moved as u64 / 8)?;
        self.reserve(bytes + 64 * added).map(|()| 0)
    }

    pub fn seek_line(&mut self, stream: u32, line: u32) -> Outcome<u32> {
        let Some(stream) = self.changing()?.data_streams.get_mut(&stream) else { return Ok(SEEK_NOT_OPEN) };
        stream.position = line as usize - 1;
        Ok(0)
    }

    pub fn close_stream(&mut self, number: u32) -> Outcome<u32> {
        let Some(stream) = self.changing()?.data_streams.remove(&number) else { return Ok(CLOSE_NOT_OPEN) };
        if !stream.is_changed || stream.file.is_empty() {
            return Ok(stream.error);
        }
        match self.host.write(&stream.file, &stream.text()) {
            Ok(()) => self.spend(10_000 + stream.line_count() as u64).map(|()| 0),
            Err(FileFault::Failed) => Ok(WRITE_FAILED),
            Err(FileFault::Refused(message)) => {
                self.changing()?.data_streams.insert(number, stream);
                Err(message.into())
            }
        }
    }
}

fn check_line_count(lines: usize) -> Outcome<usize> {
    if lines <= MAX_STREAM_LINES { Ok(lines) } else { Err(fault!("run-too-many-lines", limit = MAX_STREAM_LINES)) }
}

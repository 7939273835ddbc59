//! Collects a model's statements from its document, its included files and the caller, and translates them.

use std::sync::Arc;

use super::{MAX_BLOCKS, MAX_INCLUDE_DEPTH, MAX_INCLUDED_BYTES, Options};
use crate::diagnostic::{Diagnostic, Field, Message, Place, StatementId};
use crate::engine::program::{Block, Command, Expr, Names, Routine};
use crate::engine::translate::{Translated, Translator};
use crate::language::{CommandKind, Jump, OperandKind};
use crate::message;
use crate::model::Document;
use crate::syntax::{self, Body, Statement};

#[derive(Default)]
pub(super) struct Gathered {
    pub names: Names,
    pub blocks: Vec<Block>,
    /// One for each block.
    pub ports: Vec<Ports>,
    pub commands: Vec<Arc<Command>>,
    /// How many of the commands are the model's own.
    pub own_commands: usize,
    pub routines: Vec<Arc<Routine>>,

    /// The INCLUDE statements, whose operands are not those of the statements that they bring.
    pub includes: Vec<StatementId>,
    pub has_faulty_procedure: bool,
    pub diagnostics: Vec<Diagnostic>,
}

/// What the checks need to know of a block as it was written.
pub(super) struct Ports {
    pub passes_down: bool,
    pub is_unwired: bool,
    /// It can send the entering transact elsewhere too.
    pub branches: bool,
    pub operands: &'static [crate::language::OperandSpec],
}

struct Gatherer<'a> {
    model: Gathered,
    options: Options<'a>,
    used_settings: Vec<bool>,
    /// The names of the files being included, outermost first.
    files: Vec<String>,
    included_bytes: usize,
    has_start: bool,
    /// The statements are the caller's. After a START, a block among them acts once, as if typed between runs.
    is_adding: bool,
}

pub(super) fn gather(document: &Document, options: Options<'_>) -> Gathered {
    let used_settings = vec![false; options.settings.len()];
    let mut gatherer = Gatherer {
        model: Gathered::default(),
        options,
        used_settings,
        files: Vec::new(),
        included_bytes: 0,
        has_start: false,
        is_adding: false,
    };
    let mut entries = document.entries().iter();
    for entry in entries.by_ref().take_while(|entry| !is_end(&entry.statement)) {
        gatherer.add(&entry.statement, Some(entry.id));
    }
    if let Some(left_out) = entries.find(|entry| entry.statement.verb().is_some() && !is_end(&entry.statement)) {
        let warning = Diagnostic::warning(message!("after-end")).with_hint(message!("after-end-hint"));
        gatherer.model.diagnostics.push(warning.at(left_out.id, Field::Whole));
    }
    gatherer.model.own_commands = gatherer.model.commands.len();
    gatherer.is_adding = true;
    for text in options.commands {
        let context = |reason, _| message!("in-added-command", text = text, reason = reason);
        gatherer.add_text(text, None, context);
    }
    let Gatherer { mut model, used_settings, .. } = gatherer;
    for ((name, _), _) in options.settings.iter().zip(used_settings).filter(|(_, is_used)| !is_used) {
        model.diagnostics.push(Diagnostic::error(message!("unknown-setting", name = name)));
    }
    model
}

fn is_end(statement: &Statement) -> bool {
    statement.command().is_some_and(|command| command.kind == CommandKind::End)
}

impl Gatherer<'_> {
    fn add(&mut self, statement: &Statement, id: Option<StatementId>) {
        let (faults_before, model) = (self.model.diagnostics.len(), &mut self.model);
        let set = with_setting(statement, self.options.settings, &mut self.used_settings);
        let statement = set.as_ref().unwrap_or(statement);
        let translated = Translator::new(&mut model.names, &mut model.diagnostics, id).statement(statement);
        if let Some(set) = &set {
            let text = set.operands_text();
            self.put_in_context(faults_before, id, |reason| message!("in-setting", text = &text, reason = reason));
        }
        self.has_start |= statement.command().is_some_and(|command| command.kind == CommandKind::Start);
        match (translated, statement.block()) {
            (Some(Translated::Block(block)), _) if self.is_adding && self.has_start => {
                self.model.commands.push(Arc::new(Command::manual(block)));
            }
            (Some(Translated::Block(block)), Some(written)) => self.add_block(block, written, id),
            (Some(Translated::Command(command)), _) => match command.kind {
                CommandKind::Include => self.include(&command, id),
                CommandKind::Simulate => {}
                _ => self.model.commands.push(command),
            },
            (Some(Translated::Routine(routine)), _) => self.model.routines.push(routine),
            _ => self.model.has_faulty_procedure |= matches!(statement.body, Body::Procedure(_)),
        }
    }

    fn add_block(&mut self, block: Block, written: &syntax::Block, id: Option<StatementId>) {
        if self.model.blocks.len() == MAX_BLOCKS {
            self.fault(id, Field::Whole, message!("too-many-blocks", limit = MAX_BLOCKS));
        }
        let (model, operands) = (&mut self.model, written.operand_specs());
        let mut given = operands.iter().zip(&block.operands.0).filter(|(_, operand)| operand.is_given());
        let branches = given.any(|(spec, _)| spec.kind == OperandKind::Destination(Jump::Own));
        model.ports.push(Ports { passes_down: written.passes_down(), is_unwired: written.unwired, branches, operands });
        model.blocks.push(block);
    }

    fn include(&mut self, command: &Command, id: Option<StatementId>) {
        self.model.includes.extend(id.filter(|_| self.files.is_empty()));
        let name = match &command.operands[0] {
            Expr::Text(name) => name.as_str(),
            Expr::Empty => return,
            _ => return self.fault(id, Field::Operand(0), message!("include-needs-quotes")),
        };
        if self.included_bytes > MAX_INCLUDED_BYTES {
            return;
        }
        let text = match self.options.includes {
            _ if self.files.iter().any(|open| open == name) => Err(message!("include-cycle", file = name)),
            _ if self.files.len() == MAX_INCLUDE_DEPTH => Err(message!("include-too-deep", limit = MAX_INCLUDE_DEPTH)),
            Some(source) => source(name),
            None => Err(message!("include-unavailable", file = name)),
        };
        // Even an empty file counts for something, as does one that is refused.
        self.included_bytes += 1024 + text.as_ref().map_or(0, String::len);
        match text {
            _ if self.included_bytes > MAX_INCLUDED_BYTES => {
                self.fault(id, Field::Operand(0), message!("include-too-large", megabytes = MAX_INCLUDED_BYTES >> 20));
            }
            Ok(text) => {
                self.files.push(name.to_owned());
                self.add_text(&text, id, |reason, line| {
                    message!("in-included-file", file = name, line = line, reason = reason)
                });
                self.files.pop();
            }
            Err(message) => self.fault(id, Field::Operand(0), message),
        }
    }

    /// Adds statements that are not in the document. `context` words a fault in them, given its line.
    fn add_text(&mut self, text: &str, id: Option<StatementId>, context: impl Fn(Message, usize) -> Message) {
        let (mut line, mut counted_to) = (1, 0);
        for (statement, span) in syntax::parse_listing(text).iter().take_while(|(statement, _)| !is_end(statement)) {
            line += text[counted_to..span.start].matches('\n').count();
            counted_to = span.start;
            let faults_before = self.model.diagnostics.len();
            self.add(statement, id);
            self.put_in_context(faults_before, id, |reason| context(reason, line));
        }
    }

    /// Rewords the latest faults, whose places are in a text that the reader does not see.
    fn put_in_context(&mut self, from: usize, id: Option<StatementId>, context: impl Fn(Message) -> Message) {
        for diagnostic in &mut self.model.diagnostics[from..] {
            diagnostic.message = context(diagnostic.message.clone());
            diagnostic.place = id.map(|id| Place::new(id, Field::Whole));
        }
    }

    fn fault(&mut self, id: Option<StatementId>, field: Field, message: Message) {
        let place = id.map(|id| Place::new(id, field));
        self.model.diagnostics.push(Diagnostic { place, ..Diagnostic::error(message) });
    }
}

/// An EQU or STORAGE with the value that the caller has set for it, if any. The last setting of a name wins.
fn with_setting(statement: &Statement, settings: &[(String, String)], used: &mut [bool]) -> Option<Statement> {
    statement.command().filter(|command| matches!(command.kind, CommandKind::Equ | CommandKind::Storage))?;
    let label = statement.label.as_ref()?.to_uppercase();
    let mut value = None;
    for ((_, text), is_used) in settings.iter().zip(used).filter(|((name, _), _)| name.to_uppercase() == label) {
        (value, *is_used) = (Some(text), true);
    }
    let (value, mut set) = (value?, statement.clone());
    set.operands_mut()?.set(0, value);
    Some(set)
}

//! Fixes for the errors that the parser and the compiler report.

use super::fix::Edit;
use super::spelling::{cyrillic_twin, latin_twin, nearest, transliterated};
use super::survey::Survey;
use super::{Fix, Problem};
use crate::diagnostic::{Argument, Diagnostic, Field, Message, Place};
use crate::language::{BlockKind, Builtin, CommandKind, Distribution, EntityKind};
use crate::message;
use crate::model::same_name;
use crate::syntax::{Block, Body, Command, FunctionPoint, Statement, check_name, name_spans};

/// Reading this many bytes is one step of effort.
const SHORT_TEXT: usize = 64;

pub(super) fn with_fix(survey: &Survey<'_>, diagnostic: &Diagnostic) -> Problem {
    let mut problem = Problem { diagnostic: diagnostic.clone(), fix: None };
    let place = diagnostic.place.as_ref();
    if let Some((place, statement)) = place.and_then(|place| Some((place, survey.document.statement(place.statement)?)))
    {
        let mut error = Error { survey, message: &diagnostic.message, place, statement, meant: None };
        problem.fix = error.fix();
        if let Some(name) = error.meant {
            problem.diagnostic.hint = Some(message!("check-did-you-mean", name = name));
        }
    }
    problem
}

struct Error<'a> {
    survey: &'a Survey<'a>,
    message: &'a Message,
    place: &'a Place,
    statement: &'a Statement,
    /// The name that was probably meant, once one is found.
    meant: Option<&'a str>,
}

impl<'a> Error<'a> {
    fn fix(&mut self) -> Option<Fix> {
        let id = self.place.statement;
        match &*self.message.key {
            "unwired-exit" | "falls-off-the-end" | "flows-into-generate" => {
                let is_lower_port =
                    self.statement.block()?.passes_down() && !matches!(self.place.field, Field::Operand(_));
                is_lower_port
                    .then(|| Fix::add_block(Block::new(BlockKind::Terminate, &[]), |end| Edit::InsertAfter(id, end)))
            }
            "unknown-label" => {
                let blocks = self.survey.listing.blocks.iter().take_while(|_| self.survey.effort.spend(1));
                self.respell(blocks.filter_map(|block| block.line.statement.label.as_deref()))
            }
            "unknown-procedure" => {
                let own = self.survey.listing.procedures.iter().map(|procedure| procedure.name.as_str());
                let laws = Distribution::all().map(|law| -> &str { law.word() });
                self.respell(own.chain(laws).chain(Builtin::all().map(|builtin| -> &str { builtin.word() })))
            }
            "undefined-entity" => self.define_or_respell(),
            "duplicate-label" => {
                Some(Fix::new(message!("fix-relabel"), [Edit::Relabel { block: id, with_jumps: false }]))
            }
            "surplus-operand" => {
                let surplus = self.statement.operand_specs().len()..self.statement.operands()?.len();
                let clear = surplus.rev().map(|operand| Edit::Retype(id, Field::Operand(operand), String::new()));
                Some(Fix::new(message!("fix-drop-operands"), clear))
            }
            "syntax-foreign-letter" | "syntax-latin-letter" => {
                let name = self.argument("name")?;
                let cyrillic = cyrillic_twin(name).filter(|_| self.message.key == "syntax-latin-letter");
                self.replace(name, &latin_twin(name).or(cyrillic).or_else(|| transliterated(name))?)
            }
            "syntax-misspelt-verb" => self.replace(self.argument("word")?, self.argument("verb")?),
            "syntax-no-verb" => {
                let comment = Edit::Retype(id, Field::Whole, format!("; {}", self.text()?));
                Some(Fix::new(message!("fix-make-comment"), [comment]))
            }
            "syntax-plus-minus" => ["±", "+/-", "+-"].iter().find_map(|sign| self.replace(sign, ",")),
            _ => None,
        }
    }

    fn argument(&self, name: &str) -> Option<&'a str> {
        if let Argument::Text(text) = self.message.argument(name)? { Some(text) } else { None }
    }

    /// The text of the field that is at fault. A procedure can be long and have many faults, so it takes effort.
    fn text(&self) -> Option<&'a str> {
        let text = match (self.place.field, &self.statement.body) {
            (Field::Label, _) => self.statement.label.as_deref()?,
            (Field::Operand(index), _) => self.statement.operands()?.get(index),
            (Field::Whole, Body::Procedure(text) | Body::Unparsed { text, .. }) => text,
            _ => return None,
        };
        (text.len() < SHORT_TEXT || self.survey.effort.spend(text.len() / SHORT_TEXT)).then_some(text)
    }

    /// The name that the message is about, in the letter case that the field has.
    fn name(&self) -> Option<&'a str> {
        let (name, text) = (self.argument("name")?, self.text()?);
        name_spans(text).map(|span| &text[span]).find(|written| same_name(written, name))
    }

    fn replace(&self, old: &str, new: &str) -> Option<Fix> {
        let text = self.text().filter(|text| text.contains(old))?;
        let retype = Edit::Retype(self.place.statement, self.place.field, text.replace(old, new));
        Some(Fix::new(message!("fix-replace", old = old, new = new), [retype]))
    }

    fn respell(&mut self, known: impl Iterator<Item = &'a str>) -> Option<Fix> {
        let (text, name) = (self.text()?, self.name()?);
        self.meant = nearest(name, known, &self.survey.effort);
        Some(Fix::replace_name_in(text, self.place.statement, self.place.field, name, self.meant?))
    }

    fn define_or_respell(&mut self) -> Option<Fix> {
        let Argument::Message(class) = self.message.argument("kind")? else { return None };
        let kind =
            CommandKind::all().find(|kind| kind.defines().is_some_and(|defined| defined.name_key() == class.key))?;
        let commands = self.survey.listing.commands.iter().take_while(|_| self.survey.effort.spend(1));
        let alike = commands.filter(|other| other.command.kind.defines() == kind.defines());
        // `Till2` beside `Till1` is more likely a second one than a slip.
        let name = self.name().filter(|name| check_name(name).is_ok())?;
        let stem = |name: &'a str| name.trim_end_matches(|c: char| c.is_ascii_digit());
        let labels = alike.filter_map(|other| other.line.statement.label.as_deref());
        let respelt = self.respell(labels.filter(|label| !same_name(stem(label), stem(name))));
        respelt.or_else(|| Some(Fix::define(name, starter(kind)?, self.place.statement)))
    }
}

/// A definition that runs, for the user to fill in.
fn starter(kind: CommandKind) -> Option<Command> {
    let point = |x: &str, y: &str| FunctionPoint { x: x.into(), y: y.into() };
    Some(match kind.defines()? {
        EntityKind::Storage | EntityKind::Variable | EntityKind::BooleanVariable => Command::new(kind, &["1"]),
        EntityKind::Table => Command::new(kind, &["M1", "10", "10", "10"]),
        EntityKind::Matrix => Command::new(kind, &["", "10", "10"]),
        EntityKind::Function => {
            Command { points: vec![point(".5", "1"), point("1", "2")], ..Command::new(kind, &["RN1", "D2"]) }
        }
        _ => return None,
    })
}

//! Checks what statements say about each other: labels, exits, definitions and procedures. Labels that are
//! destinations become block numbers.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::gather::{Gathered, Ports};
use crate::diagnostic::{Diagnostic, Field, Message, Place, Severity, StatementId};
use crate::engine::program::{
    Address, Block, Expr, Id, MatrixId, NameId, Names, Routine, Source, Step, reached_blocks,
};
use crate::language::{BlockKind, CommandKind, EntityKind, OperandKind, OperandSpec, Sna};
use crate::message;
use crate::model::{Document, spellings};

struct Checker<'a> {
    names: &'a Names,
    document: &'a Document,
    /// Made for the first message that has a name in it.
    spellings: OnceCell<FxHashMap<String, String>>,
    includes: FxHashSet<StatementId>,
    /// By name: its block, or 0.
    labels: Vec<u32>,
    defined: FxHashSet<(EntityKind, NameId)>,
    defined_kinds: FxHashSet<EntityKind>,
    routines: FxHashMap<NameId, &'a Routine>,
    /// An experiment may define anything.
    has_experiment: bool,
    /// It may be the one that is called, and its own error is enough.
    has_faulty_procedure: bool,
    diagnostics: &'a mut Vec<Diagnostic>,
}

pub(super) fn resolve(model: &mut Gathered, document: &Document) {
    let Gathered { names, blocks, ports, commands, routines, includes, diagnostics, has_faulty_procedure, .. } = model;
    let mut defined: FxHashSet<_> =
        commands.iter().filter_map(|command| command.kind.defines().zip(command.label)).collect();
    let steps = || routines.iter().flat_map(|routine| &routine.steps);
    defined.extend(steps().filter_map(|step| match step {
        Step::SetGlobal(name, _) => Some((EntityKind::UserVariable, *name)),
        _ => None,
    }));
    let mut checker = Checker {
        names,
        document,
        spellings: OnceCell::new(),
        includes: includes.iter().copied().collect(),
        labels: vec![0; names.count()],
        defined_kinds: defined.iter().map(|(kind, _)| *kind).collect(),
        defined,
        routines: routines.iter().map(|routine| (routine.name, &**routine)).collect(),
        has_experiment: steps().any(|step| matches!(step, Step::DoCommand(_))),
        has_faulty_procedure: *has_faulty_procedure,
        diagnostics,
    };
    for (number, block) in (1..).zip(&*blocks) {
        if let Some(label) = block.label {
            checker.add_label(label, number, &block.source);
        }
    }
    for (block, ports) in blocks.iter_mut().zip(&*ports) {
        for (operand, spec) in block.operands.0.iter_mut().zip(ports.operands) {
            if let (OperandKind::Destination(_), Expr::Symbol(name)) = (spec.kind, &*operand)
                && let number @ 1.. = checker.labels[name.index()]
            {
                *operand = Expr::Number(number.into());
            }
        }
    }
    // GPSS World runs a listing with a faulty block for as long as no transact comes to it.
    let (reached, unavoidable) = (reached_blocks(blocks), unavoidable_blocks(blocks, ports));
    for (number, (block, ports)) in (1..).zip(blocks.iter().zip(&*ports)) {
        for (index, (operand, spec)) in block.operands.0.iter().zip(ports.operands).enumerate() {
            let is_wire = matches!((spec.kind, operand), (OperandKind::Destination(_), Expr::Symbol(_)));
            let severity = error_if(unavoidable[number] || (is_wire && reached[number]));
            checker.operand(operand, spec, (&block.source, Field::Operand(index)), severity);
        }
    }
    // A definition or a procedure may never be evaluated, so what it lacks does not keep the model from running.
    for command in &*commands {
        for (index, (operand, spec)) in command.operands.0.iter().zip(command.kind.operands()).enumerate() {
            let at = (&command.source, Field::Operand(index));
            match (command.kind, operand) {
                (CommandKind::Conduct, Expr::Call(name, arguments)) => {
                    checker.call(*name, arguments.len(), at, Call::Conducted)
                }
                _ => checker.operand(operand, spec, at, Severity::Warning),
            }
        }
        for (index, (_, y)) in command.function.iter().flat_map(|function| &function.points).enumerate() {
            checker.expression(y, (&command.source, Field::Point(index)), Severity::Warning);
        }
    }
    for routine in &*routines {
        for step in &routine.steps {
            let at = (&routine.source, Field::Whole);
            step.expressions().for_each(|expression| checker.expression(expression, at, Severity::Warning));
            if let Step::Call { routine, arguments, .. } = step {
                checker.call(*routine, arguments.len(), at, Call::Plain(Severity::Warning));
            }
        }
    }
    for (index, (block, ports)) in blocks.iter().zip(&*ports).enumerate().filter(|(_, (_, ports))| ports.passes_down) {
        let (message, hint) = match blocks.get(index + 1) {
            _ if ports.is_unwired => (message!("unwired-exit"), message!("unwired-exit-hint")),
            None => (message!("falls-off-the-end"), message!("falls-off-the-end-hint")),
            Some(next) if next.kind == BlockKind::Generate => {
                (message!("flows-into-generate"), message!("flows-into-generate-hint"))
            }
            Some(_) => continue,
        };
        let is_sure =
            ports.is_unwired || (reached[index + 1] && unavoidable[index + 1] && !may_hold_back(block, ports));
        checker.report((&block.source, Field::Exit), error_if(is_sure), message, Some(hint));
    }
}

fn error_if(is_sure: bool) -> Severity {
    if is_sure { Severity::Error } else { Severity::Warning }
}

/// Whether a block's condition may keep every transact from the next block.
fn may_hold_back(block: &Block, ports: &Ports) -> bool {
    ports.branches || matches!(block.kind, BlockKind::Test | BlockKind::Gate)
}

/// By block number: whether it is on a way from a GENERATE that has no branch. A model with no GENERATE yet is taken
/// from its top.
fn unavoidable_blocks(blocks: &[Block], ports: &[Ports]) -> Vec<bool> {
    let mut unavoidable = vec![false; blocks.len() + 1];
    let generates = (1..).zip(blocks).filter(|(_, block)| block.kind == BlockKind::Generate);
    let starts: Vec<usize> = generates.map(|(number, _)| number).collect();
    for &start in if starts.is_empty() { &[1][..] } else { &starts } {
        let mut number = start;
        while number > 0 && unavoidable.get(number) == Some(&false) {
            unavoidable[number] = true;
            let (block, ports) = (&blocks[number - 1], &ports[number - 1]);
            number = match (block.kind, block.operands.first()) {
                (BlockKind::Transfer, [Expr::Empty, Expr::Number(destination)]) => *destination as usize,
                _ if ports.passes_down && !may_hold_back(block, ports) => number + 1,
                _ => break,
            };
        }
    }
    unavoidable
}

#[derive(Clone, Copy, PartialEq)]
enum Call {
    Conducted,
    /// With the severity of finding no such procedure.
    Plain(Severity),
}

type At<'a> = (&'a Source, Field);

impl Checker<'_> {
    fn add_label(&mut self, label: NameId, number: u32, source: &Source) {
        if self.labels[label.index()] != 0 || self.is_variable(label) {
            let message = message!("duplicate-label", name = self.typed(label));
            self.report((source, Field::Label), Severity::Error, message, Some(message!("duplicate-label-hint")));
        } else {
            self.labels[label.index()] = number;
        }
    }

    /// A name in the letter case that the user gave it.
    fn typed(&self, name: NameId) -> &str {
        let upper = self.names.text(name);
        self.spellings.get_or_init(|| spellings(self.document.statements())).get(upper).map_or(upper, String::as_str)
    }

    fn is_variable(&self, name: NameId) -> bool {
        self.defined.contains(&(EntityKind::UserVariable, name))
    }

    fn operand(&mut self, operand: &Expr, spec: &OperandSpec, at: At, severity: Severity) {
        match (spec.kind, operand) {
            (OperandKind::Destination(_), Expr::Symbol(name)) => self.entity(EntityKind::Block, *name, at, severity),
            (OperandKind::Entity(kind), Expr::Symbol(name)) => self.entity(kind, *name, at, severity),
            _ => self.expression(operand, at, severity),
        }
    }

    fn expression(&mut self, expression: &Expr, at: At, severity: Severity) {
        expression.walk(&mut |part| match *part {
            Expr::Sna(class, Address::Direct(Id::Name(name))) => {
                class.entity().into_iter().for_each(|kind| self.entity(kind, name, at, severity));
            }
            Expr::MatrixSna(Address::Direct(Id::Name(name)), _) | Expr::Cell(MatrixId::Global(name), _) => {
                self.entity(EntityKind::Matrix, name, at, severity);
            }
            Expr::Call(name, ref arguments) => self.call(name, arguments.len(), at, Call::Plain(severity)),
            _ => {}
        });
    }

    fn entity(&mut self, kind: EntityKind, name: NameId, at: At, severity: Severity) {
        let is_label = self.labels[name.index()] != 0;
        if kind == EntityKind::Block && !is_label && !self.is_variable(name) {
            self.report(at, severity, message!("unknown-label", name = self.typed(name)), None);
        }
        // A name with a number of its own may stand for an entity that was defined under another name.
        let may_be_alias = || (is_label || self.is_variable(name)) && self.defined_kinds.contains(&kind);
        if kind.needs_definition() && !self.has_experiment && !self.defined.contains(&(kind, name)) && !may_be_alias() {
            let message = message!("undefined-entity", kind = message!(kind.name_key()), name = self.typed(name));
            self.report(at, severity, message, Some(message!("undefined-entity-hint")));
        }
    }

    fn call(&mut self, name: NameId, given: usize, at: At, call: Call) {
        let text = self.names.text(name);
        let Some(routine) = self.routines.get(&name) else {
            // A listing for GPSS/H must not run, even in part.
            let hint = Sna::from_word(text).map(|_| message!("sna-in-parentheses-hint", class = text));
            let severity = match call {
                _ if self.has_faulty_procedure => return,
                _ if hint.is_some() => Severity::Error,
                Call::Plain(_) if self.has_experiment => return,
                Call::Plain(severity) => severity,
                Call::Conducted => Severity::Error,
            };
            return self.report(at, severity, message!("unknown-procedure", name = self.typed(name)), hint);
        };
        let message = match routine.arguments {
            _ if routine.is_experiment && call != Call::Conducted => {
                message!("experiment-called", name = self.typed(name))
            }
            count if count as usize == given => return,
            count => message!("wrong-argument-count", call = self.typed(name), count = count, given = given),
        };
        self.report(at, Severity::Error, message, None);
    }

    fn report(&mut self, (source, mut field): At, severity: Severity, mut message: Message, hint: Option<Message>) {
        if source.statement.is_none_or(|statement| self.includes.contains(&statement)) {
            (field, message) = (Field::Whole, message!("in-statement", source = &source.text, reason = message));
        }
        let diagnostic =
            Diagnostic { severity, message, hint, place: source.statement.map(|id| Place::new(id, field)) };
        if self.diagnostics.last() != Some(&diagnostic) {
            self.diagnostics.push(diagnostic);
        }
    }
}

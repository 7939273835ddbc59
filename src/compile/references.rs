//! Checks what statements say about each other: labels, exits, definitions and procedures. Labels that are
//! destinations become block numbers.

use rustc_hash::{FxHashMap, FxHashSet};

use super::gather::Gathered;
use crate::diagnostic::{Diagnostic, Field, Message, Place, Severity, StatementId};
use crate::engine::program::{Address, Expr, Id, MatrixId, NameId, Names, Routine, Source, Step, reached_blocks};
use crate::language::{BlockKind, CommandKind, EntityKind, OperandKind, OperandSpec};
use crate::message;

struct Checker<'a> {
    names: &'a Names,
    includes: FxHashSet<StatementId>,
    /// By name: its block, or 0.
    labels: Vec<u32>,
    defined: FxHashSet<(EntityKind, NameId)>,
    defined_kinds: FxHashSet<EntityKind>,
    routines: FxHashMap<NameId, &'a Routine>,
    /// An experiment may define anything.
    has_experiment: bool,
    diagnostics: &'a mut Vec<Diagnostic>,
}

pub(super) fn resolve(model: &mut Gathered) {
    let Gathered { names, blocks, ports, commands, routines, includes, diagnostics, .. } = model;
    let mut defined: FxHashSet<_> =
        commands.iter().filter_map(|command| command.kind.defines().zip(command.label)).collect();
    let steps = || routines.iter().flat_map(|routine| &routine.steps);
    defined.extend(steps().filter_map(|step| match step {
        Step::SetGlobal(name, _) => Some((EntityKind::UserVariable, *name)),
        _ => None,
    }));
    let mut checker = Checker {
        names,
        includes: includes.iter().copied().collect(),
        labels: vec![0; names.count()],
        defined_kinds: defined.iter().map(|(kind, _)| *kind).collect(),
        defined,
        routines: routines.iter().map(|routine| (routine.name, &**routine)).collect(),
        has_experiment: steps().any(|step| matches!(step, Step::DoCommand(_))),
        diagnostics,
    };
    for (number, block) in (1..).zip(&*blocks) {
        if let Some(label) = block.label {
            checker.add_label(label, number, &block.source);
        }
    }
    for (block, ports) in blocks.iter_mut().zip(&*ports) {
        for (index, (operand, spec)) in block.operands.0.iter_mut().zip(ports.operands).enumerate() {
            checker.operand(operand, spec, (&block.source, Field::Operand(index)), Severity::Error);
            if let (OperandKind::Destination(_), Expr::Symbol(name)) = (spec.kind, &*operand)
                && let number @ 1.. = checker.labels[name.index()]
            {
                *operand = Expr::Number(number.into());
            }
        }
    }
    // A definition or a procedure may never be evaluated, so what it lacks does not keep the model from running.
    for command in &*commands {
        for (index, (operand, spec)) in command.operands.0.iter().zip(command.kind.operands()).enumerate() {
            let at = (&command.source, Field::Operand(index));
            match (command.kind, operand) {
                (CommandKind::Conduct, Expr::Call(name, arguments)) => checker.call(*name, arguments.len(), at, true),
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
                checker.call(*routine, arguments.len(), at, false);
            }
        }
    }
    let reached = reached_blocks(blocks);
    for (index, (block, ports)) in blocks.iter().zip(&*ports).enumerate().filter(|(_, (_, ports))| ports.passes_down) {
        let (message, hint) = match blocks.get(index + 1) {
            _ if ports.is_unwired => (message!("unwired-exit"), message!("unwired-exit-hint")),
            None => (message!("falls-off-the-end"), message!("falls-off-the-end-hint")),
            Some(next) if next.kind == BlockKind::Generate => {
                (message!("flows-into-generate"), message!("flows-into-generate-hint"))
            }
            Some(_) => continue,
        };
        // GPSS World runs a listing with such an exit for as long as no transact takes it.
        let is_sure = ports.is_unwired || (reached[index + 1] && !ports.branches);
        let severity = if is_sure { Severity::Error } else { Severity::Warning };
        checker.report((&block.source, Field::Exit), severity, message, Some(hint));
    }
}

type At<'a> = (&'a Source, Field);

impl Checker<'_> {
    fn add_label(&mut self, label: NameId, number: u32, source: &Source) {
        if self.labels[label.index()] != 0 || self.is_variable(label) {
            let message = message!("duplicate-label", name = self.names.text(label));
            self.report((source, Field::Label), Severity::Error, message, Some(message!("duplicate-label-hint")));
        } else {
            self.labels[label.index()] = number;
        }
    }

    fn is_variable(&self, name: NameId) -> bool {
        self.defined.contains(&(EntityKind::UserVariable, name))
    }

    fn operand(&mut self, operand: &Expr, spec: &OperandSpec, at: At, severity: Severity) {
        match (spec.kind, operand) {
            (OperandKind::Destination(_), Expr::Symbol(name)) => {
                self.entity(EntityKind::Block, *name, at, Severity::Error)
            }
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
            Expr::Call(name, ref arguments) => self.call(name, arguments.len(), at, false),
            _ => {}
        });
    }

    fn entity(&mut self, kind: EntityKind, name: NameId, at: At, severity: Severity) {
        let (text, is_label) = (self.names.text(name), self.labels[name.index()] != 0);
        if kind == EntityKind::Block && !is_label && !self.is_variable(name) {
            self.report(at, severity, message!("unknown-label", name = text), None);
        }
        // A name with a number of its own may stand for an entity that was defined under another name.
        let may_be_alias = || (is_label || self.is_variable(name)) && self.defined_kinds.contains(&kind);
        if kind.needs_definition() && !self.has_experiment && !self.defined.contains(&(kind, name)) && !may_be_alias() {
            let message = message!("undefined-entity", kind = message!(kind.name_key()), name = text);
            self.report(at, severity, message, Some(message!("undefined-entity-hint")));
        }
    }

    fn call(&mut self, name: NameId, given: usize, at: At, is_conducted: bool) {
        let text = self.names.text(name);
        let message = match self.routines.get(&name) {
            None if self.has_experiment && !is_conducted => return,
            None => message!("unknown-procedure", name = text),
            Some(routine) if routine.is_experiment && !is_conducted => message!("experiment-called", name = text),
            Some(routine) if routine.arguments as usize == given => return,
            Some(routine) => message!("wrong-argument-count", call = text, count = routine.arguments, given = given),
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

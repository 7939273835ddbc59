//! From one statement to the engine's form of it. The compiler does this for a whole model, and a simulation for
//! what DoCommand and the user send it. It knows nothing of the other statements.

mod expression;
mod procedure;

use std::sync::Arc;

use super::program::{
    Block, Command, Expr, FunctionKind, FunctionPoints, NameId, Names, Operands, Routine, Sign, Source, Word,
};
use crate::diagnostic::{Diagnostic, Field, Message, Place, StatementId};
use crate::language::{BlockKind, CommandKind, OperandKind, OperandSpec, Operator, Sna, operand_letter};
use crate::message;
use crate::syntax::{self, Body, Statement, SyntaxError};

#[derive(Clone, Debug)]
pub(crate) enum Translated {
    Block(Block),
    Command(Arc<Command>),
    Routine(Arc<Routine>),
}

pub(crate) struct Translator<'a> {
    names: &'a mut Names,
    faults: &'a mut Vec<Diagnostic>,
    statement: Option<StatementId>,
}

impl<'a> Translator<'a> {
    /// New names go into `names`, and errors into `faults`, placed in `statement`.
    pub fn new(names: &'a mut Names, faults: &'a mut Vec<Diagnostic>, statement: Option<StatementId>) -> Self {
        Self { names, faults, statement }
    }

    /// Gives nothing for a comment, or for a statement that could not be read. A faulty operand is left empty, so
    /// that the rest can still be checked.
    pub fn statement(&mut self, statement: &Statement) -> Option<Translated> {
        match &statement.body {
            Body::Block(block) => Some(Translated::Block(self.block(statement, block))),
            Body::Command(command) => Some(Translated::Command(Arc::new(self.command(statement, command)))),
            Body::Procedure(text) => self.procedure(text).map(|routine| Translated::Routine(Arc::new(routine))),
            Body::Unparsed { fault, .. } => {
                self.syntax_fault(Field::Whole, fault.clone());
                None
            }
            Body::Comment(_) | Body::Blank => None,
        }
    }

    fn block(&mut self, statement: &Statement, block: &syntax::Block) -> Block {
        let spec = block.kind.spec();
        if spec.needs_operator && block.operator.is_none() {
            let operators = spec.operators.iter().map(|operator| operator.word()).collect::<Vec<_>>().join(", ");
            self.fault(Field::Operator, message!("missing-operator", verb = block.kind.word(), operators = operators));
        }
        let specs = block.operand_specs();
        let sign = match syntax::split_sign(block.operands.get(0)).1 {
            Some(sign) if specs.first().is_some_and(|spec| spec.signed) => {
                Some(if sign == '+' { Sign::Plus } else { Sign::Minus })
            }
            _ => None,
        };
        let faults_before = self.faults.len();
        let operands = self.operands(block.kind.word(), specs, &block.operands);
        let (source, label) = (self.source(statement), self.label(statement));
        let block = Block { source, label, kind: block.kind, operator: block.operator, sign, operands };
        if let Some((index, message)) = conflict(&block).filter(|_| self.faults.len() == faults_before) {
            self.fault(Field::Operand(index), message);
        }
        block
    }

    fn command(&mut self, statement: &Statement, command: &syntax::Command) -> Command {
        let (kind, label) = (command.kind, self.label(statement));
        if kind.defines().is_some() && statement.label.is_none() {
            self.fault(Field::Label, message!("missing-label", verb = kind.word()));
        }
        let mut texts = command.operands.clone();
        let function = (kind == CommandKind::Function).then(|| self.function_points(command)).flatten();
        let mut specs = kind.operands();
        if kind == CommandKind::Function && texts.len() <= specs.len() {
            texts.set(1, "");
            specs = &specs[..1];
        }
        let operands = self.operands(kind.word(), specs, &texts);
        if let Some((index, message)) = command_conflict(kind, &operands) {
            self.fault(Field::Operand(index), message);
        }
        Command { source: self.source(statement), label, kind, operands, function, manual: None }
    }

    fn function_points(&mut self, command: &syntax::Command) -> Option<FunctionPoints> {
        let written = command.operands.get(1).to_ascii_uppercase();
        let (letter, count) = written.split_at_checked(1).unwrap_or_default();
        let kind = match letter {
            "C" => Some(FunctionKind::Continuous),
            "D" | "E" => Some(FunctionKind::Discrete),
            "L" | "M" => Some(FunctionKind::List),
            _ => None,
        };
        let (Some(kind), Ok(count @ 1..)) = (kind, count.parse::<usize>()) else {
            self.fault(Field::Operand(1), message!("bad-function-type", text = command.operands.get(1)));
            return None;
        };
        if count != command.points.len() {
            self.fault(
                Field::Operand(1),
                message!("wrong-point-count", declared = count, given = command.points.len()),
            );
        }
        let mut points = Vec::with_capacity(command.points.len());
        let mut previous = f64::MIN;
        for (index, point) in command.points.iter().enumerate() {
            let field = Field::Point(index);
            let (x, y) = (self.operand_value(&point.x, field), self.operand_value(&point.y, field));
            let is_plain = |value: &Expr| matches!(value, Expr::Empty | Expr::Number(_) | Expr::Symbol(_));
            if !is_plain(&x) || !(is_plain(&y) || matches!(letter, "E" | "M")) {
                self.fault(field, message!("point-not-plain", point = index + 1));
            }
            if let Expr::Number(x) = x {
                if let Some(message) = misplaced_point(kind, index, previous, x) {
                    self.fault(field, message);
                }
                previous = x;
            }
            points.push((x, y));
        }
        Some(FunctionPoints { kind, points })
    }

    fn operands(&mut self, verb: &str, specs: &[OperandSpec], texts: &syntax::Operands) -> Operands {
        if let Some(index) = (specs.len()..texts.len()).find(|&index| !texts.get(index).is_empty()) {
            let message = message!("surplus-operand", verb = verb, count = specs.len(), text = texts.get(index));
            self.fault(Field::Operand(index), message);
        }
        let mut operands = Vec::with_capacity(texts.len());
        for (index, spec) in specs.iter().enumerate() {
            let text = texts.get(index);
            if text.is_empty() && spec.required {
                self.fault(Field::Operand(index), missing_operand(verb, index, spec));
            }
            if index < texts.len() {
                operands.push(self.operand(spec, text, index));
            }
        }
        Operands(operands)
    }

    fn operand(&mut self, spec: &OperandSpec, text: &str, index: usize) -> Expr {
        let (field, letter) = (Field::Operand(index), operand_letter(index));
        if text.is_empty() {
            return Expr::Empty;
        }
        if let Some(word) = spec.keyword(text).and_then(|word| word.parse().ok()) {
            return Expr::Word(word);
        }
        let class = || Sna::from_word(text).filter(|class| class.entity().is_some() && *class != Sna::Mx);
        let message = match spec.kind {
            OperandKind::Keyword => message!("bad-keyword", letter = letter, words = spec.keywords.join(", ")),
            OperandKind::SnaClass => match class() {
                Some(class) => return Expr::Class(class),
                None => message!("bad-sna-class", letter = letter, text = text),
            },
            OperandKind::Expression => return self.expression(text, field),
            _ => return self.operand_value(if spec.signed { syntax::split_sign(text).0 } else { text }, field),
        };
        self.fault(field, message);
        Expr::Empty
    }

    fn label(&mut self, statement: &Statement) -> Option<NameId> {
        let label = statement.label.as_deref()?;
        if let Err(fault) = syntax::check_name(label) {
            self.syntax_fault(Field::Label, fault);
        }
        Some(self.names.intern(&label.to_uppercase()))
    }

    fn source(&self, statement: &Statement) -> Source {
        let operator = statement.block().and_then(|block| block.operator).map(Operator::word);
        let mut text = String::with_capacity(32);
        for word in [statement.label.as_deref(), statement.verb(), operator].into_iter().flatten() {
            text.extend([word, " "]);
        }
        for operand in statement.operands().into_iter().flat_map(syntax::Operands::iter) {
            text.extend([operand, ","]);
        }
        text.pop();
        Source { text, statement: self.statement }
    }

    fn fault(&mut self, field: Field, message: Message) {
        let place = self.statement.map(|statement| Place::new(statement, field));
        self.faults.push(Diagnostic { place, ..Diagnostic::error(message) });
    }

    fn syntax_fault(&mut self, field: Field, fault: SyntaxError) {
        self.faults.push(match self.statement {
            Some(statement) => fault.at(statement, field),
            None => Diagnostic::error(fault.message),
        });
    }
}

fn missing_operand(verb: &str, index: usize, spec: &OperandSpec) -> Message {
    message!("missing-operand", verb = verb, letter = operand_letter(index), role = message!(spec.name_key()))
}

/// What is wrong with the x of a function's point, given the x before it.
pub(super) fn misplaced_point(kind: FunctionKind, index: usize, previous: f64, x: f64) -> Option<Message> {
    if kind == FunctionKind::List && x != (index + 1) as f64 {
        return Some(message!("point-not-in-list-order", point = index + 1, x = x));
    }
    (x < previous).then(|| message!("point-out-of-order", point = index + 1, x = x, previous = previous))
}

/// An operand that does not go with the others of its block.
fn conflict(block: &Block) -> Option<(usize, Message)> {
    let operands = &block.operands;
    let given = |index: usize| operands[index].is_given();
    let needs = |applies: bool, index: usize| {
        let spec = block.kind.spec().operands.get(index).filter(|_| applies && !given(index))?;
        Some((index, missing_operand(block.kind.word(), index, spec)))
    };
    let forbids = |applies: bool, index: usize| {
        (applies && given(index)).then(|| (index, message!("operand-has-no-use", letter = operand_letter(index))))
    };
    let is_relation = block.operator.is_some_and(|operator| operator.sign().is_some());
    let is_extreme = matches!(block.operator, Some(Operator::Minimum | Operator::Maximum));
    let group_test = |tested: usize| {
        needs(block.operator.is_some() || given(tested + 1), tested).or(needs(given(tested) && !is_extreme, tested + 1))
    };
    match block.kind {
        BlockKind::Generate => needs(!given(3), 0),
        BlockKind::Unlink => {
            let by_itself = matches!(operands[3], Expr::Word(Word::Back) | Expr::Sna(Sna::Bv, _));
            needs(block.operator.is_some() || given(4), 3).or(forbids(by_itself, 4))
        }
        BlockKind::Preempt => needs(operands[4].is(Word::Re), 2),
        BlockKind::Funavail => {
            let removes_delayed = operands[6].is(Word::Re);
            needs(operands[1].is(Word::Re), 2).or(needs(removes_delayed, 7)).or(forbids(!removes_delayed, 7))
        }
        BlockKind::Count | BlockKind::Select => needs(is_relation, 3).or(needs(is_relation || is_extreme, 4)),
        BlockKind::Remove => group_test(3),
        BlockKind::Alter => group_test(4),
        BlockKind::Scan => group_test(1).or(needs(given(3), 4)).or(needs(given(4), 3)),
        _ => None,
    }
}

fn command_conflict(kind: CommandKind, operands: &Operands) -> Option<(usize, Message)> {
    use super::program::Address::Direct;
    match (kind, &operands[0]) {
        (_, Expr::Empty) => None,
        (CommandKind::Initial, Expr::Sna(Sna::X | Sna::Ls, Direct(_)) | Expr::MatrixSna(Direct(_), _)) => None,
        (CommandKind::Initial, Expr::Symbol(_)) | (CommandKind::Conduct, Expr::Call(..) | Expr::Name(_)) => None,
        (CommandKind::Initial, _) => Some((0, message!("bad-initial-target"))),
        (CommandKind::Conduct, _) => Some((0, message!("bad-conduct-call"))),
        (CommandKind::Integrate, _) => {
            let lacks = |&index: &usize| !operands[index].is_given() && operands[((index - 1) ^ 1) + 1].is_given();
            let index = (1..5).find(lacks)?;
            Some((index, missing_operand(kind.word(), index, &kind.operands()[index])))
        }
        _ => None,
    }
}

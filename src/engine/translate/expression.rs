//! From the parser's trees to the engine's expressions.

use std::sync::Arc;

use super::Translator;
use super::procedure::Scope;
use crate::diagnostic::{Field, Message};
use crate::engine::limits::MAX_EVALUATION_DEPTH;
use crate::engine::program::{Address, Expr, Id, MatrixId, Names, Step};
use crate::language::{Builtin, Distribution, Sna};
use crate::message;
use crate::syntax::{self, Expr as Tree, Identifier};

/// Procedures that would run code in another binary.
const NATIVE_CALLS: [&str; 4] = ["CALL", "CALL_INTEGER", "CALL_REAL", "CALL_STRING"];

impl Translator<'_> {
    /// A whole operand, where a bare name stands for an entity.
    pub(super) fn operand_value(&mut self, text: &str, field: Field) -> Expr {
        self.read(text, field, |lowering, tree| match tree {
            // In parentheses, a function is a half-range and not a multiplier, and a parameter is no longer a name.
            Tree::Group(inner) if matches!(inner.ungrouped(), Tree::Sna(Sna::Fn | Sna::Bv, _)) => {
                Ok(Expr::Fold(Box::new(lowering.lower(inner)?), Box::default()))
            }
            _ => lowering.entity(tree),
        })
    }

    pub fn expression(&mut self, text: &str, field: Field) -> Expr {
        self.read(text, field, |lowering, tree| lowering.lower(tree))
    }

    fn read(&mut self, text: &str, field: Field, lower: fn(&mut Lowering, &Tree) -> Result<Expr, Message>) -> Expr {
        match syntax::parse_expression(text) {
            Ok(tree) => match lower(&mut Lowering { names: self.names, scope: None }, &tree).and_then(not_too_deep) {
                Ok(expression) => return expression,
                Err(message) => self.fault(field, message),
            },
            Err(fault) => self.syntax_fault(field, fault),
        }
        Expr::Empty
    }
}

pub(super) fn not_too_deep(expression: Expr) -> Result<Expr, Message> {
    if expression.depth() > MAX_EVALUATION_DEPTH {
        return Err(message!("run-too-deep", limit = MAX_EVALUATION_DEPTH));
    }
    Ok(expression)
}

pub(super) struct Lowering<'a> {
    pub names: &'a mut Names,
    /// Inside a procedure: its locals, and the steps to which calls are added.
    pub scope: Option<&'a mut Scope>,
}

impl Lowering<'_> {
    pub fn lower(&mut self, tree: &Tree) -> Result<Expr, Message> {
        Ok(match tree {
            Tree::Number(number) => Expr::Number(*number),
            Tree::Text(text) => Expr::Text(Arc::new(text.clone())),
            Tree::Name(name) => self.local(name).map_or_else(|| Expr::Name(self.names.intern(name)), Expr::Local),
            Tree::Attribute(attribute) => Expr::Attribute(*attribute),
            Tree::Sna(Sna::P, syntax::Address::Direct(parameter)) => Expr::Parameter(self.id(parameter)),
            Tree::Sna(class, address) => Expr::Sna(*class, self.address(address)),
            Tree::MatrixSna(address, pair) => {
                let (address, mut indices) = (self.address(address), self.list(pair.iter())?.into_iter());
                Expr::MatrixSna(address, Box::new(std::array::from_fn(|_| indices.next().unwrap_or(Expr::Empty))))
            }
            Tree::Cell(name, indices) => Expr::Cell(self.matrix(name), self.list(indices)?.into()),
            Tree::Call(name, arguments) => self.call(name, arguments)?,
            Tree::Group(inner) => self.lower(inner)?,
            Tree::Negate(inner) => match self.lower(inner)? {
                Expr::Number(number) => Expr::Number(0.0 - number),
                inner => Expr::Negate(Box::new(inner)),
            },
            Tree::Not(inner) => Expr::Not(Box::new(self.lower(inner)?)),
            Tree::Binary(..) => self.fold(tree)?,
        })
    }

    fn entity(&mut self, tree: &Tree) -> Result<Expr, Message> {
        Ok(match (tree, self.lower(tree)?) {
            (Tree::Name(_), Expr::Name(name)) => Expr::Symbol(name),
            (_, other) => other,
        })
    }

    /// A long sum is one node, however many terms it has.
    fn fold(&mut self, mut tree: &Tree) -> Result<Expr, Message> {
        let mut rest = Vec::new();
        while let Tree::Binary(operator, pair) = tree {
            rest.push((*operator, &pair[1]));
            tree = pair[0].ungrouped();
        }
        rest.reverse();
        let mut terms = self.list(std::iter::once(tree).chain(rest.iter().map(|(_, term)| *term)))?.into_iter();
        let first = terms.next().unwrap_or(Expr::Empty);
        Ok(Expr::Fold(Box::new(first), rest.iter().map(|(operator, _)| *operator).zip(terms).collect()))
    }

    /// Lowers expressions that are evaluated one after another. A call in a procedure becomes a step that runs
    /// before them all, so whatever stands to its left is evaluated by a step too, to keep the order.
    pub fn list<'t>(&mut self, trees: impl IntoIterator<Item = &'t Tree>) -> Result<Vec<Expr>, Message> {
        let trees: Vec<_> = trees.into_iter().collect();
        let last_call = self.scope.as_ref().and_then(|_| trees.iter().rposition(|tree| needs_step(tree)));
        let mut list = Vec::with_capacity(trees.len());
        for (index, tree) in trees.into_iter().enumerate() {
            list.push(match (self.lower(tree)?, &mut self.scope) {
                (value @ (Expr::Number(_) | Expr::Text(_) | Expr::Local(_)), _) => value,
                (value, Some(scope)) if Some(index) < last_call => Expr::Local(scope.keep(value)),
                (value, _) => value,
            });
        }
        Ok(list)
    }

    fn call(&mut self, name: &str, arguments: &[Tree]) -> Result<Expr, Message> {
        let takes = |word: &str, names: &[&str]| {
            if names.len() == arguments.len() {
                return Ok(());
            }
            let call = format!("{word}({})", names.join(", "));
            Err(message!("wrong-argument-count", call = call, count = names.len(), given = arguments.len()))
        };
        if let Some(distribution) = Distribution::from_word(name) {
            takes(distribution.word(), distribution.arguments())?;
            return Ok(Expr::Draw(distribution, self.list(arguments)?.into()));
        }
        if let Some(builtin) = Builtin::from_word(name) {
            if builtin != Builtin::PolyCatenate {
                takes(builtin.word(), builtin.arguments())?;
            }
            return self.builtin(builtin, arguments);
        }
        if NATIVE_CALLS.contains(&name) {
            return Err(message!("native-call", name = name));
        }
        let (routine, arguments) = (self.names.intern(name), self.list(arguments)?);
        let Some(scope) = &mut self.scope else { return Ok(Expr::Call(routine, arguments.into())) };
        let result = scope.unnamed_local();
        scope.steps.push(Step::Call { routine, arguments, result });
        Ok(Expr::Local(result))
    }

    fn builtin(&mut self, builtin: Builtin, trees: &[Tree]) -> Result<Expr, Message> {
        let arguments = match (builtin, trees) {
            (Builtin::Anova, [Tree::Name(matrix), others @ ..]) => {
                std::iter::once(Expr::Cell(self.matrix(matrix), Box::default())).chain(self.list(others)?).collect()
            }
            (Builtin::Anova, _) => return Err(message!("anova-needs-matrix")),
            (Builtin::QueryXnParameter, [transact, name @ Tree::Name(_)]) => {
                vec![self.lower(transact)?, self.entity(name)?]
            }
            _ => self.list(trees)?,
        };
        if let (Builtin::DoCommand, Some(scope)) = (builtin, &mut self.scope) {
            scope.steps.extend(arguments.into_iter().map(Step::DoCommand));
            return Ok(Expr::Number(0.0));
        }
        Ok(Expr::Library(builtin, arguments.into()))
    }

    pub fn local(&self, name: &str) -> Option<u32> {
        self.scope.as_ref()?.variables.get(name).copied()
    }

    pub fn matrix(&mut self, name: &str) -> MatrixId {
        let temporary = self.scope.as_ref().and_then(|scope| scope.matrices.get(name));
        temporary.map_or_else(|| MatrixId::Global(self.names.intern(name)), |&index| MatrixId::Temporary(index))
    }

    fn address(&mut self, address: &syntax::Address) -> Address {
        match address {
            syntax::Address::Direct(entity) => Address::Direct(self.id(entity)),
            syntax::Address::Indirect(parameter) => Address::Indirect(self.id(parameter)),
        }
    }

    fn id(&mut self, identifier: &Identifier) -> Id {
        match identifier {
            Identifier::Number(number) => Id::Number(*number),
            Identifier::Name(name) => Id::Name(self.names.intern(name)),
        }
    }
}

/// Whether it calls one of the model's procedures, or DoCommand.
fn needs_step(tree: &Tree) -> bool {
    let mut found = false;
    tree.walk(&mut |part| {
        if let Tree::Call(name, _) = part {
            found |= Distribution::from_word(name).is_none()
                && Builtin::from_word(name).is_none_or(|builtin| builtin == Builtin::DoCommand);
        }
    });
    found
}

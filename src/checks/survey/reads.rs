//! What an expression reads, also through the variables and functions that it uses.

use rustc_hash::FxHashSet;

use super::{Key, Survey};
use crate::language::{Builtin, Distribution, EntityKind, Sna};
use crate::syntax::{Address, Expr};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Read<'a> {
    /// Never V, BV or FN, which are looked into. A distribution reads RN.
    Sna(Sna, Option<Key<'a>>),
    Name(&'a str),
    /// Something that cannot be looked into, such as a procedure.
    Unknown,
}

impl<'a> Survey<'a> {
    /// What every evaluation reads. Of a function that is its argument alone.
    pub fn certain_reads(&self, expression: &'a Expr) -> Vec<Read<'a>> {
        self.reads(expression, false)
    }

    pub fn possible_reads(&self, expression: &'a Expr) -> Vec<Read<'a>> {
        self.reads(expression, true)
    }

    fn reads(&self, expression: &'a Expr, with_points: bool) -> Vec<Read<'a>> {
        let (mut reads, mut opened, mut waiting) = (Vec::new(), FxHashSet::default(), Vec::new());
        let mut next = Some(expression);
        while let Some(expression) = next {
            if !self.effort.spend(1) {
                reads.push(Read::Unknown);
                break;
            }
            if let Expr::Sna(_, Address::Indirect(parameter)) | Expr::MatrixSna(Address::Indirect(parameter), _) =
                expression
            {
                reads.push(Read::Sna(Sna::P, self.identified(parameter)));
            }
            match expression {
                Expr::Sna(sna @ (Sna::V | Sna::Bv | Sna::Fn), address) => {
                    let entity = sna.entity().zip(self.addressed(address));
                    match entity.and_then(|(kind, key)| self.definition(kind, key)) {
                        Some(definition) if opened.insert(definition.line.id) => {
                            let points = definition.points.iter().take_while(|_| with_points && self.effort.spend(1));
                            waiting.extend(points.filter_map(|[_, y]| y.as_ref()));
                            waiting.extend(definition.line.operand(0));
                        }
                        Some(_) => {}
                        None => reads.push(Read::Unknown),
                    }
                }
                Expr::Sna(sna, address) => reads.push(Read::Sna(*sna, self.addressed(address))),
                Expr::MatrixSna(address, _) => reads.push(Read::Sna(Sna::Mx, self.addressed(address))),
                Expr::Cell(matrix, _) => reads.push(Read::Sna(Sna::Mx, self.named(matrix))),
                Expr::Attribute(sna) => reads.push(Read::Sna(*sna, None)),
                Expr::Name(name) => reads.push(Read::Name(name)),
                Expr::Call(name, _) if Distribution::from_word(name).is_some() => reads.push(Read::Sna(Sna::Rn, None)),
                Expr::Call(name, _) if !Builtin::from_word(name).is_some_and(is_arithmetic) => {
                    reads.push(Read::Unknown)
                }
                _ => {}
            }
            waiting.extend(expression.parts().iter().rev());
            next = waiting.pop();
        }
        reads
    }
}

impl<'a> Read<'a> {
    /// The parameter that it reads, if that is known.
    pub fn parameter(self) -> Option<Key<'a>> {
        match self {
            Self::Sna(sna, key) if sna.entity() == Some(EntityKind::Parameter) => key,
            _ => None,
        }
    }
}

pub fn is_arithmetic(builtin: Builtin) -> bool {
    use Builtin::*;
    matches!(builtin, Abs | Exp | Int | Log | Sqr | Sin | Cos | Tan | Atn)
}

//! GPSS text to statements and back. It knows nothing of what a model means, or of the document.
//!
//! Reading never fails as a whole: a line that makes no sense is kept as typed, with the reason.

mod characters;
mod expression;
mod head;
mod highlight;
mod lexer;
mod line;
mod listing;
mod name;
mod operands;
mod plus;
mod points;
mod print;
mod statement;
mod tree;

use std::ops::Range;

pub use expression::{MOST_NESTING, MOST_OPERATORS, parse_expression};
pub use highlight::{Highlight, highlight};
pub use listing::{parse_listing, parse_statement};
pub use name::{check_name, name_spans, number_spans, procedure_name_spans};
pub use operands::split_outside_parentheses;
pub use plus::parse_procedure;
pub use print::print_statement;
pub use statement::{Block, Body, Command, FunctionPoint, Operands, Statement, split_sign};
pub use tree::{Address, BinaryOperator, Expr, Identifier, PlusAction, PlusStatement, Procedure};

use crate::diagnostic::{Diagnostic, Field, Message, Place, StatementId};

/// The line that follows a block whose lower port is not wired. GPSS World refuses it, as we do.
pub const UNWIRED_MARK: &str = "???";

#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    pub message: Message,
    /// Bytes of the text that was read.
    pub span: Range<usize>,
}

impl SyntaxError {
    /// As a diagnostic, given the field whose text was read.
    pub fn at(self, statement: StatementId, field: Field) -> Diagnostic {
        Diagnostic { place: Some(Place { statement, field, span: Some(self.span) }), ..Diagnostic::error(self.message) }
    }
}

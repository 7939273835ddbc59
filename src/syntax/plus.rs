//! Reads PLUS procedures and experiments.

use super::characters::is_blank;
use super::expression::{Parsed, Parser};
use super::lexer::TokenKind;
use super::{BinaryOperator, Expr, PlusAction, PlusStatement, Procedure, SyntaxError, check_name};
use crate::message;

const KEYWORDS: [&str; 13] = [
    "PROCEDURE",
    "EXPERIMENT",
    "BEGIN",
    "END",
    "TEMPORARY",
    "MATRIX",
    "IF",
    "THEN",
    "ELSE",
    "WHILE",
    "DO",
    "GOTO",
    "RETURN",
];

pub(super) fn is_plus_keyword(word: &str) -> bool {
    KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

/// Reads the text of a [`super::Body::Procedure`].
pub fn parse_procedure(text: &str) -> Parsed<Procedure> {
    let (procedure, length) = parse_leading_procedure(text)?;
    let mut parser = Parser::new(text);
    parser.resume_at(length);
    parser.skip_comment_lines();
    match parser.token.kind {
        TokenKind::End => Ok(procedure),
        _ => Err(parser.fault(message!("syntax-after-procedure", found = parser.spelling()))),
    }
}

/// The procedure that opens `text`, and its length.
pub(super) fn parse_leading_procedure(text: &str) -> Parsed<(Procedure, usize)> {
    let mut parser = Parser::new(text);
    let is_experiment = parser.take_word("EXPERIMENT");
    if !is_experiment {
        parser.expect_word("PROCEDURE")?;
    }
    let name = parser.new_name()?;
    parser.expect('(')?;
    let arguments = parser.list(')', Parser::local_name)?;
    parser.skip_comment_lines();
    let body = parser.statement()?;
    Ok((Procedure { name, is_experiment, arguments, body }, parser.read_to))
}

impl Parser<'_> {
    fn take_word(&mut self, word: &str) -> bool {
        let found = self.token.kind == TokenKind::Word && self.spelling().eq_ignore_ascii_case(word);
        if found {
            self.advance();
        }
        found
    }

    fn expect_word(&mut self, word: &str) -> Parsed<()> {
        self.take_word(word).ok_or_else(|| self.wanted(message!("syntax-the-word", word = word)))
    }

    fn new_name(&mut self) -> Parsed<String> {
        let (spelling, span) = (self.spelling(), self.token.span.clone());
        let name = self.name()?;
        check_name(spelling).map(|()| name).map_err(|fault| SyntaxError { span, ..fault })
    }

    fn local_name(&mut self) -> Parsed<String> {
        let name = self.new_name()?;
        self.locals.insert(name.clone());
        Ok(name)
    }

    /// People comment PLUS as they do the rest of a listing. Where a statement could start, a star or a semicolon
    /// opens a comment, unless the semicolon is only a spare one with more statements after it.
    fn skip_comment_lines(&mut self) {
        while matches!(self.token.kind, TokenKind::Star | TokenKind::Mark(';')) {
            let Self { text, read_to, .. } = *self;
            let start = self.token.span.start;
            let opens_line = text[read_to..start].contains('\n');
            let doubled = text[..read_to].ends_with(';');
            if !self.rest_of_line.contains(&start) {
                let rest = text[start..].split('\n').next().unwrap_or_default();
                self.rest_of_line = start..start + rest.trim_end_matches(is_blank).len();
            }
            let line_end = self.rest_of_line.end;
            let has_statements = text[self.token.span.end..line_end].ends_with(';');
            let is_comment = opens_line || doubled || !has_statements || self.token.kind == TokenKind::Star;
            self.resume_at(if is_comment { line_end } else { self.token.span.end });
        }
    }

    /// Comments may stand before an ELSE. If none follows, they are left for whatever does.
    fn take_else(&mut self) -> bool {
        let end = self.read_to;
        self.skip_comment_lines();
        let found = self.take_word("ELSE");
        if !found {
            self.resume_at(end);
        }
        found
    }

    fn statement(&mut self) -> Parsed<PlusStatement> {
        let start = self.token.span.start;
        self.operators = 0;
        let action = self.nested(Self::action)?;
        Ok(PlusStatement { action, span: start..self.read_to.max(start) })
    }

    fn action(&mut self) -> Parsed<PlusAction> {
        if self.take_word("BEGIN") {
            return self.sequence();
        }
        if self.take_word("IF") {
            let condition = self.expression()?;
            self.expect_word("THEN")?;
            let then = Box::new(self.statement()?);
            let otherwise = if self.take_else() { Some(Box::new(self.statement()?)) } else { None };
            return Ok(PlusAction::If { condition, then, otherwise });
        }
        if self.take_word("WHILE") {
            let condition = self.expression()?;
            self.expect_word("DO")?;
            return Ok(PlusAction::While { condition, body: Box::new(self.statement()?) });
        }
        let action = if self.token.kind == TokenKind::Mark(';') {
            PlusAction::Sequence(Vec::new())
        } else if self.take_word("TEMPORARY") {
            self.temporary()?
        } else if self.take_word("GOTO") {
            PlusAction::Goto(self.name()?)
        } else if self.take_word("RETURN") {
            PlusAction::Return(if self.token.kind == TokenKind::Mark(';') { None } else { Some(self.expression()?) })
        } else {
            if is_plus_keyword(self.spelling()) || self.token.kind != TokenKind::Word {
                return Err(self.wanted(message!("syntax-a-statement")));
            }
            let name = self.new_name()?;
            if self.take(':') {
                return Ok(PlusAction::Labelled(name, Box::new(self.statement()?)));
            }
            self.call_or_assignment(name)?
        };
        self.expect(';').map(|()| action)
    }

    fn sequence(&mut self) -> Parsed<PlusAction> {
        let mut statements = Vec::new();
        loop {
            self.skip_comment_lines();
            if self.take_word("END") {
                if !self.text[self.read_to..self.token.span.start].contains('\n') {
                    self.take(';');
                }
                return Ok(PlusAction::Sequence(statements));
            }
            if self.token.kind == TokenKind::End {
                return Err(self.wanted(message!("syntax-the-word", word = "END")));
            }
            statements.push(self.statement()?);
        }
    }

    fn temporary(&mut self) -> Parsed<PlusAction> {
        if self.take_word("MATRIX") {
            let name = self.local_name()?;
            self.expect('[')?;
            return Ok(PlusAction::TemporaryMatrix { name, sizes: self.list(']', Self::expression)? });
        }
        let mut names = vec![self.local_name()?];
        while self.take(',') {
            names.push(self.local_name()?);
        }
        Ok(PlusAction::Temporary(names))
    }

    fn call_or_assignment(&mut self, name: String) -> Parsed<PlusAction> {
        if self.take('(') {
            return Ok(PlusAction::Call(Expr::Call(name, self.list(')', Self::expression)?)));
        }
        if self.token.kind == TokenKind::Mark('$') {
            return Err(self.fault(message!("syntax-assigns-sna")));
        }
        let indices = if self.take('[') { self.list(']', Self::expression)? } else { Vec::new() };
        if self.token.kind != TokenKind::Binary(BinaryOperator::Equal) {
            return Err(self.wanted(message!("syntax-the-word", word = "=")));
        }
        self.advance();
        Ok(PlusAction::Assign { name, indices, value: self.expression()? })
    }
}

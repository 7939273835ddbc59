//! Reads operands and expressions.

use std::ops::Range;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::lexer::{Token, TokenKind, operator_named, token_at};
use super::name::check_alphabet;
use super::{Address, BinaryOperator, Expr, Identifier, SyntaxError};
use crate::diagnostic::Message;
use crate::language::Sna;
use crate::message;

/// How deep parentheses, signs and PLUS statements can nest.
pub const MOST_NESTING: usize = 100;
/// How many operators one expression can have. With the nesting, this bounds the depth of its tree.
pub const MOST_OPERATORS: usize = 500;

const NOT_POWER: u8 = 8;

pub(super) type Parsed<T> = Result<T, SyntaxError>;

/// Reads an operand or an expression. Outer parentheses are not needed.
pub fn parse_expression(text: &str) -> Parsed<Expr> {
    Parser::new(text).whole_expression()
}

pub(super) struct Parser<'a> {
    pub text: &'a str,
    pub token: Token,
    /// Where the token before `token` ended.
    pub read_to: usize,
    /// The stars that turned out to multiply.
    pub multiplying_stars: Vec<Range<usize>>,
    /// The numbers that turned out to be values.
    pub numbers: SmallVec<Range<usize>, 4>,
    /// Arguments and temporaries of the procedure being read: with one called `n`, `n*2` is a product.
    pub locals: FxHashSet<String>,
    pub operators: usize,
    /// The last stretch that was searched for its line end, less trailing blanks, so that no line is searched twice.
    pub rest_of_line: Range<usize>,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Self {
        let token = Token { kind: TokenKind::End, span: 0..0 };
        let (multiplying_stars, numbers, locals, rest_of_line) = Default::default();
        let mut parser =
            Self { text, token, read_to: 0, multiplying_stars, numbers, locals, operators: 0, rest_of_line, depth: 0 };
        parser.resume_at(0);
        parser
    }

    pub fn resume_at(&mut self, offset: usize) {
        self.read_to = offset;
        self.token = token_at(self.text, offset);
        while self.token.kind == TokenKind::Comment {
            self.token = token_at(self.text, self.token.span.end);
        }
    }

    pub fn advance(&mut self) {
        self.resume_at(self.token.span.end);
    }

    pub fn spelling(&self) -> &'a str {
        &self.text[self.token.span.clone()]
    }

    pub fn take(&mut self, mark: char) -> bool {
        let found = self.token.kind == TokenKind::Mark(mark);
        if found {
            self.advance();
        }
        found
    }

    pub fn expect(&mut self, mark: char) -> Parsed<()> {
        self.take(mark).ok_or_else(|| self.wanted(message!("syntax-the-word", word = mark)))
    }

    /// The fault of finding the present token in place of `what`.
    pub fn wanted(&self, what: Message) -> SyntaxError {
        if self.token.kind == TokenKind::End {
            let last = self.text[..self.read_to].char_indices().next_back().map_or(0, |(at, _)| at);
            return SyntaxError { message: message!("syntax-ends-early", wanted = what), span: last..self.read_to };
        }
        let is_digit = |c: char| c.is_ascii_digit();
        let (before, after) = (&self.text[..self.token.span.start], &self.text[self.token.span.end..]);
        if self.token.kind == TokenKind::Mark(',') && before.ends_with(is_digit) && after.starts_with(is_digit) {
            return self.fault(message!("syntax-decimal-comma"));
        }
        self.fault(message!("syntax-unexpected", wanted = what, found = self.spelling()))
    }

    pub fn fault(&self, message: Message) -> SyntaxError {
        SyntaxError { message, span: self.token.span.clone() }
    }

    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MOST_NESTING {
            return Err(self.fault(message!("syntax-too-deep", limit = MOST_NESTING)));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    pub fn name(&mut self) -> Parsed<String> {
        if self.token.kind != TokenKind::Word {
            return Err(self.wanted(message!("syntax-a-name")));
        }
        let word = self.spelling();
        check_alphabet(word, self.token.span.start)?;
        self.advance();
        Ok(word.to_uppercase())
    }

    pub fn whole_expression(&mut self) -> Parsed<Expr> {
        let expression = self.expression()?;
        match self.token.kind {
            TokenKind::End => Ok(expression),
            _ => Err(self.wanted(message!("syntax-an-operator"))),
        }
    }

    pub fn expression(&mut self) -> Parsed<Expr> {
        self.nested(|parser| parser.binding_at_least(0))
    }

    /// Items up to `closing`, whose opening mark has been taken.
    pub fn list<T>(&mut self, closing: char, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        if self.take(closing) {
            return Ok(items);
        }
        loop {
            items.push(item(self)?);
            if !self.take(',') {
                return self.expect(closing).map(|()| items);
            }
        }
    }

    fn binding_at_least(&mut self, least: u8) -> Parsed<Expr> {
        let mut left = self.signed()?;
        while let Some(operator) = self.binary_operator().filter(|operator| power(*operator) >= least) {
            self.operators += 1;
            if self.operators > MOST_OPERATORS {
                return Err(self.fault(message!("syntax-too-long", limit = MOST_OPERATORS)));
            }
            if self.token.kind == TokenKind::Star {
                self.multiplying_stars.push(self.token.span.clone());
            }
            self.advance();
            let right = match operator {
                BinaryOperator::Power => self.nested(|parser| parser.binding_at_least(power(operator)))?,
                _ => self.binding_at_least(power(operator) + 1)?,
            };
            left = Expr::Binary(operator, Box::new([left, right]));
        }
        Ok(left)
    }

    /// The present token, with AND, OR and NOT taken as operators even without their quotes.
    fn operator_token(&self) -> TokenKind {
        let unquoted = |kind: &TokenKind| {
            matches!(kind, TokenKind::Not | TokenKind::Binary(BinaryOperator::And | BinaryOperator::Or))
        };
        match self.token.kind {
            TokenKind::Word => operator_named(self.spelling()).filter(unquoted).unwrap_or(TokenKind::Word),
            other => other,
        }
    }

    fn binary_operator(&self) -> Option<BinaryOperator> {
        match self.operator_token() {
            TokenKind::Binary(operator) => Some(operator),
            // After a whole operand a star cannot be indirection.
            TokenKind::Star => Some(BinaryOperator::Multiply),
            _ => None,
        }
    }

    fn signed(&mut self) -> Parsed<Expr> {
        let sign = self.operator_token();
        if !matches!(sign, TokenKind::Not | TokenKind::Binary(BinaryOperator::Add | BinaryOperator::Subtract)) {
            return self.factor();
        }
        self.advance();
        self.nested(|parser| match sign {
            TokenKind::Not => Ok(Expr::Not(Box::new(parser.binding_at_least(NOT_POWER)?))),
            TokenKind::Binary(BinaryOperator::Add) => parser.signed(),
            _ => Ok(match parser.signed()? {
                Expr::Number(number) => Expr::Number(0.0 - number),
                other => Expr::Negate(Box::new(other)),
            }),
        })
    }

    fn factor(&mut self) -> Parsed<Expr> {
        let spelling = self.spelling();
        let factor = match self.token.kind {
            TokenKind::Word => return self.word(),
            TokenKind::Number => {
                self.numbers.push(self.token.span.clone());
                Expr::Number(self.number()?)
            }
            TokenKind::String => Expr::Text(super::characters::string_content(spelling).replace("\"\"", "\"")),
            TokenKind::UnclosedString => return Err(self.fault(message!("syntax-unclosed-string"))),
            TokenKind::Star => {
                self.advance();
                return Ok(Expr::Sna(Sna::P, Address::Direct(self.parameter()?)));
            }
            TokenKind::Mark('(') => {
                self.advance();
                let inner = self.expression()?;
                return self.expect(')').map(|()| Expr::Group(Box::new(inner)));
            }
            _ => return Err(self.wanted(message!("syntax-a-value"))),
        };
        self.advance();
        Ok(factor)
    }

    fn number(&self) -> Parsed<f64> {
        let Range { start, end } = self.token.span;
        let glued = super::characters::leading_word(&self.text[end..]);
        if !glued.is_empty() {
            let span = start..end + glued.len();
            return Err(SyntaxError { message: message!("syntax-bad-name", name = &self.text[span.clone()]), span });
        }
        let number = self.spelling().parse().ok().filter(|number: &f64| number.is_finite());
        number.ok_or_else(|| self.fault(message!("syntax-number-too-large", number = self.spelling())))
    }

    fn word(&mut self) -> Parsed<Expr> {
        let word_span = self.token.span.clone();
        let name = self.name()?;
        let touching = self.token.span.start == self.read_to;
        let (sna, address) = match Sna::from_word(&name) {
            Some(sna) if sna.entity().is_none() => return Ok(Expr::Attribute(sna)),
            Some(sna) if self.take('$') => (sna, Address::Direct(self.identifier()?)),
            Some(sna) if touching && self.token.kind == TokenKind::Star && !self.locals.contains(&name) => {
                self.advance();
                (sna, Address::Indirect(self.parameter()?))
            }
            _ => match Sna::numbered(&name) {
                Some((sna, digits)) => (sna, Address::Direct(entity_number(digits, word_span.clone())?)),
                None if self.token.kind == TokenKind::Mark('$') => {
                    return Err(SyntaxError { message: message!("syntax-unknown-sna", name = name), span: word_span });
                }
                None if self.take('(') => return Ok(Expr::Call(name, self.list(')', Self::expression)?)),
                None if self.take('[') => return Ok(Expr::Cell(name, self.list(']', Self::expression)?)),
                None => return Ok(Expr::Name(name)),
            },
        };
        if sna != Sna::Mx {
            return Ok(Expr::Sna(sna, address));
        }
        self.expect('(')?;
        let row = self.expression()?;
        self.expect(',')?;
        let column = self.expression()?;
        self.expect(')').map(|()| Expr::MatrixSna(address, Box::new([row, column])))
    }

    fn identifier(&mut self) -> Parsed<Identifier> {
        if self.token.kind != TokenKind::Number {
            return self.name().map(Identifier::Name);
        }
        self.number()?;
        let number = entity_number(self.spelling(), self.token.span.clone())?;
        self.advance();
        Ok(number)
    }

    /// What follows the star of indirection: `3`, `Kind`, `$Kind`, `P3` or `P$Kind`.
    fn parameter(&mut self) -> Parsed<Identifier> {
        let span = self.token.span.clone();
        if self.take('$') {
            return self.identifier();
        }
        match self.identifier()? {
            Identifier::Name(name) if name == "P" && self.take('$') => self.identifier(),
            Identifier::Name(name) => match Sna::numbered(&name) {
                Some((Sna::P, digits)) => entity_number(digits, span),
                _ => Ok(Identifier::Name(name)),
            },
            number => Ok(number),
        }
    }
}

fn entity_number(digits: &str, span: Range<usize>) -> Parsed<Identifier> {
    let number = digits.parse().ok().filter(|number| *number >= 1).map(Identifier::Number);
    number.ok_or_else(|| SyntaxError { message: message!("syntax-bad-entity-number", number = digits), span })
}

/// Higher binds tighter.
fn power(operator: BinaryOperator) -> u8 {
    use BinaryOperator::*;
    match operator {
        Or => 1,
        And => 2,
        Equal | NotEqual => 3,
        Greater | GreaterOrEqual | Less | LessOrEqual => 4,
        Add | Subtract => 5,
        Remainder => 6,
        Multiply | Divide | IntegerDivide => 7,
        Power => NOT_POWER + 1,
    }
}

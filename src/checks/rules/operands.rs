//! Operands that are legal but seldom mean what was meant.

use crate::checks::survey::{Line, Survey};
use crate::checks::{Fix, Problem};
use crate::diagnostic::Field;
use crate::language::{BlockKind, Sna, TransferMode};
use crate::message;
use crate::syntax::{Address, BinaryOperator, Expr};

pub(super) fn check(survey: &Survey<'_>, problems: &mut Vec<Problem>) {
    for block in 0..survey.block_count() {
        let line = survey.line(block);
        problems.extend(match (survey.block(block).kind, survey.block(block).transfer_mode()) {
            (BlockKind::Generate | BlockKind::Advance, _) => spread_above_mean(survey, line),
            (BlockKind::Unlink, _) => unlink_by_value(line),
            (_, Some(TransferMode::Fractional)) => {
                share_of_one(line).or_else(|| decimal_comma(line)).or_else(|| label_as_share(survey, line))
            }
            _ => None,
        });
    }
    for line in survey.listing.lines() {
        problems.extend(grouped_digits(line));
        for (index, _, operand) in line.operands() {
            let mut form = None;
            operand.walk(&mut |part| form = form.or(doubtful_form(part)));
            problems.extend(form.map(|(written, read)| {
                Problem::warning(
                    message!("check-precedence", written = written, read = read),
                    line.id,
                    Field::Operand(index),
                )
            }));
        }
    }
}

fn spread_above_mean<'a>(survey: &Survey<'a>, line: &'a Line<'a>) -> Option<Problem> {
    let (spread, mean) = (survey.constant_operand(line, 1)?, survey.constant_operand(line, 0)?);
    (spread > mean).then(|| {
        let fix = line.has(0).then(|| Fix::set_operand(line.id, 1, line.text(0)));
        let message = message!("check-spread-above-mean", spread = spread, mean = mean);
        Problem::warning(message, line.id, Field::Operand(1)).fixed_by(fix)
    })
}

fn unlink_by_value(line: &Line<'_>) -> Option<Problem> {
    let Expr::Sna(Sna::P, Address::Direct(_)) = line.operand(3)? else { return None };
    let parameter = line.text(3).get(1..)?.trim_start_matches('$');
    let message = message!("check-unlink-by-value", text = line.text(3), name = parameter);
    Some(Problem::warning(message, line.id, Field::Operand(3)).fixed_by(Fix::set_operand(line.id, 3, parameter)))
}

fn share_of_one(line: &Line<'_>) -> Option<Problem> {
    (line.operand(0)? == &Expr::Number(1.0)).then(|| {
        Problem::warning(message!("check-share-of-one"), line.id, Field::Operand(0))
            .fixed_by(Fix::set_operand(line.id, 0, "1000"))
    })
}

/// `TRANSFER 0,3,Out` sends everybody to block 3.
fn decimal_comma(line: &Line<'_>) -> Option<Problem> {
    let is_meant = line.text(0) == "0" && line.has(2) && matches!(line.operand(1)?, Expr::Number(_));
    is_meant.then(|| {
        let message = message!("check-decimal-comma", digits = line.text(1));
        Problem::warning(message, line.id, Field::Operand(0))
    })
}

/// `START 10 000` is `START 10` with a remark, and `ADVANCE 10 000` is `ADVANCE 10,000`.
fn grouped_digits(line: &Line<'_>) -> Option<Problem> {
    let last = line.statement.operands()?.len().checked_sub(1)?;
    let (operand, rest) = match line.text(last) {
        "000" => (last.checked_sub(1)?, "000"),
        _ => (last, line.statement.comment.as_deref()?.split(';').next()?),
    };
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let first = line.text(operand);
    let are_groups = !rest.is_empty() && rest.split_whitespace().all(|group| group.len() == 3 && is_digits(group));
    (are_groups && (1..=3).contains(&first.len()) && is_digits(first)).then(|| {
        let message =
            message!("check-grouped-digits", read = first, meant = format!("{first}{}", rest.replace(' ', "")));
        Problem::warning(message, line.id, Field::Operand(operand))
    })
}

/// `TRANSFER Next,Out` takes the number of block Next for a share in thousandths.
fn label_as_share(survey: &Survey<'_>, line: &Line<'_>) -> Option<Problem> {
    let Expr::Name(name) = line.operand(0)? else { return None };
    survey.flow.labelled(name)?;
    Some(Problem::warning(message!("check-label-as-share", name = line.text(0)), line.id, Field::Operand(0)))
}

/// The forms whose grouping in GPSS World is not known for certain, each with the way that it is read here.
fn doubtful_form(expression: &Expr) -> Option<(&'static str, &'static str)> {
    use BinaryOperator::{Divide, IntegerDivide, Multiply, Power, Remainder};
    match (expression, expression.parts()) {
        (Expr::Binary(Power, _), [Expr::Negate(_) | Expr::Number(..0.0), _]) => Some(("-a^b", "(-a)^b")),
        (Expr::Binary(Power, _), [_, Expr::Binary(Power, _)]) => Some(("a^b^c", "a^(b^c)")),
        (Expr::Binary(Remainder, _), [_, Expr::Binary(Multiply | Divide | IntegerDivide, _)]) => {
            Some(("a@b#c", "a@(b#c)"))
        }
        _ => None,
    }
}

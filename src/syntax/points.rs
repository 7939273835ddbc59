//! The points of a FUNCTION, as people lay them out.

use super::characters::{retyped, split_comment};
use super::head::read_head;
use super::line::add_comment;
use super::operands::{at_top_level, split_outside_parentheses, standard_form};
use super::{FunctionPoint, Statement};

/// `continues` tells that the line before stopped in the middle of a point.
pub(super) fn looks_like_points(code: &str, continues: bool) -> bool {
    let first = code.split(',').next().unwrap_or_default().trim();
    let opens_with_value = !first.contains(char::is_whitespace) || first.contains('/');
    (continues || code.contains(',')) && opens_with_value && read_head(code).is_none()
}

/// A line's points with a slash wherever only a blank parts two of them, and the remark that follows them.
pub(super) fn split_points(code: &str) -> (String, &str) {
    let (mut points, mut copied) = (String::new(), 0);
    let last_slash = code.rfind('/').unwrap_or(0);
    let ends_value = |c: char| c.is_alphanumeric() || matches!(c, ')' | '_' | '.');
    for (at, _) in at_top_level(code).filter(|&(at, c)| c.is_whitespace() && code[..at].ends_with(ends_value)) {
        let rest = code[at..].trim_start();
        if rest.starts_with(char::is_alphabetic) && at > last_slash {
            return (points + &code[copied..at], rest);
        }
        if rest.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            points.extend([&code[copied..at], "/"]);
            copied = at;
        }
    }
    (points + &code[copied..], "")
}

/// Older textbooks leave out the x of a list function, which can only be the point's place.
pub(super) fn parse_points(data: &str, is_list: bool) -> Vec<FunctionPoint> {
    let pairs = split_outside_parentheses(data, '/').into_iter().filter(|pair| !pair.is_empty());
    let point = |(index, pair): (usize, &str)| {
        let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
        let x = if x.is_empty() && is_list { (index + 1).to_string() } else { x.trim().to_owned() };
        FunctionPoint { x, y: standard_form(y.trim(), None).into_owned() }
    };
    pairs.enumerate().map(point).collect()
}

/// Copying can join the first line of points to the heading, where they pass for a remark. They are taken as points
/// only if they make up exactly the number announced, with the `data` of the lines below.
pub(super) fn take_heading_points(statement: &mut Statement, heading: &str, data: &str, is_list: bool) -> Option<()> {
    let comment = statement.comment.clone()?;
    let (first, more) = comment.split_once("; ").unwrap_or((&comment, ""));
    let command = statement.command_mut()?;
    let announced: usize = command.operands.get(1).get(1..)?.parse().ok()?;
    let is_remark = retyped(split_comment(heading).0).trim_end().ends_with(first);
    if command.points.len() >= announced || !is_remark || !looks_like_points(first, false) {
        return None;
    }
    let (joined, remark) = split_points(first);
    command.points = Some(parse_points(&(joined + data), is_list)).filter(|points| points.len() == announced)?;
    statement.comment = None;
    [remark, more].into_iter().for_each(|text| add_comment(statement, text));
    Some(())
}

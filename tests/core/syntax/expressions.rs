//! The shape of expressions, and their limits.

use gpss_canvas::i18n::Locale;
use gpss_canvas::language::Sna;
use gpss_canvas::syntax::{Address, Expr, Identifier, MOST_NESTING, MOST_OPERATORS, parse_expression, parse_procedure};

fn without_groups(text: &str) -> String {
    fn shape(expression: &Expr) -> String {
        match expression.ungrouped() {
            Expr::Binary(operator, pair) => format!("{operator:?}[{}, {}]", shape(&pair[0]), shape(&pair[1])),
            Expr::Not(inner) => format!("Not[{}]", shape(inner)),
            other => format!("{other:?}"),
        }
    }
    shape(&parse_expression(text).unwrap())
}

#[test]
fn operators_bind_as_the_table_of_precedence_says() {
    for (bare, grouped) in [
        ("1+2#3", "1+(2#3)"),
        ("1-2-3", "(1-2)-3"),
        ("2^3^2", "2^(3^2)"),
        ("-2^2", "(-2)^2"),
        ("7@2#3", "7@(2#3)"),
        ("1+7@2", "1+(7@2)"),
        ("1<2=3>4", "(1<2)=(3>4)"),
        ("Q1'GE'5'AND'F1'OR'0", "((Q1>=5)&F1)|0"),
        ("not 2^3 # 4", "(~(2^3))#4"),
        ("PR*2*P1*3", "((PR#2)#P1)#3"),
    ] {
        assert_eq!(without_groups(bare), without_groups(grouped), "{bare}");
    }
}

#[test]
fn entities_are_addressed_in_every_form() {
    let name = || Identifier::Name("KIND".to_owned());
    for (text, sna, address) in [
        ("q3", Sna::Q, Address::Direct(Identifier::Number(3))),
        ("QA$Kind", Sna::Qa, Address::Direct(name())),
        ("Q*3", Sna::Q, Address::Indirect(Identifier::Number(3))),
        ("Q*P3", Sna::Q, Address::Indirect(Identifier::Number(3))),
        ("FN*$Kind", Sna::Fn, Address::Indirect(name())),
        ("X*P$Kind", Sna::X, Address::Indirect(name())),
        ("*Kind", Sna::P, Address::Direct(name())),
    ] {
        assert_eq!(parse_expression(text), Ok(Expr::Sna(sna, address)), "{text}");
    }
    for name in ["A2", "A11", "L1", "M1BL", "P1_", "SS1", "QQ"] {
        assert_eq!(parse_expression(name), Ok(Expr::Name(name.to_owned())));
    }
}

#[test]
fn faults_name_their_place_and_cause() {
    for (text, culprit, words) in [
        ("(1+", "+", "ends where a number"),
        ("KAСCA", "С", "U+0421"),
        ("КАССA", "A", "U+0041"),
        ("QQ$Line", "QQ", "no SNA class"),
        ("5min", "5min", "cannot be a name"),
        ("1E999", "1E999", "too large"),
        ("P0", "P0", "from 1"),
        ("\"open", "\"open", "closing quote"),
    ] {
        let fault = parse_expression(text).unwrap_err();
        assert_eq!(&text[fault.span], culprit);
        assert!(Locale::English.text(&fault.message).contains(words), "{text}");
    }
}

#[test]
fn nesting_and_length_are_limited() {
    let key = |text: String| parse_expression(&text).map(drop).map_err(|fault| fault.message.key.into_owned());
    let nested = |depth: usize| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(key(nested(MOST_NESTING - 1)), Ok(()));
    assert_eq!(key("1+".repeat(MOST_OPERATORS) + "1"), Ok(()));
    assert_eq!(key("1+".repeat(100_000) + "1"), Err("syntax-too-long".to_owned()));
    for opening in ["(", "-", "~", "Abs(", "2^"] {
        assert_eq!(key(opening.repeat(100_000)), Err("syntax-too-deep".to_owned()), "{opening}");
    }
    let procedure = format!("PROCEDURE Deep() {}", "BEGIN ".repeat(100_000));
    assert_eq!(parse_procedure(&procedure).unwrap_err().message.key, "syntax-too-deep");
}

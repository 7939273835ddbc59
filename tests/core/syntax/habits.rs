//! Listings as people really type and paste them.

use gpss_canvas::language::BlockKind;
use gpss_canvas::syntax::{
    Block, Body, Highlight, PlusAction, highlight, parse_expression, parse_listing, parse_procedure, parse_statement,
};

use super::tidied;

#[test]
fn plain_habits_give_the_clean_statement() {
    for (typed, clean) in [
        ("010 Again\tseize\tDesk;take it", "Again SEIZE Desk ; take it"),
        ("10.5 Again: Seize Desk", "Again SEIZE Desk"),
        ("generate(uniform(1,2,9))", "GENERATE (uniform(1,2,9))"),
        ("TRANSFER,Next", "TRANSFER ,Next"),
        ("TRANSFER Next", "TRANSFER ,Next"),
        ("GENERATE 10 , 5,,", "GENERATE 10,5"),
        ("GENERATE 10 5", "GENERATE 10,5"),
        ("ASSIGN Kind 3", "ASSIGN Kind,3"),
        ("SAVEVALUE Total + ,1", "SAVEVALUE Total+,1"),
        ("SAVEVALUE Total+ 1", "SAVEVALUE Total+,1"),
        ("ADVANCE Exponential(1, 0, 5)", "ADVANCE (Exponential(1, 0, 5))"),
        ("ADVANCE Exponential (1,0,5)", "ADVANCE (Exponential (1,0,5))"),
        ("ADVANCE P1 + 5", "ADVANCE (P1 + 5)"),
        ("ADVANCE (2*X$A*P*3)", "ADVANCE (2#X$A#P*3)"),
        ("Cost VARIABLE 2 * Q1 + 1 per hour", "Cost VARIABLE 2 # Q1 + 1 ; per hour"),
        ("ADVANCE Mean service time", "ADVANCE Mean ; service time"),
        ("ADVANCE 10 minutes", "ADVANCE 10 ; minutes"),
        ("ADVANCE 10,5 обслуживание клиента", "ADVANCE 10,5 ; обслуживание клиента"),
        ("ADVANCE 10 - service time", "ADVANCE 10 ; - service time"),
        ("SEIZE Desk * take it", "SEIZE Desk ; * take it"),
        ("TERMINATE customer leaves", "TERMINATE ; customer leaves"),
        ("TERMINATE выход", "TERMINATE ; выход"),
        ("TERMINATE 1 done; really", "TERMINATE 1 ; done; really"),
        ("Test ‘LE’ P7,R$SKLAD,SKLAD1", "TEST LE P7,R$SKLAD,SKLAD1"),
        ("TEST >= Q1,5", "TEST GE Q1,5"),
        ("TEST E(Q1+Q2),0", "TEST E (Q1+Q2),0"),
        ("UNLINK G,Next,1", "UNLINK G,Next,1"),
        ("UNLINK g Line,Next,1,2,3", "UNLINK G Line,Next,1,2,3"),
        ("\u{feff}GENE\u{ad}RATE\u{a0}„,1", "GENERATE ,,,1"),
        ("ASSIGN 1–,(2×3)", "ASSIGN 1-,(2#3)"),
        ("LINK Line,ﬁfo", "LINK Line,fifo"),
        ("OPEN (“a;b – c.txt”) ; “file”", "OPEN (\"a;b – c.txt\") ; “file”"),
        ("Exit TERMINATE", "Exit TERMINATE"),
        ("Table TABLE M1,5,5,9", "Table TABLE M1,5,5,9"),
        ("TABULATE Table", "TABULATE Table"),
        ("ENTER Storage,2", "ENTER Storage,2"),
        ("TERMINATE,1", "TERMINATE 1"),
        ("ENTER,Pool,2", "ENTER Pool,2"),
        ("GENERATE,,,1", "GENERATE ,,,1"),
        ("SAVEVALUE Total -2", "SAVEVALUE Total,-2"),
        ("ADVANCE P1 + Extra", "ADVANCE (P1 + Extra)"),
        ("INITIAL MX$Grid (1,2),4", "INITIAL MX$Grid (1,2),4"),
        ("SEIZE Desk Seize Desk", "SEIZE Desk ; Seize Desk"),
        ("SEIZE Desk SEIZE THE DESK", "SEIZE Desk ; SEIZE THE DESK"),
    ] {
        assert_eq!(tidied(typed), clean, "{typed}");
    }
}

#[test]
fn a_verb_is_a_label_only_before_a_whole_statement() {
    for (typed, label, verb) in [
        ("ENTER Buffer", None, "ENTER"),
        ("LEAVE Buffer free a place", None, "LEAVE"),
        ("ENTER Buffer 2", None, "ENTER"),
        ("QUEUE Queue wait here", None, "QUEUE"),
        ("TABULATE Table время", None, "TABULATE"),
        ("SEIZE Stop now", None, "SEIZE"),
        ("Leave TERMINATE", Some("Leave"), "TERMINATE"),
        ("Queue QUEUE Line", Some("Queue"), "QUEUE"),
        ("Enter TEST E P1,1", Some("Enter"), "TEST"),
        ("Gate GATE NU Desk", Some("Gate"), "GATE"),
        ("Buffer STORAGE 5", Some("Buffer"), "STORAGE"),
        ("Matrix MATRIX ,2,2", Some("Matrix"), "MATRIX"),
        ("Enter: BUFFER", Some("Enter"), "BUFFER"),
    ] {
        let statement = parse_statement(typed);
        assert_eq!((statement.label.as_deref(), statement.verb()), (label, Some(verb)), "{typed}");
    }
}

#[test]
fn a_word_after_a_blank_is_an_operand_only_if_the_model_has_that_name() {
    assert_eq!(tidied("TEST E P1,5 Away\nAway TERMINATE"), "TEST E P1,5,Away\nAway TERMINATE");
    assert_eq!(tidied("TEST E P1,5 wait"), "TEST E P1,5 ; wait");
    assert_eq!(tidied("Till STORAGE 1\nADVANCE 5 Till works"), "Till STORAGE 1\nADVANCE 5 ; Till works");
}

#[test]
fn what_is_ambiguous_or_wrong_is_kept_with_its_cause() {
    for (typed, cause) in [
        ("GENERATE 480 8 hours", "syntax-operand-or-remark"),
        ("ADVANCE 5 * 2 minutes", "syntax-operand-or-remark"),
        ("ADVANCE 10+-5", "syntax-plus-minus"),
        ("GENERATE 10 ± 5", "syntax-plus-minus"),
        ("SEIZE Desk ADVANCE 5", "syntax-two-statements"),
        ("GENERATE 10 QUEUE Line SEIZE Desk", "syntax-two-statements"),
        ("TERMINATE 1 START 100", "syntax-two-statements"),
        ("GATE_NU Desk", "syntax-misspelt-verb"),
        ("Again SIEZE Desk", "syntax-misspelt-verb"),
        ("GENЕRATE 5", "syntax-foreign-letter"),
        ("Лабораторная работа", "syntax-no-verb"),
        ("5", "syntax-no-verb"),
    ] {
        let Body::Unparsed { text, fault } = parse_statement(typed).body else { panic!("{typed} was accepted") };
        assert_eq!((text.as_str(), &*fault.message.key), (typed, cause));
    }
}

#[test]
fn a_decimal_comma_is_named() {
    for text in ["0,5", "(2#0,5)"] {
        assert_eq!(parse_expression(text).unwrap_err().message.key, "syntax-decimal-comma");
    }
}

#[test]
fn function_points_are_gathered_from_any_number_of_lines() {
    let typed = "Work FUNCTION RN1,C4\r\n\r\n  0, 0 / .5,(6/2)/ ; half\r\n/.9,\r\n4\r\n020 1,Top\r\n\r\nGENERATE 5,1";
    assert_eq!(tidied(typed), "Work FUNCTION RN1,C4 ; half\n0,0/.5,(6/2)/.9,4/1,Top\n\nGENERATE 5,1");
    assert_eq!(
        tidied("Work FUNCTION RN1,D3\n.2,1 .5,2\t1,3 in hours"),
        "Work FUNCTION RN1,D3 ; in hours\n.2,1/.5,2/1,3"
    );
    assert_eq!(tidied("Way FUNCTION P1,L3\n,5/,6\n,Out"), "Way FUNCTION P1,L3\n1,5/2,6/3,Out");
}

#[test]
fn points_on_the_heading_line_are_read_if_they_make_up_the_number() {
    for (typed, clean) in [
        ("F FUNCTION RN1,D2 .5,1/1,2", "F FUNCTION RN1,D2\n.5,1/1,2"),
        ("F FUNCTION P1,C3 -1,0/.5,1 hours ; work\n1,2", "F FUNCTION P1,C3 ; hours; work\n-1,0/.5,1/1,2"),
        ("F FUNCTION RN1,D1 0,5 of them\n1,2", "F FUNCTION RN1,D1 ; 0,5 of them\n1,2"),
        ("F FUNCTION RN1,D3 .5,1/1,2", "F FUNCTION RN1,D3 ; .5,1/1,2"),
        ("F FUNCTION RN1,D2 ; .5,1\n1,2", "F FUNCTION RN1,D2 ; .5,1\n1,2"),
    ] {
        assert_eq!(tidied(typed), clean);
    }
}

#[test]
fn every_kind_of_line_end_is_one_line_end() {
    for end in ["\n", "\r\n", "\r", "\r\r\n", "\u{b}", "\u{2028}"] {
        assert_eq!(tidied(&["BUFFER", "MARK", ""].join(end)), "BUFFER\nMARK", "{end:?}");
    }
}

#[test]
fn a_procedure_ends_where_its_statement_does() {
    let procedure = "PROCEDURE Twice(n) BEGIN\n; a remark\n  /* END; */ IF (n>0) THEN RETURN n*2; ; more\n* or\n  ELSE RETURN 0;; none\nEND;";
    let statements = parse_listing(&format!("{procedure} twice\nGENERATE 5"));
    assert_eq!(statements[0].0.body, Body::Procedure(procedure.to_owned()));
    assert_eq!(statements[0].0.comment.as_deref(), Some("twice"));
    assert_eq!(statements[1].0.verb(), Some("GENERATE"));
    assert_eq!(parse_procedure(procedure).unwrap().arguments, ["N"]);
}

#[test]
fn spare_semicolons_on_one_line_hide_no_statement() {
    let text = format!("PROCEDURE Idle() BEGIN {} RETURN 1; \nEND;", "BEGIN ; END; ".repeat(20_000));
    let PlusAction::Sequence(statements) = parse_procedure(&text).unwrap().body.action else { panic!("no BEGIN") };
    assert_eq!(statements.len(), 20_001);
}

#[test]
fn an_unfinished_procedure_does_not_swallow_the_blocks() {
    let statements = parse_listing("PROCEDURE Half(x) BEGIN\n  RETURN x/\n\nGENERATE 5\nTERMINATE 1");
    let verbs: Vec<_> = statements.iter().filter_map(|(statement, _)| statement.verb()).collect();
    assert_eq!(verbs, ["GENERATE", "TERMINATE"]);
}

#[test]
fn every_starter_reads_as_its_own_block_within_its_operands() {
    assert_eq!(BlockKind::all().count(), 53);
    for kind in BlockKind::all() {
        let block = Block::starter(kind);
        assert_eq!(block.operands_text(), kind.spec().starter);
        assert!(block.operands.len() <= block.operand_specs().len(), "{kind:?}");
        assert_eq!(block.operator.is_some(), kind.spec().needs_operator, "{kind:?}");
    }
}

#[test]
fn highlighting_follows_the_fields() {
    let line = "Ещё test le Q$Line,5 ; да";
    let parts: Vec<_> = highlight(line).into_iter().map(|(span, colour)| (&line[span], colour)).collect();
    use Highlight::*;
    let test = Block(BlockKind::Test);
    assert_eq!(parts, [("Ещё", Label), ("test", test), ("le", Keyword), ("Q", Sna), ("5", Number), ("; да", Comment)]);
}

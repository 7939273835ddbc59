//! What is offered for half-typed text. `‸` marks the cursor.

use gpss_canvas::checks::completion::{Completion, MOST_COMPLETIONS, in_line, in_operand};
use gpss_canvas::diagnostic::Field;
use gpss_canvas::i18n::Locale;
use gpss_canvas::language::{BlockKind, CommandKind, Distribution};
use gpss_canvas::syntax::parse_statement;

use super::document;

const MODEL: &str = "Gap EQU 4 | Pool STORAGE 2 | Late BVARIABLE M1>9 | INITIAL X$Limit,3 | GENERATE Gap | ASSIGN Kind+,1 | \
    QUEUE Line | Serve SEIZE Desk | LINK Row,FIFO | PROCEDURE Cost(Hours) RETURN Hours;";

fn completions(marked: &str) -> (String, Vec<Completion>) {
    let (line, cursor) = (marked.replace('‸', ""), marked.find('‸').unwrap_or(marked.len()));
    let completions = in_line(&document(MODEL), &line, cursor);
    for (completion, locale) in completions.iter().flat_map(|completion| Locale::ALL.map(|locale| (completion, locale)))
    {
        assert!(locale.has(&completion.detail.key), "{completion:?}");
    }
    (line, completions)
}

fn offered(marked: &str) -> Vec<String> {
    completions(marked).1.into_iter().map(|completion| completion.text).collect()
}

fn completed(marked: &str) -> String {
    let (mut line, completions) = completions(marked);
    line.replace_range(completions[0].range.clone(), &completions[0].text);
    line
}

#[test]
fn verbs_complete_with_or_without_a_label() {
    assert_eq!(offered("adv"), ["ADVANCE"]);
    assert_eq!(completed("020 Next sei"), "020 Next SEIZE");
    assert_eq!(offered("Yard stor"), ["STORAGE"]);
}

#[test]
fn an_operand_offers_the_names_of_its_own_kind() {
    assert_eq!(offered("RELEASE "), ["Desk"]);
    assert_eq!(offered("ENTER "), ["Pool"]);
    assert_eq!(offered("UNLINK Row,"), ["Serve"]);
    assert_eq!(offered("UNLINK Row,Serve,1,"), ["BACK", "Kind", "BV$Late"]);
    assert_eq!(offered("GATE SNF "), ["Pool"]);
    assert_eq!(offered("TRANSFER P,"), ["Kind"]);
    assert_eq!(offered("TEST L (Cost(1,2)),3,"), ["Serve"]);
    assert_eq!(offered("INITIAL "), ["X$Limit"]);
    assert_eq!(offered("SEIZE p$"), ["P$Kind"]);
}

#[test]
fn operators_and_keywords_complete() {
    assert_eq!(offered("TEST g"), ["G", "GE"]);
    assert_eq!(offered("LOGIC "), ["S", "R", "I"]);
    assert_eq!(offered("LINK Row,")[..3], ["FIFO", "LIFO", "PR"]);
    assert_eq!(completed("TRANSFER bo"), "TRANSFER BOTH");
    assert!(offered("SELECT MIN 1,1,3,,q").contains(&"QA".to_owned()));
}

#[test]
fn snas_are_found_by_class_or_by_name() {
    assert_eq!(offered("TEST L qt"), ["QT$Line"]);
    assert_eq!(offered("TEST L q")[..2], ["Q$Line", "QA$Line"]);
    assert_eq!(offered("TEST L lin"), ["Q$Line"]);
    assert_eq!(completed("TEST L q$l‸xx,5"), "TEST L Q$Line,5");
    assert_eq!(completed("ADVANCE (2#X*k"), "ADVANCE (2#X*Kind");
    assert_eq!(completed("SHOW ac"), "SHOW AC1");
}

#[test]
fn a_call_gets_parentheses_only_where_it_needs_them() {
    assert_eq!(completed("ADVANCE expo"), "ADVANCE (Exponential(1,0,10))");
    assert_eq!(completed("ADVANCE (2+expo‸)"), "ADVANCE (2+Exponential(1,0,10))");
    assert_eq!(completed("CONDUCT "), "CONDUCT Cost(Hours)");
    let detail = Locale::English.text(&completions("ADVANCE tria").1[0].detail);
    assert!(detail.starts_with("Triangular(stream, min, max, mode)"), "{detail}");
}

#[test]
fn a_completed_distribution_runs_as_it_stands() {
    for law in Distribution::all() {
        let block = completed(&format!("SAVEVALUE 1,{}", law.word()));
        crate::engine::running::run(&format!("GENERATE 1 | {block} | TERMINATE 1 | START 3"));
    }
}

#[test]
fn nothing_is_offered_where_it_would_be_in_the_way() {
    for marked in
        ["SEIZE Desk", "ADVANCE 5", "ADVANCE 5.", "ADVANCE 5 ; the ga", "* adv", "WRITE (\"ga", "TERMINATE 1,"]
    {
        assert_eq!(offered(marked), [""; 0], "{marked}");
    }
}

#[test]
fn every_field_of_every_statement_takes_any_cursor() {
    let model = document(MODEL);
    for verb in BlockKind::all().map(BlockKind::word).chain(CommandKind::all().map(CommandKind::word)) {
        let statement = parse_statement(verb);
        let fields = (0..=statement.operand_specs().len()).map(Field::Operand).chain([Field::Operator]);
        for (field, cursor) in fields.flat_map(|field| [0, 1, 9].map(|cursor| (field, cursor))) {
            let completions = in_operand(&model, &statement, field, "я", cursor);
            assert!(completions.len() <= MOST_COMPLETIONS);
            assert!(completions.iter().all(|found| found.range == (0..2) && Locale::Russian.has(&found.detail.key)));
        }
    }
}

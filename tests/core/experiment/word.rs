//! The hand-in document, read back.

use docx_rs::{DocumentChild, Table, TableCellContent, TableChild, TableRowChild};
use gpss_canvas::diagnostic::Message;
use gpss_canvas::drawing::Theme;
use gpss_canvas::experiment::{Progress, Surroundings};
use gpss_canvas::formats::word::{self, HandIn, MAX_ROWS, Written};
use gpss_canvas::i18n::Locale;
use gpss_canvas::model::Document;
use gpss_canvas::platform::ModelFolder;

use super::{BANK, DESK, document, plan};

fn write(model: &Document, locale: Locale, progress: &Progress) -> Result<Written, Message> {
    let (folder, mut document) = (ModelFolder::default(), model.clone());
    gpss_canvas::layout::place(&mut document);
    let surroundings = Surroundings::of(&folder);
    word::write(
        &HandIn { document: &document, name: "a<b", locale, theme: &Theme::LIGHT, surroundings, outcome: None },
        progress,
    )
}

/// A line for each paragraph, and for each row of a table with its cells between bars.
fn lines(model: &Document, locale: Locale) -> Vec<String> {
    let docx = docx_rs::read_docx(&write(model, locale, &Progress::default()).unwrap().bytes).unwrap();
    let of_child = |child: &DocumentChild| match child {
        DocumentChild::Paragraph(paragraph) => vec![paragraph.raw_text()],
        DocumentChild::Table(table) => rows(table),
        _ => Vec::new(),
    };
    docx.document.children.iter().flat_map(of_child).collect()
}

fn rows(table: &Table) -> Vec<String> {
    let text = |TableRowChild::TableCell(cell): &TableRowChild| match &cell.children[0] {
        TableCellContent::Paragraph(paragraph) => paragraph.raw_text(),
        other => panic!("{other:?}"),
    };
    table
        .rows
        .iter()
        .map(|TableChild::TableRow(row)| row.cells.iter().map(text).collect::<Vec<_>>().join("|"))
        .collect()
}

#[track_caller]
fn assert_in_order(lines: &[String], parts: &[&str]) {
    let mut rest = lines.iter();
    for part in parts {
        assert!(rest.any(|line| line.contains(part)), "no {part:?} in its place in\n{}", lines.join("\n"));
    }
}

#[test]
fn every_part_comes_from_the_same_model() {
    let mut model = document(&format!(
        "Stay TABLE M1,0,1,8\n{}",
        DESK.replace(" SEIZE", " QUEUE Hall\n SEIZE").replace(" TERM", " DEPART Hall\n TABULATE Stay\n TERM")
    ));
    model.experiment = plan(&[("Service", "1,2")], &["AC1"]);
    let parts = [
        "Figure 1. Block diagram",
        "Desk|facility||3, 5",
        "Service|",
        "ADVANCE",
        "0.000|34.000|8|1|0",
        // Busy for 12 of 34.
        "DESK|3|0.353|4.000",
        "Figure 2. Histogram of STAY",
        "Figure 3. Lengths of queues",
        "1|2|31 ± 0",
        "2|2|32 ± 0",
        "Figure 4. AC1",
        "Analysis of variance of AC1",
    ];
    assert_in_order(&lines(&model, Locale::English), &parts);
}

#[test]
fn it_is_in_the_language_of_the_interface() {
    let parts = ["Имитационная модель", "Рисунок 1 — Блок-схема", "Листинг", "Отчёт", "Гистограмма WAITS", "Графики"];
    assert_in_order(&lines(&document(BANK), Locale::Russian), &parts);
}

#[test]
fn users_text_stays_text() {
    let comment = "=1+1 <w:br/> & \"Касса\" 'x' ]]>";
    let model = document(&DESK.replace("EQU 4", &format!("EQU 4 ; {comment}\u{1}\u{ffff}")));
    assert_in_order(&lines(&model, Locale::English), &["“a<b”", &format!("|{comment}"), &format!("; {comment}")]);
}

#[test]
fn every_report_of_a_run_is_there_and_long_tables_are_cut() {
    let listing = " GENERATE 1\n SAVEVALUE XN1,1\n TERMINATE 1\n START 2\n RESET\n START 1200\n";
    let cut = format!("Only the first {MAX_ROWS} of 1202 rows");
    assert_in_order(
        &lines(&document(listing), Locale::English),
        &["Report 1", "0.000|2.000", "Report 2", "2.000|1202.000", &cut],
    );
}

#[test]
fn a_model_that_cannot_run_gets_a_document_that_says_why() {
    let model = document(&DESK.replace("EQU 4", "EQU -4"));
    assert_in_order(&lines(&model, Locale::English), &["Block diagram", "SEIZE", "The document has no report."]);
    assert_eq!(write(&Document::default(), Locale::English, &Progress::default()).unwrap().omissions.len(), 1);
}

#[test]
fn a_cancelled_document_is_not_made() {
    let progress = Progress::default();
    progress.cancel();
    assert!(write(&document(DESK), Locale::English, &progress).is_err());
}

#[test]
fn only_the_last_twelve_reports_are_kept_and_that_is_said() {
    let lines = lines(&document(&format!("GENERATE 1 | TERMINATE 1{}", " | START 1".repeat(13))), Locale::English);
    assert_in_order(&lines, &["Only the last 12 reports", "Report 2", "0.000|2.000", "Report 13", "0.000|13.000"]);
    assert!(!lines.contains(&"Report 1".to_owned()));
}

#[test]
fn histograms_plots_and_events_chains_that_are_cut_say_so() {
    let tables: String = (1..=25).map(|number| format!("Time{number} TABLE M1,0,1,2 | ")).collect();
    let entries: String = (1..=25).map(|number| format!("TABULATE Time{number} | ")).collect();
    // Transacts 1 to 40 join a queue each, and are still on the future events chain at time 40.5.
    let blocks =
        format!("GENERATE 1,,,40 | QUEUE N1 | {entries}ADVANCE 99 | TERMINATE | GENERATE ,,40.5,1 | TERMINATE 1");
    let lines = lines(&document(&format!("{tables}{blocks} | START 1,,,1")), Locale::English);
    let cuts = ["first 30 of 40 rows", "Histogram of TIME24", "first 24 of 25 histograms", "Only 4 of the 40 queues"];
    assert_in_order(&lines, &cuts);
    assert!(!lines.iter().any(|line| line.contains("Histogram of TIME25")));
}

#[test]
fn the_problems_of_an_experiment_are_cut_and_that_is_said() {
    let mut model = document(DESK);
    // No service can take a negative time.
    model.experiment = plan(&[("Service", &format!("-{}..-1", MAX_ROWS + 1))], &["AC1"]);
    let cut = format!("Only the first {MAX_ROWS} of {} problems", MAX_ROWS + 1);
    assert_in_order(&lines(&model, Locale::English), &[&cut]);
}

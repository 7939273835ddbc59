//! The inspector, the tables of definitions and the list of problems.

use egui::Key;
use gpss_canvas::language::BlockKind;
use gpss_canvas::tr;
use gpss_canvas::ui::command::Command;

use super::SHOP;
use crate::driver::Driver;

#[test]
fn the_inspector_names_every_operand_of_every_block() {
    let listing: String = BlockKind::all().map(|kind| format!("{} {}\n", kind.word(), kind.spec().starter)).collect();
    let mut driver = Driver::with_listing(&listing);
    for kind in BlockKind::all().filter(|kind| *kind != BlockKind::Transfer) {
        driver.select_verb(kind.word());
        for spec in driver.document().block(driver.statement_with(kind.word())).unwrap().operand_specs() {
            let name = tr!(driver.app().workspace.locale, spec.name_key());
            assert!(name != spec.name_key() && driver.shows(&name), "{kind:?} lacks {name}");
        }
    }
}

#[test]
fn all_keys_typed_in_a_field_are_one_undo_step() {
    let mut driver = Driver::with_listing(SHOP);
    driver.set_delay("(3 + 4)");
    assert!(driver.has_statement("ADVANCE (3 + 4)"));
    driver.control(Key::Z);
    assert!(driver.has_statement("ADVANCE 8"));
    assert!(!driver.workspace().editor.can_undo());
}

#[test]
fn a_label_is_renamed_in_every_use_but_never_to_a_taken_name() {
    let mut driver = Driver::with_listing(SHOP);
    driver.select_verb("SEIZE");
    driver.fill("Label", "Desk");
    assert!(driver.has_statement("Again SEIZE Desk"));
    driver.type_text("Again");
    assert!(driver.has_statement("DeskAgain SEIZE Desk") && driver.has_statement("TRANSFER .1,,DeskAgain"));
}

#[test]
fn an_entity_is_renamed_in_every_use() {
    let mut driver = Driver::with_listing(SHOP);
    driver.select_verb("RELEASE");
    driver.control(Key::R);
    driver.type_text("Again");
    driver.press(Key::Enter);
    assert!(driver.has_statement("RELEASE Desk"));
    driver.fill("New name", "Till");
    driver.press(Key::Enter);
    assert!(driver.has_statement("Again SEIZE Till") && driver.has_statement("RELEASE Till"));
}

#[test]
fn operators_comments_and_titles_are_set_in_the_inspector() {
    let mut driver = Driver::with_listing("GENERATE 5\nTEST L Q$Line,3\nTERMINATE 1\n");
    driver.select_verb("TEST");
    driver.click("Operator");
    driver.click("GE  greater than or equal to");
    driver.fill("Comment", "wait for a crowd");
    driver.fill("Segment title", "Main flow");
    assert_eq!(driver.statements()[..3], ["* Main flow", "GENERATE 5", "TEST GE Q$Line,3 ; wait for a crowd"]);
}

#[test]
fn definitions_and_the_run_length_are_edited_as_tables() {
    let mut driver = Driver::with_listing("GENERATE 5\nTERMINATE 1\n");
    driver.click("Add a command");
    driver.click("START");
    driver.fill("Termination count", "250");
    driver.click("Definitions");
    driver.click("Add a definition");
    driver.click("STORAGE");
    driver.fill("Capacity", "4");
    driver.fill("Name of the STORAGE", "Clerks");
    assert_eq!(driver.statements(), ["Clerks STORAGE 4", "GENERATE 5", "TERMINATE 1", "START 250"]);
    driver.click("Remove Clerks");
    assert_eq!(driver.statements().len(), 3);
}

fn editing_a_function() -> Driver {
    let mut driver = Driver::with_listing(&format!("Size FUNCTION RN1,D2\n.5,1/1,2\n{SHOP}"));
    driver.click("Definitions");
    driver.click("Edit the points…");
    driver
}

#[test]
fn a_function_takes_columns_pasted_from_a_spreadsheet() {
    let mut driver = editing_a_function();
    for (pasted, points) in [
        ("Доля\tРазмер\r\n0,25\t1\u{a0}200,5\r\n0,5\t2\r\n1\t3\r\n", "0.25,1200.5/0.5,2/1,3"),
        ("7%\t1,200.5\n57%\t4\n100%\t5", "0.07,1200.5/0.57,4/1,5"),
        ("0,1;6\n0,2;7\n1;8", "0.1,6/0.2,7/1,8"),
        ("0,3 6\n0,4 7\n1 8", "0.3,6/0.4,7/1,8"),
        (".2,2/.45,3\n1,4", ".2,2/.45,3/1,4"),
    ] {
        driver.paste(pasted);
        assert_eq!(driver.statements()[..2], ["Size FUNCTION RN1,D3", points]);
    }
    driver.click("y 2");
    driver.paste("1,5\n2,5\n");
    assert_eq!(driver.statements()[1], ".2,2/.45,1.5/1,2.5");
    driver.paste("1\t2\t3\n4\t5\t6\n");
    assert!(driver.shows("Nothing was pasted"));
    assert_eq!(driver.statements()[1], ".2,2/.45,1.5/1,2.5");
}

#[test]
fn a_function_counts_its_points() {
    let mut driver = editing_a_function();
    driver.click("Add a point");
    driver.fill("x 2", "0,75");
    driver.click("Type");
    driver.click("C  continuous");
    assert_eq!(driver.statements()[..2], ["Size FUNCTION RN1,C3", ".5,1/0.75,2/1,2"]);
    driver.click("Remove point 1");
    assert_eq!(driver.statements()[..2], ["Size FUNCTION RN1,C2", "0.75,2/1,2"]);
    driver.control(Key::Z);
    assert_eq!(driver.statements()[0], "Size FUNCTION RN1,C3");
}

#[test]
fn a_procedure_is_checked_as_it_is_typed() {
    let mut driver = Driver::with_listing(SHOP);
    for name in ["Definitions", "Add a definition", "PROCEDURE"] {
        driver.click(name);
    }
    assert!(driver.shows("No problems found."));
    driver.control(Key::A);
    driver.paste("PROCEDURE Twice(Some) BEGIN\n  RETURN (Some # ;\nEND;");
    assert!(driver.shows("Line 2: "));
    driver.control(Key::A);
    driver.paste("PROCEDURE Twice(Some) BEGIN\n  RETURN (Some # 2);\nEND;");
    driver.click("Done");
    driver.set_delay("(Twice(4))");
    assert!(driver.workspace().analysis().compiled.program.is_some());
}

#[test]
fn a_problem_leads_to_its_block_and_is_fixed_with_one_click() {
    let mut driver = Driver::with_listing(&SHOP.replace(",,Again", ",,Agian"));
    driver.command(Command::ShowProblems);
    driver.click("TRANSFER .1,,Agian");
    assert_eq!(driver.app().workspace.editor.selected(), Some(driver.statement_with("TRANSFER")));
    driver.workspace().editor.select([]);
    driver.settle();
    let fix = driver.workspace().problems()[0].fix.clone().unwrap();
    driver.click(&driver.app().workspace.locale.text(&fix.title));
    assert!(driver.has_statement("TRANSFER .1,,Again") && driver.shows("No problems found."));
}

#[test]
fn a_long_name_of_a_definition_gets_a_wider_field() {
    let width = |name: &str| {
        let mut driver = Driver::with_listing(&format!("{name} STORAGE 2"));
        driver.command(Command::ShowDefinitions);
        driver.find(&gpss_canvas::tr!(driver.app().workspace.locale, "ui-name-of", verb = "STORAGE")).rect().width()
    };
    assert!(width("Workers_at_night") > 1.5 * width("Pool"));
}

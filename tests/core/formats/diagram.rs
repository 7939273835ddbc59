//! The `.gpsd` file.

use std::assert_matches;

use gpss_canvas::diagnostic::StatementId;
use gpss_canvas::formats::{self, Kind};
use gpss_canvas::geometry::Point;
use gpss_canvas::language::{BlockKind, Operator};
use gpss_canvas::model::experiment::{Bound, Goal, Objective, Precision, Quantity, Target, WarmUp};
use gpss_canvas::model::{Bookmark, Document};
use gpss_canvas::syntax::{Block, Body, Statement};

use super::{model, refusal};

pub(super) const VERSION_1: &str = include_str!("fixtures/version-1.gpsd");

#[test]
fn format_version_1_opens_whole() {
    let document = model(VERSION_1).document;
    let block = |id| document.block(StatementId(id)).unwrap();
    let statement = |id| document.statement(StatementId(id)).unwrap();
    assert_eq!((document.entries().len(), document.index_of(StatementId(20))), (17, Some(7)));
    assert_eq!(statement(1).comment.as_deref(), Some(r#"кассиры <&> "in quotes" \"#));
    assert_eq!(statement(2).command().unwrap().points[1].y, "5");
    assert_matches!(&statement(3).body, Body::Procedure(text) if text.lines().count() == 3);
    assert_matches!((&statement(4).body, &statement(5).body), (Body::Blank, Body::Comment(_)));
    assert_matches!(&statement(14).body, Body::Unparsed { text, .. } if text == "half a li");
    assert_eq!(*block(6), Block::new(BlockKind::Generate, &["(Twice(2))", "", "", "100"]));
    assert_eq!([block(11).operator, block(12).operator], [Some(Operator::Invert), Some(Operator::Interrupted)]);
    assert!(block(12).unwired && !block(11).unwired);
    assert_eq!([11, 13].map(|id| document.position(StatementId(id))), [Some(Point::new(-240.5, 192.0)), None]);
    assert_eq!(document.bookmarks, [Bookmark { name: "Rush hour".into(), time: 120.5 }]);

    let plan = &document.experiment;
    let number = Target::Number { statement: StatementId(6), operand: 0, nth: 0 };
    let targets: Vec<_> = plan.factors.iter().map(|factor| factor.target.clone()).collect();
    assert_eq!(targets, [Target::Name("Tellers".into()), number, Target::RunLength]);
    assert_eq!((plan.replications, plan.seed, plan.warm_up), (5, 7, Some(WarmUp::Time(40.0))));
    assert_eq!(plan.precision, Some(Precision { percent: 2.5, most_replications: 200 }));
    assert_eq!(plan.objective, Some(Objective { goal: Goal::Least, quantity: Quantity::Factor(0) }));
    let limits: Vec<_> = plan.constraints.iter().map(|constraint| (constraint.bound, constraint.limit)).collect();
    assert_eq!(limits, [(Bound::AtMost, 3.0), (Bound::AtLeast, 500.0)]);
}

#[test]
fn saving_what_was_opened_changes_no_byte() {
    assert_eq!(String::from_utf8(formats::write(&model(VERSION_1).document, Kind::Diagram)).unwrap(), VERSION_1);
}

#[test]
fn a_diagram_that_an_editor_gave_windows_line_ends_is_the_same() {
    assert_eq!(model(format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"))).document, model(VERSION_1).document);
}

#[test]
fn operands_that_no_listing_could_hold_come_back_as_typed() {
    let mut document = Document::default();
    let body = Body::Block(Block::new(BlockKind::Advance, &["(1 + ; \"", "a b,c\0"]));
    document.push(Statement { label: Some("two words".into()), body, comment: Some(String::new()) }, None);
    document.experiment.warm_up = Some(WarmUp::Count(3));
    assert_eq!(model(formats::write(&document, Kind::Diagram)).document, document);
}

#[test]
fn repeated_ids_and_absurd_positions_are_mended() {
    let lines =
        r#"(id: 3, block: "BUFFER", at: (NaN, 0.0)), (id: 3, block: "BUFFER", at: (0.0, 1e30)), (id: 4294967295)"#;
    let document = model(format!("GpssDiagram(version: 1, statements: [{lines}])")).document;
    let entries: Vec<_> = document.entries().iter().map(|entry| (entry.id.0, entry.position)).collect();
    assert_eq!(entries, [(3, None), (4, None), (5, None)]);
}

#[test]
fn damage_is_named_with_its_place() {
    assert!(refusal(VERSION_1.replace("(id: 4),", "(id: 4, colour: 1),")).contains("damaged at line 8"));
    assert!(refusal(VERSION_1.replace("\"LEAVE\"", "\"LAEVE\"")).contains("id 9 has the unknown word “LAEVE”"));
}

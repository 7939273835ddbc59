//! Flow, names and retyping.

use gpss_canvas::diagnostic::{Field, Place};
use gpss_canvas::geometry::Point;
use gpss_canvas::model::edit::{self, Anchor, Piece};
use gpss_canvas::model::{Document, Flow, History, Names, Port, Target};

use super::tidied;

const SHOP: &str = "\
***** Customers *****
*********************
      GENERATE 5
      TEST L Q$Line,3,Away
      QUEUE Line
      ???
      TERMINATE
* Timer
      GENERATE 480
      TERMINATE 1
Away  TRANSFER FN,Route
Route FUNCTION RN1,D2
.5,Away/1,3
";

fn placed(text: &str) -> Document {
    let (mut document, _) = Document::from_text(text);
    for (index, entry) in document.clone().entries().iter().enumerate() {
        document.set_position(entry.id, entry.statement.block().map(|_| Point::new(0.0, index as f32)));
    }
    document
}

fn places(document: &Document) -> Vec<Option<f32>> {
    document.blocks().map(|(entry, _)| entry.position.map(|position| position.y)).collect()
}

#[test]
fn jumps_join_strands_into_titled_segments() {
    let flow = Flow::of(&placed(SHOP));
    let strands: Vec<_> = flow.strands.iter().map(|strand| (strand.blocks.clone(), strand.segment)).collect();
    assert_eq!(strands, [(0..3, 0), (3..4, 1), (4..6, 2), (6..7, 0)]);
    let titles: Vec<_> = flow.segments.iter().map(|segment| segment.title.as_ref().map(|title| &*title.1)).collect();
    assert_eq!(titles, [Some("Customers"), None, Some("Timer")]);
    let exits =
        |block: usize| flow.blocks[block].exits.iter().map(|exit| (exit.port, exit.target.clone())).collect::<Vec<_>>();
    assert_eq!(exits(1), [(Port::Down, Target::Block(2)), (Port::Side(2), Target::Block(6))]);
    assert_eq!(exits(2), [(Port::Down, Target::Unwired)]);
    assert_eq!(exits(6), [(Port::Side(1), Target::Computed(vec![2, 6]))]);
}

#[test]
fn retyping_a_line_letter_by_letter_keeps_every_place() {
    let mut document = placed(SHOP);
    let before = places(&document);
    for line in ["QUEUE Lin", "QUEUE", "QUE", "Q", "", "S", "SEIZ", "SEIZE Desk"] {
        document = document.with_text(&SHOP.replace("QUEUE Line", line)).0;
    }
    assert_eq!(places(&document), before);
    assert!(document.to_text().0.contains("SEIZE     Desk\n          ???"));
}

#[test]
fn inserted_and_moved_lines_leave_the_others_in_place() {
    let document = placed("GENERATE 5\nSEIZE A\nADVANCE 1\nTERMINATE");
    let (edited, _) = document.with_text("GENERATE 5\nMARK\nADVANCE 1\nSEIZE A\nTERMINATE");
    assert_eq!(places(&edited), [Some(0.0), None, Some(2.0), Some(1.0), Some(3.0)]);
}

#[test]
fn renaming_changes_every_use_and_nothing_else() {
    let mut document = placed("Line QUEUE line ; Line\nTEST L (Q$Line+Lines),\"Line\"\nF FUNCTION P1,D1\n1,LINE");
    document.experiment.responses.push("QT$Line".to_owned());
    document.rename("Line", "Hall").unwrap();
    let renamed = "Hall QUEUE Hall ; Line\nTEST L (Q$Hall+Lines),\"Line\"\nF FUNCTION P1,D1\n1,Hall";
    assert_eq!(tidied(&document.to_text().0), renamed);
    assert_eq!(document.experiment.responses, ["QT$Hall"]);
    for refused in ["Lines", "SEIZE", "Q2", "two words"] {
        assert!(document.rename("Hall", refused).is_err(), "{refused}");
    }
}

#[test]
fn fresh_names_are_neither_taken_nor_reserved() {
    let mut names = Names::of(&placed("SEIZE Desk\nSEIZE desk2"));
    assert_eq!(
        ["Till", "Desk", "Desk", "Q", "Queue"].map(|name| names.fresh(name)),
        ["Till", "Desk3", "Desk4", "Q_2", "Queue2"]
    );
}

#[test]
fn a_place_is_found_in_the_text_as_it_was_typed() {
    let text = "* x\r\n010\tE  test e  E , E ; E\r\n";
    let (document, map) = Document::from_text(text);
    let start = |field| map.locate(text, &document, &Place::new(document.entries()[1].id, field)).unwrap().start;
    assert_eq!([Field::Label, Field::Operator, Field::Operand(0), Field::Operand(1)].map(start), [9, 17, 20, 24]);
}

#[test]
fn renaming_spares_words_of_the_language_that_are_spelt_alike() {
    let rest = "Way FUNCTION RN1,D2\n.5,1/1,2\nPROCEDURE Quit() BEGIN Exit(0); RETURN Normal(1,5,1); END;";
    for name in ["D2", "Normal", "Exit", "End", "Return"] {
        let mut document = placed(&format!("{name} TERMINATE\nADVANCE (Normal(1,N${name},1))\n{rest}"));
        document.rename(name, "Out").unwrap();
        assert_eq!(tidied(&document.to_text().0), format!("Out TERMINATE\nADVANCE (Normal(1,N$Out,1))\n{rest}"));
    }
}

#[test]
fn renaming_reaches_the_statements_that_an_experiment_sends() {
    let model = |name: &str| {
        let resize = format!("Text = Catenate(\"{name} STORAGE \",2); DoCommand(Text); DoCommand(\"SHOW SA${name}\");");
        format!("{name} STORAGE 1\nEXPERIMENT Try() BEGIN Open(1,\"Till.txt\"); {resize} DoCommand(\"START 1\"); END;")
    };
    for name in ["Till", "Start"] {
        let mut document = placed(&model(name));
        document.rename(name, "Desks").unwrap();
        assert_eq!(tidied(&document.to_text().0), model("Desks"));
    }
}

#[test]
fn a_pasted_model_that_closes_with_end_adds_no_second_start() {
    let mut document = placed("GENERATE 5\nTERMINATE 1\nSTART 9");
    edit::add(&mut document, Piece::from_text("GENERATE 7\nTERMINATE\nSTART 1\nEND"), Anchor::Loose);
    assert_eq!(tidied(&document.to_text().0), "GENERATE 5\nTERMINATE 1\n\nGENERATE 7\nTERMINATE\n\nSTART 9");
}

#[test]
fn a_computed_destination_shows_its_first_64_targets() {
    let points: Vec<_> = (1..=70).map(|number| format!("{number},{}", number + 1)).collect();
    let listing = format!("Way FUNCTION P1,L70\n{}\nTRANSFER FN,Way\n{}", points.join("/"), "TERMINATE\n".repeat(70));
    assert_eq!(Flow::of(&placed(&listing)).blocks[0].exits[0].target, Target::Computed((1..=64).collect()));
}

#[test]
fn a_large_model_keeps_fewer_steps_to_undo() {
    // Three million statements in all.
    let mut document = Document::from_text(&"\n".repeat(30_000)).0;
    let mut history = History::default();
    (0..101).for_each(|_| history.record(document.clone()));
    assert_eq!(std::iter::from_fn(|| history.undo(&mut document).then_some(())).count(), 100);
}

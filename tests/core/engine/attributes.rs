//! Every SNA, the numbering of names, and the blocks that the other files leave out.

use super::running::{assert_values, run};

/// Three transacts come at 1, 2 and 3 and each holds the server for 4, from 1, 5 and 9. The run ends at 10.
const THREE: &str = "Pool STORAGE 10 | Waits QTABLE Line,0,2,5 | GENERATE 1,,,3 | ENTER Pool,2 | QUEUE Line | \
    LINK Park,FIFO,Work | Work SEIZE Desk | DEPART Line | Busy ADVANCE 4 | RELEASE Desk | LEAVE Pool,2 | \
    UNLINK Park,Work,1 | TERMINATE | GENERATE 10 | TERMINATE 1 | START 1";

#[test]
fn entity_attributes_follow_their_definitions() {
    let mut run = run(THREE);
    run.assert("F$Desk = 1, FC$Desk = 3, FI$Desk = 0, FR$Desk = 900, FT$Desk = 3, FV$Desk = 1");
    // They stay for 4, 7 and 7, with two units each.
    run.assert("S$Pool = 2, R$Pool = 8, SA$Pool = 3.6, SC$Pool = 6, SE$Pool = 0, SF$Pool = 0, SM$Pool = 6");
    run.assert("SR$Pool = 360, ST$Pool = 6, SV$Pool = 1");
    // They wait for 0, 3 and 6.
    run.assert("Q$Line = 0, QA$Line = 0.9, QC$Line = 3, QM$Line = 2, QT$Line = 3, QX$Line = 4.5, QZ$Line = 1");
    run.assert("CH$Park = 0, CA$Park = 0.9, CC$Park = 2, CM$Park = 2, CT$Park = 4.5");
    run.assert("TB$Waits = 3, TC$Waits = 3, TD$Waits = 3, N$Busy = 3, W$Busy = 1");
    run.assert("AC1 = 10, C1 = 10, TG1 = 0, LS9 = 0, X9 = 0, GN9 = 0, GT9 = 0, Z1>0 = 1");
    assert_eq!(run.report().tables[0].frequencies, [1, 0, 1, 1, 0]);
}

#[test]
fn transact_attributes_follow_their_definitions() {
    let model = "GENERATE ,,2,1,7 | MARK Born | ASSIGN 1,2 | ASSIGN 2,5 | SPLIT 1,Copy | Here ADVANCE 9 | TERMINATE | \
        Copy ADVANCE 3 | SAVEVALUE 1,XN1 | SAVEVALUE 2,A1 | SAVEVALUE 3,PR | SAVEVALUE 4,M1 | SAVEVALUE 5,MP$Born | \
        SAVEVALUE 6,P*1 | SAVEVALUE 7,MB$Here | ADOPT 50 | SAVEVALUE 8,(A1+MB$Here) | MARK | SAVEVALUE 9,M1 | \
        SAVEVALUE 10,X*1 | TERMINATE 1 | START 1";
    assert_values(model, "X1 = 2, X2 = 1, X3 = 7, X4 = 3, X5 = 3, X6 = 5, X7 = 1, X8 = 50, X9 = 0, X10 = 1");
}

#[test]
fn variables_are_evaluated_at_each_reference() {
    let model = "Half VARIABLE X1/2 | Third FVARIABLE X1/3 | Big BVARIABLE X1'G'5 | Dice VARIABLE RN1 | INITIAL X1,9";
    // 638 and 428 are the first draws below 1000 of stream 1.
    assert_values(model, "V$Half = 4.5, V$Third = 3, BV$Big = 1, V$Dice = 638, V$Dice = 428");
}

#[test]
fn names_are_numbered_when_first_evaluated() {
    let model = "GENERATE 1 | SEIZE Late | RELEASE Late | TERMINATE 1 | Never QUEUE Unused | TERMINATE | \
        Size EQU 3 | Times QTABLE Line,0,1,3 | PROCEDURE Early(Local) RETURN Local; | START 1";
    let mut run = run(model);
    run.assert("Early = 10000, Size = 3, Times = 10002, Line = 10003, Late = 10004, Never = 5");
    let unspecified = gpss_canvas::engine::results::Datum::Unspecified;
    let names = run.report().names.into_iter().filter(|row| row.value == unspecified);
    assert_eq!(names.map(|row| row.name).collect::<Vec<_>>(), ["LOCAL", "UNUSED"]);
}

#[test]
fn an_entity_shows_the_name_by_which_it_was_addressed() {
    let model =
        "Line EQU 1 | Other EQU 2 | GENERATE 1 | QUEUE Line | ASSIGN 1,Other | QUEUE P1 | TERMINATE 1 | START 1";
    assert_eq!(run(model).report().queues.iter().map(|row| &row.name).collect::<Vec<_>>(), ["LINE", "2"]);
}

#[test]
fn transfer_goes_by_function_parameter_and_chance() {
    let targets = "One SAVEVALUE 1+,1 | TERMINATE 1 | Two SAVEVALUE 2+,1 | TERMINATE 1 | START 400";
    assert_values(&format!("Way FUNCTION 1,L1 | 1,One | GENERATE 1 | TRANSFER FN,Way,2 | {targets}"), "X2 = 400");
    assert_values(&format!("GENERATE 1 | ASSIGN 1,One | TRANSFER P,1 | {targets}"), "X1 = 400");
    let mut picked = run(&format!("GENERATE 1 | TRANSFER PICK,One,Two | {targets}"));
    // A third each, with a deviation of 9.4.
    assert!(["X1", "X2"].iter().all(|count| (picked.number(count) - 400.0 / 3.0).abs() < 35.0));
}

#[test]
fn a_transact_can_be_in_several_queues_and_have_any_number_of_parameters() {
    let model = "GENERATE ,,1,1 | QUEUE 1 | ADVANCE 1 | QUEUE 2 | ADVANCE 2 | QUEUE 3 | ASSIGN 1,40 | \
        Fill ASSIGN (P1+1),P1 | LOOP 1,Fill | SPLIT 1,Copy | ADVANCE 4 | DEPART 2 | DEPART 3 | DEPART 1 | TERMINATE 1 | \
        Copy SAVEVALUE 1,(P2+P41) | TERMINATE | Stay QTABLE 2,0,1,3 | START 1";
    assert_values(model, "QT1 = 7, QT2 = 6, QT3 = 4, TB$Stay = 6, X1 = 41");
}

#[test]
fn a_more_urgent_transact_moves_before_the_next_block() {
    let model = "GENERATE 1,,,1 | SEIZE 1 | ADVANCE 2 | RELEASE 1 | SAVEVALUE 1+,X2 | TERMINATE 1 | \
        GENERATE 2,,,1,5 | SEIZE 1 | SAVEVALUE 2+,1 | RELEASE 1 | TERMINATE | START 1 | CLEAR OFF | START 1";
    // The second run is by the blocks' quick forms.
    assert_values(model, "X1 = 3");
}

#[test]
fn calls_keep_the_order_of_evaluation() {
    let model = "Count EQU 0 | PROCEDURE Next() BEGIN Count = Count + 1; RETURN Count; END; | \
        PROCEDURE Mixed() RETURN Count # 100 + Next() # 10 + Count;";
    assert_values(model, "Mixed() = 11, Mixed() = 122");
}

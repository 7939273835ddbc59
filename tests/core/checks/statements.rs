//! The checks of names, operands, conditions and user chains.

use super::{assert_clean, assert_finds, assert_mends, document, found};

#[test]
fn enter_must_fit_the_storage() {
    let model = |capacity| format!("Pool STORAGE {capacity} | GENERATE 5 | ENTER Pool,4 | LEAVE Pool,4 | TERMINATE");
    assert_mends(&model(3), "check-above-capacity 3", &model(4));
}

#[test]
fn a_chain_needs_both_link_and_unlink() {
    let desk =
        |unlink: &str| format!("GENERATE 5 | LINK Line,FIFO,Go | Go SEIZE Desk | RELEASE Desk | {unlink}TERMINATE");
    assert_mends(&desk(""), "check-never-unlinked 2", &desk("UNLINK Line,Go,1 | "));
    assert_mends(&desk("UNLINK Lien,Go,1 | "), "check-never-linked 5", &desk("UNLINK Line,Go,1 | "));
    assert_clean(&desk("ASSIGN 1,Line | UNLINK P1,Go,1 | "));
}

#[test]
fn link_before_a_storage_becomes_try_else_park() {
    let model = |capacity, link: &str| {
        format!(
            "Pool STORAGE {capacity} | GENERATE 5 | {link} | Go ENTER Pool | LEAVE Pool | UNLINK Line,Go,1 | TERMINATE"
        )
    };
    let mended = model(2, "Top TRANSFER BOTH,Go,Park | Park LINK Line,FIFO");
    assert_mends(&model(2, "Top LINK Line,FIFO,Go"), "check-link-storage 3", &mended);
    assert_clean(&model(1, "LINK Line,FIFO,Go"));
}

#[test]
fn link_before_a_shared_facility_is_flagged() {
    let model = "GENERATE 5 | LINK Line,FIFO,Go | Go SEIZE Desk | RELEASE Desk | UNLINK Line,Go,1 | TERMINATE";
    assert_clean(model);
    assert_finds(&format!("{model} | GENERATE 9 | SEIZE Desk | RELEASE Desk | TERMINATE"), "check-link-shared 2");
}

#[test]
fn the_first_choice_of_transfer_both_must_be_able_to_refuse() {
    let model = |first| format!("GENERATE 5 | TRANSFER BOTH,,Out | {first} | RELEASE Desk | Out TERMINATE");
    assert_finds(&model("QUEUE Line | SEIZE Desk | DEPART Line"), "check-first-never-refuses 2");
    assert_clean(&model("SEIZE Desk"));
    assert_clean(&model("GATE NU Desk | SEIZE Desk"));
}

#[test]
fn a_condition_needs_something_that_changes() {
    let door = |name| format!("GENERATE 5 | GATE LS {name} | TERMINATE | GENERATE 9 | LOGIC I Door | TERMINATE");
    assert_mends(&door("Dor"), "check-never-changes 2", &door("Door"));
    let line = |name| format!("GENERATE 5 | TEST L (Q${name}+1),5,Out | QUEUE Line | DEPART Line | Out TERMINATE");
    assert_mends(&line("Lien"), "check-never-changes 2", &line("Line"));
    assert_finds("Go BVARIABLE X$Ready=1 | GENERATE 5 | TEST E BV$Go,1 | TERMINATE", "check-never-changes 3");
    assert_finds("GENERATE 5 | GATE FV Desk | SEIZE Desk | RELEASE Desk | TERMINATE", "check-never-changes 2");
    assert_finds("GENERATE 5 | ASSIGN 1,RN1 | TEST L P1,500 | TERMINATE", "check-waits-for-ever 3");
    assert_finds("INITIAL X$Mode,1 | GENERATE 5 | TEST E X$Mode,2 | TERMINATE", "check-waits-for-ever 3");
}

#[test]
fn conditions_that_can_change_or_are_settings_pass() {
    assert_clean("INITIAL X$Mode,1 | GENERATE 5 | TEST E X$Mode,2,Out | Out TERMINATE");
    assert_clean("GENERATE 5 | TEST G AC1,100 | TERMINATE");
    assert_clean("GENERATE 5 | ASSIGN 1,2 | QUEUE P1 | TEST L Q2,5 | DEPART P1 | TERMINATE");
    assert_clean(
        "Level EQU 0 | GENERATE 5 | PLUS (Raise()) | TEST G Level,3 | TERMINATE | PROCEDURE Raise() Level = Level + 1;",
    );
}

#[test]
fn reserved_words_are_renamed_everywhere() {
    let model = |name| format!("GENERATE 5 | QUEUE {name} | ADVANCE Q${name} | DEPART {name} | TERMINATE");
    assert_mends(&model("Stop"), "check-reserved 2", &model("Stop_"));
    assert_clean(&model("Length"));
    assert_clean("GENERATE 5 | JOIN 1 | ALTER 1,ALL,PR,2 | SELECT MIN 1,1,2,,Q | TERMINATE");
}

#[test]
fn russian_names_are_transliterated() {
    let model = |name| format!("GENERATE 5 | SEIZE {name} | RELEASE {name} | TERMINATE");
    assert_mends(&model("Ящик_2"), "check-not-latin 2", &model("Yaschik_2"));
}

#[test]
fn a_name_that_only_looks_like_another_is_merged_with_it() {
    let model = |name| format!("GENERATE 5 | SAVEVALUE TAPA+,1 | SAVEVALUE {name}+,1 | TERMINATE");
    assert_mends(&model("ТАРА"), "check-look-alike 3", &model("TAPA"));
}

#[test]
fn an_sna_is_not_a_name() {
    let model = |queue, desk| {
        format!("GENERATE 5 | QUEUE {queue} | SEIZE {desk} | DEPART {queue} | RELEASE {desk} | TERMINATE")
    };
    assert_mends(&model("Q1", "1"), "check-sna-as-name 2", &model("1", "1"));
    assert_mends(&model("Q$Line", "1"), "check-sna-as-name 2", &model("Line", "1"));
    assert_mends(&model("1", "M1"), "check-sna-as-name 3", &model("1", "M1_"));
    assert_clean(&model("X1", "XN1"));
}

#[test]
fn a_label_is_parted_from_a_storage_of_the_same_name() {
    let model = |label| {
        format!("Yard STORAGE 2 | GENERATE 5 | TRANSFER ,{label} | {label} ENTER Yard | LEAVE Yard | TERMINATE")
    };
    assert_mends(&model("Yard"), "check-label-is-storage 4", &model("Yard2"));
}

#[test]
fn a_name_used_as_a_number_needs_a_value() {
    let model = |definition: &str, time| format!("{definition}GENERATE 5 | ADVANCE {time} | TERMINATE");
    assert_mends(&model("", "Work"), "check-no-value 2", &model("Work EQU 1 | ", "Work"));
    assert_mends(&model("Work EQU 3 | ", "(2#Wrok)"), "check-no-value 3", &model("Work EQU 3 | ", "(2#Work)"));
    assert_mends(&model("INITIAL X$Work,3 | ", "Work"), "check-no-value 3", &model("INITIAL X$Work,3 | ", "X$Work"));
    assert_clean("GENERATE 5 | ASSIGN Kind,Truck | TEST E P$Kind,Truck,Out | Out TERMINATE");
}

#[test]
fn doubtful_operands_are_flagged() {
    assert_mends("GENERATE 2,8 | TERMINATE", "check-spread-above-mean 1", "GENERATE 2,2 | TERMINATE");
    let share = |share| format!("GENERATE 5 | TRANSFER {share},,Out | Out TERMINATE");
    assert_mends(&share("1"), "check-share-of-one 2", &share("1000"));
    assert_finds("GENERATE 5 | TRANSFER 0,3,Out | Out TERMINATE", "check-decimal-comma 2");
    assert_finds("GENERATE 5 | TERMINATE 1 | SHOW AC1 | START 1 | SHOW \"Done\" | SHOW AC1", "check-early-show 6");
    assert_finds("GENERATE 5 | TRANSFER Next,Out | Next ADVANCE 1 | Out TERMINATE", "check-label-as-share 2");
    let unlink = |which| format!("GENERATE 5 | ASSIGN Kind,1 | UNLINK 1,Out,1,{which},1 | LINK 1,FIFO | Out TERMINATE");
    assert_mends(&unlink("P$Kind"), "check-unlink-by-value 3", &unlink("Kind"));
}

#[test]
fn doubtful_precedence_asks_for_parentheses() {
    for (doubtful, plain) in [("-2^2", "-(2^2)"), ("2^3^2", "(2^3)^2"), ("7@2#3", "(7@2)#3")] {
        assert_finds(&format!("Sum VARIABLE {doubtful}"), "check-precedence 1");
        assert_clean(&format!("Sum VARIABLE {plain}"));
    }
}

#[test]
fn nothing_is_concluded_from_a_model_with_parts_elsewhere() {
    let keys = found(&document("INCLUDE \"rest.gps\" | GENERATE 5 | GATE LS Door | RELEASE Desk | TERMINATE"));
    assert!(!keys.iter().any(|key| key.starts_with("check-")), "{keys:?}");
    assert_finds("GENERATE 5 | TERMINATE | END | RELEASE Desk | TERMINATE", "after-end 4");
}

#[test]
fn a_number_written_in_groups_of_digits_is_pointed_out() {
    assert_finds("GENERATE 10 000 | TERMINATE 1 | START 1", "check-grouped-digits 1");
    for start in ["START 1 500 000", "START 1\u{a0}500\u{a0}000 ; customers"] {
        let said = super::first_message(&format!("GENERATE 10 | TERMINATE 1 | {start}"));
        assert_eq!(said, "This number is read as 1, not as 1500000.");
    }
    assert_clean("GENERATE 10 ; 100 an hour | TERMINATE 1 | START 1000 ; 500");
}

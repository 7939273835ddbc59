//! Groups, searches, matrices, functions, data streams and the PLUS library, against values worked out on paper.

use super::running::{Files, assert_stops_at, assert_values, attempt, run};

/// One transact goes through `blocks` at time 10. X$Exits counts the times that it took the exit `Out`.
fn once(definitions: &str, blocks: &str) -> String {
    format!("{definitions} | GENERATE ,,10,1 | {blocks} | TERMINATE 1 | Out SAVEVALUE Exits+,1 | TERMINATE 1 | START 1")
}

/// Four members join Crew, in the order of their Size, which is 1 to 4.
const CREW: &str = "GENERATE 1,,,4 | ASSIGN Size,AC1 | JOIN Crew | JOIN Crew | ADVANCE 100 | TERMINATE";

#[track_caller]
fn assert_crew(blocks: &str, expected: &str) {
    assert_values(&once(CREW, blocks), expected);
}

#[test]
fn remove_takes_the_members_that_qualify() {
    assert_crew("REMOVE G Crew,ALL,,Size,1,Out", "GT$Crew = 1, X$Exits = 0");
    assert_crew("REMOVE Crew,1 | SCAN Crew,,,Size,1 | SAVEVALUE 1,P1", "GT$Crew = 3, X1 = 2");
    assert_crew("REMOVE MAX Crew,,,Size | SCAN MAX Crew,Size,,Size,1 | SAVEVALUE 1,P1", "GT$Crew = 3, X1 = 3");
}

#[test]
fn remove_takes_its_exit_when_it_falls_short() {
    assert_crew("REMOVE Crew,9,,,,Out", "GT$Crew = 0, X$Exits = 1");
    assert_crew("REMOVE Crew,,,Size,7,Out", "GT$Crew = 4, X$Exits = 1");
    assert_crew("REMOVE Crew,,,,,Out", "GT$Crew = 4, X$Exits = 1");
    assert_crew("JOIN Crew | EXAMINE Crew,,Out | REMOVE Crew,,,,,Out", "GT$Crew = 4, X$Exits = 0");
}

#[test]
fn alter_changes_members_by_the_entering_transacts_values() {
    assert_crew(
        "ASSIGN Size,9 | ALTER L Crew,ALL,Size,P$Size,Size,3 | SCAN MIN Crew,Size,,Size,1 | SAVEVALUE 1,P1",
        "X1 = 3",
    );
    assert_crew("ALTER Crew,2,PR,5 | SCAN NE Crew,PR,5,Size,1 | SAVEVALUE 1,P1", "X1 = 3");
    assert_crew("ALTER Crew,5,PR,5,,,Out", "X$Exits = 1");
    assert_crew("SCAN Crew,Size,8,,,Out", "X$Exits = 1");
    assert_stops_at(&once(CREW, "SCAN Crew,Weight,8"), 10.0);
}

#[test]
fn numeric_groups_are_apart_from_transact_groups() {
    assert_crew(
        "JOIN Crew,2.5 | JOIN Crew,2.5 | JOIN Crew,7 | EXAMINE Crew,2.5,Out | REMOVE Crew,,7,,,Out",
        "GN$Crew = 1, GT$Crew = 4, X$Exits = 0",
    );
    assert_crew("EXAMINE Crew,1,Out", "X$Exits = 1");
}

#[test]
fn a_members_end_wakes_those_who_wait_on_its_group() {
    assert_crew("TEST E GT$Crew,1", "AC1 = 103");
}

#[test]
fn count_and_select_put_the_entity_on_the_left() {
    let values = "INITIAL X1,5 | INITIAL X2,9 | INITIAL X3,2 | INITIAL X4,9 | INITIAL LS3";
    let found = |block: &str, number| {
        assert_values(&once(values, &format!("{block} | SAVEVALUE 9,P1")), &format!("X9 = {number}"))
    };
    found("COUNT G 1,1,4,4,X", 3);
    found("SELECT L 1,1,4,5,X", 3);
    found("SELECT MAX 1,1,4,,X", 2);
    found("COUNT LR 1,1,4", 3);
    found("SELECT E 1,1,4,7,X", 0);
    assert_values(&once(values, "SELECT U 1,1,4,,,Out"), "X$Exits = 1");
    assert_stops_at(&once(values, "COUNT U 1,4,3"), 10.0);
}

#[test]
fn parameters_are_written_as_the_blocks_say() {
    let noted = |blocks: &str, value| {
        assert_values(&once("Two FUNCTION 1,D1 | 1,2", &format!("{blocks} | SAVEVALUE 1,P1")), &format!("X1 = {value}"))
    };
    noted("ASSIGN 2,5 | INDEX 2,3", 8);
    noted("ASSIGN 1-,4,Two", -8);
    noted("ASSIGN 2,1 | ASSIGN P2,6", 6);
    noted("MARK 2 | ADVANCE 3 | MARK | ADVANCE 4 | ASSIGN 1,(MP2#10+M1)", 74);
    noted("ASSIGN 1,0 | Turn LOOP 1,Turn", -1);
    noted("ADOPT 42 | ASSIGN 1,A1", 42);
    noted("PRIORITY 2.9 | ASSIGN 1,PR", 2);
}

#[test]
fn matrices_have_up_to_six_dimensions() {
    let cube = "Cube MATRIX ,2,3,4 | INITIAL Cube,7 | INITIAL MX$Cube(1,2),1 | PROCEDURE Put() Cube[2,3,4] = 5;";
    assert_values(
        &once(cube, "MSAVEVALUE Cube-,2,3,4 | PLUS (Put())"),
        "Cube[2,3,1] = 3, MX$Cube(1,2) = 1, Cube[1,2,2] = 7, Cube[2,3,4] = 5",
    );
    assert_stops_at(&once(cube, "MSAVEVALUE Cube,3,1,0"), 10.0);
    assert_stops_at(&once("Grid MATRIX ,1,1 | INITIAL Grid,UNSPECIFIED", "ADVANCE MX$Grid(1,1)"), 10.0);
}

#[test]
fn a_write_to_a_matrix_from_plus_wakes_a_test() {
    let writer = "Grid MATRIX ,1,1 | PROCEDURE Put() Grid[1,1] = 1; | GENERATE ,,25,1 | PLUS (Put()) | TERMINATE";
    assert_values(&once(writer, "TEST E MX$Grid(1,1),1"), "AC1 = 25");
}

#[test]
fn functions_of_each_type_have_their_own_edges() {
    let value = |kind: &str, argument, expected| {
        let function = format!("INITIAL X1,{argument} | Curve FUNCTION X1,{kind}3 | 1,10/2,30/3,20");
        assert_values(&function, &format!("FN$Curve = {expected}"));
    };
    for (kind, argument, expected) in [
        ("C", 0.0, 10),
        ("C", 1.25, 15),
        ("C", 9.0, 20),
        ("D", 1.0, 10),
        ("D", 1.25, 30),
        ("E", 9.0, 20),
        ("L", 2.9, 30),
    ] {
        value(kind, argument, expected);
    }
    assert_stops_at(&once("List FUNCTION 4,L1 | 1,1", "ADVANCE FN$List"), 10.0);
    // Only the chosen point is evaluated, so the missing parameter does no harm.
    assert_values(&once("Lazy FUNCTION 2,M2 | 1,P7/2,AC1", "ADVANCE FN$Lazy"), "AC1 = 20");
}

#[test]
fn a_table_counts_weights_in_its_classes_only() {
    let blocks = "ASSIGN 1,5 | TABULATE Sizes | ASSIGN 1,10 | TABULATE Sizes,3 | ASSIGN 1,15 | TABULATE Sizes";
    let mut run = run(&once("Sizes TABLE P1,5,5,3", blocks));
    run.assert("TC$Sizes = 3, TB$Sizes = 10, TD$Sizes = 5");
    assert_eq!(run.report().tables[0].frequencies, [1, 3, 1]);
}

#[test]
fn a_stream_is_read_to_its_end_and_written_back_on_close() {
    let blocks = "OPEN (\"in.txt\"),2 | Next READ 1,2,Done | SAVEVALUE Sum+,P1 | TRANSFER ,Next | \
        Done SEEK 2,2 | WRITE \"new\",2 | WRITE X$Sum,2,,OFF | SEEK 6,2 | WRITE \"far\",2,,OFF | CLOSE 1,2 | SAVEVALUE Code,P1";
    let mut run = attempt(&once("", blocks), Files([("in.txt".into(), "1 apple\r\n2.5\nnone\n".into())].into()));
    run.assert("X$Sum = 3.5, X$Code = 0");
    assert_eq!(run.files.0["in.txt"].lines().collect::<Vec<_>>(), ["1 apple", "new", "3.5", "none", "", "far"]);
}

#[test]
fn a_stream_that_is_not_open_takes_the_exit() {
    assert_values(&once("", "READ 1,1,Out"), "X$Exits = 1");
    assert_values(&once("", "WRITE 1,1,Out"), "X$Exits = 1");
    assert_values("", "Write(1,2) = 32, Seek(2,1) = 51, Close(3) = 43");
    let mut run = run(&once("", "OPEN (\"\") | WRITE \"kept\" | SEEK 1 | READ 1 | SAVEVALUE 1,P1 | CLOSE"));
    run.assert("X1 = \"kept\"");
    assert!(run.files.0.is_empty());
}

#[test]
fn operators_bind_and_truncate_as_specified() {
    assert_values(
        "",
        r"7/2 = 3.5, -7\2 = -3, -7@3 = -1, 7.9@2.9 = 1, 1+2#3^2 = 19, 2^3^2 = 512, 1<2=1 = 1, 1|0&0 = 1, ~0+1 = 2",
    );
}

#[test]
fn strings_count_characters_from_one() {
    assert_values("", r#"Align("ab","12345",4) = "12ab5", Place("ab","12345",4) = "123ab", Place("x","a",4) = "a  x""#);
    assert_values(
        "",
        r#"Substring("очередь",2,3) = "чер", Length("очередь") = 7, Find("ре","очередь") = 4, Find("z","abc") = 0"#,
    );
    assert_values(
        "",
        r#"Left("abc",9) = "abc", Right("abc",2) = "bc", Word(" a  b c",2) = "b", Word("a",2) = "", Copies("ab",2) = "abab""#,
    );
    assert_values(
        "",
        r#"PolyCatenate("t",1,"+",2.5) = "t1+2.5", Value("12.5e1 kg") = 125, StringCompare("a","b") = -1, "2"+"x" = 2"#,
    );
    assert_values(
        "",
        r#"Trim(Uppercase(" да ")) = "ДА", Int(-2.7) = -2, Sqr(16) = 4, Log(Exp(2)) = 2, 4#Atn(1) = 3.14159"#,
    );
}

#[test]
fn queries_see_other_transacts() {
    let mut run = run(&once(CREW, "BUFFER"));
    run.assert("QueryXNExist(1) = 1, QueryXNExist(99) = 0, QueryXNParameter(3,Size) = 2, QueryXNM1(4) = 3, QueryXNAssemSet(3) = 3");
    assert_stops_at(&once(CREW, "ADVANCE (QueryXNPriority(99))"), 10.0);
}

#[test]
fn procedures_recurse_jump_and_keep_their_locals() {
    let procedures = "Total EQU 100 | PROCEDURE Fact(Num) IF (Num < 2) THEN RETURN 1; ELSE RETURN Num # Fact(Num-1); | \
        PROCEDURE Sum(Num) BEGIN TEMPORARY Total; Total = 0; GOTO Inside; | \
        WHILE (Num > 0) DO BEGIN Total = Total + Num; Inside: Num = Num - 1; END; RETURN Total; END; | \
        PROCEDURE Dangling(Num) BEGIN IF (Num) THEN IF (0) THEN RETURN 1; ELSE RETURN 2; END; | \
        PROCEDURE Square(Num) BEGIN TEMPORARY MATRIX Own[2,Num]; Own[2,Num] = Num#Num; RETURN Own[2,Num]; END;";
    assert_values(
        procedures,
        "Fact(5) = 120, Sum(4) = 6, Total = 100, Dangling(1) = 2, Dangling(0) = 0, Square(3) = 9",
    );
}

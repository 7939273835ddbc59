//! What is not a GPSS World model, or is past a limit, is named as such. What only looks so is not.

use gpss_canvas::formats::{MAX_LINES, MAX_LISTING_BYTES, MAX_RON_DEPTH, MAX_RTF_DEPTH, check_listing};

use super::{CONTAINER, EXPECTED, model, refusal};

const REPORT: &str = include_str!("../report/fixtures/every-section.txt");

#[test]
fn reports_and_saved_simulations_are_named() {
    assert!(refusal([b"\x43\x1f\0\0", &CONTAINER[4..]].concat()).contains("simulation report"));
    assert!(refusal(REPORT).contains("simulation report"));
    assert!(refusal(REPORT.replace("Canvas", "World")).contains("simulation report"));
    assert!(refusal(&REPORT[REPORT.find("START TIME").unwrap()..]).contains("simulation report"));
    assert!(refusal(b"\x66\x1b\0\0\x04shop").contains("saved GPSS World simulation"));
}

#[test]
fn a_model_with_its_report_pasted_below_still_opens() {
    assert!(model(format!("{EXPECTED}END\n{REPORT}")).document.blocks().count() >= 8);
}

#[test]
fn other_binary_files_are_not_read_as_text() {
    assert!(refusal(include_bytes!("../../../icons/gpss-canvas.png")).contains("neither text nor"));
}

#[test]
fn a_container_that_is_cut_short_does_not_open_as_a_smaller_model() {
    for length in [4, 9000, 9630, CONTAINER.len() - 100, CONTAINER.len() - 4] {
        assert!(refusal(&CONTAINER[..length]).contains("cut short"));
    }
}

#[test]
fn gpss_h_is_named_with_the_line_that_shows_it() {
    for line in [
        "INTEGER &I",
        "LET &MEAN=5",
        "NEXT BLET &N=&N+1",
        "PUTPIC LINES=2,(QT(LINE))",
        "STORAGE S(DOCK),4",
        "STORAGE S1,4/S2,3",
        "GENERATE RVEXPO(1,10)",
        "ADVANCE RVEXPO(1,2)  service time",
        "GENERATE 10,2,,,,1PH",
        "ADVANCE &MEAN",
        "ASSIGN KIND,1,PH",
        "TEST E PH(KIND),1",
        "TEST E XF$COUNT,1",
        "TRANSFER ,*+2",
    ] {
        let said = refusal(format!(" SIMULATE\n GENERATE 5\n {line}\n TERMINATE 1\n START 1\n END\n"));
        assert!(said.contains("GPSS/H listing (line 3 "), "{line}: {said}");
    }
}

#[test]
fn world_models_are_not_taken_for_gpss_h() {
    for line in [
        "ADVANCE 1 ; LET &I=RVEXPO(1,2), as PUTPIC shows",
        "* INTEGER &I",
        "Both BVARIABLE F$One&F$Two",
        "Both BVARIABLE (Q1 &Limit)",
        "PH1 ADVANCE PF2",
        "ASSIGN PH,PL",
        "Real ADVNCE 5",
        "Let SEIZE PB",
        "WRITE \"&x RVEXPO(\"",
        "TEST E MB$Here,1",
        "TEST E Q(Line),1",
        "ADVANCE *2",
        "S1_ STORAGE 4",
        "ADVANCE (RVEXPO(1,2))\nPROCEDURE RVEXPO(j,m) RETURN Exponential(j,0,m);",
        "; GPSS World Simulation Report",
    ] {
        assert!(model(format!("SIMULATE\n{line}\nGENERATE 5\nTERMINATE 1\nSTART 1\nEND\n")).text.contains(line));
    }
}

#[test]
fn too_many_lines_are_refused() {
    assert!(refusal("\n".repeat(MAX_LINES + 1)).contains("more lines than the limit of 500000"));
    assert!(
        refusal(format!("GpssDiagram(version: 1, statements: [{}])", "(),".repeat(MAX_LINES + 1))).contains("500000")
    );
}

#[test]
fn too_long_a_listing_is_refused() {
    assert!(refusal(";".repeat(MAX_LISTING_BYTES + 1)).contains("longer than the limit of 8 MiB"));
}

#[test]
fn lining_up_the_columns_takes_no_listing_past_the_limit() {
    let typed = format!("MARK;{}\n", "x".repeat(1018)).repeat(MAX_LISTING_BYTES / 1024);
    let saved = model(typed).document.to_text().0;
    assert!(saved.len() > MAX_LISTING_BYTES);
    assert_eq!(check_listing(&saved), Ok(()));
}

#[test]
fn page_headers_and_page_breaks_of_a_word_processor_stay_out_of_the_statements() {
    assert_eq!(model(r"{\rtf1 {\headerr Lab 1\par}{\footerf 2\par}MARK\page BUFFER}").text, "MARK\nBUFFER");
}

#[test]
fn rtf_is_read_up_to_its_depth_limit() {
    let nested = |depth| format!(r"{{\rtf1 {}x{}", "{".repeat(depth - 1), "}".repeat(depth));
    assert_eq!(model(nested(MAX_RTF_DEPTH)).text, "x");
    assert!(refusal(nested(MAX_RTF_DEPTH + 1)).contains("nested deeper"));
}

#[test]
fn deeply_nested_ron_is_refused() {
    let nest = "[".repeat(100 * MAX_RON_DEPTH);
    let release = env!("CARGO_PKG_VERSION");
    for text in [
        format!("GpssDiagram(version: 1, statements: [], experiment: (precision: (other: {nest}"),
        format!("GpssProgram(release: \"{release}\", program: (other: {nest}"),
    ] {
        let said = refusal(text);
        assert!(said.contains("damaged") || said.contains("nested deeper"), "{said}");
    }
}

#[test]
fn files_of_other_releases_say_what_to_do() {
    assert!(refusal("GpssDiagram(version: 2, sheets: [])").contains("needs a later release"));
    assert!(refusal("GpssProgram(release: \"0.0.1\", code: [])").contains("Export it again"));
}

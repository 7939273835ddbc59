//! One set of results with every section, in each form of the report.

use gpss_canvas::engine::results::*;
use gpss_canvas::i18n::Locale;
use gpss_canvas::report::{self, Cell, DataFormat, Heading, Section};
use serde_json::json;

fn every_section() -> Results {
    let parameter = |name: &str, value| ParameterRow { name: name.into(), value: Datum::Number(value) };
    let savevalue = |name: &str, value| SavevalueRow { name: name.into(), retry: 0, value };
    let transact = |number, time, current_block, next_block, parameters: Vec<_>| TransactRow {
        number,
        priority: 0,
        time,
        assembly_set: number,
        current_block,
        next_block,
        parameters: parameters.into(),
    };
    Results {
        start_time: 0.0,
        end_time: 480.0,
        names: vec![
            NameRow { name: "BARBER".into(), value: Datum::Number(10001.0) },
            NameRow { name: "SPARE".into(), value: Datum::Unspecified },
        ],
        blocks: vec![
            BlockRow { label: String::new(), kind: "GENERATE", entries: 27, current: 0, retry: 0 },
            BlockRow { label: "WAIT".into(), kind: "QUEUE", entries: 27, current: 1, retry: 0 },
        ],
        facilities: vec![FacilityRow {
            name: "BARBER".into(),
            entries: 26,
            utilization: 0.86,
            average_time: 15.877,
            available: true,
            owner: 27,
            delayed: 1,
            ..FacilityRow::default()
        }],
        queues: vec![QueueRow {
            name: "LINE".into(),
            maximum: 1,
            content: 1,
            entries: 27,
            zero_entries: 12,
            average_content: 0.16,
            average_time: 76.8 / 27.0,
            average_nonzero_time: 5.12,
            retry: 0,
        }],
        storages: vec![StorageRow {
            name: "DOCK".into(),
            capacity: 4,
            remaining: 1,
            maximum: 4,
            entries: 120,
            available: true,
            average_content: 2.6,
            utilization: 0.65,
            ..StorageRow::default()
        }],
        tables: vec![TableRow {
            name: "STAY".into(),
            mean: 5.0,
            deviation: 3.742,
            retry: 0,
            first_limit: 0.0,
            class_width: 5.0,
            frequencies: vec![1, 2, 3],
        }],
        user_chains: vec![UserChainRow {
            name: "LINE".into(),
            size: 2,
            retry: 0,
            average_content: 1.25,
            entries: 40,
            maximum: 5,
            average_time: 15.0,
        }],
        transact_groups: vec![GroupRow { name: "CREW".into(), size: 3, retry: 0 }],
        numeric_groups: vec![GroupRow { name: "SEEN".into(), size: 2, retry: 1 }],
        switches: vec![SwitchRow { name: "DOOR".into(), set: true, retry: 4 }],
        savevalues: vec![
            savevalue("SERVED", Datum::Number(230.0)),
            savevalue("LOST", Datum::Number(0.0)),
            savevalue("NOTE", Datum::Text("=1+2, \"x\"".into())),
        ],
        matrices: vec![MatrixRow {
            name: "GRID".into(),
            retry: 0,
            sizes: vec![2, 2],
            cells: vec![Datum::Number(0.0), Datum::Number(-1.5), Datum::Number(7.0), Datum::Number(0.0)],
        }],
        current_events: vec![transact(26, 461.25, 3, 4, vec![])],
        future_events: vec![
            transact(27, 484.1, 5, 6, vec![parameter("1", 3.0), parameter("4", 20.0), parameter("BORN", 470.5)]),
            transact(28, 490.0, 0, 1, vec![]),
        ],
    }
}

fn classic(results: &Results) -> String {
    let date = jiff::civil::date(2025, 3, 3).at(9, 5, 0, 0);
    report::classic(results, &Heading { model: "Shop".into(), number: 2, date })
}

#[test]
fn the_standard_report_has_the_columns_of_the_original() {
    assert_eq!(classic(&every_section()), include_str!("fixtures/every-section.txt"));
}

#[test]
fn a_section_with_no_rows_is_left_out() {
    assert_eq!(classic(&Results::default()).lines().count(), 9);
    assert_eq!(
        report::first_rows(&Results::default(), 9).iter().map(|table| table.section).collect::<Vec<_>>(),
        [Section::Run]
    );
}

#[test]
fn a_wide_value_pushes_its_line_to_the_right() {
    let mut results = every_section();
    results.queues[0] = QueueRow { name: "A_QUEUE_WITH_A_LONG_NAME".into(), maximum: 1_234_567, ..QueueRow::default() };
    let line = " A_QUEUE_WITH_A_LONG_NAME 1234567    0      0      0     0.000      0.000      0.000   0\n";
    assert!(classic(&results).contains(line));
}

#[test]
fn a_table_shows_the_classes_from_its_first_value_to_its_last() {
    let table =
        TableRow { first_limit: 10.0, class_width: 5.0, frequencies: vec![0, 3, 0, 1, 0], ..TableRow::default() };
    let shown: Vec<_> = table.classes().iter().map(|one| (one.lower, one.upper, one.cumulative_percent)).collect();
    assert_eq!(
        shown,
        [(Some(10.0), Some(15.0), 75.0), (Some(15.0), Some(20.0), 75.0), (Some(20.0), Some(25.0), 100.0)]
    );
}

#[test]
fn halves_round_away_from_zero() {
    let figures = [(0.0625, "0.063"), (-202.8125, "-202.813"), (0.9996, "1.000"), (1.0004, "1.000"), (1e-30, "0.000")];
    for (value, text) in figures.into_iter().chain([(1e15, "1000000000000000.000"), (0.0, "0.000"), (-0.0, "0.000")]) {
        assert_eq!(report::decimal(value, 3), text);
    }
    assert_eq!(report::decimal(2.5, 0), "3");
}

#[test]
fn sixteenths_round_as_whole_numbers_do() {
    // A sixteenth is exactly 625 ten-thousandths, so every other one is a tie.
    for sixteenths in (0..40_000_u64).chain((16..46).map(|power| (1 << power) + 1)) {
        let thousandths = (sixteenths * 625 + 5) / 10;
        let expected = format!("{}.{:03}", thousandths / 1000, thousandths % 1000);
        assert_eq!(report::decimal(sixteenths as f64 / 16.0, 3), expected);
    }
    assert_eq!([7, 0].map(|decimals| report::decimal(-0.000_012_34, decimals)), ["-0.0000123", "-0"]);
}

#[test]
fn every_column_is_titled_and_explained_in_both_languages() {
    let tables = report::first_rows(&every_section(), usize::MAX);
    assert_eq!(tables.len(), 17);
    for table in tables {
        assert!(table.rows.iter().all(|row| row.len() == table.columns.len()));
        let of_columns = table.columns.iter().flat_map(|column| [column.title(), column.explanation()]);
        for message in of_columns.chain([table.section.title()]) {
            assert!(Locale::ALL.iter().all(|locale| locale.has(&message.key)), "{}", message.key);
        }
    }
}

#[test]
fn cells_sort_numbers_by_size_and_before_words() {
    let mut names = ["LINE", "10", "BAY", "9"].map(|name| Cell::Text(name.into()));
    names.sort_by(Cell::compare);
    assert_eq!(names.map(|name| name.to_string()), ["9", "10", "BAY", "LINE"]);
}

#[test]
fn json_keeps_full_precision_and_types() {
    let file = DataFormat::Json.file([&every_section(), &Results::default()]);
    let [report, empty]: [serde_json::Value; 2] = serde_json::from_slice(&file).unwrap();
    assert_eq!(report["end_time"], 480.0);
    assert!(str::from_utf8(&file).unwrap().contains(&format!("\"average_time\": {},", 76.8 / 27.0)));
    assert_eq!(report["names"][1], json!({"name": "SPARE", "value": null}));
    assert_eq!(report["switches"], json!([{"name": "DOOR", "value": true, "retry": 4}]));
    assert_eq!(report["matrices"][2], json!({"name": "GRID", "indices": "2, 1", "value": 7.0}));
    assert_eq!(report["future_events"][0]["due_time"], 484.1);
    assert_eq!(empty["queues"], json!([]));
}

#[test]
fn csv_has_a_line_for_each_figure_and_no_formulas() {
    let text =
        String::from_utf8(DataFormat::Csv.file([&Results::default(), &Results::default(), &every_section()])).unwrap();
    for line in [
        "3,run,1,,end_time,480",
        "3,facilities,1,BARBER,utilization,0.86",
        "3,matrices,2,GRID,value,-1.5",
        r#"3,savevalues,3,NOTE,value,"'=1+2, ""x""""#,
    ] {
        assert!(text.lines().any(|found| found == line), "{line}");
    }
}

#[test]
fn a_section_that_is_cut_knows_its_whole_length() {
    let grid = MatrixRow { sizes: vec![300, 200], cells: vec![Datum::Number(0.0); 60_000], ..MatrixRow::default() };
    let tables = report::first_rows(&Results { matrices: vec![grid], ..Results::default() }, 3);
    assert_eq!((tables[1].rows.len(), tables[1].row_count), (3, 60_000));
}

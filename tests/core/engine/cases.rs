//! The small models in `cases`, whose results were worked out by arithmetic and are stated in their comments:
//!
//! ```text
//! ; expect RUN END 13                     a figure of the last report
//! ; expect CHAIN LINE AVE.TIME 9          section, row, column, value
//! ; expect BLOCK 4 ENTRY 25000 within 690
//! ; expect error Ready                    the model is refused or stops, with this word in the message
//! ```

use gpss_canvas::compile::{Options, compile};
use gpss_canvas::diagnostic::Diagnostic;
use gpss_canvas::engine::results::{Datum, Results};
use gpss_canvas::engine::{Limits, NoHost, Simulation, Status};
use gpss_canvas::i18n::Locale;

fn outcome(text: &str) -> Result<Results, Diagnostic> {
    let compiled = compile(&super::document(text), Options::default());
    let program = compiled.program.ok_or_else(|| compiled.diagnostics[0].clone())?;
    program.endless_run().map_or(Ok(()), Err)?;
    let limits = Limits { work_at_one_instant: 200_000, ..Limits::default() };
    let mut simulation = Simulation::new(&program, None).with_limits(limits);
    match simulation.run_to_end(&mut NoHost) {
        Status::Failed(stop) => Err(stop.diagnostic()),
        _ => Ok(simulation.view().results()),
    }
}

fn figure(results: &Results, address: &[&str]) -> f64 {
    macro_rules! row {
        ($rows:ident) => {
            results.$rows.iter().find(|row| row.name == address[1]).unwrap()
        };
    }
    let block = || &results.blocks[address[1].parse::<usize>().unwrap() - 1];
    match (address[0], address[address.len() - 1]) {
        ("RUN", "END") => results.end_time,
        ("BLOCK", "ENTRY") => block().entries as f64,
        ("BLOCK", "CURRENT") => block().current as f64,
        ("CHAIN", "AVE.CONT") => row!(user_chains).average_content,
        ("CHAIN", "AVE.TIME") => row!(user_chains).average_time,
        ("CHAIN", "ENTRIES") => row!(user_chains).entries as f64,
        ("CHAIN", "MAX") => row!(user_chains).maximum as f64,
        ("CHAIN", "SIZE") => row!(user_chains).size as f64,
        ("FACILITY", "ENTRIES") => row!(facilities).entries as f64,
        ("QUEUE", "AVE.CONT.") => row!(queues).average_content,
        ("QUEUE", "AVE.TIME") => row!(queues).average_time,
        ("QUEUE", "CONT.") => row!(queues).content as f64,
        ("QUEUE", "ENTRY(0)") => row!(queues).zero_entries as f64,
        ("QUEUE", "MAX") => row!(queues).maximum as f64,
        ("SAVEVALUE", "RETRY") => row!(savevalues).retry as f64,
        ("SAVEVALUE", "VALUE") if let Datum::Number(value) = row!(savevalues).value => value,
        ("STORAGE", "ENTRIES") => row!(storages).entries as f64,
        ("STORAGE", "REM.") => row!(storages).remaining as f64,
        _ => panic!("no such figure: {address:?}"),
    }
}

#[test]
fn every_case_gives_its_stated_results() {
    let mut checked = 0;
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/core/engine/cases")).unwrap() {
        let path = file.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap();
        let outcome = outcome(&text);
        for line in text.lines().filter_map(|line| line.strip_prefix("; expect ")) {
            let (claim, tolerance) = line.split_once(" within ").unwrap_or((line, "0.0011"));
            match (&claim.split_whitespace().collect::<Vec<_>>()[..], &outcome) {
                (["error", word], Err(error)) => {
                    let said = Locale::English.text(&error.message);
                    assert!(said.to_lowercase().contains(&word.to_lowercase()), "{path:?}: {said}");
                }
                ([address @ .., value], Ok(results)) => {
                    let (found, value) = (figure(results, address), value.parse::<f64>().unwrap());
                    assert!((found - value).abs() <= tolerance.parse().unwrap(), "{path:?}: {line}, but it is {found}");
                }
                _ => panic!("{path:?}: {outcome:?}"),
            }
            checked += 1;
        }
    }
    assert!(checked > 100, "only {checked} claims were found");
}

//! Expressions over the time of a run as CSV: a row for each moment at which any of them changes.

use std::sync::atomic::AtomicBool;

use crate::playback::{Curve, Plots, Script};
use crate::report::csv_text;

/// The most changes of one curve that a file holds.
pub const MAX_CSV_CHANGES: usize = 1_000_000;

/// Replays the run. A curve with more than `most_changes` is thinned as on the screen, and its heading says so.
pub fn curves_csv(script: &Script, expressions: &[String], most_changes: usize) -> Vec<u8> {
    let mut plots = Plots::new(script, expressions, most_changes);
    while plots.work(&AtomicBool::new(false)) {}
    let heading = |curve: &Curve| {
        format!("{}{}", csv_text(&curve.expression), if curve.series.is_thinned() { " (thinned)" } else { "" })
    };
    let headings: Vec<String> = ["time".to_owned()].into_iter().chain(plots.curves().iter().map(heading)).collect();
    let rows = plots.rows().map(|(time, values)| {
        let cells = [Some(time)].into_iter().chain(values);
        cells.map(|cell| cell.map_or_default(|value| value.to_string())).collect()
    });
    let mut writer = csv::Writer::from_writer(Vec::new());
    for record in [headings].into_iter().chain(rows) {
        writer.write_record(record).expect("records of one length can be written to memory");
    }
    writer.into_inner().expect("memory can be flushed")
}

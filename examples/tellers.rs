//! Builds a model of a bank and runs it with two to five tellers: `cargo run --example tellers`.

use gpss_canvas::{Error, Model};

const BANK: &str = "
Tellers   STORAGE   2
          GENERATE  (Exponential(1,0,3))
          QUEUE     Line
          ENTER     Tellers
          DEPART    Line
          ADVANCE   (Exponential(2,0,5))
          LEAVE     Tellers
          TERMINATE 1
          START     100000
";

fn main() -> Result<(), Error> {
    let mut model = Model::from_listing(BANK)?;
    for tellers in 2..=5 {
        for report in model.set("Tellers", tellers.into()).run()? {
            let (wait, load) = (report.queues[0].average_time, report.storages[0].utilization);
            println!("{tellers} tellers: mean wait {wait:.2}, busy {:.0}%", 100.0 * load);
        }
    }
    Ok(())
}

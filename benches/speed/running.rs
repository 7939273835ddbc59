//! Block entries a second on the models in `benches/models`, each of which leans on one part of the engine.

use divan::Bencher;
use divan::counter::ItemsCount;
use gpss_canvas::compile::{Options, compile};
use gpss_canvas::engine::{NoHost, Simulation, Status};
use gpss_canvas::model::Document;

macro_rules! models {
    ($($name:ident)*) => {$(
        #[divan::bench(sample_count = 3)]
        fn $name(bencher: Bencher) {
            measure(bencher, include_str!(concat!("../models/", stringify!($name), ".gps")));
        }
    )*};
}

models!(mm1 mmc chain gate gate_herd hold jobshop);
models!(plus groups preemption unlink families priorities ties retry reneging);
models!(crowd_line crowd_gate crowd_match crowd_displace crowd_preempt);

fn measure(bencher: Bencher, listing: &str) {
    let program = compile(&Document::from_text(listing).0, Options::default()).program.expect("it has no errors");
    let run = || {
        let mut simulation = Simulation::new(&program, None);
        simulation.mute();
        assert_eq!(simulation.run_to_end(&mut NoHost), Status::Finished);
        simulation
    };
    // Not the steps, which leave out the entries of waiters that another transact lets in.
    let entries: u64 = run().view().results().blocks.iter().map(|block| block.entries).sum();
    bencher.counter(ItemsCount::new(entries)).bench(run);
}

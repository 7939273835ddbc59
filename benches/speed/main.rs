//! Benchmarks: `cargo bench`, or `cargo bench -- NAME` for some.

mod checking;
mod experiments;
mod frames;
mod layout;
mod playback;
mod reading;
mod running;

fn main() {
    divan::main();
}

//! Random numbers: GPSS World's exact sequences, and the law of each distribution.

mod laws;

use gpss_canvas::engine::random::{AliasTable, Sampler, Stream, Streams};
use gpss_canvas::i18n::Locale;
use gpss_canvas::language::Distribution::{self, *};

fn stream(number: u32) -> Stream {
    Streams::new(None).stream(number).clone()
}

fn draws<T, const N: usize>(mut stream: Stream, mut draw: impl FnMut(&mut Stream) -> T) -> [T; N] {
    std::array::from_fn(|_| draw(&mut stream))
}

fn millionths(stream: &mut Stream) -> u32 {
    stream.below(1_000_000)
}

#[track_caller]
fn assert_six_decimals(found: [f64; 5], expected: [f64; 5]) {
    assert_eq!(found.map(|value| format!("{value:.6}")), expected.map(|value| format!("{value:.6}")));
}

#[test]
fn each_step_gives_the_three_low_bytes_of_the_state() {
    let states = [397_204_094u32, 2_083_249_653, 858_616_159, 557_054_349];
    assert_eq!(draws(stream(1), |stream| stream.below(1 << 24)), states.map(|state| state & 0xFF_FFFF));
    let bytes = [0x7e, 0xda, 0xac, 0xf5, 0xdd, 0x2b, 0x5f, 0x71, 0x2d, 0x8d, 0xf9, 0x33];
    assert_eq!(draws(stream(1), |stream| stream.below(256)), bytes);
    assert_eq!(draws(stream(1), |stream| stream.below(u32::MAX)), [0xf5ac_da7e, 0x715f_2bdd, 0x33f9_8d2d]);
}

#[test]
fn whole_numbers_match_the_reference_sequences() {
    let first = [842366, 777717, 880991, 260493, 463553, 83898, 22383, 948592, 344245, 929906];
    assert_eq!(draws(stream(1), millionths), first);
    assert_eq!(draws::<_, 10_000>(stream(1), millionths)[9999], 414497);
    assert_eq!(draws(stream(2), millionths), [636156, 506859, 713406, 520986, 927107]);
    assert_eq!(draws(stream(553), millionths), [260756, 161877, 648980, 397860, 492774]);
    let thousandths = [638, 428, 989, 351, 301, 705, 759, 327, 879, 128, 633, 657];
    assert_eq!(draws(stream(1), |stream| stream.below(1000)), thousandths);
}

#[test]
fn draws_of_different_widths_share_one_queue_of_bytes() {
    let mut mixed = stream(1);
    let found = [1_000_000, 1000, 2, 3, 24, 1_000_000, 1000, 1, 6].map(|limit| mixed.below(limit));
    assert_eq!(found, [842366, 501, 1, 1, 13, 260493, 705, 0, 2]);
}

#[test]
fn a_fraction_is_a_draw_below_a_million_whatever_is_queued() {
    let (mut by_fraction, mut by_number) = (stream(7), stream(7));
    for round in 0..5000 {
        let limit = [1, 200, 60_000, 5, 20_000_000][round % 5];
        assert_eq!(by_fraction.below(limit), by_number.below(limit));
        assert_eq!(by_fraction.fraction(), f64::from(millionths(&mut by_number)) / 1e6);
    }
}

#[test]
fn distributions_match_the_reference_sequences() {
    let vectors: [(Distribution, &[f64], [f64; 5]); 8] = [
        (Exponential, &[0.0, 10.0], [1.715407, 2.513926, 1.267079, 13.451793, 7.688346]),
        (Uniform, &[1.0, 5.0], [4.369464, 4.110868, 4.523964, 2.041972, 2.854212]),
        (Normal, &[0.0, 1.0], [0.551176, 0.447097, 0.549493, -0.345434, -0.074011]),
        (Triangular, &[5.0, 9.0, 7.0], [7.877025, 7.666484, 8.024258, 6.443587, 6.925727]),
        (Gamma, &[0.0, 2.0, 2.0], [12.705844, 3.676547, 2.757241, 8.537724, 6.263421]),
        (Poisson, &[10.0], [8.0, 14.0, 11.0, 4.0, 8.0]),
        (Binomial, &[6.0, 0.5], [3.0, 2.0, 3.0, 3.0, 3.0]),
        (Geometric, &[0.2], [0.0, 1.0, 0.0, 6.0, 3.0]),
    ];
    for (distribution, arguments, expected) in vectors {
        let sampler = Sampler::new(distribution, arguments).unwrap();
        assert_six_decimals(draws(stream(1), |stream| sampler.sample(stream)), expected);
    }
}

#[test]
fn random_functions_match_the_reference_sequences() {
    let table = AliasTable::discrete(&[0.2, 0.5, 1.0]);
    assert_eq!(draws(stream(1), |stream| [2, 5, 7][table.pick(stream)]), [5, 7, 5, 5, 2, 7, 5, 7]);

    let table = AliasTable::continuous(&[0.0, 0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99, 0.999, 1.0]);
    let ys = [0.0, 0.22, 0.51, 0.69, 0.92, 1.2, 1.61, 2.3, 3.0, 4.6, 6.9, 100.0];
    let found = draws(stream(1), |stream| table.interpolate(stream, &ys));
    assert_six_decimals(found, [2.296046, 0.039717, 0.514029, 0.573390, 0.593229]);
}

#[test]
fn a_continuous_function_gives_its_end_values_outside_its_points() {
    let table = AliasTable::continuous(&[0.2, 0.7]);
    let values: [f64; 10_000] = draws(stream(1), |stream| table.interpolate(stream, &[10.0, 20.0]));
    let share = |wanted: f64| values.iter().filter(|&&value| value == wanted).count() as f64 / 1e4;
    assert!((share(10.0) - 0.2).abs() < 0.02 && (share(20.0) - 0.3).abs() < 0.02);
    assert!(values.iter().all(|value| (10.0..=20.0).contains(value)));
}

#[test]
fn rmult_forgets_queued_bytes_and_the_kept_normal_value() {
    let mut streams = Streams::new(None);
    streams.stream(1).below(2);
    Sampler::new(Normal, &[0.0, 1.0]).unwrap().sample(streams.stream(1));
    streams.reseed(1, 553);
    assert_eq!(*streams.stream(1), stream(553));
}

#[test]
fn a_seed_that_is_a_multiple_of_the_modulus_still_moves() {
    let mut streams = Streams::new(None);
    streams.reseed(1, 2 * 2_147_483_647);
    for number in [1, 2_147_483_647, u32::MAX] {
        assert_ne!(streams.stream(number).fraction(), streams.stream(number).fraction());
    }
}

#[test]
fn seeded_streams_differ_by_seed_stream_and_multiplier_and_repeat_themselves() {
    let start = |seed, number, multiplier: Option<u64>| {
        let mut streams = Streams::new(Some(seed));
        multiplier.inspect(|&multiplier| streams.reseed(number, multiplier));
        draws::<_, 4>(streams.stream(number).clone(), millionths)
    };
    let calls =
        [(1, 1, None), (1, 2, None), (2, 1, None), (0, 1, None), (1, 1, Some(9)), (2, 1, Some(9)), (1, 2, Some(9))];
    let starts: std::collections::HashSet<_> =
        calls.iter().map(|&(seed, number, by)| start(seed, number, by)).collect();
    assert_eq!(starts.len(), calls.len());
    assert_eq!(start(5, 2_000_000_000, None), start(5, 2_000_000_000, None));
}

/// Saved experiments name a seed, so an update of `rand` must not change what it gives. The values are those of the
/// published SplitMix64 and xoshiro256++ algorithms.
#[test]
fn the_seeded_sequence_is_pinned() {
    let found = draws(Streams::new(Some(1)).stream(1).clone(), |stream| stream.below(1 << 24));
    assert_eq!(found, [5151028, 14466558, 4520473]);
}

#[test]
fn arguments_out_of_range_are_refused_by_name() {
    let faults: [(Distribution, &[f64], &str); 12] = [
        (Exponential, &[0.0, 0.0], "mean"),
        (Normal, &[5.0, -1.0], "deviation"),
        (Uniform, &[3.0, 2.0], "max"),
        (DUniform, &[0.0, 1e12], "max"),
        (Triangular, &[1.0, 5.0, 9.0], "mode"),
        (Gamma, &[0.0, 1.0, f64::NAN], "shape"),
        (Beta, &[0.0, 1.0, 2.0, 0.0], "shape2"),
        (Binomial, &[4.0, 1.5], "probability"),
        (Geometric, &[0.0], "probability"),
        (NegBinom, &[-1.0, 0.5], "successes"),
        (Poisson, &[f64::INFINITY], "mean"),
        (Pareto, &[0.0, 2.0], "locate"),
    ];
    for (distribution, arguments, name) in faults {
        let said = Locale::English.text(&Sampler::new(distribution, arguments).unwrap_err());
        assert!(said.contains(distribution.word()) && said.contains(&format!("“{name}”")), "{said}");
    }
}

#[test]
fn no_arguments_make_a_draw_run_for_long() {
    let extremes = [-f64::MAX, 0.0, 5e-324, 1e-9, 0.5, 1.0, 1e9, f64::MAX];
    let mut stream = stream(1);
    for distribution in Distribution::all() {
        let count = distribution.arguments().len() as u32 - 1;
        let arguments = |choice: usize| (0..count).map(|place| extremes[choice >> (3 * place) & 7]).collect::<Vec<_>>();
        let samplers = (0..8usize.pow(count)).filter_map(|choice| Sampler::new(distribution, &arguments(choice)).ok());
        assert!(samplers.map(|sampler| sampler.sample(&mut stream)).filter(|value| value.is_finite()).count() > 0);
    }
}

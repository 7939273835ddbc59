//! The numbered random streams and the draws that everything else is made of.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use rustc_hash::FxHashMap;

const MODULUS: u64 = (1 << 31) - 1;
const MULTIPLIER: u32 = 397_204_094;
/// A fraction has six decimal digits.
pub(super) const MILLION: u32 = 1_000_000;
/// Steps of the source that are taken at once.
const BATCH: usize = 128;
/// What the generator's state is multiplied by in one step, in two, and so on.
const POWERS: [u32; BATCH] = {
    let (mut powers, mut index) = ([MULTIPLIER; BATCH], 1);
    while index < BATCH {
        powers[index] = times(powers[index - 1], MULTIPLIER);
        index += 1;
    }
    powers
};
/// Streams below this number always exist and are found by index.
pub(in crate::engine) const LOW_STREAMS: u32 = 16;

/// All the streams of one simulation. A stream comes into being when it is first used.
#[derive(Clone, Debug, PartialEq)]
pub struct Streams {
    seed: Option<u64>,
    low: [Stream; LOW_STREAMS as usize],
    high: FxHashMap<u32, Box<Stream>>,
}

impl Default for Streams {
    fn default() -> Self {
        Self::new(None)
    }
}

impl Streams {
    /// With no seed these are GPSS World's own streams. With one, every stream is a long-period sequence that
    /// depends on both the seed and the stream.
    pub fn new(seed: Option<u64>) -> Self {
        let low = std::array::from_fn(|number| Stream::new(seed, number as u32, number as u64));
        Self { seed, low, high: FxHashMap::default() }
    }

    #[inline]
    pub fn stream(&mut self, number: u32) -> &mut Stream {
        if number < LOW_STREAMS { &mut self.low[number as usize] } else { self.high_stream(number) }
    }

    /// The number must be below `LOW_STREAMS`.
    #[inline(always)]
    pub(in crate::engine) fn low_stream(&mut self, number: u8) -> &mut Stream {
        &mut self.low[usize::from(number) % LOW_STREAMS as usize]
    }

    #[cold]
    fn high_stream(&mut self, number: u32) -> &mut Stream {
        self.high.entry(number).or_insert_with(|| Box::new(Stream::new(self.seed, number, number.into())))
    }

    pub fn size_in_bytes(&self) -> usize {
        self.high.values().map(|stream| 48 + size_of::<Stream>() + 8 * stream.ahead.capacity()).sum()
    }

    /// RMULT: starts a stream afresh from `multiplier`, without its queued bytes or its kept normal value.
    pub fn reseed(&mut self, number: u32, multiplier: u64) {
        *self.stream(number) = Stream::new(self.seed, number, multiplier);
    }
}

/// One random stream: a source of bytes, and the bytes that earlier draws left over.
#[derive(Clone, Debug, PartialEq)]
pub struct Stream {
    source: Source,
    /// Bytes not yet used, the next one lowest.
    queue: u64,
    /// 0, 8 or 16 between draws.
    queued_bits: u32,
    /// The second value of the polar method, kept for the next normal draw.
    pub(super) spare_normal: Option<f64>,
    /// Exponential variates drawn ahead of need, the next one last. The source and the queue are past them.
    ahead: Vec<f64>,
    /// The source and the queue as they were before those were drawn, and how many there were.
    before: (Source, u64, usize),
    /// How many exponential variates have been drawn singly since any other kind of draw.
    streak: u32,
}

#[derive(Clone, Debug, PartialEq)]
enum Source {
    /// GPSS World's multiplicative generator, with a period of 2^31 - 2.
    World(u32),
    LongPeriod(Xoshiro256PlusPlus),
}

impl Stream {
    fn new(seed: Option<u64>, number: u32, multiplier: u64) -> Self {
        let source = match seed {
            // From a state of zero the generator would never move.
            None => Source::World((multiplier % MODULUS).max(1) as u32),
            Some(seed) => {
                let mixed =
                    |mut from: Xoshiro256PlusPlus, with| Xoshiro256PlusPlus::seed_from_u64(from.next_u64() ^ with);
                Source::LongPeriod(
                    [number.into(), multiplier].into_iter().fold(SeedableRng::seed_from_u64(seed), mixed),
                )
            }
        };
        let before = (source.clone(), 0, 0);
        Self { source, queue: 0, queued_bits: 0, spare_normal: None, ahead: Vec::new(), before, streak: 0 }
    }

    /// Advances the source and gives its three bytes.
    #[inline(always)]
    fn step(&mut self) -> u64 {
        match &mut self.source {
            Source::World(state) => {
                *state = times(*state, MULTIPLIER);
                u64::from(*state & 0xFF_FFFF)
            }
            Source::LongPeriod(generator) => generator.next_u64() >> 40,
        }
    }

    /// A whole number from 0 to `limit - 1`, each as likely as the others. A limit of 1 or 0 draws nothing.
    #[inline]
    pub fn below(&mut self, limit: u32) -> u32 {
        if limit <= 1 {
            return 0;
        }
        self.end_streak();
        let mask = u32::MAX >> (limit - 1).leading_zeros();
        let bits = (limit - 1).bit_width().next_multiple_of(8);
        loop {
            while self.queued_bits < bits {
                self.queue |= self.step() << self.queued_bits;
                self.queued_bits += 24;
            }
            let value = self.queue as u32 & mask;
            self.queue >>= bits;
            self.queued_bits -= bits;
            if value < limit {
                return value;
            }
        }
    }

    /// The same as `below(MILLION)`. Each try takes exactly one step's bytes, so the queue keeps its length.
    #[inline(always)]
    pub(super) fn millionths(&mut self) -> u32 {
        self.end_streak();
        self.next_millionths()
    }

    #[inline(always)]
    fn next_millionths(&mut self) -> u32 {
        loop {
            let bytes = self.queue | self.step() << self.queued_bits;
            self.queue = bytes >> 24;
            let value = bytes as u32 & 0xF_FFFF;
            if value < MILLION {
                return value;
            }
        }
    }

    /// A fraction from 0 to 0.999999.
    #[inline(always)]
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.millionths()) / f64::from(MILLION)
    }

    /// A fraction that is safe for a logarithm or a negative power: 0 becomes half a millionth.
    #[inline(always)]
    pub(super) fn positive_fraction(&mut self) -> f64 {
        let fraction = self.fraction();
        if fraction > 0.5e-6 { fraction } else { 0.5e-6 }
    }

    /// An exponential variate of mean 1. A stream that gives nothing else makes them a batch at a time, which is
    /// several times quicker and gives the very same values.
    #[inline(always)]
    pub fn exponential(&mut self) -> f64 {
        match self.ahead.pop() {
            Some(variate) => variate,
            None => self.fresh_exponential(),
        }
    }

    #[cold]
    #[inline(never)]
    fn fresh_exponential(&mut self) -> f64 {
        if self.streak >= BATCH as u32 {
            // Wider vectors, where the processor has them, give the same bits.
            fearless_simd::dispatch!(fearless_simd::Level::new(), _ => self.draw_ahead());
        }
        self.ahead.pop().unwrap_or_else(|| {
            self.streak += 1;
            minus_log(halves(self.next_millionths()))
        })
    }

    /// Inlined, it is compiled for the caller's vectors.
    #[inline(always)]
    fn draw_ahead(&mut self) {
        let (source, queue) = (self.source.clone(), self.queue);
        // The bytes of each step, after those that were in the queue.
        let mut steps = [(queue << (24 - self.queued_bits)) as u32; BATCH + 1];
        if let Source::World(state) = &mut self.source {
            let first = *state;
            for index in 0..BATCH {
                steps[index + 1] = times(first, POWERS[index]);
            }
            *state = steps[BATCH];
        } else {
            steps[1..].fill_with(|| self.step() as u32);
        }
        let queued = |step: u32| (step & 0xFF_FFFF) >> (24 - self.queued_bits);
        let mut tries = [0; BATCH];
        for index in 0..BATCH {
            tries[index] = (queued(steps[index]) | steps[index + 1] << self.queued_bits) & 0xF_FFFF;
        }
        self.queue = queued(steps[BATCH]).into();
        // A byte cannot be out of these bounds.
        let (mut kept, mut count) = ([0; 256], 0_u8);
        for &value in tries.iter().rev() {
            kept[usize::from(count)] = value;
            count += u8::from(value < MILLION);
        }
        let count = usize::from(count);
        self.ahead.resize(BATCH, 0.0);
        for (variate, &millionths) in self.ahead[..BATCH].iter_mut().zip(&kept) {
            *variate = minus_log(halves(millionths));
        }
        self.ahead.truncate(count);
        self.before = (source, queue, count);
    }

    #[inline(always)]
    fn end_streak(&mut self) {
        if std::mem::take(&mut self.streak) >= BATCH as u32 {
            self.rewind();
        }
    }

    /// Goes back to just after the last variate that was used.
    #[cold]
    fn rewind(&mut self) {
        let drawn = std::mem::take(&mut self.before.2);
        if drawn > 0 {
            (self.source, self.queue) = (self.before.0.clone(), self.before.1);
            for _ in self.ahead.len()..drawn {
                self.next_millionths();
            }
            self.ahead.clear();
        }
    }
}

/// Millionths as half millionths, with none taken as one: the logarithm of 0 is that of half a millionth.
#[inline(always)]
fn halves(millionths: u32) -> u32 {
    2 * millionths + u32::from(millionths == 0)
}

/// A product modulo 2^31 - 1, where the high part of a number folds onto its low part.
#[inline(always)]
const fn times(first: u32, second: u32) -> u32 {
    let product = first as u64 * second as u64;
    let folded = (product & MODULUS) as u32 + (product >> 31) as u32;
    (folded & MODULUS as u32) + (folded >> 31)
}

/// -ln of so many half millionths, to within about 1e-15. It has no
/// branch and no call, so that a batch is computed side by side, and it gives the same bits on every system.
#[inline(always)]
fn minus_log(halves: u32) -> f64 {
    const MANTISSA: u64 = (1 << 52) - 1;
    const TWO_TO_52: f64 = (1u64 << 52) as f64;
    let fraction = f64::from(halves as i32) * (0.5 / f64::from(MILLION));
    // The fraction is 2^exponent times a number between the roots of 1/2 and of 2.
    let shifted = fraction.to_bits() + (1f64.to_bits() - FRAC_1_SQRT_2.to_bits());
    let exponent = f64::from_bits(TWO_TO_52.to_bits() | shifted >> 52) - (TWO_TO_52 + 1023.0);
    let near_one = f64::from_bits((shifted & MANTISSA) + FRAC_1_SQRT_2.to_bits());
    // Its logarithm is 2 (s + s^3/3 + s^5/5 + ...), summed here in two halves.
    let s = (near_one - 1.0) / (near_one + 1.0);
    let (s2, s4) = (s * s, s * s * (s * s));
    let even = 2.0 + s4 * (2.0 / 5.0 + s4 * (2.0 / 9.0 + s4 * (2.0 / 13.0 + s4 * (2.0 / 17.0))));
    let odd = 2.0 / 3.0 + s4 * (2.0 / 7.0 + s4 * (2.0 / 11.0 + s4 * (2.0 / 15.0 + s4 * (2.0 / 19.0))));
    exponent * -LN_2 - s * (even + s2 * odd)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drawing_ahead_changes_no_value() {
        for seed in [None, Some(7)] {
            let (mut stream, mut plain) = (Stream::new(seed, 1, 1), Stream::new(seed, 1, 1));
            for streak in (0..700).step_by(3) {
                for _ in 0..streak {
                    let alone = minus_log(halves(plain.clone().millionths()));
                    let (expected, variate) = (-plain.positive_fraction().ln(), stream.exponential());
                    assert_eq!(variate.to_bits(), alone.to_bits());
                    assert!((variate - expected).abs() <= 4.0 * f64::EPSILON * expected.max(1.0));
                }
                let limit = [1000, 7, MILLION][streak / 3 % 3];
                assert_eq!(stream.below(limit), plain.below(limit));
            }
        }
    }
}

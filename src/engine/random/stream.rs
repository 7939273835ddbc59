//! The numbered random streams and the draws that everything else is made of.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use rustc_hash::FxHashMap;

const MODULUS: u64 = (1 << 31) - 1;
const MULTIPLIER: u64 = 397_204_094;
/// A fraction has six decimal digits.
pub(super) const MILLION: u32 = 1_000_000;
/// Streams below this number always exist and are found by index.
const LOW_STREAMS: usize = 16;

/// All the streams of one simulation. A stream comes into being when it is first used.
#[derive(Clone, Debug, PartialEq)]
pub struct Streams {
    seed: Option<u64>,
    low: [Stream; LOW_STREAMS],
    high: FxHashMap<u32, Stream>,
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
        if (number as usize) < LOW_STREAMS { &mut self.low[number as usize] } else { self.high_stream(number) }
    }

    #[cold]
    fn high_stream(&mut self, number: u32) -> &mut Stream {
        self.high.entry(number).or_insert_with(|| Stream::new(self.seed, number, number.into()))
    }

    pub fn size_in_bytes(&self) -> usize {
        self.high.capacity() * size_of::<Stream>()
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
}

#[derive(Clone, Debug, PartialEq)]
enum Source {
    /// GPSS World's multiplicative generator, with a period of 2^31 - 2.
    World(u64),
    LongPeriod(Xoshiro256PlusPlus),
}

impl Stream {
    fn new(seed: Option<u64>, number: u32, multiplier: u64) -> Self {
        let source = match seed {
            // From a state of zero the generator would never move.
            None => Source::World((multiplier % MODULUS).max(1)),
            Some(seed) => {
                let mixed =
                    |mut from: Xoshiro256PlusPlus, with| Xoshiro256PlusPlus::seed_from_u64(from.next_u64() ^ with);
                Source::LongPeriod(
                    [number.into(), multiplier].into_iter().fold(SeedableRng::seed_from_u64(seed), mixed),
                )
            }
        };
        Self { source, queue: 0, queued_bits: 0, spare_normal: None }
    }

    /// Advances the source and gives its three bytes.
    #[inline(always)]
    fn step(&mut self) -> u64 {
        match &mut self.source {
            Source::World(state) => {
                // Modulo 2^31 - 1, the high part of a number folds onto its low part.
                let product = *state * MULTIPLIER;
                let folded = (product & MODULUS) + (product >> 31);
                *state = folded.min(folded.wrapping_sub(MODULUS));
                *state & 0xFF_FFFF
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
        let mask = u32::MAX >> (limit - 1).leading_zeros();
        let bits = (u32::BITS - (limit - 1).leading_zeros()).next_multiple_of(8);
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
}

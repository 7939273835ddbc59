//! A value over model time, in bounded memory. Thinning keeps the highest and the lowest value of every stretch.

use std::ops::RangeInclusive;

/// A value that holds from `time` until the next sample.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub time: f64,
    pub value: f64,
}

/// Thinning leaves the lowest, the highest and the last sample of each stretch.
const KEPT_PER_STRETCH: usize = 3;

#[derive(Clone, Debug)]
pub struct Series {
    samples: Vec<Sample>,
    capacity: usize,
    is_thinned: bool,
}

impl Series {
    /// A series that is thinned whenever it has more than `capacity` samples.
    pub fn new(capacity: usize) -> Self {
        Self { samples: Vec::new(), capacity, is_thinned: false }
    }

    /// Whether it has lost any samples.
    pub fn is_thinned(&self) -> bool {
        self.is_thinned
    }

    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// Records the value at `time`, which never goes back. A later value at the same time replaces the earlier.
    pub fn push(&mut self, time: f64, value: f64) {
        self.samples.pop_if(|last| last.time == time);
        if self.samples.last().is_none_or(|last| last.value != value) {
            self.samples.push(Sample { time, value });
        }
        if self.samples.len() > self.capacity {
            self.samples = thin(&self.samples, self.capacity / (2 * KEPT_PER_STRETCH));
            self.is_thinned = true;
        }
    }

    /// What to draw of `times` on a plot that is `columns` wide, starting with the value that holds at its left edge.
    pub fn outline(&self, times: RangeInclusive<f64>, columns: usize) -> Vec<Sample> {
        let start = self.samples.partition_point(|sample| sample.time <= *times.start()).saturating_sub(1);
        let end = self.samples.partition_point(|sample| sample.time <= *times.end()).max(start);
        let visible = &self.samples[start..end];
        if visible.len() <= columns * KEPT_PER_STRETCH { visible.to_vec() } else { thin(visible, columns) }
    }
}

/// Cuts the samples into equal stretches of time. The first sample stays too, so the series starts where it did.
fn thin(samples: &[Sample], stretches: usize) -> Vec<Sample> {
    let [first, rest @ ..] = samples else { return Vec::new() };
    let span = rest.last().map_or(0.0, |last| last.time - first.time);
    let stretch_of = |sample: &Sample| ((sample.time - first.time) / span * stretches as f64) as usize;
    let mut kept = vec![*first];
    for stretch in rest.chunk_by(|a, b| stretch_of(a) == stretch_of(b)) {
        let (mut lowest, mut highest) = (0, 0);
        for (index, sample) in stretch.iter().enumerate() {
            if sample.value < stretch[lowest].value {
                lowest = index;
            } else if sample.value > stretch[highest].value {
                highest = index;
            }
        }
        let in_order = [lowest.min(highest), lowest.max(highest), stretch.len() - 1];
        kept.extend(in_order.chunk_by(|a, b| a == b).map(|same| stretch[same[0]]));
    }
    kept
}

//! Functions with an RN argument. GPSS World samples them by the alias method, not by inverting the table.

use std::collections::VecDeque;

use super::stream::{MILLION, Stream};

/// Picks a point of a random FUNCTION. It is made from the x values, which are cumulative probabilities.
#[derive(Clone, Debug, PartialEq)]
pub struct AliasTable {
    columns: Vec<Column>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Column {
    /// Thresholds below this keep the column; the others take its alias.
    cut: u32,
    alias: u32,
}

impl AliasTable {
    /// For types D and E. The last point takes whatever probability the others leave.
    pub fn discrete(xs: &[f64]) -> Self {
        Self::from_upper_edges(xs.split_last().map_or(&[], |(_, others)| others))
    }

    /// For type C. Each column is the segment from its point to the next; the last one gives the last y.
    pub fn continuous(xs: &[f64]) -> Self {
        match xs {
            [first, others @ ..] if millionths(*first) == 0 => Self::from_upper_edges(others),
            // What lies below the first point gets a column of its own, in front.
            _ => Self::from_upper_edges(xs),
        }
    }

    /// `edges` are where each column but the last ends.
    fn from_upper_edges(edges: &[f64]) -> Self {
        let one = i64::from(MILLION);
        let count = edges.len() + 1;
        let mut previous = 0;
        let mut cuts: Vec<i64> = (edges.iter().map(|&x| millionths(x)).chain([one]))
            .map(|edge| {
                let weight = (edge - previous).max(0);
                previous += weight;
                weight * count as i64
            })
            .collect();
        let mut aliases: Vec<usize> = (0..count).collect();
        let (mut small, mut large): (VecDeque<_>, VecDeque<_>) = (0..count).partition(|&column| cuts[column] < one);
        while let (Some(needy), Some(&donor)) = (small.pop_front(), large.front()) {
            aliases[needy] = donor;
            cuts[donor] -= one - cuts[needy];
            if cuts[donor] < one {
                large.pop_front();
                small.push_front(donor);
            }
        }
        let column = |(cut, alias): (i64, usize)| Column { cut: cut.min(one) as u32, alias: alias as u32 };
        Self { columns: cuts.into_iter().zip(aliases).map(column).collect() }
    }

    /// For a [`discrete`](Self::discrete) table: the index of the point whose y is the function's value.
    #[inline]
    pub fn pick(&self, stream: &mut Stream) -> usize {
        let threshold = stream.millionths();
        let index = stream.below(self.columns.len() as u32);
        let column = self.columns[index as usize];
        std::hint::select_unpredictable(threshold < column.cut, index, column.alias) as usize
    }

    /// For a [`continuous`](Self::continuous) table: the function's value. `ys` has one value for each x.
    #[inline]
    pub fn interpolate(&self, stream: &mut Stream, ys: &[f64]) -> f64 {
        let end = self.pick(stream) + 1 + ys.len() - self.columns.len();
        let (from, to) = (ys[end.saturating_sub(1)], ys[end.min(ys.len() - 1)]);
        from + (to - from) * stream.fraction()
    }
}

fn millionths(x: f64) -> i64 {
    (x.clamp(0.0, 1.0) * f64::from(MILLION)).round_ties_even() as i64
}

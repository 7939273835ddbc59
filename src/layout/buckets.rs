//! A spatial hash: things with rectangles, found by where they lie.

use rustc_hash::FxHashMap;

use crate::geometry::{Point, Rect};

const BUCKET_SIZE: f32 = 256.0;

/// A bucket forgets what comes after so many. Only a heap of blocks fills one, and nothing can be kept clear of a
/// heap, while looking all through it for each of its blocks would take for ever.
const BUCKET_CAPACITY: usize = 768;

#[derive(Clone, Debug)]
pub(super) struct Buckets<T> {
    cells: FxHashMap<(i32, i32), Vec<(Rect, T)>>,
}

impl<T> Default for Buckets<T> {
    fn default() -> Self {
        Self { cells: FxHashMap::default() }
    }
}

fn cell_of(point: Point) -> (i32, i32) {
    // Truncation makes the cells round zero larger, which does no harm, and it is quicker than rounding down.
    ((point.x / BUCKET_SIZE) as i32, (point.y / BUCKET_SIZE) as i32)
}

fn cells_of(rect: Rect) -> impl Iterator<Item = (i32, i32)> {
    let (min, max) = (cell_of(rect.min), cell_of(rect.max));
    (min.1..=max.1).flat_map(move |row| (min.0..=max.0).map(move |column| (column, row)))
}

impl<T: Copy> Buckets<T> {
    pub fn insert(&mut self, rect: Rect, value: T) {
        for cell in cells_of(rect) {
            let things = self.cells.entry(cell).or_default();
            if things.len() < BUCKET_CAPACITY {
                things.push((rect, value));
            }
        }
    }

    /// Removes what `is_gone` picks, which must have been inserted with a rectangle inside `rect`.
    pub fn remove(&mut self, rect: Rect, is_gone: impl Fn(&T) -> bool) {
        for cell in cells_of(rect) {
            if let Some(things) = self.cells.get_mut(&cell) {
                things.retain(|(_, value)| !is_gone(value));
            }
        }
    }

    /// Everything that intersects `area`, each once.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = (Rect, T)> {
        cells_of(area).filter_map(|cell| Some((cell, self.cells.get(&cell)?))).flat_map(move |(cell, things)| {
            things.iter().copied().filter(move |(rect, _)| {
                // Of the cells that hold it, the one with the corner of the common part reports it.
                rect.intersects(area)
                    && cell_of(Point::new(rect.min.x.max(area.min.x), rect.min.y.max(area.min.y))) == cell
            })
        })
    }
}

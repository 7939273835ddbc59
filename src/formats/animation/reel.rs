//! Frames of pixels as a GIF file. It knows nothing of what they show but the theme's colours.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::diagnostic::Message;
use crate::drawing::{Color, Theme};
use crate::formats::picture::Raster;
use crate::message;

/// GIF counts time in hundredths of a second.
const FRAME_DELAY: u16 = 4;
const LAST_FRAME_DELAY: u16 = 150;
pub(super) const FRAME_SECONDS: f32 = FRAME_DELAY as f32 / 100.0;

/// The index of "as in the frame before". The colours take the others.
const UNCHANGED: u8 = u8::MAX;

/// Encodes frames, each as the rectangle in which it differs from the one before.
pub(super) struct Reel {
    encoder: gif::Encoder<Vec<u8>>,
    palette: Palette,
    last: Option<Raster>,
    /// Held back until it is known how long it stays.
    pending: Option<gif::Frame<'static>>,
}

impl Reel {
    pub fn new(backdrop: &Raster, theme: &Theme) -> Result<Self, Message> {
        let palette = Palette::new(backdrop, theme);
        let mut colors = palette.colors.as_flattened().to_vec();
        colors.resize(3 * (usize::from(UNCHANGED) + 1), 0);
        let (width, height) = (backdrop.width() as u16, backdrop.height() as u16);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &colors).map_err(not_encoded)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(not_encoded)?;
        Ok(Self { encoder, palette, last: None, pending: None })
    }

    pub fn add(&mut self, raster: Raster) -> Result<(), Message> {
        let width = raster.width() as usize;
        let now = raster.rgba().as_chunks::<4>().0;
        let before = self.last.as_ref().map(|last| last.rgba().as_chunks::<4>().0);
        let mut indices = vec![UNCHANGED; now.len()];
        let (mut left, mut right, mut top, mut bottom) = (width, 0, usize::MAX, 0);
        for (y, row) in now.chunks(width).enumerate() {
            let old_row = before.map(|before| &before[y * width..][..width]);
            if old_row.is_some_and(|old_row| old_row.as_flattened() == row.as_flattened()) {
                continue;
            }
            for (x, &pixel) in row.iter().enumerate().filter(|&(x, pixel)| old_row.is_none_or(|old| old[x] != *pixel)) {
                indices[y * width + x] = self.palette.nearest(pixel);
                (left, right, top, bottom) = (left.min(x), right.max(x + 1), top.min(y), y + 1);
            }
        }
        if right > left {
            self.flush()?;
            let rows = indices.chunks(width).take(bottom).skip(top);
            self.pending = Some(gif::Frame {
                left: left as u16,
                top: top as u16,
                width: (right - left) as u16,
                height: (bottom - top) as u16,
                transparent: Some(UNCHANGED),
                buffer: Cow::Owned(rows.flat_map(|row| &row[left..right]).copied().collect()),
                ..gif::Frame::default()
            });
        }
        self.hold(FRAME_DELAY);
        self.last = Some(raster);
        Ok(())
    }

    fn hold(&mut self, delay: u16) {
        self.pending.iter_mut().for_each(|frame| frame.delay = frame.delay.saturating_add(delay));
    }

    fn flush(&mut self) -> Result<(), Message> {
        self.pending.take().map_or(Ok(()), |frame| self.encoder.write_frame(&frame)).map_err(not_encoded)
    }

    pub fn finish(mut self) -> Result<Vec<u8>, Message> {
        self.hold(LAST_FRAME_DELAY);
        self.flush()?;
        self.encoder.into_inner().map_err(not_encoded)
    }
}

fn not_encoded(error: gif::EncodingError) -> Message {
    message!("picture-not-encoded", cause = error.to_string())
}

/// One set of colours for the whole film, so that nothing flickers.
struct Palette {
    colors: Vec<[u8; 3]>,
    found: FxHashMap<[u8; 4], u8>,
}

impl Palette {
    /// The run's own colours with the shades that smooth their edges, and then the backdrop's commonest.
    fn new(backdrop: &Raster, theme: &Theme) -> Self {
        const SHADES: [f32; 8] = [0.0, 0.15, 0.3, 0.45, 0.6, 0.75, 0.88, 0.95];
        /// Colours nearer than this, squared, cannot be told apart.
        const ALIKE: u32 = 12;
        let Theme { moving, advancing, blocked, waiting, parked, assembling, preempted, .. } = *theme;
        let inks = [moving, advancing, blocked, waiting, parked, assembling, preempted, theme.success, theme.text];
        let shades = inks.into_iter().flat_map(|ink| SHADES.map(|share| ink.mix(theme.surface, share)));
        let mut counts: FxHashMap<[u8; 4], u32> = FxHashMap::default();
        for run in backdrop.rgba().as_chunks::<4>().0.chunk_by(|a, b| a == b) {
            *counts.entry(run[0]).or_default() += run.len() as u32;
        }
        let mut commonest: Vec<_> = counts.into_iter().collect();
        commonest.sort_unstable_by_key(|&(pixel, count)| (std::cmp::Reverse(count), pixel));
        let commonest = commonest.into_iter().map(|([r, g, b, _], _)| [r, g, b]);

        let mut colors: Vec<[u8; 3]> = shades.chain([theme.surface]).map(|Color { r, g, b, .. }| [r, g, b]).collect();
        for (rank, color) in commonest.enumerate() {
            // Fills come first and are exact. The rarer an edge's shade, the more it must differ to earn a place.
            let is_new = colors.iter().all(|&known| distance(known, color) > ALIKE * (rank as u32 / 16).min(16));
            if is_new && colors.len() < usize::from(UNCHANGED) {
                colors.push(color);
            }
        }
        Self { colors, found: FxHashMap::default() }
    }

    fn nearest(&mut self, pixel: [u8; 4]) -> u8 {
        let [r, g, b, _] = pixel;
        let search = || (0..).zip(&self.colors).min_by_key(|&(_, &color)| distance(color, [r, g, b]));
        *self.found.entry(pixel).or_insert_with(|| search().map_or(0, |(index, _): (u32, _)| index as u8))
    }
}

fn distance(a: [u8; 3], b: [u8; 3]) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

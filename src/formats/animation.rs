//! A stretch of a run as an animated GIF, drawn exactly as the window draws it. It needs no display.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::picture::Raster;
use crate::diagnostic::Message;
use crate::drawing::run::{Scene, draw_heading};
use crate::drawing::{self, Color, Detail, Theme};
use crate::engine::{FileFault, Host, Program, Status};
use crate::geometry::Rect;
use crate::i18n::Locale;
use crate::layout::Diagram;
use crate::message;
use crate::model::Document;
use crate::playback::{Listing, Playback, Speed, Timeline, circle_of_waits, figure_text};

/// The longest film, in seconds.
pub const MOST_SECONDS: f32 = 300.0;

/// The most pixels in a frame. A larger diagram is drawn smaller.
pub const MOST_FRAME_PIXELS: f32 = 4e6;

/// A diagram that would have to be drawn smaller than this is refused.
pub const SMALLEST_SCALE: f32 = 0.2;

/// GIF counts time in hundredths of a second.
const FRAME_DELAY: u16 = 4;
const LAST_FRAME_DELAY: u16 = 150;
const FRAME_SECONDS: f32 = FRAME_DELAY as f32 / 100.0;

/// The band above the diagram that holds the clock, and the room at its right for captions.
const HEADING_HEIGHT: f32 = 36.0;
const CAPTION_MARGIN: f32 = 24.0;

/// The index of "as in the frame before". The colours take the others.
const UNCHANGED: u8 = u8::MAX;

#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// The model time at which the film begins.
    pub from: f64,
    /// The model time at which it ends, unless the run or `seconds` end sooner.
    pub until: Option<f64>,
    pub seconds: f32,
    pub blocks_per_second: f32,
    /// Pixels to the design unit.
    pub scale: f32,
    pub theme: Theme,
    pub locale: Locale,
}

impl Default for Options {
    fn default() -> Self {
        let (theme, locale) = (Theme::LIGHT, Locale::default());
        Self { from: 0.0, until: None, seconds: 20.0, blocks_per_second: 6.0, scale: 1.0, theme, locale }
    }
}

impl Options {
    /// Says what is wrong with them, if anything is.
    pub fn check(&self) -> Result<(), Message> {
        let is_positive = |value: f32| value > 0.0 && value.is_finite();
        if !(self.from >= 0.0 && self.from.is_finite() && self.until.is_none_or(|until| until > self.from)) {
            Err(message!("film-bad-times"))
        } else if !(is_positive(self.seconds) && self.seconds <= MOST_SECONDS) {
            Err(message!("film-bad-length", most = MOST_SECONDS))
        } else if !(is_positive(self.blocks_per_second) && is_positive(self.scale)) {
            Err(message!("film-bad-speed"))
        } else {
            Ok(())
        }
    }
}

/// Films a run of `program`, which was compiled from `document`. A model with no START runs for as long as the film.
///
/// The model can read data files through `host` but writes none. `progress` hears the share that is done, and cancels
/// by returning `false`.
pub fn gif(
    document: &Document,
    program: &Program,
    host: impl Host + Send + 'static,
    options: &Options,
    mut progress: impl FnMut(f32) -> bool,
) -> Result<Vec<u8>, Message> {
    options.check()?;
    let mut go_on = |share: f32| if progress(share) { Ok(()) } else { Err(message!("film-cancelled")) };
    let timeline = Timeline::new(program, Box::new(DryRun { host, written: FxHashMap::default() }), 0);
    let mut playback = Playback::new(Arc::new(Listing::new(document, program)), timeline);
    if !program.has_start() {
        playback.send(&format!("START {}", i32::MAX)).map_err(|refusal| refusal.message)?;
    }
    playback.jump_to_time(options.from);
    while playback.work() {
        go_on(0.0)?;
    }
    match playback.timeline().status() {
        Status::Failed(stop) if playback.view().elapsed() < options.from || playback.view().steps() == 0 => {
            return Err(stop.diagnostic().message);
        }
        _ if playback.view().elapsed() < options.from => {
            return Err(message!("film-after-the-end", end = figure_text(playback.view().elapsed())));
        }
        _ => {}
    }

    let camera = Camera::new(document, options)?;
    let mut reel = Reel::new(&camera.backdrop, &options.theme)?;
    playback.set_speed(Speed::at_least(options.blocks_per_second));
    playback.play();
    let frames = (options.seconds / FRAME_SECONDS).ceil();
    for frame in 0..frames as u32 {
        reel.add(camera.shoot(&playback))?;
        if !playback.is_active() {
            break;
        }
        playback.pass_time(FRAME_SECONDS);
        go_on(frame as f32 / frames)?;
        while playback.work() {
            if options.until.is_some_and(|until| playback.view().elapsed() >= until) {
                playback.pause();
            }
            go_on(frame as f32 / frames)?;
        }
    }
    reel.finish()
}

/// A host whose files are written only in memory.
struct DryRun<H> {
    host: H,
    written: FxHashMap<String, String>,
}

impl<H: Host> Host for DryRun<H> {
    fn read(&mut self, name: &str) -> Result<Option<String>, FileFault> {
        self.written.get(name).map_or_else(|| self.host.read(name), |text| Ok(Some(text.clone())))
    }

    fn write(&mut self, name: &str, text: &str) -> Result<(), FileFault> {
        self.written.insert(name.to_owned(), text.to_owned());
        Ok(())
    }

    fn date_time(&mut self) -> String {
        self.host.date_time()
    }

    fn is_cancelled(&mut self) -> bool {
        self.host.is_cancelled()
    }
}

/// Draws frames: the diagram once, and the run over a copy of it.
struct Camera<'a> {
    diagram: Diagram,
    view: Rect,
    detail: Detail,
    backdrop: Raster,
    options: &'a Options,
}

impl<'a> Camera<'a> {
    fn new(document: &Document, options: &'a Options) -> Result<Self, Message> {
        let diagram = Diagram::new(document);
        let mut view = diagram.bounds().ok_or(message!("film-no-blocks"))?.expanded(8.0);
        view.min.y -= HEADING_HEIGHT;
        view.max.x += CAPTION_MARGIN;
        let largest = (MOST_FRAME_PIXELS / (view.width() * view.height())).sqrt();
        let largest = largest.min(f32::from(i16::MAX) / (view.width().max(view.height()) + 8.0));
        if largest < SMALLEST_SCALE {
            return Err(message!("film-too-large"));
        }
        let scale = options.scale.min(largest);
        let detail = Detail::at_zoom(scale);
        let mut backdrop = Raster::new(view, scale, options.theme.canvas)?;
        backdrop.paint(&drawing::diagram(&diagram, &options.theme, view, detail));
        Ok(Self { diagram, view, detail, backdrop, options })
    }

    fn shoot(&self, playback: &Playback) -> Raster {
        let circle = circle_of_waits(playback);
        let (diagram, theme, locale) = (&self.diagram, &self.options.theme, self.options.locale);
        let (visible, detail) = (self.view, self.detail);
        let scene = Scene { playback, diagram, theme, locale, visible, detail, selected: None, circle: &circle };
        let frame = scene.draw();
        let heading = draw_heading(&scene, Rect::from_size(self.view.min, self.view.width(), HEADING_HEIGHT + 8.0));
        let mut raster = self.backdrop.clone();
        for layer in [&frame.under, &frame.over, &heading] {
            raster.paint(layer);
        }
        raster
    }
}

/// Encodes frames, each as the rectangle in which it differs from the one before.
struct Reel {
    encoder: gif::Encoder<Vec<u8>>,
    palette: Palette,
    last: Option<Raster>,
    /// Held back until it is known how long it stays.
    pending: Option<gif::Frame<'static>>,
}

impl Reel {
    fn new(backdrop: &Raster, theme: &Theme) -> Result<Self, Message> {
        let palette = Palette::new(backdrop, theme);
        let mut colors = palette.colors.as_flattened().to_vec();
        colors.resize(3 * (usize::from(UNCHANGED) + 1), 0);
        let (width, height) = (backdrop.width() as u16, backdrop.height() as u16);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &colors).map_err(not_encoded)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(not_encoded)?;
        Ok(Self { encoder, palette, last: None, pending: None })
    }

    fn add(&mut self, raster: Raster) -> Result<(), Message> {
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

    fn finish(mut self) -> Result<Vec<u8>, Message> {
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

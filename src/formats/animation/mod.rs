//! A stretch of a run as an animated GIF, drawn exactly as the window draws it. It needs no display.

mod reel;

use std::sync::Arc;

use reel::{FRAME_SECONDS, Reel};

use super::picture::Raster;
use crate::diagnostic::Message;
use crate::drawing::run::{Scene, draw_heading};
use crate::drawing::{self, Detail, Theme};
use crate::engine::{Host, Program, Status};
use crate::experiment::DryRun;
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
const SMALLEST_SCALE: f32 = 0.2;

/// The band above the diagram that holds the clock, and the room at its right for captions.
const HEADING_HEIGHT: f32 = 36.0;
const CAPTION_MARGIN: f32 = 24.0;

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
    let mut go_on = |share: f32| progress(share).ok_or_else(|| message!("film-cancelled"));
    let timeline = Timeline::new(program, Box::new(DryRun::new(host)), 0);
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

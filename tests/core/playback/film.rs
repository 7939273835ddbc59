//! A run as a GIF.

use gpss_canvas::diagnostic::Message;
use gpss_canvas::drawing::Theme;
use gpss_canvas::formats::animation::{MOST_FRAME_PIXELS, MOST_SECONDS, Options, gif};
use gpss_canvas::geometry::Point;

use super::*;

fn short() -> Options {
    Options { seconds: 0.4, blocks_per_second: 25.0, scale: 0.5, ..Options::default() }
}

fn film(text: &str, options: &Options) -> Result<Vec<u8>, Message> {
    let (document, program) = compiled(text);
    gif(&document, &program, NoHost, options, |_| true)
}

fn frames(bytes: &[u8]) -> Vec<::gif::Frame<'static>> {
    let mut options = ::gif::DecodeOptions::new();
    options.set_color_output(::gif::ColorOutput::RGBA);
    options.read_info(bytes).unwrap().into_iter().map(Result::unwrap).collect()
}

/// In hundredths of a second, less the pause on the last frame.
fn length(bytes: &[u8]) -> u16 {
    frames(bytes).iter().map(|frame| frame.delay).sum::<u16>() - 150
}

fn refusal(text: &str, options: Options) -> String {
    film(text, &options).unwrap_err().key.into_owned()
}

#[test]
fn a_film_moves_lasts_as_long_as_asked_and_has_the_colours_of_the_run() {
    let bytes = film(OVERLOADED, &Options { from: 60.0, ..short() }).unwrap();
    let frames = frames(&bytes);
    assert_eq!(length(&bytes), 40);
    assert!(frames.len() > 5);
    assert!(frames[1..].iter().all(|frame| frame.buffer.len() < frames[0].buffer.len()));
    let waiting = Theme::LIGHT.waiting;
    assert!(frames[0].buffer.chunks(4).filter(|pixel| pixel[..3] == [waiting.r, waiting.g, waiting.b]).count() > 50);
}

#[test]
fn a_film_ends_at_the_time_asked_or_with_the_run() {
    let long = Options { seconds: 60.0, ..short() };
    assert!(length(&film(OVERLOADED, &Options { until: Some(20.0), ..long.clone() }).unwrap()) < 100);
    assert!(length(&film("GENERATE 1\nTERMINATE 1\nSTART 1", &long).unwrap()) < 100);
}

#[test]
fn a_model_with_no_start_is_filmed_and_no_file_is_written() {
    let (document, program) = compiled(&COUNTING_IN_A_FILE.replace("START 5", ""));
    let files = Files::default();
    let bytes = gif(&document, &program, files.clone(), &Options { from: 9.0, ..short() }, |_| true).unwrap();
    assert_eq!((length(&bytes), files.writes().len()), (40, 0));
}

#[test]
fn a_film_can_be_cancelled_on_its_way_to_a_far_time() {
    let (document, program) = compiled(ENDLESS);
    let cancelled = gif(&document, &program, NoHost, &Options { from: 1e300, ..short() }, |_| false);
    assert_eq!(cancelled.unwrap_err().key, "film-cancelled");
}

#[test]
fn what_cannot_be_filmed_is_refused_by_name() {
    assert_eq!(refusal(OVERLOADED, Options { seconds: MOST_SECONDS + 1.0, ..short() }), "film-bad-length");
    assert_eq!(refusal(OVERLOADED, Options { from: f64::NAN, ..short() }), "film-bad-times");
    assert_eq!(refusal(OVERLOADED, Options { from: 5.0, until: Some(5.0), ..short() }), "film-bad-times");
    assert_eq!(refusal(OVERLOADED, Options { scale: 0.0, ..short() }), "film-bad-speed");
    assert_eq!(refusal(OVERLOADED, Options { from: 999.0, ..short() }), "film-after-the-end");

    let (mut document, program) = compiled(OVERLOADED);
    gpss_canvas::layout::place(&mut document);
    let last = document.blocks().last().unwrap().0.id;
    document.set_position(last, Some(Point::new(20_000.0, 20_000.0)));
    assert_eq!(gif(&document, &program, NoHost, &short(), |_| true).unwrap_err().key, "film-too-large");
}

#[test]
fn a_frame_keeps_within_its_limit_however_large_the_scale() {
    let bytes = film("GENERATE 1\nTERMINATE 1\nSTART 1", &Options { scale: 1e6, seconds: 0.01, ..short() }).unwrap();
    let decoder = ::gif::Decoder::new(&bytes[..]).unwrap();
    let pixels = f32::from(decoder.width() - 1) * f32::from(decoder.height() - 1);
    assert!((0.9 * MOST_FRAME_PIXELS..=MOST_FRAME_PIXELS).contains(&pixels));
}

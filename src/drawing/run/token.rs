//! The look of a transact. What it is doing shows in its shape as well as its colour.

use std::f32::consts::{FRAC_PI_2, TAU};

use super::Scene;
use super::stage::Group;
use crate::drawing::{Color, Detail, Drawing, Paint, Stroke, Theme};
use crate::geometry::{Point, Rect};
use crate::layout::{Align, Font, arc};
use crate::playback::Standing;

pub const TOKEN_RADIUS: f32 = 10.0;

/// Of a longer number only the last digits fit.
const MOST_DIGITS: u32 = 4;

const COUNT_SIZE: f32 = 11.0;

/// A transact as it is drawn in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Token {
    pub transact: u64,
    pub at: Point,
    pub standing: Standing,
    /// Whether it is between two places.
    pub is_travelling: bool,
}

/// A token with all that its look depends on.
pub(super) struct Figure<'a> {
    pub token: Token,
    pub class: Option<i64>,
    /// How much of its time in an ADVANCE has passed.
    pub elapsed: Option<f32>,
    pub key: Option<&'a str>,
    pub is_unborn: bool,
    /// Below 1 while it appears or vanishes.
    pub scale: f32,
    /// False for one that is gone, or has joined a count, and is drawn on its last way.
    pub is_live: bool,
}

pub fn standing_color(standing: Standing, theme: &Theme) -> Color {
    match standing {
        Standing::Moving => theme.moving,
        Standing::Advancing => theme.advancing,
        Standing::Blocked => theme.blocked,
        Standing::Waiting => theme.waiting,
        Standing::Parked => theme.parked,
        Standing::Assembling => theme.assembling,
        Standing::Preempted => theme.preempted,
    }
}

/// Draws a transact by itself, as in a heading.
pub fn draw_token(token: Token, theme: &Theme) -> Drawing {
    let mut drawing = Drawing::new();
    draw_shape(
        &mut drawing,
        token.standing,
        token.at,
        TOKEN_RADIUS,
        Paint::fill(standing_color(token.standing, theme)),
    );
    draw_number(&mut drawing, token, theme.on_color);
    drawing
}

/// A small blank one, for a key.
pub(super) fn draw_sample(standing: Standing, at: Point, theme: &Theme, drawing: &mut Drawing) {
    draw_shape(drawing, standing, at, 0.65 * TOKEN_RADIUS, Paint::fill(standing_color(standing, theme)));
}

pub(super) fn draw(scene: &Scene<'_>, figure: &Figure<'_>, drawing: &mut Drawing) {
    let (theme, token) = (scene.theme, figure.token);
    let by_class = figure.class.map(|class| theme.series(class as usize));
    let color = by_class.unwrap_or(if figure.is_unborn { theme.wire } else { standing_color(token.standing, theme) });
    let radius = TOKEN_RADIUS * figure.scale;
    if scene.selected == Some(token.transact) {
        let gap = if figure.elapsed.is_some() { 7.0 } else { 5.0 };
        drawing.circle(token.at, radius + gap, Paint::stroke(Stroke::solid(theme.accent, 2.0)));
    }
    if let Some(elapsed) = figure.elapsed {
        let ring = radius + 3.0;
        drawing.circle(token.at, ring, Paint::stroke(Stroke::solid(color.faded(0.2), 2.0)));
        if elapsed < 1.0 {
            let left = arc(token.at, Point::new(ring, ring), TAU * elapsed - FRAC_PI_2, TAU - FRAC_PI_2);
            drawing.line(left, Stroke::solid(color, 2.0));
        }
    }
    if figure.is_unborn {
        drawing.circle(token.at, radius, Paint::fill(theme.surface));
    } else {
        // A rim parts it from the wires and letters that it passes over.
        draw_shape(drawing, token.standing, token.at, radius + 1.2, Paint::fill(theme.surface));
        draw_shape(drawing, token.standing, token.at, radius, Paint::fill(color));
    }
    if figure.scale > 0.7 && scene.detail == Detail::Full {
        draw_number(drawing, token, if figure.is_unborn { theme.muted } else { theme.on_color });
    }
    if let Some(key) = figure.key {
        let size = (26.0 / Font::Sans.width(key, 1.0)).min(10.0);
        if size >= 6.0 {
            drawing.text(key, token.at + Point::new(0.0, 20.0), Align::Center, Font::Sans, size, theme.muted);
        }
    }
}

/// The count that stands for those of a group who are not drawn one by one.
pub(super) fn draw_count(scene: &Scene<'_>, group: &Group<'_>, drawing: &mut Drawing) {
    let color = standing_color(group.standing(), scene.theme);
    if scene.detail < Detail::Full {
        let radius = TOKEN_RADIUS * (1.2 + 0.25 * (group.hidden as f32).log10());
        let corner = Point::new(radius, radius);
        return drawing.rect(Rect::spanning(group.badge() - corner, group.badge() + corner), 0.0, Paint::fill(color));
    }
    let ink = scene.theme.ink(color);
    let rect = count_rect(group);
    drawing.rect(rect, TOKEN_RADIUS, Paint::new(ink.fill, Stroke::solid(ink.line, 1.0)));
    drawing.text(count_text(group), rect.center(), Align::Center, Font::Bold, COUNT_SIZE, ink.line);
}

pub(super) fn count_rect(group: &Group<'_>) -> Rect {
    let width = Font::Bold.width(&count_text(group), COUNT_SIZE) + 10.0;
    Rect::from_size(group.badge() - Point::new(TOKEN_RADIUS, TOKEN_RADIUS - 1.0), width, 2.0 * TOKEN_RADIUS - 2.0)
}

fn count_text(group: &Group<'_>) -> String {
    match group.hidden {
        ..10_000 => format!("+{}", group.hidden),
        _ => format!("+{}k", group.hidden / 1000),
    }
}

fn draw_number(drawing: &mut Drawing, token: Token, color: Color) {
    let number = if token.transact < 10_u64.pow(MOST_DIGITS) {
        token.transact.to_string()
    } else {
        format!("·{:03}", token.transact % 1000)
    };
    let size = (17.0 / Font::Bold.width(&number, 1.0)).min(10.5);
    let lift = match token.standing {
        Standing::Waiting => -1.0,
        Standing::Assembling => 1.5,
        _ => 0.0,
    };
    drawing.text(number, token.at + Point::new(0.0, lift), Align::Center, Font::Bold, size, color);
}

fn draw_shape(drawing: &mut Drawing, standing: Standing, at: Point, radius: f32, paint: Paint) {
    const CUT: f32 = 0.42;
    let corners: &[(f32, f32)] = match standing {
        Standing::Moving | Standing::Advancing => return drawing.circle(at, radius, paint),
        Standing::Parked => return drawing.rect(Rect::spanning(at, at).expanded(radius), 3.0, paint),
        // A stop sign.
        Standing::Blocked => {
            &[(-CUT, -1.0), (CUT, -1.0), (1.0, -CUT), (1.0, CUT), (CUT, 1.0), (-CUT, 1.0), (-1.0, CUT), (-1.0, -CUT)]
        }
        // Pointing down, at what it waits for.
        Standing::Waiting => &[(-1.0, -0.95), (1.0, -0.95), (1.0, 0.35), (0.0, 1.15), (-1.0, 0.35)],
        // A house, for the family.
        Standing::Assembling => &[(-1.0, 0.95), (-1.0, -0.35), (0.0, -1.15), (1.0, -0.35), (1.0, 0.95)],
        // Pushed aside.
        Standing::Preempted => &[(-0.7, -0.9), (1.25, -0.9), (0.7, 0.9), (-1.25, 0.9)],
    };
    drawing.polygon(corners.iter().map(|&(x, y)| at + Point::new(x, y) * radius).collect::<Vec<_>>(), paint);
}

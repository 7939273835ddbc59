//! What points at blocks and wires: the block just entered, verdicts, traffic, error stops and the circle of waits.

use super::stage::Stage;
use super::{Scene, TOKEN_RADIUS, standing_color};
use crate::drawing::{Color, Detail, Drawing, Paint, Stroke};
use crate::engine::{Status, StopCause};
use crate::geometry::{Point, Rect};
use crate::language::BlockKind;
use crate::layout::{Align, Font, Node, Part};
use crate::playback::{Breakpoint, Spot, Standing};

/// The width of the busiest wire.
const WIDEST_WIRE: f32 = 11.0;

/// A block is tinted fully when this many wait at it.
const FULL_TINT_WAITERS: f32 = 64.0;

const NOTE_WIDTH: f32 = 250.0;
const NOTE_SIZE: f32 = 11.5;
const NOTE_LEADING: f32 = 15.0;
const MOST_NOTE_LINES: usize = 6;

pub(super) fn draw_under(scene: &Scene<'_>, drawing: &mut Drawing) {
    let (playback, theme) = (scene.playback, scene.theme);
    let mut ways: Vec<_> = playback.traffic().into_iter().flat_map(|traffic| traffic.ways()).collect();
    ways.sort_by_key(|&(from, to, _)| (from, to));
    for (from, to, share) in ways {
        let (Some(from), Some(to)) = (scene.node(from), playback.listing().id(to)) else { continue };
        let wire = from.wires.iter().find(|wire| wire.to == to && wire.kind.carries_transacts());
        for run in wire.filter(|_| from.extent().intersects(scene.visible)).into_iter().flat_map(|wire| wire.runs()) {
            drawing.line(run, Stroke::solid(theme.moving.mix(theme.surface, 0.55), 2.0 + (WIDEST_WIRE - 2.0) * share));
        }
    }

    let mut halo = |node: Option<&Node>, color: Color| {
        let paint = Paint::new(color.faded(0.07), Stroke::solid(color.faded(0.5), 1.5));
        node.into_iter().for_each(|node| drawing.rect(node.bounds().expanded(6.0), 10.0, paint));
    };
    if let Some((block, _)) = playback.beat().and_then(|beat| beat.attempt) {
        halo(scene.node(block), theme.moving.faded(0.8));
    }
    if let Some(Breakpoint::Block(statement)) = playback.hit() {
        halo(scene.diagram.node(*statement), theme.warning);
    }
    halo(stopped_at(scene), theme.error);
}

/// Colours each block by how many wait before it or in it.
pub(super) fn draw_tints(scene: &Scene<'_>, stage: &Stage<'_>, drawing: &mut Drawing) {
    for group in stage.groups.iter().filter(|group| group.node.bounds().intersects(scene.visible)) {
        if matches!(group.standing(), Standing::Moving | Standing::Advancing) {
            continue;
        }
        let strength = ((1.0 + group.count() as f32).ln() / (1.0 + FULL_TINT_WAITERS).ln()).min(1.0);
        let paint = Paint::fill(standing_color(group.standing(), scene.theme).faded(0.4 * strength));
        for part in group.node.figure.symbol.parts.iter().filter(|part| matches!(part, Part::Outline(_))) {
            drawing.polygon(part.points().iter().map(|&point| point + group.node.position).collect::<Vec<_>>(), paint);
        }
    }
}

/// An arrow from each transact in the circle of waits to the one that it waits for.
pub(super) fn draw_circle(scene: &Scene<'_>, stage: &Stage<'_>, drawing: &mut Drawing) {
    let place = |transact: u64, spot: Spot| {
        let shown = stage.placed().find(|placed| placed.member.number == transact).map(|placed| placed.at);
        shown.or_else(|| Some(stage.group(scene, spot)?.badge()))
    };
    let stroke = Stroke::solid(scene.theme.error, 2.0);
    for (wait, next) in scene.circle.iter().zip(scene.circle.iter().cycle().skip(1)) {
        let (Some(from), Some(to)) = (place(wait.transact, wait.spot), place(next.transact, next.spot)) else {
            continue;
        };
        // Each bows to its own left, so that two who wait for each other make a ring. One that waits for itself loops.
        let way = to - from;
        let bow = Point::new(way.y, -way.x) * (70.0 / from.distance(to).max(1.0));
        let controls = match from.distance(to) > TOKEN_RADIUS {
            true => [from + way * 0.2 + bow, from + way * 0.8 + bow],
            false => [from + Point::new(-30.0, -70.0), from + Point::new(60.0, -50.0)],
        };
        let curve = (0..=48_u8).map(|step| bezier([from, controls[0], controls[1], to], f32::from(step) / 48.0));
        let is_clear = |point: &Point| point.distance(from).min(point.distance(to)) > TOKEN_RADIUS + 5.0;
        let points: Vec<Point> = curve.filter(is_clear).collect();
        if let [.., before, tip] = points[..] {
            drawing.line(points, stroke);
            drawing.arrowhead(before, tip + (tip - before) * (3.0 / tip.distance(before).max(0.1)), stroke.color);
        }
        drawing.circle(from, TOKEN_RADIUS + 4.0, Paint::stroke(stroke));
    }
}

pub(super) fn draw_over(scene: &Scene<'_>, drawing: &mut Drawing) {
    if scene.detail < Detail::Full {
        return;
    }
    if let Some(beat) = scene.playback.beat().filter(|beat| beat.progress > 0.3)
        && let Some((block, holds)) = beat.attempt
        && let Some(node) = scene.node(block)
        && matches!(node.figure.kind(), BlockKind::Test | BlockKind::Gate)
    {
        draw_verdict(scene, node.position + Point::new(-40.0, 6.0), holds, drawing);
    }
    if let (Some(node), Status::Failed(stop)) = (stopped_at(scene), scene.playback.timeline().status())
        && stop.cause != StopCause::NothingCanMove
    {
        draw_note(scene, node, &scene.locale.text(&stop.message), drawing);
    }
}

fn stopped_at<'a>(scene: &Scene<'a>) -> Option<&'a Node> {
    let Status::Failed(stop) = scene.playback.timeline().status() else { return None };
    scene.diagram.node(stop.statement?).filter(|_| scene.circle.is_empty())
}

/// A tick or a cross.
fn draw_verdict(scene: &Scene<'_>, center: Point, holds: bool, drawing: &mut Drawing) {
    let color = if holds { scene.theme.success } else { scene.theme.error };
    drawing.circle(center, 9.0, Paint::new(scene.theme.surface, Stroke::solid(color, 1.5)));
    let lines: &[&[(f32, f32)]] = match holds {
        true => &[&[(-4.2, 0.2), (-1.3, 3.2), (4.2, -3.2)]],
        false => &[&[(-3.5, -3.5), (3.5, 3.5)], &[(-3.5, 3.5), (3.5, -3.5)]],
    };
    for line in lines {
        let points: Vec<Point> = line.iter().map(|&(x, y)| center + Point::new(x, y)).collect();
        drawing.line(points, Stroke::solid(color, 2.0));
    }
}

fn draw_note(scene: &Scene<'_>, node: &Node, text: &str, drawing: &mut Drawing) {
    let mut lines = Font::Sans.wrap(text, NOTE_SIZE, NOTE_WIDTH);
    if lines.len() > MOST_NOTE_LINES {
        lines.truncate(MOST_NOTE_LINES);
        lines[MOST_NOTE_LINES - 1].push('…');
    }
    let width = lines.iter().map(|line| Font::Sans.width(line, NOTE_SIZE)).fold(0.0, f32::max);
    let corner = Point::new(node.bounds().max.x + 14.0, node.bounds().min.y + 2.0);
    let rect = Rect::from_size(corner, width + 20.0, lines.len() as f32 * NOTE_LEADING + 14.0);
    let ink = scene.theme.ink(scene.theme.error);
    drawing.rect(rect, 7.0, Paint::new(ink.fill, Stroke::solid(ink.line, 1.0)));
    for (row, line) in lines.into_iter().enumerate() {
        let at = corner + Point::new(10.0, 7.0 + NOTE_LEADING * (row as f32 + 0.5));
        drawing.text(line, at, Align::Left, Font::Sans, NOTE_SIZE, scene.theme.text);
    }
}

fn bezier([a, b, c, d]: [Point; 4], share: f32) -> Point {
    let (first, middle, last) = (a.lerp(b, share), b.lerp(c, share), c.lerp(d, share));
    first.lerp(middle, share).lerp(middle.lerp(last, share), share)
}

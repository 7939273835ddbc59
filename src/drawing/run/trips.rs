//! The ways that transacts take during one move: through blocks, along wires, onto shelves and into their lines.

use rustc_hash::FxHashMap;

use super::stage::{Placed, Stage, door};
use super::token::Figure;
use super::{Scene, TOKEN_RADIUS, Token};
use crate::engine::Event;
use crate::geometry::Point;
use crate::language::BlockKind;
use crate::layout::{Node, WireKind};
use crate::playback::{Beat, Member, Spot, Standing};

/// When, within a beat, those whom the moving transact sets going start, and how much later each next one does.
const FOLLOWERS_START: f32 = 0.3;
const STAGGER: f32 = 0.07;

/// When those who only close up or make room start.
const SHIFT_START: f32 = 0.45;

/// The part of its trip during which a transact appears or vanishes.
const FADE: f32 = 0.3;

/// How high above its place on a shelf a newcomer passes the others.
const SHELF_LIFT: f32 = 2.0 * TOKEN_RADIUS + 2.0;

pub(super) fn at_rest<'a>(scene: &Scene<'_>, stage: &Stage<'a>) -> Vec<Figure<'a>> {
    stage.placed().map(|placed| standing_figure(scene, placed)).collect()
}

/// Every transact where it is, part of the way from `before` to `after`.
pub(super) fn under_way<'a>(scene: &Scene<'_>, beat: &Beat, before: &Stage<'a>, after: &Stage<'a>) -> Vec<Figure<'a>> {
    let mut earlier: FxHashMap<u64, Placed<'a>> = before.placed().map(|it| (it.member.number, it)).collect();
    let roles = roles(beat);
    let mut figures = Vec::new();
    for placed in after.placed() {
        let from = earlier.remove(&placed.member.number);
        let role = roles.get(&placed.member.number).copied();
        let appears_from = || before.group(scene, placed.spot).filter(|group| group.hidden > 0).map(|it| it.badge());
        let trip = Trip::new(scene, beat, role, from, Some((placed.spot, placed.at)), appears_from);
        let mut figure = trip.figure(scene, beat, from, Some(placed));
        // The last of a count take its place at once, since the count is gone.
        if role.is_none()
            && appears_from().is_some()
            && after.group(scene, placed.spot).is_some_and(|it| it.hidden == 0)
        {
            figure.scale = 1.0;
        }
        figures.push(figure);
    }
    // Those that are no longer shown by themselves: destroyed, or gone into a count.
    let mut gone: Vec<Placed<'a>> = earlier.into_values().collect();
    gone.sort_by_key(|placed| placed.member.number);
    for from in gone {
        let role = roles.get(&from.member.number).copied();
        let spot = match role {
            Some(_) => scene.playback.view().transact(from.member.number).map(Spot::of),
            None => Some(from.spot),
        };
        let to = spot.and_then(|spot| Some((spot, after.group(scene, spot)?.badge())));
        let mut trip = Trip::new(scene, beat, role, Some(from), to, || None);
        // One that is destroyed where a relative waits merges with it.
        let is_relative = |it: &Placed<'_>| {
            Some(it.spot) == role.map(|role| Spot::Inside(role.via)) && it.member.family == from.member.family
        };
        trip.way
            .extend(spot.is_none().then(|| before.placed().find(is_relative)).flatten().map(|relative| relative.at));
        figures.push(trip.figure(scene, beat, Some(from), None));
    }
    figures
}

fn standing_figure<'a>(scene: &Scene<'_>, placed: Placed<'a>) -> Figure<'a> {
    let Member { number, standing, class, stay, ref key, .. } = *placed.member;
    let clock = scene.playback.shown_clock();
    Figure {
        token: Token { transact: number, at: placed.at, standing, is_travelling: false },
        class,
        elapsed: stay.map(
            |(since, due)| if due > since { ((clock - since) / (due - since)).clamp(0.0, 1.0) as f32 } else { 1.0 },
        ),
        key: key.as_deref(),
        is_unborn: matches!(placed.spot, Spot::Unborn(_)),
        scale: 1.0,
        is_live: true,
    }
}

/// The part that a transact plays in a move.
#[derive(Clone, Copy)]
struct Role {
    /// The block that it passes through, or that sets it going.
    via: u32,
    cause: Cause,
    /// When it starts, within the beat.
    start: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    Entered,
    Sent,
    Copied,
}

fn roles(beat: &Beat) -> FxHashMap<u64, Role> {
    let mut roles = FxHashMap::default();
    let mut followers = 0.0;
    let mut has_leader = false;
    for event in &beat.events {
        let (transact, via, cause) = match *event {
            Event::Entered { transact, block, .. } => (transact, block, Cause::Entered),
            Event::Sent { transact, by, .. } => (transact, by, Cause::Sent),
            Event::Created { transact, block, parent: Some(_) } => (transact, block, Cause::Copied),
            _ => continue,
        };
        let leads = cause == Cause::Entered && !std::mem::replace(&mut has_leader, true);
        let start = if leads { 0.0 } else { FOLLOWERS_START + STAGGER * f32::min(followers, 4.0) };
        followers += f32::from(!leads);
        roles.entry(transact).or_insert(Role { via, cause, start });
    }
    roles
}

struct Trip {
    way: Vec<Point>,
    /// When it starts and ends, within the beat.
    start: f32,
    end: f32,
    /// Whether it goes to another spot, rather than along its line.
    is_journey: bool,
}

impl Trip {
    fn new(
        scene: &Scene<'_>,
        beat: &Beat,
        role: Option<Role>,
        from: Option<Placed<'_>>,
        to: Option<(Spot, Point)>,
        appears_from: impl FnOnce() -> Option<Point>,
    ) -> Self {
        let mut way: Vec<Point> = from.map(|from| from.at).into_iter().collect();
        // One whose wait in a block is over leaves through that block.
        let left = match (from.map(|from| from.spot), to) {
            (Some(Spot::Inside(block)), Some((Spot::Before(_), _))) => Some(block),
            _ => None,
        };
        let via = role.map(|role| role.via).or(left).and_then(|block| scene.node(block));
        match via {
            Some(node) => {
                let cause = role.map(|role| role.cause);
                approach(&mut way, node, cause, from.map(|from| from.spot));
                to.into_iter().for_each(|(spot, at)| depart(&mut way, scene, node, cause, spot, at));
            }
            None if way.is_empty() => way.extend(appears_from()),
            None => {}
        }
        way.extend(to.map(|(_, at)| at));
        way.dedup();

        let is_refused = |event: &Event| matches!((event, from), (Event::Refused { transact, .. }, Some(from)) if *transact == from.member.number);
        let start = match role {
            Some(role) => role.start,
            None if beat.clock_change().is_some() => Beat::CLOCK_SHARE,
            None if beat.events.iter().any(is_refused) => 0.0,
            None => SHIFT_START,
        };
        // The one that sets others going is through before they have gone far.
        let end = if start == 0.0 && role.is_some() && beat.has_followers { SHIFT_START } else { 1.0 };
        Self { way, start, end, is_journey: via.is_some() }
    }

    fn figure<'a>(
        &self,
        scene: &Scene<'_>,
        beat: &Beat,
        from: Option<Placed<'a>>,
        to: Option<Placed<'a>>,
    ) -> Figure<'a> {
        let share = ((beat.progress - self.start) / (self.end - self.start)).clamp(0.0, 1.0);
        let is_there = share >= if self.is_journey { 1.0 } else { 0.5 };
        let look = if is_there { to.or(from) } else { from.or(to) }.expect("a trip has at least one end");
        let mut figure = standing_figure(scene, look);
        figure.token.at = point_along(&self.way, share * share * (3.0 - 2.0 * share));
        figure.token.is_travelling = self.way.len() > 1 && share > 0.0 && share < 1.0;
        if self.is_journey && figure.token.is_travelling {
            figure = Figure { elapsed: None, key: None, is_unborn: false, ..figure };
            figure.token.standing = Standing::Moving;
        }
        figure.is_live = to.is_some();
        figure.scale = match (from, to) {
            (None, _) => (share / FADE).min(1.0),
            (_, None) => ((1.0 - share) / FADE).min(1.0),
            _ => 1.0,
        };
        figure
    }
}

/// The way to the middle of a block.
fn approach(way: &mut Vec<Point>, node: &Node, cause: Option<Cause>, from: Option<Spot>) {
    match (cause, from) {
        (Some(Cause::Entered), Some(Spot::Before(_))) if node.figure.kind() != BlockKind::Generate => {
            way.push(door(node))
        }
        (Some(Cause::Sent), Some(Spot::Shelf { .. })) => way.extend(tie(node).iter().rev()),
        // One that is displaced or preempted is pulled across to the block that sends it.
        _ => {}
    }
    way.push(node.body().center());
}

/// The way from the middle of a block to a spot, all but its last point.
fn depart(way: &mut Vec<Point>, scene: &Scene<'_>, node: &Node, cause: Option<Cause>, spot: Spot, at: Point) {
    match spot {
        Spot::Before(next) => {
            let Some(next) = scene.node(next) else { return };
            let is_carried = matches!(cause, Some(Cause::Sent | Cause::Copied));
            let wires = node.wires.iter().filter(|wire| wire.to == next.id && wire.kind.carries_transacts());
            if let Some(wire) = wires.min_by_key(|wire| (wire.kind == WireKind::Others) != is_carried) {
                way.extend(wire.points.split_last().map_or(&[][..], |(_, corners)| corners));
            }
            way.push(door(next));
        }
        Spot::Shelf { .. } => {
            way.extend(tie(node));
            let last = way.last().copied().unwrap_or(at);
            way.extend([Point::new(last.x, at.y - SHELF_LIFT), Point::new(at.x, at.y - SHELF_LIFT)]);
        }
        Spot::Inside(_) | Spot::Unborn(_) => {}
    }
}

/// The dotted line from a LINK or UNLINK to its shelf.
fn tie(node: &Node) -> &[Point] {
    node.wires.iter().find(|wire| wire.kind == WireKind::Tie).map_or(&[], |tie| &tie.points)
}

fn point_along(way: &[Point], share: f32) -> Point {
    let mut left = share * way.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f32>();
    for pair in way.windows(2) {
        let length = pair[0].distance(pair[1]);
        if left < length {
            return pair[0].lerp(pair[1], left / length);
        }
        left -= length;
    }
    way.last().copied().unwrap_or_default()
}

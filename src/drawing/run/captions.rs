//! The few words beside each line of transacts: how many there are and what keeps them.

use super::stage::{Group, Lane, Stage};
use super::token::count_rect;
use super::{Scene, TOKEN_RADIUS, standing_color};
use crate::diagnostic::Message;
use crate::drawing::{Drawing, Paint};
use crate::engine::Whereabouts;
use crate::geometry::Point;
use crate::layout::{Align, Font, Text};
use crate::message;
use crate::playback::{Beat, Spot, Standing, figure_text};

const SIZE: f32 = 11.0;

/// A longer caption is cut short. The whole story is a click away.
const MOST_CHARACTERS: usize = 48;

/// Woken waiters are looked for among only so many of the current events.
const CURRENT_EVENTS_READ: usize = 64;

/// While a move is under way a caption keeps to the shorter of the lines before and after it, so that it never speaks
/// of a transact that has yet to arrive or has left, and stands clear of the longer.
pub(super) fn draw(scene: &Scene<'_>, stage: &Stage<'_>, before: Option<(&Beat, &Stage<'_>)>, drawing: &mut Drawing) {
    let (stage, other) = match before {
        Some((beat, before)) if beat.clock_change().is_some() && beat.progress < Beat::CLOCK_SHARE => (before, None),
        _ => (stage, before.map(|(_, before)| before)),
    };
    for group in stage.groups.iter().filter(|group| scene.visible.expanded(320.0).intersects(group.rect())) {
        let other = other.map(|other| other.group(scene, group.crowds[0].spot));
        let told = match other {
            Some(None) => continue,
            Some(Some(other)) if at_rest(other) < at_rest(group) => other,
            _ => group,
        };
        let Some(caption) = caption(scene, told) else { continue };
        let mut words = scene.locale.text(&caption);
        if let Some((end, _)) = words.char_indices().nth(MOST_CHARACTERS) {
            words.replace_range(end.., "…");
        }
        let standing = told.standing();
        if group.lane == Lane::Shelf {
            let shelf = group.rect();
            let name = group.node.figure.statement.operands().map_or("", |operands| operands.get(0));
            let room = shelf.width() - 32.0 - Font::Bold.width(name, 12.0);
            let size = (room / Font::Sans.width(&words, 1.0)).min(SIZE);
            if size >= 7.0 {
                let corner = Point::new(shelf.max.x - 12.0, shelf.min.y + 15.0);
                drawing.text(words, corner, Align::Right, Font::Sans, size, scene.theme.muted);
            }
            continue;
        }
        let (font, color) = match standing {
            Standing::Advancing => (Font::Sans, scene.theme.muted),
            _ => (Font::Bold, standing_color(standing, scene.theme)),
        };
        let left = other.flatten().map_or(0.0, |other| end_of(other) - end_of(group)).max(0.0) + end_of(group);
        let text = Text::new(words, Point::new(left + 8.0, group.badge().y), Align::Left, font, SIZE);
        drawing.rect(text.bounds().expanded(1.5), 3.0, Paint::fill(scene.theme.surface.faded(0.85)));
        drawing.write(text, color);
    }
}

fn at_rest(group: &Group<'_>) -> u64 {
    group.count() - group.crowds.iter().map(|crowd| crowd.ready).sum::<u64>()
}

/// The right edge of a line of transacts.
fn end_of(group: &Group<'_>) -> f32 {
    match group.members.len().checked_sub(1) {
        Some(last) if group.hidden == 0 => group.slot(last).x + TOKEN_RADIUS + 1.0,
        _ => count_rect(group).max.x,
    }
}

fn caption(scene: &Scene<'_>, group: &Group<'_>) -> Option<Message> {
    let (crowd, count) = (*group.crowds.last()?, at_rest(group));
    Some(match group.standing() {
        _ if count == 0 => return None,
        Standing::Moving => message!("run-caption-waiting", count = count),
        Standing::Advancing => {
            let (_, due) = crowd.shown.first()?.stay.filter(|_| count == 1)?;
            let key = if matches!(crowd.spot, Spot::Unborn(_)) { "run-caption-next" } else { "run-caption-left" };
            message!(key, time = figure_text((due - scene.playback.shown_clock()).max(0.0)))
        }
        Standing::Blocked => match &crowd.reason {
            _ if is_woken(scene, crowd.spot) => message!("run-caption-woken", count = count),
            Some(reason) => message!("run-caption-blocked-by", count = count, reason = reason.clone()),
            None => message!("run-caption-blocked", count = count),
        },
        Standing::Waiting => message!("run-caption-waiting", count = count),
        Standing::Parked if group.crowds.len() > 1 => {
            message!("run-caption-chains", count = count, chains = group.crowds.len())
        }
        Standing::Parked => {
            let order = scene.playback.listing().block(crowd.spot.block())?.operands.get(1);
            match scene.playback.listing().chain_key(crowd.spot.block()) {
                Some(_) => message!("run-caption-parked-by", count = count, key = order),
                None => message!("run-caption-parked", count = count, order = order.to_uppercase()),
            }
        }
        Standing::Assembling => message!("run-caption-assembling", count = count),
        Standing::Preempted => message!("run-standing-preempted"),
    })
}

fn is_woken(scene: &Scene<'_>, spot: Spot) -> bool {
    let mut current = scene.playback.view().current_events().take(CURRENT_EVENTS_READ);
    current.any(|transact| transact.whereabouts() == Whereabouts::Retrying && Spot::of(transact) == spot)
}

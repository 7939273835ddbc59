//! Gives each transact of a census its place on the diagram.

use rustc_hash::FxHashMap;

use super::{Scene, TOKEN_RADIUS};
use crate::diagnostic::StatementId;
use crate::drawing::Detail;
use crate::geometry::{Point, Rect};
use crate::language::BlockKind;
use crate::layout::{Node, WireKind};
use crate::playback::{Census, Crowd, Member, SHOWN_IN_LANE, SHOWN_ON_SHELF, Spot, Standing};

/// The distance between neighbours in a line, and between those that have rings or keys.
const PITCH: f32 = 2.0 * TOKEN_RADIUS + 3.0;
const WIDE_PITCH: f32 = 2.0 * TOKEN_RADIUS + 9.0;

/// How far above a block's entry a transact stands on the wire.
const DOORSTEP: f32 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Lane {
    Waiting,
    Inside,
    Shelf,
}

/// The transacts in one lane. Several crowds can share a lane, as do all the chains of `LINK P1`.
pub(super) struct Group<'a> {
    pub lane: Lane,
    /// The block that the lane belongs to.
    pub node: &'a Node,
    pub crowds: Vec<&'a Crowd>,
    pub members: Vec<(&'a Member, Spot)>,
    /// How many more stand behind the members.
    pub hidden: u64,
}

impl Group<'_> {
    pub fn count(&self) -> u64 {
        self.members.len() as u64 + self.hidden
    }

    /// The look of the last in line, which stands for the hidden too.
    pub fn standing(&self) -> Standing {
        self.crowds.last().and_then(|crowd| crowd.shown.last()).map_or(Standing::Moving, |last| last.standing)
    }

    pub fn rect(&self) -> Rect {
        match self.lane {
            Lane::Waiting => self.node.waiting_lane(),
            Lane::Inside => self.node.inside_lane(),
            Lane::Shelf => self.node.shelf().unwrap_or(self.node.inside_lane()),
        }
    }

    /// The centre of a place in the line. The first, if it is about to move, stands on the wire.
    pub fn slot(&self, index: usize) -> Point {
        let rect = self.rect();
        let along = |start: f32, pitch: f32, index: usize| rect.min.x + start + pitch * index as f32;
        match self.lane {
            Lane::Waiting => match index.checked_sub(usize::from(self.crowds[0].ready > 0)) {
                Some(index) => Point::new(along(TOKEN_RADIUS, PITCH, index), door(self.node).y),
                None => door(self.node),
            },
            Lane::Inside => Point::new(along(TOKEN_RADIUS + 4.0, WIDE_PITCH, index), rect.center().y),
            Lane::Shelf => Point::new(along(TOKEN_RADIUS + 12.0, WIDE_PITCH - 0.5, index), rect.min.y + 37.0),
        }
    }

    /// Where the count of the hidden begins.
    pub fn badge(&self) -> Point {
        self.slot(self.members.len())
    }
}

/// Where a transact stands when it is about to enter a block.
pub(super) fn door(node: &Node) -> Point {
    node.position - Point::new(0.0, DOORSTEP)
}

/// A transact at its place.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub member: &'a Member,
    pub spot: Spot,
    pub at: Point,
}

pub(super) struct Stage<'a> {
    pub groups: Vec<Group<'a>>,
    by_lane: FxHashMap<(StatementId, Lane), usize>,
}

impl<'a> Stage<'a> {
    pub fn new(scene: &Scene<'a>, census: &'a Census) -> Self {
        let mut stage = Self { groups: Vec::new(), by_lane: FxHashMap::default() };
        for crowd in &census.crowds {
            let Some((node, lane)) = lane_of(scene, crowd.spot) else { continue };
            let index = *stage.by_lane.entry((node.id, lane)).or_insert(stage.groups.len());
            if index == stage.groups.len() {
                stage.groups.push(Group { lane, node, crowds: Vec::new(), members: Vec::new(), hidden: 0 });
            }
            let group = &mut stage.groups[index];
            group.crowds.push(crowd);
            group.members.extend(crowd.shown.iter().map(|member| (member, crowd.spot)));
            group.hidden += crowd.count - crowd.shown.len() as u64;
        }
        for group in &mut stage.groups {
            let places = if group.lane == Lane::Shelf { SHOWN_ON_SHELF } else { SHOWN_IN_LANE };
            let room = match scene.detail {
                Detail::Full if group.count() <= places as u64 => places,
                // The count takes the last place.
                Detail::Full => places - 1,
                _ => 0,
            };
            let count = group.count();
            if group.lane == Lane::Waiting && group.members.len() > 1 {
                // Only the first of the ready is on the wire. The rest will join the line at its back, so they stand there.
                let first = usize::from(group.crowds[0].ready > 0);
                group.members[first..].sort_by_key(|(member, _)| member.standing == Standing::Moving);
            }
            let selected = group.members.iter().position(|(member, _)| Some(member.number) == scene.selected);
            let room = room.max(usize::from(selected.is_some()));
            if let Some(index) = selected.filter(|&index| index >= room) {
                group.members.swap(index, room - 1);
            }
            group.members.truncate(room);
            group.hidden = count - group.members.len() as u64;
        }
        stage
    }

    pub fn placed(&self) -> impl Iterator<Item = Placed<'a>> {
        self.groups.iter().flat_map(|group| {
            let members = group.members.iter().enumerate();
            members.map(|(index, &(member, spot))| Placed { member, spot, at: group.slot(index) })
        })
    }

    pub fn group(&self, scene: &Scene<'_>, spot: Spot) -> Option<&Group<'a>> {
        let (node, lane) = lane_of(scene, spot)?;
        self.by_lane.get(&(node.id, lane)).map(|&index| &self.groups[index])
    }
}

fn lane_of<'a>(scene: &Scene<'a>, spot: Spot) -> Option<(&'a Node, Lane)> {
    let node = scene.node(spot.block())?;
    Some(match spot {
        Spot::Before(_) if node.figure.kind() != BlockKind::Generate => (node, Lane::Waiting),
        Spot::Shelf { .. } => {
            let tie = node.wires.iter().find(|wire| wire.kind == WireKind::Tie);
            (tie.and_then(|tie| scene.diagram.node(tie.to)).unwrap_or(node), Lane::Shelf)
        }
        _ => (node, Lane::Inside),
    })
}
